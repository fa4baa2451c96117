//! One request's hold on one campaign.

use std::{collections::HashMap, sync::Arc};

use super::{
    Campaign, Result, Store, clashes::Newcomers, job::Job, journal::Journal, link::Link,
    mentions::Hidden, tally::Growth,
};
use crate::{
    access::{Actor, Viewer, VisibleSystem},
    model::PlaceId,
};

/// It reads one state of the campaign until [`Db::begin`], and from then on remembers how to take back what it writes.
pub struct Db {
    pub(super) store: Store,
    pub(super) link: Link,
    pub campaign: Campaign,
    /// What whoever is writing may know.
    pub(super) author: Viewer,
    pub(super) journal: Journal,
    pub(super) growth: Growth,
    pub(super) newcomers: Newcomers,
    /// Set once the change has outlasted its first turn at the writer.
    pub(super) job: Option<Job>,
    /// The systems that this request has read, and whether for a GM.
    pub(super) systems: HashMap<(PlaceId, bool), Option<Arc<VisibleSystem>>>,
    /// What players do not know of the systems that records have pointed at.
    pub(super) hidden: HashMap<PlaceId, Hidden>,
    /// Whether anything read so far would have read differently for players.
    pub saw_secret: bool,
}

impl Db {
    pub(super) fn new(store: &Store, campaign: Campaign) -> Self {
        Self {
            store: store.clone(),
            link: Link::new(store),
            campaign,
            author: Viewer::Players,
            journal: Journal::default(),
            growth: Growth::default(),
            newcomers: Newcomers::default(),
            job: None,
            systems: HashMap::new(),
            hidden: HashMap::new(),
            saw_secret: false,
        }
    }

    /// Finds the actor's campaign, once no job is under way in it. One that has never been written to is not stored,
    /// and reads as empty.
    pub async fn open(store: &Store, actor: &Actor) -> Result<Self> {
        let mut db = Self::new(store, Campaign::unsaved());
        db.load_campaign(actor).await?;
        while let Some(job) = db.campaign.job {
            db.outlast_job(job).await?;
            db.load_campaign(actor).await?;
        }
        if db.campaign.is_abandoned {
            store.reprieve(actor.home).await?;
        }
        db.forget_reads();
        Ok(db)
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    /// Hands over the state that it has been reading, for use on another thread.
    pub fn detach(&mut self) -> Self {
        let fresh = Self::new(&self.store, self.campaign.clone());
        std::mem::replace(self, fresh)
    }

    /// Gives back the connection before slow work, so that others can use it meanwhile.
    pub fn release(&mut self) {
        self.link.release();
    }

    /// Takes the writer, and reads the campaign again under its lock.
    pub async fn begin(&mut self, actor: &Actor) -> Result<()> {
        loop {
            self.link.lock().await?;
            self.load_campaign(actor).await?;
            let Some(job) = self.campaign.job else { break };
            self.outlast_job(job).await?;
        }
        self.forget_reads();
        self.journal = Journal::default();
        self.growth = Growth::default();
        self.newcomers = Newcomers::default();
        self.author = actor
            .gm(self.campaign.gm_role)
            .map_or(Viewer::Players, Viewer::Gm);
        Ok(())
    }

    pub(super) fn forget_reads(&mut self) {
        self.systems.clear();
        self.hidden.clear();
    }
}
