//! Starting and stopping the real binary, on any platform.

use std::{path::Path, process::Command};

use tokio::process::Child;

/// Runs `program` in the database's folder, with none of the developer's own settings.
pub fn isolated(program: &Path, database: &Path) -> Command {
    let mut command = Command::new(program);
    command.env_clear();
    // Without this Windows opens no socket.
    command.envs(std::env::var_os("SystemRoot").map(|root| ("SystemRoot", root)));
    command.env("DATABASE_URL", format!("sqlite://{}", database.display()));
    command.current_dir(database.parent().unwrap());
    command
}

/// Asks the bot to stop, as a supervisor would.
#[cfg(unix)]
pub fn terminate(bot: &Child) {
    use rustix::process::{Pid, Signal, kill_process};
    let pid = Pid::from_raw(bot.id().unwrap().cast_signed()).unwrap();
    kill_process(pid, Signal::TERM).unwrap();
}

#[cfg(unix)]
pub async fn stop(bot: &mut Child) {
    terminate(bot);
    assert!(bot.wait().await.unwrap().success());
}

/// Windows has no signal for one process alone.
#[cfg(not(unix))]
pub async fn stop(bot: &mut Child) {
    bot.kill().await.unwrap();
}
