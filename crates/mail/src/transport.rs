//! Whether this server sends mail.

use areaway_core::{Handle, Result, refuse};

use crate::mailer::Mailer;

pub(crate) const NO_SERVER: &str = "no SMTP server is set up (`[mail] host`)";

/// Where mail goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Transport {
    /// Nowhere.
    None,
    /// Into files in `outbox/` of the data directory.
    Outbox,
    /// To a mail server.
    Smtp,
}

impl Transport {
    /// The one that the operator has set up.
    pub fn of(handle: &impl Handle) -> Result<Self> {
        Ok(handle.service::<Mailer>()?.transport())
    }

    /// Refuses if mail goes nowhere. It is for a tool whose whole purpose is a mail.
    pub fn require(handle: &impl Handle) -> Result<()> {
        if Self::of(handle)? == Self::None {
            refuse!(
                Unavailable,
                "This sends email, and {NO_SERVER}. Ask whoever runs the server to set `mail.host` \
                 and `mail.from`."
            );
        }
        Ok(())
    }

    /// What becomes of a mail to this person, for a result's `effects`.
    pub(crate) fn effect(self, recipient: &str) -> String {
        match self {
            Self::None => format!("A notice to {recipient} is not sent: {NO_SERVER}."),
            Self::Outbox => format!("An email to {recipient} is queued for the outbox."),
            Self::Smtp => format!("An email to {recipient} is queued."),
        }
    }
}
