//! The product's stated limits. Those on counts apply to known and to secret things separately, so that reaching
//! one tells players nothing.

use std::time::Duration;

pub const NAME_CHARS: usize = 64;
pub const TEXT_CHARS: usize = 2_000;
pub const FORMER_NAMES: usize = 50;
pub const KNOWN_SYSTEMS: usize = 2_000;
pub const HIDDEN_SYSTEMS: usize = 500;
pub const PLACES_IN_SYSTEM: usize = 1_500;
pub const NOTES: usize = 20_000;
pub const NOTES_ON_PLACE: usize = 100;
pub const SHIPS: usize = 20;
pub const ROUTES: usize = 200;
pub const PLANTED_ENCOUNTERS: usize = 200;
pub const CAMPAIGNS: usize = 25;
pub const LAST_DAY: i64 = 10_000_000;
pub const VOYAGE_DAYS: i64 = 36_500;
pub const UNDO_DAYS: i64 = 30;
pub const IMPORT_BYTES: usize = 10 << 20;
pub const UNPACKED_BYTES: usize = 100 << 20;

/// The limits that a test can lower, so as to reach them in a few commands.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// How long one job keeps the database's writer before it lets others go first.
    pub turn: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            turn: Duration::from_millis(20),
        }
    }
}
