//! The record of changes, from which `/undo` works.
//!
//! A later change depends on an earlier one if either wrote something that the other wrote or relied on.

use std::collections::HashSet;

use super::{
    Change,
    journal::{Aspect, Step},
};
use crate::{
    campaign::ChangeId,
    model::{Id, limits},
    store::{Result, to_json},
};

/// The time of a change that is unfinished, undone or rolled back: long expired, so that upkeep removes it.
const SPENT: i64 = 0;
/// How many of a change's touches are compared with later ones in one statement.
const TOUCHES_AT_ONCE: i64 = 1_000;

/// What is recorded of a change besides its steps.
pub(super) struct Heading<'a> {
    pub id: ChangeId,
    /// Completes "Undone:".
    pub summary: &'a str,
    /// The summary is not for players.
    pub is_quiet: bool,
    pub unix_time: i64,
}

impl Heading<'_> {
    pub(super) const UNFINISHED: Self = Self {
        id: ChangeId(Id(0)),
        summary: "",
        is_quiet: true,
        unix_time: SPENT,
    };
}

/// A change that can be undone.
#[derive(Clone, Debug)]
pub struct PastChange {
    pub(super) seq: i64,
    pub id: ChangeId,
    /// The actor made it.
    pub is_own: bool,
    pub author_name: Option<String>,
    /// Its summary is not for players.
    pub is_quiet: bool,
    pub summary: String,
}

struct Row {
    seq: i64,
    id: i64,
    is_own: bool,
    author_name: Option<String>,
    is_quiet: bool,
    summary: String,
}

impl From<Row> for PastChange {
    fn from(
        Row {
            seq,
            id,
            is_own,
            author_name,
            is_quiet,
            summary,
        }: Row,
    ) -> Self {
        Self {
            seq,
            id: ChangeId(Id(id)),
            is_own,
            author_name,
            is_quiet,
            summary,
        }
    }
}

/// Takes the campaign, the actor's id in it, the earliest time, and a change's id if it must be that one.
macro_rules! select_changes {
    ($rest:literal, $($argument:expr),+) => {
        sqlx::query_as!(
            Row,
            r#"SELECT seq AS "seq!", id, author = ?2 AS "is_own!: bool", quiet AS "is_quiet: bool", summary,
                      (SELECT name FROM members WHERE campaign = ?1 AND id = author) AS "author_name?: String"
               FROM changes WHERE campaign = +?1 AND +time >= ?3 AND id = coalesce(?4, id) "# + $rest,
            $($argument),+
        )
    };
}

/// What later changes make of an earlier one.
#[derive(Default)]
pub(super) struct Dependants {
    /// A change that players could see depends on it.
    pub in_the_open: bool,
    /// That over which secret changes depend on it.
    pub in_secret: HashSet<Aspect>,
}

impl Change<'_> {
    /// Puts what was written on record, to be undone as one.
    pub(super) async fn record(&mut self, heading: &Heading<'_>) -> Result<()> {
        if let Some(seq) = self.db.job.as_ref().map(|job| job.seq) {
            self.save_journal(seq).await?;
            self.finish_change(seq, heading).await?;
        } else if !self.journal.is_empty() {
            let seq = self.insert_change(heading).await?;
            self.save_journal(seq).await?;
        }
        Ok(())
    }

    pub(super) async fn insert_change(&mut self, heading: &Heading<'_>) -> Result<i64> {
        let inserted = sqlx::query!(
            "INSERT INTO changes (campaign, id, author, time, secret, quiet, summary)
             VALUES (?, ?, ?, ?, ?, ?, ?)",
            self.db.campaign.id,
            heading.id.0.0,
            self.db.campaign.member.unwrap_or_default().0.0,
            heading.unix_time,
            !self.journal.is_visible,
            heading.is_quiet,
            heading.summary
        )
        .execute(self.db.link.conn().await?)
        .await?;
        Ok(inserted.last_insert_rowid())
    }

    /// Makes a job's row a change like any other, unless it changed nothing.
    async fn finish_change(&mut self, seq: i64, heading: &Heading<'_>) -> Result<()> {
        sqlx::query!(
            "UPDATE changes SET id = ?, time = ?, secret = ?, quiet = ?, summary = ?
             WHERE seq = ? AND EXISTS (SELECT 1 FROM steps WHERE change = changes.seq)",
            heading.id.0.0,
            heading.unix_time,
            !self.journal.is_visible,
            heading.is_quiet,
            heading.summary,
            seq
        )
        .execute(self.db.link.conn().await?)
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
        .execute(self.db.link.conn().await?)
        .await?;
        sqlx::query!(
            "INSERT OR IGNORE INTO touches (change, campaign, target, facet, writes)
             SELECT ?, ?, value ->> '$.aspect.target', value ->> '$.aspect.facet', value ->> 'writes'
             FROM json_each(?)",
            change,
            self.db.campaign.id,
            to_json(&pending.touches)?
        )
        .execute(self.db.link.conn().await?)
        .await?;
        Ok(())
    }

    /// The latest change that the author may undo, with one id or any. A GM may undo anyone's.
    pub async fn latest_change(&mut self, id: Option<ChangeId>) -> Result<Option<PastChange>> {
        if self.gm().is_none() {
            return self.latest_own_change(id).await;
        }
        let row = select_changes!(
            "ORDER BY seq DESC LIMIT 1",
            self.db.campaign.id,
            self.db.campaign.member.unwrap_or_default().0.0,
            oldest_kept(self.db.visit.unix_time),
            id.map(|id| id.0.0)
        );
        Ok(row
            .fetch_optional(self.db.link.conn().await?)
            .await?
            .map(PastChange::from))
    }

    /// The same among the author's own changes.
    pub async fn latest_own_change(&mut self, id: Option<ChangeId>) -> Result<Option<PastChange>> {
        let row = select_changes!(
            "AND author = +?2 ORDER BY seq DESC LIMIT 1",
            self.db.campaign.id,
            self.db.campaign.member.unwrap_or_default().0.0,
            oldest_kept(self.db.visit.unix_time),
            id.map(|id| id.0.0)
        );
        Ok(row
            .fetch_optional(self.db.link.conn().await?)
            .await?
            .map(PastChange::from))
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
            .fetch_optional(self.db.link.conn().await?)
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
        .fetch_all(self.db.link.conn().await?)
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
        .fetch_optional(self.db.link.conn().await?)
        .await?;
        let Some(row) = row else { return Ok(None) };
        Ok(Some((row.seq, serde_json::from_str(&row.doc)?)))
    }

    /// Removes a change from the record. One that took several turns to write is left for upkeep to delete.
    pub(super) async fn discard_change(&mut self, seq: i64) -> Result<()> {
        let deleted = sqlx::query!(
            "DELETE FROM changes WHERE seq = ?1 AND (SELECT count(*) FROM steps WHERE change = ?1) = 1",
            seq
        )
        .execute(self.db.link.conn().await?)
        .await?;
        if deleted.rows_affected() == 0 {
            sqlx::query!("UPDATE changes SET time = ? WHERE seq = ?", SPENT, seq)
                .execute(self.db.link.conn().await?)
                .await?;
        }
        Ok(())
    }
}

/// Changes are dropped by age and not by count, so that secret ones cannot push a player's out of reach.
pub fn oldest_kept(unix_time: i64) -> i64 {
    unix_time - limits::UNDO_DAYS * 86_400
}
