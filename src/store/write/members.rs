//! Who has written in a campaign, and which of their buttons have acted.

use sha2::{Digest, Sha256};

use super::Change;
use crate::{
    model::{Id, MemberId, limits, text},
    store::{Breach, Member, Result, to_json},
};

impl Change<'_> {
    /// Saves the actor's present name, and returns the id that they have here.
    pub(super) async fn put_actor(&mut self) -> Result<MemberId> {
        let new_id = self.new_id();
        let actor = &self.db.visit.actor;
        let id = sqlx::query_scalar!(
            "INSERT INTO members (campaign, id, user, name) VALUES (?, ?, ?, ?)
             ON CONFLICT (user, campaign) DO UPDATE SET name = excluded.name RETURNING id",
            self.db.campaign.id,
            new_id.0,
            actor.user.cast_signed(),
            text::shorten(&text::line(&actor.name), limits::NAME_CHARS)
        )
        .fetch_one(self.db.link.conn().await?)
        .await?;
        Ok(MemberId(Id(id)))
    }

    /// Adds those who are not members yet. There is no taking this back, so a change does it last, once it is checked.
    pub async fn add_members(&mut self, members: &[Member]) -> Result<()> {
        self.check_counts().await?;
        let row = |member: &Member| {
            (
                member.id.0.0,
                member.discord_id().map(u64::cast_signed),
                member.name.clone(),
            )
        };
        let rows: Vec<_> = members.iter().map(row).collect();
        sqlx::query!(
            "INSERT OR IGNORE INTO members (campaign, id, user, name)
             SELECT ?, value ->> 0, value ->> 1, value ->> 2 FROM json_each(?)",
            self.db.campaign.id,
            to_json(&rows)?
        )
        .execute(self.db.link.conn().await?)
        .await?;
        Ok(())
    }

    /// Refuses a second press of a button that must act once.
    pub(super) async fn record_press(&mut self) -> Result<()> {
        let Some(press) = &self.db.visit.press else {
            return Ok(());
        };
        let inserted = sqlx::query!(
            "INSERT OR IGNORE INTO presses (campaign, card, button) VALUES (?, ?, ?)",
            self.db.campaign.id,
            press.card.cast_signed(),
            Sha256::digest(&press.button)[..8].to_vec()
        )
        .execute(self.db.link.conn().await?)
        .await?;
        if inserted.rows_affected() == 0 {
            return Err(Breach::PressedAlready.into());
        }
        Ok(())
    }
}
