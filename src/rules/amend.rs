//! Rolling one place into a system that already exists: a GM's additions and rerolls.

use std::collections::{HashMap, HashSet};

use super::{Draft, book, roll_once};
use crate::{
    dice::{Dice, Key, Roll},
    model::{
        Body, Invalid, Kind, Km, Level, Nature, OwnRolls, Place, PlaceId, Recipe, Role, Subject,
        System, Vocabulary, invalid, quantity,
        spelljammer::{Shape, Size, Sphere},
        text,
    },
};

/// How often to roll again for a result that fits what stays.
const TRIES: u32 = 400;

/// A place that a GM asks for.
pub struct Addition {
    pub parent: PlaceId,
    pub kind: Kind,
    pub orbit: Option<Km>,
    /// A size class or a diameter, one of the book's types of world, or both.
    pub size: Option<String>,
    pub level: Level,
}

fn keep_rolls(place: &mut Place, record: &[Roll], open: bool) {
    let lines = record
        .iter()
        .filter(|roll| roll.subject == place.salt)
        .map(ToString::to_string)
        .collect();
    place.figures.own_rolls = Some(Box::new(OwnRolls { open, lines }));
}

/// Rolls new places in a copy of `system`, and returns them with ids in sequence from its length.
/// The first has no parent yet.
fn roll_beside(system: &System, what: &Addition, recipe: &Recipe, dice: &mut Dice) -> Vec<Place> {
    let (book, mut draft) = (book(system.rules), Draft::new(dice, recipe));
    draft.system = system.clone();
    let parent = draft.system.reidentify(Draft::id)[&what.parent];
    let salt = draft.dice.begin();
    let radius = what.orbit.unwrap_or_else(|| {
        // An orbit that made room for hidden places would give them away.
        let counts = |body: &Body<'_>| {
            body.role == Role::Own && (body.is_known() || what.level == Level::Hidden)
        };
        let siblings = draft
            .body(parent)
            .children()
            .filter(counts)
            .filter(|body| body.kind != Kind::Star);
        let after = siblings
            .filter_map(|body| Some(body.figures.orbit?.radius))
            .reduce(Km::max);
        if draft.body(parent).is_hub() {
            return book.orbit(&mut draft, parent, after);
        }
        let clear = draft.body(parent).rough_radius().unwrap_or(Km(1_000.0)) * 5.0;
        after.unwrap_or(clear).max(clear) * (1.1 + 0.1 * draft.dice.d10("House: distance"))
    });
    match what.kind {
        Kind::Planet => book.planet(&mut draft, parent, radius),
        Kind::Moon => book.moon(&mut draft, parent, radius),
        Kind::Belt => book.belt(&mut draft, parent, radius),
        _ => {
            let mut orbit = draft.orbit(radius);
            if let (Nature::Sphere(sphere), true) =
                (draft.body(parent).nature(), draft.body(parent).is_root())
            {
                sphere.motion.apply(&mut orbit);
            }
            draft.push(parent, what.kind, salt, Some(orbit), Nature::Plain);
        }
    }
    draft.system.places.split_off(system.places.len())
}

/// Gives a place the size that a GM typed, in whichever terms its book has.
fn resize(place: &mut Place, typed: &str) -> Result<(), Invalid> {
    let class = Size::parse(text::fold(typed).trim_start_matches("size"));
    let diameter = match class {
        Ok(class) => class.typical_radius() * 2.0,
        Err(_) => quantity::length(typed).map_err(|error| {
            Invalid(format!(
                "A size is a class from A to J, a diameter, or a type of world. {error}"
            ))
        })?,
    };
    let class = Size::of_diameter(diameter);
    match &place.figures.nature {
        _ if diameter.0 <= 0.0 => invalid!("A diameter must be above 0 km."),
        Nature::Celestial(_) => place.figures.set("size", class.word()),
        Nature::World(_) => place
            .figures
            .set("radius", &format!("{:e} km", diameter.0 / 2.0)),
        Nature::Frontier(_) => place
            .figures
            .set("diameter", &format!("{:e} km", diameter.0)),
        Nature::Trader(world) if world.frame.size() == class => Ok("body"),
        Nature::Trader(_) => {
            invalid!("Rogue Trader's planets are sizes D to H, and its moons B to F.")
        }
        _ => invalid!(
            "A {} under these rules has no size to set. Leave size out.",
            place.kind
        ),
    }
    .map(drop)
}

/// Adds a place, with any moons, rolling whatever was not given. Returns its id.
pub fn add(
    system: &mut System,
    what: &Addition,
    mut random: impl FnMut() -> u64,
) -> Result<PlaceId, Invalid> {
    let as_type = |typed: &&str| {
        book(system.rules)
            .types()
            .iter()
            .any(|word| text::squash(word) == text::squash(typed))
    };
    // A type can stand alone, or follow a size: `G air`.
    let typed = what.size.as_deref().map(str::trim).unwrap_or_default();
    let mut readings = [("", typed)]
        .into_iter()
        .chain(typed.match_indices(' ').map(|(at, _)| typed.split_at(at)));
    let (size, world_type) =
        match readings.find(|(_, tail)| what.kind == Kind::Planet && as_type(tail)) {
            Some((size, world_type)) => (
                Some(size.trim_end_matches(',')).filter(|size| !size.is_empty()),
                Some(world_type.trim()),
            ),
            None => (what.size.as_deref(), None),
        };
    let recipe = Recipe {
        rules: system.rules,
        world_type: world_type.map(str::to_owned),
        ..Recipe::default()
    };
    let key = Key::new(&random().to_string());
    let mut fallback = Err(Invalid(String::new()));
    for attempt in 0..TRIES {
        let mut dice = Dice::new(key.attempt(attempt)).recording();
        let mut new = roll_beside(system, what, &recipe, &mut dice);
        let record = dice.take_record();
        let mut taken: HashSet<_> = system.places.iter().map(|place| place.id).collect();
        let ids: HashMap<_, _> = new
            .iter()
            .map(|place| {
                (
                    place.id,
                    system.id().unused_sibling(&mut taken, &mut random),
                )
            })
            .collect();
        for place in &mut new {
            place.id = ids[&place.id];
            place.parent = Some(
                place
                    .parent
                    .and_then(|parent| ids.get(&parent).copied())
                    .unwrap_or(what.parent),
            );
            place.disclosure.level = what.level;
            keep_rolls(place, &record, what.level == Level::Surveyed);
        }
        let (id, mut grown) = (new[0].id, system.clone());
        let rolled_size = Body {
            system,
            place: &new[0],
        }
        .size();
        let sized = size.map_or(Ok(()), |typed| resize(&mut new[0], typed));
        let checked = sized.and_then(|()| {
            new[0]
                .figures
                .check()
                .map_err(|error| Invalid(format!("That cannot be: {error}.")))
        });
        // A world that was rolled near the size given has air and moons to suit it.
        let body = Body {
            system,
            place: &new[0],
        };
        let is_scattered = body
            .code()
            .is_some_and(|code| matches!(code.shape, Shape::Belt | Shape::Cluster));
        let suits = rolled_size == body.size() && !(what.kind == Kind::Planet && is_scattered);
        grown.places.extend(new);
        let mut numbered = grown.clone();
        numbered.number(|_| true);
        match checked.and_then(|()| numbered.check_fit_around(id)) {
            Ok(()) => fallback = Ok((id, grown)),
            Err(error) if fallback.is_err() => fallback = Err(error),
            Err(_) => continue,
        }
        if suits && fallback.is_ok() {
            break;
        }
    }
    let (id, grown) = fallback?;
    *system = grown;
    system.tidy();
    Ok(id)
}

/// Rolls a place afresh in the same orbit. Its name, its overrides and whatever circles it stay.
pub fn reroll(system: &mut System, id: PlaceId, seed: u64) -> Result<(), Invalid> {
    let Some(old) = system.body(id).map(|body| body.place.clone()) else {
        invalid!("That place is no longer there.")
    };
    if matches!(old.kind, Kind::Shell | Kind::Station | Kind::Region) {
        invalid!(
            "A {} has nothing to reroll. Change it with /gm set.",
            old.kind
        );
    }
    let key = Key::new(&seed.to_string());
    for attempt in 0..TRIES {
        let mut dice = Dice::new(key.attempt(attempt)).recording();
        let Some(mut new) = replacement(system, &old, &mut dice) else {
            continue;
        };
        keep_rolls(
            &mut new,
            &dice.take_record(),
            old.disclosure.level == Level::Surveyed,
        );
        new.figures.orbit = old.figures.orbit;
        new.figures.patrolled = old.figures.patrolled;
        if new.figures.apply(&old.figures.overrides).is_err() || new.figures.check().is_err() {
            continue;
        }
        let mut changed = system.clone();
        for place in &mut changed.places {
            if place.id == id {
                place.figures = new.figures.clone();
            }
        }
        changed.carry_change(id, true);
        changed.number(|_| true);
        if changed.check_fit_around(id).is_ok() {
            changed
                .places
                .iter_mut()
                .zip(&mut system.places)
                .for_each(|(new, old)| old.figures = std::mem::take(&mut new.figures));
            return Ok(());
        }
    }
    invalid!(
        "No new roll fits what circles it and what was set on it. Change it with /gm set instead."
    )
}

/// A fresh roll for the same kind of place.
fn replacement(system: &System, old: &Place, dice: &mut Dice) -> Option<Place> {
    let mut recipe = Recipe {
        rules: system.rules,
        planets: Some(0),
        ..Recipe::default()
    };
    if let Kind::Planet | Kind::Moon | Kind::Belt = old.kind {
        let body = system.body(old.id)?;
        let parent = if old.kind == Kind::Planet {
            body.lineage().find(|body| body.is_hub())?
        } else {
            body.parent()?
        };
        let distance = if old.kind == Kind::Planet {
            body.planet()?.orbit_radius()
        } else {
            body.orbit_radius()
        };
        let orbit = Some(distance.max(Km(1.0)));
        let what = Addition {
            parent: parent.id,
            kind: old.kind,
            orbit,
            size: None,
            level: Level::Hidden,
        };
        return roll_beside(system, &what, &recipe, dice).into_iter().next();
    }
    if old.kind == Kind::Rogue {
        recipe.subject = Subject::Rogue;
    }
    let mut new = roll_once(&recipe, dice)
        .places
        .into_iter()
        .find(|place| place.kind == old.kind)?;
    if let (Nature::Sphere(new), Nature::Sphere(old)) =
        (&mut new.figures.nature, &old.figures.nature)
    {
        *new = Sphere {
            layout: old.layout,
            uniform: old.uniform,
            ..*new
        };
    }
    Some(new)
}
