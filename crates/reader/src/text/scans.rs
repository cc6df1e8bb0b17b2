//! Puts recognised text on the pages that could not be read.

use super::{Text, Warning, WarningKind, pdf};
use crate::Unreadable;

pub(crate) fn read(file: Vec<u8>) -> Result<Text, Unreadable> {
    let mut text = pdf::read(file)?;
    text.tidy();
    Ok(text)
}

impl Text {
    /// The pages that a warning of this kind names.
    pub fn pages_with(&self, kind: WarningKind) -> Vec<u32> {
        let warning = self.warnings.iter().find(|warning| warning.kind == kind);
        warning.map(|warning| warning.pages.clone()).unwrap_or_default()
    }

    /// Adds what was recognised on pages, counted from 1, and warns of that in place of their not
    /// being read. Text that a page has already, such as a stamp, is exact and stays.
    pub fn add_recognised(&mut self, recognised: &[(u32, String)]) {
        let mut pages = Vec::new();
        for (number, found) in recognised {
            let index = (*number as usize).checked_sub(1);
            let Some(page) = index.and_then(|index| self.pages.get_mut(index)) else { continue };
            let known: Vec<_> = page.lines().map(letters).filter(|it| !it.is_empty()).collect();
            let new: Vec<_> = found.lines().filter(|it| !known.contains(&letters(it))).collect();
            let new = new.join("\n");
            if new.contains(char::is_alphanumeric) {
                *page = format!("{page}\n\n{}", new.trim());
                pages.push(*number);
            }
        }
        for warning in self.warnings.iter_mut().filter(|it| it.kind == WarningKind::NotRead) {
            warning.pages.retain(|page| !pages.contains(page));
        }
        self.warnings.push(Warning { kind: WarningKind::Recognised, pages });
        self.warnings.retain(|warning| !warning.pages.is_empty());
        self.tidy();
    }
}

fn letters(line: &str) -> String {
    line.chars().filter(|c| c.is_alphanumeric()).collect()
}
