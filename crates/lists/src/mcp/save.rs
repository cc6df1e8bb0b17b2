//! Runs the create, update and delete tools.

use areaway_core::__private::{Produced, Scalar, Session};
use areaway_core::{FieldType, Result, refuse};
use areaway_store::Value;
use serde_json::json;

use super::data::{Data, Target};
use crate::Secret;
use crate::row::{Row, Sight};
use crate::shape::{Operation, Shape, UPDATED_AT};
use crate::write::{self, Values};

pub(super) async fn create(
    session: &mut Session,
    shape: &'static Shape,
    mut values: Values,
) -> Result<Produced> {
    hash_secrets(shape, &mut values).await?;
    Ok(item(&write::create(session, shape, values, false).await?))
}

pub(super) async fn update(
    session: &mut Session,
    shape: &'static Shape,
    target: Target,
    Data { mut values, blanks }: Data,
) -> Result<Produced> {
    hash_secrets(shape, &mut values).await?;
    let row = write::reach(session, shape, target.id, Operation::Update, false).await?;
    require_expected(&row, &target)?;
    refuse_blanks(&row, &blanks)?;
    for (at, value) in values.iter_mut().filter(|(at, _)| shape.fields[*at].is_map()) {
        merge(&row.cells[*at], value);
    }
    Ok(item(&write::update_row(session, row, values, false).await?))
}

pub(super) async fn delete(
    session: &mut Session,
    shape: &'static Shape,
    target: Target,
) -> Result<Produced> {
    if target.updated_at.is_some() {
        let row = write::reach(session, shape, target.id, Operation::Delete, false).await?;
        require_expected(&row, &target)?;
    }
    write::delete::delete(session, shape, target.id, false).await?;
    Ok(Produced::Value(json!({ "deletedId": target.id })))
}

fn item(row: &Row) -> Produced {
    Produced::Value([("item", row.to_json())].into_iter().collect())
}

async fn hash_secrets(shape: &Shape, values: &mut Values) -> Result<()> {
    for (at, value) in values {
        if let (Scalar::Secret, Value::Text(plain)) = (shape.fields[*at].scalar, &mut *value) {
            let plain = std::mem::take(plain);
            *value = Secret::hash(plain).await?.into_cell();
        }
    }
    Ok(())
}

fn require_expected(row: &Row, target: &Target) -> Result<()> {
    if target.updated_at.as_ref().is_some_and(|expected| *expected != row.cells[UPDATED_AT]) {
        refuse!(
            "This {} has changed since the `updatedAt` that you gave, so nothing was done. Read \
             it again, and then decide.",
            row.shape.noun
        );
    }
    Ok(())
}

/// Some models send `""` for what they leave alone, and others for what they clear. Only where
/// the field is empty already, as far as the caller can tell, do the two agree.
fn refuse_blanks(row: &Row, blanks: &[usize]) -> Result<()> {
    let is_doubtful = |at: &&usize| row.sight[**at] != Sight::Denied && !row.cells[**at].is_null();
    let doubtful = blanks.iter().filter(is_doubtful);
    let names: Vec<_> =
        doubtful.map(|at| format!("`data.{}`", row.shape.fields[*at].value_name)).collect();
    if !names.is_empty() {
        refuse!(
            "Empty text is no value for {}. Send null to clear a field, or leave it out to keep it.",
            names.join(", ")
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
