//! Watching one shard: when to connect again, and when to give up.

use std::{convert::Infallible, time::Duration};

use tokio::time::{Instant, sleep_until, timeout_at};

use super::{
    Directions, Error, PATIENCE,
    logins::Logins,
    report::{Report, Reports},
};

/// After this long offline the program exits, so that its supervisor can start it afresh.
const LONGEST_OUTAGE: Duration = Duration::from_mins(5);
const FIRST_PAUSE: Duration = Duration::from_secs(1);
/// A connection that stays up for as long starts the pauses over.
const LONGEST_PAUSE: Duration = Duration::from_mins(1);
/// serenity tries again to resume with no pause at all.
const MOST_RESUMES: u8 = 3;

#[derive(Clone, Copy)]
enum Status {
    OnlineSince(Instant),
    OfflineSince(Instant),
}

/// One shard's record across its connections.
pub struct Watch {
    shard: u32,
    status: Status,
    pause: Duration,
}

impl Watch {
    pub fn new(shard: u32) -> Self {
        Self {
            shard,
            status: Status::OfflineSince(Instant::now()),
            pause: FIRST_PAUSE,
        }
    }

    /// Connects again and again, until that is of no use.
    pub async fn keep_online(
        mut self,
        logins: &Logins<impl AsyncFn() -> Result<Directions, Error>>,
        connect: impl Fn(String) -> Reports,
    ) -> Result<Infallible, Error> {
        let shard = self.shard;
        loop {
            let cause = match logins.take_turn().await {
                Ok(turn) => {
                    // Waiting for a turn is no outage: after a restart the wait would only begin again.
                    self.status = Status::OfflineSince(self.go_offline() + turn.held_for);
                    self.follow(connect(turn.url)).await?
                }
                Err(Error::Discord(cause)) => cause,
                Err(error) => return Err(error),
            };
            tracing::warn!(shard, cause, "offline");
            let give_up = self.go_offline() + LONGEST_OUTAGE;
            let retry = Instant::now() + self.pause;
            sleep_until(retry.min(give_up)).await;
            if give_up <= retry {
                return Err(Error::Offline { shard, cause });
            }
            self.pause = LONGEST_PAUSE.min(self.pause * 2);
        }
    }

    /// Follows a connection for as long as it is worth keeping, and returns why it no longer is.
    async fn follow(&mut self, mut reports: Reports) -> Result<String, Error> {
        let mut deadline = Some(Instant::now() + PATIENCE);
        let mut resumes = 0;
        let mut trouble = None;
        let ending = loop {
            let report = match deadline {
                Some(deadline) => timeout_at(deadline, reports.recv()).await,
                None => Ok(reports.recv().await),
            };
            match report {
                Ok(Some(Report::Online)) => {
                    tracing::info!(shard = self.shard, "online");
                    self.status = Status::OnlineSince(Instant::now());
                    deadline = None;
                    resumes = 0;
                    trouble = None;
                }
                Ok(Some(Report::Resuming)) if resumes < MOST_RESUMES => {
                    self.go_offline();
                    deadline.get_or_insert(Instant::now() + PATIENCE);
                    resumes += 1;
                }
                Ok(Some(Report::Resuming)) => break "the session could not be resumed",
                Ok(Some(Report::Trouble(text))) => trouble = Some(text),
                Ok(Some(Report::Closed(closure))) => return closure.verdict(),
                Ok(Some(Report::Ended) | None) => break "the connection to the gateway failed",
                Err(_) => break "the gateway's handshake timed out",
            }
        };
        Ok(match trouble {
            Some(trouble) => format!("{ending}: {trouble}"),
            None => ending.to_owned(),
        })
    }

    /// Returns when the outage began.
    fn go_offline(&mut self) -> Instant {
        match self.status {
            Status::OfflineSince(since) => since,
            Status::OnlineSince(since) => {
                if since.elapsed() >= LONGEST_PAUSE {
                    self.pause = FIRST_PAUSE;
                }
                let now = Instant::now();
                self.status = Status::OfflineSince(now);
                now
            }
        }
    }
}
