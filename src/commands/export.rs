//! `/export`.

use super::{Answer, Context, Result};
use crate::{
    access::Viewer,
    archive::{self, Contents},
    model::{invalid, text},
    reply::Reply,
    request::{ExportView, Format},
};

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
    let format = format.unwrap_or(Format::Json);
    let only = cx
        .resolve_if_given(what)
        .await?
        .map(|found| found.id.system());
    let mut db = cx.db.detach();
    let packing = async move {
        let contents = Contents::of(&mut db, only, viewer).await?;
        let count = contents.systems.len();
        if count == 0 && only.is_some() {
            invalid!("Players do not know that system, so their view of it is empty.");
        }
        let files = match format {
            Format::Json => archive::json_files(&mut db, contents).await?,
            Format::Markdown => Box::pin(archive::markdown_files(&mut db, contents)).await?,
        };
        Result::Ok((count, files))
    };
    let runtime = tokio::runtime::Handle::current();
    let (count, files) = tokio::task::spawn_blocking(move || runtime.block_on(packing)).await??;
    let mut answer = Answer::private(&announce(format, viewer, count, files.len()));
    if let Reply::Message(message) = &mut answer.reply {
        message.files = files;
    }
    Ok(answer)
}

fn announce(format: Format, viewer: Viewer, systems: usize, files: usize) -> String {
    let whose = if viewer.is_gm() {
        "the GM's view, with every secret"
    } else {
        "the players' view"
    };
    let parts = if files > 1 {
        format!(", in {}", text::count(files, "part"))
    } else {
        String::new()
    };
    let advice = match format {
        Format::Json => "/gm import reads it back.",
        Format::Markdown => "Unzip it and open the folder in Obsidian.",
    };
    format!(
        "Exported {} in {whose}{parts}. {advice}",
        text::count(systems, "system")
    )
}
