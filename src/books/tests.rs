//! The built-in text.

use std::{
    fs,
    path::{Path, PathBuf},
};

use super::{sightings::Region, *};
use crate::{
    dice::{Condition, Dice, Key, TextTables},
    model::Vocabulary,
    rules::tests::systems,
};

/// Accepts any condition. Each file's own are checked when it is first rolled.
#[derive(Clone, Copy)]
struct Anything;

impl Condition for Anything {
    fn named(_: &str) -> Option<Self> {
        Some(Self)
    }
}

fn text_files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries
            .flat_map(|entry| text_files(&entry.unwrap().path()))
            .collect(),
        Err(_) if path.extension().is_some_and(|it| it == "txt") => vec![path.to_owned()],
        Err(_) => Vec::new(),
    }
}

#[test]
fn every_text_file_parses() {
    let given = [
        "Noun", "Patron", "patron", "worlds", "levels", "planets", "Centres",
    ];
    let files = text_files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/books"));
    assert!(!files.is_empty());
    for file in files {
        let source = fs::read_to_string(&file).unwrap();
        if let Err(error) = TextTables::<Anything>::parse(&source, &given) {
            panic!("{}, {error}", file.display());
        }
    }
}

#[test]
fn every_place_and_region_has_whole_sentences() {
    let is_whole = |text: &String| text.ends_with('.') && !text.contains(['{', '[']);
    let mut dice = Dice::new(Key::new("text"));
    for system in Rules::ALL.iter().flat_map(|&rules| systems(rules, 40)) {
        for body in system.bodies() {
            let mut texts = hooks(body, &mut dice);
            assert!(!texts.is_empty());
            texts.push(body.describe());
            assert!(texts.iter().all(is_whole), "{texts:?}");
        }
    }
    for &region in Region::ALL.iter().cycle().take(120) {
        let sighting = sightings::roll(&mut dice, region);
        assert!(
            is_whole(&sighting) && !sighting.starts_with(' '),
            "{sighting}"
        );
    }
}
