//! Rolling one place of a system afresh.

use super::{
    add::{Addition, TRIES, keep_rolls, roll_beside},
    book, roll_once,
};
use crate::{
    books::{Body, Place, Recipe, Subject, System},
    dice::{Dice, Key},
    model::{Invalid, Kind, Km, Level, PlaceId, invalid},
};

/// Rolls a place afresh in the same orbit. Its name, its overrides and whatever circles it stay.
///
/// The dice come from `seed` alone, and owe nothing to the system's own.
pub fn reroll(system: &mut System, id: PlaceId, seed: u64) -> Result<(), Invalid> {
    let Some(old) = system.body(id) else {
        invalid!("That place is no longer there.")
    };
    if matches!(old.kind, Kind::Shell | Kind::Station | Kind::Region) {
        invalid!(
            "A {} has nothing to reroll. Change it with /gm set.",
            old.kind
        );
    }
    let key = Key::new(&seed.to_string());
    let Some(changed) = (0..TRIES).find_map(|attempt| try_once(old, key.attempt(attempt))) else {
        invalid!(
            "No new roll fits what circles it and what was set on it. Change it with /gm set instead."
        )
    };
    // The numerals that hidden places were lent for the check are left behind.
    for (place, new) in system.places.iter_mut().zip(changed.places) {
        place.figures = new.figures;
    }
    Ok(())
}

/// The system with a new roll in place of `old`, if that fits.
fn try_once(old: Body<'_>, key: Key) -> Option<System> {
    let mut dice = Dice::new(key).recording();
    let mut new = replacement(old, &mut dice)?;
    keep_rolls(&mut new, &dice.take_record(), old.disclosure.level);
    new.figures.orbit = old.figures.orbit;
    new.figures.patrolled = old.figures.patrolled;
    new.figures.apply(&old.figures.overrides).ok()?;
    new.figures.check().ok()?;
    let mut changed = old.system.clone();
    changed.place_mut(old.id)?.figures = new.figures;
    changed.steer_satellites(old.id);
    changed.share_orbit(old.id);
    changed.number(|_| true);
    changed.check_fit_around(old.id).ok()?;
    Some(changed)
}

/// A fresh roll for the same kind of place.
fn replacement(old: Body<'_>, dice: &mut Dice) -> Option<Place> {
    let recipe = Recipe {
        rules: old.system.rules,
        planets: Some(0),
        ..Recipe::default()
    };
    let (parent, distance) = match old.kind {
        Kind::Planet => (
            old.lineage().find(|body| body.is_hub())?,
            old.planet()?.orbit_radius(),
        ),
        Kind::Moon | Kind::Belt => (old.parent()?, old.orbit_radius()),
        Kind::Rogue => {
            return from_new_system(
                old,
                &Recipe {
                    subject: Subject::Rogue,
                    ..recipe
                },
                dice,
            );
        }
        _ => return from_new_system(old, &recipe, dice),
    };
    let what = Addition {
        parent: parent.id,
        kind: old.kind,
        orbit: Some(distance.max(Km(1.0))),
        size: None,
        level: Level::Hidden,
    };
    roll_beside(old.system, &what, &recipe, dice)
        .into_iter()
        .next()
}

/// A system's own figures, or its centre's, can only be had by rolling a new one with no planets.
fn from_new_system(old: Body<'_>, recipe: &Recipe, dice: &mut Dice) -> Option<Place> {
    let places = roll_once(recipe, dice).places;
    let mut new = places.into_iter().find(|place| place.kind == old.kind)?;
    book(recipe.rules).carry_over(old.nature(), &mut new.figures.nature);
    Some(new)
}
