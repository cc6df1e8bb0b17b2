//! Changes that an identity provider pushes, without waiting for the person to sign in.
//!
//! The SCIM crate keeps what the provider has said. It registers a [`Provisioner`], so that a
//! sign-in can ask about that, and changes users and their roles through a [`Provisioning`].

use std::collections::BTreeSet;
use std::sync::Arc;

use areaway_store::{Reach, Statement, Tx, sql};
use serde_json::Value as Json;
use uuid::Uuid;

use super::groups::{self, Held, Names};
use super::membership::{self, PROVIDER};
use super::{Directory, MAX_NAME_CHARS, OperatorEvent, User, operator, operator_roles};
use crate::settings::{Group, OperatorGroup};
use crate::values::time;
use crate::{Email, Error, Result};

/// A provisioned group counts as a value of this claim in `[[groups]]`.
const CLAIM: &str = "groups";
/// A shorter id may be an employee number, and equal to someone else's subject by chance.
const SHORTEST_SUBJECT: usize = 16;

/// What the directory needs to know of provisioned people, whose tables it does not own.
pub struct Provisioner {
    /// Selects each value by which `[[groups]]` may name one of a user's groups.
    pub groups_of: fn(Uuid) -> Statement,
    /// Selects the users who have this id at the provider.
    pub with_external_id: fn(&str) -> Statement,
    /// Makes what was provisioned for the first user the second's, unless that one has their own.
    pub take_over: fn(Uuid, Uuid) -> Statement,
}

inventory::collect!(Provisioner);

impl Provisioner {
    fn linked() -> Option<&'static Self> {
        inventory::iter::<Self>().next()
    }
}

pub(super) async fn groups_of(tx: &mut Tx, user: Uuid) -> Result<Names> {
    let Some(provisioner) = Provisioner::linked() else { return Ok(Names::new()) };
    let values: Vec<(String,)> = tx.all((provisioner.groups_of)(user)).await?;
    Ok(values.into_iter().map(|(value,)| (CLAIM.to_owned(), value)).collect())
}

/// The one user who was provisioned with this subject as their id, if they have never signed in.
pub(super) async fn awaiting(tx: &mut Tx, subject: &str) -> Result<Option<User>> {
    let Some(provisioner) = Provisioner::linked() else { return Ok(None) };
    let Some(user) = only_user(tx, subject, (provisioner.with_external_id)(subject)).await? else {
        return Ok(None);
    };
    let bound = sql!("SELECT user_id FROM identities WHERE user_id = $1", user.id);
    if tx.one::<(Uuid,)>(bound).await?.is_some() {
        return Ok(None);
    }
    Ok(Some(user))
}

pub(super) async fn take_over(tx: &mut Tx, from: Uuid, to: Uuid) -> Result<()> {
    if let Some(provisioner) = Provisioner::linked() {
        tx.execute((provisioner.take_over)(from, to)).await?;
    }
    Ok(())
}

/// The user whose id `select` finds for a subject, unless there is doubt about who is meant.
async fn only_user(tx: &mut Tx, subject: &str, select: Statement) -> Result<Option<User>> {
    if subject.len() < SHORTEST_SUBJECT {
        return Ok(None);
    }
    let found: Vec<(Uuid,)> = tx.all(select).await?;
    let [(id,)] = found[..] else { return Ok(None) };
    super::find(tx, id).await
}

/// One serializable transaction on the provider's behalf. Dropping it rolls back.
pub struct Provisioning {
    tx: Tx,
    groups: Arc<[Group]>,
    operator_groups: Arc<[OperatorGroup]>,
    client: String,
}

impl Directory {
    /// Begins a transaction whose audit events name `client`. Run it again after a conflict.
    pub async fn provisioning(&self, client: &str) -> Result<Provisioning> {
        let tx = self.store.write(Reach::NoArea).await?;
        Ok(Provisioning {
            tx,
            groups: self.groups.clone(),
            operator_groups: self.operator_groups.clone(),
            client: client.to_owned(),
        })
    }

    /// The value of each entry of `[[groups]]` that provisioning feeds, and what it gives.
    pub fn provisioned_roles(&self) -> BTreeSet<(String, String)> {
        let fed = self.groups.iter().filter(|group| group.claim == CLAIM);
        fed.map(|group| (group.value.clone(), format!("{} in {}", group.role, group.area)))
            .collect()
    }
}

impl Provisioning {
    /// For the caller's own tables.
    pub fn tx(&mut self) -> &mut Tx {
        &mut self.tx
    }

    /// Makes the changes permanent.
    pub async fn commit(self) -> Result<()> {
        Ok(self.tx.commit().await?)
    }

    /// The user with this id, who must exist.
    pub async fn user(&mut self, id: Uuid) -> Result<User> {
        super::find(&mut self.tx, id).await?.ok_or_else(|| Error::internal("a user is missing"))
    }

    /// Whoever has this address.
    pub async fn user_by_email(&mut self, email: &Email) -> Result<Option<User>> {
        super::find_by_email(&mut self.tx, email.as_str()).await
    }

    /// Whoever has signed in with this subject.
    pub async fn user_by_subject(&mut self, subject: &str) -> Result<Option<User>> {
        let select = sql!("SELECT DISTINCT user_id FROM identities WHERE subject = $1", subject);
        only_user(&mut self.tx, subject, select).await
    }

    /// Adds a user who has no address or name yet.
    pub async fn add_user(&mut self) -> Result<User> {
        super::insert_user(&mut self.tx, None).await
    }

    /// Stores a user's name and address. Nobody else may have that address.
    pub async fn store_profile(&mut self, mut user: User) -> Result<()> {
        user.name = user.name.map(|name| name.chars().take(MAX_NAME_CHARS).collect());
        membership::store_profile(&mut self.tx, &user).await
    }

    /// Disables a user as the operator's command does.
    pub async fn disable(&mut self, user: User) -> Result<()> {
        let user = User { disabled: true, ..user };
        operator::store_access(&mut self.tx, &user).await?;
        self.audit_user("scim.user_deactivate", user.id, "deactivated").await
    }

    /// Lets a disabled user sign in again. No token from before works.
    pub async fn enable(&mut self, user: User) -> Result<()> {
        let user = User { disabled: false, ..user };
        operator::store_access(&mut self.tx, &user).await?;
        self.audit_user("scim.user_activate", user.id, "activated").await
    }

    /// Audits what happened to a user, in each of their areas. It names them only by their id, so
    /// that there is nothing to erase.
    pub async fn audit_user(&mut self, action: &'static str, user: Uuid, what: &str) -> Result<()> {
        let areas = membership::joined_areas(&mut self.tx, user).await?;
        self.audit_in(areas, action, &format!("user {user} {what}")).await
    }

    /// Audits a change that is no area's business.
    pub async fn audit(&mut self, action: &'static str, what: &str) -> Result<()> {
        self.audit_in(Vec::new(), action, what).await
    }

    async fn audit_in(&mut self, areas: Vec<Uuid>, action: &'static str, what: &str) -> Result<()> {
        let command = format!("{}: {what}", self.client);
        let event = OperatorEvent { action, command: &command, user: None };
        event.write_in(&mut self.tx, areas, None, PROVIDER).await
    }

    /// Those of these values that `[[groups]]` or `[[operator_groups]]` names.
    pub fn giving_roles(&self, mut values: BTreeSet<String>) -> BTreeSet<String> {
        values.retain(|value| {
            self.groups.iter().any(|it| it.claim == CLAIM && it.value == *value)
                || self.operator_groups.iter().any(|it| it.claim == CLAIM && it.value == *value)
        });
        values
    }

    /// Gives a user the roles of their groups as they are now. `left` has the values of the groups
    /// that they have just been taken out of.
    pub async fn apply_groups(&mut self, user: Uuid, left: &BTreeSet<String>) -> Result<()> {
        let tx = &mut self.tx;
        let mut names = groups_of(tx, user).await?;
        let mut lost: Names = left.iter().map(|value| (CLAIM.to_owned(), value.clone())).collect();
        lost.retain(|name| !names.contains(name));
        if !lost.is_empty() {
            forget(tx, user, &lost).await?;
            operator_roles::lose_groups(tx, &self.operator_groups, user, &lost).await?;
        }
        match groups::of_newest_token(tx, user).await? {
            Some(in_token) => names.extend(in_token),
            None => names.extend(presumed(tx, &self.groups, user, &lost).await?),
        }
        let held = Held::named(&self.groups, &names);
        // First, so that a group leaves the role alone that a person chose.
        for area in held.roles().into_keys() {
            accept_invitation(tx, area, user).await?;
        }
        held.apply(tx, user).await
    }
}

/// Ends the overrides of lost groups, and keeps a token from before the loss from giving them back.
async fn forget(tx: &mut Tx, user: Uuid, lost: &Names) -> Result<()> {
    for (claim, value) in lost {
        let delete = "DELETE FROM group_overrides WHERE user_id = $1 AND claim = $2 AND value = $3";
        tx.execute(sql!(delete, user, claim, value)).await?;
    }
    let select = "SELECT issuer, subject, held_groups FROM identities
                  WHERE user_id = $1 AND held_groups IS NOT NULL";
    let identities: Vec<(String, String, Json)> = tx.all(sql!(select, user)).await?;
    for (issuer, subject, held) in identities {
        let held: Names = serde_json::from_value(held)?;
        let held = serde_json::to_value(&held - lost)?;
        let update = "UPDATE identities SET held_groups = $3 WHERE issuer = $1 AND subject = $2";
        tx.execute(sql!(update, issuer, subject, held)).await?;
    }
    // The loss stands in for the newest token, so that the first one issued after it is read anew.
    // Tokens that do not say when they were issued are read again only once they change.
    let outdate = "UPDATE identities SET claims_digest = '', issued_at = $2
                   WHERE user_id = $1 AND held_groups IS NOT NULL AND issued_at BETWEEN 1 AND $2";
    tx.execute(sql!(outdate, user, time::now().as_second() + 1)).await?;
    Ok(())
}

/// For someone whose token was last seen before groups were stored: the groups that would explain
/// their roles, except in an area where they have just lost one.
async fn presumed(tx: &mut Tx, configured: &[Group], user: Uuid, lost: &Names) -> Result<Names> {
    let losses = Held::named(configured, lost).roles();
    let mut names = Names::new();
    for group in configured {
        let explains = groups::standing(tx, group.area, user).await? == Some((group.role, true));
        if explains && !losses.contains_key(&group.area) {
            names.insert(groups::name_of(group));
        }
    }
    Ok(names)
}

async fn accept_invitation(tx: &mut Tx, area: Uuid, user: Uuid) -> Result<()> {
    let Some(user) = super::find(tx, user).await? else { return Ok(()) };
    let accept = "UPDATE members SET status = $3, expires_at = NULL, updated_at = $4
                  WHERE area_id = $1 AND user_id = $2 AND status = 'invited' AND expires_at > $4";
    if tx.execute(sql!(accept, area, user.id, membership::status(&user), time::now())).await? > 0 {
        membership::store_profile(tx, &user).await?;
    }
    Ok(())
}
