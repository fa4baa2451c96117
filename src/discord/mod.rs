//! The Discord front end: starting, and stopping cleanly.

mod application;
mod catalog;
mod declarations;
mod delivery;
mod download;
mod error;
mod events;
mod gateway;
mod interaction;
mod mentions;
mod render;
mod repair;
mod rest;
mod settings;
mod stop;
mod uplink;

use std::{sync::Arc, time::Duration};

use poise::serenity_prelude as serenity;
use tokio_util::task::TaskTracker;

pub use self::{catalog::catalog, error::Error, settings::Settings};
use crate::{commands::App, queue::Queue};

/// How long a stop waits for the requests in progress.
const DRAIN: Duration = Duration::from_secs(25);

/// What every handler shares.
struct Bot {
    app: App,
    id: serenity::ApplicationId,
    http: Arc<serenity::Http>,
    mentions: mentions::Mentions,
    uplink: uplink::Uplink,
    /// The exports being uploaded.
    exports: Queue,
    downloader: download::Downloader,
    recent: interaction::Recent,
    in_progress: TaskTracker,
}

type Context<'a> = poise::ApplicationContext<'a, Arc<Bot>, std::convert::Infallible>;

impl Bot {
    /// Finds the application, and registers its commands.
    async fn start(app: App, settings: &Settings) -> Result<Self, Error> {
        let web = settings.web_client()?;
        let http = settings.http(web.clone())?;
        let id = application::identify(&http).await?;
        http.set_application_id(id);
        let mentions = application::register(&http, id).await?;
        Ok(Self {
            app,
            id,
            http: Arc::new(http),
            mentions,
            uplink: uplink::Uplink::default(),
            exports: Queue::new(1, 3),
            downloader: download::Downloader::new(web, settings.stand_in()?),
            recent: interaction::Recent::default(),
            in_progress: TaskTracker::new(),
        })
    }

    async fn drain(&self) {
        self.in_progress.close();
        let drained = tokio::time::timeout(DRAIN, self.in_progress.wait()).await;
        if drained.is_err() {
            let requests = self.in_progress.len();
            tracing::warn!(requests, "stopping with requests unanswered");
        }
    }
}

/// Runs the bot until it is told to stop, or cannot stay online.
pub async fn serve(app: App, settings: &Settings) -> Result<(), Error> {
    let mut stop = std::pin::pin!(stop::signal()?);
    let bot = tokio::select! {
        started = Bot::start(app, settings) => Arc::new(started?),
        () = &mut stop => return Ok(()),
    };
    println!("Invite: {}", application::invite_link(bot.id));
    let outcome = tokio::select! {
        Err(error) = gateway::stay_online(&bot, settings) => Err(error),
        () = rest::prune_rate_limits(&bot.http) => Ok(()),
        () = stop => Ok(()),
    };
    // The shards are logging off, so nothing new comes in. Replies go by HTTP, which still works.
    bot.drain().await;
    outcome
}
