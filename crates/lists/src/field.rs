//! The field constants of a list, from which filters, orders and patches are made.

use std::marker::PhantomData;

use areaway_core::__private::{Problems, Scalar, coerce};
use areaway_core::{Caller, Email, FieldType, Id};
use areaway_store::Value;
use areaway_store::tree::Op;
use serde_json::Value as Json;

use crate::filter::{Condition, Test};
use crate::shape::Relation;
use crate::{Filter, List, Patch, catalog};

/// A to-one relation: the id of a record of the list `T`.
pub type Ref<T> = Id<T>;

/// The field of the list `L` that holds a `T`, such as `Card::TITLE`.
pub struct Field<L, T> {
    pub(crate) at: usize,
    types: PhantomData<fn() -> (L, T)>,
}

#[doc(hidden)]
pub const fn field<L, T>(at: usize) -> Field<L, T> {
    Field { at, types: PhantomData }
}

impl<L, T> Clone for Field<L, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<L, T> Copy for Field<L, T> {}

/// A value for a field of type `T`: a `T`, what its `Option` holds, or a `&str` for text.
/// Only Areaway implements it.
pub trait Fits<T> {
    #[doc(hidden)]
    fn into_cell(self) -> Value;
}

impl<T: FieldType> Fits<T> for T {
    fn into_cell(self) -> Value {
        FieldType::into_cell(self)
    }
}

impl<T: FieldType> Fits<Option<T>> for T {
    fn into_cell(self) -> Value {
        FieldType::into_cell(self)
    }
}

impl Fits<String> for &str {
    fn into_cell(self) -> Value {
        self.into()
    }
}

impl Fits<Option<String>> for &str {
    fn into_cell(self) -> Value {
        self.into()
    }
}

/// A field to sort or group by. Absent values go last, and text is sorted without its case.
pub struct Order<L> {
    pub(crate) key: (usize, bool),
    list: PhantomData<fn() -> L>,
}

macro_rules! comparisons {
    ($($(#[$doc:meta])* $method:ident => $op:ident),*) => {$(
        $(#[$doc])*
        pub fn $method(self, value: impl Fits<T::Present>) -> Filter<L> {
            self.test(Test::Compare(Op::$op, value.into_cell()))
        }
    )*};
}

impl<L: List, T: FieldType> Field<L, T> {
    fn test(self, test: Test) -> Filter<L> {
        Filter::new(Condition::Field(self.at, test))
    }

    /// Has exactly this value.
    pub fn equals(self, value: impl Fits<T::Present>) -> Filter<L> {
        self.is_in([value])
    }

    /// Has this value, or is absent if the value is `None`.
    pub fn is(self, value: T) -> Filter<L> {
        Filter::new(Condition::is(self.at, FieldType::into_cell(value)))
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
        let Some(attribute) = caller.attribute(name) else {
            return Filter::new(Condition::Unknown);
        };
        let values = attribute.as_array().map_or(std::slice::from_ref(attribute), Vec::as_slice);
        let cell = |value: &Json| {
            let clean = coerce(&T::schema(), value.clone(), name, &mut Problems::default())?;
            Scalar::to_cell(T::scalar(), clean)
        };
        match values.iter().map(cell).collect() {
            Some(cells) => self.test(Test::In(cells)),
            None => Filter::new(Condition::Unknown),
        }
    }

    comparisons! {
        /// Is less than this.
        lt => Lt,
        /// Is at most this.
        lte => Lte,
        /// Is more than this.
        gt => Gt,
        /// Is at least this.
        gte => Gte
    }

    /// Smallest first.
    pub fn asc(self) -> Order<L> {
        Order { key: (self.at, false), list: PhantomData }
    }

    /// Largest first.
    pub fn desc(self) -> Order<L> {
        Order { key: (self.at, true), list: PhantomData }
    }

    /// A patch that sets this field.
    pub fn to(self, value: impl Fits<T>) -> Patch<L> {
        Patch::new().set(self, value)
    }
}

#[doc(hidden)]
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

impl<L: List, P: List, T: FieldType<Present = Ref<P>>> Field<L, T> {
    /// Points to a record that matches.
    pub fn matches(self, target: Filter<P>) -> Filter<L> {
        Filter::new(Condition::Parent(self.at, Box::new(target.0)))
    }

    /// The way back: matches each target that some matching record points to.
    pub fn any(self, own: Filter<L>) -> Filter<P> {
        Filter::new(Condition::Child(self.relation(), Box::new(own.0)))
    }

    pub(crate) fn relation(self) -> Relation {
        Relation { list: catalog::position::<L>(), field: self.at }
    }
}
