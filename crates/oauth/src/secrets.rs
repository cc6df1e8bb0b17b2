//! Random tokens, their fingerprints, and values that a browser carries but cannot read or forge.

use areaway_core::host::{Keyring, Seal, SecretKind};
use aws_lc_rs::aead::{AES_256_GCM, Aad, LessSafeKey, NONCE_LEN, Nonce, UnboundKey};
use aws_lc_rs::{constant_time, digest, rand};
use base64::Engine as _;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use jiff::{SignedDuration, Timestamp};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub(crate) fn encode(bytes: impl AsRef<[u8]>) -> String {
    URL_SAFE_NO_PAD.encode(bytes)
}

pub(crate) fn decode(text: &str) -> Option<Vec<u8>> {
    URL_SAFE_NO_PAD.decode(text).ok()
}

/// 256 random bits.
pub(crate) fn random() -> String {
    let mut bytes = [0; 32];
    rand::fill(&mut bytes).expect("the system gives random bytes");
    encode(bytes)
}

/// What is stored in place of a token. It is also PKCE's S256.
pub(crate) fn fingerprint(token: &str) -> String {
    encode(digest::digest(&digest::SHA256, token.as_bytes()))
}

pub(crate) fn same(a: &str, b: &str) -> bool {
    constant_time::verify_slices_are_equal(a.as_bytes(), b.as_bytes()).is_ok()
}

/// The key that all replicas share. It rotates, so check a value with [`Self::verify`], and not
/// by deriving it again.
#[derive(Clone)]
pub(crate) struct Secret(Seal);

impl Secret {
    pub(crate) async fn open(keyring: &Keyring) -> areaway_store::Result<Self> {
        keyring.seal(SecretKind::SignIn).await.map(Self)
    }

    /// A value that follows from these parts, and that nobody can work out without the key.
    pub(crate) fn derive(&self, parts: &[&str]) -> String {
        self.0.sign(parts)
    }

    /// Whether the value was derived from these parts, by any version that is still accepted.
    pub(crate) fn verify(&self, parts: &[&str], value: &str) -> bool {
        self.0.verify(parts, value)
    }

    pub(crate) fn versions(&self) -> Vec<Self> {
        self.0.versions().into_iter().map(Self).collect()
    }

    pub(crate) fn seal(
        &self,
        purpose: &str,
        value: &impl Serialize,
        lasts: SignedDuration,
    ) -> String {
        let mut bytes = serde_json::to_vec(&(Timestamp::now() + lasts, value)).expect("plain data");
        let salt = random();
        let (key, nonce) = self.cipher(purpose, &salt);
        key.seal_in_place_append_tag(nonce, Aad::empty(), &mut bytes).expect("a short message");
        format!("{salt}.{}", encode(bytes))
    }

    /// The value, unless it was sealed for another purpose, was altered or has expired.
    pub(crate) fn unseal<T: DeserializeOwned>(&self, purpose: &str, sealed: &str) -> Option<T> {
        self.versions().iter().find_map(|version| version.decrypt(purpose, sealed))
    }

    fn decrypt<T: DeserializeOwned>(&self, purpose: &str, sealed: &str) -> Option<T> {
        let (salt, sealed) = sealed.split_once('.')?;
        let mut bytes = decode(sealed)?;
        let (key, nonce) = self.cipher(purpose, salt);
        let plain = key.open_in_place(nonce, Aad::empty(), &mut bytes).ok()?;
        let (expires, value): (Timestamp, T) = serde_json::from_slice(plain).ok()?;
        (Timestamp::now() < expires).then_some(value)
    }

    /// A key for each message, because strangers decide how many are sealed, and one GCM key is
    /// good for only so many random nonces.
    fn cipher(&self, purpose: &str, salt: &str) -> (LessSafeKey, Nonce) {
        let key = UnboundKey::new(&AES_256_GCM, self.0.tag(&["seal", purpose, salt]).as_ref());
        let key = LessSafeKey::new(key.expect("SHA-256 gives 256 bits"));
        (key, Nonce::assume_unique_for_key([0; NONCE_LEN]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seal_opens_only_for_its_key_purpose_and_time() {
        let secret = Secret(Seal::new("one"));
        let minute = SignedDuration::from_mins(1);
        let sealed = secret.seal("state", &7, minute);
        assert_eq!(secret.unseal("state", &sealed), Some(7));
        assert_eq!(secret.unseal::<i32>("code", &sealed), None);
        assert_eq!(Secret(Seal::new("two")).unseal::<i32>("state", &sealed), None);
        assert_eq!(secret.unseal::<i32>("state", &format!("A{sealed}")), None);
        assert_eq!(secret.unseal::<i32>("state", &secret.seal("state", &7, -minute)), None);
    }
}
