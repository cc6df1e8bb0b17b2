//! Creating and updating one record.

use areaway_core::__private::{Mark, Rules, Session};
use areaway_core::{Code, Error, Result};
use areaway_store::Value;
use uuid::Uuid;

use super::guard::{check_field_rules, load_for_fields, refusal};
use super::{links, store, validate};
use crate::custom;
use crate::load::Load;
use crate::operation::Operation;
use crate::pending::{Input, Pending, Saved};
use crate::position::FIRST_DECLARED;
use crate::row::Row;
use crate::shape::{Decision, Shape};

#[areaway_macros::boxed]
pub(crate) async fn create(
    session: &mut Session,
    shape: &'static Shape,
    input: Input,
    rules: Rules,
) -> Result<Row> {
    if rules == Rules::Apply
        && let Decision::Deny = shape.decide_write(Operation::Create, &[], session.view())
    {
        return Err(refusal(Code::Denied, Operation::Create));
    }
    let pending = Pending::create(shape.position, store::new_cells(session, shape), rules);
    save(session, pending, input).await
}

#[areaway_macros::boxed]
pub(crate) async fn update(
    session: &mut Session,
    shape: &'static Shape,
    id: Uuid,
    input: Input,
    rules: Rules,
) -> Result<Row> {
    let fields = input.fields();
    let before = load_for_fields(session, shape, id, Operation::Update, &fields, rules).await?;
    update_row(session, before, input, rules).await
}

/// Changes a row that has just been loaded for an update under the same rules.
pub(crate) async fn update_row(
    session: &mut Session,
    before: Row,
    input: Input,
    rules: Rules,
) -> Result<Row> {
    save(session, Pending::update(before, rules), input).await
}

/// The steps of a write, once the operation rule has allowed it.
async fn save(session: &mut Session, mut pending: Pending, input: Input) -> Result<Row> {
    let given = input.fields();
    pending.given.clone_from(&given);
    for (field, value) in input.values {
        set(&mut pending, field, value)?;
    }

    // What the writer named is checked before the hook, which sees every row and could give a
    // hidden one away.
    check_field_rules(session, &pending, &given, pending.before.as_ref())?;
    validate::targets(session, &pending, &given, pending.rules).await?;
    let links = links::plan(session, &pending, input.links).await?;
    pending.relinked = links.iter().map(|changes| changes.field).collect();
    validate::trim(&mut pending);
    let as_given = pending.cells.clone();

    let mut pending = run_before_write(session, pending).await?;
    if pending.before.is_none() {
        // A rule that needs the row had none until now.
        let row = Row::new(pending.list, pending.cells.clone());
        check_field_rules(session, &pending, &given, Some(&row))?;
    }

    custom::write::settle(session, &mut pending, &input.path).await?;
    validate::values(session, &mut pending, &input.path)?;
    let changing = validate::changing(&pending);
    if changing.is_empty()
        && links.is_empty()
        && let Some(before) = &pending.before
        && may_tell_unchanged(before, &pending)
    {
        return Ok(before.clone());
    }
    // Defaults and the hook may point to records that the caller cannot see.
    let mut set_by_code = changing.clone();
    set_by_code.retain(|&field| !given.contains(&field) || as_given[field] != pending.cells[field]);
    validate::targets(session, &pending, &set_by_code, Rules::Skip).await?;
    validate::members(session, &pending, &changing, &input.path).await?;

    let saved = store::store(session, pending).await?;
    links::apply(session, links).await?;
    announce(session, saved).await
}

fn set(pending: &mut Pending, position: usize, value: Value) -> Result<()> {
    let field = &pending.shape().fields[position];
    if position < FIRST_DECLARED || field.column().is_none() {
        return Err(Error::internal(format!("{} cannot be written", field.name)));
    }
    pending.cells[position] = value;
    Ok(())
}

/// An `updatedAt` that stays would tell the caller that they have guessed a value which they may
/// not read.
fn may_tell_unchanged(before: &Row, pending: &Pending) -> bool {
    pending.rules == Rules::Skip || !pending.given.iter().any(|&field| before.is_denied(field))
}

async fn run_before_write(session: &mut Session, pending: Pending) -> Result<Pending> {
    let shape = pending.shape();
    let Some(hook) = &shape.before_write else { return Ok(pending) };
    let mark = session.mark();
    let mut pending = hook(session, pending).await?;
    if session.changes_since(mark).next().is_none() {
        return Ok(pending);
    }

    // What the hook wrote may have changed the row, or taken it out of the caller's reach.
    let Some(stale) = pending.before.take() else { return Ok(pending) };
    let Pending { given, rules, .. } = &pending;
    let fresh =
        load_for_fields(session, shape, stale.id(), Operation::Update, given, *rules).await?;
    for (position, cell) in pending.cells.iter_mut().enumerate() {
        if *cell == stale.cells[position] {
            *cell = fresh.cells[position].clone();
        }
    }
    pending.before = Some(fresh);
    Ok(pending)
}

/// Runs `after_write` and the subscribers, and gives the row as they have left it.
async fn announce(session: &mut Session, saved: Saved) -> Result<Row> {
    let row = saved.after.clone();
    let mark = session.mark();
    (row.shape().announce_saved)(session, vec![saved]).await?;
    refreshed(session, row, mark).await
}

/// The row, loaded again if it has been written since the mark.
pub(crate) async fn refreshed(session: &mut Session, row: Row, mark: Mark) -> Result<Row> {
    if !store::is_changed_since(session, row.id(), mark) {
        return Ok(row);
    }
    let fresh = Load::by_id(row.shape(), row.id(), Rules::Skip).first(session).await?;
    Ok(fresh.unwrap_or(row))
}
