//! `audit`: checks the log against its chain, and hands it to other systems.

mod export;

use std::path::{Path, PathBuf};

use anyhow::{Context, Error, bail, ensure};
use areaway_core::host::{Checkpoint, Verification};
use clap::Subcommand;

use crate::Result;
use crate::config::Config;
use crate::database::Database;

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Check that no event was edited, removed or inserted; exit with 1 if one was
    Verify {
        /// A file of checkpoints that `audit checkpoint` has printed; repeat it for more
        #[arg(long, value_name = "FILE")]
        checkpoint: Vec<PathBuf>,
    },
    /// Print a signed checkpoint of the log so far, to keep somewhere else
    Checkpoint,
    /// Print events and reads as JSON lines or CSV
    Export(export::Command),
}

impl Command {
    pub(super) async fn run(self, config: &Config) -> Result<String> {
        let database = match self {
            Self::Verify { .. } => Database::look(config).await?,
            _ => Database::up_to_date(config).await?,
        };
        let log = database.audit_log();
        match self {
            Self::Verify { checkpoint: files } => {
                let mut checkpoints = Vec::new();
                for file in &files {
                    checkpoints.extend(read_checkpoints(file)?);
                }
                let found = log.verify(&checkpoints).await.map_err(Error::msg)?;
                report(&found, checkpoints.len())
            }
            Self::Checkpoint => {
                let checkpoint = log.checkpoint().await.map_err(Error::msg)?;
                Ok(serde_json::to_string(&checkpoint)? + "\n")
            }
            Self::Export(command) => command.run(&database).await.map(|()| String::new()),
        }
    }
}

/// A file may hold any number, one after another, as `audit checkpoint >> FILE` leaves them.
fn read_checkpoints(file: &Path) -> Result<Vec<Checkpoint>> {
    let name = file.display();
    let text = std::fs::read_to_string(file).with_context(|| format!("cannot read {name}"))?;
    let stream = serde_json::Deserializer::from_str(text.trim_start_matches('\u{feff}'));
    let read: serde_json::Result<Vec<Checkpoint>> = stream.into_iter::<Checkpoint>().collect();
    let checkpoints =
        read.with_context(|| format!("{name} is not what `audit checkpoint` prints"))?;
    ensure!(!checkpoints.is_empty(), "{name} is empty; `audit checkpoint` prints a checkpoint");
    ensure!(
        checkpoints.iter().all(Checkpoint::is_intact),
        "a checkpoint in {name} was changed after it was signed"
    );
    Ok(checkpoints)
}

fn report(found: &Verification, checkpoints: usize) -> Result<String> {
    let Verification { intact, adopted, waiting, faults, .. } = *found;
    if faults > 0 {
        let findings = found.findings();
        let mut text = findings.join("\n");
        if faults > findings.len() as u64 {
            text += &format!("\nThese are the earliest of {faults} faults.");
        }
        bail!("the audit log is not as it was written.\n{text}");
    }
    let mut text = format!("The audit log is intact. Events checked: {intact}.\n");
    if adopted > 0 {
        text += &format!("Events that were taken in as they were found: {adopted}.\n");
    }
    if waiting > 0 {
        text += &format!(
            "Events that wait for the server or `audit checkpoint` to chain them: {waiting}.\n"
        );
    }
    if checkpoints == 0 {
        text += "Only --checkpoint shows that the log was not set back to an earlier state.\n";
    } else {
        text += &format!("Checkpoints matched: {checkpoints}.\n");
    }
    Ok(text)
}
