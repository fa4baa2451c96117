//! Reasons to go to a place, drawn from its own facts with the campaign's secret key.

use crate::{
    access::Gm,
    dice::{Dice, Key},
    model::{Body, Kind, Trait},
};

const PATRONS: &[&str] = &[
    "A bankrupt heir",
    "A retired admiral",
    "A guild of insurers",
    "A scholar in disgrace",
    "A rival captain",
    "A temple treasurer",
    "A dying navigator",
    "A consortium with no address",
    "The sister of one of the crew",
];

/// `{}` stands for a patron.
const BY_TRAIT: &[(Trait, &[&str])] = &[
    (
        Trait::Locked,
        &[
            "A town on the line between day and night has noticed that the line is moving.",
            "{} hid something at the exact centre of the night side, and wants it back.",
        ],
    ),
    (
        Trait::Ocean,
        &[
            "A signal is rising from the sea floor, in a code retired a century ago.",
            "{} will pay for the strongroom of a ship that ditched here and sank.",
        ],
    ),
    (
        Trait::Habitable,
        &[
            "Two shiploads of settlers hold the same charter to it, and both have landed.",
            "It is perfect for a colony, and three have already vanished without a struggle.",
        ],
    ),
    (
        Trait::Life,
        &[
            "{} needs a living specimen of something that cures a wasting disease, and bites.",
            "The wildlife has begun to arrange stones in the shape of the last ship to visit.",
        ],
    ),
    (
        Trait::Desert,
        &[
            "A storm has uncovered a road, dead straight, with no town at either end.",
            "{} has bought the only well, and needs guards before the neighbours find out.",
        ],
    ),
    (
        Trait::Frozen,
        &[
            "A ship is frozen a mile down in the ice, and its lamps are still lit.",
            "Someone is melting a tunnel, from below.",
        ],
    ),
    (
        Trait::Hot,
        &[
            "A mine that can only be worked at night is running out of night.",
            "{} wants a blade quenched here, where the ore runs liquid.",
        ],
    ),
    (
        Trait::Airless,
        &[
            "A line of footprints crosses the dust, barefoot.",
            "A sealed outpost has nine days of air and refuses to open its door.",
        ],
    ),
    (
        Trait::Toxic,
        &[
            "Smugglers store goods under the poison clouds, where no inspector goes.",
            "{} has a mask that should make the air safe, and needs someone to try it.",
        ],
    ),
    (
        Trait::Volcanic,
        &[
            "An eruption is about to bury a shrine, and its keepers will not leave without the bell.",
            "The lava has brought up worked metal.",
        ],
    ),
    (
        Trait::Heavy,
        &["A lander is stuck on the surface, too weak to lift, with someone important aboard."],
    ),
    (
        Trait::Ringed,
        &[
            "A fugitive's ship is hiding in the rings, one speck among millions.",
            "A new gap has opened in the rings, and something is keeping it clear.",
        ],
    ),
    (
        Trait::Giant,
        &[
            "A floating refinery is sinking, a little further every day.",
            "One storm has held the same shape for years, and it is the shape of a letter.",
        ],
    ),
    (
        Trait::ManyMoons,
        &[
            "The latest survey counts one moon more than the last did.",
            "{} holds the deed to one of the moons, but the ink has run over which.",
        ],
    ),
    (
        Trait::Double,
        &["A cable once joined the two worlds, and the loose end comes round again next week."],
    ),
    (
        Trait::Trojan,
        &["Everything lost along this orbit ends up here, including what {} threw overboard."],
    ),
    (
        Trait::Eccentric,
        &["The thaw that comes once an orbit is about to open a vault, for six days."],
    ),
    (
        Trait::Captured,
        &["It came from another sun, and something on it still points the way home."],
    ),
    (
        Trait::Forming,
        &["{} wants a claim staked on it now, before it has a surface."],
    ),
    (
        Trait::Empire,
        &[
            "The heir to the throne wants passage off the world, quietly and tonight.",
            "The empire is hiring foreign ships for a job that its own navy refused.",
        ],
    ),
    (
        Trait::Inhabited,
        &[
            "The people here have a prophecy about a ship, and the description is close.",
            "{} is owed a great deal by someone who lives here.",
        ],
    ),
    (
        Trait::Xenophobic,
        &["One of the natives has sent for help, and will be killed if anyone learns of it."],
    ),
    (
        Trait::Ruins,
        &["A door in the ruins has been counting down since it was found, and is nearly done."],
    ),
    (
        Trait::Archeotech,
        &["{} has half of an ancient machine, and the other half is buried here."],
    ),
    (
        Trait::Flatworld,
        &[
            "Something is climbing up over the edge.",
            "{} wants to know what is on the underside.",
        ],
    ),
    (
        Trait::Liveworld,
        &["The world is sick, and has asked for a physician."],
    ),
    (
        Trait::Hollow,
        &["Those who live inside have just learnt that there is an outside."],
    ),
    (
        Trait::Gate,
        &["The gate has started to open from the other side, at the same hour each day."],
    ),
    (
        Trait::Portal,
        &["A ship has come out of the portal that went into it next year."],
    ),
    (
        Trait::BlackHole,
        &["A distress call from close to the dark has been on its first sentence for forty years."],
    ),
    (
        Trait::Belt,
        &[
            "One rock in the belt is solid treasure, and {} has two of its three coordinates.",
            "The miners have struck something that strikes back.",
        ],
    ),
    (
        Trait::Derelict,
        &[
            "One compartment still has air, and a fresh meal on the table.",
            "{} wants one ship's log recovered, and burnt unread.",
        ],
    ),
    (
        Trait::Debris,
        &[
            "Someone is fitting the fragments back together.",
            "The last heir of the broken worlds is searching the rubble for one particular room.",
        ],
    ),
    (
        Trait::Void,
        &["The charts show worlds here. {} wants to know who took them."],
    ),
    (
        Trait::Dark,
        &["{} is hiring a crew to tow in a sun, and not everyone here wants one."],
    ),
    (
        Trait::Chaotic,
        &["An astrologer has worked out which two planets will meet, and when."],
    ),
    (
        Trait::Nested,
        &[
            "Each layer believes itself the outermost, and pays tribute inward. Nobody knows to whom.",
        ],
    ),
    (
        Trait::Clockwork,
        &["The mechanism is running slow, and the key is missing."],
    ),
    (
        Trait::Creatures,
        &["One of the beasts that carry the worlds is about to give birth."],
    ),
    (
        Trait::Pirates,
        &["The raiders are electing a new chief, and any captain may stand."],
    ),
    (
        Trait::Binary,
        &["When one sun next hides the other, an old truce runs out."],
    ),
];

fn by_kind(kind: Kind) -> &'static [&'static str] {
    match kind {
        Kind::Star | Kind::Primary => &[
            "An observatory parked close in has stopped reporting, all but one word a day.",
            "{} wants a funeral held here, and the deceased objects.",
        ],
        Kind::Shell => &[
            "A portal has opened where none should be, and is not closing.",
            "Someone is selling the stars off the inside of the shell, and delivering.",
        ],
        Kind::Station => &[
            "The docking fees have doubled, and nobody has seen the stationmaster in a month.",
            "{} needs a package taken off the station before its owner wakes.",
        ],
        Kind::Rogue => &[
            "It is off every chart, which is why {} keeps a vault there.",
            "It has changed course.",
        ],
        Kind::Region => &[
            "{} knows a safe way through, and will trade it for a favour on the far side.",
            "A ship went in a year ago, and has just come out with its crew a day older.",
        ],
        _ => &[
            "{} wants it surveyed before a rival files a claim.",
            "A courier was last heard from here, carrying something that {} must have.",
            "An old chart marks it with a warning that nobody can translate.",
        ],
    }
}

/// One or two hooks, the same each time for one campaign and different in any other.
pub fn hooks(body: Body<'_>, secret: &str, _: Gm) -> Vec<String> {
    let mut dice = Dice::new(Key::new(&format!("{secret} hooks {}", body.salt.0)));
    let mut pools: Vec<_> = BY_TRAIT
        .iter()
        .filter(|(needed, _)| body.has(*needed))
        .map(|(_, ways)| *ways)
        .collect();
    if pools.len() < 2 {
        pools.push(by_kind(body.kind));
    }
    let first = dice.pick(&pools, "House: hook");
    pools.retain(|pool| *pool != first);
    let second = (!pools.is_empty()).then(|| dice.pick(&pools, "House: hook"));
    let word = |pool: &[&str]| {
        let (hook, patron) = (
            dice.pick(pool, "House: hook"),
            dice.pick(PATRONS, "House: patron"),
        );
        let inside = patron[..1].to_lowercase() + &patron[1..];
        hook.replace(". {}", &format!(". {patron}"))
            .replace(" {}", &format!(" {inside}"))
            .replace("{}", patron)
    };
    [first].into_iter().chain(second).map(word).collect()
}
