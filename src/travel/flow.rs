//! Routes through the Flow, from one crystal sphere to another.

use std::collections::HashMap;

use crate::{
    books::System,
    campaign::Route,
    model::{PlaceId, Salt},
};

/// A crystal sphere, as an end of routes.
#[derive(Clone, Debug, PartialEq)]
pub struct Sphere {
    pub id: PlaceId,
    pub name: String,
    pub salt: Salt,
}

impl Sphere {
    pub fn of(system: &System) -> Self {
        Self {
            id: system.id(),
            name: system.name().to_owned(),
            salt: system.root().salt,
        }
    }
}

/// The routes and spheres that one viewer knows.
#[derive(Default)]
pub struct Flow {
    /// By their ends, the lesser first.
    routes: HashMap<[PlaceId; 2], Route>,
    /// Spheres by which to go round a blocked route.
    pub spheres: Vec<Sphere>,
}

fn ordered([a, b]: [PlaceId; 2]) -> [PlaceId; 2] {
    [a.min(b), a.max(b)]
}

/// The quickest way found so far to a sphere.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Way {
    days: i64,
    /// The index of the sphere before it.
    by: usize,
}

impl Flow {
    pub fn new(routes: Vec<Route>, spheres: Vec<Sphere>) -> Self {
        let routes = routes
            .into_iter()
            .map(|route| (ordered(route.ends), route))
            .collect();
        Self { routes, spheres }
    }

    /// d10 × 10, drawn from the two spheres, so that it is the same both ways and on every quote.
    pub fn rolled_days(a: Salt, b: Salt) -> i64 {
        let Salt(greater) = a.max(b);
        let d10 = 1 + a.min(b).nth(greater.into()) % 10;
        10 * d10.cast_signed()
    }

    /// The length of the direct route, unless it is blocked on that day.
    pub fn direct_days(&self, a: &Sphere, b: &Sphere, day: i64) -> Option<i64> {
        let ruling = self.routes.get(&ordered([a.id, b.id]));
        let days = ruling
            .and_then(|route| route.days)
            .unwrap_or_else(|| Self::rolled_days(a.salt, b.salt));
        ruling
            .is_none_or(|route| day >= route.blocked_until)
            .then_some(days)
    }

    /// Each sphere reached, with the days to it: the direct route if it is open, else the quickest way round.
    pub fn path(&self, from: &Sphere, to: &Sphere, day: i64) -> Option<Vec<(Sphere, i64)>> {
        match self.direct_days(from, to, day) {
            Some(days) => Some(vec![(to.clone(), days)]),
            None => self.way_round(from, to, day),
        }
    }

    /// Dijkstra's algorithm, over all the known spheres.
    fn way_round(&self, from: &Sphere, to: &Sphere, day: i64) -> Option<Vec<(Sphere, i64)>> {
        const START: usize = 0;
        const GOAL: usize = 1;
        let others = self
            .spheres
            .iter()
            .filter(|sphere| sphere.id != from.id && sphere.id != to.id);
        let nodes: Vec<_> = [from, to].into_iter().chain(others).collect();
        let mut best = vec![None; nodes.len()];
        best[START] = Some(Way { days: 0, by: START });
        let mut open: Vec<_> = (0..nodes.len()).collect();
        loop {
            let reached = open
                .iter()
                .filter_map(|&node| Some((best[node]?.days, node)));
            let (so_far, here) = reached.min()?;
            if here == GOAL {
                break;
            }
            open.retain(|&node| node != here);
            for &next in &open {
                let Some(days) = self.direct_days(nodes[here], nodes[next], day) else {
                    continue;
                };
                let way = Way {
                    days: so_far + days,
                    by: here,
                };
                if best[next].is_none_or(|known| way < known) {
                    best[next] = Some(way);
                }
            }
        }
        let mut path = Vec::new();
        let mut here = GOAL;
        while here != START {
            let way = best[here]?;
            path.push((nodes[here].clone(), way.days - best[way.by]?.days));
            here = way.by;
        }
        path.reverse();
        Some(path)
    }
}
