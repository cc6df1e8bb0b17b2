//! Makes a document's Markdown into short plain text that is safe in a doc comment.

use std::sync::LazyLock;

use regex::Regex;

use super::document::Entry;
use crate::names::snake;

const WIDTH: usize = 100;
const TITLE_CHARS: usize = 70;
const DESCRIPTION_CHARS: usize = 450;
const ANSWER_NAMES: usize = 12;

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a valid pattern")
}

/// One line, without the invisible characters that could hide text from whoever reviews it.
pub(super) fn line(text: &str) -> String {
    static INVISIBLE: LazyLock<Regex> = LazyLock::new(|| pattern(r"[\s\p{C}]+"));
    INVISIBLE.replace_all(text, " ").trim().into()
}

/// The first paragraph without its markup, cut at the end of a sentence if it is too long.
///
/// Backticks go too: to `check-annotations` they mark the name of a tool.
pub(super) fn summary(markdown: &str, most_chars: usize) -> String {
    static LINK: LazyLock<Regex> = LazyLock::new(|| pattern(r"!?\[([^\]]*)\]\([^)]*\)"));
    static MARKUP: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?m)`|\*\*|~~+|</?(a|b|br|code|em|i|p)\b[^>]*>|^[\s>#]+"));
    let markdown = markdown.replace('\r', "");
    let is_prose = |paragraph: &&str| !paragraph.trim_start().starts_with(['>', '#']);
    let first = markdown.trim().split("\n\n").find(is_prose).unwrap_or(&markdown);
    let text = line(&MARKUP.replace_all(&LINK.replace_all(first, "$1"), ""));
    let Some((end, _)) = text.char_indices().nth(most_chars) else { return text };
    let start = &text[..end];
    match start.rfind(". ") {
        Some(stop) => start[..=stop].into(),
        None => format!("{}…", start.rsplit_once(' ').map_or(start, |(words, _)| words)),
    }
}

/// A name as a phrase, for what the document does not describe.
pub(super) fn from_name(name: &str) -> String {
    let words = snake(name).replace('_', " ");
    words[..1].to_uppercase() + &words[1..]
}

fn sentence(text: &str) -> String {
    if text.ends_with(['.', '!', '?', '…']) { text.into() } else { format!("{text}.") }
}

/// The title and the description.
pub(super) fn of_operation(entry: &Entry, (key, names): (&str, Vec<String>)) -> (String, String) {
    let text = |key: &str, most| summary(entry.operation[key].as_str().unwrap_or_default(), most);
    let mut title = text("summary", TITLE_CHARS);
    if title.trim_matches('.').is_empty() {
        let id = entry.operation["operationId"].as_str();
        title = from_name(id.unwrap_or(&entry.label())).chars().take(TITLE_CHARS).collect();
    }
    let title = title.trim_end_matches('.').to_owned();
    let more = text("description", DESCRIPTION_CHARS);
    let mut parts = vec![sentence(&title), sentence(&more)];
    if more.to_lowercase().starts_with(&title.to_lowercase()) {
        parts.remove(0);
    } else if more.is_empty() {
        parts.pop();
    }
    if !names.is_empty() {
        let first = names[..names.len().min(ANSWER_NAMES)].join(", ");
        let rest = if names.len() > ANSWER_NAMES { " and more" } else { "" };
        parts.push(summary(&format!("Gives {key} with {first}{rest}."), 250));
    }
    (title, parts.join(" "))
}

/// `///` lines. None starts as a list or a quotation does, which clippy would want indented.
pub(super) fn doc_comment(text: &str, indent: usize) -> String {
    static MARKER: LazyLock<Regex> = LazyLock::new(|| pattern(r"^([-+*]|\d+[.)]|>.*|\[.*\]:)$"));
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace().skip_while(|word| MARKER.is_match(word)) {
        let fits = |line: &str| indent + line.chars().count() + word.chars().count() < WIDTH;
        match lines.last_mut().filter(|line| fits(line) || MARKER.is_match(word)) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(format!("/// {word}")),
        }
    }
    lines.iter().map(|line| format!("{:indent$}{line}\n", "")).collect()
}
