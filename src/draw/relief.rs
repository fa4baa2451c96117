//! Noise over the visible surface of a body, from which its land, sea and cloud are made.

use fastnoise_lite::{FastNoiseLite, FractalType, NoiseType};

use super::{
    appearance::{Appearance, Skin},
    solid::{Solid, Vec3},
};
use crate::model::Salt;

/// The body's north pole, which leans a little to the right and towards the viewer.
pub const POLE: Vec3 = Vec3::new(0.2, 0.95, 0.24);

pub fn noise(salt: Salt, n: u64, octaves: i32) -> FastNoiseLite {
    let mut noise = FastNoiseLite::with_seed(salt.nth(n) as i32 >> 4);
    noise.set_noise_type(Some(NoiseType::OpenSimplex2));
    noise.set_fractal_type(Some(FractalType::FBm));
    noise.set_fractal_octaves(Some(octaves));
    noise.set_frequency(Some(1.0));
    noise
}

/// The noise at one point of a surface.
#[derive(Clone, Copy, Default)]
pub struct Sample {
    /// The height of ground, the paleness of a giant's band or the heat of a fire.
    pub height: f32,
    /// Cloud over ground, or an eddy in a giant's bands.
    pub cloud: f32,
}

impl Sample {
    fn blend(self, other: Self, share: f32) -> Self {
        Self {
            height: self.height + (other.height - self.height) * share,
            cloud: self.cloud + (other.cloud - self.cloud) * share,
        }
    }
}

struct Sampler {
    skin: Skin,
    land: FastNoiseLite,
    weather: FastNoiseLite,
}

impl Sampler {
    fn new(appearance: &Appearance, octaves: i32) -> Self {
        let mut weather = noise(appearance.salt, 6, octaves - 1);
        weather.set_fractal_gain(Some(0.65));
        Self {
            skin: appearance.skin,
            land: noise(appearance.salt, 5, octaves),
            weather,
        }
    }

    fn sample(&self, point: Vec3) -> Sample {
        let at = |noise: &FastNoiseLite, p: Vec3| noise.get_noise_3d(p.x, p.y, p.z);
        let latitude = point.dot(POLE);
        match self.skin {
            Skin::Ground(ground) => {
                let height = at(&self.land, point * 1.05);
                let cloud = if ground.cloud_share > 0.0 {
                    let drift = POLE * (2.6 * latitude + 0.9 * height);
                    at(&self.weather, point * 1.5 + drift)
                } else {
                    0.0
                };
                Sample { height, cloud }
            }
            Skin::Bands(..) => {
                let eddy = at(&self.weather, point * 1.7 + POLE * (3.0 * latitude));
                let band = 2.1 * (latitude + 0.045 * eddy);
                Sample {
                    height: self.land.get_noise_2d(band, 0.12 * point.x),
                    cloud: eddy,
                }
            }
            Skin::Fire(_) => Sample {
                height: at(&self.weather, point * 3.4),
                cloud: 0.0,
            },
            Skin::Silhouette => Sample::default(),
        }
    }
}

/// A grid of samples over a body as it is seen.
///
/// Noise is most of the cost of a picture, so a large body samples it every second pixel and blends
/// between.
pub struct Relief {
    grid: Vec<Sample>,
    /// The samples that lie on the body's face, each with its point.
    visible: Vec<(Sample, Vec3)>,
    columns: usize,
    /// Where the first sample is, in radii.
    left: f32,
    bottom: f32,
    /// The distance between samples, in radii.
    pub step: f32,
}

impl Relief {
    pub fn new(appearance: &Appearance, solid: &Solid, radius: f32) -> Self {
        let is_large = radius > 50.0;
        let step = if is_large { 2.0 / radius } else { 1.0 / radius };
        let sampler = Sampler::new(appearance, if is_large { 5 } else { 3 });
        let (width, height) = solid.bounds();
        let left = -width - 3.0 * step;
        let bottom = -height - 3.0 * step;
        let [columns, rows] = [width, height].map(|half| (2.0 * half / step) as usize + 8);
        let mut grid = Vec::with_capacity(columns * rows);
        let mut visible = Vec::new();
        for row in 0..rows {
            for column in 0..columns {
                let hit = solid.hit(left + step * column as f32, bottom + step * row as f32);
                let is_near = hit.depth > -3.0 * step;
                let sample = if is_near {
                    sampler.sample(hit.point)
                } else {
                    Sample::default()
                };
                grid.push(sample);
                if hit.depth > 0.0 && !hit.is_rim {
                    visible.push((sample, hit.point));
                }
            }
        }
        Self {
            grid,
            visible,
            columns,
            left,
            bottom,
            step,
        }
    }

    /// The `measure` that `share` of the visible surface lies below.
    pub fn level(&self, share: f32, measure: fn(Sample, Vec3) -> f32) -> f32 {
        /// Farther from zero than any measure.
        const BEYOND: f32 = 9.0;
        let mut values: Vec<_> = self
            .visible
            .iter()
            .map(|&(sample, point)| measure(sample, point))
            .collect();
        let index = (values.len() as f32 * share) as usize;
        if index == 0 {
            return -BEYOND;
        }
        if index >= values.len() {
            return BEYOND;
        }
        let (_, level, _) = values.select_nth_unstable_by(index, f32::total_cmp);
        *level
    }

    pub fn at(&self, x: f32, y: f32) -> Sample {
        let u = ((x - self.left) / self.step).max(0.0);
        let v = ((y - self.bottom) / self.step).max(0.0);
        let column = u as usize;
        let row = v as usize;
        let sample = |index: usize| self.grid.get(index).copied().unwrap_or_default();
        let along = |row: usize| {
            let index = row * self.columns + column;
            sample(index).blend(sample(index + 1), u - column as f32)
        };
        along(row).blend(along(row + 1), v - row as f32)
    }
}
