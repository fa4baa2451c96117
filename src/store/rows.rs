//! What reading and writing must agree on.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{Error, Result};
use crate::{
    access::Viewer,
    books::System,
    campaign::Record,
    model::{Id, MemberId, PlaceId, vocabulary},
};

/// The form of a system's document. A change that old readers would misread takes a new number and a migration.
pub const VERSION: i64 = 1;

/// How a key of the index of names comes to mean its place.
pub const PRESENT_NAME: i64 = 0;
pub const FORMER_NAME: i64 = 1;
pub const LATER_WORDS: i64 = 2;

/// The kind under which systems are tallied, beside the kinds of record.
pub const SYSTEM_KIND: &str = "system";

vocabulary! {
    /// The kinds of record, by the words under which they are stored.
    pub enum RecordKind {
        Note = "note", Entry = "entry", Ship = "ship", Route = "route", Planted = "encounter", Rolled = "rolled",
    }
}

impl RecordKind {
    pub fn of(record: &Record) -> Self {
        match record {
            Record::Note(_) => Self::Note,
            Record::Entry(_) => Self::Entry,
            Record::Ship(_) => Self::Ship,
            Record::Route(_) => Self::Route,
            Record::Encounter(encounter) if encounter.ship.is_some() => Self::Rolled,
            Record::Encounter(_) => Self::Planted,
        }
    }
}

/// Someone whose name signs what they wrote. No other table says who they are.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Member {
    pub id: MemberId,
    pub name: String,
    /// Their Discord id, as text because it does not fit a JSON number.
    pub user: Option<String>,
}

impl Member {
    pub fn discord_id(&self) -> Option<u64> {
        self.user.as_deref()?.parse().ok()
    }
}

pub fn parse_system(version: i64, doc: &str) -> Result<System> {
    if version > VERSION {
        return Err(Error::Newer);
    }
    Ok(serde_json::from_str(doc)?)
}

/// The ids that a system's places can have.
pub fn targets_within(system: PlaceId) -> RangeInclusive<Id> {
    system.system().0..=system.sibling(u64::MAX).0
}

/// What each word of the search index starts with, so that a search reads nobody else's entries.
pub fn word_prefix(campaign: i64, viewer: Viewer) -> String {
    match viewer {
        Viewer::Players => format!("{campaign}p"),
        Viewer::Gm => format!("{campaign}g"),
    }
}
