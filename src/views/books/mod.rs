//! The lines of figures on a card, in the vocabulary of the book that rolled the place.

mod frontier;
mod spelljammer;
mod trader;
mod world_builder;

use super::{
    Measure,
    measure::{dotted, period},
};
use crate::model::{
    Body, Direction, Kind, Nature, Path, Rules, Sig, Vocabulary, spelljammer::Ring,
};

/// What players ask first comes first.
pub fn figures(body: Body<'_>, measure: Measure) -> Vec<String> {
    let mut lines = match body.nature() {
        Nature::Unknown | Nature::Plain | Nature::BlackHole | Nature::Portal(_) => {
            vec![orbit(body, measure, None)]
        }
        Nature::Neighbourhood(system) => world_builder::neighbourhood(body, *system, measure),
        Nature::Star(star) => world_builder::star(body, star, measure),
        Nature::World(world) => world_builder::world(body, world, measure),
        Nature::Belt(belt) => world_builder::belt(body, belt, measure),
        Nature::Sphere(sphere) => spelljammer::sphere(body, *sphere),
        Nature::Celestial(celestial) => spelljammer::celestial(body, celestial, measure),
        Nature::Shell(_) => spelljammer::shell(body, measure),
        Nature::Frontier(world) => frontier::world(body, world, measure),
        Nature::Expanse(expanse) => trader::expanse(expanse),
        Nature::Trader(world) => trader::world(body, world, measure),
        Nature::Element(element) => trader::element(body, element, measure),
    };
    if let Some(code) = body.code() {
        let class = (body.system.rules != Rules::Spelljammer)
            .then(|| format!("Class {code} (size {}, {})", code.size, code.shape));
        lines.push(dotted([
            class,
            Some(format!("takeoff or landing {}", code.size.well())),
        ]));
    }
    lines.retain(|line| !line.is_empty());
    lines
}

/// Where a body goes and how long it takes, with whatever its book adds.
fn orbit(body: Body<'_>, measure: Measure, extra: Option<String>) -> String {
    let (Some(orbit), Some(centre)) = (body.figures.orbit, body.centre()) else {
        return dotted([extra]);
    };
    let distance = measure.length(orbit.radius);
    let ring =
        Some(Ring::at(orbit.radius)).filter(|ring| orbit.path != Path::Kepler && ring.number > 0);
    let lap = if body.centre().is_some_and(|centre| !centre.is_hub()) {
        "month"
    } else {
        "year"
    };
    dotted([
        Some(if centre.kind == Kind::System {
            format!("orbit {distance}")
        } else {
            format!("{distance} from {}", centre.title())
        }),
        ring.map(|ring| {
            format!(
                "{} ring {}",
                format!("{:?}", ring.track).to_lowercase(),
                ring.number
            )
        }),
        body.period_days()
            .filter(|_| centre.is_hub() || *centre.nature() != Nature::Unknown)
            .map(|days| format!("{lap} {}", period(days))),
        match (orbit.path, orbit.direction) {
            (_, Direction::Fixed) => Some("does not move".to_owned()),
            (Path::Kepler, Direction::Clockwise) => Some("retrograde".to_owned()),
            (Path::Kepler, _) => None,
            (Path::Starchart, direction) => Some(direction.to_string()),
            (path, _) => Some(format!("{} motion", path.word())),
        },
        (orbit.eccentricity >= 0.05).then(|| format!("eccentricity {}", Sig(orbit.eccentricity))),
        (orbit.inclination_deg >= 5.0).then(|| format!("inclined {}°", Sig(orbit.inclination_deg))),
        extra,
    ])
}

/// A body's day, or its lack of one.
fn day(body: Body<'_>, is_locked: bool) -> Option<String> {
    let length = period(body.day_hours()? / 24.0);
    Some(match (is_locked, body.kind) {
        (true, Kind::Moon) => "tidally locked".to_owned(),
        (true, _) => format!("tidally locked, turning in {length}"),
        (false, _) => format!("day {length}"),
    })
}
