//! Connections, transactions, migrations and the SQL tree.
//!
//! This is the only crate that knows whether the database is SQLite or PostgreSQL. A domain
//! reaches data through the handle that the gate gives it.
//!
//! This crate serves Areaway's own. Its items are not promised, and may change in any release.

mod backup;
mod connection;
mod describe;
mod draft;
mod error;
pub mod full_text;
mod health;
mod migrate;
mod postgres;
pub mod report;
mod sqlite;
mod statement;
mod store;
mod table;
mod transaction;
pub mod tree;
mod value;

pub use describe::{FoundColumn, FoundTable};
pub use draft::Draft;
pub use error::{Error, Result};
pub use migrate::{Migration, Migrations, Schema};
pub use statement::{Statement, batches};
pub use store::{Access, Backoff, Options, PoolUse, Reach, Scoped, Store};
pub use table::{Column, Index, Table, fold, unaccent};
pub use transaction::Tx;
pub use value::{FromRow, Kind, Stored, Value};
