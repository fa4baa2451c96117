//! The wording of everything that can be shown. Views are pure: they see only the charts and rows handed to them.

mod books;
mod describe;
pub mod help;
mod hooks;
pub mod journal;
mod measure;
mod nouns;
pub mod place;
mod sayings;
mod sheet;
pub mod ship;
#[cfg(test)]
mod tests;
pub mod trip;

pub use self::{
    hooks::hooks,
    measure::{Measure, amount},
    nouns::noun,
    sheet::{Block, Extent, Link, Sheet},
};
