//! The layers stay apart, and the command list stays one thing.

use std::{fs, path::Path};

use astrogator::OptionKind;

/// A module may import only from those after it.
const LAYERS: [&str; 19] = [
    "cli", "config", "discord", "terminal", "commands", "archive", "views", "draw", "store",
    "queue", "rules", "travel", "access", "reply", "request", "campaign", "dice", "cache", "model",
];

/// Libraries, and the one module that may use each.
const ROOMS: [(&str, &str); 7] = [
    ("serenity::", "discord"),
    ("poise::", "discord"),
    ("reqwest::", "discord"),
    ("sqlx::", "store"),
    ("tiny_skia::", "draw"),
    ("fastnoise_lite::", "draw"),
    ("rustyline::", "terminal"),
];

fn source(path: &Path) -> String {
    if path.is_dir() {
        return fs::read_dir(path)
            .unwrap()
            .map(|entry| source(&entry.unwrap().path()))
            .collect();
    }
    let text = fs::read_to_string(path).unwrap();
    if path.ends_with("tests.rs") {
        String::new()
    } else {
        text.lines()
            .filter(|line| !line.trim_start().starts_with("//"))
            .collect::<Vec<_>>()
            .join("\n")
    }
}

/// The first segment of every path that starts at the crate's root.
fn imports(code: &str) -> Vec<String> {
    let word = |text: &str| {
        text.trim_start()
            .chars()
            .take_while(|c| c.is_alphanumeric() || *c == '_')
            .collect::<String>()
    };
    let mut found = Vec::new();
    for rest in code.split("crate::").skip(1) {
        found.push(word(rest));
        let mut depth = 0;
        for (at, c) in rest.char_indices().take_while(|_| rest.starts_with('{')) {
            depth += i32::from(c == '{') - i32::from(c == '}');
            match (depth, c) {
                (0, _) => break,
                (1, '{' | ',') => found.push(word(&rest[at + 1..])),
                _ => {}
            }
        }
    }
    found.retain(|name| !name.is_empty());
    found
}

#[test]
fn imports_point_down_and_libraries_keep_to_their_rooms() {
    assert_eq!(
        imports("use crate::{a::{x, y}, b};\ncrate::c::z"),
        ["a", "b", "c"]
    );
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        let (module, code) = (entry.file_stem().unwrap().to_str().unwrap(), source(&entry));
        if module == "lib" || module == "main" {
            continue;
        }
        let rank = LAYERS
            .iter()
            .position(|layer| *layer == module)
            .unwrap_or_else(|| panic!("{module} has no layer"));
        for import in imports(&code) {
            assert!(
                LAYERS[rank..].contains(&import.as_str()),
                "{module} imports {import}"
            );
        }
        for (library, room) in ROOMS {
            assert!(
                module == room || !code.contains(library),
                "{module} uses {library}"
            );
        }
        let is_pure = LAYERS[rank..].len() <= 9;
        assert!(
            !is_pure
                || !code.contains("tokio::")
                    && !code.contains("SystemTime")
                    && !code.contains("rand::random"),
            "{module} is not pure"
        );
        assert!(
            !matches!(module, "views" | "draw" | "archive") || !code.contains("REFEREE"),
            "{module} looks at secrets"
        );
    }
}

#[test]
fn the_terminal_can_say_every_declared_option_and_choice() {
    let catalog = astrogator::catalog();
    for command in &catalog.commands {
        for choice in 0..6 {
            let value = |kind: &OptionKind| match kind {
                OptionKind::Choice(choices) => choices[choice % choices.len()].clone(),
                OptionKind::Flag => "true".to_owned(),
                _ => "1".to_owned(),
            };
            let options: Vec<_> = command
                .options
                .iter()
                .map(|option| format!("{}:{}", option.name, value(&option.kind)))
                .collect();
            let request = catalog
                .parse(&format!("/{} {}", command.name, options.join(" ")))
                .unwrap();
            let fields = serde_json::to_value(&request).unwrap()[&command.name]
                .as_object()
                .unwrap()
                .clone();
            let declared = command
                .options
                .iter()
                .filter(|option| option.kind != OptionKind::File)
                .count();
            assert!(
                fields.len() == declared && fields.values().all(|value| !value.is_null()),
                "/{}: {fields:?}",
                command.name
            );
        }
    }
}
