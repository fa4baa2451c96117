//! What more than one book rolls or says.

pub mod belt;
pub mod blank;
pub mod hooks;
pub mod names;
pub mod prose;
pub mod sightings;
pub mod star;
mod star_profile;
