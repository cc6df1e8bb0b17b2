//! The tools that change who is in an area. The last admin stays.

use areaway_lists::prelude::*;
use areaway_mail::{Mail, Recipient};

use crate::member::{Member, MemberStatus, NewMember};

#[input]
struct Add {
    /// Give this or email.
    user_id: Option<UserId>,
    email: Option<Email>,
    role: Role,
    /// Their job, such as "Head of Legal".
    #[garde(length(chars, max = 200))]
    title: Option<String>,
}

/// Adds a person to the area: a viewer reads, a member also writes, an admin also manages. Someone
/// added by email has a userId at once, is sent an invitation, and has the status invited until
/// they sign in with that email address. To change a member's role use `area_member_set_role`.
#[tool(title = "Add member", role = Admin, list = Member,
       read_only = false, destructive = false, idempotent = true, open_world = false)]
async fn area_member_add(area: &mut Area<Write>, input: Add) -> Result<Record<Member>> {
    let (user_id, name, email, expires_at) = match (input.user_id, input.email) {
        (Some(id), None) => {
            let Some(person) = area.person(id).await? else {
                refuse!(NotFound, "There is no such user. Add them by email instead.");
            };
            if person.disabled {
                refuse!("This user is disabled. Only the server's operator can enable them.");
            }
            (id, person.name, person.email, None)
        }
        // Nothing here may depend on whether the address is known.
        (None, Some(email)) => {
            let days = jiff::SignedDuration::from_hours(24) * area.limits().invitation_days.into();
            let lapses = area.now().checked_add(days)?;
            (area.user_for_email(&email).await?, email.to_string(), Some(email), Some(lapses))
        }
        _ => refuse!(InvalidArguments, "Give either userId or email, and not both."),
    };
    let status = if expires_at.is_some() { MemberStatus::Invited } else { MemberStatus::Active };
    let rest = Member::EMAIL.to(email).set(Member::EXPIRES_AT, expires_at);
    let rest = rest.set_some(Member::TITLE, input.title);
    let added = match area.query(Member::USER_ID.equals(user_id)).first().await? {
        None => {
            let new = NewMember { user_id, name, role: input.role, status };
            area.create(new.with_all(rest)).await?
        }
        Some(lapsed) if lapsed.expires_at.is_some_and(|at| at <= area.now()) => {
            let renewed = rest.set(Member::STATUS, status).set(Member::ROLE, input.role);
            area.update(lapsed.id, renewed).await?
        }
        Some(member) if member.role == input.role => return Ok(member),
        Some(member) => refuse!(
            Conflict,
            "They are in this area already, as {}. Change that with `area_member_set_role`.",
            member.role
        ),
    };
    if status == MemberStatus::Invited {
        invite(area, &added).await?;
    }
    Ok(added)
}

async fn invite(area: &mut Area<Write>, member: &Member) -> Result<()> {
    let place = area.name().await?;
    let inviter = area.person(area.caller().id()).await?;
    let reply_to = inviter.and_then(|it| Some(Recipient::new(&it.name, it.email?)));
    let inviter = area.caller().name();
    let role = match member.role {
        Role::Admin => "an admin",
        Role::Member => "a member",
        _ => "a viewer",
    };
    let days = area.limits().invitation_days;
    let mail = Mail::new(format!("You are invited to {place}"))
        .paragraph(format!("{inviter} invites you to {place}, as {role}."))
        .paragraph(format!("To accept, sign in with this email address within {days} days."))
        .button("Sign in", "/inbox")
        .small_print(format!("If you have no account to sign in with, ask {inviter}."))
        .reply_to(reply_to);
    mail.notify(area, member.user_id).await
}

#[input]
struct SetRole {
    user_id: UserId,
    role: Role,
    /// Their job, if that changes too.
    #[garde(length(chars, max = 200))]
    title: Option<String>,
}

/// Changes a member's role, from their next call on. The last admin cannot step down: promote
/// another first. Find the userId with `list_member_query`.
#[tool(title = "Change member's role", role = Admin, list = Member, confirm = false,
       read_only = false, destructive = true, idempotent = true, open_world = false)]
async fn area_member_set_role(area: &mut Area<Write>, input: SetRole) -> Result<Record<Member>> {
    let member = member(area, input.user_id).await?;
    if input.role != Role::Admin {
        keep_an_admin(area, &member).await?;
    }
    area.overrule_groups(member.user_id, Some(input.role)).await?;
    area.update(member.id, Member::ROLE.to(input.role).set_some(Member::TITLE, input.title)).await
}

#[input]
struct Remove {
    user_id: UserId,
}

#[output]
struct Removed {
    user_id: UserId,
    name: String,
}

/// Removes a member, or withdraws an invitation, from their next call on. Their records are not
/// deleted, and their work is not reassigned: for that use `area_member_hand_over`. The last admin
/// cannot be removed. Find the userId with `list_member_query`.
#[tool(title = "Remove member", role = Admin, list = Member,
       read_only = false, destructive = true, idempotent = true, open_world = false)]
async fn area_member_remove(area: &mut Area<Destroy>, input: Remove) -> Result<Removed> {
    let member = member(area, input.user_id).await?;
    keep_an_admin(area, &member).await?;
    area.forewarn(format!("{:?} loses access to this area.", member.name));
    area.overrule_groups(member.user_id, None).await?;
    area.delete(member.id).await?;
    Ok(Removed { user_id: member.user_id, name: member.into_inner().name })
}

async fn member(area: &mut Area<Read>, user: UserId) -> Result<Record<Member>> {
    match area.query(Member::USER_ID.equals(user)).first().await? {
        Some(member) => Ok(member),
        None => {
            refuse!(NotFound, "No member of this area has this userId. See `list_member_query`.")
        }
    }
}

async fn keep_an_admin(area: &mut Area<Read>, leaving: &Record<Member>) -> Result<()> {
    let admins = Member::ROLE.equals(Role::Admin).and(Member::STATUS.equals(MemberStatus::Active));
    let others = admins.and(!Member::ID.equals(leaving.id));
    if !area.query(others).exists().await? {
        refuse!(
            "This is the area's last admin. Make another one with `area_member_set_role` first."
        );
    }
    Ok(())
}
