use areaway_cards::{Answers, Card, NewCard};
use areaway_contacts::Contact;
use areaway_lists::CustomValues;
use areaway_lists::prelude::*;
use serde_json::Value;

use crate::answer::{self, FormValue, Origin, Reading, is_blank};
use crate::contact;
use crate::custom::{filled, values_of};
use crate::form::Form;
use crate::mapping::CardField;
use crate::question::{Kind, Question};
use crate::submission::{NewSubmission, Submission};

const MAX_TITLE_CHARS: usize = 300;
/// A form has no more questions than this, so more answers need not be looked at.
const MAX_ANSWERS: usize = 50;

#[input]
struct Submit {
    /// From `list_form_query`, which also shows the questions.
    form_id: Id<Form>,
    /// By question key. A date is YYYY-MM-DD, money "1200.50 EUR", and a contact an id, a name, an
    /// email or {name, email, kind}.
    answers: Answers,
}

#[output]
struct Submitted {
    card_id: Id<Card>,
    submission_id: Id<Submission>,
    /// The new card.
    item: Record<Card>,
    /// The contacts that did not exist yet.
    created_contacts: Vec<Record<Contact>>,
}

/// Answers a form, which opens a card in the first stage of the form's workflow. Viewers may too.
/// A contact is found by id, email or whole name, and otherwise created, so check the spelling
/// with `contact_search` first. If any answer is wrong nothing is saved, and each is named. Follow
/// the card with `list_card_query`.
#[tool(title = "Submit form", role = Viewer, list = Form,
       read_only = false, destructive = false, idempotent = false, open_world = false)]
async fn form_submit(area: &mut Area<Write>, input: Submit) -> Result<Submitted> {
    let form = area.get(input.form_id).await?;
    let mut created_contacts = Vec::new();
    let answered = read_all(area, &form.questions, &input.answers, &mut created_contacts).await?;
    let kept = answered.iter().map(|(question, answer)| (question.key.clone(), answer.kept()));
    let answers = Json(kept.collect::<Answers>());

    let workflow = area.get(form.workflow).await?;
    let values = values_of(&form.questions, &answers);
    let custom = filled(area, &workflow, CustomValues::new(), values, &answers);
    let mut fields = Card::ANSWERS.to(answers.clone()).set(Card::CUSTOM, Json(custom));
    for (question, answer) in &answered {
        if let Some(field) = question.maps_to {
            fields = field.fill(fields, answer);
        }
    }
    // A form goes on working after its assignee has left.
    if let Some(id) = form.assignee_id
        && area.person(id).await?.is_some_and(|person| person.role.is_some())
    {
        fields = fields.set(Card::ASSIGNEE_ID, id);
    }
    let title = default_title(&form, &answered, area.caller());
    let card = NewCard { title, workflow: form.workflow }.with_all(fields);
    let card = area.unrestricted().create(card).await?;
    let submission = NewSubmission { form_name: form.name.clone(), card: card.id, answers };
    let submission = area.create(submission.with(Submission::FORM, form.id)).await?;
    Ok(Submitted { card_id: card.id, submission_id: submission.id, item: card, created_contacts })
}

/// Each question that was answered, or a refusal that names every one that was answered wrongly.
async fn read_all<'a>(
    area: &mut Area<Write>,
    questions: &'a [Question],
    given: &Answers,
    added: &mut Vec<Record<Contact>>,
) -> Result<Vec<(&'a Question, FormValue)>> {
    if given.len() > MAX_ANSWERS {
        refuse!(
            InvalidArguments,
            "`answers` takes at most {MAX_ANSWERS} keys, one for each question."
        );
    }
    let mut answered = Vec::new();
    let mut problems = Vec::new();
    let mut currency = None;
    for question in questions {
        let own = given.iter().filter(|(key, it)| question.is_called(key) && !is_blank(it));
        let reading = match own.map(|(_, answer)| answer).collect::<Vec<_>>()[..] {
            [] if question.required == Some(true) => Err(missing(question)),
            [] => continue,
            [one, ref more @ ..] if more.iter().all(|other| *other == one) => {
                read(area, question, one, added).await?
            }
            _ => Err("is answered twice, in different ways".into()),
        };
        match reading.and_then(|answer| fitting(question, answer, &mut currency)) {
            Ok(answer) => answered.push((question, answer)),
            Err(problem) => problems.push(problem_prefix(question) + &problem),
        }
    }
    for key in given.keys().filter(|key| !questions.iter().any(|it| it.is_called(key))) {
        let keys: Vec<_> = questions.iter().map(|question| question.key.as_str()).collect();
        problems.push(format!("- {key:.60}: no such question; use {}", keys.join(", ")));
    }
    if !problems.is_empty() {
        refuse!(
            InvalidArguments,
            "Nothing was saved. Correct these answers and call again:\n{}",
            problems.join("\n")
        );
    }
    Ok(answered)
}

/// How the refusal's line about a question begins.
fn problem_prefix(question: &Question) -> String {
    format!("- {}: ", question.key)
}

/// What a refusal of `form_submit` says is wrong with the answer to this question.
pub(crate) fn problem_with<'a>(question: &Question, refusal: &'a str) -> Option<&'a str> {
    let prefix = problem_prefix(question);
    refusal.lines().find_map(|line| line.strip_prefix(&prefix))
}

async fn read(
    area: &mut Area<Write>,
    question: &Question,
    given: &Value,
    added: &mut Vec<Record<Contact>>,
) -> Result<Reading> {
    let origin = Origin::of(area.caller());
    Ok(match question.kind {
        Kind::Text => answer::text(given),
        Kind::Number => answer::number(given, origin),
        Kind::Money => answer::money(question, given, origin),
        Kind::Date => answer::date(given),
        Kind::Checkbox => answer::checkbox(given),
        Kind::Choice => answer::choice(question, given),
        Kind::Contact => contact::resolve(area, question, given, added).await?,
    })
}

fn missing(question: &Question) -> String {
    let label = question.label.as_ref().map(|label| format!(": {label}")).unwrap_or_default();
    format!("is required ({}){label}", question.kind)
}

/// The answer, if the card can take it. `currency` is the one that earlier answers gave the card.
fn fitting(question: &Question, answer: FormValue, currency: &mut Option<String>) -> Reading {
    let Some(field) = question.maps_to else { return Ok(answer) };
    if let Some(objection) = field.objection(&answer) {
        return Err(objection);
    }
    if let Some(own) = field.currency(&answer)
        && let Some(earlier) = currency.replace(own.clone()).filter(|earlier| *earlier != own)
    {
        return Err(format!("is in {own}, but an earlier answer is in {earlier}"));
    }
    Ok(answer)
}

/// For a card whose title no answer gives: the form's name, with whom it is about or from.
fn default_title(form: &Form, answered: &[(&Question, FormValue)], caller: &Caller) -> String {
    let counterparty = answered.iter().find_map(|(question, answer)| match answer {
        FormValue::Contact(it) if question.maps_to == Some(CardField::Counterparty) => {
            Some(&*it.name)
        }
        _ => None,
    });
    let title = format!("{}: {}", form.name, counterparty.unwrap_or(caller.name()));
    title.chars().take(MAX_TITLE_CHARS).collect()
}
