//! The checks on a row that is about to be written.

use areaway_core::__private::{MEMBERS, Problems, Scalar, Session, coerce};
use areaway_core::{Result, refuse};
use areaway_store::tree::Op;
use areaway_store::{Value, sql};

use super::{Pending, denied};
use crate::filter::{Condition, Test};
use crate::load::Load;
use crate::shape::ID;

/// Indexed text is a name or a key, where spaces around it are a slip.
pub(super) fn trim(pending: &mut Pending) {
    for (field, cell) in pending.shape.fields.iter().zip(&mut pending.cells) {
        if let (true, Value::Text(text)) = (field.indexed, cell) {
            *text = text.trim().to_owned();
        }
    }
}

/// Holds what code and hooks write to the same schema as a tool's `data`.
pub(super) fn values(session: &Session, pending: &mut Pending) -> Result<()> {
    trim(pending);
    let limits = &session.settings().limits;
    let mut problems = Problems::new(limits);
    for at in pending.changing() {
        let (field, cell) = (&pending.shape.fields[at], &mut pending.cells[at]);
        if cell.is_null() && !field.optional {
            problems.add(&field.value_name, "is required");
        } else if !cell.is_null() && !matches!(field.scalar, Scalar::Secret) {
            let clean = coerce(
                &field.limited_schema(limits),
                field.scalar.to_json(cell),
                &field.name,
                &mut problems,
            );
            if let Some(clean) =
                clean.and_then(|clean| field.to_cell(clean, &field.name, &mut problems))
            {
                *cell = clean;
            }
        }
    }
    problems.into_result()
}

pub(super) async fn targets(
    session: &mut Session,
    pending: &Pending,
    fields: &[usize],
    lifted: bool,
) -> Result<()> {
    let exist = targets_exist(session, pending, fields, lifted).await?;
    if exist { Ok(()) } else { Err(denied(pending.operation())) }
}

/// Whether each of these relations points to a record that exists and, unless lifted, is visible.
pub(crate) async fn targets_exist(
    session: &mut Session,
    pending: &Pending,
    fields: &[usize],
    lifted: bool,
) -> Result<bool> {
    for &at in fields {
        if let (Some(target), Some(id)) =
            (pending.shape.fields[at].target(), pending.cells[at].uuid())
            && !Load::by_id(target, id, lifted).exists(session).await?
        {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Each user that these fields name is in the area, or for a global list exists.
pub(super) async fn members(
    session: &mut Session,
    pending: &Pending,
    fields: &[usize],
) -> Result<()> {
    let table = &pending.shape.table;
    for &at in fields {
        let field = &pending.shape.fields[at];
        let (Scalar::User, Some(user), false) =
            (field.scalar, pending.cells[at].uuid(), field.author)
        else {
            continue;
        };
        let (select, wanted) = if table.in_area && table.name != MEMBERS.name {
            let member = "SELECT m.user_id FROM members m JOIN users u ON u.id = m.user_id
                          WHERE m.area_id = $1 AND m.user_id = $2 AND NOT u.disabled
                            AND (m.status = 'active' OR m.expires_at > $3)";
            (sql!(member, session.area(), user, session.now()), "a member of this area")
        } else {
            (sql!("SELECT id FROM users WHERE id = $1", user), "a known user")
        };
        if session.tx()?.one::<(uuid::Uuid,)>(select).await?.is_none() {
            refuse!("`{}` must be the userId of {wanted}.", field.name);
        }
    }
    Ok(())
}

/// Asked first and not left to the index, so that the answer can name the field and the record.
pub(super) async fn unique(session: &mut Session, pending: &Pending) -> Result<()> {
    let (shape, cells, changing) = (pending.shape, &pending.cells, pending.changing());
    for (at, field) in shape.stored() {
        let Some(among) = field.unique else { continue };
        if cells[at].is_null() || ![at].iter().chain(&among).any(|at| changing.contains(at)) {
            continue;
        }
        let mut clash = vec![
            Condition::Field(at, Test::Compare(Op::Eq, cells[at].clone())),
            Condition::is(ID, cells[ID].clone()).negate(),
        ];
        clash.extend(among.map(|parent| Condition::is(parent, cells[parent].clone())));
        let Some(other) = Load::new(shape, Condition::All(clash), true).first(session).await?
        else {
            continue;
        };
        let (noun, name) = (&shape.noun, &field.value_name);
        let place = among.map(|parent| format!(" under the same {}", shape.fields[parent].name));
        let place = place.unwrap_or_default();
        match other.shown(at) {
            Some(_) => refuse!(
                "Another {noun} already has this {name}{place}: {}. Use that one, or choose another {name}.",
                other.id()
            ),
            None => {
                refuse!("Another {noun} already has this {name}{place}. Choose another {name}.")
            }
        }
    }
    Ok(())
}
