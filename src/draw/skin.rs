//! The colour of a surface at each point, before any light falls on it.

use fastnoise_lite::{FastNoiseLite, FractalType, NoiseType};

use super::{
    appearance::{Appearance, Ground, Skin},
    colour::{Rgb, SPACE, WHITE, ramp},
    solid::{Hit, Solid, Vec3},
};
use crate::model::Salt;

pub fn noise(salt: Salt, n: u64, octaves: i32) -> FastNoiseLite {
    let mut noise = FastNoiseLite::with_seed(salt.nth(n) as i32 >> 4);
    noise.set_noise_type(Some(NoiseType::OpenSimplex2));
    noise.set_fractal_type(Some(FractalType::FBm));
    noise.set_fractal_octaves(Some(octaves));
    noise.set_frequency(Some(1.0));
    noise
}

/// The body's north pole, which leans a little to the right and towards the viewer.
const POLE: Vec3 = Vec3(0.2, 0.95, 0.24);
const EMBER: Rgb = Rgb::hex(0xff_5a1e);

/// What a point of the surface is like.
pub struct Patch {
    pub colour: Rgb,
    /// Light of its own.
    pub glow: Rgb,
    /// How much it mirrors its sun.
    pub gloss: f32,
}

/// Two fields of noise over the visible surface, and the levels at which they become land, ice and cloud.
///
/// Noise is most of the cost of a picture, so a large body samples it every second pixel and blends between.
pub struct Texture<'a> {
    appearance: &'a Appearance,
    samples: Vec<[f32; 2]>,
    columns: usize,
    /// The top left corner, and the distance between samples, in radii.
    origin: (f32, f32),
    step: f32,
    sea_level: f32,
    cloud_level: f32,
    cap_level: f32,
    craters: Vec<(Vec3, f32)>,
}

/// The value that `share` of `values` lie below.
fn level(mut values: Vec<f32>, share: f32) -> f32 {
    let index = (values.len() as f32 * share) as usize;
    match index {
        0 => -9.0,
        _ if index >= values.len() => 9.0,
        _ => *values.select_nth_unstable_by(index, f32::total_cmp).1,
    }
}

fn polarity(point: Vec3, height: f32) -> f32 {
    point.dot(POLE).abs() + 0.22 * height
}

impl<'a> Texture<'a> {
    pub fn new(appearance: &'a Appearance, solid: &Solid, radius: f32) -> Self {
        let (step, detail) = if radius > 50.0 {
            (2.0 / radius, 5)
        } else {
            (1.0 / radius, 3)
        };
        let (first, mut second) = (
            noise(appearance.salt, 5, detail),
            noise(appearance.salt, 6, detail - 1),
        );
        second.set_fractal_gain(Some(0.65));
        let at = |noise: &FastNoiseLite, p: Vec3| noise.get_noise_3d(p.0, p.1, p.2);
        let sample = |p: Vec3| match appearance.skin {
            Skin::Ground(ground) if ground.cloud_share > 0.0 => {
                let height = at(&first, p * 1.05);
                [
                    height,
                    at(&second, p * 1.5 + POLE * (2.6 * p.dot(POLE) + 0.9 * height)),
                ]
            }
            Skin::Ground(_) => [at(&first, p * 1.05), 0.0],
            Skin::Bands(..) => {
                let eddy = at(&second, p * 1.7 + POLE * (3.0 * p.dot(POLE)));
                [
                    first.get_noise_2d(2.1 * (p.dot(POLE) + 0.045 * eddy), 0.12 * p.0),
                    eddy,
                ]
            }
            Skin::Fire(_) => [at(&second, p * 3.4), 0.0],
            Skin::Silhouette => [0.0; 2],
        };
        let (width, height) = solid.bounds();
        let origin = (-width - 3.0 * step, -height - 3.0 * step);
        let [columns, rows] = [width, height].map(|half| (2.0 * half / step) as usize + 8);
        let (mut samples, mut seen) = (Vec::with_capacity(columns * rows), Vec::new());
        for index in 0..columns * rows {
            let hit = solid.hit(
                origin.0 + step * (index % columns) as f32,
                origin.1 + step * (index / columns) as f32,
            );
            let value = if hit.depth > -3.0 * step {
                sample(hit.point)
            } else {
                [0.0; 2]
            };
            samples.push(value);
            seen.extend((hit.depth > 0.0 && !hit.is_rim).then_some((value, hit.point)));
        }
        let ground = if let Skin::Ground(ground) = appearance.skin {
            ground
        } else {
            Ground::default()
        };
        let level_of = |share: f32, value: fn([f32; 2], Vec3) -> f32| {
            level(
                seen.iter()
                    .map(|&(fields, point)| value(fields, point))
                    .collect(),
                share,
            )
        };
        let random = |n: u64| appearance.salt.fraction(200 + n) as f32;
        let crater = |n: u64| {
            (
                Vec3::direction(0.5 * random(3 * n), random(3 * n + 1)),
                0.035 + 0.2 * random(3 * n + 2).powi(4),
            )
        };
        Self {
            sea_level: level_of(ground.sea_share, |fields, _| fields[0]),
            cloud_level: level_of(1.0 - ground.cloud_share, |fields, _| fields[1]),
            cap_level: level_of(1.0 - ground.cap_share, |fields, point| {
                polarity(point, fields[0])
            }),
            craters: (0..u64::from(ground.craters))
                .map(crater)
                .filter(|crater| crater.1 * radius > 1.5)
                .collect(),
            appearance,
            samples,
            columns,
            origin,
            step,
        }
    }

    fn fields(&self, x: f32, y: f32) -> [f32; 2] {
        let (u, v) = (
            ((x - self.origin.0) / self.step).max(0.0),
            ((y - self.origin.1) / self.step).max(0.0),
        );
        let (column, row) = (u as usize, v as usize);
        let (right, down) = (u - column as f32, v - row as f32);
        let corner = |dx: usize, dy: usize| {
            self.samples
                .get((row + dy) * self.columns + column + dx)
                .copied()
                .unwrap_or_default()
        };
        let blend = |a: [f32; 2], b: [f32; 2], share: f32| {
            [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share]
        };
        blend(
            blend(corner(0, 0), corner(1, 0), right),
            blend(corner(0, 1), corner(1, 1), right),
            down,
        )
    }

    pub fn patch(&self, x: f32, y: f32, hit: &Hit) -> Patch {
        let [first, second] = self.fields(x, y);
        let unlit = |glow| Patch {
            colour: Rgb::default(),
            glow,
            gloss: 0.0,
        };
        match self.appearance.skin {
            Skin::Silhouette => unlit(SPACE.mix(
                super::colour::LINE,
                0.12 + 0.75 * (1.0 - hit.normal.2).powi(3),
            )),
            Skin::Fire(colour) => {
                // Darker and redder towards the edge, as a star is, and enough so for a cube's faces to differ.
                let facing =
                    (0.75 * hit.normal.2 + 0.3 * hit.normal.1 - 0.2 * hit.normal.0).clamp(0.0, 1.0);
                let heat = 0.2 + 0.85 * facing + 0.3 * first;
                unlit(
                    (colour * colour * colour * 0.85)
                        .mix(colour, ramp(0.0, 0.65, heat))
                        .mix(WHITE, 0.62 * ramp(0.55, 1.25, heat)),
                )
            }
            Skin::Bands(dark, pale, heat) => Patch {
                colour: dark.mix(pale, 0.55 + 0.95 * first + 0.1 * second),
                glow: EMBER
                    * (heat
                        * (0.12 + 0.6 * ramp(0.15, -0.5, first))
                        * (0.35 + 0.65 * hit.normal.2)),
                gloss: 0.0,
            },
            Skin::Ground(ground) if hit.is_rim => {
                let rock = Rgb::hex(0x5c_4a3c).mix(Rgb::hex(0xa0_8668), 0.5 + first);
                Patch {
                    colour: if ground.sea_share >= 1.0 {
                        ground.sea.mix(WHITE, 0.3 + 0.6 * first)
                    } else {
                        rock
                    },
                    glow: Rgb::default(),
                    gloss: 0.0,
                }
            }
            Skin::Ground(ground) => self.ground(
                &ground,
                [first, second],
                self.fields(x - self.step, y + self.step)[0],
                hit,
            ),
        }
    }

    /// `sunward` is the height a step towards the light, for relief.
    fn ground(&self, ground: &Ground, [height, cloud]: [f32; 2], sunward: f32, hit: &Hit) -> Patch {
        let shore = self.sea_level.clamp(-0.55, 0.7);
        let relief = 1.0 + ((height - sunward) / self.step * 0.04).clamp(-0.25, 0.25);
        let mut land = ground.low.mix(ground.high, 0.5 + 0.9 * height);
        land = land.mix(
            Rgb::hex(0x3c_7c34),
            ground.green * ramp(0.42, 0.1, height - shore),
        );
        land = land * (relief * self.crater_shading(hit.point.unit()));
        let sea = ground.sea.mix(
            ground.sea * 1.3 + Rgb(0.0, 0.1, 0.06),
            ramp(-0.3, 0.0, height - shore),
        ) * (0.94 + 0.16 * height);
        let wet = ramp(0.006, -0.006, height - self.sea_level);
        let cap = ramp(-0.012, 0.012, polarity(hit.point, height) - self.cap_level);
        let veil = 0.9 * ramp(-0.1, 0.34, cloud - self.cloud_level);
        let clouds = WHITE.mix(
            self.appearance.haze.0,
            if ground.cloud_share > 0.9 {
                0.6 - 0.6 * cloud
            } else {
                0.05
            },
        );
        let crack = ground.lava
            * ramp(0.05 * ground.lava, 0.0, (height - 0.05).abs())
                .max(ramp(-0.3, -0.5, height) * ground.lava)
            * (1.0 - wet);
        Patch {
            colour: (land * (1.0 - 0.6 * ground.lava * ground.lava))
                .mix(sea, wet)
                .mix(Rgb::hex(0xee_f4fa) * relief.sqrt(), cap)
                .mix(clouds, veil),
            glow: EMBER.mix(Rgb::hex(0xff_c040), crack * crack * 0.6)
                * (crack * (1.0 - 0.8 * veil)),
            gloss: wet * (1.0 - cap) * (1.0 - veil),
        }
    }

    fn crater_shading(&self, point: Vec3) -> f32 {
        self.craters.iter().fold(1.0, |shade, &(centre, size)| {
            let from = point + centre * -1.0;
            if from.dot(from) > 1.7 * size * size {
                return shade;
            }
            let (out, towards_sun) = (
                from.dot(from).sqrt() / size,
                (from.1 * 0.6 - from.0 * 0.8) / size,
            );
            let (bowl, rim) = (
                ramp(1.0, 0.88, out),
                ramp(1.3, 1.0, out) * ramp(0.88, 1.0, out),
            );
            shade
                * (1.0 - bowl * (0.1 + 0.36 * towards_sun * out)
                    + rim * (0.08 + 0.16 * towards_sun))
        })
    }
}
