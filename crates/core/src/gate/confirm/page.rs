//! A question that waits in the database until the person answers it in their browser.
//!
//! The model sees the question's URL, so its id is no secret. Reading or answering takes an
//! [`Admitted`] that came from a browser session, which no token yields.

use std::time::Duration;

use areaway_store::{Reach, sql};
use futures_util::future::BoxFuture;
use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{GOOD_FOR, subject};
use crate::audit::Confirmed;
use crate::gate::Gate;
use crate::gate::admit::Admitted;
use crate::gate::operation::{Channel, Decision, ToolCall};
use crate::session::{Preview, Session};
use crate::values::time;
use crate::{Error, Result, refuse};

/// The page that lists a person's open questions. Each has its id after this.
pub const CONFIRM_PATH: &str = "/confirm/";
/// How long a question waits for its answer.
const OPEN_FOR: SignedDuration = SignedDuration::from_hours(1);
/// For one person.
const MAX_OPEN: i64 = 20;

/// A question for the person who is signed in.
#[derive(Debug)]
#[non_exhaustive]
pub struct Confirmation {
    /// The last part of its path.
    pub id: Uuid,
    /// What has become of it.
    pub status: ConfirmationStatus,
    /// The area's name. A global tool has none.
    pub area: Option<String>,
    /// When it was first asked.
    pub asked_at: Timestamp,
    /// When the question, or the answer to it, stops counting.
    pub expires_at: Timestamp,
    /// The call that it is about.
    pub call: AskedCall,
}

impl Confirmation {
    /// Its page.
    pub fn path(&self) -> String {
        format!("{CONFIRM_PATH}{}", self.id)
    }
}

/// What has become of a question.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ConfirmationStatus {
    /// It waits for an answer.
    Open,
    /// The person said yes, and the client has not called again yet.
    Accepted,
    /// They said no.
    Declined,
    /// A call has used their yes.
    Used,
}

impl ConfirmationStatus {
    fn read(stored: String) -> Result<Self> {
        Ok(serde_json::from_value(stored.into())?)
    }
}

/// A call as the person is shown it.
#[derive(Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AskedCall {
    /// The OAuth client that made it.
    pub client: Option<String>,
    /// The tool's name.
    pub tool: String,
    /// The tool's title.
    pub title: String,
    /// What it would do.
    pub preview: Preview,
}

/// Whether this call has a question that is open, or whose answer still counts.
pub(super) async fn has_question(session: &mut Session, call: &ToolCall<'_>) -> Result<bool> {
    let select = "SELECT id FROM confirmations
                  WHERE call_digest = $1 AND expires_at > $2 AND status <> 'used'";
    let select = sql!(select, call_digest(session, call), session.now());
    Ok(session.tx()?.one::<(Uuid,)>(select).await?.is_some())
}

/// Uses up the person's yes to this call, if there is one, and gives the digest of its question.
///
/// It refuses if they said no, and waits a little if they have yet to answer.
pub(super) async fn spend(session: &mut Session, call: &ToolCall<'_>) -> Result<Option<String>> {
    let select = "SELECT id, status, effects_digest FROM confirmations
                  WHERE call_digest = $1 AND expires_at > $2";
    let select = sql!(select, call_digest(session, call), session.now());
    let found: Option<(Uuid, String, String)> = session.tx()?.one(select).await?;
    let Some((id, status, digest)) = found else { return Ok(None) };
    let status = ConfirmationStatus::read(status)?;
    session.work.is_asked_on_page = status != ConfirmationStatus::Used;
    match status {
        ConfirmationStatus::Used => Ok(None),
        ConfirmationStatus::Open => {
            session.wait_up_to(Duration::from_secs(session.settings().confirm.wait_seconds))?;
            Ok(None)
        }
        ConfirmationStatus::Declined => {
            session.work.confirmed = Some(Confirmed::ConfirmationPage);
            refuse!(
                Declined,
                "The person declined, so nothing was changed. Do not try again unless they ask. \
                 They can change their answer at {}",
                url(session, id)
            );
        }
        ConfirmationStatus::Accepted => {
            // Of two calls that race for one yes, the second conflicts here and starts again.
            let used = sql!("UPDATE confirmations SET status = 'used' WHERE id = $1", id);
            session.tx()?.execute(used).await?;
            session.work.confirmed = Some(Confirmed::ConfirmationPage);
            Ok(Some(digest))
        }
    }
}

/// Rolls the attempt back, stores the question for what it did, and gives the question's URL.
///
/// The same call with the same effects keeps its question. With other effects it gets a new one, so
/// that a page which is already open cannot agree to what it does not show.
pub(super) async fn open(session: &mut Session, call: &ToolCall<'_>) -> Result<String> {
    let preview = session.preview().await?;
    session.roll_back().await;
    let shared = session.shared.clone();
    if let Some(can_sign_in) = shared.sign_in_check.get()
        && !can_sign_in().await
    {
        refuse!(
            Unavailable,
            "The person must confirm this call in their browser, but this server cannot sign \
             anyone in there, so nothing was done. Its operator can see why with `areaway doctor`."
        );
    }
    let user = session.caller().id().uuid();
    let asked = AskedCall {
        client: session.caller().client().map(Into::into),
        tool: call.entry.tool.name.clone(),
        title: call.entry.tool.title.clone(),
        preview,
    };
    let sealed = shared.seal.close(&["preview", &user.to_string()], serde_json::to_vec(&asked)?)?;
    let call_digest = call_digest(session, call);
    let effects_digest = session.question_digest();

    session.wait_for_share().await?;
    let now = time::now();
    let mut tx = shared.store.write_unisolated(Reach::NoArea).await?;
    let outdated = "DELETE FROM confirmations WHERE call_digest = $1
                    AND (effects_digest <> $2 OR status = 'used' OR expires_at <= $3)";
    tx.execute(sql!(outdated, &call_digest, &effects_digest, now)).await?;
    let others = "SELECT count(*) FROM confirmations
                  WHERE user_id = $1 AND status = 'open' AND expires_at > $2 AND call_digest <> $3";
    let (others,): (i64,) = tx.one(sql!(others, user, now, &call_digest)).await?.unwrap_or((0,));
    if others >= MAX_OPEN {
        tx.commit().await?;
        refuse!(
            Limit,
            "The person must confirm this call, and has {MAX_OPEN} pending confirmations already, \
             which is the limit. Call again once they have answered those at {}{CONFIRM_PATH}",
            shared.public_url
        );
    }
    // The update changes nothing. It makes the statement return the id of a question that exists.
    let insert = sql!(
        "INSERT INTO confirmations (id, user_id, area_id, call_digest, effects_digest,
             sealed_preview, status, created_at, expires_at)
         VALUES ($1, $2, $3, $4, $5, $6, 'open', $7, $8)
         ON CONFLICT (call_digest) DO UPDATE SET call_digest = $4 RETURNING id",
        Uuid::new_v4(),
        user,
        session.area,
        &call_digest,
        &effects_digest,
        sealed,
        now,
        now.checked_add(OPEN_FOR)?,
    );
    let stored: Option<(Uuid,)> = tx.one(insert).await?;
    tx.commit().await?;
    let (id,) = stored.ok_or_else(|| Error::internal("a question was not stored"))?;
    Ok(url(session, id))
}

/// The page names the client, so a yes counts for that client only.
fn call_digest(session: &Session, call: &ToolCall<'_>) -> String {
    let client = session.caller().client().unwrap_or_default();
    session.shared.digests.sign(&["confirmation", client, &subject(session, call)])
}

fn url(session: &Session, id: Uuid) -> String {
    format!("{}{CONFIRM_PATH}{id}", session.shared.public_url)
}

impl Gate {
    /// Has calls that need the page refused while `check` says that nobody can sign in to it.
    pub fn check_sign_in_with(
        &self,
        check: impl Fn() -> BoxFuture<'static, bool> + Send + Sync + 'static,
    ) {
        self.0.sign_in_check.get_or_init(|| Box::new(check));
    }

    /// The person's open questions, oldest first, and the one with this id even if it is answered.
    /// Those about an area that they have left are not among them.
    pub async fn confirmations(
        &self,
        person: &Admitted,
        with: Option<Uuid>,
    ) -> Result<Vec<Confirmation>> {
        let user = at_a_browser(person)?;
        let select = "SELECT c.id, c.status, a.name, c.created_at, c.expires_at, c.sealed_preview
                      FROM confirmations c
                      LEFT JOIN areas a ON a.id = c.area_id
                      LEFT JOIN members m ON m.area_id = c.area_id AND m.user_id = c.user_id
                      WHERE c.user_id = $1 AND c.expires_at > $2 AND (c.status = 'open' OR c.id = $3)
                        AND (c.area_id IS NULL OR m.status = 'active')
                      ORDER BY c.created_at, c.id";
        let _share = self.share_to_read(user).await?;
        let mut tx = self.0.store.read(Reach::NoArea).await?;
        let rows: Vec<(Uuid, String, Option<String>, Timestamp, Timestamp, String)> =
            tx.all(sql!(select, user, time::now(), with)).await?;
        tx.commit().await?;

        let mut confirmations = Vec::new();
        for (id, status, area, asked_at, expires_at, sealed) in rows {
            let status = ConfirmationStatus::read(status)?;
            // One that was sealed under a revoked secret must not hide the others.
            let Ok(call) = self.0.seal.open(&["preview", &user.to_string()], &sealed) else {
                continue;
            };
            let call = serde_json::from_slice(&call)?;
            confirmations.push(Confirmation { id, status, area, asked_at, expires_at, call });
        }
        Ok(confirmations)
    }

    /// Records the person's answer, and says whether the question was still there to answer.
    /// They may change an answer until a call has used it.
    pub async fn answer(&self, person: &Admitted, id: Uuid, decision: Decision) -> Result<bool> {
        let user = at_a_browser(person)?;
        let status = match decision {
            Decision::Accepted => "accepted",
            Decision::Declined => "declined",
        };
        let _share = self.share_to_write(user).await?;
        let now = time::now();
        let update = "UPDATE confirmations SET status = $3, expires_at = $5
                      WHERE id = $1 AND user_id = $2 AND status <> 'used' AND expires_at > $4";
        let update = sql!(update, id, user, status, now, now.checked_add(GOOD_FOR)?);
        let mut tx = self.0.store.write_unisolated(Reach::NoArea).await?;
        let updated = tx.execute(update).await?;
        tx.commit().await?;
        Ok(updated > 0)
    }
}

fn at_a_browser(person: &Admitted) -> Result<Uuid> {
    if person.channel != Channel::Page {
        return Err(Error::internal("a token's holder reached for the person's questions"));
    }
    Ok(person.caller.id().uuid())
}
