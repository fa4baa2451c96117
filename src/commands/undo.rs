//! `/undo`.

use super::{Answer, Context, Result};
use crate::{
    model::{Id, invalid, limits, text},
    reply::Audience,
    request::Request,
    store::{self, Breach, PastChange, Undone},
    views::{self, Card, Link},
};

pub async fn undo(cx: &mut Context<'_>) -> Result<Answer> {
    cx.begin().await?;
    let own = cx
        .db
        .last_change(cx.db.campaign.member, None, cx.unix_time)
        .await?;
    let latest = match cx.gm() {
        Some(_) => cx.db.last_change(None, None, cx.unix_time).await?,
        None => None,
    };
    match (own, latest) {
        (Some(own), Some(latest)) if own.id != latest.id => Err(choice(&own, &latest).into()),
        (Some(change), _) | (_, Some(change)) => take_back(cx, &change).await,
        (None, None) => invalid!(
            "You have no change to undo. Changes can be undone for {}.",
            text::count(limits::UNDO_DAYS, "day")
        ),
    }
}

fn choice(own: &PastChange, latest: &PastChange) -> Card {
    let author = latest.author_name.as_deref().unwrap_or("someone else");
    let question = format!(
        "The latest change is {}, by {author}. Your own latest is {}. Which shall I undo?",
        latest.summary, own.summary
    );
    Card::notice(&question).with([
        Link::new("Undo theirs", Request::Revert(latest.id)),
        Link::new("Undo mine", Request::Revert(own.id)),
    ])
}

pub async fn revert(cx: &mut Context<'_>, id: Id) -> Result<Answer> {
    cx.begin().await?;
    let author = if cx.gm().is_some() {
        None
    } else {
        cx.db.campaign.member
    };
    match cx.db.last_change(author, Some(id), cx.unix_time).await? {
        Some(change) => take_back(cx, &change).await,
        None => invalid!("That change is no longer there to undo."),
    }
}

async fn take_back(cx: &mut Context<'_>, change: &PastChange) -> Result<Answer> {
    let outcome = match cx.db.undo(change).await {
        Err(store::Error::Refused(Breach::NameTaken { name, holder, .. })) => invalid!(
            "That cannot be undone while {} means {holder}. Rename that first.",
            text::quote(&name)
        ),
        outcome => outcome?,
    };
    cx.db.commit().await?;
    let is_gm = cx.gm().is_some();
    let summary = if change.is_quiet && !is_gm {
        "your last change"
    } else {
        &change.summary
    };
    let news = format!(
        "Undone: {summary}.{}",
        views::journal::moved(cx.db.moved_systems())
    );
    if outcome == Undone::ByHiding && is_gm {
        return Ok(Answer::private(&format!(
            "{news} Secrets depend on it, so it is hidden instead of gone."
        )));
    }
    let audience = if change.is_quiet {
        Audience::Private
    } else {
        Audience::Public
    };
    Ok(Answer::new(audience, &Card::notice(&news)))
}
