//! Trips, ships and the clock.

mod clock;
mod quotes;
mod rulings;
mod sailing;

pub use self::{
    clock::advance,
    quotes::{redirect, travel, window},
    rulings::{place_ship, plant, route},
    sailing::sail,
};
