use anyhow::ensure;
use areaway_server::Address;
use areaway_store::Access;

use crate::Result;
use crate::config::Config;
use crate::database::Database;
use crate::demo::Seeded;
use crate::installation::Fact;
use crate::product::Product;
use crate::server::Server;
use crate::serving::until_stopped;

pub(super) const SUPERUSER: &str = "the database role is a superuser or has BYPASSRLS, so \
    row-level security would not keep areas apart; connect as an ordinary role, or accept that \
    with allow_database_superuser = true";

pub(super) const MASTER_KEY_NEEDED: &str = "a server that other machines can reach needs a master \
    key, or whoever reads the database or a backup could sign in as anyone; set AREAWAY_MASTER_KEY \
    to the one that this database already has, or else to the output of `openssl rand -base64 32`, \
    and keep a copy apart from your backups";

pub(super) async fn run(product: Product, config: &Config) -> Result<String> {
    let listener = config.bind().await?;
    // A mistake in the address should not leave a new data folder behind.
    let address = config.address(listener.local_addr()?)?;
    ensure!(!lacks_master_key(config, &address), MASTER_KEY_NEEDED);
    let database = Database::connect(config, Access::Create).await?;
    // Before migrating, or the tables would belong to the role that is refused.
    if database.store.bypasses_row_security().await? {
        ensure!(may_bypass_row_security(config, &address), SUPERUSER);
    }
    // Before migrating too, so that a wrong master key changes nothing.
    database.keyring.check().await?;
    database.migrate().await?;
    ensure!(
        Seeded::load(&database.store).await?.is_none(),
        "this is a demo's database, whose passwords were printed; \
         run `demo` on it, or give `serve` another --data-dir or --database-url"
    );
    let server = Server::open(product, config, database, &listener).await?;
    until_stopped(&server, config, listener, "").await
}

pub(super) fn may_bypass_row_security(config: &Config, address: &Address) -> bool {
    config.allow_database_superuser || is_trial(config, address)
}

pub(super) fn lacks_master_key(config: &Config, address: &Address) -> bool {
    config.master_key.is_none() && !is_trial(config, address)
}

/// A server that only this machine can reach is someone's trial.
fn is_trial(config: &Config, address: &Address) -> bool {
    config.listens_on_loopback() && address.is_loopback()
}
