//! The rings and spaces of the starchart.

use crate::model::{Km, float, whole};

/// One of the starchart's two scales.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Track {
    Inner,
    Outer,
}

impl Track {
    pub const INNER_RINGS: i64 = 15;

    pub fn space_miles(self) -> i64 {
        match self {
            Self::Inner => 20_000_000,
            Self::Outer => 400_000_000,
        }
    }

    pub fn days_per_space(self) -> i64 {
        match self {
            Self::Inner => 12,
            Self::Outer => 4 * 365,
        }
    }
}

/// A ring of the starchart. Ring *n* has 6*n* spaces; inner ring 0 is the centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ring {
    pub track: Track,
    pub number: i64,
}

impl Ring {
    pub fn at(radius: Km) -> Self {
        let miles = radius.miles();
        let inner = Track::Inner.space_miles();
        let track = if miles <= Track::INNER_RINGS * inner {
            Track::Inner
        } else {
            Track::Outer
        };
        let nearest = (miles + track.space_miles() / 2) / track.space_miles();
        Self {
            track,
            number: if miles < inner { 0 } else { nearest },
        }
    }

    pub fn radius(self) -> Km {
        Km::from_miles(float(self.number * self.track.space_miles()))
    }

    pub fn spaces(self) -> i64 {
        (6 * self.number).max(1)
    }

    /// The space nearest to a bearing.
    pub fn space_at(self, turns: f64) -> i64 {
        whole(turns * float(self.spaces())).rem_euclid(self.spaces())
    }
}
