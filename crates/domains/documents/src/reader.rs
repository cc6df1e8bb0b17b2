//! The server's parsers, and the `[reader]` section that bounds them.

use std::num::{NonZeroU64, NonZeroUsize};
use std::time::Duration;

use areaway_core::host::{Party, Shares};
use areaway_core::{Handle, Occasion, Place, Result, Service};
use areaway_reader::{Limits, Programs, Queue, Reader, Source, Turn};
use futures_util::future::BoxFuture;
use serde::Deserialize;

use crate::programs;

/// The reader that all domains share, so that its bound on child processes holds. It keeps
/// the caller and the area within their shares of them.
pub fn reader(handle: &impl Handle) -> Result<Reader> {
    let shared = handle.service::<Shared>()?;
    let party = handle.party();
    let parsers = if party.is_job() { &shared.for_jobs } else { &shared.for_people };
    Ok(parsers.reader.behind(OwnShare { shares: parsers.shares.clone(), party }))
}

/// Whether Tesseract is installed, for the scheduler, which has no handle.
pub(crate) fn recognises(occasion: &Occasion<'_>) -> Result<bool> {
    Ok(occasion.service::<Shared>()?.for_jobs.reader.recognises())
}

struct Shared {
    for_people: Parsers,
    /// Apart, since an upgrade keeps them busy for hours while an area has a share of only one.
    for_jobs: Parsers,
}

struct Parsers {
    reader: Reader,
    shares: Shares,
}

impl Parsers {
    fn new(mut limits: Limits, programs: Programs, at_once: usize) -> Self {
        limits.children = at_once;
        Self { reader: Reader::new(limits).with_programs(programs), shares: Shares::of(at_once) }
    }
}

#[derive(Debug)]
struct OwnShare {
    shares: Shares,
    party: Party,
}

impl Queue for OwnShare {
    fn turn(&self) -> BoxFuture<'_, Turn> {
        Box::pin(async { Box::new(self.shares.take(self.party).await) as Turn })
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Config {
    seconds: Option<NonZeroU64>,
    memory_mib: Option<NonZeroU64>,
    text_mib: Option<NonZeroU64>,
    at_once: Option<NonZeroUsize>,
    jobs_at_once: Option<NonZeroUsize>,
    libreoffice: Option<String>,
    tesseract: Option<String>,
    ocr_languages: Option<String>,
}

areaway_core::service!(Shared);

impl Service for Shared {
    const NAME: &'static str = "reader";
    type Config = Config;

    fn open(config: Config, place: &Place) -> Result<Self, String> {
        let mut limits = Limits::default();
        limits.time = config.seconds.map_or(limits.time, |it| Duration::from_secs(it.get()));
        limits.memory_mib = config.memory_mib.map_or(limits.memory_mib, NonZeroU64::get);
        limits.text_mib = config.text_mib.map_or(limits.text_mib, NonZeroU64::get);
        limits.unpacked_mib = place.limits.unpacked_docx_bytes.div_ceil(1 << 20);
        let libreoffice = config.libreoffice.as_deref();
        let programs = Programs {
            libreoffice: programs::find("libreoffice", libreoffice, &["soffice", "libreoffice"])?,
            tesseract: programs::find("tesseract", config.tesseract.as_deref(), &["tesseract"])?,
            languages: config.ocr_languages.unwrap_or_else(|| "eng".into()),
        };
        Ok(Self {
            for_people: Parsers::new(
                limits,
                programs.clone(),
                config.at_once.map_or(limits.children, NonZeroUsize::get),
            ),
            for_jobs: Parsers::new(
                limits,
                programs,
                config.jobs_at_once.map_or(1, NonZeroUsize::get),
            ),
        })
    }

    fn check(&self) -> BoxFuture<'_, Result<String, String>> {
        Box::pin(async move {
            let reader = &self.for_people.reader;
            let read = reader.read(Source::Bytes(b"check"), "check.txt").await;
            read.map_err(|why| why.to_string())?;
            let found = programs::describe(reader).await.map_err(|why| why.to_string())?;
            Ok(format!("read a file in a child process; {found}"))
        })
    }
}
