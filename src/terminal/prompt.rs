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
    present::Message,
    request::{Line, OptionKind, OptionSpec},
};

/// What could replace the typed text from `start` on.
struct Completions {
    start: usize,
    words: Vec<String>,
}

impl Completions {
    /// Those of `words` that begin with what has been typed since `start`.
    fn among(words: impl Iterator<Item = String>, typed: &str, start: usize) -> Self {
        let wanted = text::fold(&typed[start..]);
        let words = words
            .filter(|word| text::fold(word).starts_with(&wanted))
            .collect();
        Self { start, words }
    }

    fn of_paths(typed: &str, start: usize) -> Self {
        let value = &typed[start..];
        let (offset, paths) = FilenameCompleter::new()
            .complete_path(value, value.len())
            .unwrap_or_default();
        Self {
            start: start + offset,
            words: paths.into_iter().map(|path| path.replacement).collect(),
        }
    }

    fn of_unused_options(line: &Line<'_>, typed: &str) -> Self {
        let start = typed.rfind(' ').map_or(0, |at| at + 1);
        let names = line
            .command
            .options
            .iter()
            .map(|option| format!("{}:", option.name));
        Self::among(names.filter(|name| !typed.contains(name)), typed, start)
    }
}

impl Session<'_> {
    fn completions(&self, typed: &str) -> Completions {
        if !typed.starts_with('/') {
            let controls = self.cards.iter().flat_map(Message::controls);
            return Completions::among(controls.map(|control| control.label.clone()), typed, 0);
        }
        let catalog = self.app.catalog();
        match Line::split(catalog, typed) {
            Ok(line) if typed.len() > line.command.name.len() + 1 => self
                .values(&line, typed)
                .unwrap_or_else(|| Completions::of_unused_options(&line, typed)),
            _ => {
                let names = catalog
                    .commands
                    .iter()
                    .map(|command| format!("/{} ", command.name));
                Completions::among(names, typed, 0)
            }
        }
    }

    /// Values for the last option named, unless it has none or has been given one.
    fn values(&self, line: &Line<'_>, typed: &str) -> Option<Completions> {
        let &(option, _) = line.options.last()?;
        let name = format!("{}:", option.name);
        let start = typed.rfind(&name)? + name.len();
        let value = &typed[start..];
        let is_one_word = !value.contains(' ');
        let values = match &option.kind {
            OptionKind::Choice(choices) if is_one_word => {
                Completions::among(choices.iter().cloned(), typed, start)
            }
            OptionKind::Flag if is_one_word => Completions::among(
                ["true", "false"].into_iter().map(str::to_owned),
                typed,
                start,
            ),
            OptionKind::File => return Some(Completions::of_paths(typed, start)),
            _ if option.has_suggestions => Completions {
                start,
                words: self.suggestions(line, option, value),
            },
            _ => return None,
        };
        (!values.words.is_empty() && !value.ends_with(' ')).then_some(values)
    }

    fn suggestions(&self, line: &Line<'_>, option: &OptionSpec, typed: &str) -> Vec<String> {
        let others: Vec<_> = line
            .options
            .iter()
            .map(|(option, value)| (option.name.clone(), (*value).to_owned()))
            .collect();
        let asking = Asking {
            command: &line.command.name,
            option: &option.name,
            typed,
            others: &others,
        };
        let offers = self
            .runtime
            .block_on(self.app.suggest(&self.actor, &asking));
        offers.into_iter().map(|offer| offer.value).collect()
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
        let Completions { start, words } = self.completions(&line[..cursor]);
        Ok((start, words))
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
                if let Some(session) = editor.helper_mut() {
                    session.enter(&line)?;
                }
            }
            Err(ReadlineError::Interrupted) => {}
            Err(ReadlineError::Eof) => return Ok(()),
            Err(error) => return Err(error.into()),
        }
    }
}
