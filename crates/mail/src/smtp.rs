//! One talk with the SMTP server.
//!
//! lettre's own transport would hide the step at which a server refuses, which decides whose fault
//! it is, and would count a mail as sent only once QUIT has been answered.

use std::fmt;
use std::time::Duration;

use areaway_core::SecretText;
use lettre::transport::smtp::authentication::{Credentials, DEFAULT_MECHANISMS, Mechanism};
use lettre::transport::smtp::client::{AsyncSmtpConnection, TlsParameters};
use lettre::transport::smtp::commands::{Data, Mail, Rcpt};
use lettre::transport::smtp::extension::{ClientId, Extension, MailBodyParameter, MailParameter};
use lettre::transport::smtp::{self, response::Response};
use lettre::{Address, Message};
use tokio::time::{Instant, timeout, timeout_at};

use crate::config::Tls;
use crate::oauth::TokenSource;

/// A job has 240 seconds, and needs a few of them to record what happened.
const SEND_WITHIN: Duration = Duration::from_secs(225);
/// A server that is slow before it has the mail must leave time for its verdict afterwards.
const OPEN_WITHIN: Duration = Duration::from_secs(60);
const CHECK_WITHIN: Duration = Duration::from_secs(30);
const QUIT_WITHIN: Duration = Duration::from_secs(1);

pub(crate) struct Server {
    pub(crate) host: String,
    pub(crate) port: u16,
    pub(crate) tls: Tls,
    pub(crate) hello: ClientId,
    pub(crate) login: Option<Login>,
}

pub(crate) enum Login {
    Password(String, SecretText),
    OAuth(String, Box<TokenSource>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Step {
    Connection,
    Login,
    Sender,
    Recipient,
    Message,
}

/// Why a mail has not, or not surely, been taken.
pub(crate) enum Failure {
    /// The server objects to this address or this mail, and always will.
    Final(String),
    /// It may pass, or the operator can mend it.
    Other(String),
    /// The whole mail has left, and no verdict came. It may well arrive.
    Unanswered,
}

impl fmt::Display for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.host, self.port)
    }
}

impl Server {
    pub(crate) async fn send(
        &self,
        from: &Address,
        to: &Address,
        message: &Message,
    ) -> Result<(), Failure> {
        let deadline = Instant::now() + SEND_WITHIN;
        let text = message.formatted();
        let opened = timeout(OPEN_WITHIN, self.open()).await;
        let mut connection = opened.map_err(|_| Failure::silence())??;
        let announced = timeout_at(deadline, async {
            begin(&mut connection, from, Some(to), &text).await?;
            at(Step::Recipient, connection.command(Rcpt::new(to.clone(), Vec::new())).await)?;
            at(Step::Message, connection.command(Data).await)
        });
        let mut sent = announced.await.unwrap_or_else(|_| Err(Failure::silence()));
        if sent.is_ok() {
            sent = match timeout_at(deadline, connection.message(&text)).await {
                Ok(Ok(_)) => Ok(()),
                Ok(Err(error)) if error.status().is_some() => {
                    Err(Failure::of(Step::Message, &error))
                }
                Ok(Err(_)) | Err(_) => Err(Failure::Unanswered),
            };
        }
        quit(connection).await;
        sent
    }

    /// Goes as far as naming the sender, and sends nothing.
    pub(crate) async fn check(&self, from: &Address) -> Result<(), Failure> {
        let checked = timeout(CHECK_WITHIN, async {
            let mut connection = self.open().await?;
            let begun = begin(&mut connection, from, None, b"").await;
            quit(connection).await;
            begun
        });
        checked.await.unwrap_or_else(|_| Err(Failure::silence()))
    }

    async fn open(&self) -> Result<AsyncSmtpConnection, Failure> {
        let failed = |error| Failure::of(Step::Connection, &error);
        let encryption = || TlsParameters::new(self.host.clone()).map_err(failed);
        let at_once = (self.tls == Tls::Implicit).then(encryption).transpose()?;
        let address = (self.host.as_str(), self.port);
        let connected =
            AsyncSmtpConnection::connect_tokio1(address, None, &self.hello, at_once, None);
        let mut connection = connected.await.map_err(failed)?;
        if self.tls == Tls::Starttls {
            connection.starttls(encryption()?, &self.hello).await.map_err(failed)?;
        }
        match &self.login {
            None => {}
            Some(Login::Password(name, password)) => {
                let credentials = Credentials::new(name.clone(), password.expose().into());
                at(Step::Login, connection.auth(DEFAULT_MECHANISMS, &credentials).await)?;
            }
            Some(Login::OAuth(name, source)) => {
                let token = source.token().await.map_err(Failure::Other)?;
                let credentials = Credentials::new(name.clone(), token.expose().into());
                if let Err(error) = connection.auth(&[Mechanism::Xoauth2], &credentials).await {
                    source.forget().await;
                    return Err(Failure::of(Step::Login, &error));
                }
            }
        }
        Ok(connection)
    }
}

/// Names the sender, with the extensions that the addresses and the text need.
async fn begin(
    connection: &mut AsyncSmtpConnection,
    from: &Address,
    to: Option<&Address>,
    text: &[u8],
) -> Result<(), Failure> {
    let mut parameters = Vec::new();
    let is_ascii = |address: &Address| address.to_string().is_ascii();
    if !is_ascii(from) || !to.is_none_or(is_ascii) {
        if !connection.server_info().supports_feature(Extension::SmtpUtfEight) {
            let why = "it takes only email addresses in ASCII".into();
            return Err(if is_ascii(from) { Failure::Final(why) } else { Failure::Other(why) });
        }
        parameters.push(MailParameter::SmtpUtfEight);
    }
    if !text.is_ascii() {
        parameters.push(MailParameter::Body(MailBodyParameter::EightBitMime));
    }
    at(Step::Sender, connection.command(Mail::new(Some(from.clone()), parameters)).await)
}

/// A courtesy, whose answer changes nothing.
async fn quit(mut connection: AsyncSmtpConnection) {
    timeout(QUIT_WITHIN, connection.quit()).await.ok();
}

fn at(step: Step, answer: Result<Response, smtp::Error>) -> Result<(), Failure> {
    answer.map(drop).map_err(|error| Failure::of(step, &error))
}

impl Failure {
    fn silence() -> Self {
        Self::Other("it does not answer".into())
    }

    fn of(step: Step, error: &smtp::Error) -> Self {
        let subject = match step {
            Step::Connection => "connecting",
            Step::Login => "the login",
            Step::Sender => "the sender's address",
            Step::Recipient => "the recipient's address",
            Step::Message => "the message",
        };
        let why = format!("{subject}: {error}");
        let text = std::error::Error::source(error).map(ToString::to_string).unwrap_or_default();
        match error.status() {
            Some(code) if is_final(step, code.into(), &text) => Self::Final(why),
            _ => Self::Other(why),
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Final(why) | Self::Other(why) => f.write_str(why),
            Self::Unanswered => f.write_str("it gave no answer to the email"),
        }
    }
}

/// Servers also answer 550 about a quota, a login or the sender, at any step. Only the enhanced
/// code (RFC 3463) at the start of the text tells those from a fault of the address or the mail.
fn is_final(step: Step, code: u16, text: &str) -> bool {
    if code < 500 || !matches!(step, Step::Recipient | Step::Message) {
        return false;
    }
    let first_word = text.split_whitespace().next().unwrap_or_default().trim_start_matches('#');
    let numbers: Result<Vec<u16>, _> = first_word.split('.').map(str::parse).collect();
    match numbers.as_deref() {
        // No such mailbox or domain, bad syntax, moved away, or a domain that takes no mail.
        Ok([5, 1, 1 | 2 | 3 | 6 | 10]) => true,
        // A disabled mailbox, a mail that is too large, or its content.
        Ok([5, 2, 1] | [5, 3, 4] | [5, 6, _]) => true,
        Ok([_, _, _]) => false,
        _ => step == Step::Recipient && matches!(code, 501 | 550..=556),
    }
}
