//! From what someone typed to the place that they meant.

use super::{Context, Error, Result};
use crate::{
    access::Viewer,
    model::{Body, Invalid, PlaceId, text},
    request::{Request, View},
    store::{Found, Match, Named, splits},
    views::{Block, Card, Link, noun},
};

/// What a suggestion adds to a hidden place, to tell it from a known one of the same name.
pub const HIDDEN_MARK: &str = " · hidden";

/// The same words for a place that was deleted, is hidden or never was.
pub fn gone() -> Error {
    Invalid("That is not in this campaign, or not any more. /list shows what is.".to_owned()).into()
}

/// Whether `key` looks like a slip for `name`. Names that differ in their numbers are meant to differ.
pub fn is_near_miss(key: &str, name: &str) -> bool {
    let allowed = match key.chars().count().min(name.chars().count()) {
        ..3 => return false,
        3..8 => 1,
        _ => 2,
    };
    key.len().abs_diff(name.len()) <= 4 * allowed
        && key
            .matches(char::is_numeric)
            .eq(name.matches(char::is_numeric))
        && strsim::osa_distance(key, name) <= allowed
}

/// The text without a leading article, or with a space before a numeral that was run on: `the Moon`, `sol3`, `sol-3a`.
fn loosely(typed: &str) -> Option<String> {
    if let Some((_, rest)) = typed
        .split_once(' ')
        .filter(|(first, _)| first.eq_ignore_ascii_case("the"))
    {
        return Some(rest.to_owned());
    }
    let (head, tail) = typed
        .rsplit_once('-')
        .or_else(|| Some(typed.split_at(typed.find(|c: char| c.is_ascii_digit())?)))?;
    Some(format!("{head} {tail}")).filter(|_| !head.is_empty() && !head.ends_with(' '))
}

impl Context<'_> {
    pub async fn by_id(&mut self, id: PlaceId, viewer: Viewer) -> Result<Found> {
        let visible = self
            .db
            .system(id, viewer)
            .await?
            .filter(|visible| visible.body(id).is_some());
        Ok(Found {
            system: visible.ok_or_else(gone)?,
            id,
        })
    }

    /// The best matches for a name, a designation, an id or a suggestion's whole label.
    pub async fn lookup(&mut self, typed: &str, viewer: Viewer) -> Result<Vec<Match>> {
        let typed = typed.trim();
        if let Some(id) = typed
            .rsplit_once('#')
            .and_then(|(_, id)| id.parse().ok())
            .map(PlaceId)
            && let Some(visible) = self
                .db
                .system(id, viewer)
                .await?
                .filter(|visible| visible.body(id).is_some())
        {
            return Ok(vec![Match {
                found: Found {
                    system: visible,
                    id,
                },
                is_designation: true,
                is_former: false,
                is_known: true,
            }]);
        }
        let unmarked = typed.strip_suffix(HIDDEN_MARK).unwrap_or(typed);
        let in_brackets = unmarked.strip_suffix(')').into_iter().flat_map(|rest| {
            rest.rmatch_indices('(')
                .take(3)
                .map(|(at, _)| &rest[at + 1..])
        });
        let loose = loosely(typed);
        let readings = [typed]
            .into_iter()
            .chain((unmarked != typed).then_some(unmarked))
            .chain(in_brackets)
            .chain(
                unmarked
                    .split(" · ")
                    .take(1)
                    .filter(|head| *head != unmarked),
            )
            .chain(loose.as_deref());
        for reading in readings.collect::<Vec<_>>() {
            let mut matches = self.db.matches(reading, viewer).await?;
            let is_marked =
                |it: &Match| unmarked == typed || reading == typed || !it.found.body().is_known();
            if matches.iter().any(is_marked) {
                matches.retain(is_marked);
            }
            if matches.iter().any(|it| !it.is_former) {
                matches.retain(|it| !it.is_former);
            }
            if !matches.is_empty() {
                return Ok(matches);
            }
        }
        Ok(Vec::new())
    }

    /// The one place that the actor means, if there is any. Several get a choice.
    pub async fn try_resolve(&mut self, typed: &str) -> Result<Option<Found>> {
        let mut matches = self.lookup(typed, self.viewer()).await?;
        if matches.len() > 1 {
            return Err(self.choice(typed, &matches).into());
        }
        let only = matches.pop();
        self.typed_secrets.extend(
            only.iter()
                .filter(|only| !only.is_known)
                .map(|only| (typed.to_owned(), only.found.id)),
        );
        Ok(only.map(|only| only.found))
    }

    pub async fn resolve(&mut self, typed: &str) -> Result<Found> {
        match self.try_resolve(typed).await? {
            Some(found) => Ok(found),
            None => Err(self.not_found(typed).await?.into()),
        }
    }

    pub async fn resolve_if_given(&mut self, typed: Option<&str>) -> Result<Option<Found>> {
        Ok(match typed {
            Some(typed) => Some(self.resolve(typed).await?),
            None => None,
        })
    }

    /// Whether anything that the actor typed would still mean nothing, or something else, to players.
    pub async fn has_typed_secrets(&mut self) -> Result<bool> {
        for (typed, id) in self.typed_secrets.clone() {
            if self
                .lookup(&typed, Viewer::Players)
                .await?
                .iter()
                .all(|it| it.found.id != id)
            {
                return Ok(true);
            }
        }
        Ok(self.typed_plans)
    }

    /// The same request with another place, if it fits in a button.
    fn again(&self, typed: &str, id: PlaceId) -> Option<Request> {
        let request = self.request?.replacing(typed, &id.reference())?;
        (request.id().chars().count() <= crate::reply::ID_CHARS).then_some(request)
    }

    /// A button that tries again with another place, or failing that says that it only shows it.
    fn retry(&self, typed: &str, label: String, id: PlaceId) -> Link {
        match self.again(typed, id) {
            Some(request) => Link::new(label, request),
            None => Link::see(format!("Show {label}"), View::Place(id)),
        }
    }

    fn choice(&self, typed: &str, matches: &[Match]) -> Card {
        const MOST: usize = 10;
        let can_pick = matches
            .iter()
            .all(|it| self.again(typed, it.found.id).is_some());
        let advice = if can_pick {
            "Pick it, or type it as shown."
        } else {
            "Send the command again, with it typed as shown."
        };
        let mut card = Card::notice(&format!(
            "{} could mean more than one place. Which? {advice}",
            text::quote(typed)
        ));
        if matches.len() > MOST {
            card.footer = format!("{MOST} of {} shown; /find lists them all", matches.len());
        }
        let label = |body: Body<'_>| {
            format!(
                "{}{}",
                body.title(),
                if body.is_known() { "" } else { HIDDEN_MARK }
            )
        };
        for body in matches.iter().take(MOST).map(|it| it.found.body()) {
            let is_unique = !body.is_known()
                && matches
                    .iter()
                    .filter(|it| label(it.found.body()) == label(body))
                    .count()
                    == 1
                || body.title() != text::line(typed)
                    && matches
                        .iter()
                        .filter(|it| it.found.body().designation() == body.designation())
                        .count()
                        == 1;
            let id = if is_unique {
                String::new()
            } else {
                format!(" #{}", body.id)
            };
            card.blocks.push(Block::headed(
                &format!("{}{id}", label(body)),
                &format!(" · {}", noun(body)),
            ));
            card.buttons.push(self.retry(typed, label(body), body.id));
        }
        card
    }

    /// The places whose names are a slip away from `key`.
    pub async fn near_misses(&mut self, key: &str) -> Result<Vec<Named>> {
        let mut near = self.db.names_around(key, self.viewer(), 64).await?;
        near.retain(|named| is_near_miss(key, &named.key));
        near.sort_by_cached_key(|named| {
            (strsim::osa_distance(key, &named.key), named.title.clone())
        });
        near.dedup_by_key(|named| named.place);
        Ok(near)
    }

    pub async fn not_found(&mut self, typed: &str) -> Result<Card> {
        let (line, viewer) = (text::shorten(&text::line(typed), 100), self.viewer());
        let key = text::fold(&line);
        if key
            .strip_prefix('#')
            .is_some_and(|id| id.len() > 6 && id.parse::<crate::model::Id>().is_ok())
        {
            return Err(gone());
        }
        let mut guesses: Vec<_> = self
            .near_misses(&key)
            .await?
            .into_iter()
            .map(|named| (named.title, named.place))
            .collect();
        if !key.is_empty() {
            guesses.extend(
                self.db
                    .names_from(&key, None, viewer, 3)
                    .await?
                    .into_iter()
                    .map(|named| (named.title, named.place)),
            );
        }
        for (head, suffix) in splits(&line).collect::<Vec<_>>() {
            let mut systems: Vec<_> = self
                .db
                .named(&head, &[], viewer)
                .await?
                .into_iter()
                .map(|(named, _)| named.place)
                .collect();
            systems.extend(
                self.near_misses(&head)
                    .await?
                    .into_iter()
                    .map(|named| named.place),
            );
            for system in systems.into_iter().filter(|id| id.is_system()).take(2) {
                let visible = self.by_id(system, viewer).await?.system;
                let body = visible.designated(suffix).unwrap_or_else(|| visible.root());
                guesses.push((body.title(), body.id));
            }
        }
        let mut seen = std::collections::HashSet::new();
        guesses.retain(|guess| seen.insert(guess.1));
        guesses.truncate(5);
        let advice = match &guesses[..] {
            [] => "/list shows the systems, and /find searches them.".to_owned(),
            _ => format!(
                "Did you mean {}?",
                guesses
                    .iter()
                    .map(|guess| guess.0.as_str())
                    .collect::<Vec<_>>()
                    .join(", or ")
            ),
        };
        let card = Card::notice(&format!(
            "I know no place called {}. {advice}",
            text::quote(typed)
        ));
        Ok(card.with(
            guesses
                .into_iter()
                .map(|(title, id)| self.retry(typed, title, id)),
        ))
    }
}
