//! Campaigns, and the channels bound to them.

use super::{Db, Result, journal::Step, to_json};
use crate::{
    access::{Actor, Home},
    campaign::Settings,
    model::{Id, Moment, text},
};

/// One setting with its own systems, clock and log.
#[derive(Clone, Debug)]
pub struct Campaign {
    /// Zero until it is first written to.
    pub(super) id: i64,
    pub name: String,
    /// Names it in buttons.
    pub token: Id,
    /// Seeds the dice that players must not be able to replay.
    pub secret: String,
    pub gm_role: Option<u64>,
    pub settings: Settings,
    pub clock: Moment,
    /// The actor, if they have ever changed anything here.
    pub member: Option<Id>,
    /// The unfinished change that held it when it was loaded.
    pub(super) job: Option<i64>,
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
            job: None,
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

pub(super) fn home_key(home: Home) -> String {
    match home {
        Home::Server(id) => format!("server:{id}"),
        Home::Direct(id) => format!("direct:{id}"),
        Home::Terminal => "terminal".to_owned(),
    }
}

struct Row {
    id: i64,
    name: String,
    token: i64,
    secret: String,
    gm_role: Option<i64>,
    settings: String,
    clock: i64,
    job: Option<i64>,
    member: Option<i64>,
    is_abandoned: bool,
}

impl Row {
    fn into_campaign(self) -> Result<Campaign> {
        Ok(Campaign {
            id: self.id,
            name: self.name,
            token: Id(self.token),
            secret: self.secret,
            gm_role: self.gm_role.map(i64::cast_unsigned),
            settings: serde_json::from_str(&self.settings)?,
            clock: Moment(self.clock),
            member: self.member.map(Id),
            job: self.job,
            is_abandoned: self.is_abandoned,
        })
    }
}

/// Takes `?1`, the actor's Discord id.
macro_rules! select_campaigns {
    ($condition:literal, $($argument:expr),+) => {
        sqlx::query_as!(
            Row,
            r#"SELECT id AS "id!", name, token, secret, gm_role, settings, clock, job,
                      (SELECT id FROM members WHERE user = ?1 AND campaign = campaigns.id) AS "member?: i64",
                      EXISTS (SELECT 1 FROM servers WHERE home = campaigns.home AND left_at IS NOT NULL)
                          AS "is_abandoned!: bool"
               FROM campaigns WHERE "# + $condition,
            $($argument),+
        )
    };
}

impl Db {
    pub(super) async fn load_campaign(&mut self, actor: &Actor) -> Result<()> {
        let row = select_campaigns!(
            "id = coalesce((SELECT campaign FROM channels WHERE home = ?2 AND channel = ?3),
                           (SELECT id FROM campaigns WHERE home = ?2 AND name_key = 'main'))",
            actor.user.cast_signed(),
            home_key(actor.home),
            actor.channel.cast_signed()
        )
        .fetch_optional(self.link.conn().await?)
        .await?;
        self.campaign = row.map_or_else(|| Ok(Campaign::unsaved()), Row::into_campaign)?;
        Ok(())
    }

    /// Reads the same campaign again, for nobody in particular.
    pub(super) async fn reload_campaign(&mut self) -> Result<()> {
        let row = select_campaigns!("id = ?2", None::<i64>, self.campaign.id)
            .fetch_optional(self.link.conn().await?)
            .await?;
        self.campaign = row.map_or_else(|| Ok(Campaign::unsaved()), Row::into_campaign)?;
        Ok(())
    }

    /// Every campaign of the actor's server, by name. The first is among them even if it is not yet saved.
    pub async fn campaigns(&mut self, actor: &Actor) -> Result<Vec<Campaign>> {
        let rows = select_campaigns!(
            "home = +?2 ORDER BY name_key",
            actor.user.cast_signed(),
            home_key(actor.home)
        )
        .fetch_all(self.link.conn().await?)
        .await?;
        let mut all = rows
            .into_iter()
            .map(Row::into_campaign)
            .collect::<Result<Vec<_>>>()?;
        if !all.iter().any(Campaign::is_first) {
            all.insert(0, Campaign::unsaved());
        }
        Ok(all)
    }

    /// Saves the campaign if it is new, and makes the actor a member of it.
    pub async fn enrol(&mut self, actor: &Actor, random: [u64; 4]) -> Result<()> {
        if !self.campaign.is_saved() {
            self.campaign.token = Id::from_random(random[0]);
            self.campaign.secret = format!("{:016x}{:016x}", random[1], random[2]);
            self.insert_campaign(actor.home).await?;
        }
        self.campaign.member = Some(self.put_actor(actor, Id::from_random(random[3])).await?);
        Ok(())
    }

    async fn insert_campaign(&mut self, home: Home) -> Result<()> {
        let campaign = &self.campaign;
        let inserted = sqlx::query!(
            "INSERT INTO campaigns (home, name, name_key, token, secret, gm_role, settings, clock)
             VALUES (?, ?, ?, ?, ?, ?, ?, 0)",
            home_key(home),
            campaign.name,
            text::fold(&campaign.name),
            campaign.token.0,
            campaign.secret,
            campaign.gm_role.map(u64::cast_signed),
            to_json(&campaign.settings)?
        )
        .execute(self.link.conn().await?)
        .await?;
        self.campaign.id = inserted.last_insert_rowid();
        Ok(())
    }

    /// Moves the actor's channel to `target`, which from here on is this hold's campaign.
    pub async fn bind(&mut self, actor: &Actor, target: Campaign, random: [u64; 4]) -> Result<()> {
        self.journal.push(Step::Binding {
            channel: actor.channel,
            before: (!self.campaign.is_first()).then_some(self.campaign.id),
            founded: !target.is_saved() && !target.is_first(),
        });
        self.journal.is_visible = true;
        self.campaign = target;
        self.enrol(actor, random).await?;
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
    pub(super) async fn set_binding(&mut self, channel: u64, campaign: Option<i64>) -> Result<()> {
        sqlx::query!(
            "DELETE FROM channels WHERE home = (SELECT home FROM campaigns WHERE id = ?) AND channel = ?",
            self.campaign.id,
            channel.cast_signed()
        )
        .execute(self.link.conn().await?)
        .await?;
        sqlx::query!(
            "INSERT INTO channels (home, channel, campaign) SELECT home, ?, id FROM campaigns
             WHERE id = ? AND home = (SELECT home FROM campaigns WHERE id = ?)",
            channel.cast_signed(),
            campaign,
            self.campaign.id
        )
        .execute(self.link.conn().await?)
        .await?;
        Ok(())
    }

    pub async fn configure(&mut self, settings: Settings, gm_role: Option<u64>) -> Result<()> {
        self.journal
            .push(Step::Config(self.campaign.settings, self.campaign.gm_role));
        self.journal.is_visible = true;
        self.campaign.settings = settings;
        self.campaign.gm_role = gm_role;
        self.save_campaign().await
    }

    pub async fn set_clock(&mut self, clock: Moment) -> Result<()> {
        self.journal.push(Step::Clock(self.campaign.clock));
        self.journal.is_visible = true;
        self.campaign.clock = clock;
        self.save_campaign().await
    }

    pub async fn set_secret(&mut self, secret: String) -> Result<()> {
        let before = std::mem::replace(&mut self.campaign.secret, secret);
        self.journal.push(Step::Secret(before));
        self.save_campaign().await
    }

    async fn save_campaign(&mut self) -> Result<()> {
        let campaign = &self.campaign;
        sqlx::query!(
            "UPDATE campaigns SET settings = ?, gm_role = ?, clock = ?, secret = ? WHERE id = ?",
            to_json(&campaign.settings)?,
            campaign.gm_role.map(u64::cast_signed),
            campaign.clock.0,
            campaign.secret,
            campaign.id
        )
        .execute(self.link.conn().await?)
        .await?;
        Ok(())
    }

    /// Whether it holds no system and no record.
    pub async fn is_empty(&mut self) -> Result<bool> {
        let query = sqlx::query_scalar!(
            r#"SELECT NOT EXISTS (SELECT 1 FROM systems WHERE campaign = ?1)
                  AND NOT EXISTS (SELECT 1 FROM records WHERE campaign = ?1) AS "is_empty!: bool""#,
            self.campaign.id
        );
        Ok(query.fetch_one(self.link.conn().await?).await?)
    }

    /// Whether it is empty, and no channel is bound to it.
    pub(super) async fn is_unused(&mut self) -> Result<bool> {
        let channel = sqlx::query_scalar!(
            "SELECT channel FROM channels WHERE campaign = ? LIMIT 1",
            self.campaign.id
        )
        .fetch_optional(self.link.conn().await?)
        .await?;
        Ok(channel.is_none() && self.is_empty().await?)
    }
}
