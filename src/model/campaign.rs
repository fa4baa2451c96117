//! A campaign's settings.

use serde::{Deserialize, Serialize};

use super::{Method, Rules, vocabulary};

vocabulary! {
    /// How distances read.
    #[derive(Default)]
    pub enum Units {
        /// Miles for Spelljammer; AU and kilometres for the rest.
        #[default] Book = "book",
        Au = "au", Km = "km", Miles = "miles",
    }

    /// Who may use the generators.
    #[derive(Default)]
    pub enum Rolling { #[default] Everyone = "everyone", Gms = "gms" }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub rules: Rules,
    pub method: Method,
    pub light_years_per_day: f64,
    pub units: Units,
    pub rolling: Rolling,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            rules: Rules::default(),
            method: Method::default(),
            light_years_per_day: 1.0,
            units: Units::default(),
            rolling: Rolling::default(),
        }
    }
}
