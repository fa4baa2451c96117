//! Changing what the players know. A known place always has known parents, and a known system a known centre.

use crate::model::{Invalid, Kind, Level, Place, PlaceId, System, invalid};

/// Lets the players know a place at least this well, together with what they need to place it.
pub fn raise(system: &mut System, id: PlaceId, level: Level) {
    let Some(body) = system.body(id) else { return };
    let mut needed: Vec<_> = std::iter::successors(Some(body), |body| body.parent())
        .map(|body| (body.id, Level::Detected))
        .collect();
    needed.extend(
        [system.primary().id]
            .into_iter()
            .chain(system.shell().map(|shell| shell.id))
            .map(|id| (id, Level::Detected)),
    );
    // Whoever can measure a world can measure the star that warms it.
    needed.extend(
        [id].into_iter()
            .chain(
                body.sun()
                    .filter(|sun| sun.kind == Kind::Star)
                    .map(|sun| sun.id),
            )
            .map(|id| (id, level)),
    );
    for (id, level) in needed {
        if let Some(place) = system.place_mut(id) {
            place.disclosure.level = place.disclosure.level.max(level);
            place.disclosure.withheld = false;
        }
    }
    system.number(Place::is_known);
}

/// Sets the level of a place and of all that circles it, except what was hidden by itself.
/// With `only_up`, nothing becomes less known than it is.
pub fn reveal(system: &mut System, id: PlaceId, level: Level, only_up: bool) {
    let mut revealed = Vec::new();
    for place in &mut system.places {
        if place.id == id
            || !place.disclosure.withheld
                && place
                    .parent
                    .is_some_and(|parent| revealed.contains(&parent))
        {
            place.disclosure.level = if only_up {
                place.disclosure.level.max(level)
            } else {
                level
            };
            revealed.push(place.id);
        }
    }
    raise(system, id, level);
}

/// Hides a place and all that circles it.
pub fn hide(system: &mut System, id: PlaceId) -> Result<(), Invalid> {
    if let Some(body) = system
        .body(id)
        .filter(|body| !body.is_root() && body.figures.orbit.is_none())
    {
        invalid!(
            "Everything in {0} is placed by {1}, so that cannot be hidden alone. Hide {0}, or reveal it with level:detected.",
            system.name(),
            body.designation()
        );
    }
    let family = system.family(id);
    for place in system
        .places
        .iter_mut()
        .filter(|place| family.contains(&place.id))
    {
        place.disclosure.level = Level::Hidden;
        place.disclosure.withheld |= place.id == id && !id.is_system();
    }
    Ok(())
}
