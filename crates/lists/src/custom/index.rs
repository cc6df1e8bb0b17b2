//! The index: a JSON object with an entry for each value, in each form that the value has.
//!
//! It follows from the values alone. So no record is written when a declaration changes, and undo
//! can put back any earlier state of one.

use areaway_core::{Decimal, fold};
use areaway_store::{Kind, Value};
use jiff::civil::Date;
use serde_json::{Map, Value as Json};
use uuid::Uuid;

use super::{CustomKind, CustomValues, plain};

/// How values are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// As case-folded text.
    Text,
    /// As ten-thousandths.
    Number,
    /// As `YYYY-MM-DD`.
    Date,
    /// As 0 or 1.
    Boolean,
}

/// Where SQL finds a custom field.
#[derive(Clone, Debug)]
pub struct Entry {
    pub(crate) form: Form,
    pub(crate) key: String,
    /// The records that declare it so. For the records of any other owner it has no value.
    pub(crate) owners: Vec<Uuid>,
}

impl Form {
    pub(crate) fn of(kind: &CustomKind) -> Self {
        match kind {
            CustomKind::Text | CustomKind::Choice(_) => Self::Text,
            CustomKind::Number => Self::Number,
            CustomKind::Date => Self::Date,
            CustomKind::Boolean => Self::Boolean,
        }
    }

    pub(crate) fn kind(self) -> Kind {
        match self {
            Self::Text | Self::Date => Kind::Text,
            Self::Number | Self::Boolean => Kind::Int,
        }
    }

    /// The name of a key's entry. These are stored, so they never change.
    pub(crate) fn name(self, key: &str) -> String {
        let form = match self {
            Self::Text => "text",
            Self::Number => "number",
            Self::Date => "date",
            Self::Boolean => "boolean",
        };
        format!("{form}:{}", plain(key))
    }

    /// The value that an entry stands for, as text.
    pub(crate) fn text_of(self, entry: &Value) -> Option<String> {
        match (self, entry) {
            (Self::Boolean, Value::Int(flag)) => Some((*flag == 1).to_string()),
            (_, Value::Int(units)) => Some(Decimal::from_scaled(*units).to_string()),
            (_, Value::Text(text)) => Some(text.clone()),
            _ => None,
        }
    }
}

/// A value as an entry holds it.
pub(crate) fn comparable(value: &Value) -> Value {
    match value {
        Value::Text(text) => Value::Text(fold(text)),
        Value::Date(date) => Value::Text(date.to_string()),
        Value::Bool(flag) => Value::Int(i64::from(*flag)),
        other => other.clone(),
    }
}

pub(super) fn of(values: &CustomValues) -> Json {
    let mut index = Map::new();
    for (key, value) in values {
        let mut add = |form: Form, value: Value| {
            index.insert(form.name(key), comparable(&value).to_json());
        };
        if let Some(flag) = value.as_bool() {
            add(Form::Boolean, Value::Bool(flag));
        }
        let Some(text) = value.as_str() else { continue };
        add(Form::Text, Value::from(text));
        if let Ok(number) = text.parse::<Decimal>() {
            add(Form::Number, Value::Int(number.scaled()));
        }
        if let Some(date) = text.parse::<Date>().ok().filter(|date| date.to_string() == text) {
            add(Form::Date, Value::Date(date));
        }
    }
    Json::Object(index)
}
