//! The things that a reply can show, named tersely enough to fit in a button's id.

use serde::{Deserialize, Serialize};

use crate::{
    campaign::Method,
    model::{Id, PlaceId, Vocabulary},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum View {
    Place(PlaceId),
    Rolls(PlaceId),
    /// What waits behind a place's GM button.
    Gm(PlaceId),
    Note(Id),
    List,
    Find(String),
    Log(Option<PlaceId>),
    /// A place or the sector, the day if it is not today, and whether it moves.
    Map(Option<PlaceId>, Option<i64>, bool),
    Trip(Trip),
    /// A trip's map, and whether it moves.
    Way(Trip, bool),
    Window(PlaceId, PlaceId),
    Ship(Option<Id>),
    Encounters,
    Encounter(Id),
    Help(Option<String>),
}

/// Whose eyes a view is seen with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Lens {
    /// The clicker's own, in private.
    #[serde(rename = "o")]
    Own,
    /// The players', in private.
    #[serde(rename = "p")]
    Preview,
    /// The players', in public.
    #[serde(rename = "s")]
    Share,
}

/// From a place or a ship, to a place, on a day.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Trip {
    pub from: Id,
    pub to: PlaceId,
    pub pace: Pace,
    pub day: i64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pace {
    pub method: Method,
    /// The speed, or for a burn the acceleration.
    pub rate: Option<f64>,
}

impl From<Trip> for String {
    fn from(
        Trip {
            from,
            to,
            pace,
            day,
        }: Trip,
    ) -> Self {
        let rate = pace.rate.map(|rate| rate.to_string()).unwrap_or_default();
        format!(
            "{from} {to} {} {} {rate}",
            &pace.method.word()[..2],
            Id(day)
        )
    }
}

impl TryFrom<String> for Trip {
    type Error = &'static str;

    fn try_from(written: String) -> Result<Self, Self::Error> {
        let read = || {
            let [from, to, method, day, rate] = written.split(' ').collect::<Vec<_>>()[..] else {
                return None;
            };
            let method = *Method::ALL
                .iter()
                .find(|known| known.word()[..2] == *method)?;
            let rate = if rate.is_empty() {
                None
            } else {
                Some(
                    rate.parse()
                        .ok()
                        .filter(|rate| (1e-3..=1e6).contains(rate))?,
                )
            };
            let day = day
                .parse::<Id>()
                .ok()
                .filter(|day| day.0 <= crate::model::limits::LAST_DAY)?
                .0;
            Some(Self {
                from: from.parse().ok()?,
                to: PlaceId(to.parse().ok()?),
                pace: Pace { method, rate },
                day,
            })
        };
        read().ok_or("not a trip")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FormKind {
    Name(PlaceId),
    /// A new note, and whether it is secret.
    Note(PlaceId, bool),
    /// The text of a note or an encounter.
    Edit(Id),
    /// A ship's new destination.
    Redirect(Id),
}

impl View {
    pub fn is_for_gms(&self) -> bool {
        matches!(self, Self::Gm(_) | Self::Encounters | Self::Encounter(_))
    }
}
