//! Reads a card's text for what it means, since a filter compares only its letters.
//!
//! A value that certainly means the same as the card's text is replaced by that text, so that the
//! filter finds them equal. One that only may mean the same leaves the test open.

use areaway_core::{fold, unaccent};
use areaway_terms::parse_period;
use serde_json::Value;

use super::unpack;

/// What a text holds.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    Period,
    /// Of a party or a jurisdiction, which people write at more or less length.
    Name,
    Other,
}

/// The text in one field of a card or its counterparty.
#[derive(Clone, Copy)]
pub(super) struct Wording<'a> {
    pub(super) text: &'a str,
    pub(super) kind: Kind,
}

impl Wording<'_> {
    /// The test, with this text in place of each value that means the same.
    pub(super) fn respell(self, test: &Value) -> Value {
        match test {
            Value::String(value) if self.is_same(value) => self.text.into(),
            Value::Array(values) => values.iter().map(|value| self.respell(value)).collect(),
            Value::Object(operators) => {
                let mut operators = operators.clone();
                for (operator, operand) in &mut operators {
                    if is_equality(operator) {
                        *operand = self.respell(&unpacked(operator, operand));
                    }
                }
                Value::Object(operators)
            }
            other => other.clone(),
        }
    }

    /// Whether it takes a person to say how the test comes out.
    pub(super) fn leaves_open(self, test: &Value) -> bool {
        let values: Vec<&str> = match test {
            Value::Object(operators) => {
                return operators.iter().any(|(name, operand)| self.is_open_to(name, operand));
            }
            Value::Array(values) => values.iter().filter_map(Value::as_str).collect(),
            value => value.as_str().into_iter().collect(),
        };
        !values.iter().any(|value| self.is_same(value))
            && values.iter().any(|value| self.may_be_same(value))
    }

    fn is_open_to(self, operator: &str, operand: &Value) -> bool {
        let has_part: fn(&str, &str) -> bool = match operator {
            "contains" => |text, part| text.contains(part),
            "startsWith" => |text, part| text.starts_with(part),
            "endsWith" => |text, part| text.ends_with(part),
            _ => return is_equality(operator) && self.leaves_open(&unpacked(operator, operand)),
        };
        let Some(part) = operand.as_str() else { return false };
        let plain_text = single_spaced(&unaccent(self.text));
        let plain_part = single_spaced(&unaccent(part));
        !has_part(&fold(self.text), &fold(part)) && has_part(&plain_text, &plain_part)
    }

    fn is_same(self, value: &str) -> bool {
        single_spaced(&fold(self.text)) == single_spaced(&fold(value))
            || Length::of(self.text).is_some_and(|own| Length::of(value) == Some(own))
    }

    fn may_be_same(self, value: &str) -> bool {
        match self.kind {
            Kind::Period => match (Length::of(self.text), Length::of(value)) {
                (Some(own), Some(other)) => own.is_about(other),
                // "3 Jahre" may be any length, but "perpetual" is none.
                (Some(_), None) => value.contains(|letter: char| letter.is_ascii_digit()),
                (None, _) => true,
            },
            Kind::Name => {
                let own = words(self.text);
                let other = words(value);
                own.iter().all(|word| other.contains(word))
                    || other.iter().all(|word| own.contains(word))
            }
            Kind::Other => false,
        }
    }
}

/// A period in the two units that cannot be converted into each other.
#[derive(Clone, Copy, PartialEq)]
struct Length {
    months: i64,
    days: i64,
}

impl Length {
    fn of(written: &str) -> Option<Self> {
        let span = parse_period(written).ok()?;
        Some(Self {
            months: i64::from(span.get_years()) * 12 + i64::from(span.get_months()),
            days: i64::from(span.get_weeks()) * 7 + i64::from(span.get_days()),
        })
    }

    /// Whether the days of one can stand for the months of the other, as 90 do for 3.
    fn is_about(self, other: Self) -> bool {
        let more_months = self.months - other.months;
        let fewer_days = (other.days - self.days) * more_months.signum();
        let months = more_months.abs();
        // February may be among them.
        months > 0 && (30 * months - 2..=31 * months).contains(&fewer_days)
    }
}

fn is_equality(operator: &str) -> bool {
    matches!(operator, "equals" | "not" | "in" | "notIn")
}

/// A filter takes a list as JSON text too.
fn unpacked(operator: &str, operand: &Value) -> Value {
    let mut operand = operand.clone();
    if matches!(operator, "in" | "notIn") {
        unpack(&mut operand);
    }
    operand
}

fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Without dots, so that "S.A." is "SA".
fn words(text: &str) -> Vec<String> {
    let plain = unaccent(text).replace('.', "");
    let words = plain.split(|letter: char| !letter.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}
