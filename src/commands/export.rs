//! `/export`.

use super::{Answer, Context, Result};
use crate::{
    access::{Chart, Viewer},
    archive::{self, Archive},
    model::{Berth, PlaceId, Record, Vocabulary, invalid, limits, text},
    reply::{Audience, Reply},
    request::{ExportView, Format},
    store::{Filter, RecordKind, Signed},
    views::Sheet,
};

/// Under both the import limit and the smallest upload limit that Discord has, with room for the wrapping.
const FILE_BYTES: usize = limits::IMPORT_BYTES - (64 << 10);

pub async fn export(
    cx: &mut Context<'_>,
    format: Option<Format>,
    view: Option<ExportView>,
    what: Option<&str>,
) -> Result<Answer> {
    let viewer = match view {
        Some(ExportView::Gm) => Viewer::Gm(cx.require_gm()?),
        Some(ExportView::Players) => Viewer::Players,
        None => cx.viewer(),
    };
    let only = cx
        .resolve_if_given(what)
        .await?
        .map(|found| found.id.system());

    let campaign = cx.db.campaign.clone();
    let mut archive = Archive::new(
        campaign.settings,
        campaign.clock,
        Some(campaign.secret).filter(|secret| viewer.is_gm() && !secret.is_empty()),
    );
    archive.members = cx.db.members().await?;
    archive
        .members
        .iter_mut()
        .filter(|_| !viewer.is_gm())
        .for_each(|member| member.user = None);
    archive.records = records(cx, only, viewer).await?;
    let systems = cx.db.all_systems(only, viewer).await?;
    cx.db.release();
    let packed = tokio::task::spawn_blocking(move || -> Result<_> {
        for system in systems {
            // The GM's export keeps the system as stored, without the numerals that a chart lends to hidden places.
            archive.systems.extend(if viewer.is_gm() {
                Some(system?)
            } else {
                Chart::new(system?, viewer).map(Chart::into_system)
            });
        }
        let count = archive.systems.len();
        if count == 0 && only.is_some() {
            invalid!("Players do not know that system, so their view of it is empty.");
        }
        Ok((
            count,
            match format.unwrap_or(Format::Json) {
                Format::Json => archive::json_files(archive, FILE_BYTES)?,
                Format::Markdown => {
                    archive::markdown_files(archive, &campaign.name, viewer, FILE_BYTES)?
                }
            },
        ))
    });
    let (count, files) = packed.await??;
    let whose = if viewer.is_gm() {
        "the GM's view, with every secret"
    } else {
        "the players' view"
    };
    let parts = if files.len() > 1 {
        format!(", in {}", text::count(files.len(), "part"))
    } else {
        String::new()
    };
    let advice = if format == Some(Format::Markdown) {
        "Unzip it and open the folder in Obsidian."
    } else {
        "/gm import reads it back."
    };
    let mut answer = Answer::new(
        Audience::Private,
        &Sheet::notice(&format!(
            "Exported {} in {whose}{parts}. {advice}",
            text::count(count, "system")
        )),
    );
    if let Reply::Message(message) = &mut answer.reply {
        message.files = files;
    }
    Ok(answer)
}

async fn records(
    cx: &mut Context<'_>,
    only: Option<PlaceId>,
    viewer: Viewer,
) -> Result<Vec<Record>> {
    let is_inside = |id: &PlaceId| only.is_none_or(|system| id.system() == system);
    let ships = cx
        .db
        .ships(viewer)
        .await?
        .into_iter()
        .filter(|ship| ship.berth != Berth::Uncharted);
    let mut records: Vec<_> = ships.map(Record::Ship).collect();
    for &kind in RecordKind::ALL
        .iter()
        .filter(|&&kind| kind != RecordKind::Ship)
    {
        for Signed {
            mut record,
            is_known,
            ..
        } in cx
            .db
            .records(kind, only.map_or(Filter::All, Filter::Within), viewer)
            .await?
        {
            if let Record::Entry(entry) = &mut record {
                // It may be a hidden place, left out of this export, that keeps the entry from the players.
                entry.secret |= !is_known && !entry.about.iter().all(is_inside);
            }
            records.push(record);
        }
    }
    Ok(records)
}
