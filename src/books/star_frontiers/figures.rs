//! Planets of the Star Frontiers fan rules.

use serde::{Deserialize, Serialize};

use crate::model::{Km, is_default, physics, vocabulary};

vocabulary! {
    /// The four types of planet in table 9A.
    pub enum Type { Solid = "solid", GiantSolid = "giant solid", Gas = "gas", GasGiant = "gas giant" }

    /// What lies under the air.
    pub enum Surface { Solid = "solid", Liquid = "liquid", Colloid = "colloid" }
}

/// A planet or moon.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FrontierWorld {
    #[serde(rename = "type")]
    pub kind: Type,
    pub surface: Surface,
    #[serde(rename = "diameter_km")]
    pub diameter: Km,
    pub density_g_cm3: f64,
    /// Zero for a tidal lock.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rotation_days: f64,
    /// On a scale where Earth's is 25.
    #[serde(default, skip_serializing_if = "is_default")]
    pub atmosphere_percent: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rings: u16,
    /// Table 8's orbit number; zero for a moon.
    #[serde(default, skip_serializing_if = "is_default")]
    pub orbit_number: u16,
    /// Only a GM gives a world life: these rules have no table for it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub life: bool,
}

impl Type {
    pub fn is_gaseous(self) -> bool {
        match self {
            Self::Solid | Self::GiantSolid => false,
            Self::Gas | Self::GasGiant => true,
        }
    }
}

impl FrontierWorld {
    pub fn radius(&self) -> Km {
        self.diameter * 0.5
    }

    pub fn mass_earths(&self) -> f64 {
        physics::mass_earths(
            self.radius(),
            self.density_g_cm3 / physics::EARTH_DENSITY_G_CM3,
        )
    }

    pub fn gravity_g(&self) -> f64 {
        physics::gravity_g(self.radius(), self.mass_earths())
    }

    pub fn atmosphere_earths(&self) -> f64 {
        self.atmosphere_percent / 25.0
    }
}
