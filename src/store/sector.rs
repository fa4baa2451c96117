//! Lists of systems, made without loading their documents.

use super::{Db, Result, bind_count, count, to_json};
use crate::{
    access::Viewer,
    model::{Id, PlaceId, Rules, Salt, Site, Vocabulary, text},
};

/// A system's line in a list.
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

struct Row {
    id: i64,
    name: String,
    rules: String,
    rogue: bool,
    sphere: bool,
    known: bool,
    salt: u32,
    x: i16,
    y: i16,
    z: i16,
    planets: i64,
    known_planets: i64,
}

/// Takes `?1`, the campaign, and `?2`, whether the viewer is a GM.
macro_rules! select_listings {
    ($rest:literal, $($argument:expr),+) => {
        sqlx::query_as!(
            Row,
            r#"SELECT id, name, rules, rogue AS "rogue: _", sphere AS "sphere: _", known AS "known: _",
                      salt AS "salt: _", x AS "x: _", y AS "y: _", z AS "z: _", planets, known_planets
               FROM systems "# + $rest,
            $($argument),+
        )
    };
}

impl Db {
    fn listings(&mut self, rows: Vec<Row>, viewer: Viewer) -> Vec<Listing> {
        let has_secrets = |row: &Row| !row.known || row.planets != row.known_planets;
        self.saw_secret |= viewer.is_gm() && rows.iter().any(has_secrets);
        let listing = |row: Row| Listing {
            id: PlaceId(Id(row.id)),
            rules: Rules::ALL
                .iter()
                .copied()
                .find(|rules| rules.word() == row.rules)
                .unwrap_or_default(),
            name: row.name,
            is_rogue: row.rogue,
            is_sphere: row.sphere,
            is_known: row.known,
            salt: Salt(row.salt),
            site: Site(row.x, row.y, row.z),
            planets: count(if viewer.is_gm() {
                row.planets
            } else {
                row.known_planets
            }),
        };
        rows.into_iter().map(listing).collect()
    }

    /// Part of the list, in order of name.
    pub async fn list(&mut self, viewer: Viewer, skip: usize, take: usize) -> Result<Vec<Listing>> {
        let rows = select_listings!(
            "WHERE campaign = +?1 AND (known OR ?2) ORDER BY name_key, x, y LIMIT +?3 OFFSET ?4",
            self.campaign.id,
            viewer.is_gm(),
            bind_count(take),
            bind_count(skip)
        )
        .fetch_all(self.link.conn().await?)
        .await?;
        Ok(self.listings(rows, viewer))
    }

    /// Every system that the viewer knows, or `only` one, oldest first.
    pub async fn systems_by_age(
        &mut self,
        only: Option<PlaceId>,
        viewer: Viewer,
    ) -> Result<Vec<Listing>> {
        let rows = select_listings!(
            "WHERE campaign = +?1 AND (known OR ?2) AND id BETWEEN ?3 AND ?4 ORDER BY seq",
            self.campaign.id,
            viewer.is_gm(),
            only.map_or(0, |id| id.0.0),
            only.map_or(i64::MAX, |id| id.0.0)
        )
        .fetch_all(self.link.conn().await?)
        .await?;
        Ok(self.listings(rows, viewer))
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
                     WHERE campaign = ?1 AND (known OR ?2)
                       AND x BETWEEN ?3 - 7 AND ?3 + 7 AND y BETWEEN ?4 - 7 AND ?4 + 7)
                 WHERE campaign = +?1 AND (known OR ?2)
                   AND x BETWEEN ?3 - reach AND ?3 + reach AND y BETWEEN ?4 - reach AND ?4 + reach
                 ORDER BY (x - ?3) * (x - ?3) + (y - ?4) * (y - ?4) + (z - ?5) * (z - ?5), x, y LIMIT +?6)
             ORDER BY (x - ?3) * (x - ?3) + (y - ?4) * (y - ?4) + (z - ?5) * (z - ?5), x, y",
            self.campaign.id,
            viewer.is_gm(),
            site.0,
            site.1,
            site.2,
            bind_count(take)
        )
        .fetch_all(self.link.conn().await?)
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
                 SELECT * FROM (SELECT seq FROM systems WHERE campaign = +?1 AND (known OR ?2) AND sphere
                                ORDER BY name_key, x, y LIMIT +?3)
                 UNION
                 SELECT seq FROM systems WHERE campaign = +?1 AND (known OR ?2) AND sphere
                    AND id IN (SELECT value FROM json_each(?4)))
             ORDER BY name_key, x, y",
            self.campaign.id,
            viewer.is_gm(),
            bind_count(take),
            to_json(&also)?
        )
        .fetch_all(self.link.conn().await?)
        .await?;
        Ok(self.listings(rows, viewer))
    }

    /// The first of `sites` at which the viewer has no system, as seen from above.
    pub async fn free_site(
        &mut self,
        sites: impl Iterator<Item = Site> + Send,
        viewer: Viewer,
    ) -> Result<Site> {
        for site in sites {
            let query = sqlx::query_scalar!(
                "SELECT x FROM systems WHERE campaign = ? AND x = ? AND y = ? AND (known OR ?) LIMIT 1",
                self.campaign.id,
                site.0,
                site.1,
                viewer.is_gm()
            );
            if query
                .fetch_optional(self.link.conn().await?)
                .await?
                .is_none()
            {
                return Ok(site);
            }
        }
        Ok(Site::default())
    }

    pub async fn has_system_called(&mut self, name: &str, viewer: Viewer) -> Result<bool> {
        let query = sqlx::query_scalar!(
            "SELECT x FROM systems WHERE campaign = ? AND name_key = ? AND (known OR ?) LIMIT 1",
            self.campaign.id,
            text::fold(name),
            viewer.is_gm()
        );
        Ok(query
            .fetch_optional(self.link.conn().await?)
            .await?
            .is_some())
    }
}
