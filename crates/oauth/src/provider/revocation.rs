//! How access ends at the very next call.
//!
//! An access token names, in `sid`, the row of its grant or of the operator's token. The statement
//! that reads each request's caller also looks for that row and for the signing key, so deleting
//! either takes effect on every replica at once.

use areaway_core::host::BuiltInProvider;
use areaway_store::{Statement, sql};
use uuid::Uuid;

/// The `client_id` in the operator's tokens.
pub(super) const OPERATOR_CLIENT: &str = "areaway-cli";

/// The last case is that of the operator's tokens from before there was a `sid`.
const TOKEN_IS_LIVE: &str = "EXISTS (SELECT 1 FROM oauth_keys k WHERE k.id = q.key_id) AND (
    EXISTS (SELECT 1 FROM oauth_grants g WHERE g.id = q.session_id)
    OR EXISTS (SELECT 1 FROM oauth_tokens t WHERE t.id =
        coalesce(q.session_id, CASE WHEN q.client_id = 'areaway-cli' THEN q.user_id END)))";

inventory::submit!(BuiltInProvider { token_is_live: TOKEN_IS_LIVE, end_access });

/// Signs a user out of every browser, and ends their connections and tokens.
pub(super) fn end_access(user: Uuid) -> Vec<Statement> {
    let delete = |table| sql!(format!("DELETE FROM {table} WHERE user_id = $1"), user);
    ["oauth_sessions", "oauth_grants", "oauth_tokens"].map(delete).into()
}
