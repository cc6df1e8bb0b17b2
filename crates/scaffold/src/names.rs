//! Turns anyone's words into names that Rust and the gate accept.

use std::collections::HashSet;

use anyhow::{Result, ensure};
use heck::{ToSnakeCase, ToUpperCamelCase};

/// Leaves room for `list_…_create`, and for an operation's name, in a tool name's 40 characters.
const MAX_DOMAIN_CHARS: usize = 24;

const KEYWORDS: &str = "abstract as async await become box break const continue do dyn else enum \
    extern false final fn for gen if impl in let loop macro match mod move mut override priv pub \
    ref return static struct trait true try type typeof unsafe unsized use virtual where while yield";
/// Keywords that `r#` does not free.
const PATH_KEYWORDS: &str = "crate self super";
/// Types that a generated file has from a prelude, or defines itself.
const TYPES: &str = "Access Anyone Area Box Caller Changed Choice Date Decimal Deleting Destroy \
    Draft Email Error Event Filter Global Handle Id Input IntoNew Json List Object Option Page Patch \
    Read Record Records Ref Remote Reply Result Role Secret Self Serialize String Timestamp Upstream \
    UserId Vec Where Write Some None Ok Err";

fn among(words: &str, word: &str) -> bool {
    words.split_whitespace().any(|it| it == word)
}

/// A domain's name, in snake_case.
#[derive(Clone)]
pub(crate) struct Name(pub(crate) String);

impl Name {
    pub(crate) fn read(given: &str) -> Result<Self> {
        let plain = |c: char| c.is_ascii_alphanumeric() || "-_ ".contains(c);
        let name = given.to_snake_case();
        ensure!(
            given.chars().all(plain) && name.starts_with(|c: char| c.is_ascii_alphabetic()),
            "`{given}` cannot name a domain: use ASCII letters, digits and hyphens, as in \
             `purchase-orders`"
        );
        ensure!(
            name.len() <= MAX_DOMAIN_CHARS,
            "`{given}` is longer than {MAX_DOMAIN_CHARS} characters, and goes into each tool's name"
        );
        Ok(Self(name))
    }

    pub(crate) fn kebab(&self) -> String {
        self.0.replace('_', "-")
    }
}

/// In snake_case and ASCII, and starting with a letter.
pub(crate) fn snake(text: &str) -> String {
    let text = match text.split_at_checked(1) {
        Some(("+", rest)) => format!("plus {rest}"),
        Some(("-", rest)) => format!("minus {rest}"),
        _ => text.replace('*', " all "),
    };
    match text.replace(|c: char| !c.is_ascii_alphanumeric(), " ").to_snake_case() {
        name if name.starts_with(|c: char| c.is_ascii_alphabetic()) => name,
        name => format!("value {name}").to_snake_case(),
    }
}

/// As serde renames a field.
pub(crate) fn camel(field: &str) -> String {
    let pascal = field.to_upper_camel_case();
    pascal[..1].to_lowercase() + &pascal[1..]
}

pub(crate) fn is_keyword(name: &str) -> bool {
    among(KEYWORDS, name) || among(PATH_KEYWORDS, name)
}

pub(crate) fn is_known_type(name: &str) -> bool {
    among(TYPES, name)
}

/// A field's name as Rust code writes it.
pub(crate) fn raw(name: &str) -> String {
    if among(KEYWORDS, name) { format!("r#{name}") } else { name.into() }
}

/// The names that one scope has given out. `a_1` and `a1` are one, since they are in camelCase.
#[derive(Default)]
pub(crate) struct Scope(HashSet<String>);

impl Scope {
    pub(crate) fn of_fields(taken: &[&str]) -> Self {
        Self(PATH_KEYWORDS.split(' ').chain(taken.iter().copied()).map(camel).collect())
    }

    pub(crate) fn of_types() -> Self {
        Self(TYPES.split_whitespace().map(camel).collect())
    }

    /// `wanted` if it is free, or else `second`, with a number if need be.
    pub(crate) fn claim(&mut self, wanted: &str, second: &str) -> String {
        let numbered = (2..).map(|number| format!("{second}_{number}"));
        let mut all = [wanted.into(), second.into()].into_iter().chain(numbered);
        all.find(|name| self.0.insert(camel(name))).expect("the numbers do not run out")
    }
}
