//! Typed diesel selects that run on either database, for reports.
//!
//! In a `diesel::table!`, declare id columns as [`IdType`], timestamps as [`InstantType`] and
//! decimals as `BigInt` (in ten-thousandths).

use diesel::QueryResult;
use diesel::backend::Backend;
use diesel::deserialize::{self, FromSql, FromSqlRow};
use diesel::expression::AsExpression;
use diesel::pg::Pg;
use diesel::query_builder::{AsQuery, AstPass, Query, QueryFragment, QueryId};
use diesel::serialize::{self, IsNull, Output, ToSql};
use diesel::sql_types::{self as sql, HasSqlType, SqlType};
use diesel::sqlite::Sqlite;
use diesel_async::RunQueryDsl;
use diesel_async::methods::LoadQuery;

#[doc(hidden)]
pub use self::any::{AnyConnection, MultiBackend};
use crate::connection::Dialect;
use crate::{Error, Reach, Result, Tx};

#[allow(missing_docs, clippy::large_enum_variant, reason = "the derive writes these items")]
mod any {
    use diesel::SqliteConnection;
    use diesel_async::AsyncPgConnection;
    use diesel_async::sync_connection_wrapper::SyncConnectionWrapper;

    type AsyncSqliteConnection = SyncConnectionWrapper<SqliteConnection>;

    #[derive(diesel::MultiConnection)]
    #[diesel_async]
    pub enum AnyConnection {
        Postgres(AsyncPgConnection),
        Sqlite(AsyncSqliteConnection),
    }
}

/// The SQL type of an id column.
#[derive(Clone, Copy, Debug, Default, SqlType, QueryId)]
#[diesel(postgres_type(oid = 2950, array_oid = 2951), sqlite_type(name = "Text"))]
pub struct IdType;

/// A value of an id column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, AsExpression, FromSqlRow)]
#[diesel(sql_type = IdType)]
pub struct RawId(pub uuid::Uuid);

/// The SQL type of a timestamp column.
#[derive(Clone, Copy, Debug, Default, SqlType, QueryId)]
#[diesel(postgres_type(oid = 1184, array_oid = 1185), sqlite_type(name = "Long"))]
pub struct InstantType;

/// A value of a timestamp column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, AsExpression, FromSqlRow)]
#[diesel(sql_type = InstantType)]
pub struct Instant(pub jiff::Timestamp);

macro_rules! portable {
    ($value:ident: $type:ident, $postgres:ty, $write:expr, $read:expr) => {
        impl HasSqlType<$type> for MultiBackend {
            fn metadata(lookup: &mut Self::MetadataLookup) -> Self::TypeMetadata {
                MultiBackend::lookup_sql_type::<$type>(lookup)
            }
        }

        impl ToSql<$type, MultiBackend> for $value {
            fn to_sql<'b>(&'b self, out: &mut Output<'b, '_, MultiBackend>) -> serialize::Result {
                out.set_value(($type, self));
                Ok(IsNull::No)
            }
        }

        impl ToSql<$type, Pg> for $value {
            fn to_sql<'b>(&'b self, out: &mut Output<'b, '_, Pg>) -> serialize::Result {
                ToSql::<$postgres, Pg>::to_sql(&self.0, out)
            }
        }

        impl ToSql<$type, Sqlite> for $value {
            fn to_sql<'b>(&'b self, out: &mut Output<'b, '_, Sqlite>) -> serialize::Result {
                out.set_value($write(self.0));
                Ok(IsNull::No)
            }
        }

        impl FromSql<$type, MultiBackend> for $value {
            fn from_sql(raw: <MultiBackend as Backend>::RawValue<'_>) -> deserialize::Result<Self> {
                raw.from_sql::<Self, $type>()
            }
        }

        impl FromSql<$type, Pg> for $value {
            fn from_sql(raw: <Pg as Backend>::RawValue<'_>) -> deserialize::Result<Self> {
                FromSql::<$postgres, Pg>::from_sql(raw).map(Self)
            }
        }

        impl FromSql<$type, Sqlite> for $value {
            fn from_sql(mut raw: <Sqlite as Backend>::RawValue<'_>) -> deserialize::Result<Self> {
                Ok(Self($read(&mut raw)?))
            }
        }
    };
}

type Cell<'a, 'b, 'c> = diesel::sqlite::SqliteValue<'a, 'b, 'c>;

portable!(RawId: IdType, sql::Uuid, |id: uuid::Uuid| id.to_string(), |raw: &mut Cell| {
    raw.read_text().parse()
});
portable!(Instant: InstantType, sql::Timestamptz, jiff::Timestamp::as_microsecond, |raw: &mut Cell| {
    jiff::Timestamp::from_microsecond(raw.read_long())
});

/// A select in which the name of each area table stands for one area's rows of it.
#[doc(hidden)]
pub struct InArea<Q> {
    tables: String,
    query: Q,
}

impl<Q: Query> Query for InArea<Q> {
    type SqlType = Q::SqlType;
}

impl<Q> diesel::query_dsl::RunQueryDslSupport for InArea<Q> {}

impl<Q> QueryId for InArea<Q> {
    type QueryId = ();
    const HAS_STATIC_QUERY_ID: bool = false;
}

impl<Q: QueryFragment<MultiBackend>> QueryFragment<MultiBackend> for InArea<Q> {
    fn walk_ast<'b>(&'b self, mut out: AstPass<'_, 'b, MultiBackend>) -> QueryResult<()> {
        out.unsafe_to_cache_prepared();
        out.push_sql(&self.tables);
        self.query.walk_ast(out.reborrow())
    }
}

impl Tx {
    /// Runs a diesel select with each of `area_tables` narrowed to this transaction's area.
    pub async fn report<Q, R>(&mut self, area_tables: &[String], query: Q) -> Result<Vec<R>>
    where
        Q: AsQuery,
        InArea<Q::Query>: LoadQuery<'static, AnyConnection, R> + 'static,
        R: Send,
    {
        let Reach::Area(area) = self.reach() else {
            return Err(Error::Statement("a report needs an area".into()));
        };
        // Within its own definition the name means the real table; SQLite needs that spelled out.
        let schema = if self.dialect() == Dialect::Sqlite { "main." } else { "" };
        let narrowed = area_tables.iter().map(|table| {
            format!(
                "\"{table}\" AS NOT MATERIALIZED \
                 (SELECT * FROM {schema}\"{table}\" WHERE area_id = '{area}')"
            )
        });
        let tables = match narrowed.collect::<Vec<_>>().join(", ") {
            none if none.is_empty() => none,
            tables => format!("WITH {tables} "),
        };
        let query = InArea { tables, query: query.as_query() };
        // diesel's own path would not take the pending BEGIN along.
        self.script("SELECT 1".into()).await?;
        let connection = self.start()?;
        let interrupter = connection.interrupter();
        let outcome = {
            let mut loading = std::pin::pin!(query.load(&mut connection.inner));
            // Declared after the future, so dropped before it.
            let interrupter = interrupter;
            let outcome = loading.as_mut().await;
            interrupter.disarm();
            outcome
        };
        self.finish(outcome)
    }
}
