//! Campaigns to measure in, made with the program's own commands.

use std::path::Path;

use astrogator::{Actor, App, Audience, Home, Occasion, Reply, Store};

/// A GM who types straight to the dispatcher.
struct Stocker {
    app: App,
    commands: u64,
}

impl Stocker {
    async fn open(database: &Path) -> Self {
        let store = Store::open(database).await.unwrap();
        Self {
            app: App::new(store, astrogator::catalog()),
            commands: 0,
        }
    }

    /// The card, or the refusal.
    async fn attempt(&mut self, home: Home, line: &str) -> Result<String, String> {
        let gm = Actor {
            home,
            channel: 300,
            user: 400,
            name: "gm".to_owned(),
            roles: Vec::new(),
            manages: true,
        };
        let occasion = Occasion {
            entropy: self.commands,
            ..Occasion::now()
        };
        self.commands += 1;
        let request = self.app.catalog().parse(line).unwrap();
        match self.app.handle(&gm, &request, occasion).await {
            Reply::Message(message) if message.audience() != Audience::Refusal => {
                Ok(message.page().to_string())
            }
            refusal => Err(format!("{line}: {refusal:?}")),
        }
    }
}

async fn play(database: &Path, lines: impl Iterator<Item = (Home, String)>) {
    let mut stocker = Stocker::open(database).await;
    for (home, line) in lines {
        stocker.attempt(home, &line).await.unwrap();
    }
    stocker.app.store().close().await;
}

/// As many systems as a campaign can hold, each of 20 planets.
pub async fn fill_vast(database: &Path, server: u64) {
    let system = |n: usize| {
        format!(
            "/system name:V{n} planets:20 seed:vast {n} hidden:{}",
            n >= 2_000
        )
    };
    play(
        database,
        (0..2_500).map(|n| (Home::Server(server), system(n))),
    )
    .await;
}

/// One system with as many places as it can hold and nearly as many notes, and 20 ships at Earth.
pub async fn fill_dense(database: &Path, server: u64) {
    let home = Home::Server(server);
    let mut stocker = Stocker::open(database).await;
    let fixtures = [
        "/system preset:sol",
        "/system name:Wild rules:spelljammer planets:20 want:chaotic seed:1",
        "/system name:Giant star:G planets:20 seed:1",
    ];
    let ships = (0..20).map(|n| format!("/gm ship name:Tub {n} at:Earth"));
    for line in fixtures.map(str::to_owned).into_iter().chain(ships) {
        stocker.attempt(home, &line).await.unwrap();
    }
    let mut planets = 0;
    let refusal = loop {
        let line = format!(
            "/gm add to:Giant kind:planet name:P{planets} orbit:{} AU",
            30 + planets
        );
        match stocker.attempt(home, &line).await {
            Ok(_) => planets += 1,
            Err(refusal) => break refusal,
        }
    };
    assert!(refusal.contains("1,500 places"), "{refusal}");
    for n in 0..19_999.min(100 * planets) {
        let line = format!(
            "/note on:P{} text:The crew heard of relic {n} here, and means to come back.",
            n / 100
        );
        stocker.attempt(home, &line).await.unwrap();
    }
    stocker.app.store().close().await;
}

fn name_of(system: usize) -> String {
    format!("{}{system}", ["Sa", "Te", "Vo", "Ke", "Ari"][system % 5])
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
        let name = name_of(n);
        format!(
            "/system name:{name} rules:{rules} seed:stock {n} hidden:{}",
            n + 3 >= known
        )
    };
    let note = |n: usize| {
        let name = name_of(n % rolled);
        let secret = n.is_multiple_of(5);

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
