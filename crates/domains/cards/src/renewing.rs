//! Keeps a card's `endDate` and `noticeDate` at those of its present term.
//!
//! The dates that were agreed are the card's terms. While it shows others, it keeps those aside, so
//! a renewal changes no term: it lapses no approval, and no lock refuses it. A write that bears on
//! the dates puts the agreed ones back, applies itself to them, and counts forward again. So the
//! result does not depend on the order in which the facts were recorded.

use areaway_lists::prelude::*;
use areaway_workflows::host::StagesSet;
use areaway_workflows::{SIGNATURE, Stage, stages};
use jiff::ToSpan;
use serde::{Deserialize, Serialize};

use crate::Card;
use crate::dates::{END_DATE, NOTICE_DATE, end_date, notice_date};
use crate::endings::is_ended_in;
use crate::renewal_dates::{Agreed, SetNotice, TermDates};

const CARDS_A_JOB: u32 = 200;

/// Derives the dates of a card that is being written, and moves them to its present term.
pub(crate) async fn settle(area: &mut Area<Read>, draft: &mut Draft<Card>) -> Result<()> {
    if !bears_on_dates(draft) {
        return Ok(());
    }
    let today = area.today();
    check_notice(draft, today)?;
    let is_end_new = draft.changes(Card::END_DATE);
    rewind(draft);
    // In this order, since the second is counted from the first.
    let derived = [END_DATE.settle(draft), NOTICE_DATE.settle(draft)];

    let standing = standing(area, draft).await?;
    let outlook = outlook(draft, standing, today);
    let has_renewed = outlook.term.is_some_and(|term| Some(term.end) != draft.get(Card::END_DATE));
    show(draft, &outlook);

    if has_renewed || draft.before().is_some_and(|card| card.agreed_end_date.is_some()) {
        if let Some(term) = outlook.term
            && (is_end_new || draft.changes(Card::END_DATE) || draft.changes(Card::NOTICE_DATE))
        {
            area.forewarn(news_of(term, has_renewed));
        }
    } else {
        for news in derived.into_iter().flatten() {
            area.forewarn(news);
        }
    }
    if draft.changes(Card::NOTICE_GIVEN_ON)
        && let Some(given) = draft.get(Card::NOTICE_GIVEN_ON)
        && let Some(renews_on) = outlook.renews_on
    {
        area.forewarn(format!(
            "Notice on {given} is too late for this term, so it still renews on {renews_on}."
        ));
    }
    Ok(())
}

/// A patch that changes nothing itself, and has the card's dates worked out again.
pub(crate) fn recount() -> Patch<Card> {
    Card::RENEWS_ON.to(None)
}

/// A merge never does, so it reads no stage and can go in bulk.
fn bears_on_dates(draft: &Draft<Card>) -> bool {
    let dates = [
        Card::EFFECTIVE_DATE,
        Card::END_DATE,
        Card::NOTICE_DATE,
        Card::NOTICE_GIVEN_ON,
        Card::RENEWS_ON,
    ];
    let periods = [Card::TERM, Card::RENEWAL_TERM, Card::NOTICE_PERIOD];
    dates.into_iter().any(|field| draft.is_given(field))
        || periods.into_iter().any(|field| draft.is_given(field))
        || draft.changes(Card::AUTO_RENEWAL)
        || draft.changes(Card::SIGNED_AT)
        || draft.changes(Card::STAGE)
}

fn check_notice(draft: &Draft<Card>, today: Date) -> Result<()> {
    // East of Greenwich it may be tomorrow already.
    let latest = today.saturating_add(1.day());
    let is_ahead = draft.get(Card::NOTICE_GIVEN_ON).is_some_and(|given| given > latest);
    if is_ahead && draft.changes(Card::NOTICE_GIVEN_ON) {
        refuse!(
            InvalidArguments,
            "`noticeGivenOn` is in the future: today is {today}. Set it once notice is given."
        );
    }
    Ok(())
}

/// Puts the agreed dates back in place of those that the writer leaves as they are.
fn rewind(draft: &mut Draft<Card>) {
    let Some(card) = draft.before() else { return };
    let shown_end = card.end_date;
    let has_renewed = card.agreed_end_date.is_some();
    let agreed_end = END_DATE.value(card);
    let agreed_notice = NOTICE_DATE.value(card);
    let mut notice_term_end = card.notice_term_end;

    let is_end_new = draft.changes(Card::END_DATE);
    if draft.changes(Card::NOTICE_DATE) {
        // Whoever sets it means the term that they see.
        notice_term_end = shown_end.filter(|_| has_renewed && !is_end_new);
    } else {
        draft.set(Card::NOTICE_DATE, agreed_notice);
        if has_renewed && is_end_new {
            notice_term_end = notice_term_end.or(agreed_end);
        }
    }
    if !is_end_new {
        draft.set(Card::END_DATE, agreed_end);
    }
    draft.set(Card::NOTICE_TERM_END, notice_term_end);
}

#[derive(Clone, Copy, PartialEq)]
enum Standing {
    /// It does not renew by itself and has no notice period, so there is no date to miss.
    Plain,
    /// It may be in force, signed or not: many contracts were signed before they had a card.
    Live,
    /// Its stage says that it has ended, or it was closed before it was signed.
    Abandoned,
}

async fn standing(area: &mut Area<Read>, draft: &Draft<Card>) -> Result<Standing> {
    let has_dates_to_watch =
        renews_itself(draft) || unless_blank(draft.get(Card::NOTICE_PERIOD)).is_some();
    let Some(stage) = draft.get(Card::STAGE).filter(|_| has_dates_to_watch) else {
        return Ok(Standing::Plain);
    };
    let stage: Record<Stage> = area.get(stage).await?;
    if is_ended_in(area, &stage, draft.get(Card::SIGNED_AT)).await? {
        return Ok(Standing::Abandoned);
    }
    Ok(Standing::Live)
}

/// Whether an unsigned card in this stage never became a contract, as in Rejected: the stage is
/// closed, and work can turn into it short of the signature that its workflow asks for.
pub(crate) async fn closes_before_signing(area: &mut Area<Read>, stage: &Stage) -> Result<bool> {
    let needs_signature = |stage: &Stage| stage.requires.iter().any(|it| it == SIGNATURE);
    if !stage.closed || needs_signature(stage) {
        return Ok(false);
    }
    let all = stages(area, stage.workflow).await?;
    let Some(signing) = all.iter().position(|it| !it.exit && needs_signature(it)) else {
        return Ok(false);
    };
    Ok(all[..signing].iter().any(|earlier| earlier.leads_to(stage)))
}

/// What a card is to show.
#[derive(Default)]
struct Outlook {
    term: Option<TermDates>,
    renews_on: Option<Date>,
    /// Why its present dates are not known.
    problem: Option<String>,
}

/// The draft holds the agreed dates.
fn outlook(draft: &Draft<Card>, standing: Standing, today: Date) -> Outlook {
    let notice_given = draft.get(Card::NOTICE_GIVEN_ON);
    let is_live = standing == Standing::Live;
    // A draft that lacks its dates is no problem, unless it might be renewing unseen.
    let needs_dates = renews_itself(draft) || draft.get(Card::SIGNED_AT).is_some();
    let is_watched = is_live && needs_dates && notice_given.is_none();
    let Some(agreed) = agreed(draft) else {
        let term = unless_blank(draft.get(Card::TERM));
        let why = end_date(draft.get(Card::EFFECTIVE_DATE), term.as_deref()).err();
        let lacks_notice = draft.get(Card::NOTICE_DATE).is_none();
        let matters = is_watched && (renews_itself(draft) || lacks_notice);
        let problem = why.filter(|_| matters).map(|why| format!("It has no endDate: {why}."));
        return Outlook { problem, ..Outlook::default() };
    };

    let first = agreed.first();
    let day = match standing {
        Standing::Live if renews_itself(draft) => today,
        Standing::Abandoned if renews_itself(draft) => {
            end_when_given_up(draft).unwrap_or(first.end).min(today)
        }
        _ => first.end,
    };
    let term = match agreed.terms_until(day, notice_given) {
        Ok(terms) => terms.last().copied().unwrap_or(first),
        Err(why) => {
            let problem = format!("It renewed itself after {}, but {why}.", first.end);
            let problem = is_live.then_some(problem);
            return Outlook { term: Some(first), renews_on: None, problem };
        }
    };

    let mut outlook = Outlook { term: Some(term), ..Outlook::default() };
    if is_live && renews_itself(draft) && !term.is_ended_by(notice_given) {
        outlook.renews_on = Some(term.next_start());
    }
    if is_watched && term.end >= today && term.notice.is_none() {
        let why = notice_date(Some(term.end), agreed.notice_period.as_deref()).err();
        outlook.problem = why.map(|why| format!("It has no noticeDate: {why}."));
    }
    outlook
}

/// The end of the term in which a card took its way out, unless that is the first.
fn end_when_given_up(draft: &Draft<Card>) -> Option<Date> {
    // An import opens a card and places it in one moment, which says nothing of when it ended.
    let is_placed = draft.changes(Card::STAGE) && !draft.changes(Card::STAGE_ENTERED_AT);
    if is_placed && draft.get(Card::NOTICE_GIVEN_ON).is_none() {
        return None;
    }
    draft.before().filter(|card| card.agreed_end_date.is_some())?.end_date
}

/// The fields of a draft or of a stored card that say what was agreed.
struct DateFields {
    effective_date: Option<Date>,
    term: Option<String>,
    end: Date,
    is_end_derived: bool,
    renewal_term: Option<String>,
    notice_period: Option<String>,
    /// Only if a person set it.
    notice_date: Option<Date>,
    notice_term_end: Option<Date>,
}

impl DateFields {
    fn agreed(self) -> Agreed {
        let first_term = self.effective_date.zip(unless_blank(self.term));
        let term_end = self.notice_term_end.unwrap_or(self.end);
        Agreed {
            end: self.end,
            first_term: if self.is_end_derived { first_term } else { None },
            renewal_term: unless_blank(self.renewal_term),
            notice_period: unless_blank(self.notice_period),
            set_notice: self.notice_date.map(|date| SetNotice { date, term_end }),
        }
    }
}

fn agreed(draft: &Draft<Card>) -> Option<Agreed> {
    let is_notice_derived = draft.get(Card::NOTICE_DATE_DERIVED) == Some(true);
    let fields = DateFields {
        effective_date: draft.get(Card::EFFECTIVE_DATE),
        term: draft.get(Card::TERM),
        end: draft.get(Card::END_DATE)?,
        is_end_derived: draft.get(Card::END_DATE_DERIVED) == Some(true),
        renewal_term: draft.get(Card::RENEWAL_TERM),
        notice_period: draft.get(Card::NOTICE_PERIOD),
        notice_date: draft.get(Card::NOTICE_DATE).filter(|_| !is_notice_derived),
        notice_term_end: draft.get(Card::NOTICE_TERM_END),
    };
    Some(fields.agreed())
}

/// The same of a stored card, which must be loaded without the caller's rules.
pub(crate) fn agreed_of(card: &Card) -> Option<Agreed> {
    let fields = DateFields {
        effective_date: card.effective_date,
        term: card.term.clone(),
        end: END_DATE.value(card)?,
        is_end_derived: card.end_date_derived == Some(true),
        renewal_term: card.renewal_term.clone(),
        notice_period: card.notice_period.clone(),
        notice_date: NOTICE_DATE.outright(card),
        notice_term_end: card.notice_term_end,
    };
    Some(fields.agreed())
}

/// Writes the outlook, and sets aside each agreed date that it replaces.
fn show(draft: &mut Draft<Card>, outlook: &Outlook) {
    let agreed_end = draft.get(Card::END_DATE);
    let agreed_notice = draft.get(Card::NOTICE_DATE);
    let end = outlook.term.map(|term| term.end);
    let notice = agreed_notice.and(outlook.term.map_or(agreed_notice, |term| term.notice));
    draft.set(Card::END_DATE, end);
    draft.set(Card::NOTICE_DATE, notice);
    draft.set(Card::AGREED_END_DATE, agreed_end.filter(|_| agreed_end != end));
    draft.set(Card::AGREED_NOTICE_DATE, agreed_notice.filter(|_| agreed_notice != notice));
    draft.set(Card::RENEWS_ON, outlook.renews_on);
    draft.set(Card::DATE_PROBLEM, outlook.problem.clone());
}

fn news_of(term: TermDates, has_renewed: bool) -> String {
    let lead = if has_renewed { "It has renewed itself: its" } else { "Its" };
    match term.notice {
        Some(notice) => format!("{lead} endDate is {}, and its noticeDate {notice}.", term.end),
        None => format!("{lead} endDate is {}, and it has no noticeDate.", term.end),
    }
}

fn renews_itself(draft: &Draft<Card>) -> bool {
    draft.get(Card::AUTO_RENEWAL) == Some(true)
}

fn unless_blank(period: Option<String>) -> Option<String> {
    period.filter(|period| !period.trim().is_empty())
}

/// Moves on the cards whose term has ended, and says whether more are left.
pub(crate) async fn renew_due(area: &mut Area<Write>) -> Result<bool> {
    let due = Card::RENEWS_ON.lte(area.today());
    let cards = area.query(due).page(CARDS_A_JOB).await?;
    for card in &cards.items {
        area.update(card.id, recount()).await?;
    }
    Ok(cards.has_more)
}

/// Undo puts a card back as it was stored, and a term may have ended since.
#[subscribe]
async fn restored(area: &mut Area<Write>, card: &Changed<Card>) -> Result<()> {
    let may_be_stale =
        card.before.is_none() || card.changes(Card::RENEWS_ON) || card.changes(Card::DATE_PROBLEM);
    if card.undo && may_be_stale {
        area.unrestricted().update(card.after.id, recount()).await?;
    }
    Ok(())
}

/// A stage may have become a way out, or have stopped being one.
#[subscribe]
async fn stages_set(area: &mut Area<Write>, set: &StagesSet) -> Result<()> {
    let own = Card::WORKFLOW.equals(set.workflow).and(with_dates_to_watch());
    if area.unrestricted().query(own).exists().await? {
        area.queue(Recount { after: None }).await?;
    }
    Ok(())
}

fn with_dates_to_watch() -> Filter<Card> {
    Card::AUTO_RENEWAL.equals(true).or(!Card::NOTICE_PERIOD.is_absent())
}

#[derive(Serialize, Deserialize)]
struct Recount {
    after: Option<Id<Card>>,
}

#[job(name = "card_recount")]
async fn recount_all(area: &mut Area<Write>, job: Recount) -> Result<()> {
    let rest = job.after.map_or(Filter::everything(), |after| Card::ID.gt(after));
    let rest = rest.and(with_dates_to_watch());
    let cards = area.query(rest).order_by(Card::ID.asc()).page(CARDS_A_JOB).await?;
    for card in &cards.items {
        area.update(card.id, recount()).await?;
    }
    if cards.has_more {
        area.queue(Recount { after: cards.items.last().map(|card| card.id) }).await?;
    }
    Ok(())
}
