//! The bot's application at Discord: finding it, and registering its commands.
//!
//! Only the fields that are used are read. serenity's models refuse some answers that Discord may give.

use poise::serenity_prelude as serenity;
use serde::Deserialize;
use serenity::{ApplicationId, LightMethod, Request, Route};

use super::{Error, catalog, mentions::Mentions};

#[derive(Deserialize)]
struct Application {
    id: ApplicationId,
    interactions_endpoint_url: Option<String>,
}

#[derive(Deserialize)]
struct Registered {
    id: serenity::CommandId,
    name: String,
}

/// The id of the application that the token belongs to, provided that its interactions come by the gateway.
pub async fn identify(http: &serenity::Http) -> Result<ApplicationId, Error> {
    let request = Request::new(Route::Oauth2ApplicationCurrent, LightMethod::Get);
    let application: Application = http.fire(request).await?;
    match application.interactions_endpoint_url.as_deref() {
        None | Some("") => Ok(application.id),
        Some(_) => Err(Error::InteractionsEndpoint),
    }
}

/// Replaces the application's commands with ours, and learns how to mention each.
pub async fn register(
    http: &serenity::Http,
    application_id: ApplicationId,
) -> Result<Mentions, Error> {
    let body = serde_json::to_vec(&catalog::registration()).map_err(serenity::Error::from)?;
    let request = Request::new(Route::Commands { application_id }, LightMethod::Put);
    let registered: Vec<Registered> = http.fire(request.body(Some(body))).await?;
    let commands = catalog::catalog().commands.into_iter();
    let with_ids = commands.filter_map(|command| {
        // A subcommand goes by the id of its group.
        let top = command.name.split(' ').next()?;
        let id = registered.iter().find(|it| it.name == top)?.id;
        Some((command.name, id))
    });
    Ok(Mentions::new(with_ids))
}

pub fn invite_link(id: ApplicationId) -> String {
    // Interaction replies need no permission of the bot's own.
    format!(
        "https://discord.com/oauth2/authorize?client_id={id}&scope=bot+applications.commands&permissions=0"
    )
}
