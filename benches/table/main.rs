//! The real binary, through a loopback Discord and at the terminal: `cargo bench --bench table [-- PART…]`.
//!
//! The parts are `commands`, `bulk`, `worst`, `load` and `terminal`. CPU and memory are read from `/proc`, so it needs Linux.

mod constant;
#[path = "../../tests/support/gateway.rs"]
mod gateway;
mod measure;
mod stock;
mod worst;

use std::{
    path::Path,
    process::{Command, Stdio},
    sync::Arc,
    time::{Duration, Instant},
};

use astrogator::Home;

use self::{
    gateway::Discord,
    measure::{Times, cpu, megabytes},
};

const SMALL: u64 = 1;
const FULL: u64 = 2;
const PROGRAM: &str = env!("CARGO_BIN_EXE_astrogator");

/// A command, how many times to send it, and words that its reply must have, so that no refusal is timed by mistake.
type Line = (&'static str, u32, &'static str);

/// `{n}` counts up, `?` asks for suggestions, and `player` in front sends it without Manage Server.
const LINES: &[Line] = &[
    ("/help", 2_000, "in a minute"),
    ("/travel from:Sol III|to:Sol IV", 2_000, "Other methods"),
    (
        "/travel from:Big I|to:Big XIX|method:starchart|day:1000000",
        1_000,
        "Other methods",
    ),
    (
        "/travel from:Wild I|to:Wild II|method:starchart|day:1000000",
        1_000,
        "Other methods",
    ),
    ("/travel from:Earth|to:Wild II", 1_000, "Other methods"),
    ("/window from:Earth|to:Mars", 1_000, "Closest"),
    ("player /list", 2_000, "planet"),
    ("/list", 1_000, "planet"),
    ("player /find text:ringed", 2_000, "ringed"),
    ("/find text:ringed", 1_000, "ringed"),
    ("player /find text:relic", 1_000, "Note on"),
    ("player /log", 1_000, "Discovered"),
    ("/ship", 1_000, "Heron"),
    ("player /show what?", 1_000, "value"),
    ("player /show what?s", 2_000, "value"),
    ("/show what?sol i", 1_000, "value"),
    ("/show what:Nonesuch", 500, "no place"),
    ("player /show what:Sol IIIa", 1_000, "Luna"),
    ("/show what:Sol", 1_000, "9 planets"),
    ("/map what:Sol", 40, "attachment://"),
    ("/map", 40, "attachment://"),
    ("/map what:Wild|animate:true", 5, "attachment://"),
    ("/name body:Sol IV|name:Mars {n}", 200, "now called"),
    ("/note on:Sol VIa|text:Note {n}", 90, "Note on"),
    ("/gm set what:Venus|field:tilt|value:{n}", 100, "Set tilt"),
    ("/gm advance days:10000", 100, "passed"),
    ("/undo", 100, "advanc"),
    ("/system seed:unseen {n}", 200, "unseen"),
    ("/system seed:unseen {n}|rules:spelljammer", 200, "unseen"),
    (
        "/system seed:unseen {n}|rules:star-frontiers",
        200,
        "unseen",
    ),
    ("/system seed:unseen {n}|rules:rogue-trader", 200, "unseen"),
    ("/system seed:unseen {n}|planets:20", 40, "unseen"),
    ("/planet seed:unseen {n}", 200, "unseen"),
    ("/system want:habitable|planets:0", 3, "habitable"),
];

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let parts: Vec<_> = std::env::args()
        .skip(1)
        .filter(|argument| !argument.starts_with('-'))
        .collect();
    let wanted = |part: &str| parts.is_empty() || parts.iter().any(|asked| asked == part);
    if parts == ["serve"] {
        return tokio::task::spawn_blocking(constant::serve).await.unwrap();
    }
    let (discord, folder) = (
        Discord::start().await,
        tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap(),
    );
    let database = folder.path().join("bench.db");
    stock::fill(&database, Home::Server(SMALL), 20, 0, 20).await;
    if wanted("commands") || wanted("bulk") || wanted("terminal") {
        stock::fill(&database, Home::Server(FULL), 1_999, 500, 10_000).await;
    }
    if wanted("bulk") {
        bulk(&discord, &database).await;
    }
    if wanted("terminal") {
        terminal(&discord, &database).await;
    }
    if wanted("commands") {
        commands(&discord, &database).await;
    }
    if wanted("worst") {
        worst::run(&discord, &database).await;
    }
    if wanted("load") {
        load(&discord, &database).await;
    }
}

/// Sends a line again and again, one at a time. Returns the bot's CPU for each, in ms, and the times to the reply.
async fn repeat(
    discord: &Discord,
    bot: u32,
    server: u64,
    (line, count, expected): Line,
) -> (f64, Times) {
    let (mut times, mut spent) = (Times::default(), 0.0);
    let rolls = line.contains("seed:");
    let mut before = cpu(bot);
    for n in 0..count {
        // Each server has its own seeds, so that neither finds the other's pictures in the cache.
        let typed = line
            .trim_start_matches("player ")
            .replace("{n}", &n.to_string())
            .replace("unseen", &format!("unseen{server}"));
        let mut interaction = discord.slash(server, &typed);
        if line.starts_with("player ") {
            interaction["member"]["permissions"] = "0".into();
        }
        let began = Instant::now();
        let reply = discord.send(&interaction).reply().await;
        times.push(began.elapsed());
        assert!(
            reply.body.to_string().contains(expected) && (!rolls || !reply.files.is_empty()),
            "{line}: {}",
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

async fn commands(discord: &Discord, database: &Path) {
    let myself = std::env::current_exe().unwrap();
    let mut bot = discord
        .after_login(|| discord.command(&myself, database).spawn().unwrap())
        .await;
    let (constant, times) =
        repeat(discord, bot.id().unwrap(), SMALL, ("/constant", 5_000, "")).await;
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
        let (name, ratio, growth) = (line.0.replace('|', " "), small / constant, full / small);
        println!(
            "| `{name}` | {small:.2} | {ratio:.1} | {small_p99:.1} | {full:.2} | {full_p99:.1} | {growth:.1} |"
        );
    }
}

/// Exports and imports the full campaign, while another server writes and reads.
async fn bulk(discord: &Discord, database: &Path) {
    let bot = discord.launch(database).await;
    for (server, line) in [
        (FULL, "/export"),
        (3, "/gm import file:7"),
        (FULL, "/export format:markdown"),
    ] {
        let (began, mut others) = (Instant::now(), Times::default());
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
        let size = reply
            .files
            .first()
            .map(|file| discord.records().upload = file.to_vec())
            .map(|()| reply.files[0].len() >> 10);
        let (seconds, slowest) = (began.elapsed().as_secs_f64(), others.percentile(100));
        println!(
            "{line}: {seconds:.1} s, {} kB; another server's slowest reply {slowest:.0} ms",
            size.unwrap_or(0)
        );
    }
    println!(
        "Peak memory {:.0} MB\n",
        megabytes(bot.id().unwrap(), "VmHWM")
    );
}

/// 500 commands a second over 1,000 servers, sent on schedule whether answered or not. A fifth are recalls, each of
/// a world that has never been drawn.
async fn load(discord: &Arc<Discord>, database: &Path) {
    const SERVERS: u32 = 1_000;
    const SECONDS: u32 = 20;
    stock::fill_many(
        database,
        (0..SERVERS).map(|n| Home::Server((100 + n).into())),
    )
    .await;
    let bot = discord.launch(database).await;
    tokio::time::sleep(Duration::from_secs(1)).await;
    let (pid, start) = (bot.id().unwrap(), tokio::time::Instant::now());
    let (idle, before) = (megabytes(pid, "VmRSS"), cpu(pid));
    let mut tasks = Vec::new();
    for n in 0..500 * SECONDS {
        tokio::time::sleep_until(start + Duration::from_millis(2) * n).await;
        let recall = format!("/show what:Home {}", 1 + n / 5 / SERVERS);
        let line = [
            &recall,
            "/travel from:Home I|to:Home III",
            "/list",
            "/find text:planet",
            "/show what?ho",
        ][n as usize % 5];
        let (began, exchange) = (
            Instant::now(),
            discord.send(&discord.slash((100 + n / 5 % SERVERS).into(), line)),
        );
        tasks.push(tokio::spawn(async move {
            (exchange.reply().await.files.len(), began.elapsed())
        }));
    }
    let (mut text, mut recalls, mut bare) = (Times::default(), Times::default(), 0);
    for (n, task) in tasks.into_iter().enumerate() {
        let (pictures, time) = task.await.unwrap();
        if n % 5 == 0 { &mut recalls } else { &mut text }.push(time);
        bare += usize::from(n % 5 == 0 && pictures == 0);
    }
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

/// The same lines from a script, in the same two campaigns, and then `generate`.
async fn terminal(discord: &Discord, database: &Path) {
    let time = |database: &Path, arguments: &[String]| {
        let (mut command, began) = (Command::new(PROGRAM), Instant::now());
        command
            .env("DATABASE_URL", database)
            .args(arguments)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .status()
            .unwrap();
        began.elapsed().as_secs_f64() * 1e3
    };
    let run = |lines: Vec<String>| [vec!["run".to_owned()], lines].concat();
    let (bot, mut copies) = (discord.launch(database).await, Vec::new());
    for server in [SMALL, FULL] {
        let (file, copy) = (
            database.with_file_name("export"),
            database.with_file_name(format!("terminal-{server}.db")),
        );
        std::fs::write(&file, &discord.say(server, "/export").await.files[0]).unwrap();
        time(
            &copy,
            &run(vec![format!("/gm import file:{}", file.display())]),
        );
        copies.push(copy);
    }
    drop(bot);
    let starts: Vec<_> = copies
        .iter()
        .map(|copy| {
            (0..20)
                .map(|_| time(copy, &run(vec!["/list".to_owned()])))
                .sum::<f64>()
                / 20.0
        })
        .collect();
    println!(
        "| at the terminal | ms | full: ms |\n|---|--:|--:|\n| `astrogator run /list`, start to exit | {:.1} | {:.1} |",
        starts[0], starts[1]
    );
    for &(line, count, _) in LINES
        .iter()
        .filter(|(line, ..)| !line.contains('?') && !line.starts_with("player"))
    {
        let count = count.min(200);
        let typed = |n: u32| {
            [line.replace('|', " ").replace("{n}", &n.to_string())]
                .into_iter()
                .chain(line.contains("seed:").then(|| "/undo".to_owned()))
        };
        let [small, full] = [0, 1].map(|n| {
            (time(&copies[n], &run((0..count).flat_map(typed).collect())) - starts[n])
                / f64::from(count)
        });
        println!(
            "| `{}` | {small:.2} | {full:.2} |",
            typed(0).collect::<Vec<_>>().join(", ")
        );
    }
    for rules in [
        "world-builder",
        "spelljammer",
        "star-frontiers",
        "rogue-trader",
    ] {
        let rate = |more: &str, count: u32| {
            let arguments: Vec<_> =
                format!("generate --rules {rules} --seed unseen --count {count}{more}")
                    .split(' ')
                    .map(str::to_owned)
                    .collect();
            f64::from(count) / time(database, &arguments) * 1e3
        };
        println!(
            "generate --rules {rules}: {:.0} systems a second; with 20 planets, {:.0}",
            rate("", 50_000),
            rate(" --planets 20", 2_000)
        );
    }
    println!();
}
