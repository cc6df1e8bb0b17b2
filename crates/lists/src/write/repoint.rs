//! Makes everything that points to one record point to another, as a merge does.

use areaway_core::__private::{Rules, Session};
use areaway_core::{Result, Role, refuse};
use uuid::Uuid;

use super::bulk;
use super::extent::Extent;
use super::guard::load_for;
use crate::condition::Condition;
use crate::load::Load;
use crate::operation::Operation;
use crate::position::{JOIN_OWNER, JOIN_TARGET, Relation};
use crate::row::Row;
use crate::shape::{Decision, Shape};

#[areaway_macros::boxed]
pub(crate) async fn repoint(
    session: &mut Session,
    shape: &'static Shape,
    from: Uuid,
    to: Uuid,
    rules: Rules,
) -> Result<()> {
    load_for(session, shape, from, Operation::Update, rules).await?;
    load_for(session, shape, to, Operation::Update, rules).await?;
    if from == to {
        return Ok(());
    }
    let mut extent = Extent::of_merge(session, shape, from).await?;
    let is_admin = session.view().caller.is_none_or(|caller| caller.is(Role::Admin));
    let may_change_all = is_admin || rules == Rules::Skip;

    for &relation in &shape.referrers {
        let mut pointing = Load::pointing_to(relation, from);
        if let Some(duplicate) = duplicate_link(relation, to) {
            pointing = pointing.and(duplicate.negate());
        }
        // A hidden list is plumbing, which nobody sees.
        let must_be_visible = !may_change_all && !relation.owner().hidden;
        if !may_change_all {
            require_update_rule(session, relation, from).await?;
        }
        let inspect = |row: &Row| {
            if must_be_visible && !row.visible {
                refuse!(
                    RoleTooLow,
                    "This would change records that you may not see, so only an admin can do it. \
                     Ask an admin of the area."
                );
            }
            Ok(())
        };
        bulk::set_relation(session, relation, pointing, to.into(), &mut extent, inspect).await?;
    }
    Ok(())
}

/// A merge must not be a way to change a record that its own list keeps the caller from changing.
async fn require_update_rule(session: &mut Session, relation: Relation, from: Uuid) -> Result<()> {
    let Some((shape, changed, fields)) = changed_through(relation, from) else { return Ok(()) };
    // With no rule, nobody edits these records, and they only follow what they point to.
    if shape.hidden || !shape.has_rule(Operation::Update) {
        return Ok(());
    }
    let write_rule = shape.decide_write(Operation::Update, &fields, session.view());
    if matches!(write_rule, Decision::Allow) {
        return Ok(());
    }
    let visible = Load::new(shape, changed, Rules::Apply);
    let changeable = Load { write_rule, ..visible.clone() };
    if changeable.count(session).await? < visible.count(session).await? {
        refuse!(
            RoleTooLow,
            "This would change records that you may not change, so only an admin can do it. Ask \
             an admin of the area."
        );
    }
    Ok(())
}

/// The list, the records and the fields that change when this relation is repointed.
fn changed_through(
    relation: Relation,
    from: Uuid,
) -> Option<(&'static Shape, Condition, Vec<usize>)> {
    let list = relation.owner();
    let pointing = Condition::is(relation.field, from.into());
    if !list.is_join {
        return Some((list, pointing, vec![relation.field]));
    }
    // Links are part of the record that declares them. Here that is one of the two being merged.
    if relation.field == JOIN_OWNER {
        return None;
    }
    let links = Relation { list: relation.list, field: JOIN_OWNER };
    Some((links.key().target()?, Condition::Child(links, Box::new(pointing)), Vec::new()))
}

/// In a join table, the rows whose other end is linked to `to` already. They stay as they are, and
/// go when the record that they point to is deleted.
fn duplicate_link(relation: Relation, to: Uuid) -> Option<Condition> {
    let join = relation.owner();
    if !join.is_join {
        return None;
    }
    let other_end = if relation.field == JOIN_OWNER { JOIN_TARGET } else { JOIN_OWNER };
    let links_of_other_end = Relation { list: relation.list, field: other_end };
    let points_to_kept = Condition::is(relation.field, to.into());
    let is_linked = Condition::Child(links_of_other_end, Box::new(points_to_kept));
    Some(Condition::Parent(other_end, Box::new(is_linked)))
}
