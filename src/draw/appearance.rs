//! How a place looks, worked out from its figures.

use super::colour::{Rgb, WHITE};
use crate::model::{
    BeltType, Body, Gas, Kind, Nature, Past, Rings, Salt, Star, StarClass, Tectonics, Trait, Water,
    World, frontier,
    spelljammer::{Celestial, Element, Mark, Plane, Shape},
    trader::{self, Air, Atmosphere, Climate, ElementKind, Frame, Habitability},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Appearance {
    pub salt: Salt,
    pub form: Silhouette,
    pub skin: Skin,
    /// Each ring's colour and opacity, from the innermost.
    pub rings: Vec<(Rgb, f32)>,
    /// The colour and strength of the light that falls on it.
    pub light: Rgb,
    /// The colour and thickness of its air.
    pub haze: (Rgb, f32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Silhouette {
    Solid(Shape),
    /// A point of light, with beams if it is a pulsar.
    Spark {
        has_beams: bool,
    },
    BlackHole,
    Portal,
    Station {
        is_lit: bool,
    },
    Nebula,
    Ripples,
    Wrecks,
    Shell,
    Nothing,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Skin {
    Ground(Ground),
    /// Two colours in bands, and how strongly it glows by its own heat.
    Bands(Rgb, Rgb, f32),
    Fire(Rgb),
    Silhouette,
}

/// Shares are from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ground {
    pub low: Rgb,
    pub high: Rgb,
    pub sea: Rgb,
    pub sea_share: f32,
    pub cap_share: f32,
    pub green: f32,
    pub cloud_share: f32,
    pub craters: u8,
    pub lava: f32,
}

const OCEAN: Rgb = Rgb::hex(0x1c_56a8);
const ICE: Rgb = Rgb::hex(0xdc_ecf6);
const SKY: Rgb = Rgb::hex(0x86_bcff);
const SMOG: Rgb = Rgb::hex(0xe2_c27c);
const DUST: Rgb = Rgb::hex(0xcd_bb9a);
/// All the light that a sunless world gets.
const STARLIGHT: Rgb = Rgb::hex(0x48_5470);
const NO_HAZE: (Rgb, f32) = (WHITE, 0.0);

const BARE: [(u32, u32); 3] = [
    (0x5c_5955, 0xb4_afa6),
    (0x5e_5248, 0xb8_a48e),
    (0x4e_5058, 0xa2_a4aa),
];
const WEATHERED: [(u32, u32); 4] = [
    (0x8a_4428, 0xdc_9a62),
    (0x8f_6c3e, 0xe0_c48a),
    (0x6f_5a48, 0xc4_a888),
    (0x7c_4a3a, 0xc8_8e6c),
];
const FROSTED: [(u32, u32); 3] = [
    (0x86_98ac, 0xec_f2f8),
    (0x8e_7e70, 0xe8_e2d8),
    (0x9a_8890, 0xf0_e6e4),
];

fn palette(salt: Salt, choices: &[(u32, u32)]) -> (Rgb, Rgb) {
    salt.pick(1, choices).map_or((DUST, WHITE), |&(low, high)| {
        (Rgb::hex(low), Rgb::hex(high))
    })
}

/// What every book can say of a solid world.
#[derive(Clone, Copy)]
struct Climes {
    kelvin: f64,
    pressure_atm: f64,
    /// The share of the surface under water or ice.
    water: f64,
    is_icy: bool,
    is_alive: bool,
    is_volcanic: bool,
}

impl Climes {
    const AIRLESS: Self = Self {
        kelvin: 250.0,
        pressure_atm: 0.0,
        water: 0.0,
        is_icy: false,
        is_alive: false,
        is_volcanic: false,
    };

    fn skin(self, salt: Salt) -> Skin {
        let is_frozen = self.kelvin < 245.0;
        let (low, high) = palette(
            salt,
            match self.pressure_atm {
                _ if self.is_icy && is_frozen => &FROSTED,
                ..0.003 => &BARE,
                _ => &WEATHERED,
            },
        );
        let has_caps = !is_frozen && self.water > 0.05;
        Skin::Ground(Ground {
            low,
            high,
            sea: if is_frozen { ICE } else { OCEAN },
            sea_share: self.water as f32,
            cap_share: if has_caps {
                ((296.0 - self.kelvin) / 130.0).clamp(0.0, 0.4) as f32
            } else {
                0.0
            },
            green: if self.is_alive { 0.85 } else { 0.0 },
            cloud_share: match self.pressure_atm {
                ..0.05 => 0.0,
                ..10.0 => 0.1 + 0.16 * self.water as f32,
                _ if self.water > 0.0 => 0.4,
                _ => 0.95,
            },
            craters: match self.pressure_atm {
                _ if self.is_volcanic || self.water > 0.5 => 0,
                ..0.003 => 34,
                ..0.1 => 9,
                _ => 0,
            },
            lava: if self.kelvin > 900.0 {
                1.0
            } else {
                0.5 * f32::from(self.is_volcanic && !self.is_icy)
            },
        })
    }

    fn haze(self, colour: Rgb) -> (Rgb, f32) {
        (
            colour,
            if self.pressure_atm < 0.003 {
                0.0
            } else {
                (0.5 + 0.2 * libm::log10(self.pressure_atm)).clamp(0.1, 1.0) as f32
            },
        )
    }
}

/// Cloud colours by temperature: methane blues, ammonia creams, water whites, clear azure and soot.
fn bands(salt: Salt, kelvin: f64, glow: f32) -> Skin {
    let (dark, pale) = palette(
        salt,
        match kelvin {
            ..70.0 => &[
                (0x2c_54c4, 0x7c_b2f0),
                (0x58_a8bc, 0xb8_e8ec),
                (0x3a_78b0, 0xa0_d4e4),
            ],
            ..170.0 => &[
                (0xa4_6438, 0xf0_e0c4),
                (0xc0_9c5c, 0xf4_e6bc),
                (0x94_5c48, 0xe6_ccb0),
            ],
            ..350.0 => &[(0x9c_a4b4, 0xf8_f6f0), (0xb0_a088, 0xf6_f2e6)],
            ..800.0 => &[(0x24_4c94, 0x6c_a0d8), (0x48_4c8c, 0x94_a4d4)],
            _ => &[(0x3a_2428, 0x8c_5a48), (0x48_2c3c, 0x9a_6a58)],
        },
    );
    Skin::Bands(
        dark,
        pale,
        glow.max(((kelvin - 800.0) / 1_200.0).clamp(0.0, 0.8) as f32),
    )
}

fn star_colour(star: &Star) -> Rgb {
    if star.class == StarClass::Anomalous {
        Rgb::hex(0x8c_f0b4)
    } else {
        Rgb::of_temperature(star.temperature_k)
    }
}

fn light_on(body: Body<'_>) -> Rgb {
    let root = body.system.root();
    match body.sun().and_then(Body::star) {
        Some(star) if !star.class.is_black_hole() => star_colour(star).mix(WHITE, 0.62),
        None if root.kind != Kind::Rogue && !root.has(Trait::Dark) => Rgb::hex(0xff_f8ec),
        _ => STARLIGHT,
    }
}

impl Appearance {
    pub fn of(body: Body<'_>) -> Self {
        let (salt, shape) = (
            body.salt,
            body.code().map_or(Shape::Spherical, |code| code.shape),
        );
        let rock = Climes::AIRLESS.skin(salt);
        let mut appearance = Self {
            salt,
            form: Silhouette::Solid(shape),
            skin: rock,
            rings: Vec::new(),
            light: light_on(body),
            haze: NO_HAZE,
        };
        match body.nature() {
            Nature::Unknown => {
                appearance.skin = Skin::Silhouette;
                appearance.form = match body.kind {
                    Kind::Belt => Silhouette::Solid(Shape::Belt),
                    Kind::Station => Silhouette::Station { is_lit: false },
                    Kind::Region => Silhouette::Ripples,
                    _ => appearance.form,
                };
            }
            Nature::Star(star) => appearance.star(star),
            Nature::World(world) => appearance.world(body, world),
            Nature::Frontier(world) => appearance.frontier(body, world),
            Nature::Trader(world) => appearance.trader(body, world),
            Nature::Celestial(celestial) => appearance.celestial(celestial),
            Nature::Belt(belt) => {
                appearance.skin = Climes {
                    kelvin: 100.0,
                    is_icy: belt.make == BeltType::Icy,
                    ..Climes::AIRLESS
                }
                .skin(salt);
            }
            Nature::Element(element) => appearance.element(element.kind),
            Nature::Portal(plane) => {
                (appearance.form, appearance.skin) =
                    (Silhouette::Portal, Skin::Fire(plane_colour(*plane)));
            }
            Nature::BlackHole => appearance.form = Silhouette::BlackHole,
            Nature::Shell(_) => appearance.form = Silhouette::Shell,
            Nature::Plain if body.kind == Kind::Station => {
                appearance.form = Silhouette::Station { is_lit: true }
            }
            _ => appearance.form = Silhouette::Nothing,
        }
        appearance
    }

    fn star(&mut self, star: &Star) {
        self.skin = Skin::Fire(star_colour(star));
        match star.class {
            class if class.is_black_hole() => self.form = Silhouette::BlackHole,
            class if class.is_collapsed() => {
                self.form = Silhouette::Spark {
                    has_beams: class == StarClass::Pulsar,
                }
            }
            StarClass::WhiteDwarf => self.form = Silhouette::Spark { has_beams: false },
            StarClass::BrownDwarf => self.glow_like_a_brown_dwarf(),
            StarClass::Protostar => {
                self.rings = vec![(Rgb::hex(0xb0_6a48), 0.8), (Rgb::hex(0x70_4838), 0.6)];
            }
            _ => {}
        }
    }

    fn glow_like_a_brown_dwarf(&mut self) {
        self.skin = Skin::Bands(Rgb::hex(0x34_1428), Rgb::hex(0x7c_3448), 0.9);
    }

    fn world(&mut self, body: Body<'_>, world: &World) {
        let (kelvin, surface) = (body.temperature_k().unwrap_or(150.0), &world.surface);
        self.rings = match world.rings {
            Rings::None => Vec::new(),
            Rings::Faint => vec![(DUST, 0.0), (DUST, 0.22)],
            Rings::Bright => vec![(DUST, 0.85), (DUST.mix(WHITE, 0.3), 0.7)],
        };
        if world.radius.0 >= 200.0 {
            self.form = Silhouette::Solid(Shape::Spherical);
        }
        if world.class.is_giant() {
            let glow = if world.glow_k > 0.0 {
                0.25 + world.glow_k / 900.0
            } else {
                0.0
            };
            self.skin = bands(self.salt, kelvin, glow as f32);
            return;
        }
        let water = world.water(kelvin);
        let climes = Climes {
            kelvin,
            pressure_atm: if water == Water::Vapour {
                surface.pressure_atm.max(10.0)
            } else {
                surface.pressure_atm
            },
            water: if matches!(water, Water::Liquid | Water::Ice) {
                surface.water_percent / 100.0
            } else {
                0.0
            },
            is_icy: world.icy,
            is_alive: body.has(Trait::Life),
            is_volcanic: surface.tectonics >= Tectonics::Platelets || world.past == Past::Forming,
        };
        let is_smoggy =
            surface.partial_pressure(|gas| gas.is_greenhouse() && gas != Gas::CarbonDioxide) > 0.02;
        let is_heavy = surface
            .gases
            .first()
            .is_some_and(|share| share.0 == Gas::CarbonDioxide)
            && climes.water < 0.1;
        (self.skin, self.haze) = (
            climes.skin(self.salt),
            climes.haze(if is_smoggy || is_heavy { SMOG } else { SKY }),
        );
    }

    fn frontier(&mut self, body: Body<'_>, world: &frontier::World) {
        let kelvin = body.temperature_k().unwrap_or(30.0);
        self.rings = (0..world.rings.min(4))
            .map(|ring| (DUST.mix(WHITE, 0.15 * f32::from(ring)), 0.7))
            .collect();
        if world.kind >= frontier::Type::Gas {
            self.skin = bands(self.salt, kelvin, 0.0);
            return;
        }
        let is_liquid = world.surface != frontier::Surface::Solid;
        let climes = Climes {
            kelvin: if is_liquid && kelvin > 370.0 {
                1_000.0
            } else {
                kelvin + 30.0
            },
            pressure_atm: world.atmosphere_earths(),
            water: if is_liquid && kelvin <= 370.0 {
                0.8
            } else {
                0.0
            },
            is_icy: world.density_g_cm3 < 2.5,
            is_alive: world.life,
            is_volcanic: false,
        };
        (self.skin, self.haze) = (climes.skin(self.salt), climes.haze(SKY));
        if let (Skin::Ground(ground), ..215.0) = (&mut self.skin, kelvin) {
            // A liquid this cold is not water, and is not ice either.
            ground.sea = Rgb::hex(0x28_5c68);
        }
    }

    fn trader(&mut self, body: Body<'_>, world: &trader::World) {
        let thickness = |count: u16, each: f32| (f32::from(count) * each + 0.15).min(0.9);
        self.rings.extend(
            (world.debris_rings > 0)
                .then(|| (Rgb::hex(0x9c_948c), thickness(world.debris_rings, 0.4))),
        );
        self.rings
            .extend((world.dust_rings > 0).then(|| (DUST, thickness(world.dust_rings, 0.15))));
        match world.frame {
            Frame::BrownDwarf => return self.glow_like_a_brown_dwarf(),
            frame if frame.is_giant() => {
                let cold = [50.0, 120.0][usize::from(self.salt.fraction(2) < 0.6)];
                self.skin = bands(
                    self.salt,
                    body.zone()
                        .map_or(cold, |zone| [700.0, 250.0, cold][zone as usize]),
                    0.0,
                );
                return;
            }
            _ => {}
        }
        let ground = &world.ground;
        let climes = Climes {
            kelvin: [
                if ground.atmosphere == Atmosphere::None {
                    500.0
                } else {
                    950.0
                },
                315.0,
                286.0,
                255.0,
                150.0,
            ][ground.climate as usize],
            pressure_atm: [0.0, 0.2, 1.0, 6.0][ground.atmosphere as usize],
            water: match (ground.habitability, ground.continents) {
                (Habitability::Inhospitable, _) => 0.0,
                (Habitability::TrappedWater, _) => f64::from(ground.climate == Climate::Ice) * 0.4,
                (_, continents) => 0.88 - 0.1 * f64::from(continents.min(5)),
            },
            is_icy: ground.climate == Climate::Ice,
            is_alive: ground.habitability >= Habitability::LimitedEcosystem,
            is_volcanic: false,
        };
        let tint = if ground.air >= Air::Tainted {
            SKY
        } else {
            SMOG.mix(Rgb::hex(0xa8_d060), self.salt.fraction(3) as f32)
        };
        (self.skin, self.haze) = (climes.skin(self.salt), climes.haze(tint));
    }

    fn celestial(&mut self, body: &Celestial) {
        let rings = [
            (Mark::FireRing, 0xff_7a28),
            (Mark::EarthRing, 0xa8_8a64),
            (Mark::IceRing, 0xc4_e4f8),
        ];
        self.rings = rings
            .into_iter()
            .filter(|ring| body.has(ring.0))
            .map(|ring| (Rgb::hex(ring.1), 0.85))
            .collect();
        let (is_hot, is_cold, is_airless) = (
            body.has(Mark::Hot),
            body.has(Mark::Cold),
            body.has(Mark::Vacuum),
        );
        let is_speck = body.code.size <= crate::model::spelljammer::Size::C;
        let element = body.code.element;
        let climes = Climes {
            kelvin: match (is_hot, is_cold) {
                _ if is_airless && element == Element::Water => 150.0,
                (true, _) => 320.0,
                (_, true) => 246.0,
                _ => 290.0,
            },
            pressure_atm: if is_airless || is_speck { 0.0 } else { 1.0 },
            water: match element {
                Element::Water => 1.0,
                Element::Earth if !is_airless && !is_speck => {
                    (0.2 + 0.3 * self.salt.fraction(4)) * if is_hot { 0.4 } else { 1.0 }
                }
                _ => 0.0,
            },
            is_icy: false,
            is_alive: !is_airless && !is_speck && !is_hot,
            is_volcanic: false,
        };
        self.haze = climes.haze(if body.has(Mark::LethalAir) {
            Rgb::hex(0xb4_d850)
        } else {
            SKY
        });
        self.skin = match element {
            Element::Fire => {
                self.haze = NO_HAZE;
                Skin::Fire(Rgb::of_temperature(
                    3_000.0 + 2_400.0 * self.salt.fraction(4) + 6e3 * f64::from(is_hot)
                        - 1e3 * f64::from(is_cold),
                ))
            }
            Element::Air => {
                let (dark, pale) = palette(
                    self.salt,
                    &[
                        (0x7c_a8dc, 0xf4_f8ff),
                        (0xa4_94d0, 0xf6_f0ff),
                        (0x78_bcc0, 0xf0_fcf8),
                    ],
                );
                Skin::Bands(dark, pale, 0.0)
            }
            Element::Live => {
                let (low, high, sea) = (
                    Rgb::hex(0x1c_6030),
                    Rgb::hex(0xa4_d048),
                    Rgb::hex(0x9c_3c78),
                );
                Skin::Ground(Ground {
                    low,
                    high,
                    sea,
                    sea_share: 0.14,
                    ..Ground::default()
                })
            }
            Element::Earth | Element::Water => climes.skin(self.salt),
        };
    }

    fn element(&mut self, kind: ElementKind) {
        let (form, colour) = match kind {
            ElementKind::AsteroidBelt | ElementKind::AsteroidCluster => return,
            ElementKind::DerelictStation | ElementKind::PirateStation => {
                self.form = Silhouette::Station {
                    is_lit: kind == ElementKind::PirateStation,
                };
                return;
            }
            ElementKind::StarshipGraveyard => (Silhouette::Wrecks, 0x8c_8f9c),
            ElementKind::DustCloud => (Silhouette::Nebula, 0xb8_8c6c),
            ElementKind::SolarFlares => (Silhouette::Nebula, 0xff_9430),
            ElementKind::RadiationBursts => (Silhouette::Spark { has_beams: true }, 0x9c_f060),
            ElementKind::GravityRiptide => (Silhouette::Ripples, 0x8c_9cff),
        };
        (self.form, self.skin) = (form, Skin::Fire(Rgb::hex(colour)));
    }

    /// As a marker on a diagram, where even a sunless world must be easy to see.
    pub fn marker(body: Body<'_>) -> Self {
        let appearance = Self::of(body);
        Self {
            light: if appearance.light == STARLIGHT {
                STARLIGHT.mix(WHITE, 0.6)
            } else {
                appearance.light
            },
            ..appearance
        }
    }

    /// The one colour that stands for it.
    pub fn tint(&self) -> Rgb {
        match self.skin {
            Skin::Ground(ground) => ground
                .low
                .mix(ground.high, 0.6)
                .mix(ground.sea, ground.sea_share),
            Skin::Bands(dark, pale, _) => dark.mix(pale, 0.5),
            Skin::Fire(colour) => colour,
            Skin::Silhouette => super::colour::LINE,
        }
    }

    /// How far it spreads sideways, in radii.
    pub fn reach(&self) -> f32 {
        match self.form {
            _ if !self.rings.is_empty() => 2.2,
            Silhouette::Solid(Shape::Belt)
            | Silhouette::BlackHole
            | Silhouette::Nebula
            | Silhouette::Wrecks => 1.9,
            Silhouette::Solid(Shape::Elliptical | Shape::Flatworld) => 1.5,
            _ => 1.15,
        }
    }

    pub fn portrait_radius(&self) -> f32 {
        if matches!(self.skin, Skin::Fire(_)) || !self.rings.is_empty() {
            94.0
        } else {
            112.0
        }
    }
}

fn plane_colour(plane: Plane) -> Rgb {
    Rgb::hex(
        [
            0xc8_78ff, 0xff_6a28, 0xb8_8448, 0x38_8cff, 0xb4_ecf4, 0xff_f4b8, 0x68_5488,
        ][plane as usize],
    )
}
