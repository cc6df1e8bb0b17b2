//! Stores what the provider says of a person, and makes their account agree.
//!
//! Ending access is the one thing that must not fail. So a deactivation is never refused over an
//! address, and it reaches every account that the person may be using.

use std::collections::BTreeSet;

use areaway_core::Email;
use areaway_core::host::{Provisioning, User};
use areaway_store::{Tx, fold, sql};
use jiff::Timestamp;
use serde_json::Value as Json;
use uuid::Uuid;

use crate::failure::{Failure, Result};
use crate::profile::{self, Profile};
use crate::schema::Kind;
use crate::values::Document;
use crate::{records, tables};

/// How a resource stands to its account.
struct Link {
    id: Uuid,
    user: Uuid,
    /// What the provider last said. To remove the attribute says nothing.
    active: bool,
    /// Whether it was the provider that disabled the account.
    disabled_user: bool,
}

pub(crate) async fn create(work: &mut Provisioning, id: Uuid, document: &Document) -> Result<()> {
    let name = records::free_name(work.tx(), Kind::User, id, document).await?;
    let profile = Profile::of(document);
    let active = profile.active != Some(false);
    let known = unlinked_accounts(work, &profile).await?.into_iter().next();
    let user = match known {
        // It may be a leaver's, whose roles a newcomer with the same address must not inherit.
        Some(user) if user.disabled && active => return Err(disabled_here(&user)),
        Some(user) => user,
        None => work.add_user().await?,
    };
    let insert = sql!(
        "INSERT INTO scim_users (id, user_id, name_fold, external_id, document, active,
             disabled_user, created_at, updated_at)
         VALUES ($1, $2, $3, $4, $5, TRUE, FALSE, $6, $6)",
        id,
        user.id,
        name,
        profile.external_id.as_deref(),
        Json::Object(document.clone()),
        Timestamp::now(),
    );
    work.tx().execute(insert).await?;
    index_emails(work.tx(), id, document).await?;
    store_profile(work, user.id, &Profile::default(), &profile).await?;
    work.audit_user("scim.user_create", user.id, "provisioned").await?;
    if !active {
        let link = Link { id, user: user.id, active: true, disabled_user: false };
        deactivate(work, &link, &profile).await?;
    }
    Ok(())
}

pub(crate) async fn update(
    work: &mut Provisioning,
    id: Uuid,
    before: &Document,
    after: &Document,
) -> Result<()> {
    let link = link(work.tx(), id).await?;
    let earlier = Profile::of(before);
    let profile = Profile::of(after);
    if before != after {
        let name = records::free_name(work.tx(), Kind::User, id, after).await?;
        let update = sql!(
            "UPDATE scim_users SET name_fold = $2, external_id = $3, document = $4, updated_at = $5
             WHERE id = $1",
            id,
            name,
            profile.external_id.as_deref(),
            Json::Object(after.clone()),
            Timestamp::now(),
        );
        work.tx().execute(update).await?;
        index_emails(work.tx(), id, after).await?;
        store_profile(work, link.user, &earlier, &profile).await?;
        let what = format!("changed in {}", changed_attributes(before, after));
        work.audit_user("scim.user_update", link.user, &what).await?;
    }
    match profile.active {
        // By the earlier profile, since Entra ID renames a deleted user as it deactivates them.
        Some(false) => deactivate(work, &link, &earlier).await,
        Some(true) if !link.active => activate(work, &link).await,
        _ => Ok(()),
    }
}

/// The account stays, disabled, so that its work can be handed over and its history is whole.
pub(crate) async fn delete(work: &mut Provisioning, id: Uuid, before: &Document) -> Result<()> {
    let link = link(work.tx(), id).await?;
    deactivate(work, &link, &Profile::of(before)).await?;
    work.audit_user("scim.user_delete", link.user, "deleted").await?;
    let groups: Vec<(String,)> = work.tx().all(tables::groups_of(link.user)).await?;
    let left = work.giving_roles(groups.into_iter().map(|(value,)| value).collect());
    work.tx().execute(sql!("DELETE FROM scim_users WHERE id = $1", id)).await?;
    if !left.is_empty() {
        work.apply_groups(link.user, &left).await?;
    }
    Ok(())
}

async fn link(tx: &mut Tx, id: Uuid) -> Result<Link> {
    let select = sql!("SELECT user_id, active, disabled_user FROM scim_users WHERE id = $1", id);
    let Some((user, active, disabled_user)) = tx.one::<(Uuid, bool, bool)>(select).await? else {
        return Err(records::not_found(Kind::User, &id.to_string()));
    };
    Ok(Link { id, user, active, disabled_user })
}

/// Whether the provider holds this account to be active, if it has provisioned it.
async fn is_active(tx: &mut Tx, user: Uuid) -> Result<Option<bool>> {
    let select = sql!("SELECT active FROM scim_users WHERE user_id = $1", user);
    Ok(tx.one::<(bool,)>(select).await?.map(|(active,)| active))
}

/// The accounts that fit a profile and belong to no resource, with the surest match first.
async fn unlinked_accounts(work: &mut Provisioning, profile: &Profile) -> Result<Vec<User>> {
    let mut found: Vec<User> = Vec::new();
    if let Some(subject) = &profile.external_id {
        found.extend(work.user_by_subject(subject).await?);
    }
    if let Some(email) = &profile.email {
        found.extend(work.user_by_email(email).await?);
    }
    if let Some(email) = &profile.sign_in_email {
        found.extend(work.user_by_email(email).await?);
    }
    let mut seen = BTreeSet::new();
    let mut unlinked = Vec::new();
    for user in found {
        if seen.insert(user.id) && is_active(work.tx(), user.id).await?.is_none() {
            unlinked.push(user);
        }
    }
    Ok(unlinked)
}

async fn deactivate(work: &mut Provisioning, link: &Link, profile: &Profile) -> Result<()> {
    let own = work.user(link.user).await?;
    let disabled_user = link.disabled_user || !own.disabled;
    let update = "UPDATE scim_users SET active = FALSE, disabled_user = $2 WHERE id = $1";
    work.tx().execute(sql!(update, link.id, disabled_user)).await?;
    let mut accounts = vec![own];
    // A sign-in under another subject makes a second account. Only now is that surely the same
    // person: later, their address may have been given to someone else.
    if link.active {
        accounts.extend(unlinked_accounts(work, profile).await?);
    }
    for account in accounts {
        if !account.disabled {
            work.disable(account).await?;
        }
    }
    Ok(())
}

async fn activate(work: &mut Provisioning, link: &Link) -> Result<()> {
    let user = work.user(link.user).await?;
    if user.disabled && !link.disabled_user {
        return Err(disabled_here(&user));
    }
    let update = "UPDATE scim_users SET active = TRUE, disabled_user = FALSE WHERE id = $1";
    work.tx().execute(sql!(update, link.id)).await?;
    if user.disabled {
        work.enable(user).await?;
    }
    Ok(())
}

fn disabled_here(user: &User) -> Failure {
    Failure::Taken(format!(
        "The account {} is disabled on this server. If this is the same person, the operator can run \
         `user enable`. If it is someone new, `user erase` frees the email address.",
        user.handle()
    ))
}

/// Stores only what the provider has changed, so that it does not undo what a sign-in has.
async fn store_profile(
    work: &mut Provisioning,
    id: Uuid,
    before: &Profile,
    after: &Profile,
) -> Result<()> {
    let mut user = work.user(id).await?;
    if after.name.is_some() && after.name != before.name {
        user.name.clone_from(&after.name);
    }
    if let Some(email) = &after.email
        && after.email != before.email
        && !after.is_renamed_as_deleted(before)
        && free_address(work, id, email, after).await?
    {
        user.email = Some(email.as_str().to_owned());
    }
    Ok(work.store_profile(user).await?)
}

/// Takes an address from a leaver who still has it, and says whether `user` can have it.
async fn free_address(
    work: &mut Provisioning,
    user: Uuid,
    email: &Email,
    profile: &Profile,
) -> Result<bool> {
    let Some(holder) = work.user_by_email(email).await? else { return Ok(true) };
    if holder.id == user {
        return Ok(true);
    }
    if profile.active == Some(false) {
        return Ok(false);
    }
    match is_active(work.tx(), holder.id).await? {
        Some(true) => {
            Err(Failure::Taken(format!("Another active User has the email address {email}.")))
        }
        Some(false) => {
            let leaver = holder.id;
            work.store_profile(User { email: None, ..holder }).await?;
            work.audit_user("scim.user_update", leaver, "lost their email address to another")
                .await?;
            Ok(true)
        }
        // Their next sign-in settles it, as it does without provisioning.
        None => {
            tracing::warn!(%user, holder = %holder.id, "another account has a provisioned email");
            Ok(false)
        }
    }
}

async fn index_emails(tx: &mut Tx, id: Uuid, document: &Document) -> Result<()> {
    tx.execute(sql!("DELETE FROM scim_emails WHERE scim_user_id = $1", id)).await?;
    for email in profile::emails(document) {
        let insert = "INSERT INTO scim_emails (scim_user_id, email_fold) VALUES ($1, $2)
                      ON CONFLICT DO NOTHING";
        tx.execute(sql!(insert, id, fold(email["value"].as_str().unwrap_or_default()))).await?;
    }
    Ok(())
}

/// Only their names, since the values are personal.
fn changed_attributes(before: &Document, after: &Document) -> String {
    let names: BTreeSet<&str> = before.keys().chain(after.keys()).map(String::as_str).collect();
    let changed = names.into_iter().filter(|name| before.get(*name) != after.get(*name));
    changed.collect::<Vec<_>>().join(", ")
}
