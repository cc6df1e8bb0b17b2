//! Finds the sheet and the row of headers, and what each column stands for.

use areaway_core::unaccent;
use areaway_lists::prelude::*;
use areaway_reader::{Cell, Sheet, SheetRow};
use areaway_terms::parse_currency;

use super::{Context, cells, invalid};
use crate::report::Layout;
use crate::row::{Property, Target, clip, quoted};

/// The headers are among this many rows from the top.
const ROWS_SEARCHED: usize = 20;
const MOST_MAPPINGS: usize = 200;

/// The headers that stand for a property besides its own name, as [`plain`] gives them.
fn synonyms(property: Property) -> &'static str {
    match property {
        Property::Title => {
            "name contract agreement contractname contracttitle agreementname agreementtitle \
             subject"
        }
        Property::Reference => {
            "id ref refno referenceno referencenumber contractid contractno contractnumber \
             contractref contractreference agreementid agreementno agreementnumber externalid \
             cardid"
        }
        Property::Stage => "stagename status contractstatus state",
        Property::Counterparty => {
            "counterpartyname party otherparty vendor vendorname supplier suppliername customer \
             customername client clientname company companyname partner"
        }
        Property::CounterpartyEmail => "email contactemail vendoremail supplieremail customeremail",
        Property::Assignee => {
            "assigneeid assigneeemail assignedto owner owneremail contractowner responsible"
        }
        Property::Description => "notes note comments comment summary remarks details",
        Property::Value => "amount contractvalue totalvalue totalcontractvalue tcv price total",
        Property::Currency => "currencycode ccy",
        Property::DueDate => "due deadline",
        Property::EffectiveDate => "effective start startdate commencementdate validfrom",
        Property::EndDate => "end expiry expirydate expiration expirationdate expires validuntil",
        Property::NoticeDate => "noticedeadline noticeby",
        Property::NoticePeriod => "notice terminationnotice",
        Property::Term => "duration initialterm contractterm",
        Property::AutoRenewal => "autorenew autorenews automaticrenewal evergreen",
        Property::RenewalTerm => "renewalperiod",
        Property::NoticeGivenOn => "noticegiven",
        Property::Jurisdiction => "governinglaw law",
        Property::Confidential => "isconfidential private",
        Property::Parent => "parentid parentreference parentcontract",
        Property::Relationship => "relation",
        Property::File => {
            "files filename filepath path document documents documentname contractfile pdf"
        }
        Property::Attachments => "attachment exhibits annexes",
        Property::Signed => "issigned executed",
        Property::SignedOn => "signeddate datesigned signaturedate signingdate executiondate",
    }
}

pub(super) struct Column {
    /// From 0.
    pub(super) position: usize,
    pub(super) header: String,
    /// What the header has in brackets, as in "Term (months)".
    pub(super) unit: Option<String>,
    pub(super) target: Target,
}

pub(super) struct Table {
    pub(super) columns: Vec<Column>,
    pub(super) headers: SheetRow,
    /// Those below the headers.
    pub(super) rows: Vec<SheetRow>,
    pub(super) is_csv: bool,
}

impl Table {
    pub(super) fn column(&self, property: Property) -> Option<&Column> {
        self.columns.iter().find(|column| column.target == Target::Card(property))
    }
}

/// Why a column is taken for a target. Where two are taken for the same, the first of these wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reason {
    Mapped,
    Named,
    Synonym,
}

/// The `columns` argument: plain headers with their targets, or none for `ignore`.
type Mapping = Vec<(String, Option<Target>)>;

/// Letters and digits only, so that "Start date", `start_date` and `startDate` are the same.
pub(super) fn plain(text: &str) -> String {
    let letters: String = unaccent(text).chars().filter(|it| it.is_alphanumeric()).collect();
    if letters.is_empty() { text.trim().into() } else { letters }
}

pub(super) fn find_table(
    sheets: Vec<Sheet>,
    context: &Context,
    layout: &mut Layout,
) -> Result<Table> {
    let mapping = mapping(context)?;
    let mut fitting = Vec::new();
    let mut others = Vec::new();
    for sheet in sheets.into_iter().filter(|sheet| !sheet.rows.is_empty()) {
        match header_row(&sheet, &mapping, context) {
            Some(at) => fitting.push((sheet, at)),
            None => others.push(sheet),
        }
    }
    if fitting.len() > 1 {
        let names = names(fitting.iter().map(|(sheet, _)| sheet));
        refuse!(InvalidArguments, "Several sheets could be meant. Give one as `sheet`: {names}.");
    }
    let Some((mut sheet, at)) = fitting.pop() else { return Err(no_title(&others)) };
    if !others.is_empty() {
        layout.notes.push(format!("These sheets are not read: {}.", names(others.iter())));
    }

    let mut rows = sheet.rows.split_off(at);
    let headers = rows.remove(0);
    if at > 0 {
        layout
            .notes
            .push(format!("The rows above the headers in row {} are not read.", headers.number));
    }
    // A printed report repeats its headers on each page.
    rows.retain(|row| row.cells != headers.cells);
    let columns = columns(&headers, &mapping, context)?;
    let table = Table { columns, headers, rows, is_csv: sheet.name.is_none() };
    describe(&table, &mapping, layout);
    Ok(table)
}

fn names<'a>(sheets: impl Iterator<Item = &'a Sheet>) -> String {
    let names = sheets.filter_map(|sheet| sheet.name.as_deref()).take(20);
    names.map(quoted).collect::<Vec<_>>().join(", ")
}

fn no_title(sheets: &[Sheet]) -> Error {
    let top = sheets.iter().take(1).flat_map(|sheet| sheet.rows.iter().take(ROWS_SEARCHED).rev());
    let Some(widest) = top.max_by_key(|row| headers_in(row).count()) else {
        return invalid("The spreadsheet is empty.".into());
    };
    let seen: Vec<_> = headers_in(widest).take(30).map(|(_, header)| quoted(&header)).collect();
    invalid(format!(
        "No column is headed title. Row {} has {}. Say what each is in `columns`, such as \
         {{\"Vertrag\": \"title\"}}.",
        widest.number,
        seen.join(", ")
    ))
}

fn mapping(context: &Context) -> Result<Mapping> {
    if context.columns.len() > MOST_MAPPINGS {
        refuse!(Limit, "`columns` takes at most {MOST_MAPPINGS} headers.");
    }
    let mut mapping = Vec::new();
    for (header, field) in &context.columns {
        let target = match field.trim().split_once('.') {
            Some(("answers", key)) if !key.is_empty() => Some(Target::Answer(clip(key))),
            _ => target_named(field, context).map(|(target, _)| target),
        };
        if target.is_none() && plain(field) != "ignore" {
            let mut fields: Vec<_> = Property::ALL.iter().map(ToString::to_string).collect();
            fields.extend(context.custom_fields.iter().map(|it| format!("custom.{}", it.key)));
            refuse!(
                InvalidArguments,
                "`columns` maps {} to {}, which is no field. Map each header to one of: {}, \
                 answers.KEY, ignore.",
                quoted(header),
                quoted(field),
                fields.join(", ")
            );
        }
        mapping.push((plain(&clip(header)), target));
    }
    Ok(mapping)
}

fn target_named(name: &str, context: &Context) -> Option<(Target, Reason)> {
    let name = plain(name);
    let mut properties = Property::ALL.iter().copied();
    if let Some(property) = properties.find(|it| it.name().eq_ignore_ascii_case(&name)) {
        return Some((Target::Card(property), Reason::Named));
    }
    for field in &context.custom_fields {
        let key = plain(&field.key);
        let is_label = field.label.as_deref().is_some_and(|label| plain(label) == name);
        if is_label || name == key || name == format!("custom{key}") {
            return Some((Target::Custom(field.key.clone()), Reason::Named));
        }
    }
    let property = Property::ALL.iter().copied().find(|it| is_synonym(*it, &name))?;
    Some((Target::Card(property), Reason::Synonym))
}

fn is_synonym(property: Property, plain: &str) -> bool {
    synonyms(property).split(' ').any(|synonym| synonym == plain)
}

/// "Value (EUR)" as its name and its unit.
fn without_unit(header: &str) -> Option<(&str, &str)> {
    let (name, unit) = header.strip_suffix([')', ']'])?.rsplit_once(['(', '['])?;
    Some((name, unit.trim()))
}

fn guess(header: &str, mapping: &Mapping, context: &Context) -> Option<(Target, Reason)> {
    let name = plain(header);
    if let Some((_, target)) = mapping.iter().find(|(mapped, _)| *mapped == name) {
        return target.clone().map(|target| (target, Reason::Mapped));
    }
    if let Some(found) = target_named(header, context) {
        return Some(found);
    }
    let (name, unit) = without_unit(header)?;
    let (target, _) = target_named(name, context)?;
    // "Value (thousands)" is not the value.
    let is_scaled = target == Target::Card(Property::Value) && parse_currency(unit).is_err();
    (!is_scaled).then_some((target, Reason::Synonym))
}

fn headers_in(row: &SheetRow) -> impl Iterator<Item = (usize, String)> {
    let cells = row.cells.iter().enumerate();
    cells.filter_map(|(position, cell)| Some((position, clip(&cells::text(cell).ok()??))))
}

/// The first of the rows that have a title column and the most known headers.
fn header_row(sheet: &Sheet, mapping: &Mapping, context: &Context) -> Option<usize> {
    let mut best = None;
    let mut most = 0;
    for (at, row) in sheet.rows.iter().take(ROWS_SEARCHED).enumerate() {
        let guesses = headers_in(row).filter_map(|(_, header)| guess(&header, mapping, context));
        let targets: Vec<_> = guesses.map(|(target, _)| target).collect();
        if targets.len() > most && targets.contains(&Target::Card(Property::Title)) {
            best = Some(at);
            most = targets.len();
        }
    }
    best
}

fn columns(headers: &SheetRow, mapping: &Mapping, context: &Context) -> Result<Vec<Column>> {
    for given in context.columns.keys() {
        if !headers_in(headers).any(|(_, header)| plain(&header) == plain(&clip(given))) {
            let row = headers.number;
            refuse!(InvalidArguments, "`columns` names {}, which row {row} lacks.", quoted(given));
        }
    }
    let mut guesses = Vec::new();
    for (position, header) in headers_in(headers) {
        if let Some((target, reason)) = guess(&header, mapping, context) {
            let unit = without_unit(&header).map(|(_, unit)| unit.to_owned());
            guesses.push((reason, Column { position, header, unit, target }));
        }
    }
    guesses.sort_by_key(|(reason, _)| *reason);

    let mut taken = Vec::<(Reason, Column)>::new();
    for (reason, column) in guesses {
        match taken.iter().find(|(_, other)| other.target == column.target) {
            None => taken.push((reason, column)),
            Some((same, other)) if *same == reason => refuse!(
                InvalidArguments,
                "The columns {} and {} could both be {}. Rename one, or say in `columns` what each \
                 is, or `ignore`.",
                quoted(&other.header),
                quoted(&column.header),
                column.target.name()
            ),
            Some(_) => {}
        }
    }
    let mut columns: Vec<_> = taken.into_iter().map(|(_, column)| column).collect();
    columns.extend(second_use_of_reference(&columns));
    columns.sort_by_key(|column| column.position);
    Ok(columns)
}

/// A card has no field for a contract's number. So a custom field for one also identifies the
/// row, and without such a field the number is kept among the answers.
fn second_use_of_reference(columns: &[Column]) -> Option<Column> {
    let reference = Target::Card(Property::Reference);
    let (column, target) = match columns.iter().find(|column| column.target == reference) {
        Some(column) => (column, Target::Answer(reference.name())),
        None => {
            let is_number = |column: &&Column| {
                matches!(column.target, Target::Custom(_))
                    && is_synonym(Property::Reference, &plain(&column.header))
            };
            (columns.iter().find(is_number)?, reference)
        }
    };
    let is_free = columns.iter().all(|other| other.target != target);
    let header = column.header.clone();
    is_free.then_some(Column { position: column.position, header, unit: None, target })
}

fn describe(table: &Table, mapping: &Mapping, layout: &mut Layout) {
    let width = table.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let headers: Vec<_> = headers_in(&table.headers).collect();
    for position in 0..width.max(table.headers.cells.len()) {
        let header = headers.iter().find(|(at, _)| *at == position).map(|(_, header)| header);
        let column = table.columns.iter().find(|column| column.position == position);
        let is_filled =
            |row: &SheetRow| row.cells.get(position).is_some_and(|it| *it != Cell::Blank);
        match (column, header) {
            (Some(column), _) => {
                layout.columns.insert(column.header.clone(), column.target.name());
            }
            (None, Some(header)) if mapping.contains(&(plain(header), None)) => {}
            (None, Some(header)) => layout.ignored_columns.push(header.clone()),
            (None, None) if table.rows.iter().any(is_filled) => {
                layout.ignored_columns.push(format!("column {}, with no header", position + 1));
            }
            (None, None) => {}
        }
    }
}
