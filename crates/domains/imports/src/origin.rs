//! What imports have written to a card, and how a row finds that card again.
//!
//! Texts are kept only as digests, so that nothing of a confidential card is copied here.

use areaway_cards::{Card, RequirementAsked, Verdict, may_see};
use areaway_core::fold;
use areaway_lists::Field;
use areaway_lists::prelude::*;
use areaway_workflows::{APPROVAL, Workflow};
use aws_lc_rs::digest::{Context, SHA256};
use serde::Deserialize;

use crate::row::{Property, Row, RowFile};

/// The start of a SHA-256, as an id, since those are indexed and compared exactly.
pub(crate) type Digest = Id<()>;

/// The row that a card was last imported from.
#[derive(List)]
#[list(managed, table = "import_origins")]
pub(crate) struct Origin {
    #[relation(on_delete = cascade)]
    #[field(unique)]
    pub(crate) card: Ref<Card>,
    #[field(index)]
    pub(crate) reference_key: Option<Id<()>>,
    /// Of the title and the counterparty.
    #[field(index)]
    pub(crate) name_key: Option<Id<()>>,
    /// Of the first file's name and content.
    #[field(index)]
    pub(crate) file_key: Option<Id<()>>,
    pub(crate) effective_date: Option<Date>,
    pub(crate) written: Json<Vec<Written>>,
    pub(crate) files: Json<Vec<Filed>>,
    /// Whether an admin has imported it as signed.
    pub(crate) signed: bool,
}

#[output]
#[derive(Clone, Deserialize)]
pub(crate) struct Written {
    pub(crate) field: String,
    /// What the row said.
    pub(crate) cell: Digest,
    /// What the card then held. If it holds something else now, someone has edited it.
    pub(crate) stored: Option<Digest>,
}

#[output]
#[derive(Clone, Deserialize)]
pub(crate) struct Filed {
    pub(crate) name: Digest,
    pub(crate) content: Digest,
    /// Absent in a dry run.
    pub(crate) document: Option<Id<()>>,
    pub(crate) version: i64,
}

impl Filed {
    pub(crate) fn is(&self, file: &RowFile) -> bool {
        self.content == fingerprint(file)
    }
}

pub(crate) fn digest(text: &str) -> Digest {
    let mut hash = Context::new(&SHA256);
    hash.update(text.as_bytes());
    let mut start = [0; 16];
    start.copy_from_slice(&hash.finish().as_ref()[..16]);
    Id::from_uuid(uuid::Uuid::from_bytes(start))
}

pub(crate) fn name_digest(file: &RowFile) -> Digest {
    digest(&fold(&file.name))
}

/// Tells a file's content without unpacking it.
pub(crate) fn fingerprint(file: &RowFile) -> Digest {
    digest(&format!("{} {}", file.entry.size, file.entry.crc32))
}

/// What can identify a row's contract within its workflow.
pub(crate) struct Keys {
    pub(crate) reference: Option<Digest>,
    pub(crate) name: Digest,
    pub(crate) file: Option<Digest>,
    pub(crate) start: Option<Date>,
}

impl Keys {
    pub(crate) fn of(workflow: Id<Workflow>, row: &Row) -> Self {
        let title = row.get(Property::Title).unwrap_or_default();
        let party = row.get(Property::Counterparty).or(row.get(Property::CounterpartyEmail));
        let file_key =
            |file: &RowFile| key(workflow, &[&file.name, &fingerprint(file).to_string()]);
        Self {
            reference: row.get(Property::Reference).map(|text| key(workflow, &[text])),
            name: key(workflow, &[title, party.unwrap_or_default()]),
            file: row.main_file().map(file_key),
            start: row.date(Property::EffectiveDate),
        }
    }
}

/// The same whatever the letter case and spacing.
pub(crate) fn key(workflow: Id<Workflow>, parts: &[&str]) -> Digest {
    let mut text = workflow.to_string();
    for part in parts {
        text.push('\n');
        text.push_str(&fold(part).split_whitespace().collect::<Vec<_>>().join(" "));
    }
    digest(&text)
}

/// The origin of the card that an earlier import made for this row's contract.
pub(crate) async fn find(
    area: &mut Area<Read>,
    workflow: Id<Workflow>,
    row: &Row,
) -> Result<Option<Record<Origin>>> {
    let reference = row.get(Property::Reference);
    match card_by_id(area, reference).await? {
        Some(card) if card.workflow == workflow => {
            return area.query(Origin::CARD.equals(card.id)).first().await;
        }
        Some(_) => {}
        None => {
            if let Some(id) = reference.and_then(|text| text.parse::<Id<Card>>().ok())
                && area.unrestricted().query(Card::ID.equals(id)).exists().await?
            {
                return Err(hidden_card());
            }
        }
    }
    let keys = Keys::of(workflow, row);
    let by_reference =
        with(area, Origin::REFERENCE_KEY, keys.reference, Filter::everything()).await?;
    if let Some(origin) = only(by_reference.seen)? {
        require_same_contract(&origin, &keys, row)?;
        return Ok(Some(origin));
    }
    if !by_reference.hidden.is_empty() {
        return Err(hidden_card());
    }
    // A card with another reference is another contract.
    let open = match keys.reference {
        Some(_) => Origin::REFERENCE_KEY.is_absent(),
        None => Filter::everything(),
    };

    // Among namesakes the date and the file decide, in SQL since there may be thousands.
    let mut exact = open.clone().and(Origin::EFFECTIVE_DATE.is(keys.start));
    if let Some(file) = keys.file.filter(|_| row.shares_name) {
        exact = exact.and(Origin::FILE_KEY.equals(file).or(Origin::FILE_KEY.is_absent()));
    }
    let by_name = with(area, Origin::NAME_KEY, Some(keys.name), exact).await?;
    let mut alike = by_name.seen;
    if keys.file.is_some() && alike.iter().any(|it| it.file_key == keys.file) {
        alike.retain(|it| it.file_key == keys.file);
    }
    // With no date either, the name alone says nothing for a row that has another file.
    if keys.start.is_none() {
        alike.retain(|origin| !has_unknown_file(origin, row));
    }
    if !alike.is_empty() {
        return only(alike);
    }
    if by_name.hidden.iter().any(|origin| is_known_to(origin, &keys, row)) {
        return Err(hidden_card());
    }

    // The title, the counterparty or the date has been corrected.
    let own_file = keys.file.filter(|_| !row.shares_file);
    let by_file = with(area, Origin::FILE_KEY, own_file, open.clone()).await?;
    if !by_file.seen.is_empty() {
        return only(by_file.seen);
    }
    if !by_file.hidden.is_empty() {
        return Err(hidden_card());
    }
    let own_name = Some(keys.name).filter(|_| !row.shares_name);
    let namesakes = with(area, Origin::NAME_KEY, own_name, open).await?;
    among_namesakes(area, &keys, row, namesakes.seen).await
}

/// A second card would count the contract twice, and might show it to the whole area.
fn hidden_card() -> Error {
    Error::refused("This row matches a card that you cannot see. Ask an admin to import it.")
}

/// Whether the row has more of a hidden card than its title and counterparty. Those can be guessed,
/// and a refusal must not confirm a guess.
fn is_known_to(origin: &Origin, keys: &Keys, row: &Row) -> bool {
    let cells: Vec<Digest> = row.values.iter().map(|(_, cell)| digest(cell)).collect();
    keys.start.is_some()
        || (keys.file.is_some() && origin.file_key == keys.file)
        || (!has_unknown_file(origin, row)
            && origin.written.iter().all(|written| cells.contains(&written.cell)))
}

/// Whether the card was imported with files, of which none has the name or content of the row's.
fn has_unknown_file(origin: &Origin, row: &Row) -> bool {
    let Some(file) = row.main_file().filter(|_| origin.file_key.is_some()) else { return false };
    let name = name_digest(file);
    !origin.files.iter().any(|filed| filed.name == name || filed.is(file))
}

/// Two registers may both count their contracts from 1, and one must not overwrite the other.
fn require_same_contract(origin: &Origin, keys: &Keys, row: &Row) -> Result<()> {
    if origin.name_key == Some(keys.name) {
        return Ok(());
    }
    let differs = |property: Property| {
        let earlier = origin.written.iter().find(|written| written.field == property.name());
        earlier.zip(row.get(property)).is_some_and(|(earlier, cell)| earlier.cell != digest(cell))
    };
    let other = match (differs(Property::Title), differs(Property::Counterparty)) {
        (true, true) => "title and counterparty",
        (true, false) if differs(Property::EffectiveDate) => "title and effective date",
        (false, true) if differs(Property::EffectiveDate) => "counterparty and effective date",
        (false, true) if differs(Property::Value) => "counterparty and value",
        (true, false) if has_unknown_file(origin, row) => "title and file",
        (false, true) if has_unknown_file(origin, row) => "counterparty and file",
        _ => return Ok(()),
    };
    refuse!(
        "An earlier import gave this reference to the card {}, with another {other}. If it is the \
         same contract, give that id as the reference. If not, give the row another.",
        origin.card
    )
}

/// These have the row's title and counterparty, and were imported with another effective date or
/// file.
async fn among_namesakes(
    area: &mut Area<Read>,
    keys: &Keys,
    row: &Row,
    namesakes: Vec<Record<Origin>>,
) -> Result<Option<Record<Origin>>> {
    let mut same = Vec::new();
    let mut doubtful = None;
    for origin in namesakes {
        let start = area.get(origin.card).await?.effective_date;
        let has_other_file = keys.file.is_some() && origin.file_key.is_some();
        let is_undated = start.is_none() || keys.start.is_none();
        let is_same =
            if is_undated { !has_unknown_file(&origin, row) } else { start == keys.start };
        if is_same {
            same.push(origin);
        } else if keys.reference.is_none() && (is_undated || !has_other_file) {
            doubtful = Some(origin.card);
        }
    }
    if let Some(card) = doubtful.filter(|_| same.is_empty()) {
        refuse!(
            "An earlier import made the card {card} with this title and counterparty, and another \
             effectiveDate or file. If it is the same contract, put that id in a `reference` \
             column. If not, put any other reference there."
        );
    }
    only(same)
}

/// The card whose id this is, if the caller sees it.
pub(crate) async fn card_by_id(
    area: &mut Area<Read>,
    text: Option<&str>,
) -> Result<Option<Record<Card>>> {
    let Some(id) = text.and_then(|text| text.parse::<Id<Card>>().ok()) else { return Ok(None) };
    let caller = area.caller().id();
    if !may_see(area, id, caller).await? {
        return Ok(None);
    }
    area.find(id).await
}

/// Origins, by whether the caller sees their card.
#[derive(Default)]
pub(crate) struct Found {
    pub(crate) seen: Vec<Record<Origin>>,
    hidden: Vec<Record<Origin>>,
}

/// The origins with this key. A job sees every card, so those hidden from its caller are set apart.
pub(crate) async fn with(
    area: &mut Area<Read>,
    field: Field<Origin, Option<Digest>>,
    key: Option<Digest>,
    among: Filter<Origin>,
) -> Result<Found> {
    let mut found = Found::default();
    let Some(key) = key else { return Ok(found) };
    let caller = area.caller().id();
    for origin in area.query(field.equals(key).and(among)).all().await? {
        if may_see(area, origin.card, caller).await? {
            found.seen.push(origin);
        } else {
            found.hidden.push(origin);
        }
    }
    Ok(found)
}

pub(crate) fn only(mut origins: Vec<Record<Origin>>) -> Result<Option<Record<Origin>>> {
    if let [one, other, ..] = &origins[..] {
        refuse!(
            "Several cards from earlier imports fit, such as {} and {}. Give the right one's id as \
             the reference.",
            one.card,
            other.card
        );
    }
    Ok(origins.pop())
}

/// Whatever approval such a contract had, it had before it came here.
#[subscribe]
async fn signed_before(area: &mut Area<Read>, asked: &RequirementAsked) -> Result<Option<Verdict>> {
    if asked.name != APPROVAL || asked.card.signed_at.is_none() {
        return Ok(None);
    }
    let imported = Origin::CARD.equals(asked.card.id).and(Origin::SIGNED.equals(true));
    Ok(area.query(imported).exists().await?.then_some(Verdict::Waived))
}

/// What is signed next is not what was imported, and needs its approval.
#[subscribe]
async fn unsigned(area: &mut Area<Write>, card: &Changed<Card>) -> Result<()> {
    if !card.changes(Card::SIGNED_AT) || card.after.signed_at.is_some() {
        return Ok(());
    }
    if let Some(origin) = area.query(Origin::CARD.equals(card.after.id)).first().await? {
        area.update(origin.id, Origin::SIGNED.to(false)).await?;
    }
    Ok(())
}
