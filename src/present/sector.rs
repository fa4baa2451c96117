//! Gathering what a map of the sector shows.

use std::collections::HashMap;

use super::Result;
use crate::{
    campaign::{Course, Record, Ship, Voyage},
    draw::{Crossing, Sector, Waypoint},
    model::{Moment, PlaceId, Point, float, invalid},
    request::Motion,
    store::{Filter, Listing, RecordKind, Viewpoint},
};

/// How far back in a ship's log its past crossings are looked for.
const LOG_ENTRIES: usize = 300;

/// A map of the sector in the making.
pub struct SectorMap {
    sites: HashMap<PlaceId, Point>,
    waypoints: Vec<Waypoint>,
    crossings: Vec<Crossing>,
}

impl SectorMap {
    pub async fn load(viewpoint: &mut Viewpoint<'_>) -> Result<Self> {
        let systems = viewpoint.list(0, usize::MAX).await?;
        if systems.is_empty() {
            invalid!("The sector is empty. Roll a system with /system first.");
        }
        let sites = systems
            .iter()
            .map(|system| (system.id, system.site.point()))
            .collect();
        let waypoint = |system: Listing| Waypoint {
            name: system.name,
            site: system.site.point(),
            is_rogue: system.is_rogue,
            is_sphere: system.is_sphere,
            is_hidden: !system.is_known,
        };
        Ok(Self {
            sites,
            waypoints: systems.into_iter().map(waypoint).collect(),
            crossings: Vec::new(),
        })
    }

    fn between(&self, from: PlaceId, to: PlaceId) -> Option<(Point, Point)> {
        Some((
            *self.sites.get(&from.system())?,
            *self.sites.get(&to.system())?,
        ))
    }

    pub async fn add_history(&mut self, viewpoint: &mut Viewpoint<'_>, ship: &Ship) -> Result<()> {
        for signed in viewpoint
            .page(
                RecordKind::Entry,
                Filter::At(ship.id.into()),
                0,
                LOG_ENTRIES,
            )
            .await?
        {
            if let Record::Entry(entry) = signed.record
                && let [port, reached] = entry.about[..]
                && port.is_system()
                && let Some((from, to)) = self.between(port, reached)
            {
                self.crossings.push(Crossing {
                    from,
                    to,
                    ship: None,
                    share: None,
                });
            }
        }
        Ok(())
    }

    /// Returns whether the ship is on one of the crossings added.
    pub fn add_voyage(&mut self, voyage: &Voyage, ship: Option<&str>, now: Moment) -> bool {
        let mut is_placed = false;
        for (leg, start, _) in voyage.schedule().filter(|&(_, _, end)| end > now) {
            let ends = match leg.course {
                Course::Flow { from, to, .. } => self.between(from, to),
                Course::Interstellar { from, to, .. } => Some((from, to)),
                Course::Wildspace { .. } => None,
            };
            let Some((from, to)) = ends else { continue };
            let share = (float(now.since(start).0) / float(leg.time.0.max(1))).max(0.0);
            self.crossings.push(Crossing {
                from,
                to,
                ship: ship.filter(|_| !is_placed).map(str::to_owned),
                share: Some(share),
            });
            is_placed = true;
        }
        is_placed
    }

    pub fn add_ship(&mut self, ship: &Ship, now: Moment) {
        let is_placed = ship
            .voyage()
            .is_some_and(|voyage| self.add_voyage(voyage, Some(&ship.name), now));
        if let Some(&site) = ship
            .whereabouts(now)
            .filter(|_| !is_placed)
            .and_then(|at| self.sites.get(&at.port()))
        {
            self.crossings.push(Crossing {
                from: site,
                to: site,
                ship: Some(ship.name.clone()),
                share: Some(0.0),
            });
        }
    }

    pub fn into_scene(self, motion: Motion) -> Sector {
        Sector {
            waypoints: self.waypoints,
            crossings: self.crossings,
            is_animated: motion == Motion::Animated,
        }
    }
}
