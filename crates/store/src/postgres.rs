//! Connecting, binding and decoding on PostgreSQL.

use std::sync::Arc;
use std::time::Duration;

use diesel::deserialize::FromSql;
use diesel::pg::{Pg, PgValue};
use diesel::query_builder::{AstPass, QueryFragment};
use diesel::row::{Field, Row};
use diesel::serialize::{self, IsNull, Output, ToSql};
use diesel::{QueryResult, sql_types as sql};
use diesel_async::{AsyncConnectionCore, AsyncPgConnection, SimpleAsyncConnection};
use futures_util::TryStreamExt;
use rustls::pki_types::{CertificateDer, pem::PemObject};
use rustls_platform_verifier::BuilderVerifierExt;
use tokio_postgres::config::SslMode;
use tokio_postgres_rustls::MakeRustlsConnect;

use crate::statement::{Bind, cells};
use crate::{Error, Kind, Result, Statement, Value};

mod unverified;

/// A PostgreSQL server and the way to reach it.
pub(crate) struct Server {
    config: tokio_postgres::Config,
    pub(crate) tls: MakeRustlsConnect,
    patience: Duration,
}

impl Server {
    /// Reads a URL, giving `sslmode` and `sslrootcert` the meaning they have in libpq.
    pub(crate) fn from_url(url: &str, patience: Duration) -> Result<Self> {
        let invalid = |why: &dyn std::fmt::Display| {
            Error::Setup(format!("the database URL is not valid: {why}"))
        };
        let (base, query) = url.split_once('?').unwrap_or((url, ""));
        let (mut mode, mut root, mut rest) = (None, None, Vec::new());
        for pair in query.split('&') {
            match url::form_urlencoded::parse(pair.as_bytes()).next() {
                Some((key, value)) if key == "sslmode" => mode = Some(value),
                Some((key, value)) if key == "sslrootcert" => root = Some(value),
                Some(_) => rest.push(pair),
                None => {}
            }
        }
        let mut config: tokio_postgres::Config = format!("{base}?{}", rest.join("&"))
            .parse()
            .map_err(|error| invalid(&with_causes(&error)))?;
        let (ssl, verify) = match mode.as_deref() {
            Some("disable") => (SslMode::Disable, false),
            None | Some("prefer") => (SslMode::Prefer, root.is_some()),
            Some("require") => (SslMode::Require, root.is_some()),
            Some("verify-ca" | "verify-full") => (SslMode::Require, true),
            Some(other) => {
                return Err(invalid(&format_args!(
                    "sslmode is `{other}`; use disable, prefer, require or verify-full"
                )));
            }
        };
        config.ssl_mode(ssl);
        if config.get_connect_timeout().is_none() {
            config.connect_timeout(Duration::from_secs(5));
        }
        let tls = tls(verify, root.as_deref().filter(|root| *root != "system"))
            .map_err(|error| Error::Setup(format!("cannot set up database TLS: {error}")))?;
        Ok(Self { config, tls: MakeRustlsConnect::new(tls), patience })
    }

    pub(crate) async fn connect(&self) -> Result<AsyncPgConnection> {
        let connected = self.config.connect(self.tls.clone()).await;
        let (client, driver) =
            connected.map_err(|error| Error::Unavailable(with_causes(&error)))?;
        let mut connection = AsyncPgConnection::try_from_client_and_connection(client, driver)
            .await
            .map_err(|error| Error::Unavailable(error.to_string()))?;
        // Otherwise a replica that is cut off keeps its locks, and the retry on another waits.
        let millis = self.patience.as_millis().min(i32::MAX as u128);
        let limit = format!("SET idle_in_transaction_session_timeout = {millis}");
        // A scan that cannot be avoided is costed so high that it would be compiled, for seconds.
        connection.batch_execute(&format!("{limit}; SET jit = off")).await?;
        Ok(connection)
    }
}

fn with_causes(error: &dyn std::error::Error) -> String {
    match error.source() {
        Some(cause) => format!("{error}: {}", with_causes(cause)),
        None => error.to_string(),
    }
}

fn tls(
    verify: bool,
    root_file: Option<&str>,
) -> Result<rustls::ClientConfig, Box<dyn std::error::Error>> {
    let provider = Arc::new(rustls::crypto::aws_lc_rs::default_provider());
    let algorithms = provider.signature_verification_algorithms;
    let builder = rustls::ClientConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()?;
    let builder = match (verify, root_file) {
        (false, _) => builder
            .dangerous()
            .with_custom_certificate_verifier(Arc::new(unverified::AnyCertificate(algorithms))),
        (true, None) => builder.with_platform_verifier()?,
        (true, Some(file)) => {
            let mut roots = rustls::RootCertStore::empty();
            let certificates = CertificateDer::pem_file_iter(file);
            for certificate in certificates.map_err(|error| format!("{file}: {error}"))? {
                roots.add(certificate?)?;
            }
            builder.with_root_certificates(roots)
        }
    };
    Ok(builder.with_no_client_auth())
}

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
