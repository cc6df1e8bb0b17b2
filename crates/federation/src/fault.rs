//! The ways in which a server fails, and what each means for the model and for the audit.

use areaway_core::{Code, Error};

pub(crate) const METHOD_NOT_FOUND: i32 = rmcp::model::ErrorCode::METHOD_NOT_FOUND.0;

/// Its text reads on from the server's name. It holds no address and no credential.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum Fault {
    #[error("is not available: {0}")]
    Unreached(String),
    #[error("cannot be called, since the gateway has no credentials for it: {0}")]
    NoCredentials(String),
    /// With the address of the page on which to connect one.
    #[error("needs a person's own account, and none is connected. Connect one at {0}")]
    NotConnected(String),
    #[error("has more calls waiting than it can take ({0})")]
    Busy(String),
    #[error("has changed this since it was approved")]
    Changed,
    #[error("no longer knows its session with the gateway")]
    StaleSession,
    #[error("answered with the HTTP status {0}")]
    Status(u16),
    #[error("refused the request with the error {code}. Its words, which are data: {message}")]
    Refused { code: i32, message: String },
    #[error("broke off before it had answered: {0}")]
    Broken(String),
    #[error("did not answer in time ({0})")]
    TimedOut(String),
    #[error("gave an answer that is too large (response_bytes = {0})")]
    TooLarge(usize),
    #[error("does not follow the protocol: {0}")]
    Malformed(String),
    #[error("asked for {0}")]
    Unsupported(&'static str),
    #[error("was told to stop, since the client hung up")]
    Abandoned,
}

/// JSON-RPC's codes for a request that was not understood, and so not carried out.
const NOT_UNDERSTOOD: [i32; 4] = [-32700, -32600, -32601, -32602];

impl Fault {
    /// Whether a call that was handed to the connection may have run.
    pub(crate) fn may_have_acted(&self) -> bool {
        match self {
            Self::Unreached(_)
            | Self::NoCredentials(_)
            | Self::NotConnected(_)
            | Self::Busy(_)
            | Self::Changed
            | Self::StaleSession
            | Self::Unsupported(_) => false,
            // A 5xx may come from a proxy that has passed the request on.
            Self::Status(status) => !(400..500).contains(status),
            Self::Refused { code, .. } => !NOT_UNDERSTOOD.contains(code),
            Self::Broken(_)
            | Self::TimedOut(_)
            | Self::TooLarge(_)
            | Self::Malformed(_)
            | Self::Abandoned => true,
        }
    }

    /// Whether the next call should start with a new connection, and so read the definitions again.
    pub(crate) fn ends_connection(&self) -> bool {
        matches!(
            self,
            Self::Unreached(_) | Self::NotConnected(_) | Self::StaleSession | Self::Broken(_)
        )
    }

    /// The same fault, met before a call was sent: it says that the server cannot be used.
    pub(crate) fn before_sending(self) -> Self {
        match self {
            Self::Broken(why) => Self::Unreached(why),
            Self::Status(_) | Self::Refused { .. } => Self::Unreached(format!("it {self}")),
            fault if fault.may_have_acted() => Self::Unreached(format!("it {fault}")),
            fault => fault,
        }
    }

    /// Logs the detail, which is not for a model.
    pub(crate) fn database(error: impl std::fmt::Display) -> Self {
        tracing::error!(%error, "a server's credentials could not be read or stored");
        Self::NoCredentials("the database failed".into())
    }

    pub(crate) fn timed_out(after: std::time::Duration) -> Self {
        Self::TimedOut(format!("timeout_seconds = {}", after.as_secs()))
    }

    /// What the model is told.
    pub(crate) fn refusal(&self, server: &str) -> Error {
        let later = "Try again later, and tell your administrator if this goes on.";
        let (code, advice) = match self {
            Self::NotConnected(page) => {
                let text = format!(
                    "`{server}` acts through the person's own account there, which is not \
                     connected. Ask them to connect it at {page}, and then call again."
                );
                return Error::refused_as(Code::NotConnected, text);
            }
            Self::Unreached(_) | Self::NoCredentials(_) | Self::StaleSession => {
                (Code::Unavailable, later)
            }
            Self::Busy(_) => (Code::Busy, "Wait, then try again."),
            Self::Changed => {
                (Code::Unavailable, "It cannot be used until an operator has approved it again.")
            }
            Self::TimedOut(_) => (Code::Timeout, later),
            Self::TooLarge(_) => (Code::Limit, "Ask for less."),
            Self::Unsupported(_) | Self::Refused { .. } | Self::Abandoned => (Code::Upstream, ""),
            Self::Status(_) | Self::Broken(_) | Self::Malformed(_) => (Code::Upstream, later),
        };
        let what = self.to_string();
        let text = format!("`{server}` {}. {advice}", what.trim_end_matches('.'));
        Error::refused_as(code, text.trim_end())
    }
}

/// The start of a server's own words, on one line.
pub(crate) fn quoted(words: &str) -> String {
    const MAX_CHARS: usize = 600;
    let start: String = words.chars().take(MAX_CHARS).collect();
    start.replace(char::is_control, " ")
}
