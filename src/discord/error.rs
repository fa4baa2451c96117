//! Why the bot cannot run, in words that its host can act on.

use poise::serenity_prelude as serenity;

use super::rest;

/// What ends `serve`.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "DISCORD_TOKEN is not set. Copy the token from the Bot page of your application in Discord's developer portal."
    )]
    NoToken,
    #[error(
        "Discord did not accept DISCORD_TOKEN. Reset the token in the developer portal, and copy it whole."
    )]
    BadToken,
    #[error(
        "DISCORD_API_URL, and the gateway that it names, must be on this machine's loopback address."
    )]
    NotLoopback,
    #[error(
        "Discord sends this application's commands to a web address, so the bot would get none. Clear Interactions Endpoint URL on the General Information page in the developer portal."
    )]
    InteractionsEndpoint,
    #[error("Discord could not be reached, or refused: {0}")]
    Discord(String),
    #[error("Discord closed the gateway with code {code}: {advice}")]
    Dismissed { code: u16, advice: &'static str },
    #[error("Shard {shard} has been offline for five minutes. The last cause: {cause}")]
    Offline { shard: u32, cause: String },
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

impl From<serenity::Error> for Error {
    fn from(error: serenity::Error) -> Self {
        match rest::status(&error) {
            Some(401) => Self::BadToken,
            _ => Self::Discord(rest::cause(&error)),
        }
    }
}
