//! Finds `[[sign:1]]` and its like, which say where on a page a signature goes.

use super::scene::{Fill, Ink, Scene};

const OPENING: [char; 6] = ['[', '[', 's', 'i', 'g', 'n'];
/// The most characters that are looked at between the opening and the closing brackets.
const LONGEST_LABEL: usize = 40;

pub(crate) struct Anchor {
    /// The signer's position, unless the anchor gives something other than a number.
    pub signer: Option<usize>,
    /// Indexes into the scene's glyphs, in order. There is at least one.
    pub glyphs: Vec<usize>,
}

/// It goes by glyphs and passes over spaces, so it does not matter how the text was split up.
pub(crate) fn find(scene: &Scene) -> Vec<Anchor> {
    let mut letters = Vec::new();
    let mut owners = Vec::new();
    for (index, glyph) in scene.glyphs.iter().enumerate() {
        if glyph.is_cut_off || glyph.is_filled_in {
            continue;
        }
        for letter in glyph.text.chars().filter(|letter| !letter.is_whitespace()) {
            letters.push(letter.to_ascii_lowercase());
            owners.push(index);
        }
    }

    let mut anchors = Vec::new();
    for start in 0..letters.len() {
        let Some(rest) = letters[start..].strip_prefix(&OPENING) else { continue };
        let closing = rest.windows(2).take(LONGEST_LABEL).position(|pair| pair == [']', ']']);
        let Some(length) = closing else { continue };
        let label: String = rest[..length].iter().collect();
        // Others, such as `[[signature]]`, are the author's own text.
        if label.starts_with(':') || label.chars().all(|letter| letter.is_ascii_digit()) {
            let signer = label.trim_start_matches(':').parse().ok();
            let glyphs = owners[start..][..OPENING.len() + length + 2].to_vec();
            anchors.push(Anchor { signer, glyphs });
        }
    }
    anchors
}

/// Takes out the anchors that a signed copy has covered, which are no hidden text to warn of.
pub(crate) fn remove_covered(scene: &mut Scene) {
    let anchors = find(scene).into_iter().filter(|anchor| anchor.signer.is_some());
    let mut covered: Vec<usize> = anchors.flat_map(|anchor| anchor.glyphs).collect();
    covered.retain(|&index| {
        let glyph = &scene.glyphs[index];
        scene.areas[glyph.layer..].iter().any(|area| {
            matches!(area.fill, Fill::Ink(Ink::Plain(colour)) if colour.is_opaque())
                && area.outline.is_none()
                && area.bounds.contains(glyph.centre())
        })
    });
    covered.dedup();
    for index in covered.into_iter().rev() {
        scene.glyphs.remove(index);
    }
}
