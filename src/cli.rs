//! The command line: reads the settings and picks a front end.

use std::{
    error::Error,
    io::{Write, stderr, stdout},
    path::{Path, PathBuf},
    process::ExitCode,
    time::Duration,
};

use clap::{Parser, Subcommand};
use tokio::runtime::Runtime;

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

/// How often the bot deletes what has expired.
const TENDING: Duration = Duration::from_mins(10);
/// How long to wait for the database to close. Whatever was acknowledged is durable either way.
const CLOSING: Duration = Duration::from_secs(3);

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
            let _ = writeln!(stderr(), "astrogator: {error}");
            ExitCode::FAILURE
        }
    }
}

fn about(path: &Path) -> impl Fn(store::Error) -> String {
    move |error| format!("{}: {error}.", path.display())
}

fn run(cli: Cli) -> Outcome {
    let is_bot = matches!(cli.job, Some(Job::Serve(_)));
    config::start_logging(if is_bot {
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
    writeln!(stderr(), "Database: {}", database.display())?;
    let runtime = runtime()?;
    let outcome = match &cli.job {
        Some(Job::Backup { file }) => runtime.block_on(backup(&database, file)),
        Some(Job::Restore { file }) => runtime.block_on(restore(&database, file)),
        _ => {
            let store = runtime
                .block_on(Store::open(&database))
                .map_err(about(&database))?;
            let outcome = run_on(cli, &store, &database, &runtime);
            let _ = runtime.block_on(async { tokio::time::timeout(CLOSING, store.close()).await });
            outcome
        }
    };
    runtime.shutdown_background();
    outcome
}

/// One server runs at most three handlers at once, so with four threads it can never have them all.
fn runtime() -> std::io::Result<Runtime> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    tokio::runtime::Builder::new_multi_thread()
        .worker_threads(cores.max(4))
        .max_blocking_threads(32)
        .enable_all()
        .build()
}

async fn backup(database: &Path, file: &Path) -> Outcome {
    let written = Store::backup(database, file).await;
    written.map_err(|error| format!("No backup was written to {}", about(file)(error)))?;
    writeln!(stdout(), "Backed up to {}", file.display())?;
    Ok(true)
}

async fn restore(database: &Path, file: &Path) -> Outcome {
    let restored = Store::restore(database, file, Occasion::now().unix_time).await;
    let kept =
        restored.map_err(|error| format!("Nothing was restored from {}", about(file)(error)))?;
    writeln!(
        stdout(),
        "Restored. Any earlier database is kept as {}",
        kept.display()
    )?;
    Ok(true)
}

/// Does a job that needs the database open.
fn run_on(cli: Cli, store: &Store, database: &Path, runtime: &Runtime) -> Outcome {
    let app = App::new(store.clone(), discord::catalog());
    if let Some(Job::Serve(settings)) = &cli.job {
        let upkeep = runtime.spawn(tend_for_ever(store.clone()));
        let served = runtime.block_on(discord::serve(app, settings));
        upkeep.abort();
        let _ = runtime.block_on(upkeep);
        served?;
        return Ok(true);
    }
    runtime.block_on(tend(store));
    let out = cli.out.unwrap_or_else(|| database.with_file_name("files"));
    let session = Session::new(&app, runtime, cli.player, out);
    match cli.job {
        Some(Job::Purge { days }) => {
            let purge = store.purge(days, Occasion::now().unix_time);
            let purged = runtime.block_on(purge).map_err(about(database))?;
            writeln!(stdout(), "Purged {}.", text::count(purged, "campaign"))?;
            Ok(true)
        }
        Some(Job::Run { lines }) => terminal::script(session, lines.into_iter().map(Ok)),
        _ => terminal::converse(session, &database.with_file_name("history.txt")),
    }
}

async fn tend(store: &Store) {
    if let Err(error) = store.tend(Occasion::now().unix_time).await {
        tracing::warn!(%error, "the database's upkeep has to wait");
    }
}

async fn tend_for_ever(store: Store) {
    loop {
        tend(&store).await;
        tokio::time::sleep(TENDING).await;
    }
}
