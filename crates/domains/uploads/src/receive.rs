//! What an upload's link lets its holder do: send a file, or several in one form.

use areaway_core::{Entrance, Limits, Link};
use areaway_files::host::{Refused, Spool, store_spool};
use areaway_files::{NewFile, Stored, Written};
use areaway_lists::prelude::*;
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};

use crate::transfers::{PER_LINK, PER_PERSON, Transfer};
use crate::unfiled::{Unfiled, no_places, no_room};
use crate::upload::{self, Upload};

/// How many files one form may hold.
pub(crate) const MOST_FILES: usize = 20;

#[derive(Serialize, Deserialize)]
pub(crate) struct UploadLink {
    pub(crate) upload: Id<Upload>,
}

impl Link for UploadLink {
    const PURPOSE: &'static str = "upload_receive";

    fn subject(&self) -> uuid::Uuid {
        self.upload.uuid()
    }
}

/// Why a file was not taken.
pub(crate) enum Problem {
    DeadLink,
    /// With the names of the files that are there.
    Taken(Vec<String>),
    NotAForm,
    /// The form holds more files, or more bytes in several files, than one may.
    TooMuch,
    /// The form's file of this name is empty.
    EmptyFile(String),
    /// The owner would have too many unfiled uploads.
    NoPlaces,
    /// The owner's unfiled uploads leave no room for it.
    NoRoom,
    /// Too many files are arriving at once.
    Crowded,
    Refused(Refused),
    Internal(Error),
}

impl Problem {
    /// The status, and what the sender is told.
    pub(crate) fn explain(self, limits: &Limits) -> (StatusCode, String) {
        let (status, text) = match self {
            Self::DeadLink => (
                StatusCode::NOT_FOUND,
                "The link has expired, or was not copied whole. Ask your assistant for a new one.",
            ),
            Self::Taken(names) => {
                let next = "To send another file, ask your assistant for a new link.";
                return (StatusCode::CONFLICT, format!("{} already. {next}", arrived(&names)));
            }
            Self::NotAForm => (StatusCode::BAD_REQUEST, "The form holds no file. Choose one."),
            Self::TooMuch => {
                let size = readable(limits.upload_bytes);
                let text = format!(
                    "One link takes up to {MOST_FILES} files, of {size} together. Nothing was \
                     saved. Choose fewer, and ask your assistant for another link for the rest."
                );
                return (StatusCode::PAYLOAD_TOO_LARGE, text);
            }
            Self::EmptyFile(name) => {
                let text =
                    format!("{name} is empty, so nothing was saved. Choose again, without it.");
                return (StatusCode::BAD_REQUEST, text);
            }
            Self::NoPlaces => return (StatusCode::PAYLOAD_TOO_LARGE, no_places(limits)),
            Self::NoRoom => return (StatusCode::PAYLOAD_TOO_LARGE, no_room(limits)),
            Self::Crowded => {
                let text = format!(
                    "Too many files are arriving at once: the most is {PER_LINK} for one link and \
                     {PER_PERSON} for one person. Send it again when the others have ended."
                );
                return (StatusCode::TOO_MANY_REQUESTS, text);
            }
            Self::Refused(Refused::TooLarge) => {
                return (StatusCode::PAYLOAD_TOO_LARGE, too_large(limits));
            }
            Self::Refused(Refused::Empty) => {
                (StatusCode::BAD_REQUEST, "The file is empty. Send one that has content.")
            }
            Self::Refused(Refused::Interrupted) => {
                (StatusCode::BAD_REQUEST, "The file did not arrive whole. Send it again.")
            }
            Self::Refused(Refused::Io(error)) => fault(error.into()),
            Self::Internal(error) => fault(error),
        };
        (status, text.into())
    }
}

pub(crate) fn arrived(names: &[String]) -> String {
    match names {
        [others @ .., last] if !others.is_empty() => {
            format!("{} and {last} have arrived", others.join(", "))
        }
        _ => format!("{} has arrived", names.concat()),
    }
}

fn fault(error: Error) -> (StatusCode, &'static str) {
    tracing::error!(%error, "an upload failed");
    if error.is_disk_full() {
        let text = "The server's disk is full, so the file was not saved. Tell your administrator.";
        return (StatusCode::INSUFFICIENT_STORAGE, text);
    }
    let text = "The server could not store the file, and has logged why. Try again in a moment.";
    (StatusCode::INTERNAL_SERVER_ERROR, text)
}

pub(crate) fn too_large(limits: &Limits) -> String {
    let limit = limits.upload_bytes;
    let size = readable(limits.upload_bytes);
    format!("The file is larger than {size} (upload_bytes = {limit}). Compress it or split it.")
}

pub(crate) fn readable(bytes: u64) -> String {
    match bytes {
        0..1024 => format!("{bytes} bytes"),
        1024..0x10_0000 => format!("{} KiB", bytes >> 10),
        _ => format!("{} MiB", (bytes as f64 / f64::from(1 << 20) * 10.0).floor() / 10.0),
    }
}

/// An upload that still waits for its file.
pub(crate) struct Slot {
    pub(crate) file_name: String,
    pub(crate) area_name: String,
    pub(crate) owner_name: String,
    /// How many bytes its owner may still upload.
    pub(crate) room: u64,
    upload: Id<Upload>,
    owner: UserId,
    /// A place for each file that may come.
    files: Vec<NewFile>,
    entrance: Entrance,
    secret: String,
}

impl Slot {
    /// Changes nothing, so a link survives whoever looks at it.
    pub(crate) async fn open(entrance: &Entrance, secret: &str) -> Result<Self, Problem> {
        let door = (entrance.clone(), secret.to_owned());
        flatten(entrance.enter(secret, door, look).await)
    }

    pub(crate) fn begin_transfer(&self) -> Result<Transfer, Problem> {
        Transfer::begin(self.upload, self.owner).ok_or(Problem::Crowded)
    }

    /// Stores all the files or none. Of two senders at once, the second is refused.
    pub(crate) async fn fill(self, sent: Vec<Sent>) -> Result<Arrival, Problem> {
        // A task of its own, which a sender who hangs up now cannot stop halfway.
        let filled = tokio::spawn(async move {
            let places = &self.files[..sent.len()];
            let received = match self.store(sent).await {
                Ok(received) => received,
                Err(error) => {
                    // The store's first fault is the one to report.
                    remove(places).await.ok();
                    return Err(Problem::Internal(error));
                }
            };
            let kept = flatten(self.entrance.enter(&self.secret, received, keep).await);
            // After a fault the commit may still have happened. If not, a job removes the files.
            if !matches!(kept, Ok(_) | Err(Problem::Internal(_))) {
                remove(places).await.map_err(Problem::Internal)?;
            }
            kept
        });
        filled.await.map_err(|error| Problem::Internal(error.into()))?
    }

    async fn store(&self, sent: Vec<Sent>) -> Result<Vec<Arrived>> {
        let mut received = Vec::new();
        for (place, Sent { spool, name }) in self.files.iter().zip(sent) {
            let file_name = name.unwrap_or_else(|| self.file_name.clone());
            received.push(Arrived { file_name, file: store_spool(place, spool).await? });
        }
        Ok(received)
    }
}

async fn remove(files: &[NewFile]) -> Result<()> {
    for file in files {
        file.remove().await?;
    }
    Ok(())
}

/// A file that is stored, and that no upload names yet.
#[derive(Clone)]
struct Arrived {
    file_name: String,
    file: Written,
}

/// A whole file that is not stored yet.
pub(crate) struct Sent {
    pub(crate) spool: Spool,
    /// The person's own name for it, since the assistant could only guess that.
    pub(crate) name: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Arrival {
    upload_id: Id<Upload>,
    file_name: String,
    size: i64,
    sha256: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    more: Vec<Arrival>,
}

impl Arrival {
    /// The name and size of each file.
    pub(crate) fn names(&self) -> Vec<String> {
        let name = |it: &Self| format!("{} ({})", it.file_name, readable(it.size.unsigned_abs()));
        [self].into_iter().chain(&self.more).map(name).collect()
    }
}

type Outcome<T> = Result<Result<T, Problem>>;

fn flatten<T>(entered: Result<Option<Result<T, Problem>>>) -> Result<T, Problem> {
    entered.map_err(Problem::Internal)?.ok_or(Problem::DeadLink)?
}

async fn waiting(area: &mut Area<Read>, link: &UploadLink) -> Outcome<Upload> {
    Ok(match area.find(link.upload).await?.map(Record::into_inner) {
        Some(Upload { file: Some(_), file_name, .. }) => {
            let more = upload::sent_with(area, link.upload).await?;
            let more = more.into_iter().map(|upload| upload.into_inner().file_name);
            Err(Problem::Taken([file_name].into_iter().chain(more).collect()))
        }
        Some(upload) if area.caller().is(Role::Member) => Ok(upload),
        _ => Err(Problem::DeadLink),
    })
}

async fn look(area: &mut Area<Read>, link: UploadLink, door: (Entrance, String)) -> Outcome<Slot> {
    let area_name = area.name().await?;
    let owner_name = area.caller().name().to_owned();
    let files = (0..MOST_FILES).map(|_| NewFile::fresh(area)).collect::<Result<_>>()?;
    let (entrance, secret) = door;
    let room = Unfiled::of_caller(area).await?.room(area.limits());
    let owner = area.caller().id();
    let slot = |Upload { file_name, .. }| Slot {
        file_name,
        area_name,
        owner_name,
        room,
        upload: link.upload,
        owner,
        files,
        entrance,
        secret,
    };
    Ok(waiting(area, &link).await?.map(slot))
}

async fn keep(area: &mut Area<Write>, link: UploadLink, files: Vec<Arrived>) -> Outcome<Arrival> {
    if let Err(problem) = waiting(area, &link).await? {
        return Ok(Err(problem));
    }
    let Some((first, further)) = files.split_first() else { return Ok(Err(Problem::NotAForm)) };
    // Other files may have arrived since these began to.
    let unfiled = Unfiled::of_caller(area).await?;
    let size: i64 = files.iter().map(|received| received.file.size()).sum();
    if size.unsigned_abs() > unfiled.room(area.limits()) {
        return Ok(Err(Problem::NoRoom));
    }
    if further.len() > unfiled.places(area.limits()) {
        return Ok(Err(Problem::NoPlaces));
    }
    let mut arrival = hold(area, link.upload, first, None).await?;
    for received in further {
        let size = received.file.size().unsigned_abs();
        let upload = upload::begin(area, &received.file_name, size).await?;
        arrival.more.push(hold(area, upload.id, received, Some(link.upload)).await?);
    }
    Ok(Ok(arrival))
}

async fn hold(
    area: &mut Area<Write>,
    upload_id: Id<Upload>,
    received: &Arrived,
    sent_with: Option<Id<Upload>>,
) -> Result<Arrival> {
    let Arrived { file_name, file } = received.clone();
    let file = file.keep(area).await?;
    let Stored { size, sha256, .. } = file.clone();
    let held = upload::holding(file).set(Upload::FILE_NAME, &*file_name);
    let sent_with = sent_with.map(|first| Id::<()>::from_uuid(first.uuid()));
    area.update(upload_id, held.set(Upload::SENT_WITH_ID, sent_with)).await?;
    Ok(Arrival { upload_id, file_name, size, sha256, more: Vec::new() })
}

#[cfg(test)]
mod tests {
    use std::io::{self, ErrorKind};

    #[test]
    fn a_full_disk_is_told_from_other_faults() {
        let status = |kind: ErrorKind| super::fault(io::Error::from(kind).into()).0;
        assert_eq!(status(ErrorKind::StorageFull), 507);
        assert_eq!(status(ErrorKind::PermissionDenied), 500);
    }
}
