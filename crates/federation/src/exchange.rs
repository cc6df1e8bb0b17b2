//! One call's way to an MCP server and back: queue, connection, request, progress and questions.

mod item;

use std::sync::Arc;

use areaway_core::__private::Session;
use areaway_core::host::{Progress, Relay, Resumed, SPAN_TARGET, Trace};
use areaway_upstream::host::{Subject, blank_all};
use rmcp::model::{
    ClientRequest, InputRequiredResult, ProgressNotificationParam, RequestMetaObject, ServerResult,
};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json, json};
use tokio::time::{Instant, sleep_until};
use tracing::Span;
use uuid::Uuid;

pub(crate) use self::item::Item;
use crate::fault::Fault;
use crate::kind::Kind;
use crate::mcp::{Call, Connection, Event, Holder, Pool};
use crate::parked::Waiting;
use crate::queue::Ticket;

type Object = Map<String, Json>;

/// How often a server may answer "not yet", with nothing to ask, before the call is given up.
const MAX_ROUNDS: usize = 10;
/// The key under which an older server's one question is passed on.
const QUESTION: &str = "question";

pub(crate) enum Answer {
    /// The request's result.
    Result(Json),
    /// For the person. The client calls again with their responses, and with `state`.
    Question { requests: Object, state: Json },
}

/// How a call goes on once the person has answered.
#[derive(Serialize, Deserialize)]
enum Continuation {
    /// It is sent again, with the server's own state.
    Repeat(Option<String>),
    /// It is still open, under this id in [`Parked`](crate::parked::Parked).
    Parked(Uuid),
}

pub(crate) struct Exchange<'a> {
    item: &'a Item,
    pool: &'a Pool,
    user: Uuid,
    area: Uuid,
    holder: Holder,
    client: Relay,
    resumed: Option<Resumed>,
    /// The trace that the server's work belongs to.
    meta: Object,
    _span: Span,
    /// For waiting in the queue, connecting and the call together.
    deadline: Instant,
}

/// Why the wait for one request has ended.
enum Stop {
    Ended(Box<ServerResult>),
    Asks(Json, tokio::sync::oneshot::Sender<rmcp::model::ElicitResult>),
}

impl<'a> Exchange<'a> {
    pub(crate) fn new(item: &'a Item, pool: &'a Pool, caller: &Subject, session: &Session) -> Self {
        let span = tracing::info_span!(
            target: SPAN_TARGET,
            parent: None,
            "upstream",
            otel.name = item.key,
            otel.kind = "client",
            areaway.upstream = item.server.name,
        );
        let trace = Trace::start(&span, session.trace());
        let fields = trace.iter().flat_map(Trace::headers);
        let meta = fields.map(|(name, value)| (name, value.into())).collect();
        Self {
            item,
            pool,
            user: caller.sub,
            area: caller.area,
            holder: item.server.holder(caller),
            client: session.relay(),
            resumed: session.resumed().cloned(),
            meta,
            _span: span,
            deadline: Instant::now() + item.server.settings.timeout,
        }
    }

    pub(crate) async fn run(self, mut request: ClientRequest) -> Result<Answer, Fault> {
        let server = &self.item.server;
        if let Some(resumed) = &self.resumed {
            match Continuation::deserialize(&resumed.state).map_err(|_| no_longer_open())? {
                Continuation::Parked(id) => return self.resume(id, &resumed.responses).await,
                Continuation::Repeat(state) => {
                    continue_with(&mut request, state, Some(&resumed.responses));
                }
            }
        }

        let ticket = server.queue.join(self.user, self.area)?;
        let _turn =
            self.in_time(server.queue.turn(&ticket)).await.map_err(|_| server.queue.busy())?;
        for _ in 0..MAX_ROUNDS {
            let (call, stop) = match self.send(&request).await {
                // The server turned the request away unread, so even a write may be sent again.
                Err(Fault::StaleSession) => self.send(&request).await?,
                sent => sent?,
            };
            if let Stop::Ended(result) = &stop
                && let ServerResult::InputRequiredResult(wish) = &**result
                && wish.input_requests.as_ref().is_none_or(|requests| requests.is_empty())
            {
                continue_with(&mut request, wish.request_state.clone(), None);
                continue;
            }
            return self.answer(call, stop, ticket);
        }
        Err(Fault::Malformed(format!("it has not finished after {MAX_ROUNDS} rounds")))
    }

    /// Hands the person's response to a call that has been kept open.
    async fn resume(&self, id: Uuid, responses: &Object) -> Result<Answer, Fault> {
        let Waiting { mut call, reply, ticket } =
            self.item.server.parked.take(id).ok_or_else(no_longer_open)?;
        // Without a readable response, the server is told that none came.
        match responses.get(QUESTION).and_then(|it| Deserialize::deserialize(it).ok()) {
            Some(response) => _ = reply.send(response),
            None => drop(reply),
        }
        let stop = self.follow(&mut call).await?;
        self.answer(call, stop, ticket)
    }

    async fn send(&self, request: &ClientRequest) -> Result<(Call, Stop), Fault> {
        let connected = self.in_time(self.connect()).await.flatten();
        let connection = connected.map_err(Fault::before_sending)?;
        let sent = async {
            let mut call =
                Call::send(connection.clone(), request.clone(), self.meta(&connection)).await?;
            let stop = self.follow(&mut call).await?;
            Ok((call, stop))
        };
        sent.await.inspect_err(|fault| self.pool.note_fault(&self.holder, &connection, fault))
    }

    /// A connection on which this item still has the definition that was approved.
    async fn connect(&self) -> Result<Arc<Connection>, Fault> {
        let Item { server, key, digest } = self.item;
        let connection = self.pool.connection(&self.holder).await?;
        let catalogue = match connection.known_catalogue(Kind::of(key).0) {
            Some(catalogue) => catalogue,
            None => {
                let read = connection.read_tools().await;
                server.changed.notify_one();
                read.inspect_err(|fault| self.pool.note_fault(&self.holder, &connection, fault))?
            }
        };
        let is_as_approved = catalogue.tools.get(key).is_some_and(|it| it.digest == *digest);
        if is_as_approved || !server.has_one_catalogue() {
            return Ok(connection);
        }
        if !self.holder.is_gateway() {
            // Two instances of the server disagree. Whichever is the older, both start afresh.
            self.pool.discard(&self.holder, &connection);
            self.pool.discard_gateways();
            server.changed.notify_one();
        }
        Err(Fault::Changed)
    }

    fn meta(&self, connection: &Connection) -> RequestMetaObject {
        let mut meta = RequestMetaObject::default();
        meta.extend(self.meta.clone().into());
        if connection.is_modern() {
            // Stated for each request, so the server asks only what this client can take.
            let capabilities = match &self.client.elicitation {
                Some(modes) => json!({ "elicitation": modes }),
                None => json!({}),
            };
            meta.insert("io.modelcontextprotocol/clientCapabilities".into(), capabilities);
        }
        meta
    }

    /// Passes progress on until the call ends, or asks something that the client can take.
    async fn follow(&self, call: &mut Call) -> Result<Stop, Fault> {
        let mut reported = f64::NEG_INFINITY;
        loop {
            match self.in_time(call.next()).await {
                Ok(Event::Ended(result)) => return result.map(Stop::Ended),
                Ok(Event::Progress(ProgressNotificationParam {
                    progress, total, message, ..
                })) => {
                    // rmcp hands each one over in a task of its own, so they can overtake each other.
                    if progress > reported {
                        reported = progress;
                        self.client.report(Progress { progress, total, message });
                    }
                }
                Ok(Event::Question(question, reply)) => {
                    let request = json!({ "method": "elicitation/create", "params": question });
                    // Otherwise `reply` is dropped, which tells the server that nobody can be asked.
                    if self.check_question(&request).is_ok() {
                        return Ok(Stop::Asks(request, reply));
                    }
                }
                Err(Fault::TimedOut(_)) => return Err(call.connection().timed_out().await),
                Err(fault) => return Err(fault),
            }
        }
    }

    fn answer(&self, call: Call, stop: Stop, ticket: Ticket) -> Result<Answer, Fault> {
        let result = match stop {
            Stop::Ended(result) => *result,
            Stop::Asks(request, reply) => {
                let id = self.item.server.parked.put(Waiting { call, reply, ticket });
                let requests = Object::from_iter([(QUESTION.into(), request)]);
                return Ok(self.question(requests, Continuation::Parked(id)));
            }
        };
        let mut result = match result {
            ServerResult::CallToolResult(result) => json!(result),
            ServerResult::EmptyResult(_) => json!({}),
            ServerResult::InputRequiredResult(wish) => return self.pass_on(wish),
            other if Kind::of(&self.item.key).0 != Kind::Tool => json!(other),
            _ => return Err(Fault::Malformed("its answer is no tool result".into())),
        };
        blank_all(&mut result, &call.connection().secrets());
        Ok(Answer::Result(result))
    }

    fn pass_on(&self, wish: InputRequiredResult) -> Result<Answer, Fault> {
        let mut requests = Object::new();
        for (key, request) in wish.input_requests.unwrap_or_default() {
            let request = json!(request);
            self.check_question(&request)?;
            requests.insert(key, request);
        }
        Ok(self.question(requests, Continuation::Repeat(wish.request_state)))
    }

    /// Each message names the server, so that it cannot pass for the gateway's own.
    fn question(&self, mut requests: Object, next: Continuation) -> Answer {
        for request in requests.values_mut() {
            let message = &mut request["params"]["message"];
            let words = message.as_str().unwrap_or_default();
            *message = format!("{} asks: {words}", self.item.server.name).into();
        }
        Answer::Question { requests, state: json!(next) }
    }

    fn check_question(&self, request: &Json) -> Result<(), Fault> {
        let mode = request["params"]["mode"].as_str().unwrap_or("form");
        Err(Fault::Unsupported(match request["method"].as_str() {
            Some("elicitation/create") if self.client.can_ask(mode) => return Ok(()),
            Some("elicitation/create") => {
                "the person's input, and this client cannot ask for it. Use a client that supports \
                 elicitation in MCP 2026-07-28"
            }
            Some("roots/list") => "the client's roots, which the gateway does not pass on",
            _ => "sampling from the client's model, which the gateway does not pass on",
        }))
    }

    async fn in_time<T>(&self, work: impl Future<Output = T>) -> Result<T, Fault> {
        tokio::select! {
            biased;
            () = self.client.hung_up.cancelled() => Err(Fault::Abandoned),
            () = sleep_until(self.deadline) => Err(Fault::timed_out(self.item.server.settings.timeout)),
            done = work => Ok(done),
        }
    }
}

/// Makes a request the next round of an earlier one.
fn continue_with(request: &mut ClientRequest, state: Option<String>, responses: Option<&Object>) {
    let (own_state, own_responses) = match request {
        ClientRequest::CallToolRequest(it) => {
            (&mut it.params.request_state, &mut it.params.input_responses)
        }
        ClientRequest::GetPromptRequest(it) => {
            (&mut it.params.request_state, &mut it.params.input_responses)
        }
        ClientRequest::ReadResourceRequest(it) => {
            (&mut it.params.request_state, &mut it.params.input_responses)
        }
        _ => return,
    };
    *own_state = state;
    *own_responses = responses.map(|responses| responses.clone().into_iter().collect());
}

fn no_longer_open() -> Fault {
    Fault::Broken("its question has expired, or was asked through another replica".into())
}
