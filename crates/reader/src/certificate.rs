//! The pages that record who signed a PDF. Runs in the child.

mod attach;
mod sheets;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use self::{attach::Original, sheets::Sheets};
use crate::Unreadable;

/// What the certificate pages say. Any field may hold any text: it is drawn, never interpreted.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Certificate {
    /// The document's title.
    pub title: String,
    /// An identifier to find the signing by, such as its envelope's id.
    pub reference: String,
    /// The SHA-256 of the file that was signed, in hexadecimal.
    pub sha256: String,
    /// Those who signed, in the order to print.
    pub signers: Vec<CertificateSigner>,
    /// What happened, in the order to print.
    pub events: Vec<CertificateEvent>,
}

/// One person who signed.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct CertificateSigner {
    /// Their name, in any script.
    pub name: String,
    /// The address that their link was sent to.
    pub email: String,
    /// The network address that they signed from, if known.
    pub ip_address: Option<String>,
    /// When they signed. Printed in UTC.
    pub signed_at: Timestamp,
}

/// One line of the history.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct CertificateEvent {
    /// When it happened. Printed in UTC.
    pub at: Timestamp,
    /// What happened, such as `Sent to ana@example.com`.
    pub description: String,
}

/// A rehearsal, so that the check cannot disagree with the real thing.
pub(crate) fn check(pdf: Vec<u8>) -> Result<(), Unreadable> {
    let original = Original::open(pdf)?;
    if original.has_digital_signature() {
        return Err(Unreadable::DigitallySigned);
    }
    add_pages(original, &Certificate::default()).map(drop)
}

pub(crate) fn append(pdf: Vec<u8>, certificate: &Certificate) -> Result<Vec<u8>, Unreadable> {
    add_pages(Original::open(pdf)?, certificate)
}

fn add_pages(original: Original, certificate: &Certificate) -> Result<Vec<u8>, Unreadable> {
    let mut sheets = Sheets::new();
    sheets.heading("Certificate of completion", 18.0);
    sheets.row("Document", &certificate.title);
    sheets.row("Reference", &certificate.reference);
    sheets.row("Pages signed", &original.pages.to_string());
    sheets.row("SHA-256 as sent", &certificate.sha256);
    sheets.row("Kind of signature", "Simple electronic signature, not a qualified one");
    sheets.heading("Signers", 12.0);
    for (number, signer) in (1..).zip(&certificate.signers) {
        sheets.keep_together(4);
        sheets.row(&format!("Signer {number}"), &signer.name);
        sheets.row("Email", &signer.email);
        if let Some(address) = &signer.ip_address {
            sheets.row("IP address", address);
        }
        sheets.row("Signed", &utc(signer.signed_at));
        sheets.gap();
    }
    sheets.heading("Events", 12.0);
    for event in &certificate.events {
        sheets.row(&utc(event.at), &event.description);
    }
    let (pages, fonts) = sheets.finish();
    original.attach(pages, &fonts)
}

fn utc(time: Timestamp) -> String {
    time.strftime("%Y-%m-%d %H:%M:%S UTC").to_string()
}
