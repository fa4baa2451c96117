//! `/gm encounter`, and the encounters to come.

use super::{Answer, Context, Result, resolve::gone};
use crate::{
    access::{Gm, Viewer},
    campaign::{Encounter, Record, Ship},
    model::{Id, Moment, invalid, text},
    request::View,
    store::Signed,
    travel::Agenda,
    views::{Card, ship},
};

/// How many rolled encounters are read at a time.
const BATCH: usize = 32;

/// What is to come, with at least the next `rolled` of the voyages' own encounters.
pub async fn agenda(cx: &mut Context<'_>, rolled: usize) -> Result<Agenda> {
    let ships = cx.db.ships(Viewer::Referee).await?;
    let places = ships.iter().flat_map(Ship::places).collect();
    let systems = cx.systems(places, Viewer::Referee).await?;
    let mut agenda = Agenda::new(ships, systems, cx.db.planted_encounters().await?);
    let mut read = 0;
    let mut live = 0;
    while live < rolled {
        let wanted = (rolled - live).max(BATCH);
        let batch = cx.db.rolled_encounters(read, wanted).await?;
        let is_last = batch.len() < wanted;
        read += batch.len();
        live += agenda.add(batch);
        if is_last {
            break;
        }
    }
    Ok(agenda)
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

/// Part of the list of encounters to come.
pub async fn list(cx: &mut Context<'_>, skip: usize, take: usize, gm: Gm) -> Result<Card> {
    let agenda = agenda(cx, skip.saturating_add(take)).await?;
    let live = agenda
        .meetings
        .into_iter()
        .filter(|meeting| !meeting.is_overridden);
    let shown: Vec<_> = live
        .skip(skip)
        .take(take)
        .map(|meeting| meeting.encounter)
        .collect();
    let places = shown.iter().filter_map(|encounter| encounter.at).collect();
    let systems = cx.systems(places, Viewer::Gm(gm)).await?;
    Ok(ship::encounters(&shown, &systems, &agenda.ships))
}

pub async fn card(cx: &mut Context<'_>, id: Id, gm: Gm) -> Result<Card> {
    let viewer = Viewer::Gm(gm);
    let signed = cx.db.record(id, viewer).await?;
    let encounter = signed.and_then(Signed::into_encounter).ok_or_else(gone)?;
    let systems = cx
        .systems(encounter.at.into_iter().collect(), viewer)
        .await?;
    Ok(ship::encounter(
        &encounter,
        &systems,
        &cx.db.ships(viewer).await?,
    ))
}
