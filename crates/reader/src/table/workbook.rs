//! XLSX. Cells are streamed, since a sheet's stated size may be billions of them.

use std::io::Cursor;

use calamine::{DataRef, ExcelDateTime, Reader as _, SheetType, SheetVisible, Style, Xlsx};
use jiff::civil::Date;

use super::{Cell, Grid, MOST_COLUMNS, Sheet};

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

const CURRENCY_SIGNS: [char; 6] = ['€', '£', '¥', '$', '₹', '₩'];

pub(super) fn read(
    file: &[u8],
    wanted: Option<&str>,
    grid: &mut Grid,
) -> Result<Vec<Sheet>, String> {
    let mut workbook: Workbook<'_> = Xlsx::new(Cursor::new(file)).map_err(damaged)?;
    let mut all = workbook.sheets_metadata().to_vec();
    all.retain(|sheet| sheet.typ == SheetType::WorkSheet);
    let mut sheets = Vec::new();
    for sheet in &all {
        let is_wanted = match wanted {
            Some(name) => sheet.name.trim().to_lowercase() == name.trim().to_lowercase(),
            None => sheet.visible == SheetVisible::Visible,
        };
        if is_wanted {
            values(&mut workbook, &sheet.name, grid)?;
            unsaved_results(&mut workbook, &sheet.name, grid)?;
            merged_cells(&mut workbook, &sheet.name, grid)?;
            sheets.push(grid.take_sheet(Some(short(&sheet.name))));
        }
    }
    if sheets.is_empty() {
        let names: Vec<_> = all.iter().take(50).map(|sheet| short(&sheet.name)).collect();
        return Err(format!("Give one of its sheets as `sheet`: {names:?}."));
    }
    Ok(sheets)
}

fn damaged<E>(_: E) -> String {
    "It is not an Excel workbook, or it is damaged. Save it as .xlsx or as \"CSV UTF-8\".".into()
}

/// Excel's own names have at most 31 characters.
fn short(name: &str) -> String {
    name.chars().take(50).collect()
}

fn values(workbook: &mut Workbook<'_>, sheet: &str, grid: &mut Grid) -> Result<(), String> {
    let mut cells = workbook.worksheet_cells_reader(sheet).map_err(damaged)?;
    while let Some((read, style)) = cells.next_cell_with_style_id().map_err(damaged)? {
        let cell = cell(read.get_value(), cells.styles().get(style));
        let (row, column) = read.get_position();
        if cell != Cell::Blank {
            grid.put(row.saturating_add(1), column as usize, cell)?;
        }
    }
    Ok(())
}

fn cell(value: &DataRef<'_>, style: Option<&Style>) -> Cell {
    let format = style.and_then(|style| style.number_format.as_ref());
    let currency = || format.and_then(|format| currency_of(&format.format_code));
    match value {
        DataRef::Empty => Cell::Blank,
        DataRef::SharedString(text) => Cell::text(text),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            Cell::text(text)
        }
        DataRef::Int(number) => Cell::Number(*number as f64, currency()),
        DataRef::Float(number) if number.is_finite() => Cell::Number(*number, currency()),
        DataRef::Float(_) => Cell::Error("is not a finite number".into()),
        DataRef::Bool(flag) => Cell::Bool(*flag),
        DataRef::DateTime(time) => match day_of(time) {
            Some(day) => Cell::Date(day),
            None => Cell::Error("is formatted as a date or time, but holds no date".into()),
        },
        DataRef::Error(error) => {
            Cell::Error(format!("holds the error {:?}", short(&error.to_string())))
        }
    }
}

fn day_of(time: &ExcelDateTime) -> Option<Date> {
    // A formula that copies an empty cell gives day 0.
    if time.is_duration() || !(1.0..2_958_466.0).contains(&time.as_f64()) {
        return None;
    }
    let (year, month, day, ..) = time.to_ymd_hms_milli();
    Date::new(year.try_into().ok()?, month.try_into().ok()?, day.try_into().ok()?).ok()
}

/// The currency in a number format such as `[$€-407]#,##0`, `#,##0 "CHF"` or `£0.00`.
fn currency_of(format: &str) -> Option<String> {
    if let Some((_, rest)) = format.split_once("[$") {
        let named = rest.split(['-', ']']).next()?.trim();
        return (!named.is_empty()).then(|| short(named));
    }
    let mut quoted = format.split('"').skip(1).step_by(2).map(str::trim);
    let is_code = |text: &str| text.len() == 3 && text.bytes().all(|it| it.is_ascii_uppercase());
    let named = quoted.find(|text| is_code(text) || text.contains(CURRENCY_SIGNS));
    named.or_else(|| format.matches(CURRENCY_SIGNS).next()).map(short)
}

/// A program that writes formulas may leave it to Excel to work them out.
fn unsaved_results(
    workbook: &mut Workbook<'_>,
    sheet: &str,
    grid: &mut Grid,
) -> Result<(), String> {
    let mut cells = workbook.worksheet_cells_reader(sheet).map_err(damaged)?;
    while let Some(read) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
        if read.formula.is_some() && matches!(read.value, DataRef::Empty) {
            let why = "has a formula with no saved result; open the file in Excel and save it";
            let (row, column) = read.pos;
            grid.put(row.saturating_add(1), column as usize, Cell::Error(why.into()))?;
        }
    }
    Ok(())
}

/// A cell that spans rows holds for each of them. One that spans columns cannot hold for each.
fn merged_cells(workbook: &mut Workbook<'_>, sheet: &str, grid: &mut Grid) -> Result<(), String> {
    for area in workbook.merge_cells_by_sheet_name(sheet).map_err(damaged)? {
        let top = area.start.0.saturating_add(1);
        let left = area.start.1 as usize;
        let right = (area.end.1 as usize).min(MOST_COLUMNS - 1);
        let Some(first) = grid.get(top, left).cloned() else { continue };
        for row in top..=area.end.0.saturating_add(1) {
            grid.put(row, left, first.clone())?;
            for column in left + 1..=right {
                grid.put(row, column, Cell::Error("is merged with the one to its left".into()))?;
            }
        }
    }
    Ok(())
}
