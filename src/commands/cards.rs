//! Loading what each view needs, as one viewer knows it.

use std::sync::Arc;

use super::{Context, Result, encounters, maps, resolve::gone, trips};
use crate::{
    access::{Viewer, VisibleSystem},
    campaign::Record,
    model::{Id, PlaceId, invalid},
    request::View,
    store::{Filter, RecordKind},
    views::{Card, Extent, help, journal, place, ship},
};

/// One more than a page, to know whether there is another.
const WINDOW: usize = Extent::WINDOW + 1;

impl Context<'_> {
    pub async fn card(&mut self, view: &View, position: usize, viewer: Viewer) -> Result<Card> {
        let units = self.db.campaign.settings.units;
        Ok(match (view, viewer) {
            (&View::Place(id), _) => {
                let found = self.by_id(id, viewer).await?;
                let notes = self
                    .db
                    .records(RecordKind::Note, Filter::At(id.0), viewer)
                    .await?;
                place::card(&found.system, found.body(), &notes, units)
            }
            (&View::Rolls(id), _) => place::rolls(self.by_id(id, viewer).await?.body()),
            (&View::Note(id), _) => {
                let signed = self.db.record(id, viewer).await?.ok_or_else(gone)?;
                let Record::Note(note) = &signed.record else {
                    return Err(gone());
                };
                journal::note(&signed, self.by_id(note.on, viewer).await?.body())
            }
            (View::List, _) => {
                let systems = self.db.list(viewer, position, WINDOW).await?;
                let total = self.db.system_count(viewer).await?;
                journal::list(&self.db.campaign.name, &systems, total)
            }
            (View::Find(query), _) => {
                journal::found(query, &self.db.find(query, viewer, position, WINDOW).await?)
            }
            (&View::Log(None), _) => journal::log(
                None,
                &self
                    .db
                    .page(RecordKind::Entry, Filter::All, viewer, position, WINDOW)
                    .await?,
            ),
            (&View::Log(Some(id)), _) => {
                let found = self.by_id(id, viewer).await?;
                let filter = if id.is_system() {
                    Filter::Within(id)
                } else {
                    Filter::At(id.0)
                };
                journal::log(
                    Some(found.body()),
                    &self
                        .db
                        .page(RecordKind::Entry, filter, viewer, position, WINDOW)
                        .await?,
                )
            }
            (&View::Map(what, day, animate), _) => {
                maps::card(self, what, day, animate, viewer).await?
            }
            (&View::Trip(trip), _) => trips::card(self, trip, viewer).await?,
            (&View::Way(trip, animate), _) => maps::way(self, trip, animate, viewer).await?,
            (&View::Window(from, to), _) => trips::window_card(self, from, to, viewer).await?,
            (&View::Ship(id), _) => self.ship_card(id, viewer).await?,
            (View::Help(topic), _) => help::card(&self.app.catalog, topic.as_deref()),
            (&View::Gm(id), Viewer::Gm(gm)) => place::gm_panel(
                self.by_id(id, viewer).await?.body(),
                &self.db.campaign.secret,
                gm,
            ),
            (View::Encounters, Viewer::Gm(gm)) => {
                encounters::list(self, position, WINDOW, gm).await?
            }
            (&View::Encounter(id), Viewer::Gm(gm)) => encounters::card(self, id, gm).await?,
            (View::Gm(_) | View::Encounters | View::Encounter(_), _) => {
                self.require_gm()?;
                invalid!("That is for GMs alone.")
            }
        })
    }

    /// The charts of the systems that hold these places, so far as the viewer knows them.
    pub async fn systems(
        &mut self,
        places: Vec<PlaceId>,
        viewer: Viewer,
    ) -> Result<Vec<Arc<VisibleSystem>>> {
        let mut systems: Vec<Arc<VisibleSystem>> = Vec::new();
        for id in places {
            if systems.iter().all(|system| system.id() != id.system()) {
                systems.extend(self.db.system(id, viewer).await?);
            }
        }
        Ok(systems)
    }

    async fn ship_card(&mut self, id: Option<Id>, viewer: Viewer) -> Result<Card> {
        let (fleet, now) = (self.db.ships(viewer).await?, self.db.campaign.clock);
        let Some(ship) = fleet.iter().find(|ship| id.is_none_or(|id| ship.id == id)) else {
            return if id.is_none() {
                Ok(ship::no_ship(now))
            } else {
                Err(gone())
            };
        };
        let systems = self.systems(ship.places(), viewer).await?;
        let events = self
            .db
            .page(RecordKind::Entry, Filter::At(ship.id), viewer, 0, 4)
            .await?;
        Ok(ship::card(
            ship,
            &fleet,
            &systems,
            &events,
            now,
            self.db.campaign.settings.units,
        ))
    }
}
