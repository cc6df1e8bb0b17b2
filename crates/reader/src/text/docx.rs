//! Word files, read as if every tracked change had been accepted.

use std::io::{BufRead, BufReader, Cursor, Read};

use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::pages::PAGE_BREAK;
use crate::{Unreadable, error::broken, limits::MIB};

/// Starts an OLE container, which is what Word wraps an encrypted DOCX in.
const OLE_MAGIC: &[u8] = &[0xd0, 0xcf, 0x11, 0xe0];

/// The ways to turn a property off.
const OFF: &[&str] = &["0", "false", "off"];

pub(super) fn is_docx(file: &[u8]) -> bool {
    file.starts_with(b"PK")
        && ZipArchive::new(Cursor::new(file)).is_ok_and(|zip| body_part(&zip).is_some())
}

/// Word for the web sometimes numbers the body.
fn body_part(zip: &ZipArchive<Cursor<&[u8]>>) -> Option<usize> {
    ["word/document.xml", "word/document2.xml"].iter().find_map(|name| zip.index_for_name(name))
}

pub(super) fn read(file: &[u8], limit_mib: u64) -> Result<String, Unreadable> {
    if file.starts_with(OLE_MAGIC) {
        let stream: Vec<u8> =
            "EncryptedPackage".encode_utf16().flat_map(u16::to_le_bytes).collect();
        let encrypted = file.windows(stream.len()).any(|window| window == stream);
        return Err(if encrypted { Unreadable::Encrypted } else { Unreadable::Unsupported });
    }
    let mut zip = ZipArchive::new(Cursor::new(file)).map_err(broken)?;
    let mut unpacked = 0u64;
    for index in 0..zip.len() {
        unpacked = unpacked.saturating_add(zip.by_index_raw(index).map_err(broken)?.size());
    }
    if unpacked > limit_mib.saturating_mul(MIB) {
        return Err(Unreadable::UnpacksTooLarge { limit_mib });
    }
    let body = body_part(&zip).ok_or(Unreadable::Broken)?;
    let notes = ["word/footnotes.xml", "word/endnotes.xml"].map(|name| zip.index_for_name(name));
    let mut text = String::new();
    for index in [body].into_iter().chain(notes.into_iter().flatten()) {
        let part = zip.by_index(index).map_err(broken)?;
        // A part that lied about its size is cut off there, and so fails as XML.
        let size = part.size();
        text += &read_part(BufReader::new(part.take(size)))?;
    }
    Ok(text)
}

fn read_part(xml: impl BufRead) -> Result<String, Unreadable> {
    let mut reader = quick_xml::Reader::from_reader(xml);
    reader.config_mut().expand_empty_elements = true;
    let (mut buffer, mut walk) = (Vec::new(), Walk::default());
    loop {
        match reader.read_event_into(&mut buffer).map_err(broken)? {
            Event::Start(element) => walk.enter(&element),
            Event::End(_) => walk.leave(),
            Event::Text(text) => walk.characters(&text.xml10_content()),
            Event::CData(text) => walk.characters(&text.xml10_content()),
            Event::GeneralRef(name) => {
                let reference = format!("&{};", name.xml10_content());
                walk.characters(&quick_xml::escape::unescape(&reference).map_err(broken)?);
            }
            Event::Eof if walk.open.is_empty() => return Ok(walk.text),
            Event::Eof => return Err(Unreadable::Broken),
            _ => {}
        }
        buffer.clear();
    }
}

/// The state of one pass over WordprocessingML.
#[derive(Default)]
struct Walk {
    text: String,
    /// The local names of the open elements.
    open: Vec<String>,
    /// The depth of the outermost open element whose content is not part of the text.
    hidden_from: Option<usize>,
    /// Where each open table row starts in `text`.
    rows: Vec<usize>,
    /// The paragraph's own mark was deleted, so it runs on into the next.
    runs_on: bool,
    /// A page ends inside this paragraph or row. It is kept whole, so that it can be quoted.
    page_ends: bool,
}

impl Walk {
    fn enter(&mut self, element: &BytesStart) {
        let name = element.local_name().into_inner();
        if self.hidden_from.is_none() {
            self.interpret(name, element);
        }
        self.open.push(name.to_owned());
    }

    fn interpret(&mut self, name: &str, element: &BytesStart) {
        let depth = self.open.len();
        let above = |levels| depth.checked_sub(levels).map_or("", |at| self.open[at].as_str());
        match (above(1), name) {
            ("rPr", "del" | "moveFrom") if above(2) == "pPr" => self.runs_on = true,
            ("rPr", "vanish") if above(2) == "r" && !has_value(element, OFF) => {
                self.hidden_from = Some(depth - 2);
            }
            ("trPr", "del") => self.hidden_from = Some(depth.saturating_sub(2)),
            // `Fallback` repeats a text box for old readers; `rt` is a reading aid above a word.
            (_, "del" | "moveFrom" | "pPrChange" | "rPrChange" | "Fallback" | "rt") => {
                self.hidden_from = Some(depth);
            }
            (_, "tr") => self.rows.push(self.text.len()),
            ("r", "tab" | "ptab") => self.text.push('\t'),
            ("r", "noBreakHyphen") => self.text.push('-'),
            ("r", "br") if has_value(element, &["page"]) => {
                self.text.push(if self.rows.is_empty() { PAGE_BREAK } else { ' ' });
            }
            ("r", "br" | "cr") => self.end_line(),
            ("r", "lastRenderedPageBreak") => self.break_page(),
            ("pPr", "pageBreakBefore") if !has_value(element, OFF) => self.break_page(),
            _ => {}
        }
    }

    fn leave(&mut self) {
        let name = self.open.pop().unwrap_or_default();
        if self.hidden_from == Some(self.open.len()) {
            self.hidden_from = None;
        }
        match name.as_str() {
            _ if self.hidden_from.is_some() => {}
            "p" if self.runs_on => self.runs_on = false,
            "p" => self.end_line(),
            "tc" => {
                self.text.truncate(self.text.trim_end_matches(' ').len().max(self.row_start()));
                self.text.push_str(" | ");
            }
            "tr" => {
                let start = self.rows.pop().unwrap_or_default();
                if self.text.len() > start {
                    self.text
                        .truncate(self.text.strip_suffix(" | ").map_or(self.text.len(), str::len));
                    self.end_line();
                }
            }
            _ => {}
        }
    }

    fn row_start(&self) -> usize {
        self.rows.last().copied().unwrap_or_default()
    }

    fn characters(&mut self, text: &str) {
        if self.hidden_from.is_none() && self.open.last().is_some_and(|name| name == "t") {
            self.text.push_str(text);
        }
    }

    fn end_line(&mut self) {
        if !self.rows.is_empty() {
            self.text.push(' ');
        } else if std::mem::take(&mut self.page_ends) {
            self.text.push(PAGE_BREAK);
        } else {
            self.text.push('\n');
        }
    }

    fn break_page(&mut self) {
        if self.text.is_empty() || self.text.ends_with(['\n', PAGE_BREAK]) {
            self.text.push(PAGE_BREAK);
        } else {
            self.page_ends = true;
        }
    }
}

fn has_value(element: &BytesStart, values: &[&str]) -> bool {
    element.attributes().flatten().any(|attribute| values.contains(&attribute.value.as_ref()))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Markup that Word writes and LibreOffice does not.
    #[test]
    fn markup_is_read_as_word_shows_it() {
        for (xml, expected) in [
            ("<p><r><t>R&amp;D caf&#233;</t><noBreakHyphen/><tab/></r></p>", "R&D café-\t\n"),
            (
                "<p><pPr><tabs><tab/></tabs></pPr><r><instrText>PAGE</instrText><t>1</t></r></p>",
                "1\n",
            ),
            (
                "<p><moveFrom><r><t>a</t></r></moveFrom><r><t>b</t></r><moveTo><r><t>a</t></r></moveTo></p>",
                "ba\n",
            ),
            ("<p><pPr><rPr><del/></rPr></pPr><r><t>a</t></r></p><p><r><t>b</t></r></p>", "ab\n"),
            ("<p><r><rPr><vanish/></rPr><t>a</t></r><r><t>b</t></r></p>", "b\n"),
            ("<p><ins><del><r><t>a</t></r></del></ins><r><t>b</t></r></p>", "b\n"),
            (
                "<tr><trPr><del/></trPr><tc><p><r><t>a</t></r></p></tc></tr><p><r><t>b</t></r></p>",
                "b\n",
            ),
            (
                "<tr><tc><p/></tc><tc><p><r><t>a</t></r></p><p><r><t>b</t></r></p></tc></tr>",
                " | a b\n",
            ),
            (
                "<Choice><p><r><t>a</t></r></p></Choice><Fallback><p><r><t>a</t></r></p></Fallback>",
                "a\n",
            ),
            (
                "<p><r><t>a</t><lastRenderedPageBreak/><t>b</t></r></p><p><r><t>c</t></r></p>",
                "ab\x0cc\n",
            ),
            ("<p/><p><pPr><pageBreakBefore val='0'/></pPr><r><t>a</t></r></p>", "\na\n"),
        ] {
            assert_eq!(read_part(xml.as_bytes()).as_deref(), Ok(expected), "{xml}");
        }
    }

    #[test]
    fn a_body_cut_short_is_broken() {
        assert_eq!(read_part("<p><r><t>Half a".as_bytes()), Err(Unreadable::Broken));
    }
}
