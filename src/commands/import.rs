//! `/gm import`.

use rand_chacha::ChaCha8Rng;

use super::{Answer, Context, Result};
use crate::{
    archive::{self, Archive, Renumbering},
    campaign::{Berth, Record, Route},
    model::{Minutes, Moment, invalid, text},
    request::Upload,
    store::{self, Breach, Db, Order},
    views::journal,
};

pub async fn import(cx: &mut Context<'_>, file: &Upload) -> Result<Answer> {
    let Some(fetch) = &file.0 else {
        invalid!("Attach the export as the file option.")
    };
    cx.db.release();
    let bytes = fetch().await?;
    let turn = cx.app.files.turn(cx.actor.home).await;
    let store = cx.app.store.clone();
    let archive = tokio::task::spawn_blocking(move || archive::read(&bytes, &store)).await??;
    drop(turn);
    let systems = text::count(archive.systems.count(), "system");
    let notes = text::count(archive.notes, "note");
    cx.begin().await?;
    cx.db.waive_limits();
    let rng = cx.fork_rng();
    match write(&mut cx.db, archive, rng).await {
        Err(store::Error::Refused(Breach::NameTaken { name, .. })) => invalid!(
            "This campaign already has {}, and an import never overwrites. Rename it, or import into a new campaign made with /gm campaign. Nothing was changed.",
            text::quote(&name)
        ),
        Err(store::Error::Refused(breach)) => invalid!("{breach} Nothing was changed."),
        written => written?,
    }
    cx.commit("an import", &[]).await?;
    let moved = journal::moved(cx.db.moved_systems());
    Ok(Answer::private(&format!(
        "Imported {systems} and {notes}.{moved} /undo takes it back."
    )))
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
    db: &mut Db,
    archive: Archive,
    rng: ChaCha8Rng,
) -> std::result::Result<(), store::Error> {
    // Only an empty campaign takes on the archive's settings, clock and key.
    if db.is_empty().await? {
        db.configure(archive.settings, db.campaign.gm_role).await?;
        db.set_clock(archive.clock).await?;
        if let Some(secret) = archive.secret {
            db.set_secret(secret).await?;
        }
    }
    let ahead = db.campaign.clock.since(archive.clock);
    let mut ids = Renumbering::random(
        rng,
        archive.mentioned,
        archive.members,
        &db.members().await?,
    );
    for system in archive.systems.read()? {
        let mut system = system?;
        ids.system(&mut system);
        db.put_system(system, Order::AsKnown).await?;
    }
    for record in archive.ships.read()?.chain(archive.records.read()?) {
        if let Some(mut record) = ids.record(record?) {
            shift(&mut record, ahead);
            db.put_record(&record).await?;
        }
    }
    db.add_members(&ids.into_members()).await
}
