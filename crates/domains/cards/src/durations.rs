//! How long cards stay in each stage, and take from request to signature, for `card_summary`.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use areaway_lists::prelude::*;
use areaway_lists::report::prelude::*;
use areaway_workflows::Stage;
use jiff::SignedDuration;
use jiff::tz::TimeZone;

use crate::Card;
use crate::visits::Visit;

/// Keeps the result within its size limit.
const MAX_ROWS: usize = 200;
const SECONDS_A_DAY: f64 = 86_400.0;

/// The question on which days these cards' documents were signed.
pub struct SigningsWanted {
    /// The cards.
    pub cards: Filter<Card>,
}

impl Event for SigningsWanted {
    type Answer = Vec<Signing>;
}

/// One signed document.
pub struct Signing {
    /// The card that it is on.
    pub card: Id<Card>,
    /// When it was sent for signature, or recorded as signed.
    pub since: Timestamp,
    /// The day of its last signature.
    pub signed_on: Date,
    /// Whether that day is only someone's word, since it was signed elsewhere.
    pub is_recorded: bool,
}

#[output]
pub(crate) struct Durations {
    /// Time spent in each stage, by the month in which cards left it, newest first.
    in_stage: Vec<Figures>,
    /// From opening a card, by the month that it was signed in.
    to_signature: Vec<Figures>,
    /// What the figures leave out.
    notes: Vec<String>,
}

#[output]
struct Figures {
    month: String,
    workflow_name: Option<String>,
    stage_name: Option<String>,
    count: usize,
    average_days: f64,
    median_days: f64,
}

/// A card's id, when it was opened, when it entered its stage, and since when it counts as signed.
type Times = (Id<Card>, Timestamp, Timestamp, Option<Timestamp>);

pub(crate) async fn durations(area: &mut Area<Read>, filter: Filter<Card>) -> Result<Durations> {
    let table = Card::table();
    let select =
        table.select((table.id, table.created_at, table.stage_entered_at, table.signed_at));
    let cards: Vec<Times> = area.report(select).matching(filter.clone()).await?;

    let mut signings = HashMap::<Id<Card>, Vec<Signing>>::new();
    let wanted = SigningsWanted { cards: filter.clone() };
    for signing in area.emit(&wanted).await?.into_iter().flatten() {
        signings.entry(signing.card).or_default().push(signing);
    }
    // These come without the caller's rules, and count only through `cards`, which has them.
    let mut visits = HashMap::<Id<Card>, Vec<Record<Visit>>>::new();
    for visit in area.query(Visit::CARD.matches(filter)).all().await? {
        visits.entry(visit.card).or_default().push(visit);
    }

    let mut stays = BTreeMap::<(String, Id<Stage>), Vec<SignedDuration>>::new();
    let mut waits = BTreeMap::<String, Vec<SignedDuration>>::new();
    let mut signed_earlier = 0;
    let mut incomplete = 0;
    for (id, opened_at, stage_entered_at, signed_at) in cards {
        if let Some(signed_at) = signed_at {
            let own = signings.remove(&id).unwrap_or_default();
            let Some(signed_at) = time_of_signature(opened_at, signed_at, &own)? else {
                signed_earlier += 1;
                continue;
            };
            waits.entry(month(signed_at)).or_default().push(signed_at.duration_since(opened_at));
        }
        let mut known = SignedDuration::ZERO;
        for visit in visits.remove(&id).unwrap_or_default() {
            let stay = visit.left_at.duration_since(visit.entered_at);
            let stage = Id::from_uuid(visit.stage_id.uuid());
            stays.entry((month(visit.left_at), stage)).or_default().push(stay);
            known += stay;
        }
        if known < stage_entered_at.duration_since(opened_at) {
            incomplete += 1;
        }
    }

    let mut in_stage = by_stage(area, stays).await?;
    let mut to_signature: Vec<_> =
        waits.into_iter().rev().map(|(month, waits)| Figures::of(month, waits)).collect();
    let mut notes = Vec::new();
    if signed_earlier > 0 {
        notes.push(format!("Cards left out as signed before they were opened: {signed_earlier}."));
    }
    if incomplete > 0 {
        notes.push(format!("Cards whose earlier stages are not all on record: {incomplete}."));
    }
    if in_stage.len().max(to_signature.len()) > MAX_ROWS {
        notes.push(format!("Only the newest {MAX_ROWS} rows are given. Narrow `where`."));
        in_stage.truncate(MAX_ROWS);
        to_signature.truncate(MAX_ROWS);
    }
    Ok(Durations { in_stage, to_signature, notes })
}

/// When a card that counts as signed was really signed, unless that was before it was opened.
fn time_of_signature(
    opened_at: Timestamp,
    counts_since: Timestamp,
    signings: &[Signing],
) -> Result<Option<Timestamp>> {
    // What was signed later, such as a side letter, is not what the request waited for.
    let first_round = signings.iter().filter(|signing| signing.since <= counts_since);
    let last = first_round.max_by_key(|signing| (signing.signed_on, !signing.is_recorded));
    let Some(recorded) = last.filter(|signing| signing.is_recorded) else {
        return Ok(Some(counts_since).filter(|signed_at| *signed_at > opened_at));
    };
    // Only the day is known, so whole days are counted.
    let opened = TimeZone::UTC.to_datetime(opened_at);
    if recorded.signed_on <= opened.date() {
        return Ok(None);
    }
    Ok(Some(TimeZone::UTC.to_timestamp(recorded.signed_on.to_datetime(opened.time()))?))
}

async fn by_stage(
    area: &mut Area<Read>,
    stays: BTreeMap<(String, Id<Stage>), Vec<SignedDuration>>,
) -> Result<Vec<Figures>> {
    let stages = area.query(Filter::<Stage>::everything()).all().await?;
    let stages: HashMap<_, _> = stages.iter().map(|stage| (stage.id, stage)).collect();
    let mut rows = Vec::new();
    for ((month, stage), stays) in stays {
        let stage = stages.get(&stage);
        let name = stage.map_or("A stage that has been dropped", |stage| stage.name.as_str());
        let figures = Figures {
            workflow_name: stage.and_then(|stage| stage.workflow_name.clone()),
            stage_name: Some(name.to_owned()),
            ..Figures::of(month, stays)
        };
        rows.push((figures, stage.map(|stage| stage.position)));
    }
    rows.sort_by_key(|(row, position)| {
        (Reverse(row.month.clone()), row.workflow_name.clone(), *position)
    });
    Ok(rows.into_iter().map(|(figures, _)| figures).collect())
}

fn month(time: Timestamp) -> String {
    time.strftime("%Y-%m").to_string()
}

impl Figures {
    /// There is at least one length.
    fn of(month: String, mut lengths: Vec<SignedDuration>) -> Self {
        lengths.sort();
        let days: Vec<f64> = lengths.iter().map(|it| it.as_secs_f64() / SECONDS_A_DAY).collect();
        let count = days.len();
        let average = days.iter().sum::<f64>() / count as f64;
        let median = f64::midpoint(days[(count - 1) / 2], days[count / 2]);
        let tenths = |days: f64| (days * 10.0).round() / 10.0;
        Self {
            month,
            workflow_name: None,
            stage_name: None,
            count,
            average_days: tenths(average),
            median_days: tenths(median),
        }
    }
}
