//! Erases a user's name and address, and keeps their id, and so all that they have done.

use areaway_store::{Backoff, Kind, Reach, Table, Tx, fold, sql};
use jiff::Timestamp;
use serde_json::Value as Json;
use uuid::Uuid;

use super::{Directory, OperatorEvent, User, transact};
use crate::audit::chain::AuditLog;
use crate::audit::traces::{ERASED, Traces};
use crate::error::Failure;
use crate::registry::Registry;
use crate::seal::digest_of;
use crate::{Error, Result, refuse};

/// Starts what is kept of an erased identity's subject, which may have been an address.
const ERASED_SUBJECT: &str = "erased:";

impl Directory {
    /// Disables a user and erases their name and address. It says how many events it changed.
    ///
    /// The user's own row changes last, so an erasure that has failed can be run again.
    pub async fn erase_user(&self, id: Uuid, log: &AuditLog, registry: &Registry) -> Result<usize> {
        self.set_disabled(id, true).await?;
        // An account whose memberships they took over at sign-in has their name too, unless it has
        // become someone else's since.
        let merged = "SELECT subject FROM identities WHERE user_id = $1 AND issuer = 'merged'";
        let unclaimed = "SELECT id FROM users WHERE id = $1 AND email IS NULL
                         AND NOT EXISTS (SELECT 1 FROM identities WHERE user_id = $1)";
        let subjects: Vec<(String,)> = self.store.look_up(sql!(merged, id)).await?;
        let mut accounts = Vec::new();
        for (subject,) in subjects {
            // An earlier erasure has left only a digest.
            let Ok(account) = subject.parse::<Uuid>() else { continue };
            let found: Vec<(Uuid,)> = self.store.look_up(sql!(unclaimed, account)).await?;
            if !found.is_empty() {
                self.set_disabled(account, true).await?;
                accounts.push(account);
            }
        }
        accounts.push(id);

        let mut events = 0;
        for account in accounts {
            let traces = self.traces_of(account).await?;
            events += log.erase(&traces).await?;
            log.erase_in_reads(&traces).await?;
            for (_, table) in registry.tables() {
                // The log has erased in its own tables, where each change needs a link in the chain.
                if table.in_area && !table.name.starts_with("audit_") {
                    self.erase_in_json_columns(table, &traces).await?;
                }
            }
            let command = format!("user erase {account}");
            let erased: Result<()> = transact!(self.store, |tx| {
                erase_profile(tx, account).await?;
                erase_identities(tx, account).await?;
                erase_in_announcements(tx, &traces).await?;
                delete_dependent_rows(tx, account).await?;
                let event = OperatorEvent {
                    action: "operator.user_erase",
                    command: &command,
                    user: Some(account),
                };
                event.write(tx).await?;
            });
            erased?;
        }
        Ok(events)
    }

    async fn traces_of(&self, user: Uuid) -> Result<Traces> {
        let emails = "SELECT email FROM users WHERE id = $1
            UNION SELECT email FROM identities WHERE user_id = $1
            UNION SELECT email FROM members WHERE user_id = $1";
        let names = "SELECT name FROM users WHERE id = $1
            UNION SELECT name FROM members WHERE user_id = $1
            UNION SELECT actor_name FROM audit_events WHERE actor_id = $1";
        // A provider may have given one of their addresses to someone else.
        let given_away = format!(
            "SELECT email FROM users WHERE id <> $1 AND email IN
             (SELECT lower(email) FROM ({emails}) theirs)"
        );
        let created = "SELECT created_at FROM users WHERE id = $1";
        let mut tx = self.store.read(Reach::AllAreas).await?;
        let created: Option<(Timestamp,)> = tx.one(sql!(created, user)).await?;
        let Some((created_at,)) = created else { refuse!(NotFound, "There is no user {user}.") };
        let given_away: Vec<(String,)> = tx.all(sql!(given_away, user)).await?;
        let emails: Vec<(Option<String>,)> = tx.all(sql!(emails, user)).await?;
        let names: Vec<(Option<String>,)> = tx.all(sql!(names, user)).await?;
        tx.commit().await?;
        let mut traces = Traces {
            user,
            created_at,
            names: names.iter().chain(&emails).filter_map(|(name,)| name.clone()).collect(),
            emails: emails.into_iter().filter_map(|(email,)| Some(email?.to_lowercase())).collect(),
        };
        for (email,) in given_away {
            traces.emails.remove(&email);
        }
        Ok(traces)
    }

    /// A domain may keep names beside ids, as a workflow does with its approvers.
    async fn erase_in_json_columns(&self, table: &Table, traces: &Traces) -> Result<()> {
        let mut tx = self.store.write_unisolated(Reach::AllAreas).await?;
        for column in &table.columns {
            if column.kind != Kind::Json {
                continue;
            }
            let table = &table.name;
            let column = &column.name;
            let text = format!("CAST(\"{column}\" AS TEXT)");
            let select =
                format!("SELECT area_id, id, {text} FROM \"{table}\" WHERE {text} LIKE $1");
            // What someone has written meanwhile must not be lost.
            let update = format!(
                "UPDATE \"{table}\" SET \"{column}\" = $3 WHERE area_id = $1 AND id = $2 AND {text} = $4"
            );
            let rows: Vec<(Uuid, Uuid, String)> = tx.all(sql!(select, traces.pattern())).await?;
            for (area, id, stored) in rows {
                let before: Json = serde_json::from_str(&stored)?;
                let mut after = before.clone();
                traces.erase_in_json(&mut after);
                if after != before {
                    tx.execute(sql!(&update, area, id, after, stored)).await?;
                }
            }
        }
        Ok(tx.commit().await?)
    }
}

async fn erase_profile(tx: &mut Tx, user: Uuid) -> Result<()> {
    let own = "UPDATE users SET name = $2, email = NULL, attributes = NULL,
                   operator_role = NULL, operator_groups = NULL
               WHERE id = $1 AND disabled";
    if tx.execute(sql!(own, user, ERASED)).await? == 0 {
        refuse!(Conflict, "Someone has enabled the user meanwhile. Erase them again.");
    }
    let members = "UPDATE members SET name = $2, name_fold = $3, email = NULL, email_fold = NULL
                   WHERE user_id = $1";
    tx.execute(sql!(members, user, ERASED, fold(ERASED))).await?;
    Ok(())
}

/// Keeps a digest of each subject. Without it, a provider that still knows the person would bring
/// them back as a new user, with their name and their groups' areas.
async fn erase_identities(tx: &mut Tx, user: Uuid) -> Result<()> {
    let select = sql!("SELECT issuer, subject FROM identities WHERE user_id = $1", user);
    let identities: Vec<(String, String)> = tx.all(select).await?;
    for (issuer, subject) in identities {
        if subject.starts_with(ERASED_SUBJECT) {
            continue;
        }
        let erased = erased_subject(&subject);
        // They may have been let in again, and be erased for the second time.
        let earlier = "DELETE FROM identities WHERE issuer = $1 AND subject = $2";
        tx.execute(sql!(earlier, &issuer, &erased)).await?;
        let update = "UPDATE identities
                      SET subject = $3, email = NULL, claims_digest = '', held_groups = NULL
                      WHERE issuer = $1 AND subject = $2";
        tx.execute(sql!(update, issuer, subject, erased)).await?;
    }
    Ok(())
}

fn erased_subject(subject: &str) -> String {
    format!("{ERASED_SUBJECT}{}", digest_of(subject))
}

/// The erased user whose identity this was, unless the operator has enabled them since.
pub(super) async fn erased_user(tx: &mut Tx, issuer: &str, subject: &str) -> Result<Option<User>> {
    let select = "SELECT user_id FROM identities WHERE issuer = $1 AND subject = $2";
    let found: Option<(Uuid,)> = tx.one(sql!(select, issuer, erased_subject(subject))).await?;
    let Some((id,)) = found else { return Ok(None) };
    Ok(super::find(tx, id).await?.filter(|user| user.disabled))
}

/// The jobs that tell of a changed member hold that member's row.
async fn erase_in_announcements(tx: &mut Tx, traces: &Traces) -> Result<()> {
    let select = "SELECT id, payload FROM jobs WHERE name = 'member_changed' AND user_id = $1";
    let jobs: Vec<(Uuid, Json)> = tx.all(sql!(select, traces.user)).await?;
    for (id, mut change) in jobs {
        traces.erase_in_change(&mut change);
        tx.execute(sql!("UPDATE jobs SET payload = $2 WHERE id = $1", id, change)).await?;
    }
    Ok(())
}

/// Deletes what would go with the user's row by `ON DELETE CASCADE`, such as their password.
async fn delete_dependent_rows(tx: &mut Tx, user: Uuid) -> Result<()> {
    for (name, table) in tx.describe().await? {
        let goes_with_user = table
            .foreign_keys
            .iter()
            .any(|key| key.target == "users" && key.includes("user_id") && key.has_action);
        if goes_with_user && !table.in_area() {
            tx.execute(sql!(format!("DELETE FROM \"{name}\" WHERE user_id = $1"), user)).await?;
        }
    }
    Ok(())
}
