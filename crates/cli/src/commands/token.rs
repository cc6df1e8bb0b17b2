use std::time::Duration;

use anyhow::{Error, ensure};
use clap::Args;
use jiff::{Span, SpanRelativeTo};

use super::user;
use crate::config::Config;
use crate::database::Database;
use crate::{Result, sign_in};

#[derive(Args)]
pub(crate) struct Command {
    /// Whom the token speaks for
    #[arg(long, value_name = "EMAIL")]
    user: String,
    /// A scope to grant; repeat it for more [default: every linked scope]
    #[arg(long, num_args = 1..)]
    scope: Option<Vec<String>>,
    /// How long it works, such as 15m, 12h or 7d
    #[arg(long, default_value = "24h", value_parser = lifetime)]
    lifetime: Duration,
}

impl Command {
    pub(super) async fn run(self, config: &Config) -> Result<String> {
        let database = Database::existing(config).await?;
        let provider = sign_in::for_operator(config, &database).await?;
        let user = user::find(&database.directory, &self.user).await?;
        ensure!(!user.disabled, "{} is disabled; `user enable` lets them in again", self.user);
        let linked = database.registry.scopes();
        let listed = self.scope.as_ref().unwrap_or(&linked).join(" ");
        let scopes = listed.split([' ', ',']).filter(|scope| !scope.is_empty());
        let scopes: Vec<_> = scopes.map(str::to_owned).collect();
        for scope in &scopes {
            ensure!(
                linked.contains(scope),
                "`{scope}` is none of the scopes {}",
                linked.join(", ")
            );
        }
        let token = provider.mint(user.id, &scopes, self.lifetime).await.map_err(Error::msg)?;
        Ok(format!("{token}\n"))
    }
}

fn lifetime(text: &str) -> Result<Duration> {
    let span = text.parse::<Span>()?.to_duration(SpanRelativeTo::days_are_24_hours())?;
    ensure!(span.is_positive(), "it must be longer than zero");
    Ok(span.unsigned_abs())
}
