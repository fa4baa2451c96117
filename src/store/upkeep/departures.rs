//! The servers and people that have gone.

use crate::access::Home;
use crate::store::{Result, Store, campaign::home_key, link::Link, to_json};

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
    pub(in crate::store) async fn reprieve(&self, home: Home) -> Result<()> {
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

    /// Deletes the campaigns of servers that removed the bot at least `days` ago, and returns how many there were.
    ///
    /// # Errors
    ///
    /// If the database cannot be written to.
    pub async fn purge(&self, days: u16, unix_time: i64) -> Result<usize> {
        let left_by = unix_time - i64::from(days) * 86_400;
        let mut link = Link::new(self);
        link.lock().await?;
        let mut purged = 0;
        loop {
            let next = sqlx::query_scalar!(
                r#"SELECT id AS "id!" FROM servers JOIN campaigns USING (home) WHERE left_at <= ? LIMIT 1"#,
                left_by
            );
            let Some(campaign) = next.fetch_optional(link.conn().await?).await? else {
                break;
            };
            link.erase(campaign).await?;
            link.give_way().await?;
            purged += 1;
        }
        sqlx::query!("DELETE FROM servers WHERE left_at <= ?", left_by)
            .execute(link.conn().await?)
            .await?;
        link.commit().await?;
        self.wipe(unix_time).await?;
        Ok(purged)
    }

    /// Removes a user's identity from every campaign, and erases the campaigns of their direct messages.
    pub(crate) async fn forget(&self, user: u64) -> Result<()> {
        let mut link = Link::new(self);
        link.lock().await?;
        let own = sqlx::query_scalar!(
            r#"SELECT id AS "id!" FROM campaigns WHERE home = ?"#,
            home_key(Home::Direct(user))
        )
        .fetch_all(link.conn().await?)
        .await?;
        for campaign in own {
            link.erase(campaign).await?;
        }
        let deleted = sqlx::query!("DELETE FROM members WHERE user = ?", user.cast_signed())
            .execute(link.conn().await?)
            .await?;
        if deleted.rows_affected() > 0 {
            link.ask_for_wipe().await?;
        }
        link.commit().await
    }
}
