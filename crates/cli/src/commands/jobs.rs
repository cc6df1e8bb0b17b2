use anyhow::{Error, ensure};
use clap::Subcommand;
use uuid::Uuid;

use super::table::table;
use crate::Result;
use crate::config::Config;
use crate::database::Database;

#[derive(Default, Subcommand)]
pub(crate) enum Command {
    /// List the jobs that have failed for good (the default)
    #[default]
    List,
    /// Queue a failed job again
    Retry { id: Uuid },
}

impl Command {
    pub(super) async fn run(self, config: &Config) -> Result<String> {
        if let Self::Retry { id } = self {
            let directory = Database::existing(config).await?.directory;
            ensure!(
                directory.retry_job(id).await.map_err(Error::msg)?,
                "no failed job has the id {id}"
            );
            return Ok(format!("Queued {id} again.\n"));
        }
        let directory = Database::look(config).await?.directory;
        let jobs = directory.failed_jobs().await.map_err(Error::msg)?;
        if jobs.is_empty() {
            return Ok("No job has failed.\n".into());
        }
        let rows = jobs.into_iter().map(|job| {
            let area = job.area.map(|area| area.to_string()).unwrap_or_default();
            let failed = format!("{:.0}", job.failed_at);
            [job.id.to_string(), area, job.name, job.attempts.to_string(), failed, job.error]
        });
        Ok(table(["ID", "AREA", "JOB", "ATTEMPTS", "FAILED", "ERROR"], rows))
    }
}
