//! `/gm delete`.

use super::{Answer, Context, Result, resolve::gone};
use crate::{
    access::Viewer,
    campaign::{LogEntry, Record},
    model::{Body, Id, PlaceId, invalid, text},
    reply::Audience,
    request::{Danger, Request},
    store::{Mentions, Order},
    views::{Card, Link},
};

fn confirmation(question: &str, danger: Danger) -> Answer {
    let card = Card::notice(&format!("{question} /undo can bring it back."));
    Answer::new(
        Audience::Private,
        &card.with([Link::new("Delete", Request::Confirm(danger)).dangerous()]),
    )
}

/// Ties a confirmation to the systems that it listed.
fn digest(systems: &[(PlaceId, String)]) -> Id {
    Id(systems.iter().fold(0, |digest, (id, _)| digest ^ id.0.0))
}

pub async fn ask(cx: &mut Context<'_>, what: Option<&str>, by: Option<u64>) -> Result<Answer> {
    match (what, by) {
        (Some(what), None) => {
            let found = cx.resolve(what).await?;
            let family = check_deletable(cx, found.body()).await?;
            let others = if family.len() > 1 {
                format!(
                    ", the {} in or around it,",
                    text::count(family.len() - 1, "place")
                )
            } else {
                String::new()
            };
            Ok(confirmation(
                &format!(
                    "Delete {}{others} and any notes there?",
                    found.body().title()
                ),
                Danger::Delete(found.id),
            ))
        }
        (None, Some(user)) => {
            let member = cx
                .db
                .members()
                .await?
                .into_iter()
                .find(|member| member.user == Some(user.to_string()));
            let systems = cx
                .db
                .rolled_by(
                    member.as_ref().map_or(Id(0), |member| member.id),
                    cx.viewer(),
                )
                .await?;
            let Some(member) = member.filter(|_| !systems.is_empty()) else {
                invalid!("That member has rolled nothing in this campaign.")
            };
            let names = text::shorten(
                &text::and_list(systems.iter().take(40).map(|(_, name)| name)),
                500,
            );
            let question = format!(
                "Delete the {} that {} rolled ({names})?",
                text::count(systems.len(), "system"),
                member.name
            );
            Ok(confirmation(
                &question,
                Danger::DeleteBy(member.id, digest(&systems)),
            ))
        }
        _ => invalid!(
            "Give either what, to delete one place, or by, to delete all that one member rolled."
        ),
    }
}

/// The places that would go with this one, if it can go.
async fn check_deletable(cx: &mut Context<'_>, body: Body<'_>) -> Result<Vec<PlaceId>> {
    if !body.is_root() && body.figures.orbit.is_none() {
        invalid!(
            "{0} cannot do without {1}. Change it with /gm set, or delete {0}.",
            body.system.name(),
            body.designation()
        );
    }
    let family = body.system.family(body.id);
    check_no_ship(cx, |id| family.contains(&id), &body.title()).await?;
    Ok(family)
}

async fn check_no_ship(
    cx: &mut Context<'_>,
    goes: impl Fn(PlaceId) -> bool,
    what: &str,
) -> Result<()> {
    match cx
        .db
        .ships(cx.viewer())
        .await?
        .into_iter()
        .find(|ship| ship.places().into_iter().any(&goes))
    {
        Some(ship) => {
            invalid!(
                "{} is at {what}, or on a voyage that touches it. Move it first with /gm ship.",
                ship.name
            )
        }
        None => Ok(()),
    }
}

/// Removes a place, what circles it, and what is attached to them. The log keeps its lines.
async fn remove(cx: &mut Context<'_>, id: PlaceId) -> Result<()> {
    let mut system = cx.system_to_edit(id).await?;
    let family = system.family(id);
    let is_lost = |place: &PlaceId| place.system() == id || family.contains(place);
    let mut walk = Mentions::within(id);
    while let Some(batch) = cx.db.next_mentions(&mut walk).await? {
        for indexed in batch {
            let lost: Vec<_> = indexed
                .record
                .places()
                .into_iter()
                .filter(is_lost)
                .collect();
            if !lost.is_empty() {
                detach(cx, indexed.record, &lost).await?;
            }
        }
    }
    if id.is_system() {
        return Ok(cx.db.delete_system(id).await?);
    }
    system.remove(id);
    Ok(cx.db.put_system(system, Order::Unchanged).await?)
}

/// Deals with a record whose places are about to go.
async fn detach(cx: &mut Context<'_>, record: Record, lost: &[PlaceId]) -> Result<()> {
    let Record::Entry(entry) = record else {
        return Ok(cx.db.delete_record(record.id()).await?);
    };
    for &place in lost {
        // With the place gone, nothing else would keep this line from the players.
        if !entry.secret && cx.db.is_hidden(place).await? {
            return Ok(cx
                .db
                .put_record(&Record::Entry(LogEntry {
                    secret: true,
                    ..entry
                }))
                .await?);
        }
    }
    Ok(())
}

pub async fn delete_place(cx: &mut Context<'_>, id: PlaceId) -> Result<Answer> {
    cx.begin().await?;
    let found = cx.by_id(id, cx.viewer()).await?;
    let (body, title) = (found.body(), found.body().title());
    check_deletable(cx, body).await?;
    remove(cx, id).await?;
    let about: Vec<_> = (!body.is_root()).then(|| id.system()).into_iter().collect();
    cx.log_as(
        &format!("Struck {title} from the charts."),
        &about,
        None,
        !body.is_known(),
    )
    .await?;
    cx.commit(&format!("the deletion of {title}"), &[]).await?;
    Ok(Answer::private(&format!(
        "Deleted {title}. /undo brings it back."
    )))
}

pub async fn delete_by(cx: &mut Context<'_>, member: Id, listed: Id) -> Result<Answer> {
    cx.begin().await?;
    let systems = cx.db.rolled_by(member, cx.viewer()).await?;
    if systems.is_empty() {
        return Err(gone());
    }
    if digest(&systems) != listed {
        invalid!("What that member rolled has changed since I asked. Run /gm delete again.");
    }
    check_no_ship(
        cx,
        |id| systems.iter().any(|(system, _)| *system == id.system()),
        "one of them",
    )
    .await?;
    let known = cx.db.rolled_by(member, Viewer::Players).await?.len();
    for (id, _) in &systems {
        remove(cx, *id).await?;
    }
    if known > 0 {
        cx.log(
            &format!("Struck {} from the charts.", text::count(known, "system")),
            &[],
            None,
        )
        .await?;
    }
    cx.commit("the deletion of all that one member rolled", &[])
        .await?;
    Ok(Answer::private(&format!(
        "Deleted {}. /undo brings them back.",
        text::count(systems.len(), "system")
    )))
}
