//! Semi-random and chaotic motion on the starchart.
//!
//! Each move follows from the planet's salt and the move's number, so looking never moves anything. Every
//! [`EPOCH`] moves the planets start again from a seeded layout, which keeps a far day as cheap as a near one.

use crate::model::{
    Body, Direction, Kind, Km, Path, Point, Salt, float,
    spelljammer::{Ring, Track},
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

pub fn position(body: Body<'_>, moves: i64) -> Point {
    let (epoch, turns) = (moves / EPOCH, moves - moves % EPOCH..moves);
    let Some(mut me) = Wanderer::at_start(body, epoch) else {
        return Point::default();
    };
    if body
        .figures
        .orbit
        .is_some_and(|orbit| orbit.path == Path::SemiRandom)
    {
        for turn in turns {
            let roll = me.die(turn, 10);
            me = me.stepped(
                i64::from(roll >= 9) - i64::from(roll <= 2),
                crate::model::whole(me.direction.sign()),
            );
        }
        return me.point();
    }
    // A known planet makes way only for known ones, or its path would betray those that are hidden.
    let is_rival = |other: &Body<'_>| {
        let orbit = other
            .figures
            .orbit
            .filter(|orbit| orbit.path == Path::Chaotic);
        let is_here = |ring: Ring| ring.track == me.ring.track && ring.number > 0;
        orbit.is_some_and(|orbit| is_here(Ring::at(orbit.radius)))
            && (other.is_known() || !body.is_known())
    };
    let rivals: Vec<_> = body
        .parent()
        .into_iter()
        .flat_map(Body::children)
        .filter(is_rival)
        .collect();
    let mut all: Vec<_> = rivals
        .iter()
        .filter_map(|&rival| Wanderer::at_start(rival, epoch))
        .collect();
    for turn in turns {
        (0..all.len()).for_each(|index| all[index] = chaotic_step(&all, index, turn));
    }
    rivals
        .iter()
        .zip(all)
        .find(|(rival, _)| rival.id == body.id)
        .map_or(me, |(_, me)| me)
        .point()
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
