use areaway_core::quote;
use areaway_lists::prelude::*;

#[input]
struct Need {
    /// What you need, such as "an NDA with Initech".
    #[garde(length(chars, max = 2000))]
    request: Option<String>,
}

/// Finds the form for what you need, and helps you fill it in.
#[prompt(title = "Raise a request", role = Viewer, tools = ["list_form_query", "form_submit"])]
async fn raise_request(area: &mut Area<Read>, input: Need) -> Result<String> {
    let need = match input.request {
        Some(request) => format!("I need this: {}", quote(&request)),
        None => "Ask me what I need.".to_owned(),
    };
    let may_draft = area.permissions().iter().any(|it| {
        it.tool == "document_generate" && it.missing_role.is_none() && it.missing_scopes.is_empty()
    });
    let drafting = if may_draft {
        "\n4. If the form's description names a template, offer to draft the contract from it with \
         `document_generate`."
    } else {
        ""
    };
    Ok(format!(
        "Help me raise a request in the area {area}. {need}\n\n\
         1. Find the form that fits with `list_form_query`. If none does, tell me which there are.\n\
         2. Take the answers from what I have said, and ask me for the required ones that are \
         missing. Invent none.\n\
         3. Show me the answers. Once I agree, send them with `form_submit`, and tell me which \
         card it opened.{drafting}",
        area = area.id(),
    ))
}
