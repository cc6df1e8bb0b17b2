//! A PDF made from a redline draws deleted words with a line through them. They are left out, as
//! they are from a DOCX, or "sixty" changed to "thirty" would read as both.

use hayro::kurbo::{Line, ParamCurveNearest, Point};

use super::frame::{Frame, Letter, Stroke};
use crate::text::WarningKind;

/// A line may graze this many letters by chance.
const MOST_GRAZED: usize = 2;
/// More slanted lines than this are a drawing.
const MOST_SLANTED: usize = 200;

/// Removes the letters that a rule strikes out. The warnings also tell of lines that may do so.
pub(super) fn remove(frame: &mut Frame) -> Vec<WarningKind> {
    if frame.level.is_empty() && frame.slanted.is_empty() {
        return Vec::new();
    }
    let mut is_crossed = frame.slanted.len() <= MOST_SLANTED
        && frame.slanted.iter().any(|line| crosses(line, &frame.letters));
    let letters = &mut frame.letters;
    let mut from_top: Vec<_> = letters.iter().map(|letter| letter.baseline).zip(0..).collect();
    from_top.sort_by(|a, b| a.0.total_cmp(&b.0));
    let largest = letters.iter().map(|letter| letter.size).fold(0.0, f64::max);
    let mut struck: Vec<usize> = Vec::new();
    for rule in &frame.level {
        let first = from_top.partition_point(|(baseline, _)| *baseline < rule.at);
        let near = from_top[first..].iter().take_while(|(it, _)| *it < rule.at + largest / 2.0);
        let level: Vec<usize> =
            near.map(|near| near.1).filter(|&at| is_level_with(rule, &letters[at])).collect();
        // A table's border, or the blank of a form, that happens to cross some text runs on past it.
        let is_on_text = |x: f64| {
            let mut letters = level.iter().map(|&at| &letters[at]);
            letters.any(|it| (it.left - it.size..it.right + it.size).contains(&x))
        };
        let under = level.iter().filter(|&&at| {
            let letter = &letters[at];
            !letter.is_space && (rule.from..rule.to).contains(&letter.left.midpoint(letter.right))
        });
        if is_on_text(rule.from) && is_on_text(rule.to) {
            struck.extend(under);
        } else {
            is_crossed |= under.count() > MOST_GRAZED;
        }
    }
    for &at in &struck {
        // It keeps its room, so that what stands on either side is not taken for two columns.
        letters[at].text = "".into();
    }
    let removed = (!struck.is_empty()).then_some(WarningKind::StruckText);
    removed.into_iter().chain(is_crossed.then_some(WarningKind::MaybeStruck)).collect()
}

/// Whether a line runs through letters, as a slash through a word or a cross over a clause does.
fn crosses(line: &Line, letters: &[Letter]) -> bool {
    let is_hit = |letter: &&Letter| {
        let x = letter.left.midpoint(letter.right);
        let centre = Point::new(x, letter.baseline - 0.3 * letter.size);
        !letter.is_space && line.nearest(centre, 0.1).distance_sq < (0.25 * letter.size).powi(2)
    };
    letters.iter().filter(is_hit).count() > MOST_GRAZED
}

/// Whether the rule is at the height of the middle of the small letters, well above an underline.
fn is_level_with(rule: &Stroke, letter: &Letter) -> bool {
    (0.15..0.48).contains(&((letter.baseline - rule.at) / letter.size))
        && rule.thickness < (letter.size * 0.15).max(2.05)
        && (letter.is_white || !rule.is_white)
        // A value is often typed a little low, across the line that it was meant to sit on.
        && !letter.is_filled_in
}
