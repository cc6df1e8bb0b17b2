//! CSV, as spreadsheet programs save it.

use std::collections::BTreeMap;

use csv::{ReaderBuilder, StringRecord};
use encoding_rs::{Encoding, UTF_8};

use super::{Cell, Grid};

/// Of those that fit equally well, the last is taken.
const DELIMITERS: [u8; 4] = [b'|', b'\t', b';', b','];
const ROWS_SAMPLED: usize = 50;
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

pub(super) fn read(file: &[u8], encoding: Option<&str>, grid: &mut Grid) -> Result<(), String> {
    // With one kind of line end, the blank lines that the parser skips can be counted.
    let text = decode(file, encoding)?.replace("\r\n", "\n").replace('\r', "\n") + "\n";
    let (delimiter, text) = match declared_delimiter(&text) {
        Some(declared) => declared,
        None => (likeliest_delimiter(&text), text.as_str()),
    };
    let mut parser = parser(text, delimiter);
    let mut record = StringRecord::new();
    let mut number = 0;
    let mut start = 0;
    while parser.read_record(&mut record).map_err(|_| "It cannot be read as CSV.")? {
        let end = parser.position().byte() as usize;
        let written = &text.as_bytes()[start..end];
        start = end;
        number += 1 + written.iter().take_while(|byte| **byte == b'\n').count() as u32;

        let quotes = written.iter().filter(|byte| **byte == b'"').count();
        if !quotes.is_multiple_of(2) && record.iter().any(|field| field.contains('\n')) {
            return Err(format!("Row {number} has a quotation mark that is never closed."));
        }
        if record.iter().all(|field| field.trim().is_empty()) {
            continue;
        }
        for (column, field) in record.iter().enumerate() {
            grid.put(number, column, Cell::text(&without_guards(field)))?;
        }
    }
    Ok(())
}

fn decode(file: &[u8], label: Option<&str>) -> Result<String, String> {
    let given = match label {
        Some(label) => Encoding::for_label(label.as_bytes())
            .ok_or("`encoding` is not known. Give one such as windows-1252 or shift_jis.")?,
        None => UTF_8,
    };
    let (text, used, is_malformed) = given.decode(file);
    if is_malformed || text.contains('\0') {
        return Err(format!(
            "It is neither an .xlsx file nor {} text. Save it as .xlsx or as \"CSV UTF-8\", or \
             give its `encoding`, such as windows-1252.",
            used.name()
        ));
    }
    Ok(text.into_owned())
}

/// Excel takes a first line such as `sep=;` as an instruction, and does not number it.
fn declared_delimiter(text: &str) -> Option<(u8, &str)> {
    let (first, rest) = text.split_once('\n')?;
    let first = first.trim_matches(['"', ' ']).to_ascii_lowercase();
    let delimiter = first.strip_prefix("sep=")?.bytes().next().filter(u8::is_ascii)?;
    Some((delimiter, rest))
}

/// The one that splits the most rows, and then the most into the same number of cells.
fn likeliest_delimiter(text: &str) -> u8 {
    let fit = |delimiter: &u8| {
        let mut rows_by_width = BTreeMap::<usize, usize>::new();
        for record in parser(text, *delimiter).into_byte_records().take(ROWS_SAMPLED).flatten() {
            *rows_by_width.entry(record.len()).or_default() += 1;
        }
        rows_by_width.remove(&1);
        let split: usize = rows_by_width.values().sum();
        (split, rows_by_width.into_iter().map(|(width, rows)| (rows, width)).max())
    };
    DELIMITERS.into_iter().max_by_key(fit).unwrap_or(b',')
}

fn parser(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes())
}

/// Takes off the apostrophes that an export puts before what would be run as a formula.
fn without_guards(field: &str) -> String {
    let mut text = String::with_capacity(field.len());
    let mut at_start = true;
    for (at, letter) in field.char_indices() {
        let is_guard = at_start && letter == '\'' && field[at + 1..].starts_with(FORMULA_STARTS);
        if !is_guard {
            text.push(letter);
        }
        let is_skipped = letter.is_whitespace() || letter == '"';
        at_start = matches!(letter, ';' | '\t' | '\n') || (at_start && is_skipped);
    }
    text
}
