//! What people ask for, in words that the descriptions may lack, for tool search.

areaway_core::examples! {
    "card_access": ["who can see this confidential contract"],
    "card_move": [
        "advance the contract to the next stage",
        "change a deal's status",
        "close a matter",
    ],
    "card_revoke_access": ["stop someone from seeing a confidential contract"],
    "card_summary": ["how many contracts are in each stage", "report total spend by supplier", "how long do contracts take to get signed"],
    "list_card_create": ["start a new contract", "open a matter, deal or task"],
    "list_card_delete": ["delete a contract that was opened by mistake"],
    "list_card_query": [
        "find our contracts with a supplier",
        "which agreements expire or renew soon",
        "show overdue work",
    ],
    "list_card_update": [
        "change a contract's value or deadline",
        "assign a contract to a colleague",
    ],
    "list_comment_create": ["leave a note on a contract"],
    "list_comment_delete": ["remove my note"],
    "list_comment_query": ["show the discussion on a contract"],
    "list_comment_update": ["edit my note"],
    "list_renewal_query": ["history of a contract's earlier automatic renewals"],
}
