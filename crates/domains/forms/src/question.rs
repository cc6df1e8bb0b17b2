use areaway_contacts::ContactKind;
use areaway_core::fold;
use areaway_lists::prelude::*;
use areaway_terms::parse_currency;

use crate::mapping::CardField;

#[input]
#[derive(serde::Serialize)]
pub(crate) struct Question {
    /// The name of its answer.
    #[garde(length(chars, min = 1, max = 60))]
    pub(crate) key: String,
    /// What people are asked.
    #[garde(length(chars, min = 1, max = 300))]
    pub(crate) label: Option<String>,
    /// The kind of answer.
    #[serde(rename = "type")]
    pub(crate) kind: Kind,
    /// Default false.
    pub(crate) required: Option<bool>,
    /// For choice: what may be chosen.
    #[garde(length(max = 100), inner(inner(length(chars, min = 1, max = 200))))]
    pub(crate) choices: Option<Vec<String>>,
    /// For money: the currency of an answer that names none.
    #[garde(length(chars, max = 20))]
    pub(crate) currency: Option<String>,
    /// For contact: what a new one is. Default person.
    pub(crate) contact_kind: Option<ContactKind>,
    /// The card field that the answer fills. Default: the custom field of its key.
    pub(crate) maps_to: Option<CardField>,
}

#[choice]
pub(crate) enum Kind {
    Text,
    Number,
    Money,
    Date,
    Checkbox,
    Choice,
    Contact,
}

impl Question {
    /// Whether this is its key or its label, however it is cased and spaced.
    pub(crate) fn is_called(&self, name: &str) -> bool {
        let name = as_key(name);
        self.names().any(|own| as_key(own) == name)
    }

    fn names(&self) -> impl Iterator<Item = &String> {
        [&self.key].into_iter().chain(&self.label)
    }

    fn problem(&self, earlier: &[Self]) -> Option<String> {
        let choices = self.choices.as_deref().unwrap_or_default();
        let alike = |at: usize| choices[..at].iter().any(|other| same_words(other, &choices[at]));
        let settings = [
            ("choices", Kind::Choice, !choices.is_empty()),
            ("currency", Kind::Money, self.currency.is_some()),
            ("contactKind", Kind::Contact, self.contact_kind.is_some()),
        ];
        if let Some((name, kind, _)) = settings.iter().find(|it| it.2 && it.1 != self.kind) {
            return Some(format!("`{name}` is only for a {kind} question"));
        }
        Some(match self.maps_to {
            _ if earlier.iter().any(|other| self.names().any(|name| other.is_called(name))) => {
                "an earlier question has this key or label".into()
            }
            _ if self.kind == Kind::Choice && choices.is_empty() => "give its `choices`".into(),
            _ if (0..choices.len()).any(alike) => "two of its choices are the same".into(),
            _ if self.currency.as_deref().is_some_and(|it| parse_currency(it).is_err()) => {
                "`currency` must be an ISO 4217 code such as EUR".into()
            }
            Some(field) if earlier.iter().any(|other| other.maps_to == Some(field)) => {
                format!("an earlier question maps to {field} already")
            }
            Some(field) if !field.takes().contains(&self.kind) => {
                format!("{field} takes a {} question, not {}", field.takes()[0], self.kind)
            }
            _ => return None,
        })
    }
}

/// Tidies a form's questions, or says all that is wrong with them.
pub(crate) fn settle(questions: &mut [Question]) -> Result<()> {
    for question in questions.iter_mut() {
        let texts = question.choices.iter_mut().flatten().chain([&mut question.key]);
        texts.for_each(|text| *text = text.trim().into());
        let currency = question.currency.take().filter(|text| !text.trim().is_empty());
        question.currency = currency.map(|text| parse_currency(&text).map_or(text, Into::into));
    }
    let problems = questions.iter().enumerate().filter_map(|(at, question)| {
        Some(format!("- {}: {}", question.key, question.problem(&questions[..at])?))
    });
    let problems: Vec<_> = problems.collect();
    if !problems.is_empty() {
        refuse!(
            InvalidArguments,
            "Correct these questions and call again:\n{}",
            problems.join("\n")
        );
    }
    Ok(())
}

pub(crate) fn same_words(one: &str, other: &str) -> bool {
    fold(one).split_whitespace().eq(fold(other).split_whitespace())
}

/// "Due date?", `due_date` and `dueDate` are one key.
fn as_key(name: &str) -> String {
    fold(name).replace(|it: char| it.is_whitespace() || "_-?:".contains(it), "")
}
