//! The house table of encounters: what is met, by region, and what makes it more than it seems.

use std::sync::LazyLock;

use crate::{
    dice::{Dice, TextTables},
    model::vocabulary,
};

vocabulary! {
    /// Where a ship is, as far as that decides what it meets.
    pub enum Region {
        World = "world",
        Belt = "belt",
        Patrolled = "patrolled",
        Deep = "deep",
        Shell = "shell",
        Flow = "flow",
    }
}

static SIGHTINGS: LazyLock<TextTables<Region>> =
    LazyLock::new(|| TextTables::built_in(include_str!("text/sightings.txt"), &[]));

/// A meeting with a crew, which takes a twist, or a sight, which stands alone.
pub fn roll(dice: &mut Dice, region: Region) -> String {
    SIGHTINGS
        .reading(dice, &|other| other == region)
        .roll("Encounter", &[])
}

/// An encounter's text as what the crew sees, and what is for GMs alone: whatever follows `//`.
pub fn split_secret(text: &str) -> (&str, Option<&str>) {
    let stands_alone =
        |&(at, _): &(usize, &str)| at == 0 || text[..at].ends_with(char::is_whitespace);
    if let Some((at, mark)) = text.match_indices("//").find(stands_alone) {
        let secret = text[at + mark.len()..].trim();
        return (
            text[..at].trim(),
            Some(secret).filter(|secret| !secret.is_empty()),
        );
    }
    // Version 0.1 saved its twists with no mark.
    let unmarked = |twist| Some((text.strip_suffix(twist)?.strip_suffix(' ')?, Some(twist)));
    SIGHTINGS["Twist"]
        .plain_results()
        .find_map(unmarked)
        .unwrap_or((text, None))
}
