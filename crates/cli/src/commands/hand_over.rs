//! `user hand-over`: gives a leaver's work to someone else, area by area.

use anyhow::{Error, bail, ensure};
use areaway_core::host::{Directory, Gate, OperatorHandOver, Outcome, User};
use areaway_core::quote;
use clap::Args;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::{area, service_user, user};
use crate::config::Config;
use crate::database::Database;
use crate::output::print;
use crate::sign_in::{SignIn, served_address};
use crate::{Result, server};

#[derive(Args)]
#[group(skip)]
pub(crate) struct Command {
    /// The leaver's email address or id
    from: String,
    /// The successor's email address or id
    to: String,
    /// Only in the area with this id or name [default: in all, and their service users too]
    #[arg(long)]
    area: Option<String>,
    /// Print what would happen, and change nothing
    #[arg(long)]
    dry_run: bool,
}

/// What the command reads of the tool's result.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Report {
    handed_over: Vec<IgnoredAny>,
    not_handed_over: Vec<IgnoredAny>,
    remaining: Vec<IgnoredAny>,
    has_more: bool,
    #[serde(default)]
    effects: Vec<String>,
}

/// What happened in one area.
#[derive(Default)]
struct Summary {
    lines: Vec<String>,
    /// Whether some of the work needs another successor.
    is_unfinished: bool,
}

impl Command {
    pub(super) async fn run(&self, config: &Config, database: &Database) -> Result<String> {
        let directory = &database.directory;
        let from = user::find(directory, &self.from).await?;
        let to = user::find(directory, &self.to).await?;
        ensure!(from.id != to.id, "the leaver and the successor are the same user");
        ensure!(!to.disabled, "{} is disabled, and cannot take over work", self.to);
        let is_service = directory.is_service_user(to.id).await.map_err(Error::msg)?;
        ensure!(!is_service, "{} is a service user; the successor must be a person", self.to);
        // All of them, since nothing says which areas someone has been removed from.
        let mut areas = directory.areas().await.map_err(Error::msg)?;
        if let Some(wanted) = &self.area {
            let only = area::find(directory, wanted).await?;
            areas.retain(|(id, _)| *id == only);
        }

        let address = served_address(config, database).await?;
        let sign_in = SignIn::open(config, database, &address).await?;
        let gate = server::open_gate(config, database, &sign_in, &address).await?;
        let mut unfinished = 0;
        let mut has_found_work = false;
        for (area, name) in areas {
            let wanted = OperatorHandOver { area, from: from.id, to: to.id, dry_run: self.dry_run };
            let summary = in_area(&gate, wanted).await?;
            if !summary.lines.is_empty() {
                print(&format!("In {}:\n  {}\n", quote(&name), summary.lines.join("\n  ")))?;
                has_found_work = true;
            }
            unfinished += usize::from(summary.is_unfinished);
        }
        if !has_found_work {
            print(&format!("{} has no open work.\n", self.from))?;
        }
        if self.area.is_none() {
            self.pass_on_service_users(directory, &from, &to).await?;
        }

        if self.dry_run {
            print("This was a dry run, so nothing was changed.\n")?;
        }
        ensure!(unfinished == 0, "some work is not handed over; name someone else for it");
        Ok(String::new())
    }

    async fn pass_on_service_users(
        &self,
        directory: &Directory,
        from: &User,
        to: &User,
    ) -> Result<()> {
        for service in service_user::owned_by(directory, from.id).await? {
            if !self.dry_run {
                directory.set_service_owner(&service, to.id).await.map_err(Error::msg)?;
            }
            print(&format!(
                "{} takes over the service user {:?}. Replace any token that {} has seen.\n",
                self.to, service.name, self.from
            ))?;
        }
        Ok(())
    }
}

async fn in_area(gate: &Gate, wanted: OperatorHandOver) -> Result<Summary> {
    let mut summary = Summary::default();
    // A dry run comes first, so that an area where they hold nothing gets no audit event.
    let mut dry_run = true;
    loop {
        let report: Report = match gate.hand_over(OperatorHandOver { dry_run, ..wanted }).await {
            Outcome::Done(reply) => serde_json::from_str(reply.structured.get())?,
            Outcome::Refused { message, .. } => {
                summary.lines.push(message);
                summary.is_unfinished = true;
                return Ok(summary);
            }
            Outcome::UnknownTool => bail!("the tool that hands over work is off, or not linked"),
            Outcome::Confirm(_) | Outcome::AskedByServer(_) => {
                bail!("the hand-over has a question, which a command cannot answer")
            }
        };
        let has_handed_over = !report.handed_over.is_empty();
        if !has_handed_over && report.remaining.is_empty() {
            return Ok(summary);
        }
        if dry_run && !wanted.dry_run && has_handed_over {
            dry_run = false;
            continue;
        }
        summary.lines.extend(report.effects);
        summary.is_unfinished = !report.not_handed_over.is_empty();
        if dry_run || !report.has_more {
            return Ok(summary);
        }
    }
}
