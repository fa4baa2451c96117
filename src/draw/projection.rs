//! From kilometres to pixels. Bearings stay true; distances are squeezed so that near and far orbits both read.

use super::canvas::At;
use crate::model::{
    Point,
    spelljammer::{Ring, Track},
};

/// Straight lines between knots, each a distance in kilometres and a radius in pixels.
pub struct Projection {
    pub centre: At,
    knots: Vec<(f64, f32)>,
}

/// Room for whatever sits at the centre.
const CLEAR: f32 = 52.0;

impl Projection {
    /// Halfway between a logarithmic scale and even spacing, which keeps neighbouring orbits apart.
    pub fn compressed(centre: At, edge: f32, mut radii: Vec<f64>) -> Self {
        radii.retain(|&radius| radius > 0.0);
        radii.sort_by(f64::total_cmp);
        radii.dedup_by(|outer, inner| *outer < *inner * 1.001);
        let (first, last) = (radii.first().copied().unwrap_or(1.0), radii.last().copied().unwrap_or(1.0));
        let start = CLEAR.max(edge / (radii.len() as f32 + 0.5));
        let knot = |(rank, &radius): (usize, &f64)| {
            let by_rank = rank as f32 / (radii.len() - 1) as f32;
            let share = f32::midpoint(by_rank, (libm::log(radius / first) / libm::log(last / first)) as f32);
            (radius, if radii.len() > 1 { start + (edge - start) * share } else { edge })
        };
        Self { centre, knots: [(0.0, 0.0)].into_iter().chain(radii.iter().enumerate().map(knot)).collect() }
    }

    /// The starchart's two tracks, one inside the other, each to its own even scale.
    pub fn starchart(centre: At, edge: f32, farthest_km: f64) -> Self {
        let [first, boundary] = [1, Track::INNER_RINGS].map(|number| Ring { track: Track::Inner, number }.radius().0);
        let first_outer = Ring { track: Track::Outer, number: 1 }.radius().0;
        let inner_edge = 0.56 * edge;
        let knots = match farthest_km {
            far if far <= first => vec![(0.0, 0.0), (far, edge)],
            far if far <= first_outer * 1.001 => vec![(0.0, 0.0), (first, 0.8 * CLEAR), (far, edge)],
            far => {
                let step = ((edge - inner_edge) * (first_outer / far) as f32).max(16.0).min(0.5 * (edge - inner_edge));
                vec![
                    (0.0, 0.0),
                    (first, 0.8 * CLEAR),
                    (boundary, inner_edge),
                    (first_outer, inner_edge + step),
                    (far, edge),
                ]
            }
        };
        Self { centre, knots }
    }

    pub fn radius(&self, km: f64) -> f32 {
        match self.knots.windows(2).find(|pair| km <= pair[1].0) {
            Some(&[(near, from), (far, to)]) => from + (to - from) * ((km - near) / (far - near)) as f32,
            _ => self.knots.last().map_or(0.0, |knot| knot.1),
        }
    }

    /// Seen from above, with a point out of the plane kept at its true distance from the centre.
    pub fn at(&self, point: Point) -> At {
        self.centre.out(self.radius(point.length()), point.turns() as f32)
    }
}
