//! Making the commands that a card names clickable.

use poise::serenity_prelude::CommandId;

/// The registered commands, each by its full name, such as `gm set`.
pub struct Mentions(Vec<(String, CommandId)>);

impl Mentions {
    pub fn new(commands: impl IntoIterator<Item = (String, CommandId)>) -> Self {
        Self(commands.into_iter().collect())
    }

    /// Turns `/gm set` into `</gm set:id>`, for as long as the whole stays within `most` characters.
    pub fn link(&self, markdown: &str, most: usize) -> String {
        let mut room = most.saturating_sub(markdown.chars().count());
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
            room = left;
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

/// The offset of each slash that starts a word and is not escaped, in code or in a `<web address>`.
fn leading_slashes(markdown: &str) -> Vec<usize> {
    let mut slashes = Vec::new();
    let mut awaited = None;
    let mut previous = ' ';
    let mut characters = markdown.char_indices();
    while let Some((at, c)) = characters.next() {
        let starts_word = previous.is_whitespace() || matches!(previous, '(' | '*' | '“');
        match (awaited, c) {
            (Some(end), _) if c == end => awaited = None,
            (None, '\\') => drop(characters.next()),
            (None, '`') => awaited = Some('`'),
            (None, '<') => awaited = Some('>'),
            (None, '/') if starts_word => slashes.push(at),
            _ => {}
        }
        previous = c;
    }
    slashes
}

#[cfg(test)]
mod tests {
    use super::*;

    fn link(markdown: &str, most: usize) -> String {
        let commands = [("show", 1), ("gm set", 2)];
        let commands = commands.map(|(name, id)| (name.to_owned(), CommandId::new(id)));
        Mentions::new(commands).link(markdown, most)
    }

    #[test]
    fn a_registered_command_at_the_start_of_a_word_is_linked() {
        assert_eq!(
            link("/show, **/gm set what:é** (/show).", 100),
            "</show:1>, **</gm set:2> what:é** (</show:1>)."
        );
        assert_eq!(link(r"\` \< /show", 100), r"\` \< </show:1>");
    }

    #[test]
    fn other_slashes_are_left_alone() {
        for text in [
            r"a \/show b",
            r"a \\/show b",
            "hide/show",
            "/showing /show-off /show/all /gm /gm settle /list /",
            "`try /show` now",
            "<https://example.invalid/show/(/show)>",
        ] {
            assert_eq!(link(text, 100), text);
        }
    }

    #[test]
    fn links_that_do_not_fit_stay_plain() {
        assert_eq!(link("é /show /show", 21), "é </show:1> </show:1>");
        assert_eq!(link("é /show /show", 20), "é </show:1> /show");
        assert_eq!(link("é /show /show", 5), "é /show /show");
    }
}
