//! The body and gravity tables, and the tables around them.

use crate::{
    books::{
        StarClass,
        rogue_trader::{
            Air, Atmosphere, Climate, ElementKind, Feature, Frame, Goods, Gravity, Habitability,
            Terrain, Zone,
        },
    },
    dice::{Table, table},
    model::vocabulary,
};

vocabulary! {
    /// The rows of the star table, and the values of the `star` option. Of a binary, the star in the earlier row rules.
    #[derive(PartialOrd, Ord)]
    pub enum StarRow {
        Mighty = "mighty", Vigorous = "vigorous", Luminous = "luminous", Dull = "dull", Anomalous = "anomalous",
        Binary = "binary",
    }

    /// What can circle a planet.
    pub enum OrbitalFeature {
        Nothing = "nothing", LargeAsteroid = "large asteroid", DustRings = "dust rings", DebrisRings = "debris rings",
        LesserMoon = "lesser moon", Moon = "moon",
    }

    /// A row of the table of additional resources.
    pub enum Extra { Archeotech = "archeotech", Mineral = "mineral", Organic = "organic compounds", Ruins = "xenos ruins" }
}

impl StarRow {
    /// Whether it can be one of a binary's two stars.
    pub fn is_ordinary(self) -> bool {
        match self {
            Self::Mighty | Self::Vigorous | Self::Luminous | Self::Dull => true,
            Self::Anomalous | Self::Binary => false,
        }
    }

    pub fn class(self) -> StarClass {
        match self {
            Self::Mighty => StarClass::Mighty,
            Self::Vigorous | Self::Binary => StarClass::Vigorous,
            Self::Luminous => StarClass::Luminous,
            Self::Dull => StarClass::Dull,
            Self::Anomalous => StarClass::Anomalous,
        }
    }
}

/// A row of a zone's table.
#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    Nothing,
    Planet,
    GasGiant,
    Other(ElementKind),
}

impl Content {
    pub fn is_world(self) -> bool {
        matches!(self, Self::Planet | Self::GasGiant)
    }
}

impl std::fmt::Display for Content {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Nothing => f.write_str("nothing"),
            Self::Planet => f.write_str("planet"),
            Self::GasGiant => f.write_str("gas giant"),
            Self::Other(kind) => kind.fmt(f),
        }
    }
}

pub fn elements(zone: Zone) -> &'static Table<Content> {
    match zone {
        Zone::InnerCauldron => &INNER_CAULDRON,
        Zone::PrimaryBiosphere => &PRIMARY_BIOSPHERE,
        Zone::OuterReaches => &OUTER_REACHES,
    }
}

pub fn orbital_features(planet: Frame) -> &'static Table<OrbitalFeature> {
    if planet.is_giant() {
        &GIANT_ORBIT
    } else {
        &ROCKY_ORBIT
    }
}

use Content::{GasGiant, Nothing, Other, Planet};
use ElementKind::{
    AsteroidBelt, AsteroidCluster, DerelictStation, DustCloud, GravityRiptide, RadiationBursts,
    SolarFlares, StarshipGraveyard,
};

table! {
    pub static FEATURES: Feature = "System feature", d10 {
        1 => Feature::Bountiful, 2 => Feature::GravityTides, 3 => Feature::Haven, 4 => Feature::IllOmened,
        5 => Feature::PirateDen, 6 => Feature::RuinedEmpire, 7 => Feature::Starfarers, 8 => Feature::StellarAnomaly,
        9 => Feature::WarpStasis, 10 => Feature::WarpTurbulence,
    }
    pub static STAR: StarRow = "Star", d10 {
        1 => StarRow::Mighty, 2..=4 => StarRow::Vigorous, 5..=7 => StarRow::Luminous, 8 => StarRow::Dull,
        9 => StarRow::Anomalous, 10 => StarRow::Binary,
    }
    static INNER_CAULDRON: Content = "Inner Cauldron", d100 {
        1..=20 => Nothing, 21..=29 => Other(AsteroidCluster), 30..=41 => Other(DustCloud), 42..=45 => GasGiant,
        46..=56 => Other(GravityRiptide), 57..=76 => Planet, 77..=88 => Other(RadiationBursts),
        89..=100 => Other(SolarFlares),
    }
    static PRIMARY_BIOSPHERE: Content = "Primary Biosphere", d100 {
        1..=20 => Nothing, 21..=30 => Other(AsteroidBelt), 31..=41 => Other(AsteroidCluster),
        42..=47 => Other(DerelictStation), 48..=58 => Other(DustCloud), 59..=64 => Other(GravityRiptide),
        65..=93 => Planet, 94..=100 => Other(StarshipGraveyard),
    }
    static OUTER_REACHES: Content = "Outer Reaches", d100 {
        1..=20 => Nothing, 21..=29 => Other(AsteroidBelt), 30..=40 => Other(AsteroidCluster),
        41..=46 => Other(DerelictStation), 47..=55 => Other(DustCloud), 56..=73 => GasGiant,
        74..=80 => Other(GravityRiptide), 81..=93 => Planet, 94..=100 => Other(StarshipGraveyard),
    }
    pub static ROCKY_BODY: Frame = "Planet body, rocky", d10 {
        1 => Frame::SmallLight, 2..=3 => Frame::Small, 4 => Frame::SmallDense, 5..=7 => Frame::Large,
        8 => Frame::LargeDense, 9..=10 => Frame::Vast,
    }
    pub static GIANT_BODY: Frame = "Planet body, gas giant", d10 {
        1..=2 => Frame::GasDwarf, 3..=8 => Frame::GasGiant, 9..=10 => Frame::GasTitan,
    }
    pub static ROCKY_GRAVITY: Gravity = "Gravity, rocky", d10 {
        -6..=2 => Gravity::Low, 3..=8 => Gravity::Normal, 9..=15 => Gravity::High,
    }
    pub static GIANT_GRAVITY: Gravity = "Gravity, gas giant", d10 {
        -4..=2 => Gravity::Weak, 3..=6 => Gravity::Strong, 7..=9 => Gravity::Powerful, 10..=13 => Gravity::Titanic,
    }
    pub static ROCKY_ORBIT: OrbitalFeature = "Orbital feature, rocky", d100 {
        -9..=30 => OrbitalFeature::Nothing, 31..=45 => OrbitalFeature::LargeAsteroid,
        46..=60 => OrbitalFeature::DustRings, 61..=90 => OrbitalFeature::LesserMoon, 91..=110 => OrbitalFeature::Moon,
    }
    pub static GIANT_ORBIT: OrbitalFeature = "Orbital feature, gas giant", d100 {
        -4..=15 => OrbitalFeature::Nothing, 16..=40 => OrbitalFeature::DustRings, 41..=70 => OrbitalFeature::LesserMoon,
        71..=85 => OrbitalFeature::DebrisRings, 86..=115 => OrbitalFeature::Moon,
    }
    pub static PRESENCE: Atmosphere = "Atmospheric presence", d10 {
        1 => Atmosphere::None, 2..=4 => Atmosphere::Thin, 5..=9 => Atmosphere::Moderate, 10 => Atmosphere::Heavy,
    }
    pub static COMPOSITION: Air = "Atmospheric composition", d10 {
        1 => Air::Deadly, 2 => Air::Corrosive, 3..=5 => Air::Toxic, 6..=7 => Air::Tainted, 8..=10 => Air::Pure,
    }
    pub static CLIMATE: Climate = "Climate", d10 {
        0 => Climate::Burning, 1..=3 => Climate::Hot, 4..=7 => Climate::Temperate, 8..=10 => Climate::Cold,
        11 => Climate::Ice,
    }
    pub static HABITABILITY: Habitability = "Habitability", d10 {
        1 => Habitability::Inhospitable, 2..=3 => Habitability::TrappedWater, 4..=5 => Habitability::LiquidWater,
        6..=7 => Habitability::LimitedEcosystem, 8..=10 => Habitability::Verdant,
    }
    pub static TERRAIN: Terrain = "Terrain", d6 {
        0 => Terrain::Wasteland, 1 => Terrain::Mountains, 2 => Terrain::Wasteland, 3 => Terrain::Mountains,
        4 => Terrain::Plains, 5 => Terrain::Swamp, 6 => Terrain::Waterways, 7 => Terrain::Forest,
    }
    pub static MINERAL: Goods = "Mineral type", d10 {
        1..=4 => Goods::IndustrialMetal, 5..=7 => Goods::Ornamental, 8..=9 => Goods::Radioactive, 10 => Goods::Exotic,
    }
    pub static EXTRA: Extra = "Additional resource", d10 {
        1..=2 => Extra::Archeotech, 3..=6 => Extra::Mineral, 7..=8 => Extra::Organic, 9..=10 => Extra::Ruins,
    }
}
