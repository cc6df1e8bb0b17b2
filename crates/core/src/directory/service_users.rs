//! Service users: the accounts of scripts, each with a person who answers for it.
//!
//! A service user is a row of `users` that has an owner. The database lets no such row have an
//! address, and so no sign-in can lead to it. Its only way in is a [token](super::service_tokens).

use areaway_store::{Backoff, Reach, Tx, fold, sql};
use uuid::Uuid;

use super::{Directory, OperatorEvent, User, transact};
use crate::error::Failure;
use crate::values::time;
use crate::{Error, Result, Role, refuse};

/// Part of the stored name, so that every page, mail and audit event shows what it is.
const MARK: &str = " (service user)";
const MAX_NAME_CHARS: usize = 80;

const SELECT: &str = "SELECT id, name, owner_id, disabled FROM users
                      WHERE owner_id IS NOT NULL ORDER BY created_at, id";

/// The account of a script.
#[derive(Clone, Debug)]
pub struct ServiceUser {
    /// Its user id.
    pub id: Uuid,
    /// What commands name it by.
    pub name: String,
    /// The person who answers for it.
    pub owner: Uuid,
    /// Whether the operator has disabled it.
    pub disabled: bool,
}

/// Whether a member's name and address are those of a service user. It is for a page that has only
/// those, to leave out a choice that a tool would refuse. A check asks [`Person`](crate::Person).
pub fn names_a_service_user(name: &str, email: Option<&str>) -> bool {
    email.is_none() && name.ends_with(MARK)
}

impl Directory {
    /// Adds a service user that is in no area and has no token.
    pub async fn add_service_user(&self, name: &str, owner: Uuid) -> Result<ServiceUser> {
        let name = checked_name(name)?;
        let id = Uuid::new_v4();
        transact!(self.store, |tx| {
            let person = fit_owner(tx, owner).await?;
            if named(tx, name).await?.is_some() {
                refuse!(Conflict, "There is a service user named {name:?} already.");
            }
            let insert = "INSERT INTO users (id, name, disabled, created_at, owner_id)
                          VALUES ($1, $2, FALSE, $3, $4)";
            tx.execute(sql!(insert, id, format!("{name}{MARK}"), time::now(), owner)).await?;
            let command = format!("service-user add {name:?} --owner {}", person.handle());
            audit(tx, "operator.service_user_add", &command, id).await?;
            ServiceUser { id, name: name.into(), owner, disabled: false }
        })
    }

    /// All service users, oldest first.
    pub async fn service_users(&self) -> Result<Vec<ServiceUser>> {
        all(&mut self.store.read(Reach::NoArea).await?).await
    }

    /// The service user with this name, in any letter case.
    pub async fn service_user_by_name(&self, name: &str) -> Result<Option<ServiceUser>> {
        named(&mut self.store.read(Reach::NoArea).await?, name).await
    }

    /// Whether this user is a service user, and not a person.
    pub async fn is_service_user(&self, id: Uuid) -> Result<bool> {
        let mut tx = self.store.read(Reach::NoArea).await?;
        Ok(owner_of(&mut tx, id).await?.is_some())
    }

    /// Makes another person answer for a service user. Its tokens keep working.
    pub async fn set_service_owner(&self, service: &ServiceUser, owner: Uuid) -> Result<()> {
        transact!(self.store, |tx| {
            let person = fit_owner(tx, owner).await?;
            let update = "UPDATE users SET owner_id = $2 WHERE id = $1 AND owner_id IS NOT NULL";
            tx.execute(sql!(update, service.id, owner)).await?;
            let command = format!("service-user set-owner {:?} {}", service.name, person.handle());
            audit(tx, "operator.service_user_owner", &command, service.id).await?;
        })
    }
}

/// The owner of a service user, or `None` for a person.
pub(super) async fn owner_of(tx: &mut Tx, user: Uuid) -> Result<Option<Uuid>> {
    let select = sql!("SELECT owner_id FROM users WHERE id = $1", user);
    let row: Option<(Option<Uuid>,)> = tx.one(select).await?;
    Ok(row.and_then(|(owner,)| owner))
}

/// An admin chooses the approvers and can do without them, and a script is asked nothing.
pub(crate) async fn require_fit_for(tx: &mut Tx, user: Uuid, role: Role) -> Result<()> {
    if role == Role::Admin && owner_of(tx, user).await?.is_some() {
        refuse!("A service user cannot be an admin. It can be a viewer or a member.");
    }
    Ok(())
}

pub(super) async fn audit(
    tx: &mut Tx,
    action: &'static str,
    command: &str,
    service: Uuid,
) -> Result<()> {
    OperatorEvent { action, command, user: Some(service) }.write(tx).await
}

async fn fit_owner(tx: &mut Tx, id: Uuid) -> Result<User> {
    let Some(user) = super::find(tx, id).await? else {
        refuse!(NotFound, "There is no user {id}.");
    };
    if owner_of(tx, id).await?.is_some() {
        refuse!("The owner must be a person, and not another service user.");
    }
    if user.disabled {
        refuse!("{} is disabled, and so cannot own a service user.", user.handle());
    }
    Ok(user)
}

async fn all(tx: &mut Tx) -> Result<Vec<ServiceUser>> {
    let rows: Vec<(Uuid, Option<String>, Uuid, bool)> = tx.all(sql!(SELECT)).await?;
    let mut services = Vec::new();
    for (id, stored, owner, disabled) in rows {
        let name = stored.as_deref().and_then(|stored| stored.strip_suffix(MARK));
        let name = name.map_or_else(|| id.to_string(), str::to_owned);
        services.push(ServiceUser { id, name, owner, disabled });
    }
    Ok(services)
}

async fn named(tx: &mut Tx, name: &str) -> Result<Option<ServiceUser>> {
    let name = name.trim();
    // It may have been copied from a listing of users or members.
    let wanted = fold(name.strip_suffix(MARK).unwrap_or(name));
    Ok(all(tx).await?.into_iter().find(|service| fold(&service.name) == wanted))
}

/// Commands take an address, an id or such a name in the same place, so it may look like neither.
fn checked_name(name: &str) -> Result<&str> {
    let name = name.trim();
    let is_plain = |letter: char| letter.is_alphanumeric() || " ._-/".contains(letter);
    let fits = (1..=MAX_NAME_CHARS).contains(&name.chars().count());
    if !fits || !name.chars().all(is_plain) || name.parse::<Uuid>().is_ok() {
        refuse!(
            InvalidArguments,
            "A service user's name has 1 to {MAX_NAME_CHARS} letters, digits, spaces, `.`, `_`, \
             `-` or `/`, and is not a UUID."
        );
    }
    Ok(name)
}
