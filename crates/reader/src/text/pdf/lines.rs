//! Gathers words into lines, and puts the lines in the order in which they are read.
//!
//! Word processors and browsers paint text in reading order, columns included, so that order is
//! kept while it moves down the page. Where it jumps back up, what follows is either the next
//! column, or was added to lines that are already there: a form's values, or a table's cells.

use super::words::{Kind, Word};

pub(super) struct Line {
    /// From left to right.
    pub words: Vec<Word>,
    /// Of its largest text.
    pub baseline: f64,
    pub size: f64,
    pub left: f64,
    pub right: f64,
}

impl Line {
    fn new(word: Word) -> Self {
        let Word { baseline, size, left, right, .. } = word;
        Self { words: vec![word], baseline, size, left, right }
    }

    fn push(&mut self, word: Word) {
        let is_larger = word.size > self.size * 1.05 || self.is(Kind::FilledIn);
        if is_larger && word.kind != Kind::FilledIn {
            self.baseline = word.baseline;
            self.size = word.size;
        }
        self.left = self.left.min(word.left);
        self.right = self.right.max(word.right);
        self.words.push(word);
    }

    pub fn is(&self, kind: Kind) -> bool {
        self.words.iter().all(|word| word.kind == kind)
    }

    fn is_level_with(&self, word: &Word) -> bool {
        // A watermark or a large initial does not draw in the lines around it.
        let size = self.size.max(word.size).min(2.0 * self.size.min(word.size));
        let slack = if word.kind == Kind::FilledIn { 0.75 } else { 0.55 };
        (self.baseline - word.baseline).abs() < slack * size
            && word.kind != Kind::Table
            && !self.is(Kind::Table)
    }

    /// On a page that is askew, a line's end is not level with its start.
    fn goes_on_with(&self, word: &Word) -> bool {
        let is_next = |last: &Word| {
            (last.kind, word.kind) == (Kind::Printed, Kind::Printed)
                && (-0.4..1.5).contains(&((word.left - last.right) / word.size))
                && (word.baseline - last.baseline).abs() < 0.3 * word.size
        };
        self.is_level_with(word) || self.words.last().is_some_and(is_next)
    }

    /// The room between two lines, which is negative if one is above the other.
    fn distance(&self, other: &Self) -> f64 {
        (other.left - self.right).max(self.left - other.right)
    }

    /// Whether `later` is what this line leaves room for.
    fn awaits(&self, later: &Self) -> bool {
        let last = self.words.iter().max_by(|a, b| a.right.total_cmp(&b.right));
        let is_label = last.is_some_and(|word| word.text().ends_with([':', '：', '_']));
        self.distance(later) < 0.5 * self.size || is_label && !later.has_label()
    }

    fn has_label(&self) -> bool {
        self.words.iter().any(|word| word.letters.last().is_some_and(|it| &**it == ":"))
    }

    /// Its width in letters, leaving out the gaps.
    fn length(&self) -> f64 {
        self.words.iter().map(|word| (word.right - word.left) / word.size * 2.0).sum()
    }
}

pub(super) fn in_reading_order(words: Vec<Word>) -> Vec<Line> {
    let mut placed = Vec::new();
    let mut flow: Vec<Line> = Vec::new();
    let (filled_in, printed): (Vec<_>, Vec<_>) =
        words.into_iter().partition(|word| word.kind == Kind::FilledIn);
    for word in printed.into_iter().chain(filled_in) {
        let is_value = word.kind == Kind::FilledIn;
        match flow.last_mut() {
            Some(line) if line.goes_on_with(&word) && is_value == line.is(Kind::FilledIn) => {
                line.push(word);
            }
            Some(line) if word.baseline < line.baseline || is_value => {
                place(std::mem::replace(&mut flow, vec![Line::new(word)]), &mut placed);
            }
            _ => flow.push(Line::new(word)),
        }
    }
    place(flow, &mut placed);
    for line in &mut placed {
        line.words.sort_by(|a, b| a.left.total_cmp(&b.left));
        drop_filled_blanks(&mut line.words);
    }
    placed
}

/// Adds lines that run down the page to those that were painted before them.
fn place(flow: Vec<Line>, placed: &mut Vec<Line>) {
    let Some(first) = flow.first() else { return };
    if placed.is_empty() {
        *placed = flow;
        return;
    }
    let is_above = |line: &Line| line.baseline < first.baseline && line.distance(first) < 0.0;
    let mut next = placed.iter().rposition(is_above).map_or(0, |at| at + 1);
    if let Some(beside) = column_end(&flow, placed) {
        let at = next.max(beside + 1);
        placed.splice(at..at, flow);
        return;
    }
    for line in flow {
        if let Some(at) = partner(&line, placed) {
            line.words.into_iter().for_each(|word| placed[at].push(word));
            next = at + 1;
        } else {
            next += placed[next..].iter().take_while(|it| it.baseline < line.baseline).count();
            placed.insert(next, line);
            next += 1;
        }
    }
}

/// The placed line that `line` is a part of.
fn partner(line: &Line, placed: &[Line]) -> Option<usize> {
    let level = placed.iter().enumerate().filter(|(_, other)| other.is_level_with(&line.words[0]));
    let remoteness =
        |other: &Line| other.distance(line).max(0.0) + 4.0 * (other.baseline - line.baseline).abs();
    level.min_by(|a, b| remoteness(a.1).total_cmp(&remoteness(b.1))).map(|(at, _)| at)
}

/// If the flow starts as a column of running text, the last placed line of the column before it.
fn column_end(flow: &[Line], placed: &[Line]) -> Option<usize> {
    let top = &flow[0];
    let is_beside = |other: &Line| {
        other.baseline > top.baseline - top.size && other.distance(top) > 0.5 * top.size
    };
    let start = placed.iter().position(is_beside)?;
    let foot = flow[flow.len() - 1].baseline;
    if placed[start].baseline > foot + top.size {
        return None;
    }
    // A footer that was painted first is far below, and not part of that column.
    let is_in_column = |at: &usize| {
        let line = &placed[*at];
        let follows = *at > 0 && line.baseline - placed[at - 1].baseline < 4.0 * line.size;
        is_beside(line) && (follows || line.baseline < foot + top.size)
    };
    let column: Vec<_> = (start..placed.len()).filter(is_in_column).collect();
    let last = *column.last()?;
    let bottom = column.iter().map(|&at| placed[at].baseline).fold(f64::MIN, f64::max);
    let alongside: Vec<_> = flow.iter().filter(|it| it.baseline < bottom + it.size).collect();
    let awaited = alongside
        .iter()
        .filter(|line| partner(line, placed).is_some_and(|at| placed[at].awaits(line)));
    let is_clear = alongside.iter().filter(|line| line.distance(&placed[start]) > 0.0).count();
    let length = alongside.iter().map(|line| line.length()).sum::<f64>() / alongside.len() as f64;
    let is_column = alongside.len() > 1
        && last > start
        && is_clear * 2 > alongside.len()
        && awaited.count() * 2 < alongside.len()
        && (length > 16.0 || alongside.iter().any(|line| line.has_label()));
    is_column.then_some(last)
}

fn drop_filled_blanks(words: &mut Vec<Word>) {
    if !words.iter().any(|word| word.kind == Kind::Blank) {
        return;
    }
    let values: Vec<_> = words.iter().filter(|word| word.kind != Kind::Blank).cloned().collect();
    let is_written_on = |blank: &Word| {
        let inner = Word { left: blank.left + 2.0, right: blank.right - 2.0, ..blank.clone() };
        blank.letters.len() > 1 && values.iter().any(|value| value.overlaps(&inner))
    };
    // The value takes the blank's room, so that no gap opens in its sentence.
    let blanks: Vec<_> =
        words.extract_if(.., |word| word.kind == Kind::Blank && is_written_on(word)).collect();
    for blank in blanks {
        let mut values = words.iter_mut().filter(|word| word.overlaps(&blank)).peekable();
        if let Some(first) = values.peek_mut() {
            first.left = first.left.min(blank.left + 0.3 * blank.size);
        }
        if let Some(last) = values.last() {
            last.right = last.right.max(blank.right);
        }
    }
}
