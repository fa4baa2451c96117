//! Going through all that a campaign holds, a little at a time.

use std::collections::HashSet;

use super::{Db, RecordKind, Result, mentions::targets_within};
use crate::{
    access::Viewer,
    model::{Id, PlaceId, Vocabulary},
};

/// A record's place in the order in which all were written.
#[derive(Clone, Copy, serde::Serialize)]
pub struct RecordNumber(i64);

impl Db {
    /// The viewer's records of one kind, oldest first: all, or those that point into `only` one system.
    pub async fn record_numbers(
        &mut self,
        kind: RecordKind,
        only: Option<PlaceId>,
        viewer: Viewer,
    ) -> Result<Vec<RecordNumber>> {
        let conn = self.link.conn().await?;
        let numbers = if let Some(system) = only {
            let targets = targets_within(system);
            sqlx::query_scalar!(
                r#"SELECT seq AS "seq!" FROM records WHERE (known OR ?) AND seq IN (
                       SELECT record FROM mentions WHERE campaign = ? AND kind = ? AND target BETWEEN ? AND ?)
                   ORDER BY seq"#,
                viewer.is_gm(),
                self.campaign.id,
                kind.word(),
                targets.start().0,
                targets.end().0
            )
            .fetch_all(conn)
            .await?
        } else {
            sqlx::query_scalar!(
                r#"SELECT seq AS "seq!" FROM records WHERE campaign = +? AND kind = +? AND (known OR ?) ORDER BY seq"#,
                self.campaign.id,
                kind.word(),
                viewer.is_gm()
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
            self.campaign.id,
            targets.start().0,
            targets.end().0
        );
        let targets = query.fetch_all(self.link.conn().await?).await?;
        Ok(targets
            .into_iter()
            .map(|target| PlaceId(Id(target)))
            .collect())
    }
}
