//! Checks the custom fields of a row that is about to be written, and keeps their index.

use std::collections::{HashMap, HashSet};

use areaway_core::__private::{Problems, Session, child};
use areaway_core::Result;
use areaway_store::Value;
use serde_json::Value as Json;

use super::declared::Declarations;
use super::{CustomValues, FIELD, index, plain};
use crate::condition::Condition;
use crate::pending::Pending;
use crate::position::ID;

/// Turns the keys that an update names into the whole map. Its nulls are left for [`settle`].
pub(crate) fn overlay(stored: &Value, changes: &mut Value) {
    let Value::Json(changes) = changes else { return };
    let mut all = values_in(stored);
    all.extend(changes.as_object().cloned().unwrap_or_default());
    **changes = Json::Object(all);
}

/// Brings each value that changes into the clean form of its type. `path` is that of the row.
pub(crate) async fn settle(session: &mut Session, pending: &mut Pending, path: &str) -> Result<()> {
    let shape = pending.shape();
    let Some(custom) = shape.custom else { return Ok(()) };
    let stored = pending.before.as_ref().map(|row| &row.cells[custom.values]);
    if stored == Some(&pending.cells[custom.values]) {
        return Ok(());
    }
    let held = stored.map(values_in).unwrap_or_default();
    let mut values = values_in(&pending.cells[custom.values]);
    if !values.is_empty() {
        let owner = Condition::is(ID, pending.cells[custom.owner].clone());
        let declarations = Declarations::load(session, shape, owner).await?;
        let mut problems = Problems::default();
        values = cleaned(&held, values, &declarations, &child(path, FIELD), &mut problems);
        problems.into_result()?;
    }

    let has_values = !values.is_empty();
    pending.cells[custom.index] = Value::from(has_values.then(|| index::of(&values)));
    pending.cells[custom.values] = Value::from(has_values.then_some(Json::Object(values)));
    Ok(())
}

fn values_in(cell: &Value) -> CustomValues {
    match cell {
        Value::Json(json) => json.as_object().cloned().unwrap_or_default(),
        _ => CustomValues::new(),
    }
}

/// A value that stays is not checked, so it outlives the declaration of its field.
fn cleaned(
    held: &CustomValues,
    given: CustomValues,
    declarations: &Declarations,
    path: &str,
    problems: &mut Problems,
) -> CustomValues {
    let (mut values, changes): (CustomValues, CustomValues) =
        given.into_iter().partition(|(key, value)| held.get(key) == Some(value));
    let held_keys: HashMap<String, &String> = held.keys().map(|key| (plain(key), key)).collect();
    let mut seen = HashSet::new();
    for (key, written) in changes {
        let own_path = child(path, &key);
        if !seen.insert(plain(&key)) {
            problems.add(&own_path, "is given twice");
            continue;
        }
        let is_blank = written.as_str().is_some_and(|text| text.trim().is_empty());
        if let Some(held_key) = held_keys.get(&plain(&key)) {
            values.shift_remove(held_key.as_str());
            if written.is_null() {
                continue;
            }
            if is_blank {
                let problem = "is empty text; send null to clear it, or leave it out to keep it";
                problems.add(&own_path, problem);
            }
        }
        let Some(meaning) = declarations.meanings(&key, path, problems).first() else { continue };
        if written.is_null() || is_blank {
            continue;
        }
        if let Some(clean) = meaning.key.read(written, &own_path, problems) {
            values.insert(meaning.key.key.clone(), clean);
        }
    }
    values
}
