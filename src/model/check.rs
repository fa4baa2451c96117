//! What a system must be like to be saved. Commands, undo and imports all answer to this.

use std::{collections::HashMap, fmt::Debug, ops::RangeInclusive};

use super::{
    Figures, Invalid, Moment, Nature, Place, PlaceId, Recipe, StarClass, System, invalid, limits,
    text,
};

/// What is wrong with a system, and in which of its places if in one.
#[derive(Debug)]
pub struct Flaw {
    pub place: Option<PlaceId>,
    pub cause: Invalid,
}

pub fn within<T: PartialOrd + Debug>(
    what: &str,
    value: &T,
    range: &RangeInclusive<T>,
) -> Result<(), Invalid> {
    if !range.contains(value) {
        invalid!(
            "{what} must be from {:?} to {:?}",
            range.start(),
            range.end()
        );
    }
    Ok(())
}

pub fn check_length(line: &str, most: usize) -> Result<(), Invalid> {
    within("the length of a text", &line.chars().count(), &(0..=most))
}

impl Moment {
    pub fn check(self) -> Result<(), Invalid> {
        within("a game minute", &self.0, &(0..=Self::END.0))
    }
}

impl System {
    /// Checks whatever differs from `before`. Nothing else may be asked of a system from outside until this passes.
    pub(crate) fn check(&self, before: Option<&Self>) -> Result<(), Flaw> {
        self.check_frame()
            .map_err(|cause| Flaw { place: None, cause })?;
        let earlier = before.into_iter().flat_map(|before| &before.places);
        let earlier: HashMap<_, _> = earlier.map(|place| (place.id, place)).collect();
        for place in &self.places {
            let before = earlier.get(&place.id).copied();
            if before != Some(place) {
                place.check(before).map_err(|cause| Flaw {
                    place: Some(place.id),
                    cause,
                })?;
            }
        }
        Ok(())
    }

    fn check_frame(&self) -> Result<(), Invalid> {
        self.check_structure()?;
        if !self.id().is_system()
            || self
                .places
                .iter()
                .any(|place| place.id.system() != self.id())
        {
            invalid!(
                "its first place's id must end in 20 zero bits, and the others must differ from it only in those"
            );
        }
        for axis in [self.site.0, self.site.1, self.site.2] {
            within("a coordinate", &axis, &(-999..=999))?;
        }
        self.origin
            .iter()
            .try_for_each(|origin| origin.recipe.check_bounds())
    }
}

impl Recipe {
    fn check_bounds(&self) -> Result<(), Invalid> {
        for line in [&self.seed]
            .into_iter()
            .chain(&self.star)
            .chain(&self.world_type)
        {
            check_length(line, 110)?;
        }
        for number in self.au.iter().chain(&self.luminosity) {
            within("au or luminosity", number, &(1e-6..=1e7))?;
        }
        within("planets", &self.planets.unwrap_or(0), &(0..=20))?;
        within("the number of wants", &self.wants.len(), &(0..=64))
    }
}

impl Place {
    fn check(&self, before: Option<&Self>) -> Result<(), Invalid> {
        let former = self.label.former.len().max(self.label.former_secret.len());
        within(
            "the number of former names",
            &former,
            &(0..=limits::FORMER_NAMES),
        )?;
        for name in self.label.name.iter().chain(self.label.former_names()) {
            text::name(name)?;
        }
        within(
            "the number of overrides",
            &self.figures.overrides.len(),
            &(0..=40),
        )?;
        for (field, value) in &self.figures.overrides {
            check_length(value, 400)?;
            if *field != text::shorten(&text::line(field), 40) {
                invalid!("{} is not the name of a field", text::quote(field));
            }
        }
        for line in self.figures.own_rolls.iter().flat_map(|rolls| &rolls.lines) {
            check_length(line, 400)?;
        }
        let Err(error) = self.figures.clone().check() else {
            return Ok(());
        };
        // No edit may put a figure out of range, but one that is out already must not lose its owner the place.
        let was_in_range = before.is_some_and(|before| before.figures.clone().check().is_ok());
        if was_in_range || !self.figures.is_retyped_black_hole() {
            return Err(error);
        }
        Ok(())
    }
}

impl Figures {
    /// Version 0.1 let a black hole become another type of star and keep its lack of light.
    fn is_retyped_black_hole(&self) -> bool {
        let mut figures = self.clone();
        let Nature::Star(star) = &mut figures.nature else {
            return false;
        };
        star.class = StarClass::BlackHole;
        self.overrides.contains_key("type") && figures.check().is_ok()
    }
}
