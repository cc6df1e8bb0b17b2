//! An upload's record, from its start until it is cleared away.

use areaway_files::{FileId, Stored, discard};
use areaway_lists::prelude::*;
use jiff::SignedDuration;
use serde::{Deserialize, Serialize};

use crate::unfiled::Unfiled;

pub(crate) const LINK_LASTS: SignedDuration = SignedDuration::from_hours(1);
const KEPT_FOR: SignedDuration = SignedDuration::from_hours(24);

/// A file on its way in.
#[derive(List)]
#[list(hidden, query = own, create = Role::Member, update = own)]
pub struct Upload {
    #[field(author)]
    pub(crate) author_id: UserId,
    #[field(unfiltered)]
    pub(crate) file_name: String,
    pub(crate) file: Option<FileId>,
    pub(crate) size: Option<i64>,
    #[field(unfiltered)]
    pub(crate) sha256: Option<String>,
    #[field(default = false)]
    pub(crate) claimed: bool,
    /// The upload whose link this came through, if it was a further file in that one's form. It is
    /// no relation, since each of the two expires by itself.
    #[field(index)]
    pub(crate) sent_with_id: Option<Id<()>>,
}

fn own(caller: &Caller) -> Filter<Upload> {
    Upload::AUTHOR_ID.equals(caller.id())
}

#[choice]
pub(crate) enum Status {
    Waiting,
    Received,
    Used,
    Expired,
}

impl Status {
    pub(crate) fn of(upload: &Record<Upload>, now: Timestamp) -> Self {
        Self::after(now.duration_since(upload.created_at), upload.file.is_some(), upload.claimed)
    }

    /// Matches the uploads that are waiting or received.
    pub(crate) fn unfiled(now: Timestamp) -> Result<Filter<Upload>> {
        let waiting = Upload::CREATED_AT.gt(now.checked_sub(LINK_LASTS)?);
        let received = Upload::SIZE.gt(0).and(Upload::CREATED_AT.gt(now.checked_sub(KEPT_FOR)?));
        Ok(Upload::CLAIMED.equals(false).and(waiting.or(received)))
    }

    fn after(age: SignedDuration, has_file: bool, claimed: bool) -> Self {
        match (has_file, claimed) {
            (_, true) => Self::Used,
            (true, _) if age < KEPT_FOR => Self::Received,
            (false, _) if age < LINK_LASTS => Self::Waiting,
            _ => Self::Expired,
        }
    }
}

/// The file of an [`Upload`].
#[derive(Clone)]
#[non_exhaustive]
pub struct Received {
    /// Its name, without folders.
    pub file_name: String,
    /// Where it is, and what it holds.
    pub file: Stored,
}

/// Takes over the file of one of the caller's uploads. Removing it is then up to the taker.
pub async fn claim(area: &mut Area<Write>, id: Id<Upload>) -> Result<Received> {
    let received = received(area, id).await?;
    area.update(id, Upload::CLAIMED.to(true)).await?;
    Ok(received)
}

/// The file of one of the caller's uploads, to read. It stays an upload, and lapses as one.
pub async fn received(area: &mut Area<Read>, id: Id<Upload>) -> Result<Received> {
    let upload = find(area, id).await?;
    match (Status::of(&upload, area.now()), upload.into_inner()) {
        (
            Status::Received,
            Upload { file_name, file: Some(file), size: Some(size), sha256: Some(sha256), .. },
        ) => Ok(Received { file_name, file: Stored::new(file, size, sha256) }),
        (Status::Waiting, _) => refuse!(
            "No file has arrived for this upload yet. PUT it to the uploadUrl, or have the person \
             open the pageUrl; `upload_status` can wait for it."
        ),
        (Status::Used, _) => {
            refuse!("This upload has been used already. For another copy, upload the file again.")
        }
        _ => refuse!("This upload has expired. Begin again with `upload_create`."),
    }
}

pub(crate) async fn find(area: &mut Area<Read>, id: Id<Upload>) -> Result<Record<Upload>> {
    area.find(id).await?.ok_or_else(|| {
        Error::refused_as(
            Code::NotFound,
            "You have no such upload in this area; one is kept for a day. Begin with \
             `upload_create` or `upload_inline`.",
        )
    })
}

/// The further files that came through an upload's link.
pub(crate) async fn sent_with(
    area: &mut Area<Read>,
    id: Id<Upload>,
) -> Result<Vec<Record<Upload>>> {
    area.query(Upload::SENT_WITH_ID.equals(Id::<()>::from_uuid(id.uuid()))).all().await
}

/// `least_bytes` is what is known of the size of its file.
pub(crate) async fn begin(
    area: &mut Area<Write>,
    file_name: &str,
    least_bytes: u64,
) -> Result<Record<Upload>> {
    let Some(file_name) = crate::name::tidy(file_name) else {
        refuse!(
            InvalidArguments,
            "`fileName` must be the name of a file, such as `contract.pdf`, in at most {} characters.",
            crate::name::LONGEST
        );
    };
    Unfiled::of_caller(area).await?.require_room(area.limits(), least_bytes)?;
    let upload = area.create(NewUpload { file_name }).await?;
    area.queue_at(Lapse { upload: upload.id }, upload.created_at.checked_add(KEPT_FOR)?).await?;
    Ok(upload)
}

pub(crate) fn holding(file: Stored) -> Patch<Upload> {
    Upload::FILE.to(file.id).set(Upload::SIZE, file.size).set(Upload::SHA256, file.sha256)
}

#[derive(Serialize, Deserialize)]
struct Lapse {
    upload: Id<Upload>,
}

#[job(name = "upload_clear")]
async fn clear(area: &mut Area<Destroy>, job: Lapse) -> Result<()> {
    let Some(upload) = area.find(job.upload).await? else { return Ok(()) };
    if let (Some(file), false) = (upload.file, upload.claimed) {
        discard(area, file).await?;
    }
    area.delete(upload.id).await
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_link_lasts_an_hour_and_the_file_a_day() {
        for (minutes, has_file, claimed, expected) in [
            (59, false, false, Status::Waiting),
            (60, false, false, Status::Expired),
            (1439, true, false, Status::Received),
            (1440, true, false, Status::Expired),
            (1440, true, true, Status::Used),
        ] {
            let age = SignedDuration::from_mins(minutes);
            assert_eq!(Status::after(age, has_file, claimed), expected, "{minutes}");
        }
    }
}
