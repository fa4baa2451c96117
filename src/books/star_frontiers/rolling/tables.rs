//! Tables 8, 9A and 9B, and the house table of stars that stands in for the missing steps 1 to 10.

use std::{fmt, ops::RangeInclusive};

use crate::{
    books::{
        Star, StarClass,
        star_frontiers::{Surface, Type},
    },
    dice::{Throw, d, table},
    model::float,
};

/// A row of table 8: its first and last orbit numbers, and their periods in years.
#[derive(Clone, Copy, PartialEq)]
pub struct Band(pub u16, pub u16, pub f64, pub f64);

impl Band {
    pub fn years(self, orbit: u16) -> f64 {
        self.2 + (self.3 - self.2) * float(orbit - self.0) / float(self.1 - self.0)
    }
}

impl fmt::Display for Band {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "orbits {}–{}", self.0, self.1)
    }
}

/// A row of tables 9A and 9B, which share one roll.
pub struct Planet {
    pub kind: Type,
    pub surface: Surface,
    pub rotation_days: (f64, f64),
    pub diameter_100_km: (f64, f64),
    /// The chance in percent, and the number.
    pub satellites: (i32, Throw),
    pub rings: (i32, Throw),
    pub gravity: (f64, f64),
    /// The die on which 1–2 means no air, if there is one, and the density in percent.
    pub atmosphere: (Option<i32>, Throw),
    pub density: (f64, f64),
}

impl fmt::Display for Planet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} with a {} surface", self.kind, self.surface)
    }
}

/// House rule for the table's "Infinity": the longest rotation that it prints.
const ENDLESS: f64 = 100_000.0;

table! {
    pub static ORBITS: Band = "Table 8, orbit number", d100 {
        1..=3 => Band(1, 7, 0.1, 0.7),
        4..=7 => Band(8, 14, 0.7, 1.7),
        8..=12 => Band(15, 21, 1.7, 2.5),
        13..=18 => Band(22, 28, 2.5, 5.2),
        19..=26 => Band(29, 35, 5.2, 11.0),
        27..=33 => Band(36, 42, 11.0, 37.0),
        34..=40 => Band(43, 49, 37.0, 64.0),
        41..=47 => Band(50, 56, 64.0, 99.0),
        48..=54 => Band(57, 70, 100.0, 134.0),
        55..=61 => Band(71, 84, 135.0, 171.0),
        62..=68 => Band(85, 98, 171.0, 211.0),
        69..=75 => Band(99, 112, 211.0, 258.0),
        76..=82 => Band(113, 140, 258.0, 308.0),
        83..=88 => Band(141, 168, 308.0, 369.0),
        89..=93 => Band(169, 224, 369.0, 440.0),
        94..=97 => Band(225, 336, 440.0, 530.0),
        98..=99 => Band(337, 560, 530.0, 640.0),
        100 => Band(561, 1_000, 640.0, 1_000.0),
    }
    pub static PLANETS: &'static Planet = "Tables 9A and 9B", d100 {
        1..=34 => &Planet {
            kind: Type::Solid, surface: Surface::Solid, rotation_days: (0.4, ENDLESS), diameter_100_km: (0.5, 120.0),
            satellites: (30, d(4)), rings: (3, d(1)),
            gravity: (0.01, 6.0), atmosphere: (Some(8), d(50)), density: (1.1, 9.0),
        },
        35..=54 => &Planet {
            kind: Type::Solid, surface: Surface::Liquid, rotation_days: (0.5, ENDLESS), diameter_100_km: (0.8, 150.0),
            satellites: (40, d(8)), rings: (5, d(2)),
            gravity: (0.01, 5.8), atmosphere: (Some(10), d(50).plus(5.0)), density: (1.1, 10.0),
        },
        55..=63 => &Planet {
            kind: Type::GiantSolid, surface: Surface::Solid, rotation_days: (0.5, 100_000.0), diameter_100_km: (120.0, 600.0),
            satellites: (35, d(10)), rings: (9, d(2)),
            gravity: (0.02, 8.5), atmosphere: (Some(10), d(50).plus(5.0)), density: (1.1, 8.0),
        },
        64..=70 => &Planet {
            kind: Type::GiantSolid, surface: Surface::Liquid, rotation_days: (0.6, 50_000.0), diameter_100_km: (150.0, 800.0),
            satellites: (45, d(12)), rings: (11, d(2)),
            gravity: (0.02, 8.3), atmosphere: (Some(12), d(50).plus(10.0)), density: (1.1, 9.0),
        },
        71..=76 => &Planet {
            kind: Type::Gas, surface: Surface::Solid, rotation_days: (0.24, 120.0), diameter_100_km: (200.0, 1_000.0),
            satellites: (50, d(12)), rings: (30, d(3)),
            gravity: (0.4, 10.4), atmosphere: (None, d(20).dice(3)), density: (0.5, 8.0),
        },
        77..=84 => &Planet {
            kind: Type::Gas, surface: Surface::Liquid, rotation_days: (0.22, 110.0), diameter_100_km: (240.0, 1_200.0),
            satellites: (55, d(10).dice(2)), rings: (35, d(3)),
            gravity: (0.5, 10.7), atmosphere: (None, d(20).dice(3).plus(10.0)), density: (0.5, 9.0),
        },
        85..=89 => &Planet {
            kind: Type::Gas, surface: Surface::Colloid, rotation_days: (0.2, 100.0), diameter_100_km: (250.0, 1_400.0),
            satellites: (60, d(8).dice(3)), rings: (40, d(3)),
            gravity: (0.6, 11.0), atmosphere: (None, d(20).dice(3).plus(20.0)), density: (0.5, 10.0),
        },
        90..=92 => &Planet {
            kind: Type::GasGiant, surface: Surface::Solid, rotation_days: (0.34, 150.0), diameter_100_km: (1_000.0, 6_600.0),
            satellites: (55, d(20)), rings: (35, d(5)),
            gravity: (0.6, 16.0), atmosphere: (None, d(20).dice(4)), density: (0.5, 6.0),
        },
        93..=98 => &Planet {
            kind: Type::GasGiant, surface: Surface::Liquid, rotation_days: (0.32, 130.0), diameter_100_km: (1_200.0, 6_800.0),
            satellites: (60, d(20).dice(2)), rings: (40, d(5)),
            gravity: (0.7, 16.5), atmosphere: (None, d(20).dice(4).plus(10.0)), density: (0.5, 7.0),
        },
        99..=100 => &Planet {
            kind: Type::GasGiant, surface: Surface::Colloid, rotation_days: (0.3, 120.0), diameter_100_km: (1_400.0, 7_000.0),
            satellites: (65, d(20).dice(3)), rings: (45, d(5)),
            gravity: (0.8, 17.0), atmosphere: (None, d(20).dice(4).plus(20.0)), density: (0.5, 8.0),
        },
    }
    pub static STARS: StarClass = "House: star type", d100 {
        1 => StarClass::MassiveBlackHole, 2..=3 => StarClass::BlackHole, 4..=5 => StarClass::Pulsar,
        6..=8 => StarClass::NeutronStar, 9..=12 => StarClass::Protostar, 13..=32 => StarClass::Dwarf,
        33..=40 => StarClass::Subdwarf, 41..=82 => StarClass::MainSequence, 83..=90 => StarClass::Subgiant,
        91..=97 => StarClass::Giant, 98..=100 => StarClass::Supergiant,
    }
}

/// House rule: a typical star of each type, the rules' abbreviation for it, and the orbit numbers that it allows.
pub fn star(class: StarClass) -> (Star, &'static str, RangeInclusive<u16>) {
    let (short, luminosity, mass, kelvin, radius, orbits) = match class {
        StarClass::MassiveBlackHole => ("MBH", 0.0, 10_000.0, 1.0, 0.042, 50..=1_000),
        StarClass::BlackHole => ("BH", 0.0, 10.0, 1.0, 4.2e-5, 36..=1_000),
        StarClass::Pulsar => ("PS", 0.03, 1.4, 600_000.0, 1.7e-5, 29..=224),
        StarClass::NeutronStar => ("NS", 0.002, 1.4, 300_000.0, 1.7e-5, 22..=224),
        StarClass::Protostar => ("PR", 3.0, 1.0, 3_800.0, 4.0, 36..=1_000),
        StarClass::Dwarf => ("DW", 0.04, 0.4, 3_400.0, 0.5, 1..=84),
        StarClass::Subdwarf => ("SD", 0.25, 0.7, 5_000.0, 0.65, 1..=98),
        StarClass::Subgiant => ("SG", 6.0, 1.6, 5_700.0, 2.5, 8..=140),
        StarClass::Giant => ("G", 140.0, 3.0, 4_400.0, 20.0, 22..=224),
        StarClass::Supergiant => ("SP", 60_000.0, 15.0, 3_500.0, 670.0, 36..=1_000),
        _ => ("MS", 1.0, 1.0, 5_800.0, 1.0, 1..=112),
    };
    (
        Star::new(class, luminosity, mass, kelvin, radius),
        short,
        orbits,
    )
}
