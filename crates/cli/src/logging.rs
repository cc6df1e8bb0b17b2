use std::io::IsTerminal;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::Context;
use serde::{Deserialize, Serialize};
use tracing::Level;
use tracing_subscriber::EnvFilter;
use tracing_subscriber::fmt::writer::MakeWriterExt;

use crate::Result;

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum LogFormat {
    #[default]
    Text,
    Json,
}

static QUIET: AtomicBool = AtomicBool::new(false);

/// Logs only warnings and errors during `work`, also from the tasks that it spawns.
pub(crate) async fn quietly<T>(work: impl Future<Output = T>) -> T {
    QUIET.store(true, Relaxed);
    let outcome = work.await;
    QUIET.store(false, Relaxed);
    outcome
}

/// Logs go to standard error, which leaves standard output to a command's result.
pub(crate) fn start(format: LogFormat) -> Result<()> {
    let wanted = std::env::var("AREAWAY_LOG").ok().filter(|filter| !filter.is_empty());
    // rmcp logs each request, and the database driver each statement's values.
    let filter = format!("rmcp=error,tokio_postgres=warn,{}", wanted.as_deref().unwrap_or("info"));
    let logger = tracing_subscriber::fmt()
        .with_env_filter(EnvFilter::try_new(filter).context("AREAWAY_LOG is not a log filter")?)
        .with_writer(
            std::io::stderr.with_filter(|it| *it.level() <= Level::WARN || !QUIET.load(Relaxed)),
        )
        .with_target(false);
    match format {
        LogFormat::Text => logger.with_ansi(std::io::stderr().is_terminal()).init(),
        LogFormat::Json => logger.json().flatten_event(true).init(),
    }
    Ok(())
}
