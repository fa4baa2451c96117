//! Indexing again what a migration has marked as stale.

use super::{Campaign, Db, Order, Result, Store, journal::Journal};
use crate::model::{Id, PlaceId};

impl Store {
    pub(super) async fn reindex(&self) -> Result<()> {
        let campaigns = sqlx::query_scalar!("SELECT DISTINCT campaign FROM stale")
            .fetch_all(&self.writer)
            .await?;
        for id in campaigns {
            let mut db = Db::new(
                self,
                Campaign {
                    id,
                    ..Campaign::unsaved()
                },
            );
            db.journal = Journal::for_repair();
            db.link.lock().await?;
            db.reindex().await?;
            db.link.commit().await?;
        }
        Ok(())
    }
}

impl Db {
    async fn reindex(&mut self) -> Result<()> {
        let stale = sqlx::query!(
            r#"SELECT id, is_system AS "is_system: bool" FROM stale WHERE campaign = ?"#,
            self.campaign.id
        )
        .fetch_all(self.link.conn().await?)
        .await?;
        for row in stale {
            if row.is_system {
                if let Some(system) = self.system_to_edit(PlaceId(Id(row.id))).await? {
                    self.put_system(system, Order::Unchanged).await?;
                }
            } else if let Some(taken) = self.take_record(Id(row.id)).await? {
                self.insert_record(&taken.record, Some(taken.seq), taken.was_known)
                    .await?;
                self.pace().await?;
            }
        }
        sqlx::query!("DELETE FROM stale WHERE campaign = ?", self.campaign.id)
            .execute(self.link.conn().await?)
            .await?;
        Ok(())
    }
}
