//! An opaque picture in progress.

use tiny_skia::{
    FillRule, LineCap, Paint, Path, PathBuilder, Pixmap, Stroke, StrokeDash, Transform,
};

use super::{
    Error,
    colour::{Rgb, SPACE, WHITE},
};
use crate::model::Salt;

/// A position in pixels, from the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct At(pub f32, pub f32);

impl At {
    pub fn by(self, right: f32, down: f32) -> Self {
        Self(self.0 + right, self.1 + down)
    }

    /// `distance` away, `turns` of a circle anticlockwise from the right.
    pub fn out(self, distance: f32, turns: f32) -> Self {
        let (sin, cos) = libm::sincosf(turns * std::f32::consts::TAU);
        self.by(distance * cos, -distance * sin)
    }

    pub fn bearing_to(self, other: Self) -> f32 {
        libm::atan2f(self.1 - other.1, other.0 - self.0) / std::f32::consts::TAU
    }
}

#[derive(Clone, Copy)]
pub struct Pen {
    pub colour: Rgb,
    pub alpha: f32,
    pub width: f32,
    /// The lengths of a dash and a gap.
    pub dash: Option<(f32, f32)>,
}

impl Pen {
    pub const fn solid(colour: Rgb, alpha: f32, width: f32) -> Self {
        Self {
            colour,
            alpha,
            width,
            dash: None,
        }
    }

    pub const fn dashed(self, dash: f32, gap: f32) -> Self {
        Self {
            dash: Some((dash, gap)),
            ..self
        }
    }
}

#[derive(Clone)]
pub struct Canvas(Pixmap);

fn paint(colour: Rgb, alpha: f32) -> Paint<'static> {
    let ([r, g, b], mut paint) = (colour.bytes(), Paint::default());
    paint.set_color_rgba8(r, g, b, (alpha * 255.0) as u8);
    paint
}

fn through(points: &[At]) -> PathBuilder {
    let mut path = PathBuilder::new();
    for point in points {
        if path.is_empty() {
            path.move_to(point.0, point.1);
        } else {
            path.line_to(point.0, point.1);
        }
    }
    path
}

impl Canvas {
    pub fn new(width: u32, height: u32) -> Result<Self, Error> {
        let ([r, g, b], mut pixmap) = (
            SPACE.bytes(),
            Pixmap::new(width, height).ok_or(Error::Empty)?,
        );
        pixmap.fill(tiny_skia::Color::from_rgba8(r, g, b, 255));
        Ok(Self(pixmap))
    }

    pub fn size(&self) -> (u32, u32) {
        (self.0.width(), self.0.height())
    }

    /// Red, green, blue and an alpha of 255, row by row.
    pub fn pixels(&self) -> &[[u8; 4]] {
        self.0.data().as_chunks().0
    }

    /// Blends what `shader` returns, a colour and an alpha, over each pixel within `reach` of `centre`.
    /// The shader gets the pixel's offset from the centre.
    pub fn shade(
        &mut self,
        centre: At,
        reach: At,
        mut shader: impl FnMut(f32, f32) -> Option<(Rgb, f32)>,
    ) {
        let (width, height) = self.size();
        let span = |middle: f32, reach: f32, size: u32| {
            (middle - reach - 1.0) as usize..((middle + reach + 2.0) as usize).min(size as usize)
        };
        let pixels = self.0.data_mut().as_chunks_mut::<4>().0;
        for y in span(centre.1, reach.1, height) {
            for x in span(centre.0, reach.0, width) {
                if let Some((colour, alpha)) =
                    shader(x as f32 + 0.5 - centre.0, y as f32 + 0.5 - centre.1)
                {
                    let pixel = &mut pixels[y * width as usize + x];
                    let under =
                        Rgb(pixel[0].into(), pixel[1].into(), pixel[2].into()) * (1.0 / 255.0);
                    pixel[..3].copy_from_slice(&under.mix(colour, alpha).bytes());
                }
            }
        }
    }

    /// A halo that fades from `strength` at the `inner` radius to nothing at the `outer`.
    pub fn glow(&mut self, centre: At, (inner, outer): (f32, f32), colour: Rgb, strength: f32) {
        self.shade(centre, At(outer, outer), |x, y| {
            let left = (outer - (x * x + y * y).sqrt()) / (outer - inner);
            (left > 0.0 && left < 1.0 + 2.0 / (outer - inner))
                .then(|| (colour, strength * left.min(1.0).powi(3)))
        });
    }

    pub fn disc(&mut self, centre: At, radius: f32, colour: Rgb, alpha: f32) {
        self.shade(centre, At(radius, radius), |x, y| {
            let cover = radius + 0.5 - (x * x + y * y).sqrt();
            (cover > 0.0).then(|| (colour, alpha * cover.min(1.0)))
        });
    }

    pub fn stars(&mut self, salt: Salt, count: u64) {
        let (width, height) = self.size();
        for n in (0..count).map(|n| 9_000 + 3 * n) {
            let [x, y, size] = [n, n + 1, n + 2].map(|n| salt.fraction(n) as f32);
            self.disc(
                At(x * width as f32, y * height as f32),
                0.4 + 0.7 * size.powi(4),
                WHITE,
                0.2 + 0.55 * size,
            );
        }
    }

    pub fn fill(&mut self, path: &Path, colour: Rgb, alpha: f32) {
        self.0.fill_path(
            path,
            &paint(colour, alpha),
            FillRule::Winding,
            Transform::identity(),
            None,
        );
    }

    pub fn stroke(&mut self, path: Option<Path>, pen: Pen) {
        let dash = pen
            .dash
            .and_then(|(dash, gap)| StrokeDash::new(vec![dash, gap], 0.0));
        let line_cap = if dash.is_some() {
            LineCap::Round
        } else {
            LineCap::Butt
        };
        if let Some(path) = path {
            let stroke = Stroke {
                width: pen.width,
                dash,
                line_cap,
                ..Stroke::default()
            };
            self.0.stroke_path(
                &path,
                &paint(pen.colour, pen.alpha),
                &stroke,
                Transform::identity(),
                None,
            );
        }
    }

    pub fn line(&mut self, points: &[At], pen: Pen) {
        self.stroke(through(points).finish(), pen);
    }

    pub fn circle(&mut self, centre: At, radius: f32, pen: Pen) {
        self.stroke(PathBuilder::from_circle(centre.0, centre.1, radius), pen);
    }

    pub fn polygon(&mut self, corners: &[At], colour: Rgb, alpha: f32) {
        if let Some(path) = through(corners).finish() {
            self.fill(&path, colour, alpha);
        }
    }

    pub fn rectangle(&mut self, corner: At, width: f32, height: f32, colour: Rgb, alpha: f32) {
        self.polygon(
            &[
                corner,
                corner.by(width, 0.0),
                corner.by(width, height),
                corner.by(0.0, height),
            ],
            colour,
            alpha,
        );
    }

    /// An arrowhead with a dark outline, pointing along a bearing in turns.
    pub fn arrow(&mut self, at: At, size: f32, bearing: f32, colour: Rgb) {
        for (size, colour) in [(size + 4.0, SPACE), (size, colour)] {
            let corners = [(1.0, 0.0), (1.0, 0.39), (0.35, 0.5), (1.0, 0.61)]
                .map(|(reach, turn)| at.out(size * reach, bearing + turn));
            self.polygon(&corners, colour, 1.0);
        }
    }
}
