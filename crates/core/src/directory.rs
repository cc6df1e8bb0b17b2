//! Users, areas and memberships, for the operator and the sign-in pages.

mod announce;
mod area_deletion;
pub(crate) mod attributes;
mod built_in;
mod erasure;
pub(crate) mod groups;
pub(crate) mod jobs;
pub(crate) mod membership;
pub(crate) mod operator;
pub(crate) mod operator_roles;
pub(crate) mod people;
pub(crate) mod provisioning;
pub(crate) mod service_tokens;
pub(crate) mod service_users;
pub(crate) mod sign_in;
pub(crate) mod standing;
mod standings;
pub(crate) mod tables;

use std::sync::Arc;

use areaway_store::{Backoff, Reach, Statement, Store, Tx, sql};
use uuid::Uuid;

pub use self::built_in::BuiltInProvider;
use self::membership::Grant;
pub(crate) use self::operator::OPERATOR;
pub use self::operator::{EndAccess, OperatorEvent};
use self::standings::Standings;
use crate::error::Failure;
use crate::settings::{Group, OperatorGroup, Settings};
use crate::values::time;
use crate::{Email, Error, Result, Role, refuse};

const MAX_NAME_CHARS: usize = 200;

/// Reads and changes users, areas and memberships outside any call.
#[derive(Clone)]
pub struct Directory {
    pub(crate) store: Store,
    groups: Arc<[Group]>,
    operator_groups: Arc<[OperatorGroup]>,
    standings: Arc<Standings>,
}

/// A person, in no area's terms.
#[derive(Clone, Debug)]
pub struct User {
    /// The same in every area.
    pub id: Uuid,
    /// Their address, if a trusted one is known.
    pub email: Option<String>,
    /// Their name, if it is known.
    pub name: Option<String>,
    /// Whether the operator has disabled them.
    pub disabled: bool,
}

impl User {
    /// What a command names them by: their address, or else their id.
    pub fn handle(&self) -> String {
        self.email.clone().unwrap_or_else(|| self.id.to_string())
    }

    pub(crate) fn display_name(&self) -> String {
        self.name.clone().or(self.email.clone()).unwrap_or_else(|| tables::UNNAMED.into())
    }
}

/// Runs a block in a serializable transaction and commits, again after a conflict.
macro_rules! transact {
    ($store:expr, |$tx:ident| $work:expr) => {{
        let mut backoff = Backoff::default();
        loop {
            let attempt: Result<_> = async {
                let mut open = $store.write(Reach::NoArea).await?;
                let $tx = &mut open;
                let value = $work;
                open.commit().await?;
                Ok(value)
            }
            .await;
            match attempt {
                Err(Error(Failure::Conflict | Failure::Duplicate)) if backoff.wait().await => {}
                outcome => break outcome,
            }
        }
    }};
}

use transact;

impl Directory {
    /// A directory on a migrated database.
    pub fn new(store: Store, settings: &Settings) -> Self {
        let operator_groups: Arc<[OperatorGroup]> = settings.operator_groups.clone().into();
        let reader = standing::Reader::new(store.clone(), operator_groups.clone());
        Self {
            store,
            groups: settings.groups.clone().into(),
            operator_groups,
            standings: Standings::new(reader),
        }
    }

    /// Finds or creates the user with this address, and gives them the name if there is one.
    pub async fn add_user(&self, email: &str, name: Option<&str>) -> Result<User> {
        let email: Email =
            email.parse().map_err(|why| Error::refused(format!("`{email}` {why}")))?;
        let name = name.map(|name| checked_name(name, "A user")).transpose()?;
        transact!(self.store, |tx| {
            let mut user = user_for_email(tx, &email).await?;
            if let Some(name) = name {
                user.name = Some(name.into());
                membership::store_profile(tx, &user).await?;
            }
            user
        })
    }

    /// The user with this address, in any letter case.
    pub async fn user_by_email(&self, email: &str) -> Result<Option<User>> {
        let Ok(email) = email.parse::<Email>() else { return Ok(None) };
        find_by_email(&mut self.store.read(Reach::NoArea).await?, email.as_str()).await
    }

    /// The user with this id.
    pub async fn user(&self, id: Uuid) -> Result<Option<User>> {
        find(&mut self.store.read(Reach::NoArea).await?, id).await
    }

    /// All users, oldest first.
    pub async fn users(&self) -> Result<Vec<User>> {
        let all = sql!("SELECT id, email, name, disabled FROM users ORDER BY created_at, id");
        load(&mut self.store.read(Reach::NoArea).await?, all).await
    }

    /// Creates an area with its first admin, and gives its id.
    pub async fn create_area(&self, name: &str, admin: Uuid) -> Result<Uuid> {
        let id = Uuid::now_v7();
        let name = checked_name(name, "An area")?;
        transact!(self.store, |tx| {
            tx.execute(sql!("INSERT INTO areas (id, name) VALUES ($1, $2)", id, name)).await?;
            membership::set(tx, id, admin, Grant::ByOperator(Role::Admin)).await?;
            id
        })
    }

    /// Each area's id and name, oldest first.
    pub async fn areas(&self) -> Result<Vec<(Uuid, String)>> {
        let all = sql!("SELECT id, name FROM areas ORDER BY id");
        Ok(self.store.read(Reach::NoArea).await?.all(all).await?)
    }

    /// Makes the user a member with this role, whatever they were before. Gives a sentence for each
    /// of their groups that would have given them more.
    pub async fn add_member(&self, area: Uuid, user: Uuid, role: Role) -> Result<Vec<String>> {
        transact!(self.store, |tx| {
            if !membership::area_exists(tx, area).await? {
                refuse!("There is no area {area}.");
            }
            let held = groups::standing(tx, area, user).await?;
            if held.is_some_and(|(held, by_claim)| by_claim && role < held) {
                let sentences = groups::overrule(tx, &self.groups, area, user, Some(role)).await?;
                membership::set(tx, area, user, Grant::DemotedByOperator(role)).await?;
                sentences
            } else {
                membership::set(tx, area, user, Grant::ByOperator(role)).await?;
                Vec::new()
            }
        })
    }
}

pub(crate) fn checked_name<'a>(name: &'a str, of: &str) -> Result<&'a str> {
    let name = name.trim();
    if name.is_empty() || name.chars().count() > MAX_NAME_CHARS || name.contains('\0') {
        refuse!("{of}'s name must have 1 to {MAX_NAME_CHARS} characters.");
    }
    Ok(name)
}

async fn load(tx: &mut Tx, select: Statement) -> Result<Vec<User>> {
    let rows = tx.all(select).await?.into_iter();
    Ok(rows.map(|(id, email, name, disabled)| User { id, email, name, disabled }).collect())
}

pub(crate) async fn find(tx: &mut Tx, id: Uuid) -> Result<Option<User>> {
    Ok(load(tx, sql!("SELECT id, email, name, disabled FROM users WHERE id = $1", id)).await?.pop())
}

async fn find_by_email(tx: &mut Tx, email: &str) -> Result<Option<User>> {
    let select = sql!("SELECT id, email, name, disabled FROM users WHERE email = $1", email);
    Ok(load(tx, select).await?.pop())
}

pub(crate) async fn user_for_email(tx: &mut Tx, email: &Email) -> Result<User> {
    match find_by_email(tx, email.as_str()).await? {
        Some(user) => Ok(user),
        None => insert_user(tx, Some(email.as_str())).await,
    }
}

pub(crate) async fn insert_user(tx: &mut Tx, email: Option<&str>) -> Result<User> {
    // Random and not time-ordered, so that an id does not tell whether its user is new.
    let id = Uuid::new_v4();
    let insert = "INSERT INTO users (id, email, disabled, created_at) VALUES ($1, $2, FALSE, $3)";
    tx.execute(sql!(insert, id, email, time::now())).await?;
    Ok(User { id, email: email.map(str::to_owned), name: None, disabled: false })
}
