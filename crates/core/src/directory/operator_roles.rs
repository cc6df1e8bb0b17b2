//! Who is an operator or an auditor: by a command, or by `[[operator_groups]]`.
//!
//! The two are stored apart, so that neither undoes the other. The higher one counts.

use areaway_store::{Backoff, Reach, Tx, sql};
use areaway_tokens::Claims;
use uuid::Uuid;

use super::groups::Names;
use super::{Directory, OperatorEvent, transact};
use crate::areas::Areas;
use crate::audit::AuditOutcome;
use crate::error::Failure;
use crate::settings::OperatorGroup;
use crate::values::time;
use crate::{Choice, Error, OperatorRole, Result, audit, refuse};

const SELECT: &str = "SELECT operator_role, operator_groups FROM users WHERE id = $1";

/// The role that the two columns give between them. The groups are stored and not their role, so that
/// a change to `[[operator_groups]]` also holds for those who signed in before it.
pub(crate) fn in_force(
    configured: &[OperatorGroup],
    given: Option<&str>,
    groups: Option<&str>,
) -> Option<OperatorRole> {
    given.and_then(OperatorRole::named).max(highest_role(configured, &names_in(groups)))
}

fn names_in(column: Option<&str>) -> Names {
    column.and_then(|text| serde_json::from_str(text).ok()).unwrap_or_default()
}

async fn columns(tx: &mut Tx, user: Uuid) -> Result<(Option<String>, Option<String>)> {
    let row: Option<(Option<String>, Option<String>)> = tx.one(sql!(SELECT, user)).await?;
    Ok(row.unwrap_or_default())
}

/// Stores which of the configured groups the user holds now, and audits a change.
pub(super) async fn store_groups(
    tx: &mut Tx,
    configured: &[OperatorGroup],
    user: Uuid,
    held: &Names,
) -> Result<()> {
    let (_, stored) = columns(tx, user).await?;
    if names_in(stored.as_deref()) == *held {
        return Ok(());
    }
    let column = if held.is_empty() { None } else { Some(serde_json::to_string(held)?) };
    let update = "UPDATE users SET operator_groups = $2 WHERE id = $1";
    tx.execute(sql!(update, user, column)).await?;
    let name = highest_role(configured, held).map(OperatorRole::name);
    // Where the events of global tools go.
    tx.enter_area(Uuid::nil()).await?;
    let change = format!("user {user}: {}", name.unwrap_or("none"));
    let event = audit::Event {
        id: Uuid::now_v7(),
        area: None,
        at: time::now(),
        tool: "claims.operator_role",
        actor: None,
        actor_name: "The identity provider",
        client: Some(&change),
        outcome: AuditOutcome::Done,
        confirmed: None,
        request: Uuid::now_v7(),
        changes: &[],
        upstream: None,
    };
    event.write(tx).await
}

/// Takes away the groups that provisioning has just removed the user from. It adds none: only a token
/// makes an operator.
pub(super) async fn lose_groups(
    tx: &mut Tx,
    configured: &[OperatorGroup],
    user: Uuid,
    lost: &Names,
) -> Result<()> {
    let (_, stored) = columns(tx, user).await?;
    let kept = &names_in(stored.as_deref()) - lost;
    store_groups(tx, configured, user, &kept).await
}

fn highest_role(configured: &[OperatorGroup], names: &Names) -> Option<OperatorRole> {
    let held = configured.iter().filter(|it| names.contains(&(it.claim.clone(), it.value.clone())));
    held.map(|group| group.role).max()
}

impl Directory {
    /// The user's operator role, whatever gave it.
    pub async fn operator_role(&self, user: Uuid) -> Result<Option<OperatorRole>> {
        let rows: Vec<(Option<String>, Option<String>)> =
            self.store.look_up(sql!(SELECT, user)).await?;
        let (given, held_groups) = rows.into_iter().next().unwrap_or_default();
        Ok(in_force(&self.operator_groups, given.as_deref(), held_groups.as_deref()))
    }

    /// Gives the user this role, or with `None` takes theirs away, from their next call on. Returns
    /// the role that they have now, which is higher if a group gives them more.
    pub async fn set_operator_role(
        &self,
        user: Uuid,
        role: Option<OperatorRole>,
    ) -> Result<Option<OperatorRole>> {
        let name = role.map(OperatorRole::name);
        let flag = match role {
            Some(OperatorRole::Operator) => "",
            Some(OperatorRole::Auditor) => " --auditor",
            None => " --remove",
        };
        transact!(self.store, |tx| {
            let Some(found) = super::find(tx, user).await? else {
                refuse!(NotFound, "There is no user {user}.");
            };
            if role.is_some() && super::service_users::owner_of(tx, user).await?.is_some() {
                refuse!("A service user cannot be an operator or an auditor.");
            }
            let (given, held_groups) = columns(tx, user).await?;
            if given.as_deref() != name {
                let update = "UPDATE users SET operator_role = $2 WHERE id = $1";
                tx.execute(sql!(update, user, name)).await?;
                let command = format!("user operator {}{flag}", found.handle());
                let event = OperatorEvent {
                    action: "operator.user_operator",
                    command: &command,
                    user: Some(user),
                };
                // The role changes nothing in any area, so no area's log has it.
                event.write_among(tx, &Areas::only([]), None).await?;
            }
            in_force(&self.operator_groups, name, held_groups.as_deref())
        })
    }

    /// The configured groups that a token has.
    pub(super) fn operator_groups_in(&self, claims: &Claims) -> Names {
        let held = self.operator_groups.iter().filter(|it| claims.holds(&it.claim, &it.value));
        held.map(|group| (group.claim.clone(), group.value.clone())).collect()
    }
}
