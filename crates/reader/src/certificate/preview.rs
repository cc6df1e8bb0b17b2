//! A signature alone, for the signer to see before they agree. The same pen draws it on the PDF.

use hayro::kurbo::Rect;
use lopdf::{Document, Object, dictionary};

use super::pen::Pen;
use crate::pdf::fonts::Substitute;
use crate::pdf::interpreter::Interpreter;
use crate::typeset::add_stream;
use crate::{Unreadable, error::broken, page_image};

const PAPER: Rect = Rect::new(0.0, 0.0, 260.0, 56.0);
const PIXELS_TO_THE_POINT: f32 = 3.0;

pub(crate) fn png(name: &str) -> Result<Vec<u8>, Unreadable> {
    let mut pen = Pen::new();
    pen.signature(name, PAPER.inflate(-12.0, -8.0));

    let mut document = Document::with_version("1.7");
    let tree = document.new_object_id();
    let content = add_stream(&mut document, pen.take().into_bytes());
    let fonts = pen.fonts.embed(&mut document);
    let page = document.add_object(dictionary! {
        "Type" => "Page", "Parent" => tree, "Contents" => content,
        "MediaBox" => [PAPER.x0, PAPER.y0, PAPER.x1, PAPER.y1].map(Object::from).to_vec(),
        "Resources" => dictionary! { "Font" => fonts },
    });
    let pages = dictionary! { "Type" => "Pages", "Kids" => vec![Object::from(page)], "Count" => 1 };
    document.set_object(tree, pages);
    let catalog = document.add_object(dictionary! { "Type" => "Catalog", "Pages" => tree });
    document.trailer.set("Root", catalog);
    let mut file = Vec::new();
    document.save_to(&mut file).map_err(broken)?;

    let pdf = crate::pdf::open(file)?;
    let page = pdf.pages().first().ok_or(Unreadable::Broken)?;
    let image = Interpreter::new(&pdf, Substitute::Standard).draw(page, PIXELS_TO_THE_POINT);
    page_image::encode(image.ok_or(Unreadable::Broken)?).map_err(broken)
}
