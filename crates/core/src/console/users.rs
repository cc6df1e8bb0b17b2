//! Finding people, and ending their access.

use areaway_store::{Statement, sql};
use serde::Deserialize;
use uuid::Uuid;

use super::{Paged, Words};
use crate::areas::Areas;
use crate::directory::operator::store_disabled;
use crate::directory::{self, BuiltInProvider, EndAccess, OperatorEvent, User, operator_roles};
use crate::{CanWrite, Console, Handle, Id, OperatorRole, Result, UserId, output, refuse};

/// Of a person's memberships, and of their connections. A result has a size limit.
const MOST_LISTED: i64 = 100;

/// A person.
#[output]
#[derive(Clone, Deserialize)]
pub struct UserEntry {
    /// Their id.
    pub id: UserId,
    /// Their name, or else their email address.
    pub name: String,
    /// Their email address, if one is known.
    pub email: Option<String>,
    /// Whether they are refused.
    pub disabled: bool,
    /// Absent for most people.
    pub operator_role: Option<OperatorRole>,
}

/// A person, with what they can reach.
#[output]
#[derive(Clone, Deserialize)]
pub struct UserDetails {
    /// Who it is.
    pub user: UserEntry,
    /// Their first 100 areas.
    pub memberships: Vec<UserMembership>,
    /// The first 100 clients to which the built-in provider has given access in their name.
    pub connections: Vec<Connection>,
}

/// A person's place in one area.
#[output]
#[derive(Clone, Deserialize)]
pub struct UserMembership {
    /// The area's id.
    pub area: Id<()>,
    /// Its name.
    pub area_name: String,
    /// Their role there.
    pub role: String,
    /// Whether they are active, invited, expired or disabled.
    pub status: String,
}

/// A client that acts for a person.
#[output]
#[derive(Clone, Deserialize)]
pub struct Connection {
    /// Its OAuth client id.
    pub client_id: String,
    /// What it calls itself.
    pub name: String,
}

type Text = Option<String>;

impl<M> Console<M> {
    /// The people whose name, address, id or operator role has these words, by name. With an area,
    /// only its members.
    pub async fn users(
        &mut self,
        text: &str,
        area: Option<Id<()>>,
        skip: u32,
    ) -> Result<Paged<UserEntry>> {
        if let Some(area) = area {
            self.area_name(area).await?;
        }
        let select = sql!(
            "SELECT id, email, name, disabled, operator_role, operator_groups FROM users
             WHERE $1 IS NULL OR id IN (SELECT user_id FROM members WHERE area_id = $1)
             ORDER BY coalesce(name, email, ''), id",
            area.map(Id::uuid),
        );
        // The databases fold case differently, and this table has no folded copy.
        let words = Words::of(text);
        let mut found = self.load_users(select).await?;
        found.retain(|user| {
            let email = user.email.as_deref().unwrap_or_default();
            let role = user.operator_role.map(|role| role.to_string()).unwrap_or_default();
            words.are_in(&[&user.name, email, &role, &user.id.to_string()])
        });
        Ok(Paged::after(skip, found))
    }

    /// One person.
    pub async fn user(&mut self, id: UserId) -> Result<UserDetails> {
        let select = "SELECT id, email, name, disabled, operator_role, operator_groups
                      FROM users WHERE id = $1";
        let Some(user) = self.load_users(sql!(select, id.uuid())).await?.pop() else {
            refuse!(NotFound, "There is no user {id}.");
        };
        let memberships = self.memberships(id).await?;
        let connections = self.connections(id).await?;
        Ok(UserDetails { user, memberships, connections })
    }

    async fn load_users(&mut self, select: Statement) -> Result<Vec<UserEntry>> {
        let rows: Vec<(Uuid, Text, Text, bool, Text, Text)> = self.tx()?.all(select).await?;
        let mut users = Vec::new();
        let groups = &self.session().settings().operator_groups;
        for (id, email, name, disabled, given, held_groups) in rows {
            let user = User { id, email, name, disabled };
            users.push(UserEntry {
                id: Id::from_uuid(id),
                name: user.display_name(),
                email: user.email,
                disabled,
                operator_role: operator_roles::in_force(
                    groups,
                    given.as_deref(),
                    held_groups.as_deref(),
                ),
            });
        }
        Ok(users)
    }

    async fn memberships(&mut self, user: UserId) -> Result<Vec<UserMembership>> {
        let select = "SELECT a.id, a.name, m.role, m.status
                      FROM members m JOIN areas a ON a.id = m.area_id
                      WHERE m.user_id = $1 ORDER BY a.name, a.id LIMIT $2";
        let rows: Vec<(Uuid, String, String, String)> =
            self.tx()?.all(sql!(select, user.uuid(), MOST_LISTED)).await?;
        let memberships = rows.into_iter().map(|(area, area_name, role, status)| UserMembership {
            area: Id::from_uuid(area),
            area_name,
            role,
            status,
        });
        Ok(memberships.collect())
    }

    async fn connections(&mut self, user: UserId) -> Result<Vec<Connection>> {
        let Some(provider) = BuiltInProvider::linked() else { return Ok(Vec::new()) };
        let select = format!(
            "SELECT client_id, max(client_name) FROM ({}) c
             WHERE user_id = $1 AND expires_at > $2 GROUP BY client_id ORDER BY client_id LIMIT $3",
            provider.connections
        );
        let select = sql!(select, user.uuid(), self.now(), MOST_LISTED);
        let rows: Vec<(String, String)> = self.tx()?.all(select).await?;
        Ok(rows.into_iter().map(|(client_id, name)| Connection { client_id, name }).collect())
    }

    async fn existing_user(&mut self, id: UserId) -> Result<User> {
        let found = directory::find(self.tx()?, id.uuid()).await?;
        let Some(user) = found else { refuse!(NotFound, "There is no user {id}.") };
        Ok(user)
    }
}

impl<M: CanWrite> Console<M> {
    /// Refuses a person from their next call on, as `user disable` does.
    pub async fn disable_user(&mut self, id: UserId) -> Result<()> {
        if id == self.caller().id() {
            refuse!("You cannot disable yourself. Ask another operator.");
        }
        let user = self.existing_user(id).await?;
        if user.disabled {
            return Ok(());
        }
        let name = described(&user);
        self.forewarn(format!(
            "{name} is refused from their next call on, and their connections and tokens end."
        ));
        self.store_status(&User { disabled: true, ..user }).await?;

        let orphaned = "SELECT a.name FROM members m JOIN areas a ON a.id = m.area_id
            WHERE m.user_id = $1 AND m.role = 'admin' AND NOT EXISTS (SELECT 1 FROM members other
                WHERE other.area_id = a.id AND other.role = 'admin' AND other.status = 'active')
            ORDER BY a.id";
        let orphaned: Vec<(String,)> = self.tx()?.all(sql!(orphaned, id.uuid())).await?;
        for (area,) in orphaned {
            self.forewarn(format!(
                "{area:?} is left with no admin. Name one with `area add-member --role admin`."
            ));
        }
        Ok(())
    }

    /// Lets a disabled person in again, once the caller has said yes.
    pub async fn enable_user(&mut self, id: UserId) -> Result<()> {
        let user = self.existing_user(id).await?;
        if !user.disabled {
            return Ok(());
        }
        let name = described(&user);
        self.require_consent(format!("{name} can sign in again, with the roles that they had."));
        self.store_status(&User { disabled: false, ..user }).await
    }

    /// Ends all that disabling a person would end, but lets them sign in again.
    pub async fn disconnect_user(&mut self, id: UserId) -> Result<()> {
        let user = self.existing_user(id).await?;
        self.forewarn(format!(
            "{} is signed out everywhere, and their connections and tokens end.",
            described(&user)
        ));
        // An external provider's token has its time of issue in whole seconds.
        let tokens_from = self.now().as_second() + 1;
        let refuse_earlier = "UPDATE users SET tokens_from = $2
                              WHERE id = $1 AND (tokens_from IS NULL OR tokens_from < $2)";
        self.execute(sql!(refuse_earlier, user.id, tokens_from)).await?;
        let mut endings = Vec::new();
        if let Some(provider) = BuiltInProvider::linked() {
            endings.extend((provider.end_access)(user.id));
        }
        for EndAccess(end) in inventory::iter::<EndAccess>() {
            endings.extend(end(user.id));
        }
        for statement in endings {
            self.execute(statement).await?;
        }
        let command = format!("disconnect {id}");
        let event = OperatorEvent {
            action: "operator.user_disconnect",
            command: &command,
            user: Some(user.id),
        };
        self.tell_areas(&Areas::All, event).await
    }

    async fn store_status(&mut self, user: &User) -> Result<()> {
        let caller = self.caller().id();
        let actor = self.existing_user(caller).await?;
        store_disabled(self.session_mut().writable_tx()?, user, Some(&actor)).await?;
        // Each membership's change is announced by a job.
        self.session_mut().work.has_queued_jobs = true;
        self.leave_areas().await
    }
}

/// A name alone would not tell namesakes apart.
fn described(user: &User) -> String {
    match &user.name {
        Some(name) => format!("{name:?} <{}>", user.handle()),
        None => user.handle(),
    }
}
