//! The plane of a body's equator, in which its rings lie. It leans with the body's axis.

use super::canvas::At;

/// Rings and belts are seen this much flattened.
pub const FLATTENING: f32 = 0.27;

const LEAN_SIN: f32 = 0.2;
const LEAN_COS: f32 = 0.98;

/// The part of the plane behind the body, or the part in front of it.
#[derive(Clone, Copy, PartialEq)]
pub enum Half {
    Far,
    Near,
}

/// A point of the plane, in radii from the body's centre.
#[derive(Clone, Copy)]
pub struct Point {
    /// To the right.
    pub along: f32,
    /// Towards the viewer.
    across: f32,
}

impl Point {
    /// The point seen at an offset in pixels from the centre of a body of `radius` pixels.
    pub fn under(x: f32, y: f32, radius: f32, flattening: f32) -> Self {
        Self {
            along: (x * LEAN_COS + y * LEAN_SIN) / radius,
            across: (y * LEAN_COS - x * LEAN_SIN) / radius / flattening,
        }
    }

    pub fn distance(self) -> f32 {
        (self.along * self.along + self.across * self.across).sqrt()
    }

    pub fn half(self) -> Half {
        if self.across > 0.0 {
            Half::Near
        } else {
            Half::Far
        }
    }
}

/// The position that is some pixels along the equator from `centre`, and some across it.
pub fn leaning(centre: At, along: f32, across: f32) -> At {
    centre.by(
        along * LEAN_COS - across * LEAN_SIN,
        across * LEAN_COS + along * LEAN_SIN,
    )
}
