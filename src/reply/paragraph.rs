//! A card's words, as structure and plain text. Each front end and export marks them up and escapes them for itself.

use std::fmt;

/// A run of text in one style.
#[derive(Clone, Debug, PartialEq)]
pub enum Span {
    /// The bot's own words. A command that they name may become a link.
    Plain(String),
    Strong(String),
    /// What someone wrote, to be shown as they typed it.
    Quote(String),
    /// A Discord role.
    Role(u64),
}

/// Lines that stay together on a page.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Paragraph {
    pub spans: Vec<Span>,
    /// It has a blank line above it, unless it comes first.
    pub is_spaced: bool,
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plain(text) | Self::Strong(text) | Self::Quote(text) => f.write_str(text),
            Self::Role(id) => write!(f, "role {id}"),
        }
    }
}

/// Joins paragraphs, with each span as `style` writes it.
pub fn write<'a>(
    paragraphs: impl IntoIterator<Item = &'a Paragraph>,
    mut style: impl FnMut(&Span) -> String,
) -> String {
    let mut written = String::new();
    for paragraph in paragraphs {
        if !written.is_empty() {
            written.push_str(if paragraph.is_spaced { "\n\n" } else { "\n" });
        }
        written.extend(paragraph.spans.iter().map(&mut style));
    }
    written
}
