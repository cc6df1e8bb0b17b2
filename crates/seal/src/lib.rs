//! The `[seal]` section, and the signature with which it seals a PDF: PAdES B-B, or B-T with a
//! timestamp authority.
//!
//! This crate holds the private key and parses no PDF. The reader's child process, which parses
//! PDFs, leaves a gap in the file and never sees the key.
//!
//! This crate serves Areaway's own. Its items are not promised, and may change in any release.

mod asn1;
mod cms;
mod identity;
mod key;
mod self_signed;
mod timestamp;

use std::path::{Path, PathBuf};

use areaway_core::{Error, Place, Result, SecretText, Service, service};
use futures_util::future::BoxFuture;
use serde::Deserialize;

use self::identity::Identity;
use self::timestamp::Authority;

const NOT_SET_UP: &str = "no certificate is set up (`[seal] certificate` and `key`), so signed \
                          PDFs are not sealed, and a viewer cannot tell if one was changed";
/// For the signature itself and its attributes, with RSA keys of up to 8,192 bits.
const SIGNATURE_BYTES: usize = 4096;

/// The `[seal]` section.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Config {
    certificate: Option<PathBuf>,
    key: Option<PathBuf>,
    #[serde(default)]
    self_signed: bool,
    /// It may have a password in it.
    timestamp_url: Option<SecretText>,
}

/// The service that has the company's seal, if one is set up.
pub struct Sealing(Option<Sealer>);

/// Signs under the company's certificate.
pub struct Sealer {
    identity: Identity,
    authority: Option<Authority>,
}

service!(Sealing);

impl Service for Sealing {
    const NAME: &'static str = "seal";
    type Config = Config;

    fn open(config: Config, place: &Place) -> Result<Self, String> {
        let identity = match (&config.certificate, &config.key, config.self_signed) {
            (Some(certificate), Some(key), false) => {
                Identity::from_pem(&read("certificate", certificate)?, &read("key", key)?)?
            }
            (None, None, true) => self_signed::identity(place)?,
            (None, None, false) if config.timestamp_url.is_none() => return Ok(Self(None)),
            (_, _, true) => {
                return Err("`self_signed` makes its own `certificate` and `key`; remove it".into());
            }
            (_, _, false) => return Err("give both `certificate` and `key`, as PEM files".into()),
        };
        // The rest of the server has no need to stop on the day that a certificate expires.
        if let Err(problem) = identity.check_dates() {
            tracing::warn!("[seal]: {problem}");
        }
        let authority = config.timestamp_url.map(|url| Authority::new(url.expose())).transpose()?;
        Ok(Self(Some(Sealer { identity, authority })))
    }

    fn check(&self) -> BoxFuture<'_, Result<String, String>> {
        Box::pin(async move {
            let sealer = self.0.as_ref().ok_or(NOT_SET_UP)?;
            sealer.signature(&[]).await?;
            let stamps = match &sealer.authority {
                Some(authority) => format!("timestamps from {}", authority.host()),
                None => "no timestamp".to_owned(),
            };
            Ok(format!("signed PDFs are sealed as {}, with {stamps}", sealer.identity))
        })
    }

    fn warning(&self) -> Option<String> {
        self.0.is_none().then(|| NOT_SET_UP.to_owned())
    }
}

impl Sealing {
    /// There is none without `[seal]`.
    pub fn sealer(&self) -> Option<&Sealer> {
        self.0.as_ref()
    }
}

impl Sealer {
    /// The most bytes that [`sign`](Self::sign) gives.
    pub fn room(&self) -> usize {
        let chain: usize = self.identity.chain.iter().map(Vec::len).sum();
        let stamp = if self.authority.is_some() { timestamp::LARGEST_ANSWER } else { 0 };
        chain + stamp + SIGNATURE_BYTES
    }

    /// The detached CMS signature of these parts, taken as one message. It fails while the
    /// certificate is expired or the timestamp authority is down, and never makes a lesser seal.
    pub async fn sign(&self, parts: &[&[u8]]) -> Result<Vec<u8>> {
        self.signature(parts).await.map_err(|why| Error::internal(format!("[seal]: {why}")))
    }

    async fn signature(&self, parts: &[&[u8]]) -> Result<Vec<u8>, String> {
        self.identity.check_dates()?;
        let attributes = cms::signed_attributes(&self.identity, parts);
        let signature = self.identity.key.sign(&asn1::value(asn1::SET, &[&attributes]))?;
        let token = match &self.authority {
            Some(authority) => Some(authority.stamp(&signature).await?),
            None => None,
        };
        Ok(cms::signed_data(&self.identity, &attributes, &signature, token.as_deref()))
    }
}

fn read(setting: &str, path: &Path) -> Result<Vec<u8>, String> {
    // A key that was pasted in place of its path must not be repeated in a log.
    if path.to_string_lossy().contains("-----") {
        return Err(format!("`{setting}` takes the path of a PEM file, and not its content"));
    }
    std::fs::read(path).map_err(|why| format!("`{setting}`: cannot read {}: {why}", path.display()))
}
