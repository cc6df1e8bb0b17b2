//! Reminders before a notice date, by mail and in the inbox.

use std::collections::HashMap;

use areaway_areas::{InboxItem, InboxWanted, Member, MemberStatus};
use areaway_lists::prelude::*;
use areaway_mail::Mail;
use areaway_web::{amount, day};
use areaway_workflows::{Stage, Workflow};
use jiff::ToSpan;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

use crate::renewing::{closes_before_signing, renew_due};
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

/// A card whose notice date is near.
struct Due {
    card: Record<Card>,
    notice_date: Date,
    days_left: i64,
    /// The most and the fewest of the workflow's days that have been reached.
    first_step: i64,
    last_step: i64,
}

/// Those of these cards that have reached one of their workflow's days, nearest first.
async fn due(area: &mut Area<Read>, among: Filter<Card>) -> Result<Vec<Due>> {
    let today = area.today();
    let workflows = area.query(Filter::<Workflow>::everything()).all().await?;
    let steps: HashMap<_, _> = workflows.iter().map(|it| (it.id, it.days_to_remind())).collect();
    let Some(&longest) = steps.values().copied().flatten().max() else { return Ok(Vec::new()) };
    let near = Filter::all([
        among,
        Card::NOTICE_DATE.gte(today),
        Card::NOTICE_DATE.lte(today.saturating_add(longest.days())),
        Card::NOTICE_GIVEN_ON.is_absent(),
        Card::STAGE.matches(Stage::EXIT.equals(false)),
    ]);
    let cards = area.query(near).order_by(Card::NOTICE_DATE.asc()).all().await?;

    let mut dead_ends: HashMap<Id<Stage>, bool> = HashMap::new();
    let mut due = Vec::new();
    for card in cards {
        if card.signed_at.is_none() && is_dead_end(area, card.stage, &mut dead_ends).await? {
            continue;
        }
        let Some(notice_date) = card.notice_date else { continue };
        let days_left = i64::from((notice_date - today).get_days());
        let own = steps.get(&card.workflow).copied().unwrap_or_default();
        let reached = || own.iter().copied().filter(|step| *step >= days_left);
        if let Some((first_step, last_step)) = reached().max().zip(reached().min()) {
            due.push(Due { card, notice_date, days_left, first_step, last_step });
        }
    }
    Ok(due)
}

/// Reads each stage only once, however many cards are in it.
async fn is_dead_end(
    area: &mut Area<Read>,
    id: Id<Stage>,
    known: &mut HashMap<Id<Stage>, bool>,
) -> Result<bool> {
    if let Some(answer) = known.get(&id) {
        return Ok(*answer);
    }
    let stage: Record<Stage> = area.get(id).await?;
    let answer = closes_before_signing(area, &stage).await?;
    known.insert(id, answer);
    Ok(answer)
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
async fn notice_due(area: &mut Area<Read>, _wanted: &InboxWanted) -> Result<Vec<InboxItem>> {
    let caller = area.caller().id();
    let is_admin = area.caller().is(Role::Admin);
    let may_write = area.caller().is(Role::Member);
    let next_tool = if may_write { "list_card_update" } else { "list_card_query" };
    let among = if is_admin {
        Filter::everything()
    } else {
        Card::ASSIGNEE_ID.equals(caller).or(Card::AUTHOR_ID.equals(caller))
    };

    let mut people = People::default();
    let mut items = Vec::new();
    for Due { card, notice_date, first_step, .. } in due(area, among).await? {
        let is_theirs = match people.recipient(area, &card).await? {
            Recipient::Assignee(user) | Recipient::Author(user) => user == caller,
            Recipient::Admins => is_admin,
        };
        if !is_theirs {
            continue;
        }
        let first_day = notice_date.saturating_sub(first_step.days());
        let since = TimeZone::UTC.to_timestamp(first_day.at(0, 0, 0, 0))?.max(card.created_at);
        let mut item = inbox_item(&card, "notice", card.id, since, next_tool);
        item.title = format!("{}: notice is due by {}", card.title, day(notice_date));
        items.push(item.with_page(card_path(area.id(), card.id)));
    }
    Ok(items)
}

/// One run falls on midnight in UTC, when terms end. The others remind of new and changed cards.
#[job(name = "card_renewals", every = "1h")]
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

/// Mails the reminders that are due, and says whether more are left.
async fn remind(area: &mut Area<Write>) -> Result<bool> {
    let mut due = due(area, Filter::everything()).await?;
    if due.is_empty() {
        return Ok(false);
    }
    let ahead = Reminder::NOTICE_DATE.gte(area.today());
    let mut last_sent = HashMap::new();
    for sent in area.query(ahead).order_by(Reminder::DAYS.desc()).all().await? {
        last_sent.insert((sent.card, sent.notice_date), sent.days);
    }
    // Only the last step counts, so a card that has passed several gets one mail.
    due.retain(|it| {
        last_sent.get(&(it.card.id, it.notice_date)).is_none_or(|sent| *sent > it.last_step)
    });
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
