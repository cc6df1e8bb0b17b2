//! A certificate that the server makes for itself, for the demo and for trials. Its seal shows a
//! change like any other, but no viewer knows whose it is.

use std::error::Error;
use std::io::{ErrorKind, Write};
use std::path::Path;
use std::time::{Duration, SystemTime};

use areaway_core::Place;
use aws_lc_rs::digest::{SHA256, digest};
use aws_lc_rs::signature::{ECDSA_P256_SHA256_ASN1_SIGNING, EcdsaKeyPair};
use base64::prelude::{BASE64_STANDARD, Engine as _};
use x509_cert::der::Encode;
use x509_cert::der::asn1::UtcTime;

use crate::asn1::{
    BIT_STRING, GENERALIZED_TIME, INTEGER, SET, TAGGED, TRUE, UTF8_STRING, octets, oid, sequence,
    value,
};
use crate::identity::Identity;
use crate::key::Key;

/// One file for the certificate and its key, so that they appear together or not at all.
const FILE: &str = "seal.pem";
const NAME: &[u8] = b"Areaway self-signed seal";
/// What RFC 5280 has a certificate say that does not expire.
const NEVER: &[u8] = b"99991231235959Z";
/// For viewers whose clock is behind.
const BACKDATED: Duration = Duration::from_secs(3600);

const COMMON_NAME: &str = "2.5.4.3";
const KEY_USAGE: &str = "2.5.29.15";
const EC_PUBLIC_KEY: &str = "1.2.840.10045.2.1";
const P_256: &str = "1.2.840.10045.3.1.7";
const VERSION_3: &[u8] = &[INTEGER, 1, 2];
/// The key usages digitalSignature and nonRepudiation.
const FOR_SIGNING: &[u8] = &[BIT_STRING, 2, 6, 0b1100_0000];

pub(crate) fn identity(place: &Place) -> Result<Identity, String> {
    let path = place.data_dir.join(FILE);
    let pem = kept(&path, place).map_err(|why| format!("{}: {why}", path.display()))?;
    Identity::from_pem(pem.as_bytes(), pem.as_bytes())
}

fn kept(path: &Path, place: &Place) -> Result<String, Box<dyn Error>> {
    if !path.exists() {
        let pem = generate()?;
        if place.only_looks {
            return Ok(pem);
        }
        std::fs::create_dir_all(&place.data_dir)?;
        // Only its owner can read a temporary file.
        let mut file = tempfile::NamedTempFile::new_in(&place.data_dir)?;
        file.write_all(pem.as_bytes())?;
        file.as_file().sync_all()?;
        // Another process may have been first, and then both use that one's.
        if let Err(failure) = file.persist_noclobber(path)
            && failure.error.kind() != ErrorKind::AlreadyExists
        {
            return Err(failure.error.into());
        }
    }
    Ok(std::fs::read_to_string(path)?)
}

/// A new certificate and its key, in PEM.
pub(crate) fn generate() -> Result<String, Box<dyn Error>> {
    let private = EcdsaKeyPair::generate(&ECDSA_P256_SHA256_ASN1_SIGNING)?.to_pkcs8v1()?;
    let key = Key::from_der(private.as_ref()).ok_or("a new key could not be read")?;
    let common_name = sequence(&[&oid(COMMON_NAME), &value(UTF8_STRING, &[NAME])]);
    let name = sequence(&[&value(SET, &[&common_name])]);
    let serial = digest(&SHA256, key.public());
    let from = UtcTime::from_system_time(SystemTime::now() - BACKDATED)?.to_der()?;
    let curve = sequence(&[&oid(EC_PUBLIC_KEY), &oid(P_256)]);
    let usage = sequence(&[&oid(KEY_USAGE), TRUE, &octets(FOR_SIGNING)]);
    let statement = sequence(&[
        &value(TAGGED, &[VERSION_3]),
        // The first byte keeps the number positive.
        &value(INTEGER, &[&[1], &serial.as_ref()[..15]]),
        &key.algorithm,
        &name,
        &sequence(&[&from, &value(GENERALIZED_TIME, &[NEVER])]),
        &name,
        &sequence(&[&curve, &bits(key.public())]),
        &value(TAGGED + 3, &[&sequence(&[&usage])]),
    ]);
    let certificate = sequence(&[&statement, &key.algorithm, &bits(&key.sign(&statement)?)]);
    Ok(pem("CERTIFICATE", &certificate) + &pem("PRIVATE KEY", private.as_ref()))
}

fn bits(bytes: &[u8]) -> Vec<u8> {
    value(BIT_STRING, &[&[0], bytes])
}

fn pem(label: &str, der: &[u8]) -> String {
    let lines: Vec<String> = der.chunks(48).map(|line| BASE64_STANDARD.encode(line)).collect();
    format!("-----BEGIN {label}-----\n{}\n-----END {label}-----\n", lines.join("\n"))
}
