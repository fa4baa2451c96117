//! Every rolled value by name. One list serves `/gm set`, its suggestions, rerolls and the checking of imports.

use super::{
    Body, Direction, Figures, Invalid, Kind, Km, Nature, Orbit, Path, PlaceId, Role, Sig, System,
    Vocabulary, World, frontier, invalid,
    setting::{Count, Day, Flag, Length, List, Number, Setting, Term},
    spelljammer::{Activity, Motion},
    text, trader,
};

type Fields<'a> = Vec<(&'static str, Box<dyn Setting + 'a>)>;

macro_rules! fields {
    ($($name:literal => $setting:expr),* $(,)?) => {
        vec![$(($name, Box::new($setting) as Box<dyn Setting + '_>)),*]
    };
}

const FARTHEST_KM: f64 = Km::from_au(1e6).0;

fn orbit_fields(orbit: &mut Orbit) -> Fields<'_> {
    fields! {
        "orbit" => Length(&mut orbit.radius, 1.0..=FARTHEST_KM),
        "eccentricity" => Number(&mut orbit.eccentricity, 0.0..=0.95, ""),
        "inclination" => Number(&mut orbit.inclination_deg, 0.0..=90.0, "degrees"),
        "position" => Number(&mut orbit.phase_deg, 0.0..=360.0, "degrees"),
        "periapsis" => Number(&mut orbit.periapsis_deg, 0.0..=360.0, "degrees"),
        "direction" => Term(&mut orbit.direction),
    }
}

fn world_fields(world: &mut World) -> Fields<'_> {
    let is_giant = world.class.is_giant();
    let mut all = fields! {
        "radius" => Length(&mut world.radius, 1.0..=200_000.0),
        "density" => Number(&mut world.density_earths, 0.01..=25.0, "Earths"),
        "type" => Term(&mut world.class),
        "day" => Day(&mut world.spin),
        "tilt" => Number(&mut world.tilt_deg, 0.0..=180.0, "degrees"),
        "rings" => Term(&mut world.rings),
        "magnetism" => Number(&mut world.magnetism_earths, 0.0..=100.0, "Earths"),
        "past" => Term(&mut world.past),
        "life" => Flag(&mut world.surface.life),
    };
    all.extend(if is_giant {
        fields! {
            "internal heat" => Number(&mut world.internal_heat_k, 0.0..=100.0, "K"),
            "glow" => Number(&mut world.glow_k, 0.0..=3_000.0, "K"),
        }
    } else {
        fields! {
            "water" => Number(&mut world.surface.water_percent, 0.0..=100.0, "%"),
            "pressure" => Number(&mut world.surface.pressure_atm, 0.0..=100_000.0, "atm"),
            "gases" => List(&mut world.surface.gases),
            "albedo factor" => Number(&mut world.surface.albedo_factor, 0.1..=2.0, ""),
            "greenhouse roll" => Number(&mut world.surface.greenhouse_roll, 0.0..=10.0, ""),
            "vapour factor" => Number(&mut world.surface.vapour_factor, 0.0..=30.0, ""),
            "tectonics" => Term(&mut world.surface.tectonics),
            "icy" => Flag(&mut world.icy),
        }
    });
    all
}

fn frontier_fields(world: &mut frontier::World) -> Fields<'_> {
    fields! {
        "diameter" => Length(&mut world.diameter, 1.0..=700_000.0),
        "density" => Number(&mut world.density_g_cm3, 0.1..=25.0, "g/cm³"),
        "type" => Term(&mut world.kind),
        "surface" => Term(&mut world.surface),
        "rotation" => Number(&mut world.rotation_days, 0.0..=1e6, "days"),
        "atmosphere" => Number(&mut world.atmosphere_percent, 0.0..=100.0, "%"),
        "rings" => Count(&mut world.rings, 0..=20),
        "life" => Flag(&mut world.life),
    }
}

fn trader_fields(world: &mut trader::World) -> Fields<'_> {
    fields! {
        "body" => Term(&mut world.frame),
        "gravity" => Term(&mut world.gravity),
        "atmosphere" => Term(&mut world.ground.atmosphere),
        "air" => Term(&mut world.ground.air),
        "climate" => Term(&mut world.ground.climate),
        "habitability" => Term(&mut world.ground.habitability),
        "continents" => Count(&mut world.ground.continents, 0..=20),
        "territories" => List(&mut world.ground.territories),
        "dust rings" => Count(&mut world.dust_rings, 0..=20),
        "debris rings" => Count(&mut world.debris_rings, 0..=20),
        "resources" => List(&mut world.holdings.resources),
        "inhabited" => Flag(&mut world.holdings.inhabited),
    }
}

fn nature_fields(nature: &mut Nature) -> Fields<'_> {
    match nature {
        Nature::Unknown | Nature::Plain | Nature::BlackHole => Vec::new(),
        Nature::World(world) => world_fields(world),
        Nature::Frontier(world) => frontier_fields(world),
        Nature::Trader(world) => trader_fields(world),
        Nature::Neighbourhood(system) => fields! {
            "age" => Number(&mut system.age_gy, 0.0..=13.8, "Gy"),
            "abundance" => Count(&mut system.abundance, -3..=2),
            "oort cloud" => Flag(&mut system.oort_cloud),
        },
        Nature::Star(star) => {
            let dimmest = if star.class.is_black_hole() {
                0.0
            } else {
                1e-10
            };
            fields! {
                "luminosity" => Number(&mut star.luminosity_suns, dimmest..=1e7, "Suns"),
                "mass" => Number(&mut star.mass_suns, 0.001..=1e5, "Suns"),
                "radius" => Length(&mut star.radius, 1.0..=2e9),
                "temperature" => Number(&mut star.temperature_k, 1.0..=1e7, "K"),
                "type" => Term(&mut star.class),
                "variability" => Number(&mut star.variability, 0.0..=100.0, "%"),
                "flare" => Number(&mut star.flare, 0.0..=100.0, "times"),
            }
        }
        Nature::Belt(belt) => fields! {
            "type" => Term(&mut belt.make),
            "density" => Number(&mut belt.density_earths, 0.0..=5.0, "Earths"),
            "mass" => Number(&mut belt.mass_earths, 0.0..=100.0, "Earths"),
        },
        Nature::Sphere(sphere) => fields! {
            "layout" => Term(&mut sphere.layout),
            "movement" => Term(&mut sphere.carriage),
            "motion" => Term(&mut sphere.motion),
        },
        Nature::Celestial(body) => fields! {
            "size" => Term(&mut body.code.size),
            "shape" => Term(&mut body.code.shape),
            "type" => Term(&mut body.code.element),
            "goodies" => List(&mut body.marks),
        },
        Nature::Portal(plane) => fields! { "plane" => Term(plane) },
        Nature::Shell(shell) => fields! {
            "radius" => Length(&mut shell.radius, 1.0..=FARTHEST_KM * 4.0),
            "entry" => Number(&mut shell.entry_deg, 0.0..=360.0, "degrees"),
        },
        Nature::Expanse(expanse) => fields! {
            "features" => List(&mut expanse.features),
            "tides" => Term(&mut expanse.tides),
            "pirate ships" => Count(&mut expanse.pirate_ships, 0..=100),
        },
        Nature::Element(element) => fields! {
            "type" => Term(&mut element.kind),
            "resources" => List(&mut element.holdings.resources),
            "inhabited" => Flag(&mut element.holdings.inhabited),
        },
    }
}

/// A field as a GM sees it.
#[derive(Debug)]
pub struct Field {
    pub name: &'static str,
    pub value: String,
    pub choices: Vec<&'static str>,
}

impl Figures {
    fn fields(&mut self) -> Fields<'_> {
        let mut all = nature_fields(&mut self.nature);
        all.extend(self.orbit.iter_mut().flat_map(orbit_fields));
        all.extend(fields! { "patrolled" => Flag(&mut self.patrolled) });
        all
    }

    /// Sets one field and records that it was set. Returns the field's proper name.
    pub fn set(&mut self, field: &str, typed: &str) -> Result<&'static str, Invalid> {
        let (wanted, mut all) = (text::squash(field), self.fields());
        let Some((name, setting)) = all
            .iter_mut()
            .find(|(name, _)| text::squash(name) == wanted)
        else {
            let names: Vec<_> = all.iter().map(|(name, _)| *name).collect();
            invalid!(
                "It has no field {} to set. Other figures follow from these: {}.",
                text::quote(field),
                names.join(", ")
            )
        };
        setting.set(typed)?;
        if let Some(range) = setting.out_of_range() {
            invalid!("Its {name} must be from {range}.");
        }
        let name = *name;
        drop(all);
        if name != "patrolled" {
            self.overrides.insert(name.to_owned(), text::line(typed));
        }
        self.drop_stale_figures(name);
        Ok(name)
    }

    /// Sets again what a GM once set. The type goes first, because it decides which other fields there are, and a
    /// field that the type does not have stays on record with no effect.
    pub fn apply(
        &mut self,
        overrides: &std::collections::BTreeMap<String, String>,
    ) -> Result<(), Invalid> {
        for (field, typed) in overrides.get_key_value("type").into_iter().chain(overrides) {
            if self.fields().iter().any(|(name, _)| name == field) {
                self.set(field, typed)?;
            }
        }
        self.overrides.clone_from(overrides);
        Ok(())
    }

    /// Lets go of the published or rolled figures that depend on `field`.
    fn drop_stale_figures(&mut self, field: &str) {
        match (&mut self.nature, field) {
            (
                Nature::World(World {
                    published: Some(published),
                    ..
                }),
                "radius" | "density",
            ) => {
                **published = super::Published {
                    greenhouse: published.greenhouse,
                    ..Default::default()
                };
            }
            (
                Nature::World(World {
                    published: Some(published),
                    ..
                }),
                "pressure" | "gases" | "greenhouse roll" | "vapour factor",
            ) => {
                published.greenhouse = None;
            }
            (Nature::Star(star), "temperature") => star.spectrum = None,
            // A black hole has no record of the light that its planets formed under.
            (Nature::Star(star), "luminosity") if star.original_luminosity_suns <= 0.0 => {
                star.original_luminosity_suns = star.luminosity_suns;
            }
            (Nature::Frontier(world), "orbit") => world.orbit_number = 0,
            _ => {}
        }
        if let (Some(orbit), "orbit") = (&mut self.orbit, field) {
            orbit.period_days = None;
        }
    }

    /// Checks every value against its range.
    pub fn check(&mut self) -> Result<(), Invalid> {
        if let Some((name, range)) = self
            .fields()
            .iter()
            .find_map(|(name, value)| Some((name, value.out_of_range()?)))
        {
            invalid!("its {name} must be from {range}");
        }
        let mut measured = vec![self.orbit.and_then(|orbit| orbit.period_days)];
        match &self.nature {
            Nature::World(World {
                published: Some(it),
                ..
            }) => {
                measured.extend([it.mass_earths, it.gravity_g, it.escape_km_s, it.greenhouse]);
            }
            Nature::Star(star) if !star.class.is_black_hole() => {
                measured.push(Some(star.original_luminosity_suns));
            }
            _ => {}
        }
        if measured
            .into_iter()
            .flatten()
            .any(|figure| !(1e-15..=1e15).contains(&figure))
        {
            invalid!(
                "its period, original luminosity and published figures must be from 1e-15 to 1e15"
            );
        }
        Ok(())
    }
}

impl Motion {
    /// Sets an orbit moving in this way. Under mixed and opposing motion each planet keeps a direction of its own.
    pub fn apply(self, orbit: &mut Orbit) {
        orbit.path = match self {
            Self::Chaotic => Path::Chaotic,
            Self::SemiRandom => Path::SemiRandom,
            Self::Vertical => Path::Vertical,
            _ => Path::Starchart,
        };
        orbit.eccentricity = if self == Self::Cometary { 0.6 } else { 0.0 };
        orbit.direction = match self {
            Self::Fixed => Direction::Fixed,
            Self::Clockwise => Direction::Clockwise,
            Self::Mixed | Self::Opposing => orbit.direction,
            _ => Direction::Counterclockwise,
        };
    }
}

impl Body<'_> {
    pub fn fields(self) -> Vec<Field> {
        let mut figures = self.figures.clone();
        if let Nature::Shell(shell) = &mut figures.nature {
            shell.radius = self.orbit_radius();
        }
        let mut activity = self.system.activity();
        let mut all = figures.fields();
        if self.is_root() {
            all.extend(fields! { "activity" => Term(&mut activity) });
        }
        all.iter()
            .map(|(name, setting)| Field {
                name,
                value: setting.show(),
                choices: setting.choices(),
            })
            .collect()
    }

    /// Refuses an orbit that runs inside what it circles, or a moon that outgrows its planet.
    pub fn check_fit(self) -> Result<(), Invalid> {
        let (Some(orbit), Some(centre)) = (self.figures.orbit, self.centre().map(Body::or_primary))
        else {
            return Ok(());
        };
        let least = centre
            .radius()
            .or_else(|| Some(Km::from_miles(centre.size()?.miles().0 / 2.0)));
        if let Some(least) = least.filter(|&least| orbit.nearest() <= least) {
            invalid!(
                "{} would be inside {}: it comes within {} km, and must stay beyond {} km ({} AU).",
                self.designation(),
                centre.designation(),
                Sig(orbit.nearest().0),
                Sig(least.0),
                Sig(least.au())
            );
        }
        match (self.rough_radius(), centre.rough_radius()) {
            (Some(own), Some(most)) if self.kind == Kind::Moon && own > most => invalid!(
                "{} would be larger than {}: a moon's radius can be up to its planet's, {} km.",
                self.designation(),
                centre.designation(),
                Sig(most.0)
            ),
            _ => Ok(()),
        }
    }
}

impl System {
    /// Checks that a place fits its orbit, and that whatever circles it still does.
    pub fn check_fit_around(&self, id: PlaceId) -> Result<(), Invalid> {
        let affected = |body: &Body<'_>| {
            body.id == id
                || body
                    .centre()
                    .is_some_and(|centre| centre.or_primary().id == id)
        };
        self.bodies().filter(affected).try_for_each(Body::check_fit)
    }

    /// Keeps in step whatever shares a place's orbit, and if its mass or motion changed, whatever circles it.
    pub fn carry_change(&mut self, id: PlaceId, moves_others: bool) {
        let Some(figures) = self.body(id).map(|body| body.figures.clone()) else {
            return;
        };
        let centre = if self.primary().id == id {
            self.id()
        } else {
            id
        };
        for child in self
            .places
            .iter_mut()
            .filter(|child| child.parent == Some(centre) || child.parent == Some(id))
        {
            let Some(own) = &mut child.figures.orbit else {
                continue;
            };
            match (&figures.nature, figures.orbit) {
                (_, Some(shared)) if matches!(child.role, Role::Trojan | Role::Coorbital) => {
                    *own = shared.shared_by(child.role);
                }
                (Nature::Sphere(sphere), _) if moves_others && child.kind != Kind::Star => {
                    sphere.motion.apply(own);
                }
                (Nature::Star(_) | Nature::World(_) | Nature::Frontier(_), _) if moves_others => {
                    own.period_days = None;
                }
                _ => {}
            }
        }
    }

    /// Overrides one field of a place, and carries the change to whatever is tied to it.
    /// After an error the system is not fit to keep.
    pub fn set(&mut self, id: PlaceId, field: &str, typed: &str) -> Result<&'static str, Invalid> {
        if id == self.id() && text::squash(field) == "activity" {
            self.activity = Some(Activity::parse(typed)?);
            return Ok("activity");
        }
        let Some(place) = self.place_mut(id) else {
            invalid!("That place is no longer there.")
        };
        let orbit_before = place.figures.orbit;
        let name = place.figures.set(field, typed)?;
        if matches!(place.role, Role::Trojan | Role::Coorbital)
            && place.figures.orbit != orbit_before
        {
            invalid!(
                "It shares its orbit with another planet. Set that planet's {name}, and it will follow."
            );
        }
        let nature = place.figures.nature.clone();
        let is_world = matches!(nature, Nature::World(_) | Nature::Frontier(_));
        let moves_others = matches!(name, "mass" | "motion")
            || is_world && matches!(name, "radius" | "density" | "diameter");
        self.carry_change(id, moves_others);
        self.tidy();
        self.check_fit_around(id)?;
        if let (Nature::Shell(shell), Some(body)) = (nature, self.body(id))
            && name == "radius"
            && body.orbit_radius() > shell.radius
        {
            invalid!(
                "The shell must hold every orbit: make it at least {} million miles.",
                Sig(body.orbit_radius().0 / Km::MILE.0 / 1e6)
            );
        }
        Ok(name)
    }
}

impl Orbit {
    /// This orbit as a trojan keeps it, a sixth of a turn ahead, or a co-orbital planet, opposite.
    pub fn shared_by(self, role: Role) -> Self {
        let ahead = if role == Role::Trojan {
            60.0 * self.direction.sign()
        } else {
            180.0
        };
        Self {
            phase_deg: (self.phase_deg + ahead).rem_euclid(360.0),
            ..self
        }
    }
}
