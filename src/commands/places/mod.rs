//! Making, changing, hiding and deleting places.

mod commission;
mod deleting;
mod editing;
mod rolling;
mod secrecy;

pub use self::{
    deleting::{ask_delete, delete, delete_by},
    editing::{add, name, reroll, set},
    rolling::{named_system, planet, rogue, system},
    secrecy::{hide, reveal},
};
