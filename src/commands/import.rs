//! `/gm import`.

use std::collections::HashMap;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Answer, Context, Result};
use crate::{
    access::{Chart, Viewer},
    archive::{self, Archive},
    model::{Berth, Minutes, Moment, PlaceId, Record, Route, System, invalid, limits, text},
    reply::Audience,
    request::Upload,
    store::{Order, RecordKind},
    views::Sheet,
};

/// For each place that a record points at, whether it is known and its title.
type Bearings = HashMap<PlaceId, (bool, String)>;

pub async fn import(cx: &mut Context<'_>, file: &Upload) -> Result<Answer> {
    let Some(fetch) = &file.0 else {
        invalid!("Attach the export as the file option.")
    };

    cx.db.release();
    let bytes = fetch().await?;
    let _turn = cx.app.bulk.acquire().await;
    let mut rng = ChaCha8Rng::seed_from_u64(cx.random());
    let read = tokio::task::spawn_blocking(move || {
        let mut archive = archive::read(&bytes)?;
        archive.scramble(|| rng.next_u64());
        Ok::<_, crate::model::Invalid>((bearings(&archive), archive))
    });
    let (bearings, archive) = read.await??;
    cx.begin().await?;
    check_room(cx, &archive, &bearings).await?;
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
    write(cx, archive).await?;
    Ok(Answer::new(Audience::Private, &Sheet::notice(&news)))
}

fn bearings(archive: &Archive) -> Bearings {
    let mut bearings: Bearings = archive
        .records
        .iter()
        .flat_map(Record::places)
        .map(|id| (id, Default::default()))
        .collect();
    for system in &archive.systems {
        let is_mentioned = system
            .places
            .iter()
            .any(|place| bearings.contains_key(&place.id));
        for body in is_mentioned
            .then(|| Chart::new(system.clone(), Viewer::Referee))
            .flatten()
            .iter()
            .flat_map(|chart| chart.bodies())
        {
            bearings
                .entry(body.id)
                .and_modify(|bearing| *bearing = (body.is_known(), body.title()));
        }
    }
    bearings
}

fn is_known(record: &Record, bearings: &Bearings) -> bool {
    record.is_known(|id| bearings.get(&id).is_some_and(|bearing| bearing.0))
}

async fn check_room(cx: &mut Context<'_>, archive: &Archive, bearings: &Bearings) -> Result<()> {
    let names: Vec<_> = archive.systems.iter().map(System::name).collect();
    let fleet = cx.db.ships(cx.viewer()).await?;
    let is_namesake = |record: &&Record| matches!(record, Record::Ship(ship) if fleet.iter().any(|own| text::fold(&own.name) == text::fold(&ship.name)));
    let ship = archive.records.iter().find(is_namesake).and_then(|record| {
        if let Record::Ship(ship) = record {
            Some(ship.name.clone())
        } else {
            None
        }
    });
    if let Some(name) = cx.db.first_clash(&names, cx.viewer()).await?.or(ship) {
        invalid!(
            "This campaign already has {}, and an import never overwrites. Rename it, or import into a new campaign made with /gm campaign. Nothing was changed.",
            text::quote(&name)
        );
    }
    for known in [true, false] {
        cx.check_room(
            known,
            archive
                .systems
                .iter()
                .filter(|system| system.root().is_known() == known)
                .count(),
        )
        .await?;
        for (kind, most) in [
            (RecordKind::Note, limits::NOTES),
            (RecordKind::Ship, limits::SHIPS),
            (RecordKind::Route, limits::ROUTES),
        ] {
            let more = archive
                .records
                .iter()
                .filter(|record| {
                    RecordKind::of(record) == kind && is_known(record, bearings) == known
                })
                .count();
            if more > 0 && cx.db.count_records(kind, known).await? + more > most {
                invalid!(
                    "A campaign can hold {}, and that would be more. Nothing was changed.",
                    text::count(most, &kind.to_string())
                );
            }
        }
    }
    Ok(())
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

async fn write(cx: &mut Context<'_>, mut archive: Archive) -> Result<()> {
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
    cx.db.add_members(&archive.members).await?;
    cx.commit("an import", &[]).await.map(drop)
}
