//! The token, and whether to talk to Discord or to a stand-in on loopback.

use std::{net::IpAddr, time::Duration};

use poise::serenity_prelude as serenity;
use reqwest::Url;

use super::Error;

/// The options of `serve`.
#[derive(clap::Args)]
pub struct Settings {
    /// The bot's token. Prefer the environment or .env: other users can see a flag
    #[arg(long = "discord-token", env = "DISCORD_TOKEN", hide_env_values = true)]
    token: Option<String>,
    /// For tests: a server on loopback to use in place of Discord
    // Text, because clap would quote a value that it cannot parse, and a mangled one may hold the token.
    #[arg(
        long = "discord-api-url",
        env = "DISCORD_API_URL",
        hide_env_values = true
    )]
    api_url: Option<String>,
}

/// Docker's `--env-file` passes a value's quotes on.
fn unquoted(value: &str) -> &str {
    value.trim().trim_matches(['"', '\''])
}

fn on_loopback(address: &str) -> Result<Url, Error> {
    let url = Url::parse(address).map_err(|_| Error::NotLoopback)?;
    let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
    if host == "localhost" || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback()) {
        Ok(url)
    } else {
        Err(Error::NotLoopback)
    }
}

impl Settings {
    /// Finds what is wrong before anything is opened or created.
    pub fn check(&self) -> Result<(), Error> {
        self.token()?;
        self.stand_in()?;
        Ok(())
    }

    fn token(&self) -> Result<&str, Error> {
        let token = unquoted(self.token.as_deref().unwrap_or_default());
        let bare = token.trim_start_matches("Bot ");
        if bare.is_empty() {
            Err(Error::NoToken)
        } else if bare.bytes().all(|byte| byte.is_ascii_graphic()) {
            Ok(token)
        } else {
            Err(Error::BadToken)
        }
    }

    /// The server that takes Discord's place, if there is one.
    pub(super) fn stand_in(&self) -> Result<Option<Url>, Error> {
        let address = self.api_url.as_deref().map(unquoted);
        address.map(on_loopback).transpose()
    }

    /// Refuses a stand-in's gateway unless it is on loopback too.
    pub(super) fn check_gateway(&self, address: &str) -> Result<(), Error> {
        if self.api_url.is_some() {
            on_loopback(address)?;
        }
        Ok(())
    }

    pub(super) fn web_client(&self) -> Result<reqwest::Client, Error> {
        let mut builder = reqwest::Client::builder()
            .use_rustls_tls()
            .redirect(reqwest::redirect::Policy::none())
            .connect_timeout(Duration::from_secs(5))
            // Long enough to upload 10 MiB over a slow line.
            .timeout(Duration::from_mins(2));
        if self.api_url.is_some() {
            builder = builder.no_proxy();
        }
        builder
            .build()
            .map_err(|error| Error::Discord(error.to_string()))
    }

    pub(super) fn http(&self, web: reqwest::Client) -> Result<serenity::Http, Error> {
        let mut builder = serenity::HttpBuilder::new(self.token()?)
            .client(web)
            .default_allowed_mentions(serenity::CreateAllowedMentions::new());
        if let Some(url) = self.stand_in()? {
            // serenity's rate limiter ignores the proxy, and would send the token to Discord itself.
            builder = builder.proxy(url.as_str()).ratelimiter_disabled(true);
        }
        Ok(builder.build())
    }
}
