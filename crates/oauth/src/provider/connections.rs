//! A person's grants, as the apps that they would recognise.

use areaway_store::{Reach, sql};
use jiff::Timestamp;
use uuid::Uuid;

use super::Inner;
use crate::clients::redirect;
use crate::failure::Failure;
use crate::secrets::fingerprint;

/// All grants with one name and destination. A client gets another grant at each sign-in, and many
/// register anew as well, so neither id tells a person anything.
pub(super) struct Connection {
    pub(super) key: String,
    pub(super) name: String,
    pub(super) destination: String,
    pub(super) grants: Vec<Uuid>,
    /// Of all the grants, with repeats.
    pub(super) scope: String,
    pub(super) since: Timestamp,
    pub(super) used: Timestamp,
    /// When it ends however much it is used, as it does after company sign-in.
    pub(super) ends: Option<Timestamp>,
}

type Row = (Uuid, String, String, String, Timestamp, Timestamp, Option<Timestamp>);

impl Inner {
    /// The most recently used come first. A code that is not yet redeemed counts too.
    pub(super) async fn connections(&self, user: Uuid) -> Result<Vec<Connection>, Failure> {
        let query =
            "SELECT id, client_name, redirect_uri, scope, created_at, used_at, vouched_until
            FROM oauth_grants WHERE user_id = $1 AND expires_at > $2 ORDER BY used_at DESC";
        let query = sql!(query, user, Timestamp::now());
        let rows: Vec<Row> = self.store.read(Reach::NoArea).await?.all(query).await?;
        let mut connections: Vec<Connection> = Vec::new();
        for (id, name, uri, scope, since, used, ends) in rows {
            let destination = uri.parse().map_or(uri, |uri| redirect::in_words(&uri));
            let key = fingerprint(&format!("{destination}\n{name}"));
            if let Some(known) = connections.iter_mut().find(|known| known.key == key) {
                known.grants.push(id);
                known.scope.push(' ');
                known.scope.push_str(&scope);
                known.since = known.since.min(since);
                known.ends = known.ends.zip(ends).map(|(one, other)| one.max(other));
            } else {
                let grants = vec![id];
                connections.push(Connection {
                    key,
                    name,
                    destination,
                    grants,
                    scope,
                    since,
                    used,
                    ends,
                });
            }
        }
        Ok(connections)
    }
}
