//! What the directory needs to know of the built-in provider, whose tables it does not own.

use areaway_store::Statement;
use uuid::Uuid;

/// Registered by the provider's crate. Without one, no built-in token is admitted.
pub struct BuiltInProvider {
    /// An SQL condition that holds until a token is revoked. It becomes part of the statement that
    /// reads each request's caller, and may name the token's `q.user_id`, `q.session_id`,
    /// `q.key_id` and `q.client_id`. It is false without a key.
    ///
    /// That it holds is kept in memory. So it must not depend on the time, and every change that
    /// can end it needs a trigger that raises the access epoch.
    pub token_is_live: &'static str,
    /// The statements that end all of a user's sessions, connections and tokens.
    pub end_access: fn(Uuid) -> Vec<Statement>,
    /// An SQL query for each connection's and token's `user_id`, `client_id`, `client_name` and
    /// `expires_at`.
    pub connections: &'static str,
}

inventory::collect!(BuiltInProvider);

impl BuiltInProvider {
    pub(crate) fn linked() -> Option<&'static Self> {
        inventory::iter::<Self>().next()
    }
}
