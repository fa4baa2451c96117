//! Random identifiers. They count nothing, so they reveal nothing.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{Invalid, invalid, text};

const BITS: u32 = 62;
const LOCAL_MASK: i64 = (1 << 20) - 1;

/// The number in every kind of id. Written in base 36, so at most twelve characters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(into = "String")]
pub struct Id(pub i64);

impl Id {
    pub fn from_random(word: u64) -> Self {
        Self((word >> (u64::BITS - BITS)).cast_signed())
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shifted =
            std::iter::successors(Some(self.0), |rest| (*rest >= 36).then_some(rest / 36));
        let digits: Vec<_> = shifted
            .filter_map(|rest| char::from_digit(u32::try_from(rest % 36).ok()?, 36))
            .collect();
        digits
            .into_iter()
            .rev()
            .try_for_each(|digit| fmt::Write::write_char(f, digit))
    }
}

impl From<Id> for String {
    fn from(id: Id) -> Self {
        id.to_string()
    }
}

impl FromStr for Id {
    type Err = Invalid;

    fn from_str(written: &str) -> Result<Self, Invalid> {
        match i64::from_str_radix(written, 36) {
            Ok(number) if (0..1 << BITS).contains(&number) => Ok(Self(number)),
            _ => invalid!("{} is not an id", text::quote(written)),
        }
    }
}

// Written out because `try_from = "String"` would allocate twice for every place loaded.
impl<'de> Deserialize<'de> for Id {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Base36;
        impl serde::de::Visitor<'_> for Base36 {
            type Value = Id;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("an id in base 36")
            }

            fn visit_str<E: serde::de::Error>(self, written: &str) -> Result<Id, E> {
                written.parse().map_err(E::custom)
            }
        }
        deserializer.deserialize_str(Base36)
    }
}

/// Declares kinds of id, so that one cannot be used for another.
macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident;)+) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        pub struct $name(pub $crate::model::Id);
    )+};
}
pub(crate) use ids;

ids! {
    /// Identifies a member within one campaign, and says nothing of who they are.
    MemberId;
}

/// Identifies a place. Its high bits are those of its system, so an id alone finds the document that holds it.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct PlaceId(pub Id);

impl PlaceId {
    /// The id of the system that holds this place, which is also the id of that system's root.
    pub fn system(self) -> Self {
        Self(Id(self.0.0 & !LOCAL_MASK))
    }

    /// What can be typed in place of a name to mean exactly this place.
    pub fn reference(self) -> String {
        format!("#{self}")
    }

    pub fn is_system(self) -> bool {
        self == self.system()
    }

    /// An id in the same system, told apart by the low bits of `local`.
    pub fn sibling(self, local: u64) -> Self {
        Self(Id(self.system().0.0 | (local.cast_signed() & LOCAL_MASK)))
    }

    /// The system with this number, for documents whose ids must be repeatable.
    pub fn nth_system(number: usize) -> Self {
        Self(Id((number as u64).cast_signed() * (LOCAL_MASK + 1)))
    }
}

impl fmt::Display for PlaceId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
