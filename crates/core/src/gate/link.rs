//! The entrance for links: a secret in a URL that lets its holder do one thing.

use std::marker::PhantomData;
use std::sync::Arc;
use std::time::Duration;

use areaway_store::{Reach, Statement, sql};
use futures_util::future::BoxFuture;
use serde_json::Value as Json;
use uuid::Uuid;

use super::operation::{Handler, Operation, Place};
use super::pipeline;
use crate::actor::{Actor, Membership};
use crate::content::Reply;
use crate::directory::people::acting_for;
use crate::handle::FromSession;
use crate::rights::{Power, Rights, World};
use crate::seal::digest_of;
use crate::session::Session;
use crate::shared::Shared;
use crate::values::time;
use crate::{Area, Caller, Limits, Link, Result, Service};

/// An `async fn(&mut Area<…>, Link, Input) -> Result<T>`, for [`Entrance::enter`]. Every such
/// function has this trait; do not implement it by hand.
pub trait Step<'a, H: 'a, L, I, T>: Fn(&'a mut H, L, I) -> Self::Future + Sync {
    /// What the function returns.
    type Future: Future<Output = Result<T>> + Send;
}

impl<'a, H: 'a, L, I, T, F, Future> Step<'a, H, L, I, T> for F
where
    F: Fn(&'a mut H, L, I) -> Future + Sync,
    Future: std::future::Future<Output = Result<T>> + Send,
{
    type Future = Future;
}

/// A page's way through the gate.
#[derive(Clone)]
pub struct Entrance(pub(super) Arc<Shared>);

impl Entrance {
    /// Runs `step` in the link's area, in one transaction. A member's link runs under that
    /// member's present rules, and an outsider's under none.
    ///
    /// `None` means that the secret is unknown, expired, revoked or for another purpose. Entering
    /// does not use a link up. As with a tool, a conflict runs `step` again.
    pub async fn enter<M, L, I, T>(
        &self,
        secret: &str,
        input: I,
        step: impl for<'a> Step<'a, Area<M>, L, I, T>,
    ) -> Result<Option<T>>
    where
        Area<M>: FromSession,
        M: 'static,
        L: Link,
        I: Clone + Send + Sync,
        T: Send,
    {
        let lookup = Lookup { digest: digest_of(secret), purpose: L::PURPOSE };
        let Some(found) = self.find(&lookup).await? else { return Ok(None) };
        let Some(actor) = found.actor(&L::deserialize(&found.payload)?) else { return Ok(None) };

        // A page has no annotations, so a handle that writes may also delete.
        let power = match Area::<M>::POWER {
            Power::Read => Power::Read,
            Power::Write | Power::Destroy => Power::Destroy,
        };
        let rights = Rights { power, world: found.world };
        let mut visit = Visit {
            lookup,
            payload: &found.payload,
            input,
            step: &step,
            output: None,
            types: PhantomData,
        };
        let place = Place::of(Some(found.area));
        let operation = Operation::new(&self.0, L::AUDITED_AS, place, rights, &mut visit);
        pipeline::run_to_end(&self.0, actor, operation).await?;
        Ok(visit.output)
    }

    /// A linked service, such as file storage.
    pub fn service<S: Service>(&self) -> Result<Arc<S>> {
        self.0.services.get()
    }

    /// The operator's limits.
    pub fn limits(&self) -> &Limits {
        &self.0.settings().limits
    }

    /// The address at which people reach this server, with no slash at the end.
    pub fn public_url(&self) -> &str {
        &self.0.public_url
    }

    #[areaway_macros::boxed]
    async fn find(&self, lookup: &Lookup) -> Result<Option<Found>> {
        let patience = Duration::from_secs(self.limits().call_seconds);
        let _share = self.0.connections.for_strangers(patience).await?;
        let mut tx = self.0.store.read(Reach::NoArea).await?;
        let row = tx.one(lookup.statement()).await?;
        let Some((area, user, payload, open_world)) = row else { return Ok(None) };
        let maker = acting_for(&mut tx, user, Some(area)).await?;
        tx.commit().await?;
        Ok(Some(Found { area, maker, payload, world: World::from_flag(open_world) }))
    }
}

struct Lookup {
    digest: String,
    purpose: &'static str,
}

impl Lookup {
    fn statement(&self) -> Statement {
        let select = "SELECT area_id, user_id, payload, open_world FROM links
                      WHERE token_digest = $1 AND purpose = $2 AND expires_at > $3";
        sql!(select, &self.digest, self.purpose, time::now())
    }
}

/// A link that has not ended.
struct Found {
    area: Uuid,
    /// The member who made it, as they stand today.
    maker: Caller,
    payload: Json,
    world: World,
}

impl Found {
    /// There is none for a member's link once they have left the area or are disabled.
    fn actor(&self, link: &impl Link) -> Option<Actor> {
        if let Some(name) = link.outsider() {
            let invited_by = self.maker.clone();
            return Some(Actor::Outsider { name, subject: link.subject(), invited_by });
        }
        let membership = Membership { area: self.area, role: Some(self.maker.role()?) };
        Some(Actor::member(&self.maker, Some(membership)))
    }
}

struct Visit<'a, F, M, L, I, T> {
    lookup: Lookup,
    payload: &'a Json,
    input: I,
    step: &'a F,
    /// What the last attempt gave, unless the link had ended by then.
    output: Option<T>,
    types: PhantomData<fn() -> (M, L)>,
}

impl<F, M, L, I, T> Handler for Visit<'_, F, M, L, I, T>
where
    F: for<'a> Step<'a, Area<M>, L, I, T>,
    Area<M>: FromSession,
    M: 'static,
    L: Link,
    I: Clone + Send,
    T: Send,
{
    fn run<'s>(&'s mut self, session: &'s mut Session) -> BoxFuture<'s, Result<Reply>> {
        Box::pin(async move {
            self.output = None;
            // Again, now within the transaction, which a revocation must then conflict with.
            let still_there: Option<(Uuid,)> = session.tx()?.one(self.lookup.statement()).await?;
            if still_there.is_some() {
                let link = L::deserialize(self.payload)?;
                let area = Area::from_session(session);
                self.output = Some((self.step)(area, link, self.input.clone()).await?);
            }
            Ok(Reply::default())
        })
    }
}
