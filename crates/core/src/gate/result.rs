//! Gives a handler's value its final form, within the size limit.

use serde_json::{Map, Value as Json, json};

use super::call::Request;
use crate::schema::without_nulls;
use crate::session::Session;
use crate::tool::Produced;
use crate::{Error, Result, refuse};

/// Room for the note that says why a result was cut.
const NOTE_BYTES: usize = 400;

/// The result's JSON.
pub(super) fn shape(
    session: &mut Session,
    request: &Request<'_>,
    produced: Produced,
) -> Result<String> {
    let whole = match produced {
        Produced::Text(text) => text,
        Produced::Value(value) => serde_json::to_string(&complete(session, request, value)?)?,
    };
    let limit = session.settings().limits.result_bytes;
    if whole.len() <= limit {
        return Ok(whole);
    }
    let mut result = serde_json::from_str(&whole)?;
    let reason = format!("The result would pass the size limit (result_bytes = {limit}).");
    let advice = match session.rights.write {
        true => abridge(&mut result, limit),
        false => end_early(&mut result, limit),
    };
    match advice {
        Some(advice) => result.insert("note".into(), format!("{reason} {advice}").into()),
        None => refuse!("{reason} Ask for less: fewer `fields`, or a smaller nested `take`."),
    };
    Ok(serde_json::to_string(&result)?)
}

/// Drops nulls, and adds the effects and what a dry run reports.
fn complete(
    session: &mut Session,
    request: &Request<'_>,
    value: Json,
) -> Result<Map<String, Json>> {
    let (schema, is_record) = &request.entry.tool.output;
    let mut value = if *is_record { json!({ "item": value }) } else { value };
    without_nulls(schema, &mut value);
    let Json::Object(mut result) = value else {
        return Err(Error::internal("a tool's result is not an object"));
    };
    if request.arguments.dry_run {
        let work = &mut session.work;
        result.insert("dryRun".into(), true.into());
        result.insert("changes".into(), serde_json::to_value(&work.shown)?);
        result.extend(work.withheld.take().map(|sent| ("request".into(), sent)));
    }
    let effects = session.work.effects.sentences();
    if !effects.is_empty() {
        result.insert("effects".into(), effects.into());
    }
    Ok(result)
}

/// Ends a page after the items that fit, if any does.
fn end_early(result: &mut Map<String, Json>, limit: usize) -> Option<String> {
    let kept = keep_what_fits(result, "items", limit).filter(|kept| *kept > 0)?;
    result.insert("hasMore".into(), true.into());
    Some(format!(
        "The page ends after {kept} items. Skip those for the rest, or ask for fewer `fields`."
    ))
}

/// A write has happened, so it is never refused for the size of its result.
fn abridge(result: &mut Map<String, Json>, limit: usize) -> Option<String> {
    let changes = result.get_mut("changes").and_then(Json::as_array_mut);
    for change in changes.into_iter().flatten().filter_map(Json::as_object_mut) {
        change.retain(|key, _| key != "before" && key != "after");
    }
    if size(result) + NOTE_BYTES > limit
        && let Some(Json::Object(item)) = result.get_mut("item")
    {
        item.retain(|key, _| key == "id");
    }
    keep_what_fits(result, "changes", limit);
    keep_what_fits(result, "items", limit);
    keep_what_fits(result, "effects", limit);
    Some("Details are left out; query the records for them.".into())
}

fn keep_what_fits(result: &mut Map<String, Json>, key: &str, limit: usize) -> Option<usize> {
    let mut items = std::mem::take(result.get_mut(key)?.as_array_mut()?);
    let mut total = size(result) + NOTE_BYTES;
    let fits = |item: &&Json| {
        total += size(item) + 1;
        total <= limit
    };
    let kept = items.iter().take_while(fits).count();
    items.truncate(kept);
    result[key] = items.into();
    Some(kept)
}

fn size(value: &impl serde::Serialize) -> usize {
    serde_json::to_vec(value).map_or(usize::MAX, |bytes| bytes.len())
}
