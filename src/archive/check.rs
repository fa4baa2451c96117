//! Checking an archive that came from outside, before any of it is believed.

use std::collections::{HashMap, HashSet};

use super::Archive;
use crate::model::{
    Berth, Course, Invalid, Minutes, Moment, Place, PlaceId, Record, Route, Ship, System, invalid,
    limits, text,
};

fn at<T>(place: impl FnOnce() -> String, result: Result<T, Invalid>) -> Result<T, Invalid> {
    result.map_err(|error| Invalid(format!("at {}: {}", place(), error.0.trim_end_matches('.'))))
}

fn within<T: PartialOrd + std::fmt::Debug>(
    what: &str,
    value: &T,
    range: &std::ops::RangeInclusive<T>,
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

fn short_line(line: &mut String, most: usize) -> Result<(), Invalid> {
    *line = text::line(line);
    within("the length of a text", &line.chars().count(), &(0..=most))
}

fn moment(moment: Moment) -> Result<(), Invalid> {
    within("a game minute", &moment.0, &(0..=Moment::END.0))
}

fn place(place: &mut Place) -> Result<(), Invalid> {
    let label = &mut place.label;
    within(
        "the number of former names",
        &label.former.len().max(label.former_secret.len()),
        &(0..=limits::FORMER_NAMES),
    )?;
    for name in label
        .name
        .iter_mut()
        .chain(&mut label.former)
        .chain(&mut label.former_secret)
    {
        *name = text::name(name)?;
    }
    within(
        "the number of overrides",
        &place.figures.overrides.len(),
        &(0..=40),
    )?;
    for (field, value) in &mut place.figures.overrides {
        short_line(value, 400)?;
        if *field != text::shorten(&text::line(field), 40) {
            invalid!("{} is not the name of a field", text::quote(field));
        }
    }
    let rolls = place
        .figures
        .own_rolls
        .iter_mut()
        .flat_map(|rolls| &mut rolls.lines);
    rolls
        .into_iter()
        .try_for_each(|line| short_line(line, 400))?;
    place.figures.check()
}

fn system(system: &mut System) -> Result<(), Invalid> {
    system.check_structure()?;
    if !system.id().is_system()
        || system
            .places
            .iter()
            .any(|place| place.id.system() != system.id())
    {
        invalid!(
            "its first place's id must end in 20 zero bits, and the others must differ from it only in those"
        );
    }
    [system.site.0, system.site.1, system.site.2]
        .iter()
        .try_for_each(|axis| within("a coordinate", axis, &(-999..=999)))?;
    if let Some(recipe) = system.origin.as_mut().map(|origin| &mut origin.recipe) {
        [&mut recipe.seed]
            .into_iter()
            .chain(&mut recipe.star)
            .chain(&mut recipe.world_type)
            .try_for_each(|line| short_line(line, 110))?;
        within("planets", &recipe.planets.unwrap_or(0), &(0..=20))?;
        within("the number of wants", &recipe.wants.len(), &(0..=64))?;
        recipe
            .au
            .iter()
            .chain(&recipe.luminosity)
            .try_for_each(|number| within("au or luminosity", number, &(1e-6..=1e7)))?;
    }
    for (index, one) in system.places.iter_mut().enumerate() {
        at(|| format!("places[{index}]"), place(one))?;
    }
    system.tidy();
    system.number(Place::is_known);
    Ok(())
}

fn ship(ship: &mut Ship) -> Result<(), Invalid> {
    ship.name = text::name(&ship.name)?;
    let voyage = match &ship.berth {
        Berth::At(_) => return Ok(()),
        Berth::Uncharted => invalid!("a ship must be at a place or under way"),
        Berth::UnderWay(voyage) => voyage,
    };
    within("the number of legs", &voyage.legs.len(), &(1..=500))?;
    for leg in &voyage.legs {
        within(
            "a leg's minutes",
            &leg.time.0,
            &(0..=Minutes::from_days(limits::VOYAGE_DAYS).0),
        )?;
        if let Course::Flow { out, .. } = leg.course {
            moment(Moment(out.0))?;
        }
        if let Course::Wildspace { from, to, .. } | Course::Interstellar { from, to, .. } =
            leg.course
        {
            within(
                "a point's distance",
                &from.length().max(to.length()),
                &(0.0..=1e16),
            )?;
        }
    }
    moment(voyage.departure).and_then(|()| moment(voyage.arrival()))
}

fn record(record: &mut Record, places: &HashSet<PlaceId>) -> Result<(), Invalid> {
    if let Some(missing) = record.places().into_iter().find(|id| !places.contains(id)) {
        invalid!("it points at the place {missing}, which is not in the file");
    }
    if let Some((_, stamp)) = record.writing() {
        moment(stamp.moment)?;
        // Up to the end of the year 9999.
        within(
            "unix_time, in seconds,",
            &stamp.unix_time,
            &(0..=253_402_300_799),
        )?;
    }
    match record {
        Record::Note(note) => note.text = text::prose(&note.text)?,
        Record::Entry(entry) => {
            within(
                "the number of places that an entry is about",
                &entry.about.len(),
                &(0..=2),
            )?;
            entry.text = text::prose(&entry.text)?;
        }
        Record::Encounter(encounter) if encounter.when.is_none() && encounter.at.is_none() => {
            invalid!("an encounter needs a time or a place")
        }
        Record::Encounter(encounter) => {
            encounter.when.map_or(Ok(()), moment)?;
            encounter.text = text::prose(&encounter.text)?;
        }
        Record::Ship(one) => ship(one)?,
        Record::Route(route) => {
            within(
                "a route's days",
                &route.days.unwrap_or(1),
                &(1..=limits::VOYAGE_DAYS),
            )?;
            within(
                "blocked_until",
                &route.blocked_until,
                &(0..=Route::FOR_GOOD),
            )?;
        }
    }
    Ok(())
}

/// The limits that hold whatever campaign the records join.
fn counts(records: &[Record]) -> Result<(), Invalid> {
    let (mut notes, mut planted) = (HashMap::<_, usize>::new(), 0);
    for record in records {
        match record {
            Record::Note(note) => *notes.entry((note.on, note.secret)).or_default() += 1,
            Record::Encounter(encounter) if encounter.ship.is_none() => planted += 1,
            _ => {}
        }
    }
    within(
        "the number of notes on a place",
        &notes.into_values().max().unwrap_or(0),
        &(0..=limits::NOTES_ON_PLACE),
    )?;
    within(
        "the number of planted encounters",
        &planted,
        &(0..=limits::PLANTED_ENCOUNTERS),
    )
}

impl Archive {
    /// Checks every value and reference, and cleans every text as if it had been typed.
    pub(super) fn check(&mut self) -> Result<(), Invalid> {
        at(|| "game_minute".to_owned(), moment(self.clock))?;
        at(
            || "settings".to_owned(),
            within(
                "light_years_per_day",
                &self.settings.light_years_per_day,
                &(1e-3..=1e6),
            ),
        )?;
        at(
            || "secret".to_owned(),
            self.secret
                .iter_mut()
                .try_for_each(|secret| short_line(secret, 64)),
        )?;
        let (mut places, mut ids) = (HashSet::new(), HashSet::new());
        for (index, one) in self.systems.iter_mut().enumerate() {
            let is_new = |one: &System| {
                if places.contains(&one.id()) {
                    invalid!("an earlier system has the same id")
                }
                Ok(())
            };
            at(
                || format!("systems[{index}]"),
                system(one).and_then(|()| is_new(one)),
            )?;
            places.extend(one.places.iter().map(|place| place.id));
        }
        let mut claim = |id| {
            if ids.insert(id) {
                Ok(())
            } else {
                invalid!("the id {id} is used twice")
            }
        };
        for (index, one) in self.records.iter_mut().enumerate() {
            at(
                || format!("records[{index}]"),
                claim(one.id()).and_then(|()| record(one, &places)),
            )?;
        }
        for (index, member) in self.members.iter_mut().enumerate() {
            at(
                || format!("members[{index}]"),
                claim(member.id).and_then(|()| short_line(&mut member.name, 64)),
            )?;
        }
        at(|| "records".to_owned(), counts(&self.records))
    }
}
