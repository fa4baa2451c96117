//! What a place's appearance means for laying out a picture.

use super::colour::{LINE, Rgb, WHITE};
pub use crate::books::appearance::{Appearance, Ground, Silhouette, Skin};
use crate::books::{Body, appearance::STARLIGHT, spelljammer::Shape};

impl Appearance {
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
            Skin::Silhouette => LINE,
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
