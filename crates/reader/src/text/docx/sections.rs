//! The body's sections, each between its headers and its footers.

use std::collections::{BTreeMap, HashSet};

use super::colour::Paint;
use super::flow::Flow;
use super::package::Package;
use super::stories::Shown;
use super::walk::{Place, Setting, Walk};
use super::xml::{Element, parse};
use crate::Unreadable;
use crate::text::WarningKind;
use crate::text::pages::PAGE_BREAK;

/// Headers or footers. Each is read once, however many pages show it.
#[derive(Default)]
struct Margins<'a> {
    /// The part for first, even and other pages. A section keeps those of the one before it.
    current: BTreeMap<&'a str, &'a str>,
    named: HashSet<&'a str>,
    read: HashSet<&'a str>,
    texts: HashSet<String>,
}

impl<'a> Margins<'a> {
    /// Takes up a section's references, and gives the parts that it is the first to show.
    fn newly_shown(
        &mut self,
        section: Option<Element<'a>>,
        reference: &'static str,
        settings: Element,
    ) -> Vec<&'a str> {
        let Some(section) = section else { return Vec::new() };
        for reference in section.all(reference) {
            let Some(id) = reference.attribute("id") else { continue };
            self.current.insert(reference.attribute("type").unwrap_or("default"), id);
            self.named.insert(id);
        }
        let kinds = [
            ("first", section.flag("titlePg")),
            ("default", Some(true)),
            ("even", settings.flag("evenAndOddHeaders")),
        ];
        let shown = kinds.into_iter().filter(|(_, is_shown)| *is_shown == Some(true));
        let parts = shown.filter_map(|(kind, _)| self.current.get(kind).copied());
        parts.filter(|id| self.read.insert(id)).collect()
    }
}

impl Walk<'_> {
    pub(super) fn sections(
        &mut self,
        body: Element,
        settings: Element,
        paper: Paint,
        package: &mut Package,
    ) -> Result<(), Unreadable> {
        let mut headers = Margins::default();
        let mut footers = Margins::default();
        let blocks: Vec<_> = body.children().collect();
        for blocks in blocks.split_inclusive(|block| block.find("sectPr").is_some()) {
            let section = blocks.last().and_then(|last| last.find("sectPr"));
            let rules = |name| [section.and_then(|it| it.child(name)), settings.child(name)];
            self.footnotes.start_section(rules("footnotePr"), "decimal");
            self.endnotes.start_section(rules("endnotePr"), "lowerRoman");
            let start = section.and_then(|section| section.value("type"));
            if !self.flow.is_blank() && !matches!(start, Some("continuous" | "nextColumn")) {
                self.flow.text.push(PAGE_BREAK);
            }
            for id in headers.newly_shown(section, "headerReference", settings) {
                self.margin(&package.by_id(id)?, &mut headers.texts, paper)?;
            }
            self.story(blocks, Setting::new(Place::Body, paper));
            for id in footers.newly_shown(section, "footerReference", settings) {
                self.margin(&package.by_id(id)?, &mut footers.texts, paper)?;
            }
        }
        for margins in [headers, footers] {
            for id in margins.named.difference(&margins.read) {
                let xml = package.by_id(id)?;
                let text = self.margin_text(&xml, paper)?.text;
                if text.contains(char::is_alphanumeric) && !margins.texts.contains(&text) {
                    self.flow.warn(WarningKind::HiddenText);
                }
            }
        }
        Ok(())
    }

    fn margin(
        &mut self,
        xml: &str,
        seen: &mut HashSet<String>,
        paper: Paint,
    ) -> Result<(), Unreadable> {
        let mut margin = self.margin_text(xml, paper)?;
        self.set_aside(&mut margin, Shown::OnAnyPage);
        let is_only_page_number =
            margin.text.chars().all(|c| c.is_whitespace() || "#-–/".contains(c));
        if is_only_page_number || !seen.insert(margin.text.clone()) {
            margin.take_from(0);
        }
        self.flow.append(margin);
        Ok(())
    }

    fn margin_text(&mut self, xml: &str, paper: Paint) -> Result<Flow, Unreadable> {
        let part = parse(xml)?;
        let blocks: Vec<_> = Element::root(&part).children().collect();
        Ok(self.apart(|walk| walk.story(&blocks, Setting::new(Place::Margin, paper))))
    }
}
