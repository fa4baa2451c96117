//! Rebuilds when a migration changes, since they are compiled in, and checks queries against `.sqlx`.

fn main() {
    println!("cargo:rerun-if-changed=migrations");
    // Otherwise sqlx would check them against whatever DATABASE_URL names, such as the bot's own file.
    // `cargo sqlx prepare` sets this variable itself.
    println!("cargo:rerun-if-env-changed=SQLX_OFFLINE");
    if std::env::var_os("SQLX_OFFLINE").is_none() {
        println!("cargo:rustc-env=SQLX_OFFLINE=true");
    }
}
