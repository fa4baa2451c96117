//! An answer, in a form that any front end can show and that fits Discord's limits.

mod download;
pub mod markdown;
pub mod paragraph;

use std::{fmt, sync::Arc};

pub use self::{
    download::Download,
    paragraph::{Paragraph, Span},
};
use crate::model::text;

pub const ID_CHARS: usize = 100;
pub const MENU_ENTRIES: usize = 25;

#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    Message(Message),
    Form(Form),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    Public,
    /// For the asker alone. After a click on a private card, it takes that card's place.
    Private,
    /// For the asker alone, and it leaves the card that was clicked as it is.
    Refusal,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    pub audience: Audience,
    pub page: Page,
    pub picture: Option<Picture>,
    pub files: Vec<Download>,
    /// A further message, for the asker alone.
    pub aside: Option<Box<Message>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Page {
    pub title: String,
    pub body: Vec<Paragraph>,
    pub footer: String,
    pub colour: u32,
    pub menus: Vec<Menu>,
    pub buttons: Vec<Control>,
}

/// A button, or an entry of a menu. Its id is the request that it makes.
#[derive(Clone, Debug, PartialEq)]
pub struct Control {
    pub label: String,
    pub detail: String,
    pub id: String,
    pub is_dangerous: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Menu {
    pub prompt: &'static str,
    pub entries: Vec<Control>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    pub file: File,
    pub alt: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct File {
    /// Plain ASCII of our own, never a user's text.
    pub name: String,
    pub bytes: Arc<[u8]>,
}

/// A form with one box.
#[derive(Clone, Debug, PartialEq)]
pub struct Form {
    pub id: String,
    pub title: String,
    pub label: &'static str,
    pub value: String,
    pub most_chars: usize,
}

/// One line of autocomplete.
#[derive(Clone, Debug, PartialEq)]
pub struct Suggestion {
    pub label: String,
    pub value: String,
}

impl Suggestion {
    pub(crate) fn new(label: &str, value: String) -> Self {
        Self {
            label: text::shorten(label, 100),
            value,
        }
    }
}

impl Control {
    pub(crate) fn new(label: &str, id: String) -> Self {
        Self {
            label: text::shorten(label, 80),
            detail: String::new(),
            id,
            is_dangerous: false,
        }
    }

    pub(crate) fn detailed(self, detail: &str) -> Self {
        Self {
            detail: text::shorten(detail, 100),
            ..self
        }
    }

    pub(crate) fn dangerous(self) -> Self {
        Self {
            is_dangerous: true,
            ..self
        }
    }
}

impl Message {
    /// Drops what Discord would refuse a whole message for: empty menus, and ids that repeat or are too long.
    pub(crate) fn new(audience: Audience, mut page: Page) -> Self {
        fn sift(controls: &mut Vec<Control>, most: usize) {
            let mut seen = std::collections::HashSet::new();
            controls.retain(|control| {
                control.id.chars().count() <= ID_CHARS && seen.insert(control.id.clone())
            });
            debug_assert!(controls.len() <= most, "{} controls", controls.len());
            controls.truncate(most);
        }
        page.menus
            .iter_mut()
            .for_each(|menu| sift(&mut menu.entries, MENU_ENTRIES));
        page.menus.retain(|menu| !menu.entries.is_empty());
        sift(&mut page.buttons, 5 * (5 - page.menus.len()));
        page.footer = text::shorten(&page.footer, 300);
        Self {
            audience,
            page,
            picture: None,
            files: Vec::new(),
            aside: None,
        }
    }

    /// Menu entries, then buttons.
    pub fn controls(&self) -> impl Iterator<Item = &Control> {
        self.page
            .menus
            .iter()
            .flat_map(|menu| &menu.entries)
            .chain(&self.page.buttons)
    }

    /// The control with this label, or failing that the first whose label has these words in it.
    #[must_use]
    pub fn control(&self, label: &str) -> Option<&Control> {
        let (exact, words) = (text::squash(label), format!(" {} ", text::fold(label)));
        let has_words = |control: &&Control| {
            format!(" {} ", text::fold(&control.label).replace(['(', ')'], " ")).contains(&words)
        };
        self.controls()
            .find(|control| text::squash(&control.label) == exact)
            .or_else(|| self.controls().find(has_words))
    }
}

impl Page {
    /// The body, as Discord and Obsidian read it.
    #[must_use]
    pub fn markdown(&self) -> String {
        paragraph::write(&self.body, markdown::span)
    }
}

/// All of a page's words, as plain text.
impl fmt::Display for Page {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let body = paragraph::write(&self.body, Span::to_string);
        let parts: Vec<_> = [&self.title, &body, &self.footer]
            .into_iter()
            .filter(|part| !part.is_empty())
            .map(String::as_str)
            .collect();
        f.write_str(&parts.join("\n"))
    }
}
