//! `idempotencyKey`: the first result, again.
//!
//! A result may hold a link, so it is stored encrypted under the caller's key, which is not stored.

use areaway_store::sql;
use jiff::SignedDuration;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use uuid::Uuid;

use super::call::Request;
use crate::session::Session;
use crate::{Result, refuse};

const KEPT_FOR: SignedDuration = SignedDuration::from_hours(24);

#[derive(Serialize, Deserialize)]
struct Stored {
    result: Json,
    /// The records in the result, by list.
    mentions: Vec<(String, Uuid)>,
}

struct Key {
    /// User, tool and the caller's key.
    owner: String,
    digest: String,
    arguments: String,
}

fn key(session: &Session, request: &Request<'_>) -> Option<Key> {
    let key = request.arguments.key.as_ref().filter(|_| !request.arguments.dry_run)?;
    let owner = format!("{} {} {key}", session.caller.id(), request.entry.tool.name);
    let seal = &session.shared.seal;
    let arguments = request.arguments.canonical(request.entry, session.settings());
    Some(Key {
        digest: seal.sign(&["key", &owner]),
        arguments: seal.sign(&["arguments", &owner, &arguments]),
        owner,
    })
}

/// The result of the first call with this key, as far as the caller may still see it.
pub(super) async fn find(session: &mut Session, request: &Request<'_>) -> Result<Option<Json>> {
    let Some(key) = key(session, request) else { return Ok(None) };
    let select = "SELECT arguments_digest, sealed_result FROM idempotency_records
                  WHERE key_digest = $1 AND expires_at > $2";
    let select = sql!(select, &key.digest, session.now());
    let sealed = match session.tx()?.one::<(String, Option<String>)>(select).await? {
        None => return Ok(None),
        Some((arguments, _)) if arguments != key.arguments => refuse!(
            "This idempotencyKey was used with other arguments. Use a new key for a new request."
        ),
        Some((_, None)) => refuse!(
            "A call with this idempotencyKey is under way, or ended with its outcome unknown, so \
             it is not sent again. Check whether it took effect; if not, use a new key."
        ),
        Some((_, Some(sealed))) => sealed,
    };
    let plain = session.shared.seal.open(&["result", &key.owner], &sealed)?;
    let Stored { mut result, mentions } = serde_json::from_slice(&plain)?;
    if let Some(engine) = session.shared.registry.linked().engine {
        engine.redact(session, &mut result, &mentions).await?;
    }
    Ok(Some(result))
}

/// Uses up the key. With no result, it marks a request whose outcome is not known yet.
///
/// Two calls that race to store one key conflict, and the loser's next attempt is a replay.
pub(super) async fn store(
    session: &mut Session,
    request: &Request<'_>,
    result: Option<&str>,
) -> Result<()> {
    let Some(key) = key(session, request) else { return Ok(()) };
    let sealed = result.map(|text| {
        let named = session.work.mentions.iter().filter(|(_, id)| text.contains(&id.to_string()));
        let mentions = named.map(|&(list, id)| (list.to_owned(), id)).collect();
        let plain = serde_json::to_vec(&Stored { result: serde_json::from_str(text)?, mentions })?;
        session.shared.seal.close(&["result", &key.owner], plain)
    });
    let upsert = sql!(
        "INSERT INTO idempotency_records (key_digest, arguments_digest, sealed_result, expires_at)
         VALUES ($1, $2, $3, $4) ON CONFLICT (key_digest)
         DO UPDATE SET arguments_digest = $2, sealed_result = $3, expires_at = $4",
        key.digest,
        key.arguments,
        sealed.transpose()?,
        session.now().checked_add(KEPT_FOR)?,
    );
    session.tx()?.execute(upsert).await?;
    Ok(())
}

/// Frees the key of a request that is known to have changed nothing.
pub(super) async fn release(session: &mut Session, request: &Request<'_>) -> Result<()> {
    if let Some(key) = key(session, request) {
        let delete = sql!("DELETE FROM idempotency_records WHERE key_digest = $1", key.digest);
        session.tx()?.execute(delete).await?;
    }
    Ok(())
}
