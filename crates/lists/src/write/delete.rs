//! Deletes a record, and does to each that points to it what that relation declares.

use areaway_core::__private::{BoxFuture, Rules, Session};
use areaway_core::{Result, refuse};
use uuid::Uuid;

use super::extent::Extent;
use super::guard::load_for;
use super::{bulk, save, store};
use crate::condition::Condition;
use crate::load::{Load, ROWS_AT_ONCE};
use crate::operation::Operation;
use crate::pending::Removal;
use crate::position::{ID, Relation};
use crate::shape::Shape;
use crate::shape::field::OnDelete;

const MAX_CASCADE_DEPTH: usize = 32;

#[areaway_macros::boxed]
pub(crate) async fn delete(
    session: &mut Session,
    shape: &'static Shape,
    id: Uuid,
    rules: Rules,
) -> Result<()> {
    let row = load_for(session, shape, id, Operation::Delete, rules).await?;
    run(session, Removal { row, rules, undo: false }).await
}

/// The same, with the hook and the subscribers told that undo is at work.
pub(crate) async fn undo_creation(
    session: &mut Session,
    shape: &'static Shape,
    id: Uuid,
    rules: Rules,
) -> Result<()> {
    let row = load_for(session, shape, id, Operation::Delete, rules).await?;
    run(session, Removal { row, rules, undo: true }).await
}

async fn run(session: &mut Session, removal: Removal) -> Result<()> {
    let extent = Extent::of_deletion(session, removal.row.shape(), removal.row.id()).await?;
    let mut deletion = Deletion { extent, ancestors: Vec::new(), undo: removal.undo };
    deletion.remove(session, removal).await
}

struct Deletion {
    extent: Extent,
    /// The records whose deletion is under way, each of which led to the next.
    ancestors: Vec<Uuid>,
    undo: bool,
}

impl Deletion {
    /// The future is boxed because a cascade comes back here.
    fn remove<'a>(
        &'a mut self,
        session: &'a mut Session,
        removal: Removal,
    ) -> BoxFuture<'a, Result<()>> {
        Box::pin(async move {
            if self.ancestors.len() >= MAX_CASCADE_DEPTH {
                refuse!(
                    Limit,
                    "Records are nested over {MAX_CASCADE_DEPTH} deep under this one. Delete the \
                     inner ones first."
                );
            }
            let Removal { mut row, rules, .. } = removal.clone();
            let shape = row.shape();
            let id = row.id();
            let mark = session.mark();
            (shape.announce_deleting)(session, removal).await?;
            refuse_if_in_use(session, shape, id).await?;

            self.ancestors.push(id);
            for &relation in &shape.referrers {
                match relation.key().on_delete {
                    OnDelete::Refuse => {}
                    OnDelete::Clear => self.clear(session, relation, id).await?,
                    OnDelete::Cascade if relation.owner().is_leaf() => {
                        self.cascade_in_bulk(session, relation, id).await?;
                    }
                    OnDelete::Cascade => self.cascade(session, relation, id).await?,
                }
            }
            self.ancestors.pop();

            // The audit must have the row as it was last, or undo would find it changed.
            if store::is_changed_since(session, id, mark) {
                row = load_for(session, shape, id, Operation::Delete, Rules::Skip).await?;
            }
            store::remove(session, &row, rules).await
        })
    }

    async fn clear(&mut self, session: &mut Session, relation: Relation, id: Uuid) -> Result<()> {
        let pointing = Load::pointing_to(relation, id);
        let null = relation.key().null();
        bulk::set_relation(session, relation, pointing, null, &mut self.extent, |_| Ok(())).await
    }

    async fn cascade(&mut self, session: &mut Session, relation: Relation, id: Uuid) -> Result<()> {
        // One at a time, since dealing with one may change or delete the next.
        while let Some(child) = Load::pointing_to(relation, id).first(session).await? {
            if self.ancestors.contains(&child.id()) {
                // The records point to each other in a circle, and this one will go in its turn.
                let cleared = vec![(relation.field, relation.key().null())];
                save::update_row(session, child, cleared.into(), Rules::Skip).await?;
            } else {
                let removal = Removal { row: child, rules: Rules::Skip, undo: self.undo };
                self.remove(session, removal).await?;
            }
        }
        Ok(())
    }

    async fn cascade_in_bulk(
        &mut self,
        session: &mut Session,
        relation: Relation,
        id: Uuid,
    ) -> Result<()> {
        let mut load = Load::pointing_to(relation, id);
        load.take = Some(ROWS_AT_ONCE as i64);
        loop {
            let rows = load.rows(session).await?;
            self.extent.add_text(session, &rows)?;
            store::remove_all(session, relation.owner(), &rows).await?;
            if rows.len() < ROWS_AT_ONCE {
                return Ok(());
            }
        }
    }
}

async fn refuse_if_in_use(session: &mut Session, shape: &Shape, id: Uuid) -> Result<()> {
    for &relation in &shape.referrers {
        if relation.key().on_delete != OnDelete::Refuse {
            continue;
        }
        let is_another = Condition::is(ID, id.into()).negate();
        if Load::pointing_to(relation, id).and(is_another).exists(session).await? {
            refuse!(
                BusinessRule,
                "This {} cannot be deleted while {} records have it as their {}. Change or delete \
                 those first.",
                shape.noun,
                relation.owner().noun,
                relation.key().name,
            );
        }
    }
    Ok(())
}
