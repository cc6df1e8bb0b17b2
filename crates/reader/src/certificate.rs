//! Makes a PDF into its signed copy: the signatures, the envelope's id on every page, locked form
//! fields, and the certificate that records who signed. Runs in the child.

mod fields;
mod overlay;
mod pen;
pub(crate) mod preview;
mod room;
pub(crate) mod seal;
mod sheets;
mod update;

use jiff::Timestamp;
use lopdf::{Object, ObjectId, dictionary};
use serde::{Deserialize, Serialize};

use self::{overlay::Overlays, pen::Pen, update::Update};
use crate::Unreadable;
use crate::typeset::add_stream;

/// What the certificate pages say. Any field may hold any text: it is drawn, never interpreted.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Certificate {
    /// The document's title.
    pub title: String,
    /// The envelope's id, which goes on every page.
    pub reference: String,
    /// The SHA-256 of the file that was signed, in hexadecimal.
    pub sha256: String,
    /// Those who signed. The anchor `[[sign:1]]` is for the first.
    pub signers: Vec<CertificateSigner>,
    /// What happened, in the order to print.
    pub events: Vec<CertificateEvent>,
    /// Whether the file is going to be sealed.
    pub is_sealed: bool,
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
pub(crate) fn check(pdf: Vec<u8>, signers: usize) -> Result<(), Unreadable> {
    let update = Update::open(pdf)?;
    if update.has_digital_signature() {
        return Err(Unreadable::DigitallySigned);
    }
    let anyone = CertificateSigner {
        name: "Signer".into(),
        email: String::new(),
        ip_address: None,
        signed_at: Timestamp::UNIX_EPOCH,
    };
    let certificate = Certificate { signers: vec![anyone; signers], ..Certificate::default() };
    let mut pen = Pen::new();
    let mut overlays = Overlays::draw(update.original().to_vec(), &certificate, &mut pen)?;
    if let Some(stray) = overlays.stray.take() {
        return Err(stray);
    }
    let signed = complete(update, overlays, pen, &certificate)?;
    seal::prepare(signed, 1, Timestamp::UNIX_EPOCH).map(drop)
}

/// An anchor with no signer is left as it is, since it is too late to refuse.
pub(crate) fn append(pdf: Vec<u8>, certificate: &Certificate) -> Result<Vec<u8>, Unreadable> {
    let update = Update::open(pdf)?;
    let mut pen = Pen::new();
    let overlays = Overlays::draw(update.original().to_vec(), certificate, &mut pen)?;
    complete(update, overlays, pen, certificate)
}

fn complete(
    mut update: Update,
    overlays: Overlays,
    mut pen: Pen,
    certificate: &Certificate,
) -> Result<Vec<u8>, Unreadable> {
    let unshown: Vec<&CertificateSigner> = (1_usize..)
        .zip(&certificate.signers)
        .filter(|(position, _)| !overlays.shown.contains(position))
        .map(|(_, signer)| signer)
        .collect();
    let mut added = Vec::new();
    if !unshown.is_empty() {
        added.extend(sheets::signatures(&mut pen, certificate, &unshown));
    }
    added.extend(sheets::certificate(&mut pen, certificate, update.pages));
    let total = update.pages + added.len();

    let fonts = pen.fonts.embed(&mut update.document);
    let resources = update.document.add_object(dictionary! { "Font" => fonts });
    overlays.apply(&mut update, resources)?;
    fields::lock(&mut update)?;
    for content in added {
        add_sheet(&mut update, content, resources)?;
    }
    let signed = update.save()?;
    if Update::open(signed.clone())?.pages != total {
        return Err(Unreadable::Broken);
    }
    Ok(signed)
}

fn add_sheet(update: &mut Update, content: String, resources: ObjectId) -> Result<(), Unreadable> {
    let area = [0.0, 0.0, sheets::WIDTH, sheets::HEIGHT].map(Object::from).to_vec();
    let content = add_stream(&mut update.document, content.into_bytes());
    // Everything that a page can inherit is set, so that none comes from the original.
    update.add_page(dictionary! {
        "Type" => "Page", "Contents" => content, "Rotate" => 0,
        "MediaBox" => area.clone(), "CropBox" => area, "Resources" => resources,
    })
}

/// In UTC, like every time on these pages.
fn day(time: Timestamp) -> String {
    time.strftime("%-d %B %Y").to_string()
}

fn moment(time: Timestamp) -> String {
    time.strftime("%-d %b %Y, %H:%M:%S UTC").to_string()
}
