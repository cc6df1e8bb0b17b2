//! Writes the few DER values that a seal is made of. Certificates and timestamps go in as the bytes
//! that their issuers signed, and are never encoded again.

use x509_cert::der::oid::ObjectIdentifier;

pub(crate) const BOOLEAN: u8 = 0x01;
pub(crate) const INTEGER: u8 = 0x02;
pub(crate) const BIT_STRING: u8 = 0x03;
pub(crate) const OCTET_STRING: u8 = 0x04;
pub(crate) const UTF8_STRING: u8 = 0x0c;
pub(crate) const GENERALIZED_TIME: u8 = 0x18;
pub(crate) const SET: u8 = 0x31;
/// The constructed value `[0]`. Add a number for the others.
pub(crate) const TAGGED: u8 = 0xa0;

pub(crate) const NULL: &[u8] = &[0x05, 0];
pub(crate) const TRUE: &[u8] = &[BOOLEAN, 1, 0xff];
pub(crate) const VERSION_1: &[u8] = &[INTEGER, 1, 1];

pub(crate) const SHA_256: &str = "2.16.840.1.101.3.4.2.1";

/// A value whose content is these parts, one after another.
pub(crate) fn value(tag: u8, parts: &[&[u8]]) -> Vec<u8> {
    let content = parts.concat();
    let mut encoded = vec![tag];
    if content.len() < 0x80 {
        encoded.push(content.len() as u8);
    } else {
        let length = content.len().to_be_bytes();
        let length = &length[content.len().leading_zeros() as usize / 8..];
        encoded.push(0x80 | length.len() as u8);
        encoded.extend_from_slice(length);
    }
    encoded.extend(content);
    encoded
}

pub(crate) fn sequence(parts: &[&[u8]]) -> Vec<u8> {
    value(0x30, parts)
}

/// The content of a set, whose members DER wants in order.
pub(crate) fn sorted(mut members: Vec<Vec<u8>>) -> Vec<u8> {
    members.sort();
    members.concat()
}

pub(crate) fn oid(dotted: &'static str) -> Vec<u8> {
    value(0x06, &[ObjectIdentifier::new_unwrap(dotted).as_bytes()])
}

pub(crate) fn octets(bytes: &[u8]) -> Vec<u8> {
    value(OCTET_STRING, &[bytes])
}
