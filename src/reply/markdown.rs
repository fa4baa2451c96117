//! Writing Markdown in which people's text stays text.

use std::ops::Range;

use super::{Paragraph, Span};

/// Text that shows as typed, in Discord and in Obsidian. It is at most twice as long.
///
/// A web address goes between angle brackets, where it is a link and no character is formatting.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len() + 8);
    let mut rest = text;
    while let Some(address) = next_address(rest) {
        escape_words(&rest[..address.start], &mut escaped);
        escaped.push('<');
        escaped.push_str(&rest[address.clone()]);
        escaped.push('>');
        rest = &rest[address.end..];
    }
    escape_words(rest, &mut escaped);
    escaped
}

/// Where the first web address lies. Punctuation after it belongs to the sentence.
fn next_address(text: &str) -> Option<Range<usize>> {
    text.match_indices("://").find_map(|(colon, _)| {
        let has_scheme = |scheme: &&str| {
            let start = colon.saturating_sub(scheme.len());
            text.get(start..colon)
                .is_some_and(|found| found.eq_ignore_ascii_case(scheme))
        };
        let scheme = ["https", "http"].into_iter().find(has_scheme)?;
        let after = &text[colon + 3..];
        let run = after
            .split(|c: char| c.is_whitespace() || "<>\\`\"“”".contains(c))
            .next()?;
        let path = without_closing_marks(run);
        // One that was shortened would lead nowhere.
        let is_whole = path.starts_with(char::is_alphanumeric) && !path.ends_with('…');
        is_whole.then(|| colon - scheme.len()..colon + 3 + path.len())
    })
}

fn without_closing_marks(mut run: &str) -> &str {
    let mut unopened = run
        .matches(')')
        .count()
        .saturating_sub(run.matches('(').count());
    loop {
        run = run.trim_end_matches(['.', ',', ':', ';', '!', '?', '\'', '’', '*', '|', ']']);
        match run.strip_suffix(')') {
            Some(shorter) if unopened > 0 => run = shorter,
            _ => return run,
        }
        unopened -= 1;
    }
}

fn escape_words(text: &str, escaped: &mut String) {
    let mut rest = text.chars().peekable();
    let mut previous = escaped.chars().next_back().unwrap_or('\n');
    // Whether the line so far could still turn out to be the marker of a list.
    let mut is_marker = escaped.is_empty();
    while let Some(c) = rest.next() {
        let next = rest.peek().copied().unwrap_or(' ');
        let is_special = match c {
            '\\' | '*' | '_' | '~' | '|' | '`' | '[' | ']' | '<' | '>' | '#' | '@' | '$' | '^' => {
                true
            }
            '-' | '+' | '=' if previous == '\n' => true,
            '.' | ')' => is_marker && previous.is_ascii_digit() && next == ' ',
            '=' | '%' => next == c,
            '&' => !next.is_whitespace(),
            ':' => next == '/',
            _ => false,
        };
        if is_special {
            escaped.push('\\');
        }
        escaped.push(c);
        is_marker = c == '\n' || is_marker && c.is_ascii_digit();
        previous = c;
    }
}

/// A span as Discord and Obsidian both read it.
pub fn span(span: &Span) -> String {
    match span {
        Span::Plain(text) | Span::Quote(text) => escape(text),
        Span::Strong(text) => {
            // Bold that ends in a space is not bold in every reader.
            let (bold, gap) = text.split_at(text.trim_end().len());
            format!("**{}**{gap}", escape(bold))
        }
        Span::Role(id) => format!("<@&{id}>"),
    }
}

/// How many characters a paragraph takes of what Discord allows, with the line breaks before it.
pub fn length(paragraph: &Paragraph) -> usize {
    let spans: usize = paragraph
        .spans
        .iter()
        .map(|one| span(one).chars().count())
        .sum();
    spans + 1 + usize::from(paragraph.is_spaced)
}

/// Our Markdown in the pieces that must stay whole: an escape, whatever is in angle brackets, or one character.
fn pieces(markdown: &str) -> impl Iterator<Item = &str> {
    let mut rest = markdown;
    std::iter::from_fn(move || {
        let mut characters = rest.chars();
        let length = match characters.next()? {
            '\\' => 1 + characters.next().map_or(0, char::len_utf8),
            '<' => rest.find('>').map_or(1, |end| end + 1),
            other => other.len_utf8(),
        };
        let (piece, after) = rest.split_at(length);
        rest = after;
        Some(piece)
    })
}

/// Splits after at most `most` characters, and never within an escape or a link.
pub fn split(markdown: &str, most: usize) -> (&str, &str) {
    if markdown.len() <= most {
        return (markdown, "");
    }
    let mut characters = 0;
    let fitting = pieces(markdown).take_while(|piece| {
        characters += piece.chars().count();
        characters <= most
    });
    markdown.split_at(fitting.map(str::len).sum())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formatting_is_escaped() {
        let cases = [
            ("```x", r"\`\`\`x"),
            ("||x||", r"\|\|x\|\|"),
            ("# Big", r"\# Big"),
            ("[a](https://b)", r"\[a\](<https://b>)"),
            (
                "See https://a.example/x_y~z?p=1&q=2#top.",
                "See <https://a.example/x_y~z?p=1&q=2#top>.",
            ),
            (
                "(HTTP://a.example/Io_(moon))",
                "(<HTTP://a.example/Io_(moon)>)",
            ),
            ("https://a.example><@1>", r"<https://a.example>\>\<\@1\>"),
            ("steam://run https://", r"steam\://run https\://"),
            ("<@&1>", r"\<\@\&1\>"),
            ("a\n- b\n12. c", "a\n\\- b\n12\\. c"),
            ("1.5 AU, well-known", "1.5 AU, well-known"),
        ];
        for (typed, escaped) in cases {
            assert_eq!(escape(typed), escaped);
        }
    }

    #[test]
    fn a_split_keeps_an_escape_and_a_link_whole() {
        assert_eq!(split("a <https://b>", 8), ("a ", "<https://b>"));
        assert_eq!(split(r"é\*b", 2), ("é", r"\*b"));
        assert_eq!(split(r"\\b", 2), (r"\\", "b"));
    }
}
