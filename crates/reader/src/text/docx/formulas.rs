//! Equations, written on one line.

use super::walk::{Setting, Walk};
use super::xml::Element;
use crate::text::WarningKind;
use crate::text::symbols::{subscript, superscript};

impl Walk<'_> {
    pub(super) fn formula(&mut self, formula: Element, setting: Setting) {
        for term in formula.children() {
            match term.name() {
                "r" => self.run(term, setting),
                "ins" | "moveTo" => self.insertion(term, setting, |it| it.formula(term, setting)),
                "del" | "moveFrom" => {
                    self.deletion(term, setting, |walk, setting| walk.formula(term, setting));
                }
                "commentRangeStart" | "commentRangeEnd" => self.comment_edge(term),
                name if name.ends_with("Pr") => {}
                _ => self.structure(term, setting),
            }
        }
    }

    fn structure(&mut self, term: Element, setting: Setting) {
        let properties = term.children().find(|child| child.name().ends_with("Pr"));
        let property = |name, usual| properties.and_then(|it| it.value(name)).unwrap_or(usual);
        let is_on = |name| properties.and_then(|it| it.flag(name));
        let mut part = |name| self.parts(term, name, setting).concat();
        let text = match term.name() {
            "f" if property("type", "") == "noBar" => format!("{}; {}", part("num"), part("den")),
            "f" => format!("{}/{}", grouped(part("num")), grouped(part("den"))),
            "sSup" | "sSub" | "sSubSup" => {
                part("e") + &subscript(&part("sub")) + &superscript(&part("sup"))
            }
            "sPre" => subscript(&part("sub")) + &superscript(&part("sup")) + &part("e"),
            "limLow" => part("e") + &subscript(&part("lim")),
            "limUpp" => part("e") + &superscript(&part("lim")),
            "rad" => format!("{}√{}", superscript(&part("deg")), grouped(part("e"))),
            "nary" => {
                let limits = subscript(&part("sub")) + &superscript(&part("sup"));
                format!("{}{limits} {}", property("chr", "∫"), part("e"))
            }
            "func" => format!("{} {}", part("fName"), part("e")),
            "acc" => part("e") + property("chr", "\u{302}"),
            "bar" => part("e") + "\u{305}",
            "d" => {
                let inside = self.parts(term, "e", setting).join(property("sepChr", "|"));
                format!("{}{inside}{}", property("begChr", "("), property("endChr", ")"))
            }
            "eqArr" => self.parts(term, "e", setting).join("; "),
            "m" => {
                let rows = term.all("mr").map(|row| self.parts(row, "e", setting).join(", "));
                rows.collect::<Vec<_>>().join("; ")
            }
            "phant" if is_on("show") == Some(false) => {
                return self.formula(term, Setting { hidden: true, ..setting });
            }
            "borderBox" if is_on("strikeH") == Some(true) => {
                return self.flow.warn(WarningKind::StruckText);
            }
            _ => return self.formula(term, setting),
        };
        // A PDF draws these as lines, or leaves them out.
        let text = if self.stories.is_some() { text.replace(['(', ')', '/'], " ") } else { text };
        // One and a half is not eleven halves.
        if text.starts_with(char::is_numeric) && self.flow.text.ends_with(char::is_numeric) {
            self.flow.text.push(' ');
        }
        self.flow.text += &text;
    }

    /// The text of each child of one name.
    fn parts(&mut self, term: Element, name: &'static str, setting: Setting) -> Vec<String> {
        let read = |part| {
            let mut flow = self.apart(|walk| walk.formula(part, setting));
            let text = flow.take_from(0);
            self.flow.append(flow);
            text
        };
        term.all(name).map(read).collect()
    }
}

/// In brackets, unless it is one number or name.
fn grouped(text: String) -> String {
    if text.chars().all(|c| c.is_alphanumeric() || matches!(c, '.' | ',')) {
        text
    } else {
        format!("({text})")
    }
}
