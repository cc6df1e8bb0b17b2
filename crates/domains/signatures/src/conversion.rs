//! Makes the PDF that is sent for a Word version.
//!
//! LibreOffice never gives the same bytes twice, and the handler runs once for the question and again
//! after the yes, perhaps on another replica. So the first run leaves its PDF in file storage, under
//! the version's id, and the second takes it from there. The question states the PDF's hash: if the
//! file has gone or been replaced by then, the person is asked again.

use std::sync::Arc;

use areaway_core::{Entrance, Link, Size};
use areaway_documents::host::reader;
use areaway_documents::{DocumentVersion, Format, version_file};
use areaway_files::{File, FileId, NewFile, discard, exhibit, sha256};
use areaway_lists::prelude::*;
use areaway_reader::{Conversion, Error as ReaderError, Reader, Source, Unreadable};
use areaway_web::Page;
use axum::Router;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use bytes::Bytes;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::envelope::Envelope;
use crate::sent::{check_sendable, pdf_name};

/// A PDF that has the words of its Word version.
#[derive(Clone)]
pub(crate) struct Converted {
    version: Id<DocumentVersion>,
    /// Where the envelope keeps it.
    file: FileId,
    bytes: Bytes,
    sha256: String,
    pages: Arc<[String]>,
}

impl Converted {
    pub(crate) async fn of(
        area: &mut Area<Write>,
        version: &Record<DocumentVersion>,
        signers: usize,
    ) -> Result<Self> {
        let reader = reader(area)?;
        let docx = version_file(area, version).await?;
        let shown = File::of(area, shown_file(version.id))?;
        let id = version.id;
        let number = version.number;
        area.outside(format!("convert {id}"), async move {
            let bytes = match shown.bytes_if_stored().await? {
                Some(bytes) => bytes,
                None => convert(&reader, &docx.bytes().await?, number).await?,
            };
            // Also for a PDF that was shown before, since the signers may now be others.
            let checked = check_sendable(&reader, Source::Bytes(&bytes), signers).await;
            checked.map_err(|error| explained(error, number))?;
            let pages = match reader.read(Source::Bytes(&bytes), "converted.pdf").await {
                Ok(text) => text.pages,
                Err(ReaderError::Unreadable(Unreadable::Scanned)) => Vec::new(),
                Err(error) => return Err(explained(error, number)),
            };
            Ok(Self {
                version: id,
                file: Id::from_uuid(Uuid::now_v7()),
                sha256: sha256(&bytes),
                bytes,
                pages: pages.into(),
            })
        })
    }

    /// Makes this the PDF that an envelope sends. It must be the handler's last write.
    pub(crate) async fn enclose(
        self,
        area: &mut Area<Write>,
        envelope: Id<Envelope>,
    ) -> Result<()> {
        let Self { version, file, bytes, sha256, pages } = self;
        let size = Size {
            file_bytes: bytes.len().try_into()?,
            text_bytes: pages.iter().map(String::len).sum::<usize>().try_into()?,
        };
        area.require_room(size).await?;
        area.set_stored(envelope, size).await?;
        areaway_search::store_pages(area, envelope, &pages).await?;
        area.forewarn(format!(
            "The signers get a PDF that was made from the Word file and has the same words. \
             Its SHA-256 is {sha256}."
        ));
        let enclosed = Envelope::PDF_FILE
            .to(file)
            .set(Envelope::PDF_SHA256, sha256.clone())
            .set(Envelope::PDF_SIZE, size.file_bytes);
        area.unrestricted().update(envelope, enclosed).await?;

        if area.is_asking() {
            exhibit(area, shown_file(version), bytes)?;
            return area.link_in_question(
                "Check the PDF",
                "/to-send",
                &PdfLink { version, sha256 },
            );
        }
        let file = NewFile::with_id(area, file)?;
        let written = area.outside("enclose", async move { file.write(bytes).await })?;
        written.keep(area).await.map(drop)
    }
}

async fn convert(reader: &Reader, docx: &[u8], number: i64) -> Result<Bytes> {
    match reader.convert(docx).await.map_err(|error| explained(error, number))? {
        Conversion::Faithful(pdf) => Ok(pdf.into()),
        Conversion::Differs(difference) => refuse!(
            "Version {number} was not sent, since its PDF would not have the same words. \
             {difference} Correct the Word file or export it as a PDF, and add that with \
             `document_add_version`."
        ),
        Conversion::NoConverter => refuse!(
            "Version {number} is a Word file, and this server has no LibreOffice to make a PDF of \
             it. Ask its operator to install that. Or export the file as a PDF and add it with \
             `document_add_version`, which needs a new approval if there was one."
        ),
    }
}

fn explained(error: ReaderError, number: i64) -> Error {
    match error {
        ReaderError::Unreadable(why) => {
            Error::refused(format!("Version {number} cannot be sent for signature. {why}"))
        }
        fault => fault.into(),
    }
}

/// Where a version's PDF waits while the person is asked.
fn shown_file(version: Id<DocumentVersion>) -> FileId {
    Id::from_uuid(version.uuid())
}

/// A purge must not wait for a question to lapse.
#[subscribe]
async fn version_deleted(area: &mut Area<Write>, event: &Deleting<DocumentVersion>) -> Result<()> {
    if event.record.format == Format::Docx {
        discard(area, shown_file(event.record.id)).await?;
    }
    Ok(())
}

#[derive(Serialize, Deserialize)]
struct PdfLink {
    version: Id<DocumentVersion>,
    sha256: String,
}

impl Link for PdfLink {
    const PURPOSE: &'static str = "signature_pdf";
    const AUDITED_AS: &'static str = "document_fetch";

    fn subject(&self) -> Uuid {
        self.version.uuid()
    }
}

areaway_web::routes!(routes);

fn routes(entrance: Entrance) -> Router {
    Router::new().route("/to-send/{secret}", get(show)).with_state(entrance)
}

async fn show(State(entrance): State<Entrance>, Path(secret): Path<String>) -> Response {
    download(&entrance, &secret).await.map_err(Page::internal).into_response()
}

async fn download(entrance: &Entrance, secret: &str) -> Result<Response> {
    if let Some(shown) = entrance.enter(secret, (), locate).await?.flatten() {
        let stored = shown.file.bytes_if_stored().await?;
        if stored.is_some_and(|bytes| sha256(&bytes) == shown.sha256) {
            return shown.file.attachment(&shown.name).await;
        }
    }
    let text = "This link expires with its confirmation, and works only while you may see the \
                document. Ask your assistant to try again.";
    Ok(Page::error(StatusCode::NOT_FOUND, "This link does not work", text).into_response())
}

struct Shown {
    file: File,
    name: String,
    sha256: String,
}

async fn locate(area: &mut Area<Write>, link: PdfLink, (): ()) -> Result<Option<Shown>> {
    let Some(version) = area.find(link.version).await? else { return Ok(None) };
    area.log_fetch(version.id);
    let file = File::of(area, shown_file(version.id))?;
    Ok(Some(Shown { file, name: pdf_name(&version.file_name), sha256: link.sha256 }))
}
