//! Placing labels so that none overlaps another, covers a marker or leaves the picture.

use super::{
    canvas::{At, Canvas},
    colour::{Rgb, SPACE},
    type_face,
};

pub const SIZE: f32 = 24.0;
const WIDEST: f32 = 210.0;

#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub corner: At,
    pub width: f32,
    pub height: f32,
}

impl Area {
    pub fn around(centre: At, radius: f32) -> Self {
        Self {
            corner: centre.by(-radius, -radius),
            width: 2.0 * radius,
            height: 2.0 * radius,
        }
    }

    fn far_corner(self) -> At {
        self.corner.by(self.width, self.height)
    }

    pub fn overlaps(self, other: Self) -> bool {
        let (a, b) = (self.far_corner(), other.far_corner());
        self.corner.0 < b.0 && other.corner.0 < a.0 && self.corner.1 < b.1 && other.corner.1 < a.1
    }

    pub fn holds(self, other: Self) -> bool {
        let (a, b) = (self.far_corner(), other.far_corner());
        self.corner.0 <= other.corner.0
            && self.corner.1 <= other.corner.1
            && b.0 <= a.0
            && b.1 <= a.1
    }
}

/// A marker's wish for a label.
pub struct Wish {
    pub at: At,
    pub radius: f32,
    /// Wordings, from the fullest to the shortest. One that the font cannot draw is skipped.
    pub texts: Vec<String>,
    pub colour: Rgb,
}

pub struct Label {
    pub area: Area,
    pub text: String,
    colour: Rgb,
}

/// Grants wishes in order, so the least important are the ones shortened or dropped.
pub fn place(wishes: &[Wish], bounds: Area, most: usize) -> Vec<Label> {
    let markers: Vec<_> = wishes
        .iter()
        .take(2 * most)
        .map(|wish| Area::around(wish.at, wish.radius))
        .collect();
    let mut labels: Vec<Label> = Vec::new();
    for wish in wishes.iter().take(2 * most) {
        let texts = wish
            .texts
            .iter()
            .filter(|text| type_face::can_draw(text))
            .map(|text| type_face::fit(text, SIZE, WIDEST));
        let mut candidates = texts.flat_map(|text| {
            let (width, height) = (type_face::width(&text, SIZE) + 6.0, 1.2 * SIZE);
            let (reach_x, reach_y) = (
                wish.radius + 2.0 + width / 2.0,
                wish.radius + 2.0 + height / 2.0,
            );
            let sides = [
                (1.0, 0.0),
                (-1.0, 0.0),
                (0.0, 1.0),
                (0.0, -1.0),
                (1.0, 0.7),
                (1.0, -0.7),
                (-1.0, 0.7),
                (-1.0, -0.7),
            ];
            sides.map(|(x, y): (f32, f32)| {
                let corner = wish
                    .at
                    .by(x * reach_x - width / 2.0, y * reach_y - height / 2.0);
                Label {
                    area: Area {
                        corner,
                        width,
                        height,
                    },
                    text: text.clone(),
                    colour: wish.colour,
                }
            })
        });
        let taken = || {
            markers
                .iter()
                .copied()
                .chain(labels.iter().map(|label| label.area))
        };
        let free = candidates.find(|label| {
            bounds.holds(label.area) && !taken().any(|area| area.overlaps(label.area))
        });
        labels.extend(free.filter(|_| labels.len() < most));
    }
    labels
}

pub fn paint(canvas: &mut Canvas, labels: &[Label]) {
    for Label { area, text, colour } in labels {
        canvas.rectangle(
            area.corner.by(0.0, 2.0),
            area.width,
            area.height - 3.0,
            SPACE,
            0.72,
        );
        canvas.text(text, area.corner.by(3.0, 0.0), SIZE, *colour);
    }
}
