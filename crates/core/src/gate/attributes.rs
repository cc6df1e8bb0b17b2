//! The entrance for `#[attributes]`: what a domain knows of a caller, for access rules.

use std::sync::Arc;

use futures_util::future::BoxFuture;

use super::operation::{Handler, Operation, Place};
use super::pipeline;
use crate::actor::Actor;
use crate::content::Reply;
use crate::rights::Rights;
use crate::session::Session;
use crate::shared::Shared;
use crate::{Attributes, Caller, Result};

/// What `#[attributes]` registers.
pub struct Provider {
    /// The function's name.
    pub name: &'static str,
    /// Runs the function.
    pub load: for<'a> fn(&'a mut Session) -> BoxFuture<'a, Result<Attributes>>,
}

inventory::collect!(Provider);

pub(super) async fn load(
    shared: &Arc<Shared>,
    provider: &Provider,
    caller: &Caller,
) -> Result<Attributes> {
    let mut loader = Loader { provider, loaded: Attributes::new() };
    let operation = Operation::new(shared, provider.name, Place::Global, Rights::READ, &mut loader);
    pipeline::run_to_end(shared, Actor::member(caller, None), operation).await?;
    Ok(loader.loaded)
}

struct Loader<'a> {
    provider: &'a Provider,
    loaded: Attributes,
}

impl Handler for Loader<'_> {
    fn run<'s>(&'s mut self, session: &'s mut Session) -> BoxFuture<'s, Result<Reply>> {
        Box::pin(async move {
            self.loaded = (self.provider.load)(session).await?;
            Ok(Reply::default())
        })
    }
}
