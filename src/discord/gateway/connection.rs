//! One login's connection, run by serenity's shard runner.
//!
//! After some ways of closing, the runner loops on its dead socket and never yields. So it has a thread of its own, and
//! is sent pings: one that it cannot write makes it return.

use std::{sync::Arc, time::Duration};

use poise::serenity_prelude as serenity;
use serenity::{Event, ShardInfo, ShardMessenger, ShardRunnerMessage};
use tokio::{
    runtime::Handle,
    sync::{Mutex, OwnedMutexGuard, mpsc},
};
use tokio_util::task::AbortOnDropHandle;

use super::report::{self, Report, Reporter, Reports};
use crate::discord::{Bot, events::Events, rest};

const INTENTS: serenity::GatewayIntents = serenity::GatewayIntents::GUILDS;
const STATUS: &str = "Type /help to begin";
const PING_EVERY: Duration = Duration::from_secs(5);
/// The runner looks for messages twice a second.
const LOG_OFF: Duration = Duration::from_secs(2);

/// What all connections share.
#[derive(Clone)]
pub struct Connector {
    bot: Arc<Bot>,
    events: Arc<Events>,
    /// A runner must have a manager, which it asks to log in again as it ends.
    manager: Arc<serenity::ShardManager>,
    /// The manager waits on this lock for an address, and so never does.
    _withheld_address: Arc<OwnedMutexGuard<String>>,
}

impl Connector {
    pub async fn new(bot: Arc<Bot>) -> Self {
        let address = Arc::new(Mutex::new(String::new()));
        let withheld = address.clone().lock_owned().await;
        let (manager, _) = serenity::ShardManager::new(serenity::ShardManagerOptions {
            data: Arc::default(),
            event_handlers: Vec::new(),
            raw_event_handlers: Vec::new(),
            framework: Arc::default(),
            shard_index: 0,
            shard_init: 0,
            shard_total: 0,
            ws_url: address,
            http: bot.http.clone(),
            intents: INTENTS,
            presence: None,
        });
        Self {
            events: Arc::new(Events::new(bot.clone(), manager.clone())),
            bot,
            manager,
            _withheld_address: Arc::new(withheld),
        }
    }

    /// Logs in once, and stays connected while the reports are wanted.
    pub fn connect(&self, shard: ShardInfo, url: String) -> Reports {
        let (reporter, reports) = mpsc::unbounded_channel();
        let connector = self.clone();
        let runtime = Handle::current();
        let in_progress = self.bot.in_progress.token();
        std::thread::spawn(move || {
            let _in_progress = in_progress;
            let _listening = tracing::subscriber::set_default(report::listener(reporter.clone()));
            if let Err(error) = runtime.block_on(connector.run(shard, url, &reporter)) {
                let _ = reporter.send(Report::Trouble(rest::cause(&error)));
            }
            let _ = reporter.send(Report::Ended);
        });
        reports
    }

    async fn run(&self, info: ShardInfo, url: String, reporter: &Reporter) -> serenity::Result<()> {
        let presence = serenity::PresenceData {
            activity: Some(serenity::ActivityData::custom(STATUS)),
            status: serenity::OnlineStatus::Online,
        };
        let url = Arc::new(Mutex::new(url));
        let token = self.bot.http.token();
        let shard = tokio::select! {
            opened = serenity::Shard::new(url, token, info, INTENTS, Some(presence)) => opened?,
            () = reporter.closed() => return Ok(()),
        };
        let mut runner = serenity::ShardRunner::new(serenity::ShardRunnerOptions {
            data: Arc::default(),
            event_handlers: Vec::new(),
            raw_event_handlers: vec![self.events.clone()],
            framework: None,
            manager: self.manager.clone(),
            shard,
            http: self.bot.http.clone(),
        });
        let messenger = ShardMessenger::new(&runner);
        messenger.add_collector(report_logins(reporter.clone()));
        let tending = tokio::spawn(tend(messenger, info.id, reporter.clone()));
        tokio::select! {
            ended = runner.run() => ended,
            _ = AbortOnDropHandle::new(tending) => Ok(()),
        }
    }
}

/// A collector, because unlike a handler it is called in step with the log.
fn report_logins(reporter: Reporter) -> serenity::CollectorCallback {
    serenity::CollectorCallback(Box::new(move |event| {
        let is_login = match event {
            Event::Ready(_) | Event::Resumed(_) => true,
            Event::Unknown(event) => matches!(event.kind.as_str(), "READY" | "RESUMED"),
            _ => false,
        };
        !is_login || reporter.send(Report::Online).is_ok()
    }))
}

/// Pings the socket while the reports are wanted, and then logs off.
async fn tend(messenger: ShardMessenger, shard: serenity::ShardId, reporter: Reporter) {
    while !reporter.is_closed() {
        let _ = tokio::time::timeout(PING_EVERY, reporter.closed()).await;
        // The last ping matters most: on a dead socket, logging off would loop for ever.
        messenger.websocket_message(tungstenite::Message::Ping(Vec::new()));
    }
    messenger.send_to_shard(ShardRunnerMessage::Shutdown(shard, 1_000));
    tokio::time::sleep(LOG_OFF).await;
}
