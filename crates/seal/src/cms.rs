//! The CMS signature (RFC 5652), in the form that PAdES asks for (ETSI EN 319 142-1). It has no
//! signing time, which the PDF states.

use aws_lc_rs::digest::{Context, SHA256, digest};

use crate::asn1::{SET, TAGGED, VERSION_1, octets, oid, sequence, sorted, value};
use crate::identity::Identity;

const DATA: &str = "1.2.840.113549.1.7.1";
const SIGNED_DATA: &str = "1.2.840.113549.1.7.2";
const CONTENT_TYPE: &str = "1.2.840.113549.1.9.3";
const MESSAGE_DIGEST: &str = "1.2.840.113549.1.9.4";
const SIGNING_CERTIFICATE_V2: &str = "1.2.840.113549.1.9.16.2.47";
const TIMESTAMP_TOKEN: &str = "1.2.840.113549.1.9.16.2.14";

/// What the key signs, without the tag of its set: the hashes of the message and the certificate.
pub(crate) fn signed_attributes(identity: &Identity, message: &[&[u8]]) -> Vec<u8> {
    let mut hash = Context::new(identity.key.hash);
    for part in message {
        hash.update(part);
    }
    let certificate_id = sequence(&[&octets(digest(&SHA256, &identity.chain[0]).as_ref())]);
    sorted(vec![
        attribute(CONTENT_TYPE, &oid(DATA)),
        attribute(MESSAGE_DIGEST, &octets(hash.finish().as_ref())),
        attribute(SIGNING_CERTIFICATE_V2, &sequence(&[&sequence(&[&certificate_id])])),
    ])
}

pub(crate) fn signed_data(
    identity: &Identity,
    signed_attributes: &[u8],
    signature: &[u8],
    timestamp: Option<&[u8]>,
) -> Vec<u8> {
    let hash = sequence(&[&oid(identity.key.hash_id)]);
    let unsigned_attributes =
        timestamp.map(|token| value(TAGGED + 1, &[&attribute(TIMESTAMP_TOKEN, token)]));
    let signer = sequence(&[
        VERSION_1,
        &identity.issuer_and_serial,
        &hash,
        &value(TAGGED, &[signed_attributes]),
        &identity.key.algorithm,
        &octets(signature),
        &unsigned_attributes.unwrap_or_default(),
    ]);
    let content = sequence(&[
        VERSION_1,
        &value(SET, &[&hash]),
        &sequence(&[&oid(DATA)]),
        &value(TAGGED, &[&sorted(identity.chain.clone())]),
        &value(SET, &[&signer]),
    ]);
    sequence(&[&oid(SIGNED_DATA), &value(TAGGED, &[&content])])
}

fn attribute(kind: &'static str, content: &[u8]) -> Vec<u8> {
    sequence(&[&oid(kind), &value(SET, &[content])])
}
