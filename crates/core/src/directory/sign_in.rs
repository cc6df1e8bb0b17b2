//! From a token's claims to a user.

use std::sync::Arc;

use areaway_store::{Backoff, Reach, Tx, sql};
use areaway_tokens::Claims;
use uuid::Uuid;

use super::groups::{Held, Names};
use super::standing::{Question, Standing};
use super::{Directory, MAX_NAME_CHARS, User, membership, operator_roles, provisioning, transact};
use crate::error::Failure;
use crate::seal::digest_of;
use crate::settings::OperatorGroup;
use crate::values::time;
use crate::{Error, Result};

/// What a token says that the directory keeps.
struct Profile<'a> {
    claims: &'a Claims,
    groups: Held<'a>,
    operator_groups: Names,
    /// Of the address, the name and the roles. It is the whole digest of an identity whose groups
    /// have not been stored.
    person_digest: String,
    digest: String,
}

impl Directory {
    /// Refuses claims that withhold the groups from which roles come, with what to tell the person.
    /// To read them as no groups would take roles away, and to keep the old ones would never end any.
    pub fn check_groups(&self, claims: &Claims) -> Result<(), String> {
        let of_areas = self.groups.iter().map(|group| &group.claim);
        let of_operators = self.operator_groups.iter().map(|group| &group.claim);
        let Some(claim) = of_areas.chain(of_operators).find(|claim| claims.withholds(claim)) else {
            return Ok(());
        };
        tracing::warn!(%claim, subject = claims.subject, "a token withholds a claim that gives roles");
        Err(format!(
            "Your identity provider left the claim `{claim}` out of your token, probably because \
             you are in too many groups, so your roles are unknown. Ask your administrator to send \
             only the groups that are assigned to this application."
        ))
    }

    /// The user for a provider's claims, created on first use.
    #[areaway_macros::boxed]
    pub async fn sign_in(&self, claims: &Claims) -> Result<User> {
        let standing = self.standing(claims, None, None).await?;
        standing.map(|it| it.user.clone()).ok_or_else(|| Error::refused("There is no such user."))
    }

    /// The user, their highest role in `reach` or any area, and their role in `area`. It is one
    /// read unless the claims have changed or an invitation waits.
    pub(crate) async fn standing(
        &self,
        claims: &Claims,
        reach: Option<Uuid>,
        area: Option<Uuid>,
    ) -> Result<Option<Arc<Standing>>> {
        let profile = self.profile(claims);
        let question = || Question::new(claims, reach, area);
        Ok(match self.standings.ask(question()).await? {
            Some(standing) if standing.user.disabled => Some(standing),
            Some(standing) if !standing.invited && !profile.has_changed(&standing) => {
                Some(standing)
            }
            None if claims.built_in => None,
            // Boxed, or this rare path would set the size of every request's future.
            _ => Box::pin(self.store_changes(&profile, question())).await?.map(Arc::new),
        })
    }

    /// The same for only some of a token's claims. It stores nothing, since an excerpt that has no
    /// name or groups does not say that the person has none.
    pub(crate) async fn standing_by_excerpt(
        &self,
        excerpt: &Claims,
        area: Option<Uuid>,
    ) -> Result<Option<Arc<Standing>>> {
        if excerpt.is_service_token() && !self.is_service_token_live(excerpt).await? {
            return Ok(None);
        }
        self.standings.ask(Question::new(excerpt, area, area)).await
    }

    async fn store_changes(
        &self,
        profile: &Profile<'_>,
        question: Question,
    ) -> Result<Option<Standing>> {
        transact!(self.store, |tx| {
            let user = if profile.claims.built_in {
                super::find(tx, profile.claims.subject.parse()?).await?
            } else {
                Some(profile.store(tx, &self.operator_groups).await?)
            };
            if let Some(user) = user {
                accept_invitations(tx, &user).await?;
            }
            self.standings.reader.one(tx, &question).await?
        })
    }

    fn profile<'a>(&'a self, claims: &'a Claims) -> Profile<'a> {
        let groups = Held::new(&self.groups, claims);
        let person = serde_json::to_string(&(&claims.email, &claims.name, groups.roles()));
        let person_digest = digest_of(&person.expect("these are JSON"));
        // An empty claim ends an override and a missing one does not, so the two must differ.
        let sent: Vec<_> = self.groups.iter().map(|it| claims.get(&it.claim).is_some()).collect();
        let all = serde_json::to_string(&(&person_digest, groups.names(), sent));
        let mut digest = digest_of(&all.expect("these are JSON"));
        let operator_groups = self.operator_groups_in(claims);
        if !operator_groups.is_empty() {
            let all = serde_json::to_string(&(&digest, &operator_groups));
            digest = digest_of(&all.expect("these are JSON"));
        }
        Profile { claims, groups, operator_groups, person_digest, digest }
    }
}

impl Profile<'_> {
    fn issued_at(&self) -> i64 {
        self.claims.issued_at().unwrap_or_default()
    }

    /// A token that is older than the last one seen must not bring back what it says.
    fn has_changed(&self, standing: &Standing) -> bool {
        let last = standing.last_token.as_ref();
        last.is_some_and(|(digest, at)| *digest != self.digest && *at <= self.issued_at())
    }

    async fn store(&self, tx: &mut Tx, configured: &[OperatorGroup]) -> Result<User> {
        let Claims { issuer, subject, email, name, .. } = self.claims;
        if let Some(former) = &self.claims.former_subject {
            let rename = "UPDATE identities SET subject = $2 WHERE issuer = $1 AND subject = $3
                AND NOT EXISTS (SELECT 1 FROM identities WHERE issuer = $1 AND subject = $2)";
            tx.execute(sql!(rename, issuer, subject, former)).await?;
        }
        let known = "SELECT user_id, email, issued_at, claims_digest FROM identities
                     WHERE issuer = $1 AND subject = $2";
        let known: Option<(Uuid, Option<String>, i64, String)> =
            tx.one(sql!(known, issuer, subject)).await?;
        if known.is_none()
            && let Some(erased) = super::erasure::erased_user(tx, issuer, subject).await?
        {
            // The identity stays unknown, so its token is refused.
            return Ok(erased);
        }
        let own = match &known {
            Some((id, ..)) => super::find(tx, *id).await?,
            None => provisioning::awaiting(tx, subject).await?,
        };
        let (_, last_email, last_issued, last_digest) = known.unwrap_or_default();
        let mut user = match (own, email) {
            (Some(user), _) if last_issued > self.issued_at() => return Ok(user),
            (own, Some(email)) if last_email.as_ref() != Some(email) => {
                bind(tx, own, email).await?
            }
            (Some(user), _) => user,
            (None, _) => super::insert_user(tx, None).await?,
        };
        if let Some(name) = name {
            user.name = Some(name.chars().take(MAX_NAME_CHARS).collect());
        }
        membership::store_profile(tx, &user).await?;
        tx.execute(sql!(
            "INSERT INTO identities
                 (issuer, subject, user_id, email, claims_digest, issued_at, held_groups)
             VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (issuer, subject)
             DO UPDATE SET email = $4, claims_digest = $5, issued_at = $6, held_groups = $7",
            issuer,
            subject,
            user.id,
            email.clone().or(last_email),
            &self.digest,
            self.issued_at(),
            serde_json::to_value(self.groups.names())?,
        ))
        .await?;

        // First, so that a claim leaves the role alone that a person chose.
        accept_invitations(tx, &user).await?;
        let groups = self.groups.with_provisioned(tx, user.id).await?;
        if last_digest == self.person_digest {
            groups.keep_differences(tx, user.id).await?;
        }
        groups.apply(tx, user.id).await?;
        operator_roles::store_groups(tx, configured, user.id, &self.operator_groups).await?;
        Ok(user)
    }
}

/// Gives a trusted address to whoever has just shown it for the first time.
///
/// A user who was added by that address and has never signed in becomes them. One who has signed
/// in keeps everything but the address: the provider has given it to someone else.
async fn bind(tx: &mut Tx, own: Option<User>, email: &str) -> Result<User> {
    let holder = super::find_by_email(tx, email).await?;
    if let Some(holder) = holder.filter(|holder| own.as_ref().is_none_or(|own| own.id != holder.id))
    {
        let bound = sql!("SELECT user_id FROM identities WHERE user_id = $1", holder.id);
        match (tx.one::<(Uuid,)>(bound).await?, &own) {
            (None, None) => return Ok(holder),
            (None, Some(own)) if !holder.disabled => {
                let take_over = "UPDATE members SET user_id = $2 WHERE user_id = $1
                    AND area_id NOT IN (SELECT area_id FROM members WHERE user_id = $2)";
                tx.execute(sql!(take_over, holder.id, own.id)).await?;
                provisioning::take_over(tx, holder.id, own.id).await?;
                // The account that is left behind is one more identity of theirs, by which erasure
                // finds it. No token has this issuer, and every token is newer.
                let remember = "INSERT INTO identities
                        (issuer, subject, user_id, email, claims_digest, issued_at)
                    VALUES ('merged', $1, $2, $3, '', -1) ON CONFLICT (issuer, subject) DO NOTHING";
                tx.execute(sql!(remember, holder.id.to_string(), own.id, email)).await?;
            }
            _ => {}
        }
        tx.execute(sql!("UPDATE users SET email = NULL WHERE id = $1", holder.id)).await?;
    }
    match own {
        Some(own) => Ok(User { email: Some(email.into()), ..own }),
        None => super::insert_user(tx, Some(email)).await,
    }
}

async fn accept_invitations(tx: &mut Tx, user: &User) -> Result<()> {
    if user.disabled {
        return Ok(());
    }
    let accept = "UPDATE members SET status = 'active', expires_at = NULL, updated_at = $2
                  WHERE user_id = $1 AND status = 'invited' AND expires_at > $2";
    if tx.execute(sql!(accept, user.id, time::now())).await? > 0 {
        membership::store_profile(tx, user).await?;
    }
    Ok(())
}
