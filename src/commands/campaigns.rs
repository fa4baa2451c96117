//! `/gm campaign`, `/gm config`, `/gm erase` and `/privacy`.

use super::{Answer, Context, Result};
use crate::{
    access::Home,
    campaign::Settings,
    model::{Id, invalid, limits, text},
    reply::Audience,
    request::{Config, Danger, ExportView, Format, Request},
    views::{Block, Card, Link, amount, help},
};

pub async fn campaign(cx: &mut Context<'_>, typed: Option<&str>) -> Result<Answer> {
    let Some(name) = typed.map(text::name).transpose()? else {
        let (all, here) = (cx.db.campaigns(cx.actor).await?, &cx.db.campaign.name);
        let line =
            |name: &String| Block::headed(name, if name == here { " · this channel" } else { "" });
        let list = all.iter().map(|campaign| line(&campaign.name));
        let card = Card {
            footer: "Bind this channel with /gm campaign name:".to_owned(),
            ..Card::new("Campaigns", list)
        };
        return Ok(Answer::new(Audience::Private, &card));
    };
    cx.begin().await?;
    let all = cx.db.campaigns(cx.actor).await?;
    let (target, news) = match all
        .iter()
        .find(|campaign| text::fold(&campaign.name) == text::fold(&name))
    {
        Some(known) if known.name == cx.db.campaign.name => {
            invalid!("This channel plays {} already.", known.name)
        }
        Some(known) if cx.actor.gm(known.gm_role).is_none() => {
            invalid!("You are not a GM of {}.", known.name)
        }
        Some(known) => (
            known.clone(),
            format!("This channel and its threads now play {}.", known.name),
        ),
        None if all.len() >= limits::CAMPAIGNS => {
            invalid!(
                "A server can have {}. /gm erase makes room.",
                text::count(limits::CAMPAIGNS, "campaign")
            )
        }
        None => (
            cx.db.new_campaign(name.clone()),
            format!("This channel and its threads now play a new campaign, {name}."),
        ),
    };
    let random = cx.randoms();
    cx.db.bind(cx.actor, target, random).await?;
    cx.conclude(
        &format!("moving a channel to the campaign {name}"),
        &[],
        &Card::notice(&news),
    )
    .await
}

pub async fn config(cx: &mut Context<'_>, options: &Config) -> Result<Answer> {
    if *options != Config::default() {
        cx.begin().await?;
        let (old, old_role) = (cx.db.campaign.settings, cx.db.campaign.gm_role);
        let role = match (options.role, cx.actor.home) {
            (None, _) => old_role,
            // A server's id is also the id of its @everyone role.
            (Some(role), Home::Server(server)) => Some(role).filter(|&role| role != server),
            (Some(_), _) => invalid!("Only a server has roles. Here you are the GM."),
        };
        let settings = Settings {
            rules: options.rules.unwrap_or(old.rules),
            method: options.method.unwrap_or(old.method),
            light_years_per_day: options.speed.unwrap_or(old.light_years_per_day),
            units: options.units.unwrap_or(old.units),
            rolling: options.rolling.unwrap_or(old.rolling),
        };
        if (settings, role) != (old, old_role) {
            cx.db.configure(settings, role).await?;
        }
        cx.commit("a change of settings", &[]).await?;
    }
    let campaign = &cx.db.campaign;
    let mut role = Block::headed("role", ": none, so only members with Manage Server are GMs");
    if let Some(id) = campaign.gm_role {
        role = Block::headed("role", ": ");
        role.paragraph.spans.push(crate::reply::Span::Role(id));
    }
    let settings = campaign.settings;
    let lines = [
        ("rules", settings.rules.to_string()),
        ("method", settings.method.to_string()),
        (
            "speed",
            format!(
                "{} a day",
                amount(settings.light_years_per_day, "light year")
            ),
        ),
        ("units", settings.units.to_string()),
        ("rolling", settings.rolling.to_string()),
    ];
    let blocks = [role]
        .into_iter()
        .chain(lines.map(|(name, value)| Block::headed(name, &format!(": {value}"))));
    Ok(Answer::new(
        Audience::Private,
        &Card::new(format!("Settings of {}", campaign.name), blocks),
    ))
}

pub fn ask_erase(cx: &Context<'_>) -> Result<Answer> {
    let campaign = &cx.db.campaign;
    if !campaign.is_saved() {
        invalid!("This campaign has nothing in it to erase.");
    }
    let question = format!(
        "Erase the campaign {} for good, with all its systems, notes and log? This cannot be undone. Export it first if you may want it back.",
        campaign.name
    );
    let export = Request::Export {
        format: Some(Format::Json),
        view: Some(ExportView::Gm),
        what: None,
    };
    let choices = [
        Link::new("Export first", export),
        Link::new("Erase", Request::Confirm(Danger::Erase(campaign.token))).dangerous(),
    ];
    Ok(Answer::new(
        Audience::Private,
        &Card::notice(&question).with(choices),
    ))
}

pub async fn erase(cx: &mut Context<'_>, token: Id) -> Result<Answer> {
    cx.begin().await?;
    if cx.db.campaign.token != token {
        invalid!("That button was for another campaign, or for one that is already erased.");
    }
    cx.db.erase().await?;
    cx.db.commit().await?;
    cx.wipe().await?;
    Ok(Answer::private(&format!(
        "The campaign {} is erased.",
        cx.db.campaign.name
    )))
}

pub fn privacy(forget: bool) -> Answer {
    let question = "Remove your id and name from every campaign, and delete the campaigns of your direct messages? This cannot be undone.";
    let confirm = Link::new("Forget me", Request::Confirm(Danger::Forget)).dangerous();
    Answer::new(
        Audience::Private,
        &if forget {
            Card::notice(question).with([confirm])
        } else {
            help::privacy()
        },
    )
}

pub async fn forget(cx: &mut Context<'_>) -> Result<Answer> {
    cx.db.release();
    cx.app.store.forget(cx.actor.user).await?;
    cx.wipe().await?;
    Ok(Answer::private(
        "You are forgotten. What you added to shared campaigns stays there, unsigned.",
    ))
}
