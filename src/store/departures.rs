//! The servers and people that have gone.

use super::{Result, Store, campaigns::home_key, count, to_json};
use crate::access::Home;

impl Store {
    /// Records that the bot was removed from a server, or with `None` that it is there.
    pub(crate) async fn set_left(&self, server: u64, unix_time: Option<i64>) -> Result<()> {
        sqlx::query!(
            "INSERT INTO servers (home, left_at) VALUES (?1, ?2)
             ON CONFLICT DO UPDATE SET left_at = ?2 WHERE (left_at IS NULL) != (?2 IS NULL)",
            home_key(Home::Server(server)),
            unix_time
        )
        .execute(&self.writer)
        .await?;
        Ok(())
    }

    /// Spares a server that removed the bot and yet uses it, as one can by adding only its commands.
    pub(super) async fn reprieve(&self, home: Home) -> Result<()> {
        sqlx::query!(
            "DELETE FROM servers WHERE home = ? AND left_at IS NOT NULL",
            home_key(home)
        )
        .execute(&self.writer)
        .await?;
        Ok(())
    }

    /// Takes one shard's list of its servers, which includes those in an outage. Any other of its servers removed
    /// the bot while it was offline.
    pub(crate) async fn roll_call(
        &self,
        (shard, shards): (u32, u32),
        present: &[u64],
        unix_time: i64,
    ) -> Result<()> {
        let present = to_json(
            &present
                .iter()
                .map(|&server| home_key(Home::Server(server)))
                .collect::<Vec<_>>(),
        )?;
        let mut transaction = self.write().await?;
        sqlx::query!(
            "UPDATE servers SET left_at = ?4
             WHERE left_at IS NULL AND (CAST(substr(home, 8) AS INTEGER) >> 22) % ?2 = ?1
               AND home NOT IN (SELECT value FROM json_each(?3))",
            shard,
            shards,
            present,
            unix_time
        )
        .execute(&mut *transaction)
        .await?;
        sqlx::query!(
            "INSERT OR REPLACE INTO servers (home, left_at) SELECT value, NULL FROM json_each(?)",
            present
        )
        .execute(&mut *transaction)
        .await?;
        Ok(transaction.commit().await?)
    }

    /// Deletes the campaigns of servers that the bot left at or before a time, and returns how many there were.
    ///
    /// # Errors
    ///
    /// If the database cannot be written to.
    pub async fn purge(&self, left_by: i64) -> Result<usize> {
        // One at a time, so that a running bot's writes get their turn.
        let one = "DELETE FROM campaigns WHERE id = (SELECT id FROM servers JOIN campaigns USING (home) WHERE left_at <= ? LIMIT 1)";
        let mut purged = 0;
        while sqlx::query(one)
            .bind(left_by)
            .execute(&self.writer)
            .await?
            .rows_affected()
            > 0
        {
            purged += 1;
        }
        sqlx::query("DELETE FROM servers WHERE left_at <= ?")
            .bind(left_by)
            .execute(&self.writer)
            .await?;
        Ok(count(purged))
    }

    /// Removes a user's identity from every campaign, and deletes the campaigns of their direct messages.
    pub(crate) async fn forget(&self, user: u64) -> Result<()> {
        let mut transaction = self.write().await?;
        sqlx::query("DELETE FROM campaigns WHERE home = ?")
            .bind(home_key(Home::Direct(user)))
            .execute(&mut *transaction)
            .await?;
        sqlx::query("DELETE FROM members WHERE user = ?")
            .bind(user.cast_signed())
            .execute(&mut *transaction)
            .await?;
        Ok(transaction.commit().await?)
    }
}
