use std::time::Duration;

use areaway_files::NewFile;
use areaway_lists::prelude::*;
use base64::Engine as _;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use crate::receive::{UploadLink, too_large};
use crate::upload::{self, LINK_LASTS, Status, Upload};

#[input]
struct Begin {
    /// With its extension, such as `contract.pdf`.
    #[garde(length(chars, min = 1, max = 1000))]
    file_name: String,
}

#[output]
struct Begun {
    upload_id: Id<Upload>,
    /// PUT the bytes here, with no token.
    upload_url: String,
    /// For a person to open.
    page_url: String,
    expires_at: Timestamp,
}

/// Begins an upload, and gives two URLs, to be used once within an hour. If you can send HTTP, PUT
/// the raw bytes to uploadUrl. Otherwise show the person pageUrl, where they choose files, since a
/// chat's attachments do not reach this server; `upload_status` says when it arrives.
#[tool(title = "Begin an upload", role = Member,
       read_only = false, destructive = false, idempotent = false, open_world = false)]
async fn upload_create(area: &mut Area<Write>, input: Begin) -> Result<Begun> {
    let upload = upload::begin(area, &input.file_name, 1).await?;
    let expires_at = upload.created_at.checked_add(LINK_LASTS)?;
    let secret = area.mint_link(&UploadLink { upload: upload.id }, expires_at).await?;
    let page_url = format!("{}/uploads/{secret}", area.public_url());
    Ok(Begun { upload_id: upload.id, upload_url: format!("{page_url}/file"), page_url, expires_at })
}

#[input]
struct Inline {
    /// With its extension: `.md` or `.txt` for text.
    #[garde(length(chars, min = 1, max = 1000))]
    file_name: String,
    /// The content. Give this or base64.
    text: Option<String>,
    /// The bytes of any other file.
    base64: Option<String>,
}

#[output]
struct Progress {
    upload_id: Id<Upload>,
    status: Status,
    file_name: String,
    /// In bytes.
    size: Option<i64>,
    sha256: Option<String>,
}

impl Progress {
    fn of(upload: Record<Upload>, now: Timestamp) -> Self {
        let upload_id = upload.id;
        let status = Status::of(&upload, now);
        let Upload { file_name, size, sha256, .. } = upload.into_inner();
        Self { upload_id, status, file_name, size, sha256 }
    }
}

/// Uploads a small file whose whole content you hold, such as text that you drafted. Never retype
/// a person's file from memory: for that, and for anything large, use `upload_create`.
#[tool(title = "Upload a small file", role = Member,
       read_only = false, destructive = false, idempotent = false, open_world = false)]
async fn upload_inline(area: &mut Area<Write>, input: Inline) -> Result<Progress> {
    let given = |content: Option<String>| content.filter(|content| !content.is_empty());
    let bytes = match (given(input.text), given(input.base64)) {
        (Some(text), None) => text.into_bytes(),
        (None, Some(base64)) => decode(&base64)?,
        (Some(_), Some(_)) => refuse!(InvalidArguments, "Give `text` or `base64`, not both."),
        (None, None) => Vec::new(),
    };
    if bytes.is_empty() {
        refuse!(InvalidArguments, "The file is empty. Give its content as `text` or `base64`.");
    }
    if bytes.len() as u64 > area.limits().upload_bytes {
        refuse!(Limit, "{}", too_large(area.limits()));
    }
    let upload = upload::begin(area, &input.file_name, bytes.len() as u64).await?;
    let file = NewFile::fresh(area)?;
    let written = area.outside("store", async move { file.write(bytes.into()).await })?;
    let stored = written.keep(area).await?;
    Ok(Progress::of(area.update(upload.id, upload::holding(stored)).await?, area.now()))
}

/// Also takes what `base64` prints, in lines, and a data URL.
fn decode(written: &str) -> Result<Vec<u8>> {
    let encoded = written.split_once(";base64,").map_or(written, |(_, encoded)| encoded);
    let encoded: String = encoded.split_whitespace().collect();
    STANDARD_NO_PAD.decode(encoded.trim_end_matches('=')).map_err(|_| {
        Error::refused_as(
            Code::InvalidArguments,
            "`base64` is not standard base64, or is cut short. Plain text goes in `text`.",
        )
    })
}

#[input]
struct Ask {
    upload_id: Id<Upload>,
    /// How long to wait for the file; 25 at most.
    wait_seconds: Option<u32>,
}

#[output]
struct Checked {
    #[serde(flatten)]
    progress: Progress,
    /// Further files that the person chose.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    more: Vec<Further>,
}

#[output]
struct Further {
    upload_id: Id<Upload>,
    file_name: String,
}

/// Says whether the file of one of your uploads has arrived. Its status is waiting, received,
/// used or expired. A received file must be used within a day.
#[tool(title = "Check an upload", role = Member,
       read_only = true, destructive = false, idempotent = true, open_world = false)]
async fn upload_status(area: &mut Area<Read>, input: Ask) -> Result<Checked> {
    let progress = Progress::of(upload::find(area, input.upload_id).await?, area.now());
    if progress.status == Status::Waiting {
        area.wait_up_to(Duration::from_secs(input.wait_seconds.unwrap_or(0).min(25).into()))?;
    }
    let more = upload::sent_with(area, input.upload_id).await?.into_iter();
    let more = more.map(|it| Further { upload_id: it.id, file_name: it.into_inner().file_name });
    Ok(Checked { progress, more: more.collect() })
}
