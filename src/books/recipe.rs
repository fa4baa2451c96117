//! What is asked of a book.

use serde::{Deserialize, Serialize};

use super::Rules;
use crate::model::{Invalid, MemberId, Trait, check_length, is_default, vocabulary, within};

vocabulary! {
    /// What a recipe makes.
    #[derive(Default)]
    pub enum Subject { #[default] System = "system", Planet = "planet", Rogue = "rogue", Sol = "sol" }
}

/// Everything that decides a roll. The same recipe gives the same system on every machine.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Recipe {
    pub seed: String,
    pub rules: Rules,
    pub subject: Subject,
    #[serde(skip_serializing_if = "is_default")]
    pub star: Option<String>,
    #[serde(rename = "type", skip_serializing_if = "is_default")]
    pub world_type: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub planets: Option<u8>,
    #[serde(skip_serializing_if = "is_default")]
    pub au: Option<f64>,
    #[serde(skip_serializing_if = "is_default")]
    pub luminosity: Option<f64>,
    #[serde(skip_serializing_if = "is_default")]
    pub wants: Vec<Trait>,
}

/// How a system came to be.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Origin {
    pub recipe: Recipe,
    /// How many results were passed over in search of what was wanted.
    pub attempt: u32,
    /// Rolled in front of the players, who may therefore see its seed and rolls.
    pub open: bool,
    pub author: Option<MemberId>,
}

impl Recipe {
    pub(super) fn check_bounds(&self) -> Result<(), Invalid> {
        for line in [&self.seed]
            .into_iter()
            .chain(&self.star)
            .chain(&self.world_type)
        {
            check_length(line, 110)?;
        }
        for number in self.au.iter().chain(&self.luminosity) {
            within("au or luminosity", number, &(1e-6..=1e7))?;
        }
        within("planets", &self.planets.unwrap_or(0), &(0..=20))?;
        within("the number of wants", &self.wants.len(), &(0..=64))
    }
}
