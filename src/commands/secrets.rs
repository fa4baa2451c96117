//! `/gm reveal` and `/gm hide`.

use super::{Answer, Context, Result};
use crate::{
    access::{self, Viewer},
    model::{Level, invalid},
    reply::Audience,
    request::{Lens, RevealLevel, View},
    store::Order,
};

pub async fn reveal(
    cx: &mut Context<'_>,
    what: &str,
    level: Option<RevealLevel>,
) -> Result<Answer> {
    let level = if level == Some(RevealLevel::Detected) {
        Level::Detected
    } else {
        Level::Surveyed
    };
    cx.begin().await?;
    let found = cx.resolve(what).await?;
    let (id, mut system) = (found.id, cx.system_to_edit(found.id).await?);

    access::reveal(&mut system, id, level, false);
    cx.db.put_system(system, Order::AsKnown).await?;
    if !cx.db.is_change_visible() {
        invalid!("{} is {level} already.", found.body().title());
    }
    let title = cx.by_id(id, Viewer::Players).await?.body().title();
    if level >= found.body().disclosure.level {
        cx.log(
            &format!(
                "{} {title}.",
                crate::model::text::capitalise(&level.to_string())
            ),
            &[id],
            None,
        )
        .await?;
    }
    match cx.commit(&format!("the reveal of {title}"), &[id]).await? {
        Audience::Public => cx.see(&View::Place(id), 0, Lens::Share).await,
        _ => {
            cx.show_after(
                Some(&format!("Revealed. Players know it as {title}.")),
                View::Place(id),
                true,
            )
            .await
        }
    }
}

pub async fn hide(cx: &mut Context<'_>, what: &str) -> Result<Answer> {
    cx.begin().await?;
    let found = cx.resolve(what).await?;
    let (body, mut system) = (found.body(), cx.system_to_edit(found.id).await?);
    if !body.is_known() && (body.is_root() || body.disclosure.withheld) {
        invalid!("{} is hidden already.", body.title());
    }

    access::hide(&mut system, body.id)?;
    cx.db.put_system(system, Order::Unchanged).await?;
    cx.commit(&format!("hiding {}", body.title()), &[body.id])
        .await?;
    let alone = if body.is_root() {
        ""
    } else {
        " Revealing its system will leave it hidden."
    };
    Ok(Answer::private(&format!(
        "{} is hidden, with its notes and its lines in the log.{alone} Cards already posted stay as they are.",
        body.title()
    )))
}
