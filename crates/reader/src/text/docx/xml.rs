//! XML by local names, which are the same in Word's transitional and strict formats.

use roxmltree::{Document, Node};

use crate::{Unreadable, error::broken};

pub(super) fn parse(xml: &str) -> Result<Document<'_>, Unreadable> {
    Document::parse(xml).map_err(broken)
}

#[derive(Clone, Copy)]
pub(super) struct Element<'a>(Node<'a, 'a>);

impl<'a> Element<'a> {
    pub(super) fn root(document: &'a Document<'a>) -> Self {
        Self(document.root_element())
    }

    pub(super) fn name(self) -> &'a str {
        self.0.tag_name().name()
    }

    pub(super) fn attribute(self, name: &str) -> Option<&'a str> {
        self.0.attributes().find(|attribute| attribute.name() == name).map(|found| found.value())
    }

    pub(super) fn number(self, attribute: &str) -> Option<i64> {
        self.attribute(attribute)?.trim().parse().ok()
    }

    /// Whether an attribute is there, and on.
    pub(super) fn is(self, attribute: &str) -> bool {
        self.attribute(attribute).is_some_and(is_on)
    }

    pub(super) fn children(self) -> impl Iterator<Item = Self> {
        self.0.children().filter(Node::is_element).map(Self)
    }

    pub(super) fn all(self, name: &'static str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.name() == name)
    }

    pub(super) fn child(self, name: &'static str) -> Option<Self> {
        self.all(name).next()
    }

    /// The element at the end of a path of children.
    pub(super) fn at(self, path: &[&'static str]) -> Option<Self> {
        path.iter().try_fold(self, |element, name| element.child(name))
    }

    /// Itself, and everything in it.
    pub(super) fn descendants(self) -> impl Iterator<Item = Self> {
        self.0.descendants().filter(Node::is_element).map(Self)
    }

    pub(super) fn find(self, name: &str) -> Option<Self> {
        self.descendants().find(|element| element.name() == name)
    }

    /// The value of a property, which Word writes as `<name val="…"/>`.
    pub(super) fn value(self, property: &'static str) -> Option<&'a str> {
        self.child(property)?.attribute("val")
    }

    pub(super) fn integer(self, property: &'static str) -> Option<i64> {
        self.child(property)?.number("val")
    }

    /// A property that is on when it has no value.
    pub(super) fn flag(self, property: &'static str) -> Option<bool> {
        Some(self.child(property)?.attribute("val").is_none_or(is_on))
    }

    pub(super) fn text(self) -> String {
        self.0.children().filter(Node::is_text).filter_map(|node| node.text()).collect()
    }

    pub(super) fn has_text(self) -> bool {
        self.descendants().any(|it| it.name() == "t" && !it.text().trim().is_empty())
    }

    /// Of an `AlternateContent`, the one version that is read.
    pub(super) fn alternative(self) -> Option<Self> {
        const KNOWN: &[&str] = &["wps", "wpg", "wpc", "wp14", "w14", "w15", "a14", "v"];
        let is_known = |choice: &Self| {
            let mut needs = choice.attribute("Requires").unwrap_or_default().split_whitespace();
            needs.all(|need| KNOWN.contains(&need))
        };
        self.all("Choice").find(is_known).or(self.child("Fallback")).or(self.child("Choice"))
    }
}

fn is_on(value: &str) -> bool {
    !matches!(value, "0" | "false" | "off")
}
