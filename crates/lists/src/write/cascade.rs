//! Counts what a deletion or a merge would reach, before it changes anything.
//!
//! Only ids are read, and no more of them than the limit, so a refusal is quick.

use std::collections::HashSet;

use areaway_core::__private::Session;
use areaway_core::{Error, Result, refuse};
use areaway_store::Value;
use uuid::Uuid;

use crate::filter::Condition;
use crate::load::Load;
use crate::row::Row;
use crate::shape::{OnDelete, Shape};

/// The text that a cascade may hold for each record that it may have, on average.
const BYTES_PER_RECORD: usize = 4000;

pub(super) async fn check_deletion(
    session: &mut Session,
    shape: &'static Shape,
    id: Uuid,
) -> Result<()> {
    let limits = &session.settings().limits;
    let most_records = limits.cascade_records;
    let most_steps = limits.cascade_steps;
    let mut deleted = HashSet::from([id]);
    let mut records = 0;
    let mut steps = 0;
    let mut waiting = vec![(shape, vec![id])];
    while let Some((list, parents)) = waiting.pop() {
        for relation in list.referrers.iter().filter(|r| r.key().on_delete != OnDelete::Refuse) {
            let owner = relation.owner();
            let children = Load::new(owner, Condition::is_among(relation.field, &parents), true);
            // One more shows that there are too many, and one more may be the record itself.
            let mut ids = children.ids(session, most_records.saturating_add(2)).await?;
            ids.retain(|id| !deleted.contains(id));
            let cascades = relation.key().on_delete == OnDelete::Cascade;
            records += ids.len();
            if !(cascades && owner.is_leaf()) {
                steps += ids.len();
            }
            if records > most_records {
                let extent = format!("more than {most_records} other records");
                return Err(too_large(shape, &extent, "cascade_records", most_records));
            }
            if steps > most_steps {
                let extent = format!("more than {most_steps} other records one by one");
                return Err(too_large(shape, &extent, "cascade_steps", most_steps));
            }
            if cascades && !ids.is_empty() {
                deleted.extend(&ids);
                waiting.push((owner, ids));
            }
        }
    }
    Ok(())
}

pub(super) async fn check_merge(
    session: &mut Session,
    shape: &'static Shape,
    from: Uuid,
) -> Result<()> {
    let most = session.settings().limits.cascade_steps;
    let mut steps = 0;
    for relation in &shape.referrers {
        let pointing =
            Load::new(relation.owner(), Condition::is(relation.field, from.into()), true);
        steps += pointing.ids(session, most.saturating_add(1)).await?.len();
        if steps > most {
            let noun = &shape.noun;
            refuse!(
                "More than {most} records point to the {noun} that would go (cascade_steps = \
                 {most}), so nothing was done. Keep that {noun} and merge the other into it, \
                 change some of those records first, or ask the server's operator to raise the limit."
            );
        }
    }
    Ok(())
}

/// The text that one deletion has taken so far, all of which stays in memory for the audit event.
pub(super) struct Weight {
    root: &'static Shape,
    bytes: usize,
}

impl Weight {
    pub(super) fn new(root: &'static Shape) -> Self {
        Self { root, bytes: 0 }
    }

    pub(super) fn add(&mut self, session: &Session, rows: &[Row]) -> Result<()> {
        for cell in rows.iter().flat_map(|row| &row.cells) {
            self.bytes += match cell {
                Value::Text(text) => text.len(),
                Value::Json(json) => json.to_string().len(),
                _ => 0,
            };
        }
        let most_records = session.settings().limits.cascade_records;
        let most = most_records.saturating_mul(BYTES_PER_RECORD);
        if self.bytes > most {
            let extent = format!("other records with more than {most} bytes of text");
            return Err(too_large(self.root, &extent, "cascade_records", most_records));
        }
        Ok(())
    }
}

fn too_large(shape: &Shape, extent: &str, limit: &str, value: usize) -> Error {
    Error::refused(format!(
        "Deleting this {} would delete or change {extent} ({limit} = {value}), so nothing was \
         done. Delete or change some of the records that point to it first, or ask the server's \
         operator to raise the limit.",
        shape.noun
    ))
}
