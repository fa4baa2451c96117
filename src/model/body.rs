//! A place seen in its system, and every figure that derives from what was rolled.

use std::ops::Deref;

use super::{
    Belt, BeltType, Direction, Kind, Km, Nature, Path, Place, Role, Rules, Spin, Star, System,
    Vocabulary, Water, World, float, frontier, physics,
    spelljammer::{Code, Element, Ring, Shape, Size},
    trader::{self, ElementKind, Frame, Zone},
};

#[derive(Clone, Copy, Debug)]
pub struct Body<'a> {
    pub system: &'a System,
    pub place: &'a Place,
}

impl Deref for Body<'_> {
    type Target = Place;

    fn deref(&self) -> &Place {
        self.place
    }
}

impl<'a> Body<'a> {
    pub(super) fn new(system: &'a System, place: &'a Place) -> Self {
        Self { system, place }
    }

    pub fn nature(self) -> &'a Nature {
        &self.place.figures.nature
    }

    pub fn star(self) -> Option<&'a Star> {
        if let Nature::Star(star) = self.nature() {
            Some(star)
        } else {
            None
        }
    }

    pub fn world(self) -> Option<&'a World> {
        if let Nature::World(world) = self.nature() {
            Some(world)
        } else {
            None
        }
    }

    pub fn is_root(self) -> bool {
        self.parent.is_none()
    }

    pub fn parent(self) -> Option<Self> {
        self.system.body(self.parent?)
    }

    pub fn children(self) -> impl Iterator<Item = Self> + Clone {
        self.system
            .bodies()
            .filter(move |body| body.parent == Some(self.id))
    }

    pub fn moons(self) -> impl Iterator<Item = Self> + Clone {
        self.children().filter(|body| body.kind == Kind::Moon)
    }

    /// The parent of what shares an orbit with its own parent is one step further up.
    pub fn centre(self) -> Option<Self> {
        let parent = self.parent()?;
        if matches!(self.role, Role::Trojan | Role::Coorbital) {
            parent.centre()
        } else {
            Some(parent)
        }
    }

    /// This body, what it circles, what that circles, and so on to the root.
    pub fn lineage(self) -> impl Iterator<Item = Self> + Clone {
        std::iter::successors(Some(self), |body| body.centre())
    }

    /// The body itself, or for a system its primary.
    pub fn or_primary(self) -> Self {
        if self.kind == Kind::System {
            self.system.primary()
        } else {
            self
        }
    }

    /// Whether what circles it counts as a planet rather than as a moon.
    pub fn is_hub(self) -> bool {
        matches!(self.kind, Kind::System | Kind::Star)
    }

    /// The member of its lineage that circles a star: a moon's planet, or a planet itself.
    pub fn planet(self) -> Option<Self> {
        self.lineage()
            .find(|body| body.centre().is_some_and(Self::is_hub))
    }

    /// Its mean distance from what it circles.
    pub fn orbit_radius(self) -> Km {
        match self.nature() {
            Nature::Shell(shell) => self.shell_radius(shell.radius),
            _ => self.figures.orbit.map_or(Km(0.0), |orbit| orbit.radius),
        }
    }

    /// Twice the outermost planet's orbit, widened only to hold whatever lies beyond that.
    fn shell_radius(self, own: Km) -> Km {
        let farthest = |counts: &dyn Fn(&Self) -> bool, reach: &dyn Fn(&super::Orbit) -> Km| {
            let orbits = self
                .system
                .root()
                .children()
                .filter(counts)
                .filter_map(|body| body.figures.orbit);
            orbits.map(|orbit| reach(&orbit)).reduce(Km::max)
        };
        let by_planets = farthest(&|body| body.kind == Kind::Planet, &|orbit| {
            orbit.radius * 2.0
        });
        let radius = by_planets
            .filter(|_| !self.figures.overrides.contains_key("radius"))
            .unwrap_or(own);
        match farthest(&|_| true, &super::Orbit::farthest) {
            Some(reach) if reach >= radius => reach * 1.1,
            _ => radius,
        }
    }

    /// What it goes round: its centre, and any companion star inside its orbit.
    fn attractors(self) -> impl Iterator<Item = Self> {
        self.centre()
            .zip(self.figures.orbit)
            .into_iter()
            .flat_map(|(centre, orbit)| centre.within(orbit.radius))
    }

    /// This body, or a system's primary, and the companion stars that circle it inside `radius`.
    pub fn within(self, radius: Km) -> impl Iterator<Item = Self> {
        let inside = move |body: &Self| {
            body.kind == Kind::Star && body.figures.orbit.is_some_and(|o| o.radius < radius)
        };
        let companions = self
            .is_hub()
            .then(|| self.children().filter(inside))
            .into_iter()
            .flatten();
        [self.or_primary()].into_iter().chain(companions)
    }

    /// The light in an orbit around this star or system, as the luminosity of one star at its centre.
    /// Around a companion, that includes what arrives from the stars that the companion circles.
    pub fn light_at(self, radius: Km) -> f64 {
        let own: f64 = self
            .within(radius)
            .filter_map(Self::star)
            .map(|star| star.luminosity_suns)
            .sum();
        let borrowed = self
            .centre()
            .zip(self.figures.orbit)
            .map(|(centre, orbit)| {
                centre.light_at(orbit.radius) * (radius.0 / orbit.radius.0).powi(2)
            });
        own + borrowed.unwrap_or(0.0)
    }

    /// The star that lights it.
    pub fn sun(self) -> Option<Self> {
        self.planet()?.attractors().next()
    }

    pub fn radius(self) -> Option<Km> {
        match self.nature() {
            Nature::Star(star) => Some(star.radius),
            Nature::World(world) => Some(world.radius),
            Nature::Frontier(world) => Some(world.radius()),
            _ => None,
        }
    }

    /// Its radius, or failing that one typical of its size class.
    pub fn rough_radius(self) -> Option<Km> {
        self.radius()
            .or_else(|| Some(self.size()?.typical_radius()))
    }

    pub fn mass_earths(self) -> Option<f64> {
        match self.nature() {
            Nature::Star(star) => Some(star.mass_suns * physics::EARTHS_PER_SUN),
            Nature::World(world) => Some(world.mass_earths()),
            Nature::Frontier(world) => Some(world.mass_earths()),
            _ => None,
        }
    }

    /// The mass that it goes round.
    pub fn central_mass_earths(self) -> Option<f64> {
        let mut attractors = self.attractors();
        Some(
            attractors.next()?.mass_earths()?
                + attractors.filter_map(Self::mass_earths).sum::<f64>(),
        )
    }

    pub fn gravity_g(self) -> Option<f64> {
        match self.nature() {
            Nature::World(world) => Some(world.gravity_g()),
            Nature::Frontier(world) => Some(world.gravity_g()),
            _ => None,
        }
    }

    /// The time for one circuit, unless it stands still or wanders.
    pub fn period_days(self) -> Option<f64> {
        if matches!(self.role, Role::Trojan | Role::Coorbital) {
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

    /// The time for one turn on its axis.
    pub fn day_hours(self) -> Option<f64> {
        let spin = match self.nature() {
            Nature::World(world) => world.spin,
            Nature::Frontier(world) if world.rotation_days > 0.0 => {
                Spin::Hours(world.rotation_days * 24.0)
            }
            Nature::Frontier(_) => Spin::Locked,
            _ => return None,
        };
        let twin = self.children().find(|child| child.role == Role::Twin);
        match spin {
            Spin::Hours(hours) => Some(hours),
            Spin::Locked => Some(twin.unwrap_or(self).period_days()? * 24.0),
            Spin::Resonant(turns) => Some(self.period_days()? * 48.0 / f64::from(turns)),
        }
    }

    /// The light that reaches it, for the books that measure light.
    pub fn starlight_suns(self) -> Option<f64> {
        let planet = self.planet()?;
        let total = planet.centre()?.light_at(planet.figures.orbit?.radius);
        (total > 0.0 && self.system.rules != Rules::RogueTrader && self.kind != Kind::Star)
            .then_some(total)
    }

    pub fn base_temperature_k(self) -> Option<f64> {
        Some(physics::base_temperature_k(
            self.planet()?.orbit_radius(),
            self.starlight_suns()?,
        ))
    }

    /// Base temperatures at the far and near ends of an orbit eccentric enough to matter.
    pub fn base_temperature_range_k(self) -> Option<(f64, f64)> {
        let orbit = self
            .planet()?
            .figures
            .orbit
            .filter(|orbit| orbit.eccentricity >= 0.05)?;
        let light = self.starlight_suns()?;
        Some((
            physics::base_temperature_k(orbit.farthest(), light),
            physics::base_temperature_k(orbit.nearest(), light),
        ))
    }

    /// The temperature on the ground, or at a giant's cloud tops.
    pub fn temperature_k(self) -> Option<f64> {
        /// House rule: what the galaxy's glow and a warm core give a world with no star.
        const STARLESS_K: f64 = 20.0;
        let starless = self.system.root().kind == Kind::Rogue;
        let base = self
            .base_temperature_k()
            .or(starless.then_some(STARLESS_K))?;
        Some(self.world().map_or(base, |world| world.temperature_k(base)))
    }

    pub fn water(self) -> Option<Water> {
        Some(self.world()?.water(self.temperature_k()?))
    }

    /// The Rogue Trader zone whose conditions it has. A brown dwarf warms its moons by one zone.
    pub fn zone(self) -> Option<Zone> {
        let planet = self
            .planet()
            .filter(|_| self.system.rules == Rules::RogueTrader)?;
        let warmed = planet.id != self.id
            && matches!(
                planet.nature(),
                Nature::Trader(trader::World {
                    frame: Frame::BrownDwarf,
                    ..
                })
            );
        Some(Zone::at(planet.orbit_radius()).warmed_if(warmed))
    }

    /// Whether a planet of 50 Earths or more lies next to this belt, and so herds part of it.
    pub fn shepherd(self) -> Option<Self> {
        let siblings: Vec<_> = self
            .parent()?
            .children()
            .filter(|body| body.figures.orbit.is_some())
            .collect();
        let index = siblings.iter().position(|body| body.id == self.id)?;
        let neighbours = [index.checked_sub(1), Some(index + 1)]
            .into_iter()
            .filter_map(|index| siblings.get(index?));
        neighbours
            .copied()
            .filter(|body| (0.4..=2.5).contains(&(body.orbit_radius().0 / self.orbit_radius().0)))
            .find(|body| {
                body.kind == Kind::Planet && body.mass_earths().is_some_and(|mass| mass >= 50.0)
            })
    }

    /// What its book calls this type of place.
    pub fn type_word(self) -> Option<&'static str> {
        Some(match self.nature() {
            Nature::Star(star) => star.class.word(),
            // The classes blur: a gas giant can be lighter than a large terrestrial planet.
            Nature::World(world) if world.class.is_giant() && world.mass_earths() < 10.0 => {
                "gas dwarf"
            }
            Nature::World(world) => world.class.word(),
            Nature::Belt(belt) => belt.make.word(),
            Nature::Celestial(body) => body.code.element.word(),
            Nature::Frontier(world) => world.kind.word(),
            Nature::Trader(world) => world.frame.word(),
            Nature::Element(element) => element.kind.word(),
            _ => return None,
        })
    }

    pub fn size(self) -> Option<Size> {
        match self.nature() {
            Nature::Celestial(celestial) => Some(celestial.code.size),
            Nature::Trader(world) => Some(world.frame.size()),
            Nature::Belt(_) => Some(Size::A),
            Nature::Plain | Nature::Element(_)
                if matches!(self.kind, Kind::Station | Kind::Belt) =>
            {
                Some(Size::A)
            }
            _ => Some(Size::of_diameter(self.radius()? * 2.0)),
        }
    }

    /// Its Spelljammer classification, whichever book it came from.
    pub fn code(self) -> Option<Code> {
        let sphere_of = |is_air| {
            (
                Shape::Spherical,
                if is_air { Element::Air } else { Element::Earth },
            )
        };
        let (shape, element) = match self.nature() {
            Nature::Celestial(celestial) => return Some(celestial.code),
            Nature::Star(star) if !star.class.is_black_hole() => (Shape::Spherical, Element::Fire),
            // The book draws the line so that Pluto is irregular; a moon of its size is left round.
            Nature::World(world)
                if world.radius.0
                    < if self.kind == Kind::Moon {
                        190.0
                    } else {
                        1_200.0
                    } =>
            {
                (Shape::Irregular, Element::Earth)
            }
            Nature::World(world) => sphere_of(world.class.is_giant()),
            Nature::Frontier(world) => sphere_of(world.kind >= frontier::Type::Gas),
            Nature::Trader(world) if world.frame == Frame::LargeAsteroid => {
                (Shape::Irregular, Element::Earth)
            }
            Nature::Trader(world) => sphere_of(world.frame.is_giant()),
            Nature::Belt(Belt {
                make: BeltType::Icy,
                ..
            }) => (Shape::Belt, Element::Air),
            Nature::Belt(_)
            | Nature::Element(trader::Element {
                kind: ElementKind::AsteroidBelt,
                ..
            }) => (Shape::Belt, Element::Earth),
            Nature::Element(element) if element.kind == ElementKind::AsteroidCluster => {
                (Shape::Cluster, Element::Earth)
            }
            _ => return None,
        };
        Some(Code {
            size: self.size()?,
            shape,
            element,
        })
    }
}
