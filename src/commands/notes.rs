//! Writing, editing and removing notes.

use super::{Answer, Context, Result, resolve::gone};
use crate::{
    access::{Gm, Viewer},
    campaign::{Note, Record},
    model::{Id, PlaceId, invalid, text},
    request::{FormKind, Request, View},
    store::{Filter, RecordKind},
    views::{self, Block, Card, Link},
};

pub async fn note(cx: &mut Context<'_>, on: &str, typed: &str, secret: bool) -> Result<Answer> {
    if secret && cx.gm().is_none() {
        invalid!("Only a GM can write a secret note. Leave secret out.");
    }
    let text = text::prose(typed)?;
    cx.begin().await?;
    let found = cx.resolve(on).await?;
    let (body, viewer) = (found.body(), cx.viewer());
    let signed = cx
        .db
        .records(RecordKind::Note, Filter::At(body.id.0), viewer)
        .await?;
    let alike = || {
        signed
            .iter()
            .filter_map(|it| {
                if let Record::Note(note) = &it.record {
                    Some(note)
                } else {
                    None
                }
            })
            .filter(|note| note.secret == secret)
    };
    if alike().any(|note| note.text == text) {
        invalid!("{} has that note already.", body.title());
    }
    let (id, kind) = (cx.new_id(), if secret { "secret note" } else { "note" });
    let card = Card::new(
        format!("{} on {}", text::capitalise(kind), body.title()),
        [Block::quoted(&text)],
    )
    .with(edit_links(id))
    .with([Link::to(body)]);
    cx.db
        .put_record(&Record::Note(Note {
            id,
            on: body.id,
            text,
            secret,
            stamp: cx.stamp(),
        }))
        .await?;
    cx.conclude(&format!("a {kind} on {}", body.title()), &[body.id], &card)
        .await
}

fn edit_links(id: Id) -> [Link; 2] {
    [
        Link::new("Edit", Request::Open(FormKind::Edit(id))),
        Link::new("Remove", Request::Remove(id)).dangerous(),
    ]
}

pub async fn keep_hook(
    cx: &mut Context<'_>,
    place: PlaceId,
    index: usize,
    gm: Gm,
) -> Result<Answer> {
    let found = cx.by_id(place, Viewer::Gm(gm)).await?;
    let hook = views::hooks(found.body(), &cx.db.campaign.secret, gm)
        .into_iter()
        .nth(index)
        .ok_or_else(gone)?;
    note(cx, &place.reference(), &hook, true).await
}

/// A note that the actor wrote, or for a GM, any note or encounter.
pub async fn editable(cx: &mut Context<'_>, id: Id) -> Result<Record> {
    let record = cx
        .db
        .record(id, cx.viewer())
        .await?
        .ok_or_else(gone)?
        .record;
    match &record {
        Record::Note(note)
            if cx.gm().is_none()
                && (note.stamp.author.is_none() || note.stamp.author != cx.db.campaign.member) =>
        {
            invalid!("Only its author or a GM can change that note.")
        }
        Record::Note(_) | Record::Encounter(_) => Ok(record),
        _ => Err(gone()),
    }
}

pub fn text_of(record: &mut Record) -> Result<&mut String> {
    match record {
        Record::Note(Note { text, .. })
        | Record::Encounter(crate::campaign::Encounter { text, .. }) => Ok(text),
        _ => Err(gone()),
    }
}

/// Rewrites a note or an encounter, or with no text, removes it.
pub async fn edit(cx: &mut Context<'_>, id: Id, typed: Option<&str>) -> Result<Answer> {
    let text = typed.map(text::prose).transpose()?;
    cx.begin().await?;
    let mut record = editable(cx, id).await?;
    let (what, view) = if let Record::Note(_) = record {
        ("note", View::Note(id))
    } else {
        ("encounter", View::Encounter(id))
    };
    let Some(text) = text else {
        cx.db.delete_record(id).await?;
        cx.commit(&format!("the removal of {}", text::article(what)), &[])
            .await?;
        return Ok(Answer::private(&format!(
            "The {what} is gone. /undo brings it back."
        )));
    };
    *text_of(&mut record)? = text;
    cx.db.put_record(&record).await?;
    cx.commit(&format!("an edit of {}", text::article(what)), &[])
        .await?;
    cx.show(view, true).await
}
