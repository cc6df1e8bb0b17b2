//! What people ask for, in words that the descriptions may lack, for tool search.

areaway_core::examples! {
    "approval_cancel": ["withdraw my approval request", "stop the sign-off"],
    "approval_decide": ["approve this contract", "reject the request", "give my sign-off"],
    "approval_reassign": [
        "delegate my approval to a colleague",
        "replace an approver who is on holiday",
    ],
    "approval_request": ["send this for approval", "get sign-off from finance"],
    "approval_set_stand_in": ["name a deputy while I am out of office", "cover for sick leave"],
    "list_approvalStep_query": ["who has not approved yet", "why was it rejected"],
    "list_approval_query": ["what is the status of the approval", "show pending approvals"],
}
