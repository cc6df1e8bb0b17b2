//! The server's one [`Reader`], and the `[reader]` section that bounds it.

use std::num::{NonZeroU64, NonZeroUsize};
use std::time::Duration;

use areaway_core::{Handle, Place, Result, Service};
use areaway_reader::{Limits, Reader, Source};
use futures_util::future::BoxFuture;
use serde::Deserialize;

/// The reader that all domains share, so that its bound on child processes holds.
pub fn reader(handle: &impl Handle) -> Result<Reader> {
    Ok(handle.service::<Shared>()?.0.clone())
}

struct Shared(Reader);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Config {
    seconds: Option<NonZeroU64>,
    memory_mib: Option<NonZeroU64>,
    text_mib: Option<NonZeroU64>,
    at_once: Option<NonZeroUsize>,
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
        limits.children = config.at_once.map_or(limits.children, NonZeroUsize::get);
        limits.unpacked_mib = place.limits.unpacked_docx_bytes.div_ceil(1 << 20);
        Ok(Self(Reader::new(limits)))
    }

    fn check(&self) -> BoxFuture<'_, Result<String, String>> {
        Box::pin(async move {
            let read = self.0.read(Source::Bytes(b"check"), "check.txt").await;
            read.map(|_| "read a file in a child process".into()).map_err(|why| why.to_string())
        })
    }
}
