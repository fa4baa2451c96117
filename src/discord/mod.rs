//! The Discord front end: connecting, and stopping cleanly.

mod catalog;
mod declarations;
mod delivery;
mod download;
mod events;
mod interaction;
mod render;

use std::{net::IpAddr, sync::Arc, time::Duration};

use poise::serenity_prelude as serenity;
use reqwest::Url;
use tokio_util::task::TaskTracker;

pub use self::catalog::catalog;
use crate::commands::App;

/// How long a stop waits for the requests in progress.
const DRAIN: Duration = Duration::from_secs(25);

#[derive(clap::Args)]
pub struct Settings {
    /// The bot's token. Prefer the environment or .env: other users can see a flag
    #[arg(long = "discord-token", env = "DISCORD_TOKEN", hide_env_values = true)]
    token: Option<String>,
    /// For tests: a server on loopback to use in place of Discord
    #[arg(long = "discord-api-url", env = "DISCORD_API_URL")]
    api_url: Option<Url>,
}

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
    // serenity's own wording never includes a URL, and so never a token. Its sources do.
    #[error("Discord could not be reached, or refused: {0}")]
    Discord(String),
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

impl From<serenity::Error> for Error {
    fn from(error: serenity::Error) -> Self {
        match &error {
            serenity::Error::Gateway(serenity::GatewayError::InvalidAuthentication) => {
                Self::BadToken
            }
            _ if delivery::status(&error) == Some(401) => Self::BadToken,
            _ => Self::Discord(error.to_string()),
        }
    }
}

/// What every handler shares.
struct Bot {
    app: App,
    downloader: download::Downloader,
    recent: interaction::Recent,
    picks: interaction::Recent,
    in_progress: TaskTracker,
}

type Context<'a> = poise::ApplicationContext<'a, Arc<Bot>, std::convert::Infallible>;

fn is_loopback(url: &Url) -> bool {
    let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
    host == "localhost"
        || host
            .parse::<IpAddr>()
            .is_ok_and(|address| address.is_loopback())
}

impl Settings {
    fn token(&self) -> Result<&str, Error> {
        match self.token.as_deref().map(str::trim) {
            None | Some("") => Err(Error::NoToken),
            Some(token)
                if !token
                    .trim_start_matches("Bot ")
                    .bytes()
                    .all(|byte| byte.is_ascii_graphic()) =>
            {
                Err(Error::BadToken)
            }
            Some(token) => Ok(token),
        }
    }

    /// Finds what is wrong before anything is opened or created.
    pub fn check(&self) -> Result<(), Error> {
        self.token()?;
        if self.api_url.iter().all(is_loopback) {
            Ok(())
        } else {
            Err(Error::NotLoopback)
        }
    }

    fn web_client(&self) -> Result<reqwest::Client, Error> {
        let builder = reqwest::Client::builder()
            .use_rustls_tls()
            .redirect(reqwest::redirect::Policy::none())
            .connect_timeout(Duration::from_secs(5))
            // Long enough to upload 10 MiB over a slow line.
            .timeout(Duration::from_mins(2));
        let builder = if self.api_url.is_some() {
            builder.no_proxy()
        } else {
            builder
        };
        builder
            .build()
            .map_err(|error| Error::Discord(error.to_string()))
    }

    fn http(&self, web: reqwest::Client) -> Result<serenity::Http, Error> {
        let builder = serenity::HttpBuilder::new(self.token()?)
            .client(web)
            .default_allowed_mentions(serenity::CreateAllowedMentions::new());
        Ok(match &self.api_url {
            // serenity's rate limiter ignores the proxy, and would send the token to Discord itself.
            Some(url) => builder
                .proxy(url.as_str())
                .ratelimiter_disabled(true)
                .build(),
            None => builder.build(),
        })
    }
}

/// Runs the bot until it is told to stop.
pub async fn serve(app: App, settings: &Settings) -> Result<(), Error> {
    let mut stop = std::pin::pin!(stop_signal()?);
    let web = settings.web_client()?;
    let downloader = download::Downloader::new(web.clone(), settings.api_url.clone());
    let bot = Arc::new(Bot {
        app,
        downloader,
        recent: interaction::Recent::new(Duration::from_secs(10)),
        picks: interaction::Recent::new(Duration::MAX),
        in_progress: TaskTracker::new(),
    });
    let (mut client, shards) = tokio::select! {
        connected = connect(bot.clone(), settings, web) => connected?,
        () = &mut stop => return Ok(()),
    };
    let (manager, http) = (client.shard_manager.clone(), client.http.clone());
    let outcome = tokio::select! {
        ended = client.start_shards(shards) => ended.map_err(Error::from),
        () = prune_rate_limits(&http) => Ok(()),
        () = stop => Ok(()),
    };
    // Nothing new comes in once the shards are down. Replies go by HTTP, which still works.
    let _ = tokio::time::timeout(Duration::from_secs(2), manager.shutdown_all()).await;
    bot.in_progress.close();
    if tokio::time::timeout(DRAIN, bot.in_progress.wait())
        .await
        .is_err()
    {
        tracing::warn!(
            requests = bot.in_progress.len(),
            "stopping with requests unanswered"
        );
    }
    outcome
}

/// Registers the commands, and returns a client that is ready to start with the number of shards that Discord asks for.
async fn connect(
    bot: Arc<Bot>,
    settings: &Settings,
    web: reqwest::Client,
) -> Result<(serenity::Client, u32), Error> {
    let http = settings.http(web)?;
    let gateway = http.get_bot_gateway().await?;
    if settings.api_url.is_some() && !gateway.url.parse().is_ok_and(|url| is_loopback(&url)) {
        return Err(Error::NotLoopback);
    }
    let application = http.get_current_application_info().await?.id;
    http.set_application_id(application);
    // Done here and not in poise's setup, after a failure of which the process would stay up and answer nothing.
    http.create_global_commands(&catalog::registration())
        .await?;
    // Interaction replies need no permission of the bot's own.
    println!(
        "Invite: https://discord.com/oauth2/authorize?client_id={application}&scope=bot+applications.commands&permissions=0"
    );
    let options = poise::FrameworkOptions {
        commands: declarations::all(),
        on_error: |error| Box::pin(events::on_error(error)),
        event_handler: |framework, event| Box::pin(events::on_event(framework, event)),
        initialize_owners: false,
        manual_cooldowns: true,
        prefix_options: poise::PrefixFrameworkOptions {
            mention_as_prefix: false,
            ..Default::default()
        },
        ..Default::default()
    };
    let framework = poise::Framework::new(options, |_, _, _| Box::pin(std::future::ready(Ok(bot))));
    let builder = serenity::ClientBuilder::new_with_http(http, serenity::GatewayIntents::GUILDS);
    let client = builder
        .framework(framework)
        .raw_event_handler(events::Unparsed)
        .await?;
    // If serenity's own look-up failed, it fell back to Discord's address.
    *client.ws_url.lock().await = gateway.url;
    Ok((client, gateway.shards.max(1)))
}

/// serenity keeps a bucket for every interaction that it has ever answered.
async fn prune_rate_limits(http: &serenity::Http) {
    loop {
        tokio::time::sleep(Duration::from_secs(30)).await;
        let Some(routes) = http.ratelimiter.as_ref().map(serenity::Ratelimiter::routes) else {
            continue;
        };
        let is_spent = |limit: &serenity::Ratelimit| {
            limit
                .reset()
                .is_none_or(|reset| reset < std::time::SystemTime::now())
        };
        routes.write().await.retain(|_, bucket| {
            Arc::strong_count(bucket) > 1 || !bucket.try_lock().is_ok_and(|limit| is_spent(&limit))
        });
    }
}

/// Starts listening at once, so that a signal during start-up is not missed.
#[cfg(unix)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) = (
        signal(SignalKind::terminate())?,
        signal(SignalKind::interrupt())?,
    );
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { interrupt.recv().await.unwrap_or_default() })
}
