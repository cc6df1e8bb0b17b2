//! Binding and decoding on PostgreSQL.

mod pipeline;
mod server;
mod tls;
mod verifier;

use diesel::deserialize::FromSql;
use diesel::pg::{Pg, PgValue};
use diesel::query_builder::{AstPass, QueryFragment};
use diesel::row::{Field, Row};
use diesel::serialize::{self, IsNull, Output, ToSql};
use diesel::{QueryResult, sql_types as sql};
use diesel_async::{AsyncConnectionCore, AsyncPgConnection};
use futures_util::TryStreamExt;

pub(crate) use self::pipeline::Pipeline;
pub(crate) use self::server::Server;
use crate::statement::{Bind, cells};
use crate::{Kind, Statement, Value};

macro_rules! binds {
    ($($kind:ident => $sql:ty),*) => {
        $(impl ToSql<$sql, Pg> for Value {
            fn to_sql<'b>(&'b self, out: &mut Output<'b, '_, Pg>) -> serialize::Result {
                match self {
                    Value::$kind(value) => ToSql::<$sql, Pg>::to_sql(value, out),
                    Value::Null(_) => Ok(IsNull::Yes),
                    _ => Err("a list holds values of two types".into()),
                }
            }
        })*

        impl QueryFragment<Pg> for Statement {
            fn walk_ast<'b>(&'b self, mut out: AstPass<'_, 'b, Pg>) -> QueryResult<()> {
                out.push_sql(&self.sql);
                self.binds.iter().try_for_each(|bind| match bind {
                    Bind::One(value) => match value.kind() {
                        $(Kind::$kind => out.push_bind_param_value_only::<$sql, _>(value)),*
                    },
                    $(Bind::Many(Kind::$kind, values) => {
                        out.push_bind_param_value_only::<sql::Array<$sql>, _>(values)
                    })*
                })
            }
        }
    };
}

binds!(
    Bool => sql::Bool, Int => sql::BigInt, Text => sql::Text, Uuid => sql::Uuid,
    Timestamp => sql::Timestamptz, Date => sql::Date, Json => sql::Json
);

pub(crate) async fn load(
    mut connection: &AsyncPgConnection,
    statement: Statement,
    kinds: &[Kind],
) -> QueryResult<Vec<Vec<Value>>> {
    let mut stream = connection.load(statement).await?;
    let mut rows = Vec::new();
    while let Some(row) = stream.try_next().await? {
        rows.push(cells(kinds, |at, kind| {
            let field = Row::<Pg>::get(&row, at).ok_or("a selected column is missing")?;
            field.value().map_or(Ok(Value::Null(kind)), |raw| decode(raw, kind))
        })?);
    }
    Ok(rows)
}

fn decode(raw: PgValue<'_>, kind: Kind) -> diesel::deserialize::Result<Value> {
    Ok(match kind {
        Kind::Bool => Value::Bool(FromSql::<sql::Bool, Pg>::from_sql(raw)?),
        // A literal such as `SELECT 1` is four bytes wide.
        Kind::Int if raw.as_bytes().len() == 4 => {
            Value::Int(<i32 as FromSql<sql::Integer, Pg>>::from_sql(raw)?.into())
        }
        Kind::Int => Value::Int(FromSql::<sql::BigInt, Pg>::from_sql(raw)?),
        Kind::Text => Value::Text(FromSql::<sql::Text, Pg>::from_sql(raw)?),
        Kind::Uuid => Value::Uuid(FromSql::<sql::Uuid, Pg>::from_sql(raw)?),
        Kind::Timestamp => Value::Timestamp(FromSql::<sql::Timestamptz, Pg>::from_sql(raw)?),
        Kind::Date => Value::Date(FromSql::<sql::Date, Pg>::from_sql(raw)?),
        Kind::Json => Value::Json(Box::new(FromSql::<sql::Json, Pg>::from_sql(raw)?)),
    })
}
