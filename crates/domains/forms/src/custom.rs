//! Each question that maps to no field of the card fills a custom field of the same key.

use areaway_cards::Answers;
use areaway_cards::host::can_hold;
use areaway_lists::prelude::*;
use areaway_lists::{CustomValues, same_key};
use areaway_workflows::{CustomField, FieldKind, Workflow};

use crate::form::Form;
use crate::question::{Kind, Question};

/// Money fills two fields, as it fills a card's `value` and `currency`.
fn currency_key(key: &str) -> String {
    format!("{key}Currency")
}

pub(crate) fn plain_field(key: String, kind: FieldKind) -> CustomField {
    CustomField { key, label: None, kind, choices: None }
}

/// The custom fields that these questions fill.
pub(crate) fn fields_of(questions: &[Question]) -> Vec<CustomField> {
    let mut fields = Vec::new();
    for question in questions.iter().filter(|question| question.maps_to.is_none()) {
        let kind = match question.kind {
            Kind::Text | Kind::Contact => FieldKind::Text,
            Kind::Number | Kind::Money => FieldKind::Number,
            Kind::Date => FieldKind::Date,
            Kind::Checkbox => FieldKind::Checkbox,
            Kind::Choice => FieldKind::Choice,
        };
        fields.push(CustomField {
            key: question.key.clone(),
            label: question.label.clone(),
            kind,
            choices: question.choices.clone().filter(|choices| !choices.is_empty()),
        });
        let currency = currency_key(&question.key);
        let is_asked_for = questions.iter().any(|other| same_key(&other.key, &currency));
        if question.kind == Kind::Money && !is_asked_for {
            fields.push(plain_field(currency, FieldKind::Text));
        }
    }
    fields
}

/// What these answers give to custom fields, by key.
pub(crate) fn values_of(questions: &[Question], answers: &Answers) -> CustomValues {
    let mut values = CustomValues::new();
    for (key, answer) in answers {
        let question = questions.iter().find(|question| same_key(&question.key, key));
        if question.is_some_and(|question| question.maps_to.is_some()) {
            continue;
        }
        let is_money = question.is_some_and(|question| question.kind == Kind::Money);
        if is_money && let Some((amount, code)) = answer.as_str().and_then(|it| it.split_once(' '))
        {
            values.insert(key.clone(), amount.into());
            values.entry(currency_key(key)).or_insert(code.into());
        } else {
            // A contact is kept with its name.
            values.insert(key.clone(), answer.get("name").unwrap_or(answer).clone());
        }
    }
    values
}

/// A card's `custom` with those of the values that its workflow's fields take and that it lacks.
pub(crate) fn filled(
    area: &mut Area<Write>,
    workflow: &Workflow,
    mut custom: CustomValues,
    values: CustomValues,
    answers: &Answers,
) -> CustomValues {
    let mut values: Vec<_> = values.into_iter().collect();
    // If there is no room for all, it is long prose that is left out.
    values.sort_by_key(|(_, value)| value.as_str().map_or(0, str::len));
    for (key, value) in values {
        let Some(field) = workflow.field(&key) else { continue };
        if custom.keys().any(|held| same_key(held, &key)) || !field.as_key().takes(&value) {
            continue;
        }
        custom.insert(field.key.clone(), value);
        if !can_hold(answers, &custom) {
            custom.shift_remove(&field.key);
            area.forewarn(format!("The answer to {key:?} is kept, but is too long to filter by."));
        }
    }
    custom
}

pub(crate) fn add_choices(field: &mut CustomField, choices: &[String]) {
    for choice in choices {
        if !field.offers(choice) {
            field.choices.get_or_insert_default().push(choice.clone());
        }
    }
}

/// Whether a field takes every answer to the question that wants the other.
fn takes_all(field: &CustomField, wanted: &CustomField) -> bool {
    let has_choices = wanted.choices().iter().all(|choice| field.offers(choice));
    field.kind == FieldKind::Text || (field.kind == wanted.kind && has_choices)
}

/// Gives the workflow the fields and the choices that the form's questions need.
#[subscribe]
async fn form_changed(area: &mut Area<Write>, form: &Changed<Form>) -> Result<()> {
    if !form.changes(Form::QUESTIONS) && !form.changes(Form::WORKFLOW) {
        return Ok(());
    }
    let workflow = area.get(form.after.workflow).await?;
    let before = form.before.as_ref().filter(|before| before.workflow == workflow.id);
    let earlier = before.map(|before| fields_of(&before.questions)).unwrap_or_default();
    let mut fields = workflow.fields().to_vec();
    for wanted in fields_of(&form.after.questions) {
        match fields.iter().position(|field| same_key(&field.key, &wanted.key)) {
            Some(at) => {
                let earlier = earlier.iter().find(|field| same_key(&field.key, &wanted.key));
                follow(&mut fields[at], earlier, wanted)?;
            }
            None => fields.push(wanted),
        }
    }
    if fields != workflow.fields() {
        area.update(workflow.id, Workflow::CUSTOM_FIELDS.to(Json(fields))).await?;
    }
    Ok(())
}

/// A field follows its question where the two agreed so far. It never loses a choice, which cards
/// may hold.
fn follow(
    field: &mut CustomField,
    earlier: Option<&CustomField>,
    wanted: CustomField,
) -> Result<()> {
    if earlier.is_some_and(|earlier| earlier.label == field.label) {
        field.label.clone_from(&wanted.label);
    }
    let had_its_type = earlier.is_some_and(|earlier| earlier.kind == field.kind);
    let is_text = field.kind == FieldKind::Text;
    // Choices are compared as text is, so a text field serves them and keeps its free answers.
    let serves_as_it_is = is_text && (!had_its_type || wanted.kind == FieldKind::Choice);
    if field.kind == wanted.kind {
        add_choices(field, wanted.choices());
    } else if had_its_type && !serves_as_it_is {
        field.kind = wanted.kind;
        field.choices = wanted.choices;
    } else if !serves_as_it_is {
        refuse!(
            InvalidArguments,
            "The workflow's custom field `{}` has the type {}, so a question cannot fill it with \
             the type {}. Give the question that type, or another key.",
            field.key,
            field.kind,
            wanted.kind
        );
    }
    Ok(())
}

/// A form would otherwise stop filling a field, and nobody would notice.
#[subscribe]
async fn fields_changed(area: &mut Area<Write>, workflow: &Changed<Workflow>) -> Result<()> {
    let Some(before) = &workflow.before else { return Ok(()) };
    if !workflow.changes(Workflow::CUSTOM_FIELDS) {
        return Ok(());
    }
    let forms = area.query(Form::WORKFLOW.equals(workflow.after.id)).all().await?;
    for form in forms {
        for wanted in fields_of(&form.questions) {
            let serves = |workflow: &Workflow| {
                workflow.field(&wanted.key).is_some_and(|field| takes_all(field, &wanted))
            };
            if serves(before) && !serves(&workflow.after) {
                refuse!(
                    "The form {:?} fills the custom field `{}`, which must go on taking its answers. \
                     Keep the field as it is, or first change that question with \
                     `list_form_update`.",
                    form.name,
                    wanted.key
                );
            }
        }
    }
    Ok(())
}
