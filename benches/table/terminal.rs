//! The same lines from a script, in the same two campaigns, and then `generate`.

use std::{
    path::{Path, PathBuf},
    process::{Command, Stdio},
    time::Instant,
};

use crate::{
    FULL, SMALL,
    gateway::Discord,
    lines::{LINES, Line},
};

pub async fn run(discord: &Discord, database: &Path) {
    let bot = discord.launch(database).await;
    let small = copy_campaign(discord, database, SMALL).await;
    let full = copy_campaign(discord, database, FULL).await;
    drop(bot);
    time_lines(&Campaign::at(small), &Campaign::at(full));
    time_generate(database);
    println!();
}

/// Runs the program to its end, and returns how long that took in ms.
fn time(database: &Path, subcommand: &str, arguments: &[String]) -> f64 {
    let mut command = Command::new(env!("CARGO_BIN_EXE_astrogator"));
    let began = Instant::now();
    command
        .env("DATABASE_URL", database)
        .arg(subcommand)
        .args(arguments)
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .status()
        .unwrap();
    began.elapsed().as_secs_f64() * 1e3
}

/// Makes a server's campaign the terminal's, in a database of its own.
async fn copy_campaign(discord: &Discord, database: &Path, server: u64) -> PathBuf {
    let file = database.with_file_name("export");
    let copy = database.with_file_name(format!("terminal-{server}.db"));
    std::fs::write(&file, &discord.say(server, "/export").await.files[0]).unwrap();
    time(
        &copy,
        "run",
        &[format!("/gm import file:{}", file.display())],
    );
    copy
}

struct Campaign {
    database: PathBuf,
    /// The time of `/list`, from start to exit.
    start_ms: f64,
}

impl Campaign {
    fn at(database: PathBuf) -> Self {
        let total: f64 = (0..20)
            .map(|_| time(&database, "run", &["/list".to_owned()]))
            .sum();
        Self {
            database,
            start_ms: total / 20.0,
        }
    }

    /// The mean time of a line in a long script, in ms.
    fn time_of(&self, line: Line) -> f64 {
        let count = line.count.min(200);
        let script: Vec<_> = (0..count).flat_map(|n| typed(line, n)).collect();
        (time(&self.database, "run", &script) - self.start_ms) / f64::from(count)
    }
}

/// A line as it is typed the `n`th time. What it rolls is then taken back.
fn typed(line: Line, n: u32) -> Vec<String> {
    let mut lines = vec![line.text.replace('|', " ").replace("{n}", &n.to_string())];
    if line.rolls() {
        lines.push("/undo".to_owned());
    }
    lines
}

fn time_lines(small: &Campaign, full: &Campaign) {
    println!("| at the terminal | ms | full: ms |\n|---|--:|--:|");
    println!(
        "| `astrogator run /list`, start to exit | {:.1} | {:.1} |",
        small.start_ms, full.start_ms
    );
    for &line in LINES {
        if line.text.contains('?') || line.text.starts_with("player") {
            continue;
        }
        let name = typed(line, 0).join(", ");
        let small = small.time_of(line);
        let full = full.time_of(line);
        println!("| `{name}` | {small:.2} | {full:.2} |");
    }
}

fn time_generate(database: &Path) {
    for rules in [
        "world-builder",
        "spelljammer",
        "star-frontiers",
        "rogue-trader",
    ] {
        let rate = |more: &str, count: u32| {
            let options = format!("--rules {rules} --seed unseen --count {count}{more}");
            let options: Vec<_> = options.split(' ').map(str::to_owned).collect();
            f64::from(count) / time(database, "generate", &options) * 1e3
        };
        println!(
            "generate --rules {rules}: {:.0} systems a second; with 20 planets, {:.0}",
            rate("", 50_000),
            rate(" --planets 20", 2_000)
        );
    }
}
