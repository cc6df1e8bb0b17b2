//! Asks a timestamp authority (RFC 3161) to attest when a signature existed. It is sent only a hash.

use std::time::Duration;

use aws_lc_rs::digest::{SHA256, digest};
use reqwest::header::CONTENT_TYPE;
use url::Url;
use x509_cert::der::asn1::AnyRef;
use x509_cert::der::{Decode, Encode, Reader, SliceReader};

use crate::asn1::{INTEGER, NULL, SHA_256, TRUE, VERSION_1, octets, oid, sequence, value};

/// In bytes. With its certificates, a usual answer has about 6,000.
pub(crate) const LARGEST_ANSWER: usize = 16 * 1024;
const ANSWER_WITHIN: Duration = Duration::from_secs(20);

pub(crate) struct Authority {
    url: Url,
    http: reqwest::Client,
}

impl Authority {
    /// Plain HTTP is usual, since the answer is signed.
    pub(crate) fn new(url: &str) -> Result<Self, String> {
        let url = Url::parse(url).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let url = url.ok_or("`timestamp_url` must start with http:// or https://")?;
        let mut http = reqwest::Client::builder().redirect(reqwest::redirect::Policy::none());
        if areaway_tokens::is_loopback(&url) {
            http = http.no_proxy();
        }
        let http = http.timeout(ANSWER_WITHIN).build().map_err(|error| error.to_string())?;
        Ok(Self { url, http })
    }

    pub(crate) fn host(&self) -> &str {
        self.url.host_str().unwrap_or_default()
    }

    /// The authority's token for this signature.
    pub(crate) async fn stamp(&self, signature: &[u8]) -> Result<Vec<u8>, String> {
        let failed = |why: String| format!("the timestamp authority {} {why}", self.host());
        let hash = digest(&SHA256, signature);
        let mut nonce = [0; 12];
        aws_lc_rs::rand::fill(&mut nonce).map_err(|_| "there are no random numbers")?;
        // This keeps the number positive and its length fixed.
        nonce[0] = 1;
        let imprint = sequence(&[&sequence(&[&oid(SHA_256), NULL]), &octets(hash.as_ref())]);
        // The last part asks for the authority's certificate, which validators need.
        let request = sequence(&[VERSION_1, &imprint, &value(INTEGER, &[&nonce]), TRUE]);
        let answer = self.post(request).await.map_err(failed)?;
        token(&answer, hash.as_ref(), &nonce)
            .ok_or_else(|| failed("did not answer with a timestamp for this request".into()))
    }

    async fn post(&self, request: Vec<u8>) -> Result<Vec<u8>, String> {
        let silent = |error: reqwest::Error| format!("does not answer: {}", error.without_url());
        let post = self.http.post(self.url.clone());
        let post = post.header(CONTENT_TYPE, "application/timestamp-query").body(request);
        let mut response = post.send().await.map_err(silent)?;
        if !response.status().is_success() {
            return Err(format!("answered {}", response.status()));
        }
        let mut answer = Vec::new();
        while let Some(chunk) = response.chunk().await.map_err(silent)? {
            answer.extend_from_slice(&chunk);
            if answer.len() > LARGEST_ANSWER {
                return Err(format!("answered with more than {LARGEST_ANSWER} bytes"));
            }
        }
        Ok(answer)
    }
}

/// The token in an answer, if it is for this hash and nonce. A refusal has none. Whether the
/// authority is to be trusted is for whoever validates the PDF to say.
fn token(answer: &[u8], hash: &[u8], nonce: &[u8]) -> Option<Vec<u8>> {
    let token = below(AnyRef::from_der(answer).ok()?, &[1])?;
    // ContentInfo.content, SignedData.encapContentInfo, and its eContent, which is the TSTInfo.
    let statement = AnyRef::from_der(below(token, &[1, 0, 2, 1, 0])?.value()).ok()?;
    let is_for_hash = below(statement, &[2, 1])?.value() == hash;
    let has_nonce = members(statement)?.iter().any(|member| member.value() == nonce);
    if is_for_hash && has_nonce { token.to_der().ok() } else { None }
}

/// The member at each of these positions in turn.
fn below<'a>(outer: AnyRef<'a>, path: &[usize]) -> Option<AnyRef<'a>> {
    path.iter().try_fold(outer, |outer, &position| members(outer)?.get(position).copied())
}

fn members(outer: AnyRef<'_>) -> Option<Vec<AnyRef<'_>>> {
    let mut reader = SliceReader::new(outer.value()).ok()?;
    let mut members = Vec::new();
    while !reader.is_finished() {
        members.push(AnyRef::decode(&mut reader).ok()?);
    }
    Some(members)
}
