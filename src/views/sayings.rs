//! Things that can be said of a world, each tied to the figure that makes it true.

use crate::model::{
    Body, Kind, Nature, Past, Trait,
    spelljammer::Mark,
    trader::{Atmosphere, Climate, Gravity},
};

/// Sayings for each trait, most striking first.
const SAYINGS: &[(Trait, &[&str])] = &[
    (
        Trait::Empire,
        &[
            "One empire rules it all, and has the ships to say so.",
            "A single throne governs it, and its fleets meet strangers early.",
            "Its people answer to one crown and sail between the worlds.",
        ],
    ),
    (
        Trait::Habitable,
        &[
            "You could step out of the ship and breathe.",
            "People could live here without walls.",
            "It asks little of a visitor: the air will do, and so will the weather.",
        ],
    ),
    (
        Trait::Xenophobic,
        &[
            "Its natives want no visitors.",
            "Charts mark it with an X: strangers are not welcome.",
        ],
    ),
    (
        Trait::Liveworld,
        &[
            "The whole of it is one living thing.",
            "The ground itself is alive.",
        ],
    ),
    (
        Trait::Hollow,
        &[
            "It is hollow.",
            "There is an inside to it as well as an outside.",
        ],
    ),
    (
        Trait::Gate,
        &[
            "A great gate on it opens on another plane.",
            "It holds a door to somewhere else entirely.",
        ],
    ),
    (
        Trait::Inhabited,
        &[
            "Somebody lives here.",
            "It is not empty.",
            "It has people, of one sort or another.",
        ],
    ),
    (
        Trait::Ruins,
        &[
            "Alien hands once built here.",
            "The ruins on it are not human.",
        ],
    ),
    (
        Trait::Archeotech,
        &[
            "Machines of a lost age lie buried in it.",
            "Old and precious devices wait to be dug out.",
        ],
    ),
    (
        Trait::Life,
        &[
            "Life has taken hold.",
            "Things grow here.",
            "It has life of its own.",
        ],
    ),
    (
        Trait::Double,
        &[
            "It is one of a pair, close in size.",
            "It shares its path with a near twin.",
        ],
    ),
    (
        Trait::Trojan,
        &[
            "It runs a sixth of an orbit ahead of a giant.",
            "It shelters in a giant's Lagrange point.",
        ],
    ),
    (
        Trait::Captured,
        &[
            "It was born somewhere else, and caught in passing.",
            "It is a stray that was captured long ago.",
        ],
    ),
    (
        Trait::Interloper,
        &[
            "It is made of the wrong stuff for this orbit.",
            "It formed at quite another distance, and was thrown here.",
        ],
    ),
    (
        Trait::Forming,
        &[
            "It has not finished forming.",
            "It is too young to have settled down.",
        ],
    ),
    (
        Trait::Locked,
        &[
            "One face has endless day and the other endless night.",
            "Its sun never moves in the sky.",
            "It keeps one side to its sun.",
            "To see a sunset here, you have to walk.",
            "Dusk is a place here, not a time.",
            "Half of it has never seen daylight.",
        ],
    ),
    (
        Trait::Volcanic,
        &[
            "The crust never stops breaking.",
            "Eruptions remake its surface again and again.",
            "The ground is restless.",
        ],
    ),
    (
        Trait::Eccentric,
        &[
            "Its orbit swings far in and far out.",
            "A lopsided orbit gives it savage seasons.",
        ],
    ),
    (
        Trait::ManyMoons,
        &[
            "It keeps a court of moons.",
            "Moons crowd its sky.",
            "There is no shortage of moons to put in at.",
            "A pilot has a good many moons to keep track of.",
            "One of its moons or another is always rising.",
            "It is a small system in its own right.",
            "Its moons alone would fill a survey.",
        ],
    ),
];

/// The sayings that are true of a place, the most striking first.
pub fn sayings(body: Body<'_>) -> Vec<&'static [&'static str]> {
    let mut found: Vec<_> = SAYINGS
        .iter()
        .filter(|(shown, _)| body.has(*shown))
        .map(|(_, ways)| *ways)
        .collect();
    let is_solid = !body.has(Trait::Giant);
    let (gravity, hours) = (
        body.gravity_g().filter(|_| is_solid),
        body.day_hours()
            .filter(|_| body.kind != Kind::Moon && !body.has(Trait::Locked)),
    );
    let (world, trader) = (
        body.world(),
        if let Nature::Trader(world) = body.nature() {
            Some(world)
        } else {
            None
        },
    );
    let pressure = match body.nature() {
        Nature::Frontier(world) => Some(world.atmosphere_earths()),
        _ => world.map(|world| world.surface.pressure_atm),
    };
    let pressure = pressure.filter(|_| is_solid);
    let has = |mark| matches!(body.nature(), Nature::Celestial(celestial) if celestial.has(mark));
    let within = |value: Option<f64>, least: f64, most: f64| {
        value.is_some_and(|value| (least..most).contains(&value))
    };
    let past = world.map(|world| world.past);
    #[rustfmt::skip]
    let facts: [(bool, &[&str]); 24] = [
        (past == Some(Past::Baked),
            &["Its swollen sun has boiled it down to the rock.", "Whatever could evaporate from it has."]),
        (past == Some(Past::Scoured),
            &["The death of its sun stripped it bare.", "It lost its air when its sun shed its own."]),
        (past == Some(Past::Reborn), &["It gathered from the ashes of a supernova, and radiation keeps it sterile."]),
        (world.is_some_and(|world| world.glow_k > 0.0),
            &["It still glows with the heat of its making.", "It is young enough to shine a dull red."]),
        (has(Mark::FireRing), &["A ribbon of flame circles it.", "It wears a burning ring."]),
        (has(Mark::IceRing), &["A ring of ice glitters around it.", "Frozen water circles it in a bright band."]),
        (has(Mark::EarthRing), &["A ring of rubble guards the approach.", "Stones circle it in a broad band."]),
        (has(Mark::Hot), &["It runs hotter than others of its kind.", "Expect more heat than usual."]),
        (has(Mark::Cold),
            &["It runs colder than others of its kind.", "A chill lies on it that its orbit does not explain."]),
        (within(pressure, 10.0, f64::MAX),
            &["The air is thick enough to crush a hull.", "Its atmosphere presses down like deep water."]),
        (within(pressure, 0.001, 0.1), &["There is only a wisp of air.", "The air is too thin to be of use."]),
        (body.has(Trait::Toxic),
            &["The air would kill you.", "Do not open your helmet.", "It has air, but none that you could breathe."]),
        (body.has(Trait::Breathable) && !body.has(Trait::Habitable) && (world.is_some() || trader.is_some()),
            &["The air can be breathed.", "The air, at least, is fit for lungs.", "You will not need bottled air."]),
        (body.has(Trait::Airless),
            &["Nothing softens its shadows.", "Its sky is black at every hour.", "There is no wind to wear a footprint away.", "Bring your own air."]),
        (within(gravity, 1.5, f64::MAX) || trader.is_some_and(|world| world.gravity == Gravity::High),
            &["Every step is hard work.", "A short fall here breaks bones."]),
        (within(gravity, 0.0, 0.03),
            &["A careless jump would last a long time.", "You would moor to it rather than land."]),
        (within(gravity, 0.03, 0.45) || trader.is_some_and(|world| world.gravity == Gravity::Low),
            &["Everything weighs little here.", "A walk soon turns into a bound."]),
        (within(hours, 0.0, 10.0), &["Its days flicker past.", "It spins fast."]),
        (within(hours, 720.0, f64::MAX),
            &["A single night lasts for weeks.", "It turns so slowly that dawn is a season.", "Its shadows barely creep."]),
        (within(world.map(|world| world.tilt_deg), 60.0, 120.0),
            &["It rolls along on its side.", "Its poles take turns to face the light."]),
        (world.is_some_and(|world| world.magnetism_earths >= 2.0),
            &["Its magnetic field plays havoc with instruments.", "A fierce magnetic field wraps it."]),
        (trader.is_some_and(|world| world.holdings.resources.iter().any(|resource| resource.1 >= 86)),
            &["There is a fortune in it for someone.", "It would repay a mining fleet."]),
        (trader.is_some_and(|world| { is_solid && world.ground.climate == Climate::Temperate && world.ground.atmosphere != Atmosphere::None }),
            &["The climate is mild."]),
        (!is_solid && !matches!(body.nature(), Nature::Celestial(_) | Nature::Frontier(_)),
            &["There is weather all the way down.", "It has clouds, and under them more clouds.", "A ship can skim it but never set down.",
                "Anything dropped into it falls for a very long time.", "Its storms have no coast to break on."]),
    ];
    found.extend(facts.into_iter().filter(|fact| fact.0).map(|fact| fact.1));
    found
}
