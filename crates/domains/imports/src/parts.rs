//! Reads the stored reports of an import a few batches at a time, since together they can be large.

use areaway_lists::prelude::*;

use crate::job::BATCH_ROWS;
use crate::report::{Import, ImportPart, RowReport};

const PARTS_AT_ONCE: u32 = 20;

/// Hands all the import's reports to `visit`, one batch at a time.
pub(crate) async fn each_batch(
    area: &mut Area<Read>,
    import: Id<Import>,
    visit: &mut (dyn FnMut(Vec<RowReport>) -> Result<()> + Send),
) -> Result<()> {
    let mut rest = Filter::<ImportPart>::everything();
    loop {
        let own = ImportPart::IMPORT.equals(import).and(rest.clone());
        let page = area.query(own).order_by(ImportPart::ID.asc()).page(PARTS_AT_ONCE).await?;
        for part in page.items {
            rest = ImportPart::ID.gt(part.id);
            visit(part.into_inner().outcomes.0)?;
        }
        if !page.has_more {
            return Ok(());
        }
    }
}

/// Whether at least this many of the import's rows have been dealt with.
pub(crate) async fn has_reported(
    area: &mut Area<Read>,
    import: Id<Import>,
    rows: usize,
) -> Result<bool> {
    // Until near the end, the number of batches answers this, and no report is read.
    let batches = area.query(ImportPart::IMPORT.equals(import)).count().await?;
    if usize::try_from(batches)? * BATCH_ROWS < rows {
        return Ok(false);
    }
    let mut reported = 0;
    let mut count = |batch: Vec<RowReport>| -> Result<()> {
        reported += batch.len();
        Ok(())
    };
    each_batch(area, import, &mut count).await?;
    Ok(reported >= rows)
}
