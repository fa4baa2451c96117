//! A trip within one system, by any method.

use super::{position, transfer};
use crate::{
    campaign::Method,
    model::{
        Body, Invalid, Kind, Km, Minutes, Nature, Point, System, float, invalid, spelljammer::Size,
        trader::Tides, whole,
    },
};

/// Spelljamming speed, in millions of miles a day.
const STANDARD_SPEED: f64 = 100.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct Terms {
    pub method: Method,
    /// Millions of miles a day.
    pub speed: Option<f64>,
    /// In g.
    pub accel: Option<f64>,
    pub day: i64,
}

#[derive(Clone, Copy)]
pub enum End<'a> {
    Body(Body<'a>),
    /// A ship in open space.
    Adrift(&'a System, Point),
}

impl<'a> End<'a> {
    fn body(self) -> Option<Body<'a>> {
        if let Self::Body(body) = self {
            Some(body.or_primary())
        } else {
            None
        }
    }

    fn system(self) -> &'a System {
        match self {
            Self::Body(body) => body.system,
            Self::Adrift(system, _) => system,
        }
    }

    fn point(self, day: i64) -> Point {
        match self {
            Self::Body(body) => position(body, float(day)),
            Self::Adrift(_, point) => point,
        }
    }

    fn is_shell(self) -> bool {
        self.body().is_some_and(|body| body.kind == Kind::Shell)
    }

    /// The member of its lineage that circles `centre`. None if it is the centre, or adrift.
    fn circling(self, centre: Body<'a>) -> Option<Body<'a>> {
        self.body()?
            .lineage()
            .find(|body| body.centre().is_some_and(|its| its.id == centre.id))
    }

    fn radius_from(self, centre: Body<'a>) -> Km {
        match self {
            Self::Body(_) => self.circling(centre).map_or(Km(0.0), Body::orbit_radius),
            Self::Adrift(_, point) => Km(point.length()),
        }
    }
}

/// How a time was arrived at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Working {
    SamePlace,
    /// Methods 1 to 3, from the two orbits' radii.
    Radii(Km, Km),
    /// A straight line between true positions.
    Line,
    /// The cruise is shorter than climbing out of one well and down the other, so only those count.
    VeryClose,
    /// Takeoff, cruise and landing are added up, without rounding to days or hours.
    Nearby,
    Burn {
        g: f64,
        peak_km_s: f64,
    },
    Hohmann(transfer::Hohmann),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hop {
    pub time: Minutes,
    pub distance: Km,
    /// Millions of miles a day, for the methods that have a speed.
    pub speed: f64,
    /// The time to cover the distance, unrounded.
    pub cruise_minutes: f64,
    pub takeoff: Option<Minutes>,
    pub landing: Option<Minutes>,
    pub working: Working,
    /// Where it starts and ends.
    pub line: (Point, Point),
}

/// The nearest thing that both bodies circle, or that one of them is.
pub fn common_centre<'a>(a: Body<'a>, b: Body<'a>) -> Body<'a> {
    a.lineage()
        .find(|mine| b.lineage().any(|theirs| theirs.id == mine.id))
        .unwrap_or_else(|| a.system.root())
}

pub fn hop(from: End<'_>, to: End<'_>, terms: &Terms) -> Result<Hop, Invalid> {
    let system = from.system();
    let bodies = from.body().zip(to.body());
    let centre = bodies.map_or_else(|| system.root(), |(a, b)| common_centre(a, b));
    let radii = (from.radius_from(centre), to.radius_from(centre));
    let start = from.point(terms.day);
    // A ship leaves by the nearest point of the shell, and enters by the stored one.
    let end = if to.is_shell() {
        Point::polar(radii.1.0, start.turns())
    } else {
        to.point(terms.day)
    };
    let is_swift = matches!(system.root().nature(), Nature::Expanse(expanse) if expanse.tides == Tides::SwiftCurrents);
    let well = |end: End<'_>| end.body().and_then(Body::size).map(Size::well);
    let mut hop = Hop {
        time: Minutes(0),
        distance: Km(start.distance(end)),
        speed: terms.speed.unwrap_or(if is_swift {
            2.0 * STANDARD_SPEED
        } else {
            STANDARD_SPEED
        }),
        cruise_minutes: 0.0,
        takeoff: well(from),
        landing: well(to),
        working: Working::Line,
        line: (start, end),
    };
    if bodies.is_some_and(|(a, b)| a.id == b.id) {
        return Ok(Hop {
            distance: Km(0.0),
            takeoff: None,
            landing: None,
            working: Working::SamePlace,
            ..hop
        });
    }
    match terms.method {
        Method::Burn => return Ok(transfer::burn(hop, terms.accel.unwrap_or(1.0))),
        Method::Hohmann if bodies.is_none() || from.is_shell() || to.is_shell() => {
            invalid!(
                "A Hohmann transfer runs from one orbit to another, and this trip does not. Try method:burn."
            )
        }
        Method::Hohmann => {
            let mut hop = transfer::hohmann(
                hop,
                centre,
                [from.circling(centre), to.circling(centre)],
                terms.day,
            )?;
            if let Working::Hohmann(plan) = hop.working {
                hop.line = (
                    from.point(plan.launch_day),
                    to.point(plan.launch_day.saturating_add(whole(hop.time.days()))),
                );
            }
            return Ok(hop);
        }
        Method::Starchart => {}
        _ if to.is_shell() => hop.distance = Km(radii.1.0 - radii.0.0).max(Km(0.0)),
        _ if from.is_shell() || bodies.is_none() => {}
        method => {
            hop.working = Working::Radii(radii.0, radii.1);
            hop.distance =
                Km::from_miles(float(by_radii(method, radii.0.miles(), radii.1.miles())));
        }
    }
    Ok(timed(hop, terms.method, centre.is_hub()))
}

fn by_radii(method: Method, a: i64, b: i64) -> i64 {
    match method {
        Method::Short => (a - b).abs(),
        Method::Long => a + b,
        // The average of the other two distances is always the outer radius.
        _ => a.max(b),
    }
}

/// Times a distance at spelljamming speed, in whole miles so that no rounding falls the wrong way.
fn timed(mut hop: Hop, method: Method, is_between_planets: bool) -> Hop {
    let (miles, per_day) = (
        i128::from(hop.distance.miles()),
        i128::from(whole(hop.speed * 1e6).max(1)),
    );
    let rounded_up = |unit: i64| {
        (miles * i128::from(Minutes::DAY / unit) + per_day - 1) / per_day * i128::from(unit)
    };
    let minutes = |count: i128| Minutes(i64::try_from(count).unwrap_or(i64::MAX));
    let wells = hop.takeoff.unwrap_or_default() + hop.landing.unwrap_or_default();
    hop.cruise_minutes = float(miles) / float(per_day) * float(Minutes::DAY);
    let by_method = minutes(match method {
        // An hour for each 0.04 of a day, so that 24 of them carry.
        Method::Long => {
            miles / per_day * i128::from(Minutes::DAY)
                + miles % per_day * 25 / per_day * i128::from(Minutes::HOUR)
        }
        Method::Starchart => rounded_up(Minutes::HOUR),
        _ => rounded_up(Minutes::DAY),
    });
    (hop.time, hop.working) = if miles == 0 && is_between_planets && method == Method::Short {
        (Minutes::from_days(1), hop.working)
    } else if hop.cruise_minutes < float(wells.0) {
        (wells, Working::VeryClose)
    } else if !is_between_planets || by_method.0 == 0 {
        (wells + minutes(rounded_up(1).max(1)), Working::Nearby)
    } else {
        (by_method, hop.working)
    };
    hop
}
