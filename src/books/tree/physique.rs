//! A body's size, weight and motion, whichever book it came from.

use crate::{
    books::{
        Body, Physique,
        spelljammer::{Code, Ring, Size},
    },
    model::{Direction, Km, Path, Role, Spin, float, physics},
};

impl Body<'_> {
    pub(in crate::books) fn physique(self) -> Physique {
        self.profile().physique(self.kind)
    }

    pub fn radius(self) -> Option<Km> {
        self.physique().radius
    }

    pub fn mass_earths(self) -> Option<f64> {
        self.physique().mass_earths
    }

    pub fn gravity_g(self) -> Option<f64> {
        self.physique().gravity_g
    }

    /// Its Spelljammer size class.
    pub fn size(self) -> Option<Size> {
        let physique = self.physique();
        physique
            .size
            .or_else(|| Some(Size::of_diameter(physique.radius? * 2.0)))
    }

    /// Its Spelljammer classification.
    pub fn code(self) -> Option<Code> {
        let (shape, element) = self.physique().form?;
        Some(Code {
            size: self.size()?,
            shape,
            element,
        })
    }

    /// The time for one turn on its axis.
    pub fn day_hours(self) -> Option<f64> {
        match self.physique().spin? {
            Spin::Hours(hours) => Some(hours),
            Spin::Locked => {
                let twin = self.children().find(|child| child.role == Role::Twin);
                Some(twin.unwrap_or(self).period_days()? * 24.0)
            }
            Spin::Resonant(turns) => Some(self.period_days()? * 48.0 / f64::from(turns)),
        }
    }

    /// Its radius, or failing that one typical of its size class.
    pub fn rough_radius(self) -> Option<Km> {
        self.radius()
            .or_else(|| Some(self.size()?.typical_radius()))
    }

    /// The mass that it goes round.
    pub fn central_mass_earths(self) -> Option<f64> {
        let mut attractors = self.attractors();
        Some(
            attractors.next()?.mass_earths()?
                + attractors.filter_map(Self::mass_earths).sum::<f64>(),
        )
    }

    /// The time for one circuit, unless it stands still or wanders.
    pub fn period_days(self) -> Option<f64> {
        if self.role.shares_orbit() {
            return self.parent()?.period_days();
        }
        let orbit = self
            .figures
            .orbit
            .filter(|orbit| orbit.direction != Direction::Fixed)?;
        let ring = Ring::at(orbit.radius);
        match orbit.path {
            Path::Kepler => orbit.period_days.or_else(|| {
                // House rule: where a book gives no masses, a moon keeps the time that it would around Earth.
                let mass =
                    self.central_mass_earths().unwrap_or(1.0) + self.mass_earths().unwrap_or(0.0);
                Some(physics::period_days(orbit.radius, mass))
            }),
            Path::Starchart | Path::Vertical if ring.number > 0 => {
                Some(float(ring.spaces() * ring.track.days_per_space()))
            }
            _ => None,
        }
    }
}
