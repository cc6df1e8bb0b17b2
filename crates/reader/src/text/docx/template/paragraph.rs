//! A paragraph's text, and the way back from it to the elements that hold it.

use std::ops::Range;

use roxmltree::{Document, Node};

use super::Edit;

/// A range of a paragraph's text, and the value that replaces it.
pub(super) type Filling<'a> = (Range<usize>, &'a str);

#[derive(Default)]
pub(super) struct Paragraph {
    pub(super) text: String,
    pieces: Vec<Piece>,
}

/// One `<w:t>`.
struct Piece {
    in_text: Range<usize>,
    in_xml: Range<usize>,
    /// Its namespace prefix with the colon, which is nearly always `w:`.
    prefix: String,
}

/// Every paragraph of a part. Those of a text box are apart from the one that holds the box.
pub(super) fn paragraphs(part: &Document) -> Vec<Paragraph> {
    let word = part.root_element().tag_name().namespace();
    let mut all = Vec::<Paragraph>::new();
    // Of each paragraph around the present node: its place in `all`, and where its XML ends.
    let mut around = Vec::<(usize, usize)>::new();
    for node in part.descendants().filter(|node| node.tag_name().namespace() == word) {
        while around.last().is_some_and(|(_, end)| *end <= node.range().start) {
            around.pop();
        }
        match (node.tag_name().name(), around.last().copied()) {
            ("p", _) => {
                around.push((all.len(), node.range().end));
                all.push(Paragraph::default());
            }
            ("t", Some((at, _))) => all[at].add(node, part.input_text()),
            // These are not replaced, so no name may run across one.
            ("br" | "cr" | "tab" | "noBreakHyphen", Some((at, _))) => all[at].text.push('\n'),
            _ => {}
        }
    }
    all
}

impl Paragraph {
    fn add(&mut self, element: Node, xml: &str) {
        let start = self.text.len();
        for text in element.children().filter(Node::is_text).filter_map(|node| node.text()) {
            self.text += &text.replace(['\r', '\n'], " ");
        }
        let in_xml = element.range();
        let tag = &xml[in_xml.start + 1..];
        let name = tag.split([' ', '\t', '\r', '\n', '/', '>']).next().unwrap_or_default();
        let prefix = name.strip_suffix('t').unwrap_or_default().to_owned();
        self.pieces.push(Piece { in_text: start..self.text.len(), in_xml, prefix });
    }

    /// `fillings` are in order.
    pub(super) fn fill(&self, fillings: &[Filling]) -> Vec<Edit> {
        if fillings.is_empty() {
            return Vec::new();
        }
        let mut texts = self.texts(fillings, printable);
        // Whoever answers a form must not decide where a signature is drawn.
        if count_anchors(&texts.concat()) > count_anchors(&self.text) {
            let disarmed = |value: &str| printable(value).replace('[', "(").replace(']', ")");
            texts = self.texts(fillings, disarmed);
        }
        let mut edits = Vec::new();
        for (piece, text) in self.pieces.iter().zip(texts) {
            if text != self.text[piece.in_text.clone()] {
                edits.push(Edit { range: piece.in_xml.clone(), xml: markup(&text, &piece.prefix) });
            }
        }
        edits
    }

    /// The new text of each piece. A value goes where its placeholder starts, and so gets the
    /// formatting of that run.
    fn texts(&self, mut fillings: &[Filling], write: impl Fn(&str) -> String) -> Vec<String> {
        let mut texts = Vec::new();
        for piece in &self.pieces {
            let Range { start: mut at, end } = piece.in_text.clone();
            let mut text = String::new();
            while let Some((range, value)) = fillings.first().filter(|it| it.0.start < end) {
                if range.start >= at {
                    text += &self.text[at..range.start];
                    text += &write(value);
                }
                at = range.end.clamp(at, end);
                if range.end > end {
                    break;
                }
                fillings = &fillings[1..];
            }
            texts.push(text + &self.text[at..end]);
        }
        texts
    }
}

/// Counts the likes of `[[sign:1]]`, however they are spaced and cased.
fn count_anchors(text: &str) -> usize {
    let squeezed: String = text.chars().filter(|c| c.is_alphanumeric() || *c == '[').collect();
    squeezed.to_lowercase().matches("[[sign").count()
}

/// A value with `\n` for every kind of line break, and without the characters that XML cannot hold
/// or that would reorder the contract's own words.
fn printable(value: &str) -> String {
    let kept = |c: char| match c {
        '\n' | '\r' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '\t' => Some(c),
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => None,
        _ if c.is_control() => None,
        _ => Some(c),
    };
    value.replace("\r\n", "\n").chars().filter_map(kept).collect()
}

fn markup(text: &str, prefix: &str) -> String {
    let open = format!("<{prefix}t xml:space=\"preserve\">");
    let close = format!("</{prefix}t>");
    let mut xml = open.clone();
    for character in text.chars() {
        match character {
            '&' => xml += "&amp;",
            '<' => xml += "&lt;",
            '>' => xml += "&gt;",
            '\n' => xml += &format!("{close}<{prefix}br/>{open}"),
            '\t' => xml += &format!("{close}<{prefix}tab/>{open}"),
            _ => xml.push(character),
        }
    }
    xml + &close
}
