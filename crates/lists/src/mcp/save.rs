//! Runs the create, update and delete tools.

use areaway_core::__private::{Produced, Rules, Session, Storable};
use areaway_core::{Error, Result, refuse};
use areaway_store::Value;
use serde_json::{Map, Value as Json, json};
use uuid::Uuid;

use super::data::{Data, Nested};
use super::id::Target;
use crate::custom::write::overlay;
use crate::operation::Operation;
use crate::pending::Input;
use crate::position::UPDATED_AT;
use crate::row::Row;
use crate::shape::Shape;
use crate::values::Secret;
use crate::write::guard::load_for;
use crate::write::{delete, save};

pub(super) async fn create(
    session: &mut Session,
    shape: &'static Shape,
    data: Data,
) -> Result<Produced> {
    let row = create_one(session, shape, data.input).await?;
    let mark = session.mark();
    let mut children = Vec::new();
    for nested in data.nested {
        children.push((nested.name, create_nested(session, row.id(), nested).await?));
    }

    // The hooks of later records may have changed earlier ones, such as an order's total.
    let row = save::refreshed(session, row, mark).await?;
    let mut item = row.to_json();
    for (name, created) in children {
        let shown = created.iter().filter(|child| child.is_shown());
        if row.is_shown() {
            item.insert(name.to_owned(), shown.map(Row::to_json).collect());
        }
    }
    Ok(as_result(item))
}

async fn create_one(session: &mut Session, shape: &'static Shape, mut input: Input) -> Result<Row> {
    hash_secrets(shape, &mut input).await?;
    save::create(session, shape, input, Rules::Apply).await
}

/// Each record takes the road that its own create tool would send it on.
async fn create_nested(session: &mut Session, parent: Uuid, nested: Nested) -> Result<Vec<Row>> {
    let Nested { name, relation, records } = nested;
    let mut created = Vec::new();
    for (index, Data { mut input, .. }) in records.into_iter().enumerate() {
        input.values.push((relation.field, parent.into()));
        let outcome = create_one(session, relation.owner(), input).await;
        let row = outcome.map_err(|error| naming(error, &format!("data.{name}[{index}]")))?;
        created.push((row, session.mark()));
    }
    let mut rows = Vec::new();
    for (row, mark) in created {
        rows.push(save::refreshed(session, row, mark).await?);
    }
    Ok(rows)
}

/// Says in a refusal which of the nested records it is about, unless it does so already.
fn naming(error: Error, path: &str) -> Error {
    match error.refusal() {
        Some(message) if !message.contains(&format!("{path}.")) => {
            Error::refused_as(error.code(), format!("In `{path}`: {message}"))
        }
        _ => error,
    }
}

pub(super) async fn update(
    session: &mut Session,
    shape: &'static Shape,
    target: Target,
    data: Data,
) -> Result<Produced> {
    let Data { mut input, blanks, .. } = data;
    hash_secrets(shape, &mut input).await?;
    let row = load_for(session, shape, target.id, Operation::Update, Rules::Apply).await?;
    require_expected(&row, &target)?;
    refuse_blanks(&row, &blanks)?;
    for (position, value) in &mut input.values {
        if shape.custom.is_some_and(|custom| custom.values == *position) {
            overlay(&row.cells[*position], value);
        } else if shape.fields[*position].is_map() {
            merge(&row.cells[*position], value);
        }
    }
    let row = save::update_row(session, row, input, Rules::Apply).await?;
    Ok(as_result(row.to_json()))
}

pub(super) async fn delete(
    session: &mut Session,
    shape: &'static Shape,
    target: Target,
) -> Result<Produced> {
    if target.updated_at.is_some() {
        let row = load_for(session, shape, target.id, Operation::Delete, Rules::Apply).await?;
        require_expected(&row, &target)?;
    }
    delete::delete(session, shape, target.id, Rules::Apply).await?;
    Ok(Produced::Value(json!({ "deletedId": target.id })))
}

fn as_result(item: Map<String, Json>) -> Produced {
    Produced::Value([("item", item)].into_iter().collect())
}

async fn hash_secrets(shape: &Shape, input: &mut Input) -> Result<()> {
    for (position, value) in &mut input.values {
        if shape.fields[*position].is_secret()
            && let Value::Text(plain) = value
        {
            let plain = std::mem::take(plain);
            *value = Secret::hash(plain).await?.into_cell();
        }
    }
    Ok(())
}

fn require_expected(row: &Row, target: &Target) -> Result<()> {
    if target.updated_at.as_ref().is_some_and(|expected| *expected != row.cells[UPDATED_AT]) {
        refuse!(
            Conflict,
            "This {} has changed since the `updatedAt` that you gave, so nothing was done. Read \
             it again, and then decide.",
            row.shape().noun
        );
    }
    Ok(())
}

/// Some models send `""` for what they leave alone, and others for what they clear. Only where
/// the field is empty already, as far as the caller can tell, do the two agree.
fn refuse_blanks(row: &Row, blanks: &[usize]) -> Result<()> {
    let mut doubtful = Vec::new();
    for &position in blanks {
        if !row.is_denied(position) && !row.cells[position].is_null() {
            doubtful.push(format!("`data.{}`", row.shape().fields[position].value_name));
        }
    }
    if !doubtful.is_empty() {
        refuse!(
            InvalidArguments,
            "Empty text is no value for {}. Send null to clear a field, or leave it out to keep it.",
            doubtful.join(", ")
        );
    }
    Ok(())
}

/// Turns the keys that an update names into the whole map. A null in place of them clears it.
fn merge(stored: &Value, changes: &mut Value) {
    let Value::Json(changes) = changes else { return };
    let mut merged = match stored {
        Value::Json(stored) => stored.as_object().cloned().unwrap_or_default(),
        _ => Default::default(),
    };
    for (key, value) in changes.as_object_mut().map(std::mem::take).unwrap_or_default() {
        if value.is_null() {
            merged.shift_remove(&key);
        } else {
            merged.insert(key, value);
        }
    }
    **changes = merged.into();
}
