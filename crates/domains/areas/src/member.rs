use areaway_lists::prelude::*;

/// A person in the area, with the userId that other tools take.
#[derive(List)]
#[list(query = Role::Viewer, create = Role::Admin, update = Role::Admin, delete = Role::Admin)]
#[list(tools = [query], write_scopes = ["areas:admin"], before_write = check)]
#[non_exhaustive]
pub struct Member {
    /// Who it is.
    #[field(unique)]
    pub user_id: UserId,
    /// Their name, or their email address until they sign in.
    pub name: String,
    /// Their email address.
    pub email: Option<Email>,
    /// Their job, such as "Head of Legal".
    #[garde(length(chars, max = 200))]
    pub title: Option<String>,
    /// What they may do.
    pub role: Role,
    /// Whether they have come in.
    pub status: MemberStatus,
    /// When their invitation lapses.
    pub expires_at: Option<Timestamp>,
}

/// Whether a [`Member`] has come in.
#[choice]
#[non_exhaustive]
pub enum MemberStatus {
    /// They can act in the area.
    Active,
    /// They become active when they next sign in.
    Invited,
    /// They did not sign in while the invitation held.
    Expired,
    /// The operator has disabled them. They can do nothing, and cannot be given work.
    Disabled,
}

async fn check(area: &mut Area<Write>, draft: &mut Draft<Member>) -> Result<()> {
    // An admin chooses the approvers and can do without them, and a script is asked nothing.
    if draft.get(Member::ROLE) == Some(Role::Admin)
        && let Some(user) = draft.get(Member::USER_ID)
        && area.person(user).await?.is_some_and(|person| person.is_service_user())
    {
        refuse!("A service user cannot be an admin. It can be a viewer or a member.");
    }
    confirm_access(area, draft).await
}

/// Letting someone in, or raising their role, takes the caller's yes.
async fn confirm_access(area: &mut Area<Write>, draft: &mut Draft<Member>) -> Result<()> {
    let Some((name, role)) = draft.get(Member::NAME).zip(draft.get(Member::ROLE)) else {
        return Ok(());
    };
    let who = match draft.get(Member::EMAIL) {
        Some(email) if email.to_string() != name => format!("{name:?} <{email}>"),
        _ => format!("{name:?}"),
    };
    let is_invited_anew = draft.changes(Member::EXPIRES_AT) || draft.changes(Member::STATUS);
    match draft.before().filter(|_| !is_invited_anew) {
        None => area.require_consent(format!("{who} gets access to this area, as {role}.")),
        Some(before) if before.role < role => {
            area.require_consent(format!("{who} goes from {} to {role}.", before.role));
        }
        Some(_) => {}
    }
    Ok(())
}
