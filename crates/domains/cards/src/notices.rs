//! Finds the cards whose notice date is near, a page at a time, since an area may have thousands.

use std::collections::HashMap;

use areaway_lists::prelude::*;
use areaway_workflows::{Stage, Workflow};
use jiff::ToSpan;

use crate::Card;
use crate::endings::is_ended_in;

const CARDS_A_PAGE: u32 = 200;

/// A card whose notice date is near.
pub(crate) struct Due {
    pub(crate) card: Record<Card>,
    pub(crate) notice_date: Date,
    pub(crate) days_left: i64,
    /// The most and the fewest of the workflow's days that have been reached.
    pub(crate) first_step: i64,
    pub(crate) last_step: i64,
}

/// A walk over the cards that have reached one of their workflow's days, nearest first.
pub(crate) struct Notices {
    steps: HashMap<Id<Workflow>, Vec<i64>>,
    /// The most days of any workflow.
    longest_step: i64,
    /// By stage, and by whether the card is signed.
    dead_ends: HashMap<(Id<Stage>, bool), bool>,
    /// The cards after the last page, or `None` at the end.
    rest: Option<Filter<Card>>,
}

impl Notices {
    pub(crate) async fn new(area: &mut Area<Read>) -> Result<Self> {
        let mut steps = HashMap::new();
        for workflow in area.query(Filter::<Workflow>::everything()).all().await? {
            steps.insert(workflow.id, workflow.days_to_remind().to_vec());
        }
        let longest_step: Option<i64> = steps.values().flatten().copied().max();
        let today = area.today();
        Ok(Self {
            steps,
            longest_step: longest_step.unwrap_or(0),
            dead_ends: HashMap::new(),
            rest: longest_step.map(|_| Card::NOTICE_DATE.gte(today)),
        })
    }

    /// Leaves out the cards that cannot have reached any step by this day.
    pub(crate) fn in_reach_on(&self, day: Date) -> Filter<Card> {
        Card::NOTICE_DATE.lte(day.saturating_add(self.longest_step.days()))
    }

    /// The next page of these cards, which may be empty, or `None` after the last.
    pub(crate) async fn next_page(
        &mut self,
        area: &mut Area<Read>,
        among: Filter<Card>,
    ) -> Result<Option<Vec<Due>>> {
        let Some(rest) = self.rest.take() else { return Ok(None) };
        let today = area.today();
        let near = Filter::all([
            among,
            rest,
            self.in_reach_on(today),
            Card::NOTICE_GIVEN_ON.is_absent(),
            Card::STAGE.matches(Stage::EXIT.equals(false)),
        ]);
        let page = area.query(near).order_by(Card::NOTICE_DATE.asc()).page(CARDS_A_PAGE).await?;
        if page.has_more {
            self.rest = page.items.last().and_then(after);
        }

        let mut due = Vec::new();
        for card in page.items {
            if self.is_at_dead_end(area, &card).await? {
                continue;
            }
            let Some(notice_date) = card.notice_date else { continue };
            let days_left = i64::from((notice_date - today).get_days());
            let Some(own) = self.steps.get(&card.workflow) else { continue };
            let reached = || own.iter().copied().filter(|step| *step >= days_left);
            if let Some((first_step, last_step)) = reached().max().zip(reached().min()) {
                due.push(Due { card, notice_date, days_left, first_step, last_step });
            }
        }
        Ok(Some(due))
    }

    /// Reads each stage at most twice, however many cards are in it.
    async fn is_at_dead_end(&mut self, area: &mut Area<Read>, card: &Card) -> Result<bool> {
        let key = (card.stage, card.signed_at.is_some());
        if let Some(answer) = self.dead_ends.get(&key) {
            return Ok(*answer);
        }
        let stage: Record<Stage> = area.get(card.stage).await?;
        let answer = is_ended_in(area, &stage, card.signed_at).await?;
        self.dead_ends.insert(key, answer);
        Ok(answer)
    }
}

/// The cards that follow this one by notice date, and then by id.
fn after(card: &Record<Card>) -> Option<Filter<Card>> {
    let date = card.notice_date?;
    let follows = Card::NOTICE_DATE.gt(date).or(Card::ID.gt(card.id));
    Some(Card::NOTICE_DATE.gte(date).and(follows))
}
