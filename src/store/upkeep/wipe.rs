//! Clearing the file of what has been deleted.
//!
//! With `secure_delete` SQLite zeroes the rows that it deletes, but their words outlive them in three places: the
//! search index, until it is merged; the gap in a page whose rows were once shuffled; and the write-ahead log.
//!
//! sqlx cannot describe pragmas or `sqlite_dbpage`, so those queries are not checked at compile time.

use std::{
    ops::Range,
    time::{Duration, Instant},
};

use sqlx::{ConnectOptions, Connection, sqlite::SqliteConnectOptions};

use crate::store::{Result, Store, link::Link, to_json};

/// How many pages are read, or written to the search index, in one statement.
const PAGES_AT_ONCE: i64 = 64;
/// A page that holds no rows starts with a page's number. Below this, its first byte is no b-tree's.
const UNAMBIGUOUS_PAGES: i64 = 1 << 25;
/// How long to go on trying to empty the log, which an export can be reading. After that it is left for next time.
const LOG_PATIENCE: Duration = Duration::from_secs(30);

impl Link {
    pub async fn ask_for_wipe(&mut self) -> Result<()> {
        sqlx::query!("UPDATE chores SET wipe_due = 0, wipe_requests = wipe_requests + 1")
            .execute(self.conn().await?)
            .await?;
        Ok(())
    }

    /// A wipe reads the whole file, and on a busy bot something expires every minute.
    pub async fn ask_for_daily_wipe(&mut self) -> Result<()> {
        sqlx::query!(
            "UPDATE chores SET wipe_due = coalesce(wipe_due, wiped_at + 86400), wipe_requests = wipe_requests + 1"
        )
        .execute(self.conn().await?)
        .await?;
        Ok(())
    }

    /// The number of the latest request, if a wipe is due.
    async fn wipe_due(&mut self, unix_time: i64) -> Result<Option<i64>> {
        let query = sqlx::query_scalar!(
            "SELECT wipe_requests FROM chores WHERE wipe_due <= ?",
            unix_time
        );
        Ok(query.fetch_optional(self.conn().await?).await?)
    }

    /// As in <https://sqlite.org/fts5.html#the_merge_command>: a negative number starts a merge of everything, a
    /// positive one goes on with it, and a step that changes fewer than two rows found nothing to do.
    async fn merge_search_index(&mut self) -> Result<()> {
        let mut pages = -PAGES_AT_ONCE;
        loop {
            let before = self.total_changes().await?;
            sqlx::query!(
                "INSERT INTO search (search, rank) VALUES ('merge', ?)",
                pages
            )
            .execute(self.conn().await?)
            .await?;
            if self.total_changes().await? - before < 2 {
                return Ok(());
            }
            pages = PAGES_AT_ONCE;
            self.give_way().await?;
        }
    }

    async fn total_changes(&mut self) -> Result<i64> {
        let query = sqlx::query_scalar!(r#"SELECT total_changes() AS "changes!: i64""#);
        Ok(query.fetch_one(self.conn().await?).await?)
    }

    /// The number of pages, if [`Self::zero_gaps`] can be used. `.cargo/config.toml` gives SQLite the table that it
    /// needs, and a file that vacuums itself has pages of another kind.
    async fn editable_pages(&mut self) -> Result<Option<i64>> {
        let query = sqlx::query_scalar(
            "SELECT page_count FROM pragma_page_count, pragma_auto_vacuum
             WHERE sqlite_compileoption_used('ENABLE_DBPAGE_VTAB') AND auto_vacuum = 0 AND page_count < ?",
        );
        Ok(query
            .bind(UNAMBIGUOUS_PAGES)
            .fetch_optional(self.conn().await?)
            .await?)
    }

    async fn zero_gaps(&mut self, pages: Range<i64>) -> Result<()> {
        let query =
            "SELECT pgno, data FROM sqlite_dbpage WHERE pgno IN (SELECT value FROM json_each(?))";
        let numbers = to_json(&pages.collect::<Vec<_>>())?;
        let rows: Vec<(i64, Vec<u8>)> = sqlx::query_as(query)
            .bind(numbers)
            .fetch_all(self.conn().await?)
            .await?;
        for (number, mut page) in rows {
            let Some(gap) = gap(&mut page).filter(|gap| gap.iter().any(|&byte| byte != 0)) else {
                continue;
            };
            gap.fill(0);
            sqlx::query("UPDATE sqlite_dbpage SET data = ? WHERE pgno = ?")
                .bind(page)
                .bind(number)
                .execute(self.conn().await?)
                .await?;
        }
        Ok(())
    }
}

/// The unused bytes between a b-tree page's pointers and its rows: <https://sqlite.org/fileformat2.html#b_tree_pages>.
fn gap(page: &mut [u8]) -> Option<&mut [u8]> {
    let header = match page.first()? {
        2 | 5 => 12,
        10 | 13 => 8,
        _ => return None,
    };
    let number_at = |at: usize| usize::from(u16::from_be_bytes([page[at], page[at + 1]]));
    let pointers_end = header + 2 * number_at(3);
    let rows_start = number_at(5);
    page.get_mut(pointers_end..rows_start)
}

impl Store {
    /// Deletes erased campaigns and leaves nothing of them in the file, if that is due. Other servers write meanwhile.
    pub(crate) async fn wipe(&self, unix_time: i64) -> Result<()> {
        let _alone = self.wiping.lock().await;
        let due = Link::new(self).wipe_due(unix_time).await?;
        let Some(request) = due else { return Ok(()) };
        self.delete_erased().await?;
        self.clear_pages().await?;
        if self.empty_log().await? {
            sqlx::query!(
                "UPDATE chores SET wiped_at = ?, wipe_due = iif(wipe_requests = ?, NULL, wipe_due)",
                unix_time,
                request
            )
            .execute(&self.writer)
            .await?;
        }
        Ok(())
    }

    async fn clear_pages(&self) -> Result<()> {
        let mut link = Link::new(self);
        link.lock().await?;
        link.merge_search_index().await?;
        let Some(count) = link.editable_pages().await? else {
            // As thorough, but every other write waits for all of it.
            link.commit().await?;
            sqlx::query!("VACUUM").execute(&self.writer).await?;
            return Ok(());
        };
        // The first page holds only the schema.
        let mut first = 2;
        while first <= count {
            let end = (first + PAGES_AT_ONCE).min(count + 1);
            link.zero_gaps(first..end).await?;
            link.give_way().await?;
            first = end;
        }
        link.commit().await
    }

    /// Returns whether it could.
    async fn empty_log(&self) -> Result<bool> {
        // Writes wait while a checkpoint waits for readers, so it has a connection that soon gives up.
        let options = SqliteConnectOptions::new()
            .filename(&self.path)
            .busy_timeout(Duration::from_millis(20));
        let mut connection = options.connect().await?;
        let deadline = Instant::now() + LOG_PATIENCE;
        let is_empty = loop {
            let turn = self.writer.acquire().await?;
            let is_busy: bool = sqlx::query_scalar("PRAGMA wal_checkpoint(TRUNCATE)")
                .fetch_one(&mut connection)
                .await?;
            drop(turn);
            if !is_busy || Instant::now() > deadline {
                break !is_busy;
            }
            tokio::time::sleep(Duration::from_millis(100)).await;
        };
        connection.close().await?;
        Ok(is_empty)
    }
}
