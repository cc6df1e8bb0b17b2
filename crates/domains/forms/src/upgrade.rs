//! Copies the answers that were stored before there were custom fields into those.

use areaway_cards::Card;
use areaway_lists::host::AuditLog;
use areaway_lists::prelude::*;
use areaway_lists::same_key;
use areaway_workflows::host::has_room_for;
use areaway_workflows::{CustomField, FieldKind, Workflow};
use serde::{Deserialize, Serialize};

use crate::custom::{add_choices, fields_of, filled, plain_field, values_of};
use crate::form::Form;
use crate::question::Question;
use crate::submission::Submission;

const SUBMISSIONS_A_JOB: u32 = 100;
const MAX_CHOICE_CHARS: usize = 200;

/// A migration queues the first one for each area that has forms or submissions.
#[derive(Serialize, Deserialize)]
struct Upgrade {
    after: Option<Id<Submission>>,
}

#[job(name = "form_upgrade", upgrade)]
async fn upgrade(area: &mut Area<Write>, job: Upgrade) -> Result<()> {
    if job.after.is_none() {
        let workflows = area.query(Filter::<Workflow>::everything()).all().await?;
        for workflow in workflows {
            declare_questions(area, &workflow).await?;
        }
    }
    let rest = job.after.map_or(Filter::everything(), |after| Submission::ID.gt(after));
    let page = area.query(rest).order_by(Submission::ID.asc()).page(SUBMISSIONS_A_JOB).await?;
    for submission in &page.items {
        declare_answers(area, submission).await?;
        fill_card(area, submission).await?;
    }
    if page.has_more {
        area.queue(Upgrade { after: page.items.last().map(|last| last.id) }).await?;
    }
    Ok(())
}

/// Undo brings a deleted card back as it was stored, which may be from before the upgrade.
#[subscribe]
async fn restored(area: &mut Area<Write>, submission: &Changed<Submission>) -> Result<()> {
    if !submission.undo || submission.before.is_some() {
        return Ok(());
    }
    let past = area.past(submission.after.card).await?;
    let had_values = past.iter().flat_map(|past| &past.before).any(|card| card.custom.is_some());
    if !had_values {
        fill_card(area, &submission.after).await?;
    }
    Ok(())
}

/// Declares what the workflow's forms ask. A key to which they give several types holds text.
async fn declare_questions(area: &mut Area<Write>, workflow: &Record<Workflow>) -> Result<()> {
    let forms = area.query(Form::WORKFLOW.equals(workflow.id)).all().await?;
    let mut asked: Vec<CustomField> = Vec::new();
    for wanted in forms.iter().flat_map(|form| fields_of(&form.questions)) {
        let Some(at) = asked.iter().position(|field| same_key(&field.key, &wanted.key)) else {
            asked.push(wanted);
            continue;
        };
        let field = &mut asked[at];
        if field.kind == wanted.kind {
            add_choices(field, wanted.choices());
        } else {
            field.kind = FieldKind::Text;
            field.choices = None;
        }
    }
    asked.retain(|field| workflow.field(&field.key).is_none());
    declare(area, workflow, asked).await
}

/// Declares what a submission has that no form offers any more: a question, or one of its choices.
async fn declare_answers(area: &mut Area<Write>, submission: &Submission) -> Result<()> {
    let card = area.get(submission.card).await?;
    let workflow = area.get(card.workflow).await?;
    let questions = questions_of(area, submission).await?;
    let mut wanted = Vec::new();
    for (key, value) in values_of(&questions, &submission.answers) {
        let Some(field) = workflow.field(&key) else {
            let kind = if value.is_boolean() { FieldKind::Checkbox } else { FieldKind::Text };
            wanted.push(plain_field(key, kind));
            continue;
        };
        if field.kind == FieldKind::Choice
            && let Some(choice) = value.as_str()
            && choice.chars().count() <= MAX_CHOICE_CHARS
        {
            let mut field = field.clone();
            add_choices(&mut field, &[choice.to_owned()]);
            wanted.push(field);
        }
    }
    declare(area, &workflow, wanted).await
}

/// Adds or replaces each field for which the workflow has room.
async fn declare(
    area: &mut Area<Write>,
    workflow: &Record<Workflow>,
    wanted: Vec<CustomField>,
) -> Result<()> {
    let mut fields = workflow.fields().to_vec();
    for field in wanted {
        let mut with_it = fields.clone();
        match fields.iter().position(|other| same_key(&other.key, &field.key)) {
            Some(at) => with_it[at] = field,
            None => with_it.push(field),
        }
        if has_room_for(&with_it) {
            fields = with_it;
        }
    }
    if fields != workflow.fields() {
        area.update(workflow.id, Workflow::CUSTOM_FIELDS.to(Json(fields))).await?;
    }
    Ok(())
}

/// The card's own answers count, since someone may have corrected them.
async fn fill_card(area: &mut Area<Write>, submission: &Submission) -> Result<()> {
    let card = area.unrestricted().get(submission.card).await?;
    let Some(answers) = &card.answers else { return Ok(()) };
    let workflow = area.get(card.workflow).await?;
    let questions = questions_of(area, submission).await?;
    let Json(held) = card.custom.clone().unwrap_or_default();
    let custom = filled(area, &workflow, held, values_of(&questions, answers), answers);
    if !custom.is_empty() {
        area.unrestricted().update(card.id, Card::CUSTOM.to(Json(custom))).await?;
    }
    Ok(())
}

/// There are none if the form has been deleted.
async fn questions_of(area: &mut Area<Write>, submission: &Submission) -> Result<Vec<Question>> {
    let Some(form) = submission.form else { return Ok(Vec::new()) };
    Ok(area.get(form).await?.into_inner().questions.0)
}
