//! The caller's W3C trace context, which upstreams are given, and the span that continues it.

use uuid::Uuid;

use crate::Caller;

/// The longest `tracestate` that the standard asks a server to pass on.
const MAX_STATE_BYTES: usize = 512;

/// A well-formed `traceparent`, with the `tracestate` that came with it.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Trace {
    pub parent: String,
    pub state: Option<String>,
}

#[doc(hidden)]
impl Trace {
    /// A malformed context is dropped, as the standard says, and never fails a call.
    pub fn read(parent: &str, state: Option<&str>) -> Option<Self> {
        let hex = |text: &str, length| {
            text.len() == length && text.bytes().all(|b| matches!(b, b'0'..=b'9' | b'a'..=b'f'))
        };
        let id = |text: &str, length| hex(text, length) && text.bytes().any(|b| b != b'0');
        let parts: Vec<_> = parent.trim().splitn(5, '-').collect();
        // Later versions may add fields, and are passed on as the one that is known here.
        let (&[version, trace, span, flags], more) = parts.split_first_chunk()?;
        let known = hex(version, 2) && version != "ff" && (version != "00" || more.is_empty());
        let state = state.filter(|state| {
            state.len() <= MAX_STATE_BYTES && state.bytes().all(|b| matches!(b, b' '..=b'~'))
        });
        (known && id(trace, 32) && id(span, 16) && hex(flags, 2)).then(|| Self {
            parent: format!("00-{trace}-{span}-{flags}"),
            state: state.map(Into::into),
        })
    }

    pub(crate) fn id(&self) -> &str {
        self.parent.split('-').nth(1).unwrap_or_default()
    }
}

/// Makes a span for each call. Where spans go is not core's concern.
#[doc(hidden)]
pub trait Tracer: Send + Sync {
    fn start(&self, tool: &str, parent: Option<&Trace>) -> Box<dyn Span>;
}

#[doc(hidden)]
pub trait Span: Send {
    /// The context that names this span as the parent.
    fn context(&self) -> Trace;
    fn end(self: Box<Self>, call: Ended<'_>);
}

/// All that a span is told of its call.
#[doc(hidden)]
pub struct Ended<'a> {
    pub request: Uuid,
    pub caller: &'a Caller,
    pub area: Option<Uuid>,
    pub outcome: &'static str,
    /// Whether the server is at fault, which it is not in a refusal.
    pub failed: bool,
}
