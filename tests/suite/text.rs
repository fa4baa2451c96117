//! People's words: shown as typed, and found however they are typed.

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
