//! `/gm encounter`, and the encounters to come.

use super::{Answer, Context, Result, resolve::gone};
use crate::{
    access::{Gm, Viewer},
    model::{Encounter, Id, Moment, Record, invalid, text},
    request::View,
    store::{Filter, RecordKind},
    views::{Sheet, ship},
};

/// Every encounter that has not happened, the soonest first.
pub async fn coming(cx: &mut Context<'_>) -> Result<Vec<Encounter>> {
    let mut records = cx
        .db
        .records(RecordKind::Planted, Filter::All, Viewer::Referee)
        .await?;
    records.extend(
        cx.db
            .records(RecordKind::Rolled, Filter::All, Viewer::Referee)
            .await?,
    );
    let mut all: Vec<_> = records
        .into_iter()
        .filter_map(|it| {
            if let Record::Encounter(it) = it.record {
                Some(it)
            } else {
                None
            }
        })
        .collect();
    all.sort_by_key(|encounter| (encounter.at.is_some(), encounter.when));
    Ok(all)
}

/// Drops what was rolled for a voyage that will not now be finished.
pub async fn cancel_for(cx: &mut Context<'_>, ship: Id) -> Result<()> {
    for encounter in coming(cx)
        .await?
        .into_iter()
        .filter(|encounter| encounter.ship == Some(ship))
    {
        cx.db.delete_record(encounter.id).await?;
    }
    Ok(())
}

pub async fn plant(
    cx: &mut Context<'_>,
    typed: Option<&str>,
    at: Option<&str>,
    day: Option<i64>,
) -> Result<Answer> {
    let text = match (typed, at.is_some() || day.is_some()) {
        (None, false) => return cx.show(View::Encounters, true).await,
        (Some(typed), true) => text::prose(typed)?,
        _ => {
            invalid!("To plant an encounter, give its text, and a place with at or a day with day.")
        }
    };
    cx.begin().await?;
    if day.is_some_and(|day| day < cx.today()) {
        invalid!(
            "That day has passed. Give one from {} to {}.",
            Moment::dawn(cx.today()),
            Moment::END
        );
    }
    let (at, id) = (
        cx.resolve_if_given(at).await?.map(|found| found.id),
        cx.new_id(),
    );
    let when = day.map(|day| Moment::dawn(day).max(cx.db.campaign.clock));
    cx.db
        .put_record(&Record::Encounter(Encounter {
            id,
            text,
            when,
            at,
            ship: None,
        }))
        .await?;
    cx.commit("the planting of an encounter", &[]).await?;
    cx.show_after(
        Some("Planted, in place of any random encounter on its day."),
        View::Encounter(id),
        true,
    )
    .await
}

/// The list of encounters to come, or one of them.
pub async fn sheet(cx: &mut Context<'_>, only: Option<Id>, gm: Gm) -> Result<Sheet> {
    let (all, viewer) = (coming(cx).await?, Viewer::Gm(gm));
    let ships = cx.db.ships(viewer).await?;
    let places = all
        .iter()
        .filter_map(|encounter| encounter.at)
        .chain(ships.iter().flat_map(crate::model::Ship::places))
        .collect();
    let charts = cx.charts(places, viewer).await?;
    let Some(id) = only else {
        let agenda = super::clock::Agenda {
            ships: &ships,
            encounters: &all,
            charts: &charts,
        };
        let live: Vec<_> = all
            .iter()
            .filter(|encounter| !agenda.is_overridden(encounter))
            .cloned()
            .collect();
        return Ok(ship::encounters(&live, &charts, &ships));
    };
    Ok(ship::encounter(
        all.iter()
            .find(|encounter| encounter.id == id)
            .ok_or_else(gone)?,
        &charts,
        &ships,
    ))
}
