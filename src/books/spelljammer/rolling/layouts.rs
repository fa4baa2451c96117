//! Parts 1 to 3: a sphere's layout, primary and number of planets.

use super::{
    CENTRE, Primary, Spelljammer,
    planets::{self, Room},
    tables::{self, PrimaryType, Special, SystemType},
};
use crate::{
    books::{
        Book, Draft, Nature,
        spelljammer::{
            Celestial, Code, Element, Layout, Motion, Ring, Shape, Size, Sphere, Track, traits,
        },
    },
    model::{Direction, Kind, Km, Orbit, PlaceId, Trait, float, whole},
};

/// Part 1. A special system's motion wins over the later roll.
pub fn layout(draft: &mut Draft<'_>) -> (Layout, Option<Motion>) {
    if let Some(layout) = draft.chosen(&traits::LAYOUTS) {
        return (layout, None);
    }
    if draft.dice.on(&tables::SYSTEM_TYPE) == SystemType::Standard {
        return (Layout::Standard, None);
    }
    let needs_orbits = draft.planet_count().is_some() || draft.recipe.star.is_some();
    match draft.dice.among(&tables::SPECIAL, |special| {
        !needs_orbits || special.has_orbits()
    }) {
        Special::Fixed => (Layout::Standard, Some(Motion::Fixed)),
        Special::Random => (Layout::Standard, Some(Motion::Chaotic)),
        Special::SemiRandom => (Layout::Standard, Some(Motion::SemiRandom)),
        Special::SinglePlanet => (Layout::SinglePlanet, None),
        Special::Void => (Layout::Void, None),
        Special::Nested => (Layout::Nested, None),
    }
}

/// House rule: half the radius of a sphere that has no orbit to measure by.
pub fn house_radius(draft: &mut Draft<'_>) -> Km {
    Ring {
        track: Track::Outer,
        number: draft.dice.roll(4, "House: size of the sphere").into(),
    }
    .radius()
}

/// Part 2.
fn add_primary(draft: &mut Draft<'_>, asked: Option<Primary>, orbit: Option<Orbit>) -> PlaceId {
    let salt = draft.dice.begin();
    let dice = &mut *draft.dice;
    let primary = asked.unwrap_or_else(|| match dice.on(&tables::PRIMARY) {
        PrimaryType::Sun => Primary::Sun,
        PrimaryType::None => Primary::None,
        PrimaryType::Portal => Primary::Portal,
        PrimaryType::Planet => match dice.on(&tables::PRIMARY_PLANET) {
            Element::Air => Primary::Air,
            Element::Water => Primary::Water,
            _ => Primary::Earth,
        },
    });
    let mut body = |element| {
        let code = Code {
            element,
            size: planets::size(dice, element),
            shape: Shape::Spherical,
        };
        Nature::Celestial(Celestial {
            code,
            marks: Vec::new(),
        })
    };
    let nature = match primary {
        Primary::Sun => body(Element::Fire),
        Primary::Earth => body(Element::Earth),
        Primary::Air => body(Element::Air),
        Primary::Water => body(Element::Water),
        Primary::None => Nature::Plain,
        Primary::Portal => Nature::Portal(dice.on(&tables::PORTAL)),
        Primary::BlackHole => Nature::BlackHole,
    };
    draft.dice.resume(draft.system.places[0].salt);
    draft.push(
        Draft::ROOT,
        if primary == Primary::Sun {
            Kind::Star
        } else {
            Kind::Primary
        },
        salt,
        orbit,
        nature,
    )
}

pub fn empty_centre(draft: &mut Draft<'_>) -> Option<Km> {
    add_primary(draft, Some(Primary::None), None);
    None
}

/// Parts 2 to 5. Like the other layouts, it returns the shell's radius if that does not follow from the planets.
pub fn with_orbits(
    draft: &mut Draft<'_>,
    sphere: &mut Sphere,
    special_motion: Option<Motion>,
) -> Option<Km> {
    let by_want = draft.chosen(&[
        (Trait::BlackHole, Primary::BlackHole),
        (Trait::Portal, Primary::Portal),
    ]);
    let asked = if sphere.layout == Layout::Divided {
        Some(Primary::None)
    } else {
        draft.star().or(by_want)
    };
    add_primary(draft, asked, None);
    let count = match (sphere.layout, draft.planet_count()) {
        (Layout::Debris, _) => 0,
        (_, Some(count)) => count,
        _ => usize::try_from(whole(draft.dice.throw_on(&tables::PLANETS, 0))).unwrap_or_default(),
    };
    if sphere.layout == Layout::Debris || count == 0 && !draft.is_bare() {
        sphere.layout = Layout::Debris;
        let radius = house_radius(draft);
        draft.place(Draft::ROOT).figures.nature = Nature::Sphere(*sphere);
        Spelljammer.belt(draft, Draft::ROOT, radius);
        return Some(radius * 2.0);
    }
    sphere.carriage = draft
        .chosen(&traits::CARRIAGES)
        .unwrap_or_else(|| draft.dice.on(&tables::MOVEMENT));
    sphere.motion = draft
        .chosen(&traits::MOTIONS)
        .or(special_motion)
        .unwrap_or_else(|| draft.dice.on(&tables::MOTION));
    let shared = sphere.uniform.then(|| planets::code(draft.dice, None));
    if sphere.layout == Layout::Divided {
        return Some(divide(draft, count, sphere.motion, shared));
    }
    add_planets(draft, Draft::ROOT, count, sphere.motion, shared);
    None
}

/// Two suns that face each other, each with half of the planets. Returns the shell's radius.
fn divide(draft: &mut Draft<'_>, count: usize, motion: Motion, shared: Option<Code>) -> Km {
    let suns = [0.0, 180.0].map(|phase_deg| {
        let orbit = Orbit {
            phase_deg,
            direction: Direction::Fixed,
            ..Orbit::default()
        };
        add_primary(draft, Some(Primary::Sun), Some(orbit))
    });
    let first = add_planets(draft, suns[0], count.div_ceil(2), motion, shared);
    let second = add_planets(draft, suns[1], count / 2, motion, shared);
    let apart = first.max(second).max(Km::from_miles(5e7)) * 2.0;
    for sun in suns {
        if let Some(orbit) = &mut draft.place(sun).figures.orbit {
            orbit.radius = apart;
        }
    }
    apart * 2.0
}

/// Returns the outermost orbit.
fn add_planets(
    draft: &mut Draft<'_>,
    parent: PlaceId,
    count: usize,
    motion: Motion,
    shared: Option<Code>,
) -> Km {
    let mut ring = CENTRE;
    for _ in 0..count {
        let salt = draft.next_stream();
        ring = planets::next_ring(draft.dice, ring);
        let orbit = planets::orbit(draft.dice, ring.radius(), motion);
        let code = shared.unwrap_or_else(|| planets::code(draft.dice, None));
        planets::add(draft, parent, salt, Some(orbit), code, Room::ForMoons);
    }
    ring.radius()
}

/// House rule: 1d4+1 worlds, two million miles apart around an unseen hub.
pub fn layers(draft: &mut Draft<'_>) -> Option<Km> {
    empty_centre(draft);
    let count = draft
        .planet_count()
        .unwrap_or_else(|| draft.dice.roll_with(4, 1, "House: layers").unsigned_abs() as usize);
    for layer in 1..=count {
        let salt = draft.next_stream();
        let code = Code {
            size: Size::I,
            shape: Shape::Spherical,
            element: draft.dice.on(&tables::PLANET_TYPE),
        };
        let orbit = Orbit {
            direction: Direction::Fixed,
            ..draft.orbit(Km::from_miles(2e6 * float(layer)))
        };
        planets::add(draft, Draft::ROOT, salt, Some(orbit), code, Room::None);
    }
    None
}

pub fn lone_world(draft: &mut Draft<'_>, layout: Layout) -> Km {
    let salt = draft.next_stream();
    let mut code = planets::code(
        draft.dice,
        (layout != Layout::SinglePlanet).then_some(Element::Earth),
    );
    match layout {
        Layout::FlatWorld => code.shape = Shape::Flatworld,
        Layout::ProjectedSky => code.shape = Shape::Spherical,
        _ => {}
    }
    let room = if layout == Layout::SinglePlanet {
        Room::ForMoons
    } else {
        Room::None
    };
    planets::add(draft, Draft::ROOT, salt, None, code, room);
    let width = code.size.miles().1;
    Km::from_miles(match layout {
        Layout::FlatWorld => width / 2.0,
        Layout::ProjectedSky => width * 2.0,
        _ => 2.0 * width + 2e7,
    })
}
