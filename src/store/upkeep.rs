//! Work on the database as a whole: backups, and the servers and people that have gone.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
};

use sqlx::{
    ConnectOptions, Connection, SqliteConnection,
    sqlite::{SqliteConnectOptions, SqliteLockingMode},
};

use super::{Error, Result, Store, campaigns::home_key, count, to_json};
use crate::access::Home;

fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Refuses a backup that was copied over a database whose write-ahead log is still there: SQLite would replay that
/// log into it. Byte 18 of the header is 1 in a backup and 2 in a database that has been opened.
pub(super) fn check_files(path: &Path) -> Result<()> {
    if let Some(folder) = path.parent().filter(|folder| !folder.as_os_str().is_empty()) {
        fs::create_dir_all(folder)?;
    }
    // Closing any descriptor of a file drops this process's locks on it, so look only when there is a log.
    if fs::metadata(beside(path, "-wal")).is_ok_and(|log| log.len() > 0) {
        let mut header = [0; 19];
        if File::open(path).and_then(|mut file| file.read_exact(&mut header)).is_ok() && header[18] == 1 {
            return Err(Error::StaleLog);
        }
    }
    Ok(())
}

async fn read_only(path: &Path) -> Result<SqliteConnection> {
    fs::metadata(path)?;
    Ok(SqliteConnectOptions::new().filename(path).read_only(true).busy_timeout(super::LOCK_WAIT).connect().await?)
}

async fn check_integrity(path: &Path) -> Result<()> {
    let mut connection = read_only(path).await?;
    let verdict: String = sqlx::query_scalar("PRAGMA integrity_check(1)").fetch_one(&mut connection).await?;
    let is_ours = sqlx::query("SELECT 1 FROM campaigns LIMIT 1").execute(&mut connection).await.is_ok();
    connection.close().await?;
    if verdict == "ok" && is_ours { Ok(()) } else { Err(Error::Damaged) }
}

impl Store {
    /// Writes a consistent, checked copy to a new file, even while another process is writing.
    ///
    /// # Errors
    ///
    /// If `copy` exists already, or either file cannot be used.
    pub async fn backup(database: &Path, copy: &Path) -> Result<()> {
        let mut source = read_only(database).await?;
        let file = File::create_new(copy)?;
        let written = async {
            sqlx::query("VACUUM INTO ?")
                .bind(std::path::absolute(copy)?.to_string_lossy())
                .execute(&mut source)
                .await?;
            file.sync_all()?;
            check_integrity(copy).await
        };
        written.await.inspect_err(|_| drop(fs::remove_file(copy)))
    }

    /// Puts a backup in the database's place. The old files are kept, under the name returned.
    ///
    /// # Errors
    ///
    /// If the backup is damaged, or the database is in use.
    pub async fn restore(database: &Path, backup: &Path, unix_time: i64) -> Result<PathBuf> {
        check_integrity(backup).await?;
        let exclusive = SqliteConnectOptions::new().filename(database).locking_mode(SqliteLockingMode::Exclusive);
        let probe = async {
            let mut connection = exclusive.busy_timeout(std::time::Duration::ZERO).connect().await?;
            let locked = sqlx::raw_sql("BEGIN EXCLUSIVE; ROLLBACK").execute(&mut connection).await;
            connection.close().await?;
            locked
        };
        if let Err(Error::Busy) = probe.await.map_err(Error::from) {
            return Err(Error::Busy);
        }
        let (incoming, kept) = (beside(database, ".incoming"), beside(database, &format!(".before-{unix_time}")));
        if kept.exists() {
            return Err(io::Error::from(io::ErrorKind::AlreadyExists).into());
        }
        database.parent().map(fs::create_dir_all).transpose()?;
        let mut file = File::create(&incoming)?;
        io::copy(&mut File::open(backup)?, &mut file)?;
        file.sync_all()?;
        for suffix in ["-shm", "-wal", ""].into_iter().filter(|suffix| beside(database, suffix).exists()) {
            fs::rename(beside(database, suffix), beside(&kept, suffix))?;
        }
        fs::rename(incoming, database)?;
        Ok(kept)
    }

    /// Records that the bot was removed from a server, or with `None` that it is there again.
    pub(crate) async fn set_left(&self, server: u64, unix_time: Option<i64>) -> Result<()> {
        sqlx::query("UPDATE campaigns SET left_at = ?2 WHERE home = ?1 AND (left_at IS NULL) = (?2 IS NOT NULL)")
            .bind(home_key(Home::Server(server)))
            .bind(unix_time)
            .execute(&self.writer)
            .await?;
        Ok(())
    }

    /// Takes one shard's list of its servers, which includes those in an outage. Any other of its servers removed
    /// the bot while it was offline.
    pub(crate) async fn roll_call(&self, (shard, shards): (u32, u32), present: &[u64], unix_time: i64) -> Result<()> {
        let present: Vec<_> = present.iter().map(|&server| home_key(Home::Server(server))).collect();
        sqlx::query(
            "UPDATE campaigns SET left_at = iif(left_at IS NULL, ?4, NULL)
             WHERE home GLOB 'server:*' AND (CAST(substr(home, 8) AS INTEGER) >> 22) % ?2 = ?1
               AND (left_at IS NULL) = (home NOT IN (SELECT value FROM json_each(?3)))",
        )
        .bind(shard)
        .bind(shards)
        .bind(to_json(&present)?)
        .bind(unix_time)
        .execute(&self.writer)
        .await?;
        Ok(())
    }

    /// Deletes the campaigns of servers that the bot left at or before a time, and returns how many there were.
    ///
    /// # Errors
    ///
    /// If the database cannot be written to.
    pub async fn purge(&self, left_by: i64) -> Result<usize> {
        // One at a time, so that a running bot's writes get their turn.
        let one = "DELETE FROM campaigns WHERE id = (SELECT id FROM campaigns WHERE left_at <= ? LIMIT 1)";
        let mut purged = 0;
        while sqlx::query(one).bind(left_by).execute(&self.writer).await?.rows_affected() > 0 {
            purged += 1;
        }
        Ok(count(purged))
    }

    /// Removes a user's identity from every campaign, and deletes the campaigns of their direct messages.
    pub(crate) async fn forget(&self, user: u64) -> Result<()> {
        let mut transaction = self.write().await?;
        sqlx::query("DELETE FROM campaigns WHERE home = ?")
            .bind(home_key(Home::Direct(user)))
            .execute(&mut *transaction)
            .await?;
        sqlx::query("DELETE FROM members WHERE user = ?").bind(user.cast_signed()).execute(&mut *transaction).await?;
        Ok(transaction.commit().await?)
    }
}
