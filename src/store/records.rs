//! Notes, log entries, ships, routes and encounters.

use std::collections::BTreeSet;

use super::{Db, Result, Step, bind_count, count, to_json};
use crate::{
    access::{Chart, Viewer},
    model::{Berth, Id, PlaceId, Record, Route, Ship, Vocabulary, vocabulary},
};

vocabulary! {
    pub enum RecordKind { Note = "note", Entry = "entry", Ship = "ship", Route = "route", Encounter = "encounter" }
}

impl RecordKind {
    pub fn of(record: &Record) -> Self {
        match record {
            Record::Note(_) => Self::Note,
            Record::Entry(_) => Self::Entry,
            Record::Ship(_) => Self::Ship,
            Record::Route(_) => Self::Route,
            Record::Encounter(_) => Self::Encounter,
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

/// What a record's index entries take from the places that it points at.
#[derive(Clone, Debug, Default)]
pub struct Bearing {
    pub is_known: bool,
    /// The title of the first place.
    pub title: String,
}

type Row = (String, Option<String>, bool);

macro_rules! select_records {
    ($rest:literal) => {
        sqlx::query_as(concat!(
            "SELECT doc, (SELECT name FROM members WHERE members.campaign = ?1 AND members.id = author), known FROM records ",
            $rest
        ))
    };
}

impl Db {
    fn signed(&mut self, rows: Vec<Row>, viewer: Viewer) -> Result<Vec<Signed>> {
        let mut all = Vec::with_capacity(rows.len());
        for (doc, author, is_known) in rows {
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

    pub async fn record(&mut self, id: Id, viewer: Viewer) -> Result<Option<Signed>> {
        let query =
            select_records!("WHERE campaign = ?1 AND (known OR ?2) AND id = ?3 AND kind != 'ship'");
        let rows = query
            .bind(self.campaign.id)
            .bind(viewer.is_gm())
            .bind(id.0)
            .fetch_all(self.conn().await?)
            .await?;
        Ok(self.signed(rows, viewer)?.pop())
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
        let (query, targets) = match filter {
            Filter::All => (
                select_records!("WHERE campaign = +?1 AND (known OR ?2) AND kind = +?3 ORDER BY seq DESC LIMIT +?4 OFFSET ?5"),
                vec![],
            ),
            Filter::At(id) => (
                select_records!(
                    "JOIN mentions ON record = seq WHERE mentions.campaign = +?1 AND (known OR ?2) AND mentions.kind = +?3
                     AND target = +?6 ORDER BY record DESC LIMIT +?4 OFFSET ?5"
                ),
                vec![id],
            ),
            Filter::Within(system) => (
                select_records!(
                    "WHERE (known OR ?2) AND seq IN (SELECT record FROM mentions WHERE campaign = ?1 AND kind = ?3 AND target BETWEEN ?6 AND ?7)
                     ORDER BY seq DESC LIMIT +?4 OFFSET ?5"
                ),
                vec![system.system().0, system.sibling(u64::MAX).0],
            ),
        };
        let query = query
            .bind(self.campaign.id)
            .bind(viewer.is_gm())
            .bind(kind.word());
        let query = query.bind(bind_count(take)).bind(bind_count(skip));
        let rows = targets
            .into_iter()
            .fold(query, |query, id| query.bind(id.0))
            .fetch_all(self.conn().await?)
            .await?;
        self.signed(rows, viewer)
    }

    /// The whole list of one kind, the oldest first.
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
        let all = self
            .records(RecordKind::Route, filter, viewer)
            .await?
            .into_iter();
        Ok(all
            .filter_map(|it| {
                if let Record::Route(route) = it.record {
                    Some(route)
                } else {
                    None
                }
            })
            .collect())
    }

    /// Every record that points into a system, secret or not.
    pub async fn records_within(&mut self, system: PlaceId) -> Result<Vec<Record>> {
        let mut all = Vec::new();
        for &kind in RecordKind::ALL {
            all.extend(
                self.records(kind, Filter::Within(system), Viewer::Referee)
                    .await?
                    .into_iter()
                    .map(|signed| signed.record),
            );
        }
        Ok(all)
    }

    /// The ships, oldest first. To players, one that is at or bound for a hidden place is off the charts.
    pub async fn ships(&mut self, viewer: Viewer) -> Result<Vec<Ship>> {
        let mut ships = Vec::new();
        for signed in self.records(RecordKind::Ship, Filter::All, viewer).await? {
            let Record::Ship(mut ship) = signed.record else {
                continue;
            };
            let mut is_charted = true;
            for id in ship.places() {
                let chart = self.chart(id, viewer).await?;
                is_charted &= chart.is_some_and(|chart| chart.body(id).is_some());
            }
            if !is_charted {
                ship.berth = Berth::Uncharted;
            }
            ships.push(ship);
        }
        Ok(ships)
    }

    pub async fn count_records(&mut self, kind: RecordKind, known: bool) -> Result<usize> {
        let query = sqlx::query_scalar(
            "SELECT count(*) FROM records WHERE campaign = ? AND kind = ? AND known = ?",
        );
        Ok(count(
            query
                .bind(self.campaign.id)
                .bind(kind.word())
                .bind(known)
                .fetch_one(self.conn().await?)
                .await?,
        ))
    }

    async fn bearing(&mut self, record: &Record) -> Result<Bearing> {
        let saw_secret = self.saw_secret;
        let (mut unknown, mut title) = (Vec::new(), None);
        for id in record.places() {
            let Some(chart) = self.chart(id, Viewer::Referee).await? else {
                continue;
            };
            // The log goes on telling of a place that was deleted, for as long as its system is known.
            let body = chart.body(id).unwrap_or_else(|| chart.root());
            title.get_or_insert_with(|| body.title());
            unknown.extend((!body.is_known()).then_some(id));
        }
        self.saw_secret = saw_secret;
        Ok(Bearing {
            is_known: record.is_known(|id| !unknown.contains(&id)),
            title: title.unwrap_or_default(),
        })
    }

    /// Saves a record, in the position that it had or, with `seq`, that it is given.
    pub async fn put_record(&mut self, record: &Record, seq: Option<i64>) -> Result<()> {
        let bearing = self.bearing(record).await?;
        let before = self.take_record(record.id()).await?;
        let seq = seq.or(before.as_ref().map(|before| before.0));
        let was_known = before.as_ref().is_some_and(|before| before.2);
        self.journal.push_record(
            record,
            before.map(|(seq, before, _)| (seq, before)),
            was_known || bearing.is_known,
        );
        self.insert_record(record, seq, &bearing).await
    }

    /// Saves a record with a fresh id, whose bearing the caller knows already.
    pub async fn put_new_record(&mut self, record: &Record, bearing: &Bearing) -> Result<()> {
        self.journal.push_record(record, None, bearing.is_known);
        self.insert_record(record, None, bearing).await
    }

    pub async fn delete_record(&mut self, id: Id) -> Result<()> {
        if let Some((seq, before, was_known)) = self.take_record(id).await? {
            self.journal
                .push(Step::Record(id, Some((seq, Box::new(before)))), was_known);
        }
        Ok(())
    }

    async fn take_record(&mut self, id: Id) -> Result<Option<(i64, Record, bool)>> {
        let query = sqlx::query_as(
            "DELETE FROM records WHERE campaign = ? AND id = ? RETURNING seq, doc, known",
        );
        let mut rows: Vec<(i64, String, bool)> = query
            .bind(self.campaign.id)
            .bind(id.0)
            .fetch_all(self.conn().await?)
            .await?;
        rows.pop()
            .map(|(seq, doc, known)| Ok((seq, serde_json::from_str(&doc)?, known)))
            .transpose()
    }

    async fn insert_record(
        &mut self,
        record: &Record,
        seq: Option<i64>,
        bearing: &Bearing,
    ) -> Result<()> {
        let kind = RecordKind::of(record).word();
        let inserted = sqlx::query("INSERT INTO records VALUES (?, ?, ?, ?, ?, ?, ?)")
            .bind(seq)
            .bind(self.campaign.id)
            .bind(record.id().0)
            .bind(kind)
            .bind(bearing.is_known)
            .bind(
                record
                    .writing()
                    .and_then(|(_, stamp)| Some(stamp.author?.0)),
            )
            .bind(to_json(record)?)
            .execute(self.conn().await?)
            .await?;
        let seq = inserted.last_insert_rowid();
        let ship = if let Record::Entry(entry) = record {
            entry.ship
        } else {
            None
        };
        for target in record.places().into_iter().map(|place| place.0).chain(ship) {
            let query = sqlx::query("INSERT OR IGNORE INTO mentions VALUES (?, ?, ?, ?)")
                .bind(self.campaign.id)
                .bind(kind);
            query
                .bind(target.0)
                .bind(seq)
                .execute(self.conn().await?)
                .await?;
        }
        self.index_writing(seq, record, bearing).await
    }

    /// Indexes again the records whose bearing differs between two states of a system.
    pub(super) async fn refresh_records(
        &mut self,
        before: Option<&Chart>,
        after: &Chart,
    ) -> Result<()> {
        let saw_secret = self.saw_secret;
        let stale =
            match before.filter(|before| before.root().is_known() == after.root().is_known()) {
                Some(before) => self.records_of_changed_places(before, after).await?,
                None => self.records_within(after.id()).await?,
            };
        for record in stale {
            let bearing = self.bearing(&record).await?;
            let seq = self.take_record(record.id()).await?.map(|taken| taken.0);
            self.insert_record(&record, seq, &bearing).await?;
        }
        self.saw_secret = saw_secret;
        Ok(())
    }

    async fn records_of_changed_places(
        &mut self,
        before: &Chart,
        after: &Chart,
    ) -> Result<Vec<Record>> {
        let mut stale = Vec::new();
        for id in before
            .places
            .iter()
            .chain(&after.places)
            .map(|place| place.id)
            .collect::<BTreeSet<_>>()
        {
            let [old, new] =
                [before, after].map(|chart| chart.body(id).unwrap_or_else(|| chart.root()));
            let kinds = match (old.is_known() == new.is_known(), old.title() == new.title()) {
                (false, _) => RecordKind::ALL,
                // Only a note is indexed under the title of its place.
                (true, false) => &[RecordKind::Note],
                (true, true) => &[],
            };
            for &kind in kinds {
                let signed = self
                    .records(kind, Filter::At(id.0), Viewer::Referee)
                    .await?;
                stale.extend(signed.into_iter().map(|signed| signed.record));
            }
        }
        Ok(stale)
    }
}
