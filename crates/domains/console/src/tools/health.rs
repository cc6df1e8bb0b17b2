//! How the server is doing: its calls, its checks and its failed jobs.

use areaway_core::Console;
use areaway_core::host::console::{Checkup, JobEntry, Overview, Paged};
use areaway_core::prelude::*;

use super::{Done, Listing};

const USUAL_HOURS: u32 = 24;

#[input]
struct Period {
    /// How far to look back. The default is 24.
    #[garde(range(min = 1, max = 168))]
    hours: Option<u32>,
}

/// Counts the server's calls, refusals and faults and gives their latency: by hour, by tool and by
/// client, over all areas and replicas. Other replicas' last minute is missing.
#[tool(title = "Count the server's calls", operator = Auditor,
       read_only = true, destructive = false, idempotent = true, open_world = false)]
async fn console_overview(console: &mut Console<Read>, input: Period) -> Result<Overview> {
    console.overview(input.hours.unwrap_or(USUAL_HOURS)).await
}

/// Gives the findings of the doctor command, which checks the configuration, database, services and
/// provider. They are at most five minutes old. If there are none yet, call again shortly.
#[tool(title = "Check the server", operator = Auditor,
       read_only = true, destructive = false, idempotent = true, open_world = true)]
async fn console_doctor(console: &mut Console<Read>) -> Result<Checkup> {
    console.checkup()
}

/// Lists the background jobs that have failed permanently, newest first. `console_job_retry` queues
/// one again.
#[tool(title = "List failed jobs", operator = Auditor,
       read_only = true, destructive = false, idempotent = true, open_world = false)]
async fn console_job_list(console: &mut Console<Read>, input: Listing) -> Result<Paged<JobEntry>> {
    console.failed_jobs(input.skip).await
}

#[input]
struct Retry {
    job_id: Id<()>,
}

/// Queues a failed job again, which may then send email. Find the jobId with `console_job_list`.
#[tool(title = "Retry a failed job", operator = Operator, audit = [job_id],
       read_only = false, destructive = false, idempotent = false, open_world = true)]
async fn console_job_retry(console: &mut Console<Write>, input: Retry) -> Result<Done> {
    console.retry_job(input.job_id).await?;
    Ok(Done {})
}
