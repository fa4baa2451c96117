//! `/log`.

use super::{Answer, Context, Result};
use crate::{
    model::{invalid, text},
    request::View,
    views::{Block, Card},
};

pub async fn log(
    cx: &mut Context<'_>,
    about: Option<&str>,
    add: Option<&str>,
    private: bool,
) -> Result<Answer> {
    let Some(text) = add.map(text::prose).transpose()? else {
        let about = cx.resolve_if_given(about).await?;
        return cx
            .show(View::Log(about.map(|found| found.id)), private)
            .await;
    };
    if private && cx.gm().is_none() {
        invalid!(
            "Everyone can read the log, and only a GM can add to it in secret. Leave private out to log this."
        );
    }
    cx.begin().await?;
    let about: Vec<_> = cx
        .resolve_if_given(about)
        .await?
        .into_iter()
        .map(|found| found.id)
        .collect();
    let secret = private || !cx.are_known(&about).await?;
    cx.log_as(&text, &about, None, secret).await?;
    let audience = cx.commit("an entry in the log", &about).await?;
    let title = format!(
        "Logged{} on {}",
        if secret { " in secret" } else { "" },
        cx.db.campaign.clock
    );
    Ok(Answer::new(
        audience,
        &Card::new(title, [Block::quoted(&text)]),
    ))
}
