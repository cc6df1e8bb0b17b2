use anyhow::{Context, Error, ensure};
use areaway_core::host::{Directory, User};
use areaway_oauth::Provider;
use clap::{Args, Subcommand};
use serde_json::Value;

use super::table::table;
use super::{hand_over, service_user};
use crate::config::Config;
use crate::database::Database;
use crate::password::random_password;
use crate::{Result, sign_in};

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Add a user. With the built-in provider they get a password, which is printed
    Add {
        email: String,
        /// The name that colleagues see
        #[arg(long)]
        name: Option<String>,
        #[command(flatten)]
        password: Password,
    },
    /// Give a user a new password, which is printed. It ends their connections and tokens
    Password {
        email: String,
        #[command(flatten)]
        password: Password,
    },
    /// List the users
    List,
    /// Refuse a user from their next call on, and end their connections and tokens
    Disable { email: String },
    /// Let a disabled user in again
    Enable { email: String },
    /// Give a leaver's open work, and their service users, to someone else
    HandOver(hand_over::Command),
    /// Give a user an attribute for access rules, such as their department
    SetAttribute {
        email: String,
        name: String,
        /// One value, or several for a list
        #[arg(required = true, value_name = "VALUE")]
        values: Vec<String>,
    },
    /// Disable a user and erase their name and email address. Their actions remain in the audit log
    Erase {
        email: String,
        /// Confirm that it cannot be undone
        #[arg(long)]
        yes: bool,
    },
    /// Take an attribute away
    UnsetAttribute { email: String, name: String },
    /// List the attributes that were set for a user
    Attributes { email: String },
    /// Let a user run the server from the console, or as an auditor only read there
    Operator(super::operator::Command),
}

// clap would give it a group of its name, and the `Password` command has that one already.
#[derive(Args)]
#[group(skip)]
pub(crate) struct Password {
    /// Read the password from standard input instead
    #[arg(long)]
    password_stdin: bool,
}

impl Command {
    pub(super) async fn run(self, config: &Config) -> Result<String> {
        let database = match self {
            Self::Add { .. } => Database::open(config).await?,
            Self::List | Self::Attributes { .. } => Database::look(config).await?,
            _ => Database::existing(config).await?,
        };
        let issuer = sign_in::served_issuer(config, &database).await?;
        let config = &Config { issuer, ..config.clone() };
        let directory = &database.directory;
        match self {
            Self::Add { email, name, password } => {
                let known = directory.user_by_email(&email).await.map_err(Error::msg)?;
                ensure!(known.is_none(), "{email} exists; `user password` sets their password");
                let wanted = password.password_stdin || config.has_passwords();
                let password = wanted.then(|| password.choose(config)).transpose()?;
                if password.is_some() {
                    // Or a missing master key would leave a user who has no password.
                    database.keyring.check().await?;
                }
                let user = directory.add_user(&email, name.as_deref()).await.map_err(Error::msg)?;
                let mut report = format!("Added {email} as {}.\n", user.id);
                if let Some(password) = password {
                    report += &password.set(config, &database, &user).await?;
                }
                Ok(report)
            }
            Self::Password { email, password } => {
                let password = password.choose(config)?;
                password.set(config, &database, &find(directory, &email).await?).await
            }
            Self::List => {
                let rows = directory.users().await.map_err(Error::msg)?.into_iter().map(|user| {
                    let status = if user.disabled { "disabled" } else { "active" };
                    let [email, name] = [user.email, user.name].map(Option::unwrap_or_default);
                    [user.id.to_string(), email, name, status.into()]
                });
                Ok(table(["ID", "EMAIL", "NAME", "STATUS"], rows))
            }
            Self::Operator(command) => command.run(directory).await,
            Self::SetAttribute { email, name, values } => {
                let user = find(directory, &email).await?;
                let value = attribute_value(&values)?;
                let report = format!("The {name} of {email} is {value} from their next call on.\n");
                directory.set_attribute(user.id, &name, value).await.map_err(Error::msg)?;
                Ok(report)
            }
            Self::Erase { email, yes } => {
                let user = find(directory, &email).await?;
                // Only its name shows in the audit log that it was no person.
                let is_service = directory.is_service_user(user.id).await.map_err(Error::msg)?;
                ensure!(!is_service, "{email} is a service user; `user disable` stops it");
                ensure!(
                    yes,
                    "this disables {email} and permanently erases their name and email address, \
                     also in the audit log; confirm with --yes"
                );
                erase(&database, &user).await
            }
            Self::UnsetAttribute { email, name } => {
                let user = find(directory, &email).await?;
                directory.set_attribute(user.id, &name, Value::Null).await.map_err(Error::msg)?;
                Ok(format!("Removed the {name} of {email}.\n"))
            }
            Self::Attributes { email } => {
                let user = find(directory, &email).await?;
                let attributes = directory.attributes(user.id).await.map_err(Error::msg)?;
                let rows = attributes.into_iter().map(|(name, value)| [name, value.to_string()]);
                Ok(table(["NAME", "VALUE"], rows))
            }
            Self::HandOver(command) => command.run(config, &database).await,
            Self::Disable { email } => disable(directory, &email).await,
            Self::Enable { email } => {
                let user = find(directory, &email).await?;
                directory.set_disabled(user.id, false).await.map_err(Error::msg)?;
                if !user.disabled {
                    return Ok(format!("{email} is enabled already.\n"));
                }
                Ok(format!("Enabled {email}. They must sign in again from each app.\n"))
            }
        }
    }
}

/// Values stay text. A rule that compares one with a field reads it as that field's type.
fn attribute_value(values: &[String]) -> Result<Value> {
    let values: Vec<&str> = values.iter().map(|value| value.trim()).collect();
    ensure!(!values.contains(&""), "a value is empty; `user unset-attribute` removes an attribute");
    Ok(match values[..] {
        [only] => only.into(),
        _ => values.into(),
    })
}

async fn disable(directory: &Directory, who: &str) -> Result<String> {
    let user = find(directory, who).await?;
    directory.set_disabled(user.id, true).await.map_err(Error::msg)?;
    let mut report = format!("Disabled {who}, and ended their connections and tokens.\n");
    for area in directory.areas_without_admin(user.id).await.map_err(Error::msg)? {
        report += &format!(
            "They were the only admin of {area:?}, which now has none. Name another with \
             `area add-member --role admin`.\n"
        );
    }
    for service in service_user::owned_by(directory, user.id).await? {
        report += &format!(
            "They own the service user {:?}, whose tokens have ended too. Name another owner with \
             `service-user set-owner`, then make a new token.\n",
            service.name
        );
    }
    Ok(report)
}

async fn erase(database: &Database, user: &User) -> Result<String> {
    let Database { directory, registry, .. } = database;
    let log = database.audit_log();
    log.load_key().await.map_err(Error::msg)?;
    // By their id, so that the report does not repeat what was erased.
    let disabled = disable(directory, &user.id.to_string()).await?;
    let events = directory.erase_user(user.id, &log, registry).await.map_err(Error::msg)?;
    Ok(format!(
        "{disabled}Erased their name and email address. Audit events changed: {events}.\n\
         Contacts, signatures, files and text that people wrote are as they were, and so are backups.\n"
    ))
}

struct Chosen {
    password: String,
    report: String,
}

impl Password {
    fn choose(&self, config: &Config) -> Result<Chosen> {
        ensure!(config.has_passwords(), "as configured, nobody signs in here with a password");
        if !self.password_stdin {
            let password = random_password()?;
            return Ok(Chosen { report: format!("Password: {password}\n"), password });
        }
        let password = std::io::stdin().lines().next().context("standard input is empty")??;
        Provider::check_password(&password).map_err(Error::msg)?;
        Ok(Chosen { password, report: "The password is set.\n".into() })
    }
}

impl Chosen {
    async fn set(self, config: &Config, database: &Database, user: &User) -> Result<String> {
        let provider = sign_in::for_operator(config, database).await?;
        provider.set_password(user.id, &self.password).await.map_err(Error::msg)?;
        Ok(self.report)
    }
}

/// Takes an id too, since an external provider need not give an address, or a service user's name.
pub(super) async fn find(directory: &Directory, who: &str) -> Result<User> {
    let found = match who.parse() {
        Ok(id) => directory.user(id).await.map_err(Error::msg)?,
        Err(_) if who.contains('@') => directory.user_by_email(who).await.map_err(Error::msg)?,
        Err(_) => match directory.service_user_by_name(who).await.map_err(Error::msg)? {
            Some(service) => directory.user(service.id).await.map_err(Error::msg)?,
            None => None,
        },
    };
    found.with_context(|| {
        format!("there is no user {who}; see `user list`, or check --data-dir and --database-url")
    })
}
