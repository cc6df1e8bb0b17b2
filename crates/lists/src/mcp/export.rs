//! A query tool's `export`: the link, and the rows of the file when the link is used.

mod columns;
mod custom;

use areaway_core::__private::{
    ExportLink, Format, Problems, Produced, Session, Sheet, coerce, is_absent,
};
use areaway_core::{Error, Result, refuse};
use serde_json::{Map, Value as Json, json};
use uuid::Uuid;

use self::columns::Columns;
use self::custom::CustomTypes;
use super::projection::{Level, Selection};
use super::run;
use crate::condition::Condition;
use crate::load::Load;
use crate::operation::Operation;
use crate::position::ID;
use crate::row::Row;
use crate::shape::Shape;

pub(super) const KEY: &str = "export";

/// The rows of an Excel worksheet, less the header.
const MOST_ROWS: usize = 1_048_575;
/// Each statement for ids sorts all matches, so there should be few of them.
const IDS_AT_ONCE: i64 = 10_000;
const RECORDS_AT_ONCE: usize = 256;

/// A result's `export`.
#[derive(serde::Serialize)]
pub(super) struct Export {
    #[serde(flatten)]
    link: ExportLink,
    rows: i64,
}

pub(super) fn schema() -> Json {
    json!({ "type": "string", "enum": ["csv", "xlsx"] })
}

/// The format that the arguments ask for, if any.
pub(super) fn format_in(arguments: &Map<String, Json>, problems: &mut Problems) -> Option<Format> {
    let written = arguments.get(KEY).filter(|written| !is_absent(&schema(), written))?;
    serde_json::from_value(coerce(&schema(), written.clone(), KEY, problems)?).ok()
}

/// The query's usual page, with a link to all its rows.
pub(super) async fn query(
    session: &mut Session,
    selection: Selection,
    mut arguments: Map<String, Json>,
) -> Result<Produced> {
    let rows = count_within_limit(session, &selection).await?;
    arguments.retain(|key, _| !matches!(key.as_str(), "take" | "skip" | "count"));
    let link = session.export_link(selection.shape.tool_name(Operation::Query), arguments)?;
    run::query(session, selection, Some(Export { link, rows })).await
}

async fn count_within_limit(session: &mut Session, selection: &Selection) -> Result<i64> {
    let count = selection.load().count(session).await?;
    let limit = session.settings().limits.export_rows.min(MOST_ROWS);
    if count > limit as i64 {
        refuse!(
            Limit,
            "{count} records match, which is over the limit for one export (export_rows = {limit}). \
             Export them in parts, for example by `createdAt` in `where`."
        );
    }
    Ok(count)
}

/// Every matching row, in the query's order.
pub(super) async fn sheet(
    session: &mut Session,
    shape: &'static Shape,
    arguments: Json,
) -> Result<Sheet> {
    let (selection, format) = read(session, shape, arguments)?;
    let count = count_within_limit(session, &selection).await?;
    let custom = CustomTypes::load(session, &selection).await?;
    let columns = Columns::of(&selection, custom, session.view());
    let mut sheet = Sheet::new(&shape.noun, format, columns.headings())?;

    for skip in (0..count).step_by(IDS_AT_ONCE as usize) {
        let ids = ids_from(session, &selection, skip).await?;
        for ids in ids.chunks(RECORDS_AT_ONCE.min(selection.rows_at_once())) {
            let mut rows = rows_in_order(session, &selection, ids).await?;
            selection.present_values(session, &mut rows).await?;
            // A column says for each row whether a relation has more.
            let mut truncated = Vec::new();
            let related = selection.related(session, &rows, &mut truncated).await?;
            for row in &rows {
                sheet.add(columns.cells(row, &related)).await?;
            }
        }
    }
    Ok(sheet)
}

fn read(session: &Session, shape: &'static Shape, arguments: Json) -> Result<(Selection, Format)> {
    let arguments: Map<String, Json> = serde_json::from_value(arguments)?;
    let mut problems = Problems::new(&session.settings().limits);
    let format = format_in(&arguments, &mut problems);
    let view = session.view();
    let mut selection = Selection::read(shape, Level::Top, arguments, "", view, &mut problems);
    problems.into_result()?;
    // The small default spares a model's context, which a file does not use.
    for (_, nested) in &mut selection.relations {
        if !nested.is_take_given {
            nested.take = Level::Nested.max_take();
        }
    }
    let format = format.ok_or_else(|| Error::internal("an export's link names no format"))?;
    Ok((selection, format))
}

async fn ids_from(session: &mut Session, selection: &Selection, skip: i64) -> Result<Vec<Uuid>> {
    let load = Load { skip, take: Some(IDS_AT_ONCE), only: Some(vec![ID]), ..selection.load() };
    let rows = load.rows(session).await?;
    Ok(rows.iter().map(Row::id).collect())
}

async fn rows_in_order(
    session: &mut Session,
    selection: &Selection,
    ids: &[Uuid],
) -> Result<Vec<Row>> {
    let load = Load {
        filter: Condition::is_among(ID, ids),
        order: Vec::new(),
        skip: 0,
        take: None,
        ..selection.load_with_relations()
    };
    let mut found = load.rows_by_id(session).await?;
    let rows: Option<Vec<Row>> = ids.iter().map(|id| found.remove(id)).collect();
    rows.ok_or_else(|| Error::internal("a record vanished from an export's snapshot"))
}
