//! Whom a [`UserId`] stands for.

use crate::{Email, Role, UserId};

/// Someone who is, or was, in the area.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Person {
    /// Their id.
    pub id: UserId,
    /// Their name, or else their email address.
    pub name: String,
    /// Their email address, if one is known.
    pub email: Option<Email>,
    /// Their role, if they are a member or hold an invitation that has not expired. Someone who is
    /// disabled has none, so give them no work and send them no mail.
    pub role: Option<Role>,
    /// Whether the operator has disabled them.
    pub disabled: bool,
    /// Whether they were added by email, and have not yet signed in with it.
    pub invited: bool,
    /// If this is a service user, the person who answers for it.
    pub owner: Option<UserId>,
}

impl Person {
    /// Whether this is the account of a script. Never ask one to approve or sign.
    pub fn is_service_user(&self) -> bool {
        self.owner.is_some()
    }
}
