//! What each call leaves for the operator: a log line, its tool's metrics and a span.
//!
//! None holds the arguments or the result, nor a refusal's text, which may quote them.

use std::sync::Arc;
use std::time::Instant;

use super::Gate;
use super::call::Outcome;
use super::metrics::Ending;
use crate::error::Failure;
use crate::registry::Entry;
use crate::session::Session;
use crate::trace::{Ended, Span, Trace, Tracer};
use crate::{Caller, Error, Result};

impl Gate {
    /// Gives every later call a span. Only the first tracer counts.
    pub fn trace_with(&self, tracer: Arc<dyn Tracer>) {
        self.0.tracer.get_or_init(|| tracer);
    }

    /// The name is left out, since it is whatever text the caller sent.
    pub(super) fn unknown_tool(&self, caller: &Caller) -> Outcome {
        self.0.metrics.count_unknown_tool();
        tracing::info!(user = %caller.id(), client = caller.client(), outcome = "unknown", "call");
        Outcome::UnknownTool
    }
}

/// Starts the call's span, which upstreams are then given as their parent.
pub(super) fn begin(session: &mut Session, entry: &Entry) -> Option<Box<dyn Span>> {
    let span = session.shared.tracer.get()?.start(&entry.tool.name, session.trace.as_ref());
    session.trace = Some(span.context());
    Some(span)
}

pub(super) fn end(
    session: &Session,
    entry: &Entry,
    passed: &Result<Outcome>,
    started: Instant,
    span: Option<Box<dyn Span>>,
) {
    let (tool, took) = (entry.tool.name.as_str(), started.elapsed());
    let ending = match passed {
        Ok(Outcome::Done(_)) if session.rehearsal => Ending::DryRun,
        Ok(Outcome::Done(_)) => Ending::Done,
        Ok(Outcome::Confirm { .. }) => Ending::Asked,
        Ok(Outcome::UnknownTool) => Ending::Hidden,
        Ok(Outcome::Failed(_)) | Err(Error(Failure::Refused(_) | Failure::Shed(_))) => {
            Ending::Refused
        }
        Err(error) => {
            tracing::error!(request = %session.request, tool, %error, "a call failed");
            Ending::Failed
        }
    };
    session.shared.metrics.count_call(entry, ending, took);
    let Session { request, caller, area, .. } = session;
    let outcome = ending.name();
    tracing::info!(
        %request,
        user = %caller.id(),
        client = caller.client(),
        area = area.map(tracing::field::display),
        tool,
        outcome,
        micros = took.as_micros() as u64,
        trace = session.trace.as_ref().map(Trace::id),
        "call"
    );
    if let Some(span) = span {
        let failed = ending == Ending::Failed;
        span.end(Ended { request: *request, caller, area: *area, outcome, failed });
    }
}
