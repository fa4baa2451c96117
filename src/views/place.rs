//! The card of a place, its rolls, and what waits behind its GM button.

use super::{Block, Card, Link, journal};
use crate::{
    access::{Gm, VisibleSystem},
    books::{
        Body, Subject,
        measure::{Measure, dotted},
    },
    draw::{LineUp, Scene},
    model::{Kind, Level, Role, Trait, Units, text},
    request::{FormKind, Motion, NoteKind, Request, RevealLevel, View},
    rules::{self, Rolls},
    store::Signed,
};

/// `Sol III · Earth`.
pub fn heading(body: Body<'_>) -> String {
    body.given_name().map_or_else(
        || body.designation(),
        |name| format!("{} · {name}", body.designation()),
    )
}

/// One line about a place, for the card of what it circles.
pub fn summary(body: Body<'_>, measure: Measure) -> Block {
    let moons = body.moons().count();
    let code = body
        .code()
        .filter(|_| body.system.shell().is_some())
        .map(|code| code.to_string());
    let distance = measure.length(body.orbit_radius());
    let place = match (
        body.role,
        body.parent()
            .filter(|parent| parent.kind != Kind::System && body.kind != Kind::Moon),
    ) {
        _ if body.orbit_radius().0 <= 0.0 => None,
        (Role::Own, Some(parent)) if !parent.is_root() => {
            Some(format!("{distance} from {}", parent.suffix()))
        }
        (Role::Own, _) => Some(distance),
        (role, _) => Some(role.to_string()),
    };
    let is_striking = |shown: &Trait| {
        body.has(*shown)
            && (*shown != Trait::Breathable || body.system.rules.conventions().is_air_rare)
    };
    let parts = [
        Some(code.map_or_else(|| body.noun(), |code| format!("{code} {}", body.noun()))),
        body.star().and_then(crate::books::Star::spectral_type),
        [Trait::Empire, Trait::Inhabited, Trait::Breathable]
            .into_iter()
            .find(is_striking)
            .map(|shown| shown.to_string()),
        body.radius()
            .filter(|_| body.kind == Kind::Moon)
            .map(|radius| format!("radius {}", measure.length(radius))),
        place.map(|place| {
            if body.kind == Kind::Moon {
                format!("at {place}")
            } else {
                place
            }
        }),
        (moons > 0).then(|| text::count(moons, "moon")),
        (body.disclosure.level < Level::Surveyed && body.has_figures() && body.kind != Kind::Shell)
            .then(|| body.disclosure.level.to_string()),
    ];
    let parts: Vec<_> = parts.into_iter().flatten().collect();
    let head = body.given_name().map_or_else(
        || body.suffix(),
        |name| format!("{} · {name}", body.suffix()),
    );
    Block::headed(&head, &format!(": {}", parts.join(" · ")))
        .linked(Link::to(body).detailed(body.noun()))
}

/// A place's description and figures.
pub fn account(body: Body<'_>, measure: Measure) -> Vec<Block> {
    let disclosure = match body.disclosure.level {
        Level::Hidden => Some(Block::headed(
            "Hidden.",
            " Players do not know that it exists.",
        )),
        Level::Detected if body.has_figures() && body.kind != Kind::Shell => Some(Block::headed(
            "Detected.",
            " Players know only its kind and position.",
        )),
        _ => None,
    };
    let lines = [body.describe()]
        .into_iter()
        .chain(body.facts(measure).into_iter().map(|line| line.to_string()));
    disclosure
        .into_iter()
        .chain(lines.map(|line| Block::plain(&line)))
        .collect()
}

pub fn scene(system: &VisibleSystem, body: Body<'_>) -> Scene {
    if body.kind == Kind::System {
        Scene::LineUp(LineUp::of(system))
    } else {
        Scene::portrait(body, &body.describe())
    }
}

fn provenance(body: Body<'_>) -> String {
    let (system, site) = (body.system, body.system.site);
    let origin = system
        .origin
        .as_ref()
        .map(|origin| match origin.recipe.subject {
            _ if body.figures.own_rolls.is_some() => "rolled by a GM".to_owned(),
            Subject::Sol => "published figures".to_owned(),
            _ => format!("seed {}", origin.recipe.seed),
        });
    dotted([
        Some(system.rules.title().to_owned()),
        origin,
        body.is_root()
            .then(|| format!("sector {}, {}, {}", site.0, site.1, site.2)),
    ])
}

pub fn card(system: &VisibleSystem, body: Body<'_>, notes: &[Signed], units: Units) -> Card {
    let measure = Measure::new(units, system.rules);
    let mut blocks = account(body, measure);
    let around: Vec<_> = if body.kind == Kind::System {
        system.outline().collect()
    } else {
        body.children().collect()
    };
    blocks.extend(around.into_iter().enumerate().map(|(n, child)| {
        if n == 0 {
            summary(child, measure).spaced()
        } else {
            summary(child, measure)
        }
    }));
    blocks.extend(
        notes
            .iter()
            .filter_map(journal::note_block)
            .map(Block::spaced),
    );
    let parent = body.parent().filter(|parent| !parent.is_root());
    let ups = parent
        .into_iter()
        .chain((!body.is_root()).then(|| system.root()))
        .map(|up| Link::see(up.title(), View::Place(up.id)));
    let buttons = [
        Link::see("Map", View::Map(Some(body.id), None, Motion::Still)),
        Link::new("Name", Request::Open(FormKind::Name(body.id))),
        Link::new(
            "Note",
            Request::Open(FormKind::Note(body.id.into(), NoteKind::Open)),
        ),
        Link::see("Rolls", View::Rolls(body.id)),
        Link::see("GM", View::Gm(body.id)),
    ];
    Card {
        footer: provenance(body),
        colour: Some(system.rules.conventions().colour),
        scene: Some(scene(system, body)),
        ..Card::new(heading(body), blocks).with(ups.chain(buttons))
    }
}

pub fn rolls(body: Body<'_>) -> Card {
    let rolls = rules::rolls(body);
    let overrides = body
        .figures
        .overrides
        .iter()
        .map(|(field, value)| Block::headed("GM override: ", &format!("{field} is {value}")));
    let lines = match rolls {
        Rolls::Made(lines) if lines.is_empty() => vec!["No dice were rolled for it.".to_owned()],
        Rolls::Made(lines) => lines,
        Rolls::Published => {
            vec!["No dice were rolled: its figures are the published ones.".to_owned()]
        }
        Rolls::Unavailable => {
            vec!["Its rolls are not on record: they were not made in the open.".to_owned()]
        }
        Rolls::Outdated => {
            vec!["The generator has changed since it was saved, so its rolls cannot be replayed. The place itself is as it was.".to_owned()]
        }
    };
    let passed_over = body
        .system
        .origin
        .as_ref()
        .filter(|origin| body.is_root() && origin.attempt > 0);
    let search = passed_over.map(|origin| {
        format!(
            "{} did not fit what was asked for. This is the next.",
            text::count(origin.attempt, "result")
        )
    });
    let mut blocks: Vec<_> = overrides
        .chain(
            search
                .into_iter()
                .chain(lines)
                .map(|line| Block::plain(&line)),
        )
        .collect();
    // The star's rolls decide the system's age and its number of orbits.
    if let (Kind::System, Rolls::Made(lines)) = (body.kind, rules::rolls(body.or_primary())) {
        blocks.push(Block::headed(&body.or_primary().title(), "").spaced());
        blocks.extend(lines.iter().map(|line| Block::plain(line)));
    }
    let card = Card::new(format!("Rolls for {}", body.title()), blocks)
        .with([Link::see("Back", View::Place(body.id))]);
    Card {
        footer: provenance(body),
        ..card
    }
}

pub fn reveal_links(body: Body<'_>) -> impl Iterator<Item = Link> {
    let reveal = move |level| Request::Reveal {
        what: body.id.reference(),
        level: Some(level),
    };
    [
        (Level::Detected, "Reveal as detected", RevealLevel::Detected),
        (Level::Surveyed, "Reveal as surveyed", RevealLevel::Surveyed),
    ]
    .into_iter()
    .filter(move |(level, ..)| *level > body.disclosure.level)
    .map(move |(_, label, level)| Link::new(label, reveal(level)))
}

pub fn gm_panel(body: Body<'_>, secret: &str, gm: Gm) -> Card {
    let hooks = super::hooks(body, secret, gm);
    let state = dotted([
        Some(format!("to players it is {}", body.disclosure.level)),
        body.disclosure
            .withheld
            .then(|| "revealing its system leaves it hidden".to_owned()),
        body.figures.patrolled.then(|| "patrolled".to_owned()),
    ]);
    let blocks = hooks
        .iter()
        .zip(1..)
        .map(|(hook, n): (_, u8)| Block::headed(&format!("Hook {n}. "), hook).spaced());
    let keep = (0..hooks.len())
        .map(|n| Link::new(format!("Keep hook {}", n + 1), Request::Keep(body.id, n)));
    let can_hide = body.is_known() && (body.is_root() || body.figures.orbit.is_some());
    let hide = can_hide.then(|| {
        Link::new(
            "Hide",
            Request::Hide {
                what: body.id.reference(),
            },
        )
    });
    let others = [
        Link::new(
            "Secret note",
            Request::Open(FormKind::Note(body.id.into(), NoteKind::Secret)),
        ),
        Link::see("Back", View::Place(body.id)),
    ];
    let card = Card::new(
        format!("GM: {}", body.title()),
        [Block::plain(&state)].into_iter().chain(blocks),
    );
    Card {
        footer: "Also /gm set, /gm reroll, /gm add and /gm delete".to_owned(),
        ..card.with(keep.chain(reveal_links(body)).chain(hide).chain(others))
    }
}
