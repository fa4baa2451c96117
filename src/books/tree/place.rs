//! A place as it is stored: what it is called, who knows of it, and what was rolled for it.

use serde::{Deserialize, Serialize};

use crate::{
    books::{Nature, Overrides},
    model::{Disclosure, Kind, Label, Level, Orbit, PlaceId, Role, Salt, is_default},
};

/// A place's three facets change, and are undone, independently.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Place {
    pub id: PlaceId,
    #[serde(default, skip_serializing_if = "is_default")]
    pub parent: Option<PlaceId>,
    pub kind: Kind,
    #[serde(default, skip_serializing_if = "is_default")]
    pub role: Role,
    pub salt: Salt,
    #[serde(default, skip_serializing_if = "is_default")]
    pub label: Label,
    #[serde(rename = "standing")]
    pub disclosure: Disclosure,
    pub figures: Figures,
}

impl Place {
    pub(super) fn can_belong_to(&self, parent: &Self) -> bool {
        let has_orbit = self.figures.orbit.is_some();
        let kind_fits = match self.kind {
            Kind::System | Kind::Rogue => false,
            Kind::Primary | Kind::Shell => parent.kind == Kind::System && !has_orbit,
            Kind::Star | Kind::Planet | Kind::Moon | Kind::Belt | Kind::Station | Kind::Region => {
                (has_orbit || parent.kind == Kind::System) && parent.kind != Kind::Shell
            }
        };
        let are_planets = self.kind == Kind::Planet && parent.kind == Kind::Planet;
        kind_fits && (self.role == Role::Own || are_planets)
    }

    pub fn is_known(&self) -> bool {
        self.disclosure.level > Level::Hidden
    }
}

/// What was rolled for a place, and what a GM has changed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Figures {
    #[serde(default, skip_serializing_if = "is_default")]
    pub orbit: Option<Orbit>,
    pub nature: Nature,
    #[serde(default, skip_serializing_if = "is_default")]
    pub patrolled: bool,
    /// What a GM set, by field. The values are already in the figures; this record lets them outlive a reroll.
    #[serde(default, skip_serializing_if = "is_default")]
    pub overrides: Overrides,
    #[serde(default, skip_serializing_if = "is_default")]
    pub own_rolls: Option<Box<OwnRolls>>,
}

/// The rolls of a place that was added or rerolled, which its system's seed cannot replay.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OwnRolls {
    pub open: bool,
    pub lines: Vec<String>,
}
