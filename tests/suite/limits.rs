//! Each stated limit, just under and just over.

use astrogator::{Home, Limits, Reply};
use serde_json::{Value, json};

use crate::table::{Table, connect};

fn base_36(mut number: usize) -> String {
    let mut digits = String::new();
    while number > 0 {
        let digit = u32::try_from(number % 36).unwrap();
        digits.insert(0, char::from_digit(digit, 36).unwrap());
        number /= 36;
    }
    digits
}

/// An export of this many bare systems, known or hidden, each with `notes` notes.
pub fn bulk(known: usize, hidden: usize, notes: usize) -> Vec<u8> {
    let table = Table::new();
    table.gm().run(&["/rogue name:Pattern kind:chunk seed:3"]);
    let mut file: Value = serde_json::from_slice(&table.gm().export()).unwrap();
    let pattern = file["systems"][0].take();
    let mut systems = Vec::new();
    let mut records = Vec::new();
    for n in 0..known + hidden {
        let mut system = pattern.clone();
        let id = base_36((n + 1) << 20);
        system["places"].as_array_mut().unwrap().truncate(1);
        system["site"] = json!([n % 100, n / 100, 0]);
        let root = &mut system["places"][0];
        root["id"] = json!(id);
        root["label"]["name"] = json!(format!("R{n}"));
        root["standing"] = if n < known {
            json!({})
        } else {
            json!({ "level": "hidden" })
        };
        systems.push(system);
        let stamp = json!({ "author": null, "game_minute": 0, "unix_time": 0 });
        for k in 0..notes {
            let note = json!({
                "id": base_36(1_000 + n * notes + k),
                "on": id,
                "text": format!("Note {k}"),
                "secret": false,
                "stamp": stamp,
            });
            records.push(json!({ "note": note }));
        }
    }
    file["systems"] = systems.into();
    file["records"] = records.into();
    serde_json::to_vec(&file).unwrap()
}

#[test]
fn known_and_hidden_systems_each_have_their_limit() {
    let table = Table::new();
    let gm = table.gm();
    let player = table.player();
    gm.import(bulk(5_001, 0, 0)).refuses("5,000 systems");
    gm.import(bulk(1_999, 499, 0)).succeeds();
    gm.run(&["/system hidden:true"]);
    gm.say("/system hidden:true").refuses("500 hidden systems");
    player.run(&["/system"]);
    player.say("/planet").refuses("2,000 known systems");
    gm.say("/gm reveal what:R2400")
        .refuses("2,000 known systems");
    gm.say("/gm hide what:R1").refuses("500 hidden systems");
    let file = gm.export();
    let other = table.gm().at(Home::Server(2), 1);
    assert!(file.starts_with(b"PK"));
    other.import(file).says("2,500 systems");
}

#[test]
fn notes_have_their_limits() {
    let table = Table::new();
    let gm = table.gm();
    gm.import(bulk(1, 0, 99)).succeeds();
    gm.say(&format!("/note on:R0 text:{}", "é".repeat(2_001)))
        .refuses("2,000 characters");
    gm.run(&[
        &format!("/note on:R0 text:{}", "é".repeat(2_000)),
        "/note on:R0 text:Secret secret:true",
    ]);
    gm.say("/note on:R0 text:More").refuses("100 notes");
    let other = table.gm().at(Home::Server(2), 1);
    other
        .import(bulk(1, 0, 401))
        .refuses("a place can hold 400 notes");
    other.import(bulk(1, 0, 400)).succeeds();
}

#[test]
fn campaigns_and_ships_have_their_limits() {
    let table = Table::with_sol();
    let gm = table.gm();
    for n in 0..20 {
        gm.run(&[&format!("/gm ship name:Ship {n} at:Earth")]);
    }
    gm.say("/gm ship name:Another").refuses("20 ships");
    let quote = gm.say("/travel from:Earth to:Mars");
    let choice = gm.click(&quote, "Set sail").refuses("Which ship");
    gm.click(&choice, "Ship 19").says("Ship 19 sets sail");
    for n in 1..25 {
        gm.run(&[&format!("/gm campaign name:Campaign {n}")]);
    }
    gm.say("/gm campaign name:Another").refuses("25 campaigns");
}

#[test]
fn a_flooding_server_is_refused_past_64_requests_and_others_still_read() {
    let table = Table::with_sol();
    let flooder = table.player().actor;
    let neighbour = table.player().at(Home::Server(2), 1).actor;
    let [write, read] =
        ["/log add:Again", "/list"].map(|line| table.app.catalog().parse(line).unwrap());
    table.runtime.block_on(async {
        let mut blocker = connect(&table.database).await;
        sqlx::query("BEGIN IMMEDIATE")
            .execute(&mut blocker)
            .await
            .unwrap();
        let writes = (0..70).map(|_| table.app.handle(&flooder, &write, table.occasion()));
        let flood = futures_util::future::join_all(writes);
        let meanwhile = async {
            let reply = table.app.handle(&neighbour, &read, table.occasion()).await;
            sqlx::query("ROLLBACK").execute(&mut blocker).await.unwrap();
            reply
        };
        let (replies, neighbours) = tokio::join!(biased; flood, meanwhile);
        let says = |reply: &Reply, words: &str| match reply {
            Reply::Message(message) => message.page().to_string().contains(words),
            Reply::Form(_) => false,
        };
        let saying = |words| replies.iter().filter(|reply| says(reply, words)).count();
        assert_eq!(saying("a lot of requests"), 6);
        assert_eq!(saying("Logged"), 64);
        assert!(says(&neighbours, "No systems"));
    });
}

#[test]
fn the_most_crowded_starcharts_are_under_300_kb() {
    let table = Table::new();
    for seed in [3, 6, 9, 12, 15, 18] {
        let name = seed * 1_111;
        table.gm().run(&[&format!(
            "/system name:W{name} rules:spelljammer planets:20 seed:{seed} want:cometary orbits"
        )]);
        let map = table.gm().say(&format!("/map what:W{name}"));
        assert!(
            map.message().picture.as_ref().unwrap().file.bytes.len() < 300_000,
            "{seed}"
        );
    }
}

pub fn tiny() -> Limits {
    Limits {
        known_systems: 3,
        hidden_systems: 1,
        notes: 4,
        notes_on_place: 2,
        routes: 1,
        ships: 2,
        planted_encounters: 2,
        ..Limits::default()
    }
}

#[test]
fn an_undo_or_a_reveal_cannot_pass_a_limit() {
    let table = Table::with_sol().under(tiny());
    let gm = table.gm();
    let player = table.player();
    player.run(&["/note on:Mars text:One"]);
    player
        .click(&player.say("/note on:Mars text:Two"), "Remove")
        .succeeds();
    gm.run(&["/note on:Mars text:Three"]);
    player.say("/undo").refuses("A place can hold 2 notes");
    gm.run(&["/note on:Earth text:Four", "/note on:Earth text:Five"]);
    gm.say("/note on:Venus text:Six")
        .refuses("A campaign can hold 4 notes");
    gm.run(&[
        "/system name:Krynn rules:spelljammer",
        "/system name:Lich rules:spelljammer hidden:true",
        "/gm route from:Sol to:Krynn days:10",
        "/gm route from:Sol to:Lich days:10",
    ]);
    gm.say("/gm reveal what:Lich")
        .refuses("A campaign can hold 1 route");
    player.say("/list").omits("Lich");
}

#[test]
fn a_ship_arrives_and_a_player_undoes_whatever_the_counts_and_the_export_imports() {
    let table = Table::with_sol().under(tiny());
    let gm = table.gm();
    let player = table.player();
    gm.run(&[
        "/rogue name:Second",
        "/system name:Lich planets:1 hidden:true",
    ]);
    player.run(&["/rogue name:Third"]);
    gm.click(&gm.say("/travel from:Earth to:Lich I"), "Set sail")
        .succeeds();
    while !gm.say("/gm advance").succeeds().text().contains("arrives") {}
    player.say("/list").says("4 systems");
    gm.at(Home::Server(2), 1)
        .import(table.gm().export())
        .succeeds();
    table.gm().run(&[
        "/system hidden:true",
        "/note on:Third secret:true text:ZEBRA",
    ]);
    player.say("/undo").in_public();
    table
        .gm()
        .at(Home::Server(3), 1)
        .import(table.gm().export())
        .says("5 systems");
}

#[test]
fn one_servers_maps_and_exports_do_not_go_before_anothers() {
    let table = Table::with_sol();
    let flooder = table.player();
    let neighbour = table.gm().at(Home::Server(2), 1);
    neighbour.run(&["/system preset:sol"]);
    for line in ["/map what:Earth", "/export format:markdown"] {
        let request = flooder.request(line);
        let finished = std::cell::Cell::new(0);
        let flood = (0..12).map(|_| async {
            flooder.start(&request).await.succeeds();
            finished.set(finished.get() + 1);
        });
        let meanwhile = async {
            // By now all of the flood is in line.
            while finished.get() == 0 {
                tokio::time::sleep(std::time::Duration::from_millis(1)).await;
            }
            neighbour.start(&request).await.succeeds();
            finished.get()
        };
        let (_, ahead) = table
            .runtime
            .block_on(async { tokio::join!(futures_util::future::join_all(flood), meanwhile) });
        assert!(ahead < 12, "{line}");
    }
}
