//! Semi-random and chaotic motion on the starchart.
//!
//! Each move follows from the planet's salt and the move's number, so looking never moves anything. Every
//! [`EPOCH`] moves the planets start again from a seeded layout, which keeps a far day as cheap as a near one.

use crate::{
    books::{
        Body,
        spelljammer::{Ring, Track},
    },
    model::{Direction, Kind, Km, Path, Point, Salt, float, whole},
};

const EPOCH: i64 = 200;

#[derive(Clone, Copy)]
struct Wanderer {
    salt: Salt,
    direction: Direction,
    /// The last ring of its track that is inside the shell, as the players know the shell.
    outermost: i64,
    ring: Ring,
    space: i64,
}

impl Wanderer {
    fn at_start(body: Body<'_>, epoch: i64) -> Option<Self> {
        let orbit = body.figures.orbit?;
        let ring = Ring::at(orbit.radius);
        let turns = if epoch == 0 {
            orbit.phase_deg / 360.0
        } else {
            body.salt.fraction(!epoch.unsigned_abs())
        };
        let edge = if ring.track == Track::Inner {
            Track::INNER_RINGS
        } else {
            i64::MAX
        };
        let known = body
            .parent()?
            .children()
            .filter(|other| other.kind == Kind::Planet && other.is_known());
        let shell = known.map(Body::orbit_radius).fold(orbit.radius, Km::max) * 2.0;
        let outermost = ((shell.miles() - 1) / ring.track.space_miles()).clamp(1, edge);
        Some(Self {
            salt: body.salt,
            direction: orbit.direction,
            outermost,
            ring,
            space: ring.space_at(turns),
        })
    }

    fn stepped(self, outward: i64, onward: i64) -> Self {
        let ring = Ring {
            number: (self.ring.number + outward).clamp(1, self.outermost),
            ..self.ring
        };
        let beside =
            (2 * self.space * ring.spaces() + self.ring.spaces()) / (2 * self.ring.spaces());
        Self {
            ring,
            space: (beside + onward).rem_euclid(ring.spaces()),
            ..self
        }
    }

    fn die(self, turn: i64, sides: u64) -> usize {
        usize::try_from(self.salt.nth(turn.unsigned_abs()) % sides).unwrap_or_default() + 1
    }

    fn point(self) -> Point {
        Point::polar(
            self.ring.radius().0,
            float(self.space) / float(self.ring.spaces()),
        )
    }
}

/// Where a wandering planet is after so many moves.
pub fn position(body: Body<'_>, moves: i64) -> Point {
    let epoch = moves / EPOCH;
    let turns = epoch * EPOCH..moves;
    let Some(start) = Wanderer::at_start(body, epoch) else {
        return Point::default();
    };
    if has_path(body, Path::SemiRandom) {
        return turns.fold(start, semi_random_step).point();
    }
    let rivals = rivals(body, start.ring.track);
    let mut all: Vec<_> = rivals
        .iter()
        .filter_map(|&rival| Wanderer::at_start(rival, epoch))
        .collect();
    for turn in turns {
        for index in 0..all.len() {
            all[index] = chaotic_step(&all, index, turn);
        }
    }
    let index = rivals.iter().position(|rival| rival.id == body.id);
    let end = index.and_then(|index| all.get(index));
    end.unwrap_or(&start).point()
}

fn has_path(body: Body<'_>, path: Path) -> bool {
    body.figures.orbit.is_some_and(|orbit| orbit.path == path)
}

/// The chaotic planets that compete for the spaces of a track, `body` among them.
fn rivals(body: Body<'_>, track: Track) -> Vec<Body<'_>> {
    let is_on_track = |ring: Ring| ring.track == track && ring.number > 0;
    let siblings = body.parent().into_iter().flat_map(Body::children);
    siblings
        .filter(|&other| has_path(other, Path::Chaotic))
        .filter(|other| {
            other
                .figures
                .orbit
                .is_some_and(|orbit| is_on_track(Ring::at(orbit.radius)))
        })
        // A known planet makes way only for known ones, or its path would betray the hidden.
        .filter(|other| other.is_known() || !body.is_known())
        .collect()
}

/// One space onward, and on a d10 perhaps a ring in or out.
fn semi_random_step(planet: Wanderer, turn: i64) -> Wanderer {
    let outward = match planet.die(turn, 10) {
        ..=2 => -1,
        3..=8 => 0,
        _ => 1,
    };
    planet.stepped(outward, whole(planet.direction.sign()))
}

/// A neighbouring space that no planet is in, or the same space if there is none.
fn chaotic_step(all: &[Wanderer], index: usize, turn: i64) -> Wanderer {
    const NEIGHBOURS: [(i64, i64); 8] = [
        (-1, -1),
        (1, 1),
        (0, -1),
        (-1, 0),
        (1, -1),
        (0, 1),
        (-1, 1),
        (1, 0),
    ];
    let me = all[index];
    let from_a_random_one = NEIGHBOURS.iter().cycle().skip(me.die(turn, 8)).take(8);
    let is_free = |step: &Wanderer| {
        all.iter()
            .all(|other| (other.ring.number, other.space) != (step.ring.number, step.space))
    };
    from_a_random_one
        .map(|&(outward, onward)| me.stepped(outward, onward))
        .find(is_free)
        .unwrap_or(me)
}
