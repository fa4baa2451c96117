//! Plain data with units, and the pure functions that derive one figure from another.

mod body;
mod check;
mod designation;
mod fields;
pub mod frontier;
mod id;
mod invalid;
pub mod limits;
pub mod physics;
mod place;
pub mod quantity;
mod setting;
pub mod spelljammer;
mod star;
mod system;
pub mod text;
pub mod trader;
mod traits;
mod units;
mod vocabulary;
mod world;

pub use body::Body;
pub use check::{Flaw, check_length, within};
pub use fields::Field;
pub(crate) use id::ids;
pub use id::{Id, MemberId, PlaceId};
pub use invalid::Invalid;
pub(crate) use invalid::invalid;
pub use place::{
    Direction, Disclosure, Figures, Kind, Label, Level, Nature, Orbit, OwnRolls, Path, Place, Role,
    Salt,
};
pub use star::{Letter, Star, StarClass};
pub use system::{Neighbourhood, Origin, Recipe, Rules, Site, Subject, System};
pub use traits::Trait;
pub use units::{Km, Minutes, Moment, Point, Sig, Units, float, grouped, large, whole};
pub use vocabulary::Vocabulary;
pub(crate) use vocabulary::vocabulary;
pub use world::{
    Belt, BeltType, Gas, Past, Published, Rings, Share, Spin, Surface, Tectonics, Water, World,
    WorldClass,
};

/// Keeps default values out of stored documents.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
