//! Cutting text into the words that the search index holds.

use std::collections::BTreeSet;

use crate::model::text;

/// The longest piece of an unspaced script that is indexed.
const PIECE: usize = 3;

/// How a character joins its neighbours.
#[derive(Clone, Copy, PartialEq)]
enum Script {
    /// Spaces and punctuation.
    Gap,
    /// Letters and digits that spaces divide into words.
    Spaced,
    /// Thai, Lao, Burmese and Khmer, whose letters run on from word to word.
    Unspaced,
    /// Chinese, Japanese and emoji, where one character is enough to search by.
    Single,
}

impl Script {
    fn of(c: char) -> Self {
        match c {
            '\u{e01}'..='\u{eff}' | '\u{1000}'..='\u{109f}' | '\u{1780}'..='\u{17ff}' => {
                Self::Unspaced
            }
            '\u{ac00}'..='\u{d7af}' => Self::Spaced,
            '\u{2600}'.. => Self::Single,
            _ if c.is_alphanumeric() => Self::Spaced,
            _ => Self::Gap,
        }
    }
}

/// All that a text can be found by.
pub fn indexed(text: &str) -> BTreeSet<String> {
    words(text, 1)
}

/// All that a text must have to match a search.
pub fn sought(query: &str) -> BTreeSet<String> {
    words(query, PIECE)
}

/// Folded words without a plural's `s`. An unspaced run gives its overlapping pieces, none shorter than `shortest`
/// unless the run is.
fn words(text: &str, shortest: usize) -> BTreeSet<String> {
    let folded: Vec<char> = text::fold(text).chars().collect();
    let mut words = BTreeSet::new();
    for run in folded.chunk_by(|&a, &b| Script::of(a) == Script::of(b)) {
        match Script::of(run[0]) {
            Script::Gap => {}
            Script::Spaced => {
                let stem = run.strip_suffix(&['s']).filter(|stem| stem.len() > 2);
                words.insert(String::from_iter(stem.unwrap_or(run)));
            }
            Script::Unspaced => {
                let lengths = shortest.min(run.len())..=PIECE;
                words.extend(
                    lengths
                        .flat_map(|length| run.windows(length))
                        .map(String::from_iter),
                );
            }
            Script::Single => words.extend(run.iter().map(char::to_string)),
        }
    }
    words
}
