//! Conditions on rows, and the keys that rows are sorted by.

use areaway_store::Value;
use areaway_store::tree::Op;
use uuid::Uuid;

use crate::custom::index::Entry;
use crate::custom::resolve::{CustomSort, Named};
use crate::position::Relation;

/// Fields are named by their position in the list that the condition is about.
#[derive(Clone, Debug)]
pub enum Condition {
    All(Vec<Condition>),
    Any(Vec<Condition>),
    Not(Box<Condition>),
    Field(usize, Test),
    /// This to-one relation is set, and its target matches.
    Parent(usize, Box<Condition>),
    /// A record that points here matches.
    Child(Relation, Box<Condition>),
    /// The caller may query the record.
    Visible,
    /// The caller wrote this, so their rules apply within it on any handle.
    AsCaller(Box<Condition>),
    /// It rests on an attribute that the caller lacks.
    Unknown,
}

/// What is asked of one field.
#[derive(Clone, Debug)]
pub enum Test {
    Null,
    In(Vec<Value>),
    /// As `In`, but case-insensitive for text.
    InAnyCase(Vec<Value>),
    /// Case-insensitive for text, as are the three below.
    Compare(Op, Value),
    Contains(String),
    StartsWith(String),
    EndsWith(String),
    /// What a caller wrote about a custom field. It is read once the field's type is known.
    Asked(Box<(Named, serde_json::Value)>),
    /// One of the first kinds of test, on a custom field.
    Custom(Box<(Entry, Test)>),
}

impl Condition {
    pub(crate) const TRUE: Self = Self::All(Vec::new());

    /// The field has this value, which may be null.
    pub(crate) fn is(field: usize, value: Value) -> Self {
        let test = if value.is_null() { Test::Null } else { Test::In(vec![value]) };
        Self::Field(field, test)
    }

    pub(crate) fn is_among(field: usize, ids: &[Uuid]) -> Self {
        let values = ids.iter().copied().map(Value::Uuid).collect();
        Self::Field(field, Test::In(values))
    }

    pub(crate) fn and(self, other: Self) -> Self {
        Self::All(vec![self, other])
    }

    pub(crate) fn negate(self) -> Self {
        Self::Not(Box::new(self))
    }

    /// Whether a rule may rest on this: it leaves something out, and all that it asks is known.
    pub(crate) fn constrains(&self) -> bool {
        !self.has_unknown() && self.constant() != Some(true)
    }

    pub(crate) fn has_unknown(&self) -> bool {
        match self {
            Self::All(parts) | Self::Any(parts) => parts.iter().any(Self::has_unknown),
            Self::Not(inner) | Self::AsCaller(inner) => inner.has_unknown(),
            Self::Parent(_, inner) | Self::Child(_, inner) => inner.has_unknown(),
            Self::Field(..) | Self::Visible => false,
            Self::Unknown => true,
        }
    }

    /// Its value, if that is the same for every record.
    fn constant(&self) -> Option<bool> {
        match self {
            Self::All(parts) => constant_of_parts(parts, false),
            Self::Any(parts) => constant_of_parts(parts, true),
            Self::Not(inner) => inner.constant().map(|value| !value),
            Self::AsCaller(inner) => inner.constant(),
            // Even if every related record would match, there may be none.
            Self::Parent(_, inner) | Self::Child(_, inner) => {
                inner.constant().filter(|value| !value)
            }
            Self::Field(_, test) => test.constant(),
            Self::Visible | Self::Unknown => None,
        }
    }
}

/// One part with the `decisive` value settles the whole: false for AND, and true for OR.
fn constant_of_parts(parts: &[Condition], decisive: bool) -> Option<bool> {
    let values: Vec<_> = parts.iter().map(Condition::constant).collect();
    if values.contains(&Some(decisive)) {
        return Some(decisive);
    }
    values.iter().all(Option::is_some).then_some(!decisive)
}

impl Test {
    fn constant(&self) -> Option<bool> {
        match self {
            Self::In(values) | Self::InAnyCase(values) => values.is_empty().then_some(false),
            Self::Contains(text) | Self::StartsWith(text) | Self::EndsWith(text) => {
                text.is_empty().then_some(true)
            }
            Self::Null | Self::Compare(..) | Self::Asked(_) | Self::Custom(_) => None,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct SortKey {
    /// A to-one relation, if `field` is one of its target's.
    pub(crate) through: Option<usize>,
    pub(crate) field: usize,
    /// Which custom field, if `field` holds those.
    pub(crate) custom: Option<CustomSort>,
    pub(crate) descending: bool,
}

impl SortKey {
    pub(crate) fn ascending(field: usize) -> Self {
        Self { through: None, field, custom: None, descending: false }
    }

    pub(crate) fn descending(field: usize) -> Self {
        Self { through: None, field, custom: None, descending: true }
    }
}
