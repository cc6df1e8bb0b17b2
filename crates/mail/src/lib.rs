//! Mail for domains: through the SMTP server that `[mail]` names, or into an outbox of `.eml` files.
//!
//! A mail leaves from a job, so a call that fails or is a dry run sends none, and a mail server
//! that is down delays a mail without losing it.
//!
//! ```
//! use areaway_core::prelude::*;
//! use areaway_mail::Mail;
//!
//! async fn thank(area: &mut Area<Write>, member: UserId) -> Result<()> {
//!     let mail = Mail::new("Thank you").paragraph("Your report has arrived.");
//!     mail.button("See your reports", "/reports").notify(area, member).await
//! }
//! ```

mod body;
mod config;
mod jobs;
mod mail;
mod mailer;
mod oauth;
mod smtp;
mod transport;

pub use mail::{Attachment, Mail, Recipient};
pub use transport::Transport;
