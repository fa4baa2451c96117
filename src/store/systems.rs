//! System documents.

use std::sync::Arc;

use super::{
    Breach, Db, Error, Result, bind_count,
    journal::Step,
    mentions::{Hidden, targets_within},
    names::{NameRow, name_rows},
    search::{PlaceRow, place_rows},
    to_json,
};
use crate::{
    access::{Viewer, VisibleSystem},
    campaign::{Counted, Side},
    model::{Body, Id, Invalid, Kind, PlaceId, System, Vocabulary, limits, text},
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

/// A system's stamp, and the system if the viewer knows of it.
pub(super) type Stamped = (i64, Option<Arc<VisibleSystem>>);

/// A system as it is stored, with its place in the order.
struct Stored {
    seq: i64,
    system: System,
}

/// A system about to be saved, with all that is derived from it.
struct Prepared {
    before: Option<Stored>,
    system: System,
    doc: String,
    whole: Option<Arc<VisibleSystem>>,
    players: Option<Arc<VisibleSystem>>,
    /// Players could tell it from what it replaces.
    is_visible: bool,
    names: Vec<NameRow>,
    places: Vec<PlaceRow>,
}

impl Prepared {
    fn new(campaign: i64, before: Option<Stored>, system: System) -> Result<Self> {
        let whole = VisibleSystem::new(system.clone(), Viewer::Referee);
        let players = VisibleSystem::new(system.clone(), Viewer::Players);
        let players_before = before
            .as_ref()
            .and_then(|before| VisibleSystem::new(before.system.clone(), Viewer::Players));
        Ok(Self {
            doc: to_json(&system)?,
            is_visible: players != players_before,
            names: whole.as_ref().map(name_rows).unwrap_or_default(),
            places: whole
                .as_ref()
                .map(|whole| place_rows(campaign, whole, players.as_ref()))
                .unwrap_or_default(),
            whole: whole.map(Arc::new),
            players: players.map(Arc::new),
            before,
            system,
        })
    }

    fn check(&self) -> std::result::Result<(), Breach> {
        if self.doc.len() > limits::SYSTEM_BYTES {
            let cause = Invalid(format!(
                "a system can take up to {} MiB",
                limits::SYSTEM_BYTES >> 20
            ));
            return Err(Breach::unsound(self.system.name(), &cause));
        }
        let before = self.before.as_ref().map(|before| &before.system);
        self.system.check(before).map_err(|flaw| {
            let body = flaw
                .place
                .and_then(|place| self.whole.as_ref()?.body(place));
            let title = body.map_or_else(|| self.system.name().to_owned(), Body::title);
            Breach::unsound(&title, &flaw.cause)
        })
    }

    /// Its place in the order. `None` is last.
    fn seq(&self, order: Order) -> Option<i64> {
        let is_revealed =
            |before: &Stored| !before.system.root().is_known() && self.system.root().is_known();
        match (order, &self.before) {
            (Order::At(seq), _) => Some(seq),
            (Order::AsKnown, Some(before)) if is_revealed(before) => None,
            (_, before) => before.as_ref().map(|before| before.seq),
        }
    }
}

fn parse(version: i64, doc: &str) -> Result<System> {
    if version > VERSION {
        return Err(Error::Newer);
    }
    Ok(serde_json::from_str(doc)?)
}

impl Db {
    async fn load(&mut self, id: PlaceId) -> Result<Option<Stored>> {
        let row = sqlx::query!(
            r#"SELECT seq AS "seq!", version, doc FROM systems WHERE campaign = ? AND id = ?"#,
            self.campaign.id,
            id.system().0.0
        )
        .fetch_optional(self.link.conn().await?)
        .await?;
        let Some(row) = row else { return Ok(None) };
        Ok(Some(Stored {
            seq: row.seq,
            system: parse(row.version, &row.doc)?,
        }))
    }

    /// The system that holds a place, secrets and all, to change and save again. Replies are made from charts.
    pub async fn system_to_edit(&mut self, id: PlaceId) -> Result<Option<System>> {
        Ok(self.load(id).await?.map(|stored| stored.system))
    }

    /// The system that holds a place, as the viewer knows it.
    pub async fn system(
        &mut self,
        id: PlaceId,
        viewer: Viewer,
    ) -> Result<Option<Arc<VisibleSystem>>> {
        self.system_stamped(id.system(), None, viewer).await
    }

    /// `stamp` is the system's, if a query has just returned it.
    pub(super) async fn system_stamped(
        &mut self,
        id: PlaceId,
        stamp: Option<i64>,
        viewer: Viewer,
    ) -> Result<Option<Arc<VisibleSystem>>> {
        let system = match self.systems.get(&(id, viewer.is_gm())) {
            Some(system) => system.clone(),
            None => self.fetch_system(id, stamp, viewer).await?,
        };
        if system.as_ref().is_some_and(|system| system.has_secrets()) {
            self.saw_secret = true;
        } else {
            self.systems.insert((id, false), system.clone());
        }
        self.systems.insert((id, viewer.is_gm()), system.clone());
        Ok(system)
    }

    async fn fetch_system(
        &mut self,
        id: PlaceId,
        stamp: Option<i64>,
        viewer: Viewer,
    ) -> Result<Option<Arc<VisibleSystem>>> {
        let key = (self.campaign.id, id, viewer.is_gm());
        let (cached_stamp, cached) = self.store.systems.get(key).unzip();
        if stamp.is_some() && stamp == cached_stamp {
            return Ok(cached.flatten());
        }
        let row = sqlx::query!(
            r#"SELECT stamp, version, iif(stamp IS ?, NULL, doc) AS "newer?: String"
               FROM systems WHERE campaign = ? AND id = ?"#,
            cached_stamp,
            self.campaign.id,
            id.0.0
        )
        .fetch_optional(self.link.conn().await?)
        .await?;
        let Some(row) = row else { return Ok(None) };
        let Some(doc) = row.newer else {
            return Ok(cached.flatten());
        };
        let system = VisibleSystem::new(parse(row.version, &doc)?, viewer).map(Arc::new);
        self.store
            .systems
            .put(key, (row.stamp, system.clone()), doc.len());
        Ok(system)
    }

    /// The system that the viewer learnt of last.
    pub async fn latest_system(&mut self, viewer: Viewer) -> Result<Option<Arc<VisibleSystem>>> {
        let row = sqlx::query!(
            "SELECT id, stamp FROM systems WHERE seq = max(
                 coalesce((SELECT max(seq) FROM systems WHERE campaign = +?1 AND known = 1), 0),
                 coalesce((SELECT max(seq) FROM systems WHERE campaign = +?1 AND known = 0 AND ?2), 0))",
            self.campaign.id,
            viewer.is_gm()
        )
        .fetch_optional(self.link.conn().await?)
        .await?;
        let Some(row) = row else { return Ok(None) };
        self.system_stamped(PlaceId(Id(row.id)), Some(row.stamp), viewer)
            .await
    }

    /// Saves a new system or a changed one, and brings up to date all that is derived from it.
    pub async fn put_system(&mut self, mut system: System, order: Order) -> Result<()> {
        let before = self.load(system.id()).await?;
        // A repair restores what was there without question, and cannot trust the indexes even of a sound document.
        let is_checked = self.journal.is_kept();
        match &before {
            _ if !is_checked => {}
            Some(before) if before.system == system => return Ok(()),
            Some(before) => self.check_names(&before.system, &system).await?,
            None => self.admit_system(&mut system).await?,
        }
        let campaign = self.campaign.id;
        let prepare = move || {
            let prepared = Prepared::new(campaign, before, system)?;
            if is_checked {
                prepared.check()?;
            }
            Ok::<_, Error>(prepared)
        };
        let prepared = self.compute(prepare).await??;
        self.write_system(prepared, order).await?;
        self.pace().await
    }

    async fn write_system(&mut self, prepared: Prepared, order: Order) -> Result<()> {
        let id = prepared.system.id();
        let seq = prepared.seq(order);
        self.journal.is_visible |= prepared.is_visible;
        if let Some(before) = &prepared.before {
            if seq.is_none() {
                self.journal.push(Step::Order(id, before.seq));
            }
            self.journal.push_edit(&before.system, &prepared.system);
            self.discard_system(&before.system).await?;
        } else {
            self.journal.push(Step::Made(id));
        }
        let seq = self.insert_system(seq, &prepared).await?;
        let hidden = Hidden::of(&prepared.system);
        let stale = match (&prepared.before, order) {
            (Some(before), _) => hidden.differences(&Hidden::of(&before.system), id),
            // The log may still tell of a system that is coming back.
            (None, Order::At(_)) => Some(targets_within(id)),
            (None, _) => None,
        };
        self.hidden.insert(id, hidden);
        self.systems.insert((id, false), prepared.players);
        self.systems.insert((id, true), prepared.whole);
        self.index_names(seq, &prepared.names).await?;
        self.index_places(seq, &prepared.places).await?;
        if let Some(targets) = stale {
            self.refresh_records(&targets).await?;
        }
        Ok(())
    }

    async fn insert_system(&mut self, seq: Option<i64>, prepared: &Prepared) -> Result<i64> {
        let system = &prepared.system;
        let root = system.root();
        self.growth
            .add(Counted::Systems, Side::of(root.is_known()), 1);
        let inserted = sqlx::query!(
            "INSERT INTO systems (seq, campaign, id, known, name, name_key, rules, rogue, sphere, salt, x, y, z,
                                  planets, known_planets, author, stamp, version, doc)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, random(), ?, ?)",
            seq,
            self.campaign.id,
            system.id().0.0,
            root.is_known(),
            system.name(),
            text::fold(system.name()),
            system.rules.word(),
            root.kind == Kind::Rogue,
            system.shell().is_some(),
            root.salt.0,
            system.site.0,
            system.site.1,
            system.site.2,
            bind_count(system.planets().count()),
            bind_count(system.planets().filter(|planet| planet.is_known()).count()),
            system.origin.as_ref().and_then(|origin| origin.author).map(|author| author.0),
            VERSION,
            prepared.doc
        )
        .execute(self.link.conn().await?)
        .await?;
        Ok(inserted.last_insert_rowid())
    }

    pub async fn delete_system(&mut self, id: PlaceId) -> Result<()> {
        if let Some(Stored { seq, system }) = self.load(id).await? {
            self.journal.is_visible |= system.root().is_known();
            self.discard_system(&system).await?;
            self.journal.push(Step::Removed(seq, Box::new(system)));
        }
        self.pace().await
    }

    async fn discard_system(&mut self, system: &System) -> Result<()> {
        let id = system.id();
        self.growth
            .add(Counted::Systems, Side::of(system.root().is_known()), -1);
        self.systems.retain(|(cached, _), _| *cached != id);
        self.hidden.remove(&id);
        sqlx::query!(
            "DELETE FROM systems WHERE campaign = ? AND id = ?",
            self.campaign.id,
            id.0.0
        )
        .execute(self.link.conn().await?)
        .await?;
        Ok(())
    }

    /// The systems that one member rolled, oldest first.
    pub async fn rolled_by(
        &mut self,
        member: Id,
        viewer: Viewer,
    ) -> Result<Vec<(PlaceId, String)>> {
        let query = sqlx::query!(
            "SELECT id, name FROM systems WHERE campaign = +? AND author = +? AND (known OR ?) ORDER BY seq",
            self.campaign.id,
            member.0,
            viewer.is_gm()
        );
        let systems = query.map(|row| (PlaceId(Id(row.id)), row.name));
        Ok(systems.fetch_all(self.link.conn().await?).await?)
    }
}
