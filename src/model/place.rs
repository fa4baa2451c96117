//! A place as it is stored: what it is called, who knows of it, and what was rolled for it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    Belt, Km, Neighbourhood, PlaceId, Star, World, frontier, is_default, limits, spelljammer, text,
    trader, vocabulary,
};

vocabulary! {
    pub enum Kind {
        System = "system", Star = "star",
        /// A centre that is no star: a world, a portal or an empty spot.
        Primary = "primary",
        Planet = "planet", Moon = "moon", Belt = "belt", Station = "station", Region = "region",
        Rogue = "rogue world", Shell = "crystal shell",
    }

    /// How a planet stands to its parent, when that is another planet.
    #[derive(Default)]
    pub enum Role {
        #[default] Own = "planet",
        /// The lesser half of a double planet.
        Twin = "double planet",
        /// The lesser of two chunks that trade places in one orbit.
        Coorbital = "co-orbital planet",
        Trojan = "trojan",
    }

    /// How much the players know of a place.
    #[derive(Default)]
    pub enum Level { Hidden = "hidden", Detected = "detected", #[default] Surveyed = "surveyed" }

    #[derive(Default)]
    pub enum Direction { #[default] Counterclockwise = "counterclockwise", Clockwise = "clockwise", Fixed = "fixed" }

    /// The law by which a body moves.
    #[derive(Default)]
    pub enum Path {
        #[default] Kepler = "ellipse",
        Starchart = "starchart", SemiRandom = "semi-random", Chaotic = "chaotic", Vertical = "vertical",
    }
}

impl Direction {
    pub fn sign(self) -> f64 {
        match self {
            Self::Counterclockwise => 1.0,
            Self::Clockwise => -1.0,
            Self::Fixed => 0.0,
        }
    }
}

/// A number drawn from the seed for one place. It picks the place's looks and wording, and ties it to its rolls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Salt(pub u32);

impl Salt {
    /// The `n`th of an endless series of well-mixed numbers (`SplitMix64`), reached without stepping through it.
    pub fn nth(self, n: u64) -> u64 {
        let z = (u64::from(self.0) << 32)
            .wrapping_add(n.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ (z >> 31)
    }

    /// The `n`th of the series, as a fraction from 0 up to 1.
    pub fn fraction(self, n: u64) -> f64 {
        super::float(self.nth(n) >> 40) / f64::from(1 << 24)
    }

    /// One of `choices`, by the `n`th of the series.
    pub fn pick<T>(self, n: u64, choices: &[T]) -> Option<&T> {
        choices.get(usize::try_from(self.nth(n).checked_rem(choices.len() as u64)?).ok()?)
    }
}

/// A place's three facets change, and are undone, independently.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Place {
    pub id: PlaceId,
    #[serde(default, skip_serializing_if = "is_default")]
    pub parent: Option<PlaceId>,
    pub kind: Kind,
    #[serde(default, skip_serializing_if = "is_default")]
    pub role: Role,
    pub salt: Salt,
    #[serde(default, skip_serializing_if = "is_default")]
    pub label: Label,
    #[serde(rename = "standing")]
    pub disclosure: Disclosure,
    pub figures: Figures,
}

impl Place {
    pub fn is_known(&self) -> bool {
        self.disclosure.level > Level::Hidden
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Label {
    #[serde(skip_serializing_if = "is_default")]
    pub name: Option<String>,
    /// Other names that still find the place.
    #[serde(skip_serializing_if = "is_default")]
    pub former: Vec<String>,
    /// Names that it had only while hidden.
    #[serde(skip_serializing_if = "is_default")]
    pub former_secret: Vec<String>,
}

impl Label {
    /// Gives a new name and returns the old one, which keeps working for whoever knew it.
    pub fn rename(&mut self, name: String, known: bool) -> Option<String> {
        let key = text::fold(&name);
        let old = self.name.replace(name);
        let kept = if known {
            &mut self.former
        } else {
            &mut self.former_secret
        };
        kept.extend(old.clone());
        kept.retain(|former| text::fold(former) != key);
        kept.drain(..kept.len().saturating_sub(limits::FORMER_NAMES));
        old
    }

    pub fn former_names(&self) -> impl Iterator<Item = &String> {
        self.former.iter().chain(&self.former_secret)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Disclosure {
    #[serde(skip_serializing_if = "is_default")]
    pub level: Level,
    /// Hidden by itself, so that revealing its system leaves it hidden.
    #[serde(skip_serializing_if = "is_default")]
    pub withheld: bool,
    /// Fixed when players first see the place.
    #[serde(skip_serializing_if = "is_default")]
    pub numeral: Option<u16>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Figures {
    #[serde(default, skip_serializing_if = "is_default")]
    pub orbit: Option<Orbit>,
    pub nature: Nature,
    #[serde(default, skip_serializing_if = "is_default")]
    pub patrolled: bool,
    /// What a GM set, by field. The values are already in the figures; this record lets them outlive a reroll.
    #[serde(default, skip_serializing_if = "is_default")]
    pub overrides: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub own_rolls: Option<Box<OwnRolls>>,
}

impl Figures {
    /// Whether this override is needed to read the figures, and is not only a record of how they came to be.
    pub fn depend_on_override(&self, field: &str) -> bool {
        match &self.nature {
            Nature::Shell(_) => field == "radius",
            Nature::World(world) => field == "life" && world.surface.life,
            _ => false,
        }
    }
}

/// The rolls of a place that was added or rerolled, which its system's seed cannot replay.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OwnRolls {
    pub open: bool,
    pub lines: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Orbit {
    #[serde(rename = "radius_km")]
    pub radius: Km,
    /// Mean longitude on day 0, in degrees.
    pub phase_deg: f64,
    #[serde(skip_serializing_if = "is_default")]
    pub eccentricity: f64,
    #[serde(skip_serializing_if = "is_default")]
    pub periapsis_deg: f64,
    #[serde(skip_serializing_if = "is_default")]
    pub inclination_deg: f64,
    #[serde(skip_serializing_if = "is_default")]
    pub direction: Direction,
    #[serde(skip_serializing_if = "is_default")]
    pub path: Path,
    /// A published or rolled period, which stands in for Kepler's law until the orbit or a mass is overridden.
    #[serde(skip_serializing_if = "is_default")]
    pub period_days: Option<f64>,
}

impl Orbit {
    pub fn nearest(&self) -> Km {
        self.radius * (1.0 - self.eccentricity)
    }

    pub fn farthest(&self) -> Km {
        self.radius * (1.0 + self.eccentricity)
    }
}

/// What a place is, in the terms of the book that rolled it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Nature {
    /// Not surveyed by the viewer.
    #[default]
    Unknown,
    /// Nothing to describe: a station, or the spot at the centre of a sphere with no primary.
    Plain,
    Neighbourhood(Neighbourhood),
    Star(Star),
    World(World),
    Belt(Belt),
    Sphere(spelljammer::Sphere),
    Celestial(spelljammer::Celestial),
    Portal(spelljammer::Plane),
    BlackHole,
    Shell(spelljammer::Shell),
    Frontier(frontier::World),
    Expanse(trader::Expanse),
    Trader(trader::World),
    Element(trader::Element),
}
