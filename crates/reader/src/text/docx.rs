//! Word files, read as Word shows them once every tracked change is accepted.
//!
//! A [`Walk`] goes through the sections with their headers and footers, and then the notes. It
//! gathers one [`Flow`] of text, with marks where it left something out or met a comment or a
//! change. Only then is the text cut into pages, which gives each mark its page.

mod bindings;
mod colour;
mod drawings;
mod fields;
mod flow;
mod footnotes;
mod formulas;
mod numbering;
mod numerals;
mod package;
mod runs;
mod sections;
mod stories;
mod styles;
mod tables;
pub(crate) mod template;
mod walk;
mod xml;

use std::collections::HashMap;
use std::ops::Range;

use self::bindings::Bindings;
use self::colour::{Paint, Theme};
use self::flow::{Flow, Mark};
use self::numbering::Numbering;
pub(crate) use self::package::OLE_MAGIC;
use self::package::Package;
pub(crate) use self::stories::{PAGE_NUMBER, Shown};
use self::styles::Styles;
use self::walk::{Place, Setting, Walk};
use self::xml::{Element, parse};
use super::{Format, Note, NoteKind, Text, Warning, pages};
use crate::Unreadable;

/// How much of the passage that a comment is about comes with it.
const ABOUT_BYTES: usize = 300;

struct Comment {
    id: Option<i64>,
    author: Option<String>,
    flow: Flow,
}

pub(super) fn is_docx(file: &[u8], limit_mib: u64) -> bool {
    file.starts_with(b"PK") && Package::open(file, limit_mib).is_ok_and(|it| it.is_from_word())
}

/// Refuses what is no package, or unpacks to more than the limit.
pub(crate) fn check_package(file: &[u8], limit_mib: u64) -> Result<(), Unreadable> {
    Package::open(file, limit_mib).map(drop)
}

pub(super) fn read(file: &[u8], limit_mib: u64) -> Result<Text, Unreadable> {
    let Gathered { flow, comments, .. } = gather(file, limit_mib, None)?;
    Ok(paginate(flow, comments))
}

/// The same text as the parts that are laid out independently, starting with the body.
pub(crate) fn stories(file: &[u8], limit_mib: u64) -> Result<Vec<(Shown, String)>, Unreadable> {
    let Gathered { flow, mut stories, .. } = gather(file, limit_mib, Some(Vec::new()))?;
    stories.insert(0, (Shown::Once, flow.text));
    Ok(stories)
}

struct Gathered {
    flow: Flow,
    comments: Vec<Comment>,
    stories: Vec<(Shown, String)>,
}

fn gather(
    file: &[u8],
    limit_mib: u64,
    stories: Option<Vec<(Shown, String)>>,
) -> Result<Gathered, Unreadable> {
    let mut package = Package::open(file, limit_mib)?;
    let theme = Theme::read(Element::root(&parse(&package.of_kind("theme")?)?));
    let styles = package.of_kind("styles")?;
    let styles = parse(&styles)?;
    let styles = Styles::read(Element::root(&styles), theme);
    let numbering = package.of_kind("numbering")?;
    let numbering = parse(&numbering)?;
    let settings = package.of_kind("settings")?;
    let settings = parse(&settings)?;
    let settings = Element::root(&settings);
    let document = package.body()?;
    let document = parse(&document)?;
    let document = Element::root(&document);
    let data = package.data()?;
    // Word opens a document whose data is damaged.
    let data: Vec<_> = data.iter().filter_map(|part| parse(part).ok()).collect();

    let numbering = Numbering::read(Element::root(&numbering), &styles);
    let mut walk = Walk::new(&styles, numbering, Bindings(&data));
    walk.stories = stories;
    let body = document.child("body").ok_or(Unreadable::Broken)?;
    let paper = paper(document, settings);
    walk.sections(body, settings, paper, &mut package)?;
    let footnotes = std::mem::take(&mut walk.footnotes);
    let endnotes = std::mem::take(&mut walk.endnotes);
    for (kind, notes) in [("footnotes", footnotes), ("endnotes", endnotes)] {
        let part = package.of_kind(kind)?;
        let start = walk.flow.text.len();
        walk.notes(Element::root(&parse(&part)?), notes, Setting::new(Place::Inset, paper));
        walk.set_aside_from(start, Shown::Once);
    }
    let comments = comments(&mut walk, Element::root(&parse(&package.of_kind("comments")?)?));
    Ok(Gathered { flow: walk.flow, comments, stories: walk.stories.unwrap_or_default() })
}

fn paper(document: Element, settings: Element) -> Paint {
    let colour = document.child("background").and_then(|it| it.attribute("color"));
    match Paint::WHITE.under(colour.map(Paint::named)) {
        colour if colour.is_like(Paint::WHITE) => colour,
        colour if settings.flag("displayBackgroundShape") == Some(true) => colour,
        // Some programs draw it, and some do not.
        _ => Paint::Unknown,
    }
}

fn comments(walk: &mut Walk, part: Element) -> Vec<Comment> {
    let setting = Setting::new(Place::Inset, Paint::WHITE);
    let read = |comment: Element| Comment {
        id: comment.number("id"),
        author: comment.attribute("author").map(String::from),
        flow: walk.apart(|walk| walk.children(comment, setting)),
    };
    part.all("comment").map(read).collect()
}

fn paginate(flow: Flow, comments: Vec<Comment>) -> Text {
    let ranges = pages::ranges(&flow.text);
    let page_at = |at| ranges.partition_point(|range| range.start <= at).max(1) as u32;
    let mut warnings = Vec::new();
    let mut notes = Vec::new();
    let mut commented = HashMap::<i64, Range<usize>>::new();
    for (at, mark) in flow.marks {
        let page = page_at(at);
        match mark {
            Mark::Warning(kind) => warnings.push(Warning { kind, pages: vec![page] }),
            Mark::Change { kind, author, text } => {
                notes.push((at, Note { kind, page, author, text, about: None }));
            }
            Mark::CommentStart(id) => drop(commented.insert(id, at..at)),
            Mark::CommentEnd(id) => commented.entry(id).or_insert(at..at).end = at,
        }
    }
    for Comment { id, author, flow: comment } in comments {
        let passage = id.and_then(|id| commented.remove(&id)).unwrap_or_default();
        let page = page_at(passage.start);
        for (_, mark) in comment.marks {
            if let Mark::Warning(kind) = mark {
                warnings.push(Warning { kind, pages: vec![page] });
            }
        }
        let about = flow.text.get(passage.clone()).map(shortened);
        let note = Note { kind: NoteKind::Comment, page, author, text: comment.text, about };
        notes.push((passage.start, note));
    }
    notes.sort_by_key(|(at, _)| *at);
    Text {
        format: Format::Docx,
        pages: ranges.iter().map(|range| flow.text[range.clone()].to_owned()).collect(),
        warnings,
        notes: notes.into_iter().map(|(_, note)| note).collect(),
    }
}

fn shortened(passage: &str) -> String {
    let end = passage.floor_char_boundary(ABOUT_BYTES);
    format!("{}{}", &passage[..end], if end < passage.len() { "…" } else { "" })
}
