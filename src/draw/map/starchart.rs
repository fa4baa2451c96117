//! The rings and spaces of a starchart.

use super::Plot;
use crate::{
    books::spelljammer::{Ring, Track},
    draw::{
        canvas::{Canvas, Pen},
        colour::{FAINT_INK, LINE},
    },
};

/// Where the inner track ends.
const BOUNDARY: Ring = Ring {
    track: Track::Inner,
    number: Track::INNER_RINGS,
};

fn rings_outward() -> impl Iterator<Item = Ring> {
    let rings = |track, last| (1..=last).map(move |number| Ring { track, number });
    rings(Track::Inner, Track::INNER_RINGS).chain(rings(Track::Outer, 200))
}

impl Plot<'_> {
    /// Every ring that there is room for, with its spaces marked if a body is on it.
    pub(super) fn paint_starchart(&self, canvas: &mut Canvas) {
        let occupied: Vec<_> = self
            .bodies()
            .filter_map(|body| Some(Ring::at(body.figures.orbit?.radius)))
            .collect();
        let last_km = occupied
            .iter()
            .map(|ring| ring.radius().0)
            .fold(0.0, f64::max);
        for ring in rings_outward().take_while(|ring| ring.radius().0 <= last_km * 1.001) {
            let radius = self.ring_radius(ring);
            let within = Ring {
                number: ring.number - 1,
                ..ring
            };
            let has_room = radius - self.ring_radius(within) >= 7.0;
            let is_occupied = occupied.contains(&ring);
            let pen = match (is_occupied, has_room) {
                _ if ring == BOUNDARY => Pen::solid(FAINT_INK, 0.9, 2.0).dashed(9.0, 7.0),
                (true, true) => Pen::solid(FAINT_INK, 0.75, 1.0),
                (true, false) => Pen::solid(FAINT_INK, 0.45, 1.0),
                (false, true) => Pen::solid(LINE, 0.4, 1.0),
                (false, false) => continue,
            };
            canvas.circle(self.projection.centre, radius, pen);
            if is_occupied && has_room && radius / ring.number as f32 >= 6.0 {
                self.paint_spaces(canvas, ring);
            }
        }
    }

    fn ring_radius(&self, ring: Ring) -> f32 {
        self.projection.radius(ring.radius().0)
    }

    /// A tick between each space of a ring and the next.
    fn paint_spaces(&self, canvas: &mut Canvas, ring: Ring) {
        let middle = self.projection.centre;
        let radius = self.ring_radius(ring);
        for space in 0..ring.spaces() {
            let turn = (space as f32 + 0.5) / ring.spaces() as f32;
            let tick = [
                middle.out(radius - 3.0, turn),
                middle.out(radius + 3.0, turn),
            ];
            canvas.line(&tick, Pen::solid(FAINT_INK, 0.75, 1.0));
        }
    }
}
