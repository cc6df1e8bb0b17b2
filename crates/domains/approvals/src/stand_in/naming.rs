//! The tool that names a stand-in, or ends their period early.

use areaway_lists::prelude::*;
use areaway_mail::Mail;
use jiff::ToSpan;
use jiff::tz::TimeZone;

use super::{NewStandIn, Refresh, StandIn, end_early, open_period, period_in_words, refresh};
use crate::approval::Approval;

const MAX_DAYS_AHEAD: i32 = 366;

#[input]
struct SetStandIn {
    /// Who is away. Default: you. Only an admin names a stand-in for another.
    user_id: Option<UserId>,
    /// Who decides for them, from `list_member_query`.
    stand_in_id: Option<UserId>,
    /// In UTC. Default: today.
    first_day: Option<Date>,
    /// Required with standInId.
    last_day: Option<Date>,
    /// True, without standInId, ends it early.
    end: Option<bool>,
}

/// Names who decides a member's pending and new approvals while they are away, in place of any
/// earlier stand-in. A stand-in never approves their own request, or counts twice. Both see the
/// period in `area_inbox`.
#[tool(title = "Set stand-in", role = Member, list = Approval, scopes = ["approvals:decide"],
       confirm = false,
       read_only = false, destructive = true, idempotent = true, open_world = false)]
async fn approval_set_stand_in(
    area: &mut Area<Write>,
    input: SetStandIn,
) -> Result<Record<StandIn>> {
    let user_id = input.user_id.unwrap_or(area.caller().id());
    match (input.end.unwrap_or(false), input.stand_in_id, input.last_day) {
        (true, None, _) => end_period(area, user_id).await,
        (false, Some(stand_in_id), Some(last_day)) => {
            let first_day = input.first_day.unwrap_or(area.today());
            begin_period(area, NewStandIn { user_id, stand_in_id, first_day, last_day }).await
        }
        _ => refuse!(
            InvalidArguments,
            "To name a stand-in, give `standInId` and `lastDay`. To end one early, give `end: true` \
             without `standInId`."
        ),
    }
}

async fn begin_period(area: &mut Area<Write>, new: NewStandIn) -> Result<Record<StandIn>> {
    if new.user_id != area.caller().id() && !area.caller().is(Role::Admin) {
        refuse!(Denied, "Only an admin names a stand-in for someone else.");
    }
    if new.user_id == new.stand_in_id {
        refuse!(InvalidArguments, "Nobody stands in for themselves. Name someone else.");
    }
    require_approver(area, new.user_id).await?;
    require_approver(area, new.stand_in_id).await?;
    check_days(area.today(), new.first_day, new.last_day)?;
    if let Some(earlier) = open_period(area, new.user_id).await? {
        let is_same = earlier.stand_in_id == new.stand_in_id
            && earlier.first_day == new.first_day
            && earlier.last_day == new.last_day;
        if is_same {
            return Ok(earlier);
        }
        withdraw(area, &earlier).await?;
    }

    let period = area.create(new).await?;
    let words = period_in_words(area, &period).await?;
    let meaning = "The stand-in approves or rejects in their place, and sees the cards in \
                   question even if they are confidential.";
    area.require_consent(format!("{words}. {meaning}"));
    let news = Mail::new(&words)
        .paragraph(format!("{} has arranged that {words}.", area.caller().name()))
        .paragraph(meaning);
    tell_both(area, &period, news).await?;

    let approver = period.user_id;
    refresh(area, Refresh { approver }).await?;
    let day_after = period.last_day + 1.days();
    for day in [period.first_day, day_after] {
        if day > area.today() {
            let midnight = TimeZone::UTC.to_timestamp(day.into()).map_err(Error::internal)?;
            area.queue_at(Refresh { approver }, midnight).await?;
        }
    }
    Ok(period)
}

async fn end_period(area: &mut Area<Write>, user: UserId) -> Result<Record<StandIn>> {
    let Some(period) = open_period(area, user).await? else {
        refuse!(NotFound, "This person has no stand-in. Give as `userId` the one who is away.");
    };
    let me = area.caller().id();
    if me != period.user_id && me != period.stand_in_id && !area.caller().is(Role::Admin) {
        refuse!(Denied, "Only the person who is away, their stand-in or an admin may end this.");
    }
    let ended = withdraw(area, &period).await?;
    refresh(area, Refresh { approver: user }).await?;
    Ok(ended)
}

async fn withdraw(area: &mut Area<Write>, period: &Record<StandIn>) -> Result<Record<StandIn>> {
    let words = period_in_words(area, period).await?;
    area.forewarn(format!("This ends: {words}."));
    let news = Mail::new(format!("Ended: {words}"))
        .paragraph(format!("{} has ended the arrangement that {words}.", area.caller().name()));
    tell_both(area, period, news).await?;
    end_early(area, period.id).await
}

async fn tell_both(area: &mut Area<Write>, period: &StandIn, news: Mail) -> Result<()> {
    let news = news.button("Open your inbox", "/inbox");
    for member in [period.user_id, period.stand_in_id] {
        if member != area.caller().id() {
            news.clone().notify(area, member).await?;
        }
    }
    Ok(())
}

async fn require_approver(area: &mut Area<Read>, user: UserId) -> Result<()> {
    let Some(person) = area.person(user).await?.filter(|person| person.role.is_some()) else {
        refuse!(NotFound, "The user {user} is not in this area. See `list_member_query`.");
    };
    let name = &person.name;
    if person.is_service_user() {
        refuse!("{name} can neither have nor be a stand-in, since only people approve.");
    }
    if person.role == Some(Role::Viewer) {
        refuse!("{name} is a viewer, and can neither have nor be a stand-in.");
    }
    Ok(())
}

fn check_days(today: Date, first: Date, last: Date) -> Result<()> {
    if last < today {
        refuse!(InvalidArguments, "`lastDay` ({last}) is in the past.");
    }
    if last < first {
        refuse!(InvalidArguments, "`lastDay` ({last}) is before `firstDay` ({first}).");
    }
    if last > today + MAX_DAYS_AHEAD.days() {
        refuse!(
            InvalidArguments,
            "`lastDay` can be at most {MAX_DAYS_AHEAD} days from today. To replace someone for \
             good, an admin uses `area_member_hand_over`."
        );
    }
    Ok(())
}
