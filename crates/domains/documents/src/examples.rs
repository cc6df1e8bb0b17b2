//! What people ask for, in words that the descriptions may lack, for tool search.

areaway_core::examples! {
    "document_add_version": [
        "save the revised draft",
        "replace the file with the counterparty's markup",
    ],
    "document_compare": ["show a redline or diff of two drafts", "what did the other side change"],
    "document_create": ["attach an uploaded file to a contract", "store a PDF"],
    "document_download": ["get a link to the original file", "export the PDF"],
    "document_generate": ["draft an NDA from our standard template", "mail merge a Word contract"],
    "document_purge": ["erase a document's files for good"],
    "document_read": ["what does the agreement say", "summarise a contract's text"],
    "document_search": ["which contracts mention a clause", "full-text search"],
    "list_documentVersion_query": ["show a document's earlier drafts and revisions"],
    "list_document_delete": ["remove a file"],
    "list_document_query": ["which files are attached to this contract", "what is in this folder"],
    "list_document_update": ["rename a file", "put a file in another folder"],
}
