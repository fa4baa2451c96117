//! Text in the embedded DejaVu Sans, so that a picture never depends on the machine's fonts.

use std::sync::LazyLock;

use tiny_skia::PathBuilder;
use ttf_parser::{Face, OutlineBuilder};

use super::{
    canvas::{At, Canvas},
    colour::Rgb,
};
use crate::model::text;

static FACE: LazyLock<Option<Face<'static>>> =
    LazyLock::new(|| Face::parse(dejavu::sans::regular(), 0).ok());

/// Whether the font has every character, and none is of a script that is joined up or written right to left.
pub fn can_draw(text: &str) -> bool {
    let needs_shaping = |c| {
        matches!(c, '\u{590}'..='\u{10ff}' | '\u{fb1d}'..='\u{feff}')
            && !matches!(c, '\u{10a0}'..='\u{10ff}')
    };
    FACE.as_ref().is_some_and(|face| {
        text.chars()
            .all(|c| !needs_shaping(c) && face.glyph_index(c).is_some())
    })
}

fn advance(face: &Face<'_>, c: char, size: f32) -> f32 {
    let units = face
        .glyph_index(c)
        .and_then(|glyph| face.glyph_hor_advance(glyph))
        .unwrap_or_default();
    f32::from(units) * size / f32::from(face.units_per_em())
}

pub fn width(text: &str, size: f32) -> f32 {
    FACE.as_ref().map_or(0.0, |face| {
        text.chars().map(|c| advance(face, c, size)).sum()
    })
}

/// The text, shortened with an ellipsis until it is no wider than `room`.
pub fn fit(text: &str, size: f32, room: f32) -> String {
    (1..=text.chars().count())
        .rev()
        .map(|length| text::shorten(text, length))
        .find(|text| width(text, size) <= room)
        .unwrap_or_default()
}

/// Glyphs traced into one path, each from `origin` on the baseline.
struct Outline {
    path: PathBuilder,
    origin: At,
    scale: f32,
}

impl Outline {
    fn at(&self, x: f32, y: f32) -> At {
        self.origin.by(x * self.scale, -y * self.scale)
    }
}

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        let to = self.at(x, y);
        self.path.move_to(to.x, to.y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let to = self.at(x, y);
        self.path.line_to(to.x, to.y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let via = self.at(x1, y1);
        let to = self.at(x, y);
        self.path.quad_to(via.x, via.y, to.x, to.y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let first = self.at(x1, y1);
        let second = self.at(x2, y2);
        let to = self.at(x, y);
        self.path
            .cubic_to(first.x, first.y, second.x, second.y, to.x, to.y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}

impl Canvas {
    /// Writes a line whose box, `size` × 1.2 tall, has its top left at `corner`.
    pub fn text(&mut self, text: &str, corner: At, size: f32, colour: Rgb) {
        let Some(face) = FACE.as_ref() else { return };
        let origin = At::new(corner.x, (corner.y + 0.95 * size).round());
        let mut outline = Outline {
            path: PathBuilder::new(),
            origin,
            scale: size / f32::from(face.units_per_em()),
        };
        for c in text.chars() {
            if let Some(glyph) = face.glyph_index(c) {
                face.outline_glyph(glyph, &mut outline);
            }
            outline.origin.x += advance(face, c, size);
        }
        if let Some(path) = outline.path.finish() {
            self.fill(&path, colour, 1.0);
        }
    }

    /// Writes a line centred below `top`, shortened to fit `room`.
    pub fn centred_text(&mut self, text: &str, top: At, size: f32, room: f32, colour: Rgb) {
        let text = fit(text, size, room);
        self.text(&text, top.by(-width(&text, size) / 2.0, 0.0), size, colour);
    }
}
