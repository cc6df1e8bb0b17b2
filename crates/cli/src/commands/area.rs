mod delete;
mod export;
mod rows;

use std::path::PathBuf;

use anyhow::{Error, bail, ensure};
use areaway_core::Role;
use areaway_core::host::{Directory, User};
use areaway_store::{Reach, Store, sql};
use clap::Subcommand;
use uuid::Uuid;

use super::table::table;
use super::user;
use crate::Result;
use crate::config::Config;
use crate::database::Database;

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Create an area with its first admin, and print its id
    Create {
        name: String,
        /// The admin's email address; they are added as a user if need be
        #[arg(long, value_name = "EMAIL")]
        admin: String,
    },
    /// List the areas
    List,
    /// Add someone to an area
    AddMember {
        /// The area's id or name
        area: String,
        /// The member's email address, or a service user's name. A new email address adds a user
        email: String,
        /// viewer, member or admin [default: the role that they have, or member]
        #[arg(long)]
        role: Option<Role>,
    },
    /// Remove someone from an area, from their next call on
    RemoveMember {
        /// The area's id or name
        area: String,
        /// The member's email address or id
        email: String,
    },
    /// Write an area's records and files into a new directory. The server may keep running
    Export {
        /// The area's id or name
        area: String,
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
    /// Delete an area permanently, with its records, its files and its audit log
    Delete {
        /// The area's id or name
        area: String,
        /// Confirm that it cannot be undone
        #[arg(long)]
        yes: bool,
    },
}

impl Command {
    pub(super) async fn run(self, config: &Config) -> Result<String> {
        let database = match self {
            Self::Create { .. } => Database::open(config).await?,
            Self::List => Database::look(config).await?,
            Self::Export { .. } => Database::up_to_date(config).await?,
            _ => Database::existing(config).await?,
        };
        let directory = database.directory.clone();
        match self {
            Self::Create { name, admin } => {
                let admin = find_or_add(&directory, &admin).await?;
                Ok(format!(
                    "{}\n",
                    directory.create_area(&name, admin.id).await.map_err(Error::msg)?
                ))
            }
            Self::List => {
                let areas = directory.areas().await.map_err(Error::msg)?.into_iter();
                Ok(table(["ID", "NAME"], areas.map(|(id, name)| [id.to_string(), name])))
            }
            Self::AddMember { area, email, role } => {
                let id = find(&directory, &area).await?;
                let user = find_or_add(&directory, &email).await?.id;
                let role = role_to_give(&database.store, id, user, role).await?;
                let notes = directory.add_member(id, user, role).await.map_err(Error::msg)?;
                Ok(report(format!("{email} is in {area} as {role}."), notes))
            }
            Self::RemoveMember { area, email } => {
                let id = find(&directory, &area).await?;
                let user = user::find(&directory, &email).await?.id;
                let notes = directory.remove_member(id, user).await.map_err(Error::msg)?;
                Ok(report(format!("Removed {email} from {area}."), notes))
            }
            Self::Export { area, folder } => {
                let id = find(&directory, &area).await?;
                export::export(config, &database, id, &folder).await
            }
            Self::Delete { area, yes } => {
                let id = find(&directory, &area).await?;
                ensure!(
                    yes,
                    "this permanently deletes the area {id}, with its records, its files and its \
                     audit log; keep a copy with `area export`, and confirm with --yes"
                );
                delete::delete(config, &database, id).await
            }
        }
    }
}

fn report(outcome: String, notes: Vec<String>) -> String {
    [outcome].into_iter().chain(notes).map(|line| line + "\n").collect()
}

async fn role_to_give(store: &Store, area: Uuid, user: Uuid, asked: Option<Role>) -> Result<Role> {
    let mut tx = store.read(Reach::Area(area)).await?;
    let held = "SELECT role FROM members WHERE area_id = $1 AND user_id = $2";
    let held: Option<(String,)> = tx.one(sql!(held, area, user)).await?;
    let role = asked.or(held.and_then(|(role,)| role.parse().ok())).unwrap_or(Role::Member);
    let admins =
        "SELECT user_id FROM members WHERE area_id = $1 AND role = 'admin' AND status = 'active'";
    let admins: Vec<(Uuid,)> = tx.all(sql!(admins, area)).await?;
    ensure!(
        role == Role::Admin || admins != [(user,)],
        "this is the area's last admin; give someone else `--role admin` first"
    );
    Ok(role)
}

async fn find_or_add(directory: &Directory, who: &str) -> Result<User> {
    let is_service = directory.service_user_by_name(who).await.map_err(Error::msg)?.is_some();
    if is_service || who.parse::<Uuid>().is_ok() {
        return user::find(directory, who).await;
    }
    directory.add_user(who, None).await.map_err(Error::msg)
}

pub(super) async fn find(directory: &Directory, wanted: &str) -> Result<Uuid> {
    let mut areas = directory.areas().await.map_err(Error::msg)?;
    areas.retain(|(id, name)| wanted.parse() == Ok(*id) || name == wanted);
    match areas.as_slice() {
        [(id, _)] => Ok(*id),
        [] => bail!("there is no area `{wanted}`; `area list` shows which there are"),
        _ => bail!("several areas are named `{wanted}`; give the id that `area list` shows"),
    }
}
