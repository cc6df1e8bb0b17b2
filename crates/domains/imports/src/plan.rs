//! Reads the uploads into rows. Nothing here writes, and all but the first look-ups happen outside
//! the transaction.

mod archives;
pub(crate) mod cells;
mod columns;
mod rows;
mod twins;

use std::collections::BTreeMap;
use std::sync::Arc;

use areaway_areas::Member;
use areaway_core::Limits;
use areaway_documents::host::reader;
use areaway_files::File;
use areaway_lists::prelude::*;
use areaway_reader::{Reader, Sheet, Source, TableOptions};
use areaway_terms::parse_currency;
use areaway_uploads::{Upload, received};
use areaway_workflows::{CustomField, Stage, Workflow, stages};

use self::archives::Archives;
use self::cells::{DateOrder, DecimalMark};
use crate::report::Layout;
use crate::row::{Property, Row, quoted};
use crate::tools::Request;

const MOST_ROWS: usize = 5000;

pub(crate) struct Plan {
    /// The spreadsheet's file name.
    pub(crate) source: String,
    pub(crate) layout: Layout,
    /// Each comes after the one that it belongs to.
    pub(crate) rows: Vec<Row>,
}

impl Plan {
    pub(crate) fn has(&self, property: Property) -> bool {
        self.rows.iter().any(|row| row.get(property).is_some())
    }
}

/// What the area and the call's arguments say about the cells.
struct Context {
    workflow: Id<Workflow>,
    stages: Vec<Record<Stage>>,
    members: Vec<Record<Member>>,
    custom_fields: Vec<CustomField>,
    today: Date,
    limits: Limits,
    stage: Option<Id<Stage>>,
    signed: bool,
    columns: BTreeMap<String, String>,
    date_order: Option<DateOrder>,
    decimal_mark: Option<DecimalMark>,
    currency: Option<&'static str>,
}

struct Uploaded {
    id: Id<Upload>,
    name: String,
    file: File,
}

pub(crate) async fn plan(area: &mut Area<Write>, request: &Request) -> Result<Arc<Plan>> {
    const KEY: &str = "plan";
    if let Some(plan) = area.recall(KEY) {
        return Ok(plan);
    }
    let context = context(area, request).await?;
    let table = uploaded(area, request.upload_id).await?;
    let mut zips = Vec::new();
    for id in request.zip_upload_ids.clone().unwrap_or_default() {
        zips.push(uploaded(area, id).await?);
    }
    let options = TableOptions {
        sheet: given(&request.sheet).map(Into::into),
        encoding: given(&request.encoding).map(Into::into),
    };
    let reader = reader(area)?;
    area.outside(KEY, read(reader, table, options, zips, context))
}

fn given(argument: &Option<String>) -> Option<&str> {
    argument.as_deref().map(str::trim).filter(|text| !text.is_empty())
}

async fn context(area: &mut Area<Read>, request: &Request) -> Result<Context> {
    let workflow = area.get(request.workflow_id).await?;
    let stages = stages(area, workflow.id).await?;
    let stage = given(&request.stage_name).map(|name| rows::stage(&stages, name)).transpose();
    let stage = stage.map_err(|why| invalid(format!("`stageName` is {why}.")))?;
    let currency = given(&request.currency).map(parse_currency).transpose();
    let currency = currency.map_err(|why| invalid(format!("`currency`: {why}.")))?;
    let members = area.query(Filter::<Member>::everything()).all().await?;
    Ok(Context {
        workflow: workflow.id,
        stages,
        members,
        custom_fields: workflow.fields().to_vec(),
        today: area.today(),
        limits: area.limits().clone(),
        stage,
        signed: request.signed.unwrap_or(false),
        columns: request.columns.clone().unwrap_or_default(),
        date_order: request.date_order,
        decimal_mark: request.decimal_mark,
        currency,
    })
}

async fn uploaded(area: &mut Area<Read>, id: Id<Upload>) -> Result<Uploaded> {
    let upload = received(area, id).await?;
    Ok(Uploaded { id, name: upload.file_name, file: File::of(area, upload.file.id)? })
}

async fn read(
    reader: Reader,
    table: Uploaded,
    options: TableOptions,
    zips: Vec<Uploaded>,
    context: Context,
) -> Result<Arc<Plan>> {
    let copy = table.file.local_copy().await?;
    let sheets = readable(&table, reader.read_table(Source::Path(copy.path()), options).await)?;
    let mut archives = Archives::default();
    for zip in zips {
        let copy = zip.file.local_copy().await?;
        let files = readable(&zip, reader.list_archive(Source::Path(copy.path())).await)?;
        archives.add(zip.id, files)?;
    }
    let work = move || understand(table.name, sheets, archives, &context);
    tokio::task::spawn_blocking(work).await?.map(Arc::new)
}

fn readable<T>(
    upload: &Uploaded,
    read: Result<Result<T, String>, areaway_reader::Error>,
) -> Result<T> {
    let why = match read {
        Ok(Ok(content)) => return Ok(content),
        Ok(Err(why)) => why,
        Err(areaway_reader::Error::Unreadable(why)) => why.to_string(),
        Err(fault) => return Err(fault.into()),
    };
    Err(invalid(format!("{} cannot be imported. {why}", quoted(&upload.name))))
}

fn understand(
    source: String,
    sheets: Vec<Sheet>,
    mut archives: Archives,
    context: &Context,
) -> Result<Plan> {
    let mut layout = Layout::default();
    let table = columns::find_table(sheets, context, &mut layout)?;
    if table.rows.is_empty() {
        refuse!(InvalidArguments, "{} has no rows below its headers.", quoted(&source));
    }
    if table.rows.len() > MOST_ROWS {
        refuse!(Limit, "One import takes {MOST_ROWS} rows, not {}. Split it.", table.rows.len());
    }
    let mut rows = rows::read(&table, context);
    archives.hand_out(&table, &mut rows, &context.limits, &mut layout)?;
    for row in &mut rows {
        if row.is_signed && row.main_file().is_none() && row.problems.is_empty() {
            let why = "A signed contract needs its file. Name it in a `file` column, and give the \
                       ZIP in zipUploadIds.";
            row.problems.push(why.into());
        }
    }
    twins::mark(context.workflow, &mut rows);
    let rows = twins::parents_first(context.workflow, rows);
    let lacks_currency =
        |row: &Row| row.get(Property::Value).is_some() && row.get(Property::Currency).is_none();
    if rows.iter().any(lacks_currency) {
        layout.notes.push("Some values have no currency. `currency` gives them one.".into());
    }
    Ok(Plan { source, layout, rows })
}

fn invalid(message: String) -> Error {
    Error::refused_as(Code::InvalidArguments, message)
}
