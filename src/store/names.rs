//! The index of names.

use std::sync::Arc;

use sqlx::{Row, sqlite::SqliteRow};

use super::{Db, Result, bind_count, to_json};
use crate::{
    access::{Chart, Viewer},
    model::{Id, PlaceId, Site, text},
};

/// A name in the index.
#[derive(Clone, Debug, PartialEq)]
pub struct Named {
    pub key: String,
    pub place: PlaceId,
    /// The place's present title, whichever of its names this is.
    pub title: String,
    pub designation: String,
    pub is_former: bool,
    /// Whether players know the place by this name.
    pub is_known: bool,
    pub is_hidden: bool,
}

/// Reads the first seven columns.
fn named(row: &SqliteRow) -> Result<Named> {
    Ok(Named {
        key: row.try_get(0)?,
        place: PlaceId(Id(row.try_get(1)?)),
        title: row.try_get(2)?,
        designation: row.try_get(3)?,
        is_former: row.try_get::<i64, _>(4)? == 1,
        is_known: row.try_get(5)?,
        is_hidden: row.try_get(6)?,
    })
}

impl Db {
    pub(super) async fn index_names(&mut self, seq: i64, chart: &Chart) -> Result<()> {
        let mut rows = Vec::new();
        for body in chart.bodies() {
            let Some(name) = body.label.name.as_deref().map(text::fold) else {
                continue;
            };
            let (title, known) = (body.title(), body.is_known());
            let later_words = name
                .match_indices(' ')
                .map(|(at, _)| (name[at + 1..].to_owned(), 2, known));
            let former = body
                .label
                .former
                .iter()
                .map(|former| (text::fold(former), 1, known));
            let secret = body
                .label
                .former_secret
                .iter()
                .map(|former| (text::fold(former), 1, false));
            let keys = [(name.clone(), 0, known)]
                .into_iter()
                .chain(later_words)
                .chain(former)
                .chain(secret);
            rows.extend(keys.map(|(key, standing, key_known)| {
                (
                    key,
                    body.id.0.0,
                    standing,
                    key_known,
                    title.clone(),
                    body.designation(),
                    !known,
                )
            }));
        }
        sqlx::query(
            "INSERT OR IGNORE INTO names
             SELECT ?1, value ->> 0, value ->> 1, value ->> 2, value ->> 3, ?2, value ->> 4, value ->> 5, value ->> 6 FROM json_each(?3)",
        )
        .bind(self.campaign.id)
        .bind(seq)
        .bind(to_json(&rows)?)
        .execute(self.conn().await?)
        .await?;
        Ok(())
    }

    /// The places that answer to a folded `name`, and the systems that answer to any of `heads`, with their charts.
    pub async fn named(
        &mut self,
        name: &str,
        heads: &[String],
        viewer: Viewer,
    ) -> Result<Vec<(Named, Arc<Chart>)>> {
        let head = |index: usize| heads.get(index).map_or(name, String::as_str);
        let rows = sqlx::query(
            "SELECT key, place, title, designation, standing, names.known, hidden, stamp FROM names JOIN systems ON seq = system
             WHERE names.campaign = +?1 AND (names.known OR ?2) AND standing < 2 AND key IN (?3, ?4, ?5, ?6) AND (key = +?3 OR place = id)
             ORDER BY standing, title, x, y, names.known DESC LIMIT 20",
        )
        .bind(self.campaign.id)
        .bind(viewer.is_gm())
        .bind(name)
        .bind(head(0))
        .bind(head(1))
        .bind(head(2))
        .fetch_all(self.conn().await?)
        .await?;
        let mut found = Vec::new();
        for row in rows {
            let named = named(&row)?;
            let chart = self
                .chart_stamped(named.place.system(), row.try_get(7)?, viewer)
                .await?;
            found.extend(chart.map(|chart| (named, chart)));
        }
        Ok(found)
    }

    /// The first names, or later words of names, that start with a folded `prefix`, each with its system's site.
    pub async fn names_from(
        &mut self,
        prefix: &str,
        viewer: Viewer,
        take: usize,
    ) -> Result<Vec<(Named, Site)>> {
        let rows = sqlx::query(
            "SELECT key, place, title, designation, standing, names.known, hidden, x, y, z FROM names JOIN systems ON seq = system
             WHERE names.campaign = +?1 AND (names.known OR ?2) AND key >= ?3 AND key < ?3 || char(1114111)
             ORDER BY key, title, x, y LIMIT +?4",
        )
        .bind(self.campaign.id)
        .bind(viewer.is_gm())
        .bind(prefix)
        .bind(bind_count(take))
        .fetch_all(self.conn().await?)
        .await?;
        rows.iter()
            .map(|row| {
                Ok((
                    named(row)?,
                    Site(row.try_get(7)?, row.try_get(8)?, row.try_get(9)?),
                ))
            })
            .collect()
    }

    /// Up to `reach` names on either side of a folded `key`: all of them in most campaigns, and in the largest, those
    /// that start alike.
    pub async fn names_around(
        &mut self,
        key: &str,
        viewer: Viewer,
        reach: usize,
    ) -> Result<Vec<Named>> {
        let rows = sqlx::query(
            "SELECT * FROM (SELECT key, place, title, designation, standing, known, hidden FROM names
                            WHERE campaign = +?1 AND (known OR ?2) AND standing < 2 AND key < ?3 ORDER BY key DESC, title LIMIT +?4)
             UNION ALL
             SELECT * FROM (SELECT key, place, title, designation, standing, known, hidden FROM names
                            WHERE campaign = +?1 AND (known OR ?2) AND standing < 2 AND key >= ?3 ORDER BY key, title LIMIT +?4)",
        )
        .bind(self.campaign.id)
        .bind(viewer.is_gm())
        .bind(key)
        .bind(bind_count(reach))
        .fetch_all(self.conn().await?)
        .await?;
        rows.iter().map(named).collect()
    }
}
