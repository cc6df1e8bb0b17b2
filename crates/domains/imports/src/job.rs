//! The jobs that write an import's rows. Each carries its own rows, so no file is parsed again, and
//! commits them with their reports, so a crash loses or repeats nothing.

use std::time::{Duration, Instant};

use areaway_documents::host::{PreparedFile, reader};
use areaway_files::{File, discard};
use areaway_lists::prelude::*;
use areaway_reader::Reader;
use areaway_uploads::received;
use jiff::SignedDuration;
use serde::{Deserialize, Serialize};

use crate::apply::{Destination, Files, Unpacked, try_row};
use crate::origin::{self, fingerprint};
use crate::parts::has_reported;
use crate::report::{Import, NewImportPart, Outcome, RowReport};
use crate::row::{Property, Row, RowFile, quoted};

/// Other writers wait for one batch at a time.
pub(crate) const BATCH_ROWS: usize = 20;
/// Past either of these, a batch leaves its other rows to a further job.
const BATCH_TEXT_BYTES: usize = 1 << 20;
const BATCH_UNPACKING: Duration = Duration::from_secs(20);
const WAIT_FOR_PARENTS: SignedDuration = SignedDuration::from_secs(5);
const KEPT_FOR: SignedDuration = SignedDuration::from_hours(30 * 24);

#[derive(Serialize, Deserialize)]
struct Batch {
    import: Id<Import>,
    destination: Destination,
    /// How many rows the earlier batches have.
    rows_before: usize,
    rows: Vec<Row>,
}

pub(crate) async fn queue(
    area: &mut Area<Write>,
    import: &Record<Import>,
    destination: &Destination,
    rows: &[Row],
) -> Result<()> {
    for (number, rows) in rows.chunks(BATCH_ROWS).enumerate() {
        let batch = Batch {
            import: import.id,
            destination: destination.clone(),
            rows_before: number * BATCH_ROWS,
            rows: rows.to_vec(),
        };
        area.queue(batch).await?;
    }
    area.queue_at(Lapse { import: import.id }, import.created_at.checked_add(KEPT_FOR)?).await
}

#[job(name = "import_rows", attempts = 5, failed = give_up)]
async fn import_rows(area: &mut Area<Write>, mut batch: Batch) -> Result<()> {
    let Some(import) = area.find(batch.import).await? else { return Ok(()) };
    let has_signed = batch.rows.iter().any(|row| row.is_signed);
    let needed = if has_signed { Role::Admin } else { Role::Member };
    if !area.caller().is(needed) {
        let why = format!("Whoever began the import no longer has the role {needed} in this area.");
        return fail(area, &batch, why).await;
    }
    if is_ahead_of_parents(area, &batch).await? {
        let later = area.now().checked_add(WAIT_FOR_PARENTS)?;
        return area.queue_at(batch, later).await;
    }

    let unpacked = unpack(area, &batch).await?;
    let rest = batch.rows.split_off(unpacked.len());
    let mut outcomes = Vec::new();
    for (row, files) in batch.rows.iter().zip(&unpacked) {
        let tried = try_row(area, &batch.destination, row, Files::Unpacked(files)).await?;
        for file in files {
            if let Ok(prepared) = &file.prepared
                && !tried.filed.contains(&prepared.id())
            {
                discard(area, prepared.id()).await?;
            }
        }
        outcomes.push(tried.report);
    }
    area.create(NewImportPart { import: import.id, outcomes: Json(outcomes) }).await?;
    if !rest.is_empty() {
        // Ahead of the later batches, whose cards may belong to these.
        let first = import.created_at.checked_sub(SignedDuration::from_secs(1))?;
        let rows_before = batch.rows_before + batch.rows.len();
        area.queue_at(Batch { rows_before, rows: rest, ..batch }, first).await?;
    }
    Ok(())
}

/// An earlier batch may be running on another replica, or be waiting to be tried again. Rows with a
/// parent in the sheet come last and all wait here, so no later batch adds to their count.
async fn is_ahead_of_parents(area: &mut Area<Write>, batch: &Batch) -> Result<bool> {
    if batch.rows.iter().all(|row| row.get(Property::Parent).is_none()) {
        return Ok(false);
    }
    Ok(!has_reported(area, batch.import, batch.rows_before).await?)
}

async fn give_up(area: &mut Area<Write>, batch: Batch) -> Result<()> {
    let why = "The server could not import this row, and has logged why. Import the file again; \
               an upload is kept for a day.";
    fail(area, &batch, why.into()).await
}

async fn fail(area: &mut Area<Write>, batch: &Batch, why: String) -> Result<()> {
    let why = [why];
    let outcomes: Vec<_> =
        batch.rows.iter().map(|row| RowReport::new(row, Outcome::Failed, &why)).collect();
    area.create(NewImportPart { import: batch.import, outcomes: Json(outcomes) }).await?;
    Ok(())
}

/// A file that its card does not have yet.
struct Wanted {
    file: RowFile,
    archive: File,
    place: File,
}

/// The new files of the batch's first rows, which are at least one.
async fn unpack(area: &mut Area<Write>, batch: &Batch) -> Result<Vec<Vec<Unpacked>>> {
    const KEY: &str = "unpack";
    if let Some(unpacked) = area.recall(KEY) {
        return Ok(unpacked);
    }
    let mut rows = Vec::new();
    for row in &batch.rows {
        rows.push(wanted(area, &batch.destination, row).await?);
    }
    let reader = reader(area)?;
    area.outside(KEY, unpack_rows(reader, rows))
}

async fn wanted(
    area: &mut Area<Write>,
    destination: &Destination,
    row: &Row,
) -> Result<Vec<Wanted>> {
    let mut wanted = Vec::new();
    if !row.problems.is_empty() || row.files.is_empty() {
        return Ok(wanted);
    }
    let origin = match origin::find(area, destination.workflow, row).await {
        Ok(origin) => origin,
        // The row is refused in the same way when it is tried.
        Err(error) if error.refusal().is_some() => return Ok(wanted),
        Err(error) => return Err(error),
    };
    for file in &row.files {
        if origin.as_ref().is_some_and(|it| it.files.iter().any(|filed| filed.is(file))) {
            continue;
        }
        let archive = received(area, file.archive).await?.file.id;
        let archive = File::of(area, archive)?;
        wanted.push(Wanted { file: file.clone(), archive, place: File::fresh(area)? });
    }
    Ok(wanted)
}

async fn unpack_rows(reader: Reader, rows: Vec<Vec<Wanted>>) -> Result<Vec<Vec<Unpacked>>> {
    let began = Instant::now();
    let mut text_bytes = 0;
    let mut unpacked = Vec::new();
    for row in rows {
        let mut files = Vec::new();
        for wanted in row {
            let prepared = prepare(&reader, &wanted).await?;
            text_bytes += prepared.as_ref().map_or(0, PreparedFile::text_bytes);
            files.push(Unpacked { content: fingerprint(&wanted.file), prepared });
        }
        unpacked.push(files);
        if text_bytes > BATCH_TEXT_BYTES || began.elapsed() > BATCH_UNPACKING {
            break;
        }
    }
    Ok(unpacked)
}

async fn prepare(reader: &Reader, wanted: &Wanted) -> Result<Result<PreparedFile, String>> {
    let Wanted { file, archive, place } = wanted;
    let packed = archive.part(file.entry.packed.clone()).await?;
    match reader.unpack(&file.entry, &packed).await {
        Ok(bytes) => {
            PreparedFile::new(reader, place, file.name.clone(), bytes.into()).await.map(Ok)
        }
        Err(areaway_reader::Error::Unreadable(why)) => {
            Ok(Err(format!("{} cannot be unpacked. {why}", quoted(&file.name))))
        }
        Err(fault) => Err(fault.into()),
    }
}

#[derive(Serialize, Deserialize)]
struct Lapse {
    import: Id<Import>,
}

#[job(name = "import_clear")]
async fn clear(area: &mut Area<Destroy>, job: Lapse) -> Result<()> {
    if area.find(job.import).await?.is_some() {
        area.delete(job.import).await?;
    }
    Ok(())
}
