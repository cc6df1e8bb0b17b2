//! Characters for what a page shows by other means: a picture font, or small raised type.

/// A font whose character codes stand for other signs than Unicode's.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum SymbolFont {
    Symbol,
    Wingdings,
    Wingdings2,
    Webdings,
    /// One of which no sign is known.
    Other,
}

/// Windows puts the 256 codes of such a font here, among the characters for private use.
const PRIVATE_BASE: u32 = 0xf000;

/// The Symbol font from code 0x20, and from 0xa0, where `?` is a code with no character.
const SYMBOL_LOW: &str = " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_\
                          ‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼";
const SYMBOL_HIGH: &str = "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉\
                           ∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪?⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭";

impl SymbolFont {
    /// `None` for an ordinary font.
    pub(crate) fn named(name: &str) -> Option<Self> {
        match name.to_ascii_lowercase().replace([' ', '-'], "").as_str() {
            "symbol" | "symbolmt" => Some(Self::Symbol),
            "wingdings" | "wingdingsregular" => Some(Self::Wingdings),
            "wingdings2" => Some(Self::Wingdings2),
            "webdings" => Some(Self::Webdings),
            "wingdings3" | "marlett" | "mtextra" | "zapfdingbats" => Some(Self::Other),
            _ => None,
        }
    }

    /// The sign that this font draws for a character.
    ///
    /// An unknown one stays a character for private use, so that it is warned of and two of them
    /// still differ.
    pub(crate) fn shows(self, c: char) -> char {
        let code = u32::from(c).checked_sub(PRIVATE_BASE).unwrap_or(c.into());
        let Ok(code) = u8::try_from(code) else { return c };
        let sign = match (self, code) {
            (_, ..=0x20) => Some(char::from(code)),
            (Self::Symbol, ..0xa0) => SYMBOL_LOW.chars().nth(usize::from(code - 0x20)),
            (Self::Symbol, _) => {
                SYMBOL_HIGH.chars().nth(usize::from(code - 0xa0)).filter(|sign| *sign != '?')
            }
            (Self::Wingdings, _) => wingding(code),
            (Self::Wingdings2, 0x2a | 0xa3) | (Self::Webdings, 0x63) => Some('☐'),
            (Self::Wingdings2, 0x4f) | (Self::Webdings, 0x72) => Some('✗'),
            (Self::Wingdings2, 0x50) | (Self::Webdings, 0x61) => Some('✓'),
            (Self::Wingdings2, 0x51 | 0x53 | 0x54) => Some('☒'),
            (Self::Wingdings2, 0x52) => Some('☑'),
            _ => None,
        };
        sign.or(char::from_u32(PRIVATE_BASE + u32::from(code))).unwrap_or(c)
    }
}

/// The boxes, ticks, bullets and arrows that documents use.
fn wingding(code: u8) -> Option<char> {
    Some(match code {
        0x6f..=0x72 | 0xa8 => '☐',
        0x78 | 0xfd => '☒',
        0xfe => '☑',
        0xfb => '✗',
        0xfc => '✓',
        0x28 => '☎',
        0x2a => '✉',
        0x4a => '☺',
        0x4c => '☹',
        0x6c => '●',
        0x6d | 0xa1 => '○',
        0x6e => '■',
        0x75 => '◆',
        0x76 => '❖',
        0x81..=0x8a => char::from_u32(u32::from('①') + u32::from(code - 0x81))?,
        0x9f => '•',
        0xa4 => '◉',
        0xa7 => '▪',
        0xab => '★',
        0xd8 => '➢',
        0xdf | 0xe7 => '←',
        0xe0 | 0xe8 => '→',
        0xe1 | 0xe9 => '↑',
        0xe2 | 0xea => '↓',
        0xf0 => '⇨',
        _ => return None,
    })
}

const PLAIN_HIGH: &str = "0123456789+-−=()abcdefghijklmnoprstuvwxyzABDEGHIJKLMNOPRTUVW";
const HIGH: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴬᴮᴰᴱᴳᴴᴵᴶᴷᴸᴹᴺᴼᴾᴿᵀᵁⱽᵂ";
const PLAIN_LOW: &str = "0123456789+-−=()aehijklmnoprstuvx";
const LOW: &str = "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ";

/// Raised text, written so that it cannot be taken for more digits or letters of its neighbour.
pub(crate) fn superscript(text: &str) -> String {
    // Word raises these by itself, and "1st" is what people quote and search for.
    const ORDINALS: &[&str] = &["st", "nd", "rd", "th", "er", "re", "ère", "ème", "nde"];
    if ORDINALS.contains(&text.trim().trim_end_matches([',', '.']).to_lowercase().as_str()) {
        return text.into();
    }
    shifted(text, PLAIN_HIGH, HIGH, '^')
}

/// Lowered text, as [`superscript`] is for raised.
pub(crate) fn subscript(text: &str) -> String {
    shifted(text, PLAIN_LOW, LOW, '_')
}

fn shifted(text: &str, plain: &str, small: &str, sign: char) -> String {
    let shift = |c: char| match plain.chars().position(|plain| plain == c) {
        Some(at) => small.chars().nth(at),
        None => Some(c).filter(|c| !c.is_alphanumeric()),
    };
    // Whole words are set so only to make them small, as in the caption under a signature line.
    let has_words = text.split(|c: char| !c.is_alphabetic()).any(|word| word.chars().count() > 3);
    let small: Option<String> = text.chars().map(shift).collect();
    match small {
        _ if has_words && text.starts_with(char::is_alphanumeric) => format!(" {text}"),
        _ if has_words => text.into(),
        Some(small) => small,
        None => format!("{sign}({text})"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tables_line_up() {
        assert_eq!(SYMBOL_LOW.chars().count(), 0x7f - 0x20);
        assert_eq!(SYMBOL_HIGH.chars().count(), 0xff - 0xa0);
        assert_eq!(PLAIN_HIGH.chars().count(), HIGH.chars().count());
        assert_eq!(PLAIN_LOW.chars().count(), LOW.chars().count());
        let shown: String = "m\u{f0b3}£´å".chars().map(|c| SymbolFont::Symbol.shows(c)).collect();
        assert_eq!(shown, "μ≥≤×∑");
    }

    #[test]
    fn raised_text_stays_apart_from_its_neighbour() {
        for (text, expected) in
            [("12", "¹²"), ("(a)", "⁽ᵃ⁾"), ("st", "st"), ("®", "®"), ("q", "^(q)")]
        {
            assert_eq!(superscript(text), expected);
        }
    }
}
