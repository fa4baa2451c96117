//! Campaigns, the channels bound to them, and their members.

use serde::{Deserialize, Serialize};
use sqlx::{Row, sqlite::SqliteRow};

use super::{Db, Result, Step, staging::Staging, to_json};
use crate::{
    access::{Actor, Home},
    model::{Id, Moment, Settings, text},
};

#[derive(Clone, Debug)]
pub struct Campaign {
    /// Zero until it is first written to.
    pub(super) id: i64,
    pub name: String,
    pub token: Id,
    /// Seeds the dice that players must not be able to replay.
    pub secret: String,
    pub gm_role: Option<u64>,
    pub settings: Settings,
    pub clock: Moment,
    /// The actor, if they have ever changed anything here.
    pub member: Option<Id>,
    pub(super) staging: Option<Staging>,
    /// Known and hidden, when the campaign was loaded.
    pub(super) system_counts: (usize, usize),
    /// Its server has removed the bot.
    pub(super) is_abandoned: bool,
}

impl Campaign {
    /// The campaign of every channel that is not bound to another.
    pub const FIRST: &str = "Main";

    pub(super) fn unsaved() -> Self {
        Self {
            id: 0,
            name: Self::FIRST.to_owned(),
            token: Id(0),
            secret: String::new(),
            gm_role: None,
            settings: Settings::default(),
            clock: Moment::default(),
            member: None,
            staging: None,
            system_counts: (0, 0),
            is_abandoned: false,
        }
    }

    pub fn is_saved(&self) -> bool {
        self.id != 0
    }

    pub fn is_first(&self) -> bool {
        self.name == Self::FIRST
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Member {
    pub id: Id,
    pub name: String,
    /// Their Discord id, as text because it does not fit a JSON number.
    pub user: Option<String>,
}

pub(super) fn home_key(home: Home) -> String {
    match home {
        Home::Server(id) => format!("server:{id}"),
        Home::Direct(id) => format!("direct:{id}"),
        Home::Terminal => "terminal".to_owned(),
    }
}

fn campaign(row: &SqliteRow) -> Result<Campaign> {
    Ok(Campaign {
        id: row.try_get("id")?,
        name: row.try_get("name")?,
        token: Id(row.try_get("token")?),
        secret: row.try_get("secret")?,
        gm_role: row
            .try_get::<Option<i64>, _>("gm_role")?
            .map(i64::cast_unsigned),
        settings: serde_json::from_str(row.try_get("settings")?)?,
        clock: Moment(row.try_get("clock")?),
        member: row.try_get::<Option<i64>, _>("member")?.map(Id),
        system_counts: (
            super::count(row.try_get("known_systems")?),
            super::count(row.try_get("hidden_systems")?),
        ),
        staging: row
            .try_get::<Option<&str>, _>("staging")?
            .map(serde_json::from_str)
            .transpose()?,
        is_abandoned: row.try_get("abandoned")?,
    })
}

macro_rules! select_campaigns {
    ($condition:literal) => {
        concat!(
            "SELECT id, name, token, secret, gm_role, settings, clock, staging, known_systems, hidden_systems,
                    (SELECT id FROM members WHERE user = ?2 AND campaign = campaigns.id) AS member,
                    EXISTS (SELECT 1 FROM servers WHERE home = ?1 AND left_at IS NOT NULL) AS abandoned
             FROM campaigns WHERE ",
            $condition
        )
    };
}

impl Db {
    pub(super) async fn load_campaign(&mut self, actor: &Actor) -> Result<()> {
        let row = sqlx::query(select_campaigns!(
            "id = coalesce((SELECT campaign FROM channels WHERE home = ?1 AND channel = ?3),
                           (SELECT id FROM campaigns WHERE home = ?1 AND name_key = 'main'))"
        ))
        .bind(home_key(actor.home))
        .bind(actor.user.cast_signed())
        .bind(actor.channel.cast_signed())
        .fetch_optional(self.conn().await?)
        .await?;
        self.campaign = row
            .as_ref()
            .map_or_else(|| Ok(Campaign::unsaved()), campaign)?;
        Ok(())
    }

    /// Every campaign of the actor's server, by name. The first is among them even if it is not yet saved.
    pub async fn campaigns(&mut self, actor: &Actor) -> Result<Vec<Campaign>> {
        let rows = sqlx::query(select_campaigns!("home = +?1 ORDER BY name_key"))
            .bind(home_key(actor.home))
            .bind(actor.user.cast_signed())
            .fetch_all(self.conn().await?)
            .await?;
        let mut all = rows.iter().map(campaign).collect::<Result<Vec<_>>>()?;
        if !all.iter().any(Campaign::is_first) {
            all.insert(0, Campaign::unsaved());
        }
        Ok(all)
    }

    /// Saves the campaign if it is new, and makes the actor a member of it.
    pub async fn enrol(&mut self, actor: &Actor, random: [u64; 4]) -> Result<Id> {
        if !self.campaign.is_saved() {
            (self.campaign.token, self.campaign.secret) = (
                Id::from_random(random[0]),
                format!("{:016x}{:016x}", random[1], random[2]),
            );
            let Campaign {
                name,
                token,
                secret,
                gm_role,
                settings,
                ..
            } = self.campaign.clone();
            self.campaign.id = sqlx::query_scalar(
                "INSERT INTO campaigns (home, name, name_key, token, secret, gm_role, settings, clock)
                 VALUES (?, ?, ?, ?, ?, ?, ?, 0) RETURNING id",
            )
            .bind(home_key(actor.home))
            .bind(&name)
            .bind(text::fold(&name))
            .bind(token.0)
            .bind(secret)
            .bind(gm_role.map(u64::cast_signed))
            .bind(to_json(&settings)?)
            .fetch_one(self.conn().await?)
            .await?;
        }
        let name = text::shorten(&text::line(&actor.name), 64);
        let member = self
            .put_member(Id::from_random(random[3]), &name, Some(actor.user), true)
            .await?;
        self.campaign.member = Some(member);
        Ok(member)
    }

    /// Adds a member, and returns the id that they have here: a user who is a member already keeps theirs.
    pub async fn put_member(
        &mut self,
        id: Id,
        name: &str,
        user: Option<u64>,
        rename: bool,
    ) -> Result<Id> {
        let id = sqlx::query_scalar(
            "INSERT INTO members (campaign, id, user, name) VALUES (?1, ?2, ?3, ?4)
             ON CONFLICT (user, campaign) DO UPDATE SET name = iif(?5, ?4, name) RETURNING id",
        )
        .bind(self.campaign.id)
        .bind(id.0)
        .bind(user.map(u64::cast_signed))
        .bind(name)
        .bind(rename)
        .fetch_one(self.conn().await?)
        .await?;
        Ok(Id(id))
    }

    pub async fn members(&mut self) -> Result<Vec<Member>> {
        let rows: Vec<(i64, String, Option<i64>)> =
            sqlx::query_as("SELECT id, name, user FROM members WHERE campaign = ?")
                .bind(self.campaign.id)
                .fetch_all(self.conn().await?)
                .await?;
        Ok(rows
            .into_iter()
            .map(|(id, name, user)| Member {
                id: Id(id),
                name,
                user: user.map(|user| user.cast_unsigned().to_string()),
            })
            .collect())
    }

    /// Moves the actor's channel to `target`, which from here on is this hold's campaign.
    pub async fn bind(&mut self, actor: &Actor, target: Campaign, random: [u64; 4]) -> Result<()> {
        let step = Step::Binding {
            channel: actor.channel,
            before: (!self.campaign.is_first()).then_some(self.campaign.id),
            founded: !target.is_saved() && !target.is_first(),
        };
        self.campaign = target;
        self.enrol(actor, random).await?;
        self.journal.push(step, true);
        self.set_binding(actor.channel, Some(self.campaign.id))
            .await
    }

    pub fn new_campaign(&self, name: String) -> Campaign {
        Campaign {
            name,
            gm_role: self.campaign.gm_role,
            ..Campaign::unsaved()
        }
    }

    /// Binds a channel of this campaign's server. With `None`, or a campaign that is gone, it falls back to the first.
    pub async fn set_binding(&mut self, channel: u64, campaign: Option<i64>) -> Result<()> {
        let (id, channel) = (self.campaign.id, channel.cast_signed());
        let query = sqlx::query(
            "DELETE FROM channels WHERE home = (SELECT home FROM campaigns WHERE id = ?) AND channel = ?",
        );
        query
            .bind(id)
            .bind(channel)
            .execute(self.conn().await?)
            .await?;
        let query = sqlx::query(
            "INSERT INTO channels SELECT home, ?, id FROM campaigns WHERE id = ? AND home = (SELECT home FROM campaigns WHERE id = ?)",
        );
        query
            .bind(channel)
            .bind(campaign)
            .bind(id)
            .execute(self.conn().await?)
            .await?;
        Ok(())
    }

    pub async fn configure(&mut self, settings: Settings, gm_role: Option<u64>) -> Result<()> {
        self.journal.push(
            Step::Config(self.campaign.settings, self.campaign.gm_role),
            true,
        );
        (self.campaign.settings, self.campaign.gm_role) = (settings, gm_role);
        self.save_campaign().await
    }

    pub async fn set_clock(&mut self, clock: Moment) -> Result<()> {
        self.journal.push(Step::Clock(self.campaign.clock), true);
        self.campaign.clock = clock;
        self.save_campaign().await
    }

    pub async fn set_secret(&mut self, secret: String) -> Result<()> {
        self.journal.push(
            Step::Secret(std::mem::replace(&mut self.campaign.secret, secret)),
            false,
        );
        self.save_campaign().await
    }

    pub(super) async fn save_campaign(&mut self) -> Result<()> {
        let campaign = self.campaign.clone();
        sqlx::query("UPDATE campaigns SET settings = ?, gm_role = ?, clock = ?, secret = ?, staging = ? WHERE id = ?")
            .bind(to_json(&campaign.settings)?)
            .bind(campaign.gm_role.map(u64::cast_signed))
            .bind(campaign.clock.0)
            .bind(campaign.secret)
            .bind(campaign.staging.as_ref().map(to_json).transpose()?)
            .bind(campaign.id)
            .execute(self.conn().await?)
            .await?;
        Ok(())
    }

    /// Whether it holds no system and no record.
    pub async fn is_empty(&mut self) -> Result<bool> {
        let query = "SELECT NOT EXISTS (SELECT 1 FROM systems WHERE campaign = ?1) AND NOT EXISTS (SELECT 1 FROM records WHERE campaign = ?1)";
        Ok(sqlx::query_scalar(query)
            .bind(self.campaign.id)
            .fetch_one(self.conn().await?)
            .await?)
    }

    pub async fn is_bound_anywhere(&mut self) -> Result<bool> {
        let query = "SELECT EXISTS (SELECT 1 FROM channels WHERE campaign = ?)";
        Ok(sqlx::query_scalar(query)
            .bind(self.campaign.id)
            .fetch_one(self.conn().await?)
            .await?)
    }

    pub async fn erase(&mut self) -> Result<()> {
        sqlx::query("DELETE FROM campaigns WHERE id = ?")
            .bind(self.campaign.id)
            .execute(self.conn().await?)
            .await?;
        Ok(())
    }
}
