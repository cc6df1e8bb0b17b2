use std::io::IsTerminal;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::Context;
use areaway_core::host::SPAN_TARGET;
use serde::{Deserialize, Serialize};
use tracing::Level;
use tracing_subscriber::fmt::writer::MakeWriterExt;
use tracing_subscriber::layer::SubscriberExt;
use tracing_subscriber::util::SubscriberInitExt;
use tracing_subscriber::{EnvFilter, Layer};

use crate::Result;
use crate::log_writer::{self, LastLines, LogWriter};
use crate::otlp::Exporter;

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

/// Logs go to standard error, which leaves standard output to a command's result. `AREAWAY_LOG`
/// takes the place of `default_filter`. Keep what it returns until the program ends.
pub(crate) fn start(
    format: LogFormat,
    default_filter: &str,
    exporter: Option<&Exporter>,
) -> Result<LastLines> {
    let wanted = std::env::var("AREAWAY_LOG").ok().filter(|filter| !filter.is_empty());
    let wanted = wanted.as_deref().unwrap_or(default_filter);
    // rmcp logs each request, and the database driver each statement's values.
    let filter = format!("rmcp=error,tokio_postgres=warn,{SPAN_TARGET}=off,{wanted}");
    // Last, so that no filter turns it on: rmcp would log people's authorization codes.
    let filter = format!("{filter},rmcp::transport::auth=error");
    let filter = EnvFilter::try_new(filter).context("AREAWAY_LOG is not a log filter")?;
    let writer = LogWriter.with_filter(|it| *it.level() <= Level::WARN || !QUIET.load(Relaxed));
    let log = tracing_subscriber::fmt::layer().with_writer(writer).with_target(false);
    let log = match format {
        LogFormat::Text => log.with_ansi(std::io::stderr().is_terminal()).boxed(),
        LogFormat::Json => log.json().flatten_event(true).boxed(),
    };
    let mut layers = vec![log.with_filter(filter).boxed()];
    layers.extend(exporter.map(Exporter::layer));
    tracing_subscriber::registry().with(layers).init();
    Ok(log_writer::start()?)
}
