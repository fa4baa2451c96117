//! Traits: the one vocabulary behind `want`, `/find`, descriptions and hooks, whichever book a place came from.

use super::{
    Body, Kind, Nature, Past, Rings, Role, Spin, StarClass, Tectonics, Vocabulary, Water, World,
    frontier,
    spelljammer::{Carriage, Celestial, Element, Layout, Mark, Motion, Plane, Shape, Sphere},
    trader::{
        self, Air, Atmosphere, Climate, ElementKind, Feature, Frame, Goods, Gravity, Habitability,
        Holdings,
    },
    vocabulary,
};

vocabulary! {
    pub enum Trait {
        Habitable = "habitable", Breathable = "breathable", Life = "life", Ocean = "ocean", Desert = "desert",
        Frozen = "frozen", Hot = "hot", Airless = "airless", Toxic = "lethal air", Volcanic = "volcanic",
        Heavy = "high gravity", Giant = "giant", Ringed = "ringed", RingedGiant = "ringed giant",
        ManyMoons = "many moons", Double = "double planet", Trojan = "trojan", Locked = "tidally locked",
        Eccentric = "eccentric", Captured = "captured", Interloper = "interloper", Forming = "forming",
        BrownDwarf = "brown dwarf", Belt = "belt", Empire = "world empire", Inhabited = "inhabited", Ruins = "ruins",
        Archeotech = "archeotech", Flatworld = "flatworld", Liveworld = "liveworld", Hollow = "hollow", Gate = "gate",
        Xenophobic = "xenophobic natives", Derelict = "derelict", Portal = "portal", BlackHole = "black hole",
        // From here on, traits of a whole system.
        Binary = "binary", Dark = "dark sphere", Void = "void", Nested = "nested spheres", Debris = "debris field",
        SinglePlanet = "single planet", SingleFlatWorld = "single flat world", ProjectedSky = "projected sky",
        Divided = "divided sphere", Stepped = "stepped worlds", Creatures = "world-creatures", Boats = "boats",
        Pillars = "pillars", Clockwork = "clockwork", Tumbling = "tumbling planets", Fixed = "fixed planets",
        Chaotic = "chaotic", SemiRandom = "semi-random", Vertical = "vertical orbits", Cometary = "cometary orbits",
        Opposing = "opposing revolutions", Uniform = "one roll for all planets", Pirates = "pirate den",
        Haven = "haven", Bountiful = "bountiful", Starfarers = "starfarers",
    }
}

impl Trait {
    pub const LAYOUTS: [(Self, Layout); 8] = [
        (Self::Void, Layout::Void),
        (Self::Nested, Layout::Nested),
        (Self::Debris, Layout::Debris),
        (Self::SinglePlanet, Layout::SinglePlanet),
        (Self::SingleFlatWorld, Layout::FlatWorld),
        (Self::ProjectedSky, Layout::ProjectedSky),
        (Self::Divided, Layout::Divided),
        (Self::Stepped, Layout::Stepped),
    ];
    pub const CARRIAGES: [(Self, Carriage); 5] = [
        (Self::Creatures, Carriage::Creatures),
        (Self::Boats, Carriage::Boats),
        (Self::Pillars, Carriage::Pillars),
        (Self::Clockwork, Carriage::Clockwork),
        (Self::Tumbling, Carriage::Tumbling),
    ];
    pub const MOTIONS: [(Self, Motion); 6] = [
        (Self::Fixed, Motion::Fixed),
        (Self::Chaotic, Motion::Chaotic),
        (Self::SemiRandom, Motion::SemiRandom),
        (Self::Vertical, Motion::Vertical),
        (Self::Cometary, Motion::Cometary),
        (Self::Opposing, Motion::Opposing),
    ];
    /// The supplemental notes, which no table rolls.
    pub const NOTES: [(Self, Mark); 4] = [
        (Self::Toxic, Mark::LethalAir),
        (Self::Hollow, Mark::Hollow),
        (Self::Gate, Mark::Gate),
        (Self::Xenophobic, Mark::Xenophobic),
    ];
    const FEATURES: [(Self, Feature); 4] = [
        (Self::Pirates, Feature::PirateDen),
        (Self::Haven, Feature::Haven),
        (Self::Bountiful, Feature::Bountiful),
        (Self::Starfarers, Feature::Starfarers),
    ];

    /// Whether a single planet can have it.
    pub fn suits_a_planet(self) -> bool {
        self < Self::Derelict && !matches!(self, Self::Belt | Self::Trojan)
    }
}

impl Body<'_> {
    pub fn traits(self) -> impl Iterator<Item = Trait> {
        let possible =
            move |wanted: &Trait| (*wanted >= Trait::Binary) == (self.kind == Kind::System);
        Trait::ALL
            .iter()
            .copied()
            .filter(possible)
            .filter(move |&wanted| self.has(wanted))
    }

    pub fn has(self, wanted: Trait) -> bool {
        let is_planet = self.kind == Kind::Planet;
        let has_child = |role| self.children().any(|child| child.role == role);
        match (wanted, self.nature()) {
            (Trait::Belt, _) => self.kind == Kind::Belt,
            (Trait::Trojan, _) => self.role == Role::Trojan,
            (Trait::Double, _) => {
                is_planet
                    && [Role::Twin, Role::Coorbital]
                        .into_iter()
                        .any(|role| self.role == role || has_child(role))
            }
            (Trait::ManyMoons, _) => {
                matches!(self.kind, Kind::Planet | Kind::Rogue) && self.moons().count() >= 4
            }
            (Trait::Eccentric, _) => {
                is_planet
                    && self
                        .figures
                        .orbit
                        .is_some_and(|orbit| orbit.eccentricity >= 0.25)
            }
            (Trait::RingedGiant, _) => self.has(Trait::Giant) && self.has(Trait::Ringed),
            (Trait::Binary, _) => {
                self.is_root()
                    && self
                        .system
                        .bodies()
                        .filter(|body| body.kind == Kind::Star)
                        .count()
                        > 1
            }
            (Trait::BrownDwarf, Nature::Star(star)) => star.class == StarClass::BrownDwarf,
            (Trait::BlackHole, Nature::Star(star)) => star.class.is_black_hole(),
            (Trait::BlackHole, Nature::BlackHole) | (Trait::Portal, Nature::Portal(_)) => true,
            (_, Nature::World(world)) => self.world_has(world, wanted),
            (_, Nature::Frontier(world)) => self.frontier_has(world, wanted),
            (_, Nature::Celestial(celestial)) => celestial_has(celestial, wanted),
            (_, Nature::Sphere(sphere)) => self.sphere_has(*sphere, wanted),
            (_, Nature::Trader(world)) => trader_has(world, wanted),
            (_, Nature::Expanse(expanse)) => expanse
                .features
                .iter()
                .any(|&has| Trait::FEATURES.contains(&(wanted, has))),
            (Trait::Derelict, Nature::Element(element)) => {
                matches!(
                    element.kind,
                    ElementKind::DerelictStation | ElementKind::StarshipGraveyard
                )
            }
            (_, Nature::Element(element)) => holdings_have(&element.holdings, wanted),
            _ => false,
        }
    }

    fn temperature_is(self, fits: impl Fn(f64) -> bool) -> bool {
        self.temperature_k().is_some_and(fits)
    }

    fn world_has(self, world: &World, wanted: Trait) -> bool {
        let (surface, solid) = (&world.surface, !world.class.is_giant());
        match wanted {
            Trait::Habitable => {
                self.has(Trait::Breathable)
                    && (0.4..=1.6).contains(&world.gravity_g())
                    && self.temperature_is(|kelvin| (260.0..=320.0).contains(&kelvin))
                    && self.water() == Some(Water::Liquid)
            }
            // An override can move a world to where its air would freeze or scald, and its life would die.
            Trait::Breathable => {
                solid
                    && surface.is_breathable()
                    && self.temperature_is(|kelvin| (200.0..=370.0).contains(&kelvin))
            }
            Trait::Life => {
                surface.life
                    && (self.water() == Some(Water::Liquid)
                        || self.figures.overrides.contains_key("life"))
            }
            Trait::Ocean => surface.water_percent >= 60.0 && self.water() == Some(Water::Liquid),
            Trait::Desert => {
                solid
                    && surface.pressure_atm >= 0.005
                    && surface.water_percent < 10.0
                    && self.temperature_is(|kelvin| (200.0..400.0).contains(&kelvin))
            }
            Trait::Frozen => solid && self.temperature_is(|kelvin| kelvin < 245.0),
            Trait::Hot => self.temperature_is(|kelvin| kelvin > 370.0),
            Trait::Airless => solid && surface.pressure_atm < 0.001,
            Trait::Toxic => solid && surface.pressure_atm >= 0.1 && !surface.is_breathable(),
            Trait::Volcanic => {
                solid && matches!(surface.tectonics, Tectonics::Platelets | Tectonics::Extreme)
            }
            Trait::Heavy => solid && world.gravity_g() >= 1.5,
            Trait::Giant => !solid,
            Trait::Ringed => world.rings != Rings::None,
            Trait::Locked => {
                world.spin == Spin::Locked && self.kind == Kind::Planet && !self.has(Trait::Double)
            }
            Trait::Captured => world.past == Past::Captured,
            Trait::Interloper => world.past == Past::Interloper,
            Trait::Forming => world.past == Past::Forming,
            _ => false,
        }
    }

    fn frontier_has(self, world: &frontier::World, wanted: Trait) -> bool {
        let solid = world.kind < frontier::Type::Gas;
        let mild = || self.temperature_is(|kelvin| (225.0..=300.0).contains(&kelvin));
        let sun_is = |fits: fn(StarClass) -> bool| {
            self.sun()
                .and_then(Body::star)
                .is_some_and(|star| fits(star.class))
        };
        match wanted {
            // House rule: these rules say nothing of what air is made of, so this is as near as they come.
            Trait::Habitable => {
                solid
                    && (0.5..=1.5).contains(&world.gravity_g())
                    && (0.5..=2.0).contains(&world.atmosphere_earths())
                    && mild()
                    && !self.has(Trait::Captured)
            }
            Trait::Life => world.life,
            Trait::Ocean => {
                solid
                    && world.surface == frontier::Surface::Liquid
                    && world.atmosphere_percent > 0.0
                    && mild()
            }
            Trait::Frozen => solid && self.temperature_is(|kelvin| kelvin < 225.0),
            Trait::Hot => self.temperature_is(|kelvin| kelvin > 370.0),
            Trait::Airless => world.atmosphere_percent <= 0.0,
            Trait::Heavy => solid && world.gravity_g() >= 1.5,
            Trait::Giant => !solid,
            Trait::Ringed => world.rings > 0,
            Trait::Locked => world.rotation_days <= 0.0 && self.kind == Kind::Planet,
            Trait::Captured => self.kind == Kind::Planet && sun_is(StarClass::is_collapsed),
            Trait::Forming => {
                self.kind == Kind::Planet && sun_is(|class| class == StarClass::Protostar)
            }
            _ => false,
        }
    }

    fn sphere_has(self, sphere: Sphere, wanted: Trait) -> bool {
        let may_shine = |body: Body<'_>| match body.nature() {
            Nature::Celestial(celestial) => {
                celestial.code.element == Element::Fire || celestial.has(Mark::FireRing)
            }
            Nature::Portal(Plane::Positive) | Nature::Unknown => true,
            _ => false,
        };
        match wanted {
            Trait::Dark => {
                sphere.layout != Layout::ProjectedSky && !self.system.bodies().any(may_shine)
            }
            Trait::Uniform => sphere.uniform,
            _ => {
                let has_orbits = self
                    .system
                    .planets()
                    .any(|planet| planet.figures.orbit.is_some());
                Trait::LAYOUTS.contains(&(wanted, sphere.layout))
                    || has_orbits && Trait::CARRIAGES.contains(&(wanted, sphere.carriage))
                    || has_orbits && Trait::MOTIONS.contains(&(wanted, sphere.motion))
            }
        }
    }
}

fn celestial_has(body: &Celestial, wanted: Trait) -> bool {
    let element = body.code.element;
    let breathable =
        element != Element::Fire && !body.has(Mark::Vacuum) && !body.has(Mark::LethalAir);
    match wanted {
        Trait::Habitable => {
            breathable
                && matches!(element, Element::Earth | Element::Live)
                && body.code.size >= super::spelljammer::Size::D
                && !matches!(body.code.shape, Shape::Belt | Shape::Cluster)
                && !body.has(Mark::Hot)
                && !body.has(Mark::Cold)
        }
        Trait::Breathable => breathable,
        Trait::Ocean => element == Element::Water && !body.has(Mark::Vacuum),
        Trait::Frozen => body.has(Mark::Cold) && element != Element::Fire,
        Trait::Hot => body.has(Mark::Hot),
        Trait::Airless => body.has(Mark::Vacuum),
        Trait::Giant => element == Element::Air && body.code.size >= super::spelljammer::Size::F,
        Trait::Ringed => body.marks.iter().any(|&mark| mark <= Mark::IceRing),
        Trait::Empire => body.has(Mark::Empire),
        Trait::Inhabited => body.has(Mark::Empire) || body.has(Mark::Xenophobic),
        Trait::Flatworld => body.code.shape == Shape::Flatworld,
        Trait::Liveworld | Trait::Life => element == Element::Live,
        _ => body
            .marks
            .iter()
            .any(|&mark| Trait::NOTES.contains(&(wanted, mark))),
    }
}

fn trader_has(world: &trader::World, wanted: Trait) -> bool {
    let (ground, rocky) = (&world.ground, !world.frame.is_giant());
    let has_air = rocky && ground.atmosphere != Atmosphere::None;
    match wanted {
        Trait::Habitable => trader_has(world, Trait::Breathable) && trader_has(world, Trait::Life),
        Trait::Breathable => has_air && ground.air >= Air::Tainted,
        Trait::Life => rocky && ground.habitability >= Habitability::LimitedEcosystem,
        Trait::Ocean => {
            rocky && ground.habitability >= Habitability::LiquidWater && ground.continents <= 1
        }
        Trait::Desert => {
            has_air
                && ground.habitability < Habitability::LiquidWater
                && ground.climate <= Climate::Temperate
        }
        Trait::Frozen => rocky && ground.climate == Climate::Ice,
        Trait::Hot => rocky && ground.climate <= Climate::Hot,
        Trait::Airless => rocky && !has_air,
        Trait::Toxic => has_air && ground.air <= Air::Toxic,
        Trait::Heavy => world.gravity == Gravity::High,
        Trait::Giant => !rocky,
        Trait::Ringed => world.dust_rings > 0 || world.debris_rings > 0,
        Trait::BrownDwarf => world.frame == Frame::BrownDwarf,
        _ => holdings_have(&world.holdings, wanted),
    }
}

fn holdings_have(holdings: &Holdings, wanted: Trait) -> bool {
    let holds = |goods| {
        holdings
            .resources
            .iter()
            .any(|resource| resource.0 == goods)
    };
    match wanted {
        Trait::Inhabited => holdings.inhabited,
        Trait::Ruins => holds(Goods::XenosRuins),
        Trait::Archeotech => holds(Goods::Archeotech),
        _ => false,
    }
}
