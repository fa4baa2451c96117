//! What a front end is given to show.

use crate::{
    model::text,
    reply::{Control, Download, Form, Page, Picture},
    request::Lens,
    views::Card,
};

const REFUSAL_COLOUR: u32 = 0xd9_534f;

/// The answer to a request.
#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    Message(Message),
    Form(Form),
}

/// Who sees a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    Public,
    /// For the asker alone. After a click on a private card, it takes that card's place.
    Private,
    /// For the asker alone, and it leaves the card that was clicked as it is.
    Refusal,
}

/// A page, and who is to see it. Nothing outside [`super`] can make a public one, or change what one says.
#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    audience: Audience,
    page: Page,
    pub picture: Option<Picture>,
    pub files: Vec<Download>,
    /// A further message, for the asker alone.
    pub aside: Option<Box<Message>>,
}

impl Message {
    pub(super) fn new(audience: Audience, page: Page) -> Self {
        Self {
            audience,
            page: page.within_limits(),
            picture: None,
            files: Vec::new(),
            aside: None,
        }
    }

    pub(super) fn refusing(card: Card) -> Self {
        let card = Card {
            colour: Some(REFUSAL_COLOUR),
            ..card
        };
        Self::new(Audience::Refusal, card.page(None, 0, Lens::Own))
    }

    /// A refusal in plain words.
    #[must_use]
    pub fn refusal(text: &str) -> Self {
        Self::refusing(Card::notice(text))
    }

    #[must_use]
    pub fn audience(&self) -> Audience {
        self.audience
    }

    #[must_use]
    pub fn page(&self) -> &Page {
        &self.page
    }

    /// Menu entries, then buttons.
    pub fn controls(&self) -> impl Iterator<Item = &Control> {
        self.page.controls()
    }

    /// The control with this label, or failing that the first whose label has these words in it.
    #[must_use]
    pub fn control(&self, label: &str) -> Option<&Control> {
        let exact = text::squash(label);
        let words = format!(" {} ", text::fold(label));
        let has_words = |control: &&Control| {
            format!(" {} ", text::fold(&control.label).replace(['(', ')'], " ")).contains(&words)
        };
        self.controls()
            .find(|control| text::squash(&control.label) == exact)
            .or_else(|| self.controls().find(has_words))
    }
}

impl From<Message> for Reply {
    fn from(message: Message) -> Self {
        Self::Message(message)
    }
}
