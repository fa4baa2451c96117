//! `/gm import`.

use std::collections::HashMap;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Answer, Context, Result};
use crate::{
    archive::{self, Archive},
    model::{Berth, Minutes, Moment, Record, Route, invalid, text},
    reply::Audience,
    request::Upload,
    store::{self, Breach, Order},
    views::{Sheet, journal},
};

pub async fn import(cx: &mut Context<'_>, file: &Upload) -> Result<Answer> {
    let Some(fetch) = &file.0 else {
        invalid!("Attach the export as the file option.")
    };

    cx.db.release();
    let bytes = fetch().await?;
    let _turn = cx.app.files.turn(cx.actor.home).await;
    let mut rng = ChaCha8Rng::seed_from_u64(cx.random());
    let read = tokio::task::spawn_blocking(move || {
        let mut archive = archive::read(&bytes)?;
        archive.scramble(|| rng.next_u64());
        Ok::<_, crate::model::Invalid>(archive)
    });
    let archive = read.await??;
    cx.begin().await?;
    cx.db.waive_limits();
    let notes = archive
        .records
        .iter()
        .filter(|record| matches!(record, Record::Note(_)))
        .count();
    let news = format!(
        "Imported {} and {}. /undo takes it back.",
        text::count(archive.systems.len(), "system"),
        text::count(notes, "note")
    );
    match write(cx, archive).await {
        Err(store::Error::Refused(Breach::NameTaken { name, .. })) => invalid!(
            "This campaign already has {}, and an import never overwrites. Rename it, or import into a new campaign made with /gm campaign. Nothing was changed.",
            text::quote(&name)
        ),
        Err(store::Error::Refused(breach)) => invalid!("{breach} Nothing was changed."),
        written => written?,
    }
    cx.commit("an import", &[]).await?;
    let news = news + &journal::moved(cx.db.moved_systems());
    Ok(Answer::new(Audience::Private, &Sheet::notice(&news)))
}

/// Moves what is still to happen onto a clock that is `by` ahead of the archive's.
fn shift(record: &mut Record, by: Minutes) {
    let shifted = |moment: Moment| (moment + by).clamp(Moment(0), Moment::END);
    match record {
        Record::Ship(ship) => {
            if let Berth::UnderWay(voyage) = &mut ship.berth {
                voyage.departure = shifted(voyage.departure);
            }
        }
        Record::Encounter(encounter) => encounter.when = encounter.when.map(shifted),
        Record::Route(route) if (1..Route::FOR_GOOD).contains(&route.blocked_until) => {
            route.blocked_until = shifted(Moment::dawn(route.blocked_until)).day();
        }
        _ => {}
    }
}

async fn write(
    cx: &mut Context<'_>,
    mut archive: Archive,
) -> std::result::Result<(), store::Error> {
    let is_fresh = cx.db.is_empty().await?;
    let present = cx.db.members().await?;
    let mut authors = HashMap::new();
    for member in &archive.members {
        let same = present
            .iter()
            .find(|other| other.user.is_some() && other.user == member.user);
        authors.extend(same.map(|same| (member.id, same.id)));
    }
    let local = |id: &mut Option<_>| *id = id.map(|id| authors.get(&id).copied().unwrap_or(id));
    let by = if is_fresh {
        Minutes(0)
    } else {
        cx.db.campaign.clock.since(archive.clock)
    };
    for mut system in archive.systems {
        system
            .origin
            .iter_mut()
            .for_each(|origin| local(&mut origin.author));
        cx.db.put_system(system, Order::AsKnown).await?;
    }
    for mut record in archive.records {
        record.ids_mut().1.into_iter().for_each(local);
        shift(&mut record, by);
        cx.db.put_record(&record).await?;
    }
    // Only an empty campaign takes on the archive's settings, clock and key.
    if is_fresh {
        cx.db
            .configure(archive.settings, cx.db.campaign.gm_role)
            .await?;
        cx.db.set_clock(archive.clock).await?;
        if let Some(secret) = archive.secret.take() {
            cx.db.set_secret(secret).await?;
        }
    }
    cx.db.add_members(&archive.members).await
}
