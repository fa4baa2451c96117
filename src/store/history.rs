//! The record of changes, from which `/undo` works.
//!
//! A later change depends on an earlier one if either wrote something that the other wrote or relied on.

use std::collections::HashSet;

use super::{
    Db, Result,
    journal::{Aspect, Step},
    to_json,
};
use crate::model::{Id, limits};

/// The time of a change that is unfinished, undone or rolled back: long expired, so that upkeep removes it.
const SPENT: i64 = 0;
/// How many of a change's touches are compared with later ones in one statement.
const TOUCHES_AT_ONCE: i64 = 1_000;

/// What is recorded of a change besides its steps.
pub struct Heading<'a> {
    pub id: Id,
    /// Completes "Undone:".
    pub summary: &'a str,
    /// The summary is not for players.
    pub is_quiet: bool,
    pub unix_time: i64,
}

impl Heading<'_> {
    pub(super) const UNFINISHED: Self = Self {
        id: Id(0),
        summary: "",
        is_quiet: true,
        unix_time: SPENT,
    };
}

/// A change that can be undone.
#[derive(Clone, Debug)]
pub struct PastChange {
    pub(super) seq: i64,
    pub id: Id,
    pub author_name: Option<String>,
    /// Its summary is not for players.
    pub is_quiet: bool,
    pub summary: String,
}

/// What later changes make of an earlier one.
#[derive(Default)]
pub(super) struct Dependants {
    /// A change that players could see depends on it.
    pub in_the_open: bool,
    /// That over which secret changes depend on it.
    pub in_secret: HashSet<Aspect>,
}

impl Db {
    /// Whether players could tell that anything has been written since [`Db::begin`].
    pub fn is_change_visible(&self) -> bool {
        self.journal.is_visible
    }

    /// Records what was written as one change, and makes it durable.
    pub async fn commit_change(&mut self, heading: &Heading<'_>) -> Result<()> {
        self.check_counts().await?;
        if let Some(seq) = self.job.as_ref().map(|job| job.seq) {
            self.save_journal(seq).await?;
            self.finish_change(seq, heading).await?;
        } else if !self.journal.is_empty() {
            let seq = self.insert_change(heading).await?;
            self.save_journal(seq).await?;
        }
        self.commit_last().await
    }

    /// Makes what was written durable, with no record for undo.
    pub async fn commit(&mut self) -> Result<()> {
        self.check_counts().await?;
        self.commit_last().await
    }

    pub(super) async fn insert_change(&mut self, heading: &Heading<'_>) -> Result<i64> {
        let inserted = sqlx::query!(
            "INSERT INTO changes (campaign, id, author, time, secret, quiet, summary)
             VALUES (?, ?, ?, ?, ?, ?, ?)",
            self.campaign.id,
            heading.id.0,
            self.campaign.member.unwrap_or_default().0,
            heading.unix_time,
            !self.journal.is_visible,
            heading.is_quiet,
            heading.summary
        )
        .execute(self.link.conn().await?)
        .await?;
        Ok(inserted.last_insert_rowid())
    }

    /// Makes a job's row a change like any other, unless it changed nothing.
    async fn finish_change(&mut self, seq: i64, heading: &Heading<'_>) -> Result<()> {
        sqlx::query!(
            "UPDATE changes SET id = ?, time = ?, secret = ?, quiet = ?, summary = ?
             WHERE seq = ? AND EXISTS (SELECT 1 FROM steps WHERE change = changes.seq)",
            heading.id.0,
            heading.unix_time,
            !self.journal.is_visible,
            heading.is_quiet,
            heading.summary,
            seq
        )
        .execute(self.link.conn().await?)
        .await?;
        Ok(())
    }

    pub(super) async fn save_journal(&mut self, change: i64) -> Result<()> {
        let pending = self.journal.take_pending();
        if pending.steps.is_empty() {
            return Ok(());
        }
        sqlx::query!(
            "INSERT INTO steps (change, doc) VALUES (?, ?)",
            change,
            to_json(&pending.steps)?
        )
        .execute(self.link.conn().await?)
        .await?;
        sqlx::query!(
            "INSERT OR IGNORE INTO touches (change, campaign, target, facet, writes)
             SELECT ?, ?, value ->> '$.aspect.target', value ->> '$.aspect.facet', value ->> 'writes'
             FROM json_each(?)",
            change,
            self.campaign.id,
            to_json(&pending.touches)?
        )
        .execute(self.link.conn().await?)
        .await?;
        Ok(())
    }

    /// The latest change that can still be undone: by one member or by anyone, and with one id or any.
    pub async fn last_change(
        &mut self,
        author: Option<Id>,
        id: Option<Id>,
        unix_time: i64,
    ) -> Result<Option<PastChange>> {
        let row = sqlx::query!(
            r#"SELECT seq AS "seq!", id, quiet AS "quiet: bool", summary,
                      (SELECT name FROM members WHERE campaign = ?1 AND id = author) AS "author_name?: String"
               FROM changes
               WHERE campaign = +?1 AND +time >= ?2 AND author = coalesce(?3, author) AND id = coalesce(?4, id)
               ORDER BY seq DESC LIMIT 1"#,
            self.campaign.id,
            oldest_kept(unix_time),
            author.map(|id| id.0),
            id.map(|id| id.0)
        )
        .fetch_optional(self.link.conn().await?)
        .await?;
        Ok(row.map(|row| PastChange {
            seq: row.seq,
            id: Id(row.id),
            author_name: row.author_name,
            is_quiet: row.quiet,
            summary: row.summary,
        }))
    }

    pub(super) async fn dependants(&mut self, change: &PastChange) -> Result<Dependants> {
        let mut dependants = Dependants::default();
        let mut first = i64::MIN;
        loop {
            let next = sqlx::query_scalar!(
                "SELECT target FROM touches WHERE change = +? AND target >= ? ORDER BY target LIMIT 1 OFFSET ?",
                change.seq,
                first,
                TOUCHES_AT_ONCE
            )
            .fetch_optional(self.link.conn().await?)
            .await?;
            let targets = first..next.unwrap_or(i64::MAX);
            self.add_dependants(change, targets, &mut dependants)
                .await?;
            match next {
                Some(next) if !dependants.in_the_open => first = next,
                _ => return Ok(dependants),
            }
            self.pace().await?;
        }
    }

    async fn add_dependants(
        &mut self,
        change: &PastChange,
        targets: std::ops::Range<i64>,
        dependants: &mut Dependants,
    ) -> Result<()> {
        let rows = sqlx::query!(
            r#"SELECT DISTINCT mine.target, mine.facet, changes.secret AS "secret: bool" FROM touches AS mine
               JOIN touches AS later
                 ON later.campaign = mine.campaign AND later.target = mine.target AND later.facet = mine.facet
                AND later.change > mine.change AND (later.writes OR mine.writes)
               JOIN changes ON changes.seq = later.change AND +changes.time != ?
               WHERE mine.change = +? AND mine.target >= ? AND mine.target < ?"#,
            SPENT,
            change.seq,
            targets.start,
            targets.end
        )
        .fetch_all(self.link.conn().await?)
        .await?;
        for row in rows {
            if row.secret {
                dependants.in_secret.insert(Aspect {
                    target: row.target,
                    facet: row.facet,
                });
            } else {
                dependants.in_the_open = true;
            }
        }
        Ok(())
    }

    /// The latest batch of a change's steps before the one numbered `before`, with its own number.
    pub(super) async fn steps_before(
        &mut self,
        change: i64,
        before: i64,
    ) -> Result<Option<(i64, Vec<Step>)>> {
        let row = sqlx::query!(
            r#"SELECT seq AS "seq!", doc FROM steps WHERE change = +? AND seq < ? ORDER BY seq DESC LIMIT 1"#,
            change,
            before
        )
        .fetch_optional(self.link.conn().await?)
        .await?;
        let Some(row) = row else { return Ok(None) };
        Ok(Some((row.seq, serde_json::from_str(&row.doc)?)))
    }

    /// Removes a change from the record. One that took several turns to write is left for upkeep to delete.
    pub(super) async fn discard_change(&mut self, seq: i64) -> Result<()> {
        // There is no taking this back, so the checks come first.
        self.check_counts().await?;
        let deleted = sqlx::query!(
            "DELETE FROM changes WHERE seq = ?1 AND (SELECT count(*) FROM steps WHERE change = ?1) = 1",
            seq
        )
        .execute(self.link.conn().await?)
        .await?;
        if deleted.rows_affected() == 0 {
            sqlx::query!("UPDATE changes SET time = ? WHERE seq = ?", SPENT, seq)
                .execute(self.link.conn().await?)
                .await?;
        }
        Ok(())
    }
}

/// Changes are dropped by age and not by count, so that secret ones cannot push a player's out of reach.
pub(super) fn oldest_kept(unix_time: i64) -> i64 {
    unix_time - limits::UNDO_DAYS * 86_400
}
