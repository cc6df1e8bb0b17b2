//! The client's side of a call that another server carries out: progress, and that server's questions.

use areaway_core::host::{Progress, Relay, Retry, ServerQuestion};
use axum::http::HeaderMap;
use axum::http::header::ACCEPT;
use rmcp::RoleServer;
use rmcp::model::{
    CallToolRequestParams, InputRequiredResult, InputResponses, ProgressNotificationParam,
};
use rmcp::service::RequestContext;
use serde_json::json;
use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;

use crate::client::Client;

const WAITING_PROGRESS: usize = 32;

/// Whether the answer to this request may be an event stream.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Accepts {
    OnlyJson,
    EventStream,
}

impl Accepts {
    /// `*/*` does not count, since `curl` sends that.
    pub(crate) fn read(headers: &HeaderMap) -> Self {
        let mut accepted = headers.get_all(ACCEPT).iter().filter_map(|it| it.to_str().ok());
        if accepted.any(|types| types.contains("text/event-stream")) {
            Self::EventStream
        } else {
            Self::OnlyJson
        }
    }
}

/// With the receiver for its progress, if the client has asked for that.
pub(crate) fn open(
    request: &CallToolRequestParams,
    context: &RequestContext<RoleServer>,
    accepts: Accepts,
) -> (Relay, Option<mpsc::Receiver<Progress>>) {
    let wants_progress =
        accepts == Accepts::EventStream && context.meta.get_progress_token().is_some();
    let (progress, receiver) = wants_progress.then(|| mpsc::channel(WAITING_PROGRESS)).unzip();
    let state = request.request_state.as_deref();
    let relay = without_progress(state, request.input_responses.as_ref(), context);
    (Relay { progress, ..relay }, receiver)
}

/// `state` and `responses` are those of a request that answers a server's question.
pub(crate) fn without_progress(
    state: Option<&str>,
    responses: Option<&InputResponses>,
    context: &RequestContext<RoleServer>,
) -> Relay {
    let responses = || responses.cloned().into_iter().flatten().collect();
    let retry = state.and_then(|state| Retry::new(state, responses()));
    Relay { retry, ..first(&Client::of(context), context.ct.clone()) }
}

/// For a request that answers no question, and wants no progress.
pub(crate) fn first(client: &Client, hung_up: CancellationToken) -> Relay {
    let elicitation = client.elicitation.as_ref().map(|modes| json!(modes));
    Relay { elicitation, progress: None, hung_up, retry: None }
}

/// Sends progress until the call has ended. With the first, rmcp makes the answer an event stream.
pub(crate) async fn report(
    receiver: Option<mpsc::Receiver<Progress>>,
    context: &RequestContext<RoleServer>,
) {
    let Some((mut receiver, token)) = receiver.zip(context.meta.get_progress_token()) else {
        return;
    };
    while let Some(step) = receiver.recv().await {
        let mut notification = ProgressNotificationParam::new(token.clone(), step.progress);
        notification.total = step.total;
        notification.message = step.message;
        tokio::select! {
            _ = context.peer.notify_progress(notification) => {}
            () = context.ct.cancelled() => return,
        }
    }
}

pub(crate) fn input_required(question: ServerQuestion) -> serde_json::Result<InputRequiredResult> {
    let requests = serde_json::from_value(question.requests.into())?;
    Ok(InputRequiredResult::new(Some(requests), Some(question.state)))
}
