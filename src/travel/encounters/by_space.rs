//! The procedure that counts the spaces of the starchart.

use super::{
    Check,
    run::{Run, is_world},
};
use crate::{
    books::{
        Body,
        sightings::Region,
        spelljammer::{Activity, Ring, Track},
    },
    model::{Kind, Km, Point, Trait},
};

/// One space of the starchart.
#[derive(Clone, Copy, PartialEq)]
struct Space {
    ring: Ring,
    number: i64,
}

impl Space {
    fn at(point: Point) -> Self {
        let ring = Ring::at(Km(point.length()));
        Self {
            ring,
            number: ring.space_at(point.turns()),
        }
    }
}

/// Where on the starchart are the things that make an encounter likelier.
struct Traffic {
    worlds: Vec<Space>,
    patrols: Vec<Space>,
    belts: Vec<Ring>,
    is_patrolled_throughout: bool,
    is_debris_throughout: bool,
}

impl Traffic {
    fn along(run: &Run<'_>) -> Self {
        let spaces_of = |is_wanted: fn(Body<'_>) -> bool| {
            let wanted = run.bodies.iter().filter(|&&(body, _)| is_wanted(body));
            wanted.map(|&(_, point)| Space::at(point)).collect()
        };
        let root = run.system.root();
        Self {
            worlds: spaces_of(|body| is_world(body) || body.kind == Kind::Star),
            patrols: spaces_of(is_watched),
            belts: run
                .belts()
                .map(|belt| Ring::at(belt.orbit_radius()))
                .collect(),
            is_patrolled_throughout: root.figures.patrolled,
            is_debris_throughout: root.has(Trait::Debris),
        }
    }

    fn is_patrolled(&self, space: Space) -> bool {
        self.is_patrolled_throughout || self.patrols.contains(&space)
    }

    fn is_in_belt(&self, space: Space) -> bool {
        self.is_debris_throughout || self.belts.contains(&space.ring)
    }

    /// One each for a world on the ring, a world in the space, a patrol and a belt.
    fn modifier(&self, space: Space) -> i32 {
        let conditions = [
            self.worlds.iter().any(|world| world.ring == space.ring),
            self.worlds.contains(&space),
            self.is_patrolled(space),
            self.is_in_belt(space),
        ];
        conditions.into_iter().map(i32::from).sum()
    }

    /// `None` in open space.
    fn region(&self, space: Space) -> Option<Region> {
        if self.is_patrolled(space) {
            Some(Region::Patrolled)
        } else if self.worlds.contains(&space) {
            Some(Region::World)
        } else if self.is_in_belt(space) {
            Some(Region::Belt)
        } else {
            None
        }
    }
}

fn is_watched(body: Body<'_>) -> bool {
    body.figures.patrolled || body.children().any(|child| child.figures.patrolled)
}

impl Run<'_> {
    /// A d20 for each space that the ship enters, at 1 in 20 with the book's modifiers.
    pub(in crate::travel) fn by_space(&self) -> Vec<Check> {
        let traffic = Traffic::along(self);
        let by_activity = match self.system.activity() {
            Activity::None => -1,
            Activity::Normal => 0,
            Activity::Extensive => 1,
        };
        let boundary = Ring {
            track: Track::Inner,
            number: Track::INNER_RINGS,
        };
        let mut checks = Vec::new();
        for part in self.parts(boundary.radius()) {
            let track = if part.is_inside {
                Track::Inner
            } else {
                Track::Outer
            };
            let by_track = i32::from(part.is_inside);
            let miles = Km(self.length_km() * part.span.length()).miles();
            let spaces = ((miles + track.space_miles() - 1) / track.space_miles()).max(1);
            for span in part.span.divided(spaces) {
                let here = Space::at(self.at(span.end - 1e-9));
                checks.push(Check {
                    span,
                    chance: 1 + by_track + by_activity + traffic.modifier(here),
                    region: traffic
                        .region(here)
                        .unwrap_or_else(|| self.open_space(span.end)),
                });
            }
        }
        checks
    }
}
