//! The traits of a place: those that follow from its position, and those that its book gives it.

use crate::{
    books::Body,
    model::{Kind, Role, Trait, Vocabulary},
};

impl Body<'_> {
    /// Every trait that it has.
    pub fn traits(self) -> impl Iterator<Item = Trait> {
        let is_system = self.kind == Kind::System;
        let all = Trait::ALL.iter().copied();
        all.filter(move |&wanted| wanted.is_of_a_system() == is_system && self.has(wanted))
    }

    pub fn has(self, wanted: Trait) -> bool {
        let is_planet = self.kind == Kind::Planet;
        let is_paired = |body: Self| matches!(body.role, Role::Twin | Role::Coorbital);
        match wanted {
            Trait::Belt => self.kind == Kind::Belt,
            Trait::Trojan => self.role == Role::Trojan,
            Trait::Double => is_planet && (is_paired(self) || self.children().any(is_paired)),
            Trait::ManyMoons => {
                matches!(self.kind, Kind::Planet | Kind::Rogue) && self.moons().count() >= 4
            }
            Trait::Eccentric => {
                is_planet
                    && self
                        .figures
                        .orbit
                        .is_some_and(|orbit| orbit.eccentricity >= 0.25)
            }
            Trait::RingedGiant => self.has(Trait::Giant) && self.has(Trait::Ringed),
            Trait::Binary => {
                let stars = self.system.bodies().filter(|body| body.kind == Kind::Star);
                self.is_root() && stars.count() > 1
            }
            _ => self.profile().has(self, wanted),
        }
    }
}
