use anyhow::ensure;
use areaway_server::Address;
use areaway_store::Access;
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;

use crate::Result;
use crate::config::Config;
use crate::database::Database;
use crate::demo::Seeded;
use crate::installation::{Fact, LastAddress};
use crate::server::{Product, Server};
use crate::storage::Storage;

pub(super) const SUPERUSER: &str = "the database role is a superuser or has BYPASSRLS, so \
    row-level security would not keep areas apart; connect as an ordinary role, or accept that \
    with allow_database_superuser = true";

pub(super) async fn run(product: Product, config: &Config) -> Result<String> {
    let listener = config.bind().await?;
    // A mistake in the address should not leave a new data folder behind.
    let address = config.address(listener.local_addr()?)?;
    let database = Database::connect(config, Access::Create).await?;
    // Before migrating, or the tables would belong to the role that is refused.
    if database.store.bypasses_row_security().await? {
        ensure!(may_bypass_row_security(config, &address), SUPERUSER);
    }
    database.migrate().await?;
    ensure!(
        Seeded::load(&database.store).await?.is_none(),
        "this is a demo's database, whose passwords were printed; \
         run `demo` on it, or give `serve` another --data-dir or --database-url"
    );
    let server = Server::open(product, config, database, &listener).await?;
    until_stopped(&server, config, listener, "").await
}

/// A server that only this machine can reach is someone's trial.
pub(super) fn may_bypass_row_security(config: &Config, address: &Address) -> bool {
    config.allow_database_superuser || (config.listens_on_loopback() && address.is_loopback())
}

/// Prints `greeting`, then serves and works until SIGTERM or Ctrl-C.
pub(crate) async fn until_stopped(
    server: &Server,
    config: &Config,
    listener: TcpListener,
    greeting: &str,
) -> Result<String> {
    // SQLite has no replicas.
    if server.gate.store().is_postgres()
        && let Some(storage) = Storage::open(config)?
    {
        storage.claim(server.gate.store(), server.gate.registry()).await?;
    }
    if let Some(metrics) = config.bind_metrics().await? {
        tracing::info!(listen = %metrics.local_addr()?, "serving metrics");
        server.serve_metrics(metrics);
    }
    let (store, address) = (server.gate.store(), &server.address);
    let (public_url, base_path) = (address.public_url().into(), address.base_path().into());
    let (listen, issuer) = (config.listen().into(), config.issuer.clone());
    LastAddress { listen, public_url, base_path, issuer }.save(store).await?;
    let (stop, signal) = (CancellationToken::new(), stop_signal()?);
    tracing::info!(listen = %listener.local_addr()?, url = %address.resource(), "serving");
    crate::app::print(greeting)?;
    let watch = async {
        signal.await;
        tracing::info!("draining");
        stop.cancel();
        Ok(())
    };
    // Tasks of their own, so that both run on the runtime's workers.
    let (serving, working, stopped) = (server.clone(), server.clone(), stop.clone());
    let serving = tokio::spawn(async move { serving.serve(listener, stopped).await });
    let stopped = stop.clone();
    let working = tokio::spawn(async move { working.work(stopped).await });
    tokio::try_join!(serving, working, watch)?;
    Ok(String::new())
}

#[cfg(unix)]
fn stop_signal() -> Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    // Log rotation, `systemctl reload` and a closed terminal all send it, and none means "stop".
    let mut hang_up = signal(SignalKind::hangup())?;
    Ok(async move {
        loop {
            tokio::select! {
                _ = terminate.recv() => break,
                _ = interrupt.recv() => break,
                _ = hang_up.recv() => {
                    tracing::info!("ignoring SIGHUP; a change of configuration needs a restart");
                }
            }
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { interrupt.recv().await.unwrap_or_default() })
}
