//! The procedure that counts days and weeks.

use super::{
    Check, WEEK,
    run::{Run, Span, is_world},
};
use crate::{
    books::{Body, sightings::Region},
    model::{Kind, Km, Minutes, Trait},
};

/// Within this distance of the primary it rolls daily, and beyond it weekly.
const CROWDED: Km = Km::from_miles(2e8);

impl<'a> Run<'a> {
    /// A d20 a day or a week, and one more each for a near planet, a belt and a patrol.
    pub(in crate::travel) fn by_time(&self) -> Vec<Check> {
        let root = self.system.root();
        let is_debris = root.has(Trait::Debris);
        let is_belt = |body: &Body<'_>| self.belts().any(|belt| belt.id == body.id);
        let belts = self.belt_crossings();
        let mut checks = Vec::new();
        for part in self.parts(CROWDED) {
            let period = if part.is_inside {
                Minutes::from_days(1)
            } else {
                WEEK
            };
            for span in part.span.periods(self.time, period) {
                let near = self.near(span, &belts);
                let mut check = |region| {
                    checks.push(Check {
                        span,
                        chance: 1,
                        region,
                    });
                };
                check(self.open_space(span.end));
                if near.iter().copied().any(is_world) {
                    check(Region::World);
                }
                if is_debris || near.iter().any(is_belt) {
                    check(Region::Belt);
                }
                if root.figures.patrolled || near.iter().any(|body| body.figures.patrolled) {
                    check(Region::Patrolled);
                }
            }
        }
        checks
    }

    /// Each belt that the leg crosses, with the share at which it does.
    fn belt_crossings(&self) -> Vec<(Body<'a>, f64)> {
        let mut crossings = Vec::new();
        for belt in self.belts() {
            for share in self.crossings(belt.orbit_radius()) {
                crossings.push((belt, share));
            }
        }
        crossings
    }

    /// All that the ship leaves, crosses, passes or reaches during a span.
    fn near(&self, span: Span, belt_crossings: &[(Body<'a>, f64)]) -> Vec<Body<'a>> {
        let one_day = 1.0 / self.time.days();
        let [origin, destination] = self.ends;
        let mut near = Vec::new();
        if let Some(origin) = origin
            && span.start < one_day - 1e-9
        {
            near.extend(origin.lineage());
        }
        if let Some(destination) = destination
            && span.end > 1.0 - one_day + 1e-9
        {
            near.extend(destination.lineage());
        }
        for &(belt, share) in belt_crossings {
            if span.contains(share) {
                near.push(belt);
            }
        }
        for &(body, point) in &self.bodies {
            if body.kind != Kind::Belt && self.passes(point, span) {
                near.push(body);
            }
        }
        near
    }
}
