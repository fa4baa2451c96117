//! The colour of a surface at each point, before any light falls on it.

use super::{
    appearance::{Appearance, Ground, Skin},
    colour::{BLACK, LINE, Rgb, SPACE, WHITE, ramp},
    relief::{POLE, Relief, Sample},
    solid::{Hit, Solid, Vec3},
};
use crate::model::Salt;

const EMBER: Rgb = Rgb::hex(0xff_5a1e);
const FLAME: Rgb = Rgb::hex(0xff_c040);
const FOREST: Rgb = Rgb::hex(0x3c_7c34);
const SNOW: Rgb = Rgb::hex(0xee_f4fa);

/// What a point of the surface is like.
pub struct Patch {
    pub colour: Rgb,
    /// Light of its own.
    pub glow: Rgb,
    /// How much it mirrors its sun.
    pub gloss: f32,
}

impl Patch {
    fn matt(colour: Rgb, glow: Rgb) -> Self {
        Self {
            colour,
            glow,
            gloss: 0.0,
        }
    }
}

struct Crater {
    centre: Vec3,
    /// In radii of the body.
    size: f32,
}

impl Crater {
    fn nth(salt: Salt, n: u64) -> Self {
        let [turn, height, size] = [0, 1, 2].map(|k| salt.fraction(200 + 3 * n + k) as f32);
        Self {
            centre: Vec3::direction(0.5 * turn, height),
            size: 0.035 + 0.2 * size.powi(4),
        }
    }

    /// What its bowl and rim multiply the brightness of a point by.
    fn shading(&self, point: Vec3) -> f32 {
        let from = point + self.centre * -1.0;
        if from.dot(from) > 1.7 * self.size * self.size {
            return 1.0;
        }
        let out = from.length() / self.size;
        let towards_sun = (from.y * 0.6 - from.x * 0.8) / self.size;
        let bowl = ramp(1.0, 0.88, out);
        let rim = ramp(1.3, 1.0, out) * ramp(0.88, 1.0, out);
        1.0 - bowl * (0.1 + 0.36 * towards_sun * out) + rim * (0.08 + 0.16 * towards_sun)
    }
}

/// A body's relief, and the levels at which it becomes land, ice and cloud.
pub struct Texture<'a> {
    appearance: &'a Appearance,
    relief: Relief,
    sea_level: f32,
    cloud_level: f32,
    cap_level: f32,
    craters: Vec<Crater>,
}

/// Greatest near the poles and on high ground, where ice forms first.
fn coldness(sample: Sample, point: Vec3) -> f32 {
    point.dot(POLE).abs() + 0.22 * sample.height
}

impl<'a> Texture<'a> {
    pub fn new(appearance: &'a Appearance, solid: &Solid, radius: f32) -> Self {
        let relief = Relief::new(appearance, solid, radius);
        let ground = match appearance.skin {
            Skin::Ground(ground) => ground,
            _ => Ground::default(),
        };
        let craters = (0..u64::from(ground.craters))
            .map(|n| Crater::nth(appearance.salt, n))
            .filter(|crater| crater.size * radius > 1.5)
            .collect();
        Self {
            appearance,
            sea_level: relief.level(ground.sea_share, |sample, _| sample.height),
            cloud_level: relief.level(1.0 - ground.cloud_share, |sample, _| sample.cloud),
            cap_level: relief.level(1.0 - ground.cap_share, coldness),
            relief,
            craters,
        }
    }

    pub fn patch(&self, x: f32, y: f32, hit: &Hit) -> Patch {
        let sample = self.relief.at(x, y);
        let Sample { height, cloud } = sample;
        match self.appearance.skin {
            Skin::Silhouette => {
                let edge = 0.12 + 0.75 * (1.0 - hit.normal.z).powi(3);
                Patch::matt(BLACK, SPACE.mix(LINE, edge))
            }
            Skin::Fire(colour) => Patch::matt(BLACK, fire(colour, height, hit.normal)),
            Skin::Bands(dark, pale, heat) => {
                let colour = dark.mix(pale, 0.55 + 0.95 * height + 0.1 * cloud);
                let thinness = 0.12 + 0.6 * ramp(0.15, -0.5, height);
                let facing = 0.35 + 0.65 * hit.normal.z;
                Patch::matt(colour, EMBER * (heat * thinness * facing))
            }
            Skin::Ground(ground) if hit.is_rim => Patch::matt(rim(&ground, height), BLACK),
            Skin::Ground(ground) => {
                let slope = self.slope_shading(x, y, height);
                self.ground(&ground, sample, slope, hit.point)
            }
        }
    }

    /// Above 1 where the ground falls towards the light, and below it where it rises.
    fn slope_shading(&self, x: f32, y: f32, height: f32) -> f32 {
        let step = self.relief.step;
        let sunward = self.relief.at(x - step, y + step).height;
        1.0 + ((height - sunward) / step * 0.04).clamp(-0.25, 0.25)
    }

    fn crater_shading(&self, point: Vec3) -> f32 {
        self.craters
            .iter()
            .map(|crater| crater.shading(point))
            .product()
    }

    /// Land, then sea, ice and cloud, each over the last.
    fn ground(&self, ground: &Ground, sample: Sample, slope: f32, point: Vec3) -> Patch {
        let Sample { height, cloud } = sample;
        let above_shore = height - self.sea_level.clamp(-0.55, 0.7);

        let rock = ground.low.mix(ground.high, 0.5 + 0.9 * height);
        let land = rock.mix(FOREST, ground.green * ramp(0.42, 0.1, above_shore));
        let shading = slope * self.crater_shading(point.unit());
        let scorching = 1.0 - 0.6 * ground.lava * ground.lava;
        let land = land * shading * scorching;

        let shallows = ground.sea * 1.3 + Rgb(0.0, 0.1, 0.06);
        let sea = ground.sea.mix(shallows, ramp(-0.3, 0.0, above_shore)) * (0.94 + 0.16 * height);
        let wet = ramp(0.006, -0.006, height - self.sea_level);

        let ice = SNOW * slope.sqrt();
        let cap = ramp(-0.012, 0.012, coldness(sample, point) - self.cap_level);

        let (haze, _) = self.appearance.haze;
        let is_overcast = ground.cloud_share > 0.9;
        let clouds = WHITE.mix(haze, if is_overcast { 0.6 - 0.6 * cloud } else { 0.05 });
        let veil = 0.9 * ramp(-0.1, 0.34, cloud - self.cloud_level);

        let lava = molten_share(ground.lava, height) * (1.0 - wet);
        Patch {
            colour: land.mix(sea, wet).mix(ice, cap).mix(clouds, veil),
            glow: EMBER.mix(FLAME, lava * lava * 0.6) * (lava * (1.0 - 0.8 * veil)),
            gloss: wet * (1.0 - cap) * (1.0 - veil),
        }
    }
}

/// Lava shows in cracks along one contour, and pools in the lowlands.
fn molten_share(lava: f32, height: f32) -> f32 {
    let crack = ramp(0.05 * lava, 0.0, (height - 0.05).abs());
    let pool = ramp(-0.3, -0.5, height) * lava;
    lava * crack.max(pool)
}

/// Darker and redder towards the edge, as a star is, and enough so for a cube's faces to differ.
fn fire(colour: Rgb, flicker: f32, normal: Vec3) -> Rgb {
    let facing = (0.75 * normal.z + 0.3 * normal.y - 0.2 * normal.x).clamp(0.0, 1.0);
    let heat = 0.2 + 0.85 * facing + 0.3 * flicker;
    (colour * colour * colour * 0.85)
        .mix(colour, ramp(0.0, 0.65, heat))
        .mix(WHITE, 0.62 * ramp(0.55, 1.25, heat))
}

/// The edge of a flatworld: falling water if it is all sea, and otherwise rock.
fn rim(ground: &Ground, height: f32) -> Rgb {
    if ground.sea_share >= 1.0 {
        ground.sea.mix(WHITE, 0.3 + 0.6 * height)
    } else {
        Rgb::hex(0x5c_4a3c).mix(Rgb::hex(0xa0_8668), 0.5 + height)
    }
}
