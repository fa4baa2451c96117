//! The word index behind `/find`.
//!
//! Each word is prefixed with its campaign and audience, so a search reads nobody else's entries. A place's row holds
//! its line of the results. A record's holds only its words, so renaming a place leaves its notes alone.

use std::collections::{BTreeSet, HashMap};

use super::{Db, Result, bind_count, to_json, words};
use crate::{
    access::{Viewer, VisibleSystem},
    campaign::Record,
    model::{Body, Id, Level, PlaceId, Vocabulary, grouped},
};

/// How many places are indexed in one statement.
const BATCH: usize = 500;

/// One line of a search's results.
#[derive(Clone, Debug, PartialEq)]
pub struct Hit {
    pub place: Option<PlaceId>,
    pub title: String,
    pub detail: String,
    /// Players would get the same line.
    pub is_shared: bool,
}

/// Whose searches find a row.
#[derive(Clone, Copy, PartialEq)]
enum Readers {
    Players,
    Gms,
    Both,
}

impl Readers {
    fn prefixes(self, campaign: i64) -> impl Iterator<Item = String> {
        let marks: &[char] = match self {
            Self::Players => &['p'],
            Self::Gms => &['g'],
            Self::Both => &['p', 'g'],
        };
        marks.iter().map(move |mark| format!("{campaign}{mark}"))
    }

    fn tokens(self, campaign: i64, text: &str) -> String {
        let words = words::indexed(text);
        let mut tokens = String::new();
        for prefix in self.prefixes(campaign) {
            for word in &words {
                tokens.extend([&prefix, word, " "]);
            }
        }
        tokens
    }
}

/// What a place can be found by, and what its line says.
#[derive(PartialEq)]
struct PlaceLine {
    id: PlaceId,
    names: String,
    title: String,
    detail: String,
}

impl PlaceLine {
    fn of(body: Body<'_>) -> Self {
        let names = body.label.name.iter().chain(body.label.former_names());
        let level = Some(body.disclosure.level).filter(|&level| level < Level::Surveyed);
        let mut terms = vec![body.kind.word()];
        terms.extend(body.type_word());
        terms.extend(body.traits().map(Vocabulary::word));
        terms.extend(level.map(Vocabulary::word));
        let mut seen = BTreeSet::new();
        terms.retain(|term| seen.insert(*term));
        Self {
            id: body.id,
            names: names.map(String::as_str).collect::<Vec<_>>().join(" "),
            title: body.title(),
            detail: terms.join(", "),
        }
    }
}

/// A place's row of the index.
#[derive(serde::Serialize)]
pub(super) struct PlaceRow {
    /// From 0, in the order of the results.
    rank: usize,
    words: String,
    place: i64,
    title: String,
    detail: String,
    shared: bool,
}

/// The players' rows rank first and in the order of the system as they know it, so secrets never reorder them.
pub(super) fn place_rows(
    campaign: i64,
    whole: &VisibleSystem,
    players: Option<&VisibleSystem>,
) -> Vec<PlaceRow> {
    let mut entries = Vec::new();
    if whole.has_secrets() {
        let mut unshared: HashMap<_, _> = whole
            .bodies()
            .map(|body| (body.id, PlaceLine::of(body)))
            .collect();
        for entry in players
            .into_iter()
            .flat_map(|players| players.bodies())
            .map(PlaceLine::of)
        {
            if unshared.get(&entry.id) == Some(&entry) {
                unshared.remove(&entry.id);
                entries.push((entry, Readers::Both));
            } else {
                entries.push((entry, Readers::Players));
            }
        }
        let secret = whole.bodies().filter_map(|body| unshared.remove(&body.id));
        entries.extend(secret.map(|entry| (entry, Readers::Gms)));
    } else {
        entries.extend(
            whole
                .bodies()
                .map(|body| (PlaceLine::of(body), Readers::Both)),
        );
    }
    let row = |(rank, (entry, readers)): (usize, (PlaceLine, Readers))| PlaceRow {
        rank,
        words: readers.tokens(
            campaign,
            &format!("{} {} {}", entry.names, entry.title, entry.detail),
        ),
        place: entry.id.0.0,
        title: entry.title,
        detail: entry.detail,
        shared: readers == Readers::Both,
    };
    // In order of rowid, since FTS5 has to flush whenever one is lower than the last.
    entries.into_iter().enumerate().rev().map(row).collect()
}

struct Row {
    place: Option<i64>,
    title: Option<String>,
    detail: Option<String>,
    is_shared: bool,
    /// The note or log entry, if the row is of one.
    record: Option<String>,
    /// The stamp of the system that a note is in.
    stamp: Option<i64>,
}

impl Db {
    /// A system's rows take 4,096 rowids from 2^60 + seq × 4,096, and a record's row has its seq.
    pub(super) async fn index_places(&mut self, seq: i64, rows: &[PlaceRow]) -> Result<()> {
        let last_rowid = (1 << 60) + (seq << 12) + 4095;
        for batch in rows.chunks(BATCH) {
            sqlx::query!(
                "INSERT INTO search (rowid, words, place, title, detail, shared)
                 SELECT ? - (value ->> 'rank'), value ->> 'words', value ->> 'place', value ->> 'title',
                        value ->> 'detail', value ->> 'shared'
                 FROM json_each(?)",
                last_rowid,
                to_json(&batch)?
            )
            .execute(self.link.conn().await?)
            .await?;
            self.pace().await?;
        }
        Ok(())
    }

    pub(super) async fn index_writing(
        &mut self,
        seq: i64,
        record: &Record,
        is_known: bool,
    ) -> Result<()> {
        let Some((text, _)) = record.writing() else {
            return Ok(());
        };
        let readers = if is_known {
            Readers::Both
        } else {
            Readers::Gms
        };
        let place = if let Record::Note(note) = record {
            Some(note.on.0.0)
        } else {
            None
        };
        sqlx::query!(
            "INSERT INTO search (rowid, words, place, shared) VALUES (?, ?, ?, ?)",
            seq,
            readers.tokens(self.campaign.id, text),
            place,
            is_known
        )
        .execute(self.link.conn().await?)
        .await?;
        Ok(())
    }

    /// What has every word of `text`: places, then notes and log entries, the latest first.
    /// If nothing has them whole, they are taken as the starts of words.
    pub async fn find(
        &mut self,
        text: &str,
        viewer: Viewer,
        skip: usize,
        take: usize,
    ) -> Result<Vec<Hit>> {
        let mut words = words::sought(text);
        if words.len() > 1 {
            words.retain(|word| !matches!(word.as_str(), "a" | "an" | "the" | "with" | "world"));
        }
        if words.is_empty() {
            return Ok(Vec::new());
        }
        let readers = if viewer.is_gm() {
            Readers::Gms
        } else {
            Readers::Players
        };
        let prefix: String = readers.prefixes(self.campaign.id).collect();
        let pattern = |end: &str| {
            let terms: Vec<_> = words
                .iter()
                .map(|word| format!("\"{prefix}{word}\"{end}"))
                .collect();
            terms.join(" AND ")
        };
        let rows = sqlx::query_as!(
            Row,
            r#"SELECT place AS "place?: i64", title AS "title?: String", detail AS "detail?: String",
                      shared AS "is_shared!: bool",
                      (SELECT doc FROM records WHERE seq = search.rowid) AS "record?: String",
                      (SELECT stamp FROM systems WHERE campaign = ?5 AND id = place >> 20 << 20) AS "stamp?: i64"
               FROM search
               WHERE search MATCH iif(EXISTS (SELECT 1 FROM search WHERE search MATCH ?1), ?1, ?2)
               ORDER BY rowid DESC LIMIT +?3 OFFSET ?4"#,
            pattern(""),
            pattern("*"),
            bind_count(take),
            bind_count(skip),
            self.campaign.id
        )
        .fetch_all(self.link.conn().await?)
        .await?;
        let mut hits = Vec::with_capacity(rows.len());
        for row in rows {
            hits.push(self.hit(row, viewer).await?);
        }
        Ok(hits)
    }

    async fn hit(&mut self, row: Row, viewer: Viewer) -> Result<Hit> {
        let mut hit = Hit {
            place: row.place.map(|id| PlaceId(Id(id))),
            title: row.title.unwrap_or_default(),
            detail: row.detail.unwrap_or_default(),
            is_shared: row.is_shared || !viewer.is_gm(),
        };
        self.saw_secret |= !hit.is_shared;
        match row
            .record
            .as_deref()
            .map(serde_json::from_str)
            .transpose()?
        {
            Some(Record::Note(note)) => {
                let system = self
                    .system_stamped(note.on.system(), row.stamp, viewer)
                    .await?;
                let place = system
                    .as_ref()
                    .and_then(|system| system.body(note.on))
                    .map(Body::title);
                let kind = if note.secret { "Secret note" } else { "Note" };
                hit.title = format!("{kind} on {}", place.unwrap_or_default());
                hit.detail = note.text;
            }
            Some(Record::Entry(entry)) => {
                hit.title = format!("Log, day {}", grouped(entry.stamp.moment.day()));
                hit.detail = entry.text;
            }
            _ => {}
        }
        Ok(hit)
    }
}
