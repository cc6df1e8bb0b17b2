//! Writes a workbook of one worksheet, a row at a time. It has no way to write a formula.

use std::fs::File;
use std::io::{BufWriter, Write};

use jiff::civil::{DateTime, Time, date};
use jiff::tz::Offset;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{Cell, Row};
use crate::Result;

/// Excel's limit for a cell, in UTF-16 code units.
const MAX_TEXT: usize = 32_767;
/// The significant digits that Excel keeps of a number.
const MAX_DIGITS: usize = 15;
/// Excel takes 1900 for a leap year, so programs disagree about the days before 1 March 1900.
const FIRST_SAFE_DAY: f64 = 61.0;
const SECONDS_A_DAY: f64 = 86_400.0;

// Positions in the `cellXfs` of `styles.xml`.
const TEXT_STYLE: u8 = 1;
const DATE_STYLE: u8 = 2;
const TIME_STYLE: u8 = 3;

const FIXED_PARTS: [(&str, &str); 5] = [
    ("[Content_Types].xml", include_str!("xlsx/content_types.xml")),
    ("_rels/.rels", include_str!("xlsx/package_rels.xml")),
    ("xl/workbook.xml", include_str!("xlsx/workbook.xml")),
    ("xl/_rels/workbook.xml.rels", include_str!("xlsx/workbook_rels.xml")),
    ("xl/styles.xml", include_str!("xlsx/styles.xml")),
];

/// The header stays in view, and the columns are wide enough for a timestamp.
const SHEET_START: &str = r#"<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">
<sheetViews><sheetView workbookViewId="0">
<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>
</sheetView></sheetViews>
<sheetFormatPr defaultColWidth="24" defaultRowHeight="15"/>
<sheetData>"#;
const SHEET_END: &str = "</sheetData></worksheet>";

/// The text in as many cells as it takes.
pub(super) fn cells_for(text: &str) -> Vec<Cell> {
    let mut cells = Vec::new();
    let mut start = 0;
    let mut units = 0;
    for (at, letter) in text.char_indices() {
        if units + letter.len_utf16() > MAX_TEXT {
            cells.push(Cell::Text(text[start..at].to_owned()));
            start = at;
            units = 0;
        }
        units += letter.len_utf16();
    }
    cells.push(Cell::Text(text[start..].to_owned()));
    cells
}

pub(super) fn write(file: &mut File, rows: impl Iterator<Item = Result<Row>>) -> Result<()> {
    let mut zip = ZipWriter::new(file);
    for (name, xml) in FIXED_PARTS {
        zip.start_file(name, SimpleFileOptions::default())?;
        zip.write_all(xml.as_bytes())?;
    }
    zip.start_file("xl/worksheets/sheet1.xml", SimpleFileOptions::default())?;
    write_sheet(BufWriter::new(&mut zip), rows)?;
    zip.finish()?;
    Ok(())
}

fn write_sheet(mut out: impl Write, rows: impl Iterator<Item = Result<Row>>) -> Result<()> {
    out.write_all(SHEET_START.as_bytes())?;
    for (index, row) in rows.enumerate() {
        let number = index + 1;
        write!(out, r#"<row r="{number}">"#)?;
        for (column, cell) in row?.into_iter().enumerate() {
            let Some(cell) = cell else { continue };
            write!(out, r#"<c r="{}{number}"{}</c>"#, letters(column), content(cell))?;
        }
        out.write_all(b"</row>")?;
    }
    out.write_all(SHEET_END.as_bytes())?;
    Ok(out.flush()?)
}

/// A column's name: A to Z, then AA.
fn letters(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    match column / 26 {
        0 => last.to_string(),
        before => format!("{}{last}", letters(before - 1)),
    }
}

/// A cell's further attributes and its value. What Excel would round or misdate is written as text.
fn content(cell: Cell) -> String {
    let typed = match &cell {
        Cell::Text(_) => None,
        Cell::Number(digits) => is_exact(digits).then(|| format!("><v>{digits}</v>")),
        Cell::Boolean(flag) => Some(format!(r#" t="b"><v>{}</v>"#, u8::from(*flag))),
        Cell::Date(day) => dated(day.to_datetime(Time::midnight()), DATE_STYLE),
        Cell::Time(moment) => dated(Offset::UTC.to_datetime(*moment), TIME_STYLE),
    };
    typed.unwrap_or_else(|| {
        let text = escaped(&cell.into_text());
        format!(r#" s="{TEXT_STYLE}" t="inlineStr"><is><t xml:space="preserve">{text}</t></is>"#)
    })
}

fn is_exact(number: &str) -> bool {
    let mantissa = number.chars().take_while(|letter| !matches!(letter, 'e' | 'E'));
    let digits: String = mantissa.filter(char::is_ascii_digit).collect();
    digits.trim_matches('0').len() <= MAX_DIGITS
}

fn dated(moment: DateTime, style: u8) -> Option<String> {
    let day_zero = date(1899, 12, 30).to_datetime(Time::midnight());
    let days = moment.duration_since(day_zero).as_secs_f64() / SECONDS_A_DAY;
    (days >= FIRST_SAFE_DAY).then(|| format!(r#" s="{style}"><v>{days}</v>"#))
}

/// XML cannot hold most control characters, so the format spells them as `_x0007_`. Text that
/// looks like such a spelling has its underscore spelt so in turn.
fn escaped(text: &str) -> String {
    let mut xml = String::with_capacity(text.len());
    for (at, letter) in text.char_indices() {
        match letter {
            '&' => xml.push_str("&amp;"),
            '<' => xml.push_str("&lt;"),
            '>' => xml.push_str("&gt;"),
            '_' if starts_like_an_escape(&text[at..]) => xml.push_str("_x005F_"),
            '\0'..='\u{8}' | '\u{b}'..='\u{1f}' | '\u{fffe}' | '\u{ffff}' => {
                xml.push_str(&format!("_x{:04X}_", u32::from(letter)));
            }
            _ => xml.push(letter),
        }
    }
    xml
}

fn starts_like_an_escape(text: &str) -> bool {
    let code = text.strip_prefix("_x").and_then(|rest| rest.get(..4));
    code.is_some_and(|code| code.bytes().all(|byte| byte.is_ascii_hexdigit()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_keeps_its_value_whole() {
        let number = |digits: &str| Cell::Number(digits.into());
        for (cell, expected) in [
            (number("-12345678901.2345"), "><v>-12345678901.2345</v>"),
            (number("12345678901234.5678"), ">12345678901234.5678</t>"),
            (Cell::Boolean(true), r#" t="b"><v>1</v>"#),
            (Cell::Date(date(2027, 1, 1)), "<v>46388</v>"),
            (Cell::Date(date(1900, 2, 28)), ">1900-02-28</t>"),
            (Cell::Time("2027-01-01T18:00:00Z".parse().unwrap()), "<v>46388.75</v>"),
            (Cell::Text("=A1<2\u{7}_x0041_".into()), ">=A1&lt;2_x0007__x005F_x0041_</t>"),
        ] {
            let written = content(cell);
            assert!(written.contains(expected), "{written}");
        }
    }

    #[test]
    fn long_text_is_divided_between_characters() {
        let start = "a".repeat(MAX_TEXT - 1);
        let cells = cells_for(&format!("{start}😀b"));
        let parts: Vec<String> = cells.into_iter().map(Cell::into_text).collect();
        assert_eq!(parts, [start.as_str(), "😀b"]);
    }

    #[test]
    fn columns_are_named_as_in_excel() {
        assert_eq!([0, 25, 26, 701, 702].map(letters), ["A", "Z", "AA", "ZZ", "AAA"]);
    }
}
