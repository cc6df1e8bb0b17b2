use diesel::result::{DatabaseErrorKind, Error as DieselError};

/// What a database operation returns.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A database failure. No variant holds row data or credentials, so all may be logged.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Another transaction got in the way; running this one again can succeed.
    #[error("the transaction conflicted with another")]
    Conflict,
    /// A unique index refused the row.
    #[error("duplicate value: {0}")]
    Duplicate(String),
    /// A sum does not fit in 64 bits.
    #[error("a sum overflowed")]
    Overflow,
    /// The database cannot be reached, or no connection came free in time.
    #[error("the database is unavailable: {0}")]
    Unavailable(String),
    /// The URL, or the schema found in the database, does not suit this server.
    #[error("{0}")]
    Setup(String),
    /// Any other failure of a statement.
    #[error("database error: {0}")]
    Statement(String),
}

impl From<DieselError> for Error {
    fn from(error: DieselError) -> Self {
        let DieselError::DatabaseError(kind, info) = &error else {
            return Self::Statement(error.to_string());
        };
        let message = info.message().to_owned();
        let state = info.sqlstate().map(|state| state.to_string());
        match (kind, state.as_deref()) {
            (DatabaseErrorKind::SerializationFailure, _) | (_, Some("40P01")) => Self::Conflict,
            (DatabaseErrorKind::UniqueViolation, _) => Self::Duplicate(message),
            (DatabaseErrorKind::ClosedConnection | DatabaseErrorKind::UnableToSendCommand, _)
            | (_, Some("25P03" | "57P01" | "57P02" | "57P03")) => Self::Unavailable(message),
            // SQLite has no SQLSTATE, and diesel gives SQLITE_BUSY no kind of its own.
            (_, None) if message == "database is locked" => Self::Conflict,
            (_, None) if message == "integer overflow" => Self::Overflow,
            (_, Some("22003")) => Self::Overflow,
            _ => Self::Statement(message),
        }
    }
}
