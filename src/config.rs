//! Settings from `.env`, where the database lives, and logging.

use std::path::PathBuf;

use tracing::Level;
use tracing_subscriber::{EnvFilter, filter, fmt, prelude::*};

use crate::{
    model::{Invalid, invalid},
    store::Store,
};

const QUOTING: &str = r"A value with a space, a backslash or a quote in it needs single quotes, as in DATABASE_URL='sqlite://C:\My Games\astrogator.db'.";

/// Sets the variables in `.env`, if there is one. No message quotes it, because any part may hold the token.
pub fn load_dotenv() -> Result<(), Invalid> {
    let bytes = match std::fs::read(".env") {
        Ok(bytes) => bytes,
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => return Ok(()),
        Err(error) => invalid!(".env cannot be read: {error}."),
    };
    // UTF-16, which Windows PowerShell writes, is full of zero bytes.
    let text = match String::from_utf8(bytes) {
        Ok(text) if !text.contains('\0') => text,
        _ => invalid!(".env is not UTF-8 text. Save it again as UTF-8."),
    };
    // dotenvy ends a line only at LF, and would take the next line for more of the value.
    let text = text.replace("\r\n", "\n").replace('\r', "\n") + "\n";
    match dotenvy::from_read(text.as_bytes()) {
        Ok(()) => Ok(()),
        Err(dotenvy::Error::LineParse(fragment, _)) => {
            let line = line_of(&fragment, &text);
            invalid!("Line {line} of .env cannot be read as NAME=value. {QUOTING}")
        }
        Err(_) => invalid!(".env cannot be read."),
    }
}

/// The number of the line on which a setting, or its value, starts.
fn line_of(fragment: &str, text: &str) -> usize {
    let start = fragment.lines().next().unwrap_or_default().trim_end();
    let is_there = |line: &str| !line.starts_with('#') && line.trim_end().ends_with(start);
    text.lines().take_while(|line| !is_there(line)).count() + 1
}

/// Docker's `--env-file` passes a value's quotes on.
fn unquoted(value: &str) -> &str {
    let value = value.trim();
    let within = |quote| value.strip_prefix(quote)?.strip_suffix(quote);
    within('"').or_else(|| within('\'')).unwrap_or(value)
}

/// The database's absolute path: from the URL if there is one, otherwise in the platform's data folder.
pub fn database_path(url: Option<&str>) -> Result<PathBuf, Invalid> {
    const EXAMPLE: &str = "sqlite:///var/lib/astrogator/astrogator.db";
    let url = unquoted(url.unwrap_or_default());
    // The path is printed, so it must not have swallowed another setting.
    if url.contains(char::is_control) || url.contains("DISCORD_TOKEN") {
        invalid!(
            "DATABASE_URL has a line break or another setting in it. Give each setting a line of its own. {QUOTING}"
        );
    }
    let path = if url.is_empty() {
        let Some(folders) = directories::ProjectDirs::from("", "", "astrogator") else {
            invalid!("This user has no data folder. Set DATABASE_URL, as in {EXAMPLE}.")
        };
        folders.data_dir().join("astrogator.db")
    } else {
        let Some(path) = Store::path_in(url) else {
            invalid!("DATABASE_URL must name a file, as in {EXAMPLE}.")
        };
        path
    };
    std::path::absolute(path).map_err(|error| Invalid(format!("DATABASE_URL: {error}.")))
}

/// Logs to standard error.
///
/// Whatever `RUST_LOG` says, libraries log only warnings and errors: below that they print whole requests, with
/// tokens and secret notes in them. So does serenity's socket when it cannot parse an event.
pub fn start_logging(usual: &str) {
    let is_safe = filter::filter_fn(|event| {
        event.target().starts_with("astrogator")
            || *event.level() <= Level::WARN && !event.target().ends_with("gateway::ws")
    });
    let asked = std::env::var(EnvFilter::DEFAULT_ENV).ok();
    let wanted = asked
        .and_then(|asked| EnvFilter::try_new(unquoted(&asked)).ok())
        .unwrap_or_else(|| EnvFilter::new(usual));
    let colour = std::io::IsTerminal::is_terminal(&std::io::stderr());
    tracing_subscriber::registry()
        .with(
            fmt::layer()
                .with_writer(std::io::stderr)
                .with_ansi(colour)
                .with_filter(wanted)
                .with_filter(is_safe),
        )
        .init();
    // A panic's message can quote the text that it choked on.
    std::panic::set_hook(Box::new(
        |panic| tracing::error!(at = ?panic.location().map(ToString::to_string), "panicked"),
    ));
}
