//! Custom fields: typed values whose keys are declared by records, and not by code.
//!
//! A list keeps the values in its map `custom`, and the record that one of its relations points
//! to, their owner, declares the keys. Beside the map the engine keeps an [`index`], which holds
//! each value in the forms that SQL compares alike on both databases.
//!
//! Arguments are read before there is a transaction, when no declaration is known. So a filter or
//! a sort key that names a custom field is kept as it was written, and each load [`resolve`]s it.

pub(crate) mod declared;
pub(crate) mod index;
pub(crate) mod resolve;
pub(crate) mod write;

use std::marker::PhantomData;

use areaway_core::__private::{Problems, Scalar, Storable, coerce};
use areaway_core::{Decimal, Id, Result, fold};
use areaway_store::Value;
use jiff::civil::Date;
use serde_json::{Map, Value as Json, json};

use self::index::{Entry, Form};
use self::resolve::{CustomSort, Named};
use crate::catalog;
use crate::condition::{Condition, SortKey, Test};
use crate::field::Field;
use crate::filter::{Filter, Order};
use crate::list::List;
use crate::row::Row;
use crate::shape::field::{FieldShape, Parse, Source};

/// The name of the field that holds the values.
pub(crate) const FIELD: &str = "custom";
const MAX_TEXT_CHARS: usize = 10_000;

/// The values of a record's custom fields, by key.
pub type CustomValues = Map<String, Json>;

/// The field `custom` of the list `L`.
pub(crate) type ValuesField<L> = Field<L, Option<crate::values::Json<CustomValues>>>;

/// A list whose records declare the custom fields of the records that point to them.
pub trait DeclaresCustom: List {
    /// The custom fields that this record declares.
    fn custom_keys(&self) -> Vec<CustomKey>;
}

/// One custom field.
#[derive(Clone, Debug)]
pub struct CustomKey {
    /// Its key in `custom`.
    pub key: String,
    /// What it holds.
    pub kind: CustomKind,
    /// Reads text that a caller wrote for it, as the field option `parse` does.
    pub parse: Option<Parse>,
}

/// The type of a custom field.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CustomKind {
    /// Text.
    Text,
    /// A [`Decimal`].
    Number,
    /// A day.
    Date,
    /// True or false.
    Boolean,
    /// One of these texts.
    Choice(Vec<String>),
}

/// Where a list keeps its custom fields, by the positions of its own fields.
#[derive(Clone, Copy)]
pub(crate) struct Custom {
    pub(crate) values: usize,
    pub(crate) index: usize,
    /// The relation to the record that declares them.
    pub(crate) owner: usize,
    /// What one of the owner's rows declares.
    pub(crate) keys: fn(Row) -> Result<Vec<CustomKey>>,
}

/// Whether two texts name the same custom field, as `costCentre` and `Cost centre` do.
pub fn same_key(one: &str, other: &str) -> bool {
    plain(one) == plain(other)
}

/// A key without its letter case and its separators.
pub(crate) fn plain(key: &str) -> String {
    fold(key).replace(|it: char| it.is_whitespace() || it == '_' || it == '-', "")
}

/// The key in a name such as `custom.region`.
pub fn custom_key(name: &str) -> Option<&str> {
    name.strip_prefix(FIELD)?.strip_prefix('.')
}

impl CustomKey {
    /// Whether this can be written to the field.
    pub fn takes(&self, written: &Json) -> bool {
        self.read(written.clone(), "", &mut Problems::default()).is_some()
    }

    /// The value in its one clean form.
    pub(crate) fn read(&self, written: Json, path: &str, problems: &mut Problems) -> Option<Json> {
        let written = match written {
            Json::String(text) => text.trim().into(),
            // A number's own point is beyond doubt, which it would not be as text.
            Json::Number(_) if self.kind == CustomKind::Number => written,
            Json::Number(_) | Json::Bool(_) => written.to_string().into(),
            _ => return problems.fail(path, "must be a single value, not a list or an object"),
        };
        let field = self.as_field();
        let parsed = field.parsed(written, path, problems)?;
        coerce(&field.schema, parsed, path, problems)
    }

    /// A field of the same type, so that arguments are read for it as they are for any other.
    pub(crate) fn as_field(&self) -> FieldShape {
        let (scalar, schema) = match &self.kind {
            CustomKind::Text => {
                (Scalar::Text, json!({ "type": "string", "maxLength": MAX_TEXT_CHARS }))
            }
            CustomKind::Number => (Scalar::Decimal, <Decimal as Storable>::schema()),
            CustomKind::Date => (Scalar::Date, <Date as Storable>::schema()),
            CustomKind::Boolean => (Scalar::Boolean, <bool as Storable>::schema()),
            CustomKind::Choice(choices) => {
                (Scalar::Select, json!({ "type": "string", "enum": choices }))
            }
        };
        // As indexed text is, its text is trimmed in filters too.
        let field = FieldShape::new(&self.key, scalar, schema, Source::Unresolved);
        FieldShape { parse: self.parse, indexed: true, ..field }
    }
}

/// These are for the field `custom` of a list that has the option `custom`.
impl<L: List> ValuesField<L> {
    /// Sorts or groups by one custom field, smallest first. The query is refused if no record
    /// declares it.
    pub fn by_key(self, key: &str) -> Order<L> {
        let named = Named::new(catalog::of::<L>(), FIELD, key);
        let custom = Some(CustomSort::Asked(named));
        Order { key: SortKey { custom, ..SortKey::ascending(self.position) }, list: PhantomData }
    }

    /// Belongs to this owner, and holds a value under the key that is not of the key's type.
    pub fn unfit_for<P: DeclaresCustom>(self, owner: Id<P>, key: &CustomKey) -> Filter<L> {
        let test = |form: Form, test: Test| {
            let entry = Entry { form, key: key.key.clone(), owners: vec![owner.uuid()] };
            Condition::Field(self.position, Test::Custom(Box::new((entry, test))))
        };
        let has = |form: Form| test(form, Test::Null).negate();
        let fits = match &key.kind {
            CustomKind::Choice(choices) => {
                test(Form::Text, Test::InAnyCase(choices.iter().map(Value::from).collect()))
            }
            kind => has(Form::of(kind)),
        };
        // Numbers and dates are kept as text too.
        let has_value = Condition::Any(vec![has(Form::Text), has(Form::Boolean)]);
        Filter::new(has_value.and(fits.negate()))
    }
}
