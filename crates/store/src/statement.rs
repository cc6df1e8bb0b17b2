//! SQL text with its parameters.

use std::hash::Hash;
use std::mem::discriminant;

use diesel::query_builder::{Query, QueryId};
use diesel::sql_types::Untyped;

use crate::{Kind, Value};

/// Leaves room for 255 columns within SQLite's limit on parameters.
const LARGEST_BATCH: usize = 128;

/// SQL text with numbered parameters (`$1`, `$2`, …), valid on both databases.
///
/// Write one with [`sql!`](crate::sql); the [`tree`](crate::tree) renders to one.
#[derive(Clone, Debug)]
pub struct Statement {
    pub(crate) sql: String,
    pub(crate) binds: Vec<Bind>,
}

#[derive(Clone, Debug)]
pub(crate) enum Bind {
    One(Value),
    /// A list is one parameter, so that its length does not change the statement's shape.
    Many(Kind, Vec<Value>),
}

impl Statement {
    /// A statement whose `$n` stands for the nth value. `$` may appear nowhere else in the text.
    pub fn new(sql: impl Into<String>, values: impl IntoIterator<Item = Value>) -> Self {
        Self { sql: sql.into(), binds: values.into_iter().map(Bind::One).collect() }
    }

    /// Adds one of [`batches`] of rows to `into`, which is a table's name and its columns.
    pub fn insert<const N: usize>(into: &str, rows: impl IntoIterator<Item = [Value; N]>) -> Self {
        let mut tuples = Vec::new();
        let mut values = Vec::new();
        for row in rows {
            let places: Vec<_> = (1..=N).map(|at| format!("${}", values.len() + at)).collect();
            tuples.push(format!("({})", places.join(", ")));
            values.extend(row);
        }
        Self::new(format!("INSERT INTO {into} VALUES {}", tuples.join(", ")), values)
    }

    /// What tells one prepared statement from another: its text, and its parameters' types.
    pub(crate) fn signature(&self) -> impl Hash + '_ {
        let types = self.binds.iter().map(|bind| match bind {
            Bind::One(value) => (discriminant(bind), value.kind()),
            Bind::Many(kind, _) => (discriminant(bind), *kind),
        });
        (&self.sql, types.collect::<Vec<_>>())
    }
}

/// Splits rows into batches of one statement each. Their sizes are powers of two, since each size
/// is another statement to prepare.
pub fn batches<T>(mut rows: &[T]) -> impl Iterator<Item = &[T]> {
    std::iter::from_fn(move || {
        let size = 1 << rows.len().min(LARGEST_BATCH).checked_ilog2()?;
        rows.split_off(..size)
    })
}

/// Builds a [`Statement`]: `sql!("SELECT name FROM users WHERE id = $1", id)`.
#[macro_export]
macro_rules! sql {
    ($text:expr $(, $value:expr)* $(,)?) => {
        $crate::Statement::new($text, [$($crate::Value::from($value)),*])
    };
}

/// One row of a statement's answer.
pub(crate) fn cells(
    kinds: &[Kind],
    decode: impl Fn(usize, Kind) -> diesel::deserialize::Result<Value>,
) -> diesel::QueryResult<Vec<Value>> {
    let mut cells = Vec::with_capacity(kinds.len());
    for (at, &kind) in kinds.iter().enumerate() {
        cells.push(decode(at, kind).map_err(diesel::result::Error::DeserializationError)?);
    }
    Ok(cells)
}

impl Query for Statement {
    type SqlType = Untyped;
}

// Without a static id diesel keys its prepared statements by text, which is what is wanted.
impl QueryId for Statement {
    type QueryId = ();
    const HAS_STATIC_QUERY_ID: bool = false;
}
