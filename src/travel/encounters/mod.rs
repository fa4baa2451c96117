//! The book's two procedures for random encounters, run once over a whole voyage.

use super::{
    position,
    sightings::{self, Region},
};
use crate::{
    campaign::{Course, Method, Voyage},
    dice::Dice,
    model::{
        Body, Kind, Km, Minutes, Moment, Point, System, Trait, float, limits,
        spelljammer::{Activity, Ring, Shape, Track},
        whole,
    },
};

/// Within this distance of the primary the time-based procedure rolls daily, and beyond it weekly.
const CROWDED: Km = Km::from_miles(2e8);
const WEEK: Minutes = Minutes::from_days(7);

/// A voyage's random encounters, in order. `systems` are those that it passes through, with their secrets.
pub fn roll_encounters(
    voyage: &Voyage,
    systems: &[&System],
    dice: &mut Dice,
) -> Vec<(Moment, String)> {
    let mut found = Vec::new();
    for (index, (leg, start, end)) in voyage.schedule().enumerate() {
        let checks = match leg.course {
            Course::Wildspace { from, to, .. } if from == to && index + 1 < voyage.legs.len() => {
                Vec::new()
            }
            Course::Wildspace { system, from, to } => {
                let Some(system) = systems.iter().find(|other| other.id() == system) else {
                    continue;
                };
                let ends = [(voyage.from, !voyage.redirected), (voyage.to, true)]
                    .map(|(id, counts)| system.body(id).filter(|_| counts));
                let day = float(start.day());
                let bodies = system
                    .outline()
                    .filter(|body| body.kind != Kind::Shell)
                    .map(|body| (body, position(body, day)))
                    .collect();
                let run = Run {
                    system,
                    from,
                    to,
                    time: leg.time,
                    ends,
                    bodies,
                };
                match voyage.method {
                    Method::Starchart => run.by_space(),
                    Method::Short | Method::Long | Method::Average
                        if voyage.legs.len() == 1 && !voyage.redirected =>
                    {
                        run.by_radii(voyage.method).by_time()
                    }
                    _ => run.by_time(),
                }
            }
            // House rule: the book has no procedure outside a sphere.
            Course::Flow { .. } => periods(0.0, 1.0, leg.time, WEEK)
                .map(|span| Check {
                    span,
                    chance: 2,
                    region: Region::Flow,
                })
                .collect(),
            Course::Interstellar { .. } => periods(0.0, 1.0, leg.time, WEEK)
                .map(|span| Check {
                    span,
                    chance: 1,
                    region: Region::Deep,
                })
                .collect(),
        };
        for Check {
            span,
            chance,
            region,
        } in checks
        {
            if dice.face(20) <= chance {
                let share = span.0 + (span.1 - span.0) * f64::from(dice.face(100)) / 101.0;
                let moment = (start + Minutes(whole(share * float(leg.time.0)).max(1))).min(end);
                found.push((moment, sightings::roll(dice, region)));
            }
        }
    }
    found.sort_by_key(|(moment, _)| *moment);
    thin(found, limits::ENCOUNTERS_ON_VOYAGE)
}

/// At most `most` of them, taken evenly from first to last.
fn thin<T>(all: Vec<T>, most: usize) -> Vec<T> {
    let count = all.len();
    let is_kept = |(index, _): &(usize, T)| (index + 1) * most / count > index * most / count;
    all.into_iter()
        .enumerate()
        .filter(is_kept)
        .map(|(_, one)| one)
        .collect()
}

/// One d20, for the part of a leg between two shares of its length.
#[derive(Debug)]
pub(super) struct Check {
    pub span: (f64, f64),
    pub chance: i32,
    pub region: Region,
}

/// Each started period between two shares of a leg.
fn periods(
    first: f64,
    last: f64,
    time: Minutes,
    period: Minutes,
) -> impl Iterator<Item = (f64, f64)> {
    let step = float(period.0) / float(time.0.max(1));
    let count = whole(((last - first) / step - 1e-9).ceil());
    (0..count).map(move |n| {
        (
            first + step * float(n),
            (first + step * float(n + 1)).min(last),
        )
    })
}

/// A planet, whether it circles the centre or is the centre.
fn is_world(body: Body<'_>) -> bool {
    matches!(body.kind, Kind::Planet | Kind::Rogue)
        || body.kind == Kind::Primary && body.code().is_some()
}

/// A straight leg within a system.
pub(super) struct Run<'a> {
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
    /// The line that Methods 1 to 3 pretend: straight outward, or for the long way across the centre. They have no
    /// positions, so it passes nothing but the primary.
    pub fn by_radii(mut self, method: Method) -> Self {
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
            method == Method::Long && b.kind != Kind::Shell && super::common_centre(a, b).is_root();
        Self {
            from: Point(from, 0.0, 0.0),
            to: Point(if is_across { -to } else { to }, 0.0, 0.0),
            ..self
        }
    }

    fn at(&self, share: f64) -> Point {
        self.from.towards(self.to, share)
    }

    /// The shares of the leg at which it is `radius` from the centre.
    fn crossings(&self, radius: Km) -> Vec<f64> {
        let (start, length) = (self.from.length(), self.from.distance(self.to));
        let along = (start * start + length * length - self.to.length().powi(2)) / (2.0 * length);
        let half_chord = (radius.0 * radius.0 - start * start + along * along).sqrt();
        // A line that misses the circle, or has no length, gives NaN, which is in no range.
        [along - half_chord, along + half_chord]
            .map(|km| km / length)
            .into_iter()
            .filter(|share| (1e-9..1.0 - 1e-9).contains(share))
            .collect()
    }

    /// The leg cut where it crosses `radius`, each part with whether it is inside.
    fn parts(&self, radius: Km) -> Vec<(f64, f64, bool)> {
        let cuts: Vec<_> = [0.0]
            .into_iter()
            .chain(self.crossings(radius))
            .chain([1.0])
            .collect();
        let is_inside = |cut: &[f64]| {
            Km(self.at(f64::midpoint(cut[0], cut[1])).length()).miles() <= radius.miles()
        };
        cuts.windows(2)
            .map(|cut| (cut[0], cut[1], is_inside(cut)))
            .collect()
    }

    /// Whether part of the leg comes within a day's journey of a point.
    fn passes(&self, point: Point, (first, last): (f64, f64)) -> bool {
        let length = self.from.distance(self.to).max(1.0);
        let along = (self.from.distance(point).powi(2) + length * length
            - self.to.distance(point).powi(2))
            / (2.0 * length * length);
        self.at(along.clamp(first, last)).distance(point)
            < 0.999 * length / self.time.days().max(1.0)
    }

    fn belts(&self) -> impl Iterator<Item = Body<'a>> {
        let is_belt = |body: &Body<'_>| {
            body.kind == Kind::Belt || body.code().is_some_and(|code| code.shape == Shape::Belt)
        };
        self.system.root().children().filter(is_belt)
    }

    fn open_space(&self, share: f64) -> Region {
        let near_shell = |shell: Body<'_>| self.at(share).length() > 0.85 * shell.orbit_radius().0;
        if self.system.shell().is_some_and(near_shell) {
            Region::Shell
        } else {
            Region::Deep
        }
    }

    /// A d20 a day or a week, and one more each for a near planet, a belt and a patrol.
    pub fn by_time(&self) -> Vec<Check> {
        let (day, root) = (1.0 / self.time.days(), self.system.root());
        let is_debris = root.has(Trait::Debris);
        let belts: Vec<_> = self
            .belts()
            .flat_map(|belt| {
                self.crossings(belt.orbit_radius())
                    .into_iter()
                    .map(move |at| (at, belt))
            })
            .collect();
        let mut checks = Vec::new();
        for (first, last, is_crowded) in self.parts(CROWDED) {
            for span in periods(
                first,
                last,
                self.time,
                if is_crowded {
                    Minutes::from_days(1)
                } else {
                    WEEK
                },
            ) {
                let near_ends = [
                    self.ends[0].filter(|_| span.0 < day - 1e-9),
                    self.ends[1].filter(|_| span.1 > 1.0 - day + 1e-9),
                ];
                let crossed = belts
                    .iter()
                    .filter(|(at, _)| (span.0..span.1).contains(at))
                    .map(|&(_, belt)| belt);
                let passed = self
                    .bodies
                    .iter()
                    .filter(|&&(body, at)| body.kind != Kind::Belt && self.passes(at, span))
                    .map(|&(body, _)| body);
                let near: Vec<_> = near_ends
                    .into_iter()
                    .flatten()
                    .flat_map(Body::lineage)
                    .chain(crossed)
                    .chain(passed)
                    .collect();
                let dice = [
                    (true, self.open_space(span.1)),
                    (near.iter().copied().any(is_world), Region::World),
                    (
                        is_debris
                            || near
                                .iter()
                                .any(|body| self.belts().any(|belt| belt.id == body.id)),
                        Region::Belt,
                    ),
                    (
                        root.figures.patrolled || near.iter().any(|body| body.figures.patrolled),
                        Region::Patrolled,
                    ),
                ];
                checks.extend(
                    dice.into_iter()
                        .filter(|die| die.0)
                        .map(|(_, region)| Check {
                            span,
                            chance: 1,
                            region,
                        }),
                );
            }
        }
        checks
    }

    /// A d20 for each space of the starchart that the ship enters, at 1 in 20 with the book's modifiers.
    pub fn by_space(&self) -> Vec<Check> {
        let space_of = |point: Point| {
            let ring = Ring::at(Km(point.length()));
            (ring, ring.space_at(point.turns()))
        };
        let root = self.system.root();
        let is_debris = root.has(Trait::Debris);
        let bodies: Vec<_> = self
            .bodies
            .iter()
            .map(|&(body, at)| (body, space_of(at)))
            .collect();
        let belts: Vec<_> = self
            .belts()
            .map(|belt| Ring::at(belt.orbit_radius()))
            .collect();
        let by_activity = match self.system.activity() {
            Activity::None => -1,
            Activity::Normal => 0,
            Activity::Extensive => 1,
        };
        let mut checks = Vec::new();
        for (first, last, is_inner) in self.parts(
            Ring {
                track: Track::Inner,
                number: Track::INNER_RINGS,
            }
            .radius(),
        ) {
            let track = if is_inner { Track::Inner } else { Track::Outer };
            let miles = Km(self.from.distance(self.to) * (last - first)).miles();
            let spaces = ((miles + track.space_miles() - 1) / track.space_miles()).max(1);
            for n in 0..spaces {
                let [before, after] =
                    [n, n + 1].map(|n| first + (last - first) * float(n) / float(spaces));
                let here = space_of(self.at(after - 1e-9));
                let worlds = || {
                    bodies
                        .iter()
                        .filter(|&&(body, _)| is_world(body) || body.kind == Kind::Star)
                };
                let in_ring = worlds().any(|(_, at)| at.0 == here.0);
                let in_space = worlds().any(|(_, at)| *at == here);
                let is_watched = |body: Body<'_>| {
                    body.figures.patrolled || body.children().any(|child| child.figures.patrolled)
                };
                let patrolled = root.figures.patrolled
                    || bodies
                        .iter()
                        .any(|&(body, at)| at == here && is_watched(body));
                let in_belt = is_debris || belts.contains(&here.0);
                let modifiers = [is_inner, in_ring, in_space, patrolled, in_belt]
                    .into_iter()
                    .map(i32::from)
                    .sum::<i32>();
                let regions = [
                    (patrolled, Region::Patrolled),
                    (in_space, Region::World),
                    (in_belt, Region::Belt),
                ];
                let region = regions
                    .into_iter()
                    .find(|region| region.0)
                    .map_or_else(|| self.open_space(after), |region| region.1);
                checks.push(Check {
                    span: (before, after),
                    chance: 1 + modifiers + by_activity,
                    region,
                });
            }
        }
        checks
    }
}
