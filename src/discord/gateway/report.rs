//! What a connection tells its watch.
//!
//! serenity says why a socket closed, and that it is resuming, only in its log. So that is where we listen. Its
//! version is pinned, and `tests/suite/online.rs` fails if these phrases change.

use std::fmt::Debug;

use tokio::sync::mpsc;
use tracing::{Event, Level, Metadata, Subscriber, field::Field};
use tracing_subscriber::{Layer, filter, layer, prelude::*};

use super::Error;
use crate::model::text;

/// Dropping this ends the connection.
pub type Reports = mpsc::UnboundedReceiver<Report>;
/// The connection's own end.
pub type Reporter = mpsc::UnboundedSender<Report>;

/// One step in a connection's life.
#[derive(Clone, Debug)]
pub enum Report {
    /// Logged in, or resumed.
    Online,
    Resuming,
    /// Something that may explain an ending.
    Trouble(String),
    Closed(Closure),
    Ended,
}

/// The close codes after which a session must not be resumed.
#[derive(Clone, Copy, Debug)]
pub enum Closure {
    NotAuthenticated = 4003,
    BadToken = 4004,
    InvalidShard = 4010,
    ShardingRequired = 4011,
    InvalidVersion = 4012,
    InvalidIntents = 4013,
    DisallowedIntents = 4014,
}

const CLOSURES: [(&str, Closure); 7] = [
    ("(NoAuthentication)", Closure::NotAuthenticated),
    ("(InvalidAuthentication)", Closure::BadToken),
    ("(InvalidShardData)", Closure::InvalidShard),
    ("(OverloadedShard)", Closure::ShardingRequired),
    ("unclean close 4012", Closure::InvalidVersion),
    ("(InvalidGatewayIntents)", Closure::InvalidIntents),
    ("(DisallowedGatewayIntents)", Closure::DisallowedIntents),
];

impl Closure {
    /// A cause for the log if another login may work, or else the error to exit with.
    pub fn verdict(self) -> Result<String, Error> {
        let code = self as u16;
        let advice = match self {
            Self::NotAuthenticated => {
                return Ok(format!("Discord ended the session with code {code}"));
            }
            Self::BadToken => return Err(Error::BadToken),
            Self::InvalidShard => "it refused the shard. Restart the bot to count its shards anew.",
            Self::ShardingRequired => "the bot needs more shards. Restart it to get them.",
            Self::InvalidVersion => "it no longer speaks this version. Upgrade Astrogator.",
            Self::InvalidIntents | Self::DisallowedIntents => {
                "it refused the bot's intents. Upgrade Astrogator."
            }
        };
        Err(Error::Dismissed { code, advice })
    }
}

fn interpret(level: Level, line: &str) -> Option<Report> {
    // Most lines start with the shard in brackets.
    let line = line.split_once("] ").map_or(line, |(_, rest)| rest);
    if let Some((_, closure)) = CLOSURES.iter().find(|(phrase, _)| line.contains(phrase)) {
        return Some(Report::Closed(*closure));
    }
    if line == "Attempting to resume" {
        return Some(Report::Resuming);
    }
    let is_trouble = match level {
        Level::ERROR | Level::WARN => !line.starts_with("Sequence off"),
        _ => line.starts_with("Websocket error") || line == "Received session invalidation",
    };
    is_trouble.then(|| Report::Trouble(text::shorten(line, 200)))
}

struct Listener(Reporter);

impl<S: Subscriber> Layer<S> for Listener {
    fn on_event(&self, event: &Event<'_>, _: layer::Context<'_, S>) {
        event.record(&mut |_: &Field, line: &dyn Debug| {
            if let Some(report) = interpret(*event.metadata().level(), &format!("{line:?}")) {
                let _ = self.0.send(report);
            }
        });
    }
}

/// Takes the log's place for one connection. It hears only the two modules that never quote an event.
pub fn listener(reporter: Reporter) -> impl Subscriber + Send + Sync {
    let is_heard = |metadata: &Metadata<'_>| {
        metadata.is_event()
            && *metadata.level() <= Level::DEBUG
            && matches!(
                metadata.target(),
                "serenity::gateway::shard" | "serenity::gateway::bridge::shard_runner"
            )
    };
    tracing_subscriber::registry()
        .with(Listener(reporter))
        .with(filter::filter_fn(is_heard).with_max_level_hint(Level::DEBUG))
}
