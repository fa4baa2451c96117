//! Making the commands that a card names clickable.

use poise::serenity_prelude::CommandId;

use crate::reply::{Paragraph, Span, markdown, paragraph};

/// The registered commands, each by its full name, such as `gm set`.
pub struct Mentions(Vec<(String, CommandId)>);

impl Mentions {
    pub fn new(commands: impl IntoIterator<Item = (String, CommandId)>) -> Self {
        Self(commands.into_iter().collect())
    }

    /// Paragraphs as Markdown, with commands linked for as long as the whole stays within `most` characters.
    pub fn markdown(&self, paragraphs: &[Paragraph], most: usize) -> String {
        let plain = paragraph::write(paragraphs, markdown::span);
        if !plain.contains('/') {
            return plain;
        }
        let mut room = most.saturating_sub(plain.chars().count());
        paragraph::write(paragraphs, |span| match span {
            Span::Plain(_) | Span::Strong(_) => self.link(&markdown::span(span), &mut room),
            Span::Quote(_) | Span::Role(_) => markdown::span(span),
        })
    }

    /// Turns `/gm set` into `</gm set:id>`, while there is room for the characters that this adds.
    fn link(&self, markdown: &str, room: &mut usize) -> String {
        let mut linked = String::with_capacity(markdown.len());
        let mut copied = 0;
        for slash in leading_slashes(markdown) {
            let Some((name, id)) = self.named_at(&markdown[slash + 1..]) else {
                continue;
            };
            let end = slash + 1 + name.len();
            let mention = format!("</{name}:{id}>");
            let Some(left) = room.checked_sub(mention.len() - (end - slash)) else {
                break;
            };
            *room = left;
            linked.push_str(&markdown[copied..slash]);
            linked.push_str(&mention);
            copied = end;
        }
        linked + &markdown[copied..]
    }

    /// The command whose whole name `text` starts with.
    fn named_at(&self, text: &str) -> Option<&(String, CommandId)> {
        let goes_on = |c: char| c.is_alphanumeric() || matches!(c, '-' | '/' | '\\');
        self.0.iter().find(|(name, _)| {
            text.strip_prefix(name)
                .is_some_and(|rest| !rest.starts_with(goes_on))
        })
    }
}

/// The offset of each slash that starts a word and is not in a `<web address>`.
fn leading_slashes(markdown: &str) -> Vec<usize> {
    let mut slashes = Vec::new();
    let mut is_in_address = false;
    let mut previous = ' ';
    let mut characters = markdown.char_indices();
    while let Some((at, c)) = characters.next() {
        let starts_word = previous.is_whitespace() || matches!(previous, '(' | '*' | '“');
        match c {
            '\\' => drop(characters.next()),
            '<' | '>' => is_in_address = c == '<',
            '/' if starts_word && !is_in_address => slashes.push(at),
            _ => {}
        }
        previous = c;
    }
    slashes
}

#[cfg(test)]
mod tests {
    use super::*;

    fn write(span: Span, most: usize) -> String {
        let commands = [("show", 1), ("gm set", 2)];
        let commands = commands.map(|(name, id)| (name.to_owned(), CommandId::new(id)));
        let paragraph = Paragraph {
            spans: vec![span],
            is_spaced: false,
        };
        Mentions::new(commands).markdown(&[paragraph], most)
    }

    fn link(text: &str, most: usize) -> String {
        write(Span::Plain(text.to_owned()), most)
    }

    #[test]
    fn a_registered_command_at_the_start_of_a_word_is_linked() {
        assert_eq!(link("/show, (/show).", 100), "</show:1>, (</show:1>).");
        assert_eq!(link("` < /show", 100), r"\` \< </show:1>");
        let bold = Span::Strong("/gm set what:é".to_owned());
        assert_eq!(write(bold, 100), "**</gm set:2> what:é**");
    }

    #[test]
    fn other_slashes_are_left_alone() {
        for text in [
            "hide/show",
            "/showing /show-off /show/all /gm /gm settle /list /",
        ] {
            assert_eq!(link(text, 100), text);
        }
        let address = "https://example.invalid/show/(/show)";
        assert_eq!(link(address, 100), format!("<{address}>"));
        assert_eq!(write(Span::Quote("/show".to_owned()), 100), "/show");
    }

    #[test]
    fn links_that_do_not_fit_stay_plain() {
        assert_eq!(link("é /show /show", 21), "é </show:1> </show:1>");
        assert_eq!(link("é /show /show", 20), "é </show:1> /show");
        assert_eq!(link("é /show /show", 5), "é /show /show");
    }
}
