//! The one way in. Every request, from any front end, is admitted, checked, handled and answered here.

mod answer;
mod campaigns;
mod cards;
mod clock;
mod context;
mod deleting;
mod editing;
mod encounters;
mod export;
mod fleet;
mod forms;
mod generate;
mod import;
mod log;
mod maps;
mod naming;
mod notes;
mod present;
mod resolve;
mod sailing;
mod secrets;
mod suggest;
mod trips;
mod undo;

use std::{panic::AssertUnwindSafe, time::SystemTime};

use futures_util::FutureExt;

pub use self::suggest::Asking;
use self::{
    answer::{Answer, Error, Result},
    context::Context,
};
use crate::{
    access::Actor,
    draw::Renderer,
    model::{Id, invalid},
    queue::{Queue, Turn},
    reply::{Message, Reply, Suggestion},
    request::{Catalog, Danger, FormKind, Request, View},
    store::Store,
    views::help,
};

/// The time and the luck of one request, passed in so that a test can fix them.
#[derive(Clone, Copy, Debug)]
pub struct Occasion {
    pub unix_time: i64,
    pub entropy: u64,
    /// The message whose button was pressed, where the front end has messages.
    pub card: Option<u64>,
}

impl Occasion {
    #[must_use]
    pub fn now() -> Self {
        let since = SystemTime::now()
            .duration_since(SystemTime::UNIX_EPOCH)
            .unwrap_or_default();
        Self {
            unix_time: since.as_secs().cast_signed(),
            entropy: rand::random(),
            card: None,
        }
    }
}

/// How many requests one server can have in progress. More are refused.
const MOST_IN_PROGRESS: usize = 64;

/// The bot, without any front end.
pub struct App {
    store: Store,
    catalog: Catalog,
    renderer: Renderer,
    admission: Queue,
    reads: Queue,
    /// A server makes one change at a time, and so holds one place in the line for the database's writer.
    writes: Queue,
    /// The threads that pack exports and read imports.
    files: Queue,
}

impl App {
    #[must_use]
    pub fn new(store: Store, catalog: Catalog) -> Self {
        Self {
            store,
            catalog,
            renderer: Renderer::default(),
            admission: Queue::for_each(MOST_IN_PROGRESS),
            reads: Queue::for_each(2),
            writes: Queue::for_each(1),
            files: Queue::new(1, 4),
        }
    }

    pub fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    /// Answers a request. By the time it returns, whatever the request changed is durable.
    pub async fn handle(&self, actor: &Actor, request: &Request, occasion: Occasion) -> Reply {
        let Some(_admitted) = self.admission.try_turn(actor.home) else {
            return Message::refusal(
                "This server has a lot of requests in progress. Please try again in a moment.",
            )
            .into();
        };
        let answer = guarded(occasion, async {
            if let Some((name, options)) = request.as_command() {
                self.catalog.check(&name, &options)?;
            }
            let turn = self.turn(actor, request).await;
            let mut cx = Context::open(self, actor, Some(request), occasion, turn).await?;
            let outcome = Box::pin(dispatch(&mut cx, request)).await;
            cx.db.abandon().await?;
            outcome
        });
        match answer.await {
            Answer {
                reply: Reply::Message(mut message),
                scene: Some(scene),
            } => {
                let is_map = scene.is_map();
                message.picture = self.renderer.draw(scene, actor.home).await;
                if is_map && message.picture.is_none() {
                    message = Message::refusal(
                        "I have too many maps to draw. Please ask again in a moment.",
                    );
                }
                Reply::Message(message)
            }
            answer => answer.reply,
        }
    }

    async fn turn(&self, actor: &Actor, request: &Request) -> Turn {
        let queue = match request {
            Request::Export { .. } => &self.files,
            _ if may_write(request) => &self.writes,
            _ => &self.reads,
        };
        queue.turn(actor.home).await
    }

    /// What autocomplete offers. Whatever goes wrong, it offers nothing.
    pub async fn suggest(&self, actor: &Actor, asking: &Asking<'_>) -> Vec<Suggestion> {
        let Some(_admitted) = self.admission.try_turn(actor.home) else {
            return Vec::new();
        };
        let offered = async {
            let turn = self.reads.turn(actor.home).await;
            let mut cx = Context::open(self, actor, None, Occasion::now(), turn).await?;
            suggest::suggest(&mut cx, asking).await
        };
        match offered.await {
            Ok(suggestions) => suggestions,
            Err(Error::Refused(_)) => Vec::new(),
            Err(error) => {
                tracing::error!(%error, "suggestions failed");
                Vec::new()
            }
        }
    }
}

/// Turns a refusal into its wording, and a fault or a panic into an apology with a reference to the log.
async fn guarded(occasion: Occasion, handler: impl Future<Output = Result<Answer>>) -> Answer {
    let error = match AssertUnwindSafe(handler)
        .catch_unwind()
        .await
        .unwrap_or(Err(Error::Panicked))
    {
        Ok(answer) => return answer,
        Err(Error::Refused(card)) => return Answer::refusal(*card),
        Err(fault) => fault,
    };
    let reference = Id::from_random(occasion.entropy >> 32);
    tracing::error!(%reference, %error, "a request failed");
    let cause = match &error {
        Error::Store(error) if error.is_environmental() => format!(": {error}"),
        _ => String::new(),
    };
    Reply::Message(Message::refusal(&format!(
        "Sorry, that failed on my side{cause}. Reference {reference}."
    )))
    .into()
}

fn may_write(request: &Request) -> bool {
    use Request as R;
    !matches!(
        request,
        R::Travel(_)
            | R::Window { .. }
            | R::Show { .. }
            | R::List { .. }
            | R::Find { .. }
            | R::Log { add: None, .. }
            | R::Map { .. }
            | R::Ship { .. }
            | R::Export { .. }
            | R::Help { .. }
            | R::See(..)
            | R::Open(_)
    )
}

fn flag(option: Option<bool>) -> bool {
    option == Some(true)
}

async fn dispatch(cx: &mut Context<'_>, request: &Request) -> Result<Answer> {
    use Request as R;
    match request {
        R::System(options) => generate::system(cx, options).await,
        R::Anyway(name) => generate::named_system(cx, name).await,
        R::Planet(options) => generate::planet(cx, options).await,
        R::Rogue(options) => generate::rogue(cx, options).await,
        R::Travel(options) => trips::travel(cx, options).await,
        R::Window { from, to } => trips::window(cx, from, to).await,
        R::Show { what, private } => present::show_place(cx, what.as_deref(), flag(*private)).await,
        R::List { private } => cx.show(View::List, flag(*private)).await,
        R::Find { text, private } => present::find(cx, text, flag(*private)).await,
        R::Name { body, name } => naming::name(cx, body, name).await,
        R::Note { on, text, secret } => notes::note(cx, on, text, flag(*secret)).await,
        R::Log {
            about,
            add,
            private,
        } => log::log(cx, about.as_deref(), add.as_deref(), flag(*private)).await,
        R::Map {
            what,
            day,
            animate,
            private,
        } => maps::map(cx, what.as_deref(), *day, flag(*animate), flag(*private)).await,
        R::Ship { name, private } => fleet::ship(cx, name.as_deref(), flag(*private)).await,
        R::Undo {} => undo::undo(cx).await,
        R::Revert(change) => undo::revert(cx, *change).await,
        R::Export { format, view, what } => {
            export::export(cx, *format, *view, what.as_deref()).await
        }
        R::Help { topic } => {
            let topic = topic
                .as_deref()
                .map(|typed| help::topic(&cx.app.catalog, typed))
                .transpose()?;
            cx.show(View::Help(topic), true).await
        }
        R::Privacy { forget } => Ok(campaigns::privacy(flag(*forget))),
        R::Confirm(Danger::Forget) => campaigns::forget(cx).await,
        R::See(view, position, lens) => cx.see(view, *position, *lens).await,
        R::Open(form) => forms::open(cx, *form).await,
        R::Submit(FormKind::Name(place), name) => naming::name(cx, &place.reference(), name).await,
        R::Submit(FormKind::Note(place, secret), text) => {
            notes::note(cx, &place.reference(), text, *secret).await
        }
        R::Submit(FormKind::Edit(id), text) => notes::edit(cx, *id, Some(text)).await,
        R::Submit(FormKind::Redirect(ship), to) => trips::redirect(cx, *ship, to).await,
        R::Remove(id) => notes::edit(cx, *id, None).await,
        R::Sail(trip, minutes, ship) => sailing::sail(cx, *trip, *minutes, *ship).await,
        _ => dispatch_for_gm(cx, request).await,
    }
}

/// Whatever [`dispatch`] does not list is for GMs, so a new request is closed to players until it is opened.
async fn dispatch_for_gm(cx: &mut Context<'_>, request: &Request) -> Result<Answer> {
    use Request as R;
    let gm = cx.require_gm()?;
    match request {
        R::Reveal { what, level } => secrets::reveal(cx, what, *level).await,
        R::Hide { what } => secrets::hide(cx, what).await,
        R::Keep(place, hook) => notes::keep_hook(cx, *place, *hook, gm).await,
        R::Set { what, field, value } => editing::set(cx, what, field, value).await,
        R::Reroll { what } => editing::reroll(cx, what).await,
        R::Add(options) => editing::add(cx, options).await,
        R::Delete { what, by } => deleting::ask(cx, what.as_deref(), *by).await,
        R::Confirm(Danger::Delete(place)) => deleting::delete_place(cx, *place).await,
        R::Confirm(Danger::DeleteBy(member, digest)) => {
            deleting::delete_by(cx, *member, *digest).await
        }
        R::Import { file } => import::import(cx, file).await,
        R::Advance { days } => clock::advance(cx, *days, None).await,
        R::Onward(from) => clock::advance(cx, None, Some(*from)).await,
        R::Encounter { text, at, day } => {
            encounters::plant(cx, text.as_deref(), at.as_deref(), *day).await
        }
        R::PlaceShip { name, at, locator } => {
            fleet::place_ship(cx, name, at.as_deref(), *locator).await
        }
        R::Route {
            from,
            to,
            days,
            until,
        } => fleet::route(cx, [from, to], *days, *until).await,
        R::Campaign { name } => campaigns::campaign(cx, name.as_deref()).await,
        R::Config(options) => campaigns::config(cx, options).await,
        R::Erase {} => campaigns::ask_erase(cx),
        R::Confirm(Danger::Erase(token)) => campaigns::erase(cx, *token).await,
        _ => invalid!("I do not know how to do that."),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_panicking_handler_gives_an_apology() {
        let answer = guarded(Occasion::now(), async { panic!("ZEBRA") }).await;
        let Reply::Message(message) = answer.reply else {
            panic!("a form")
        };
        assert!(
            message.page.markdown().starts_with("Sorry")
                && !message.page.markdown().contains("ZEBRA")
        );
        assert_eq!(message.audience, crate::reply::Audience::Refusal);
    }
}
