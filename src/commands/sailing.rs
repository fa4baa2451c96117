//! Set sail.

use super::{Answer, Context, Error, Result, trips::Plan};
use crate::{
    access::Viewer,
    campaign::{Berth, Course, Encounter, Leg, Record, Ship, Voyage},
    dice::{Dice, Key},
    model::{Id, Minutes, Moment, PlaceId, invalid, limits, text},
    request::{Lens, Pace, Request, Trip, View},
    travel::{self, Quote},
    views::{Block, Card, Link, ship},
};

const PARTY_SHIP: &str = "The party's ship";

/// Says what has changed since a quote, and offers a new one.
fn stale(change: &str, trip: Trip, lens: Lens) -> Error {
    Card::notice(&format!("That quote is out of date: {change}."))
        .with([Link::new(
            "New quote",
            Request::See(View::Trip(trip), 0, lens),
        )])
        .into()
}

pub async fn sail(
    cx: &mut Context<'_>,
    trip: Trip,
    quoted_minutes: i64,
    picked: Option<Id>,
) -> Result<Answer> {
    cx.begin().await?;
    let (now, fresh) = (
        cx.db.campaign.clock,
        Trip {
            day: cx.today(),
            ..trip
        },
    );
    // A voyage that players can follow is plotted from what they know, so that its timing tells them nothing.
    let plan = match Plan::load(cx, fresh, Viewer::Players)
        .await
        .and_then(|plan| plan.quote().map(|_| plan))
    {
        Err(Error::Refused(_)) => Plan::load(cx, fresh, cx.viewer()).await?,
        plan => plan?,
    };
    let mut ship = choose_ship(cx, &plan, trip, quoted_minutes, picked).await?;
    if trip.day != fresh.day {
        return Err(stale(
            &format!("it was for {}, and it is now {now}", Moment::dawn(trip.day)),
            fresh,
            Lens::Own,
        ));
    }
    let quote = plan.quote()?;
    if quote.time_to_arrival().0 != quoted_minutes {
        let lens = if cx.are_known(&[plan.from.id, trip.to]).await? {
            Lens::Preview
        } else {
            Lens::Own
        };
        return Err(stale(
            &format!("by the ship's charts the trip now takes {}", quote.time()),
            fresh,
            lens,
        ));
    }
    if quote.time_to_arrival() > Minutes::from_days(limits::VOYAGE_DAYS)
        || now + quote.time_to_arrival() > Moment::END
    {
        invalid!(
            "A voyage can last up to {}, and must end by {}.",
            text::count(limits::VOYAGE_DAYS, "day"),
            Moment::END
        );
    }
    let from = ship.voyage().map_or(plan.from.id, |voyage| voyage.from);
    let legs = quote.legs.iter().map(|(leg, _)| *leg).collect();
    let voyage = Voyage {
        from,
        to: trip.to,
        method: trip.pace.method,
        departure: now,
        redirected: plan.is_in_open_space(),
        legs,
    };
    cx.db.cancel_encounters(ship.id).await?;
    let to = plan.to.body().title();
    let news = if quote.time() == Minutes(0) {
        ship.berth = Berth::At(trip.to);
        format!("{} stays at {to} after all.", ship.name)
    } else {
        let news = announce(&ship, &voyage, &plan, &quote);
        ship.berth = Berth::UnderWay(voyage);
        news
    };
    cx.db.put_record(&Record::Ship(ship.clone())).await?;
    roll_encounters(cx, &ship).await?;
    let is_secret = !cx.are_known(&ship.places()).await?;
    let about: Vec<_> = (!plan.is_in_open_space())
        .then_some(plan.from.id)
        .into_iter()
        .chain([trip.to])
        .collect();
    cx.log_as(&news, &about, Some(ship.id), is_secret).await?;
    let card = Card::new("Under way", [Block::plain(&news)]);
    let buttons = [
        Link::see("Ship", View::Ship(Some(ship.id))),
        Link::new("Advance (GM)", Request::Onward(now)),
    ];
    cx.conclude(
        &format!("the voyage of {} to {to}", ship.name),
        &ship.places(),
        &card.with(buttons),
    )
    .await
}

/// What the table is told as a voyage begins.
fn announce(ship: &Ship, voyage: &Voyage, plan: &Plan, quote: &Quote) -> String {
    let start = if voyage.redirected {
        "changes course".to_owned()
    } else {
        format!("sets sail from {}", plan.from.body().title())
    };
    let wait = match Minutes(quote.time_to_arrival().0 - quote.time().0) {
        Minutes(..=0) => String::new(),
        wait => format!(" after a wait of {wait} for the launch day"),
    };
    let crosses = |leg: &Leg| matches!(leg.course, Course::Flow { from, to, .. } if from != to);
    let caveat = if !ship.locator && voyage.legs.iter().any(crosses) {
        " With no locator, it may come out of the Flow at any sphere."
    } else {
        ""
    };
    let to = plan.to.body().title();
    format!(
        "{} {start} for {to}: {}{wait}, due on {}.{caveat}",
        ship.name,
        quote.time(),
        voyage.arrival()
    )
}

/// The ship that the trip is for. If the campaign has none, this is the party's first.
async fn choose_ship(
    cx: &mut Context<'_>,
    plan: &Plan,
    trip: Trip,
    minutes: i64,
    picked: Option<Id>,
) -> Result<Ship> {
    let (viewer, now) = (cx.viewer(), cx.db.campaign.clock);
    let fleet = cx.db.ships(viewer).await?;
    let Some(first) = fleet.first() else {
        return Ok(Ship {
            id: cx.new_id(),
            name: PARTY_SHIP.to_owned(),
            locator: true,
            berth: Berth::At(plan.from.id),
        });
    };
    let named = picked.or(plan.ship.as_ref().map(|ship| ship.id));
    let candidates = || {
        fleet
            .iter()
            .filter(|ship| named.is_none_or(|id| ship.id == id))
    };
    let is_bound = |voyage: &Voyage| {
        voyage.to == trip.to
            && (plan.ship.is_some() && voyage.departure == now || voyage.from.0 == trip.from)
    };
    // Without this, a second press would send the next ship in port after the first.
    let has_just_left =
        |voyage: &Voyage| is_bound(voyage) && (named.is_some() || voyage.departure == now);
    let in_port: Vec<_> = candidates()
        .filter(|ship| plan.ship.is_some() || ship.berth == Berth::At(PlaceId(trip.from)))
        .collect();
    let sailed = candidates().find(|ship| {
        ship.voyage().is_some_and(|voyage| {
            if in_port.is_empty() {
                is_bound(voyage)
            } else {
                has_just_left(voyage)
            }
        })
    });
    let pick = |ship: &&Ship| Link::new(&ship.name, Request::Sail(trip, minutes, Some(ship.id)));
    match (sailed, &in_port[..]) {
        (Some(ship), _) => {
            let card = Card::notice(&format!(
                "{} is already under way to {}.",
                ship.name,
                plan.to.body().title()
            ));
            Err(card
                .with([Link::see("Ship", View::Ship(Some(ship.id)))])
                .with(in_port.iter().filter(|other| other.id != ship.id).map(pick))
                .into())
        }
        (None, [only]) => Ok((*only).clone()),
        (None, [_, ..]) => Err(Card::notice("Which ship sails?")
            .with(in_port.iter().map(pick))
            .into()),
        (None, []) => {
            let ship = candidates().next().unwrap_or(first);
            let position = ship::position(
                ship,
                &cx.systems(ship.places(), viewer).await?,
                now,
                cx.db.campaign.settings.units,
            );
            let method = if ship.voyage().is_some() {
                trip.pace.method.for_open_space()
            } else {
                trip.pace.method
            };
            let fresh = Trip {
                from: ship.id,
                day: now.day(),
                pace: Pace {
                    method,
                    ..trip.pace
                },
                ..trip
            };
            Err(stale(
                &format!(
                    "it starts from {}, but {} is {position}",
                    plan.origin(),
                    ship.name
                ),
                fresh,
                Lens::Own,
            ))
        }
    }
}

/// Rolls a voyage's encounters, once, with the campaign's secret key and all that the GM knows.
async fn roll_encounters(cx: &mut Context<'_>, ship: &Ship) -> Result<()> {
    let Some(voyage) = ship.voyage().cloned() else {
        return Ok(());
    };
    let systems = cx.systems(ship.places(), Viewer::Referee).await?;
    let salt = |id| {
        systems
            .iter()
            .find_map(|system| Some(system.body(id)?.salt.0))
    };
    let ends: Vec<_> = [voyage.from, voyage.to]
        .into_iter()
        .filter_map(salt)
        .collect();
    let key = Key::new(&format!(
        "{} voyage {} {} {ends:?}",
        cx.db.campaign.secret, ship.name, voyage.departure.0
    ));
    let roll = move || {
        let whole: Vec<_> = systems.iter().map(|system| system.root().system).collect();
        travel::roll_encounters(&voyage, &whole, &mut Dice::new(key))
    };
    for (when, text) in cx.db.compute(roll).await? {
        let encounter = Encounter {
            id: cx.new_id(),
            text,
            when: Some(when),
            at: None,
            ship: Some(ship.id),
        };
        cx.db.put_record(&Record::Encounter(encounter)).await?;
    }
    Ok(())
}
