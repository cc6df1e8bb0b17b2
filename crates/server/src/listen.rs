//! The accept loop. axum's own sets no time limit on a request's head, nor on draining.

use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::ConnectInfo;
use axum::http::Request;
use axum::serve::Listener;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpStream};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tower::ServiceExt;

use crate::HttpSettings;
use crate::connections::{Connection, Connections};

const LINGER: Duration = Duration::from_secs(5);
/// hyper takes no smaller buffer.
const SMALLEST_BUFFER: usize = 8192;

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
    http.max_buf_size(settings.header_bytes.max(SMALLEST_BUFFER));
    let open = Connections::new(settings.connections.get() as usize);
    let connections = TaskTracker::new();
    while let Some(accepted) = stop.run_until_cancelled(Listener::accept(&mut listener)).await {
        let Some(place) = open.admit().await else {
            tracing::warn!("closed a new connection, since all of `http.connections` are busy");
            continue;
        };
        let replaced = place.replaced.clone();
        let talk = converse(accepted, place, http.clone(), router.clone(), stop.child_token());
        connections.spawn(replaced.run_until_cancelled_owned(talk));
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
    place: Arc<Connection>,
    http: http1::Builder,
    router: Router,
    stop: CancellationToken,
) {
    if let Err(error) = stream.set_nodelay(true) {
        tracing::debug!(%error, "cannot set TCP_NODELAY");
    }
    let service = service_fn(|mut request: Request<Incoming>| {
        request.extensions_mut().insert(ConnectInfo(peer));
        let busy = place.begin_request();
        let request = request.map(|body| busy.receiving(body));
        let answer = router.clone().oneshot(request);
        async move { answer.await.map(|response| response.map(|body| busy.until_sent(body))) }
    });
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
