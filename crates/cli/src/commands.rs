//! The commands. Each returns what it prints.

mod area;
mod audit;
mod backup;
pub(crate) mod doctor;
mod files;
mod hand_over;
mod jobs;
mod keys;
mod operator;
mod scim;
mod serve;
mod server;
mod service_user;
mod table;
mod token;
mod tools;
mod user;

use std::path::PathBuf;

use anyhow::{Context, bail};
use clap::{Parser, Subcommand};

use self::backup::EarlierAccess;
use crate::Result;
use crate::config::{Config, Flags};
use crate::database::Database;
use crate::demo::{self, Story};
use crate::draft::{DraftAnswers, draft_migration};
use crate::product::Product;

/// An MCP server through which assistants act as the signed-in person.
#[derive(Parser)]
pub(crate) struct CommandLine {
    #[command(subcommand)]
    pub(crate) command: Command,
    #[command(flatten)]
    flags: Flags,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Migrate the database, then serve
    Serve,
    /// Serve seeded data, and print how to connect
    Demo,
    /// Be the MCP server that the demo puts behind the gate
    #[command(hide = true)]
    DemoServer,
    /// Bring the database up to date, or draft a domain's next migration
    Migrate {
        /// Touch no database: write the SQL that DOMAIN's lists still need, as migration NAME
        #[arg(long, num_args = 2, value_names = ["DOMAIN", "NAME"])]
        draft: Option<Vec<String>>,
        /// The domain's crate, whose `migrations` directory gets the draft
        #[arg(long, value_name = "DIR", default_value = ".", requires = "draft")]
        crate_dir: PathBuf,
        #[command(flatten)]
        answers: DraftAnswers,
    },
    /// Copy the database and the files into a new directory. The server may keep running
    Backup {
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
    /// Load a backup into an empty database, and its files into the configured storage
    Restore {
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// Leave tokens, sessions and links working. Only for a backup made after the servers stopped
        #[arg(long)]
        keep_access: bool,
    },
    /// After a restore with other tools, and before a server starts: end every token, session and link
    AfterRestore,
    /// Move the installation to another file storage
    #[command(subcommand)]
    Files(files::Command),
    /// Add, list and disable users, and set their attributes
    #[command(subcommand)]
    User(user::Command),
    /// Add and list the accounts of scripts, and give them tokens
    #[command(subcommand)]
    ServiceUser(service_user::Command),
    /// Create, list, export and delete areas, and add and remove members
    #[command(subcommand)]
    Area(area::Command),
    /// Let an identity provider manage users and groups
    #[command(subcommand)]
    Scim(scim::Command),
    /// Print a token of the built-in provider, or list or revoke such tokens
    Token(token::Command),
    /// Rotate and encrypt the server's keys and secrets
    #[command(subcommand)]
    Keys(keys::Command),
    /// Check the configuration, database, services and provider, or say why a token is refused
    Doctor(doctor::Command),
    /// List the MCP servers and APIs behind the gate, and review and approve their tools
    #[command(subcommand)]
    Server(server::Command),
    /// Verify and export the audit log
    #[command(subcommand)]
    Audit(audit::Command),
    /// Print the linked tools
    Tools(tools::Command),
    /// List the failed, queued and scheduled jobs, or retry one
    Jobs {
        #[command(subcommand)]
        command: Option<jobs::Command>,
    },
}

impl CommandLine {
    pub(crate) fn config(&self, demo_server: Option<&str>) -> Result<Config> {
        match self.command {
            Command::Demo => Config::load_for_demo(&self.flags, demo_server),
            _ => Config::load(&self.flags),
        }
    }
}

impl Command {
    pub(crate) fn serves(&self) -> bool {
        matches!(self, Self::Serve | Self::Demo)
    }

    /// An operator must read a review closely, so nothing routine is printed around it.
    pub(crate) fn log_filter(&self) -> &'static str {
        if matches!(self, Self::Server(_)) { "warn" } else { "info" }
    }

    pub(crate) async fn run(
        self,
        product: Product,
        config: Config,
        story: Option<Story>,
    ) -> Result<String> {
        match self {
            Self::Serve => serve::run(product, &config).await,
            Self::Demo => {
                demo::run(product, &config, story.context("this server has no demo")?).await
            }
            Self::DemoServer => bail!("this server's demo has no upstream server"),
            Self::Migrate { draft: Some(names), crate_dir, answers } => {
                draft_migration(&names[0], &names[1], &crate_dir, &answers).await
            }
            Self::Migrate { draft: None, answers, .. } => {
                // Or it would migrate the real database, which is not what was meant.
                anyhow::ensure!(answers.arguments().is_empty(), "those options need --draft");
                Database::open(&config).await.map(|_| "The database is up to date.\n".into())
            }
            Self::Audit(command) => command.run(&config).await,
            Self::Backup { folder } => backup::back_up(&config, &folder).await,
            Self::Restore { folder, keep_access } => {
                let access = if keep_access { EarlierAccess::Keep } else { EarlierAccess::End };
                backup::restore(&config, &folder, access).await
            }
            Self::AfterRestore => backup::end_restored_access(&config).await,
            Self::Files(command) => command.run(&config).await,
            Self::User(command) => command.run(&config).await,
            Self::ServiceUser(command) => command.run(&config).await,
            Self::Area(command) => command.run(&config).await,
            Self::Scim(command) => command.run(&config).await,
            Self::Token(command) => command.run(&config).await,
            Self::Keys(command) => command.run(&config).await,
            Self::Doctor(command) => command.run(&config).await,
            Self::Server(command) => command.run(product, &config).await,
            Self::Tools(command) => command.run(&config),
            Self::Jobs { command } => command.unwrap_or_default().run(&config).await,
        }
    }
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    /// Otherwise clap checks a command only when someone runs it.
    #[test]
    fn every_command_is_well_formed() {
        super::CommandLine::command().debug_assert();
    }
}
