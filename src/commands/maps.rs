//! `/map`, and a trip's Map.

use std::{collections::HashMap, sync::Arc};

use super::{Answer, Context, Result, trips::Plan};
use crate::{
    access::{Viewer, VisibleSystem},
    campaign::{Course, Record, Ship, Voyage, Whereabouts},
    draw::{Crossing, Map, Scene, Sector, Track, Waypoint},
    model::{Body, Kind, Minutes, Moment, PlaceId, Point, float, grouped, invalid},
    request::{Trip, View},
    store::{Filter, RecordKind},
    travel,
    views::{Block, Card, Link},
};

pub async fn map(
    cx: &mut Context<'_>,
    what: Option<&str>,
    day: Option<i64>,
    animate: bool,
    private: bool,
) -> Result<Answer> {
    let what = cx.resolve_if_given(what).await?.map(|found| found.id);
    cx.show(View::Map(what, day, animate), private).await
}

fn days(moment: Moment) -> f64 {
    Minutes(moment.0).days()
}

/// The nearest thing to a place that has something going round it.
fn centre_for(body: Body<'_>) -> Body<'_> {
    let has_satellites = |it: &Body<'_>| {
        it.children()
            .any(|child| child.centre().is_some_and(|its| its.id == it.id))
    };
    let is_primary = |it: &Body<'_>| it.id == it.system.primary().id && it.kind != Kind::Planet;
    body.lineage()
        .find(|it| has_satellites(it) && !is_primary(it))
        .unwrap_or_else(|| body.system.root())
}

/// The legs of a voyage that belong on one map and are not yet over. The ship is on the first, if that has begun.
fn tracks(voyage: &Voyage, ship: Option<&str>, centre: Body<'_>, now: Moment) -> Vec<Track> {
    let ends = centre
        .system
        .body(voyage.from)
        .zip(centre.system.body(voyage.to))
        .filter(|_| !voyage.redirected);
    let frame = ends.map_or_else(
        || centre.system.id(),
        |(from, to)| travel::common_centre(from, to).id,
    );
    let track = |(leg, start, end): (crate::campaign::Leg, Moment, Moment)| match leg.course {
        Course::Wildspace { system, from, to }
            if system == centre.system.id() && frame == centre.id && end > now && from != to =>
        {
            let ship = ship.filter(|_| start <= now).map(str::to_owned);
            Some(Track {
                ship,
                from,
                to,
                days: (days(start), days(end)),
                moored: None,
            })
        }
        _ => None,
    };
    voyage.schedule().filter_map(track).collect()
}

fn ship_tracks(ship: &Ship, centre: Body<'_>, now: Moment) -> Vec<Track> {
    let mut tracks = ship
        .voyage()
        .map(|voyage| tracks(voyage, Some(&ship.name), centre, now))
        .unwrap_or_default();
    let nearby = match (ship.whereabouts(now), ship.voyage()) {
        (Some(Whereabouts::At(place)), _)
        | (Some(Whereabouts::Wildspace { .. }), Some(&Voyage { from: place, .. })) => Some(place),
        _ => None,
    };
    if tracks.iter().all(|track| track.ship.is_none())
        && nearby.is_some_and(|place| place.system() == centre.system.id())
    {
        tracks.push(Track {
            ship: Some(ship.name.clone()),
            from: Point::default(),
            to: Point::default(),
            days: (0.0, 0.0),
            moored: nearby,
        });
    }
    tracks
}

fn picture(title: String, caption: &str, scene: Scene) -> Card {
    Card {
        scene: Some(scene),
        ..Card::new(title, [Block::plain(caption)])
    }
}

fn toggle(animate: bool, view: View) -> Link {
    Link::see(if animate { "Still" } else { "Animate" }, view)
}

pub async fn card(
    cx: &mut Context<'_>,
    what: Option<PlaceId>,
    day: Option<i64>,
    animate: bool,
    viewer: Viewer,
) -> Result<Card> {
    let now = day.map_or(cx.db.campaign.clock, Moment::dawn);
    let fleet = cx.db.ships(viewer).await?;
    let Some(id) = what else {
        let mut sector = Atlas::load(cx, viewer).await?;
        for ship in &fleet {
            sector.add_history(cx, ship, viewer).await?;
            sector.add_ship(ship, now);
        }
        return Ok(sector.card("The sector".to_owned(), animate).with([
            toggle(animate, View::Map(None, day, !animate)),
            Link::see("List", View::List),
        ]));
    };
    let found = cx.by_id(id, viewer).await?;
    let centre = centre_for(found.body());
    let tracks = fleet
        .iter()
        .flat_map(|ship| ship_tracks(ship, centre, now))
        .collect();
    let map = Map {
        system: found.system.clone(),
        centre: centre.id,
        day: days(now),
        tracks,
        is_animated: animate,
    };
    let wider = Link::see(
        "Zoom out",
        View::Map(centre.centre().map(|wider| wider.id), day, false),
    );
    let card = picture(
        format!("Map of {}", centre.title()),
        &format!("Positions on day {}.", grouped(now.day())),
        Scene::Map(map),
    );
    Ok(card.with([
        toggle(animate, View::Map(what, day, !animate)),
        wider,
        Link::to(found.body()),
    ]))
}

pub async fn way(cx: &mut Context<'_>, trip: Trip, animate: bool, viewer: Viewer) -> Result<Card> {
    let plan = Plan::load(cx, trip, viewer).await?;
    let (quote, departure) = (plan.quote()?, Moment::dawn(trip.day));
    let legs = quote.legs.iter().map(|(leg, _)| *leg).collect();
    let voyage = Voyage {
        from: plan.from.id,
        to: trip.to,
        method: trip.pace.method,
        departure,
        redirected: plan.is_in_open_space(),
        legs,
    };
    let title = format!("{} to {}", plan.origin(), plan.to.body().title());
    let card = if voyage
        .legs
        .iter()
        .all(|leg| matches!(leg.course, Course::Wildspace { .. }))
    {
        let system: &Arc<VisibleSystem> = &plan.to.system;
        let centre = if voyage.redirected {
            system.root()
        } else {
            travel::common_centre(plan.from.body(), plan.to.body())
        };
        let tracks = tracks(&voyage, None, centre, departure);
        let start = tracks.first().map_or(days(departure), |track| track.days.0);
        let map = Map {
            system: system.clone(),
            centre: centre.id,
            day: start,
            tracks,
            is_animated: animate,
        };
        picture(
            title,
            &format!(
                "{}, drawn as a straight line between true positions.",
                crate::model::text::capitalise(&quote.time().to_string())
            ),
            Scene::Map(map),
        )
    } else {
        let mut sector = Atlas::load(cx, viewer).await?;
        sector.add_voyage(&voyage, None, departure);
        sector.card(title, animate)
    };
    Ok(card.with([
        toggle(animate, View::Way(trip, !animate)),
        Link::see("Back", View::Trip(trip)),
    ]))
}

/// A map of the sector in the making.
struct Atlas {
    sites: HashMap<PlaceId, Point>,
    waypoints: Vec<Waypoint>,
    crossings: Vec<Crossing>,
}

impl Atlas {
    async fn load(cx: &mut Context<'_>, viewer: Viewer) -> Result<Self> {
        let systems = cx.db.list(viewer, 0, usize::MAX).await?;
        if systems.is_empty() {
            invalid!("The sector is empty. Roll a system with /system first.");
        }
        let sites = systems
            .iter()
            .map(|system| (system.id, system.site.point()))
            .collect();
        let waypoint = |it: crate::store::Listing| Waypoint {
            name: it.name,
            site: it.site.point(),
            is_rogue: it.is_rogue,
            is_sphere: it.is_sphere,
            is_hidden: !it.is_known,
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

    async fn add_history(
        &mut self,
        cx: &mut Context<'_>,
        ship: &Ship,
        viewer: Viewer,
    ) -> Result<()> {
        for signed in cx
            .db
            .page(RecordKind::Entry, Filter::At(ship.id), viewer, 0, 300)
            .await?
        {
            if let Record::Entry(entry) = signed.record
                && let [port, reached] = entry.about[..]
                && let Some((from, to)) = self.between(port, reached).filter(|_| port.is_system())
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
    fn add_voyage(&mut self, voyage: &Voyage, ship: Option<&str>, now: Moment) -> bool {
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

    fn add_ship(&mut self, ship: &Ship, now: Moment) {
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

    fn card(self, title: String, is_animated: bool) -> Card {
        let caption = format!(
            "{}, seen from above.",
            crate::model::text::count(self.waypoints.len(), "system")
        );
        picture(
            title,
            &caption,
            Scene::Sector(Sector {
                waypoints: self.waypoints,
                crossings: self.crossings,
                is_animated,
            }),
        )
    }
}
