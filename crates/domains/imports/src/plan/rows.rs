//! Turns a table's cells into clean values, and says for each that it cannot what is wrong.

use areaway_cards::Relationship;
use areaway_core::fold;
use areaway_lists::prelude::*;
use areaway_reader::{Cell, SheetRow};
use areaway_terms::{parse_currency, parse_period};
use areaway_workflows::host::yes_or_no;
use areaway_workflows::{FieldKind, SIGNATURE, Stage};

use super::Context;
use super::cells::{self, DateOrder, DecimalMark, Reading, unanimous};
use super::columns::{Column, Table, plain};
use crate::row::{Property, Row, Target, quoted};

const LONGEST_CELL_CHARS: usize = 10_000;
const TOTALS: [&str; 6] = ["total", "totals", "sum", "subtotal", "grandtotal", "summe"];

/// How a column's cells are read.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Text,
    /// Text on one line.
    Name,
    Date,
    Money,
    /// An amount in a custom field.
    Number,
    Currency,
    Period,
    Flag,
    FlagOrDate,
    Email,
    Stage,
    Member,
    Relationship,
}

fn kind_of(target: &Target, context: &Context) -> Kind {
    use Property as P;
    let property = match target {
        Target::Card(property) => property,
        Target::Answer(_) => return Kind::Text,
        Target::Custom(key) => {
            let field = context.custom_fields.iter().find(|field| field.key == *key);
            return match field.map(|field| field.kind) {
                Some(FieldKind::Number) => Kind::Number,
                Some(FieldKind::Date) => Kind::Date,
                Some(FieldKind::Checkbox) => Kind::Flag,
                _ => Kind::Text,
            };
        }
    };
    match property {
        P::Description | P::File | P::Attachments => Kind::Text,
        P::Title | P::Reference | P::Counterparty | P::Jurisdiction | P::Parent => Kind::Name,
        P::DueDate | P::EffectiveDate | P::EndDate | P::NoticeDate => Kind::Date,
        P::NoticeGivenOn | P::SignedOn => Kind::Date,
        P::Value => Kind::Money,
        P::Currency => Kind::Currency,
        P::NoticePeriod | P::Term | P::RenewalTerm => Kind::Period,
        P::AutoRenewal | P::Confidential => Kind::Flag,
        P::Signed => Kind::FlagOrDate,
        P::CounterpartyEmail => Kind::Email,
        P::Stage => Kind::Stage,
        P::Assignee => Kind::Member,
        P::Relationship => Kind::Relationship,
    }
}

/// A column with what its cells, taken together, say about how they are written.
struct Reader<'a> {
    column: &'a Column,
    kind: Kind,
    order: Option<DateOrder>,
    /// The one that the column's cells agree on.
    mark: Option<DecimalMark>,
    context: &'a Context,
}

pub(super) fn read(table: &Table, context: &Context) -> Vec<Row> {
    let readers = readers(table, context);
    // Some programs end each row but the headers with a separator.
    let narrowest = table.rows.iter().map(|row| row.cells.len()).min().unwrap_or(0);
    let header_width = table.headers.cells.len();
    let last_full = table.rows.iter().rposition(|row| filled(row) > 1);

    let mut rows = Vec::new();
    let mut is_below_table = false;
    for (at, cells) in table.rows.iter().enumerate() {
        let mut row = Row { number: cells.number, ..Row::default() };
        for reader in &readers {
            reader.read_into(cells, &mut row);
        }
        let has_surplus = cells.cells.len() > narrowest.max(header_width)
            || cells.cells.iter().skip(header_width).any(|cell| *cell != Cell::Blank);
        is_below_table |=
            last_full.is_some_and(|last| at > last) && cells.number > table.rows[at - 1].number + 1;
        if table.is_csv && has_surplus {
            let why = "It has more cells than there are headers. Put text that holds the separator \
                       in quotation marks.";
            row.problems = vec![why.into()];
        } else if is_below_table || is_total(&row) {
            row.problems = vec!["It looks like a total or a note, and not a contract.".into()];
        } else {
            if filled(cells) == 1 && last_full.is_some() && row.get(Property::Title).is_some() {
                row.warnings.push("It has only a title, and may be a heading or a note.".into());
            }
            complete(&mut row, context);
        }
        rows.push(row);
    }
    rows
}

fn filled(row: &SheetRow) -> usize {
    row.cells.iter().filter(|cell| **cell != Cell::Blank).count()
}

fn is_total(row: &Row) -> bool {
    let title = row.get(Property::Title).map(plain).unwrap_or_default();
    TOTALS.contains(&title.as_str()) && row.get(Property::Counterparty).is_none()
}

fn texts(table: &Table, position: usize) -> impl Iterator<Item = &str> {
    table.rows.iter().filter_map(move |row| match row.cells.get(position) {
        Some(Cell::Text(text)) => Some(text.as_str()),
        _ => None,
    })
}

fn readers<'a>(table: &'a Table, context: &'a Context) -> Vec<Reader<'a>> {
    let orders = |column: &Column| -> Vec<DateOrder> {
        match kind_of(&column.target, context) {
            Kind::Date | Kind::FlagOrDate => {
                texts(table, column.position).filter_map(cells::order_of).collect()
            }
            _ => Vec::new(),
        }
    };
    let sheets_order = unanimous(table.columns.iter().flat_map(orders));
    let mut readers = Vec::new();
    for column in &table.columns {
        let own_order = unanimous(orders(column).into_iter());
        let own_mark = unanimous(texts(table, column.position).filter_map(cells::mark_of));
        readers.push(Reader {
            column,
            kind: kind_of(&column.target, context),
            order: context.date_order.or(own_order).or(sheets_order),
            mark: own_mark,
            context,
        });
    }
    // The currency says which dollar a value is in, so it is read first.
    readers.sort_by_key(|reader| reader.kind != Kind::Currency);
    readers
}

impl Reader<'_> {
    fn read_into(&self, cells: &SheetRow, row: &mut Row) {
        let Some(cell) = cells.cells.get(self.column.position) else { return };
        let header = || quoted(&self.column.header);
        let text = match cells::text(cell) {
            Ok(Some(text)) => text,
            Ok(None) => return,
            Err(why) => {
                row.problems.push(format!("Column {}: {why}.", header()));
                return;
            }
        };
        let target = &self.column.target;
        let is_card_id = *target == Target::Answer(Property::Reference.name().into())
            && text.parse::<Id<()>>().is_ok();
        if cells::is_placeholder(&text) || is_card_id {
            return;
        }
        match self.clean(cell, &text, row) {
            Ok(clean) => row.values.push((target.clone(), clean)),
            Err(why) => {
                row.problems.push(format!("Column {} has {}: {why}.", header(), quoted(&text)));
            }
        }
    }

    fn clean(&self, cell: &Cell, text: &str, row: &mut Row) -> Reading<String> {
        if text.chars().count() > LONGEST_CELL_CHARS {
            return Err(format!("it is longer than {LONGEST_CELL_CHARS} characters"));
        }
        let unit = self.column.unit.as_deref();
        Ok(match self.kind {
            Kind::Text => text.into(),
            Kind::Name => text.split_whitespace().collect::<Vec<_>>().join(" "),
            Kind::Date => cells::date(text, self.order)?.to_string(),
            Kind::Money => self.value(cell, text, row)?.to_string(),
            Kind::Number => {
                let mark = self.context.decimal_mark.or(self.mark);
                let (number, _) = cells::money(&bare(cell), text, mark, self.context.currency)?;
                number.to_string()
            }
            Kind::Currency => cells::currency(text, self.context.currency)?,
            Kind::Period => {
                let period = cells::period(text, unit)?;
                if parse_period(&period).is_err() {
                    let period = quoted(&period);
                    row.warnings.push(format!("No date can be counted from {period}."));
                }
                period
            }
            Kind::Flag => yes_or_no(text).ok_or("write yes or no")?.to_string(),
            Kind::FlagOrDate => match yes_or_no(text) {
                Some(flag) => flag.to_string(),
                None => cells::date(text, self.order)?.to_string(),
            },
            Kind::Email => text.parse::<Email>()?.to_string(),
            Kind::Stage => stage(&self.context.stages, text)?.to_string(),
            Kind::Member => self.member(text)?.to_string(),
            Kind::Relationship => {
                let names = || Relationship::ALL.iter().map(|it| it.name());
                let found = names().find(|name| name.eq_ignore_ascii_case(text));
                let all = || format!("write one of {}", names().collect::<Vec<_>>().join(", "));
                found.ok_or_else(all)?.into()
            }
        })
    }

    /// Also gives the row the value's currency.
    fn value(&self, cell: &Cell, text: &str, row: &mut Row) -> Reading<Decimal> {
        let own = row.get(Property::Currency).map(str::to_owned);
        let in_header = self.column.unit.as_deref().and_then(|unit| parse_currency(unit).ok());
        let stated = own.as_deref().or(in_header);
        let usual = stated.or(self.context.currency);
        let cell = match cell {
            // Such as "kr", for which a default currency could be the wrong one.
            Cell::Number(_, Some(word)) if cells::is_no_currency(word) => {
                if stated.is_none() {
                    return Err(format!(
                        "it is shown with {}; give its currency's code in a `currency` column, or \
                         in the header, as in \"Value (EUR)\"",
                        quoted(word)
                    ));
                }
                bare(cell)
            }
            _ => cell.clone(),
        };
        // Beside 12,50, a price of 1,200 is more likely another country's habit than 1.2.
        let likely = self.mark.filter(|mark| !cells::makes_thousandths(text, *mark));
        let mark = self.context.decimal_mark.or(likely);
        let (amount, named) = cells::money(&cell, text, mark, usual)?;
        if let (Some(own), Some(named)) = (&own, &named)
            && own != named
        {
            return Err(format!("it is in {named}, but the row's currency is {own}"));
        }
        if let Some(currency) = named.as_deref().or(usual) {
            row.fill(Property::Currency, currency.into());
        }
        Ok(amount)
    }

    fn member(&self, text: &str) -> Reading<UserId> {
        let wanted = fold(text);
        let id = text.parse::<UserId>().ok();
        let mut found = self.context.members.iter().filter(|member| {
            Some(member.user_id) == id
                || member.email.as_ref().is_some_and(|email| email.as_str() == wanted)
                || fold(&member.name) == wanted
        });
        match (found.next(), found.next()) {
            (Some(member), None) => Ok(member.user_id),
            (Some(_), Some(_)) => {
                Err("several members have this name; write the email address".into())
            }
            (None, _) => Err("no member of the area has this name or email address".into()),
        }
    }
}

/// The cell without what its format shows beside a number.
fn bare(cell: &Cell) -> Cell {
    match cell {
        Cell::Number(number, _) => Cell::Number(*number, None),
        other => other.clone(),
    }
}

pub(super) fn stage(stages: &[Record<Stage>], name: &str) -> Reading<Id<Stage>> {
    let found = stages.iter().find(|stage| stage.is_named(name) || name.parse() == Ok(stage.id));
    found.map(|stage| stage.id).ok_or_else(|| {
        let names: Vec<_> = stages.iter().map(|stage| quoted(&stage.name)).collect();
        format!("no stage of the workflow, which has {}", names.join(", "))
    })
}

/// Adds what follows from the row's cells together, and from the call's arguments.
fn complete(row: &mut Row, context: &Context) {
    if row.get(Property::Title).is_none() && row.problems.is_empty() {
        row.problems.push("It has no title.".into());
    }
    if let Some(day) = row.date(Property::Signed) {
        row.fill(Property::SignedOn, day.to_string());
    }
    let signed_on = row.date(Property::SignedOn);
    let said = row.get(Property::Signed).map(|cell| cell != "false");
    row.is_signed = said.unwrap_or(context.signed || signed_on.is_some());
    if let Some(day) = signed_on {
        // East of Greenwich it may be tomorrow already.
        if context.today.tomorrow().is_ok_and(|tomorrow| day > tomorrow) {
            row.problems.push(format!("It cannot have been signed on {day}, which is to come."));
        }
        if !row.is_signed {
            row.problems.push("It is marked as not signed, but has a day of signing.".into());
        }
    }

    let is_for_signed =
        |stage: &&Record<Stage>| !stage.exit && stage.requires.iter().any(|it| it == SIGNATURE);
    let for_signed = context.stages.iter().find(is_for_signed).filter(|_| row.is_signed);
    if let Some(stage) = context.stage.or(for_signed.map(|stage| stage.id)) {
        row.fill(Property::Stage, stage.to_string());
    }
}
