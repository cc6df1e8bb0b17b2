//! What is drawn on the document's own pages: signatures at their anchors, and the envelope's id.

use std::collections::BTreeSet;

use hayro::hayro_syntax::content::ops::TypedInstruction;
use hayro::hayro_syntax::page::Page;
use hayro::kurbo::{Affine, Point, Rect};
use lopdf::{Object, ObjectId, Stream, dictionary};

use super::pen::{GREY, Pen};
use super::room::{self, Caption};
use super::update::Update;
use super::{Certificate, CertificateSigner, day};
use crate::Unreadable;
use crate::pdf::anchors;
use crate::pdf::fonts::Substitute;
use crate::pdf::interpreter::{Interpreter, as_shown};
use crate::pdf::scene::Scene;
use crate::typeset::add_stream;

const ID_SIZE: f64 = 6.5;
const ID_WIDTH: f64 = 190.0;

/// The drawing for each page.
#[derive(Default)]
pub(super) struct Overlays {
    pages: Vec<Overlay>,
    /// The positions of the signers who are on a page with their name and date.
    pub(super) shown: BTreeSet<usize>,
    /// What is wrong with the first anchor that has no signer.
    pub(super) stray: Option<Unreadable>,
}

struct Overlay {
    page: ObjectId,
    content: String,
    bounds: Rect,
    /// From the scene, in which the content is drawn, to the page's own coordinates.
    matrix: Affine,
    states: States,
}

/// How many graphics states to save before a page's content and to restore after it, so that
/// nothing that the content leaves in force moves or clips the overlay.
struct States {
    saved: usize,
    restored: usize,
}

impl Overlays {
    pub(super) fn draw(
        file: Vec<u8>,
        certificate: &Certificate,
        pen: &mut Pen,
    ) -> Result<Self, Unreadable> {
        let pdf = crate::pdf::open(file)?;
        let mut interpreter = Interpreter::new(&pdf, Substitute::Standard);
        let mut overlays = Self::default();
        for (number, page) in (1..).zip(pdf.pages().iter()) {
            let annotations = interpreter.annotations(page);
            let scene = interpreter.scene(page, &annotations);
            let taken = overlays.sign(&scene, number, &certificate.signers, pen);
            identify(&scene, &taken, &certificate.reference, pen);
            let id = page.raw().obj_id().ok_or(Unreadable::Broken)?;
            overlays.pages.push(Overlay {
                page: (id.obj_number, id.gen_number as u16),
                content: pen.take(),
                bounds: scene.page,
                matrix: as_shown(page).inverse(),
                states: States::around(page),
            });
        }
        Ok(overlays)
    }

    /// Signs at a page's anchors, and gives the places in the scene that this takes.
    fn sign(
        &mut self,
        scene: &Scene,
        page: u32,
        signers: &[CertificateSigner],
        pen: &mut Pen,
    ) -> Vec<Rect> {
        let mut taken = Vec::new();
        for anchor in anchors::find(scene) {
            let Some(position) = anchor.signer.filter(|it| (1..=signers.len()).contains(it)) else {
                self.stray.get_or_insert(match anchor.signer {
                    Some(position) => {
                        Unreadable::AnchorWithoutSigner { page, position, signers: signers.len() }
                    }
                    None => Unreadable::AnchorWithoutNumber { page },
                });
                continue;
            };
            for (first, cover) in room::stretches(scene, &anchor) {
                let ground = room::ground(scene, first);
                pen.within(room::frame(first), |pen| pen.fill(cover.inflate(0.2, 0.0), ground));
            }
            let frame = room::frame(&scene.glyphs[anchor.glyphs[0]]);
            let free = room::at(scene, &anchor, &taken);
            pen.within(frame, |pen| signature(&signers[position - 1], free, pen));
            taken.push(frame.transform_rect_bbox(free));
            if Caption::fitting(free) != Caption::None {
                self.shown.insert(position);
            }
        }
        taken
    }

    /// Adds each drawing to its page's content, where no viewer offers to hide or remove it.
    pub(super) fn apply(self, update: &mut Update, resources: ObjectId) -> Result<(), Unreadable> {
        for Overlay { page, content, bounds, matrix, states } in self.pages {
            let bounds = [bounds.x0, bounds.y0, bounds.x1, bounds.y1].map(Object::from).to_vec();
            let form = dictionary! {
                "Type" => "XObject", "Subtype" => "Form", "BBox" => bounds,
                "Matrix" => matrix.as_coeffs().map(Object::from).to_vec(), "Resources" => resources,
            };
            let form = update.document.add_object(Stream::new(form, content.into_bytes()));
            // Pages often share their resources, so each drawing has a name of its own.
            let name = format!("Signed{}", form.0);
            let owner = update.owner_of("Resources", page).unwrap_or(page);
            update.edit(owner, &["Resources", "XObject"])?.set(name.as_str(), form);

            let before = "q\n".repeat(states.saved);
            let after = format!("\n{}/{name} Do\n", "Q\n".repeat(states.restored));
            let mut parts = vec![add_stream(&mut update.document, before.into_bytes())];
            parts.extend(update.document.get_page_contents(page));
            parts.push(add_stream(&mut update.document, after.into_bytes()));
            let parts: Vec<Object> = parts.into_iter().map(Object::from).collect();
            update.edit(page, &[])?.set("Contents", parts);
        }
        Ok(())
    }
}

impl States {
    fn around(page: &Page<'_>) -> Self {
        let mut states = Self { saved: 1, restored: 1 };
        let mut instructions = page.typed_operations();
        while let Some(instruction) = instructions.next() {
            match instruction {
                TypedInstruction::SaveState(_) => states.restored += 1,
                TypedInstruction::RestoreState(_) if states.restored > 1 => states.restored -= 1,
                TypedInstruction::RestoreState(_) => states.saved += 1,
                _ => {}
            }
        }
        states
    }
}

fn signature(signer: &CertificateSigner, room: Rect, pen: &mut Pen) {
    let caption = format!("Signed {} by {}", day(signer.signed_at), signer.name);
    match Caption::fitting(room) {
        Caption::Beneath => {
            pen.signature(&signer.name, Rect { y0: room.y0 + 9.0, ..room });
            pen.text(&caption, Point::new(room.x0, room.y0 + 2.0), 6.5, room.width(), GREY);
        }
        Caption::Beside => {
            let x = room.x0 + 0.4 * room.width();
            pen.signature(&signer.name, Rect { x1: x - 4.0, ..room });
            pen.text(
                &caption,
                Point::new(x, room.y0 + 0.23 * room.height()),
                6.0,
                room.x1 - x,
                GREY,
            );
        }
        Caption::None => pen.signature(&signer.name, room),
    }
}

/// Writes the envelope's id in the first blank place among some in the margins.
fn identify(scene: &Scene, taken: &[Rect], reference: &str, pen: &mut Pen) {
    let page = scene.page;
    let width = ID_WIDTH.min(page.width() * 0.9);
    let left = (page.width() * 0.05).min(28.0);
    let is_blank = |baseline: &f64| {
        let line = Rect::new(left, baseline - ID_SIZE, left + width, baseline + 2.0);
        let glyphs = scene.glyphs.iter().filter(|glyph| !glyph.is_space() && !glyph.is_cut_off);
        !glyphs.map(room::place).chain(taken.iter().copied()).any(|it| it.overlaps(line))
    };
    let last_resort = page.height() - 2.0;
    let baseline = [page.height() - 16.0, 20.0, 8.0].into_iter().find(is_blank);
    let upright = Affine::new([1.0, 0.0, 0.0, -1.0, left, baseline.unwrap_or(last_resort)]);
    let text = format!("Envelope {reference}");
    pen.within(upright, |pen| pen.text(&text, Point::ZERO, ID_SIZE, width, GREY));
}
