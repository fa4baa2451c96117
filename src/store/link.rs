//! A hold on one of the database's connections.

use std::time::{Duration, Instant};

use sqlx::{Sqlite, SqliteConnection, Transaction};

use super::{Result, Store};

/// The most pages of the search index that one commit merges: several times what one turn can add or delete.
const MERGED_PAGES: i64 = 64;

/// Dropped without a commit, a transaction rolls back.
enum State {
    Idle,
    /// Every read sees the database as the first one did.
    Reading(Transaction<'static, Sqlite>),
    /// With the time at which the turn ends.
    Writing(Transaction<'static, Sqlite>, Instant),
}

/// It takes a reader when first used, and the writer when told to.
pub(super) struct Link {
    store: Store,
    state: State,
}

impl Link {
    pub fn new(store: &Store) -> Self {
        Self {
            store: store.clone(),
            state: State::Idle,
        }
    }

    pub async fn conn(&mut self) -> Result<&mut SqliteConnection> {
        if let State::Idle = self.state {
            self.state = State::Reading(self.store.readers.begin().await?);
        }
        match &mut self.state {
            State::Reading(transaction) | State::Writing(transaction, _) => Ok(transaction),
            State::Idle => Err(sqlx::Error::PoolClosed.into()),
        }
    }

    pub fn release(&mut self) {
        self.state = State::Idle;
    }

    /// Waits for the writer, behind all who asked for it earlier.
    pub async fn lock(&mut self) -> Result<()> {
        self.release();
        let transaction = self.store.write().await?;
        self.state = State::Writing(transaction, Instant::now() + self.store.limits.turn);
        Ok(())
    }

    pub async fn commit(&mut self) -> Result<()> {
        if let State::Writing(mut transaction, _) = std::mem::replace(&mut self.state, State::Idle)
        {
            // Every write to the search index adds a segment, and this keeps them few.
            sqlx::query!(
                "INSERT INTO search (search, rank) VALUES ('merge', ?)",
                MERGED_PAGES
            )
            .execute(&mut *transaction)
            .await?;
            transaction.commit().await?;
        }
        Ok(())
    }

    /// What is left of its turn at the writer, if it has the writer.
    pub fn turn_left(&self) -> Option<Duration> {
        match self.state {
            State::Writing(_, end) => Some(end.saturating_duration_since(Instant::now())),
            State::Idle | State::Reading(_) => None,
        }
    }

    /// Commits and goes to the back of the line, if its turn is over. For work that may stop anywhere.
    pub async fn give_way(&mut self) -> Result<()> {
        if self.is_turn_over() {
            self.commit().await?;
            self.lock().await?;
        }
        Ok(())
    }

    pub fn is_turn_over(&self) -> bool {
        self.turn_left().is_some_and(|left| left.is_zero())
    }
}
