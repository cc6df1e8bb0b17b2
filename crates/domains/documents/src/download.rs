//! A short-lived link to a version's file.

use areaway_core::{Entrance, Link};
use areaway_files::File;
use areaway_lists::prelude::*;
use areaway_web::Page;
use axum::Router;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use jiff::SignedDuration;
use serde::{Deserialize, Serialize};

use crate::{Document, DocumentVersion, version_file, version_of};

const LASTS: SignedDuration = SignedDuration::from_mins(10);

#[derive(Serialize, Deserialize)]
struct DownloadLink {
    version: Id<DocumentVersion>,
    /// The links of release 0.1.0 lack it.
    #[serde(default)]
    as_sent: bool,
}

impl Link for DownloadLink {
    const PURPOSE: &'static str = "document_download";
    const AUDITED_AS: &'static str = "document_fetch";

    fn subject(&self) -> uuid::Uuid {
        self.version.uuid()
    }
}

/// A file to download.
pub struct Downloadable {
    /// Its bytes.
    pub file: File,
    /// The name to save it under.
    pub file_name: String,
    /// In bytes.
    pub size: i64,
    /// Its hash.
    pub sha256: String,
}

/// The question which PDF is out for signature for a version. The caller may see that version.
pub struct SentPdfWanted {
    /// The version that was sent.
    pub version: Id<DocumentVersion>,
}

impl Event for SentPdfWanted {
    type Answer = Option<Downloadable>;
}

#[input]
struct Ask {
    document_id: Id<Document>,
    /// Its number. Default: the latest.
    version: Option<u32>,
    /// True for the PDF that is out for signature, such as one made from a DOCX.
    as_sent: Option<bool>,
}

#[output]
struct Download {
    url: String,
    expires_at: Timestamp,
    version: i64,
    file_name: String,
    /// In bytes.
    size: i64,
    sha256: String,
}

// It stores a link, so it is not read-only; but what it grants is reading, so that is its scope.
/// Gives a link that downloads a document's file for ten minutes, without signing in. Show it only
/// to the person who asked. For the text use `document_read`.
#[tool(title = "Download document", role = Viewer, list = Document, scopes = ["mcp:read"],
       read_only = false, destructive = false, idempotent = false, open_world = false)]
async fn document_download(area: &mut Area<Write>, input: Ask) -> Result<Download> {
    let document = area.get(input.document_id).await?;
    let version = version_of(area, &document, input.version).await?;
    let number = version.number;
    let link = DownloadLink { version: version.id, as_sent: input.as_sent == Some(true) };
    let Some(Downloadable { file_name, size, sha256, .. }) = file_of(area, &link).await? else {
        refuse!("Version {number} is not out for signature. Leave out `asSent` for its own file.");
    };
    let expires_at = area.now().checked_add(LASTS)?;
    let secret = area.mint_link(&link, expires_at).await?;
    let url = format!("{}/downloads/{secret}", area.public_url());
    Ok(Download { url, expires_at, version: number, file_name, size, sha256 })
}

async fn file_of(area: &mut Area<Read>, link: &DownloadLink) -> Result<Option<Downloadable>> {
    let Some(version) = area.find(link.version).await? else { return Ok(None) };
    if link.as_sent {
        let wanted = SentPdfWanted { version: version.id };
        return Ok(area.emit(&wanted).await?.into_iter().flatten().next());
    }
    let file = version_file(area, &version).await?;
    let DocumentVersion { file_name, size, sha256, .. } = version.into_inner();
    Ok(Some(Downloadable { file, file_name, size, sha256 }))
}

areaway_web::routes!(routes);

fn routes(entrance: Entrance) -> Router {
    Router::new().route("/downloads/{secret}", get(send)).with_state(entrance)
}

async fn send(State(entrance): State<Entrance>, Path(secret): Path<String>) -> Response {
    let sent = match entrance.enter(&secret, (), locate).await.map(Option::flatten) {
        Ok(Some((file, name))) => file.attachment(&name).await,
        Ok(None) => {
            let text = "A download link lasts ten minutes, and only while you may see the document. \
                        Ask your assistant for a new one.";
            Ok(Page::error(StatusCode::NOT_FOUND, "This link does not work", text).into_response())
        }
        Err(error) => Err(error),
    };
    sent.unwrap_or_else(|error| Page::internal(error).into_response())
}

async fn locate(
    area: &mut Area<Write>,
    link: DownloadLink,
    (): (),
) -> Result<Option<(File, String)>> {
    let Some(found) = file_of(area, &link).await? else { return Ok(None) };
    area.log_fetch(link.version);
    Ok(Some((found.file, found.file_name)))
}
