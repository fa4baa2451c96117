//! What a released version stored still opens, whole. These files are never rewritten: a new format adds its own.

use std::{fs, path::Path};

use crate::table::Table;

fn fixture(name: &str) -> Vec<u8> {
    fs::read(
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("tests/fixtures")
            .join(name),
    )
    .unwrap()
}

/// Both fixtures hold the campaign that `archives::furnish` makes.
fn assert_whole(table: &Table) {
    let (gm, player) = (table.gm(), table.player());
    player.say("/list").says("Sol").says("Krynn").omits("Lich");
    gm.say("/show what:Lich").says("2 planets").in_private();
    player.say("/show what:Luna").says("Selene");
    player
        .say("/show what:Mars")
        .says("50% ice")
        .says("Red.")
        .omits("ZEBRA");
    gm.say("/show what:Mars").says("ZEBRA");
    player.say("/show what:Krynn III").says("unsurveyed");
    player.say("/show what:Kragdur").says("Star Frontiers");
    player.say("/find text:red").says("Mars");
    player.say("/ship").says("Bound for Krynn I").says("day 3");
    player.say("/travel from:Earth to:Krynn I").says("30 days");
    gm.say("/gm config").says("2.5 light years");
    gm.say("/gm encounter").says("ZEBRA");
    gm.run(&["/gm advance", "/system"]);
}

#[test]
fn a_database_of_version_1_opens() {
    let table = Table::open(|path| fs::write(path, fixture("campaign-v1.db")).unwrap());
    assert_whole(&table);
    table.gm().run(&["/undo", "/undo", "/undo"]);
    table.gm().say("/log").omits("sets sail");
}

#[test]
fn an_export_of_version_1_imports() {
    let table = Table::new();
    table.gm().import(fixture("campaign-v1.json")).succeeds();
    assert_whole(&table);
}
