//! Brings a card's fields in line with its row, and keeps what people have edited.
//!
//! A cell is written if it differs from the last import's, and the card still holds what that
//! import left there. A blank cell changes nothing.

use areaway_cards::host::{END_DATE, NOTICE_DATE};
use areaway_cards::{Answers, Card, Relationship, require_in_charge};
use areaway_contacts::{Contact, ContactKind, NewContact, look_up};
use areaway_core::fold;
use areaway_lists::prelude::*;
use areaway_workflows::Workflow;
use serde_json::Value;

use super::Work;
use crate::origin::{self, Origin, digest};
use crate::row::{Property, Row, Target, quoted};

/// The cells of a row that are new to its card.
pub(super) struct Changes {
    to_write: Vec<(Target, String)>,
    /// The card has these values already.
    agreed: Vec<(Target, String)>,
}

impl Changes {
    pub(super) fn between(card: Option<&Card>, row: &Row, work: &mut Work) -> Self {
        let mut changes = Self { to_write: Vec::new(), agreed: Vec::new() };
        let mut kept = Vec::new();
        for (target, cell) in field_cells(row) {
            let earlier = work.earlier(&target.name());
            if earlier.is_some_and(|earlier| earlier.cell == digest(&cell)) {
                continue;
            }
            let left = earlier.and_then(|earlier| earlier.stored);
            match card {
                Some(card) if holds(card, &target, &cell) => changes.agreed.push((target, cell)),
                // To show a card to the whole area takes a person's yes.
                Some(card)
                    if card.confidential && target == Target::Card(Property::Confidential) =>
                {
                    kept.push(target);
                }
                Some(card) if present(card, &target).as_deref().map(digest) != left => {
                    kept.push(target);
                }
                _ => changes.to_write.push((target, cell)),
            }
        }
        // One person's amount in another's currency would be right for neither.
        let money = [Target::Card(Property::Value), Target::Card(Property::Currency)];
        if kept.iter().any(|target| money.contains(target)) {
            changes.to_write.retain(|(target, _)| !money.contains(target));
        }
        if let Some(card) = card {
            work.warnings.extend(changes.renamings(card));
        }
        if !kept.is_empty() {
            let names: Vec<_> = kept.iter().map(Target::name).collect();
            work.warnings.push(format!(
                "The card keeps its own {}, which an import does not overwrite. To take the row's, \
                 use `list_card_update`.",
                names.join(", ")
            ));
        }
        changes
    }

    /// These show a row that has been taken for another contract's.
    fn renamings(&self, card: &Card) -> Vec<String> {
        let renaming = |(target, _): &(Target, String)| {
            let old = match target {
                Target::Card(Property::Title) => card.title.as_str(),
                Target::Card(Property::Counterparty) => card.counterparty_name.as_deref()?,
                _ => return None,
            };
            Some(format!("It replaces the card's {}, {}.", target.name(), quoted(old)))
        };
        self.to_write.iter().filter_map(renaming).collect()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.to_write.is_empty()
    }

    /// Also adds the counterparty, if no contact is found for it.
    pub(super) async fn patch(
        &self,
        area: &mut Area<Write>,
        workflow: Id<Workflow>,
        card: Option<&Card>,
        row: &Row,
    ) -> Result<Patch<Card>> {
        let mut patch = Patch::new();
        let mut custom = card.and_then(|card| card.custom.clone()).unwrap_or_default().0;
        let mut answers = card.and_then(|card| card.answers.clone()).unwrap_or_default().0;
        for (target, cell) in &self.to_write {
            patch = match target {
                Target::Custom(key) => {
                    custom.insert(key.clone(), cell.as_str().into());
                    patch.set(Card::CUSTOM, Json(custom.clone()))
                }
                Target::Answer(key) => {
                    answers.insert(key.clone(), cell.as_str().into());
                    patch.set(Card::ANSWERS, Json(answers.clone()))
                }
                Target::Card(Property::Counterparty) => {
                    patch.set(Card::COUNTERPARTY, counterparty(area, row).await?)
                }
                Target::Card(Property::Parent) => {
                    patch.set_some(Card::PARENT, parent(area, workflow, row, cell).await?)
                }
                Target::Card(property) => {
                    if let (Property::Assignee, Some(card)) = (property, card) {
                        require_in_charge(area.caller(), card, "reassign it")?;
                    }
                    patch.and(plain_patch(*property, cell)?)
                }
            };
        }
        Ok(patch)
    }

    /// Notes what the card holds now that they are written.
    pub(super) fn note(self, card: &Card, work: &mut Work) {
        work.has_changed |= !self.is_empty();
        for (target, cell) in self.to_write.into_iter().chain(self.agreed) {
            work.note(target.name(), &cell, present(card, &target).as_deref());
        }
    }
}

/// The admin confirmed what the row says, and so terms that say otherwise are not signed by it.
pub(super) fn require_terms_unedited(card: &Card, row: &Row, work: &Work) -> Result<()> {
    use Property::{Assignee, Confidential, Description, DueDate, Title};
    for (target, cell) in field_cells(row) {
        let Target::Card(property) = target else { continue };
        let is_term = !matches!(property, Title | Description | Assignee | DueDate | Confidential);
        let left = work.earlier(property.name()).and_then(|earlier| earlier.stored);
        let is_edited = present(card, &target).as_deref().map(digest) != left;
        if is_term && is_edited && !holds(card, &target, &cell) {
            refuse!(
                "The card's {property} has been edited, and is not the row's. Make the two agree \
                 before you import it as signed."
            );
        }
    }
    Ok(())
}

/// The row's cells that go into the card's own fields.
fn field_cells(row: &Row) -> Vec<(Target, String)> {
    use Property::{Attachments, CounterpartyEmail, File, Reference, Signed, SignedOn, Stage};
    let mut cells = row.values.clone();
    cells.retain(|(target, _)| {
        !matches!(
            target,
            Target::Card(
                Reference | Stage | CounterpartyEmail | File | Attachments | Signed | SignedOn
            )
        )
    });
    if let (None, Some(email)) = (row.get(Property::Counterparty), row.get(CounterpartyEmail)) {
        cells.push((Target::Card(Property::Counterparty), email.into()));
    }
    cells
}

/// What the card has for a column, in the form of a clean cell. A derived date counts as blank.
fn present(card: &Card, target: &Target) -> Option<String> {
    fn text(value: Option<impl ToString>) -> Option<String> {
        value.map(|value| value.to_string())
    }
    let within = |object: &Option<Json<Answers>>, key: &str| match object.as_ref()?.get(key)? {
        Value::String(text) => Some(text.clone()),
        other => Some(other.to_string()),
    };
    let property = match target {
        Target::Custom(key) => return within(&card.custom, key),
        Target::Answer(key) => return within(&card.answers, key),
        Target::Card(property) => property,
    };
    match property {
        Property::Title => Some(card.title.clone()),
        Property::Counterparty => text(card.counterparty),
        Property::Assignee => text(card.assignee_id),
        Property::Description => card.description.clone(),
        Property::Value => text(card.value),
        Property::Currency => card.currency.clone(),
        Property::DueDate => text(card.due_date),
        Property::EffectiveDate => text(card.effective_date),
        Property::EndDate => text(END_DATE.outright(card)),
        Property::NoticeDate => text(NOTICE_DATE.outright(card)),
        Property::NoticePeriod => card.notice_period.clone(),
        Property::Term => card.term.clone(),
        Property::AutoRenewal => text(card.auto_renewal),
        Property::RenewalTerm => card.renewal_term.clone(),
        Property::NoticeGivenOn => text(card.notice_given_on),
        Property::Jurisdiction => card.jurisdiction.clone(),
        Property::Confidential => text(card.confidential.then_some(true)),
        Property::Parent => text(card.parent),
        Property::Relationship => text(card.relationship),
        _ => None,
    }
}

fn holds(card: &Card, target: &Target, cell: &str) -> bool {
    let shown = match target {
        Target::Card(Property::Confidential) => Some(card.confidential.to_string()),
        Target::Card(Property::EndDate) => card.end_date.map(|date| date.to_string()),
        Target::Card(Property::NoticeDate) => card.notice_date.map(|date| date.to_string()),
        Target::Card(Property::Counterparty) => {
            let name = card.counterparty_name.as_deref().filter(|name| fold(name) == fold(cell));
            name.map(|_| cell.to_owned())
        }
        // The same number may be written with more or fewer zeros.
        Target::Custom(_) => {
            let held = present(card, target).and_then(|text| text.parse::<Decimal>().ok());
            held.filter(|held| cell.parse::<Decimal>() == Ok(*held)).map(|_| cell.to_owned())
        }
        _ => None,
    };
    [shown, present(card, target)].iter().any(|value| value.as_deref() == Some(cell))
}

fn plain_patch(property: Property, cell: &str) -> Result<Patch<Card>> {
    let date = || cell.parse::<Date>();
    Ok(match property {
        Property::Title => Card::TITLE.to(cell),
        Property::Assignee => {
            Card::ASSIGNEE_ID.to(cell.parse::<UserId>().map_err(Error::internal)?)
        }
        Property::Description => Card::DESCRIPTION.to(cell),
        Property::Value => Card::VALUE.to(cell.parse::<Decimal>().map_err(Error::internal)?),
        Property::Currency => Card::CURRENCY.to(cell),
        Property::DueDate => Card::DUE_DATE.to(date()?),
        Property::EffectiveDate => Card::EFFECTIVE_DATE.to(date()?),
        Property::EndDate => Card::END_DATE.to(date()?),
        Property::NoticeDate => Card::NOTICE_DATE.to(date()?),
        Property::NoticePeriod => Card::NOTICE_PERIOD.to(cell),
        Property::Term => Card::TERM.to(cell),
        Property::AutoRenewal => Card::AUTO_RENEWAL.to(cell == "true"),
        Property::RenewalTerm => Card::RENEWAL_TERM.to(cell),
        Property::NoticeGivenOn => Card::NOTICE_GIVEN_ON.to(date()?),
        Property::Jurisdiction => Card::JURISDICTION.to(cell),
        Property::Confidential => Card::CONFIDENTIAL.to(cell == "true"),
        Property::Relationship => Card::RELATIONSHIP.to(Relationship::named(cell)),
        other => return Err(Error::internal(format!("{other} is no field of a card"))),
    })
}

/// The contact that the row names. One that is not found is added as a company.
async fn counterparty(area: &mut Area<Write>, row: &Row) -> Result<Id<Contact>> {
    let name = row.get(Property::Counterparty);
    if let Some(id) = name.and_then(|name| name.parse::<Id<Contact>>().ok()) {
        return Ok(area.get(id).await?.id);
    }
    let email = row.get(Property::CounterpartyEmail).and_then(|it| it.parse::<Email>().ok());
    let found = look_up(area, name, email.as_ref(), None).await?;
    let name = name.or(row.get(Property::CounterpartyEmail)).unwrap_or_default();
    match &found[..] {
        [contact] => Ok(contact.id),
        [] => {
            let new = NewContact { name: name.into() }
                .with(Contact::KIND, ContactKind::Company)
                .with(Contact::EMAIL, email);
            Ok(area.create(new).await?.id)
        }
        several => {
            let ids: Vec<_> = several.iter().map(|contact| contact.id.to_string()).collect();
            refuse!(
                "Several contacts are named {}: {}. Put one's id in the cell, or its email address \
                 in a counterpartyEmail column, or join them with `contact_merge`.",
                quoted(name),
                ids.join(", ")
            )
        }
    }
}

/// The card with this id or reference. There is none only in a dry run.
async fn parent(
    area: &mut Area<Read>,
    workflow: Id<Workflow>,
    row: &Row,
    named: &str,
) -> Result<Option<Id<Card>>> {
    if row.get(Property::Relationship).is_none() {
        refuse!(InvalidArguments, "A row with a parent needs its `relationship` too.");
    }
    if let Some(parent) = origin::card_by_id(area, Some(named)).await? {
        return Ok(Some(parent.id));
    }
    let key = Some(origin::key(workflow, &[named]));
    let found = origin::with(area, Origin::REFERENCE_KEY, key, Filter::everything()).await?;
    match origin::only(found.seen)? {
        Some(parent) => Ok(Some(parent.card)),
        // A dry run has taken the parent's batch back already.
        None if row.has_parent_in_sheet && area.is_dry_run() => Ok(None),
        None => refuse!(
            NotFound,
            "The parent {} is neither a card's id nor the reference of a card that has been \
             imported into this workflow.",
            quoted(named)
        ),
    }
}
