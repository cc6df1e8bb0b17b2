//! Lays out the pages that follow the document, on as many sheets of A4 as they need.

use hayro::kurbo::{Point, Rect};

use super::pen::{BLACK, BLUE, GREY, Pen, Rgb};
use super::{Certificate, CertificateSigner, day, moment};
use crate::typeset::wrap;

pub(super) const WIDTH: f64 = 595.0;
pub(super) const HEIGHT: f64 = 842.0;
const LEFT: f64 = 48.0;
const RIGHT: f64 = WIDTH - LEFT;
const TOP: f64 = HEIGHT - 56.0;
const BOTTOM: f64 = 64.0;
/// Leaves room on the left for a time, and on the right for a SHA-256 in one piece.
const VALUES_FROM: f64 = 190.0;
const TEXT_SIZE: f64 = 8.5;
const LINE: f64 = 14.0;
const RULE: Rgb = [0.8, 0.82, 0.85];

/// The content of each page that shows these signatures, for those who have no anchor.
pub(super) fn signatures(
    pen: &mut Pen,
    certificate: &Certificate,
    signers: &[&CertificateSigner],
) -> Vec<String> {
    let mut sheets = Sheets::new(pen, "Signatures");
    sheets.paragraph(&certificate.title, 12.0, BLACK);
    sheets.paragraph("The people below have signed this document electronically.", 9.5, GREY);
    for signer in signers {
        sheets.keep_together(130.0);
        sheets.y -= 78.0;
        let line = Rect::new(LEFT, sheets.y, LEFT + 300.0, sheets.y + 0.6);
        sheets.pen.signature(&signer.name, Rect::new(LEFT, line.y1 + 2.0, line.x1, line.y1 + 46.0));
        sheets.pen.fill(line, GREY);
        sheets.paragraph(&signer.name, 10.5, BLACK);
        sheets.paragraph(&signer.email, TEXT_SIZE, GREY);
        sheets.paragraph(&format!("Signed {}", day(signer.signed_at)), TEXT_SIZE, GREY);
    }
    sheets.finish("Signature page", &certificate.reference)
}

/// The content of each page of the certificate, for a document of so many `pages`.
pub(super) fn certificate(pen: &mut Pen, certificate: &Certificate, pages: usize) -> Vec<String> {
    let mut sheets = Sheets::new(pen, "Certificate of completion");
    sheets.paragraph(&certificate.title, 12.0, BLACK);
    if let Some(last) = certificate.signers.iter().map(|signer| signer.signed_at).max() {
        sheets.paragraph(&format!("Completed on {}", day(last)), 9.5, GREY);
    }

    sheets.heading("Document");
    sheets.row("Envelope", &certificate.reference);
    sheets.row("Pages signed", &pages.to_string());
    sheets.row("SHA-256 as sent", &certificate.sha256);
    sheets.row("Kind of signature", "Simple electronic signature, not a qualified one");
    if certificate.is_sealed {
        sheets.row("Seal", "This file is digitally sealed, so a later change can be detected");
    }

    sheets.heading("Signers");
    for (number, signer) in (1..).zip(&certificate.signers) {
        sheets.keep_together(44.0 + 4.0 * LINE);
        sheets.y -= 44.0;
        let room = Rect::new(VALUES_FROM, sheets.y, VALUES_FROM + 240.0, sheets.y + 32.0);
        sheets.pen.signature(&signer.name, room);
        sheets.row(&format!("Signer {number}"), &signer.name);
        sheets.row("Email", &signer.email);
        sheets.row("Signed", &moment(signer.signed_at));
        if let Some(address) = &signer.ip_address {
            sheets.row("IP address", address);
        }
    }

    sheets.heading("History");
    for event in &certificate.events {
        sheets.row(&moment(event.at), &event.description);
    }
    sheets.y -= LINE;
    let method = "Each signer opened a personal link, was shown the document, typed their name and \
                  agreed that it is their signature.";
    sheets.paragraph(method, 7.5, GREY);
    sheets.finish("Certificate page", &certificate.reference)
}

struct Sheets<'a> {
    pen: &'a mut Pen,
    full: Vec<String>,
    /// The baseline of the last line drawn.
    y: f64,
}

impl<'a> Sheets<'a> {
    fn new(pen: &'a mut Pen, title: &str) -> Self {
        let y = TOP - 24.0;
        pen.text(title, Point::new(LEFT, y), 22.0, RIGHT - LEFT, BLUE);
        Self { pen, full: Vec::new(), y: y - 8.0 }
    }

    fn heading(&mut self, text: &str) {
        self.keep_together(11.0 * LINE);
        self.y -= 34.0;
        self.pen.text(text, Point::new(LEFT, self.y), 11.0, RIGHT - LEFT, BLUE);
        self.y -= 7.0;
        self.pen.fill(Rect::new(LEFT, self.y, RIGHT, self.y + 0.6), RULE);
        self.y -= 2.0;
    }

    fn paragraph(&mut self, text: &str, size: f64, colour: Rgb) {
        for line in wrap(&mut self.pen.fonts, text, size as f32, (RIGHT - LEFT) as f32) {
            self.keep_together(1.6 * size);
            self.y -= 1.6 * size;
            self.pen.text(&line, Point::new(LEFT, self.y), size, RIGHT - LEFT, colour);
        }
    }

    fn row(&mut self, label: &str, value: &str) {
        let room = RIGHT - VALUES_FROM;
        let lines = wrap(&mut self.pen.fonts, value, TEXT_SIZE as f32, room as f32);
        for (index, line) in lines.iter().enumerate() {
            self.keep_together(LINE);
            self.y -= LINE;
            if index == 0 {
                self.pen.text(label, Point::new(LEFT, self.y), TEXT_SIZE, VALUES_FROM - LEFT, GREY);
            }
            self.pen.text(line, Point::new(VALUES_FROM, self.y), TEXT_SIZE, room, BLACK);
        }
    }

    /// Starts a new page unless this one has room for `height` more.
    fn keep_together(&mut self, height: f64) {
        if self.y - height < BOTTOM {
            self.full.push(self.pen.take());
            self.y = TOP;
        }
    }

    /// The content of each page, numbered so that a missing one shows.
    fn finish(self, kind: &str, reference: &str) -> Vec<String> {
        let Self { pen, full: mut pages, .. } = self;
        pages.push(pen.take());
        let count = pages.len();
        for (number, page) in (1..).zip(&mut pages) {
            pen.fill(Rect::new(0.0, HEIGHT - 14.0, WIDTH, HEIGHT), BLUE);
            let footer = format!("Envelope {reference} · {kind} {number} of {count}");
            pen.text(&footer, Point::new(LEFT, 32.0), 7.5, RIGHT - LEFT, GREY);
            *page += &pen.take();
        }
        pages
    }
}
