//! Spelljammer's spheres, celestial bodies and starchart.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Km, Minutes, Vocabulary, is_default, text, vocabulary};

vocabulary! {
    pub enum Size { A = "A", B = "B", C = "C", D = "D", E = "E", F = "F", G = "G", H = "H", I = "I", J = "J" }

    pub enum Shape {
        Amorphous = "amorphous", Belt = "belt", Cluster = "cluster", Spherical = "spherical", Cubic = "cubic",
        Flatworld = "flatworld", Elliptical = "elliptical", Regular = "regular", Irregular = "irregular",
    }

    pub enum Element { Earth = "earth", Fire = "fire", Air = "air", Water = "water", Live = "liveworld" }

    /// Goodies other than moons, and the supplemental notes.
    pub enum Mark {
        EarthRing = "ring of earth", FireRing = "ring of fire", IceRing = "ring of ice",
        Hot = "hotter than normal", Cold = "colder than normal", Vacuum = "vacuum", Empire = "world empire",
        LethalAir = "lethal air", Hollow = "hollow", Gate = "gate", Xenophobic = "xenophobic natives",
    }

    pub enum Plane {
        Outer = "an outer plane", Fire = "the plane of fire", Earth = "the plane of earth",
        Water = "the plane of water", Air = "the plane of air", Positive = "the positive energy plane",
        Negative = "the negative energy plane",
    }

    pub enum Layout {
        Standard = "standard", SinglePlanet = "single planet", Void = "void", Nested = "nested spheres",
        Debris = "debris field", Divided = "divided sphere", Stepped = "stepped worlds",
        FlatWorld = "single flat world", ProjectedSky = "projected sky",
    }

    /// What carries the planets.
    pub enum Carriage {
        Orbits = "orbits", Creatures = "world-creatures", Boats = "boats", Pillars = "pillars",
        Clockwork = "clockwork", Tumbling = "tumbling",
    }

    pub enum Motion {
        Fixed = "fixed", Chaotic = "chaotic", SemiRandom = "semi-random", Clockwise = "clockwise",
        Counterclockwise = "counterclockwise", Mixed = "mixed", Opposing = "opposing", Vertical = "vertical",
        Cometary = "cometary",
    }

    pub enum Activity { None = "none", Normal = "normal", Extensive = "extensive" }
}

impl Size {
    /// The least width of each class in miles, then a cap on J that keeps it within one ring.
    const BOUNDS: [f64; 11] = [1.0, 10.0, 100.0, 1e3, 4e3, 1e4, 4e4, 1e5, 1e6, 1e7, 2e7];

    pub fn of_diameter(diameter: Km) -> Self {
        let miles = diameter.0 / Km::MILE.0;
        Self::ALL
            .iter()
            .rev()
            .copied()
            .find(|size| miles >= size.miles().0)
            .unwrap_or(Self::A)
    }

    pub fn miles(self) -> (f64, f64) {
        (Self::BOUNDS[self as usize], Self::BOUNDS[self as usize + 1])
    }

    /// The radius of a middling member of the class.
    pub fn typical_radius(self) -> Km {
        let (least, most) = self.miles();
        Km::from_miles((least * most).sqrt() / 2.0)
    }

    pub fn smaller_by(self, classes: usize) -> Self {
        Self::ALL[(self as usize).saturating_sub(classes)]
    }

    /// The time to climb out of, or descend, its gravity well.
    pub fn well(self) -> Minutes {
        Minutes([10, 15, 20, 30, 40, 60, 120, 240, 480, 960][self as usize])
    }
}

impl Shape {
    pub fn symbol(self) -> char {
        ['✱', '‡', '❖', '⬤', '❏', '◐', '⬯', '△', '⟡'][self as usize]
    }
}

impl Element {
    /// What voyagers call such a body.
    pub fn common_name(self) -> &'static str {
        ["world", "sun", "gas cloud", "water world", "live world"][self as usize]
    }
}

/// A classification code such as `E⬤Earth`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Code {
    pub size: Size,
    pub shape: Shape,
    pub element: Element,
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let element = if self.element == Element::Live {
            "plant"
        } else {
            self.element.word()
        };
        write!(
            f,
            "{}{}{}",
            self.size,
            self.shape.symbol(),
            text::capitalise(element)
        )
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Celestial {
    pub code: Code,
    #[serde(default, skip_serializing_if = "is_default")]
    pub marks: Vec<Mark>,
}

impl Celestial {
    pub fn has(&self, mark: Mark) -> bool {
        self.marks.contains(&mark)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sphere {
    pub layout: Layout,
    pub carriage: Carriage,
    pub motion: Motion,
    /// One roll gave every planet its type, size and shape.
    pub uniform: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shell {
    /// The radius when there is no planet to measure from, or when a GM has set one.
    #[serde(rename = "radius_km")]
    pub radius: Km,
    /// The bearing at which ships come in from the Flow.
    pub entry_deg: f64,
}

/// One of the starchart's two scales.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Track {
    Inner,
    Outer,
}

impl Track {
    pub const INNER_RINGS: i64 = 15;

    pub fn space_miles(self) -> i64 {
        match self {
            Self::Inner => 20_000_000,
            Self::Outer => 400_000_000,
        }
    }

    pub fn days_per_space(self) -> i64 {
        match self {
            Self::Inner => 12,
            Self::Outer => 4 * 365,
        }
    }
}

/// A ring of the starchart. Ring *n* has 6*n* spaces; inner ring 0 is the centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ring {
    pub track: Track,
    pub number: i64,
}

impl Ring {
    pub fn at(radius: Km) -> Self {
        let miles = radius.miles();
        let inner = Track::Inner.space_miles();
        let track = if miles <= Track::INNER_RINGS * inner {
            Track::Inner
        } else {
            Track::Outer
        };
        let nearest = (miles + track.space_miles() / 2) / track.space_miles();
        Self {
            track,
            number: if miles < inner { 0 } else { nearest },
        }
    }

    pub fn radius(self) -> Km {
        Km::from_miles(super::float(self.number * self.track.space_miles()))
    }

    pub fn spaces(self) -> i64 {
        (6 * self.number).max(1)
    }

    /// The space nearest to a bearing.
    pub fn space_at(self, turns: f64) -> i64 {
        super::whole(turns * super::float(self.spaces())).rem_euclid(self.spaces())
    }
}
