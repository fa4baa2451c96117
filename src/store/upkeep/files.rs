//! The database as a file: checking it, backing it up and restoring it.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
};

use sqlx::{
    ConnectOptions, Connection, SqliteConnection,
    sqlite::{SqliteConnectOptions, SqliteLockingMode},
};

use crate::store::{Error, LOCK_WAIT, Result, Store};

fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Refuses a backup that was copied over a database whose write-ahead log is still there: SQLite would replay that
/// log into it. Byte 18 of the header is 1 in a backup and 2 in a database that has been opened.
pub(in crate::store) fn check_files(path: &Path) -> Result<()> {
    if let Some(folder) = path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty())
    {
        fs::create_dir_all(folder)?;
    }
    // Closing any descriptor of a file drops this process's locks on it, so look only when there is a log.
    if fs::metadata(beside(path, "-wal")).is_ok_and(|log| log.len() > 0) {
        let mut header = [0; 19];
        if File::open(path)
            .and_then(|mut file| file.read_exact(&mut header))
            .is_ok()
            && header[18] == 1
        {
            return Err(Error::StaleLog);
        }
    }
    Ok(())
}

async fn read_only(path: &Path) -> Result<SqliteConnection> {
    fs::metadata(path)?;
    Ok(SqliteConnectOptions::new()
        .filename(path)
        .read_only(true)
        .busy_timeout(LOCK_WAIT)
        .connect()
        .await?)
}

/// Refuses a database that has tables, but none of ours.
pub(in crate::store) async fn check_owner(path: &Path) -> Result<()> {
    if !path.exists() {
        return Ok(());
    }
    // Not read-only: after a crash SQLite may have to recover the file before it can be read.
    let mut connection = SqliteConnectOptions::new()
        .filename(path)
        .busy_timeout(LOCK_WAIT)
        .connect()
        .await?;
    let query = "SELECT count(*) > 0 AND total(name = '_sqlx_migrations') = 0 FROM sqlite_schema";
    let is_foreign = sqlx::query_scalar(query).fetch_one(&mut connection).await;
    connection.close().await?;
    if is_foreign? {
        Err(Error::Damaged)
    } else {
        Ok(())
    }
}

async fn check_integrity(path: &Path) -> Result<()> {
    let mut connection = read_only(path).await?;
    let verdict: String = sqlx::query_scalar("PRAGMA integrity_check(1)")
        .fetch_one(&mut connection)
        .await?;
    let is_ours = sqlx::query("SELECT 1 FROM campaigns LIMIT 1")
        .execute(&mut connection)
        .await
        .is_ok();
    connection.close().await?;
    if verdict == "ok" && is_ours {
        Ok(())
    } else {
        Err(Error::Damaged)
    }
}

async fn check_unused(database: &Path) -> Result<()> {
    let exclusive = SqliteConnectOptions::new()
        .filename(database)
        .locking_mode(SqliteLockingMode::Exclusive)
        .busy_timeout(std::time::Duration::ZERO);
    let probe = async {
        let mut connection = exclusive.connect().await?;
        let locked = sqlx::raw_sql("BEGIN EXCLUSIVE; ROLLBACK")
            .execute(&mut connection)
            .await;
        connection.close().await?;
        locked
    };
    // A database that is missing or damaged is the reason for a restore, and no obstacle.
    match probe.await.map_err(Error::from) {
        Err(Error::Busy) => Err(Error::Busy),
        _ => Ok(()),
    }
}

/// Copies `backup` to a new file that the database's user can write, even if root makes it.
fn copy_as_successor(backup: &Path, copy: &Path, database: &Path) -> io::Result<()> {
    // Whatever has this name may be a link, and must not be written through or given away.
    let _ = fs::remove_file(copy);
    let mut file = File::create_new(copy)?;
    inherit_access(&file, database)?;
    io::copy(&mut File::open(backup)?, &mut file)?;
    file.sync_all()
}

/// Gives `file` the database's owner and mode, or if the database is lost, its folder's owner.
#[cfg(unix)]
fn inherit_access(file: &File, database: &Path) -> io::Result<()> {
    use std::{
        fs::Permissions,
        os::unix::fs::{MetadataExt, PermissionsExt, fchown},
    };

    let model = match fs::metadata(database) {
        Ok(old) => {
            file.set_permissions(Permissions::from_mode(old.mode() & 0o777 | 0o600))?;
            old
        }
        Err(_) => fs::metadata(database.with_file_name("."))?,
    };
    match fchown(file, Some(model.uid()), Some(model.gid())) {
        // Only root may give a file away. Anyone else is taken to be the bot's user.
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied => Ok(()),
        outcome => outcome,
    }
}

/// On Windows a new file takes its folder's access rules.
#[cfg(not(unix))]
fn inherit_access(_: &File, _: &Path) -> io::Result<()> {
    Ok(())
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

    /// Puts a backup in the database's place. It gets the old file's owner, and the old files are kept
    /// under the name returned.
    ///
    /// # Errors
    ///
    /// If the backup is damaged, or the database is in use.
    pub async fn restore(database: &Path, backup: &Path, unix_time: i64) -> Result<PathBuf> {
        check_integrity(backup).await?;
        check_unused(database).await?;
        let incoming = beside(database, ".incoming");
        let kept = beside(database, &format!(".before-{unix_time}"));
        if kept.exists() {
            return Err(io::Error::from(io::ErrorKind::AlreadyExists).into());
        }
        database.parent().map(fs::create_dir_all).transpose()?;
        copy_as_successor(backup, &incoming, database)
            .inspect_err(|_| drop(fs::remove_file(&incoming)))?;
        for suffix in ["-shm", "-wal", ""]
            .into_iter()
            .filter(|suffix| beside(database, suffix).exists())
        {
            fs::rename(beside(database, suffix), beside(&kept, suffix))?;
        }
        fs::rename(incoming, database)?;
        Ok(kept)
    }
}
