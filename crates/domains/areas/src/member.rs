use areaway_lists::prelude::*;

/// A person in the area, with the userId that other tools take.
#[derive(List)]
#[list(query = Role::Viewer, create = Role::Admin, update = Role::Admin, delete = Role::Admin)]
#[list(tools = [query], write_scopes = ["areas:admin"])]
#[non_exhaustive]
pub struct Member {
    /// Who it is.
    #[field(unique)]
    pub user_id: UserId,
    /// Their name, or until they sign in their address.
    pub name: String,
    /// Their address.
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
