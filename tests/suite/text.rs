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
            card.message().card.body.contains(&format!("<{address}>")),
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
