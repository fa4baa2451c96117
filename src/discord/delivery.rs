//! Getting a reply to its asker: in time, with the right visibility, and in some form even when Discord balks.

use std::time::Duration;

use poise::serenity_prelude as serenity;
use serenity::{Builder, CreateInteractionResponse as Response};

use super::render;
use crate::reply::{Audience, Message, Reply};

/// An upload larger than this might not finish within Discord's three seconds.
const SLOW_UPLOAD_BYTES: usize = 1 << 20;
const ALREADY_ACKNOWLEDGED: isize = 40_060;

fn rejection(error: &serenity::Error) -> Option<&serenity::ErrorResponse> {
    if let serenity::Error::Http(serenity::HttpError::UnsuccessfulRequest(response)) = error {
        Some(response)
    } else {
        None
    }
}

pub fn status(error: &serenity::Error) -> Option<u16> {
    rejection(error).map(|response| response.status_code.as_u16())
}

fn transport(error: &serenity::Error) -> Option<&reqwest::Error> {
    if let serenity::Error::Http(serenity::HttpError::Request(error)) = error {
        Some(error)
    } else {
        None
    }
}

/// Whether Discord has the message, though it said so as an error or in a form that serenity could not read.
fn has_arrived(error: &serenity::Error) -> bool {
    matches!(error, serenity::Error::Json(_))
        || transport(error).is_some_and(reqwest::Error::is_decode)
        || rejection(error).is_some_and(|it| it.error.code == ALREADY_ACKNOWLEDGED)
}

/// Tries again after a failure that may pass, within the time that an interaction allows. Outside tests serenity's
/// rate limiter has already waited out any 429 that says how long to wait.
async fn persistently<T, F: Future<Output = serenity::Result<T>>>(
    send: impl Fn() -> F,
) -> serenity::Result<()> {
    let mut pauses = [250, 750].into_iter().map(Duration::from_millis);
    loop {
        let error = match send().await {
            Err(error) if !has_arrived(&error) => error,
            _ => return Ok(()),
        };
        // After a timeout the message may have arrived all the same, and must not be posted twice.
        let may_pass = matches!(status(&error), Some(429 | 500..))
            || transport(&error).is_some_and(|it| !it.is_timeout());
        match pauses.next().filter(|_| may_pass) {
            Some(pause) => tokio::time::sleep(pause).await,
            None => return Err(error),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Fresh,
    /// A private "thinking" message stands in for the reply.
    Placeholder,
    /// A click was acknowledged, or the placeholder is filled in: what follows is a new message or an edit.
    Acknowledged,
}

pub struct Delivery<'a> {
    http: &'a serenity::Http,
    id: serenity::InteractionId,
    token: &'a str,
    /// Whether it came from a private card, which a private reply then replaces.
    is_on_private_card: bool,
    state: State,
}

impl<'a> Delivery<'a> {
    pub fn new(
        http: &'a serenity::Http,
        id: serenity::InteractionId,
        token: &'a str,
        source: Option<&serenity::Message>,
    ) -> Self {
        let is_on_private_card = source
            .and_then(|message| message.flags)
            .is_some_and(|flags| flags.contains(serenity::MessageFlags::EPHEMERAL));
        Self {
            http,
            id,
            token,
            is_on_private_card,
            state: State::Fresh,
        }
    }

    async fn respond(&self, response: impl Fn() -> Response) -> serenity::Result<()> {
        persistently(|| response().execute(self.http, (self.id, self.token))).await
    }

    /// Buys time. The first response fixes a reply's visibility, and that is not known yet, so it is always private.
    pub async fn defer(&mut self) {
        let (response, state) = if self.is_on_private_card {
            (Response::Acknowledge, State::Acknowledged)
        } else {
            (
                Response::Defer(serenity::CreateInteractionResponseMessage::new().ephemeral(true)),
                State::Placeholder,
            )
        };
        match self.respond(|| response.clone()).await {
            Ok(()) => self.state = state,
            Err(error) => tracing::warn!(%error, status = status(&error), "could not defer"),
        }
    }

    pub async fn deliver(mut self, reply: Reply) {
        let message = match reply {
            Reply::Form(form) if self.state == State::Fresh => {
                let opened = self.respond(|| Response::Modal(render::modal(&form))).await;
                return opened
                    .unwrap_or_else(|error| tracing::warn!(%error, status = status(&error), "could not open a form"));
            }
            Reply::Form(_) => {
                Message::refusal("I was too slow to open that form. Please press the button again.")
            }
            Reply::Message(message) => message,
        };
        let files = message
            .files
            .iter()
            .chain(message.picture.iter().map(|picture| &picture.file));
        if self.state == State::Fresh
            && files.map(|file| file.bytes.len()).sum::<usize>() > SLOW_UPLOAD_BYTES
        {
            self.defer().await;
        }
        let Err(error) = self.send(&message).await else {
            return self.send_further_files(&message).await;
        };
        tracing::warn!(%error, status = status(&error), "Discord did not take a reply");
        // With 401 or 404 the interaction is gone, and asking again counts against the bot.
        if matches!(status(&error), Some(401 | 404))
            || rejection(&error).is_some_and(|it| it.error.code == 10_062)
        {
            return;
        }
        if message.picture.is_some()
            && self
                .send(&Message {
                    picture: None,
                    ..message
                })
                .await
                .is_ok()
        {
            return self
                .notify("Discord would not take the picture. Check that members may attach files in this channel.")
                .await;
        }
        self.notify("Discord would not take my reply. Any change that you made is saved: see /log. Check this channel's permissions and AutoMod.").await;
    }

    async fn notify(&mut self, text: &str) {
        if let Err(error) = self.send(&Message::refusal(text)).await {
            tracing::warn!(%error, status = status(&error), "Discord did not take a notice");
        }
    }

    async fn send_further_files(&mut self, message: &Message) {
        for file in message.files.iter().skip(1) {
            let part = || {
                serenity::CreateInteractionResponseFollowup::new()
                    .ephemeral(true)
                    .add_file(render::attachment(file))
            };
            if persistently(|| part().execute(self.http, (None, self.token)))
                .await
                .is_err()
            {
                return self
                    .notify("Discord would not take every part of the export. Please try again.")
                    .await;
            }
        }
    }

    async fn send(&mut self, message: &Message) -> serenity::Result<()> {
        let is_private = message.audience != Audience::Public;
        // An export goes in a message of its own, so that the card which offered it stays.
        let replaces = self.is_on_private_card
            && message.audience == Audience::Private
            && message.files.is_empty();
        // The placeholder is private, and a follow-up would take its place unless it has been filled in first.
        let outgrows_placeholder = self.state == State::Placeholder && !is_private;
        if outgrows_placeholder {
            let filled = || {
                serenity::EditInteractionResponse::new()
                    .content("Done.")
                    .allowed_mentions(serenity::CreateAllowedMentions::new())
            };
            persistently(|| filled().execute(self.http, self.token)).await?;
            self.state = State::Acknowledged;
        }
        let (embeds, components, files) = (
            || render::embeds(message),
            || render::components(message),
            || render::attachments(message),
        );
        if self.state == State::Fresh {
            let data = || {
                serenity::CreateInteractionResponseMessage::new()
                    .embeds(embeds())
                    .components(components())
                    .add_files(files())
            };
            self.respond(|| {
                if replaces {
                    Response::UpdateMessage(data())
                } else {
                    Response::Message(data().ephemeral(is_private))
                }
            })
            .await?;
        } else if self.state == State::Placeholder || replaces {
            // An edit takes no default for mentions, and keeps old attachments unless it lists the new ones.
            let edit = || {
                let attachments = files().into_iter().fold(
                    serenity::EditAttachments::new(),
                    serenity::EditAttachments::add,
                );
                let edit = serenity::EditInteractionResponse::new()
                    .embeds(embeds())
                    .components(components());
                edit.attachments(attachments)
                    .allowed_mentions(serenity::CreateAllowedMentions::new())
            };
            persistently(|| edit().execute(self.http, self.token)).await?;
        } else {
            let next = || {
                serenity::CreateInteractionResponseFollowup::new()
                    .embeds(embeds())
                    .components(components())
                    .add_files(files())
            };
            persistently(|| {
                next()
                    .ephemeral(is_private)
                    .execute(self.http, (None, self.token))
            })
            .await?;
        }
        self.state = State::Acknowledged;
        if outgrows_placeholder
            && let Err(error) = self
                .http
                .delete_original_interaction_response(self.token)
                .await
        {
            tracing::warn!(%error, status = status(&error), "could not remove a placeholder");
        }
        Ok(())
    }
}
