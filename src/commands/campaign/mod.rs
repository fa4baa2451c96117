//! A campaign as a whole: its settings, its history, its files and its end.

mod erasing;
mod export;
mod import;
mod settings;
mod undo;

pub use self::{
    erasing::{ask_erase, ask_forget, erase, forget},
    settings::{choose, config},
    undo::{revert, undo},
};
use crate::queue::Queue;

/// The lines that exports and imports wait in.
pub struct Transfers {
    /// The threads that pack and unpack files.
    threads: Queue,
    /// An import holds its file from the download to the end.
    imports: Queue,
}

impl Default for Transfers {
    fn default() -> Self {
        Self {
            threads: Queue::new(1, 4),
            imports: Queue::for_each(1),
        }
    }
}
