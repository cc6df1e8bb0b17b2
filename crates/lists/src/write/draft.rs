//! The typed sides of a write: what is passed in, what a hook sees, and what is announced.

use std::marker::PhantomData;

use areaway_core::{Event, FieldType, Id, Result};

use super::{Pending, Values};
use crate::shape::ID;
use crate::{Field, Fits, List, Record};

/// New values for some fields of a record. [`Field::to`] starts one.
#[must_use]
pub struct Patch<L> {
    pub(crate) values: Values,
    list: PhantomData<fn() -> L>,
}

impl<L> Patch<L> {
    /// A patch that changes nothing.
    pub fn new() -> Self {
        Self { values: Vec::new(), list: PhantomData }
    }

    /// Sets a field. `None` clears an optional one.
    pub fn set<T>(mut self, field: Field<L, T>, value: impl Fits<T>) -> Self {
        self.values.push((field.at, value.into_cell()));
        self
    }

    /// Sets a field if there is a value, and otherwise leaves it as it is.
    pub fn set_some<T>(self, field: Field<L, T>, value: Option<impl Fits<T>>) -> Self {
        match value {
            Some(value) => self.set(field, value),
            None => self,
        }
    }
}

impl<L> Default for Patch<L> {
    fn default() -> Self {
        Self::new()
    }
}

/// A record to create, with its required fields and maybe more.
#[must_use]
pub struct New<L>(pub(crate) Patch<L>);

#[doc(hidden)]
pub fn blank<L>() -> New<L> {
    New(Patch::new())
}

/// A list's new-row type, such as `NewCard`, or one with more fields set. Only Areaway and the
/// derive implement it.
pub trait IntoNew: Sized {
    /// The list.
    type List: List;

    #[doc(hidden)]
    fn into_new(self) -> New<Self::List>;

    /// Sets a field that is optional, has a default, or is managed.
    fn with<T>(self, field: Field<Self::List, T>, value: impl Fits<T>) -> New<Self::List> {
        New(self.into_new().0.set(field, value))
    }

    /// Sets each field of the patch.
    fn with_all(self, patch: Patch<Self::List>) -> New<Self::List> {
        let mut new = self.into_new();
        new.0.values.extend(patch.values);
        new
    }
}

impl<L: List> IntoNew for New<L> {
    type List = L;

    fn into_new(self) -> Self {
        self
    }
}

/// A record as it is about to be written, for a `before_write` hook to refuse or to complete.
pub struct Draft<L> {
    pub(crate) pending: Pending,
    before: Option<Record<L>>,
}

impl<L: List> Draft<L> {
    pub(crate) fn new(pending: Pending) -> Result<Self> {
        let before = pending.before.clone().map(|row| Record::new(row, true)).transpose()?;
        Ok(Self { pending, before })
    }

    /// The record's id.
    pub fn id(&self) -> Id<L> {
        Id::from_uuid(self.pending.cells[ID].uuid().unwrap_or_default())
    }

    /// The record as it is stored, with every field, unless it is being created.
    pub fn before(&self) -> Option<&Record<L>> {
        self.before.as_ref()
    }

    /// The value that a field is about to have, if any.
    pub fn get<T: FieldType>(&self, field: Field<L, T>) -> Option<T::Present> {
        FieldType::from_cell(self.pending.cells[field.at].clone())
    }

    /// Whether a field is about to get another value. In a new record, whether it has one.
    pub fn changes<T>(&self, field: Field<L, T>) -> bool {
        let cell = &self.pending.cells[field.at];
        self.pending.before.as_ref().map_or(!cell.is_null(), |row| row.cells[field.at] != *cell)
    }

    /// Whether the writer named this field, even with the value that it has already.
    pub fn is_given<T>(&self, field: Field<L, T>) -> bool {
        self.pending.given.contains(&field.at)
    }

    /// Sets a field, also one that the caller may not write. Undo ignores this.
    pub fn set<T>(&mut self, field: Field<L, T>, value: impl Fits<T>) {
        self.pending.cells[field.at] = value.into_cell();
    }

    /// Whether the write is under the caller's rules, and not a cascade, a job's or unrestricted.
    pub fn is_by_caller(&self) -> bool {
        !self.pending.lifted
    }

    /// Whether undo is putting the record back as it was.
    pub fn is_undo(&self) -> bool {
        self.pending.undo
    }
}

/// The event after a record of `L` is created or changed. It holds every field.
#[non_exhaustive]
pub struct Changed<L> {
    /// The record as it was, unless it is new.
    pub before: Option<Record<L>>,
    /// The record as it is.
    pub after: Record<L>,
    /// Whether undo did it.
    pub undo: bool,
}

impl<L> Changed<L> {
    /// Whether a field got another value. In a new record, whether it has one.
    pub fn changes<T>(&self, field: Field<L, T>) -> bool {
        let cell = &self.after.row.cells[field.at];
        self.before.as_ref().map_or(!cell.is_null(), |before| before.row.cells[field.at] != *cell)
    }
}

impl<L: List> Event for Changed<L> {
    type Answer = ();
}

/// The event before a record of `L` is deleted, while those that point to it are still there.
#[non_exhaustive]
pub struct Deleting<L> {
    /// The record, with every field.
    pub record: Record<L>,
}

impl<L: List> Event for Deleting<L> {
    type Answer = ();
}
