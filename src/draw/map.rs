//! Orbits and positions on a day, with ships and their routes.

use std::sync::Arc;

use super::{
    Error,
    appearance::{Appearance, Silhouette},
    canvas::{At, Canvas, Pen},
    colour::{COURSE, CRYSTAL, FAINT_INK, INK, LIFE, LINE},
    figure,
    labels::{self, Area, Label, Wish},
    line_up::scaled_radius,
    projection::Projection,
    type_face,
};
use crate::{
    access::VisibleSystem,
    model::{
        Body, Kind, Km, Path, PlaceId, Point, Rules, float, grouped, large, physics,
        spelljammer::{Ring, Shape, Track as Scale},
        text,
        trader::Zone,
        whole,
    },
    travel::{offset, orbit_point, position},
};

pub const WIDTH: f32 = 800.0;
pub const HEIGHT: f32 = 860.0;
pub const FIELD: Area = Area {
    corner: At(4.0, 48.0),
    width: WIDTH - 8.0,
    height: HEIGHT - 90.0,
};
pub const FRAMES: u32 = 24;
const EDGE: f32 = 356.0;

/// A ship, or a trip that is only being considered. Points are kilometres from the system's centre.
#[derive(Clone, Debug, PartialEq)]
pub struct Track {
    pub ship: Option<String>,
    pub from: Point,
    pub to: Point,
    /// The days on which it leaves and arrives.
    pub days: (f64, f64),
    /// The place at which it lies, if it is not under way.
    pub moored: Option<PlaceId>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    pub system: Arc<VisibleSystem>,
    pub centre: PlaceId,
    pub day: f64,
    pub tracks: Vec<Track>,
    pub is_animated: bool,
}

/// A map with its scale worked out.
pub(super) struct Plot<'a> {
    map: &'a Map,
    centre: Body<'a>,
    /// What circles the centre.
    bodies: Vec<(Body<'a>, Appearance)>,
    is_starchart: bool,
    pub projection: Projection,
}

impl Map {
    pub(super) fn plot(&self) -> Plot<'_> {
        let centre = self
            .system
            .body(self.centre)
            .unwrap_or_else(|| self.system.root());
        let circles = |body: &Body<'_>| {
            body.orbit_radius().0 > 0.0 && body.centre().is_some_and(|its| its.id == centre.id)
        };
        let bodies: Vec<_> = self
            .system
            .bodies()
            .filter(circles)
            .map(|body| (body, Appearance::marker(body)))
            .collect();
        let is_on_chart = |(body, _): &(Body<'_>, _)| {
            body.figures
                .orbit
                .is_some_and(|orbit| orbit.path != Path::Kepler)
        };
        let is_starchart = bodies.iter().any(is_on_chart);
        let radii: Vec<_> = bodies
            .iter()
            .map(|(body, _)| body.orbit_radius().0)
            .collect();
        let reach = |(body, _): &(Body<'_>, _)| match body.figures.orbit {
            Some(orbit) if matches!(orbit.path, Path::Chaotic | Path::SemiRandom) => {
                orbit.radius.0 * 2.0
            }
            orbit => {
                orbit
                    .map_or(body.orbit_radius(), |orbit| orbit.farthest())
                    .0
            }
        };
        let (middle, farthest) = (
            At(WIDTH / 2.0, FIELD.corner.1 + FIELD.height / 2.0),
            bodies.iter().map(reach).fold(1.0, f64::max),
        );

        let is_wild = bodies.iter().any(|(body, _)| {
            body.figures
                .orbit
                .is_some_and(|orbit| orbit.eccentricity > 0.25)
        });
        let projection = if is_starchart {
            let planets = bodies
                .iter()
                .filter(|(body, _)| body.kind != Kind::Shell)
                .map(reach)
                .fold(1.0, f64::max);
            Projection::starchart(middle, EDGE, planets, farthest)
        } else if let Some(nearest) = radii
            .iter()
            .copied()
            .reduce(f64::min)
            .filter(|near| is_wild && farthest < 60.0 * near)
        {
            Projection::gentle(middle, EDGE, nearest, farthest)
        } else {
            Projection::compressed(middle, EDGE, radii, farthest)
        };
        Plot {
            map: self,
            centre,
            bodies,
            is_starchart,
            projection,
        }
    }

    pub(super) fn alt(&self) -> String {
        let plot = self.plot();
        let ships = self
            .tracks
            .iter()
            .map(|track| track.ship.clone().unwrap_or_else(|| "a route".to_owned()));
        let shown: Vec<_> = plot
            .bodies
            .iter()
            .map(|(body, _)| body.short_title())
            .chain(ships)
            .collect();
        let shown = if shown.is_empty() {
            "nothing in orbit".to_owned()
        } else {
            text::and_list(shown)
        };
        format!(
            "A map of {} on day {}, with {shown}.",
            plot.centre.title(),
            grouped(whole(self.day.floor()))
        )
    }

    pub(super) fn draw(&self) -> Result<Canvas, Error> {
        let plot = self.plot();
        let mut canvas = plot.backdrop()?;
        plot.paint_day(&mut canvas, self.day);
        Ok(canvas)
    }

    pub(super) fn frames(&self) -> Result<impl Iterator<Item = Canvas>, Error> {
        let plot = self.plot();
        let (backdrop, span) = (plot.backdrop()?, plot.span_days());
        Ok((0..FRAMES).map(move |frame| {
            let mut canvas = backdrop.clone();
            plot.paint_day(
                &mut canvas,
                self.day + span * f64::from(frame) / f64::from(FRAMES - 1),
            );
            canvas
        }))
    }
}

/// The heading and caption that every map has.
pub(super) fn frame(title: &str, caption: &str) -> Result<Canvas, Error> {
    let mut canvas = Canvas::new(WIDTH as u32, HEIGHT as u32)?;
    canvas.text(
        &type_face::fit(title, 30.0, 520.0),
        At(16.0, 8.0),
        30.0,
        INK,
    );
    canvas.centred_text(
        caption,
        At(WIDTH / 2.0, HEIGHT - 36.0),
        21.0,
        WIDTH - 16.0,
        FAINT_INK,
    );
    Ok(canvas)
}

/// A companion star's own planets in miniature, on their true bearings. Returns the radius that all of it takes.
fn paint_retinue(canvas: &mut Canvas, star: Body<'_>, at: At, radius: f32, day: f64) -> f32 {
    let planets: Vec<_> = star
        .children()
        .filter(|body| star.is_hub() && body.kind == Kind::Planet)
        .collect();
    let gap = (22.0 / planets.len() as f32).min(7.0);
    planets.iter().fold(radius, |radius, &planet| {
        canvas.circle(at, radius + gap, Pen::solid(LINE, 0.7, 1.0));
        canvas.disc(
            at.out(radius + gap, offset(planet, day).turns() as f32),
            3.0,
            Appearance::marker(planet).tint(),
            1.0,
        );
        radius + gap
    })
}

impl Plot<'_> {
    /// How long an animation runs: to the end of a voyage, or else long enough to see the inner bodies go round.
    fn span_days(&self) -> f64 {
        let arrival = self
            .map
            .tracks
            .iter()
            .filter(|track| track.moored.is_none())
            .map(|track| track.days.1 - self.map.day);
        let shortest = self
            .bodies
            .iter()
            .filter_map(|(body, _)| body.period_days())
            .reduce(f64::min);
        arrival
            .reduce(f64::max)
            .filter(|days| *days > 0.0)
            .or(shortest.map(|period| 2.0 * period))
            .unwrap_or(276.0)
    }

    fn caption(&self) -> String {
        let radii = || {
            self.bodies
                .iter()
                .filter(|(body, _)| body.kind != Kind::Shell)
                .map(|(body, _)| body.orbit_radius().0)
        };
        let Some((near, far)) = radii().reduce(f64::min).zip(radii().reduce(f64::max)) else {
            return "Nothing is in orbit here".to_owned();
        };
        let (unit, word) = match self.centre.is_hub() {
            _ if self.is_starchart => {
                return "Rings 20 million miles, then 400 million · shell not to scale".to_owned();
            }
            _ if self.map.system.rules == Rules::Spelljammer => (Km::MILE.0, "miles"),
            true => (Km::AU.0, "AU"),
            false => (1.0, "km"),
        };
        if far <= near {
            return format!("The orbit is {} {word} from the centre", large(far / unit));
        }
        format!(
            "Compressed scale: {} to {} {word}",
            large(near / unit),
            large(far / unit)
        )
    }

    fn backdrop(&self) -> Result<Canvas, Error> {
        let titles = [
            self.centre.title(),
            self.centre.designation(),
            self.centre.suffix(),
            "System".to_owned(),
        ];
        let title = titles
            .into_iter()
            .find(|title| !title.is_empty() && type_face::can_draw(title))
            .unwrap_or_default();
        let (mut canvas, middle) = (frame(&title, &self.caption())?, self.projection.centre);
        if let Some((near, far)) = self.life_zone() {
            canvas.circle(
                middle,
                f32::midpoint(near, far),
                Pen::solid(LIFE, 0.15, far - near),
            );
        }
        if self.is_starchart {
            self.paint_rings(&mut canvas);
        }
        for (body, appearance) in &self.bodies {
            let radius = self.projection.radius(body.orbit_radius().0);
            match body.figures.orbit {
                None => [(9.0, 0.2), (3.0, 1.0)]
                    .into_iter()
                    .for_each(|(width, alpha)| {
                        canvas.circle(middle, radius, Pen::solid(CRYSTAL, alpha, width));
                    }),
                Some(_) if appearance.form == Silhouette::Solid(Shape::Belt) => {
                    for n in (0..(radius * 1.6) as u64).map(|n| 5_000 + 2 * n) {
                        let [turn, spread] = [n, n + 1].map(|n| body.salt.fraction(n) as f32);
                        canvas.disc(
                            middle.out(radius + 13.0 * (spread - 0.5), turn),
                            1.3,
                            appearance.tint(),
                            0.8,
                        );
                    }
                }
                Some(orbit) if orbit.path == Path::Kepler || orbit.eccentricity > 0.0 => {
                    let points: Vec<_> = (0..=180)
                        .map(|n| {
                            self.projection
                                .at(orbit_point(&orbit, f64::from(n) / 180.0))
                        })
                        .collect();
                    canvas.line(
                        &points,
                        Pen::solid(LINE, if self.bodies.len() > 24 { 0.55 } else { 1.0 }, 1.0),
                    );
                }
                Some(_) => {}
            }
        }
        let primary = self.centre.or_primary();
        figure::paint(&mut canvas, &Appearance::marker(primary), middle, 22.0);
        Ok(canvas)
    }

    /// The life zone's radii in pixels, if it is on the map.
    fn life_zone(&self) -> Option<(f32, f32)> {
        let star = self
            .centre
            .is_hub()
            .then(|| self.centre.or_primary().star())??;
        let (near, far) = match self.map.system.rules {
            Rules::RogueTrader => <[f64; 2]>::from(Zone::PrimaryBiosphere.band_au())
                .map(Km::from_au)
                .into(),
            _ => physics::life_zone(star.luminosity_suns),
        };
        let (near, far) = (
            self.projection.radius(near.0),
            self.projection.radius(far.0),
        );
        (far - near > 4.0 && near > 26.0).then_some((near, far))
    }

    /// Every ring that there is room for, with its spaces marked if a body is on it.
    fn paint_rings(&self, canvas: &mut Canvas) {
        let (middle, pixels) = (self.projection.centre, |ring: Ring| {
            self.projection.radius(ring.radius().0)
        });
        let occupied: Vec<_> = self
            .bodies
            .iter()
            .filter_map(|(body, _)| Some(Ring::at(body.figures.orbit?.radius)))
            .collect();
        let last = occupied
            .iter()
            .map(|ring| ring.radius().0)
            .fold(0.0, f64::max);
        let inner = (1..=Scale::INNER_RINGS).map(|number| Ring {
            track: Scale::Inner,
            number,
        });
        let outer = (1..=200).map(|number| Ring {
            track: Scale::Outer,
            number,
        });
        for ring in inner
            .chain(outer)
            .take_while(|ring| ring.radius().0 <= last * 1.001)
        {
            let (radius, gap) = (
                pixels(ring),
                pixels(ring)
                    - pixels(Ring {
                        number: ring.number - 1,
                        ..ring
                    }),
            );
            let is_boundary = ring
                == Ring {
                    track: Scale::Inner,
                    number: Scale::INNER_RINGS,
                };
            match occupied.contains(&ring) {
                _ if is_boundary => canvas.circle(
                    middle,
                    radius,
                    Pen::solid(FAINT_INK, 0.9, 2.0).dashed(9.0, 7.0),
                ),
                true => canvas.circle(
                    middle,
                    radius,
                    Pen::solid(FAINT_INK, if gap >= 7.0 { 0.75 } else { 0.45 }, 1.0),
                ),
                false if gap >= 7.0 => canvas.circle(middle, radius, Pen::solid(LINE, 0.4, 1.0)),
                false => {}
            }
            if occupied.contains(&ring) && gap >= 7.0 && radius / ring.number as f32 >= 6.0 {
                for turn in
                    (0..ring.spaces()).map(|space| (space as f32 + 0.5) / ring.spaces() as f32)
                {
                    canvas.line(
                        &[
                            middle.out(radius - 3.0, turn),
                            middle.out(radius + 3.0, turn),
                        ],
                        Pen::solid(FAINT_INK, 0.75, 1.0),
                    );
                }
            }
        }
    }

    pub fn marker(&self, body: Body<'_>, day: f64) -> At {
        self.projection.at(offset(
            body,
            if self.map.is_animated {
                day
            } else {
                day.floor()
            },
        ))
    }

    /// Paints a track, and returns where its ship is.
    fn paint_track(&self, canvas: &mut Canvas, track: &Track, day: f64) -> Option<At> {
        if let Some(place) = track.moored {
            let lineage = self.map.system.body(place)?.lineage();
            let host = lineage
                .clone()
                .find(|body| self.bodies.iter().any(|(shown, _)| shown.id == body.id));
            let is_central = lineage.clone().any(|body| body.id == self.centre.id);
            let at = host
                .map(|host| self.marker(host, day))
                .or(is_central.then_some(self.projection.centre))?
                .by(19.0, -19.0);
            canvas.arrow(at, 11.0, 0.125, COURSE);
            return Some(at);
        }
        let origin = position(self.centre, track.days.0.floor()) * -1.0;
        let along = |share: f64| {
            self.projection
                .at(track.from.towards(track.to, share) + origin)
        };
        let points: Vec<_> = (0..=64).map(|n| along(f64::from(n) / 64.0)).collect();
        canvas.line(&points, Pen::solid(COURSE, 0.95, 3.0).dashed(8.0, 8.0));
        canvas.circle(points[64], 20.0, Pen::solid(COURSE, 0.95, 2.0));
        let share =
            ((day - track.days.0) / (track.days.1 - track.days.0).max(1e-9)).clamp(0.0, 1.0);
        let share = if track.ship.is_none() && !self.map.is_animated {
            0.5
        } else {
            share
        };
        canvas.arrow(
            along(share),
            14.0,
            along((share - 0.01).max(0.0)).bearing_to(along((share + 0.01).min(1.0))),
            COURSE,
        );
        Some(along(share))
    }

    /// Paints each body, and returns the label that it would like, with its rank: the lowest is placed first.
    fn paint_bodies(&self, canvas: &mut Canvas, day: f64) -> Vec<(i32, Wish)> {
        let wording = |body: Body<'_>| {
            let suffix = body.suffix();
            let within = suffix
                .strip_prefix(&self.centre.suffix())
                .filter(|rest| body.kind == Kind::Moon && !rest.is_empty());
            let short = within.map_or(suffix.clone(), str::to_owned);
            body.given_name()
                .map(|name| format!("{short} {name}"))
                .into_iter()
                .chain([short])
                .collect()
        };
        let crowding = if self.bodies.len() > 24 { 0.55 } else { 1.0 };
        let mut wishes = Vec::new();
        for (body, appearance) in &self.bodies {
            let (at, radius) = (
                self.marker(*body, day),
                crowding * (4.0 + 0.3 * scaled_radius(*body)),
            );
            let (rank, texts, colour) = match appearance.form {
                Silhouette::Shell => (2, vec!["Shell entry".to_owned()], CRYSTAL),
                Silhouette::Solid(Shape::Belt) => (2, wording(*body), FAINT_INK),
                _ => (
                    i32::from(
                        !matches!(body.kind, Kind::Planet | Kind::Star)
                            && body.given_name().is_none(),
                    ),
                    wording(*body),
                    INK,
                ),
            };
            let radius = if rank == 2 {
                canvas.disc(at, 5.0, colour, 1.0);
                5.0
            } else {
                figure::paint(canvas, appearance, at, radius);
                paint_retinue(canvas, *body, at, radius, day).max(0.8 * radius * appearance.reach())
            };
            wishes.push((
                rank,
                Wish {
                    at,
                    radius,
                    texts,
                    colour,
                },
            ));
        }
        wishes
    }

    /// Paints all that moves, and returns the labels.
    pub fn paint_day(&self, canvas: &mut Canvas, day: f64) -> Vec<Label> {
        let mut wishes = self.paint_bodies(canvas, day);
        for track in &self.map.tracks {
            let Some(at) = self.paint_track(canvas, track, day) else {
                continue;
            };
            let texts = track
                .ship
                .iter()
                .flat_map(|name| [name.clone(), "Ship".to_owned()])
                .collect();
            wishes.push((
                -1,
                Wish {
                    at,
                    radius: 12.0,
                    texts,
                    colour: COURSE,
                },
            ));
        }
        let primary = self.centre.or_primary();
        let texts = primary
            .given_name()
            .filter(|_| primary.id != self.centre.id)
            .map(str::to_owned)
            .into_iter()
            .collect();
        wishes.push((
            1,
            Wish {
                at: self.projection.centre,
                radius: 22.0,
                texts,
                colour: INK,
            },
        ));
        if let Some((near, far)) = self.life_zone() {
            let at = self
                .projection
                .centre
                .out(f32::midpoint(near, far), 0.75)
                .by(-60.0, 0.0);
            wishes.push((
                3,
                Wish {
                    at,
                    radius: 0.0,
                    texts: vec!["life zone".to_owned()],
                    colour: LIFE,
                },
            ));
        }
        wishes.sort_by_key(|wish| wish.0);
        let labels = labels::place(
            &wishes.into_iter().map(|wish| wish.1).collect::<Vec<_>>(),
            FIELD,
            60,
        );
        labels::paint(canvas, &labels);
        let date = format!(
            "Day {}",
            grouped(whole(
                (day + 0.5 / float(crate::model::Minutes::DAY)).floor()
            ))
        );
        canvas.text(
            &date,
            At(WIDTH - 16.0 - type_face::width(&date, 26.0), 12.0),
            26.0,
            FAINT_INK,
        );
        labels
    }
}
