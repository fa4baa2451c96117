//! Ships, and the encounters that wait for them.

use std::sync::Arc;

use super::{Block, Card, Link, journal};
use crate::{
    access::VisibleSystem,
    books::{
        Body,
        measure::{Measure, amount},
    },
    campaign::{Berth, Encounter, Ship, Voyage, Whereabouts},
    model::{Km, Minutes, Moment, PlaceId, Units, text},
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
            let port = title(systems, port);
            if out == Minutes(0) {
                format!("in the Flow, just out from {port}")
            } else {
                format!("in the Flow, {out} out from {port}")
            }
        }
        Some(Whereabouts::Wildspace { system, point }) => {
            let rules = body(systems, system).map(|root| root.system.rules);
            let measure = Measure::new(units, rules.unwrap_or_default());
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
            card.blocks
                .push(Block::plain(&course(voyage, systems, now)));
            card.buttons.push(turn_back(ship, voyage, now));
        }
    }
    if let Some(whereabouts) = ship.whereabouts(now) {
        card.buttons.extend(helm_links(ship, whereabouts));
    }
    if !ship.locator {
        card.blocks.push(Block::plain(
            "It has no locator: in the Flow it may reach any sphere.",
        ));
    }
    let entries = events.iter().filter_map(journal::entry_block);
    card.blocks.extend(entries.map(Block::spaced));
    let others = fleet.iter().filter(|other| other.id != ship.id);
    card.blocks.extend(others.map(|other| {
        Block::plain(&format!("Also afloat: {}", other.name))
            .linked(Link::see(&other.name, View::Ship(Some(other.id))))
    }));
    card
}

fn course(voyage: &Voyage, systems: &[Arc<VisibleSystem>], now: Moment) -> String {
    let to = title(systems, voyage.to);
    let heading = if voyage.to == voyage.from {
        format!("Returning to {to}")
    } else {
        format!("Bound for {to} from {}", title(systems, voyage.from))
    };
    let arrival = voyage.arrival();
    format!("{heading}, due on {arrival}: {} to go.", arrival.since(now))
}

fn turn_back(ship: &Ship, voyage: &Voyage, now: Moment) -> Link {
    let back = Trip {
        from: ship.id.into(),
        to: voyage.from,
        pace: Pace {
            method: voyage.method.for_open_space(),
            rate: None,
        },
        day: now.day(),
    };
    Link::see("Turn back", View::Trip(back))
}

fn helm_links(ship: &Ship, whereabouts: Whereabouts) -> [Link; 2] {
    let label = if ship.voyage().is_some() {
        "Redirect"
    } else {
        "Plot a course"
    };
    let system = match whereabouts {
        Whereabouts::At(_) | Whereabouts::Wildspace { .. } => Some(whereabouts.port()),
        Whereabouts::Flow { .. } | Whereabouts::Interstellar { .. } => None,
    };
    [
        Link::new(label, Request::Open(FormKind::Redirect(ship.id))),
        Link::see("Map", View::Map(system, None, Motion::Still)),
    ]
}

pub fn no_ship(now: Moment) -> Card {
    let text = format!(
        "There is no ship yet, and it is {now}. Quote a trip with /travel and press Set sail, or have a GM place one with /gm ship."
    );
    Card::new("No ship", [Block::plain(&text)])
}

fn encounter_block(encounter: &Encounter, systems: &[Arc<VisibleSystem>], ships: &[Ship]) -> Block {
    let head = match (encounter.at, encounter.when) {
        (Some(place), Some(moment)) => format!("At {}, from {moment}", title(systems, place)),
        (Some(place), None) => format!("At {}", title(systems, place)),
        (None, Some(moment)) => text::capitalise(&moment.to_string()),
        (None, None) => String::new(),
    };
    let source = match ships.iter().find(|ship| Some(ship.id) == encounter.ship) {
        Some(ship) => format!("rolled · {}", ship.name),
        None => "planted".to_owned(),
    };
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
