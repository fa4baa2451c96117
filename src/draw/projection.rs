//! From kilometres to pixels. Bearings stay true; distances are squeezed so that near and far orbits both read.

use super::canvas::At;
use crate::{
    books::spelljammer::{Ring, Track},
    model::Point,
};

/// A distance, and the radius at which it is drawn.
#[derive(Clone, Copy)]
struct Knot {
    km: f64,
    pixels: f32,
}

impl Knot {
    const CENTRE: Self = Self::new(0.0, 0.0);

    const fn new(km: f64, pixels: f32) -> Self {
        Self { km, pixels }
    }
}

/// A map's scale, as a curve through knots.
pub struct Projection {
    pub centre: At,
    knots: Vec<Knot>,
    /// Without corners, which would put kinks in eccentric orbits.
    is_smooth: bool,
}

/// Room for whatever sits at the centre.
const CLEAR: f32 = 52.0;

impl Projection {
    /// Halfway between a logarithmic scale and even spacing, which keeps neighbouring orbits apart.
    pub fn compressed(centre: At, edge: f32, mut radii: Vec<f64>, farthest_km: f64) -> Self {
        radii.retain(|&radius| radius > 0.0);
        radii.sort_by(f64::total_cmp);
        radii.dedup_by(|outer, inner| *outer < *inner * 1.001);
        let first = radii.first().copied().unwrap_or(1.0);
        let last = radii.last().copied().unwrap_or(1.0);
        let power = 1.0 / radii.len().max(1) as f64;
        let rim = edge * libm::pow(last / farthest_km.max(last), power) as f32;
        let start = CLEAR.max(rim / (radii.len() as f32 + 0.5));
        let mut knots = vec![Knot::CENTRE];
        if let [only] = radii[..] {
            knots.push(Knot::new(only, rim));
        } else {
            for (rank, &km) in radii.iter().enumerate() {
                let by_rank = rank as f32 / (radii.len() - 1) as f32;
                let by_log = (libm::log(km / first) / libm::log(last / first)) as f32;
                let share = f32::midpoint(by_rank, by_log);
                knots.push(Knot::new(km, start + (rim - start) * share));
            }
        }
        if farthest_km > last * 1.001 {
            knots.push(Knot::new(farthest_km, edge));
        }
        Self {
            centre,
            knots,
            is_smooth: true,
        }
    }

    /// One power of the distance throughout, under which orbits that cross each other keep their shapes.
    pub fn gentle(centre: At, edge: f32, nearest_km: f64, farthest_km: f64) -> Self {
        let power =
            (libm::log(f64::from(CLEAR / edge)) / libm::log(nearest_km / farthest_km)).min(1.0);
        let mut knots = vec![Knot::CENTRE];
        for step in (0..=16).rev() {
            let share = libm::exp2(-0.5 * f64::from(step));
            let pixels = edge * libm::pow(share, power) as f32;
            knots.push(Knot::new(share * farthest_km, pixels));
        }
        Self {
            centre,
            knots,
            is_smooth: true,
        }
    }

    /// The starchart's two tracks, one inside the other, each to its own even scale. A shell far beyond the last
    /// planet is drawn closer in, so that it does not squeeze them.
    pub fn starchart(centre: At, edge: f32, planets_km: f64, farthest_km: f64) -> Self {
        let ring_km = |track, number| Ring { track, number }.radius().0;
        let first = ring_km(Track::Inner, 1);
        let boundary = ring_km(Track::Inner, Track::INNER_RINGS);
        let first_outer = ring_km(Track::Outer, 1);
        let rim = if farthest_km > planets_km * 1.001 {
            edge - 26.0
        } else {
            edge
        };
        let mut knots = vec![Knot::CENTRE];
        if planets_km <= first {
            knots.push(Knot::new(planets_km, 0.5 * edge));
        } else {
            knots.push(Knot::new(first, 0.8 * CLEAR));
            if planets_km > first_outer * 1.001 {
                let is_vast = planets_km > 8.0 * first_outer;
                let inner_edge = edge * if is_vast { 0.42 } else { 0.56 };
                let room = rim - inner_edge;
                let to_scale = room * (first_outer / planets_km) as f32;
                let step = to_scale.max(16.0).min(0.5 * room);
                knots.push(Knot::new(boundary, inner_edge));
                knots.push(Knot::new(first_outer, inner_edge + step));
            }
            knots.push(Knot::new(planets_km, rim));
        }
        knots.push(Knot::new(farthest_km * 1.000_001, edge));
        Self {
            centre,
            knots,
            is_smooth: false,
        }
    }

    /// Pixels to a kilometre on the straight line that leaves a knot.
    fn slope(&self, index: usize) -> Option<f64> {
        let near = self.knots.get(index)?;
        let far = self.knots.get(index + 1)?;
        Some(f64::from(far.pixels - near.pixels) / (far.km - near.km))
    }

    pub fn radius(&self, km: f64) -> f32 {
        let index = self
            .knots
            .partition_point(|knot| knot.km < km)
            .saturating_sub(1);
        let near = self.knots[index];
        let Some(slope) = self.slope(index) else {
            return near.pixels;
        };
        let share = (km - near.km) / (self.knots[index + 1].km - near.km);
        // A cubic that meets each neighbour at the harmonic mean of their slopes never turns back
        // on itself.
        let bend = |neighbour: Option<f64>| match neighbour {
            Some(other) if self.is_smooth => 2.0 * slope * other / (slope + other) - slope,
            _ => 0.0,
        };
        let before = bend(index.checked_sub(1).and_then(|index| self.slope(index)));
        let after = bend(self.slope(index + 1));
        let bent_slope = slope + (1.0 - share) * (before * (1.0 - share) - after * share);
        near.pixels + ((km - near.km) * bent_slope) as f32
    }

    /// Seen from above, with a point out of the plane kept at its true distance from the centre.
    pub fn at(&self, point: Point) -> At {
        self.centre
            .out(self.radius(point.length()), point.turns() as f32)
    }
}
