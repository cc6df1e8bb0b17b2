//! Signs and encrypts with a secret, which may have several versions while it rotates.

use std::sync::{Arc, PoisonError, RwLock};

use aws_lc_rs::{aead, constant_time, digest, hmac, rand};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD as BASE64;
use jiff::Timestamp;

use crate::{Error, Result};

/// A secret with which to sign and encrypt. Its clones follow the same rotations.
///
/// It signs and closes with the version that is in use, and verifies and opens with any.
#[derive(Clone)]
pub struct Seal(Arc<RwLock<Vec<Version>>>);

#[derive(Clone)]
pub(crate) struct Version {
    key: Arc<hmac::Key>,
    used_from: Option<Timestamp>,
}

impl Version {
    pub(crate) fn new(secret: &str, used_from: Option<Timestamp>) -> Self {
        Self { key: Arc::new(hmac::Key::new(hmac::HMAC_SHA256, secret.as_bytes())), used_from }
    }
}

impl Seal {
    /// A seal under this secret, which must be random.
    pub fn new(secret: &str) -> Self {
        Self::of(Version::new(secret, None))
    }

    fn of(version: Version) -> Self {
        Self(Arc::new(RwLock::new(vec![version])))
    }

    /// Gives it, and its clones, these versions. An empty list changes nothing.
    pub(crate) fn replace_versions(&self, mut versions: Vec<Version>) {
        if versions.is_empty() {
            return;
        }
        versions.sort_by_key(|version| version.used_from);
        *self.0.write().unwrap_or_else(PoisonError::into_inner) = versions;
    }

    /// Each version that is accepted, oldest first, as a seal that does not rotate.
    pub fn versions(&self) -> Vec<Self> {
        let versions = self.0.read().unwrap_or_else(PoisonError::into_inner);
        versions.iter().cloned().map(Self::of).collect()
    }

    fn key_in_use(&self) -> Arc<hmac::Key> {
        let versions = self.0.read().unwrap_or_else(PoisonError::into_inner);
        let now = Timestamp::now();
        let due = versions.iter().rfind(|version| version.used_from.is_none_or(|from| from <= now));
        due.unwrap_or(&versions[0]).key.clone()
    }

    /// A signature of the parts. The first should name the purpose.
    pub fn sign(&self, parts: &[&str]) -> String {
        BASE64.encode(self.tag(parts))
    }

    /// Whether any version gives this signature of the parts.
    pub fn verify(&self, parts: &[&str], signature: &str) -> bool {
        self.versions().iter().any(|version| {
            let expected = version.sign(parts);
            constant_time::verify_slices_are_equal(expected.as_bytes(), signature.as_bytes())
                .is_ok()
        })
    }

    /// Encrypts so that opening takes both the secret and the parts.
    pub fn close(&self, parts: &[&str], mut plain: Vec<u8>) -> Result<String> {
        let nonce = self.cipher(parts)?.seal_in_place_append_tag(aead::Aad::empty(), &mut plain)?;
        Ok(BASE64.encode([nonce.as_ref().as_slice(), &plain].concat()))
    }

    /// Decrypts what any version has closed with the same parts.
    pub fn open(&self, parts: &[&str], sealed: &str) -> Result<Vec<u8>> {
        let versions = self.versions();
        let plain = versions.iter().find_map(|version| version.decrypt(parts, sealed).ok());
        plain.ok_or_else(|| Error::internal("a sealed value is damaged, or is of another secret"))
    }

    fn decrypt(&self, parts: &[&str], sealed: &str) -> Result<Vec<u8>> {
        let mut bytes = BASE64.decode(sealed)?;
        let cut_short = || Error::internal("a sealed value is cut short");
        let (nonce, body) = bytes.split_at_mut_checked(aead::NONCE_LEN).ok_or_else(cut_short)?;
        let nonce = aead::Nonce::try_assume_unique_for_key(nonce)?;
        Ok(self.cipher(parts)?.open_in_place(nonce, aead::Aad::empty(), body)?.to_vec())
    }

    fn cipher(&self, parts: &[&str]) -> Result<aead::RandomizedNonceKey> {
        Ok(aead::RandomizedNonceKey::new(&aead::AES_256_GCM, self.tag(parts).as_ref())?)
    }

    /// 32 secret bytes that follow from the parts and the version in use.
    pub fn tag(&self, parts: &[&str]) -> hmac::Tag {
        let key = self.key_in_use();
        let mut context = hmac::Context::with_key(&key);
        for part in parts {
            context.update(&(part.len() as u64).to_be_bytes());
            context.update(part.as_bytes());
        }
        context.sign()
    }
}

/// 256 random bits.
pub fn random_text() -> String {
    let mut bytes = [0; 32];
    rand::fill(&mut bytes).expect("the system gives random numbers");
    BASE64.encode(bytes)
}

/// The SHA-256 of a text, in base64url. A secret is stored as this.
pub fn digest_of(text: &str) -> String {
    BASE64.encode(digest::digest(&digest::SHA256, text.as_bytes()))
}

#[cfg(test)]
mod tests {
    use jiff::SignedDuration;

    use super::*;

    #[test]
    fn a_version_is_accepted_before_it_is_used_and_after() {
        let with_successor = |used_from: Timestamp| {
            let seal = Seal::new("old");
            let successor = Version::new("new", Some(used_from));
            seal.replace_versions(vec![successor, Version::new("old", None)]);
            seal
        };
        let hour = SignedDuration::from_hours(1);
        let before = with_successor(Timestamp::now() + hour);
        let after = with_successor(Timestamp::now() - hour);

        assert_eq!(before.sign(&["form"]), Seal::new("old").sign(&["form"]));
        assert_eq!(after.sign(&["form"]), Seal::new("new").sign(&["form"]));
        assert!(before.verify(&["form"], &after.sign(&["form"])));
        let sealed = before.close(&["result"], b"text".to_vec()).unwrap();
        assert_eq!(after.open(&["result"], &sealed).unwrap(), b"text");
        assert!(Seal::new("new").open(&["result"], &sealed).is_err());
    }
}
