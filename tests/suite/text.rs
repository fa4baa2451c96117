//! People's words: shown as typed, and found however they are typed.

use astrogator::Asking;

use crate::table::Table;

#[test]
fn a_web_address_in_a_note_stays_a_link() {
    let table = Table::with_sol();
    let gm = table.gm();
    let address = "https://wiki.example/Mars_(planet)?a=1&b=2#Life";
    gm.run(&[
        &format!("/note on:Mars text:Read {address}."),
        &format!("/log add:{address}"),
    ]);
    for line in ["/show what:Mars", "/log"] {
        let card = gm.say(line).says(address);
        assert!(
            card.message()
                .page()
                .markdown()
                .contains(&format!("<{address}>")),
            "{line}"
        );
    }
}

#[test]
fn a_suggestion_fits_its_option() {
    let table = Table::new();
    let gm = table.gm();
    let name = "Z".repeat(60);
    gm.run(&[&format!("/system name:{name} hidden:true")]);
    let asking = Asking {
        command: "system",
        option: "name",
        typed: "z",
        others: &[],
    };
    let offers = table
        .runtime
        .block_on(table.app.suggest(&gm.actor, &asking));
    gm.say(&format!("/system name:{}", offers[0].value))
        .in_private()
        .says("Hidden");
}

#[test]
fn names_and_words_are_found_as_their_scripts_are_typed() {
    let table = Table::with_sol();
    let gm = table.gm();
    gm.run(&[
        "/name body:Mars name:المِرِّيخ",
        "/name body:Venus name:נֹגַהּ",
        "/note on:Earth text:เรือลำนี้มีสมบัติซ่อนอยู่",
        "/note on:Luna text:สติบนมด",
    ]);
    gm.say("/show what:المريخ").says("Sol IV");
    gm.say("/show what:נגה").says("Sol II");
    gm.say("/find text:المريخ").says("Sol IV");
    // "Treasure", within "this ship has treasure hidden in it". The other note has most of its letters.
    gm.say("/find text:สมบัติ")
        .says("Note on Earth")
        .omits("Luna");
    gm.say("/find text:มี").says("Note on Earth").omits("Luna");
}

#[test]
fn vowel_marks_still_count_in_a_seed() {
    let table = Table::new();
    let [marked, bare] = ["נֹגַהּ", "נגה"].map(|seed| {
        let card = table.gm().say(&format!("/system seed:{seed} planets:5"));
        card.message().page().markdown()
    });
    assert_ne!(marked, bare);
}

#[test]
fn of_many_names_that_start_alike_the_nearest_are_offered() {
    let table = Table::new();
    let gm = table.gm();
    // R0 to R39 lie in a row, a light year apart.
    gm.import(crate::limits::bulk(40, 0, 0)).succeeds();
    gm.run(&["/gm ship name:Heron at:R7"]);
    assert_eq!(gm.suggest("r")[..5], ["R7", "R6", "R8", "R5", "R9"]);
}
