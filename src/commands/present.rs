//! Who sees an answer. A public message shows only what players know, whoever asked.

use super::{Answer, Context, Error, Result};
use crate::{
    access::Viewer,
    campaign::Whereabouts,
    model::{invalid, text},
    reply::Audience,
    request::{Lens, Request, View},
    views::{Block, Card, Link, place},
};

pub async fn show_place(cx: &mut Context<'_>, what: Option<&str>, private: bool) -> Result<Answer> {
    if let Some(found) = cx.resolve_if_given(what).await? {
        return cx.show(View::Place(found.id), private).await;
    }
    let (viewer, now) = (cx.viewer(), cx.db.campaign.clock);
    let view = match cx
        .db
        .ships(viewer)
        .await?
        .iter()
        .find_map(|ship| Some((ship.id, ship.whereabouts(now)?)))
    {
        Some((_, Whereabouts::At(place) | Whereabouts::Wildspace { system: place, .. })) => {
            View::Place(place)
        }
        Some((ship, _)) => View::Ship(Some(ship)),
        None => match cx.db.latest_system(viewer).await? {
            Some(visible) => View::Place(visible.id()),
            None => invalid!(
                "There is nothing to show yet. Roll a system with /system, or try /system preset:sol."
            ),
        },
    };
    cx.show(view, private).await
}

pub async fn find(cx: &mut Context<'_>, typed: &str, private: bool) -> Result<Answer> {
    // Quotes and backslashes mean nothing to a search, and would swell a button's id.
    let query = text::line(&typed.replace(['"', '\\'], " "));
    if text::fold(&query).is_empty() {
        invalid!("Give a word to search for, such as a name, or a trait like breathable.");
    }
    cx.show(View::Find(query), private).await
}

impl Context<'_> {
    /// A view through the actor's own eyes, and whether players would see it otherwise.
    async fn own_card(&mut self, view: &View, position: usize) -> Result<(Card, bool)> {
        let card = self.card(view, position, self.viewer()).await?;
        if !self.db.saw_secret || self.gm().is_none() || view.is_for_gms() {
            return Ok((card, view.is_for_gms()));
        }
        match self.card(view, position, Viewer::Players).await {
            Ok(theirs) if theirs == card => Ok((card, false)),
            Ok(_) | Err(Error::Refused(_)) => Ok((card, true)),
            Err(fault) => Err(fault),
        }
    }

    pub async fn show(&mut self, view: View, private: bool) -> Result<Answer> {
        self.show_after(None, view, private).await
    }

    /// Answers a command with a view, under a line that says what was just done.
    pub async fn show_after(
        &mut self,
        news: Option<&str>,
        view: View,
        private: bool,
    ) -> Result<Answer> {
        let (mut card, has_secrets) = self.own_card(&view, 0).await?;
        card.blocks
            .splice(0..0, news.map(|news| Block::headed(news, "")));
        if private || has_secrets || self.has_typed_secrets().await? {
            return Ok(privately(card, &view, 0, has_secrets));
        }
        Ok(Answer::page(Audience::Public, card, &view, 0, Lens::Own))
    }

    /// Answers a click.
    pub async fn see(&mut self, view: &View, position: usize, lens: Lens) -> Result<Answer> {
        if lens == Lens::Own {
            let (card, has_secrets) = self.own_card(view, position).await?;
            return Ok(privately(card, view, position, has_secrets));
        }
        let card = match self.card(view, position, Viewer::Players).await {
            Err(Error::Refused(_)) if self.gm().is_some() => {
                return self.nothing_for_players(view).await;
            }
            card => card?,
        };
        if lens == Lens::Share {
            return Ok(Answer::page(
                Audience::Public,
                card,
                view,
                position,
                Lens::Own,
            ));
        }
        let mut page = Answer::page(Audience::Private, card, view, position, lens);
        if let crate::reply::Reply::Message(message) = &mut page.reply {
            let exits = [
                Link::see("GM's view", view.clone()),
                again("Show players", view, position, Lens::Share),
            ];
            message
                .page
                .buttons
                .extend(exits.iter().map(|link| link.control(Lens::Own)));
        }
        Ok(page)
    }

    async fn nothing_for_players(&mut self, view: &View) -> Result<Answer> {
        self.card(view, 0, self.viewer()).await?;
        let mut card = Card::notice("Players see none of this: to them it does not exist.");
        if let View::Place(id) | View::Rolls(id) | View::Map(Some(id), ..) = *view {
            card.buttons.extend(place::reveal_links(
                self.by_id(id, self.viewer()).await?.body(),
            ));
        }
        Ok(Answer::new(
            Audience::Private,
            &card.with([Link::see("GM's view", view.clone())]),
        ))
    }
}

fn again(label: &str, view: &View, position: usize, lens: Lens) -> Link {
    Link::new(label, Request::See(view.clone(), position, lens))
}

fn privately(mut card: Card, view: &View, position: usize, has_secrets: bool) -> Answer {
    match has_secrets {
        _ if view.is_for_gms() => {}
        true => card.buttons.extend([
            again("Players' view", view, 0, Lens::Preview),
            again("Show players", view, 0, Lens::Share),
        ]),
        false => card
            .buttons
            .push(again("Share", view, position, Lens::Share)),
    }
    Answer::page(Audience::Private, card, view, position, Lens::Own)
}
