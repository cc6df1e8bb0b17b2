//! What people ask for, in words that the descriptions may lack, for tool search.

areaway_core::examples! {
    "card_import": ["migrate our old contract register from Excel", "bulk load a spreadsheet"],
    "import_status": ["has the spreadsheet finished loading", "which rows failed"],
}
