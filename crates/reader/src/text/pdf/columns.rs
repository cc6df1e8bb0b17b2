//! Writes lines out. Those whose gaps line up are a table, though it has no rules.

use std::ops::Range;
use std::rc::Rc;

use super::direction;
use super::lines::Line;
use super::words::{Kind, SPACE, Word};

/// The narrowest gap between two cells, as a part of the font size. Two typed spaces are less.
const GUTTER: f64 = 1.3;
/// The same for a row of long entries, where the other rows show that there are columns.
const TIGHT_GUTTER: f64 = 0.6;
/// The narrowest gap that is written as a tab outside a table.
const TAB: f64 = 2.0;
/// The least distance between two baselines that starts a paragraph.
const PARAGRAPH: f64 = 1.8;

pub(super) fn write(lines: &[Line]) -> String {
    let mut text = String::new();
    let mut at = 0;
    while at < lines.len() {
        if at > 0 {
            let before = &lines[at - 1];
            let drop = (lines[at].baseline - before.baseline).abs();
            let is_apart = drop >= PARAGRAPH * before.size.max(lines[at].size);
            text += if is_apart { "\n\n" } else { "\n" };
        }
        let table = table_at(&lines[at..], GUTTER).or_else(|| table_at(&lines[at..], TIGHT_GUTTER));
        let rows = table.unwrap_or_else(|| {
            let parts = split(&lines[at], TAB).map(|words| phrase(words, &lines[at]));
            vec![direction::in_order(parts.collect()).join("\t")]
        });
        text += &rows.join("\n");
        at += rows.len();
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

/// The rows of the table that starts at the first line, if one does.
fn table_at(lines: &[Line], first_gutter: f64) -> Option<Vec<String>> {
    let mut columns: Vec<Range<f64>> = Vec::new();
    let mut rows: Vec<Vec<&[Word]>> = Vec::new();
    for (at, line) in lines.iter().enumerate() {
        let mut cells: Vec<_> = split(line, if at == 0 { first_gutter } else { GUTTER }).collect();
        if with_row(&columns, &cells).is_none() {
            let tight: Vec<_> = split(line, TIGHT_GUTTER).collect();
            if tight.len() == columns.len() {
                cells = tight;
            }
        }
        let is_next = match at.checked_sub(1) {
            Some(before) => {
                (0.0..4.0 * line.size).contains(&(line.baseline - lines[before].baseline))
            }
            None => cells.len() > 1,
        };
        if !is_next || is_list_item(&cells) || line.is(Kind::Table) {
            break;
        }
        let Some(widened) = with_row(&columns, &cells) else { break };
        columns = widened;
        rows.push(cells);
    }
    let column_of = |columns: &[Range<f64>], cell: &[Word]| {
        columns.partition_point(|column| column.start <= cell[0].left).saturating_sub(1)
    };
    // What follows a table may happen to fit into its first column.
    while rows.last().is_some_and(|row| row.len() == 1 && column_of(&columns, row[0]) == 0) {
        rows.pop();
    }
    if rows.iter().zip(lines).filter(|(_, line)| split(line, GUTTER).count() > 1).count() < 2 {
        return None;
    }
    // A heading may stand at the left of its column and the figures at the right, or the reverse.
    let is_used = |column: &Range<f64>, rows: &[Vec<&[Word]>]| {
        rows.iter().flatten().any(|cell| column.contains(&cell[0].left))
    };
    columns.retain(|column| is_used(column, &rows));
    columns.dedup_by(|next, kept| {
        let (head, body) = rows.split_at(1);
        let is_one = !is_used(kept, body) && !is_used(next, head);
        if is_one {
            kept.end = next.end;
        }
        is_one
    });
    let write_row = |(cells, line): (&Vec<&[Word]>, &Line)| {
        let mut row = vec![String::new(); columns.len()];
        for cell in cells {
            row[column_of(&columns, cell)] += &phrase(cell, line);
        }
        row
    };
    let mut rows: Vec<_> = rows.iter().zip(lines).map(write_row).collect();
    if direction::is_right_to_left(&rows.concat().concat()) {
        rows.iter_mut().for_each(|row| row.reverse());
    }
    Some(rows.iter().map(|row| row.join(" | ")).collect())
}

/// The columns with one more row in them, unless its cells would join or share any.
fn with_row(columns: &[Range<f64>], cells: &[&[Word]]) -> Option<Vec<Range<f64>>> {
    let mut widened = columns.to_vec();
    let mut taken = Vec::new();
    for cell in cells.iter().map(|cell| span(cell)) {
        let overlaps = |at: &usize| columns[*at].start < cell.end && cell.start < columns[*at].end;
        match (0..columns.len()).filter(overlaps).collect::<Vec<_>>()[..] {
            [] => widened.push(cell),
            [at] if !taken.contains(&at) => {
                widened[at] = columns[at].start.min(cell.start)..columns[at].end.max(cell.end);
                taken.push(at);
            }
            _ => return None,
        }
    }
    widened.sort_by(|a, b| a.start.total_cmp(&b.start));
    widened.is_sorted_by(|a, b| a.end <= b.start).then_some(widened)
}

/// Whether a line is a clause's number or a bullet, and then its text.
fn is_list_item(cells: &[&[Word]]) -> bool {
    let [[marker], _] = cells else { return false };
    let marker = marker.text();
    let is_bullet = marker.chars().count() == 1 && !marker.contains(char::is_alphanumeric);
    let is_number = marker.contains('.') && marker.chars().all(|c| c == '.' || c.is_ascii_digit());
    is_bullet || is_number || marker.len() <= 7 && marker.ends_with(['.', ')'])
}

/// Neighbouring words of a line, with their spaces and in the order that they are read.
fn phrase(words: &[Word], line: &Line) -> String {
    let narrowest = letter_spacing(words) + SPACE;
    let space: Rc<str> = " ".into();
    let mut letters = Vec::new();
    for (at, word) in words.iter().enumerate() {
        let before = words[..at].last();
        if before.is_some_and(|before| is_spaced(before, word, narrowest)) {
            letters.push(space.clone());
        }
        let is_off_line = (line.baseline - word.baseline).abs() > 0.1 * line.size;
        match before.or(words.get(1)).filter(|_| is_off_line).and_then(|it| shifted(word, it)) {
            Some(text) => letters.push(text.into()),
            None => letters.extend_from_slice(&word.letters),
        }
    }
    direction::text_of(&letters)
}

fn is_spaced(before: &Word, word: &Word, narrowest: f64) -> bool {
    let gap = (word.left - before.right) / before.size.max(word.size);
    if before.kind == Kind::FilledIn || word.kind == Kind::FilledIn {
        return !word.letters[0].starts_with(['.', ',', ';', ':', ')']) || word.kind == before.kind;
    }
    // Chinese and Japanese have no spaces, and are justified by spreading the characters.
    let is_wide = |it: &Rc<str>| {
        it.starts_with(|c| matches!(c, '\u{3000}'..='\u{9fff}' | '\u{ff00}'..='\u{ff60}'))
    };
    let is_spread = before.letters.last().is_some_and(is_wide) && is_wide(&word.letters[0]);
    before.ends_in_space || gap < -0.4 || gap >= if is_spread { 0.6 } else { narrowest }
}

/// The gap after every letter of a heading that is set wide, or else 0.
fn letter_spacing(words: &[Word]) -> f64 {
    let is_letter =
        |word: &Word| matches!(&word.letters[..], [it] if it.contains(char::is_alphabetic));
    let mut gaps: Vec<_> = words
        .windows(2)
        .filter(|pair| is_letter(&pair[0]) && is_letter(&pair[1]) && !pair[0].ends_in_space)
        .map(|pair| (pair[1].left - pair[0].right) / pair[0].size)
        .filter(|gap| (SPACE..0.7).contains(gap))
        .collect();
    if gaps.len() < 3 || gaps.len() * 2 < words.len() {
        return 0.0;
    }
    gaps.sort_by(f64::total_cmp);
    gaps[gaps.len() / 2]
}

/// The word in raised or lowered characters, if that is how it stands to its neighbour.
fn shifted(word: &Word, neighbour: &Word) -> Option<String> {
    let gap = (word.left - neighbour.right).max(neighbour.left - word.right) / neighbour.size;
    let rise = (neighbour.baseline - word.baseline) / neighbour.size;
    let is_smaller = word.size < 0.88 * neighbour.size;
    if word.kind != Kind::Printed || neighbour.kind != Kind::Printed || gap > 1.0 {
        return None;
    }
    let text = word.text();
    if rise > 0.18 && is_smaller || rise > 0.25 && gap < SPACE && word.size <= neighbour.size {
        return Some(superscript(&text));
    }
    let lowered = |c: char| char::from_u32(0x2080 + c.to_digit(10)?);
    text.chars().map(lowered).collect::<Option<_>>().filter(|_| rise < -0.1 && is_smaller)
}

fn superscript(text: &str) -> String {
    text.chars()
        .map(|c| c.to_digit(10).and_then(|d| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(d as usize)).unwrap_or(c))
        .collect()
}
