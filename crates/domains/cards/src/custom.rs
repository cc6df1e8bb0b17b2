//! Keeps the values of custom fields within their bounds, and of their fields' types.

use areaway_lists::CustomValues;
use areaway_lists::prelude::*;
use areaway_workflows::Workflow;

use crate::{Answers, Card};

/// With the answers. Keeps a card within the size of one result.
const MAX_BYTES: usize = 36_000;
const CARDS_NAMED: u32 = 5;

/// Whether one card can hold both.
pub fn can_hold(answers: &Answers, custom: &CustomValues) -> bool {
    serde_json::to_vec(&(answers, custom)).is_ok_and(|json| json.len() <= MAX_BYTES)
}

pub(crate) fn check_size(draft: &Draft<Card>) -> Result<()> {
    if !draft.changes(Card::CUSTOM) && !draft.changes(Card::ANSWERS) {
        return Ok(());
    }
    let Json(answers) = draft.get(Card::ANSWERS).unwrap_or_default();
    if draft.get(Card::CUSTOM).is_some_and(|custom| !can_hold(&answers, &custom)) {
        refuse!(
            InvalidArguments,
            "`custom` and `answers` may hold {MAX_BYTES} bytes together. Shorten the long values."
        );
    }
    Ok(())
}

/// A value of another type would match no filter, so a field cannot come to disagree with the
/// values that cards hold. A new field is checked too, since values outlive a removed one.
#[subscribe]
async fn fields_changed(area: &mut Area<Write>, workflow: &Changed<Workflow>) -> Result<()> {
    let Some(before) = &workflow.before else { return Ok(()) };
    let id = workflow.after.id;
    for field in workflow.after.fields() {
        let key = field.as_key();
        if before.field(&field.key).is_some_and(|old| old.as_key().kind == key.kind) {
            continue;
        }
        let unfit = Card::WORKFLOW.equals(id).and(Card::CUSTOM.unfit_for(id, &key));
        // Only admins change workflows, and they see every card.
        let cards = area.query(unfit).page(CARDS_NAMED).await?;
        if cards.items.is_empty() {
            continue;
        }
        let titles: Vec<_> = cards.items.iter().map(|card| format!("{:?}", card.title)).collect();
        refuse!(
            "These cards hold a value in `custom.{}` that this {} field would not take: {}{}. Change \
             or clear those values first, or use a new key.",
            field.key,
            field.kind,
            titles.join(", "),
            if cards.has_more { " and more" } else { "" }
        );
    }
    Ok(())
}
