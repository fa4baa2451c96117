//! Who sees an answer. A public message shows only what players know, whoever asked.

use super::{Answer, Context, Error, Result};
use crate::{
    access::Viewer,
    model::{Whereabouts, invalid, text},
    reply::Audience,
    request::{Lens, Request, View},
    views::{Block, Link, Sheet, place},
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
        None => match cx.db.latest_chart(viewer).await? {
            Some(chart) => View::Place(chart.id()),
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
    async fn own_sheet(&mut self, view: &View, position: usize) -> Result<(Sheet, bool)> {
        let sheet = self.sheet(view, position, self.viewer()).await?;
        if !self.db.saw_secret || self.gm().is_none() || view.is_for_gms() {
            return Ok((sheet, view.is_for_gms()));
        }
        match self.sheet(view, position, Viewer::Players).await {
            Ok(theirs) if theirs == sheet => Ok((sheet, false)),
            Ok(_) | Err(Error::Refused(_)) => Ok((sheet, true)),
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
        let (mut sheet, has_secrets) = self.own_sheet(&view, 0).await?;
        sheet
            .blocks
            .splice(0..0, news.map(|news| Block::headed(news, "")));
        if private || has_secrets || self.has_typed_secrets().await? {
            return Ok(privately(sheet, &view, 0, has_secrets));
        }
        Ok(Answer::page(Audience::Public, sheet, &view, 0, Lens::Own))
    }

    /// Answers a click.
    pub async fn see(&mut self, view: &View, position: usize, lens: Lens) -> Result<Answer> {
        if lens == Lens::Own {
            let (sheet, has_secrets) = self.own_sheet(view, position).await?;
            return Ok(privately(sheet, view, position, has_secrets));
        }
        let sheet = match self.sheet(view, position, Viewer::Players).await {
            Err(Error::Refused(_)) if self.gm().is_some() => {
                return self.nothing_for_players(view).await;
            }
            sheet => sheet?,
        };
        if lens == Lens::Share {
            return Ok(Answer::page(
                Audience::Public,
                sheet,
                view,
                position,
                Lens::Own,
            ));
        }
        let mut page = Answer::page(Audience::Private, sheet, view, position, lens);
        if let crate::reply::Reply::Message(message) = &mut page.reply {
            let exits = [
                Link::see("GM's view", view.clone()),
                again("Show players", view, position, Lens::Share),
            ];
            message
                .card
                .buttons
                .extend(exits.iter().map(|link| link.control(Lens::Own)));
        }
        Ok(page)
    }

    async fn nothing_for_players(&mut self, view: &View) -> Result<Answer> {
        self.sheet(view, 0, self.viewer()).await?;
        let mut sheet = Sheet::notice("Players see none of this: to them it does not exist.");
        if let View::Place(id) | View::Rolls(id) | View::Map(Some(id), ..) = *view {
            sheet.buttons.extend(place::reveal_links(
                self.by_id(id, self.viewer()).await?.body(),
            ));
        }
        Ok(Answer::new(
            Audience::Private,
            &sheet.with([Link::see("GM's view", view.clone())]),
        ))
    }
}

fn again(label: &str, view: &View, position: usize, lens: Lens) -> Link {
    Link::new(label, Request::See(view.clone(), position, lens))
}

fn privately(mut sheet: Sheet, view: &View, position: usize, has_secrets: bool) -> Answer {
    match has_secrets {
        _ if view.is_for_gms() => {}
        true => sheet.buttons.extend([
            again("Players' view", view, 0, Lens::Preview),
            again("Show players", view, 0, Lens::Share),
        ]),
        false => sheet
            .buttons
            .push(again("Share", view, position, Lens::Share)),
    }
    Answer::page(Audience::Private, sheet, view, position, Lens::Own)
}
