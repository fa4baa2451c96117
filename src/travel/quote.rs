//! A whole trip, leg by leg, between any two places of a campaign.

use super::{End, Flow, Hop, Sphere, Terms, Working, hop};
use crate::{
    campaign::{Course, Leg, Method},
    model::{Body, Invalid, Minutes, Point, System, float, invalid, whole},
};

/// Where a trip begins. The system is the ship's port of call.
#[derive(Clone, Copy)]
pub enum Start<'a> {
    In(End<'a>),
    /// This long out from the port.
    Flow(&'a System, Minutes),
    Interstellar(&'a System, Point),
}

impl<'a> Start<'a> {
    pub fn port(self) -> &'a System {
        match self {
            Self::In(End::Body(body)) => body.system,
            Self::In(End::Adrift(system, _))
            | Self::Flow(system, _)
            | Self::Interstellar(system, _) => system,
        }
    }
}

/// What a leg is, for whoever explains it.
#[derive(Clone, Debug, PartialEq)]
pub enum Passage {
    Within(Hop),
    /// Waiting for a launch day.
    Waiting,
    ToShell(String, Hop),
    Flow(String),
    FromShell(String, Hop),
    Interstellar {
        light_years: f64,
        per_day: f64,
    },
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Quote {
    pub legs: Vec<(Leg, Passage)>,
}

impl Quote {
    /// The time under way, which leaves out any wait for a launch day.
    pub fn time(&self) -> Minutes {
        let under_way = self
            .legs
            .iter()
            .filter(|(_, passage)| *passage != Passage::Waiting);
        under_way.fold(Minutes(0), |total, (leg, _)| total + leg.time)
    }

    pub fn time_to_arrival(&self) -> Minutes {
        self.legs
            .iter()
            .fold(Minutes(0), |total, (leg, _)| total + leg.time)
    }

    fn wildspace(&mut self, system: &System, hop: Hop, passage: Passage) {
        let course = Course::Wildspace {
            system: system.id(),
            from: hop.line.0,
            to: hop.line.1,
        };
        self.legs.push((
            Leg {
                course,
                time: hop.time,
            },
            passage,
        ));
    }
}

pub fn quote(
    start: Start<'_>,
    to: Body<'_>,
    terms: &Terms,
    flow: &Flow,
    light_years_per_day: f64,
) -> Result<Quote, Invalid> {
    let (port, mut quote) = (start.port(), Quote::default());
    match start {
        Start::In(from) if port.id() == to.system.id() => {
            let hop = hop(from, End::Body(to), terms)?;
            if let Working::Hohmann(plan) = hop.working
                && plan.launch_day > terms.day
            {
                let wait = Hop {
                    time: Minutes::from_days(plan.launch_day - terms.day),
                    line: (hop.line.0, hop.line.0),
                    ..hop
                };
                quote.wildspace(port, wait, Passage::Waiting);
            }
            quote.wildspace(port, hop, Passage::Within(hop));
            Ok(quote)
        }
        _ if terms.method == Method::Hohmann => {
            invalid!(
                "A Hohmann transfer stays around one star, and this trip leaves it. Use another method."
            )
        }
        Start::Flow(..) if to.system.shell().is_none() => {
            invalid!(
                "The Flow leads only to crystal spheres, and {} has no shell. Make for a sphere first.",
                to.system.name()
            )
        }
        Start::In(_) | Start::Flow(..) if port.shell().is_some() && to.system.shell().is_some() => {
            by_flow(start, to, terms, flow)
        }
        _ if terms.method == Method::Burn => {
            invalid!(
                "A trip between stars takes the campaign's interstellar speed, not a burn. Leave out method and accel."
            )
        }
        _ => {
            let from = if let Start::Interstellar(_, point) = start {
                point
            } else {
                port.site.point()
            };
            let (target, per_day) = (
                to.system.site.point(),
                terms.speed.unwrap_or(light_years_per_day),
            );
            // Two systems can share a site when one was placed in secret.
            let light_years =
                from.distance(target)
                    .max(if let Start::In(_) = start { 1.0 } else { 0.001 });
            let days = light_years / per_day;
            let unit = if days < 1.0 {
                Minutes::HOUR
            } else {
                Minutes::DAY
            };
            let time = Minutes(
                whole((days * float(Minutes::DAY / unit) - 1e-9).ceil())
                    .max(1)
                    .saturating_mul(unit),
            );
            let course = Course::Interstellar {
                port: port.id(),
                from,
                to: target,
            };
            quote.legs.push((
                Leg { course, time },
                Passage::Interstellar {
                    light_years,
                    per_day,
                },
            ));
            Ok(quote)
        }
    }
}

/// Out to the shell, through the Flow, and in from the other sphere's entry point.
fn by_flow(start: Start<'_>, to: Body<'_>, terms: &Terms, flow: &Flow) -> Result<Quote, Invalid> {
    let (port, mut quote) = (start.port(), Quote::default());
    if let (Start::In(from), Some(shell)) = (start, port.shell()) {
        let out = hop(from, End::Body(shell), terms)?;
        if out.working != Working::SamePlace {
            quote.wildspace(port, out, Passage::ToShell(port.name().to_owned(), out));
        }
    }
    let (mut here, target) = (Sphere::of(port), Sphere::of(to.system));
    let crossings = match (start, flow.path(&here, &target, terms.day)) {
        (Start::Flow(_, out), _) if here.id == target.id => vec![(target, out.max(Minutes(1)))],
        (_, Some(path)) => path
            .into_iter()
            .map(|(sphere, days)| (sphere, Minutes::from_days(days)))
            .collect(),
        (_, None) => invalid!(
            "The Flow from {} to {} is blocked, and no known sphere offers a way round. A GM can open it with /gm route.",
            here.name,
            target.name
        ),
    };
    let mut out = if let Start::Flow(_, out) = start {
        out
    } else {
        Minutes(0)
    };
    for (sphere, time) in crossings {
        quote.legs.push((
            Leg {
                course: Course::Flow {
                    from: here.id,
                    to: sphere.id,
                    out: std::mem::take(&mut out),
                },
                time,
            },
            Passage::Flow(sphere.name.clone()),
        ));
        here = sphere;
    }
    if let Some(shell) = to.system.shell().filter(|shell| shell.id != to.id) {
        let day = terms.day.saturating_add(quote.time().0 / Minutes::DAY);
        let inward = hop(End::Body(shell), End::Body(to), &Terms { day, ..*terms })?;
        quote.wildspace(to.system, inward, Passage::FromShell(here.name, inward));
    }
    Ok(quote)
}
