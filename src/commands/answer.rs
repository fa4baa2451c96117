//! What a handler returns.

use crate::{
    archive,
    draw::Scene,
    model::Invalid,
    reply::{Audience, Message, Reply},
    request::{Lens, View},
    store::{self, Breach},
    views::{Link, Sheet},
};

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The user's to mend. Nothing has been saved.
    #[error("refused")]
    Refused(Box<Sheet>),
    #[error(transparent)]
    Store(store::Error),
    #[error("a handler panicked")]
    Panicked,
}

impl From<Sheet> for Error {
    fn from(sheet: Sheet) -> Self {
        Self::Refused(Box::new(sheet))
    }
}

impl From<Invalid> for Error {
    fn from(invalid: Invalid) -> Self {
        Sheet::notice(&invalid.0).into()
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
                Sheet::notice(&format!("{breach} Choose another name."))
                    .with(link)
                    .into()
            }
            _ => Sheet::notice(&breach.to_string()).into(),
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
    pub fn new(audience: Audience, sheet: &Sheet) -> Self {
        Reply::Message(Message::new(audience, sheet.card(None, 0, Lens::Own))).into()
    }

    pub fn page(
        audience: Audience,
        sheet: Sheet,
        view: &View,
        position: usize,
        lens: Lens,
    ) -> Self {
        let reply = Reply::Message(Message::new(
            audience,
            sheet.card(Some(view), position, lens),
        ));
        Self {
            reply,
            scene: sheet.scene.filter(|_| position == 0),
        }
    }

    /// With a second card, for the asker alone.
    pub fn with_aside(mut self, sheet: &Sheet) -> Self {
        if let Reply::Message(message) = &mut self.reply {
            let aside = Message::new(Audience::Private, sheet.card(None, 0, Lens::Own));
            message.aside = Some(Box::new(aside));
        }
        self
    }

    pub fn private(text: &str) -> Self {
        Self::new(Audience::Private, &Sheet::notice(text))
    }

    pub fn refusal(sheet: Sheet) -> Self {
        Reply::Message(refusal(sheet)).into()
    }
}

fn refusal(sheet: Sheet) -> Message {
    Message::new(
        Audience::Refusal,
        Sheet {
            colour: Some(0xd9_534f),
            ..sheet
        }
        .card(None, 0, Lens::Own),
    )
}

impl Message {
    /// A refusal in plain words, for what is turned away before it reaches a handler.
    #[must_use]
    pub fn refusal(text: &str) -> Self {
        refusal(Sheet::notice(text))
    }
}

impl From<Message> for Reply {
    fn from(message: Message) -> Self {
        Self::Message(message)
    }
}
