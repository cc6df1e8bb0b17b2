//! Reads answers as people give them. What could mean two things is refused, never guessed.

use areaway_core::host::PAGES_CLIENT;
use areaway_lists::prelude::*;
use areaway_terms::{disambiguate_printed, parse_money, parse_number};
use areaway_workflows::host::yes_or_no;
use serde_json::{Value, json};

use crate::contact::Party;
use crate::question::{Question, same_words};

const MAX_TEXT_CHARS: usize = 10_000;
const EXACT_FLOAT_CHARS: usize = 16;

/// An answer, or what is wrong with it, in words that follow the question's key.
pub(crate) type Reading<T = FormValue> = std::result::Result<T, String>;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum FormValue {
    Text(String),
    /// A number, or money with its currency if that is known.
    Amount(Decimal, Option<String>),
    Date(Date),
    Checked(bool),
    Contact(Party),
}

impl FormValue {
    /// The answer as a card and a submission keep it.
    pub(crate) fn kept(&self) -> Value {
        match self {
            Self::Text(text) => json!(text),
            Self::Amount(amount, None) => json!(amount),
            Self::Amount(amount, Some(currency)) => json!(format!("{amount} {currency}")),
            Self::Date(date) => json!(date),
            Self::Checked(checked) => json!(checked),
            Self::Contact(party) => party.kept(),
        }
    }
}

/// Where answers come from, which decides whether `1.125` can be read.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Origin {
    /// A person typed them on the form's page, and may mark thousands with a point.
    Page,
    /// A client, which may send back what a result printed.
    Client,
}

impl Origin {
    pub(crate) fn of(caller: &Caller) -> Self {
        if caller.client() == Some(PAGES_CLIENT) { Self::Page } else { Self::Client }
    }
}

pub(crate) fn is_blank(given: &Value) -> bool {
    given.is_null() || given.as_str().is_some_and(|text| text.trim().is_empty())
}

pub(crate) fn words(given: &Value) -> Reading<String> {
    match given {
        Value::String(text) => Ok(text.trim().into()),
        Value::Number(_) | Value::Bool(_) => Ok(given.to_string()),
        _ => Err("must be a single value, not a list or an object".into()),
    }
}

pub(crate) fn text(given: &Value) -> Reading {
    match words(given)? {
        text if text.chars().count() <= MAX_TEXT_CHARS => Ok(FormValue::Text(text)),
        _ => Err(format!("must have at most {MAX_TEXT_CHARS} characters")),
    }
}

/// A JSON number has no separators, so its point is beyond doubt; its last digits may not be.
fn figures(given: &Value, origin: Origin) -> Reading<String> {
    let text = words(given)?;
    if given.is_f64() && text.len() > EXACT_FLOAT_CHARS {
        return Err("has too many digits; send it as text".into());
    }
    if origin == Origin::Page && given.is_string() {
        return Ok(text);
    }
    Ok(disambiguate_printed(&text))
}

pub(crate) fn number(given: &Value, origin: Origin) -> Reading {
    let number = parse_number(&figures(given, origin)?).map_err(|why| why.to_string())?;
    Ok(FormValue::Amount(number.parse()?, None))
}

pub(crate) fn money(question: &Question, given: &Value, origin: Origin) -> Reading {
    let written = match given.as_object() {
        Some(parts) if parts.keys().all(|key| key == "amount" || key == "currency") => {
            let parts =
                parts.values().filter(|part| !is_blank(part)).map(|part| figures(part, origin));
            parts.collect::<Reading<Vec<_>>>()?.join(" ")
        }
        _ => figures(given, origin)?,
    };
    let usual = question.currency.clone();
    let money = parse_money(&written, usual.as_deref()).map_err(|why| why.to_string())?;
    Ok(FormValue::Amount(money.amount.parse()?, money.currency.or(usual)))
}

pub(crate) fn checkbox(given: &Value) -> Reading {
    yes_or_no(&words(given)?).map(FormValue::Checked).ok_or_else(|| "must be yes or no".into())
}

pub(crate) fn choice(question: &Question, given: &Value) -> Reading {
    let choices = question.choices.as_deref().unwrap_or_default();
    let written = words(given)?;
    let by_flag =
        || choices.iter().find(|it| given.is_boolean() && yes_or_no(it) == given.as_bool());
    match choices.iter().find(|choice| same_words(choice, &written)).or_else(by_flag) {
        Some(choice) => Ok(FormValue::Text(choice.clone())),
        None => Err(format!("must be one of: {}", choices.join(", "))),
    }
}

pub(crate) fn date(given: &Value) -> Reading {
    let written = words(given)?.replace(',', " ");
    let parts: Vec<_> = written.split_whitespace().map(without_ordinal).collect();
    let written = parts.join(" ");
    let forms = ["%Y-%m-%d", "%Y-%m-%dT00:00:00Z", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y"];
    let read = forms.iter().find_map(|form| Date::strptime(form, &written).ok());
    // In "03-04-05" and "4 March 26", nothing says which part is the year.
    let read = read.filter(|date| date.year() >= 1000).map(FormValue::Date);
    read.ok_or_else(|| "must be a date in the form YYYY-MM-DD".into())
}

fn without_ordinal(word: &str) -> &str {
    let day = ["st", "nd", "rd", "th"].iter().find_map(|ending| word.strip_suffix(ending));
    day.filter(|day| day.parse::<u8>().is_ok()).unwrap_or(word)
}
