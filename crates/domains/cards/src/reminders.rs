//! Reminders before a notice date, by mail and in the inbox.

use std::collections::HashMap;

use areaway_areas::{InboxItem, InboxWanted, Member, MemberStatus};
use areaway_core::{DueIn, Occasion};
use areaway_lists::prelude::*;
use areaway_mail::Mail;
use areaway_web::{amount, day};
use jiff::ToSpan;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

use crate::notices::{Due, Notices};
use crate::renewing::renew_due;
use crate::{Card, card_path, inbox_item};

const REMINDERS_A_JOB: usize = 200;
/// Someone who is due more at once, as after an import, gets one mail that lists them.
const MAILED_SINGLY: usize = 5;

/// A reminder that has been mailed. It is written in the transaction that queues its mail.
#[derive(List)]
#[list(managed, table = "card_reminders")]
pub(crate) struct Reminder {
    #[relation(on_delete = cascade)]
    card: Ref<Card>,
    #[field(index)]
    notice_date: Date,
    /// Which of the workflow's `reminderDays` it was.
    days: i64,
}

/// Who is reminded of a card. Each of them sees it, even if it is confidential.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Recipient {
    Assignee(UserId),
    Author(UserId),
    Admins,
}

/// Finds recipients, and looks each person up once.
#[derive(Default)]
struct People(HashMap<UserId, Option<Role>>);

impl People {
    async fn recipient(&mut self, area: &mut Area<Read>, card: &Card) -> Result<Recipient> {
        if let Some(assignee) = card.assignee_id
            && self.role(area, assignee).await?.is_some()
        {
            return Ok(Recipient::Assignee(assignee));
        }
        // A viewer who once filled in a form does not look after the contract.
        if self.role(area, card.author_id).await? >= Some(Role::Member) {
            return Ok(Recipient::Author(card.author_id));
        }
        Ok(Recipient::Admins)
    }

    /// The cards that are known by now to be looked after by someone other than this user.
    fn cards_of_others_than(&self, user: UserId) -> Filter<Card> {
        let others = |least: Role| {
            let known =
                self.0.iter().filter(|(other, role)| **other != user && **role >= Some(least));
            known.map(|(other, _)| *other).collect::<Vec<UserId>>()
        };
        let unassigned = Card::ASSIGNEE_ID.is_absent();
        Filter::any([
            (!unassigned.clone()).and(Card::ASSIGNEE_ID.is_in(others(Role::Viewer))),
            unassigned.and(Card::AUTHOR_ID.is_in(others(Role::Member))),
        ])
    }

    /// Their role, if they are a person in the area whom a mail can reach.
    async fn role(&mut self, area: &mut Area<Read>, user: UserId) -> Result<Option<Role>> {
        if let Some(role) = self.0.get(&user) {
            return Ok(*role);
        }
        let person = area.person(user).await?;
        let person = person.filter(|person| person.email.is_some() && !person.is_service_user());
        let role = person.and_then(|person| person.role);
        self.0.insert(user, role);
        Ok(role)
    }
}

#[subscribe]
async fn notice_due(area: &mut Area<Read>, wanted: &InboxWanted) -> Result<Vec<InboxItem>> {
    let caller = area.caller().id();
    let is_admin = area.caller().is(Role::Admin);
    let may_write = area.caller().is(Role::Member);
    let next_tool = if may_write { "list_card_update" } else { "list_card_query" };
    let among = if is_admin {
        Filter::everything()
    } else {
        Card::ASSIGNEE_ID.equals(caller).or(Card::AUTHOR_ID.equals(caller))
    };

    let limit = wanted.limit as usize;
    let mut notices = Notices::new(area).await?;
    let mut people = People::default();
    let mut items: Vec<InboxItem> = Vec::new();
    // Each page tells more of which later cards need not be loaded.
    let mut candidates = among.clone();
    while let Some(page) = notices.next_page(area, candidates).await? {
        for due in page {
            let is_theirs = match people.recipient(area, &due.card).await? {
                Recipient::Assignee(user) | Recipient::Author(user) => user == caller,
                Recipient::Admins => is_admin,
            };
            if is_theirs {
                let path = card_path(area.id(), due.card.id);
                items.push(notice_item(&due, next_tool)?.with_page(path));
            }
        }
        items.sort_by_key(|item| (item.since, item.id));
        items.truncate(limit);

        candidates = among.clone().and(!people.cards_of_others_than(caller));
        if items.len() == limit
            && let Some(newest) = items.last()
        {
            let its_day = TimeZone::UTC.to_datetime(newest.since).date();
            let may_be_older = Card::CREATED_AT.lte(newest.since).and(notices.in_reach_on(its_day));
            candidates = candidates.and(may_be_older);
        }
    }
    Ok(items)
}

fn notice_item(due: &Due, next_tool: &'static str) -> Result<InboxItem> {
    let card = &due.card;
    let first_day = due.notice_date.saturating_sub(due.first_step.days());
    let since = TimeZone::UTC.to_timestamp(first_day.at(0, 0, 0, 0))?.max(card.created_at);
    let mut item = inbox_item(card, "notice", card.id, since, next_tool);
    item.title = format!("{}: notice is due by {}", card.title, day(due.notice_date));
    Ok(item)
}

fn areas_with_dates(_occasion: &Occasion<'_>) -> Result<DueIn> {
    let condition = "renews_on <= today OR (notice_date >= today AND notice_given_on IS NULL)";
    Ok(DueIn::AreasWith { table: "cards", condition })
}

/// One run falls on midnight in UTC, when terms end. The others remind of new and changed cards.
#[job(name = "card_renewals", every = "1h", due_in = areas_with_dates)]
async fn renew_and_remind(area: &mut Area<Write>) -> Result<()> {
    // Renewals come first, since they bring new notice dates.
    let has_more = renew_due(area).await? || remind(area).await?;
    if has_more {
        area.queue(Rest {}).await?;
    }
    Ok(())
}

#[derive(Serialize, Deserialize)]
struct Rest {}

#[job(name = "card_renewals_rest")]
async fn rest(area: &mut Area<Write>, _job: Rest) -> Result<()> {
    renew_and_remind(area).await
}

/// The nearest cards whose reminder has not been mailed: all, or more than one job takes.
async fn unreminded(area: &mut Area<Read>) -> Result<Vec<Due>> {
    let mut notices = Notices::new(area).await?;
    let mut found = Vec::new();
    while found.len() <= REMINDERS_A_JOB {
        let Some(mut page) = notices.next_page(area, Filter::everything()).await? else { break };
        let cards: Vec<Id<Card>> = page.iter().map(|due| due.card.id).collect();
        let ahead = Reminder::CARD.is_in(cards).and(Reminder::NOTICE_DATE.gte(area.today()));
        let mut last_sent = HashMap::new();
        for sent in area.query(ahead).order_by(Reminder::DAYS.desc()).all().await? {
            last_sent.insert((sent.card, sent.notice_date), sent.days);
        }
        // Only the last step counts, so a card that has passed several gets one mail.
        page.retain(|it| {
            last_sent.get(&(it.card.id, it.notice_date)).is_none_or(|sent| *sent > it.last_step)
        });
        found.extend(page);
    }
    Ok(found)
}

/// Mails the reminders that are due, and says whether more are left.
async fn remind(area: &mut Area<Write>) -> Result<bool> {
    let mut due = unreminded(area).await?;
    let has_more = due.len() > REMINDERS_A_JOB;
    due.truncate(REMINDERS_A_JOB);

    let mut people = People::default();
    let mut by_recipient = HashMap::<Recipient, Vec<Due>>::new();
    for due in due {
        let recipient = people.recipient(area, &due.card).await?;
        let notice_date = due.notice_date;
        area.create(NewReminder { card: due.card.id, notice_date, days: due.last_step }).await?;
        by_recipient.entry(recipient).or_default().push(due);
    }
    for (recipient, theirs) in by_recipient {
        if theirs.len() > MAILED_SINGLY {
            send(area, list(&theirs), recipient).await?;
            continue;
        }
        for due in &theirs {
            let mail = mail(due).button("Open the contract", card_path(area.id(), due.card.id));
            send(area, mail, recipient).await?;
        }
    }
    Ok(has_more)
}

async fn send(area: &mut Area<Write>, mail: Mail, recipient: Recipient) -> Result<()> {
    match recipient {
        Recipient::Assignee(user) => mail.notify(area, user).await,
        Recipient::Author(user) => {
            let why = "You get reminders of the cards that you opened when no assignee can.";
            mail.small_print(why).notify(area, user).await
        }
        Recipient::Admins => {
            let mail = mail.small_print("You are an admin, and nobody else can be reminded.");
            let active = Member::STATUS.equals(MemberStatus::Active);
            let admins = area.query(Member::ROLE.equals(Role::Admin).and(active)).all().await?;
            for admin in admins {
                mail.clone().notify(area, admin.user_id).await?;
            }
            Ok(())
        }
    }
}

fn list(all: &[Due]) -> Mail {
    let mut mail = Mail::new(format!("Notice is due soon on {} contracts", all.len()))
        .paragraph("These are the last days to give notice. Each contract is in your inbox.");
    for due in all {
        mail = mail.fact(day(due.notice_date), &due.card.title);
    }
    mail.button("Open your inbox", "/inbox")
}

fn mail(due: &Due) -> Mail {
    let card = &due.card;
    let deadline = day(due.notice_date);
    let when = match due.days_left {
        0 => "today".to_owned(),
        1 => "tomorrow".to_owned(),
        days => format!("in {days} days"),
    };
    let mut mail = Mail::new(format!("Notice is due by {deadline}: {}", card.title))
        .paragraph(format!("The last day to give notice on this contract is {when}."))
        .fact("Contract", &card.title);
    let facts = [
        ("Counterparty", card.counterparty_name.clone()),
        ("Stage", card.stage_name.clone()),
        ("Value", card.value.map(|value| amount(value, card.currency.as_deref()))),
        ("Notice date", Some(deadline)),
        ("End date", card.end_date.map(day)),
        ("Renews by itself on", card.renews_on.map(day)),
        ("Renewal term", card.renews_on.and(card.renewal_term.clone())),
    ];
    for (label, value) in facts {
        if let Some(value) = value {
            mail = mail.fact(label, value);
        }
    }
    mail.paragraph("If you give notice, record the day on the card. That ends these reminders.")
}
