//! The pictures on the signing page: the document's pages, each drawn when a browser asks for it,
//! and the signature.

use areaway_core::Entrance;
use areaway_documents::host::reader;
use areaway_files::File;
use areaway_lists::prelude::*;
use areaway_reader::{Error as ReaderError, PageSize, Reader, Source, Unreadable};
use areaway_web::Page;
use axum::extract::{Path, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use base64::prelude::{BASE64_STANDARD, Engine as _};

use crate::delivery::SigningLink;
use crate::pages::gone;
use crate::signing;

/// The size of each page's image. There are none if the file cannot be opened.
pub(crate) async fn sizes(entrance: &Entrance, secret: &str) -> Result<Vec<PageSize>> {
    let Some((reader, file)) = entrance.enter(secret, (), sent_file).await?.flatten() else {
        return Ok(Vec::new());
    };
    match reader.page_sizes(Source::Path(file.local_copy().await?.path())).await {
        Err(ReaderError::Unreadable(_)) => Ok(Vec::new()),
        other => Ok(other?),
    }
}

/// A name as the PDF will show it. It is a `data:` URL, so that the name is in no request's address.
pub(crate) async fn signature(
    entrance: &Entrance,
    secret: &str,
    name: &str,
) -> Result<Option<String>> {
    let Some((reader, _)) = entrance.enter(secret, (), sent_file).await?.flatten() else {
        return Ok(None);
    };
    let image = reader.draw_signature(name).await?;
    Ok(Some(format!("data:image/png;base64,{}", BASE64_STANDARD.encode(image))))
}

pub(crate) async fn image(
    State(entrance): State<Entrance>,
    Path((secret, number)): Path<(String, u32)>,
) -> Response {
    draw(&entrance, &secret, number).await.map_err(Page::internal).into_response()
}

async fn draw(entrance: &Entrance, secret: &str, number: u32) -> Result<Response> {
    let Some((reader, file)) = entrance.enter(secret, (), sent_file).await?.flatten() else {
        return Ok(gone().into_response());
    };
    let image = match reader.draw(Source::Path(file.local_copy().await?.path()), number).await {
        Err(ReaderError::Unreadable(Unreadable::Undrawable { .. })) => {
            let text = "Download the PDF, and read it there.";
            let page = Page::error(StatusCode::NOT_FOUND, "This page cannot be shown", text);
            return Ok(page.into_response());
        }
        other => other?,
    };
    let headers = [
        (header::CONTENT_TYPE, "image/png"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        // Long enough that a mistake in the form does not draw every page again.
        (header::CACHE_CONTROL, "private, max-age=600"),
    ];
    Ok((headers, image).into_response())
}

async fn sent_file(
    area: &mut Area<Read>,
    link: SigningLink,
    (): (),
) -> Result<Option<(Reader, File)>> {
    let Some((file, _)) = signing::original(area, link, ()).await? else { return Ok(None) };
    Ok(Some((reader(area)?, file)))
}
