//! `/travel` and `/window`, which change nothing.

use super::{Answer, Context, Error, Result, fleet, resolve::gone};
use crate::{
    access::Viewer,
    campaign::{Berth, Method, Ship, Whereabouts},
    model::{Id, Minutes, PlaceId, Vocabulary, invalid, limits, text},
    request::{Pace, Travel, Trip, View},
    store::{Filter, Found},
    travel::{self, End, Flow, Passage, Quote, Sphere, Start, Terms},
    views::{self, Card, Measure, trip::Quoted},
};

/// How many spheres are tried as ways round a blocked route, besides those that have routes of their own.
const DETOURS: usize = 24;

/// A trip's ends, as one viewer knows them.
pub struct Plan {
    trip: Trip,
    /// The place of departure, or the ship's port of call.
    pub from: Found,
    pub to: Found,
    /// The ship that the trip starts from, if it starts from one.
    pub ship: Option<Ship>,
    whereabouts: Whereabouts,
    flow: Flow,
    light_years_per_day: f64,
}

impl Plan {
    pub async fn load(cx: &mut Context<'_>, trip: Trip, viewer: Viewer) -> Result<Self> {
        let to = cx.by_id(trip.to, viewer).await?;
        let (ship, whereabouts) = match cx.by_id(PlaceId(trip.from), viewer).await {
            Ok(from) => (None, Whereabouts::At(from.id)),
            Err(Error::Refused(_)) => {
                let ship = cx
                    .db
                    .ships(viewer)
                    .await?
                    .into_iter()
                    .find(|ship| ship.id == trip.from)
                    .ok_or_else(gone)?;
                let Some(whereabouts) = ship.whereabouts(cx.db.campaign.clock) else {
                    invalid!(
                        "{} is off the charts, so only a GM can plot its course.",
                        ship.name
                    )
                };
                (Some(ship), whereabouts)
            }
            Err(fault) => return Err(fault),
        };
        let from = cx
            .by_id(
                if let Whereabouts::At(place) = whereabouts {
                    place
                } else {
                    whereabouts.port()
                },
                viewer,
            )
            .await?;
        let mut flow = Flow::default();
        if from.system.id() != to.system.id()
            && from.system.shell().is_some()
            && to.system.shell().is_some()
        {
            let routes = cx.db.routes(Filter::At(from.system.id().0), viewer).await?;
            flow = Flow::new(routes, Vec::new());
            if flow
                .direct_days(&Sphere::of(&from.system), &Sphere::of(&to.system), trip.day)
                .is_none()
            {
                flow = load_flow(cx, viewer, DETOURS).await?;
            }
        }
        Ok(Self {
            trip,
            from,
            to,
            ship,
            whereabouts,
            flow,
            light_years_per_day: cx.db.campaign.settings.light_years_per_day,
        })
    }

    pub fn is_in_open_space(&self) -> bool {
        !matches!(self.whereabouts, Whereabouts::At(_))
    }

    fn quote_at(&self, Pace { method, rate }: Pace) -> Result<Quote> {
        let start = match self.whereabouts {
            Whereabouts::At(_) => Start::In(End::Body(self.from.body())),
            Whereabouts::Wildspace { point, .. } => {
                Start::In(End::Adrift(&self.from.system, point))
            }
            Whereabouts::Flow { out, .. } => Start::Flow(&self.from.system, out),
            Whereabouts::Interstellar { point, .. } => {
                Start::Interstellar(&self.from.system, point)
            }
        };
        let (speed, accel) = if method == Method::Burn {
            (None, rate)
        } else {
            (rate, None)
        };
        let terms = Terms {
            method,
            speed,
            accel,
            day: self.trip.day,
        };
        let quote = travel::quote(
            start,
            self.to.body(),
            &terms,
            &self.flow,
            self.light_years_per_day,
        )?;
        if quote.time() > Minutes::from_days(100 * limits::LAST_DAY) {
            invalid!("That would take over a billion days. Try a higher speed, or method:burn.");
        }
        Ok(quote)
    }

    pub fn quote(&self) -> Result<Quote> {
        self.quote_at(self.trip.pace)
    }

    pub fn origin(&self) -> String {
        self.ship.as_ref().map_or_else(
            || self.from.body().or_primary().title(),
            |ship| ship.name.clone(),
        )
    }
}

/// Every route that the viewer knows, with its spheres and up to `others` more.
pub async fn load_flow(cx: &mut Context<'_>, viewer: Viewer, others: usize) -> Result<Flow> {
    let routes = cx.db.routes(Filter::All, viewer).await?;
    let ends: Vec<_> = routes.iter().flat_map(|route| route.ends).collect();
    let listed = cx.db.spheres(viewer, others, &ends).await?;
    let spheres = listed.into_iter().map(|it| Sphere {
        id: it.id,
        name: it.name,
        salt: it.salt,
    });
    Ok(Flow::new(routes, spheres.collect()))
}

fn pace(options: &Travel, usual: Method) -> Result<Pace> {
    let implied = match (options.accel, options.speed) {
        (Some(_), _) => Method::Burn,
        (_, Some(_)) if usual >= Method::Burn => Method::Average,
        _ => usual,
    };
    let method = options.method.unwrap_or(implied);
    match (method, options.speed, options.accel) {
        (Method::Burn | Method::Hohmann, Some(_), _) => {
            invalid!("method:{method} has no fixed speed. Leave speed out, or use another method.")
        }
        (Method::Burn, _, rate) | (_, rate, None) => Ok(Pace { method, rate }),
        _ => invalid!("accel is for method:burn alone. Leave it out, or use that method."),
    }
}

pub async fn travel(cx: &mut Context<'_>, options: &Travel) -> Result<Answer> {
    let mut pace = pace(options, cx.db.campaign.settings.method)?;
    let (from, home) = match cx.try_resolve(&options.from).await? {
        Some(found) => (found.body().or_primary().id.0, Some(found)),
        None => match fleet::find(&cx.db.ships(cx.viewer()).await?, &options.from) {
            Some(Ship {
                berth: Berth::At(id),
                ..
            }) => (id.0, Some(cx.by_id(*id, cx.viewer()).await?)),
            Some(ship) => (ship.id, None),
            None => return Err(cx.not_found(&options.from).await?.into()),
        },
    };
    let to = cx.resolve(&options.to).await?;
    // The campaign's usual method must not stand in the way of a trip that it cannot time.
    if options.method.is_none()
        && options.accel.is_none()
        && pace.method >= Method::Burn
        && home.is_none_or(|home| home.system.id() != to.system.id())
    {
        pace.method = Method::Average;
    }
    let trip = Trip {
        from,
        to: to.body().or_primary().id,
        pace,
        day: options.day.unwrap_or(cx.today()),
    };
    cx.show(View::Trip(trip), super::flag(options.private))
        .await
}

/// A quote from wherever a ship is.
pub async fn redirect(cx: &mut Context<'_>, ship: Id, to: &str) -> Result<Answer> {
    let ship = cx
        .db
        .ships(cx.viewer())
        .await?
        .into_iter()
        .find(|other| other.id == ship)
        .ok_or_else(gone)?;
    let to = cx.resolve(to).await?;
    let usual = ship
        .voyage()
        .map_or(cx.db.campaign.settings.method, |voyage| {
            voyage.method.for_open_space()
        });
    let is_local = ship
        .whereabouts(cx.db.campaign.clock)
        .is_some_and(|at| at.port() == to.system.id());
    let method = if is_local || usual < Method::Burn {
        usual
    } else {
        Method::Average
    };
    let trip = Trip {
        from: ship.id,
        to: to.body().or_primary().id,
        pace: Pace { method, rate: None },
        day: cx.today(),
    };
    cx.show(View::Trip(trip), false).await
}

pub async fn card(cx: &mut Context<'_>, trip: Trip, viewer: Viewer) -> Result<Card> {
    let plan = Plan::load(cx, trip, viewer).await?;
    let quote = plan.quote()?;
    let has_methods =
        quote.time() > Minutes(0) && !matches!(quote.legs[..], [(_, Passage::Interstellar { .. })]);
    let by = |&method: &Method| {
        let rate = trip
            .pace
            .rate
            .filter(|_| method < Method::Burn && trip.pace.method < Method::Burn);
        Some((method, plan.quote_at(Pace { method, rate }).ok()?.time()))
    };
    let others = Method::ALL
        .iter()
        .filter(|&&method| has_methods && method != trip.pace.method)
        .filter_map(by)
        .collect();
    let calls_off = plan
        .ship
        .as_ref()
        .is_some_and(|ship| ship.voyage().is_some());
    let can_sail = trip.day == cx.today() && (quote.time() > Minutes(0) || calls_off);
    let quoted = Quoted {
        trip,
        from: plan.origin(),
        to: plan.to.body(),
        quote: &quote,
        others,
        can_sail,
    };
    Ok(views::trip::card(
        &quoted,
        Measure::new(cx.db.campaign.settings.units, plan.to.system.rules),
    ))
}

pub async fn window(cx: &mut Context<'_>, from: &str, to: &str) -> Result<Answer> {
    let (from, to) = (cx.resolve(from).await?, cx.resolve(to).await?);
    if from.body().or_primary().id == to.body().or_primary().id {
        invalid!(
            "{} is one place. Give two.",
            text::capitalise(&from.body().title())
        );
    }
    cx.show(
        View::Window(from.body().or_primary().id, to.body().or_primary().id),
        false,
    )
    .await
}

pub async fn window_card(
    cx: &mut Context<'_>,
    from: PlaceId,
    to: PlaceId,
    viewer: Viewer,
) -> Result<Card> {
    let (from, to) = (cx.by_id(from, viewer).await?, cx.by_id(to, viewer).await?);
    let (a, b, today) = (from.body(), to.body(), cx.today());
    let [closest, farthest] = travel::window(a, b, today)?.map(|day| {
        let terms = Terms {
            method: Method::Starchart,
            day,
            ..Terms::default()
        };
        travel::hop(End::Body(a), End::Body(b), &terms).map(|hop| (day, hop))
    });
    Ok(views::trip::window(
        a,
        b,
        &[closest?, farthest?],
        today,
        Measure::new(cx.db.campaign.settings.units, from.system.rules),
    ))
}
