use diesel::query_builder::{Query, QueryId};
use diesel::sql_types::Untyped;

use crate::{Kind, Value};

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
