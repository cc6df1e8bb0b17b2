//! Fills the `{{placeholders}}` of a Word template.
//!
//! Word cuts a paragraph's text into runs wherever it was edited or spell-checked, so placeholders
//! are looked for in whole paragraphs. Only the text elements that hold a piece of one are written
//! anew. The rest of the XML stays byte for byte, and so does every other part of the file.

mod paragraph;
mod placeholder;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use roxmltree::Document;

use self::paragraph::paragraphs;
pub use self::placeholder::Placeholder;
use super::package::Package;
use super::xml::parse;
use crate::{Limits, Unreadable, limits::MIB};

const CONTENT_TYPES: &str = "[Content_Types].xml";
const DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n";

/// XML that takes the place of a range of a part.
struct Edit {
    range: Range<usize>,
    xml: String,
}

/// The different placeholders, in order. The search ends at one more than [`Placeholder::MOST`].
pub(crate) fn placeholders(file: &[u8], limits: Limits) -> Result<Vec<Placeholder>, Unreadable> {
    let mut package = open(file, limits)?;
    let mut seen = BTreeSet::new();
    let mut found = Vec::new();
    for index in package.printed_parts() {
        let xml = package.part_at(index)?;
        let part = parse(&xml)?;
        for paragraph in paragraphs(&part) {
            for (_, placeholder) in placeholder::scan(&paragraph.text) {
                if seen.insert(placeholder.clone()) {
                    found.push(placeholder);
                }
                if found.len() > Placeholder::MOST {
                    return Ok(found);
                }
            }
        }
    }
    Ok(found)
}

/// The file with each placeholder replaced by the value that has its name.
pub(crate) fn fill(
    file: &[u8],
    values: &BTreeMap<String, String>,
    limits: Limits,
) -> Result<Vec<u8>, Unreadable> {
    let mut package = open(file, limits)?;
    let mut changed = BTreeMap::new();
    let mut added_bytes = 0;
    for index in package.printed_parts() {
        let xml = package.part_at(index)?;
        let part = parse(&xml)?;
        let mut edits = Vec::new();
        for paragraph in paragraphs(&part) {
            let mut fillings = Vec::new();
            for (range, placeholder) in placeholder::scan(&paragraph.text) {
                let value = placeholder.name().and_then(|name| values.get(name));
                let value = value.ok_or(Unreadable::Broken)?;
                // A small template can repeat a long value very often.
                added_bytes += value.len() as u64;
                if added_bytes > limits.text_mib.saturating_mul(MIB) {
                    return Err(Unreadable::TooMuchText { limit_mib: limits.text_mib });
                }
                fillings.push((range, value.as_str()));
            }
            edits.extend(paragraph.fill(&fillings));
        }
        if !edits.is_empty() {
            changed.insert(index, edited(&part, edits));
        }
    }
    // Word does not open a .docx that calls itself a .dotx.
    if let Some(index) = package.index_of(CONTENT_TYPES) {
        let types = package.part_at(index)?;
        if types.contains(".template.main+xml") {
            changed.insert(index, types.replace(".template.main+xml", ".document.main+xml"));
        }
    }
    package.with_parts(&changed)
}

fn open(file: &[u8], limits: Limits) -> Result<Package<'_>, Unreadable> {
    let mut package = Package::open(file, limits.unpacked_mib)?;
    let types = package.part(CONTENT_TYPES)?.unwrap_or_default();
    let has_macros =
        types.contains("macroEnabled.main+xml") || types.contains("macroEnabledTemplate.main+xml");
    if has_macros || !package.is_from_word() {
        return Err(Unreadable::Unsupported);
    }
    // Without this, a file with no body would pass for one with no placeholders.
    package.body()?;
    Ok(package)
}

fn edited(part: &Document, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|edit| edit.range.start);
    let unbound = unbind_controls(part, &edits);
    edits.extend(unbound);
    edits.sort_by_key(|edit| edit.range.start);

    let source = part.input_text();
    // The part's own declaration may name another encoding.
    let mut xml = DECLARATION.to_owned();
    let mut copied = part.root_element().range().start;
    for edit in edits {
        xml += source.get(copied..edit.range.start).unwrap_or_default();
        xml += &edit.xml;
        copied = edit.range.end;
    }
    xml + &source[copied..]
}

/// In a content control that is bound to data or shows its prompt, Word would put the placeholder
/// back. `edits` are in order.
fn unbind_controls(part: &Document, edits: &[Edit]) -> Vec<Edit> {
    let mut removals = Vec::new();
    for properties in part.descendants().filter(|node| node.tag_name().name() == "sdtPr") {
        let control = properties.parent().unwrap_or(properties).range();
        let next = edits.partition_point(|edit| edit.range.start < control.start);
        if edits.get(next).is_none_or(|edit| edit.range.start >= control.end) {
            continue;
        }
        for property in properties.children() {
            if matches!(property.tag_name().name(), "dataBinding" | "showingPlcHdr") {
                removals.push(Edit { range: property.range(), xml: String::new() });
            }
        }
    }
    removals
}
