//! The command line: reads the settings and picks a front end.

use std::{
    error::Error,
    io::Write,
    path::{Path, PathBuf},
    process::ExitCode,
};

use clap::{Parser, Subcommand};

use crate::{
    commands::{App, Occasion},
    config, discord,
    model::text,
    store::{self, Store},
    terminal::{self, Batch, Session},
};

/// Rolls, remembers and draws star systems for tabletop campaigns.
///
/// With no command it opens a prompt that takes the same slash commands as the Discord bot, or reads them from a pipe.
#[derive(Parser)]
#[command(version)]
struct Cli {
    /// The database, as `sqlite://PATH` [default: astrogator.db in the platform's data folder]
    #[arg(long, env = "DATABASE_URL", hide_env_values = true, global = true)]
    database_url: Option<String>,
    /// Where to save pictures and exports [default: the folder "files" beside the database]
    #[arg(long, global = true, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// Act as a player, to see what they would
    #[arg(long, global = true)]
    player: bool,
    #[command(subcommand)]
    job: Option<Job>,
}

#[derive(Subcommand)]
enum Job {
    /// Run the Discord bot
    Serve(discord::Settings),
    /// Run a slash command, such as '/system seed:7'. Further arguments are further commands, or buttons to press
    Run {
        #[arg(required = true)]
        lines: Vec<String>,
    },
    /// Print systems as JSON Lines, without saving them
    Generate(Batch),
    /// Copy the database to a new file, even while the bot runs
    Backup { file: PathBuf },
    /// Put a backup in the database's place, keeping the old files. Stop the bot first
    Restore { file: PathBuf },
    /// Delete the campaigns of servers that removed the bot
    Purge {
        /// How long ago, at least
        #[arg(long, default_value_t = 30)]
        days: u16,
    },
}

type Outcome = Result<bool, Box<dyn Error>>;

/// Runs the program.
#[must_use]
pub fn main() -> ExitCode {
    match config::load_dotenv()
        .map_err(Into::into)
        .and_then(|()| run(Cli::parse()))
    {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        // Whoever was reading has all that they wanted.
        Err(error)
            if error
                .downcast_ref::<std::io::Error>()
                .is_some_and(|error| error.kind() == std::io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            let _ = writeln!(std::io::stderr(), "astrogator: {error}");
            ExitCode::FAILURE
        }
    }
}

fn about(path: &Path) -> impl Fn(store::Error) -> String {
    move |error| format!("{}: {error}.", path.display())
}

fn run(cli: Cli) -> Outcome {
    config::start_logging(if let Some(Job::Serve(_)) = cli.job {
        "warn,serenity=error,astrogator=info"
    } else {
        "error"
    });
    match &cli.job {
        Some(Job::Generate(batch)) => return batch.print().map(|()| true),
        Some(Job::Serve(settings)) => settings.check()?,
        _ => {}
    }
    let database = config::database_path(cli.database_url.as_deref())?;
    writeln!(std::io::stderr(), "Database: {}", database.display())?;
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .enable_all()
        .max_blocking_threads(16)
        .build()?;
    let (mut stdout, now) = (std::io::stdout(), Occasion::now().unix_time);
    match &cli.job {
        Some(Job::Backup { file }) => {
            runtime
                .block_on(Store::backup(&database, file))
                .map_err(|error| format!("No backup was written to {}", about(file)(error)))?;
            return Ok(writeln!(stdout, "Backed up to {}", file.display()).map(|()| true)?);
        }
        Some(Job::Restore { file }) => {
            let kept = runtime
                .block_on(Store::restore(&database, file, now))
                .map_err(|error| format!("Nothing was restored from {}", about(file)(error)))?;
            return Ok(writeln!(
                stdout,
                "Restored. Any earlier database is kept as {}",
                kept.display()
            )
            .map(|()| true)?);
        }
        _ => {}
    }
    let store = runtime
        .block_on(Store::open(&database))
        .map_err(about(&database))?;
    let app = App::new(store.clone(), discord::catalog());
    let out = cli.out.unwrap_or_else(|| database.with_file_name("files"));
    let outcome = match cli.job {
        Some(Job::Serve(settings)) => runtime
            .block_on(discord::serve(app, &settings))
            .map(|()| true)
            .map_err(Into::into),
        Some(Job::Purge { days }) => {
            let purged = runtime
                .block_on(store.purge(days, now))
                .map_err(about(&database))?;
            Ok(writeln!(stdout, "Purged {}.", text::count(purged, "campaign")).map(|()| true)?)
        }
        Some(Job::Run { lines }) => terminal::script(
            Session::new(&app, &runtime, cli.player, out),
            lines.into_iter().map(Ok),
        ),
        _ => terminal::converse(
            Session::new(&app, &runtime, cli.player, out),
            &database.with_file_name("history.txt"),
        ),
    };
    runtime
        .block_on(async {
            tokio::time::timeout(std::time::Duration::from_secs(3), store.close()).await
        })
        .ok();
    runtime.shutdown_background();
    outcome
}
