//! Enums whose variants have a word that people read and type.

use super::{Invalid, invalid, text};

/// A closed set of terms. Documents store a variant's name, so its word can change freely.
pub trait Vocabulary: Copy + PartialEq + 'static {
    const ALL: &'static [Self];

    fn word(self) -> &'static str;

    /// The term among `legal` that `typed` spells, whatever its case, spaces and hyphens.
    ///
    /// # Errors
    ///
    /// If it spells none of them. The message lists them.
    fn parse_among(typed: &str, legal: &[Self]) -> Result<Self, Invalid> {
        let wanted = text::squash(typed);
        match legal
            .iter()
            .find(|term| text::squash(term.word()) == wanted)
        {
            Some(&term) => Ok(term),
            None => invalid!(
                "{} is not one of: {}.",
                text::quote(typed),
                Self::list(legal)
            ),
        }
    }

    /// The term that `typed` spells.
    ///
    /// # Errors
    ///
    /// As for [`Self::parse_among`].
    fn parse(typed: &str) -> Result<Self, Invalid> {
        Self::parse_among(typed, Self::ALL)
    }

    fn list(terms: &[Self]) -> String {
        terms
            .iter()
            .map(|term| term.word())
            .collect::<Vec<_>>()
            .join(", ")
    }
}

/// Declares an enum with a word for each variant. Only a true scale should go on to derive `Ord`.
macro_rules! vocabulary {
    ($($(#[$meta:meta])* $vis:vis enum $name:ident {
        $($(#[$variant_meta:meta])* $variant:ident = $word:literal),+ $(,)?
    })+) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        #[serde(rename_all = "kebab-case")]
        $(#[$meta])*
        $vis enum $name {
            $(#[doc = concat!("“", $word, "”.")] $(#[$variant_meta])* $variant),+
        }

        impl $crate::model::Vocabulary for $name {
            const ALL: &'static [Self] = &[$(Self::$variant),+];

            fn word(self) -> &'static str {
                match self {
                    $(Self::$variant => $word),+
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str($crate::model::Vocabulary::word(*self))
            }
        }
    )+};
}
pub(crate) use vocabulary;
