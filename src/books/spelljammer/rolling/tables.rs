//! The tables of Universe Building.

use crate::{
    books::spelljammer::{Carriage, Element, Motion, Plane, Shape, Size},
    dice::{Throw, d, flat, table},
    model::{Direction, vocabulary},
};

vocabulary! {
    /// The first roll of part 1.
    pub enum SystemType { Standard = "standard", Special = "special" }

    /// A special system.
    pub enum Special {
        Fixed = "fixed system", Random = "random movement", SemiRandom = "semi-random movement",
        SinglePlanet = "single planet", Void = "void", Nested = "nested spheres",
    }

    /// The first roll of part 2.
    pub enum PrimaryType { Sun = "sun", Planet = "planet", None = "no primary", Portal = "portal" }

    /// A row of the goodies table.
    pub enum Goody {
        SingleMoon = "single moon, and roll again", Moons = "1–4 moons", Cluster = "cluster of asteroids",
        EarthRing = "ring of earth", FireRing = "ring of fire", IceRing = "ring of ice", Hot = "hotter than normal",
        Cold = "colder than normal", Vacuum = "vacuum", Empire = "world empire", Twice = "roll twice",
        MoonsAndAgain = "1–4 moons, and roll again",
    }
}

impl Special {
    pub fn has_orbits(self) -> bool {
        match self {
            Self::Fixed | Self::Random | Self::SemiRandom => true,
            Self::SinglePlanet | Self::Void | Self::Nested => false,
        }
    }
}

table! {
    pub static SYSTEM_TYPE: SystemType = "Part 1, system type", d100 {
        1..=95 => SystemType::Standard,
        96..=100 => SystemType::Special,
    }
    pub static SPECIAL: Special = "Part 1, special system", d100 {
        1..=20 => Special::Fixed,
        21..=30 => Special::Random,
        31..=40 => Special::SemiRandom,
        41..=70 => Special::SinglePlanet,
        71..=95 => Special::Void,
        96..=100 => Special::Nested,
    }
    pub static PRIMARY: PrimaryType = "Part 2, primary type", d100 {
        1..=70 => PrimaryType::Sun,
        71..=95 => PrimaryType::Planet,
        96..=99 => PrimaryType::None,
        100 => PrimaryType::Portal,
    }
    pub static PRIMARY_PLANET: Element = "Part 2, planet as primary", d100 {
        1..=80 => Element::Earth, 81..=90 => Element::Air, 91..=100 => Element::Water,
    }
    pub static PORTAL: Plane = "Part 2, portal", d100 {
        1..=30 => Plane::Outer, 31..=50 => Plane::Fire, 51..=60 => Plane::Earth, 61..=70 => Plane::Water,
        71..=80 => Plane::Air, 81..=90 => Plane::Positive, 91..=100 => Plane::Negative,
    }
    /// No planets means a debris field.
    pub static PLANETS: Throw = "Part 3, number of planets", d100 {
        1..=5 => flat(1.0), 6..=10 => flat(2.0), 11..=15 => flat(3.0), 16..=20 => flat(4.0), 21..=30 => flat(5.0),
        31..=45 => flat(6.0), 46..=55 => flat(7.0), 56..=65 => flat(8.0), 66..=75 => flat(9.0), 76..=85 => flat(10.0),
        86..=90 => d(20), 91..=100 => flat(0.0),
    }
    pub static MOVEMENT: Carriage = "Planetary movement", d100 { 1..=95 => Carriage::Orbits, 96..=100 => Carriage::Creatures }
    pub static MOTION: Motion = "Planetary motion", d100 {
        1..=10 => Motion::Fixed,
        11..=15 => Motion::Chaotic,
        16..=50 => Motion::Clockwise,
        51..=90 => Motion::Counterclockwise,
        91..=100 => Motion::Mixed,
    }
    pub static MIXED: Direction = "Direction", d100 {
        1..=50 => Direction::Clockwise, 51..=90 => Direction::Counterclockwise, 91..=100 => Direction::Fixed,
    }
    pub static OPPOSING: Direction = "Opposing revolutions", d6 {
        1..=3 => Direction::Clockwise, 4..=6 => Direction::Counterclockwise,
    }
    pub static PLANET_TYPE: Element = "Part 4, planet type", d100 {
        1..=40 => Element::Earth, 41..=60 => Element::Fire, 61..=80 => Element::Air, 81..=99 => Element::Water,
        100 => Element::Live,
    }
    pub static FIRE_AND_AIR: Size = "Size, fire and air", d100 {
        1..=2 => Size::A, 3..=5 => Size::B, 6..=10 => Size::C, 11..=20 => Size::D, 21..=35 => Size::E,
        36..=50 => Size::F, 51..=70 => Size::G, 71..=85 => Size::H, 86..=95 => Size::I, 96..=100 => Size::J,
    }
    pub static EARTH_AND_WATER: Size = "Size, earth and water", d100 {
        1..=5 => Size::A, 6..=10 => Size::B, 11..=20 => Size::C, 21..=40 => Size::D, 41..=60 => Size::E,
        61..=80 => Size::F, 81..=90 => Size::G, 91..=100 => Size::H,
    }
    pub static SHAPE: Shape = "Shape", d100 {
        1..=5 => Shape::Amorphous, 6..=15 => Shape::Belt, 16..=20 => Shape::Cluster, 21..=65 => Shape::Spherical,
        66..=70 => Shape::Cubic, 71..=90 => Shape::Flatworld, 91..=95 => Shape::Elliptical, 96..=99 => Shape::Regular,
        100 => Shape::Irregular,
    }
    pub static GOODIES: Goody = "Goodies", d100 {
        1..=10 => Goody::SingleMoon,
        11..=20 => Goody::Moons,
        21..=25 => Goody::Cluster,
        26..=35 => Goody::EarthRing,
        36..=45 => Goody::FireRing,
        46..=55 => Goody::IceRing,
        56..=65 => Goody::Hot,
        66..=75 => Goody::Cold,
        76..=85 => Goody::Vacuum,
        86..=95 => Goody::Empire,
        96..=99 => Goody::Twice,
        100 => Goody::MoonsAndAgain,
    }
}
