//! From kilometres to pixels. Bearings stay true; distances are squeezed so that near and far orbits both read.

use super::canvas::At;
use crate::model::{
    Point,
    spelljammer::{Ring, Track},
};

/// A curve through knots, each a distance in kilometres and a radius in pixels.
pub struct Projection {
    pub centre: At,
    knots: Vec<(f64, f32)>,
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
        let (first, last) = (
            radii.first().copied().unwrap_or(1.0),
            radii.last().copied().unwrap_or(1.0),
        );
        let rim = edge
            * libm::pow(
                last / farthest_km.max(last),
                1.0 / radii.len().max(1) as f64,
            ) as f32;
        let start = CLEAR.max(rim / (radii.len() as f32 + 0.5));
        let knot = |(rank, &radius): (usize, &f64)| {
            let by_rank = rank as f32 / (radii.len() - 1) as f32;
            let share = f32::midpoint(
                by_rank,
                (libm::log(radius / first) / libm::log(last / first)) as f32,
            );
            (
                radius,
                if radii.len() > 1 {
                    start + (rim - start) * share
                } else {
                    rim
                },
            )
        };
        let beyond = (farthest_km > last * 1.001).then_some((farthest_km, edge));
        let knots = [(0.0, 0.0)]
            .into_iter()
            .chain(radii.iter().enumerate().map(knot))
            .chain(beyond)
            .collect();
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
        let shares = (0..=16)
            .rev()
            .map(|step| libm::exp2(-0.5 * f64::from(step)));
        let knots =
            shares.map(|share| (share * farthest_km, edge * libm::pow(share, power) as f32));
        Self {
            centre,
            knots: [(0.0, 0.0)].into_iter().chain(knots).collect(),
            is_smooth: true,
        }
    }

    /// The starchart's two tracks, one inside the other, each to its own even scale. A shell far beyond the last
    /// planet is drawn closer in, so that it does not squeeze them.
    pub fn starchart(centre: At, edge: f32, planets_km: f64, farthest_km: f64) -> Self {
        let [first, boundary] = [1, Track::INNER_RINGS].map(|number| {
            Ring {
                track: Track::Inner,
                number,
            }
            .radius()
            .0
        });
        let first_outer = Ring {
            track: Track::Outer,
            number: 1,
        }
        .radius()
        .0;
        let rim = if farthest_km > planets_km * 1.001 {
            edge - 26.0
        } else {
            edge
        };
        let mut knots = match planets_km {
            far if far <= first => vec![(0.0, 0.0), (far, 0.5 * edge)],
            far if far <= first_outer * 1.001 => vec![(0.0, 0.0), (first, 0.8 * CLEAR), (far, rim)],
            far => {
                let inner_edge = edge * if far > 8.0 * first_outer { 0.42 } else { 0.56 };
                let step = ((rim - inner_edge) * (first_outer / far) as f32)
                    .max(16.0)
                    .min(0.5 * (rim - inner_edge));
                vec![
                    (0.0, 0.0),
                    (first, 0.8 * CLEAR),
                    (boundary, inner_edge),
                    (first_outer, inner_edge + step),
                    (far, rim),
                ]
            }
        };
        knots.push((farthest_km * 1.000_001, edge));
        Self {
            centre,
            knots,
            is_smooth: false,
        }
    }

    /// Pixels to a kilometre on the straight line that leaves a knot.
    fn slope(&self, knot: usize) -> Option<f64> {
        let (near, far) = (self.knots.get(knot)?, self.knots.get(knot + 1)?);
        Some(f64::from(far.1 - near.1) / (far.0 - near.0))
    }

    pub fn radius(&self, km: f64) -> f32 {
        let knot = self
            .knots
            .partition_point(|knot| knot.0 < km)
            .saturating_sub(1);
        let ((near, from), Some(slope)) = (self.knots[knot], self.slope(knot)) else {
            return self.knots[knot].1;
        };
        let share = (km - near) / (self.knots[knot + 1].0 - near);
        // A cubic that meets each neighbour at the harmonic mean of their slopes never turns back on itself.
        let bend = |other: Option<f64>| {
            other
                .filter(|_| self.is_smooth)
                .map_or(0.0, |it| 2.0 * slope * it / (slope + it) - slope)
        };
        let (before, after) = (
            bend(knot.checked_sub(1).and_then(|it| self.slope(it))),
            bend(self.slope(knot + 1)),
        );
        from + ((km - near) * (slope + (1.0 - share) * (before * (1.0 - share) - after * share)))
            as f32
    }

    /// Seen from above, with a point out of the plane kept at its true distance from the centre.
    pub fn at(&self, point: Point) -> At {
        self.centre
            .out(self.radius(point.length()), point.turns() as f32)
    }
}
