//! Changes that take many turns at the writer: others go on meanwhile, and their own users get all or nothing.

use std::{fs, process::Stdio};

use astrogator::{Home, Request};

use crate::{
    limits::bulk,
    table::{Person, Table, connect},
    terminal::{program, run},
};

/// Returns once a job has committed this many batches of steps.
async fn job_reaches(database: &std::path::Path, batches: i64) {
    let mut watcher = connect(database).await;
    let query = "SELECT count(*) FROM steps JOIN campaigns ON job = change";
    loop {
        let saved: i64 = sqlx::query_scalar(query)
            .fetch_one(&mut watcher)
            .await
            .unwrap();
        if saved >= batches {
            return;
        }
    }
}

/// Forty systems that the player rolled, with a note on each.
fn crowded() -> Table {
    let table = Table::with_sol();
    for n in 0..40 {
        table.player().run(&[
            &format!("/rogue name:R{n} kind:chunk"),
            &format!("/note on:R{n} text:Relic {n}"),
        ]);
    }
    table.in_short_turns()
}

/// One long change of each kind, made ready one after another.
fn long_changes<'a>(table: &'a Table, gm: &'a Person<'a>) -> [Box<dyn Fn() -> Request + 'a>; 4] {
    let delete = format!("/gm delete by:{}", table.player().actor.user);
    [
        Box::new(move || gm.say(&delete).button("Delete")),
        Box::new(|| Request::import(bulk(30, 10, 2))),
        Box::new(|| gm.request("/undo")),
        Box::new(|| gm.request("/undo")),
    ]
}

#[test]
fn another_server_writes_during_a_long_change_and_its_own_players_wait_for_the_whole() {
    let table = crowded();
    let gm = table.gm();
    let neighbour = table.gm().at(Home::Server(2), 1);
    let totals = [
        "1 system in",
        "41 systems in",
        "1 system in",
        "41 systems in",
    ];
    for (change, total) in long_changes(&table, &gm).iter().zip(totals) {
        let change = change();
        let meanwhile = async {
            job_reaches(&table.database, 1).await;
            neighbour
                .start(&gm.request("/log add:Meanwhile"))
                .await
                .succeeds();
            let mut watcher = connect(&table.database).await;
            let jobs: i64 = sqlx::query_scalar("SELECT count(job) FROM campaigns")
                .fetch_one(&mut watcher)
                .await
                .unwrap();
            assert_eq!(jobs, 1, "the neighbour had to wait for the end");
            gm.start(&gm.request("/list")).await
        };
        let (done, list) = table
            .runtime
            .block_on(async { tokio::join!(gm.start(&change), meanwhile) });
        done.succeeds();
        list.says(total);
    }
}

#[test]
fn a_long_change_that_stops_halfway_leaves_the_campaign_usable_and_unchanged() {
    let table = crowded();
    let gm = table.gm();
    let state = || {
        (
            gm.export(),
            table.player().export(),
            gm.say("/find text:relic"),
        )
    };
    for change in long_changes(&table, &gm) {
        for batches in [1, 17] {
            let before = state();
            let change = change();
            table.runtime.block_on(async {
                tokio::select! {
                    _ = gm.start(&change) => panic!("it finished"),
                    () = job_reaches(&table.database, batches) => {}
                }
            });
            assert!(state() == before, "{change:?}");
        }
        gm.ask(&change()).succeeds();
    }
}

#[test]
fn an_import_is_gone_as_soon_as_its_program_is_killed() {
    let table = Table::new();
    let file = table.database.with_file_name("export.json");
    fs::write(&file, bulk(1_500, 0, 5)).unwrap();
    assert!(run(&table.database, &["run", "/system preset:sol"]).0);
    let mut import = program(&table.database);
    import.args(["run", &format!("/gm import file:{}", file.display())]);
    let mut import = import
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    table.runtime.block_on(job_reaches(&table.database, 2));
    import.kill().unwrap();
    import.wait().unwrap();
    let (_, output) = run(&table.database, &["run", "/list", "/find text:note"]);
    assert!(
        output.contains("1 system in") && output.contains("Nothing found"),
        "{output}"
    );
}

#[test]
fn an_import_that_fails_halfway_is_taken_back_at_once() {
    let table = Table::with_sol().in_short_turns();
    let gm = table.gm();
    let before = gm.export();
    table.sql(
        "CREATE TRIGGER fail BEFORE INSERT ON systems WHEN new.name = 'R20'
         BEGIN SELECT raise(FAIL, 'no'); END",
    );
    table
        .runtime
        .block_on(gm.start(&Request::import(bulk(40, 0, 1))))
        .refuses("Sorry");
    assert_eq!(table.sql("SELECT count(*) FROM systems"), Some(1));
    assert!(gm.export() == before);
}

#[test]
fn renaming_a_system_rewrites_none_of_its_notes() {
    let table = Table::new();
    let gm = table.gm();
    gm.import(bulk(1, 0, 50)).succeeds();
    table.sql("CREATE TRIGGER fail BEFORE DELETE ON records BEGIN SELECT raise(FAIL, 'no'); END");
    table.player().run(&["/name body:R0 name:Haven"]);
    table
        .player()
        .say("/find text:note 7")
        .says("Note on Haven");
}
