//! The word index behind `/find`.

use std::{collections::BTreeSet, fmt::Write};

use super::{Bearing, Db, Result, bind_count, to_json};
use crate::{
    access::{Chart, Viewer},
    model::{Body, Id, Level, PlaceId, Record, Vocabulary, text},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Hit {
    pub place: Option<PlaceId>,
    pub title: String,
    pub detail: String,
    /// Players would get the same line.
    pub is_shared: bool,
}

/// Folded words without a plural's `s`. Scripts that put no spaces between words are taken a character at a time.
fn words(text: &str) -> BTreeSet<String> {
    let stands_alone = |c: char| c >= '\u{2600}' && !('\u{ac00}'..='\u{d7af}').contains(&c);
    let folded: Vec<char> = text::fold(text).chars().collect();
    let runs = folded.chunk_by(|&a, &b| {
        [a, b]
            .iter()
            .all(|&c| c.is_alphanumeric() && !stands_alone(c))
    });
    let stem = |run: &[char]| {
        run.strip_suffix(&['s'])
            .filter(|stem| stem.len() > 2)
            .unwrap_or(run)
            .iter()
            .collect()
    };
    runs.filter(|run| run[0].is_alphanumeric() || stands_alone(run[0]))
        .map(stem)
        .collect()
}

/// What a place can be found by, and what its line says.
#[derive(PartialEq)]
struct Entry {
    names: String,
    title: String,
    detail: String,
}

impl Entry {
    fn of(body: Body<'_>) -> Self {
        let names = body
            .label
            .name
            .iter()
            .chain(body.label.former_names())
            .map(String::as_str);
        let terms = [body.kind.word()]
            .into_iter()
            .chain(body.type_word())
            .chain(body.traits().map(Vocabulary::word));
        let mut terms: Vec<_> = terms
            .chain((body.standing.level < Level::Surveyed).then(|| body.standing.level.word()))
            .collect();
        let mut seen = BTreeSet::new();
        terms.retain(|term| seen.insert(*term));
        Self {
            names: names.collect::<Vec<_>>().join(" "),
            title: body.title(),
            detail: terms.join(", "),
        }
    }
}

impl Db {
    fn scope(&self, is_gm: bool) -> String {
        format!("{}{}", self.campaign.id, if is_gm { 'g' } else { 'p' })
    }

    fn tokens(&self, text: &str, for_players: bool, for_gms: bool) -> String {
        let scopes: Vec<_> = [(for_players, false), (for_gms, true)]
            .into_iter()
            .filter(|it| it.0)
            .map(|it| self.scope(it.1))
            .collect();
        let mut tokens = String::new();
        for word in words(text) {
            for scope in &scopes {
                let _ = write!(tokens, "{scope}{word} ");
            }
        }
        tokens
    }

    /// The players' rows come first and in the order of their own chart, so secrets never reorder them.
    pub(super) async fn index_places(
        &mut self,
        seq: i64,
        whole: &Chart,
        players: Option<&Chart>,
    ) -> Result<()> {
        let mut unshared: Vec<_> = whole
            .bodies()
            .map(|body| (body.id, Entry::of(body)))
            .collect();
        let mut entries = Vec::new();
        if let Some(players) = players.filter(|_| whole.has_secrets()) {
            for body in players.bodies() {
                let entry = (body.id, Entry::of(body));
                let twin = unshared
                    .iter()
                    .position(|other| *other == entry)
                    .map(|index| unshared.remove(index));
                entries.push((entry, true, twin.is_some()));
            }
        }
        entries.extend(
            unshared
                .into_iter()
                .map(|entry| (entry, !whole.has_secrets(), true)),
        );
        let last_rowid = (1 << 60) + (seq << 12) + 4095;
        let mut rows: Vec<_> = (entries.into_iter().zip(0..))
            .map(|(((id, entry), for_players, for_gms), n): (_, i64)| {
                let tokens = self.tokens(
                    &format!("{} {} {}", entry.names, entry.title, entry.detail),
                    for_players,
                    for_gms,
                );
                (
                    last_rowid - n,
                    tokens,
                    id.0.0,
                    entry.title,
                    entry.detail,
                    for_players && for_gms,
                )
            })
            .collect();
        // FTS5 has to flush whenever a rowid is lower than the last.
        rows.reverse();
        sqlx::query(
            "INSERT INTO search (rowid, words, place, title, detail, shared)
             SELECT value ->> 0, value ->> 1, value ->> 2, value ->> 3, value ->> 4, value ->> 5 FROM json_each(?)",
        )
        .bind(to_json(&rows)?)
        .execute(self.conn().await?)
        .await?;
        Ok(())
    }

    pub(super) async fn index_writing(
        &mut self,
        seq: i64,
        record: &Record,
        bearing: &Bearing,
    ) -> Result<()> {
        let Some((text, stamp)) = record.writing() else {
            return Ok(());
        };
        let title = match record {
            Record::Note(note) => format!(
                "{} on {}",
                if note.secret { "Secret note" } else { "Note" },
                bearing.title
            ),
            _ => format!("Log, day {}", crate::model::grouped(stamp.moment.day())),
        };
        sqlx::query("INSERT INTO search (rowid, words, place, title, detail, shared) VALUES (?, ?, ?, ?, ?, ?)")
            .bind(seq)
            .bind(self.tokens(text, bearing.is_known, true))
            .bind(if let Record::Note(note) = record { Some(note.on.0.0) } else { None })
            .bind(title)
            .bind(text)
            .bind(bearing.is_known)
            .execute(self.conn().await?)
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
        let (scope, mut words) = (self.scope(viewer.is_gm()), words(text));
        if words.len() > 1 {
            words.retain(|word| !matches!(word.as_str(), "a" | "an" | "the" | "with" | "world"));
        }
        if words.is_empty() {
            return Ok(Vec::new());
        }
        let pattern = |end: &str| {
            words
                .iter()
                .map(|word| format!("\"{scope}{word}\"{end}"))
                .collect::<Vec<_>>()
                .join(" AND ")
        };
        let rows: Vec<(Option<i64>, String, String, bool)> = sqlx::query_as(
            "SELECT place, title, detail, shared FROM search
             WHERE search MATCH iif(EXISTS (SELECT 1 FROM search WHERE search MATCH ?1), ?1, ?2)
             ORDER BY rowid DESC LIMIT +?3 OFFSET ?4",
        )
        .bind(pattern(""))
        .bind(pattern("*"))
        .bind(bind_count(take))
        .bind(bind_count(skip))
        .fetch_all(self.conn().await?)
        .await?;
        self.saw_secret |= viewer.is_gm() && rows.iter().any(|row| !row.3);
        let hit = |(place, title, detail, is_shared): (Option<i64>, _, _, bool)| Hit {
            place: place.map(|id| PlaceId(Id(id))),
            title,
            detail,
            is_shared: is_shared || !viewer.is_gm(),
        };
        Ok(rows.into_iter().map(hit).collect())
    }
}
