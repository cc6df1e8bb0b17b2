//! How access ends at the very next call.
//!
//! An access token names, in `sid`, the row of its grant or of the operator's token. The statement
//! that reads each request's caller also looks for that row and for the signing key, so deleting
//! either, which raises the access epoch, takes effect on every replica at once. The upload and
//! download links that an app was given need no token, so they are deleted too.

use areaway_core::host::BuiltInProvider;
use areaway_store::{Statement, sql};
use uuid::Uuid;

/// The `client_id` in the operator's tokens.
pub(super) const OPERATOR_CLIENT: &str = "areaway-cli";

/// The tokens of 0.1.0 have no `sid`, and those that it printed can last for long.
const TOKEN_IS_LIVE: &str = "EXISTS (SELECT 1 FROM oauth_keys k WHERE k.id = q.key_id) AND CASE
    WHEN q.session_id IS NOT NULL THEN
        EXISTS (SELECT 1 FROM oauth_grants g WHERE g.id = q.session_id)
        OR EXISTS (SELECT 1 FROM oauth_tokens t WHERE t.id = q.session_id)
    WHEN q.client_id = 'areaway-cli' THEN
        EXISTS (SELECT 1 FROM oauth_tokens t WHERE t.id = q.user_id)
    ELSE
        EXISTS (SELECT 1 FROM oauth_grants g WHERE g.user_id = q.user_id AND g.client_id = q.client_id)
    END";

const CONNECTIONS: &str = "SELECT user_id, client_id, client_name, expires_at FROM oauth_grants
    UNION ALL SELECT user_id, 'areaway-cli', 'Tokens from the command line', expires_at
    FROM oauth_tokens";

inventory::submit!(BuiltInProvider {
    token_is_live: TOKEN_IS_LIVE,
    end_access,
    connections: CONNECTIONS,
});

/// Signs a user out of every browser, and ends their connections, tokens and links.
pub(super) fn end_access(user: Uuid) -> Vec<Statement> {
    let delete = |table| sql!(format!("DELETE FROM {table} WHERE user_id = $1"), user);
    let links = sql!("DELETE FROM links WHERE user_id = $1 AND client_id IS NOT NULL", user);
    vec![
        delete("oauth_sessions"),
        delete("oauth_page_sessions"),
        delete("oauth_grants"),
        delete("oauth_tokens"),
        links,
    ]
}

/// Ends a grant, and the links that its client holds for that user.
pub(super) fn end_grant(grant: Uuid) -> [Statement; 2] {
    let links = "DELETE FROM links WHERE (user_id, client_id) IN
                     (SELECT user_id, client_id FROM oauth_grants WHERE id = $1)";
    [sql!(links, grant), sql!("DELETE FROM oauth_grants WHERE id = $1", grant)]
}

/// Ends one of the operator's tokens. Those of a user share a client, so the links of all end.
pub(super) fn end_token(token: Uuid, user: Uuid) -> [Statement; 2] {
    let delete = sql!("DELETE FROM oauth_tokens WHERE id = $1 AND user_id = $2", token, user);
    [end_links(user, OPERATOR_CLIENT), delete]
}

/// Ends the links that one client holds for a user.
pub(super) fn end_links(user: Uuid, client: &str) -> Statement {
    sql!("DELETE FROM links WHERE user_id = $1 AND client_id = $2", user, client)
}
