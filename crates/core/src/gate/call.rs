//! The entrance for a tool's call.

use std::future::pending;
use std::time::Instant;

use futures_util::future::BoxFuture;
use serde_json::{Map, Value as Json};
use uuid::Uuid;

use super::admit::{ALWAYS_LISTED, Admitted, Discovery};
use super::arguments::Arguments;
use super::operation::{
    Elicitation, Ending, Handler, HandlerKind, HungUp, Offer, Operation, Place, Question, Response,
    ToolCall,
};
use super::{Gate, access, observe, pipeline, result, undo};
use crate::areas::Areas;
use crate::content::Reply;
use crate::error::Failure;
use crate::registry::Entry;
use crate::relay::{Relay, ServerQuestion};
use crate::rights::Power;
use crate::session::Session;
use crate::tool::{Prepared, Produced, Scope};
use crate::{Code, Error, Result};

const DECLINED: &str =
    "The person declined, so nothing was changed. Do not try again unless they ask.";

/// What a client sends.
#[derive(Clone, Debug)]
pub struct Call {
    /// The tool's name, which may be any text.
    pub tool: String,
    /// The arguments as they came.
    pub arguments: Map<String, Json>,
    /// How the client can ask its person.
    pub elicitation: Elicitation,
    /// What the person said, if this repeats a call that asked.
    pub response: Option<Response>,
    /// What another server may ask of the client, or tell it.
    pub relay: Relay,
}

impl Call {
    /// A call from a client that cannot ask its person.
    pub fn new(tool: impl Into<String>, arguments: Map<String, Json>) -> Self {
        Self {
            tool: tool.into(),
            arguments,
            elicitation: Elicitation::default(),
            response: None,
            relay: Relay::default(),
        }
    }
}

/// What the client is to be told.
#[derive(Debug)]
pub enum Outcome {
    /// The call has a result.
    Done(Reply),
    /// It has none.
    Refused {
        /// Why, for a program.
        code: Code,
        /// Why, for a model or a person.
        message: String,
    },
    /// There is no such tool, or it is hidden from this caller.
    UnknownTool,
    /// Nothing was done, since the person must be asked first.
    Confirm(Question),
    /// Another server has begun the call, and wants something of the person.
    AskedByServer(ServerQuestion),
}

impl Gate {
    /// Calls a tool, and waits for it to end.
    pub async fn call(&self, admitted: Admitted, call: Call) -> Outcome {
        self.call_until(admitted, call, pending()).await
    }

    /// Once the client has `hung_up`, a read is stopped, and a write that has not begun never does.
    ///
    /// The future is boxed, since it is large, and nested too deeply for the compiler to lay it out
    /// within a caller's own.
    pub fn call_until<'a>(
        &'a self,
        admitted: Admitted,
        call: Call,
        hung_up: impl Future<Output = ()> + Send + 'a,
    ) -> BoxFuture<'a, Outcome> {
        self.start_call(admitted, call, Box::pin(hung_up))
    }

    /// It is not generic, for the same reason that other functions are `#[boxed]`.
    #[inline(never)]
    fn start_call<'a>(
        &'a self,
        admitted: Admitted,
        call: Call,
        hung_up: HungUp<'a>,
    ) -> BoxFuture<'a, Outcome> {
        if admitted.discovery == Discovery::Search && !ALWAYS_LISTED.contains(&call.tool.as_str()) {
            return Box::pin(self.call_by_search(admitted, call, hung_up));
        }
        Box::pin(self.call_named(admitted, call, Power::Destroy, hung_up))
    }

    /// Finds the tool, which is refused if it may do more than `most`.
    pub(super) async fn call_named(
        &self,
        mut admitted: Admitted,
        call: Call,
        most: Power,
        hung_up: HungUp<'_>,
    ) -> Outcome {
        let started = Instant::now();
        let shared = &self.0;
        let registry = admitted.registry.clone();
        let Some(entry) = registry.entry(&call.tool) else {
            return self.unknown_tool(&admitted.caller);
        };
        // The area that the call names does not settle whether the tool exists for this caller.
        if entry.areas != Areas::All
            && access::offer(entry, &admitted) == Offer::Hidden
            && let Err(error) = Box::pin(admitted.load_roles(shared)).await
        {
            return Outcome::Refused { code: error.code(), message: error.public(Uuid::now_v7()) };
        }
        let offer = match access::offer(entry, &admitted) {
            Offer::Offered if entry.tool.annotations.rights().power > most => Offer::WrongRunner,
            offer => offer,
        };
        self.run_entry(&admitted, entry, offer, call, started, hung_up).await
    }

    /// Hands a tool, a resource or a prompt to the pipeline.
    pub(super) async fn run_entry(
        &self,
        admitted: &Admitted,
        entry: &Entry,
        offer: Offer,
        call: Call,
        started: Instant,
        hung_up: HungUp<'_>,
    ) -> Outcome {
        let shared = &self.0;
        let call = ToolCall {
            entry,
            offer,
            arguments: Arguments::read(entry, call.arguments, &shared.settings().limits),
            channel: admitted.channel,
            elicitation: call.elicitation,
            response: call.response,
            relay: call.relay,
        };
        let place = match (entry.tool.scope, call.arguments.area) {
            (Scope::Area(least_role), Some(id)) => Place::Area { id, least_role },
            // An area's tool that names no area is refused by `validate`.
            _ => Place::Global,
        };
        let rights = entry.tool.annotations.rights();
        let mut handler = ToolHandler::new(&call);
        let mut operation = Operation::new(shared, &entry.tool.name, place, rights, &mut handler);
        operation.call = Some(&call);
        operation.registry = admitted.registry.clone();
        operation.seconds = entry.seconds.unwrap_or(operation.seconds);
        let request = operation.request;

        let observed = observe::begin(shared, admitted, &mut operation, started);
        let ended = match self.actor_in(admitted, place.area()).await {
            Ok((actor, _seat)) => pipeline::run(shared, actor, operation, hung_up).await,
            Err(error) => Err(error),
        };
        observed.end(&ended);
        Outcome::of(ended, request)
    }
}

impl Outcome {
    pub(super) fn of(ended: Result<Ending>, request: Uuid) -> Self {
        match ended {
            Ok(Ending::Done(reply) | Ending::Replayed(reply) | Ending::DryRun(reply)) => {
                Outcome::Done(reply)
            }
            Ok(Ending::Asked(question)) => Outcome::Confirm(question),
            Ok(Ending::AskedByServer(question)) => Outcome::AskedByServer(question),
            Ok(Ending::Declined) => {
                Outcome::Refused { code: Code::Declined, message: DECLINED.into() }
            }
            Err(Error(Failure::Hidden)) => Outcome::UnknownTool,
            Err(error) => Outcome::Refused { code: error.code(), message: error.public(request) },
        }
    }
}

pub(super) struct ToolHandler<'a> {
    call: &'a ToolCall<'a>,
    /// The tool's function with its validated input, from `validate` until `run`.
    prepared: Option<Prepared>,
}

impl<'a> ToolHandler<'a> {
    pub(super) fn new(call: &'a ToolCall<'a>) -> Self {
        Self { call, prepared: None }
    }
}

impl Handler for ToolHandler<'_> {
    fn kind(&self) -> HandlerKind {
        if self.call.entry.tool.remote { HandlerKind::Upstream } else { HandlerKind::Local }
    }

    fn validate(&mut self, session: &Session) -> Result<()> {
        let ToolCall { entry, arguments, .. } = self.call;
        let mut problems = arguments.problems.clone();
        if let Scope::Area(_) = entry.tool.scope {
            if session.area.is_none() {
                problems.into_result()?;
                return Err(Error::internal("a missing areaId was not among the problems"));
            }
            access::require_offer_in_area(session, entry)?;
        }
        let own = arguments.own.clone();
        let behaviour = &entry.tool.behaviour;
        self.prepared = match session.area {
            Some(area) => behaviour.prepare_in(area, session.view(), own, &mut problems),
            None => behaviour.prepare(session.view(), own, &mut problems),
        };
        problems.into_result()
    }

    fn run<'s>(&'s mut self, session: &'s mut Session) -> BoxFuture<'s, Result<Reply>> {
        Box::pin(async move {
            let unexplained = || Error::internal("arguments were refused with no reason");
            let function = self.prepared.take().ok_or_else(unexplained)?;
            let returned = function(session).await;
            // A request that is withheld ends the function, whatever that then returns.
            let produced = match session.work.effects.withheld_request() {
                Some(_) => Produced::Value(Map::new().into()),
                None => returned?,
            };
            undo::note(session, self.call);
            result::shape(session, self.call, produced)
        })
    }
}
