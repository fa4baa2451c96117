//! What every handler has to hand: the campaign, the actor's standing in it, and the means to change it.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Answer, App, Occasion, Result};
use crate::{
    access::{Actor, Gm, Viewer},
    campaign::{LogEntry, Record, Stamp},
    model::{Id, Invalid, PlaceId, System, invalid, limits, text},
    queue::Turn,
    reply::Audience,
    request::Request,
    store::{Db, Heading},
    views::Card,
};

pub struct Context<'a> {
    pub app: &'a App,
    pub actor: &'a Actor,
    pub request: Option<&'a Request>,
    pub db: Db,
    pub unix_time: i64,
    /// What a GM typed that meant a place only to a GM. Discord shows a public reply's options to everyone.
    pub typed_secrets: Vec<(String, PlaceId)>,
    /// Whether anything else that was typed is for GMs alone.
    pub typed_plans: bool,
    rng: ChaCha8Rng,
    turn: Option<Turn>,
    card: Option<u64>,
}

impl<'a> Context<'a> {
    pub async fn open(
        app: &'a App,
        actor: &'a Actor,
        request: Option<&'a Request>,
        occasion: Occasion,
        turn: Turn,
    ) -> Result<Self> {
        Ok(Self {
            app,
            actor,
            request,
            db: Db::open(&app.store, actor).await?,
            unix_time: occasion.unix_time,
            typed_secrets: Vec::new(),
            typed_plans: false,
            turn: Some(turn),
            card: occasion.card,
            rng: ChaCha8Rng::seed_from_u64(occasion.entropy),
        })
    }

    pub fn gm(&self) -> Option<Gm> {
        self.actor.gm(self.db.campaign.gm_role)
    }

    pub fn require_gm(&self) -> Result<Gm> {
        let refusal = || {
            Invalid(
                "That is for GMs: members with Manage Server, or with the role set by /gm config."
                    .to_owned(),
            )
        };
        Ok(self.gm().ok_or_else(refusal)?)
    }

    pub fn viewer(&self) -> Viewer {
        self.gm().map_or(Viewer::Players, Viewer::Gm)
    }

    pub fn today(&self) -> i64 {
        self.db.campaign.clock.day()
    }

    pub fn random(&mut self) -> u64 {
        self.rng.next_u64()
    }

    /// Dice of its own, for work on another thread.
    pub fn fork_rng(&mut self) -> ChaCha8Rng {
        ChaCha8Rng::seed_from_u64(self.random())
    }

    pub fn randoms(&mut self) -> [u64; 4] {
        std::array::from_fn(|_| self.random())
    }

    pub fn new_id(&mut self) -> Id {
        Id::from_random(self.random())
    }

    /// Starts a change. From here until [`Self::commit`] nothing else writes, and an error takes it all back.
    pub async fn begin(&mut self) -> Result<()> {
        let was_gm = self.gm().is_some();
        self.db.begin(self.actor).await?;

        if was_gm {
            self.require_gm()?;
        }
        let random = self.randoms();
        self.db.enrol(self.actor, random).await?;
        Ok(())
    }

    /// Makes the change durable and undoable. `summary` completes "Undone:". Returns who may be told of it: everyone
    /// only if they can see it, and can see all that it is `about`.
    pub async fn commit(&mut self, summary: &str, about: &[PlaceId]) -> Result<Audience> {
        let is_open = self.db.is_change_visible()
            && self.are_known(about).await?
            && !self.has_typed_secrets().await?;
        self.check_first_press().await?;
        let heading = Heading {
            id: self.new_id(),
            summary,
            is_quiet: !is_open,
            unix_time: self.unix_time,
        };
        self.db.commit_change(&heading).await?;
        Ok(if is_open {
            Audience::Public
        } else {
            Audience::Private
        })
    }

    /// A public answer leaves in place the card that offered a choice of places, and these would happen again.
    async fn check_first_press(&mut self) -> Result<()> {
        let (Some(card), Some(request)) = (self.card, self.request) else {
            return Ok(());
        };
        let repeats = matches!(
            request,
            Request::Add(_)
                | Request::Reroll { .. }
                | Request::Log { .. }
                | Request::Encounter { .. }
        );
        if repeats && !self.db.press(card, &request.id()).await? {
            invalid!("You have pressed that already. Send the command to do it again.");
        }
        Ok(())
    }

    /// Commits, and answers with one sheet.
    pub async fn conclude(
        &mut self,
        summary: &str,
        about: &[PlaceId],
        card: &Card,
    ) -> Result<Answer> {
        Ok(Answer::new(self.commit(summary, about).await?, card))
    }

    /// Returns once what was erased has left the file. The server's next change need not wait for that.
    pub async fn wipe(&mut self) -> Result<()> {
        self.turn = None;
        Ok(self.app.store.wipe(self.unix_time).await?)
    }

    pub async fn are_known(&mut self, places: &[PlaceId]) -> Result<bool> {
        for &id in places {
            if self
                .db
                .system(id, Viewer::Players)
                .await?
                .is_none_or(|system| system.body(id).is_none())
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The stored system that holds a place which the actor has already been shown to know.
    pub async fn system_to_edit(&mut self, id: PlaceId) -> Result<System> {
        self.db
            .system_to_edit(id)
            .await?
            .ok_or_else(super::resolve::gone)
    }

    pub fn stamp(&self) -> Stamp {
        Stamp {
            author: self.db.campaign.member,
            moment: self.db.campaign.clock,
            unix_time: self.unix_time,
        }
    }

    /// Writes in the log. What is written of a hidden place stays secret even after the place is revealed.
    pub async fn log(&mut self, text: &str, about: &[PlaceId], ship: Option<Id>) -> Result<()> {
        let secret = !self.are_known(about).await?;
        self.log_as(text, about, ship, secret).await
    }

    pub async fn log_as(
        &mut self,
        text: &str,
        about: &[PlaceId],
        ship: Option<Id>,
        secret: bool,
    ) -> Result<()> {
        let (id, text) = (self.new_id(), text::shorten(text, limits::TEXT_CHARS));
        let entry = LogEntry {
            id,
            about: about.to_vec(),
            ship,
            text,
            secret,
            stamp: self.stamp(),
        };
        Ok(self.db.put_record(&Record::Entry(entry)).await?)
    }
}
