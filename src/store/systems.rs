//! System documents.

use std::sync::Arc;

use super::{Db, Error, Result, Step, to_json};
use crate::{
    access::{Chart, Viewer},
    model::{Id, Kind, Place, PlaceId, System, Vocabulary, text},
};

/// The form of the stored document. A change that old readers would misread takes a new number and a migration.
const VERSION: i64 = 1;

/// Where a saved system goes in the order from oldest to latest.
#[derive(Clone, Copy)]
pub enum Order {
    /// Where it was, unless players have only now learnt of it: when it was prepared is none of their business.
    AsKnown,
    /// Where it was, whatever else has changed.
    Unchanged,
    At(i64),
}

/// A system's stamp, and its chart if the viewer knows of it.
pub(super) type Stamped = (i64, Option<Arc<Chart>>);

fn parse(version: i64, doc: &str) -> Result<System> {
    if version > VERSION {
        Err(Error::Newer)
    } else {
        Ok(serde_json::from_str(doc)?)
    }
}

impl Db {
    async fn load(&mut self, id: PlaceId) -> Result<Option<(i64, System)>> {
        let query =
            sqlx::query_as("SELECT seq, version, doc FROM systems WHERE campaign = ? AND id = ?");
        let row: Option<(i64, i64, String)> = query
            .bind(self.campaign.id)
            .bind(id.system().0.0)
            .fetch_optional(self.conn().await?)
            .await?;
        row.map(|(seq, version, doc)| Ok((seq, parse(version, &doc)?)))
            .transpose()
    }

    /// The system that holds a place, secrets and all, to change and save again. Replies are made from charts.
    pub async fn system_to_edit(&mut self, id: PlaceId) -> Result<Option<System>> {
        Ok(self.load(id).await?.map(|(_, system)| system))
    }

    /// The system that holds a place, as the viewer knows it.
    pub async fn chart(&mut self, id: PlaceId, viewer: Viewer) -> Result<Option<Arc<Chart>>> {
        self.chart_stamped(id.system(), None, viewer).await
    }

    /// `stamp` is the system's, if a query has just returned it.
    pub(super) async fn chart_stamped(
        &mut self,
        id: PlaceId,
        stamp: Option<i64>,
        viewer: Viewer,
    ) -> Result<Option<Arc<Chart>>> {
        let chart = match self.charts.get(&(id, viewer.is_gm())) {
            Some(chart) => chart.clone(),
            None => self.fetch_chart(id, stamp, viewer).await?,
        };
        if chart.as_ref().is_some_and(|chart| chart.has_secrets()) {
            self.saw_secret = true;
        } else {
            self.charts.insert((id, false), chart.clone());
        }
        self.charts.insert((id, viewer.is_gm()), chart.clone());
        Ok(chart)
    }

    async fn fetch_chart(
        &mut self,
        id: PlaceId,
        stamp: Option<i64>,
        viewer: Viewer,
    ) -> Result<Option<Arc<Chart>>> {
        let key = (self.campaign.id, id, viewer.is_gm());
        let (cached_stamp, cached) = self.store.charts.get(key).unzip();
        if stamp.is_some() && stamp == cached_stamp {
            return Ok(cached.flatten());
        }
        let query = sqlx::query_as(
            "SELECT stamp, version, iif(stamp IS ?, NULL, doc) FROM systems WHERE campaign = ? AND id = ?",
        );
        let row: Option<(i64, i64, Option<String>)> = query
            .bind(cached_stamp)
            .bind(key.0)
            .bind(id.0.0)
            .fetch_optional(self.conn().await?)
            .await?;
        let Some((stamp, version, Some(doc))) = row else {
            return Ok(row.and(cached).flatten());
        };
        let chart = Chart::new(parse(version, &doc)?, viewer).map(Arc::new);
        self.store.charts.put(
            key,
            (stamp, chart.clone()),
            chart.as_ref().map_or(1, |chart| chart.places.capacity()),
        );
        Ok(chart)
    }

    /// The system that the viewer learnt of last.
    pub async fn latest_chart(&mut self, viewer: Viewer) -> Result<Option<Arc<Chart>>> {
        let row: Option<(i64, i64)> = sqlx::query_as(
            "SELECT id, stamp FROM systems WHERE seq = max(
                 coalesce((SELECT max(seq) FROM systems WHERE campaign = +?1 AND known = 1), 0),
                 coalesce((SELECT max(seq) FROM systems WHERE campaign = +?1 AND known = 0 AND ?2), 0))",
        )
        .bind(self.campaign.id)
        .bind(viewer.is_gm())
        .fetch_optional(self.conn().await?)
        .await?;
        let Some((id, stamp)) = row else {
            return Ok(None);
        };
        self.chart_stamped(PlaceId(Id(id)), Some(stamp), viewer)
            .await
    }

    /// Every system that the viewer knows, or `only` one, oldest first. The documents are parsed as they are taken.
    pub async fn all_systems(
        &mut self,
        only: Option<PlaceId>,
        viewer: Viewer,
    ) -> Result<impl Iterator<Item = Result<System>> + Send + use<>> {
        let query = sqlx::query_as(
            "SELECT version, doc FROM systems WHERE campaign = +? AND (known OR ?) AND id = coalesce(?, id) ORDER BY seq",
        );
        let query = query
            .bind(self.campaign.id)
            .bind(viewer.is_gm())
            .bind(only.map(|id| id.0.0));
        let rows: Vec<(i64, String)> = query.fetch_all(self.conn().await?).await?;
        Ok(rows.into_iter().map(|(version, doc)| parse(version, &doc)))
    }

    /// Saves a new system or a changed one, and brings up to date all that is derived from it.
    pub async fn put_system(&mut self, system: &System, order: Order) -> Result<()> {
        let before = self.load(system.id()).await?;
        let players = Chart::new(system.clone(), Viewer::Players);
        let players_before = before
            .as_ref()
            .and_then(|(_, before)| Chart::new(before.clone(), Viewer::Players));
        let seq = match (order, &before) {
            (Order::At(seq), _) => Some(seq),
            (Order::AsKnown, _) if players_before.is_none() && players.is_some() => None,
            (_, before) => before.as_ref().map(|(seq, _)| *seq),
        };
        let is_visible = players != players_before;
        match &before {
            Some((_, before)) if before == system => return Ok(()),
            Some((old_seq, before)) => {
                if seq.is_none() {
                    self.journal
                        .push(Step::Order(system.id(), *old_seq), is_visible);
                }
                self.journal.push_edit(before, system, is_visible);
                self.discard_system(system.id()).await?;
            }
            None => self.journal.push(Step::Made(system.id()), is_visible),
        }
        let (root, site) = (system.root(), system.site);
        let seq: i64 = sqlx::query_scalar(
            "INSERT INTO systems (seq, campaign, id, known, name, name_key, rules, rogue, sphere, salt, x, y, z, planets,
                                  known_planets, author, stamp, version, doc)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, random(), ?, ?) RETURNING seq",
        )
        .bind(seq)
        .bind(self.campaign.id)
        .bind(system.id().0.0)
        .bind(root.is_known())
        .bind(system.name())
        .bind(text::fold(system.name()))
        .bind(system.rules.word())
        .bind(root.kind == Kind::Rogue)
        .bind(system.shell().is_some())
        .bind(root.salt.0)
        .bind(site.0)
        .bind(site.1)
        .bind(site.2)
        .bind(super::bind_count(system.planets().count()))
        .bind(super::bind_count(system.planets().filter(|planet| planet.is_known()).count()))
        .bind(system.origin.as_ref().and_then(|origin| Some(origin.author?.0)))
        .bind(VERSION)
        .bind(to_json(system)?)
        .fetch_one(self.conn().await?)
        .await?;
        let Some(whole) = Chart::new(system.clone(), Viewer::Referee).map(Arc::new) else {
            return Ok(());
        };
        self.index_names(seq, &whole).await?;
        self.index_places(seq, &whole, players.as_ref()).await?;
        self.charts
            .insert((system.id(), false), players.map(Arc::new));
        self.charts.insert((system.id(), true), Some(whole.clone()));
        let is_same_to_records =
            |(a, b): (&Place, &Place)| (a.id, &a.label, a.standing) == (b.id, &b.label, b.standing);
        let records_stand = match (&before, order) {
            (Some((_, before)), _) => {
                before.places.len() == system.places.len()
                    && before
                        .places
                        .iter()
                        .zip(&system.places)
                        .all(is_same_to_records)
            }
            (None, order) => !matches!(order, Order::At(_)),
        };
        if records_stand {
            return Ok(());
        }
        let before = before.and_then(|(_, before)| Chart::new(before, Viewer::Referee));
        self.refresh_records(before.as_ref(), &whole).await
    }

    pub async fn delete_system(&mut self, id: PlaceId) -> Result<()> {
        if let Some((seq, system)) = self.load(id).await? {
            let is_visible = system.root().is_known();
            self.journal
                .push(Step::Removed(seq, Box::new(system)), is_visible);
            self.discard_system(id).await?;
        }
        Ok(())
    }

    /// Deletes a system without keeping a copy for undo.
    pub async fn discard_system(&mut self, id: PlaceId) -> Result<()> {
        self.charts.retain(|(cached, _), _| *cached != id);
        let query = sqlx::query("DELETE FROM systems WHERE campaign = ? AND id = ?")
            .bind(self.campaign.id)
            .bind(id.0.0);
        query.execute(self.conn().await?).await?;
        Ok(())
    }

    /// The systems that one member rolled, oldest first.
    pub async fn rolled_by(
        &mut self,
        member: Id,
        viewer: Viewer,
    ) -> Result<Vec<(PlaceId, String)>> {
        let query = sqlx::query_as(
            "SELECT id, name FROM systems WHERE campaign = +? AND author = +? AND (known OR ?) ORDER BY seq",
        );
        let rows: Vec<(i64, String)> = query
            .bind(self.campaign.id)
            .bind(member.0)
            .bind(viewer.is_gm())
            .fetch_all(self.conn().await?)
            .await?;
        Ok(rows
            .into_iter()
            .map(|(id, name)| (PlaceId(Id(id)), name))
            .collect())
    }
}
