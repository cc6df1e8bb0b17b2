//! Writes lines out. Those whose gaps line up are a table, though it has no rules.

use std::ops::Range;

use super::direction;
use super::grids::append;
use super::lines::Line;
use super::phrases::phrase;
use super::words::{Kind, Word};

/// The narrowest gap between two cells, as a part of the font size. Two typed spaces are less.
const GUTTER: f64 = 1.3;
/// The same for a row of long entries, where the other rows show that there are columns.
const TIGHT_GUTTER: f64 = 0.6;
/// The narrowest gap that is written as a tab outside a table.
const TAB: f64 = 2.0;
/// The least distance between two baselines that starts a paragraph.
const PARAGRAPH: f64 = 1.8;

/// The most that a table's only row may stand below its headings, as a part of the font size.
const TALLEST_ROW: f64 = 2.6;

/// Where a table's columns are. On its next page, one of them may have no entry to show it.
#[derive(Default)]
pub(super) struct Layout(Vec<Range<f64>>);

pub(super) fn write(lines: &[Line]) -> String {
    write_after(&mut Layout::default(), lines)
}

/// Writes a page, whose first table may go on from `last_table`, and puts its own last one there.
pub(super) fn write_after(last_table: &mut Layout, lines: &[Line]) -> String {
    let mut continued = std::mem::take(last_table);
    let mut text = String::new();
    let mut at = 0;
    while at < lines.len() {
        if at > 0 {
            let before = &lines[at - 1];
            let drop = (lines[at].baseline - before.baseline).abs();
            let is_apart = drop >= PARAGRAPH * before.size.max(lines[at].size);
            text += if is_apart { "\n\n" } else { "\n" };
        }
        let mut gutters = [GUTTER, TIGHT_GUTTER].into_iter();
        if let Some(table) = gutters.find_map(|it| table_at(&lines[at..], it, &continued)) {
            text += &table.text;
            at += table.lines;
            *last_table = table.layout;
            continued = Layout::default();
        } else {
            let parts = split(&lines[at], TAB).map(|words| phrase(words, &lines[at]));
            text += &direction::in_order(parts.collect()).join("\t");
            at += 1;
        }
    }
    text
}

/// A line with spaces for its gaps, however wide.
pub(super) fn plain(line: &Line) -> String {
    phrase(&line.words, line)
}

/// The parts of a line between gaps of at least `width`.
fn split(line: &Line, width: f64) -> impl Iterator<Item = &[Word]> {
    let values = line.words.iter().filter(|word| word.kind == Kind::FilledIn).count();
    line.words.chunk_by(move |a, b| {
        let is_close = b.left - a.right < width * a.size.max(b.size);
        let is_tick = || a.kind == Kind::FilledIn && ["☐", "☒"].contains(&a.text().as_str());
        // A value belongs to its label, however far the field is from it.
        let is_answer = || b.kind == Kind::FilledIn && (values == 1 || a.text().ends_with(':'));
        is_close || is_answer() || is_tick() && b.kind == Kind::Printed
    })
}

fn span(words: &[Word]) -> Range<f64> {
    words[0].left..words.iter().map(|word| word.right).fold(f64::MIN, f64::max)
}

#[derive(Clone)]
struct Column {
    span: Range<f64>,
    /// The rows that have a cell in it.
    rows: Vec<usize>,
}

struct Table {
    text: String,
    /// How many lines it takes.
    lines: usize,
    layout: Layout,
}

/// The table that starts at the first line, if one does.
fn table_at(lines: &[Line], first_gutter: f64, continued: &Layout) -> Option<Table> {
    let rows = rows_at(lines, first_gutter);
    let lines = &lines[..rows.len()];
    let is_row = |at: &usize| {
        split(&lines[*at], GUTTER).count() > 1 || *at == 1 && is_lone_figure(&rows[0], &rows[1])
    };
    if (0..lines.len()).filter(is_row).count() < 2 {
        return None;
    }
    let fill = |columns: Vec<Column>| {
        rows.iter().enumerate().try_fold(columns, |all, (at, row)| with_row(&all, at, row))
    };
    let mut columns = fill(Vec::new())?;
    // A heading may stand at the left of its column and the figures at the right.
    columns.dedup_by(|next, kept| {
        let is_one = kept.rows == [0] && !next.rows.contains(&0);
        if is_one {
            kept.rows.append(&mut next.rows);
            kept.span.end = next.span.end;
        }
        is_one
    });
    let known = continued.0.iter().map(|span| Column { span: span.clone(), rows: Vec::new() });
    let is_continued = |all: &Vec<Column>| {
        let used = all.iter().filter(|column| !column.rows.is_empty());
        all.len() == continued.0.len() && used.count() == columns.len()
    };
    let columns = fill(known.collect()).filter(is_continued).unwrap_or(columns);

    let mut table: Vec<Vec<String>> = Vec::new();
    for (at, (cells, line)) in rows.iter().zip(lines).enumerate() {
        // A cell of one line is often centred on a neighbour of two.
        if at == 0 || line.baseline - lines[at - 1].baseline > 0.8 * line.size {
            table.push(vec![String::new(); columns.len()]);
        }
        for cell in cells {
            let column = columns.partition_point(|column| column.span.start <= cell[0].left) - 1;
            append(&mut table.last_mut()?[column], &phrase(cell, line));
        }
    }
    if direction::is_right_to_left(&table.concat().concat()) {
        table.iter_mut().for_each(|row| row.reverse());
    }
    let table: Vec<_> = table.iter().map(|row| row.join(" | ")).collect();
    let layout = Layout(columns.into_iter().map(|column| column.span).collect());
    Some(Table { text: table.join("\n"), lines: lines.len(), layout })
}

/// Whether a row is one short entry with a number in it, under any of the headings but the first.
fn is_lone_figure(headings: &[&[Word]], row: &[&[Word]]) -> bool {
    let [cell] = row else { return false };
    let own = span(cell);
    let mut later = headings.iter().skip(1).map(|heading| span(heading));
    cell.len() <= 3
        && cell.iter().any(|word| word.text().contains(char::is_numeric))
        && later.any(|heading| heading.start < own.end && own.start < heading.end)
}

/// The cells of the first lines, for as long as they keep to the same columns.
fn rows_at(lines: &[Line], first_gutter: f64) -> Vec<Vec<&[Word]>> {
    let mut columns = Vec::new();
    let mut rows: Vec<Vec<&[Word]>> = Vec::new();
    for (at, line) in lines.iter().enumerate() {
        let mut cells: Vec<_> = split(line, if at == 0 { first_gutter } else { GUTTER }).collect();
        if with_row(&columns, at, &cells).is_none() {
            let tight: Vec<_> = split(line, TIGHT_GUTTER).collect();
            if tight.len() == columns.len() {
                cells = tight;
            }
        }
        let is_next = match lines[..at].last() {
            Some(before) => (0.0..4.0 * line.size).contains(&(line.baseline - before.baseline)),
            None => cells.len() > 1,
        };
        if !is_next || is_list_item(&cells) || line.is(Kind::Table) {
            break;
        }
        let Some(widened) = with_row(&columns, at, &cells) else { break };
        columns = widened;
        rows.push(cells);
    }
    // What follows a table may happen to fit: in its first column, or after a gap.
    while let [.., _, last] = &rows[..] {
        let line = &lines[rows.len() - 1];
        let drop = |at: usize| lines[at].baseline - lines[at - 1].baseline;
        let tallest =
            if rows.len() > 2 { 1.1 * drop(rows.len() - 2) } else { TALLEST_ROW * line.size };
        let is_in_step = drop(rows.len() - 1) <= tallest && is_lone_figure(&rows[0], last);
        let is_apart = drop(rows.len() - 1) >= PARAGRAPH * line.size && !is_in_step;
        let is_first = columns.first().is_some_and(|first| last[0][0].left < first.span.end);
        if last.len() > 1 || !(is_apart || is_first) {
            break;
        }
        rows.pop();
    }
    rows
}

/// The columns with one more row in them, unless that would put two cells of any row in one.
fn with_row(columns: &[Column], row: usize, cells: &[&[Word]]) -> Option<Vec<Column>> {
    let mut all = columns.to_vec();
    all.extend(cells.iter().map(|cell| Column { span: span(cell), rows: vec![row] }));
    all.sort_by(|a, b| a.span.start.total_cmp(&b.span.start));
    let mut joined: Vec<Column> = Vec::new();
    for mut column in all {
        match joined.last_mut() {
            Some(last) if column.span.start < last.span.end => {
                if column.rows.iter().any(|row| last.rows.contains(row)) {
                    return None;
                }
                last.span.end = last.span.end.max(column.span.end);
                last.rows.append(&mut column.rows);
            }
            _ => joined.push(column),
        }
    }
    Some(joined)
}

/// Whether a line is a clause's number or a bullet, and then its text.
fn is_list_item(cells: &[&[Word]]) -> bool {
    let [[marker], _] = cells else { return false };
    let marker = marker.text();
    let is_bullet = marker.chars().count() == 1 && !marker.contains(char::is_alphanumeric);
    let is_number = marker.contains('.') && marker.chars().all(|c| c == '.' || c.is_ascii_digit());
    is_bullet || is_number || marker.len() <= 7 && marker.ends_with(['.', ')'])
}
