//! Cutting text into the words that the search index holds.

use std::collections::BTreeSet;

use crate::model::text;

/// Folded words without a plural's `s`. Scripts that put no spaces between words are taken a character at a time.
pub fn words(text: &str) -> BTreeSet<String> {
    let stands_alone = |c: char| c >= '\u{2600}' && !('\u{ac00}'..='\u{d7af}').contains(&c);
    let folded: Vec<char> = text::fold(text).chars().collect();
    let runs = folded.chunk_by(|&a, &b| {
        [a, b]
            .iter()
            .all(|&c| c.is_alphanumeric() && !stands_alone(c))
    });
    let stem = |run: &[char]| {
        run.strip_suffix(&['s'])
            .filter(|stem| stem.len() > 2)
            .unwrap_or(run)
            .iter()
            .collect()
    };
    runs.filter(|run| run[0].is_alphanumeric() || stands_alone(run[0]))
        .map(stem)
        .collect()
}
