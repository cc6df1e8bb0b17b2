//! What the index holds for a record. A token's first letter says which kind it is.

/// The record shows words that are not in its text.
pub(crate) const HAS_GAPS: &str = "g";
/// Some of the record's words did not fit, so a search must read its text.
pub(crate) const LACKS_WORDS: &str = "o";
/// Some of the record's pairs of words did not fit, so the lack of one proves nothing.
pub(crate) const LACKS_PAIRS: &str = "x";

pub(crate) fn anywhere(word: &str) -> String {
    format!("w{word}")
}

pub(crate) fn in_title(word: &str) -> String {
    format!("t{word}")
}

/// Two words in a row. The hash (FNV-1a) keeps the token short. A collision only affects rank,
/// since a phrase is then looked for in the text.
pub(crate) fn in_a_row(first: &str, second: &str) -> String {
    let bytes = first.bytes().chain([b' ']).chain(second.bytes());
    let mix = |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    format!("p{:08x}", bytes.fold(0x811c_9dc5, mix))
}
