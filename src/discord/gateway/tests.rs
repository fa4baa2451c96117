//! Hours of bad weather, on a paused clock.

use std::{cell::RefCell, time::Duration};

use tokio::{
    sync::mpsc,
    time::{Instant, sleep, timeout},
};

use super::{
    Directions, Error,
    logins::{Allowance, Logins},
    report::{Closure, Report},
    watch::Watch,
};

const DAY: Duration = Duration::from_hours(24);

/// What a connection reports, each after so many seconds. Then it falls silent.
type Script = Vec<(u64, Report)>;

/// A Discord that counts the logins of one day.
struct Discord {
    opened: Instant,
    spent_before: u32,
    /// The second of each login.
    logins: RefCell<Vec<u64>>,
}

impl Discord {
    fn new(spent_before: u32) -> Self {
        Self {
            opened: Instant::now(),
            spent_before,
            logins: RefCell::default(),
        }
    }

    fn seconds(&self) -> u64 {
        self.opened.elapsed().as_secs()
    }

    fn directions(&self) -> Directions {
        let spent = self.spent_before + u32::try_from(self.logins.borrow().len()).unwrap();
        let until_reset = DAY.saturating_sub(self.opened.elapsed());
        Directions {
            url: String::new(),
            shards: 1,
            allowance: Allowance {
                total: 1_000,
                remaining: 1_000 - spent,
                reset_after_ms: until_reset.as_millis().try_into().unwrap(),
            },
        }
    }

    /// Runs a shard until it gives up. The script is chosen by how many logins came before.
    async fn host(&self, script: impl Fn(usize) -> Script) -> Error {
        let logins = Logins::new(async || Ok(self.directions()));
        let connect = |_| {
            let script = script(self.logins.borrow().len());
            self.logins.borrow_mut().push(self.seconds());
            let (reporter, reports) = mpsc::unbounded_channel();
            tokio::spawn(async move {
                for (seconds, report) in script {
                    sleep(Duration::from_secs(seconds)).await;
                    let _ = reporter.send(report);
                }
                reporter.closed().await;
            });
            reports
        };
        let Err(error) = Watch::new(0).keep_online(&logins, connect).await;
        error
    }

    /// The logins of a day in which the shard must never give up.
    async fn host_all_day(&self, script: impl Fn(usize) -> Script) -> Vec<u64> {
        timeout(DAY, self.host(script)).await.unwrap_err();
        self.logins.take()
    }
}

#[tokio::test(start_paused = true)]
async fn five_minutes_of_refusals_end_in_an_error_that_names_the_cause() {
    let discord = Discord::new(0);
    let refusal = vec![(0, Report::Trouble("403".to_owned())), (0, Report::Ended)];
    let error = discord.host(|_| refusal.clone()).await.to_string();
    assert!(error.contains("five minutes") && error.contains("403"));
    assert_eq!(discord.seconds(), 300);
    assert!((5..15).contains(&discord.logins.borrow().len()));
}

#[tokio::test(start_paused = true)]
async fn five_minutes_without_directions_end_in_an_error_too() {
    let started = Instant::now();
    let logins = Logins::new(async || Err(Error::Discord("no route".to_owned())));
    let watch = Watch::new(0).keep_online(&logins, |_| unreachable!());
    assert!(watch.await.unwrap_err().to_string().contains("no route"));
    assert_eq!(started.elapsed().as_secs(), 300);
}

#[tokio::test(start_paused = true)]
async fn an_outage_is_counted_from_the_resume_that_stalled() {
    let discord = Discord::new(0);
    let script = |earlier| match earlier {
        0 => vec![(0, Report::Online), (1_000, Report::Resuming)],
        _ => Vec::new(),
    };
    assert!(discord.host(script).await.to_string().contains("timed out"));
    assert_eq!(discord.logins.borrow()[..2], [0, 1_016]);
    assert!((1_300..=1_315).contains(&discord.seconds()));
}

#[tokio::test(start_paused = true)]
async fn resumes_that_work_cost_no_login() {
    let resume = [(600, Report::Resuming), (1, Report::Online)];
    let mut script = vec![(0, Report::Online)];
    script.extend(resume.into_iter().cycle().take(100));
    assert_eq!(Discord::new(0).host_all_day(|_| script.clone()).await, [0]);
}

#[tokio::test(start_paused = true)]
async fn resumes_that_keep_failing_give_way_to_a_login() {
    let script = |earlier| {
        let mut script = vec![(0, Report::Online)];
        if earlier == 0 {
            script.extend(vec![(0, Report::Resuming); 4]);
        }
        script
    };
    assert_eq!(Discord::new(0).host_all_day(script).await, [0, 5]);
}

#[tokio::test(start_paused = true)]
async fn a_steady_shard_is_back_at_once_however_often_it_has_dropped() {
    let closed = Report::Closed(Closure::NotAuthenticated);
    let script = vec![(0, Report::Online), (3_600, closed)];
    let logins = Discord::new(0).host_all_day(|_| script.clone()).await;
    assert!(logins.windows(2).all(|pair| pair[1] - pair[0] == 3_601));
}

#[tokio::test(start_paused = true)]
async fn a_shard_that_drops_all_day_uses_under_half_of_its_logins() {
    let script = vec![(0, Report::Online), (0, Report::Ended)];
    let logins = Discord::new(0).host_all_day(|_| script.clone()).await;
    assert!((300..500).contains(&logins.len()), "{}", logins.len());
}

#[tokio::test(start_paused = true)]
async fn a_program_restarted_at_once_all_day_uses_under_half_of_its_logins() {
    let discord = Discord::new(0);
    let supervisor = async {
        loop {
            let script = |_| vec![(0, Report::Closed(Closure::InvalidShard))];
            discord.host(script).await;
            sleep(Duration::from_millis(100)).await;
        }
    };
    timeout(DAY, supervisor).await.unwrap_err();
    let logins = discord.logins.take().len();
    assert!((300..500).contains(&logins), "{logins}");
}

#[tokio::test(start_paused = true)]
async fn the_last_tenth_of_the_logins_is_left_and_waiting_is_no_outage() {
    let discord = Discord::new(900);
    let hosting = discord.host(|_| vec![(0, Report::Online)]);
    timeout(DAY * 2, hosting).await.unwrap_err();
    assert_eq!(discord.logins.take(), [DAY.as_secs() + 5]);
}

#[tokio::test(start_paused = true)]
async fn shards_log_in_one_at_a_time() {
    let discord = Discord::new(0);
    let logins = Logins::new(async || Ok(discord.directions()));
    let turns = (0..3).map(|_| async {
        logins.take_turn().await.unwrap();
        discord.seconds()
    });
    assert_eq!(futures_util::future::join_all(turns).await, [0, 5, 11]);
}
