//! The geometry of a straight leg within a system, which both procedures share.

use crate::{
    books::{Body, System, sightings::Region, spelljammer::Shape},
    campaign::Method,
    model::{Kind, Km, Minutes, Point, float, whole},
    travel::common_centre,
};

/// The part of a leg between two shares of its length.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub start: f64,
    pub end: f64,
}

impl Span {
    pub const WHOLE: Self = Self {
        start: 0.0,
        end: 1.0,
    };

    pub fn length(self) -> f64 {
        self.end - self.start
    }

    pub fn contains(self, share: f64) -> bool {
        (self.start..self.end).contains(&share)
    }

    /// Each `period` that is started within it, on a leg that takes `time`.
    pub fn periods(self, time: Minutes, period: Minutes) -> impl Iterator<Item = Self> {
        let step = float(period.0) / float(time.0.max(1));
        let count = whole((self.length() / step - 1e-9).ceil());
        (0..count).map(move |n| Self {
            start: self.start + step * float(n),
            end: (self.start + step * float(n + 1)).min(self.end),
        })
    }

    /// Cut into `count` equal spans.
    pub fn divided(self, count: i64) -> impl Iterator<Item = Self> {
        let cut = move |n: i64| self.start + self.length() * float(n) / float(count);
        (0..count).map(move |n| Self {
            start: cut(n),
            end: cut(n + 1),
        })
    }
}

/// A span that lies wholly inside a circle, or wholly outside it.
pub(super) struct Part {
    pub span: Span,
    pub is_inside: bool,
}

/// A planet, whether it circles the centre or is the centre.
pub(super) fn is_world(body: Body<'_>) -> bool {
    matches!(body.kind, Kind::Planet | Kind::Rogue)
        || body.kind == Kind::Primary && body.code().is_some()
}

/// A straight leg within a system.
pub struct Run<'a> {
    pub system: &'a System,
    pub from: Point,
    pub to: Point,
    pub time: Minutes,
    /// The places at which it starts and ends, if it does.
    pub ends: [Option<Body<'a>>; 2],
    /// What it may pass, and where that is on the day of departure.
    pub bodies: Vec<(Body<'a>, Point)>,
}

impl<'a> Run<'a> {
    /// The line that Methods 1 to 3 pretend: straight outward, or for the long way across the
    /// centre. They have no positions, so it passes nothing but the primary.
    pub(super) fn by_radii(mut self, method: Method) -> Self {
        let [Some(a), Some(b)] = self.ends else {
            return self;
        };
        let [from, to] = [a, b].map(|end| {
            end.lineage()
                .map(|body| body.orbit_radius().0)
                .fold(0.0, f64::max)
        });
        self.bodies.retain(|(body, _)| body.figures.orbit.is_none());
        let is_across =
            method == Method::Long && b.kind != Kind::Shell && common_centre(a, b).is_root();
        Self {
            from: Point(from, 0.0, 0.0),
            to: Point(if is_across { -to } else { to }, 0.0, 0.0),
            ..self
        }
    }

    pub(super) fn at(&self, share: f64) -> Point {
        self.from.towards(self.to, share)
    }

    pub(super) fn length_km(&self) -> f64 {
        self.from.distance(self.to)
    }

    /// The shares of the leg at which it is `radius` from the centre.
    pub(super) fn crossings(&self, radius: Km) -> Vec<f64> {
        let start = self.from.length();
        let length = self.length_km();
        let along = (start * start + length * length - self.to.length().powi(2)) / (2.0 * length);
        let half_chord = (radius.0 * radius.0 - start * start + along * along).sqrt();
        // A line that misses the circle, or has no length, gives NaN, which is in no range.
        [along - half_chord, along + half_chord]
            .into_iter()
            .map(|km| km / length)
            .filter(|share| (1e-9..1.0 - 1e-9).contains(share))
            .collect()
    }

    /// The leg cut where it crosses `radius`.
    pub(super) fn parts(&self, radius: Km) -> Vec<Part> {
        let mut parts = Vec::new();
        let mut start = 0.0;
        for end in self.crossings(radius).into_iter().chain([1.0]) {
            let middle = self.at(f64::midpoint(start, end));
            parts.push(Part {
                span: Span { start, end },
                is_inside: Km(middle.length()).miles() <= radius.miles(),
            });
            start = end;
        }
        parts
    }

    /// Whether part of the leg comes within a day's journey of a point.
    pub(super) fn passes(&self, point: Point, span: Span) -> bool {
        let length = self.length_km().max(1.0);
        let along = (self.from.distance(point).powi(2) + length * length
            - self.to.distance(point).powi(2))
            / (2.0 * length * length);
        let nearest = self.at(along.clamp(span.start, span.end));
        nearest.distance(point) < 0.999 * length / self.time.days().max(1.0)
    }

    pub(super) fn belts(&self) -> impl Iterator<Item = Body<'a>> {
        let is_belt = |body: &Body<'_>| {
            body.kind == Kind::Belt || body.code().is_some_and(|code| code.shape == Shape::Belt)
        };
        self.system.root().children().filter(is_belt)
    }

    pub(super) fn open_space(&self, share: f64) -> Region {
        let near_shell = |shell: Body<'_>| self.at(share).length() > 0.85 * shell.orbit_radius().0;
        if self.system.shell().is_some_and(near_shell) {
            Region::Shell
        } else {
            Region::Deep
        }
    }
}
