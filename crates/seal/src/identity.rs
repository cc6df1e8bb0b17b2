//! A key with its certificate and that certificate's chain.

use std::fmt;
use std::time::SystemTime;

use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use x509_cert::der::{Decode, Encode};
use x509_cert::ext::pkix::KeyUsage;
use x509_cert::{Certificate, TbsCertificate};

use crate::asn1::sequence;
use crate::key::Key;

pub(crate) struct Identity {
    pub(crate) key: Key,
    /// In DER, with the key's own certificate first.
    pub(crate) chain: Vec<Vec<u8>>,
    /// How a signature names that certificate.
    pub(crate) issuer_and_serial: Vec<u8>,
    own: TbsCertificate,
}

impl Identity {
    /// The certificates may be in any order.
    pub(crate) fn from_pem(certificates: &[u8], key: &[u8]) -> Result<Self, String> {
        let key = Key::from_pem(key)?;
        let mut chain = Vec::new();
        let mut own = None;
        for der in CertificateDer::pem_slice_iter(certificates) {
            let der = der.map_err(|_| "`certificate` is not valid PEM")?.to_vec();
            let parsed = Certificate::from_der(&der).map_err(damaged)?.tbs_certificate;
            let public_key = parsed.subject_public_key_info.subject_public_key.raw_bytes();
            if own.is_none() && public_key == key.public() {
                own = Some(parsed);
                chain.insert(0, der);
            } else if !chain.contains(&der) {
                chain.push(der);
            }
        }
        if chain.is_empty() {
            return Err("`certificate` has no PEM certificate in it".into());
        }
        let own = own.ok_or("`key` does not belong to any certificate in `certificate`")?;
        if let Some((_, usage)) = own.get::<KeyUsage>().map_err(damaged)?
            && !usage.digital_signature()
            && !usage.non_repudiation()
        {
            return Err("`certificate` is not for signing: its key usage has neither \
                        digitalSignature nor nonRepudiation"
                .into());
        }
        let issuer = own.issuer.to_der().map_err(damaged)?;
        let serial = own.serial_number.to_der().map_err(damaged)?;
        Ok(Self { key, chain, issuer_and_serial: sequence(&[&issuer, &serial]), own })
    }

    pub(crate) fn check_dates(&self) -> Result<(), String> {
        let validity = &self.own.validity;
        let now = SystemTime::now();
        let problem = if now < validity.not_before.to_system_time() {
            format!("is not valid before {}", validity.not_before.to_date_time())
        } else if now > validity.not_after.to_system_time() {
            format!("expired at {}", validity.not_after.to_date_time())
        } else {
            return Ok(());
        };
        Err(format!("the certificate {problem}, so no signed PDF is filed until it is replaced"))
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} until {}", self.own.subject, self.own.validity.not_after.to_date_time())
    }
}

fn damaged(why: x509_cert::der::Error) -> String {
    format!("`certificate` has a damaged certificate in it: {why}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::self_signed::generate;

    #[test]
    fn a_key_finds_its_certificate_in_a_chain_or_the_fault_is_named() {
        let own = generate().unwrap();
        let other = generate().unwrap();
        let open = |certificates: &str, key: &str| {
            Identity::from_pem(certificates.as_bytes(), key.as_bytes())
        };

        let chained = open(&format!("{other}{own}").replace('\n', "\r\n"), &own).unwrap();
        assert_eq!(chained.chain.len(), 2);
        assert_eq!(chained.chain[0], open(&own, &own).unwrap().chain[0]);
        assert_eq!(chained.check_dates(), Ok(()));

        let encrypted = own.replace("PRIVATE KEY", "ENCRYPTED PRIVATE KEY");
        for (certificates, key, fault) in [
            (other.as_str(), own.as_str(), "does not belong"),
            (own.as_str(), encrypted.as_str(), "is encrypted"),
            (own.as_str(), "text", "no PEM private key"),
            ("text", own.as_str(), "no PEM certificate"),
        ] {
            let problem = open(certificates, key).err().expect("refused");
            assert!(problem.contains(fault), "{problem}");
        }
    }
}
