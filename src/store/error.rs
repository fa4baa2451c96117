//! What can go wrong with the database, in words that an operator can act on.

use sqlx::migrate::MigrateError;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the disk is full")]
    Full,
    #[error("the database cannot be written to; check the permissions of the file and its folder")]
    ReadOnly,
    #[error("the database is damaged or is not Astrogator's; restore a backup")]
    Damaged,
    #[error("the database is locked by another program")]
    Busy,
    #[error("the database was written by a newer Astrogator; upgrade to open it")]
    Newer,
    #[error("a write-ahead log from another database lies beside it; move the -wal and -shm files away")]
    StaleLog,
    #[error(transparent)]
    File(#[from] std::io::Error),
    #[error("a stored document cannot be read, at line {} column {}", .0.line(), .0.column())]
    Document(#[from] serde_json::Error),
    #[error(transparent)]
    Other(sqlx::Error),
}

impl Error {
    /// Whether the cause lies outside the program, so that users may as well be told it.
    pub(crate) fn is_environmental(&self) -> bool {
        matches!(self, Self::Full | Self::ReadOnly | Self::Damaged | Self::Busy | Self::Newer)
    }
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        let code = error.as_database_error().and_then(|error| error.code()?.parse::<u32>().ok());
        // The low byte of an extended result code is the primary one: https://sqlite.org/rescode.html
        match code.map(|code| code & 0xff) {
            Some(5 | 6) => Self::Busy,
            Some(3 | 8 | 14) => Self::ReadOnly,
            Some(11 | 26) => Self::Damaged,
            Some(13) => Self::Full,
            _ if matches!(error, sqlx::Error::PoolTimedOut) => Self::Busy,
            _ => Self::Other(error),
        }
    }
}

impl From<MigrateError> for Error {
    fn from(error: MigrateError) -> Self {
        match error {
            MigrateError::VersionMissing(_) => Self::Newer,
            MigrateError::VersionMismatch(_) => Self::Damaged,
            MigrateError::Execute(error) | MigrateError::ExecuteMigration(error, _) => error.into(),
            other => Self::Other(other.into()),
        }
    }
}
