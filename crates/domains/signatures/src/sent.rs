//! The PDF that an envelope's signers see: its version's own file, or the one made from it.

use areaway_core::Size;
use areaway_documents::host::{Downloadable, SentPdfWanted, file_stem, recognised_pages};
use areaway_documents::{DocumentVersion, page_texts, version_file};
use areaway_files::{File, discard};
use areaway_lists::prelude::*;
use areaway_reader::{Error as ReaderError, Reader, Source};

use crate::envelope::{Envelope, first};
use crate::status::EnvelopeStatus;

const RECOGNISED: &str = "[This text was recognised from a scan, and may have errors.]";

/// The envelope must have been loaded without the caller's rules, which hide its file.
pub(crate) async fn sent_pdf(
    area: &mut Area<Read>,
    envelope: &Record<Envelope>,
) -> Result<Downloadable> {
    let version = area.get(envelope.version).await?;
    let Some(sha256) = envelope.pdf_sha256.clone() else {
        let file = version_file(area, &version).await?;
        let DocumentVersion { file_name, size, sha256, .. } = version.into_inner();
        return Ok(Downloadable { file, file_name, size, sha256 });
    };
    let file = envelope.pdf_file.ok_or_else(|| Error::internal("an envelope's PDF is gone"))?;
    // The Word file's name is that of a draft, such as "Redline 3".
    let file_name = format!("{}.pdf", file_stem(envelope.title()));
    let size = envelope.pdf_size.unwrap_or_default();
    Ok(Downloadable { file: File::of(area, file)?, file_name, size, sha256 })
}

#[subscribe]
async fn offer_sent_pdf(
    area: &mut Area<Read>,
    wanted: &SentPdfWanted,
) -> Result<Option<Downloadable>> {
    let of_version = Envelope::VERSION.equals(wanted.version);
    let Some(envelope) = first(area, of_version, EnvelopeStatus::Pending).await? else {
        return Ok(None);
    };
    Ok(Some(sent_pdf(area, &envelope).await?))
}

/// The text of each of its pages, if it has any.
pub(crate) async fn sent_pages(
    area: &mut Area<Read>,
    envelope: &Record<Envelope>,
) -> Result<Vec<String>> {
    if envelope.pdf_sha256.is_some() {
        return areaway_search::pages(area, envelope.id, 1..=i64::MAX).await;
    }
    let version = area.get(envelope.version).await?;
    if version.page_count == 0 {
        return Ok(Vec::new());
    }
    let mut pages = page_texts(area, &version).await?;
    let recognised = recognised_pages(area, &version).await?;
    for (number, page) in (1_u32..).zip(&mut pages) {
        if recognised.contains(&number) {
            *page = format!("{RECOGNISED}\n{page}");
        }
    }
    Ok(pages)
}

/// Whether each page of a PDF can be shown, and this many signatures can be added to it.
pub(crate) async fn check_sendable(
    reader: &Reader,
    pdf: Source<'_>,
    signers: usize,
) -> std::result::Result<(), ReaderError> {
    reader.check_certifiable(pdf, signers).await?;
    reader.check_drawable(pdf).await
}

pub(crate) fn pdf_name(word_file: &str) -> String {
    let stem = word_file.rsplit_once('.').filter(|(_, end)| end.eq_ignore_ascii_case("docx"));
    format!("{}.pdf", stem.map_or(word_file, |(stem, _)| stem))
}

/// Only an envelope that ended unsigned is ever deleted, and nothing shows its PDF any more.
#[subscribe]
async fn envelope_deleted(area: &mut Area<Destroy>, event: &Deleting<Envelope>) -> Result<()> {
    let Some(file) = event.record.pdf_file else { return Ok(()) };
    areaway_search::delete_pages(area, event.record.id).await?;
    area.set_stored(event.record.id, Size::default()).await?;
    discard(area, file).await
}

/// Or a backup would look for the file.
#[subscribe]
async fn envelope_restored(area: &mut Area<Write>, event: &Changed<Envelope>) -> Result<()> {
    if event.undo && event.before.is_none() && event.after.pdf_file.is_some() {
        area.unrestricted().update(event.after.id, Envelope::PDF_FILE.to(None)).await?;
    }
    Ok(())
}
