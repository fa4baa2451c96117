//! The cost of each command, in a small campaign and a full one.

use std::{path::Path, time::Instant};

use crate::{
    FULL, SMALL,
    gateway::Discord,
    lines::{LINES, Line, line},
    measure::{Times, cpu},
};

/// Sends a line again and again, one at a time. Returns the bot's CPU for each, in ms, and the times to the reply.
async fn repeat(discord: &Discord, bot: u32, server: u64, line: Line) -> (f64, Times) {
    let Line {
        text,
        count,
        expected,
    } = line;
    let mut times = Times::default();
    let mut spent = 0.0;
    let rolls = line.rolls();
    let mut before = cpu(bot);
    for n in 0..count {
        // Each server has its own seeds, so that neither finds the other's pictures in the cache.
        let typed = text
            .trim_start_matches("player ")
            .replace("{n}", &n.to_string())
            .replace("unseen", &format!("unseen{server}"));
        let mut interaction = discord.slash(server, &typed);
        if text.starts_with("player ") {
            interaction["member"]["permissions"] = "0".into();
        }
        let began = Instant::now();
        let reply = discord.send(&interaction).reply().await;
        times.push(began.elapsed());
        assert!(
            reply.body.to_string().contains(expected) && (!rolls || !reply.files.is_empty()),
            "{text}: {}",
            reply.text()
        );
        if rolls {
            // Taken back, uncounted, so that the campaign keeps its size.
            spent += cpu(bot) - before;
            discord.say(server, "/undo").await;
            before = cpu(bot);
        }
    }
    ((spent + cpu(bot) - before) / f64::from(count), times)
}

pub async fn run(discord: &Discord, database: &Path) {
    let myself = std::env::current_exe().unwrap();
    let mut bot = discord
        .after_login(|| discord.command(&myself, database).spawn().unwrap())
        .await;
    let (constant, times) = repeat(
        discord,
        bot.id().unwrap(),
        SMALL,
        line("/constant", 5_000, ""),
    )
    .await;
    println!(
        "A poise bot that returns a constant: {constant:.3} ms CPU, p99 {:.2} ms\n",
        times.percentile(99)
    );
    bot.kill().await.unwrap();
    let bot = discord.launch(database).await;
    let pid = bot.id().unwrap();
    println!(
        "| command | CPU ms | ÷ constant | p99 ms | full: CPU ms | full: p99 ms | full ÷ small |\n|---|--:|--:|--:|--:|--:|--:|"
    );
    for &line in LINES {
        let (small, small_times) = repeat(discord, pid, SMALL, line).await;
        let (full, full_times) = repeat(discord, pid, FULL, line).await;
        let [small_p99, full_p99] = [small_times, full_times].map(|times| times.percentile(99));
        let name = line.text.replace('|', " ");
        let ratio = small / constant;
        let growth = full / small;
        println!(
            "| `{name}` | {small:.2} | {ratio:.1} | {small_p99:.1} | {full:.2} | {full_p99:.1} | {growth:.1} |"
        );
    }
}
