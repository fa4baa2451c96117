//! Writes the parts of the manual that the program makes: `cargo run --example manual`.

use std::{error::Error, fs, path::Path};

use astrogator::{Actor, App, Home, Occasion, Reply, Store};

/// Each file shows the picture of the last of its commands.
const PICTURES: &[(&str, &[&str])] = &[
    ("sol.png", &["/system preset:sol"]),
    ("ocean.png", &["/planet want:habitable, ocean seed:harrow"]),
    ("giant.png", &["/show what:Saturn"]),
    (
        "starchart.png",
        &[
            "/system name:Greyhaven rules:spelljammer seed:8",
            "/name body:Greyhaven III name:Harrow",
            "/name body:Greyhaven VIII name:The Spire",
            "/gm ship name:Heron at:Harrow",
            "/map what:Greyhaven day:1500",
        ],
    ),
    ("flatworld.png", &["/show what:Greyhaven VI"]),
    ("orbits.png", &["/map what:Sol"]),
];

#[tokio::main]
async fn main() -> Result<(), Box<dyn Error>> {
    let (docs, folder) = (
        Path::new(env!("CARGO_MANIFEST_DIR")).join("docs"),
        tempfile::tempdir()?,
    );
    let app = App::new(
        Store::open(&folder.path().join("manual.db")).await?,
        astrogator::catalog(),
    );
    fs::write(docs.join("commands.md"), app.catalog().reference())?;
    let gm = Actor {
        home: Home::Terminal,
        channel: 0,
        user: 1,
        name: "GM".to_owned(),
        roles: vec![],
        manages: true,
    };
    for (file, lines) in PICTURES {
        let mut picture = None;
        for line in *lines {
            if let Reply::Message(message) = app
                .handle(&gm, &app.catalog().parse(line)?, Occasion::now())
                .await
            {
                picture = message.picture;
            }
        }
        let picture = picture.ok_or_else(|| format!("{lines:?} drew nothing"))?;
        fs::write(docs.join("pictures").join(file), picture.file.bytes)?;
    }
    Ok(())
}
