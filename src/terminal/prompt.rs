//! The interactive prompt, with history and completion.

use std::{error::Error, path::Path};

use rustyline::{
    CompletionType, Config, Context, Editor, Helper,
    completion::{Completer, FilenameCompleter},
    error::ReadlineError,
    highlight::Highlighter,
    hint::Hinter,
    history::FileHistory,
    validate::Validator,
};

use super::Session;
use crate::{
    commands::Asking,
    model::text,
    request::{Line, OptionKind},
};

fn starting_with(typed: &str, words: impl Iterator<Item = String>) -> Vec<String> {
    let wanted = text::fold(typed);
    words
        .filter(|word| text::fold(word).starts_with(&wanted))
        .collect()
}

impl Session<'_> {
    /// Where the text to replace starts, and what could replace it.
    fn completions(&self, typed: &str) -> (usize, Vec<String>) {
        let catalog = self.app.catalog();
        if !typed.starts_with('/') {
            let labels = self
                .cards
                .iter()
                .flat_map(crate::reply::Message::controls)
                .map(|control| control.label.clone());
            return (0, starting_with(typed, labels));
        }
        let line = match Line::split(catalog, typed) {
            Ok(line) if typed.len() > line.command.name.len() + 1 => line,
            _ => {
                return (
                    0,
                    starting_with(
                        typed,
                        catalog
                            .commands
                            .iter()
                            .map(|command| format!("/{} ", command.name)),
                    ),
                );
            }
        };
        let last = line
            .options
            .last()
            .filter(|(option, _)| typed.contains(&format!("{}:", option.name)));
        if let Some(&(option, _)) = last {
            let start = typed
                .rfind(&format!("{}:", option.name))
                .map_or(0, |at| at + option.name.len() + 1);
            let value = &typed[start..];
            let values = match &option.kind {
                OptionKind::Choice(choices) if !value.contains(' ') => {
                    starting_with(value, choices.iter().cloned())
                }
                OptionKind::Flag if !value.contains(' ') => {
                    starting_with(value, ["true", "false"].into_iter().map(str::to_owned))
                }
                OptionKind::File => {
                    let (offset, paths) = FilenameCompleter::new()
                        .complete_path(value, value.len())
                        .unwrap_or_default();
                    return (
                        start + offset,
                        paths.into_iter().map(|path| path.replacement).collect(),
                    );
                }
                _ if option.has_suggestions => {
                    let others: Vec<_> = line
                        .options
                        .iter()
                        .map(|(option, value)| (option.name.clone(), (*value).to_owned()))
                        .collect();
                    let asking = Asking {
                        command: &line.command.name,
                        option: &option.name,
                        typed: value,
                        others: &others,
                    };
                    self.runtime
                        .block_on(self.app.suggest(&self.actor, &asking))
                        .into_iter()
                        .map(|offer| offer.value)
                        .collect()
                }
                _ => Vec::new(),
            };
            if !values.is_empty() && !value.ends_with(' ') {
                return (start, values);
            }
        }
        let start = typed.rfind(' ').map_or(0, |at| at + 1);
        let unused = line
            .command
            .options
            .iter()
            .map(|option| format!("{}:", option.name))
            .filter(|name| !typed.contains(name));
        (start, starting_with(&typed[start..], unused))
    }
}

impl Completer for Session<'_> {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        Ok(self.completions(&line[..cursor]))
    }
}

impl Hinter for Session<'_> {
    type Hint = String;
}

impl Highlighter for Session<'_> {}
impl Validator for Session<'_> {}
impl Helper for Session<'_> {}

pub fn run(session: Session<'_>, history: &Path) -> Result<(), Box<dyn Error>> {
    let config = Config::builder()
        .completion_type(CompletionType::List)
        .auto_add_history(true)
        .max_history_size(1_000)?
        .build();
    let mut editor: Editor<Session<'_>, FileHistory> = Editor::with_config(config)?;
    editor.set_helper(Some(session));
    // History is a convenience: the prompt works without its file.
    let _ = editor.load_history(history);
    println!(
        "Try /system, or /help. Tab completes. Type a [button]'s label or a place's numeral to open it. Ctrl-D quits.\n"
    );
    loop {
        match editor.readline("astrogator> ") {
            Ok(line) if matches!(line.trim().trim_start_matches('/'), "quit" | "exit") => {
                return Ok(());
            }
            Ok(line) => {
                let _ = editor.append_history(history);
                editor
                    .helper_mut()
                    .map(|session| session.enter(&line))
                    .transpose()?;
            }
            Err(ReadlineError::Interrupted) => {}
            Err(ReadlineError::Eof) => return Ok(()),
            Err(error) => return Err(error.into()),
        }
    }
}
