//! The command list stays one thing, for Discord and the terminal.

use astrogator::OptionKind;

/// A value that the option takes. Each round takes the next of its choices.
fn specimen(kind: &OptionKind, round: usize) -> &str {
    match kind {
        OptionKind::Choice(choices) => &choices[round % choices.len()],
        OptionKind::Flag => "true",
        _ => "1",
    }
}

#[test]
fn the_terminal_can_say_every_declared_option_and_choice() {
    let catalog = astrogator::catalog();
    for command in &catalog.commands {
        for round in 0..6 {
            let options: Vec<_> = command
                .options
                .iter()
                .map(|option| format!("{}:{}", option.name, specimen(&option.kind, round)))
                .collect();
            let line = format!("/{} {}", command.name, options.join(" "));
            let request = serde_json::to_value(catalog.parse(&line).unwrap()).unwrap();
            let fields = request[&command.name].as_object().unwrap();
            let declared = command
                .options
                .iter()
                .filter(|option| option.kind != OptionKind::File);
            assert_eq!(fields.len(), declared.count(), "{line}");
            assert!(fields.values().all(|value| !value.is_null()), "{line}");
        }
    }
}
