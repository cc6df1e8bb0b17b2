//! Tables with ruled lines, whose cells are known whether or not they hold text.

use hayro::kurbo::Rect;

use super::columns;
use super::frame::{Frame, Stroke};
use super::lines::{self, Line};
use super::words::{Kind, Word};

/// How far apart, in points, two rules can be and still meet or be the same border.
const NEAR: f64 = 3.0;
/// More rules than this, once joined, are a drawing.
const MOST_RULES: usize = 600;
/// A cell with more lines than this is a part of the page's layout, and keeps its line breaks.
const TALLEST_CELL: usize = 12;

pub(super) struct Grid {
    bounds: Rect,
    /// The edges of its columns and of its rows, in order.
    xs: Vec<f64>,
    ys: Vec<f64>,
    upright: Vec<Stroke>,
}

pub(super) fn find(frame: &Frame) -> Vec<Grid> {
    let mut upright = joined(&frame.upright);
    let mut level = joined(&frame.level);
    let mut grids = Vec::new();
    if upright.len().max(level.len()) > MOST_RULES {
        return grids;
    }
    let meet = |a: &Stroke, b: &Stroke| {
        (a.from - NEAR..a.to + NEAR).contains(&b.at) && (b.from - NEAR..b.to + NEAR).contains(&a.at)
    };
    while let Some(seed) = upright.pop() {
        let mut own_upright = vec![seed];
        let mut own_level: Vec<Stroke> = Vec::new();
        loop {
            let known = own_level.len();
            own_level.extend(level.extract_if(.., |a| own_upright.iter().any(|b| meet(a, b))));
            if own_level.len() == known {
                break;
            }
            own_upright.extend(upright.extract_if(.., |a| own_level.iter().any(|b| meet(a, b))));
        }
        grids.extend(Grid::new(own_upright, &own_level));
    }
    // A table inside another is read first, and becomes the content of a cell.
    grids.sort_by(|a, b| a.bounds.area().total_cmp(&b.bounds.area()));
    grids
}

/// A border is often painted cell by cell.
fn joined(strokes: &[Stroke]) -> Vec<Stroke> {
    let mut strokes = strokes.to_vec();
    strokes.sort_by(|a, b| a.at.total_cmp(&b.at));
    let mut whole: Vec<Stroke> = Vec::new();
    for in_line in strokes.chunk_by_mut(|a, b| b.at - a.at < 1.0) {
        in_line.sort_by(|a, b| a.from.total_cmp(&b.from));
        let first = whole.len();
        for stroke in in_line {
            match whole[first..].last_mut() {
                Some(last) if stroke.from < last.to + NEAR => last.to = last.to.max(stroke.to),
                _ => whole.push(*stroke),
            }
        }
    }
    whole.retain(|stroke| stroke.to - stroke.from > 2.0 * NEAR);
    whole
}

/// Where rules are, and where those that cross them end, since a table may have no outer border.
fn edges(rules: &[Stroke], crossing: &[Stroke]) -> Vec<f64> {
    let mut edges: Vec<_> = rules.iter().map(|rule| rule.at).collect();
    edges.extend(crossing.iter().flat_map(|rule| [rule.from, rule.to]));
    edges.sort_by(f64::total_cmp);
    edges.dedup_by(|next, kept| *next - *kept < 1.5 * NEAR);
    edges
}

impl Grid {
    fn new(upright: Vec<Stroke>, level: &[Stroke]) -> Option<Self> {
        let mut xs = edges(&upright, level);
        // A rule that ends inside a cell, as an underline may, starts no column.
        let outer = [xs[0], xs[xs.len() - 1]];
        xs.retain(|x| {
            outer.contains(x) || upright.iter().any(|rule| (rule.at - x).abs() < 1.5 * NEAR)
        });
        let ys = edges(level, &upright);
        if xs.len() < 3 || ys.len() < 2 {
            return None;
        }
        // Boxes of a form that happen to touch have no rules that run the whole way.
        let width = xs[xs.len() - 1] - xs[0];
        let across = level.iter().filter(|rule| rule.to - rule.from > 0.9 * width);
        let across: Vec<_> = across.map(|rule| rule.at).collect();
        let height = across.iter().copied().fold(f64::MIN, f64::max)
            - across.iter().copied().fold(f64::MAX, f64::min);
        if across.len() < 2 || across.len() == 2 && height < 0.9 * (ys[ys.len() - 1] - ys[0]) {
            return None;
        }
        let bounds = Rect::new(xs[0], ys[0], xs[xs.len() - 1], ys[ys.len() - 1]);
        Some(Self { bounds, xs, ys, upright })
    }

    /// Whether a border runs between a word and what starts at `next`.
    pub fn divides(&self, word: &Word, next: f64) -> bool {
        self.holds(word) && self.xs.iter().any(|x| (word.right - 0.5..next + 0.5).contains(x))
    }

    fn holds(&self, word: &Word) -> bool {
        self.bounds.contains((word.middle(), height_of(word)))
    }

    fn write(&self, words: Vec<Word>) -> String {
        let mut rows = vec![Vec::new(); self.ys.len() - 1];
        for word in words {
            rows[self.ys.partition_point(|&y| y <= height_of(&word)) - 1].push(word);
        }
        // Only a column that most rows have is kept empty under a cell that spans it. A form's rows
        // each have their own.
        let middles: Vec<_> = self.ys.windows(2).map(|row| row[0].midpoint(row[1])).collect();
        let is_shared = |&x: &f64| {
            2 * middles.iter().filter(|&&y| self.is_ruled(x, y)).count() >= middles.len()
        };
        let shared: Vec<_> = self.xs.iter().map(is_shared).collect();
        let mut written = Vec::new();
        for (row, words) in rows.into_iter().enumerate().filter(|(_, words)| !words.is_empty()) {
            let cells = self.cells(middles[row], &shared, words);
            written.extend(write_row(&cells));
        }
        written.join("\n")
    }

    fn is_ruled(&self, x: f64, y: f64) -> bool {
        let mut rules = self.upright.iter();
        rules.any(|rule| (rule.at - x).abs() < 1.5 * NEAR && (rule.from..rule.to).contains(&y))
    }

    /// The lines in each column of the row at `y`. A cell that spans columns is in the first.
    fn cells(&self, y: f64, shared: &[bool], words: Vec<Word>) -> Vec<Vec<Line>> {
        // Where each cell starts, and its column.
        let mut starts = vec![(f64::MIN, 0)];
        let mut columns = 1;
        for (&x, &is_shared) in self.xs.iter().zip(shared).take(self.xs.len() - 1).skip(1) {
            let is_ruled = self.is_ruled(x, y);
            if is_ruled {
                starts.push((x, columns));
            }
            columns += usize::from(is_ruled || is_shared);
        }
        let mut cells = vec![Vec::new(); if starts.len() == 1 { 1 } else { columns }];
        for word in words {
            let cell = starts.partition_point(|(x, _)| *x <= word.middle()) - 1;
            cells[starts[cell].1].push(word);
        }
        cells.into_iter().map(lines::in_reading_order).collect()
    }
}

fn height_of(word: &Word) -> f64 {
    word.baseline - 0.3 * word.size
}

fn write_row(cells: &[Vec<Line>]) -> Vec<String> {
    if let [only] = cells {
        return vec![columns::write(only)];
    }
    let is_figure = |line: &Line| {
        let text = columns::plain(line);
        text.contains(|c: char| c.is_ascii_digit())
            && text.chars().filter(|c| c.is_alphabetic()).count() <= 3
    };
    // Wrapped text is one row. Figures beneath one another are rows with no rule between them.
    let lists_figures = |cell: &Vec<Line>| cell.len() > 1 && cell.iter().all(is_figure);
    let has_rows =
        cells.iter().any(lists_figures) && cells.iter().filter(|it| it.len() > 1).count() > 1;
    if !has_rows {
        return vec![cells.iter().map(|cell| write_cell(cell)).collect::<Vec<_>>().join(" | ")];
    }
    let mut levels: Vec<_> = cells.iter().flatten().map(|it| (it.baseline, it.size)).collect();
    levels.sort_by(|a, b| a.0.total_cmp(&b.0));
    levels.dedup_by(|next, kept| next.0 - kept.0 < 0.6 * kept.1);
    let mut rows = vec![vec![String::new(); cells.len()]; levels.len()];
    for (column, cell) in cells.iter().enumerate() {
        for line in cell {
            let row = levels.partition_point(|level| level.0 <= line.baseline) - 1;
            append(&mut rows[row][column], &columns::plain(line));
        }
    }
    rows.iter().map(|row| row.join(" | ")).collect()
}

fn write_cell(lines: &[Line]) -> String {
    if lines.len() > TALLEST_CELL {
        return columns::write(lines);
    }
    let mut text = String::new();
    for line in lines {
        append(&mut text, &columns::plain(line).replace('\n', " "));
    }
    text
}

pub(super) fn append(text: &mut String, line: &str) {
    let is_broken_word = text.strip_suffix('-').is_some_and(|it| it.ends_with(char::is_alphabetic));
    if !text.is_empty() && !is_broken_word {
        text.push(' ');
    }
    text.push_str(line);
}

/// Replaces the words of each table with one that holds the whole table.
pub(super) fn read(grids: &[Grid], mut words: Vec<Word>) -> Vec<Word> {
    for grid in grids {
        let Some(first) = words.iter().position(|word| grid.holds(word)) else { continue };
        let inside: Vec<_> = words.extract_if(.., |word| grid.holds(word)).collect();
        let size = inside[0].size;
        let table = Word {
            letters: vec![grid.write(inside).into()],
            left: grid.bounds.x0,
            right: grid.bounds.x1,
            baseline: grid.bounds.y0 + size,
            size,
            ends_in_space: false,
            kind: Kind::Table,
        };
        words.insert(first, table);
    }
    words
}
