//! The forms that buttons open.

use super::{
    Answer, Context, Result,
    notes::{editable, text_of},
};
use crate::{
    model::{limits, text},
    reply::{self, Reply},
    request::{FormKind, Request},
};

pub async fn open(cx: &mut Context<'_>, form: FormKind) -> Result<Answer> {
    let viewer = cx.viewer();
    let (title, label, value, most_chars) = match form {
        FormKind::Name(place) => {
            let found = cx.by_id(place, viewer).await?;
            let body = found.body();
            (
                format!("Name {}", body.designation()),
                "Name",
                body.label.name.clone().unwrap_or_default(),
                limits::NAME_CHARS,
            )
        }
        FormKind::Note(place, secret) => {
            secret.then(|| cx.require_gm()).transpose()?;
            let title = format!("Note on {}", cx.by_id(place, viewer).await?.body().title());
            (
                title,
                if secret { "Secret note" } else { "Note" },
                String::new(),
                limits::TEXT_CHARS,
            )
        }
        FormKind::Edit(id) => (
            "Edit".to_owned(),
            "Text",
            text_of(&mut editable(cx, id).await?)?.clone(),
            limits::TEXT_CHARS,
        ),
        FormKind::Redirect(_) => ("Plot a course".to_owned(), "Where to?", String::new(), 100),
    };
    let id = Request::Submit(form, String::new()).id();
    Ok(Reply::Form(reply::Form {
        id,
        title: text::shorten(&title, 45),
        label,
        value,
        most_chars,
    })
    .into())
}
