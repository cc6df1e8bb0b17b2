//! Typed filters and sort keys, and the methods of a field that make them.

use std::borrow::Cow;
use std::marker::PhantomData;

use areaway_core::__private::{Problems, Storable, coerce};
use areaway_core::{Caller, Email, FieldType, Id};
use areaway_store::tree::Op;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::Value as Json;
use uuid::Uuid;

use crate::condition::{Condition, SortKey, Test};
use crate::field::{Field, Fits};
use crate::list::List;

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

/// A field to sort or group by. Absent values go last, and text is sorted case-insensitively.
pub struct Order<L> {
    pub(crate) key: SortKey,
    pub(crate) list: PhantomData<fn() -> L>,
}

impl<L: List, T: FieldType> Field<L, T> {
    fn test(self, test: Test) -> Filter<L> {
        Filter::new(Condition::Field(self.position, test))
    }

    /// Has exactly this value.
    pub fn equals(self, value: impl Fits<T::Present>) -> Filter<L> {
        self.is_in([value])
    }

    /// Has this value, or is absent if the value is `None`.
    pub fn is(self, value: T) -> Filter<L> {
        Filter::new(Condition::is(self.position, Storable::into_cell(value)))
    }

    /// Has one of these values.
    pub fn is_in(self, values: impl IntoIterator<Item = impl Fits<T::Present>>) -> Filter<L> {
        self.test(Test::In(values.into_iter().map(Fits::into_cell).collect()))
    }

    /// Has no value.
    pub fn is_absent(self) -> Filter<L> {
        self.test(Test::Null)
    }

    /// Equals the caller's attribute, or one of its values if that is a list. A filter that holds
    /// this for a caller without the attribute matches nothing, even under `!` or `or`.
    pub fn in_attribute(self, caller: &Caller, name: &str) -> Filter<L> {
        let values = match caller.attribute(name) {
            None => return Filter::new(Condition::Unknown),
            Some(Json::Array(values)) => values.as_slice(),
            Some(value) => std::slice::from_ref(value),
        };
        let to_cell = |value: &Json| {
            let clean = coerce(&T::schema(), value.clone(), name, &mut Problems::default())?;
            T::scalar().to_cell(clean)
        };
        match values.iter().map(to_cell).collect() {
            Some(cells) => self.test(Test::In(cells)),
            // An attribute of the wrong type is as good as none.
            None => Filter::new(Condition::Unknown),
        }
    }

    /// Is less than this.
    pub fn lt(self, value: impl Fits<T::Present>) -> Filter<L> {
        self.test(Test::Compare(Op::Lt, value.into_cell()))
    }

    /// Is at most this.
    pub fn lte(self, value: impl Fits<T::Present>) -> Filter<L> {
        self.test(Test::Compare(Op::Lte, value.into_cell()))
    }

    /// Is more than this.
    pub fn gt(self, value: impl Fits<T::Present>) -> Filter<L> {
        self.test(Test::Compare(Op::Gt, value.into_cell()))
    }

    /// Is at least this.
    pub fn gte(self, value: impl Fits<T::Present>) -> Filter<L> {
        self.test(Test::Compare(Op::Gte, value.into_cell()))
    }

    /// Smallest first.
    pub fn asc(self) -> Order<L> {
        Order { key: SortKey::ascending(self.position), list: PhantomData }
    }

    /// Largest first.
    pub fn desc(self) -> Order<L> {
        Order { key: SortKey::descending(self.position), list: PhantomData }
    }
}

/// The field types that hold text.
pub trait Text {}
impl Text for String {}
impl Text for Email {}

/// These take the text literally, and ignore its letter case.
impl<L: List, T: FieldType<Present: Text>> Field<L, T> {
    /// Is this text, in any letter case.
    pub fn is_like(self, text: &str) -> Filter<L> {
        self.test(Test::Compare(Op::Eq, text.into()))
    }

    /// Holds this text.
    pub fn contains(self, text: &str) -> Filter<L> {
        self.test(Test::Contains(text.into()))
    }

    /// Starts with this text.
    pub fn starts_with(self, text: &str) -> Filter<L> {
        self.test(Test::StartsWith(text.into()))
    }

    /// Ends with this text.
    pub fn ends_with(self, text: &str) -> Filter<L> {
        self.test(Test::EndsWith(text.into()))
    }
}

impl<L: List> Field<L, Id<L>> {
    /// Is an id that starts with this text, as when a person has typed a part of it.
    pub fn completes(self, start: &str) -> Filter<L> {
        let start = start.trim();
        let filled_from = |bound: Uuid| {
            let bound = bound.to_string();
            let id = format!("{start}{}", bound.get(start.len()..)?);
            id.parse::<Id<L>>().ok()
        };
        match filled_from(Uuid::nil()).zip(filled_from(Uuid::max())) {
            Some((first, last)) => self.gte(first).and(self.lte(last)),
            None => !Filter::everything(),
        }
    }
}
