//! What each call leaves for the operator: a log line, its tool's metrics and a span.
//!
//! None holds the arguments or the result, nor a refusal's text, which may quote them.

use std::time::Instant;

use tracing::Span;
use tracing::field::Empty;
use uuid::Uuid;

use super::Gate;
use super::admit::Admitted;
use super::call::Outcome;
use super::operation::{Ending, Operation};
use crate::error::Failure;
use crate::metrics::Verdict;
use crate::shared::Shared;
use crate::trace::{SPAN_TARGET, Trace};
use crate::{Caller, Error, Result};

/// The target of each call's line in the log.
pub const CALL_LOG_TARGET: &str = module_path!();

impl Gate {
    /// The name is left out, since it is whatever text the caller sent.
    pub(super) fn unknown_tool(&self, caller: &Caller) -> Outcome {
        self.0.metrics.count_unknown_tool();
        tracing::info!(user = %caller.id(), client = caller.client(), outcome = "unknown", "call");
        Outcome::UnknownTool
    }
}

/// A call that is under way.
pub(super) struct Observed<'a> {
    shared: &'a Shared,
    caller: &'a Caller,
    tool: &'a str,
    request: Uuid,
    area: Option<Uuid>,
    started: Instant,
    trace: Option<Trace>,
    span: Span,
}

/// Starts the call's span, which is then the parent of its requests to upstreams.
pub(super) fn begin<'a, 'o: 'a>(
    shared: &'a Shared,
    admitted: &'a Admitted,
    operation: &mut Operation<'o>,
    started: Instant,
) -> Observed<'a> {
    let tool = operation.name;
    let method = method_of(tool);
    // The first two attributes are those of OpenTelemetry's conventions for MCP.
    let span = tracing::info_span!(
        target: SPAN_TARGET,
        parent: None,
        "call",
        mcp.method.name = method,
        gen_ai.tool.name = tool,
        otel.name = format!("{method} {tool}"),
        otel.kind = "server",
        otel.status_code = Empty,
        user.id = %admitted.caller.id(),
        areaway.request = %operation.request,
        areaway.client = admitted.caller.client(),
        areaway.area = operation.place.area().map(tracing::field::display),
        areaway.outcome = Empty,
    );
    operation.trace = Trace::start(&span, admitted.trace.as_ref());
    Observed {
        shared,
        caller: &admitted.caller,
        tool,
        request: operation.request,
        area: operation.place.area(),
        started,
        trace: operation.trace.clone(),
        span,
    }
}

fn method_of(name: &str) -> &'static str {
    match name.split_once(':') {
        None => "tools/call",
        Some(_) if name.ends_with(":completion") => "completion/complete",
        Some(("resource", _)) => "resources/read",
        Some(_) => "prompts/get",
    }
}

impl Observed<'_> {
    pub(super) fn end(self, ended: &Result<Ending>) {
        let Self { shared, caller, tool, request, area, started, trace, span } = self;
        let took = started.elapsed();
        let verdict = match ended {
            Ok(Ending::Done(_) | Ending::Replayed(_)) => Verdict::Done,
            Ok(Ending::DryRun(_)) => Verdict::DryRun,
            Ok(Ending::Asked(_) | Ending::AskedByServer(_)) => Verdict::Asked,
            Ok(Ending::Declined) => Verdict::Refused,
            Err(Error(Failure::Hidden)) => Verdict::Hidden,
            Err(Error(Failure::Refused(..) | Failure::Shed(_))) => Verdict::Refused,
            Err(error) => {
                tracing::error!(%request, tool, %error, "a call failed");
                Verdict::Failed
            }
        };
        shared.metrics.count_call(tool, verdict, took);
        shared.usage.count(tool, caller.client(), verdict, took);
        let outcome = verdict.name();
        tracing::info!(
            %request,
            user = %caller.id(),
            client = caller.client(),
            area = area.map(tracing::field::display),
            tool,
            outcome,
            micros = took.as_micros() as u64,
            trace = trace.as_ref().map(Trace::id),
            "call"
        );
        span.record("areaway.outcome", outcome);
        if verdict == Verdict::Failed {
            span.record("otel.status_code", "error");
        }
    }
}
