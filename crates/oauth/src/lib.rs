//! The built-in OAuth 2.1 provider and gateway mode.
//!
//! [`Provider`] signs people in and issues tokens. [`Gateway`] stands in front of an external
//! provider instead, and [`ExternalSignIn`] signs people in to the staff pages at such a provider.
//! All keep their state in the database, so any replica can take any step.
//! Nothing is stored for a request until a person has signed in, except for throttles and
//! registrations, which are bounded.
//!
//! This crate serves Areaway's own. Its items are not promised, and may change in any release.

mod authorization;
mod clients;
mod cookies;
mod external;
mod failure;
mod gateway;
mod known_browsers;
mod outbound;
mod params;
mod provider;
mod routes;
mod secrets;
mod settings;
mod shares;
mod tables;
mod throttle;

pub use areaway_core::host::Rotation;
pub use external::{ExternalProvider, ExternalSignIn};
pub use gateway::Gateway;
pub use provider::{Attendance, NamedToken, Provider, SIGNING_KEYS};
pub use settings::{CompanySettings, NamedClient, PageSettings, SignInSettings, Site};
pub use tables::MIGRATIONS;
