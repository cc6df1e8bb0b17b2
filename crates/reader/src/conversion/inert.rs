//! A copy of a Word file that shows the same and does nothing. Runs in the child.
//!
//! Only XML and pictures are copied, judged by their content, which leaves out macros, embedded
//! objects and fonts. The XML loses whatever names something outside the file. A field becomes the
//! text that it last showed, so a date stays the one that was approved and nothing is included.
//! A check box becomes a character.

use std::io::{Cursor, Read, Write};
use std::ops::Range;

use roxmltree::{Document, Node};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::boxes;
use crate::Unreadable;
use crate::error::broken;

/// How PNG, JPEG, GIF, BMP, TIFF, EMF and WMF files start. SVG can load other files, and Word
/// stores a PNG beside it.
const PICTURES: [&[u8]; 9] = [
    b"\x89PNG",
    b"\xff\xd8\xff",
    b"GIF8",
    b"BM",
    b"II*\x00",
    b"MM\x00*",
    b"\x01\x00\x00\x00",
    b"\xd7\xcd\xc6\x9a",
    b"\x01\x00\x09\x00",
];
const LINKING_ATTRIBUTES: [&str; 4] = ["link", "href", "althref", "src"];
const ACTIVE_ELEMENTS: [&str; 7] = [
    "OLEObject",
    "objectEmbed",
    "objectLink",
    "control",
    "mailMerge",
    "attachedTemplate",
    "externalData",
];
const MARKUP: [&str; 7] = ["comment", "ins", "del", "moveFrom", "moveTo", "cellIns", "cellDel"];
/// These store no text, or in a header or footer not that of every page.
const DRAWN_FIELDS: [&str; 3] = ["FORMDROPDOWN", "SYMBOL", "AUTONUM"];
const PAGE_FIELDS: [&str; 3] = ["PAGE", "NUMPAGES", "SECTIONPAGES"];

pub(crate) fn copy(file: &[u8], limit_mib: u64) -> Result<Vec<u8>, Unreadable> {
    crate::text::docx::check_package(file, limit_mib)?;
    let mut original = ZipArchive::new(Cursor::new(file)).map_err(broken)?;
    let mut copy = ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..original.len() {
        let name = original.name_for_index(index).and_then(Result::ok);
        let name = name.ok_or(Unreadable::Broken)?.replace('\\', "/");
        let part = original.by_index(index).map_err(broken)?;
        let size = part.size();
        let mut bytes = Vec::new();
        part.take(size).read_to_end(&mut bytes).map_err(broken)?;
        if !PICTURES.iter().any(|start| bytes.starts_with(start)) {
            let Some(xml) = inert_xml(&encoding_rs::UTF_8.decode(&bytes).0)? else { continue };
            bytes = xml.into_bytes();
        }
        copy.start_file(name, SimpleFileOptions::default()).map_err(broken)?;
        copy.write_all(&bytes).map_err(broken)?;
    }
    Ok(copy.finish().map_err(broken)?.into_inner())
}

/// `None` for a part that is left out.
fn inert_xml(xml: &str) -> Result<Option<String>, Unreadable> {
    let Ok(document) = Document::parse(xml) else { return Ok(None) };
    let root = document.root_element();
    if matches!(root.tag_name().name(), "svg" | "html") {
        return Ok(None);
    }
    let mut cuts = field_codes(root);
    let mut edits = Vec::<(Range<usize>, String)>::new();
    for element in root.descendants().filter(Node::is_element) {
        check_is_final(element)?;
        let boxes = boxes::as_unicode(element, &xml[element.range()]);
        edits.extend(boxes.map(|boxes| (element.range(), boxes)));
        if ACTIVE_ELEMENTS.contains(&element.tag_name().name()) || leads_outside(element) {
            cuts.push(element.range());
        }
        let links = element.attributes().filter(|it| LINKING_ATTRIBUTES.contains(&it.name()));
        cuts.extend(links.map(|link| link.range()));
    }
    // The sort is stable, so a form field's box goes in before the field is cut.
    edits.extend(cuts.into_iter().map(|cut| (cut, String::new())));
    edits.sort_by_key(|(cut, _)| cut.start);

    // Without the declaration, which could have LibreOffice read it in another encoding.
    let Range { start: mut from, end } = root.range();
    let mut kept = String::new();
    for (cut, replacement) in edits {
        if cut.start >= from {
            kept += &xml[from..cut.start];
            kept += &replacement;
        }
        from = from.max(cut.end);
    }
    kept += &xml[from..end];
    Ok(Some(kept))
}

fn check_is_final(element: Node) -> Result<(), Unreadable> {
    let tag = element.tag_name();
    if !tag.namespace().is_some_and(|namespace| namespace.contains("wordprocessingml")) {
        return Ok(());
    }
    if MARKUP.contains(&tag.name()) || tag.name().ends_with("PrChange") {
        return Err(Unreadable::MarkedUp);
    }
    if matches!(tag.name(), "altChunk" | "subDoc") {
        return Err(Unreadable::Composite);
    }
    Ok(())
}

fn leads_outside(element: Node) -> bool {
    element.tag_name().name() == "Relationship"
        && element.attributes().any(|attribute| match attribute.name() {
            "TargetMode" => attribute.value() != "Internal",
            "Target" => attribute.value().contains(':'),
            _ => false,
        })
}

/// A field whose end has not been reached.
#[derive(Default)]
struct Field {
    code: String,
    /// Everything of it but its result.
    parts: Vec<Range<usize>>,
    has_result: bool,
}

/// What to cut so that only the results of fields remain.
fn field_codes(root: Node) -> Vec<Range<usize>> {
    let is_margin = matches!(root.tag_name().name(), "hdr" | "ftr");
    let mut cuts = Vec::new();
    let mut open = Vec::<Field>::new();
    for element in root.descendants().filter(Node::is_element) {
        let whole = element.range();
        match element.tag_name().name() {
            "fldSimple" if !stays(&attribute(element, "instr"), is_margin) => {
                match element.first_element_child().zip(element.last_element_child()) {
                    Some((first, last)) => {
                        cuts.push(whole.start..first.range().start);
                        cuts.push(last.range().end..whole.end);
                    }
                    None => cuts.push(whole),
                }
            }
            "fldChar" => {
                let edge = attribute(element, "fldCharType");
                if edge == "begin" {
                    open.push(Field::default());
                }
                let Some(mut field) = open.pop() else {
                    cuts.push(whole);
                    continue;
                };
                field.parts.push(whole);
                field.has_result |= edge == "separate";
                if edge != "end" {
                    open.push(field);
                } else if !stays(&field.code, is_margin) {
                    cuts.append(&mut field.parts);
                }
            }
            name @ ("instrText" | "delInstrText" | "t") => {
                match open.iter_mut().rfind(|field| !field.has_result) {
                    Some(field) => {
                        let texts = element.children().filter(Node::is_text);
                        field.code.extend(texts.filter_map(|text| text.text()));
                        field.parts.push(whole);
                    }
                    None if name == "t" => {}
                    None => cuts.push(whole),
                }
            }
            _ => {}
        }
    }
    cuts.extend(open.into_iter().flat_map(|field| field.parts));
    cuts
}

/// Whether a field is left for LibreOffice to work out.
fn stays(code: &str, is_margin: bool) -> bool {
    let name = code.split_whitespace().next().unwrap_or_default().to_uppercase();
    let name = name.as_str();
    // However else the code might be read, it then holds no path or URL.
    let is_plain = code.chars().all(|c| c.is_ascii_alphanumeric() || " \\*\"".contains(c));
    is_plain && (DRAWN_FIELDS.contains(&name) || (is_margin && PAGE_FIELDS.contains(&name)))
}

/// In any namespace. Of several, none is picked, since LibreOffice might pick another.
pub(super) fn attribute(element: Node, name: &str) -> String {
    let values: Vec<_> =
        element.attributes().filter(|it| it.name() == name).map(|it| it.value()).collect();
    values.join("/")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn field(code: &str) -> String {
        format!(
            "<fldChar fldCharType='begin'/><instrText>{code}</instrText>\
             <fldChar fldCharType='separate'/><t>7</t><fldChar fldCharType='end'/>"
        )
    }

    #[test]
    fn only_what_is_shown_stays() {
        for (root, content, expected) in [
            ("body", field("INCLUDETEXT \"/secret\""), "<t>7</t>".to_owned()),
            ("body", field("PAGE"), "<t>7</t>".to_owned()),
            ("ftr", field("PAGE"), field("PAGE")),
            ("body", "<fldSimple instr='DATE'><t>7</t></fldSimple>".into(), "<t>7</t>".into()),
            ("body", "<blip embed='a' link='b'/>".into(), "<blip embed='a' />".into()),
            ("all", "<Relationship Target='a' TargetMode='External'/>".into(), String::new()),
        ] {
            let inert = inert_xml(&format!("<?xml version='1.0'?><{root}>{content}</{root}>"));
            assert_eq!(inert, Ok(Some(format!("<{root}>{expected}</{root}>"))));
        }
    }

    #[test]
    fn a_check_box_becomes_a_character() {
        let form_field = |state: &str| {
            format!(
                "<fldChar fldCharType='begin'><ffData><checkBox>{state}</checkBox></ffData></fldChar>\
                 <instrText>FORMCHECKBOX</instrText><fldChar fldCharType='end'/>"
            )
        };
        let text = |sign: char| format!("<t xml:space=\"preserve\">{sign}</t>");
        let font = "<rPr><rFonts ascii='Wingdings'/></rPr>";
        for (content, expected) in [
            (form_field("<default val='0'/><checked/>"), text('☒')),
            (form_field("<default val='1'/><checked val='0'/>"), text('☐')),
            ("<sym font='Wingdings' char='F078'/>".to_owned(), text('☒')),
            (format!("{font}<t>þ</t>"), format!("{font}{}", text('☑'))),
            (format!("<lvlText val='ü'/>{font}"), format!("<lvlText val=\"✓\"/>{font}")),
            ("<t>þ</t>".to_owned(), "<t>þ</t>".to_owned()),
        ] {
            let inert = inert_xml(&format!("<r>{content}</r>"));
            assert_eq!(inert, Ok(Some(format!("<r>{expected}</r>"))));
        }
    }
}
