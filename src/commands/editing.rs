//! `/gm set`, `/gm reroll` and `/gm add`.

use rand::Rng;

use super::{Answer, Context, Result, flag};
use crate::{
    model::{Kind, Km, Level, Place, invalid, quantity, text},
    reply::Audience,
    request::{NewKind, NewPlace, View},
    rules::{self, Addition},
    store::Order,
};

pub async fn set(cx: &mut Context<'_>, what: &str, field: &str, value: &str) -> Result<Answer> {
    cx.begin().await?;
    let found = cx.resolve(what).await?;
    let has_field = |body: crate::model::Body<'_>| {
        body.fields()
            .iter()
            .any(|it| text::squash(it.name) == text::squash(field))
    };
    // A system's name stands for its primary too: `/gm set what:Sol field:luminosity`.
    let body = Some(found.body().or_primary())
        .filter(|&primary| !has_field(found.body()) && has_field(primary))
        .unwrap_or(found.body());
    // Tried first on the chart, where hidden places have the numerals that a refusal needs.
    (**found.system).clone().set(body.id, field, value)?;
    let mut system = cx.system_to_edit(body.id).await?;
    let name = system.set(body.id, field, value)?;
    let shown = |body: crate::model::Body<'_>| {
        body.fields()
            .into_iter()
            .find(|it| it.name == name)
            .map(|it| it.value)
            .unwrap_or_default()
    };
    let news = format!(
        "Set {name} to {} (it was {}).",
        system.body(body.id).map(shown).unwrap_or_default(),
        shown(body)
    );
    cx.db.put_system(system, Order::Unchanged).await?;
    let is_secret = body.disclosure.level < Level::Surveyed;
    let audience = cx
        .commit(&format!("setting a figure of {}", body.title()), &[body.id])
        .await?;
    cx.show_after(
        Some(&text::shorten(&news, 600)),
        View::Place(body.id),
        is_secret || audience != Audience::Public,
    )
    .await
}

pub async fn reroll(cx: &mut Context<'_>, what: &str) -> Result<Answer> {
    cx.begin().await?;
    let found = cx.resolve(what).await?;
    let (body, mut system) = (found.body(), cx.system_to_edit(found.id).await?);
    let id = body.id;
    let seed = cx.random();
    let reroll = move || rules::reroll(&mut system, id, seed).map(|()| system);
    let system = cx.db.compute(reroll).await??;
    cx.db.put_system(system, Order::Unchanged).await?;
    let audience = cx
        .commit(&format!("the reroll of {}", body.title()), &[body.id])
        .await?;
    let news = if body.kind == Kind::System {
        "Rerolled the system's own figures. Its bodies stay: reroll those one by one."
    } else {
        "Rerolled."
    };
    cx.show_after(
        Some(news),
        View::Place(body.id),
        audience != Audience::Public,
    )
    .await
}

pub async fn add(cx: &mut Context<'_>, options: &NewPlace) -> Result<Answer> {
    let name = options.name.as_deref().map(text::name).transpose()?;
    let orbit = options.orbit.as_deref().map(quantity::length).transpose()?;
    if orbit.is_some_and(|orbit| !(1.0..=Km::from_au(1e6).0).contains(&orbit.0)) {
        invalid!("An orbit must be from 1 km to 1,000,000 AU.");
    }
    cx.begin().await?;
    let found = cx.resolve(&options.to).await?;
    let (to, root) = (found.body(), found.system.root());
    let is_central = to.id == found.system.primary().id && root.kind == Kind::System;
    let (kind, parent) = match (options.kind, to.kind) {
        (NewKind::Moon, Kind::Planet | Kind::Rogue | Kind::Primary) => (Kind::Moon, to),
        (NewKind::Moon, _) => invalid!(
            "A moon goes around a planet or a rogue world, and {} is {}.",
            to.title(),
            text::article(&to.kind.to_string())
        ),
        (NewKind::Station, Kind::Planet | Kind::Moon | Kind::Rogue) => (Kind::Station, to),
        (kind, _) if to.is_hub() || is_central => {
            let kind = [(NewKind::Planet, Kind::Planet), (NewKind::Belt, Kind::Belt)]
                .into_iter()
                .find(|it| it.0 == kind)
                .map_or(Kind::Station, |it| it.1);
            (kind, if is_central { root } else { to })
        }
        (kind, _) => invalid!(
            "A {kind} cannot go around {}. Add it to a system or a star, with an orbit.",
            to.title()
        ),
    };
    let level = if flag(options.hidden) {
        Level::Hidden
    } else {
        parent.disclosure.level
    };
    let mut system = cx.system_to_edit(to.id).await?;
    let addition = Addition {
        parent: parent.id,
        kind,
        orbit,
        size: options.size.clone(),
        level,
    };
    let mut rng = cx.fork_rng();
    let add = move || rules::add(&mut system, &addition, || rng.next_u64()).map(|id| (id, system));
    let (id, mut system) = cx.db.compute(add).await??;

    if let Some(place) = system.place_mut(id) {
        (place.label.name, place.disclosure.withheld) = (name, flag(options.hidden));
    }
    system.number(Place::is_known);
    cx.db.put_system(system, Order::Unchanged).await?;
    let title = cx.by_id(id, cx.viewer()).await?.body().title();
    cx.log(
        &format!(
            "{} {title}.",
            if level == Level::Hidden {
                "Prepared"
            } else {
                "Discovered"
            }
        ),
        &[id],
        None,
    )
    .await?;
    let audience = cx
        .commit(&format!("the addition of {title}"), &[id])
        .await?;
    cx.show(View::Place(id), audience != Audience::Public).await
}
