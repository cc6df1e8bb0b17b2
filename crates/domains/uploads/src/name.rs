//! File names, as people's programs send them.

pub(crate) const LONGEST: usize = 255;

/// The name without its folders, and without characters that could disguise how it ends.
pub fn tidy(written: &str) -> Option<String> {
    let reorders = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let last = written.rsplit(['/', '\\']).next()?;
    let name = last.replace(|c: char| c.is_control() || reorders(c), "");
    let name = name.trim();
    let usable = name.chars().any(|c| c != '.') && name.chars().count() <= LONGEST;
    usable.then(|| name.to_owned())
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_the_name_is_kept() {
        for (written, expected) in [
            (" Lease (final).pdf ", Some("Lease (final).pdf")),
            ("C:\\Users\\bo\\Bail été.docx", Some("Bail été.docx")),
            ("../../notes.txt", Some("notes.txt")),
            ("lease\u{202e}fdp.exe\n", Some("leasefdp.exe")),
            ("drafts/", None),
            ("..", None),
        ] {
            assert_eq!(super::tidy(written).as_deref(), expected);
        }
    }
}
