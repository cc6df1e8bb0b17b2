//! Gives a PDF the field for a PAdES seal, with a gap for its value. The child never has the key:
//! the parent signs the bytes around the gap, and fills it.

use std::ops::Range;

use jiff::Timestamp;
use lopdf::{Object, StringFormat, dictionary};

use super::update::Update;
use crate::Unreadable;

/// Stands for each offset until the file is written, and is as wide as any can be.
const UNKNOWN: i64 = 9_999_999_999;
/// An annotation's flags: printed and locked.
const FIXED: i64 = 132;
/// A form's flags: it has a signature, and may only be appended to.
const SIGNED: i64 = 3;
/// The permission under which any change to the pages, fields or annotations breaks the seal.
const NO_CHANGES: i64 = 1;

/// A PDF that lacks only the value of its seal.
#[derive(Debug)]
pub struct Sealable {
    pub(crate) pdf: Vec<u8>,
    /// The value in hexadecimal, with its angle brackets.
    pub(crate) gap: Range<usize>,
}

impl Sealable {
    /// The bytes to sign, which are all but the gap.
    pub fn signed_parts(&self) -> [&[u8]; 2] {
        [&self.pdf[..self.gap.start], &self.pdf[self.gap.end..]]
    }

    /// The sealed PDF, unless `signature` is larger than the room that was asked for.
    pub fn fill(mut self, signature: &[u8]) -> Option<Vec<u8>> {
        let digits: String = signature.iter().map(|byte| format!("{byte:02X}")).collect();
        let room = self.pdf.get_mut(self.gap.start + 1..self.gap.end - 1)?;
        room.get_mut(..digits.len())?.copy_from_slice(digits.as_bytes());
        Some(self.pdf)
    }
}

pub(crate) fn prepare(pdf: Vec<u8>, room: usize, at: Timestamp) -> Result<Sealable, Unreadable> {
    let mut update = Update::open(pdf)?;
    add_field(&mut update, room, at)?;
    // Word writes two indexes that viewers may read differently, and validators refuse such a file.
    let has_two_indexes = update.original().windows(8).any(|window| window == b"/XRefStm");
    let mut pdf = if has_two_indexes { update.save_afresh()? } else { update.save()? };

    // The seal's value is the last object that was added.
    let unknown = format!("{UNKNOWN} {UNKNOWN} {UNKNOWN}");
    let offsets = pdf.windows(unknown.len()).rposition(|window| window == unknown.as_bytes());
    let offsets = offsets.ok_or(Unreadable::Broken)?;
    let bracket = pdf[offsets..].iter().position(|&byte| byte == b'<');
    let start = offsets + bracket.ok_or(Unreadable::Broken)?;
    let end = start + 2 * room + 2;
    if pdf.get(end - 1) != Some(&b'>') {
        return Err(Unreadable::Broken);
    }
    let known = format!("{start} {end} {}", pdf.len() - end);
    let padded = format!("{known:width$}", width = unknown.len());
    pdf[offsets..][..unknown.len()].copy_from_slice(padded.as_bytes());
    Ok(Sealable { pdf, gap: start..end })
}

fn add_field(update: &mut Update, room: usize, at: Timestamp) -> Result<(), Unreadable> {
    let catalog = update.catalog()?;
    let page = update.document.page_iter().last().ok_or(Unreadable::Broken)?;
    let field = update.document.new_object_id();
    let permission = dictionary! {
        "Type" => "SigRef", "TransformMethod" => "DocMDP",
        "TransformParams" => dictionary! { "Type" => "TransformParams", "P" => NO_CHANGES, "V" => "1.2" },
    };
    let value = update.document.add_object(dictionary! {
        "Type" => "Sig", "Filter" => "Adobe.PPKLite", "SubFilter" => "ETSI.CAdES.detached",
        "M" => Object::string_literal(at.strftime("D:%Y%m%d%H%M%S+00'00'").to_string()),
        "Reference" => vec![Object::from(permission)],
        "ByteRange" => [0, UNKNOWN, UNKNOWN, UNKNOWN].map(Object::from).to_vec(),
        "Contents" => Object::String(vec![0; room], StringFormat::Hexadecimal),
    });
    let widget = dictionary! {
        "Type" => "Annot", "Subtype" => "Widget", "FT" => "Sig", "V" => value, "P" => page,
        "T" => Object::string_literal(format!("Seal {}", field.0)),
        "F" => FIXED, "Rect" => vec![Object::Integer(0); 4],
    };
    update.document.set_object(field, widget);
    update.push(page, &[], "Annots", field)?;
    update.push(catalog, &["AcroForm"], "Fields", field)?;
    update.edit(catalog, &["AcroForm"])?.set("SigFlags", SIGNED);
    update.edit(catalog, &[])?.set("Perms", dictionary! { "DocMDP" => value });
    Ok(())
}
