//! When two bodies are next closest and farthest.

use super::{common_centre, offset};
use crate::model::{
    Body, Direction, Invalid, Kind, Moment, Path, Point, float, invalid, limits, spelljammer::Ring,
    whole,
};

const SAMPLES: i64 = 96;

/// The days of the next closest and farthest approach, from `today` on.
pub fn window(a: Body<'_>, b: Body<'_>, today: i64) -> Result<[i64; 2], Invalid> {
    if a.system.id() != b.system.id() {
        invalid!(
            "{} and {} are in different systems, and systems do not move. Use /travel.",
            a.title(),
            b.title()
        );
    }
    Moment::dawn(today).check_not_end()?;
    let (a, b) = (a.or_primary(), b.or_primary());
    let centre = common_centre(a, b);
    let movers = [a, b].map(|end| {
        end.lineage()
            .find(|body| body.centre().is_some_and(|its| its.id == centre.id))
    });
    let [from, to] = movers;
    let apart = |day: i64| {
        let at = |mover: Option<Body<'_>>| {
            mover.map_or_else(Point::default, |body| offset(body, float(day)))
        };
        // The nearest point of a shell is always straight out.
        match (a.kind, b.kind) {
            (_, Kind::Shell) => at(to).length() - at(from).length(),
            _ => at(from).distance(at(to)),
        }
    };
    let horizon = whole(cycle_days(movers) * 1.25)
        .clamp(8, limits::LAST_DAY)
        .min(limits::LAST_DAY - today);
    let samples = sample(today, today + horizon, &apart);
    let (least, most) = samples
        .iter()
        .fold((f64::MAX, 0.0_f64), |(least, most), &(_, km)| {
            (least.min(km), most.max(km))
        });
    if most - least <= most * 1e-6 {
        invalid!(
            "{} and {} stay the same distance apart, so no day is better than another. Use /travel.",
            a.title(),
            b.title()
        );
    }
    Ok([1.0, -1.0].map(|sign| first_dip(&samples, &|day| sign * apart(day), sign)))
}

/// How long it takes for the two to go through all their distances.
fn cycle_days(movers: [Option<Body<'_>>; 2]) -> f64 {
    let [a, b] = movers.map(|mover| {
        let (body, orbit) = mover.and_then(|body| Some((body, body.figures.orbit?)))?;
        match orbit.path {
            Path::Chaotic | Path::SemiRandom => {
                let ring = Ring::at(orbit.radius);
                Some(
                    orbit.direction.sign()
                        / float(ring.spaces().max(24) * ring.track.days_per_space()),
                )
            }
            _ if orbit.direction == Direction::Fixed => None,
            _ => Some(orbit.direction.sign() / body.period_days()?),
        }
    });
    let (a, b) = (a.unwrap_or(0.0), b.unwrap_or(0.0));
    let rate = if (a - b).abs() > 1e-12 {
        (a - b).abs()
    } else {
        a.abs()
    };
    if rate > 0.0 { 1.0 / rate } else { 0.0 }
}

fn sample(first: i64, last: i64, value: &dyn Fn(i64) -> f64) -> Vec<(i64, f64)> {
    let steps = (last - first).clamp(1, SAMPLES);
    (0..=steps)
        .map(|step| first + (last - first) * step / steps)
        .map(|day| (day, value(day)))
        .collect()
}

/// The first deep local minimum of `value`, narrowed down to its first day. `samples` times `sign` are its values.
fn first_dip(samples: &[(i64, f64)], value: &dyn Fn(i64) -> f64, sign: f64) -> i64 {
    let mut samples: Vec<_> = samples.iter().map(|&(day, km)| (day, sign * km)).collect();
    let lowest = |samples: &[(i64, f64)]| {
        let floor = samples
            .iter()
            .map(|sample| sample.1)
            .fold(f64::MAX, f64::min);
        samples
            .iter()
            .position(|sample| sample.1 <= floor + floor.abs() * 1e-12)
            .unwrap_or(0)
    };
    let (floor, ceiling) = (
        samples[lowest(&samples)].1,
        samples
            .iter()
            .map(|sample| sample.1)
            .fold(f64::MIN, f64::max),
    );
    let is_dip = |&index: &usize| {
        let here = samples[index].1;
        let before = if index == 0 {
            value((samples[0].0 - 1).max(0))
        } else {
            samples[index - 1].1
        };
        let after = samples[index..]
            .iter()
            .map(|sample| sample.1)
            .find(|later| (later - here).abs() > here.abs() * 1e-12);
        here <= floor + (ceiling - floor) / 4.0
            && before > here
            && after.is_some_and(|after| after > here)
    };
    let mut index = (0..samples.len())
        .find(is_dip)
        .unwrap_or_else(|| lowest(&samples));
    loop {
        let (first, last) = (
            samples[index.saturating_sub(1)].0,
            samples[(index + 1).min(samples.len() - 1)].0,
        );
        if last - first <= 2 {
            return samples[index].0;
        }
        samples = sample(first, last, value);
        index = lowest(&samples);
    }
}
