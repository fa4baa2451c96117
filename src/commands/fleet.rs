//! `/ship`, `/gm ship` and `/gm route`.

use super::{Answer, Context, Result};
use crate::{
    campaign::{Berth, Record, Route, Ship},
    model::{Moment, invalid, text},
    reply::Audience,
    request::View,
    store::Filter,
    travel::Flow,
    views::Card,
};

/// The ship of that name. `ship` and `here` mean the first.
pub fn find<'a>(fleet: &'a [Ship], typed: &str) -> Option<&'a Ship> {
    let key = text::fold(typed);
    let is_named = |ship: &&Ship| {
        text::fold(&ship.name).trim_start_matches("the ") == key.trim_start_matches("the ")
    };
    fleet.iter().find(is_named).or(fleet
        .first()
        .filter(|_| matches!(key.as_str(), "ship" | "here")))
}

pub async fn ship(cx: &mut Context<'_>, name: Option<&str>, private: bool) -> Result<Answer> {
    let Some(name) = name else {
        return cx.show(View::Ship(None), private).await;
    };
    let fleet = cx.db.ships(cx.viewer()).await?;
    match find(&fleet, name) {
        Some(ship) => cx.show(View::Ship(Some(ship.id)), private).await,
        None if fleet.is_empty() => {
            invalid!("There is no ship yet. Quote a trip with /travel and press Set sail.")
        }
        None => invalid!(
            "There is no ship called {}. The campaign has {}.",
            text::quote(name),
            text::and_list(fleet.iter().map(|ship| &ship.name))
        ),
    }
}

pub async fn place_ship(
    cx: &mut Context<'_>,
    typed: &str,
    at: Option<&str>,
    locator: Option<bool>,
) -> Result<Answer> {
    let name = text::name(typed)?;
    cx.begin().await?;
    let (fleet, at) = (
        cx.db.ships(cx.viewer()).await?,
        cx.resolve_if_given(at).await?,
    );
    let known = fleet
        .iter()
        .find(|ship| text::fold(&ship.name) == text::fold(&name));
    // A new ship with no place given starts beside the first one, or in the latest system.
    let place = match (
        at,
        fleet.iter().find_map(|ship| {
            if let Berth::At(place) = ship.berth {
                Some(place)
            } else {
                None
            }
        }),
    ) {
        (Some(found), _) => Some(found.body().or_primary().id),
        _ if known.is_some() => None,
        (None, Some(beside)) => Some(beside),
        (None, None) => match cx.db.latest_system(crate::access::Viewer::Players).await? {
            Some(system) => Some(
                system
                    .planets()
                    .next()
                    .unwrap_or_else(|| system.primary())
                    .id,
            ),
            None => invalid!(
                "A ship has to be somewhere. Give a place with at, or roll one first with /system."
            ),
        },
    };
    let mut ship = match known {
        Some(ship) => ship.clone(),
        None => Ship {
            id: cx.new_id(),
            name,
            locator: true,
            berth: Berth::Uncharted,
        },
    };
    ship.locator = locator.unwrap_or(ship.locator);
    if let Some(place) = place.filter(|&place| ship.berth != Berth::At(place)) {
        ship.berth = Berth::At(place);
        cx.db.cancel_encounters(ship.id).await?;
        let title = cx.by_id(place, cx.viewer()).await?.body().title();
        cx.log(
            &format!("{} lies at {title}.", ship.name),
            &[place],
            Some(ship.id),
        )
        .await?;
    }
    if known == Some(&ship) {
        cx.db.release();
        return cx
            .show_after(
                Some("Nothing changed. Give at to move it, or locator."),
                View::Ship(Some(ship.id)),
                true,
            )
            .await;
    }
    cx.db.put_record(&Record::Ship(ship.clone())).await?;
    let audience = cx
        .commit(&format!("the placing of {}", ship.name), &ship.places())
        .await?;
    cx.show(View::Ship(Some(ship.id)), audience != Audience::Public)
        .await
}

pub async fn route(
    cx: &mut Context<'_>,
    typed: [&String; 2],
    days: Option<i64>,
    until: Option<i64>,
) -> Result<Answer> {
    cx.begin().await?;
    let (a, b) = (
        cx.resolve(typed[0]).await?.system,
        cx.resolve(typed[1]).await?.system,
    );
    if let Some(open) = [&a, &b].into_iter().find(|system| system.shell().is_none()) {
        invalid!(
            "The Flow joins crystal spheres, and {} has no shell. Trips to it use the speed in /gm config.",
            open.name()
        );
    }
    if a.id() == b.id() {
        invalid!("A route joins two different spheres.");
    }
    let (ends, today) = ([a.id(), b.id()], cx.today());
    let rulings = cx.db.routes(Filter::At(a.id().0), cx.viewer()).await?;
    let old = rulings
        .into_iter()
        .find(|route| route.joins(ends[0], ends[1]));
    let mut route = old.clone().unwrap_or_else(|| Route {
        id: cx.new_id(),
        ends,
        days: None,
        blocked_until: 0,
    });
    match (days, until) {
        (_, Some(until)) if until <= today => {
            cx.db.campaign.clock.check_not_end()?;
            invalid!(
                "until must be a day still to come: from {} on.",
                Moment::dawn(today + 1)
            )
        }
        (Some(1..), Some(_)) => {
            invalid!("until goes with days:0, which blocks the route. Set its length separately.")
        }
        (Some(0), until) | (None, until @ Some(_)) => {
            route.blocked_until = until.unwrap_or(Route::FOR_GOOD);
        }
        (Some(days), _) => (route.days, route.blocked_until) = (Some(days), 0),
        (None, None) => {}
    }
    let length = text::count(
        route
            .days
            .unwrap_or_else(|| Flow::rolled_days(a.root().salt, b.root().salt)),
        "day",
    );
    let state = match route.blocked_until {
        Route::FOR_GOOD => "is blocked".to_owned(),
        day if day > today => format!(
            "is blocked until {}, and then takes {length}",
            Moment::dawn(day)
        ),
        _ => format!("takes {length}"),
    };
    let news = format!("The Flow between {} and {} {state}.", a.name(), b.name());
    if days.is_none() && until.is_none() {
        return Ok(Answer::private(&news));
    }
    cx.typed_plans = until.is_some();
    cx.db.put_record(&Record::Route(route)).await?;
    cx.conclude(
        &format!("a ruling on the Flow between {} and {}", a.name(), b.name()),
        &ends,
        &Card::notice(&news),
    )
    .await
}
