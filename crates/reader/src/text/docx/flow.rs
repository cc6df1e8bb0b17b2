//! Text as it is gathered, with what was found along it, before it is cut into pages.

use crate::text::pages::PAGE_BREAK;
use crate::text::{NoteKind, WarningKind};

#[derive(Default)]
pub(super) struct Flow {
    pub(super) text: String,
    /// Each with its byte in `text`, in order.
    pub(super) marks: Vec<(usize, Mark)>,
}

#[derive(PartialEq)]
pub(super) enum Mark {
    Warning(WarningKind),
    Change { kind: NoteKind, author: Option<String>, text: String },
    CommentStart(i64),
    CommentEnd(i64),
}

impl Flow {
    pub(super) fn mark(&mut self, mark: Mark) {
        self.marks.push((self.text.len(), mark));
    }

    pub(super) fn warn(&mut self, kind: WarningKind) {
        self.mark(Mark::Warning(kind));
    }

    pub(super) fn is_blank(&self) -> bool {
        self.text.trim_start().is_empty()
    }

    pub(super) fn append(&mut self, other: Self) {
        let start = self.text.len();
        self.text += &other.text;
        self.marks.extend(other.marks.into_iter().map(|(at, mark)| (start + at, mark)));
    }

    /// Takes back the text from `start` on. What was found in it stays, at `start`.
    pub(super) fn take_from(&mut self, start: usize) -> String {
        for (at, _) in self.marks.iter_mut().rev().take_while(|(at, _)| *at > start) {
            *at = start;
        }
        self.text.split_off(start)
    }

    pub(super) fn end_line(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with(['\n', PAGE_BREAK]) {
            self.text.push('\n');
        }
    }

    /// Notes a tracked change that starts at `start`. Word cuts one change into many pieces.
    pub(super) fn note_change(
        &mut self,
        start: usize,
        kind: NoteKind,
        author: Option<&str>,
        text: String,
    ) {
        let place = self.marks.partition_point(|(at, _)| *at <= start);
        if let Some((at, last)) = self.marks[..place].last_mut()
            && let Mark::Change { kind: last_kind, author: last_author, text: so_far } = last
            && (*last_kind, last_author.as_deref()) == (kind, author)
            && start == *at + if kind == NoteKind::Insertion { so_far.len() } else { 0 }
        {
            *so_far += &text;
        } else if !text.is_empty() {
            let author = author.map(String::from);
            self.marks.insert(place, (start, Mark::Change { kind, author, text }));
        }
    }

    /// For a table's cell.
    pub(super) fn on_one_line(self) -> Self {
        let mut joined = Self::default();
        let mut marks = self.marks.into_iter().peekable();
        let mut line_start = 0;
        for line in self.text.split(['\n', PAGE_BREAK]) {
            let words = line.trim();
            if joined.text.ends_with(char::is_numeric) && words.starts_with(char::is_numeric) {
                // With a space, 5 above 200 would read as 5 200.
                joined.text += "; ";
            } else if !joined.text.is_empty() && !words.is_empty() {
                joined.text.push(' ');
            }
            let words_start = line_start + line.len() - line.trim_start().len();
            while let Some((at, mark)) = marks.next_if(|(at, _)| *at <= line_start + line.len()) {
                let within = at.saturating_sub(words_start).min(words.len());
                joined.marks.push((joined.text.len() + within, mark));
            }
            joined.text += words;
            line_start += line.len() + 1;
        }
        joined
    }
}
