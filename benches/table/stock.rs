//! Campaigns to measure in, made with the program's own commands.

use std::path::Path;

use astrogator::{Actor, App, Audience, Home, Occasion, Reply, Store};

async fn play(database: &Path, lines: impl Iterator<Item = (Home, String)>) {
    let app = App::new(Store::open(database).await.unwrap(), astrogator::catalog());
    for (entropy, (home, line)) in (0..).zip(lines) {
        let gm = Actor {
            home,
            channel: 300,
            user: 400,
            name: "gm".to_owned(),
            roles: Vec::new(),
            manages: true,
        };
        let reply = app
            .handle(
                &gm,
                &app.catalog().parse(&line).unwrap(),
                Occasion {
                    entropy,
                    ..Occasion::now()
                },
            )
            .await;
        assert!(
            matches!(&reply, Reply::Message(message) if message.audience != Audience::Refusal),
            "{line}: {reply:?}"
        );
    }
    app.store().close().await;
}

/// Systems from all four books in turn, with a ship, and notes spread over them of which one in five is secret.
pub async fn fill(database: &Path, home: Home, known: usize, hidden: usize, notes: usize) {
    let fixtures = [
        "/system preset:sol",
        "/system name:Big star:G planets:20 seed:1",
        "/system name:Wild rules:spelljammer planets:20 want:chaotic seed:1",
        "/gm ship name:Heron at:Earth",
    ];
    let rolled = known + hidden - 3;
    let system = |n: usize| {
        let rules = [
            "world-builder",
            "spelljammer",
            "star-frontiers",
            "rogue-trader",
        ][n % 4];
        let name = format!("{}{n}", ["Sa", "Te", "Vo", "Ke", "Ari"][n % 5]);
        format!(
            "/system name:{name} rules:{rules} seed:stock {n} hidden:{}",
            n + 3 >= known
        )
    };
    let note = |n: usize| {
        let (on, secret) = (n % rolled, n.is_multiple_of(5));
        let name = format!("{}{on}", ["Sa", "Te", "Vo", "Ke", "Ari"][on % 5]);
        format!(
            "/note on:{name} secret:{secret} text:The crew heard of relic {n} here, and means to come back for it."
        )
    };
    let lines = fixtures
        .map(str::to_owned)
        .into_iter()
        .chain((0..rolled).map(system))
        .chain((0..notes).map(note));
    play(database, lines.map(|line| (home, line))).await;
}

/// One system, different for each.
pub async fn fill_many(database: &Path, homes: impl Iterator<Item = Home>) {
    play(
        database,
        homes.map(|home| (home, "/system name:Home star:G planets:8".to_owned())),
    )
    .await;
}
