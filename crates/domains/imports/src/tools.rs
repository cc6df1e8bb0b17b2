use std::collections::BTreeMap;
use std::time::Duration;

use areaway_cards::Card;
use areaway_lists::prelude::*;
use areaway_uploads::Upload;
use areaway_workflows::Workflow;

use crate::apply::{Destination, Files, try_row};
use crate::job;
use crate::parts::{each_batch, has_reported};
use crate::plan::cells::{DateOrder, DecimalMark};
use crate::plan::{Plan, plan};
use crate::report::{Import, NewImport, Outcome, Outline, Progress, Report, RowReport};
use crate::row::{Property, Row};

/// A dry run lets other writers in after this many rows.
const ROWS_TRIED_AT_ONCE: usize = 100;
const LONGEST_WAIT_SECONDS: u32 = 25;

#[input]
pub(crate) struct Request {
    pub(crate) workflow_id: Id<Workflow>,
    /// The CSV or XLSX file.
    pub(crate) upload_id: Id<Upload>,
    /// ZIPs of the contracts that the column `file` names.
    #[garde(length(max = 20))]
    pub(crate) zip_upload_ids: Option<Vec<Id<Upload>>>,
    /// For rows that name none.
    #[garde(length(chars, max = 100))]
    pub(crate) stage_name: Option<String>,
    /// Admins only: the contracts are signed already, as is any row with a signedOn date.
    pub(crate) signed: Option<bool>,
    /// Header to card field, `custom.KEY`, `answers.KEY` or `ignore`, where the guess is wrong.
    pub(crate) columns: Option<BTreeMap<String, String>>,
    /// If the workbook has several.
    #[garde(length(chars, max = 100))]
    pub(crate) sheet: Option<String>,
    /// Of a CSV that is not UTF-8, such as windows-1252.
    #[garde(length(chars, max = 40))]
    pub(crate) encoding: Option<String>,
    /// How to read an ambiguous date such as 03/04/2025.
    pub(crate) date_order: Option<DateOrder>,
    /// The decimal separator, for an ambiguous number such as 1.200.
    pub(crate) decimal_mark: Option<DecimalMark>,
    /// For values that name none.
    #[garde(length(chars, max = 20))]
    pub(crate) currency: Option<String>,
    /// How many of a dry run's items to skip, for pagination.
    skip: Option<u32>,
}

/// Imports up to 5,000 spreadsheet rows as cards, with their counterparties and files, in a job;
/// follow it with `import_status`. Try dryRun first: it reports each row, and the uploads can be
/// used again. Importing again updates the same cards, best by a `reference` column, and keeps
/// people's edits.
#[tool(title = "Import contracts", role = Member, list = Card,
       read_only = false, destructive = false, idempotent = false, open_world = false)]
async fn card_import(area: &mut Area<Write>, input: Request) -> Result<Report> {
    let plan = plan(area, &input).await?;
    require_rights(area, &plan)?;
    let destination = Destination { workflow: input.workflow_id, source: plan.source.clone() };
    let rows = plan.rows.len();
    let layout = plan.layout.clone();

    if area.is_asked_for_dry_run() {
        let reports = rehearse(area, &destination, &plan.rows).await?;
        confirm_signed(area, &plan);
        return Report::new(Progress::Checked, rows, layout, reports, input.skip, area.limits());
    }

    confirm_signed(area, &plan);
    let new = NewImport { row_count: rows.try_into()?, layout: Json(layout.clone()) };
    let import = area.create(new).await?;
    job::queue(area, &import, &destination, &plan.rows).await?;
    let faulty = plan.rows.iter().filter(|row| !row.problems.is_empty());
    let known = faulty.map(|row| RowReport::new(row, Outcome::Failed, &row.problems)).collect();
    let mut report = Report::new(Progress::Running, rows, layout, known, None, area.limits())?;
    report.import_id = Some(import.id);
    Ok(report)
}

/// A job has no token, so the scopes and switches of the tools that it stands in for are checked
/// here.
fn require_rights(area: &Area<Write>, plan: &Plan) -> Result<()> {
    let mut needed = vec!["list_card_create", "list_card_update"];
    if plan.has(Property::Counterparty) || plan.has(Property::CounterpartyEmail) {
        needed.push("list_contact_create");
    }
    if plan.has(Property::Stage) {
        needed.push("card_move");
    }
    if plan.rows.iter().any(|row| !row.files.is_empty()) {
        needed.extend(["document_create", "document_add_version"]);
    }
    if plan.rows.iter().any(|row| row.is_signed) {
        if !area.caller().is(Role::Admin) {
            refuse!(
                RoleTooLow,
                "Only an admin imports contracts as signed. Ask one, or leave out `signed` and map \
                 the columns for signed and signedOn to `ignore`."
            );
        }
        needed.push("signature_record");
    }
    let permissions = area.permissions();
    for tool in needed {
        let permission = permissions.iter().find(|permission| permission.tool == tool);
        let Some(permission) = permission.filter(|it| it.missing_role.is_none()) else {
            refuse!(Denied, "This import does the work of `{tool}`, which you may not use here.");
        };
        if let Some(scope) = permission.missing_scopes.first() {
            refuse!(MissingScope, "This import needs the scope `{scope}`, which your token lacks.");
        }
    }
    Ok(())
}

fn confirm_signed(area: &mut Area<Write>, plan: &Plan) {
    let signed = plan.rows.iter().filter(|row| row.is_signed && row.problems.is_empty()).count();
    if signed > 0 {
        area.require_consent(format!(
            "The contracts in {signed} of the rows of {:?} are recorded as signed elsewhere. They \
             need no approval, and their files can never be deleted.",
            plan.source
        ));
    }
}

/// Writes the rows as the job would, so that every rule and hook has its say.
async fn rehearse(
    area: &mut Area<Write>,
    destination: &Destination,
    rows: &[Row],
) -> Result<Vec<RowReport>> {
    let reserve = Duration::from_secs(area.limits().call_seconds) / 4;
    let mut reports = Vec::new();
    for (number, batch) in rows.chunks(ROWS_TRIED_AT_ONCE).enumerate() {
        let key = format!("batch {number}");
        if let Some(known) = area.recall::<Vec<RowReport>>(&key) {
            reports.extend(known);
            continue;
        }
        let mut tried = Vec::new();
        for row in batch {
            if row.problems.is_empty() && area.time_left() < reserve {
                let why = "Its cells are in order, but there was no time to try it.".to_owned();
                tried.push(RowReport::new(row, Outcome::Unchecked, &[why]));
            } else {
                tried.push(try_row(area, destination, row, Files::LeftPacked).await?.report);
            }
        }
        // This rolls the batch back and keeps its reports.
        reports.extend(area.outside(key, async move { Ok(tried) })?);
    }
    Ok(reports)
}

#[input]
struct Ask {
    import_id: Id<Import>,
    /// How long to wait for the end; 25 by default and at most.
    wait_seconds: Option<u32>,
    /// How many items to skip, for pagination.
    skip: Option<u32>,
}

/// Gives the progress of one of your imports and what became of each row so far.
#[tool(title = "Check an import", role = Member, list = Card,
       read_only = true, destructive = false, idempotent = true, open_world = false)]
async fn import_status(area: &mut Area<Read>, input: Ask) -> Result<Report> {
    let import = area.find(input.import_id).await?;
    let caller = area.caller();
    let Some(import) = import.filter(|it| it.author_id == caller.id() || caller.is(Role::Admin))
    else {
        refuse!(NotFound, "You have no such import in this area. One is kept for 30 days.");
    };
    let rows = usize::try_from(import.row_count)?;
    if !has_reported(area, import.id, rows).await? {
        let seconds = input.wait_seconds.unwrap_or(LONGEST_WAIT_SECONDS).min(LONGEST_WAIT_SECONDS);
        area.wait_up_to(Duration::from_secs(seconds.into()))?;
    }

    // The reports are read twice, so that only those in the result are ever held together.
    let mut outline = Outline::default();
    each_batch(area, import.id, &mut |batch| outline.add(&batch)).await?;
    let status = if outline.rows() < rows { Progress::Running } else { Progress::Done };
    let layout = import.layout.0.clone();
    let mut unfilled = outline.report(status, rows, layout, input.skip, area.limits())?;
    let mut fill = |batch: Vec<RowReport>| -> Result<()> {
        unfilled.fill_from(batch);
        Ok(())
    };
    each_batch(area, import.id, &mut fill).await?;
    let mut report = unfilled.finish();
    report.import_id = Some(import.id);
    Ok(report)
}
