//! The record of changes, from which `/undo` works.
//!
//! A change is kept as the steps that take it back, and as what it touched. A later change depends on it if either
//! wrote something that the other wrote or relied on.

use std::collections::{BTreeSet, HashSet};

use serde::{Deserialize, Serialize};

use super::{Db, Result, to_json};
use crate::model::{
    Figures, Id, Label, Moment, Place, PlaceId, Record, Settings, Standing, System, limits,
    spelljammer::Activity,
};

/// One thing that a change did, holding what was there before.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Step {
    /// A system, or a place within one.
    Made(PlaceId),
    Removed(i64, Box<System>),
    /// A system's place in the order from oldest to latest.
    Order(PlaceId, i64),
    Dropped(Box<Place>),
    Label(PlaceId, Label),
    Standing(PlaceId, Standing),
    Figures(PlaceId, Box<Figures>),
    Activity(PlaceId, Option<Activity>),
    Record(Id, Option<(i64, Box<Record>)>),
    Config(Settings, Option<u64>),
    Clock(Moment),
    Secret(String),
    Binding {
        channel: u64,
        before: Option<i64>,
        founded: bool,
    },
}

/// These numbers are stored.
#[derive(Clone, Copy)]
enum Facet {
    Existence = 0,
    Label = 1,
    Standing = 2,
    Figures = 3,
    Activity = 4,
    Config = 5,
    Clock = 6,
    Binding = 7,
}

impl Step {
    fn writes(&self) -> (i64, Facet) {
        match self {
            Self::Made(id) => (id.0.0, Facet::Existence),
            Self::Removed(_, system) => (system.id().0.0, Facet::Existence),
            Self::Dropped(place) => (place.id.0.0, Facet::Existence),
            Self::Label(id, _) => (id.0.0, Facet::Label),
            Self::Standing(id, _) | Self::Order(id, _) => (id.0.0, Facet::Standing),
            Self::Figures(id, _) => (id.0.0, Facet::Figures),
            Self::Activity(id, _) => (id.0.0, Facet::Activity),
            Self::Record(id, _) => (id.0, Facet::Existence),
            Self::Config(..) | Self::Secret(_) => (0, Facet::Config),
            Self::Clock(_) => (0, Facet::Clock),
            Self::Binding { channel, .. } => (channel.cast_signed(), Facet::Binding),
        }
    }
}

/// The change being made.
#[derive(Default)]
pub(super) struct Journal {
    steps: Vec<Step>,
    /// Target, facet, and whether it was written.
    touches: BTreeSet<(i64, u8, bool)>,
    is_visible: bool,
}

impl Journal {
    fn needs(&mut self, id: PlaceId) {
        self.touches
            .extend([id, id.system()].map(|id| (id.0.0, Facet::Existence as u8, false)));
    }

    fn needs_for(&mut self, record: &Record) {
        record.places().into_iter().for_each(|id| self.needs(id));
        if let Record::Ship(_) | Record::Encounter(crate::model::Encounter { ship: Some(_), .. }) =
            record
        {
            self.touches.insert((0, Facet::Clock as u8, false));
        }
    }

    pub(super) fn push(&mut self, step: Step, is_visible: bool) {
        let (target, facet) = step.writes();
        self.touches.insert((target, facet as u8, true));
        if let Step::Record(_, Some((_, before))) = &step {
            self.needs_for(before);
        }
        self.is_visible |= is_visible;
        self.steps.push(step);
    }

    pub(super) fn push_record(
        &mut self,
        after: &Record,
        before: Option<(i64, Record)>,
        is_visible: bool,
    ) {
        self.needs_for(after);
        self.push(
            Step::Record(
                after.id(),
                before.map(|(seq, before)| (seq, Box::new(before))),
            ),
            is_visible,
        );
    }

    /// Records an edit facet by facet, so that it can be taken back without disturbing later edits of other facets.
    pub(super) fn push_edit(&mut self, before: &System, after: &System, is_visible: bool) {
        let mut steps = Vec::new();
        for old in &before.places {
            let Some(new) = after.body(old.id) else {
                steps.push((old, Step::Dropped(Box::new(old.clone()))));
                continue;
            };
            steps.extend(
                (old.label != new.label).then(|| (old, Step::Label(old.id, old.label.clone()))),
            );
            steps.extend(
                (old.standing != new.standing)
                    .then_some((old, Step::Standing(old.id, old.standing))),
            );
            steps.extend(
                (old.figures != new.figures)
                    .then(|| (old, Step::Figures(old.id, Box::new(old.figures.clone())))),
            );
            if old.is_known() && !new.is_known() {
                // To players it has ceased to exist, so what they did to it can no longer be taken back.
                self.touches
                    .insert((old.id.0.0, Facet::Existence as u8, true));
            }
        }
        steps.extend(
            after
                .places
                .iter()
                .filter(|new| before.body(new.id).is_none())
                .map(|new| (new, Step::Made(new.id))),
        );
        steps.extend((before.activity != after.activity).then(|| {
            (
                &before.places[0],
                Step::Activity(before.id(), before.activity),
            )
        }));
        for (place, step) in steps {
            [place.id]
                .into_iter()
                .chain(place.parent)
                .for_each(|id| self.needs(id));
            self.push(step, is_visible);
        }
    }
}

#[derive(Clone, Debug)]
pub struct Change {
    seq: i64,
    pub id: Id,
    pub author_name: Option<String>,
    /// Its summary is not for players.
    pub is_quiet: bool,
    pub summary: String,
}

/// What later changes make of an earlier one.
pub struct Dependants {
    /// A change that players could see depends on it.
    pub in_the_open: bool,
    /// The targets and facets over which secret changes depend on it.
    secret: HashSet<(i64, u8)>,
}

impl Dependants {
    pub fn in_secret(&self) -> bool {
        !self.secret.is_empty()
    }

    pub fn hold(&self, step: &Step) -> bool {
        let (target, facet) = step.writes();
        self.secret.contains(&(target, facet as u8))
    }
}

impl Db {
    /// Whether players could tell that anything has been written since [`Db::begin`].
    pub fn is_change_visible(&self) -> bool {
        self.journal.is_visible
    }

    /// Records what was written as one change, and makes it durable.
    pub async fn commit_change(
        &mut self,
        id: Id,
        summary: &str,
        is_quiet: bool,
        unix_time: i64,
    ) -> Result<()> {
        let (campaign, journal) = (self.campaign.id, std::mem::take(&mut self.journal));
        if journal.steps.is_empty() {
            return self.commit().await;
        }
        let inserted = sqlx::query("INSERT INTO changes VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)")
            .bind(campaign)
            .bind(id.0)
            .bind(self.campaign.member.unwrap_or_default().0)
            .bind(unix_time)
            .bind(!journal.is_visible)
            .bind(is_quiet)
            .bind(summary)
            .bind(to_json(&journal.steps)?)
            .execute(self.conn().await?)
            .await?;
        sqlx::query("INSERT INTO touches SELECT ?1, value ->> 0, value ->> 1, value ->> 2, ?2 FROM json_each(?3)")
            .bind(inserted.last_insert_rowid())
            .bind(campaign)
            .bind(to_json(&journal.touches)?)
            .execute(self.conn().await?)
            .await?;
        // Dropped by age, not by count: secret changes must not push a player's out of reach.
        let expired = sqlx::query("DELETE FROM changes WHERE campaign = ? AND time < ?")
            .bind(campaign)
            .bind(oldest_kept(unix_time));
        expired.execute(self.conn().await?).await?;
        self.commit().await
    }

    /// The latest change that can still be undone: by one member or by anyone, and with one id or any.
    pub async fn last_change(
        &mut self,
        author: Option<Id>,
        id: Option<Id>,
        unix_time: i64,
    ) -> Result<Option<Change>> {
        let row: Option<(i64, i64, Option<String>, bool, String)> = sqlx::query_as(
            "SELECT seq, id, (SELECT name FROM members WHERE members.campaign = ?1 AND members.id = author), quiet, summary
             FROM changes WHERE campaign = +?1 AND time >= ?2 AND author = coalesce(?3, author) AND id = coalesce(?4, id)
             ORDER BY time DESC, seq DESC LIMIT 1",
        )
        .bind(self.campaign.id)
        .bind(oldest_kept(unix_time))
        .bind(author.map(|id| id.0))
        .bind(id.map(|id| id.0))
        .fetch_optional(self.conn().await?)
        .await?;
        Ok(row.map(|(seq, id, author_name, is_quiet, summary)| Change {
            seq,
            id: Id(id),
            author_name,
            is_quiet,
            summary,
        }))
    }

    pub async fn dependants(&mut self, change: &Change) -> Result<Dependants> {
        let rows: Vec<(i64, u8, bool)> = sqlx::query_as(
            "SELECT DISTINCT mine.target, mine.facet, changes.secret FROM touches AS mine
             JOIN touches AS later ON later.campaign = mine.campaign AND later.target = mine.target AND later.facet = mine.facet
                                  AND later.change > mine.change AND (later.writes OR mine.writes)
             JOIN changes ON changes.seq = later.change
             WHERE mine.change = +? AND mine.campaign = +?",
        )
        .bind(change.seq)
        .bind(self.campaign.id)
        .fetch_all(self.conn().await?)
        .await?;
        Ok(Dependants {
            in_the_open: rows.iter().any(|row| !row.2),
            secret: rows.into_iter().map(|row| (row.0, row.1)).collect(),
        })
    }

    /// Removes a change from the record, and returns its steps in the order in which they were made.
    pub async fn take_change(&mut self, change: &Change) -> Result<Vec<Step>> {
        let query = sqlx::query_scalar(
            "DELETE FROM changes WHERE seq = ? AND campaign = ? RETURNING steps",
        );
        let steps: Vec<String> = query
            .bind(change.seq)
            .bind(self.campaign.id)
            .fetch_all(self.conn().await?)
            .await?;
        Ok(serde_json::from_str(
            steps.first().map_or("[]", String::as_str),
        )?)
    }
}

fn oldest_kept(unix_time: i64) -> i64 {
    unix_time - limits::UNDO_DAYS * 86_400
}
