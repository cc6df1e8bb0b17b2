//! The private key, and the algorithms that go with its kind.

use aws_lc_rs::digest::{self, SHA256, SHA384, SHA512};
use aws_lc_rs::rand::SystemRandom;
use aws_lc_rs::signature::{
    ECDSA_P256_SHA256_ASN1_SIGNING, ECDSA_P384_SHA384_ASN1_SIGNING, ECDSA_P521_SHA512_ASN1_SIGNING,
    EcdsaKeyPair, KeyPair, RSA_PKCS1_SHA256, RsaKeyPair,
};
use rustls::pki_types::PrivateKeyDer;
use rustls::pki_types::pem::PemObject;

use crate::asn1::{NULL, SHA_256, oid, sequence};

const SHA_384: &str = "2.16.840.1.101.3.4.2.2";
const SHA_512: &str = "2.16.840.1.101.3.4.2.3";
const RSA_WITH_SHA_256: &str = "1.2.840.113549.1.1.11";
const ECDSA_WITH_SHA_256: &str = "1.2.840.10045.4.3.2";
const ECDSA_WITH_SHA_384: &str = "1.2.840.10045.4.3.3";
const ECDSA_WITH_SHA_512: &str = "1.2.840.10045.4.3.4";

pub(crate) struct Key {
    pair: Pair,
    pub(crate) hash: &'static digest::Algorithm,
    pub(crate) hash_id: &'static str,
    /// The signature's `AlgorithmIdentifier`.
    pub(crate) algorithm: Vec<u8>,
}

enum Pair {
    Rsa(RsaKeyPair),
    Ecdsa(EcdsaKeyPair),
}

impl Key {
    /// Takes PKCS#8, PKCS#1 and SEC1. No error repeats a parser's, which may quote the key.
    pub(crate) fn from_pem(pem: &[u8]) -> Result<Self, String> {
        let text = String::from_utf8_lossy(pem);
        if text.contains("BEGIN ENCRYPTED") || text.contains("4,ENCRYPTED") {
            return Err("`key` is encrypted; write a copy without the passphrase, with \
                        `openssl pkey -in KEY -out COPY`"
                .into());
        }
        let key =
            PrivateKeyDer::from_pem_slice(pem).map_err(|_| "`key` has no PEM private key in it")?;
        Self::from_der(key.secret_der()).ok_or_else(|| {
            "`key` must be RSA of 2,048 to 8,192 bits, or ECDSA on P-256, P-384 or P-521".into()
        })
    }

    pub(crate) fn from_der(der: &[u8]) -> Option<Self> {
        if let Ok(pair) = RsaKeyPair::from_pkcs8(der).or_else(|_| RsaKeyPair::from_der(der)) {
            let algorithm = sequence(&[&oid(RSA_WITH_SHA_256), NULL]);
            return Some(Self {
                pair: Pair::Rsa(pair),
                hash: &SHA256,
                hash_id: SHA_256,
                algorithm,
            });
        }
        let curves = [
            (&ECDSA_P256_SHA256_ASN1_SIGNING, &SHA256, SHA_256, ECDSA_WITH_SHA_256),
            (&ECDSA_P384_SHA384_ASN1_SIGNING, &SHA384, SHA_384, ECDSA_WITH_SHA_384),
            (&ECDSA_P521_SHA512_ASN1_SIGNING, &SHA512, SHA_512, ECDSA_WITH_SHA_512),
        ];
        curves.into_iter().find_map(|(curve, hash, hash_id, algorithm)| {
            let pair = Pair::Ecdsa(EcdsaKeyPair::from_private_key_der(curve, der).ok()?);
            Some(Self { pair, hash, hash_id, algorithm: sequence(&[&oid(algorithm)]) })
        })
    }

    /// The public key, as a certificate has it.
    pub(crate) fn public(&self) -> &[u8] {
        match &self.pair {
            Pair::Rsa(pair) => pair.public_key().as_ref(),
            Pair::Ecdsa(pair) => pair.public_key().as_ref(),
        }
    }

    pub(crate) fn sign(&self, message: &[u8]) -> Result<Vec<u8>, String> {
        let random = SystemRandom::new();
        let signed = match &self.pair {
            Pair::Rsa(pair) => {
                let mut signature = vec![0; pair.public_modulus_len()];
                pair.sign(&RSA_PKCS1_SHA256, &random, message, &mut signature).map(|()| signature)
            }
            Pair::Ecdsa(pair) => pair.sign(&random, message).map(|it| it.as_ref().to_vec()),
        };
        signed.map_err(|_| "the key failed to sign".into())
    }
}
