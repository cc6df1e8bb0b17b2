//! TLS to PostgreSQL, with the meaning that libpq gives to `sslmode` and its kin.

use std::error::Error;
use std::str::FromStr;
use std::sync::Arc;

use rustls::ClientConfig;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::sign::{CertifiedKey, SingleCertAndKey};
use rustls_platform_verifier::BuilderVerifierExt;
use tokio_postgres::config::SslMode;

use super::verifier::{Trust, Verifier};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Mode {
    Disable,
    #[default]
    Prefer,
    Require,
    VerifyCa,
    VerifyFull,
}

impl FromStr for Mode {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text {
            "disable" => Ok(Self::Disable),
            "prefer" => Ok(Self::Prefer),
            "require" => Ok(Self::Require),
            "verify-ca" => Ok(Self::VerifyCa),
            "verify-full" => Ok(Self::VerifyFull),
            other => Err(format!(
                "sslmode is `{other}`; use disable, prefer, require, verify-ca or verify-full"
            )),
        }
    }
}

impl Mode {
    pub(super) fn negotiation(self) -> SslMode {
        match self {
            Self::Disable => SslMode::Disable,
            Self::Prefer => SslMode::Prefer,
            Self::Require | Self::VerifyCa | Self::VerifyFull => SslMode::Require,
        }
    }
}

#[derive(Default)]
pub(super) struct TlsSettings {
    pub(super) mode: Mode,
    pub(super) root_file: Option<String>,
    pub(super) certificate_file: Option<String>,
    pub(super) key_file: Option<String>,
}

impl TlsSettings {
    pub(super) fn client_config(&self) -> Result<ClientConfig, Box<dyn Error>> {
        let provider = Arc::new(rustls::crypto::aws_lc_rs::default_provider());
        let builder = ClientConfig::builder_with_provider(provider.clone())
            .with_safe_default_protocol_versions()?;
        let trust = match (self.mode, self.root_file.as_deref()) {
            (Mode::Disable, _) | (Mode::Prefer | Mode::Require, None) => Some(Trust::Anyone),
            // Anyone can get a certificate from a public root, so the name is always checked.
            (_, None | Some("system")) => None,
            (Mode::VerifyFull, Some(file)) => Some(Trust::RootsAndName(certificates(file)?)),
            (_, Some(file)) => Some(Trust::Roots(certificates(file)?)),
        };
        let builder = match trust {
            Some(trust) => {
                let algorithms = provider.signature_verification_algorithms;
                let verifier = Arc::new(Verifier { trust, algorithms });
                builder.dangerous().with_custom_certificate_verifier(verifier)
            }
            None => builder.with_platform_verifier()?,
        };
        let (certificate_file, key_file) = match (&self.certificate_file, &self.key_file) {
            (Some(certificate), Some(key)) => (certificate, key),
            (None, None) => return Ok(builder.with_no_client_auth()),
            _ => return Err("give both sslcert and sslkey".into()),
        };
        let key = PrivateKeyDer::from_pem_file(key_file)
            .map_err(|error| format!("{key_file}: {error}; it must be PEM, with no password"))?;
        // `with_client_auth_cert` would parse the certificate, and refuse one of version 1.
        let key = provider.key_provider.load_private_key(key)?;
        let identity = CertifiedKey::new(certificates(certificate_file)?, key);
        Ok(builder.with_client_cert_resolver(Arc::new(SingleCertAndKey::from(identity))))
    }
}

fn certificates(file: &str) -> Result<Vec<CertificateDer<'static>>, String> {
    let found: Vec<_> = CertificateDer::pem_file_iter(file)
        .and_then(Iterator::collect)
        .map_err(|error| format!("{file}: {error}"))?;
    if found.is_empty() {
        return Err(format!("{file} holds no PEM certificate"));
    }
    Ok(found)
}
