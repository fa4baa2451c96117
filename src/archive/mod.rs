//! Campaigns as files: JSON that round-trips, and Markdown to read.

mod check;
mod package;
mod pages;

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

pub use self::{
    package::{json_files, read},
    pages::markdown_files,
};
use crate::{
    model::{Id, Moment, PlaceId, Record, Settings, System},
    store::Member,
};

const FORMAT: &str = "astrogator";
const VERSION: u32 = 1;

/// The content of one export file. The manual's page on the export format describes it.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Archive {
    format: String,
    version: u32,
    pub settings: Settings,
    #[serde(rename = "game_minute")]
    pub clock: Moment,
    /// The key to the campaign's hooks and encounters, in a GM's export.
    pub secret: Option<String>,
    pub members: Vec<Member>,
    pub systems: Vec<System>,
    pub records: Vec<Record>,
}

impl Archive {
    pub fn new(settings: Settings, clock: Moment, secret: Option<String>) -> Self {
        Self {
            format: FORMAT.to_owned(),
            version: VERSION,
            settings,
            clock,
            secret,
            ..Self::default()
        }
    }

    /// Replaces every id with one from `place_ids` or `other_id`, and cuts loose what points outside the archive.
    fn reidentify(
        &mut self,
        mut place_ids: impl FnMut(usize, &mut System) -> HashMap<PlaceId, PlaceId>,
        mut other_id: impl FnMut() -> Id,
    ) {
        let mut places = HashMap::new();
        for (index, system) in self.systems.iter_mut().enumerate() {
            places.extend(place_ids(index, system));
        }
        // The log goes on telling of a deleted place, as part of its system.
        let find = |id: &PlaceId| places.get(id).or_else(|| places.get(&id.system())).copied();
        self.records.retain(|record| {
            matches!(record, Record::Entry(_))
                || record.places().iter().all(|id| places.contains_key(id))
        });
        let authors = self
            .systems
            .iter_mut()
            .filter_map(|system| system.origin.as_mut().map(|origin| &mut origin.author));
        let mut owners: Vec<&mut Option<Id>> = authors.collect();
        let mut ids: HashMap<Id, Id> = self
            .records
            .iter()
            .map(|record| (record.id(), other_id()))
            .collect();
        for record in &mut self.records {
            if let Record::Entry(entry) = record {
                entry.about.retain(|id| find(id).is_some());
            }
            record
                .places_mut()
                .into_iter()
                .for_each(|id| *id = find(id).unwrap_or_default());
            let (id, others) = record.ids_mut();
            *id = ids[id];
            owners.extend(others);
        }
        let mut members: HashMap<_, _> = self
            .members
            .drain(..)
            .map(|member| (member.id, member))
            .collect();
        for owner in owners {
            if let Some(member) = owner.and_then(|id| members.remove(&id)) {
                let id = other_id();
                ids.insert(member.id, id);
                self.members.push(Member { id, ..member });
            }
            *owner = owner.and_then(|id| ids.get(&id).copied());
        }
    }

    /// Numbers everything in order, so that equal campaigns give equal files and no id says anything.
    pub fn canonicalise(&mut self) {
        let mut last = 0;
        let places = |index: usize, system: &mut System| {
            system.reidentify(|local| PlaceId::nth_system(index + 1).sibling(local as u64))
        };
        self.reidentify(places, || {
            last += 1;
            Id(last)
        });
    }

    /// Gives everything a fresh random id, so that an import can touch nothing that exists.
    pub fn scramble(&mut self, random: impl FnMut() -> u64) {
        let random = std::cell::RefCell::new(random);
        self.reidentify(
            |_, system| system.scramble(&mut *random.borrow_mut()),
            || Id::from_random(random.borrow_mut()()),
        );
    }
}
