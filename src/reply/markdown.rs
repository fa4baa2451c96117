//! Keeping people's text as text in Markdown, and reading our own Markdown back.

/// Text that shows as typed, in Discord and in Obsidian. It is at most twice as long.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len() + 8);
    let (mut rest, mut previous) = (text.chars().peekable(), '\n');
    // Whether the line so far could still turn out to be the marker of a list.
    let mut is_marker = true;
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
    escaped
}

/// Splits after at most `most` characters, and never between a backslash and what it escapes.
pub fn split(markdown: &str, most: usize) -> (&str, &str) {
    let Some((end, _)) = markdown.char_indices().nth(most) else {
        return (markdown, "");
    };
    let backslashes = markdown[..end]
        .bytes()
        .rev()
        .take_while(|&byte| byte == b'\\')
        .count();
    markdown.split_at(end - backslashes % 2)
}

/// Our Markdown as plain text, with `bold` written where bold starts and ends.
pub fn to_plain(markdown: &str, bold: [&str; 2]) -> String {
    let (mut plain, mut is_bold) = (String::with_capacity(markdown.len()), false);
    let mut rest = markdown.chars().peekable();
    while let Some(c) = rest.next() {
        match c {
            '\\' => plain.extend(rest.next()),
            '*' if rest.next_if_eq(&'*').is_some() => {
                plain.push_str(bold[usize::from(is_bold)]);
                is_bold = !is_bold;
            }
            '`' => {}
            _ => plain.push(c),
        }
    }
    plain
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formatting_is_escaped_and_reads_back_as_typed() {
        let cases = [
            ("```x", r"\`\`\`x"),
            ("||x||", r"\|\|x\|\|"),
            ("# Big", r"\# Big"),
            ("[a](https://b)", r"\[a\](https\://b)"),
            ("<@&1>", r"\<\@\&1\>"),
            ("a\n- b\n12. c", "a\n\\- b\n12\\. c"),
            ("1.5 AU, well-known", "1.5 AU, well-known"),
        ];
        for (typed, escaped) in cases {
            assert_eq!(escape(typed), escaped);
            assert_eq!(to_plain(escaped, ["", ""]), typed);
        }
    }

    #[test]
    fn a_split_keeps_an_escape_whole() {
        assert_eq!(split(r"é\*b", 2), ("é", r"\*b"));
        assert_eq!(split(r"\\b", 2), (r"\\", "b"));
    }
}
