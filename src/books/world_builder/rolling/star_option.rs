//! The `star` option: `G`, `G2`, `K3 III`, `red giant`, `white dwarf`.

use super::spectra;
use crate::{
    books::{Letter, StarClass},
    model::{Invalid, Vocabulary, invalid, text},
};

pub const EXAMPLES: [&str; 18] = [
    "G",
    "K",
    "M",
    "F",
    "A",
    "B",
    "O",
    "G2 V",
    "K3 III",
    "red dwarf",
    "subgiant",
    "giant",
    "red giant",
    "supergiant",
    "white dwarf",
    "brown dwarf",
    "neutron star",
    "protostar",
];

/// A type of star, with whatever is still to be rolled left open.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StarOption {
    pub class: StarClass,
    pub letter: Option<Letter>,
    pub subclass: Option<u8>,
}

fn is_in_book(class: StarClass) -> bool {
    use StarClass as C;
    match class {
        C::MainSequence
        | C::Subgiant
        | C::Giant
        | C::Supergiant
        | C::WhiteDwarf
        | C::BrownDwarf
        | C::NeutronStar
        | C::Protostar => true,
        C::Dwarf
        | C::Subdwarf
        | C::Pulsar
        | C::BlackHole
        | C::MassiveBlackHole
        | C::Mighty
        | C::Vigorous
        | C::Luminous
        | C::Dull
        | C::Anomalous => false,
    }
}

impl StarOption {
    pub const fn of(class: StarClass, letter: Option<Letter>) -> Self {
        Self {
            class,
            letter,
            subclass: None,
        }
    }

    pub fn parse(typed: &str) -> Result<Self, Invalid> {
        let squashed = text::squash(typed);
        let named = match squashed.as_str() {
            "reddwarf" => Some(Self::of(StarClass::MainSequence, Some(Letter::M))),
            "redgiant" => Some(Self::of(StarClass::Giant, Some(Letter::M))),
            _ => StarClass::parse(typed)
                .ok()
                .filter(|&class| is_in_book(class))
                .map(|class| Self::of(class, None)),
        };
        match named.or_else(|| Self::spectral(&squashed)) {
            Some(option) => Ok(option),
            None => invalid!(
                "World Builder has no star {}. Choose from types such as: {}.",
                text::quote(typed),
                EXAMPLES.join(", ")
            ),
        }
    }

    fn spectral(squashed: &str) -> Option<Self> {
        let (letter, rest) = squashed.split_at_checked(1)?;
        let letter = Letter::parse(letter).ok()?;
        let subclass = rest.get(..1).and_then(|digit| digit.parse::<u8>().ok());
        let class = match &rest[usize::from(subclass.is_some())..] {
            "" | "v" => StarClass::MainSequence,
            "iv" => StarClass::Subgiant,
            "iii" => StarClass::Giant,
            _ => return None,
        };
        spectra::row(letter, class)?.get(usize::from(subclass.unwrap_or_default()))?;
        let is_tabled = letter != Letter::O || subclass.is_none_or(|subclass| subclass >= 3);
        is_tabled.then_some(Self {
            class,
            letter: Some(letter),
            subclass,
        })
    }
}

impl std::fmt::Display for StarOption {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.letter
            .map_or(Ok(()), |letter| write!(f, "{letter} "))?;
        self.class.fmt(f)
    }
}
