//! The sector from above, with the routes that ships have taken.

use super::{
    Error,
    canvas::{At, Canvas, Pen},
    colour::{COURSE, CRYSTAL, FAINT_INK, INK, LINE},
    labels::{self, Area, Label, Wish},
    map::{self, FIELD, FRAMES},
};
use crate::model::{Point, text};

#[derive(Clone, Debug, PartialEq)]
pub struct Waypoint {
    pub name: String,
    /// In light years.
    pub site: Point,
    pub is_rogue: bool,
    pub is_sphere: bool,
    pub is_hidden: bool,
}

/// A passage between two sites: made in the past, under way, or only considered.
#[derive(Clone, Debug, PartialEq)]
pub struct Crossing {
    pub from: Point,
    pub to: Point,
    pub ship: Option<String>,
    /// How much of it is behind the ship; `None` for a route travelled before.
    pub share: Option<f64>,
}

impl Crossing {
    /// Where its ship is drawn, `progress` of the way from where it is to the end: always clear of both ports' markers.
    fn spot(&self, at: impl Fn(Point) -> At, progress: f64) -> At {
        const CLEARANCE: f32 = 26.0;
        let (from, to, share) = (at(self.from), at(self.to), self.share.unwrap_or(0.0));
        let length = libm::hypotf(to.0 - from.0, to.1 - from.1);
        if length < 2.0 * CLEARANCE {
            return if share < 0.5 { from } else { to }.out(CLEARANCE + 6.0, 0.125);
        }
        let sailed = length * (share + (1.0 - share) * progress) as f32;
        from.out(
            sailed.clamp(CLEARANCE, length - CLEARANCE),
            from.bearing_to(to),
        )
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sector {
    pub waypoints: Vec<Waypoint>,
    pub crossings: Vec<Crossing>,
    pub is_animated: bool,
}

impl Sector {
    pub(super) fn alt(&self) -> String {
        let names = self
            .waypoints
            .iter()
            .take(12)
            .map(|waypoint| &waypoint.name);
        format!(
            "A map of the sector, with {}, among them {}.",
            text::count(self.waypoints.len(), "system"),
            text::and_list(names)
        )
    }

    /// The site at the middle of the picture, and the pixels to a light year.
    fn view(&self) -> (Point, f32) {
        let range = |axis: fn(&Point) -> f64| {
            let values = || self.waypoints.iter().map(|waypoint| axis(&waypoint.site));
            (
                values().fold(f64::MAX, f64::min),
                values().fold(f64::MIN, f64::max),
            )
        };
        let (x, y) = (range(|site| site.0), range(|site| site.1));
        let across = (x.1 - x.0).max(y.1 - y.0).max(20.0);
        (
            Point(f64::midpoint(x.0, x.1), f64::midpoint(y.0, y.1), 0.0),
            (FIELD.height - 90.0) / across as f32,
        )
    }

    fn projector(&self) -> impl Fn(Point) -> At + use<> {
        let ((middle, scale), centre) = (
            self.view(),
            FIELD.corner.by(FIELD.width / 2.0, FIELD.height / 2.0),
        );
        move |site| {
            centre.by(
                (site.0 - middle.0) as f32 * scale,
                (middle.1 - site.1) as f32 * scale,
            )
        }
    }

    /// All but the ships, and the labels placed.
    pub(super) fn backdrop(&self) -> Result<(Canvas, Vec<Label>), Error> {
        let (mut canvas, at) = (
            map::frame(
                "The sector",
                "Grid 10 light years · ● star  ◎ sphere  ◆ rogue world",
            )?,
            self.projector(),
        );
        for line in (-100..=100).map(|n| f64::from(10 * n)) {
            let (At(x, y), grid) = (at(Point(line, line, 0.0)), Pen::solid(LINE, 0.35, 1.0));
            let Area {
                corner,
                width,
                height,
            } = FIELD;
            if (corner.0..corner.0 + width).contains(&x) {
                canvas.line(&[At(x, corner.1), At(x, corner.1 + height)], grid);
            }
            if (corner.1..corner.1 + height).contains(&y) {
                canvas.line(&[At(corner.0, y), At(corner.0 + width, y)], grid);
            }
        }
        for crossing in &self.crossings {
            let pen = if crossing.share.is_some() {
                Pen::solid(COURSE, 0.95, 3.0).dashed(8.0, 8.0)
            } else {
                Pen::solid(COURSE, 0.5, 2.0)
            };
            canvas.line(&[at(crossing.from), at(crossing.to)], pen);
        }
        let size = if self.waypoints.len() > 300 { 2.2 } else { 6.0 };
        let mut wishes = Vec::new();
        for waypoint in &self.waypoints {
            let (spot, colour) = (
                at(waypoint.site),
                if waypoint.is_hidden { LINE } else { INK },
            );
            if waypoint.is_rogue {
                canvas.polygon(
                    &[0.0, 0.25, 0.5, 0.75].map(|turn| spot.out(1.3 * size, turn)),
                    colour.mix(LINE, 0.4),
                    1.0,
                );
            } else if waypoint.is_sphere {
                canvas.circle(spot, 1.4 * size, Pen::solid(CRYSTAL, 1.0, size / 3.0));
                canvas.disc(spot, 0.6 * size, colour, 1.0);
            } else {
                canvas.disc(spot, size, colour, 1.0);
            }
            let is_visited = self
                .crossings
                .iter()
                .any(|crossing| crossing.from == waypoint.site || crossing.to == waypoint.site);
            let mark = if waypoint.is_hidden { "(hidden) " } else { "" };
            let texts = vec![
                format!("{mark}{}", waypoint.name),
                format!("{}, {}", waypoint.site.0, waypoint.site.1),
            ];
            let texts = texts
                .into_iter()
                .filter(|text| super::type_face::can_draw(text))
                .take(1)
                .collect();
            wishes.push((
                !is_visited,
                Wish {
                    at: spot,
                    radius: 1.5 * size,
                    texts,
                    colour: if is_visited { INK } else { FAINT_INK },
                },
            ));
        }
        for (crossing, name) in self
            .crossings
            .iter()
            .filter_map(|crossing| Some((crossing, crossing.ship.as_ref()?)))
        {
            let texts = vec![name.clone(), "Ship".to_owned()];
            wishes.push((
                false,
                Wish {
                    at: crossing.spot(&at, 0.0),
                    radius: 11.0,
                    texts,
                    colour: COURSE,
                },
            ));
        }
        wishes.sort_by_key(|wish| wish.0);
        // In a crowd, an even sprinkling of names reads better than the first few in the alphabet.
        let stride = wishes.len().div_ceil(80).max(1);
        let wishes: Vec<_> = wishes
            .into_iter()
            .enumerate()
            .filter(|(n, wish)| !wish.0 || n % stride == 0)
            .map(|(_, wish)| wish.1)
            .collect();
        let labels = labels::place(&wishes, FIELD, if size < 3.0 { 24 } else { 60 });
        labels::paint(&mut canvas, &labels);
        Ok((canvas, labels))
    }

    /// Paints the ships, `progress` of the way from where they are to where they are going.
    fn with_ships(&self, mut canvas: Canvas, progress: f64) -> Canvas {
        let at = self.projector();
        for crossing in self
            .crossings
            .iter()
            .filter(|crossing| crossing.share.is_some())
        {
            let bearing = if crossing.from == crossing.to {
                0.125
            } else {
                at(crossing.from).bearing_to(at(crossing.to))
            };
            canvas.arrow(crossing.spot(&at, progress), 13.0, bearing, COURSE);
        }
        canvas
    }

    pub(super) fn draw(&self) -> Result<Canvas, Error> {
        Ok(self.with_ships(self.backdrop()?.0, 0.0))
    }

    pub(super) fn frames(&self) -> Result<impl Iterator<Item = Canvas>, Error> {
        let backdrop = self.backdrop()?.0;
        Ok((0..FRAMES).map(move |frame| {
            self.with_ships(backdrop.clone(), f64::from(frame) / f64::from(FRAMES - 1))
        }))
    }
}
