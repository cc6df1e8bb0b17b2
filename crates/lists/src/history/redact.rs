//! Takes from a replayed result what the caller may no longer read.

use areaway_core::__private::Session;
use areaway_core::Result;
use areaway_store::tree::Expr;
use serde_json::{Map, Value as Json};
use uuid::Uuid;

use crate::catalog;
use crate::compile::{At, Compiler};
use crate::load::Load;
use crate::row::Sight;
use crate::shape::Source;

pub(crate) async fn redact(
    session: &mut Session,
    result: &mut Json,
    mentions: &[(String, Uuid)],
) -> Result<()> {
    for (list, id) in mentions {
        let Some(shape) = catalog::named(list) else { continue };
        let today = Load::by_id(shape, *id, true).first(session).await?;
        let (view, at) = (session.view(), At::root(shape));
        let mut compiler = Compiler::new(view);
        // With the record gone, only what holds for every record can be vouched for.
        let shown = match &today {
            Some(row) => row.is_shown(),
            None => {
                shape.in_read_scope(view) && matches!(compiler.visible(at)?, Expr::Always(true))
            }
        };
        // An effect's sentence may tell of the record, and cannot be taken apart.
        if !shown
            && today.is_some()
            && let Some(result) = result.as_object_mut()
        {
            result.shift_remove("effects");
        }
        let mut denied = Vec::new();
        for (number, field) in shape.numbered().filter(|(_, field)| field.children().is_none()) {
            let key = match field.source {
                Source::Via { relation, .. } => relation,
                _ => number,
            };
            let readable = match &today {
                Some(row) => row.sight[number] == Sight::Shown && row.sight[key] != Sight::Denied,
                None => {
                    shape.sight(field, view) == (Sight::Shown, false)
                        && matches!(compiler.target_visible(at, key)?, Expr::Always(true))
                }
            };
            denied.extend((!readable).then_some(&field.value_name));
        }
        let computed =
            shape.fields.iter().filter(|field| matches!(field.source, Source::Computed(_)));
        let computed: Vec<_> = computed.map(|field| &field.name).collect();
        each_mention(result, &id.to_string(), &|record| {
            let size = record.len();
            record.retain(|key, _| key == "id" || (shown && !denied.contains(&key)));
            // They were computed from what has just been taken out.
            if record.len() < size {
                record.retain(|key, _| !computed.contains(&key));
            }
        });
    }
    Ok(())
}

fn each_mention(json: &mut Json, id: &str, change: &impl Fn(&mut Map<String, Json>)) {
    match json {
        Json::Array(items) => items.iter_mut().for_each(|item| each_mention(item, id, change)),
        Json::Object(object) => {
            // A tool's own struct may hold the id too, and has required keys of its own.
            if object.get("id").is_some_and(|own| own == id) && object.contains_key("createdAt") {
                change(object);
            }
            object.values_mut().for_each(|value| each_mention(value, id, change));
        }
        _ => {}
    }
}
