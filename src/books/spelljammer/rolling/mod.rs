//! Parts 1 to 3: a sphere's layout, primary and number of planets.

mod planets;
mod tables;
#[cfg(test)]
mod tests;

use self::tables::{PrimaryType, Special, SystemType};
use super::{
    Carriage, Celestial, Code, Element, Layout, Mark, Motion, Ring, Shape, Shell, Size, Sphere,
    Track, traits,
};
use crate::{
    books::{Book, Conventions, Draft, Nature, Recipe, StarFigures, check_term, words},
    model::{
        Direction, Invalid, Kind, Km, Orbit, PlaceId, Trait, Units, float, invalid, vocabulary,
        whole,
    },
};

vocabulary! {
    /// The values of the `star` option.
    enum Primary {
        Sun = "sun", Earth = "earth", Air = "air", Water = "water", None = "none", Portal = "portal",
        BlackHole = "black hole",
    }
}

const CENTRE: Ring = Ring {
    track: Track::Inner,
    number: 0,
};

pub struct Spelljammer;

impl Book for Spelljammer {
    fn conventions(&self) -> &'static Conventions {
        &Conventions {
            title: "Spelljammer",
            summary: "gives crystal spheres, with elemental bodies in nine shapes.",
            colour: 0xb7_7cf0,
            units: Units::Miles,
            stars: StarFigures::Tabled,
            is_air_rare: false,
            states_class: true,
        }
    }

    fn stars(&self) -> Vec<&'static str> {
        words::<Primary>()
    }

    fn types(&self) -> Vec<&'static str> {
        words::<Element>()
    }

    fn wants(&self) -> &'static [Trait] {
        use Trait as T;
        &[
            T::Habitable,
            T::Empire,
            T::Ocean,
            T::Ringed,
            T::RingedGiant,
            T::ManyMoons,
            T::Frozen,
            T::Hot,
            T::Airless,
            T::Flatworld,
            T::Liveworld,
            T::Toxic,
            T::Hollow,
            T::Gate,
            T::Xenophobic,
            T::Portal,
            T::BlackHole,
            T::Dark,
            T::Void,
            T::Nested,
            T::Debris,
            T::SinglePlanet,
            T::SingleFlatWorld,
            T::ProjectedSky,
            T::Divided,
            T::Stepped,
            T::Creatures,
            T::Boats,
            T::Pillars,
            T::Clockwork,
            T::Tumbling,
            T::Fixed,
            T::Chaotic,
            T::SemiRandom,
            T::Vertical,
            T::Cometary,
            T::Opposing,
            T::Uniform,
        ]
    }

    fn check(&self, recipe: &Recipe) -> Result<(), Invalid> {
        crate::books::check_no_luminosity(recipe)?;
        check_term("star", recipe.star.as_deref(), &self.stars(), recipe.rules)?;
        let own_centre = traits::LAYOUTS
            .iter()
            .find(|(want, layout)| *layout != Layout::Debris && recipe.wants.contains(want));
        match own_centre {
            Some((want, _)) if recipe.star.is_some() => {
                invalid!("want:{want} has no primary to choose. Leave star out.")
            }
            _ => Ok(()),
        }
    }

    fn system(&self, draft: &mut Draft<'_>) {
        let salt = draft.dice.begin();
        draft.root(Kind::System, salt);
        let (layout, special_motion) = layout(draft);
        let uniform = draft.recipe.wants.contains(&Trait::Uniform);
        let mut sphere = Sphere {
            layout,
            carriage: Carriage::Orbits,
            motion: Motion::Fixed,
            uniform,
        };
        let least_shell = match layout {
            Layout::Standard | Layout::Debris | Layout::Divided => {
                with_orbits(draft, &mut sphere, special_motion)
            }
            Layout::Void => empty_centre(draft),
            Layout::Nested | Layout::Stepped => layers(draft),
            Layout::SinglePlanet | Layout::FlatWorld | Layout::ProjectedSky => {
                Some(lone_world(draft, layout))
            }
        };
        draft.place(Draft::ROOT).figures.nature = Nature::Sphere(sphere);
        add_notes(draft, 0);
        draft.dice.stream(u64::MAX);
        let salt = draft.dice.begin();
        let radius = least_shell.unwrap_or_else(|| house_radius(draft) * 2.0);
        let entry_deg = 60.0 * f64::from(draft.dice.roll(6, "Entry: starter point") - 1)
            + f64::from(
                draft
                    .dice
                    .roll(60, "House: entry, degrees from the starter point"),
            );
        draft.push(
            Draft::ROOT,
            Kind::Shell,
            salt,
            None,
            Nature::Shell(Shell { radius, entry_deg }),
        );
    }

    fn orbit(&self, draft: &mut Draft<'_>, _: PlaceId, after: Option<Km>) -> Km {
        planets::next_ring(draft.dice, after.map_or(CENTRE, Ring::at)).radius()
    }

    fn planet(&self, draft: &mut Draft<'_>, parent: PlaceId, radius: Km) {
        let (salt, first) = (draft.dice.begin(), draft.system.places.len());
        let (motion, element) = (motion_of(draft), draft.world_type());
        let orbit = planets::orbit(draft.dice, radius, motion);
        let code = planets::code(draft.dice, element);
        planets::add(draft, parent, salt, Some(orbit), code, true);
        add_notes(draft, first);
    }

    fn moon(&self, draft: &mut Draft<'_>, parent: PlaceId, radius: Km) {
        let salt = draft.dice.begin();
        planets::add_moon(draft, parent, salt, radius, Shape::Spherical);
    }

    fn carry_over(&self, old: &Nature, new: &mut Nature) {
        if let (Nature::Sphere(old), Nature::Sphere(new)) = (old, new) {
            new.layout = old.layout;
            new.uniform = old.uniform;
        }
    }

    fn belt(&self, draft: &mut Draft<'_>, parent: PlaceId, radius: Km) {
        let (salt, motion) = (draft.dice.begin(), motion_of(draft));
        // A belt cannot wander.
        let motion = match motion {
            Motion::Chaotic | Motion::SemiRandom => Motion::Fixed,
            other => other,
        };
        let orbit = planets::orbit(draft.dice, radius, motion);
        let size = draft.dice.pick(
            &[Size::A, Size::A, Size::B, Size::C],
            "House: size of a typical member",
        );
        let belt = Celestial {
            code: Code {
                size,
                shape: Shape::Belt,
                element: Element::Earth,
            },
            marks: Vec::new(),
        };
        draft.push(
            parent,
            Kind::Belt,
            salt,
            Some(orbit),
            Nature::Celestial(belt),
        );
    }
}

fn motion_of(draft: &Draft<'_>) -> Motion {
    if let Nature::Sphere(sphere) = draft.system.root().nature() {
        sphere.motion
    } else {
        Motion::Counterclockwise
    }
}

/// Part 1. A special system's motion wins over the later roll.
fn layout(draft: &mut Draft<'_>) -> (Layout, Option<Motion>) {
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
fn house_radius(draft: &mut Draft<'_>) -> Km {
    Ring {
        track: Track::Outer,
        number: draft.dice.roll(4, "House: size of the sphere").into(),
    }
    .radius()
}

/// Part 2.
fn add_primary(draft: &mut Draft<'_>, asked: Option<Primary>, orbit: Option<Orbit>) -> PlaceId {
    let (salt, dice) = (draft.dice.begin(), &mut *draft.dice);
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

fn empty_centre(draft: &mut Draft<'_>) -> Option<Km> {
    add_primary(draft, Some(Primary::None), None);
    None
}

/// Parts 2 to 5. Like the other layouts, it returns the shell's radius if that does not follow from the planets.
fn with_orbits(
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
    if sphere.layout != Layout::Divided {
        add_planets(draft, Draft::ROOT, count, sphere.motion, shared);
        return None;
    }
    let suns = [0.0, 180.0].map(|phase_deg| {
        add_primary(
            draft,
            Some(Primary::Sun),
            Some(Orbit {
                phase_deg,
                direction: Direction::Fixed,
                ..Orbit::default()
            }),
        )
    });
    let first = add_planets(draft, suns[0], count.div_ceil(2), sphere.motion, shared);
    let apart = first
        .max(add_planets(
            draft,
            suns[1],
            count / 2,
            sphere.motion,
            shared,
        ))
        .max(Km::from_miles(5e7))
        * 2.0;
    for sun in suns {
        draft
            .place(sun)
            .figures
            .orbit
            .iter_mut()
            .for_each(|orbit| orbit.radius = apart);
    }
    Some(apart * 2.0)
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
        planets::add(draft, parent, salt, Some(orbit), code, true);
    }
    ring.radius()
}

/// House rule: 1d4+1 worlds, two million miles apart around an unseen hub.
fn layers(draft: &mut Draft<'_>) -> Option<Km> {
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
        planets::add(draft, Draft::ROOT, salt, Some(orbit), code, false);
    }
    None
}

fn lone_world(draft: &mut Draft<'_>, layout: Layout) -> Km {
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
    planets::add(
        draft,
        Draft::ROOT,
        salt,
        None,
        code,
        layout == Layout::SinglePlanet,
    );
    let width = code.size.miles().1;
    Km::from_miles(match layout {
        Layout::FlatWorld => width / 2.0,
        Layout::ProjectedSky => width * 2.0,
        _ => 2.0 * width + 2e7,
    })
}

/// Gives each wanted note to one of the planets from index `first` on.
fn add_notes(draft: &mut Draft<'_>, first: usize) {
    for (_, mark) in traits::NOTES
        .into_iter()
        .filter(|(want, _)| draft.recipe.wants.contains(want))
    {
        let planets: Vec<_> = draft.system.places[first..]
            .iter()
            .filter(|p| p.kind == Kind::Planet)
            .map(|p| p.id)
            .collect();
        if planets.is_empty() {
            return;
        }
        draft.dice.resume(draft.system.places[0].salt);
        let id = draft
            .dice
            .pick(&planets, "House: which planet has the note asked for");
        if let Nature::Celestial(planet) = &mut draft.place(id).figures.nature {
            planet
                .marks
                .retain(|&other| (mark, other) != (Mark::LethalAir, Mark::Vacuum));
            planet.marks.push(mark);
        }
    }
}
