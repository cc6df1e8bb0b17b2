//! Judges a PostgreSQL server's certificate as libpq does.
//!
//! rustls follows the rules of the web, and so refuses three things that the PostgreSQL manual's
//! own recipes make: a certificate of version 1, one that is its own root, and one that names the
//! host only in its common name. Those three are handled here, and all others by rustls.

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use rustls::crypto::{self, WebPkiSupportedAlgorithms};
use rustls::pki_types::{CertificateDer, ServerName, SignatureVerificationAlgorithm, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{CertificateError, DigitallySignedStruct, Error, RootCertStore, SignatureScheme};
use x509_cert::der::oid::db::{rfc4519, rfc5280};
use x509_cert::der::{Decode, Encode};
use x509_cert::spki::AlgorithmIdentifierOwned;
use x509_cert::{Certificate, Version};

#[derive(Debug)]
pub(super) enum Trust {
    /// Encrypts without authenticating.
    Anyone,
    Roots(Vec<CertificateDer<'static>>),
    RootsAndName(Vec<CertificateDer<'static>>),
}

#[derive(Debug)]
pub(super) struct Verifier {
    pub(super) trust: Trust,
    pub(super) algorithms: WebPkiSupportedAlgorithms,
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        _ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        match &self.trust {
            Trust::Anyone => {}
            Trust::Roots(roots) => self.check_chain(certificate, intermediates, roots, now)?,
            Trust::RootsAndName(roots) => {
                self.check_chain(certificate, intermediates, roots, now)?;
                check_name(certificate, name)?;
            }
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        let Some(old) = of_version_1(certificate) else {
            return crypto::verify_tls12_signature(message, certificate, signed, &self.algorithms);
        };
        let schemes = self.algorithms.mapping.iter().filter(|(scheme, _)| *scheme == signed.scheme);
        let mut candidates = schemes.flat_map(|(_, algorithms)| algorithms.iter());
        if candidates.any(|algorithm| has_signed(&old, *algorithm, message, signed.signature())) {
            return Ok(HandshakeSignatureValid::assertion());
        }
        Err(CertificateError::BadSignature.into())
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        let Some(old) = of_version_1(certificate) else {
            return crypto::verify_tls13_signature(message, certificate, signed, &self.algorithms);
        };
        let key = old.tbs_certificate.subject_public_key_info.to_der().map_err(malformed)?;
        crypto::verify_tls13_signature_with_raw_key(message, &key.into(), signed, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}

impl Verifier {
    fn check_chain(
        &self,
        certificate: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        roots: &[CertificateDer<'static>],
        now: UnixTime,
    ) -> Result<(), Error> {
        if roots.iter().any(|root| root.as_ref() == certificate.as_ref()) {
            return check_dates(&Certificate::from_der(certificate).map_err(malformed)?, now);
        }
        if let Some(old) = of_version_1(certificate) {
            let mut roots = roots.iter().filter_map(|root| Certificate::from_der(root).ok());
            if !roots.any(|root| self.has_issued(&root, &old)) {
                return Err(CertificateError::UnknownIssuer.into());
            }
            return check_dates(&old, now);
        }
        let mut anchors = RootCertStore::empty();
        anchors.add_parsable_certificates(roots.iter().cloned());
        let parsed = ParsedCertificate::try_from(certificate)?;
        let algorithms = self.algorithms.all;
        verify_server_cert_signed_by_trust_anchor(&parsed, &anchors, intermediates, now, algorithms)
    }

    fn has_issued(&self, root: &Certificate, certificate: &Certificate) -> bool {
        // Such a root may sign only for some names, which rustls alone can check.
        if has_extension(root, rfc5280::ID_CE_NAME_CONSTRAINTS) {
            return false;
        }
        let Ok(message) = certificate.tbs_certificate.to_der() else { return false };
        let signature = certificate.signature.raw_bytes();
        root.tbs_certificate.subject == certificate.tbs_certificate.issuer
            && self.algorithms.all.iter().any(|algorithm| {
                is_algorithm(&certificate.signature_algorithm, &algorithm.signature_alg_id())
                    && has_signed(root, *algorithm, &message, signature)
            })
    }
}

fn of_version_1(certificate: &CertificateDer<'_>) -> Option<Certificate> {
    let parsed = Certificate::from_der(certificate).ok();
    parsed.filter(|parsed| parsed.tbs_certificate.version == Version::V1)
}

fn has_signed(
    signer: &Certificate,
    algorithm: &dyn SignatureVerificationAlgorithm,
    message: &[u8],
    signature: &[u8],
) -> bool {
    let key = &signer.tbs_certificate.subject_public_key_info;
    is_algorithm(&key.algorithm, &algorithm.public_key_alg_id())
        && algorithm
            .verify_signature(key.subject_public_key.raw_bytes(), message, signature)
            .is_ok()
}

/// rustls holds an algorithm's identifier without the header of its sequence.
fn is_algorithm(named: &AlgorithmIdentifierOwned, known: &[u8]) -> bool {
    let mut contents = Vec::new();
    x509_cert::der::EncodeValue::encode_value(named, &mut contents).is_ok() && contents == known
}

fn has_extension(certificate: &Certificate, id: x509_cert::der::oid::ObjectIdentifier) -> bool {
    certificate.tbs_certificate.extensions.iter().flatten().any(|found| found.extn_id == id)
}

fn check_dates(certificate: &Certificate, now: UnixTime) -> Result<(), Error> {
    let validity = certificate.tbs_certificate.validity;
    if now.as_secs() < validity.not_before.to_unix_duration().as_secs() {
        return Err(CertificateError::NotValidYet.into());
    }
    if now.as_secs() > validity.not_after.to_unix_duration().as_secs() {
        return Err(CertificateError::Expired.into());
    }
    Ok(())
}

/// The common name counts only in a certificate that has no alternative names.
fn check_name(certificate: &CertificateDer<'_>, host: &ServerName<'_>) -> Result<(), Error> {
    let parsed = Certificate::from_der(certificate).ok();
    let Some(parsed) = parsed.filter(|it| !has_extension(it, rfc5280::ID_CE_SUBJECT_ALT_NAME))
    else {
        return verify_server_name(&ParsedCertificate::try_from(certificate)?, host);
    };
    let mut attributes = parsed.tbs_certificate.subject.0.iter().flat_map(|name| name.0.iter());
    let common_name = attributes.find(|attribute| attribute.oid == rfc4519::CN);
    let host = host.to_str();
    if common_name.is_some_and(|name| name.value.value().eq_ignore_ascii_case(host.as_bytes())) {
        return Ok(());
    }
    Err(CertificateError::NotValidForName.into())
}

fn malformed(_: x509_cert::der::Error) -> Error {
    CertificateError::BadEncoding.into()
}
