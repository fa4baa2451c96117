//! Staying connected to Discord's gateway.
//!
//! serenity speaks the protocol, and resumes a session that drops. Its client would also log in again without limit
//! and wait on a handshake for ever, so here the shards are started and watched without it.

mod connection;
mod logins;
mod report;
#[cfg(test)]
mod tests;
mod watch;

use std::{convert::Infallible, sync::Arc, time::Duration};

use poise::serenity_prelude as serenity;
use serde::Deserialize;

use self::{
    connection::Connector,
    logins::{Allowance, Logins},
    watch::Watch,
};
use super::{Bot, Error, Settings};

/// How long Discord has to answer a request, a login or a resume.
const PATIENCE: Duration = Duration::from_secs(15);

/// Discord's answer to `GET /gateway/bot`.
#[derive(Deserialize)]
struct Directions {
    url: String,
    shards: u32,
    #[serde(rename = "session_start_limit")]
    allowance: Allowance,
}

async fn ask_directions(http: &serenity::Http, settings: &Settings) -> Result<Directions, Error> {
    let request = serenity::Request::new(serenity::Route::GatewayBot, serenity::LightMethod::Get);
    let Ok(answer) = tokio::time::timeout(PATIENCE, http.fire::<Directions>(request)).await else {
        return Err(Error::Discord("it did not answer in time".to_owned()));
    };
    let directions = answer?;
    settings.check_gateway(&directions.url)?;
    Ok(directions)
}

/// Runs every shard until one cannot go on. When this is dropped, they log off.
pub async fn stay_online(bot: &Arc<Bot>, settings: &Settings) -> Result<Infallible, Error> {
    let ask = async || ask_directions(&bot.http, settings).await;
    let total = ask().await?.shards.max(1);
    let logins = Logins::new(ask);
    let connector = Connector::new(bot.clone()).await;
    let watches = (0..total).map(|shard| {
        let info = serenity::ShardInfo {
            id: serenity::ShardId(shard),
            total,
        };
        let connector = &connector;
        let connect = move |url| connector.connect(info, url);
        Box::pin(Watch::new(shard).keep_online(&logins, connect))
    });
    let (first_to_end, ..) = futures_util::future::select_all(watches).await;
    first_to_end
}
