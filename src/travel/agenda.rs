//! What is going to happen, secrets included, and when.

use std::sync::Arc;

use crate::{
    access::VisibleSystem,
    campaign::{Course, Encounter, Ship, ShipId, Voyage},
    model::{Moment, PlaceId},
};

/// An encounter with its time and its ship, as things stand.
#[derive(Clone, Debug)]
pub struct Meeting {
    pub encounter: Encounter,
    /// `None` while it waits at a place that no ship is bound for.
    pub moment: Option<Moment>,
    pub ship: Option<ShipId>,
    /// A planted encounter takes the place of any rolled one on its day.
    pub is_overridden: bool,
}

/// The ships, and the encounters that are planted or soon to come.
pub struct Agenda {
    pub ships: Vec<Ship>,
    /// The systems that the ships touch.
    pub(super) systems: Vec<Arc<VisibleSystem>>,
    /// Those with only a time come first, the soonest of them first.
    pub meetings: Vec<Meeting>,
}

impl Agenda {
    pub fn new(
        ships: Vec<Ship>,
        systems: Vec<Arc<VisibleSystem>>,
        planted: Vec<Encounter>,
    ) -> Self {
        let mut agenda = Self {
            ships,
            systems,
            meetings: Vec::new(),
        };
        agenda.add(planted);
        agenda
    }

    /// Adds encounters, and returns how many of them will happen.
    pub fn add(&mut self, encounters: Vec<Encounter>) -> usize {
        let added: Vec<_> = encounters
            .into_iter()
            .map(|encounter| self.meeting(encounter))
            .collect();
        let live = added
            .iter()
            .filter(|meeting| !meeting.is_overridden)
            .count();
        self.meetings.extend(added);
        self.meetings
            .sort_by_key(|meeting| (meeting.encounter.at.is_some(), meeting.encounter.when));
        live
    }

    pub fn ship(&self, id: Option<ShipId>) -> Option<&Ship> {
        self.ships.iter().find(|ship| Some(ship.id) == id)
    }

    fn meeting(&self, encounter: Encounter) -> Meeting {
        let (moment, ship) = match encounter.at {
            Some(place) => self.first_visit(place, encounter.when).unzip(),
            None => (encounter.when, encounter.ship),
        };
        let overrides = |other: &Meeting| {
            other.encounter.ship.is_none()
                && other.moment.map(Moment::day) == moment.map(Moment::day)
                && other.ship.is_none_or(|id| Some(id) == ship)
        };
        let is_overridden = encounter.ship.is_some() && self.meetings.iter().any(overrides);
        Meeting {
            encounter,
            moment,
            ship,
            is_overridden,
        }
    }

    /// When a ship next comes to a place, no sooner than `earliest`, and which.
    fn first_visit(&self, place: PlaceId, earliest: Option<Moment>) -> Option<(Moment, ShipId)> {
        let visit = |ship: &Ship| Some((self.reaches(ship.voyage()?, place)?, ship.id));
        let visits = self.ships.iter().filter_map(visit);
        visits
            .filter(|&(moment, _)| Some(moment) >= earliest)
            .min_by_key(|&(moment, _)| moment)
    }

    /// When a voyage comes to a place: on arriving there or at one of its moons, or on crossing into its system.
    fn reaches(&self, voyage: &Voyage, place: PlaceId) -> Option<Moment> {
        let system = self
            .systems
            .iter()
            .find(|system| system.id() == place.system())?;
        let is_gateway = place.is_system() || system.shell().is_some_and(|shell| shell.id == place);
        let enters = |course| {
            is_gateway && matches!(course, Course::Flow { to, .. } if to == place.system())
        };
        if let Some((_, _, end)) = voyage.schedule().find(|(leg, ..)| enters(leg.course)) {
            return Some(end);
        }
        let ends_there = system
            .body(voyage.to)?
            .lineage()
            .any(|body| body.id == place);
        ends_there.then(|| voyage.arrival())
    }

    /// The next moment at which a ship comes out of the Flow, arrives or meets something.
    pub(super) fn next_event(&self, now: Moment) -> Option<Moment> {
        let landfalls = self
            .ships
            .iter()
            .filter_map(Ship::voyage)
            .flat_map(|voyage| {
                let crossings = voyage
                    .schedule()
                    .filter(|(leg, ..)| matches!(leg.course, Course::Flow { .. }));
                crossings
                    .map(|(_, _, end)| end)
                    .filter(move |&end| end > now)
                    .chain([voyage.arrival()])
            });
        let live = self
            .meetings
            .iter()
            .filter(|meeting| !meeting.is_overridden);
        let first = landfalls
            .chain(live.filter_map(|meeting| meeting.moment))
            .min()?;
        Some(first.max(now))
    }
}
