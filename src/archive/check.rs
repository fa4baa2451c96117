//! Cleaning what came from outside as if it had been typed, and checking it before any of it is believed.

use std::collections::HashSet;

use super::Archive;
use crate::model::{Flaw, Invalid, Place, Record, System, check_length, invalid, limits, text};

fn at<T>(place: impl FnOnce() -> String, result: Result<T, Invalid>) -> Result<T, Invalid> {
    result.map_err(|error| Invalid(format!("at {}: {}", place(), error.0.trim_end_matches('.'))))
}

fn clean_line(line: &mut String) {
    *line = text::line(line);
}

fn clean_place(place: &mut Place) {
    let label = &mut place.label;
    let names = label
        .name
        .iter_mut()
        .chain(&mut label.former)
        .chain(&mut label.former_secret);
    names.for_each(clean_line);
    place.figures.overrides.values_mut().for_each(clean_line);
    if let Some(rolls) = &mut place.figures.own_rolls {
        rolls.lines.iter_mut().for_each(clean_line);
    }
}

fn admit_system(system: &mut System) -> Result<(), Invalid> {
    if let Some(origin) = &mut system.origin {
        let recipe = &mut origin.recipe;
        clean_line(&mut recipe.seed);
        recipe
            .star
            .iter_mut()
            .chain(&mut recipe.world_type)
            .for_each(clean_line);
    }
    system.places.iter_mut().for_each(clean_place);
    if let Err(Flaw { place, cause }) = system.check(None) {
        return match system
            .places
            .iter()
            .position(|other| Some(other.id) == place)
        {
            Some(index) => at(|| format!("places[{index}]"), Err(cause)),
            None => Err(cause),
        };
    }
    system.tidy();
    system.number(Place::is_known);
    Ok(())
}

fn admit_record(record: &mut Record) -> Result<(), Invalid> {
    match record {
        Record::Note(note) => note.text = text::prose(&note.text)?,
        Record::Entry(entry) => entry.text = text::prose(&entry.text)?,
        Record::Encounter(encounter) => encounter.text = text::prose(&encounter.text)?,
        Record::Ship(ship) => clean_line(&mut ship.name),
        Record::Route(_) => {}
    }
    record.check()
}

impl Archive {
    /// Checks every value and reference, and cleans every text as if it had been typed.
    pub(super) fn check(&mut self) -> Result<(), Invalid> {
        at(|| "game_minute".to_owned(), self.clock.check())?;
        at(|| "settings".to_owned(), self.settings.check())?;
        for secret in self.secret.iter_mut() {
            clean_line(secret);
            at(|| "secret".to_owned(), check_length(secret, 64))?;
        }
        let mut places = HashSet::new();
        for (index, system) in self.systems.iter_mut().enumerate() {
            at(|| format!("systems[{index}]"), admit_system(system))?;
            if places.contains(&system.id()) {
                invalid!("at systems[{index}]: an earlier system has the same id");
            }
            places.extend(system.places.iter().map(|place| place.id));
        }
        let mut ids = HashSet::new();
        let mut claim = |id| {
            if ids.insert(id) {
                Ok(())
            } else {
                invalid!("the id {id} is used twice")
            }
        };
        for (index, record) in self.records.iter_mut().enumerate() {
            at(
                || format!("records[{index}]"),
                claim(record.id()).and_then(|()| admit_record(record)),
            )?;
            if let Some(missing) = record.places().into_iter().find(|id| !places.contains(id)) {
                invalid!(
                    "at records[{index}]: it points at the place {missing}, which is not in the file"
                );
            }
        }
        for (index, member) in self.members.iter_mut().enumerate() {
            clean_line(&mut member.name);
            at(
                || format!("members[{index}]"),
                claim(member.id).and_then(|()| check_length(&member.name, limits::NAME_CHARS)),
            )?;
        }
        Ok(())
    }
}
