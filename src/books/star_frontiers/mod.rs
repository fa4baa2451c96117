//! The Palalyrn Cluster's fan rules for Star Frontiers.

mod figures;
mod rolling;
mod world;

pub use self::figures::*;
pub(crate) use self::rolling::StarFrontiers;
