//! Spacing out logins. Discord resets the token of a bot that logs in more than 1,000 times in a day.
//!
//! The count is Discord's own, asked for before every login, so it holds however often the program is restarted.

use std::time::Duration;

use serde::Deserialize;
use tokio::{
    sync::Mutex,
    time::{Instant, sleep, sleep_until},
};

use super::{Directions, Error};

/// Discord takes one login in five seconds.
const GAP: Duration = Duration::from_millis(5_500);
/// At this pace a day has 288 logins.
const SLOW_GAP: Duration = Duration::from_mins(5);

/// What is left of the day's logins.
#[derive(Clone, Copy, Deserialize)]
pub struct Allowance {
    pub total: u32,
    pub remaining: u32,
    #[serde(rename = "reset_after")]
    pub reset_after_ms: u64,
}

impl Allowance {
    /// The first fifth is free, the last tenth is never used, and those between go slowly.
    fn delay(self) -> Option<Duration> {
        let until_reset = Duration::from_millis(self.reset_after_ms) + GAP;
        if self.remaining <= self.total / 10 {
            Some(until_reset)
        } else if self.remaining <= self.total - self.total / 5 {
            Some(until_reset.min(SLOW_GAP))
        } else {
            None
        }
    }
}

/// Leave to log in once.
pub struct Turn {
    pub url: String,
    /// How long it waited for other shards and for the allowance.
    pub held_for: Duration,
}

/// The queue in which all shards wait to log in.
pub struct Logins<Ask> {
    ask: Ask,
    not_before: Mutex<Instant>,
}

impl<Ask: AsyncFn() -> Result<Directions, Error>> Logins<Ask> {
    pub fn new(ask: Ask) -> Self {
        Self {
            ask,
            not_before: Mutex::new(Instant::now()),
        }
    }

    pub async fn take_turn(&self) -> Result<Turn, Error> {
        let joined = Instant::now();
        let mut not_before = self.not_before.lock().await;
        let mut held_for = joined.elapsed();
        sleep_until(*not_before).await;
        let Directions { url, allowance, .. } = (self.ask)().await?;
        if let Some(delay) = allowance.delay() {
            tracing::warn!(
                remaining = allowance.remaining,
                total = allowance.total,
                seconds = delay.as_secs(),
                "waiting to log in, to stay clear of Discord's daily limit on logins"
            );
            sleep(delay).await;
            held_for += delay;
        }
        *not_before = Instant::now() + GAP;
        Ok(Turn { url, held_for })
    }
}
