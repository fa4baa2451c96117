//! Giving everything a new id on its way out or in, and cutting loose what points at something left behind.

use std::collections::{HashMap, HashSet};

use rand::Rng;
use rand_chacha::ChaCha8Rng;

use crate::{
    campaign::Record,
    model::{Id, PlaceId, System},
    store::Member,
};

enum Source {
    /// So that equal campaigns give equal files, and no id says anything.
    InOrder { systems: usize, others: i64 },
    /// So that an import can touch nothing that exists.
    Random(Box<ChaCha8Rng>),
}

impl Source {
    fn next(&mut self) -> Id {
        match self {
            Self::InOrder { others, .. } => {
                *others += 1;
                Id(*others)
            }
            Self::Random(rng) => Id::from_random(rng.next_u64()),
        }
    }
}

/// Systems must pass through it before records, and ships before other records.
pub struct Renumbering {
    source: Source,
    /// The places whose new ids will be needed.
    mentioned: HashSet<PlaceId>,
    places: HashMap<PlaceId, PlaceId>,
    ships: HashMap<Id, Id>,
    authors: HashMap<Id, Id>,
    /// Those who have signed nothing so far.
    unseen: HashMap<Id, Member>,
    seen: Vec<Member>,
}

impl Renumbering {
    fn new(source: Source, mentioned: HashSet<PlaceId>, members: Vec<Member>) -> Self {
        Self {
            source,
            mentioned,
            places: HashMap::new(),
            ships: HashMap::new(),
            authors: HashMap::new(),
            unseen: members
                .into_iter()
                .map(|member| (member.id, member))
                .collect(),
            seen: Vec::new(),
        }
    }

    pub(super) fn in_order(mentioned: HashSet<PlaceId>, members: Vec<Member>) -> Self {
        Self::new(
            Source::InOrder {
                systems: 0,
                others: 0,
            },
            mentioned,
            members,
        )
    }

    /// Whoever is among those `present` in the campaign keeps the id that they have there.
    pub fn random(
        rng: ChaCha8Rng,
        mentioned: HashSet<PlaceId>,
        mut members: Vec<Member>,
        present: &[Member],
    ) -> Self {
        let present: HashMap<_, _> = present
            .iter()
            .filter_map(|member| Some((member.discord_id()?, member.id)))
            .collect();
        let own_id = |member: &Member| present.get(&member.discord_id()?).copied();
        let authors = members
            .iter()
            .filter_map(|member| Some((member.id, own_id(member)?)))
            .collect();
        members.retain(|member| own_id(member).is_none());
        Self {
            authors,
            ..Self::new(Source::Random(Box::new(rng)), mentioned, members)
        }
    }

    pub fn system(&mut self, system: &mut System) {
        let mut ids = match &mut self.source {
            Source::InOrder { systems, .. } => {
                *systems += 1;
                system.reidentify(|local| PlaceId::nth_system(*systems).sibling(local as u64))
            }
            Source::Random(rng) => system.scramble(|| rng.next_u64()),
        };
        ids.retain(|old, _| old.is_system() || self.mentioned.contains(old));
        self.places.extend(ids);
        if let Some(origin) = &mut system.origin {
            origin.author = self.author(origin.author);
        }
    }

    /// The log goes on telling of a deleted place, as part of its system.
    pub(super) fn place_for_log(&self, id: PlaceId) -> Option<PlaceId> {
        self.places
            .get(&id)
            .or_else(|| self.places.get(&id.system()))
            .copied()
    }

    /// `None` if it makes no sense without a place that is not here.
    pub fn record(&mut self, mut record: Record) -> Option<Record> {
        if let Record::Entry(entry) = &mut record {
            entry.about = entry
                .about
                .iter()
                .filter_map(|&id| self.place_for_log(id))
                .collect();
        } else {
            for id in record.places_mut() {
                *id = *self.places.get(id)?;
            }
        }
        let id = self.source.next();
        match &mut record {
            Record::Note(note) => {
                note.id = id;
                note.stamp.author = self.author(note.stamp.author);
            }
            Record::Entry(entry) => {
                entry.id = id;
                entry.ship = self.ship(entry.ship);
                entry.stamp.author = self.author(entry.stamp.author);
            }
            Record::Encounter(encounter) => {
                encounter.id = id;
                encounter.ship = self.ship(encounter.ship);
            }
            Record::Ship(ship) => {
                self.ships.insert(ship.id, id);
                ship.id = id;
            }
            Record::Route(route) => route.id = id,
        }
        Some(record)
    }

    fn ship(&self, old: Option<Id>) -> Option<Id> {
        self.ships.get(&old?).copied()
    }

    fn author(&mut self, old: Option<Id>) -> Option<Id> {
        let old = old?;
        if let Some(member) = self.unseen.remove(&old) {
            let id = self.source.next();
            self.authors.insert(old, id);
            self.seen.push(Member { id, ..member });
        }
        self.authors.get(&old).copied()
    }

    /// The members who got new ids, because they signed something.
    pub fn into_members(self) -> Vec<Member> {
        self.seen
    }
}
