//! Pages for formats that have none of their own, and one way to end a line.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

/// Form feed, the page break of plain text.
pub(super) const PAGE_BREAK: char = '\x0c';

/// About one densely printed page.
const PAGE_CHARS: usize = 4000;

pub(super) fn tidy(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace(['\u{a0}', '\u{202f}'], " ");
    let mut tidy = String::with_capacity(text.len());
    for line in text.split(['\n', '\r', '\x0b', PAGE_BREAK, '\u{85}', '\u{2028}', '\u{2029}']) {
        tidy.extend(line.trim_end().chars().filter(|&c| !c.is_control() || c == '\t'));
        tidy.push('\n');
    }
    let tidy = tidy.trim_matches('\n');
    if tidy.is_ascii() { tidy.to_owned() } else { tidy.nfc().collect() }
}

pub(super) fn split(text: &str) -> Vec<String> {
    // Tidied first, so that where a page ends does not depend on how the file was saved.
    let sections: Vec<_> = text.split(PAGE_BREAK).map(tidy).collect();
    let text = sections.join(&PAGE_BREAK.to_string());
    ranges(&text).into_iter().map(|page| tidy(&text[page])).collect()
}

/// Where in a text its pages are. None is blank.
pub(super) fn ranges(text: &str) -> Vec<Range<usize>> {
    let mut pages = Vec::new();
    let mut start = 0;
    for section in text.split(PAGE_BREAK) {
        let end = start + section.len();
        while start < end {
            let length = page_end(&text[start..end]);
            pages.push(start..start + length);
            start += length;
        }
        start += PAGE_BREAK.len_utf8();
    }
    pages.retain(|page| !text[page.clone()].trim().is_empty());
    pages
}

/// The most natural place to stop in the second half of a page.
fn page_end(text: &str) -> usize {
    let Some((full, _)) = text.char_indices().nth(PAGE_CHARS) else {
        return text.len();
    };
    ["\n\n", "\n", ". ", " "]
        .iter()
        .filter_map(|gap| Some(text[..full].rfind(gap)? + gap.len()))
        .find(|&end| end > full / 2)
        .unwrap_or(full)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_text_is_split_between_paragraphs_and_loses_nothing() {
        let text = vec!["Every clause of this lease\nis équally dull."; 300].join("\n\n");
        let pages = split(&text);
        assert_eq!(pages.len(), 4);
        assert_eq!(pages.join("\n\n"), text);
    }

    #[test]
    fn text_without_gaps_is_split_between_characters() {
        let lengths: Vec<_> =
            split(&"契".repeat(9000)).iter().map(|page| page.chars().count()).collect();
        assert_eq!(lengths, [4000, 4000, 1000]);
    }

    #[test]
    fn page_breaks_in_a_row_make_no_blank_page() {
        assert_eq!(split("one\n\x0c\n\x0ctwo\x0c"), ["one", "two"]);
    }
}
