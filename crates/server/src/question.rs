//! Carries the gate's question to the person, and their response back, as an elicitation.

use areaway_core::host::{Decision, Elicitation, Response};
use rmcp::model::{CallToolRequestParams, InputRequiredResult};
use serde_json::{Value, json};

use crate::client::Client;

/// The key among a result's input requests of a question that the client shows.
const FORM_KEY: &str = "confirm";
/// That of a request to open the confirmation page.
const URL_KEY: &str = "confirm_on_page";

pub(crate) fn elicitation(client: &Client) -> Elicitation {
    let Some(modes) = &client.elicitation else { return Elicitation::default() };
    // A client that names no mode has forms.
    Elicitation { form: modes.form.is_some() || modes.url.is_none(), url: modes.url.is_some() }
}

pub(crate) fn in_form(message: &str, state: String) -> serde_json::Result<InputRequiredResult> {
    let no_fields = json!({ "type": "object", "properties": {} });
    let params = json!({ "mode": "form", "message": message, "requestedSchema": no_fields });
    input_required(FORM_KEY, params, Some(state))
}

/// It needs no state, since the answer is found by the call.
pub(crate) fn at_url(message: &str, url: &str) -> serde_json::Result<InputRequiredResult> {
    input_required(URL_KEY, json!({ "mode": "url", "message": message, "url": url }), None)
}

/// The text of the tool error that any other client gets. The link comes before the question, which
/// quotes what users wrote.
pub(crate) fn with_link(message: &str, url: &str) -> String {
    format!(
        "Nothing was done, since the person must confirm this call. Show them this link; you \
         cannot answer for them. Once they have answered, call again with the same arguments.\n\
         {url}\n\n{message}"
    )
}

fn input_required(
    key: &str,
    params: Value,
    state: Option<String>,
) -> serde_json::Result<InputRequiredResult> {
    let requests = json!({ key: { "method": "elicitation/create", "params": params } });
    Ok(InputRequiredResult::new(Some(serde_json::from_value(requests)?), state))
}

/// A retry that lacks a form's state or the reply is a new call, and is asked again.
pub(crate) fn response(request: &CallToolRequestParams) -> Option<Response> {
    let replies = request.input_responses.as_ref()?;
    if let Some(reply) = replies.get(URL_KEY) {
        return Some(Response::Url(decision(reply)));
    }
    let decision = decision(replies.get(FORM_KEY)?);
    Some(Response::Form { state: request.request_state.clone()?, decision })
}

fn decision(reply: &Value) -> Decision {
    if reply["action"] == "accept" { Decision::Accepted } else { Decision::Declined }
}
