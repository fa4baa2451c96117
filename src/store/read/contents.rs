//! Going through all that a campaign holds, a little at a time.

use std::collections::HashSet;

use super::Viewpoint;
use crate::{
    model::{Id, MemberId, PlaceId, Vocabulary},
    store::{Member, RecordKind, Result, rows::targets_within},
};

/// A record's place in the order in which all were written.
#[derive(Clone, Copy, serde::Serialize)]
pub struct RecordNumber(i64);

impl Viewpoint<'_> {
    /// The self.viewer's records of one kind, oldest first: all, or those that point into `only` one system.
    pub async fn record_numbers(
        &mut self,
        kind: RecordKind,
        only: Option<PlaceId>,
    ) -> Result<Vec<RecordNumber>> {
        let conn = self.db.link.conn().await?;
        let numbers = if let Some(system) = only {
            let targets = targets_within(system);
            sqlx::query_scalar!(
                r#"SELECT seq AS "seq!" FROM records WHERE (known OR ?) AND seq IN (
                       SELECT record FROM mentions WHERE campaign = ? AND kind = ? AND target BETWEEN ? AND ?)
                   ORDER BY seq"#,
                self.viewer.is_gm(),
                self.db.campaign.id,
                kind.word(),
                targets.start().0,
                targets.end().0
            )
            .fetch_all(conn)
            .await?
        } else {
            sqlx::query_scalar!(
                r#"SELECT seq AS "seq!" FROM records WHERE campaign = +? AND kind = +? AND (known OR ?) ORDER BY seq"#,
                self.db.campaign.id,
                kind.word(),
                self.viewer.is_gm()
            )
            .fetch_all(conn)
            .await?
        };
        Ok(numbers.into_iter().map(RecordNumber).collect())
    }

    /// The places that any record points at, in the campaign or in `only` one system.
    pub async fn mentioned_places(&mut self, only: Option<PlaceId>) -> Result<HashSet<PlaceId>> {
        let targets = only.map_or(Id(0)..=Id(i64::MAX), targets_within);
        let query = sqlx::query_scalar!(
            "SELECT DISTINCT target FROM mentions INDEXED BY mentions_by_target
             WHERE campaign = +? AND target BETWEEN ? AND ?",
            self.db.campaign.id,
            targets.start().0,
            targets.end().0
        );
        let targets = query.fetch_all(self.db.link.conn().await?).await?;
        Ok(targets
            .into_iter()
            .map(|target| PlaceId(Id(target)))
            .collect())
    }

    /// Everyone who has written here. Only a GM learns their Discord ids.
    pub async fn members(&mut self) -> Result<Vec<Member>> {
        let query = sqlx::query!(
            "SELECT id, name, user FROM members WHERE campaign = ?",
            self.db.campaign.id
        );
        let is_gm = self.viewer.is_gm();
        let members = query.map(|row| Member {
            id: MemberId(Id(row.id)),
            name: row.name,
            user: row
                .user
                .filter(|_| is_gm)
                .map(|user| user.cast_unsigned().to_string()),
        });
        Ok(members.fetch_all(self.db.link.conn().await?).await?)
    }
}
