//! All SQL. Apart from the upkeep in [`Store`], every statement runs through a [`Db`] and is scoped to its campaign.
//!
//! Some parameters are written `+?`. SQLite's planner peeks at a bare one in a limit or an equality, and then compiles
//! the statement again each time that it is bound.

mod campaigns;
mod departures;
mod error;
mod history;
mod names;
mod records;
mod search;
mod sector;
mod staging;
mod systems;
mod upkeep;

use std::{collections::HashMap, path::Path, sync::Arc, time::Duration};

use sqlx::{
    Sqlite, SqliteConnection, SqlitePool, Transaction,
    pool::PoolConnection,
    sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous},
};

pub use self::{
    campaigns::{Campaign, Member},
    error::Error,
    history::{Change, Dependants, Step},
    names::Named,
    records::{Bearing, Filter, RecordKind, Signed},
    search::Hit,
    sector::Listing,
    systems::Order,
};
use crate::{
    access::{Actor, Chart},
    cache::Cache,
    model::PlaceId,
};

type Result<T> = std::result::Result<T, Error>;

/// How long a write waits for another process's lock. Replies are deferred well before this.
const LOCK_WAIT: Duration = Duration::from_secs(20);
const READERS: u32 = 4;
/// At about half a kilobyte each.
const CACHED_PLACES: usize = 30_000;

/// The database: one connection that writes and a few that read.
#[derive(Clone)]
pub struct Store {
    readers: SqlitePool,
    writer: SqlitePool,
    /// Parsed systems, by campaign, id and whether for a GM. One is used only while its stamp is the stored one.
    charts: Arc<Cache<(i64, PlaceId, bool), systems::Stamped>>,
}

impl Store {
    /// The file that a `sqlite:` URL or a bare path names.
    pub(crate) fn path_in(url: &str) -> Option<std::path::PathBuf> {
        let is_file = (url.starts_with("sqlite:") || !url.contains("://"))
            && !url.contains(":memory:")
            && !url.contains("mode=memory");
        let options: SqliteConnectOptions = url.parse().ok().filter(|_| is_file)?;
        Some(options.get_filename().to_owned()).filter(|path| !path.as_os_str().is_empty())
    }

    /// Opens the file, creating it and applying migrations as needed.
    ///
    /// # Errors
    ///
    /// If the file cannot be used. It is left as it was.
    pub async fn open(path: &Path) -> Result<Self> {
        upkeep::check_files(path)?;
        upkeep::check_owner(path).await?;
        let options = SqliteConnectOptions::new()
            .filename(path)
            .busy_timeout(LOCK_WAIT);
        let pool = || {
            SqlitePoolOptions::new()
                .test_before_acquire(false)
                .max_lifetime(None)
                .acquire_timeout(LOCK_WAIT * 3)
        };
        let writing = (options.clone().create_if_missing(true))
            .journal_mode(SqliteJournalMode::Wal)
            .synchronous(SqliteSynchronous::Full)
            .pragma("secure_delete", "ON")
            .pragma("journal_size_limit", "16777216");
        let writer = pool()
            .max_connections(1)
            .idle_timeout(None)
            .connect_with(writing)
            .await?;
        sqlx::migrate!().run(&writer).await?;
        let readers = pool()
            .max_connections(READERS)
            .connect_lazy_with(options.read_only(true));
        Ok(Self {
            readers,
            writer,
            charts: Arc::new(Cache::new(CACHED_PLACES)),
        })
    }

    /// Waits for what is in progress, and folds the write-ahead log into the file.
    pub async fn close(&self) {
        self.readers.close().await;
        self.writer.close().await;
    }

    async fn write(&self) -> Result<Transaction<'static, Sqlite>> {
        Ok(self.writer.begin_with("BEGIN IMMEDIATE").await?)
    }
}

enum Link {
    Idle,
    Reading(PoolConnection<Sqlite>),
    /// Dropped without a commit, it rolls back.
    Transaction(Transaction<'static, Sqlite>),
}

/// One request's hold on one campaign. It reads until [`Db::begin`], and from then on remembers how to take back
/// what it writes.
pub struct Db {
    store: Store,
    link: Link,
    pub campaign: Campaign,
    journal: history::Journal,
    /// What this request has already read, so that it sees one state of each system.
    charts: HashMap<(PlaceId, bool), Option<Arc<Chart>>>,
    /// Whether anything read so far would have read differently for players.
    pub saw_secret: bool,
}

impl Db {
    /// Finds the actor's campaign. One that has never been written to is not stored, and reads as empty.
    pub async fn open(store: &Store, actor: &Actor) -> Result<Self> {
        let mut db = Self {
            store: store.clone(),
            link: Link::Idle,
            campaign: Campaign::unsaved(),
            journal: history::Journal::default(),
            charts: HashMap::new(),
            saw_secret: false,
        };
        db.load_campaign(actor).await?;
        if db.campaign.is_abandoned {
            store.reprieve(actor.home).await?;
        }
        Ok(db)
    }

    async fn conn(&mut self) -> Result<&mut SqliteConnection> {
        if let Link::Idle = self.link {
            self.link = Link::Reading(self.store.readers.acquire().await?);
        }
        match &mut self.link {
            Link::Reading(connection) => Ok(connection),
            Link::Transaction(transaction) => Ok(transaction),
            Link::Idle => Err(sqlx::Error::PoolClosed.into()),
        }
    }

    /// Gives back the connection before slow work, so that others can read meanwhile.
    pub fn release(&mut self) {
        self.link = Link::Idle;
    }

    /// Makes the reads that follow see one state of the database.
    pub async fn snapshot(&mut self, actor: &Actor) -> Result<()> {
        self.release();
        self.link = Link::Transaction(self.store.readers.begin().await?);
        self.charts.clear();
        self.load_campaign(actor).await
    }

    /// Takes the write lock, and reads the campaign again under it.
    pub async fn begin(&mut self, actor: &Actor) -> Result<()> {
        self.lock().await?;
        self.load_campaign(actor).await
    }

    async fn lock(&mut self) -> Result<()> {
        self.release();
        self.charts.clear();
        self.link = Link::Transaction(self.store.write().await?);
        Ok(())
    }

    /// Makes what was written durable, with no record for undo.
    pub async fn commit(&mut self) -> Result<()> {
        if let Link::Transaction(transaction) = std::mem::replace(&mut self.link, Link::Idle) {
            transaction.commit().await?;
        }
        Ok(())
    }
}

fn to_json(value: &impl serde::Serialize) -> Result<String> {
    Ok(serde_json::to_string(value)?)
}

fn count(number: i64) -> usize {
    usize::try_from(number).unwrap_or_default()
}

fn bind_count(number: usize) -> i64 {
    i64::try_from(number).unwrap_or(i64::MAX)
}
