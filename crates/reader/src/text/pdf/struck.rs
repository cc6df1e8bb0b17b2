//! A PDF made from a redline draws deleted words with a line through them. They are left out, as
//! they are from a DOCX, or "sixty" changed to "thirty" would read as both.

use super::frame::{Frame, Letter, Stroke};

/// Removes the letters that a rule strikes out, and says whether there were any.
pub(super) fn remove(frame: &mut Frame) -> bool {
    if frame.level.is_empty() {
        return false;
    }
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
        if is_on_text(rule.from) && is_on_text(rule.to) {
            struck.extend(level.iter().filter(|&&at| {
                let letter = &letters[at];
                !letter.is_space
                    && (rule.from..rule.to).contains(&letter.left.midpoint(letter.right))
            }));
        }
    }
    for &at in &struck {
        // It keeps its room, so that what stands on either side is not taken for two columns.
        letters[at].text = "".into();
    }
    !struck.is_empty()
}

/// Whether the rule is at the height of the middle of the small letters, well above an underline.
fn is_level_with(rule: &Stroke, letter: &Letter) -> bool {
    (0.15..0.48).contains(&((letter.baseline - rule.at) / letter.size))
        && rule.thickness < (letter.size * 0.15).max(2.05)
        && (letter.is_white || !rule.is_white)
        // A value is often typed a little low, across the line that it was meant to sit on.
        && !letter.is_filled_in
}
