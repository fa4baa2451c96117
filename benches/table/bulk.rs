//! The slowest commands, and what they cost a neighbour.

use std::{
    path::Path,
    time::{Duration, Instant},
};

use crate::{
    FULL,
    gateway::Discord,
    measure::{Times, megabytes},
};

/// Exports and imports the full campaign, while another server writes and reads.
pub async fn run(discord: &Discord, database: &Path) {
    let bot = discord.launch(database).await;
    for (server, line) in [
        (FULL, "/export"),
        (3, "/gm import file:7"),
        (FULL, "/export format:markdown"),
    ] {
        let began = Instant::now();
        let mut others = Times::default();
        let neighbour = async {
            for line in ["/log add:Meanwhile", "/undo", "/list"].into_iter().cycle() {
                let began = Instant::now();
                discord.say(4, line).await;
                others.push(began.elapsed());
                tokio::time::sleep(Duration::from_millis(10)).await;
            }
        };
        let reply = tokio::select! {
            reply = discord.say(server, line) => reply,
            () = neighbour => unreachable!(),
        };
        assert!(reply.text().contains("2,499 systems"), "{}", reply.text());
        let mut kilobytes = 0;
        if let Some(file) = reply.files.first() {
            discord.records().upload = file.to_vec();
            kilobytes = file.len() >> 10;
        }
        let seconds = began.elapsed().as_secs_f64();
        let slowest = others.percentile(100);
        println!(
            "{line}: {seconds:.1} s, {kilobytes} kB; another server's slowest reply {slowest:.0} ms"
        );
    }
    println!(
        "Peak memory {:.0} MB\n",
        megabytes(bot.id().unwrap(), "VmHWM")
    );
}
