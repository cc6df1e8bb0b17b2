//! The `demo` command: seeds a database once, then serves it and says how to connect.

mod greeting;
mod outsider;
mod seeded;
mod story;

use anyhow::{Context, Error, bail, ensure};
use futures_util::future::LocalBoxFuture;
use tokio::net::TcpListener;

pub(crate) use self::seeded::Seeded;
pub use self::story::{Demo, Person};
use crate::Result;
use crate::config::Config;
use crate::database::Database;
use crate::installation::Fact;
use crate::logging::quietly;
use crate::product::Product;
use crate::server::Server;
use crate::serving::until_stopped;

pub(crate) type Story = Box<dyn FnOnce(Demo) -> LocalBoxFuture<'static, Result<()>>>;

pub(crate) async fn run(product: Product, config: &Config, story: Story) -> Result<String> {
    let mut config = config.clone();
    config.default_to_outbox();
    config.default_to_own_seal();
    let config = &config;
    let listener = config.bind().await?;
    let bound = listener.local_addr()?;
    ensure!(
        config.gateway || (bound.ip().is_loopback() && config.address(bound)?.is_loopback()),
        "the demo serves only on loopback; add --gateway to reach it through a tunnel"
    );
    let database = Database::open(config).await?;
    let seeded = match Seeded::load(&database.store).await? {
        Some(seeded) if seeded.finished => seeded,
        Some(_) => bail!(
            "an earlier demo stopped while it was seeding; delete {} and any other database that \
             it was given",
            config.data_dir.display()
        ),
        None => {
            let unused = database.directory.users().await.map_err(Error::msg)?.is_empty();
            ensure!(unused, "this database is in use; the demo seeds only an empty one");
            seed(product, config, &listener, story).await?
        }
    };
    let server = Server::open(product, config, database, &listener).await?;
    let greeting = greeting::write(product, config, &server, &seeded).await?;
    until_stopped(&server, config, listener, &greeting).await
}

async fn seed(
    product: Product,
    config: &Config,
    listener: &TcpListener,
    story: Story,
) -> Result<Seeded> {
    // The story calls through the real gate, but must not depend on how the operator set it up.
    let mut config = config.clone();
    (config.issuer, config.core) = (None, Default::default());
    (config.core.rate_limit, config.core.self_service_areas) = (0, true);
    config.otlp_endpoint = None;
    config.servers = Default::default();
    // Its people are made up, so their mail stays in the outbox.
    config.services.remove("mail");
    config.default_to_outbox();
    // Nor do their contracts get the company's real seal.
    config.services.remove("seal");
    config.default_to_own_seal();
    let server = Server::open(product, &config, Database::open(&config).await?, listener).await?;
    let store = server.gate.store().clone();
    Seeded::default().save(&store).await?;
    let demo = Demo::new(server, config.data_dir)?;
    // A line for each of the story's calls would bury the greeting.
    quietly(story(demo.clone())).await.context("the demo's story failed")?;
    let seeded = Seeded { finished: true, ..demo.seeded().clone() };
    seeded.save(&store).await?;
    Ok(seeded)
}
