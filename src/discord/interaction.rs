//! One interaction, from whoever made it to the reply.

use std::{
    collections::VecDeque,
    sync::{Mutex, PoisonError},
    time::{Duration, Instant},
};

use poise::serenity_prelude as serenity;

use super::{
    Bot,
    delivery::{Delivery, Source},
};
use crate::{
    access::{Actor, Home},
    commands::Occasion,
    present::{Message, Reply},
    request::{Lens, Request},
};

/// Half of Discord's three seconds: the rest is for the network.
const DEFER_AFTER: Duration = Duration::from_millis(1_500);

/// What commands, clicks and forms have in common.
pub struct Envelope<'a> {
    pub id: serenity::InteractionId,
    pub token: &'a str,
    pub guild: Option<serenity::GuildId>,
    pub channel_id: serenity::ChannelId,
    pub channel: Option<&'a serenity::PartialChannel>,
    pub user: &'a serenity::User,
    pub member: Option<&'a serenity::Member>,
    pub source: Source<'a>,
}

/// serenity's three kinds of interaction have these fields alike, and no trait for them.
macro_rules! envelope {
    ($interaction:expr, $member:expr, $source:expr) => {
        $crate::discord::interaction::Envelope {
            id: $interaction.id,
            token: &$interaction.token,
            guild: $interaction.guild_id,
            channel_id: $interaction.channel_id,
            channel: $interaction.channel.as_ref(),
            user: &$interaction.user,
            member: $member,
            source: $source,
        }
    };
}
pub(super) use envelope;

impl<'a> From<&'a serenity::CommandInteraction> for Envelope<'a> {
    fn from(command: &'a serenity::CommandInteraction) -> Self {
        envelope!(command, command.member.as_deref(), Source::Command)
    }
}

impl Envelope<'_> {
    pub fn actor(&self) -> Actor {
        use serenity::ChannelType::{NewsThread, PrivateThread, PublicThread};
        let thread = self
            .channel
            .filter(|channel| matches!(channel.kind, PublicThread | PrivateThread | NewsThread));
        let permissions = self
            .member
            .and_then(|member| member.permissions)
            .unwrap_or_default();
        Actor {
            home: self
                .guild
                .map_or(Home::Direct(self.user.id.get()), |guild| {
                    Home::Server(guild.get())
                }),
            channel: thread
                .and_then(|thread| thread.parent_id)
                .unwrap_or(self.channel_id)
                .get(),
            user: self.user.id.get(),
            name: self
                .member
                .map_or_else(|| self.user.display_name(), serenity::Member::display_name)
                .to_owned(),
            roles: self
                .member
                .iter()
                .flat_map(|member| &member.roles)
                .map(|role| role.get())
                .collect(),
            manages: self.guild.is_none()
                || permissions.manage_guild()
                || permissions.administrator(),
        }
    }

    pub async fn refuse(&self, bot: &Bot, text: &str) {
        let delivery = Delivery::new(bot, self.id, self.token, self.source);
        Box::pin(delivery.deliver(Message::refusal(text).into())).await;
    }

    pub async fn answer(&self, bot: &Bot, request: Request) {
        let _in_progress = bot.in_progress.token();
        // A resumed gateway can deliver an event again.
        if !bot.recent.is_new(self.id.get(), String::new()) {
            return;
        }
        if let (Request::See(_, _, Lens::Share), Some(card)) = (&request, self.source.card())
            && !bot.recent.is_new(card.id.get(), request.id())
        {
            return self.refuse(bot, "That has just been shared.").await;
        }
        let actor = self.actor();
        let occasion = Occasion {
            card: self.source.card().map(|card| card.id.get()),
            ..Occasion::now()
        };
        let mut delivery = Delivery::new(bot, self.id, self.token, self.source);
        let mut handling = Box::pin(async {
            let reply = bot.app.handle(&actor, &request, occasion).await;
            // An export takes several times its size in memory while it is sent, so a server sends one at a time.
            let turn = match &reply {
                Reply::Message(message) if !message.files.is_empty() => {
                    Some(bot.exports.turn(actor.home).await)
                }
                _ => None,
            };
            (reply, turn)
        });
        let (reply, _turn) = match tokio::time::timeout(DEFER_AFTER, &mut handling).await {
            Ok(handled) => handled,
            // The handler must go on meanwhile: it may hold the write lock.
            Err(_) => tokio::join!(handling, delivery.defer()).0,
        };
        Box::pin(delivery.deliver(reply)).await;
    }
}

/// What was seen in the last few seconds.
#[derive(Default)]
pub struct Recent {
    seen: Mutex<VecDeque<(Instant, u64, String)>>,
}

impl Recent {
    const SPAN: Duration = Duration::from_secs(10);
    const MOST: usize = 4_096;

    fn is_new(&self, id: u64, detail: String) -> bool {
        let mut seen = self.seen.lock().unwrap_or_else(PoisonError::into_inner);
        let now = Instant::now();
        let expired = seen
            .partition_point(|(at, ..)| now - *at > Self::SPAN)
            .max(seen.len().saturating_sub(Self::MOST));
        seen.drain(..expired);
        let is_new = seen
            .iter()
            .all(|(_, other, its)| *other != id || *its != detail);
        seen.extend(is_new.then_some((now, id, detail)));
        is_new
    }
}
