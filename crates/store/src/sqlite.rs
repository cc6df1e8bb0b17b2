//! Connecting, binding and decoding on SQLite. Everything here blocks.
//!
//! Ids and dates are stored as text, and timestamps as microseconds since 1970.

use std::num::NonZeroU32;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use diesel::connection::{DefaultLoadingMode, LoadConnection, SimpleConnection};
use diesel::query_builder::{AstPass, QueryFragment};
use diesel::row::{Field, Row};
use diesel::serialize::{self, IsNull, Output, ToSql};
use diesel::sqlite::{ProgressDecision, Sqlite, SqliteValue};
use diesel::{Connection, QueryResult, SqliteConnection, sql_types as sql};
use jiff::Timestamp;
use serde_json::Value as Json;

use crate::statement::{Bind, cells};
use crate::{Access, Error, Kind, Result, Statement, Value};

const STEPS_BETWEEN_CHECKS: NonZeroU32 = NonZeroU32::new(10_000).unwrap();

/// SQLite runs on this machine's cores, so more readers than they can serve would only take memory.
pub(crate) fn usual_readers() -> usize {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    (2 * cores).clamp(4, 16)
}

/// SQLite would create a missing file whatever the access, and let everyone read the signing keys.
pub(crate) fn find_or_create(path: &Path, access: Access) -> Result<()> {
    if access != Access::Create && !path.try_exists()? {
        return Err(Error::Missing(path.display().to_string()));
    }
    let mut options = std::fs::OpenOptions::new();
    // Its side files copy this mode.
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    // Either the file exists, or connecting says why it cannot.
    options.write(true).create_new(true).open(path).ok();
    Ok(())
}

/// What a connection is for.
#[derive(Clone, Copy)]
pub(crate) enum Role {
    Reader,
    Writer,
    /// A writer that never commits, and so leaves the journal mode of the file as it is.
    DryRunWriter,
    /// A writer that checks no foreign keys. With them, dropping a table in order to rebuild it
    /// would be refused, or would delete the rows that point to it.
    Migrator,
}

pub(crate) fn connect(
    path: &Path,
    role: Role,
    interrupt: Arc<AtomicBool>,
) -> Result<SqliteConnection> {
    let mut connection = SqliteConnection::establish(&path.to_string_lossy())
        .map_err(|error| Error::Unavailable(format!("{}: {error}", path.display())))?;
    let pragmas = match role {
        // A small cache, since each write empties every reader's, and the system keeps one for all.
        Role::Reader => "PRAGMA query_only = ON; PRAGMA cache_size = -512",
        Role::Writer => {
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON"
        }
        Role::DryRunWriter => "PRAGMA foreign_keys = ON",
        Role::Migrator => "PRAGMA synchronous = FULL; PRAGMA foreign_keys = OFF",
    };
    connection.batch_execute(&format!("PRAGMA busy_timeout = 10000; {pragmas}"))?;
    connection.on_progress(STEPS_BETWEEN_CHECKS, move || {
        if interrupt.load(Ordering::Relaxed) {
            ProgressDecision::Interrupt
        } else {
            ProgressDecision::Continue
        }
    });
    Ok(connection)
}

/// In WAL mode even an idle connection holds a shared lock on the file, which this one runs into.
pub(crate) fn is_open_elsewhere(path: &Path) -> Result<bool> {
    let mut connection = SqliteConnection::establish(&path.to_string_lossy())
        .map_err(|error| Error::Unavailable(format!("{}: {error}", path.display())))?;
    let lock = "PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK";
    match connection.batch_execute(lock).map_err(Error::from) {
        Ok(()) => Ok(false),
        Err(Error::Conflict) => Ok(true),
        Err(error) => Err(error),
    }
}

// diesel wants the declared type to match the value, which is written the same way for both.
impl ToSql<sql::BigInt, Sqlite> for Bind {
    fn to_sql<'b>(&'b self, out: &mut Output<'b, '_, Sqlite>) -> serialize::Result {
        ToSql::<sql::Text, Sqlite>::to_sql(self, out)
    }
}

impl ToSql<sql::Text, Sqlite> for Bind {
    fn to_sql<'b>(&'b self, out: &mut Output<'b, '_, Sqlite>) -> serialize::Result {
        match self {
            Bind::One(Value::Text(text)) => out.set_value(text.as_str()),
            Bind::One(value) => match cell(value) {
                Json::String(text) => out.set_value(text),
                number => match number.as_i64() {
                    Some(number) => out.set_value(number),
                    None => return Ok(IsNull::Yes),
                },
            },
            Bind::Many(_, values) => {
                out.set_value(values.iter().map(cell).collect::<Json>().to_string());
            }
        }
        Ok(IsNull::No)
    }
}

/// A value as it is stored: a null, an integer or text.
fn cell(value: &Value) -> Json {
    match value {
        Value::Null(_) => Json::Null,
        Value::Bool(flag) => i64::from(*flag).into(),
        Value::Int(number) => (*number).into(),
        Value::Timestamp(at) => at.as_microsecond().into(),
        Value::Text(text) => text.as_str().into(),
        Value::Uuid(id) => id.to_string().into(),
        Value::Date(date) => date.to_string().into(),
        Value::Json(json) => json.to_string().into(),
    }
}

impl QueryFragment<Sqlite> for Statement {
    fn walk_ast<'b>(&'b self, mut out: AstPass<'_, 'b, Sqlite>) -> QueryResult<()> {
        // To SQLite `$2` is a name, numbered by first appearance; `?2` is the second parameter.
        for (at, part) in self.sql.split('$').enumerate() {
            if at > 0 {
                out.push_sql("?");
            }
            out.push_sql(part);
        }
        self.binds.iter().try_for_each(|bind| match bind {
            Bind::One(Value::Bool(_) | Value::Int(_) | Value::Timestamp(_)) => {
                out.push_bind_param_value_only::<sql::BigInt, _>(bind)
            }
            _ => out.push_bind_param_value_only::<sql::Text, _>(bind),
        })
    }
}

pub(crate) fn load(
    connection: &mut SqliteConnection,
    statement: Statement,
    kinds: &[Kind],
) -> QueryResult<Vec<Vec<Value>>> {
    LoadConnection::<DefaultLoadingMode>::load(connection, statement)?
        .map(|row| {
            let row = row?;
            cells(kinds, |at, kind| {
                let field = Row::<Sqlite>::get(&row, at).ok_or("a selected column is missing")?;
                field.value().map_or(Ok(Value::Null(kind)), |raw| decode(raw, kind))
            })
        })
        .collect()
}

fn decode(mut raw: SqliteValue<'_, '_, '_>, kind: Kind) -> diesel::deserialize::Result<Value> {
    Ok(match kind {
        Kind::Bool => Value::Bool(raw.read_long() != 0),
        Kind::Int => Value::Int(raw.read_long()),
        Kind::Text => Value::Text(raw.read_text().to_owned()),
        Kind::Uuid => Value::Uuid(raw.read_text().parse()?),
        Kind::Timestamp => Value::Timestamp(Timestamp::from_microsecond(raw.read_long())?),
        Kind::Date => Value::Date(raw.read_text().parse()?),
        Kind::Json => Value::Json(serde_json::from_str(raw.read_text())?),
    })
}
