//! Each IP address's share of the sign-in routes, which anyone may call without a token.
//!
//! Visitors whose address is unknown share one, so that they leave room for the MCP endpoint.
//! The browsers that have signed in to an account share another, which strangers cannot use up.

use std::pin::pin;
use std::time::Duration;

use areaway_core::host::Places;
use areaway_store::Store;
use areaway_web::Visitor;
use areaway_web::host::is_from_browser;
use axum::body::{Body, Bytes};
use axum::extract::{FromRequest, Request, State};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use ipnet::IpNet;

use crate::SignInSettings;
use crate::failure::{Failure, Shown};
use crate::known_browsers::KnownBrowsers;

/// A request that takes longer is waiting for something other than the database, such as a
/// provider or its turn to try a password. It must not hold up the others from its address.
const LONGEST_TURN: Duration = Duration::from_millis(250);

/// What a request is counted under.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Source {
    Network(Option<IpNet>),
    Account(String),
}

#[derive(Clone)]
pub(crate) struct AddressShares {
    limit: usize,
    /// Past these places a request is refused.
    requests: Places<Source>,
    /// Past these it waits. They stand for a quarter of the database connections.
    turns: Places<Source>,
    known_browsers: Option<KnownBrowsers>,
}

impl AddressShares {
    pub(crate) fn new(store: &Store, settings: &SignInSettings) -> Self {
        let limit = settings.requests_per_address.get();
        Self {
            limit,
            requests: Places::new(limit),
            turns: Places::new(store.pool_size().div_ceil(4)),
            known_browsers: None,
        }
    }

    pub(crate) fn apart_from(self, known_browsers: KnownBrowsers) -> Self {
        Self { known_browsers: Some(known_browsers), ..self }
    }

    fn source(&self, visitor: Visitor, request: &Request) -> Source {
        match self.known_browsers.as_ref().and_then(|known| known.account(request.headers())) {
            Some(account) => Source::Account(account.to_owned()),
            None => Source::Network(visitor.network()),
        }
    }

    fn refusal(&self, request: &Request) -> Response {
        let text = format!(
            "Your network has too many sign-in requests in progress (requests_per_address = {}). \
             Try again in a moment.",
            self.limit
        );
        let failure = Failure::too_many(text, 1);
        if is_from_browser(request.headers()) {
            Shown::from(failure).into_response()
        } else {
            failure.into_response()
        }
    }
}

/// The middleware.
pub(crate) async fn within_share(
    State(shares): State<AddressShares>,
    visitor: Visitor,
    request: Request,
    next: Next,
) -> Response {
    // A slow sender holds no place. The server counts its connection as idle, and can replace it.
    let request = match with_whole_body(request).await {
        Ok(request) => request,
        Err(refusal) => return refusal.into_response(),
    };
    let source = shares.source(visitor, &request);
    let Some(_in_progress) = shares.requests.try_take(source.clone()) else {
        return shares.refusal(&request);
    };
    let turn = shares.turns.take(source).await;
    let mut response = pin!(next.run(request));
    if let Ok(response) = tokio::time::timeout(LONGEST_TURN, &mut response).await {
        return response;
    }
    drop(turn);
    response.await
}

async fn with_whole_body(request: Request) -> Result<Request, impl IntoResponse> {
    let (head, body) = request.into_parts();
    // The head carries the limit on the body's size.
    let bytes = Bytes::from_request(Request::from_parts(head.clone(), body), &()).await;
    bytes.map(|bytes| Request::from_parts(head, Body::from(bytes)))
}
