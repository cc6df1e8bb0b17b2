//! Stand-ins: who decides for a member who is away.
//!
//! A step stays its approver's, who can still decide. While it is pending and they have a stand-in
//! who is fit for that approval, the step names the stand-in too. Only the approver's own stand-in
//! is looked up, so there are no chains. A job brings the steps up to date when a period begins or
//! ends, and since a job may be late, a decision asks again.

mod naming;

use areaway_areas::{InboxItem, InboxWanted, Member, MemberStatus};
use areaway_cards::host::{Request, ask_stand_in};
use areaway_cards::may_see;
use areaway_lists::prelude::*;
use areaway_web::day;
use serde::{Deserialize, Serialize};

use crate::approval::{Approval, ApprovalStep, name, steps};
use crate::status::StepStatus;
use crate::{progress, tiers};

/// A stand-in decides a member's approvals for a period.
#[derive(List)]
#[list(managed, query = Role::Viewer, tools = [], table = "stand_ins")]
pub(crate) struct StandIn {
    /// Who is away.
    #[field(index)]
    pub user_id: UserId,
    /// Who decides for them.
    #[field(index)]
    pub stand_in_id: UserId,
    pub first_day: Date,
    pub last_day: Date,
    /// When it was ended early.
    pub ended_at: Option<Timestamp>,
}

/// Running or still to come. A member has at most one such.
fn is_open(today: Date) -> Filter<StandIn> {
    StandIn::ENDED_AT.is_absent().and(StandIn::LAST_DAY.gte(today))
}

fn involves(user: UserId) -> Filter<StandIn> {
    StandIn::USER_ID.equals(user).or(StandIn::STAND_IN_ID.equals(user))
}

async fn open_period(area: &mut Area<Read>, user: UserId) -> Result<Option<Record<StandIn>>> {
    let theirs = StandIn::USER_ID.equals(user).and(is_open(area.today()));
    area.query(theirs).first().await
}

/// Who stands in for this member today.
async fn present_stand_in(area: &mut Area<Read>, user: UserId) -> Result<Option<UserId>> {
    let Some(period) = open_period(area, user).await? else { return Ok(None) };
    if period.first_day > area.today() {
        return Ok(None);
    }
    // A removal by a command or a group is heard of only later, and they may have joined again.
    let both = Member::USER_ID.is_in([user, period.stand_in_id]);
    let unbroken = both.and(Member::CREATED_AT.lte(period.created_at));
    let have_stayed = area.query(unbroken).count().await? == 2;
    Ok(have_stayed.then_some(period.stand_in_id))
}

enum Cover {
    Nobody,
    /// The approver has this stand-in, who may not decide on this approval.
    Unfit(UserId),
    By(UserId),
}

async fn cover_of(
    area: &mut Area<Read>,
    approval: &Record<Approval>,
    step: &Record<ApprovalStep>,
) -> Result<Cover> {
    let Some(stand_in) = present_stand_in(area, step.approver_id).await? else {
        return Ok(Cover::Nobody);
    };
    let all = steps(area, approval.id).await?;
    let counts_already = all.iter().any(|other| {
        other.id != step.id && (other.counts(stand_in) || other.stand_in_id == Some(stand_in))
    });
    let is_fit = !counts_already
        && tiers::objection(area, stand_in, approval.requester_id).await?.is_none()
        // Nobody passes on a sight that they have lost.
        && may_see(area, approval.card, step.approver_id).await?;
    Ok(if is_fit { Cover::By(stand_in) } else { Cover::Unfit(stand_in) })
}

/// The step that this person may now decide for another, or has decided.
pub(crate) async fn covered_step(
    area: &mut Area<Read>,
    approval: &Record<Approval>,
    user: UserId,
) -> Result<Option<Record<ApprovalStep>>> {
    for step in steps(area, approval.id).await? {
        if step.decided_by_id == Some(user) {
            return Ok(Some(step));
        }
        if step.stand_in_id != Some(user) {
            continue;
        }
        let cover = cover_of(area, approval, &step).await?;
        if matches!(cover, Cover::By(stand_in) if stand_in == user) {
            return Ok(Some(step));
        }
    }
    Ok(None)
}

/// Gives each pending step the stand-in that it should have now, and asks those who are new.
pub(crate) async fn assign(area: &mut Area<Write>, approval: &Record<Approval>) -> Result<()> {
    let mut pending = steps(area, approval.id).await?;
    pending.retain(|step| step.status == StepStatus::Pending);
    // Those first who may let go of a stand-in that another step could have.
    pending.sort_by_key(|step| step.stand_in_id.is_none());
    for step in pending {
        let wanted = match cover_of(area, approval, &step).await? {
            Cover::Nobody => None,
            Cover::By(stand_in) => Some(stand_in),
            Cover::Unfit(stand_in) => {
                warn_of_unfit(area, approval, step.approver_id, stand_in).await?;
                None
            }
        };
        if wanted == step.stand_in_id {
            continue;
        }
        area.unrestricted().update(step.id, ApprovalStep::STAND_IN_ID.to(wanted)).await?;
        let Some(user) = wanted else { continue };
        ask_stand_in(area, Request { id: step.id, card: approval.card, user }).await?;
        let approver = name(area, step.approver_id).await?;
        let turn = format!("You decide as the stand-in for {approver}.");
        let invitation = progress::invitation(area, approval, &turn).await?;
        invitation.notify(area, user).await?;
    }
    Ok(())
}

async fn warn_of_unfit(
    area: &mut Area<Write>,
    approval: &Record<Approval>,
    approver: UserId,
    stand_in: UserId,
) -> Result<()> {
    if !approval.is_visible() {
        return Ok(());
    }
    let approver = name(area, approver).await?;
    let stand_in = name(area, stand_in).await?;
    let title = approval.title();
    area.forewarn_and_advise(
        format!("{stand_in:?} cannot decide for {approver:?} on {title:?}."),
        "Nobody stands in on their own request, or counts twice. Use `approval_reassign`.",
    );
    Ok(())
}

/// Queued for the times at which a period begins and ends.
#[derive(Serialize, Deserialize)]
struct Refresh {
    approver: UserId,
}

#[job(name = "approval_refresh_stand_ins")]
async fn refresh(area: &mut Area<Write>, job: Refresh) -> Result<()> {
    let theirs = ApprovalStep::APPROVER_ID.equals(job.approver);
    let their_turn = theirs.and(ApprovalStep::STATUS.equals(StepStatus::Pending));
    let approvals = area.unrestricted().query(ApprovalStep::APPROVAL.any(their_turn)).all().await?;
    for approval in approvals {
        assign(area, &approval).await?;
    }
    Ok(())
}

/// Says who stands in for whom, and when.
async fn period_in_words(area: &mut Area<Read>, period: &StandIn) -> Result<String> {
    let stand_in = name(area, period.stand_in_id).await?;
    let away = name(area, period.user_id).await?;
    let first = day(period.first_day);
    let last = day(period.last_day);
    Ok(format!("{stand_in} stands in for {away} from {first} to {last}"))
}

async fn end_early(area: &mut Area<Write>, period: Id<StandIn>) -> Result<Record<StandIn>> {
    let ended = StandIn::ENDED_AT.to(area.now());
    area.update(period, ended).await
}

#[subscribe]
async fn member_removed(area: &mut Area<Write>, member: &Deleting<Member>) -> Result<()> {
    end_all_of(area, member.record.user_id).await
}

#[subscribe]
async fn member_changed(area: &mut Area<Write>, member: &Changed<Member>) -> Result<()> {
    let after = &member.after;
    let cannot_approve = after.role == Role::Viewer || after.status == MemberStatus::Disabled;
    if member.before.is_some() && cannot_approve {
        end_all_of(area, after.user_id).await?;
    }
    Ok(())
}

async fn end_all_of(area: &mut Area<Write>, user: UserId) -> Result<()> {
    let theirs = involves(user).and(is_open(area.today()));
    for period in area.query(theirs).all().await? {
        let words = period_in_words(area, &period).await?;
        area.forewarn(format!("This ends: {words}."));
        end_early(area, period.id).await?;
        refresh(area, Refresh { approver: period.user_id }).await?;
    }
    Ok(())
}

/// Both people see the period in their inbox until it ends.
#[subscribe]
async fn my_periods(area: &mut Area<Read>, wanted: &InboxWanted) -> Result<Vec<InboxItem>> {
    let mine = involves(area.caller().id()).and(is_open(area.today()));
    let mut items = Vec::new();
    for period in area.query(mine).take(wanted.limit).all().await? {
        let title = period_in_words(area, &period).await?;
        let tool = "approval_set_stand_in";
        let mut item = InboxItem::new("standIn", period.user_id, title, period.created_at, tool);
        item.only_assigned = Some(true);
        items.push(item);
    }
    Ok(items)
}
