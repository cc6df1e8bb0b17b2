//! The entrance for an export's link.
//!
//! The link's caller is admitted again and their call is run again, so everything that would stop
//! that call today stops the download. The rows are read in one snapshot. A second operation writes
//! the audit event, and only then is the file made.

pub(crate) mod ticket;

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use serde_json::{Map, Value as Json};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use self::ticket::Ticket;
use super::admit::{Admitted, Rejection};
use super::arguments::Arguments;
use super::call::ToolHandler;
use super::link::Entrance;
use super::operation::{Elicitation, Ending, Handler, Operation, Place, ToolCall};
use super::{Gate, access, pipeline};
use crate::audit::AuditOutcome;
use crate::audit::upstream::marked_arguments;
use crate::content::Reply;
use crate::relay::Relay;
use crate::rights::{Power, Rights, World};
use crate::session::Session;
use crate::shares::{Party, Share, Shares};
use crate::sheet::Sheet;
use crate::values::time;
use crate::{Code, Error, Result};

/// The `tool` of an export's audit event.
const AUDITED_AS: &str = "export_fetch";
/// They say which records a file held, and which of their fields.
const AUDITED_ARGUMENTS: [&str; 2] = ["where", "fields"];
/// How many files a replica makes at once.
const WORKERS: usize = 4;
const BUSY: &str = "Other exports are still running. Wait for them to finish, then try again.";

/// Who may make a file now.
pub(crate) struct Exports {
    workers: Arc<Semaphore>,
    shares: Shares,
}

impl Default for Exports {
    fn default() -> Self {
        Self { workers: Arc::new(Semaphore::new(WORKERS)), shares: Shares::of(WORKERS) }
    }
}

impl Exports {
    async fn turn(&self, party: Party) -> Result<(Share, OwnedSemaphorePermit)> {
        let share = self.shares.take(party).await;
        let worker = self.workers.clone().acquire_owned().await?;
        Ok((share, worker))
    }
}

/// A finished export.
pub struct ExportFile {
    /// It has only ASCII letters, digits and punctuation that a header can hold.
    pub name: String,
    /// In bytes.
    pub size: u64,
    /// A temporary file, which is gone once it is dropped.
    pub file: tokio::fs::File,
    /// Keep it for as long as the file, so that nobody fills the disk by downloading slowly.
    pub share: Share,
}

impl Entrance {
    /// Makes the file of an export's link. `None` means that the link is unknown or has expired, or
    /// that its caller's access has ended.
    ///
    /// The future is boxed, since it is nested too deeply to be laid out within a page's.
    pub fn export<'a>(&'a self, secret: &'a str) -> BoxFuture<'a, Result<Option<ExportFile>>> {
        Box::pin(async move {
            let Some(ticket) = Ticket::open(&self.0.seal, secret, time::now()) else {
                return Ok(None);
            };
            let gate = Gate(self.0.clone());
            match Box::pin(gate.admit_again(ticket.claims(), ticket.area)).await {
                Ok(admitted) => gate.export(&admitted, ticket).await.map(Some),
                Err(
                    Rejection::InvalidToken(_)
                    | Rejection::BadNarrowing(_)
                    | Rejection::Forbidden(_),
                ) => Ok(None),
                Err(Rejection::Unavailable(why)) => Err(Error::unavailable("database", why)),
                Err(Rejection::RateLimited { message, .. }) => {
                    Err(Error::refused_as(Code::Busy, message))
                }
            }
        })
    }
}

impl Gate {
    async fn export(&self, admitted: &Admitted, ticket: Ticket) -> Result<ExportFile> {
        let party = admitted.actor().party(ticket.area);
        let patience = Duration::from_secs(self.settings().limits.call_seconds);
        let turn = tokio::time::timeout(patience, self.0.exports.turn(party)).await;
        let (share, worker) = turn.map_err(|_| Error::refused_as(Code::Busy, BUSY))??;

        let sheet = self.read_sheet(admitted, &ticket).await?;
        self.audit_export(admitted, &ticket, &sheet).await?;

        let today = time::now().strftime("%Y-%m-%d").to_string();
        let stem = sheet.name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "-");
        let name = format!("{stem}-{today}.{}", sheet.format.extension());
        let closed = sheet.close().await?;
        // The thread goes on if the browser hangs up, so it is the thread that holds the turn.
        let writing = tokio::task::spawn_blocking(move || {
            let _worker = worker;
            closed.write().map(|file| (file, share))
        });
        let (file, share) = writing.await??;
        let size = file.metadata()?.len();
        Ok(ExportFile { name, size, file: tokio::fs::File::from_std(file), share })
    }

    async fn read_sheet(&self, admitted: &Admitted, ticket: &Ticket) -> Result<Sheet> {
        let shared = &self.0;
        let denied = || Error::refused_as(Code::Denied, "This export is no longer allowed.");
        let entry = admitted.registry.entry(&ticket.tool).ok_or_else(denied)?;
        let mut arguments = ticket.arguments.clone();
        if let Some(area) = ticket.area {
            arguments.insert("areaId".into(), area.to_string().into());
        }
        let call = ToolCall {
            entry,
            offer: access::offer(entry, admitted),
            arguments: Arguments::read(entry, arguments, &shared.settings().limits),
            channel: admitted.channel,
            elicitation: Elicitation::default(),
            response: None,
            relay: Relay::default(),
        };
        let mut reading = Reading { call: &call, sheet: None };
        // `Reading::validate` holds the caller to the tool's own role.
        let place = Place::of(ticket.area);
        let mut operation = Operation::new(shared, &ticket.tool, place, Rights::READ, &mut reading);
        operation.call = Some(&call);
        operation.registry = admitted.registry.clone();
        let ending = pipeline::run_to_end(shared, admitted.actor(), operation).await?;
        reading.sheet.filter(|_| matches!(ending, Ending::Done(_))).ok_or_else(denied)
    }

    async fn audit_export(
        &self,
        admitted: &Admitted,
        ticket: &Ticket,
        sheet: &Sheet,
    ) -> Result<()> {
        let arguments = Json::Object(ticket.arguments.clone());
        let mut details = marked_arguments(&AUDITED_ARGUMENTS, &arguments);
        details.insert("tool".into(), ticket.tool.as_str().into());
        details.insert("format".into(), sheet.format.extension().into());
        details.insert("rows".into(), sheet.rows.into());
        let mut auditing = Auditing { details };
        let rights = Rights { power: Power::Write, world: World::Closed };
        let place = Place::of(ticket.area);
        let operation = Operation::new(&self.0, AUDITED_AS, place, rights, &mut auditing);
        pipeline::run_to_end(&self.0, admitted.actor(), operation).await?;
        Ok(())
    }
}

struct Reading<'a> {
    call: &'a ToolCall<'a>,
    sheet: Option<Sheet>,
}

impl Handler for Reading<'_> {
    fn validate(&mut self, session: &Session) -> Result<()> {
        ToolHandler::new(self.call).validate(session)
    }

    fn run<'s>(&'s mut self, session: &'s mut Session) -> BoxFuture<'s, Result<Reply>> {
        Box::pin(async move {
            let arguments = self.call.arguments.own.clone();
            let sheet = self.call.entry.tool.behaviour.export(session, arguments).await?;
            self.sheet = Some(sheet);
            Ok(Reply::default())
        })
    }
}

struct Auditing {
    details: Map<String, Json>,
}

impl Handler for Auditing {
    fn run<'s>(&'s mut self, session: &'s mut Session) -> BoxFuture<'s, Result<Reply>> {
        Box::pin(async move {
            session.audited_arguments = self.details.clone();
            session.audit(AUDITED_AS, AuditOutcome::Done).await?;
            Ok(Reply::default())
        })
    }
}
