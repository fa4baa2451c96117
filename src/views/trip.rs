//! A quote, and the best and worst days for it.

use super::{
    Block, Card, Link, Measure,
    measure::{amount, dotted, period},
};
use crate::{
    campaign::Method,
    model::{Body, Km, Minutes, Moment, Sig, float, grouped, large, text},
    request::{Pace, Request, Trip, View},
    travel::{Hohmann, Hop, Passage, Quote, Working},
};

pub struct Quoted<'a> {
    pub trip: Trip,
    /// A place's title, or a ship's name.
    pub from: String,
    pub to: Body<'a>,
    pub quote: &'a Quote,
    /// The same trip by the other methods.
    pub others: Vec<(Method, Minutes)>,
    pub can_sail: bool,
}

fn miles(length: Km) -> String {
    amount(float(length.miles()), "mile")
}

fn working(hop: &Hop, method: Method, day: i64, measure: Measure) -> Vec<String> {
    let (distance, in_miles) = (measure.length(hop.distance), miles(hop.distance));
    let both = if distance == in_miles {
        distance.clone()
    } else {
        format!("{distance} ({in_miles})")
    };
    let pace = format!(
        "At {} miles a day that is {}",
        large(hop.speed * 1e6),
        period(hop.cruise_minutes / float(Minutes::DAY))
    );
    let rounding = match method {
        Method::Long => "counted in whole hours",
        Method::Starchart => "rounded up to the hour",
        _ => "rounded up to whole days",
    };
    let wells = dotted([
        hop.takeoff.map(|time| format!("takeoff {time}")),
        hop.landing.map(|time| format!("landing {time}")),
    ]);
    let besides = if wells.is_empty() {
        String::new()
    } else {
        format!(
            "On top of that: {}, and 1d8 minutes to warm the helm.",
            wells.to_lowercase().replace(" ·", ",")
        )
    };
    match hop.working {
        Working::SamePlace => vec!["You are already there.".to_owned()],
        Working::Radii(..) if hop.distance.miles() == 0 => {
            vec![
                "They share an orbit, which the short way counts as one day.".to_owned(),
                besides,
            ]
        }
        Working::Radii(a, b) => {
            let (inner, outer) = if a < b { (a, b) } else { (b, a) };
            let sum = match method {
                Method::Short => format!(
                    "The short way, with both on the same side: {} − {}",
                    measure.length(outer),
                    measure.length(inner)
                ),
                Method::Long => {
                    format!(
                        "The long way, from opposite sides: {} + {}",
                        measure.length(a),
                        measure.length(b)
                    )
                }
                _ => "The average of the short way and the long".to_owned(),
            };
            vec![format!("{sum} = {both}. {pace}, {rounding}."), besides]
        }
        Working::Line => vec![
            format!(
                "A straight line on day {}: {both}. {pace}, {rounding}.",
                grouped(day)
            ),
            besides,
        ],
        Working::VeryClose => vec![
            format!(
                "Very close bodies: the {distance} between them takes less time than the climb and descent, so only those count."
            ),
            wells,
        ],
        Working::Nearby => vec![
            format!("A short hop of {both}. {pace}, added to takeoff and landing."),
            wells,
        ],
        Working::Burn { g, peak_km_s } => {
            let light = if peak_km_s > 30_000.0 {
                " That is fast enough for relativity, which this ignores."
            } else {
                ""
            };
            vec![format!(
                "A burn at {} g over {distance}, flipping at midway: {}, with a top speed of {} km/s.{light}",
                Sig(g),
                period(hop.cruise_minutes / float(Minutes::DAY)),
                Sig(peak_km_s)
            )]
        }
        Working::Hohmann(plan) => hohmann(&plan, day),
    }
}

fn hohmann(plan: &Hohmann, day: i64) -> Vec<String> {
    let cost = format!(
        "A Hohmann transfer. Delta-v {} km/s between the two orbits: {} to leave and {} to arrive.",
        Sig(plan.departure_km_s + plan.arrival_km_s),
        Sig(plan.departure_km_s),
        Sig(plan.arrival_km_s)
    );
    let launch = match plan.launch_day - day {
        0 => format!("The launch window is open on day {}.", grouped(day)),
        wait => format!(
            "Next launch: day {}, after a wait of {}.",
            grouped(plan.launch_day),
            text::count(wait, "day")
        ),
    };
    vec![cost, launch]
}

pub fn card(quoted: &Quoted<'_>, measure: Measure) -> Card {
    let Quoted { trip, quote, .. } = *quoted;
    let mut blocks = vec![Block::headed(
        &text::capitalise(&quote.time().to_string()),
        "",
    )];
    for (leg, passage) in &quote.legs {
        let step = |name: String, detail: String| {
            vec![Block::plain(&format!("{name}: {}{detail}", leg.time))]
        };
        let well = |word: &str, time: Option<Minutes>| {
            time.map(|time| format!(", plus {word} {time}"))
                .unwrap_or_default()
        };
        blocks.extend(match passage {
            Passage::Waiting => continue,
            Passage::Within(hop) => working(hop, trip.pace.method, trip.day, measure)
                .iter()
                .filter(|line| !line.is_empty())
                .map(|line| Block::plain(line))
                .collect(),
            Passage::ToShell(name, hop) => step(
                format!("Out to the shell of {name}"),
                format!(" ({}){}", measure.length(hop.distance), well("takeoff", hop.takeoff)),
            ),
            Passage::Flow(name) => step(format!("Through the Flow to {name}"), String::new()),
            Passage::FromShell(name, hop) => step(
                format!("In from the shell of {name}"),
                format!(" ({}){}", measure.length(hop.distance), well("landing", hop.landing)),
            ),
            Passage::Interstellar { light_years, per_day } => {
                let (distance, speed) = (amount(*light_years, "light year"), amount(*per_day, "light year"));
                vec![Block::plain(&format!(
                    "{distance} at {speed} a day, a house rule. The travel methods apply only within a system."
                ))]
            }
        });
    }
    if !quoted.others.is_empty() {
        let others: Vec<_> = quoted
            .others
            .iter()
            .map(|(method, time)| format!("{method} {time}"))
            .collect();
        blocks.push(Block::headed("Other methods: ", &others.join(" · ")).spaced());
    }
    let sail = quoted.can_sail.then(|| {
        Link::new(
            "Set sail",
            Request::Sail(trip, quote.time_to_arrival().0, None),
        )
    });
    let card = Card::new(format!("{} to {}", quoted.from, quoted.to.title()), blocks);
    let leaving = if quote.time() == quote.time_to_arrival() {
        "leaving on"
    } else {
        "waiting from"
    };
    let method = (!matches!(quote.legs[..], [(_, Passage::Interstellar { .. })]))
        .then(|| format!("method {}", trip.pace.method));
    Card {
        footer: dotted([method, Some(format!("{leaving} day {}", grouped(trip.day)))]),
        ..card.with(
            [Link::see("Map", View::Way(trip, false))]
                .into_iter()
                .chain(sail),
        )
    }
}

/// `approaches` are the closest and the farthest, each a day and the trip on that day.
pub fn window(
    from: Body<'_>,
    to: Body<'_>,
    approaches: &[(i64, Hop); 2],
    today: i64,
    measure: Measure,
) -> Card {
    let mut card = Card::new(format!("{} and {}", from.title(), to.title()), []);
    for (name, &(day, hop)) in ["Closest", "Farthest"].into_iter().zip(approaches) {
        let wait = if day == today {
            "today".to_owned()
        } else {
            format!("in {}", text::count(day - today, "day"))
        };
        let rest = format!(
            ", {wait}: {} apart, a trip of {}.",
            measure.length(hop.distance),
            hop.time
        );
        card.blocks.push(Block::headed(
            &format!("{name} on {}", Moment::dawn(day)),
            &rest,
        ));
        let trip = Trip {
            from: from.id.0,
            to: to.id,
            pace: Pace {
                method: Method::Starchart,
                rate: None,
            },
            day,
        };
        card.buttons.push(Link::see(name, View::Trip(trip)));
    }
    Card {
        footer: format!("Method starchart · today is day {}", grouped(today)),
        ..card
    }
}
