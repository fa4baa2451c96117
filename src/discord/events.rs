//! What poise does not route: clicks, forms, servers coming and going, and its own failures.

use std::{convert::Infallible, sync::Arc};

use poise::serenity_prelude as serenity;
use serenity::{FullEvent, Interaction};

use super::{
    Bot,
    interaction::{Envelope, envelope},
};
use crate::{commands::Occasion, request::Request};

async fn act(envelope: Envelope<'_>, bot: &Bot, http: &serenity::Http, request: Option<Request>) {
    match request {
        Some(request) => envelope.answer(bot, http, request).await,
        None => {
            envelope
                .refuse(
                    http,
                    "That button is from another version of me. Run its command again.",
                )
                .await;
        }
    }
}

pub async fn on_event(
    framework: poise::FrameworkContext<'_, Arc<Bot>, Infallible>,
    event: &FullEvent,
) -> Result<(), Infallible> {
    let (bot, http, now) = (
        framework.user_data,
        &framework.serenity_context.http,
        || Occasion::now().unix_time,
    );
    let store = bot.app.store();
    let recorded = match event {
        FullEvent::InteractionCreate {
            interaction: Interaction::Component(click),
        } => {
            let id = match &click.data.kind {
                serenity::ComponentInteractionDataKind::StringSelect { values } => values.first(),
                _ => Some(&click.data.custom_id),
            };
            let request = id.and_then(|id| Request::from_id(id, None));
            Box::pin(act(
                envelope!(click, click.member.as_ref(), Some(&click.message)),
                bot,
                http,
                request,
            ))
            .await;
            Ok(())
        }
        FullEvent::InteractionCreate {
            interaction: Interaction::Modal(form),
        } => {
            let text = form
                .data
                .components
                .iter()
                .flat_map(|row| &row.components)
                .find_map(|component| match component {
                    serenity::ActionRowComponent::InputText(input) => input.value.as_deref(),
                    _ => None,
                });
            let request = Request::from_id(&form.data.custom_id, text);
            Box::pin(act(
                envelope!(form, form.member.as_ref(), form.message.as_deref()),
                bot,
                http,
                request,
            ))
            .await;
            Ok(())
        }
        FullEvent::Ready {
            data_about_bot: ready,
        } => {
            let shard = ready
                .shard
                .map_or((0, 1), |shard| (shard.id.0, shard.total));
            let servers: Vec<_> = ready.guilds.iter().map(|guild| guild.id.get()).collect();
            tracing::info!(shard = shard.0, servers = servers.len(), "online");
            store.roll_call(shard, &servers, now()).await
        }
        FullEvent::GuildCreate { guild, .. } => store.set_left(guild.id.get(), None).await,
        // With `unavailable` it is an outage, not a removal.
        FullEvent::GuildDelete { incomplete, .. } if !incomplete.unavailable => {
            store.set_left(incomplete.id.get(), Some(now())).await
        }
        _ => Ok(()),
    };
    recorded.unwrap_or_else(
        |error| tracing::error!(%error, "could not record which servers the bot is in"),
    );
    Ok(())
}

/// poise's own handler would show users raw errors, and leave some without a reply.
pub async fn on_error(error: poise::FrameworkError<'_, Arc<Bot>, Infallible>) {
    let (interaction, text) = match &error {
        poise::FrameworkError::UnknownInteraction { interaction, .. } => (
            *interaction,
            "That command has changed. Please type it again.",
        ),
        poise::FrameworkError::CommandStructureMismatch { ctx, .. } => (
            ctx.interaction,
            "That command has changed. Please type it again.",
        ),
        _ => match error.ctx() {
            Some(poise::Context::Application(ctx))
                if ctx.interaction_type == poise::CommandInteractionType::Command =>
            {
                (ctx.interaction, "Sorry, that failed on my side.")
            }
            _ => return tracing::error!("the framework failed outside a command"),
        },
    };
    tracing::warn!(
        command = interaction.data.name,
        "a command did not reach its handler"
    );
    Envelope::from(interaction)
        .refuse(&error.serenity_context().http, text)
        .await;
}

/// serenity drops an event that it cannot parse, with no more than a debug line.
pub struct Unparsed;

#[serenity::async_trait]
impl serenity::RawEventHandler for Unparsed {
    async fn raw_event(&self, _: serenity::Context, event: serenity::Event) {
        if let serenity::Event::Unknown(unknown) = event
            && matches!(unknown.kind.as_str(), "READY" | "INTERACTION_CREATE")
        {
            tracing::error!(
                kind = unknown.kind,
                "an event could not be parsed; Discord may have changed its form"
            );
        }
    }
}
