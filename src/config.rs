//! Settings from `.env`, where the database lives, and logging.

use std::path::PathBuf;

use tracing::Level;
use tracing_subscriber::{EnvFilter, filter, fmt, prelude::*};

use crate::{
    model::{Invalid, invalid},
    store::Store,
};

pub fn load_dotenv() -> Result<(), Invalid> {
    match dotenvy::from_path(".env") {
        // The error itself is not shown, because it quotes the line, and the line may hold the token.
        Err(dotenvy::Error::LineParse(..)) => invalid!(".env has a line that is not NAME=value."),
        Err(error) if !error.not_found() => invalid!(".env cannot be read: {error}."),
        _ => Ok(()),
    }
}

/// The database's absolute path: from the URL if there is one, otherwise in the platform's data folder.
pub fn database_path(url: Option<&str>) -> Result<PathBuf, Invalid> {
    let path = match url.map(str::trim).filter(|url| !url.is_empty()) {
        Some(url) => Store::path_in(url)
            .ok_or("DATABASE_URL must name a file, as in sqlite:///var/lib/astrogator/astrogator.db."),
        None => directories::ProjectDirs::from("", "", "astrogator")
            .map(|folders| folders.data_dir().join("astrogator.db"))
            .ok_or("This user has no data folder. Set DATABASE_URL, as in sqlite:///var/lib/astrogator/astrogator.db."),
    };
    std::path::absolute(path.map_err(|advice| Invalid(advice.to_owned()))?)
        .map_err(|error| Invalid(format!("DATABASE_URL: {error}.")))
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
    let wanted = EnvFilter::try_from_default_env().unwrap_or_else(|_| EnvFilter::new(usual));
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
