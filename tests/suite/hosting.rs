//! Settings as hosts really write them, and restoring as another user.

use std::{fs, path::Path};

use crate::{
    gateway::{Discord, TOKEN},
    terminal::{outcome, program},
};

/// Runs the program with no settings but this `.env`, and checks that it keeps the token to itself.
fn with_dotenv(folder: &Path, dotenv: impl AsRef<[u8]>, arguments: &[&str]) -> (bool, String) {
    fs::write(folder.join(".env"), dotenv).unwrap();
    let mut command = program(&folder.join("unused"));
    let (succeeded, output) = outcome(command.env_remove("DATABASE_URL").args(arguments));
    assert!(!output.contains(TOKEN), "{output}");
    (succeeded, output)
}

#[test]
fn a_dotenv_works_with_any_line_ends() {
    for end in ["\n", "\r\n", "\r"] {
        let folder = tempfile::tempdir().unwrap();
        let dotenv = format!("\u{feff}DATABASE_URL=sqlite://here.db{end}DISCORD_TOKEN={TOKEN} ");
        let (succeeded, output) = with_dotenv(folder.path(), dotenv, &["run", "/list"]);
        assert!(succeeded, "{output}");
        assert!(folder.path().join("here.db").exists());
    }
}

#[test]
fn a_mangled_dotenv_is_explained_and_never_quoted() {
    let folder = tempfile::tempdir().unwrap();
    for (setting, cause) in [
        ("DATABASE_URL=sqlite://My Games/a.db\n", "Line 2 of .env"),
        ("DATABASE_URL=sqlite://Games\\a.db\n", "Line 2 of .env"),
        ("DATABASE_URL=sqlite://Games\\new.db\n", "single quotes"),
        ("DATABASE_URL='sqlite://a.db\n", "Line 2 of .env"),
        ("DATABASE_URL=sqlite://a.db", "a line of its own"),
        ("DATABASE_URL=sqlite://a.db\0", "UTF-8"),
    ] {
        let dotenv = format!("# Settings\n{setting}DISCORD_TOKEN={TOKEN}\n");
        let (succeeded, output) = with_dotenv(folder.path(), &dotenv, &["run", "/list"]);
        assert!(!succeeded && output.contains(cause), "{setting}: {output}");
        with_dotenv(folder.path(), &dotenv, &["serve", "--help"]);
    }

    let dotenv = format!("\u{feff}DISCORD_TOKEN={TOKEN}");
    let utf_16: Vec<_> = dotenv.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let (_, output) = with_dotenv(folder.path(), utf_16, &["run", "/list"]);
    assert!(output.contains("Save it again as UTF-8"), "{output}");

    let dotenv = format!("DISCORD_API_URL=http://127.0.0.1:1DISCORD_TOKEN={TOKEN}");
    let (succeeded, _) = with_dotenv(folder.path(), dotenv, &["serve"]);
    assert!(!succeeded);
}

#[test]
fn a_path_in_single_quotes_may_have_spaces_and_backslashes() {
    let folder = tempfile::tempdir().unwrap();
    let dotenv = r"DATABASE_URL='sqlite://My Games\new.db'";
    assert!(with_dotenv(folder.path(), dotenv, &["run", "/list"]).0);
    assert!(folder.path().join(r"My Games\new.db").exists());
}

#[tokio::test]
async fn quotes_that_docker_leaves_on_a_value_are_taken_off() {
    let discord = Discord::start().await;
    for quote in ['"', '\''] {
        let folder = tempfile::tempdir().unwrap();
        let program = Path::new(env!("CARGO_BIN_EXE_astrogator"));
        let mut command = discord.command(program, &folder.path().join("unused.db"));
        command.env("DISCORD_TOKEN", format!("{quote}{TOKEN}{quote}"));
        command.env("DATABASE_URL", format!("{quote}sqlite://a.db{quote}"));
        let _bot = discord.after_login(|| command.spawn().unwrap()).await;
        assert!(folder.path().join("a.db").exists());
    }
}

/// Only root can give files away, so for anyone else this checks the mode alone.
#[cfg(unix)]
#[test]
fn a_restored_database_keeps_its_owner_and_mode() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};

    use crate::terminal::run;

    let folder = tempfile::tempdir().unwrap();
    let database = folder.path().join("a.db");
    let access = |path: &Path| {
        let metadata = fs::metadata(path).unwrap();
        (metadata.uid(), metadata.gid(), metadata.mode())
    };
    assert!(run(&database, &["run", "/list"]).0);
    assert!(run(&database, &["backup", "copy.db"]).0);
    let _ = chown(&database, Some(10_001), Some(10_002));
    fs::set_permissions(&database, fs::Permissions::from_mode(0o600)).unwrap();
    let before = access(&database);
    assert!(run(&database, &["restore", "copy.db"]).0);
    assert_eq!(access(&database), before);

    let emptied = folder.path().join("emptied");
    fs::create_dir(&emptied).unwrap();
    let _ = chown(&emptied, Some(10_003), Some(10_004));
    assert!(run(&emptied.join("a.db"), &["restore", "../copy.db"]).0);
    assert_eq!(access(&emptied.join("a.db")).0, access(&emptied).0);
}
