//! Large imports, written in many short transactions so that other campaigns' writes are not held up.
//!
//! While one is under way its campaign answers nothing else, so every row above the recorded floors is the import's.
//! If the heartbeat stops, the next request removes those rows.

use serde::{Deserialize, Serialize};

use super::{Db, Error, Result};

/// Longer than a batch can wait for the write lock.
const ABANDONED_AFTER_SECONDS: i64 = 90;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Staging {
    /// The last seq of systems, records and members before it began.
    floors: (i64, i64, i64),
    heartbeat: i64,
}

impl Db {
    pub async fn begin_staging(&mut self, unix_time: i64) -> Result<()> {
        let floors = sqlx::query_as(
            "SELECT coalesce(max(seq) FILTER (WHERE name = 'systems'), 0), coalesce(max(seq) FILTER (WHERE name = 'records'), 0),
                    coalesce(max(seq) FILTER (WHERE name = 'members'), 0)
             FROM sqlite_sequence",
        )
        .fetch_one(self.conn().await?)
        .await?;
        self.campaign.staging = Some(Staging {
            floors,
            heartbeat: unix_time,
        });
        self.save_campaign().await
    }

    /// Commits a batch, lets waiting writers go first, and begins the next.
    pub async fn next_batch(&mut self, unix_time: i64) -> Result<()> {
        self.campaign
            .staging
            .iter_mut()
            .for_each(|staging| staging.heartbeat = unix_time);
        self.save_campaign().await?;
        self.commit().await?;
        self.lock().await?;
        if self.stored_staging().await? == self.campaign.staging {
            Ok(())
        } else {
            Err(Error::Busy)
        }
    }

    /// The import becomes part of the campaign when this transaction commits.
    pub async fn finish_staging(&mut self) -> Result<()> {
        self.campaign.staging = None;
        self.save_campaign().await
    }

    async fn stored_staging(&mut self) -> Result<Option<Staging>> {
        let query =
            sqlx::query_scalar("SELECT staging FROM campaigns WHERE id = ?").bind(self.campaign.id);
        let stored: Option<Option<String>> = query.fetch_optional(self.conn().await?).await?;
        Ok(stored
            .flatten()
            .as_deref()
            .map(serde_json::from_str)
            .transpose()?)
    }

    /// Removes whatever an import wrote, if its last heartbeat was at or before `silent_since`.
    pub async fn discard_staging(&mut self, silent_since: i64) -> Result<()> {
        self.lock().await?;
        self.campaign.staging = self.stored_staging().await?;
        if let Some(Staging { floors, .. }) = self
            .campaign
            .staging
            .take_if(|staging| staging.heartbeat <= silent_since)
        {
            for (statement, floor) in [
                (
                    "DELETE FROM systems WHERE campaign = ? AND seq > ?",
                    floors.0,
                ),
                (
                    "DELETE FROM records WHERE campaign = ? AND seq > ?",
                    floors.1,
                ),
                (
                    "DELETE FROM members WHERE campaign = ? AND seq > ?",
                    floors.2,
                ),
            ] {
                sqlx::query(statement)
                    .bind(self.campaign.id)
                    .bind(floor)
                    .execute(self.conn().await?)
                    .await?;
            }
            let query = sqlx::query("UPDATE campaigns SET staging = NULL WHERE id = ?");
            query
                .bind(self.campaign.id)
                .execute(self.conn().await?)
                .await?;
        }
        self.commit().await
    }

    /// Clears away an import that was abandoned.
    pub async fn recover(&mut self, unix_time: i64) -> Result<()> {
        let silent_since = unix_time - ABANDONED_AFTER_SECONDS;
        if self
            .campaign
            .staging
            .is_some_and(|staging| staging.heartbeat <= silent_since)
        {
            self.discard_staging(silent_since).await?;
        }
        Ok(())
    }

    pub fn is_importing(&self) -> bool {
        self.campaign.staging.is_some()
    }
}
