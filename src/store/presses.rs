//! Buttons that must act only once.

use sha2::{Digest, Sha256};

use super::{Db, Result};

impl Db {
    /// Records a press as part of this change, and returns whether it is the first.
    pub async fn press(&mut self, card: u64, button: &str) -> Result<bool> {
        // There is no taking this back, so the checks come first.
        self.check_counts().await?;
        let inserted = sqlx::query!(
            "INSERT OR IGNORE INTO presses (campaign, card, button) VALUES (?, ?, ?)",
            self.campaign.id,
            card.cast_signed(),
            Sha256::digest(button)[..8].to_vec()
        )
        .execute(self.link.conn().await?)
        .await?;
        Ok(inserted.rows_affected() == 1)
    }
}
