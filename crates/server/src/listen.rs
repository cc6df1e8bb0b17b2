//! The accept loop. axum's own sets no time limit on a request's head, nor on draining.

use std::net::SocketAddr;
use std::pin::pin;
use std::time::Duration;

use axum::Router;
use axum::extract::ConnectInfo;
use axum::http::Request;
use axum::serve::Listener;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tower::ServiceExt;

use crate::HttpSettings;

const LINGER: Duration = Duration::from_secs(5);

/// Serves until `stop` is cancelled, then lets the requests in progress finish.
///
/// Handlers can extract `ConnectInfo<SocketAddr>`.
pub async fn serve(
    mut listener: TcpListener,
    router: Router,
    settings: &HttpSettings,
    stop: CancellationToken,
) {
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new());
    http.header_read_timeout(Duration::from_secs(settings.idle_seconds.get()));
    let connections = TaskTracker::new();
    while let Some(accepted) = stop.run_until_cancelled(Listener::accept(&mut listener)).await {
        connections.spawn(converse(accepted, http.clone(), router.clone(), stop.child_token()));
    }
    drop(listener);
    connections.close();
    let patience = Duration::from_secs(settings.drain_seconds);
    if tokio::time::timeout(patience, connections.wait()).await.is_err() {
        tracing::warn!(connections = connections.len(), "stopping with requests unanswered");
    }
}

async fn converse(
    (mut stream, peer): (TcpStream, SocketAddr),
    http: http1::Builder,
    router: Router,
    stop: CancellationToken,
) {
    if let Err(error) = stream.set_nodelay(true) {
        tracing::debug!(%error, "cannot set TCP_NODELAY");
    }
    let service = router.map_request(move |mut request: Request<Incoming>| {
        request.extensions_mut().insert(ConnectInfo(peer));
        request
    });
    let service = TowerToHyperService::new(service);
    let ended = {
        let mut connection = pin!(http.serve_connection(TokioIo::new(&mut stream), service));
        match stop.run_until_cancelled(connection.as_mut()).await {
            Some(ended) => ended,
            None => {
                connection.as_mut().graceful_shutdown();
                connection.await
            }
        }
    };
    if let Err(error) = ended {
        return tracing::debug!(%error, "a connection ended early");
    }
    // A client that is still sending a refused body would get a reset in place of the refusal.
    let discard = async { tokio::io::copy(&mut stream, &mut tokio::io::sink()).await };
    stop.run_until_cancelled(tokio::time::timeout(LINGER, discard)).await;
}
