//! Lists of systems, made without loading their documents.

use super::{Db, Result, bind_count, count};
use crate::{
    access::Viewer,
    model::{Id, PlaceId, Rules, Salt, Site, Vocabulary, text},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Listing {
    pub id: PlaceId,
    pub name: String,
    pub rules: Rules,
    pub is_rogue: bool,
    pub is_sphere: bool,
    pub is_known: bool,
    pub salt: Salt,
    pub site: Site,
    pub planets: usize,
}

type Row = (
    i64,
    String,
    String,
    bool,
    bool,
    bool,
    u32,
    i16,
    i16,
    i16,
    i64,
    i64,
);

/// Takes `?1`, the campaign, and `?2`, whether the viewer is a GM.
macro_rules! select_listings {
    ($rest:literal) => {
        sqlx::query_as(concat!(
            "SELECT id, name, rules, rogue, sphere, known, salt, x, y, z, planets, known_planets FROM systems ",
            $rest
        ))
    };
}

impl Db {
    fn listings(&mut self, rows: Vec<Row>, viewer: Viewer) -> Vec<Listing> {
        let listing =
            |(id, name, rules, is_rogue, is_sphere, is_known, salt, x, y, z, all, known): Row| {
                self.saw_secret |= viewer.is_gm() && (!is_known || all != known);
                let rules = Rules::ALL
                    .iter()
                    .copied()
                    .find(|known| known.word() == rules)
                    .unwrap_or_default();
                let planets = count(if viewer.is_gm() { all } else { known });
                Listing {
                    id: PlaceId(Id(id)),
                    name,
                    rules,
                    is_rogue,
                    is_sphere,
                    is_known,
                    salt: Salt(salt),
                    site: Site(x, y, z),
                    planets,
                }
            };
        rows.into_iter().map(listing).collect()
    }

    /// Part of the list in order of name, and the length of the whole.
    pub async fn list(
        &mut self,
        viewer: Viewer,
        skip: usize,
        take: usize,
    ) -> Result<(Vec<Listing>, usize)> {
        let rows = select_listings!(
            "WHERE campaign = +?1 AND (known OR ?2) ORDER BY name_key, x, y LIMIT +?3 OFFSET ?4"
        )
        .bind(self.campaign.id)
        .bind(viewer.is_gm())
        .bind(bind_count(take))
        .bind(bind_count(skip))
        .fetch_all(self.conn().await?)
        .await?;
        let (known, hidden) = self.campaign.system_counts;
        self.saw_secret |= viewer.is_gm() && hidden > 0;
        Ok((
            self.listings(rows, viewer),
            known + if viewer.is_gm() { hidden } else { 0 },
        ))
    }

    /// How many systems are known, or with `false`, hidden.
    pub async fn count_systems(&mut self, known: bool) -> Result<usize> {
        let query = sqlx::query_scalar(
            "SELECT iif(?2, known_systems, hidden_systems) FROM campaigns WHERE id = ?1",
        );
        Ok(count(
            query
                .bind(self.campaign.id)
                .bind(known)
                .fetch_one(self.conn().await?)
                .await?,
        ))
    }

    /// The systems nearest to a site. A crowded sector has enough of them close by, and a sparse one is quick to
    /// read whole.
    pub async fn nearest(
        &mut self,
        site: Site,
        viewer: Viewer,
        take: usize,
    ) -> Result<Vec<Listing>> {
        let rows = select_listings!(
            "WHERE seq IN (
                 SELECT seq FROM systems, (
                     SELECT iif(count(*) >= ?6, 7, 2000) AS reach FROM systems
                     WHERE campaign = ?1 AND (known OR ?2) AND x BETWEEN ?3 - 7 AND ?3 + 7 AND y BETWEEN ?4 - 7 AND ?4 + 7)
                 WHERE campaign = +?1 AND (known OR ?2) AND x BETWEEN ?3 - reach AND ?3 + reach AND y BETWEEN ?4 - reach AND ?4 + reach
                 ORDER BY (x - ?3) * (x - ?3) + (y - ?4) * (y - ?4) + (z - ?5) * (z - ?5), x, y LIMIT +?6)
             ORDER BY (x - ?3) * (x - ?3) + (y - ?4) * (y - ?4) + (z - ?5) * (z - ?5), x, y"
        )
        .bind(self.campaign.id)
        .bind(viewer.is_gm())
        .bind(site.0)
        .bind(site.1)
        .bind(site.2)
        .bind(bind_count(take))
        .fetch_all(self.conn().await?)
        .await?;
        Ok(self.listings(rows, viewer))
    }

    /// The systems that have a crystal shell: the first `take` by name, and any of `also`.
    pub async fn spheres(
        &mut self,
        viewer: Viewer,
        take: usize,
        also: &[PlaceId],
    ) -> Result<Vec<Listing>> {
        let also: Vec<_> = also.iter().map(|id| id.0.0).collect();
        let rows = select_listings!(
            "WHERE seq IN (
                 SELECT * FROM (SELECT seq FROM systems WHERE campaign = +?1 AND (known OR ?2) AND sphere ORDER BY name_key, x, y LIMIT +?3)
                 UNION SELECT seq FROM systems WHERE campaign = +?1 AND (known OR ?2) AND sphere AND id IN (SELECT value FROM json_each(?4)))
             ORDER BY name_key, x, y"
        )
        .bind(self.campaign.id)
        .bind(viewer.is_gm())
        .bind(bind_count(take))
        .bind(super::to_json(&also)?)
        .fetch_all(self.conn().await?)
        .await?;
        Ok(self.listings(rows, viewer))
    }

    pub async fn is_site_taken(&mut self, site: Site, viewer: Viewer) -> Result<bool> {
        let query = sqlx::query_scalar(
            "SELECT EXISTS (SELECT 1 FROM systems WHERE campaign = ? AND x = ? AND y = ? AND (known OR ?))",
        );
        Ok(query
            .bind(self.campaign.id)
            .bind(site.0)
            .bind(site.1)
            .bind(viewer.is_gm())
            .fetch_one(self.conn().await?)
            .await?)
    }

    /// The first of `names` that one of the viewer's systems already has.
    pub async fn first_clash(&mut self, names: &[&str], viewer: Viewer) -> Result<Option<String>> {
        let keys: Vec<_> = names.iter().map(|name| text::fold(name)).collect();
        let query = "SELECT name FROM systems WHERE campaign = ? AND (known OR ?) AND name_key IN (SELECT value FROM json_each(?)) LIMIT 1";
        let query = sqlx::query_scalar(query)
            .bind(self.campaign.id)
            .bind(viewer.is_gm())
            .bind(super::to_json(&keys)?);
        Ok(query.fetch_optional(self.conn().await?).await?)
    }
}
