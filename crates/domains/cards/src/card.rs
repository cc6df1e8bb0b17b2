use areaway_contacts::Contact;
use areaway_lists::CustomValues;
use areaway_lists::prelude::*;
use areaway_terms::{ParseError, WrittenMoney, disambiguate_printed, parse_currency, parse_money};
use areaway_workflows::{Stage, Workflow, stages};

use crate::confidential::{readers, require_author_or_admin, require_in_charge};
use crate::{Relationship, family, renewing};

/// Keeps a card well within the size of one result.
const MAX_ANSWER_BYTES: usize = 30_000;

/// The answers to a form, by the key of their question.
pub type Answers = serde_json::Map<String, serde_json::Value>;

/// A card is one piece of work, such as a contract, in a stage of a workflow.
#[derive(Clone, List)]
#[list(query = readers, create = Role::Member, update = Role::Member, delete = Role::Member)]
#[list(before_write = check, bulk_updates, custom = workflow)]
#[list(query_note = "`closed: false` gives open work. For totals use `card_summary`.")]
#[list(create_note = "It starts in the first stage; `card_move` moves it on.")]
#[list(update_note = "Its stage changes only with `card_move`.")]
#[list(delete_note = "You cannot delete a card that has documents.")]
#[non_exhaustive]
pub struct Card {
    /// What it is about.
    #[field(index)]
    #[garde(length(chars, min = 1, max = 300))]
    pub title: String,
    /// From `list_workflow_query`.
    #[relation(inverse = "cards")]
    #[field(fixed)]
    pub workflow: Ref<Workflow>,
    /// The name of its workflow.
    #[field(via = "workflow.name")]
    pub workflow_name: Option<String>,
    /// Where it stands.
    #[relation(inverse = "cards")]
    #[field(managed)]
    pub stage: Ref<Stage>,
    /// The name of its stage.
    #[field(via = "stage.name")]
    pub stage_name: Option<String>,
    /// Whether its stage is a closed one.
    #[field(via = "stage.closed")]
    pub closed: Option<bool>,
    /// When it came into its stage.
    #[field(managed)]
    pub stage_entered_at: Timestamp,
    /// What its stage, or one before it, requires and the card no longer meets.
    #[field(managed, rebuilt)]
    pub unmet_requirements: Option<Json<Vec<String>>>,
    /// Since when it counts as signed.
    #[field(managed)]
    pub signed_at: Option<Timestamp>,
    /// The background.
    pub description: Option<String>,
    /// The contact on the other side.
    #[relation(inverse = "cards")]
    pub counterparty: Option<Ref<Contact>>,
    /// The name of its counterparty.
    #[field(via = "counterparty.name")]
    pub counterparty_name: Option<String>,
    /// The card that it belongs to. Give relationship too.
    #[relation(inverse = "children", on_delete = clear)]
    pub parent: Option<Ref<Card>>,
    /// What it is to its parent.
    pub relationship: Option<Relationship>,
    /// The userId of whoever works on it.
    #[field(index)]
    pub assignee_id: Option<UserId>,
    /// Who opened it.
    #[field(author)]
    pub author_id: UserId,
    /// The amount at stake.
    #[field(parse = amount)]
    pub value: Option<Decimal>,
    /// A code such as EUR.
    #[garde(length(chars, max = 20))]
    pub currency: Option<String>,
    /// When the work is due.
    #[field(index)]
    pub due_date: Option<Date>,
    /// When the contract starts.
    pub effective_date: Option<Date>,
    /// The last day of its present term. Derived from term unless set.
    #[field(index)]
    pub end_date: Option<Date>,
    #[field(managed, read = Nobody)]
    pub(crate) end_date_derived: Option<bool>,
    /// The last day to give notice. Derived unless set.
    #[field(index)]
    pub notice_date: Option<Date>,
    #[field(managed, read = Nobody)]
    pub(crate) notice_date_derived: Option<bool>,
    /// Such as "30 days".
    #[garde(length(chars, max = 200))]
    pub notice_period: Option<String>,
    /// Such as "2 years".
    #[garde(length(chars, max = 200))]
    pub term: Option<String>,
    /// Whether it renews by itself.
    pub auto_renewal: Option<bool>,
    /// How long each renewal runs, such as "1 year".
    #[garde(length(chars, max = 200))]
    pub renewal_term: Option<String>,
    /// The day that notice was given, which stops renewals.
    pub notice_given_on: Option<Date>,
    /// When it next renews by itself.
    #[field(managed, rebuilt, index)]
    pub renews_on: Option<Date>,
    /// Why its present endDate or noticeDate cannot be worked out.
    #[field(managed, rebuilt)]
    pub date_problem: Option<String>,
    /// The end of its first term, once it shows a later one.
    #[field(managed, read = Nobody)]
    pub(crate) agreed_end_date: Option<Date>,
    /// The notice date that was agreed, while it shows another.
    #[field(managed, read = Nobody)]
    pub(crate) agreed_notice_date: Option<Date>,
    /// The end of the term for which a person set the notice date, unless that is the first.
    #[field(managed, read = Nobody)]
    pub(crate) notice_term_end: Option<Date>,
    /// Whose law governs it.
    #[garde(length(chars, max = 200))]
    pub jurisdiction: Option<String>,
    /// Answers from a form, by question.
    pub answers: Option<Json<Answers>>,
    /// By the keys of its workflow's `customFields`.
    pub custom: Option<Json<CustomValues>>,
    /// If true, only its author, its assignee, admins and people asked to act on it see it.
    #[field(default = false)]
    pub confidential: bool,
}

fn amount(written: &str) -> Result<String, String> {
    match parse_money(&disambiguate_printed(written), None) {
        Ok(WrittenMoney { amount, currency: None, .. }) => Ok(amount),
        Ok(_) | Err(ParseError::AmbiguousCurrency) => {
            Err("give only the amount here, such as 1200, and its code as `currency`".into())
        }
        Err(why) => Err(why.to_string()),
    }
}

async fn check(area: &mut Area<Write>, draft: &mut Draft<Card>) -> Result<()> {
    match draft.before() {
        Some(card) if draft.is_by_caller() => {
            if draft.changes(Card::CONFIDENTIAL) {
                require_author_or_admin(area.caller(), card, "clear `confidential`")?;
            }
            if draft.changes(Card::ASSIGNEE_ID) {
                require_in_charge(area.caller(), card, "reassign it")?;
            }
        }
        None if !draft.is_undo() => start(area, draft).await?,
        _ => {}
    }
    if let Some(card) = draft.before()
        && card.confidential
        && draft.changes(Card::CONFIDENTIAL)
    {
        let sentence =
            format!("{:?} stops being confidential: the whole area sees it.", card.title);
        area.require_consent(sentence);
    }
    family::check(area, draft).await?;
    // What undo puts back was accepted when it was written.
    if draft.is_undo() {
        return Ok(());
    }
    crate::custom::check_size(draft)?;
    if draft.changes(Card::STAGE) {
        draft.set(Card::STAGE_ENTERED_AT, area.now());
    }
    renewing::settle(area, draft).await?;
    check_terms(draft)
}

async fn start(area: &mut Area<Read>, draft: &mut Draft<Card>) -> Result<()> {
    if let Some(workflow) = draft.get(Card::WORKFLOW) {
        let stages = stages(area, workflow).await?;
        let first = stages.first().ok_or_else(|| Error::internal("a workflow has no stage"))?;
        draft.set(Card::STAGE, first.id);
    }
    Ok(())
}

fn check_terms(draft: &mut Draft<Card>) -> Result<()> {
    // A stored code that the standard lacks must not stop other changes.
    if let Some(written) = draft.get(Card::CURRENCY).filter(|_| draft.changes(Card::CURRENCY)) {
        match parse_currency(&written) {
            Ok(code) => draft.set(Card::CURRENCY, code),
            Err(_) if written.trim().is_empty() => draft.set(Card::CURRENCY, None),
            Err(why) => refuse!(InvalidArguments, "`currency` cannot be {written:?}: {why}."),
        }
    }
    if draft.get(Card::VALUE).is_some_and(|value| value < Decimal::ZERO) {
        refuse!(InvalidArguments, "`value` is the amount at stake, so it cannot be negative.");
    }
    let first_end = draft.get(Card::AGREED_END_DATE).or(draft.get(Card::END_DATE));
    if let Some((start, end)) = draft.get(Card::EFFECTIVE_DATE).zip(first_end)
        && end < start
    {
        refuse!(
            InvalidArguments,
            "`endDate` ({end}) is before `effectiveDate` ({start}). Correct one of them."
        );
    }
    if let Some(Json(answers)) = draft.get(Card::ANSWERS)
        && serde_json::to_vec(&answers)?.len() > MAX_ANSWER_BYTES
    {
        refuse!(
            InvalidArguments,
            "`answers` may hold {MAX_ANSWER_BYTES} bytes in all. Shorten the long ones."
        );
    }
    Ok(())
}
