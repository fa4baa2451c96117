//! Indexing again what a migration has marked as stale.

use crate::{
    campaign::RecordId,
    model::{Id, PlaceId},
    store::{Db, Order, Result, Store},
};

impl Store {
    pub(in crate::store) async fn reindex(&self) -> Result<()> {
        let campaigns = sqlx::query_scalar!("SELECT DISTINCT campaign FROM stale")
            .fetch_all(&self.writer)
            .await?;
        for campaign in campaigns {
            self.reindex_campaign(campaign).await?;
            sqlx::query!("DELETE FROM stale WHERE campaign = ?", campaign)
                .execute(&self.writer)
                .await?;
        }
        Ok(())
    }

    async fn reindex_campaign(&self, campaign: i64) -> Result<()> {
        let stale = sqlx::query!(
            r#"SELECT id, is_system AS "is_system: bool" FROM stale WHERE campaign = ?"#,
            campaign
        )
        .fetch_all(&self.writer)
        .await?;
        let mut db = Db::unattended(self, campaign);
        let mut repair = db.begin_repair().await?;
        for row in stale {
            if !row.is_system {
                repair.reindex_record(RecordId(Id(row.id))).await?;
            } else if let Some(system) = repair.try_system_to_edit(PlaceId(Id(row.id))).await? {
                repair.put_system(system, Order::Unchanged).await?;
            }
        }
        repair.commit_last().await
    }
}
