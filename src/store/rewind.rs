//! Taking a change back by playing its steps in reverse: for `/undo`, and for a job that did not finish.
//!
//! Each step sets a value outright, so a roll-back that is itself cut short can start again from the top.

use std::collections::HashSet;

use super::{
    Breach, Db, Order, PastChange, Result, Signed,
    journal::{Aspect, Step},
};
use crate::{
    access::{self, Viewer},
    campaign::Record,
    model::{Id, Place, PlaceId, System},
};

/// How an undo went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Undone {
    Wholly,
    /// Secrets depend on a place that the change made, so it is hidden instead of gone.
    ByHiding,
}

struct Rewind {
    /// That over which secret changes depend on this one.
    held: HashSet<Aspect>,
    /// The system that the last steps were about. It is saved when they move on.
    open: Option<(System, Order)>,
    outcome: Undone,
}

impl Db {
    /// Takes back a finished change and removes it from the record. It remains to commit.
    pub async fn undo(&mut self, change: &PastChange) -> Result<Undone> {
        let dependants = self.dependants(change).await?;
        if dependants.in_the_open {
            return Err(Breach::DependedOn.into());
        }
        let has_secret_dependants = !dependants.in_secret.is_empty();
        let outcome = self.rewind(change.seq, dependants.in_secret).await?;
        // A player must not learn of a secret from a refusal, so for them the secret is kept and the rest undone.
        if self.author.is_gm() && has_secret_dependants && outcome == Undone::Wholly {
            return Err(Breach::DependedOn.into());
        }
        self.discard_change(change.seq).await?;
        Ok(outcome)
    }

    pub(super) async fn roll_back(&mut self, job: i64) -> Result<()> {
        self.rewind(job, HashSet::new()).await?;
        // It may have stopped between hiding a place and hiding what is written about it.
        self.refresh_records(&(Id(0)..=Id(i64::MAX))).await
    }

    async fn rewind(&mut self, change: i64, held: HashSet<Aspect>) -> Result<Undone> {
        let mut rewind = Rewind {
            held,
            open: None,
            outcome: Undone::Wholly,
        };
        let mut before = i64::MAX;
        while let Some((seq, steps)) = self.steps_before(change, before).await? {
            self.pace().await?;
            for step in steps.into_iter().rev() {
                rewind.apply(self, step).await?;
            }
            before = seq;
        }
        rewind.close(self).await?;
        Ok(rewind.outcome)
    }
}

impl Rewind {
    async fn apply(&mut self, db: &mut Db, step: Step) -> Result<()> {
        let is_held = self.held.contains(&step.writes());
        match step {
            Step::Made(id) if is_held => {
                self.outcome = Undone::ByHiding;
                self.hide(db, id).await
            }
            Step::Made(id) if id.is_system() => self.close(db).await?.delete_system(id).await,
            Step::Made(id) => self.edit(db, id, |system| system.remove(id)).await,
            Step::Removed(seq, system) => {
                self.close(db)
                    .await?
                    .put_system(*system, Order::At(seq))
                    .await
            }
            Step::Order(id, seq) => {
                if let Some((_, order)) = self.open(db, id).await? {
                    *order = Order::At(seq);
                }
                Ok(())
            }
            Step::Dropped(place) => {
                self.edit(db, place.id, |system| restore(system, *place))
                    .await
            }
            Step::Label(id, label) => self.edit_place(db, id, |place| place.label = label).await,
            Step::Disclosure(id, disclosure) => {
                self.edit_place(db, id, |place| place.disclosure = disclosure)
                    .await
            }
            Step::Figures(id, figures) => {
                self.edit_place(db, id, |place| place.figures = *figures)
                    .await
            }
            Step::Activity(id, activity) => {
                self.edit(db, id, |system| system.activity = activity).await
            }
            Step::Record(id, None) if is_held => keep_as_planted(self.close(db).await?, id).await,
            Step::Record(id, None) => self.close(db).await?.delete_record(id).await,
            Step::Record(_, Some((seq, record))) => {
                self.close(db)
                    .await?
                    .put_record_at(&record, Some(seq))
                    .await
            }
            Step::Config(settings, gm_role) => db.configure(settings, gm_role).await,
            Step::Clock(clock) => db.set_clock(clock).await,
            Step::Secret(secret) => db.set_secret(secret).await,
            Step::Binding {
                channel,
                before,
                founded,
            } => {
                db.set_binding(channel, before).await?;
                if founded && db.is_unused().await? {
                    db.erase().await?;
                }
                Ok(())
            }
        }
    }

    /// The system that holds a place. Only a roll-back may find it gone: a later step then brings it back whole.
    async fn open(&mut self, db: &mut Db, id: PlaceId) -> Result<Option<&mut (System, Order)>> {
        if self
            .open
            .as_ref()
            .is_none_or(|(system, _)| system.id() != id.system())
        {
            let system = self.close(db).await?.system_to_edit(id).await?;
            self.open = system.map(|system| (system, Order::Unchanged));
        }
        if self.open.is_none() && db.journal.is_kept() {
            return Err(Breach::DependedOn.into());
        }
        Ok(self.open.as_mut())
    }

    /// Saves the open system, and hands back the database for a step that is about something else.
    async fn close<'a>(&mut self, db: &'a mut Db) -> Result<&'a mut Db> {
        if let Some((mut system, order)) = self.open.take() {
            system.tidy();
            if db.journal.is_kept() && system.check_structure().is_err() {
                return Err(Breach::DependedOn.into());
            }
            db.put_system(system, order).await?;
        }
        Ok(db)
    }

    async fn edit(
        &mut self,
        db: &mut Db,
        id: PlaceId,
        edit: impl FnOnce(&mut System) + Send,
    ) -> Result<()> {
        if let Some((system, _)) = self.open(db, id).await? {
            edit(system);
        }
        Ok(())
    }

    async fn edit_place(
        &mut self,
        db: &mut Db,
        id: PlaceId,
        edit: impl FnOnce(&mut Place) + Send,
    ) -> Result<()> {
        self.edit(db, id, |system| system.place_mut(id).map_or((), edit))
            .await
    }

    async fn hide(&mut self, db: &mut Db, id: PlaceId) -> Result<()> {
        if let Some((system, _)) = self.open(db, id).await?
            && system.body(id).is_some_and(|body| body.is_known())
        {
            access::hide(system, id).map_err(Breach::Unsound)?;
        }
        Ok(())
    }
}

fn restore(system: &mut System, place: Place) {
    system.places.retain(|other| other.id != place.id);
    system.places.push(place);
}

/// A GM rewrote an encounter of the voyage that is being taken back. Their words stay, as a planted one.
async fn keep_as_planted(db: &mut Db, id: Id) -> Result<()> {
    let signed = db.record(id, Viewer::Referee).await?;
    if let Some(mut encounter) = signed.and_then(Signed::into_encounter) {
        encounter.ship = None;
        db.put_record(&Record::Encounter(encounter)).await?;
    }
    Ok(())
}
