//! The product's stated limits.

use std::{fmt, time::Duration};

use super::{PlaceId, text};

pub const NAME_CHARS: usize = 64;
pub const TEXT_CHARS: usize = 2_000;
pub const FORMER_NAMES: usize = 50;
pub const PLACES_IN_SYSTEM: usize = 1_500;
/// As compact JSON.
pub const SYSTEM_BYTES: usize = 4 << 20;
pub const CAMPAIGNS: usize = 25;
pub const LAST_DAY: i64 = 10_000_000;
pub const VOYAGE_DAYS: i64 = 36_500;
/// Above what a hundred years between the stars can be expected to roll.
pub const ENCOUNTERS_ON_VOYAGE: usize = 300;
pub const UNDO_DAYS: i64 = 30;
pub const IMPORT_BYTES: usize = 10 << 20;
pub const UNPACKED_BYTES: usize = 100 << 20;

/// What a campaign can have only so many of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Counted {
    Systems,
    Notes,
    NotesOn(PlaceId),
    Ships,
    Routes,
    PlantedEncounters,
}

/// Known and secret things are counted apart, so that reaching a limit tells players nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Side {
    Known,
    Secret,
}

impl Side {
    pub fn of(is_known: bool) -> Self {
        if is_known { Self::Known } else { Self::Secret }
    }
}

/// The limits that a test can lower, so as to reach them in a few commands.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub known_systems: usize,
    pub hidden_systems: usize,
    /// This and the next two are for known and secret ones each.
    pub notes: usize,
    pub notes_on_place: usize,
    pub routes: usize,
    pub ships: usize,
    pub planted_encounters: usize,
    /// How long one job keeps the database's writer before it lets others go first.
    pub turn: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            known_systems: 2_000,
            hidden_systems: 500,
            notes: 20_000,
            notes_on_place: 100,
            routes: 200,
            ships: 20,
            planted_encounters: 200,
            turn: Duration::from_millis(20),
        }
    }
}

impl Limits {
    /// How many a command may make.
    pub(crate) fn most(&self, counted: Counted, side: Side) -> usize {
        match (counted, side) {
            (Counted::Systems, Side::Known) => self.known_systems,
            (Counted::Systems, Side::Secret) => self.hidden_systems,
            (Counted::Notes, _) => self.notes,
            (Counted::NotesOn(_), _) => self.notes_on_place,
            (Counted::Routes, _) => self.routes,
            (Counted::Ships, Side::Known) => self.ships,
            (Counted::PlantedEncounters, Side::Secret) => self.planted_encounters,
            (Counted::Ships, Side::Secret) | (Counted::PlantedEncounters, Side::Known) => 0,
        }
    }

    /// How many, known and secret together, any change may leave. An arrival only moves things from one side to the
    /// other, so a campaign that it takes past a limit is still under this, and its export imports.
    pub(crate) fn ceiling(&self, counted: Counted) -> usize {
        2 * (self.most(counted, Side::Known) + self.most(counted, Side::Secret))
    }
}

/// A count that would be too high.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Excess {
    pub counted: Counted,
    /// `None` for the ceiling on both together.
    pub side: Option<Side>,
    pub most: usize,
}

impl fmt::Display for Excess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let noun = match (self.counted, self.side) {
            (Counted::Systems, Some(Side::Known)) => "known system",
            (Counted::Systems, Some(Side::Secret)) => "hidden system",
            (Counted::Systems, None) => "system",
            (Counted::Notes | Counted::NotesOn(_), Some(Side::Secret)) => "secret note",
            (Counted::Notes | Counted::NotesOn(_), _) => "note",
            (Counted::Ships, _) => "ship",
            (Counted::Routes, Some(Side::Secret)) => "secret route",
            (Counted::Routes, _) => "route",
            (Counted::PlantedEncounters, _) => "planted encounter",
        };
        let (holder, advice) = match self.counted {
            Counted::Systems => ("campaign", " A GM can make room with /gm delete."),
            Counted::Notes => ("campaign", " Remove some first."),
            Counted::NotesOn(_) => ("place", " Remove one from its card first."),
            Counted::PlantedEncounters => ("campaign", " Cancel one first."),
            Counted::Ships | Counted::Routes => ("campaign", ""),
        };
        let most = text::count(self.most, noun);
        write!(
            f,
            "A {holder} can hold {most}, and that would be more.{advice}"
        )
    }
}
