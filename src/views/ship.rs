//! Ships, and the encounters that wait for them.

use std::sync::Arc;

use super::{Block, Card, Link, Measure, journal, measure::amount};
use crate::{
    access::VisibleSystem,
    campaign::{Berth, Encounter, Ship, Whereabouts},
    model::{Body, Km, Moment, PlaceId, Units, text},
    request::{FormKind, Motion, Pace, Request, Trip, View},
    store::Signed,
};

const SECRET_MARK: &str = "what follows // is for GMs alone";

fn body(systems: &[Arc<VisibleSystem>], id: PlaceId) -> Option<Body<'_>> {
    systems
        .iter()
        .find(|system| system.id() == id.system())?
        .body(id)
}

fn title(systems: &[Arc<VisibleSystem>], id: PlaceId) -> String {
    body(systems, id).map_or_else(|| "an uncharted place".to_owned(), Body::title)
}

/// Where a ship is, as the end of a sentence. `systems` are those on its way.
pub fn position(ship: &Ship, systems: &[Arc<VisibleSystem>], now: Moment, units: Units) -> String {
    match ship.whereabouts(now) {
        None => "off the charts".to_owned(),
        Some(Whereabouts::At(place)) => format!("at {}", title(systems, place)),
        Some(Whereabouts::Flow { port, out }) => {
            format!("in the Flow, {out} out from {}", title(systems, port))
                .replace("no time at all out", "just out")
        }
        Some(Whereabouts::Wildspace { system, point }) => {
            let measure = Measure::new(
                units,
                body(systems, system)
                    .map(|root| root.system.rules)
                    .unwrap_or_default(),
            );
            format!(
                "in {}, {} from the centre",
                title(systems, system),
                measure.length(Km(point.length()))
            )
        }
        Some(Whereabouts::Interstellar { port, point }) => {
            let out =
                body(systems, port).map_or(0.0, |root| root.system.site.point().distance(point));
            format!(
                "between the stars, {} from {}",
                amount(out, "light year"),
                title(systems, port)
            )
        }
    }
}

pub fn card(
    ship: &Ship,
    fleet: &[Ship],
    systems: &[Arc<VisibleSystem>],
    events: &[Signed],
    now: Moment,
    units: Units,
) -> Card {
    let whereabouts = text::capitalise(&position(ship, systems, now, units));
    let mut card = Card::new(
        &ship.name,
        [Block::headed(
            &format!("{whereabouts}."),
            &format!(" It is {now}."),
        )],
    );
    match &ship.berth {
        Berth::At(place) => card.buttons.extend(body(systems, *place).map(Link::to)),
        Berth::Uncharted => {}
        Berth::UnderWay(voyage) => {
            let (arrival, to) = (voyage.arrival(), title(systems, voyage.to));
            let course = if voyage.to == voyage.from {
                format!("Returning to {to}")
            } else {
                format!("Bound for {to} from {}", title(systems, voyage.from))
            };
            let bound = format!("{course}, due on {arrival}: {} to go.", arrival.since(now));
            card.blocks.push(Block::plain(&bound));
            let back = Trip {
                from: ship.id.into(),
                to: voyage.from,
                pace: Pace {
                    method: voyage.method.for_open_space(),
                    rate: None,
                },
                day: now.day(),
            };
            card.buttons.push(Link::see("Turn back", View::Trip(back)));
        }
    }
    if let Some(whereabouts) = ship.whereabouts(now) {
        let label = if ship.voyage().is_some() {
            "Redirect"
        } else {
            "Plot a course"
        };
        let system = matches!(
            whereabouts,
            Whereabouts::At(_) | Whereabouts::Wildspace { .. }
        )
        .then(|| whereabouts.port());
        card.buttons.extend([
            Link::new(label, Request::Open(FormKind::Redirect(ship.id))),
            Link::see("Map", View::Map(system, None, Motion::Still)),
        ]);
    }
    card.blocks.extend(
        (!ship.locator)
            .then(|| Block::plain("It has no locator: in the Flow it may reach any sphere.")),
    );
    card.blocks.extend(
        events
            .iter()
            .filter_map(journal::entry_block)
            .map(Block::spaced),
    );
    let others = fleet.iter().filter(|other| other.id != ship.id);
    card.blocks.extend(others.map(|other| {
        Block::plain(&format!("Also afloat: {}", other.name))
            .linked(Link::see(&other.name, View::Ship(Some(other.id))))
    }));
    card
}

pub fn no_ship(now: Moment) -> Card {
    let text = format!(
        "There is no ship yet, and it is {now}. Quote a trip with /travel and press Set sail, or have a GM place one with /gm ship."
    );
    Card::new("No ship", [Block::plain(&text)])
}

fn encounter_block(encounter: &Encounter, systems: &[Arc<VisibleSystem>], ships: &[Ship]) -> Block {
    let when = encounter.when.map(|moment| {
        if encounter.at.is_some() {
            format!("from {moment}")
        } else {
            moment.to_string()
        }
    });
    let head: Vec<_> = encounter
        .at
        .map(|place| format!("at {}", title(systems, place)))
        .into_iter()
        .chain(when)
        .collect();
    let head = text::capitalise(&head.join(", "));
    let source = ships
        .iter()
        .find(|ship| Some(ship.id) == encounter.ship)
        .map_or_else(
            || "planted".to_owned(),
            |ship| format!("rolled · {}", ship.name),
        );
    let link =
        Link::see(&head, View::Encounter(encounter.id)).detailed(text::line(&encounter.text));
    Block::headed(&head, &format!(" · {source}"))
        .quoting(&encounter.text)
        .linked(link)
}

pub fn encounters(coming: &[Encounter], systems: &[Arc<VisibleSystem>], ships: &[Ship]) -> Card {
    let blocks = coming
        .iter()
        .map(|encounter| encounter_block(encounter, systems, ships));
    let none = "None. Plant one with /gm encounter text: and either at: or day:.";
    Card {
        footer: SECRET_MARK.to_owned(),
        ..journal::window("Encounters to come".to_owned(), blocks.collect(), none)
    }
}

pub fn encounter(encounter: &Encounter, systems: &[Arc<VisibleSystem>], ships: &[Ship]) -> Card {
    let block = encounter_block(encounter, systems, ships).unlinked();
    let card = Card::new("An encounter to come", [block]).with([
        Link::new("Edit", Request::Open(FormKind::Edit(encounter.id))),
        Link::new("Cancel", Request::Remove(encounter.id)).dangerous(),
        Link::see("Back", View::Encounters),
    ]);
    Card {
        footer: SECRET_MARK.to_owned(),
        ..card
    }
}
