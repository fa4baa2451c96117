//! A sentence or two about a place. The place's salt picks among the phrases that its figures support.

use super::{noun, sayings::sayings};
use crate::model::{
    Body, Kind, Nature, Role, Trait,
    spelljammer::{Layout, Size},
    text,
    trader::ElementKind,
};

/// Its place among the bodies of its kind that circle the same parent, from 1, and how many those are.
fn rank(body: Body<'_>) -> (usize, usize) {
    let Some(parent) = body.parent() else {
        return (0, 0);
    };
    let is_peer = |peer: &Body<'_>| peer.kind == body.kind && peer.figures.orbit.is_some();
    let peers = parent.children().filter(is_peer);
    let index = peers.clone().position(|peer| peer.id == body.id);
    (index.map_or(0, |index| index + 1), peers.count())
}

/// Ways to open, with `{}` for the noun and its article.
fn openings(body: Body<'_>) -> Vec<&'static str> {
    let (size, au) = (
        body.size().unwrap_or(Size::E),
        body.planet()
            .map_or(0.0, |planet| planet.orbit_radius().au()),
    );
    let (is_giant, is_planet) = (
        body.has(Trait::Giant),
        body.kind == Kind::Planet && body.role == Role::Own,
    );
    let lit = body.base_temperature_k();
    let (nth, of) = rank(body);
    let choices: [(bool, &[&str]); 12] = [
        (
            body.kind == Kind::Rogue,
            &[
                "{}, alone between the stars.",
                "{} that no sun has claimed.",
                "{}, adrift in the dark.",
            ],
        ),
        (
            size <= Size::B,
            &[
                "{}, hardly more than a mountain adrift.",
                "{} small enough to walk around.",
            ],
        ),
        (
            size == Size::C,
            &["{}, and a small one.", "{} of modest size."],
        ),
        (
            size >= Size::F && !is_giant,
            &["{}, broader than Earth.", "{} on a grand scale."],
        ),
        (
            size == Size::E
                && body
                    .radius()
                    .is_some_and(|radius| (5_400.0..7_400.0).contains(&radius.0)),
            &["{} of about Earth's girth."],
        ),
        (
            size >= Size::H,
            &["{} that dwarfs most others.", "{} of enormous bulk."],
        ),
        (
            lit.is_some_and(|kelvin| kelvin < 60.0),
            &[
                "{}, so far out that noon is only dusk.",
                "{} in the deep cold.",
            ],
        ),
        (
            lit.is_some_and(|kelvin| kelvin > 450.0),
            &[
                "{}, right under the glare of its sun.",
                "{} that gets far too much daylight.",
            ],
        ),
        (
            is_planet && of > 2 && nth == 1,
            &[
                "{}, first out from the centre.",
                "{} on the innermost orbit.",
            ],
        ),
        (
            is_planet && of > 2 && nth == of,
            &[
                "{} at the edge of the charts.",
                "{}, last of the known planets.",
            ],
        ),
        (
            body.kind == Kind::Moon && of > 5,
            &["{}, one of a crowd.", "{} in a busy sky."],
        ),
        (au > 30.0 && is_planet, &["{}, a long haul from anywhere."]),
    ];
    choices
        .into_iter()
        .filter(|choice| choice.0)
        .flat_map(|choice| choice.1)
        .copied()
        .chain(["{}."])
        .collect()
}

fn system(body: Body<'_>) -> String {
    let layout = if let Nature::Sphere(sphere) = body.nature() {
        sphere.layout
    } else {
        Layout::Standard
    };
    let (planets, system) = (body.system.planets().count(), body.system);
    let mut nouns: Vec<_> = system
        .bodies()
        .filter(|body| matches!(body.kind, Kind::Star | Kind::Primary))
        .map(noun)
        .collect();
    let mut stars = Vec::new();
    while let Some(first) = nouns.first().cloned() {
        let alike = nouns.extract_if(.., |noun| *noun == first).count();
        stars.push(if alike == 1 {
            text::article(&first)
        } else {
            text::count(alike, &first)
        });
    }
    let counted = if planets == 0 {
        "no planets".to_owned()
    } else {
        text::count(planets, "planet")
    };
    text::capitalise(&match layout {
        Layout::Void if planets == 0 => {
            "A void: a crystal sphere with no sun, no worlds and no ground.".to_owned()
        }
        Layout::SinglePlanet if planets == 1 => {
            "A small sphere that holds a single planet.".to_owned()
        }
        Layout::FlatWorld => {
            "One flat world fills this sphere, and you can walk to the shell.".to_owned()
        }
        Layout::ProjectedSky => {
            "One world in a close shell, on which its sun and stars are only projected.".to_owned()
        }
        Layout::Nested => {
            format!(
                "Nested spheres: {}, one within the next, around an unseen hub.",
                text::count(planets, "world")
            )
        }
        Layout::Stepped => {
            format!(
                "Stepped worlds: {}, each rising above the one within.",
                text::count(planets, "level")
            )
        }
        Layout::Divided => {
            format!("A sphere divided in two, with a sun in each half and {counted} between them.")
        }
        Layout::Debris => {
            format!(
                "{} in a debris field: the whole sphere is one asteroid belt.",
                text::and_list(stars)
            )
        }
        _ => format!("{}, with {counted}.", text::and_list(stars)),
    })
}

pub fn describe(body: Body<'_>) -> String {
    let plain = text::capitalise(&text::article(&noun(body)));
    let remark = match body.nature() {
        _ if body.kind == Kind::System => return system(body),
        Nature::Unknown => "Only its position is known.",
        Nature::Shell(_) => "Wildspace ends here, and the Flow begins.",
        Nature::Element(element) => match element.kind {
            ElementKind::DustCloud => "It blinds sensors, and hides whatever is inside.",
            ElementKind::GravityRiptide => "It drags at any hull that comes near.",
            ElementKind::RadiationBursts | ElementKind::SolarFlares => {
                "Unshielded ships should not linger."
            }
            ElementKind::StarshipGraveyard => "Many ships ended here.",
            _ => "",
        },
        Nature::World(_) | Nature::Frontier(_) | Nature::Trader(_) | Nature::Celestial(_)
            if body.kind != Kind::Star =>
        {
            let opening = body
                .salt
                .pick(11, &openings(body))
                .map_or_else(String::new, |form| form.replace("{}", &plain));
            let sayings = sayings(body);
            // The most striking fact comes up twice as often as any other.
            let pool: Vec<_> = sayings
                .first()
                .into_iter()
                .chain(sayings.iter().take(4))
                .collect();
            let saying = body
                .salt
                .pick(12, &pool)
                .and_then(|ways| body.salt.pick(13, ways));
            return format!("{opening} {}", saying.unwrap_or(&""))
                .trim_end()
                .to_owned();
        }
        _ => "",
    };
    let plain = if let Nature::Element(element) = body.nature() {
        text::capitalise(&element.kind.to_string())
    } else {
        plain
    };
    format!("{plain}. {remark}").trim_end().to_owned()
}
