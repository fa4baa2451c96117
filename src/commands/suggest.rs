//! Autocomplete.

use std::sync::Arc;

use super::{Context, Result, resolve::HIDDEN_MARK};
use crate::{
    access::VisibleSystem,
    campaign::Whereabouts,
    model::{Body, Kind, Point, Rules, Subject, Vocabulary, float, spelljammer::Size, text},
    reply::{MENU_ENTRIES, Suggestion},
    rules,
    travel::position,
    views::help,
};

/// The longest label or value that Discord takes.
const SUGGESTION_CHARS: usize = 100;

/// An option being typed.
#[derive(Clone, Copy, Debug)]
pub struct Asking<'a> {
    /// With its group: `gm set`.
    pub command: &'a str,
    pub option: &'a str,
    pub typed: &'a str,
    /// The options filled in so far, with choices by name.
    pub others: &'a [(String, String)],
}

impl Asking<'_> {
    fn other(&self, name: &str) -> Option<&str> {
        self.others
            .iter()
            .find(|(option, _)| option == name)
            .map(|(_, value)| value.as_str())
    }

    /// The words that start with what was typed, then those that contain it.
    fn sift<T: AsRef<str>>(&self, words: impl IntoIterator<Item = T>) -> Vec<Suggestion> {
        sift(
            self.typed,
            words
                .into_iter()
                .map(|word| Suggestion::new(word.as_ref(), word.as_ref().to_owned())),
        )
    }
}

fn sift(typed: &str, offers: impl Iterator<Item = Suggestion>) -> Vec<Suggestion> {
    let wanted = text::squash(typed);
    let mut found: Vec<_> = offers
        .filter_map(|offer| Some((text::squash(&offer.value).find(&wanted)? > 0, offer)))
        .collect();
    found.sort_by_key(|(is_inside, _)| *is_inside);
    found.into_iter().map(|(_, offer)| offer).collect()
}

pub async fn suggest(cx: &mut Context<'_>, asking: &Asking<'_>) -> Result<Vec<Suggestion>> {
    if asking.command.starts_with("gm ") {
        cx.require_gm()?;
    }
    let rules = asking
        .other("rules")
        .and_then(|typed| Rules::parse(typed).ok())
        .unwrap_or(cx.db.campaign.settings.rules);
    let book = rules::book(rules);
    let mut offers = match (asking.command, asking.option) {
        (_, "star") => asking.sift(book.stars()),
        (_, "type") => asking.sift(book.types()),
        (_, "topic") => asking.sift(help::topics(&cx.app.catalog)),
        (command, "want") => {
            let (before, last) = asking
                .typed
                .rsplit_once(',')
                .map_or((String::new(), asking.typed), |(before, last)| {
                    (format!("{}, ", text::line(before)), last)
                });
            let subject = if command == "planet" {
                Subject::Planet
            } else {
                Subject::System
            };
            let words = Asking {
                typed: last,
                ..*asking
            }
            .sift(
                rules::offered_wants(rules, subject)
                    .iter()
                    .map(|want| want.word()),
            );
            words
                .into_iter()
                .map(|word| format!("{before}{}", word.value))
                .map(|whole| Suggestion::new(&whole, whole.clone()))
                .collect()
        }
        ("ship" | "gm ship", "name") => asking.sift(
            cx.db
                .ships(cx.viewer())
                .await?
                .into_iter()
                .map(|ship| ship.name),
        ),
        ("gm campaign", _) => asking.sift(
            cx.db
                .campaigns(cx.actor)
                .await?
                .into_iter()
                .map(|campaign| campaign.name),
        ),
        (_, "size") => {
            let to = cx
                .try_resolve(asking.other("to").unwrap_or_default())
                .await?;
            let types = rules::book(to.map_or(rules, |found| found.system.rules)).types();
            asking.sift(Size::ALL.iter().map(|size| size.word()).chain(types))
        }
        (_, "field" | "value") => fields(cx, asking).await?,
        _ => places(cx, asking).await?,
    };
    let most = cx
        .app
        .catalog
        .most_characters(asking.command, asking.option)
        .min(SUGGESTION_CHARS);
    let mut seen = std::collections::HashSet::new();
    for offer in &mut offers {
        // Without its mark it still finds the place, or gets a choice.
        if offer.value.chars().count() > most {
            offer.value = offer.value.trim_end_matches(HIDDEN_MARK).to_owned();
        }
    }
    offers.retain(|offer| offer.value.chars().count() <= most && seen.insert(offer.label.clone()));
    offers.truncate(MENU_ENTRIES);
    Ok(offers)
}

async fn fields(cx: &mut Context<'_>, asking: &Asking<'_>) -> Result<Vec<Suggestion>> {
    let Some(found) = cx
        .try_resolve(asking.other("what").unwrap_or_default())
        .await?
    else {
        return Ok(Vec::new());
    };
    let mut fields = found.body().fields();
    if found.body().kind == Kind::System {
        let more = found
            .system
            .primary()
            .fields()
            .into_iter()
            .filter(|field| fields.iter().all(|own| own.name != field.name));
        fields.extend(more.collect::<Vec<_>>());
    }
    if asking.option == "field" {
        let offer = |field: &crate::model::Field| {
            Suggestion::new(
                &format!("{} (now {})", field.name, field.value),
                field.name.to_owned(),
            )
        };
        return Ok(sift(asking.typed, fields.iter().map(offer)));
    }
    let field = fields
        .into_iter()
        .find(|field| Some(text::squash(field.name)) == asking.other("field").map(text::squash));
    Ok(field
        .map(|field| asking.sift([field.value.as_str()].into_iter().chain(field.choices)))
        .unwrap_or_default())
}

fn offer(title: &str, designation: &str, is_hidden: bool) -> Suggestion {
    let mark = if is_hidden { HIDDEN_MARK } else { "" };
    // A label has to work when it is sent back whole, so one that is too long gives way to the designation.
    let label = if title.chars().count() + mark.len() <= SUGGESTION_CHARS {
        title
    } else {
        designation
    };
    Suggestion::new(&format!("{label}{mark}"), format!("{designation}{mark}"))
}

fn offer_body(body: Body<'_>) -> Suggestion {
    offer(&body.title(), &body.designation(), !body.is_known())
}

/// The places of one system that fit a folded `key`: nearest to the ship first if it is there, otherwise outward
/// with the moons last.
fn within(visible: &VisibleSystem, key: &str, ship: Option<(Whereabouts, i64)>) -> Vec<Suggestion> {
    let system = text::fold(visible.name());
    let suffix = key
        .strip_prefix(&system)
        .and_then(|rest| rest.strip_prefix(' '));
    let fits = |body: &Body<'_>| {
        let has_word = |name: &str| format!(" {}", text::fold(name)).contains(&format!(" {key}"));
        system.starts_with(key)
            || suffix.is_some_and(|typed| body.suffix().to_lowercase().starts_with(typed))
            || body.label.name.as_deref().is_some_and(has_word)
    };
    let mut bodies: Vec<_> = visible.bodies().filter(fits).collect();
    if let Some((whereabouts, day)) = ship {
        let port = if let Whereabouts::At(id) = whereabouts {
            visible.body(id)
        } else {
            None
        };
        let origin = match whereabouts {
            Whereabouts::Wildspace { point, .. } => point,
            _ => port.map_or_else(Point::default, |body| position(body, float(day))),
        };
        let home = port.and_then(Body::planet).map(|planet| planet.id);
        let is_far_moon = |body: &Body<'_>| body.kind == Kind::Moon && body.parent != home;
        bodies.sort_by_cached_key(|body| {
            if is_far_moon(body) {
                u64::MAX
            } else {
                position(*body, float(day)).distance(origin).to_bits()
            }
        });
    } else {
        bodies.sort_by_key(|body| body.kind == Kind::Moon);
    }
    bodies
        .into_iter()
        .take(MENU_ENTRIES)
        .map(offer_body)
        .collect()
}

async fn places(cx: &mut Context<'_>, asking: &Asking<'_>) -> Result<Vec<Suggestion>> {
    let (viewer, now, key) = (
        cx.viewer(),
        cx.db.campaign.clock,
        text::fold(&text::shorten(asking.typed, 200)),
    );
    let fleet = cx.db.ships(viewer).await?;
    let whereabouts = fleet.iter().find_map(|ship| ship.whereabouts(now));
    let home: Option<Arc<VisibleSystem>> = match whereabouts {
        Some(at) => cx.db.system(at.port(), viewer).await?,
        None if key.is_empty() => cx.db.latest_system(viewer).await?,
        None => None,
    };
    let mut local = home
        .as_ref()
        .map(|visible| within(visible, &key, whereabouts.map(|at| (at, now.day()))))
        .unwrap_or_default();
    let under_way = fleet.iter().filter(|ship| {
        (asking.command, asking.option) == ("travel", "from") && ship.voyage().is_some()
    });
    let mut offers = asking.sift(under_way.map(|ship| &ship.name));
    let mut further = Vec::new();
    if key.is_empty() {
        let Some(home) = home else { return Ok(offers) };
        let systems = cx.db.nearest(home.site, viewer, 11).await?;
        further.extend(
            systems
                .iter()
                .map(|system| offer(&system.name, &system.name, !system.is_known)),
        );
    } else {
        let near = home.as_ref().map(|home| home.site);
        let named = cx.db.names_from(&key, near, viewer, MENU_ENTRIES).await?;
        let exact = named.iter().take_while(|named| named.key == key).count();
        let mut all = named
            .iter()
            .map(|named| offer(&named.title, &named.designation, named.is_hidden));
        offers.extend(all.by_ref().take(exact));
        further.extend(all);
        // Once the text points at one system, its places are offered too.
        let mut systems = named
            .iter()
            .map(|named| named.place)
            .filter(|place| place.is_system());
        let mut visible = match (systems.next(), systems.next()) {
            (Some(only), second) if second.is_none() || exact > 0 => {
                cx.db.system(only, viewer).await?
            }
            _ => None,
        };
        if key.contains(' ') {
            let typed = cx.db.matches(asking.typed, viewer).await?;
            offers.extend(typed.iter().map(|it| offer_body(it.found.body())));
            let heads: Vec<_> = key
                .rmatch_indices(' ')
                .take(2)
                .map(|(at, _)| key[..at].to_owned())
                .collect();
            if visible.is_none() {
                visible = typed.first().map(|it| it.found.system.clone());
            }
            if visible.is_none() {
                visible = cx
                    .db
                    .named(&key, &heads, viewer)
                    .await?
                    .into_iter()
                    .next()
                    .map(|(_, visible)| visible);
            }
        }
        if let Some(visible) =
            visible.filter(|visible| home.as_ref().is_none_or(|home| home.id() != visible.id()))
        {
            local.extend(within(&visible, &key, None));
        }
    }
    if asking.command == "system" {
        local.clear();
    }
    // The nearest system's places come first, but must not crowd out every other.
    let rest = local.split_off(local.len().min(MENU_ENTRIES - further.len().min(10)));
    Ok(offers
        .into_iter()
        .chain(local)
        .chain(further)
        .chain(rest)
        .collect())
}
