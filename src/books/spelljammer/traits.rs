//! The traits that stand for one of the book's own terms.

use super::{Carriage, Layout, Mark, Motion};
use crate::model::Trait;

pub const LAYOUTS: [(Trait, Layout); 8] = [
    (Trait::Void, Layout::Void),
    (Trait::Nested, Layout::Nested),
    (Trait::Debris, Layout::Debris),
    (Trait::SinglePlanet, Layout::SinglePlanet),
    (Trait::SingleFlatWorld, Layout::FlatWorld),
    (Trait::ProjectedSky, Layout::ProjectedSky),
    (Trait::Divided, Layout::Divided),
    (Trait::Stepped, Layout::Stepped),
];

pub const CARRIAGES: [(Trait, Carriage); 5] = [
    (Trait::Creatures, Carriage::Creatures),
    (Trait::Boats, Carriage::Boats),
    (Trait::Pillars, Carriage::Pillars),
    (Trait::Clockwork, Carriage::Clockwork),
    (Trait::Tumbling, Carriage::Tumbling),
];

pub const MOTIONS: [(Trait, Motion); 6] = [
    (Trait::Fixed, Motion::Fixed),
    (Trait::Chaotic, Motion::Chaotic),
    (Trait::SemiRandom, Motion::SemiRandom),
    (Trait::Vertical, Motion::Vertical),
    (Trait::Cometary, Motion::Cometary),
    (Trait::Opposing, Motion::Opposing),
];

/// The supplemental notes, which no table rolls.
pub const NOTES: [(Trait, Mark); 4] = [
    (Trait::Toxic, Mark::LethalAir),
    (Trait::Hollow, Mark::Hollow),
    (Trait::Gate, Mark::Gate),
    (Trait::Xenophobic, Mark::Xenophobic),
];
