//! Work on the database as a whole, which belongs to no request.

mod departures;
mod files;
mod reindex;
mod removal;
mod wipe;

pub(super) use self::files::{check_files, check_owner};
