//! The rolls behind a place, recovered by rolling its seed again with recording on.

use super::roll_once;
use crate::{
    books::{Body, Subject},
    dice::{Dice, Key},
};

/// The dice behind a place, or why they cannot be shown.
#[derive(Debug, PartialEq)]
pub enum Rolls {
    Made(Vec<String>),
    /// The seed no longer gives this place: the generator has changed since it was saved.
    Outdated,
    /// Its figures are measured, not rolled.
    Published,
    /// The viewer may not see them, or they were not kept.
    Unavailable,
}

pub fn rolls(body: Body<'_>) -> Rolls {
    if let Some(own) = &body.figures.own_rolls {
        return if own.lines.is_empty() {
            Rolls::Unavailable
        } else {
            Rolls::Made(own.lines.clone())
        };
    }
    let Some(origin) = body.system.origin.as_ref().filter(|_| body.has_figures()) else {
        return Rolls::Unavailable;
    };
    if origin.recipe.subject == Subject::Sol {
        return Rolls::Published;
    }
    let mut dice = Dice::new(Key::new(&origin.recipe.seed).attempt(origin.attempt)).recording();
    let replayed = roll_once(&origin.recipe, &mut dice);
    let Some(mut again) = replayed
        .places
        .into_iter()
        .find(|place| place.salt == body.salt)
    else {
        return Rolls::Outdated;
    };
    if again.figures.apply(&body.figures.overrides).is_err()
        || again.figures.nature != *body.nature()
    {
        return Rolls::Outdated;
    }
    Rolls::Made(
        dice.take_record()
            .iter()
            .filter(|roll| roll.subject == body.salt)
            .map(ToString::to_string)
            .collect(),
    )
}
