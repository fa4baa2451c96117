//! `/name`.

use super::{Answer, Context, Result};
use crate::{
    model::text,
    store::Order,
    views::{Card, Link},
};

pub async fn name(cx: &mut Context<'_>, what: &str, typed: &str) -> Result<Answer> {
    let name = text::name(typed)?;
    cx.begin().await?;
    let found = cx.resolve(what).await?;
    let body = found.body();
    if body.label.name.as_ref() == Some(&name) {
        return Ok(Answer::private(&format!(
            "{} has that name already.",
            body.title()
        )));
    }

    let mut system = cx.system_to_edit(body.id).await?;
    let old = system
        .place_mut(body.id)
        .and_then(|place| place.label.rename(name.clone(), body.is_known()));
    cx.db.put_system(system, Order::Unchanged).await?;
    let news = match old {
        Some(old) if body.is_root() => {
            format!(
                "{old} is now called {name}, in all its designations. The old name still works."
            )
        }
        Some(old) => format!(
            "{} is now called {name}, in place of {old}, which still works.",
            body.designation()
        ),
        None => format!("{} is now called {name}.", body.designation()),
    };
    cx.log(
        &format!("Named {} {}.", body.title(), text::quote(&name)),
        &[body.id],
        None,
    )
    .await?;
    let open = Link::see(&name, crate::request::View::Place(body.id));
    cx.conclude(
        &format!("naming {} {}", body.designation(), text::quote(&name)),
        &[body.id],
        &Card::notice(&news).with([open]),
    )
    .await
}
