//! The people who have written in a campaign. No other table says who they are.

use serde::{Deserialize, Serialize};

use super::{Db, Result, to_json};
use crate::{
    access::Actor,
    model::{Id, limits, text},
};

/// Someone whose name signs what they wrote.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Member {
    pub id: Id,
    pub name: String,
    /// Their Discord id, as text because it does not fit a JSON number.
    pub user: Option<String>,
}

impl Member {
    pub fn discord_id(&self) -> Option<u64> {
        self.user.as_deref()?.parse().ok()
    }
}

impl Db {
    /// Saves the actor's present name, and returns the id that they have here: `new_id` unless they had one.
    pub(super) async fn put_actor(&mut self, actor: &Actor, new_id: Id) -> Result<Id> {
        let id = sqlx::query_scalar!(
            "INSERT INTO members (campaign, id, user, name) VALUES (?, ?, ?, ?)
             ON CONFLICT (user, campaign) DO UPDATE SET name = excluded.name RETURNING id",
            self.campaign.id,
            new_id.0,
            actor.user.cast_signed(),
            text::shorten(&text::line(&actor.name), limits::NAME_CHARS)
        )
        .fetch_one(self.link.conn().await?)
        .await?;
        Ok(Id(id))
    }

    /// Adds those who are not members yet. There is no taking this back, so a change does it last, once it is checked.
    pub async fn add_members(&mut self, members: &[Member]) -> Result<()> {
        self.check_counts().await?;
        let row = |member: &Member| {
            (
                member.id.0,
                member.discord_id().map(u64::cast_signed),
                member.name.clone(),
            )
        };
        let rows: Vec<_> = members.iter().map(row).collect();
        sqlx::query!(
            "INSERT OR IGNORE INTO members (campaign, id, user, name)
             SELECT ?, value ->> 0, value ->> 1, value ->> 2 FROM json_each(?)",
            self.campaign.id,
            to_json(&rows)?
        )
        .execute(self.link.conn().await?)
        .await?;
        Ok(())
    }

    pub async fn members(&mut self) -> Result<Vec<Member>> {
        let query = sqlx::query!(
            "SELECT id, name, user FROM members WHERE campaign = ?",
            self.campaign.id
        );
        let members = query.map(|row| Member {
            id: Id(row.id),
            name: row.name,
            user: row.user.map(|user| user.cast_unsigned().to_string()),
        });
        Ok(members.fetch_all(self.link.conn().await?).await?)
    }
}
