//! The wording of everything that can be shown. Views are pure: they see only the systems and rows handed to them.

mod books;
mod card;
mod describe;
pub mod help;
mod hooks;
pub mod journal;
mod measure;
mod nouns;
pub mod place;
mod sayings;
pub mod ship;
#[cfg(test)]
mod tests;
pub mod trip;

pub use self::{
    card::{Block, Card, Extent, Link},
    hooks::hooks,
    measure::{Measure, amount},
    nouns::noun,
};
