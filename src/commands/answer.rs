//! What a handler returns.

use crate::{
    archive,
    draw::Scene,
    model::Invalid,
    reply::{Audience, Message, Reply},
    request::{Lens, View},
    store::{self, Breach},
    views::{Card, Link},
};

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The user's to mend. Nothing has been saved.
    #[error("refused")]
    Refused(Box<Card>),
    #[error(transparent)]
    Store(store::Error),
    #[error("a handler panicked")]
    Panicked,
}

impl From<Card> for Error {
    fn from(card: Card) -> Self {
        Self::Refused(Box::new(card))
    }
}

impl From<Invalid> for Error {
    fn from(invalid: Invalid) -> Self {
        Card::notice(&invalid.0).into()
    }
}

impl From<archive::Error> for Error {
    fn from(error: archive::Error) -> Self {
        match error {
            archive::Error::Invalid(invalid) => invalid.into(),
            archive::Error::Store(error) => error.into(),
        }
    }
}

impl From<Breach> for Error {
    fn from(breach: Breach) -> Self {
        match &breach {
            Breach::NameTaken { holder, place, .. } => {
                let link = place.map(|place| Link::see(holder, View::Place(place)));
                Card::notice(&format!("{breach} Choose another name."))
                    .with(link)
                    .into()
            }
            _ => Card::notice(&breach.to_string()).into(),
        }
    }
}

impl From<store::Error> for Error {
    fn from(error: store::Error) -> Self {
        match error {
            store::Error::Refused(breach) => breach.into(),
            fault => Self::Store(fault),
        }
    }
}

impl From<tokio::task::JoinError> for Error {
    fn from(_: tokio::task::JoinError) -> Self {
        Self::Panicked
    }
}

/// A reply whose picture is still to be drawn.
pub struct Answer {
    pub reply: Reply,
    pub scene: Option<Scene>,
}

impl From<Reply> for Answer {
    fn from(reply: Reply) -> Self {
        Self { reply, scene: None }
    }
}

impl Answer {
    /// A sheet that fits one card.
    pub fn new(audience: Audience, card: &Card) -> Self {
        Reply::Message(Message::new(audience, card.page(None, 0, Lens::Own))).into()
    }

    pub fn page(audience: Audience, card: Card, view: &View, position: usize, lens: Lens) -> Self {
        let reply = Reply::Message(Message::new(
            audience,
            card.page(Some(view), position, lens),
        ));
        Self {
            reply,
            scene: card.scene.filter(|_| position == 0),
        }
    }

    /// With a second card, for the asker alone.
    pub fn with_aside(mut self, card: &Card) -> Self {
        if let Reply::Message(message) = &mut self.reply {
            let aside = Message::new(Audience::Private, card.page(None, 0, Lens::Own));
            message.aside = Some(Box::new(aside));
        }
        self
    }

    pub fn private(text: &str) -> Self {
        Self::new(Audience::Private, &Card::notice(text))
    }

    pub fn refusal(card: Card) -> Self {
        Reply::Message(refusal(card)).into()
    }
}

fn refusal(card: Card) -> Message {
    Message::new(
        Audience::Refusal,
        Card {
            colour: Some(0xd9_534f),
            ..card
        }
        .page(None, 0, Lens::Own),
    )
}

impl Message {
    /// A refusal in plain words, for what is turned away before it reaches a handler.
    #[must_use]
    pub fn refusal(text: &str) -> Self {
        refusal(Card::notice(text))
    }
}

impl From<Message> for Reply {
    fn from(message: Message) -> Self {
        Self::Message(message)
    }
}
