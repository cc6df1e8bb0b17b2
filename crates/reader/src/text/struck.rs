//! A PDF made from a redline draws deleted words with a line through them. They are left out, as
//! they are from a DOCX, or "sixty" changed to "thirty" would read as both.

use pdf_oxide::{geometry::Rect, layout::TextSpan};

/// In points. Anything thicker is a box or a highlight.
const THICKEST: f32 = 2.0;

/// Removes the characters that one of `shapes` strikes out.
pub(super) fn remove(spans: &mut [TextSpan], shapes: impl Iterator<Item = Rect>) {
    let lines: Vec<_> = shapes
        .filter(|shape| shape.height < THICKEST && shape.width > THICKEST)
        .filter(|line| starts_and_ends_on_text(line, spans))
        .collect();
    for span in spans {
        let through: Vec<_> = lines.iter().filter(|line| is_level_with(line, span)).collect();
        if through.is_empty() {
            continue;
        }
        let kept =
            span.text.chars().zip(middles(span)).filter(|(_, x)| {
                !through.iter().any(|line| (line.x..line.x + line.width).contains(x))
            });
        span.text = kept.map(|(c, _)| c).collect();
    }
}

/// Whether the line is at the height of the middle of the small letters, well above an underline.
fn is_level_with(line: &Rect, span: &TextSpan) -> bool {
    (0.18..0.45).contains(&((line.y + line.height / 2.0 - span.bbox.y) / span.font_size))
}

/// A table's border, or the blank of a form, that happens to cross some text runs on past it.
fn starts_and_ends_on_text(line: &Rect, spans: &[TextSpan]) -> bool {
    [line.x, line.x + line.width].iter().all(|x| {
        spans.iter().filter(|span| is_level_with(line, span)).any(|span| {
            let slack = span.font_size / 2.0;
            (span.bbox.x - slack..span.bbox.x + span.bbox.width + slack).contains(x)
        })
    })
}

/// Where across the page each character is.
fn middles(span: &TextSpan) -> Vec<f32> {
    let (count, Rect { x, width, .. }) = (span.text.chars().count(), span.bbox);
    if span.char_x_offsets.len() != count {
        return (0..count).map(|index| x + width * (index as f32 + 0.5) / count as f32).collect();
    }
    let ends = span.char_x_offsets.iter().copied().skip(1).chain([x + width]);
    span.char_x_offsets.iter().zip(ends).map(|(start, end)| start.midpoint(end)).collect()
}
