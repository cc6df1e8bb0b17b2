//! Connections, transactions, migrations and the SQL tree.
//!
//! This is the only crate that knows whether the database is SQLite or PostgreSQL. A domain
//! reaches data through the handle that the gate gives it.
//!
//! A [`Store`] hands out transactions ([`Tx`]), which run three kinds of query: a hand-written
//! [`Statement`], a [`tree`] that the list engine puts together, and a diesel [`report`].
//! [`Store::migrate`] brings the tables up to date, and [`draft`] writes the next migration.
//!
//! This crate serves Areaway's own. Its items are not promised, and may change in any release.

mod area_rows;
mod backoff;
mod backup;
mod connection;
mod describe;
mod dialect;
pub mod draft;
mod epoch;
mod error;
pub mod full_text;
mod health;
mod lexer;
mod lineage;
mod migrate;
mod migrations;
mod options;
mod pools;
mod postgres;
mod reach;
pub mod report;
mod sqlite;
mod statement;
mod store;
mod table;
mod text;
mod transaction;
pub mod tree;
mod value;

pub use backoff::Backoff;
pub use describe::{FoundColumn, FoundIndex, FoundKey, FoundTable};
pub use error::{Error, Result};
pub use lineage::Lineage;
pub use migrate::Schema;
pub use migrations::{Migration, Migrations};
pub use options::{Access, Options};
pub use pools::PoolUse;
pub use reach::Reach;
pub use statement::{Statement, batches};
pub use store::{Scoped, Store};
pub use table::{Column, Content, Index, Table};
pub use text::{fold, unaccent};
pub use transaction::Tx;
pub use value::{FromRow, Kind, Stored, Value};
