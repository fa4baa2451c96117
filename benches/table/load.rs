//! Many servers at once.

use std::{
    path::Path,
    sync::Arc,
    time::{Duration, Instant},
};

use astrogator::Home;

use crate::{
    gateway::Discord,
    measure::{Times, cpu, megabytes},
    stock,
};

const SERVERS: u32 = 1_000;
const SECONDS: u32 = 20;

/// How long the replies took.
#[derive(Default)]
struct Replies {
    text: Times,
    recalls: Times,
    /// Recalls that came without their picture.
    bare: usize,
}

/// 500 commands a second over 1,000 servers, sent on schedule whether answered or not. A fifth are recalls, each of
/// a world that has never been drawn.
pub async fn run(discord: &Arc<Discord>, database: &Path) {
    let homes = (0..SERVERS).map(|n| Home::Server((100 + n).into()));
    stock::fill_many(database, homes).await;
    let bot = discord.launch(database).await;
    tokio::time::sleep(Duration::from_secs(1)).await;
    let pid = bot.id().unwrap();

    let idle = megabytes(pid, "VmRSS");
    let before = cpu(pid);
    let Replies {
        text,
        recalls,
        bare,
    } = send_on_schedule(discord).await;
    println!(
        "Load: all {} answered, the slowest in {:.0} ms; p99 {:.1} ms for text and {:.1} ms for recalls; {bare} cards without a picture",
        500 * SECONDS,
        text.percentile(100).max(recalls.percentile(100)),
        text.percentile(99),
        recalls.percentile(99)
    );
    let cores = (cpu(pid) - before) / 1e3 / f64::from(SECONDS);
    println!(
        "{cores:.2} cores; {idle:.0} MB idle, {:.0} MB at the peak\n",
        megabytes(pid, "VmHWM")
    );
}

async fn send_on_schedule(discord: &Arc<Discord>) -> Replies {
    let start = tokio::time::Instant::now();
    let mut tasks = Vec::new();
    for n in 0..500 * SECONDS {
        tokio::time::sleep_until(start + Duration::from_millis(2) * n).await;
        let recall = format!("/show what:Home {}", 1 + n / 5 / SERVERS);
        let lines = [
            &recall,
            "/travel from:Home I|to:Home III",
            "/list",
            "/find text:planet",
            "/show what?ho",
        ];
        let server = 100 + n / 5 % SERVERS;
        let began = Instant::now();
        let exchange = discord.send(&discord.slash(server.into(), lines[n as usize % 5]));
        tasks.push(tokio::spawn(async move {
            let pictures = exchange.reply().await.files.len();
            (pictures, began.elapsed())
        }));
    }
    let mut replies = Replies::default();
    for (n, task) in tasks.into_iter().enumerate() {
        let (pictures, time) = task.await.unwrap();
        if n % 5 == 0 {
            replies.recalls.push(time);
            replies.bare += usize::from(pictures == 0);
        } else {
            replies.text.push(time);
        }
    }
    replies
}
