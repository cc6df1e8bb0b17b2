//! Answers a `tools/call`: an [ordinary](crate::ordinary) one directly, and any other through rmcp.

use areaway_core::Code;
use areaway_core::host::{Admitted, Call, Discovery, Gate, Outcome, Question, Reply, Verdict};
use axum::Json;
use axum::http::HeaderMap;
use axum::response::{IntoResponse, Response};
use rmcp::ErrorData;
use rmcp::model::{CallToolResponse, CallToolResult, ContentBlock, MetaObject, ServerResult};
use serde::Serialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value, json};
use tokio::sync::OwnedSemaphorePermit;
use tokio_util::sync::CancellationToken;

use crate::client::Client;
use crate::handler::{Signature, internal};
use crate::relay::Accepts;
use crate::{CODE_KEY, ordinary, question, relay};

/// A call that needs nothing of rmcp.
pub(crate) struct OrdinaryCall {
    id: Value,
    client: Client,
    tool: String,
    arguments: Map<String, Value>,
}

/// Puts the outcome of one call into the protocol's terms.
pub(crate) struct Wording<'a> {
    pub(crate) signature: &'a Signature,
    pub(crate) client: &'a Client,
    pub(crate) tool: &'a str,
    pub(crate) discovery: Discovery,
}

/// rmcp takes `structuredContent` only as a tree of values, so the gate's JSON is kept beside the rest.
pub(crate) struct Answer {
    rest: CallToolResponse,
    structured: Option<Box<RawValue>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct WrittenResult {
    #[serde(flatten)]
    rest: ServerResult,
    #[serde(skip_serializing_if = "Option::is_none")]
    structured_content: Option<Box<RawValue>>,
}

#[derive(Serialize)]
struct WrittenResponse {
    jsonrpc: &'static str,
    id: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<WrittenResult>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<ErrorData>,
}

impl OrdinaryCall {
    /// Takes the call out of its message, which is left whole if the call is not ordinary.
    pub(crate) fn take(
        headers: &HeaderMap,
        message: &mut Value,
        caller: &Admitted,
    ) -> Option<Self> {
        let client = ordinary::client(headers, message, &["name", "arguments"])?;
        let params = message.get_mut("params")?;
        let tool = params["name"].as_str()?.to_owned();
        // Progress goes on an event stream, which only rmcp writes.
        let wants_progress = params["_meta"].get("progressToken").is_some()
            && Accepts::read(headers) == Accepts::EventStream;
        if wants_progress && caller.may_report_progress(&tool) {
            return None;
        }
        let arguments = match params.get_mut("arguments") {
            Some(sent) => std::mem::take(sent.as_object_mut()?),
            None => Map::new(),
        };
        Some(Self { id: message["id"].take(), client, tool, arguments })
    }

    /// `slot` is the request's place in `http.concurrent_requests`.
    pub(crate) async fn answer(
        self,
        gate: Gate,
        signature: &Signature,
        caller: Admitted,
        slot: OwnedSemaphorePermit,
    ) -> Response {
        let Self { id, client, tool, arguments } = self;
        let hung_up = CancellationToken::new();
        let call = Call {
            tool: tool.clone(),
            arguments,
            elicitation: question::elicitation(&client),
            response: None,
            relay: relay::first(&client, hung_up.clone()),
        };
        let discovery = caller.discovery();

        // This future is dropped if the client hangs up, but a write that has begun must go on.
        let on_hang_up = hung_up.clone().drop_guard();
        let running = tokio::spawn(async move {
            let _slot = slot;
            gate.call_until(caller, call, hung_up.cancelled()).await
        });
        let outcome = running.await.map_err(internal);
        on_hang_up.disarm();

        let wording = Wording { signature, client: &client, tool: &tool, discovery };
        let answer = outcome.and_then(|outcome| wording.answer(outcome));
        let mut response = WrittenResponse { jsonrpc: "2.0", id, result: None, error: None };
        match answer.and_then(|answer| answer.written_for(&client)) {
            Ok(result) => response.result = Some(result),
            Err(error) => response.error = Some(error),
        }
        Json(response).into_response()
    }
}

impl Answer {
    fn whole(response: impl Into<CallToolResponse>) -> Self {
        Self { rest: response.into(), structured: None }
    }

    pub(crate) fn for_rmcp(mut self) -> Result<CallToolResponse, ErrorData> {
        if let CallToolResponse::Complete(result) = &mut self.rest
            && let Some(json) = self.structured
        {
            result.structured_content = serde_json::from_str(json.get()).map_err(internal)?;
        }
        Ok(self.rest)
    }

    /// Fits the result to the client's revision, as rmcp does with those that it sends.
    fn written_for(self, client: &Client) -> Result<WrittenResult, ErrorData> {
        let mut rest = ServerResult::from(self.rest);
        if !client.is_stateless() {
            if matches!(rest, ServerResult::InputRequiredResult(_)) {
                let why =
                    "InputRequiredResult requires negotiated protocol version 2026-07-28 or newer";
                return Err(ErrorData::invalid_request(why, None));
            }
            rest.strip_result_type_for_legacy_peer();
            rest.strip_non_object_output_for_legacy_peer();
        }
        Ok(WrittenResult { rest, structured_content: self.structured })
    }
}

impl Wording<'_> {
    pub(crate) fn answer(&self, outcome: Outcome) -> Result<Answer, ErrorData> {
        let asked = match outcome {
            Outcome::Done(reply) => return self.success(reply),
            Outcome::Refused { code, message } => return Ok(self.refusal(code, message)),
            Outcome::UnknownTool => return Err(self.unknown_tool()),
            Outcome::Confirm(Question::Link { message, url }) => {
                let text = question::with_link(&message, &url);
                return Ok(self.refusal(Code::ConfirmationNeeded, text));
            }
            Outcome::Confirm(Question::Form { message, state }) => {
                question::in_form(&message, state)
            }
            Outcome::Confirm(Question::Url { message, url }) => question::at_url(&message, &url),
            Outcome::AskedByServer(asked) => relay::input_required(asked),
        };
        let mut result = asked.map_err(internal)?;
        result.meta = self.meta();
        Ok(Answer::whole(result))
    }

    fn success(&self, reply: Reply) -> Result<Answer, ErrorData> {
        let json = reply.structured.get();
        let mut content = Vec::new();
        if reply.forwarded.is_none() {
            content.push(ContentBlock::text(json));
        }
        for block in reply.attached {
            content.push(self.readable(block.into_json())?);
        }
        let mut result = match reply.forwarded {
            Some(Verdict::Error) => CallToolResult::error(content),
            Some(Verdict::Success) | None => CallToolResult::success(content),
        };
        result.meta = self.meta();
        // Another server's may be null, or something that older revisions take only as text.
        if !json.starts_with('{') {
            result.structured_content = serde_json::from_str(json).map_err(internal)?;
            return Ok(Answer::whole(result));
        }
        Ok(Answer { rest: result.into(), structured: Some(reply.structured) })
    }

    /// A client from before resource links would refuse the whole result for one, so it gets it as text.
    fn readable(&self, block: Value) -> Result<ContentBlock, ErrorData> {
        if block["type"] == "resource_link" && !self.client.knows_resource_links() {
            return Ok(ContentBlock::text(block.to_string()));
        }
        serde_json::from_value(block).map_err(internal)
    }

    fn refusal(&self, code: Code, message: String) -> Answer {
        let mut meta = self.meta().unwrap_or_default();
        meta.insert(CODE_KEY.into(), json!(code));
        let mut result = CallToolResult::error(vec![ContentBlock::text(message)]);
        result.meta = Some(meta);
        Answer::whole(result)
    }

    fn unknown_tool(&self) -> ErrorData {
        let name: String = self.tool.chars().take(80).collect();
        let advice = match self.discovery {
            Discovery::Listing => "`tools/list` names those you can call.",
            // Instructions, prompts and results name tools that are not listed here.
            Discovery::Search => "Look it up with `tool_search`, which says how to run it.",
        };
        ErrorData::invalid_params(format!("Unknown tool `{name}`. {advice}"), None)
    }

    fn meta(&self) -> Option<MetaObject> {
        self.signature.for_client(self.client)
    }
}
