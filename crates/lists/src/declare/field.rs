//! What `#[derive(List)]` calls to describe one field.

use std::any::TypeId;
use std::marker::PhantomData;

use areaway_core::__private::Scalar;
use areaway_core::FieldType;
use serde_json::Value as Json;

use crate::history::History;
use crate::rules::IntoFieldRule;
use crate::shape::{FieldShape, OnDelete, Source};
use crate::{Field, List, Record, Ref};

/// The length of a text field that states none.
const DEFAULT_MAX_CHARS: usize = 10_000;

/// What a field says of others, for the catalog to look up.
#[derive(Clone, Copy)]
pub(crate) struct Links {
    pub(crate) column: &'static str,
    pub(crate) inverse: Option<&'static str>,
    pub(crate) via: Option<(&'static str, &'static str)>,
}

#[doc(hidden)]
pub struct FieldBuilder<L, T>(FieldShape, Links, PhantomData<(L, T)>);

macro_rules! flags {
    ($($method:ident => $($flag:ident)+),*) => {$(
        pub fn $method(mut self) -> Self {
            $(self.0.$flag = true;)+
            self
        }
    )*};
}

macro_rules! rules {
    ($($method:ident => $($rule:ident)+),*) => {$(
        pub fn $method<M>(mut self, rule: impl IntoFieldRule<L, M>) -> Self {
            let rule = rule.into_rule();
            $(self.0.$rule = Some(rule.clone());)+
            self
        }
    )*};
}

#[doc(hidden)]
impl<L: List, T: FieldType> FieldBuilder<L, T> {
    pub fn new(name: &str, column: &'static str, doc: &'static str) -> Self {
        let field = FieldShape {
            doc,
            optional: T::OPTIONAL,
            history: TypeId::of::<T>() == TypeId::of::<History>(),
            ..FieldShape::new(name, T::scalar(), T::schema(), Source::Stored(0))
        };
        Self(field, Links { column, inverse: None, via: None }, PhantomData)
    }

    flags!(
        index => indexed, managed => managed, fixed => fixed, author => author managed,
        untrusted => untrusted, unfiltered => unfiltered, rebuilt => rebuilt
    );
    rules!(read => read, write => create update, create => create, update => update);

    pub fn unique(mut self) -> Self {
        self.0.unique = Some(None);
        self.index()
    }

    pub fn unique_among<P: List, U: FieldType<Present = Ref<P>>>(
        mut self,
        parent: Field<L, U>,
    ) -> Self {
        self.0.unique = Some(Some(parent.at));
        self.index()
    }

    pub fn default(mut self, value: fn() -> T) -> Self {
        self.0.default = Some(Box::new(move || value().into_cell()));
        self
    }

    pub fn parse(mut self, parse: fn(&str) -> Result<String, String>) -> Self {
        self.0.parse = Some(parse);
        self
    }

    pub fn keyword(mut self, keyword: &str, value: impl Into<Json>) -> Self {
        self.0.schema[keyword] = value.into();
        self
    }

    /// It is computed from what the caller may read, so it cannot give away what they may not.
    pub fn computed(mut self, compute: fn(&Record<L>) -> T) -> Self {
        self.0.source = Source::Computed(Box::new(move |row| {
            Ok(compute(&Record::new(row.clone(), false)?).into_cell())
        }));
        self
    }

    pub fn via(mut self, relation: &'static str, field: &'static str) -> Self {
        self.1.via = Some((relation, field));
        self
    }

    pub fn inverse(mut self, name: &'static str) -> Self {
        self.1.inverse = Some(name);
        self
    }

    pub fn on_delete(mut self, action: OnDelete) -> Self {
        self.0.on_delete = action;
        self
    }

    /// Only checks that the target is a list.
    pub fn relation<P: List>(self) -> Self
    where
        T: FieldType<Present = Ref<P>>,
    {
        self
    }

    pub(super) fn finish(mut self) -> (FieldShape, Links) {
        let (is_text, schema) =
            (matches!(self.0.scalar, Scalar::Text | Scalar::Secret), &mut self.0.schema);
        if is_text && schema.get("maxLength").is_none() {
            schema["maxLength"] = DEFAULT_MAX_CHARS.into();
        }
        (self.0, self.1)
    }
}
