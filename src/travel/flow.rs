//! Routes through the Flow, from one crystal sphere to another.

use std::collections::HashMap;

use crate::{
    campaign::Route,
    model::{PlaceId, Salt, System},
};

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
        10 * (1 + (a.min(b).nth(a.max(b).0.into()) % 10).cast_signed())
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
        if let Some(days) = self.direct_days(from, to, day) {
            return Some(vec![(to.clone(), days)]);
        }
        let others = self
            .spheres
            .iter()
            .filter(|sphere| sphere.id != from.id && sphere.id != to.id);
        let nodes: Vec<_> = [from, to].into_iter().chain(others).collect();
        // Dijkstra's algorithm: for each node, the best total so far and the node before it.
        let mut best = vec![None; nodes.len()];
        best[0] = Some((0, 0));
        let mut open: Vec<_> = (0..nodes.len()).collect();
        loop {
            let (total, here) = open
                .iter()
                .filter_map(|&node| Some((best[node]?.0, node)))
                .min()?;
            if here == 1 {
                break;
            }
            open.retain(|&node| node != here);
            for &next in &open {
                let reached = self
                    .direct_days(nodes[here], nodes[next], day)
                    .map(|days| (total + days, here));
                best[next] = reached.into_iter().chain(best[next]).min();
            }
        }
        let (mut path, mut here) = (Vec::new(), 1);
        while here != 0 {
            let (total, before) = best[here]?;
            path.insert(0, (nodes[here].clone(), total - best[before]?.0));
            here = before;
        }
        Some(path)
    }
}
