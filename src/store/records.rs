//! Notes, log entries, ships, routes and encounters.

use super::{
    Breach, Db, RecordNumber, Result, bind_count, journal::Step, mentions::targets_within, to_json,
};
use crate::{
    access::Viewer,
    campaign::{Berth, Encounter, Record, Route, Ship, Side},
    model::{Id, PlaceId, Vocabulary, vocabulary},
};

vocabulary! {
    /// These words are stored.
    pub enum RecordKind { Note = "note", Entry = "entry", Ship = "ship", Route = "route", Planted = "encounter", Rolled = "rolled" }
}

impl RecordKind {
    pub fn of(record: &Record) -> Self {
        match record {
            Record::Note(_) => Self::Note,
            Record::Entry(_) => Self::Entry,
            Record::Ship(_) => Self::Ship,
            Record::Route(_) => Self::Route,
            Record::Encounter(encounter) if encounter.ship.is_some() => Self::Rolled,
            Record::Encounter(_) => Self::Planted,
        }
    }
}

/// Which records of a kind to read.
#[derive(Clone, Copy)]
pub enum Filter {
    All,
    /// Those that point at this place or ship.
    At(Id),
    /// Those that point at any place of this system.
    Within(PlaceId),
}

/// A record with its author's name, if they have not been forgotten.
#[derive(Clone, Debug, PartialEq)]
pub struct Signed {
    pub record: Record,
    pub author: Option<String>,
    pub is_known: bool,
}

impl Signed {
    pub fn into_encounter(self) -> Option<Encounter> {
        match self.record {
            Record::Encounter(encounter) => Some(encounter),
            _ => None,
        }
    }
}

/// A record that has just been deleted.
pub(super) struct Taken {
    pub seq: i64,
    pub record: Record,
    pub was_known: bool,
}

struct Row {
    doc: String,
    author: Option<String>,
    is_known: bool,
}

/// Takes `?1`, the campaign.
macro_rules! select_records {
    ($rest:literal, $($argument:expr),+) => {
        sqlx::query_as!(
            Row,
            r#"SELECT doc, known AS "is_known: bool",
                      (SELECT name FROM members WHERE campaign = ?1 AND id = author) AS "author?: String"
               FROM records "# + $rest,
            $($argument),+
        )
    };
}

impl Db {
    fn signed(&mut self, rows: Vec<Row>, viewer: Viewer) -> Result<Vec<Signed>> {
        let mut all = Vec::with_capacity(rows.len());
        for Row {
            doc,
            author,
            is_known,
        } in rows
        {
            let mut record = serde_json::from_str(&doc)?;
            self.saw_secret |= !is_known;
            if let Record::Route(route) = &mut record {
                let known = route.clone().known_on(self.campaign.clock.day());
                if viewer.is_gm() {
                    self.saw_secret |= known != *route;
                } else {
                    *route = known;
                }
            }
            all.push(Signed {
                record,
                author,
                is_known,
            });
        }
        Ok(all)
    }

    /// Any record but a ship. For those, use [`Db::ships`].
    pub async fn record(&mut self, id: Id, viewer: Viewer) -> Result<Option<Signed>> {
        let rows = select_records!(
            "WHERE campaign = ?1 AND (known OR ?2) AND id = ?3 AND kind != 'ship'",
            self.campaign.id,
            viewer.is_gm(),
            id.0
        )
        .fetch_all(self.link.conn().await?)
        .await?;
        Ok(self.signed(rows, viewer)?.pop())
    }

    /// These records, in this order. A ship comes with its true berth, whoever the viewer.
    pub async fn numbered_records(
        &mut self,
        numbers: &[RecordNumber],
        viewer: Viewer,
    ) -> Result<Vec<Signed>> {
        let rows = select_records!(
        "JOIN json_each(?3) AS wanted ON seq = wanted.value WHERE +campaign = ?1 AND (known OR ?2) ORDER BY wanted.key",
        self.campaign.id,
        viewer.is_gm(),
        to_json(&numbers)?
    )
    .fetch_all(self.link.conn().await?)
    .await?;
        self.signed(rows, viewer)
    }

    /// Part of the list of one kind, the latest first. For ships, use [`Db::ships`].
    pub async fn page(
        &mut self,
        kind: RecordKind,
        filter: Filter,
        viewer: Viewer,
        skip: usize,
        take: usize,
    ) -> Result<Vec<Signed>> {
        let campaign = self.campaign.id;
        let is_gm = viewer.is_gm();
        let kind = kind.word();
        let [skip, take] = [skip, take].map(bind_count);
        let conn = self.link.conn().await?;
        let rows = match filter {
            Filter::All => {
                select_records!(
                    "WHERE campaign = +?1 AND (known OR ?2) AND kind = +?3 ORDER BY seq DESC LIMIT +?4 OFFSET ?5",
                    campaign, is_gm, kind, take, skip
                ).fetch_all(conn).await?
            }
            Filter::At(target) => {
                select_records!(
                    "JOIN mentions ON record = seq
                     WHERE mentions.campaign = +?1 AND (known OR ?2) AND mentions.kind = +?3 AND target = +?6
                     ORDER BY record DESC LIMIT +?4 OFFSET ?5",
                    campaign, is_gm, kind, take, skip, target.0
                ).fetch_all(conn).await?
            }
            Filter::Within(system) => {
                let targets = targets_within(system);
                select_records!(
                    "WHERE (known OR ?2) AND seq IN (
                         SELECT record FROM mentions WHERE campaign = ?1 AND kind = ?3 AND target BETWEEN ?6 AND ?7)
                     ORDER BY seq DESC LIMIT +?4 OFFSET ?5",
                    campaign, is_gm, kind, take, skip, targets.start().0, targets.end().0
                ).fetch_all(conn).await?
            }
        };
        self.signed(rows, viewer)
    }

    /// The whole list of one kind, the oldest first. Only for lists that a limit keeps short.
    pub async fn records(
        &mut self,
        kind: RecordKind,
        filter: Filter,
        viewer: Viewer,
    ) -> Result<Vec<Signed>> {
        let mut all = self.page(kind, filter, viewer, 0, usize::MAX).await?;
        all.reverse();
        Ok(all)
    }

    pub async fn routes(&mut self, filter: Filter, viewer: Viewer) -> Result<Vec<Route>> {
        let all = self.records(RecordKind::Route, filter, viewer).await?;
        let route = |signed: Signed| match signed.record {
            Record::Route(route) => Some(route),
            _ => None,
        };
        Ok(all.into_iter().filter_map(route).collect())
    }

    /// The encounters that GMs have planted, oldest first.
    pub async fn planted_encounters(&mut self) -> Result<Vec<Encounter>> {
        let all = self
            .records(RecordKind::Planted, Filter::All, Viewer::Referee)
            .await?;
        Ok(all.into_iter().filter_map(Signed::into_encounter).collect())
    }

    /// Some of the encounters that voyages have rolled, the soonest first.
    pub async fn rolled_encounters(&mut self, skip: usize, take: usize) -> Result<Vec<Encounter>> {
        let rows = select_records!(
            "INDEXED BY rolled_by_time WHERE campaign = +?1 AND kind = 'rolled'
         ORDER BY doc ->> '$.encounter.game_minute', seq LIMIT +?2 OFFSET ?3",
            self.campaign.id,
            bind_count(take),
            bind_count(skip)
        )
        .fetch_all(self.link.conn().await?)
        .await?;
        let all = self.signed(rows, Viewer::Referee)?;
        Ok(all.into_iter().filter_map(Signed::into_encounter).collect())
    }

    /// Drops what was rolled for a voyage that will not now be finished.
    pub async fn cancel_encounters(&mut self, ship: Id) -> Result<()> {
        loop {
            let batch = self
                .page(
                    RecordKind::Rolled,
                    Filter::At(ship),
                    Viewer::Referee,
                    0,
                    100,
                )
                .await?;
            if batch.is_empty() {
                return Ok(());
            }
            for signed in batch {
                self.delete_record(signed.record.id()).await?;
            }
        }
    }

    /// The ships, oldest first, wherever they are.
    pub(super) async fn fleet(&mut self) -> Result<Vec<Ship>> {
        let all = self
            .records(RecordKind::Ship, Filter::All, Viewer::Referee)
            .await?;
        let ship = |signed: Signed| match signed.record {
            Record::Ship(ship) => Some(ship),
            _ => None,
        };
        Ok(all.into_iter().filter_map(ship).collect())
    }

    /// The ships, oldest first. To players, one that is at or bound for a hidden place is off the charts.
    pub async fn ships(&mut self, viewer: Viewer) -> Result<Vec<Ship>> {
        let mut ships = self.fleet().await?;
        for ship in &mut ships {
            for id in ship.places() {
                let system = self.system(id, viewer).await?;
                if system.is_none_or(|system| system.body(id).is_none()) {
                    ship.berth = Berth::Uncharted;
                }
            }
        }
        Ok(ships)
    }

    /// Saves a new record at the end of its list, or a changed one where it was.
    pub async fn put_record(&mut self, record: &Record) -> Result<()> {
        self.put_record_at(record, None).await
    }

    pub(super) async fn put_record_at(&mut self, record: &Record, seq: Option<i64>) -> Result<()> {
        let is_known = self.is_known(record).await?;
        let before = self.take_record(record.id()).await?;
        if self.journal.is_kept() {
            record
                .check()
                .map_err(|cause| Breach::unsound("That", &cause))?;
            if let (Record::Ship(ship), None) = (record, &before) {
                self.admit_ship(ship).await?;
            }
        }
        let seq = seq.or(before.as_ref().map(|before| before.seq));
        self.journal.is_visible |= is_known;
        self.journal.needs_for(record);
        self.push_record_step(record.id(), before);
        self.insert_record(record, seq, is_known).await?;
        self.pace().await
    }

    pub async fn delete_record(&mut self, id: Id) -> Result<()> {
        if let Some(before) = self.take_record(id).await? {
            self.push_record_step(id, Some(before));
        }
        self.pace().await
    }

    fn push_record_step(&mut self, id: Id, before: Option<Taken>) {
        self.journal.is_visible |= before.as_ref().is_some_and(|before| before.was_known);
        let before = before.map(|before| (before.seq, Box::new(before.record)));
        self.journal.push(Step::Record(id, before));
    }

    pub(super) async fn take_record(&mut self, id: Id) -> Result<Option<Taken>> {
        let row = sqlx::query!(
            r#"DELETE FROM records WHERE campaign = ? AND id = ? RETURNING seq AS "seq!", doc, known AS "known: bool""#,
            self.campaign.id,
            id.0
        )
        .fetch_optional(self.link.conn().await?)
        .await?;
        let Some(row) = row else { return Ok(None) };
        let record = serde_json::from_str(&row.doc)?;
        self.growth.add_record(&record, Side::of(row.known), -1);
        Ok(Some(Taken {
            seq: row.seq,
            record,
            was_known: row.known,
        }))
    }

    pub(super) async fn insert_record(
        &mut self,
        record: &Record,
        seq: Option<i64>,
        is_known: bool,
    ) -> Result<()> {
        self.growth.add_record(record, Side::of(is_known), 1);
        let kind = RecordKind::of(record).word();
        let author = record.writing().and_then(|(_, stamp)| stamp.author);
        let inserted = sqlx::query!(
            "INSERT INTO records (seq, campaign, id, kind, known, author, doc) VALUES (?, ?, ?, ?, ?, ?, ?)",
            seq,
            self.campaign.id,
            record.id().0,
            kind,
            is_known,
            author.map(|author| author.0),
            to_json(record)?
        )
        .execute(self.link.conn().await?)
        .await?;
        let seq = inserted.last_insert_rowid();
        let places = record.places().into_iter().map(|place| place.0);
        for target in places.chain(record.ship()) {
            sqlx::query!(
                "INSERT OR IGNORE INTO mentions (campaign, kind, target, record) VALUES (?, ?, ?, ?)",
                self.campaign.id,
                kind,
                target.0,
                seq
            )
            .execute(self.link.conn().await?)
            .await?;
        }
        self.index_writing(seq, record, is_known).await
    }
}
