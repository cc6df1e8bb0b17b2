//! Conditions on records, typed and untyped.

use std::borrow::Cow;
use std::marker::PhantomData;

use areaway_store::Value;
use areaway_store::tree::Op;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use uuid::Uuid;

use crate::shape::Relation;

/// Fields are named by their position in the list that the condition is about.
#[doc(hidden)]
#[derive(Clone, Debug)]
#[expect(private_interfaces, reason = "public only to be named in a sealed trait")]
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

#[derive(Clone, Debug)]
pub(crate) enum Test {
    Null,
    In(Vec<Value>),
    /// As `In`, but text is compared without its letter case.
    InAnyCase(Vec<Value>),
    /// Text is compared without its letter case.
    Compare(Op, Value),
    Contains(String),
    StartsWith(String),
    EndsWith(String),
}

impl Condition {
    pub(crate) const TRUE: Self = Self::All(Vec::new());

    pub(crate) fn is(field: usize, value: Value) -> Self {
        Self::Field(field, if value.is_null() { Test::Null } else { Test::In(vec![value]) })
    }

    pub(crate) fn is_among(field: usize, ids: &[Uuid]) -> Self {
        Self::Field(field, Test::In(ids.iter().copied().map(Value::Uuid).collect()))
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
        let joined = |parts: &[Self], decisive: bool| {
            let values: Vec<_> = parts.iter().map(Self::constant).collect();
            match values.contains(&Some(decisive)) {
                true => Some(decisive),
                false => values.iter().all(Option::is_some).then_some(!decisive),
            }
        };
        match self {
            Self::All(parts) => joined(parts, false),
            Self::Any(parts) => joined(parts, true),
            Self::Not(inner) => inner.constant().map(|value| !value),
            Self::AsCaller(inner) => inner.constant(),
            Self::Parent(_, inner) | Self::Child(_, inner) => {
                inner.constant().filter(|value| !value)
            }
            Self::Field(_, Test::In(values) | Test::InAnyCase(values)) => {
                values.is_empty().then_some(false)
            }
            Self::Field(
                _,
                Test::Contains(text) | Test::StartsWith(text) | Test::EndsWith(text),
            ) => text.is_empty().then_some(true),
            Self::Field(..) | Self::Visible | Self::Unknown => None,
        }
    }
}

/// A condition on records of `L`, which runs in SQL. [`Field`](crate::Field)s make them.
///
/// Logic is two-valued: a comparison with an absent value is false, and `!` of it is true.
pub struct Filter<L>(pub(crate) Condition, PhantomData<fn() -> L>);

impl<L> Filter<L> {
    pub(crate) fn new(condition: Condition) -> Self {
        Self(condition, PhantomData)
    }

    /// Matches every record.
    pub fn everything() -> Self {
        Self::new(Condition::TRUE)
    }

    /// Matches what all of these match.
    pub fn all(filters: impl IntoIterator<Item = Self>) -> Self {
        Self::new(Condition::All(filters.into_iter().map(|filter| filter.0).collect()))
    }

    /// Matches what any of these matches.
    pub fn any(filters: impl IntoIterator<Item = Self>) -> Self {
        Self::new(Condition::Any(filters.into_iter().map(|filter| filter.0).collect()))
    }

    /// Matches the records that the caller may query.
    pub fn visible() -> Self {
        Self::new(Condition::Visible)
    }

    /// Matches what both match.
    pub fn and(self, other: Self) -> Self {
        Self::all([self, other])
    }

    /// Matches what either matches.
    pub fn or(self, other: Self) -> Self {
        Self::any([self, other])
    }
}

impl<L> std::ops::Not for Filter<L> {
    type Output = Self;

    fn not(self) -> Self {
        Self::new(self.0.negate())
    }
}

impl<L> Clone for Filter<L> {
    fn clone(&self) -> Self {
        Self::new(self.0.clone())
    }
}

/// An argument named `where` in the vocabulary of `L`'s query tool. Read it with
/// [`Records::filter`](crate::Records::filter).
#[derive(serde::Deserialize)]
#[serde(transparent)]
pub struct Where<L>(pub(crate) serde_json::Value, #[serde(skip)] pub(crate) PhantomData<fn() -> L>);

impl<L> JsonSchema for Where<L> {
    fn schema_name() -> Cow<'static, str> {
        "Where".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "object", "additionalProperties": true })
    }
}
