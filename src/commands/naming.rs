//! `/name`, and which names may be given.

use super::{Answer, Context, Result, resolve::Match};
use crate::{
    model::{PlaceId, text},
    store::Order,
    views::{Link, Sheet},
};

async fn refuse_clash(
    cx: &mut Context<'_>,
    name: &str,
    clashes: impl Fn(&Match) -> bool,
) -> Result<()> {
    let matches = cx.matches(name, cx.viewer()).await?;
    match matches
        .iter()
        .find(|it| clashes(it))
        .map(|it| it.found.body())
    {
        Some(body) => {
            let text = format!(
                "{} already means {}, and nothing is ever overwritten. Choose another name.",
                text::quote(name),
                body.title()
            );
            Err(Sheet::notice(&text).with([Link::to(body)]).into())
        }
        None => Ok(()),
    }
}

/// A new system or world must have a name that nothing else has or had.
pub async fn check_unused(cx: &mut Context<'_>, name: &str) -> Result<()> {
    refuse_clash(cx, name, |_| true).await
}

/// Places in different systems may share a name, but none may take a designation or a neighbour's name.
pub async fn check_fit_for(cx: &mut Context<'_>, name: &str, place: PlaceId) -> Result<()> {
    refuse_clash(cx, name, |other| match other.found.id {
        _ if other.is_former => false,
        id if id == place => other.is_designation && !place.is_system(),
        id => other.is_designation || id.system() == place.system(),
    })
    .await
}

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
    check_fit_for(cx, &name, body.id).await?;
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
        &Sheet::notice(&news).with([open]),
    )
    .await
}
