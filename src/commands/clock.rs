//! `/gm advance`: the clock jumps from event to event, so its cost does not depend on the days between.

use std::sync::Arc;

use super::{Answer, Context, Result, encounters, trips};
use crate::{
    access::{self, Chart, Viewer},
    dice::{Dice, Key},
    model::{
        Berth, Course, Encounter, Level, Moment, PlaceId, Record, Ship, System, Voyage, grouped,
        invalid, limits, text,
    },
    request::{Request, View},
    store::Order,
    travel::Sphere,
    views::{Block, Link, Sheet},
};

/// All that is going to happen, secrets included.
pub struct Agenda<'a> {
    pub ships: &'a [Ship],
    pub encounters: &'a [Encounter],
    pub charts: &'a [Arc<Chart>],
}

impl Agenda<'_> {
    /// When a voyage comes to a place: on arriving there or at one of its moons, or on crossing into its system.
    fn reaches(&self, voyage: &Voyage, place: PlaceId) -> Option<Moment> {
        let chart = self
            .charts
            .iter()
            .find(|chart| chart.id() == place.system())?;
        let is_gateway = place.is_system() || chart.shell().is_some_and(|shell| shell.id == place);
        let crossing = voyage.schedule().find(|(leg, ..)| {
            is_gateway && matches!(leg.course, Course::Flow { to, .. } if to == place.system())
        });
        let is_there = chart
            .body(voyage.to)
            .is_some_and(|end| end.lineage().any(|body| body.id == place) || end.id == place);
        crossing
            .map(|(_, _, end)| end)
            .or(is_there.then(|| voyage.arrival()))
    }

    /// When an encounter happens, and to which ship, as things stand.
    fn due(&self, encounter: &Encounter) -> Option<(Moment, Option<&Ship>)> {
        let Some(place) = encounter.at else {
            let ship = self
                .ships
                .iter()
                .find(|ship| Some(ship.id) == encounter.ship);
            return Some((encounter.when?, ship));
        };
        let arrivals = self
            .ships
            .iter()
            .filter_map(|ship| Some((self.reaches(ship.voyage()?, place)?, Some(ship))));
        arrivals
            .filter(|(moment, _)| encounter.when.is_none_or(|earliest| *moment >= earliest))
            .min_by_key(|(moment, _)| *moment)
    }

    /// A planted encounter takes the place of any random one on its day.
    pub fn is_overridden(&self, encounter: &Encounter) -> bool {
        let mut planted = self
            .encounters
            .iter()
            .filter(|other| other.ship.is_none())
            .filter_map(|other| self.due(other));
        encounter.ship.is_some()
            && planted.any(|(moment, ship)| {
                Some(moment.day()) == encounter.when.map(Moment::day)
                    && ship.is_none_or(|ship| Some(ship.id) == encounter.ship)
            })
    }

    fn next_event(&self, now: Moment) -> Option<Moment> {
        let landfalls = self
            .ships
            .iter()
            .filter_map(Ship::voyage)
            .flat_map(|voyage| {
                let crossings = voyage.schedule().filter(|&(leg, _, end)| {
                    end > now && matches!(leg.course, Course::Flow { .. })
                });
                crossings.map(|(_, _, end)| end).chain([voyage.arrival()])
            });
        let meetings = self
            .encounters
            .iter()
            .filter(|encounter| !self.is_overridden(encounter))
            .filter_map(|encounter| self.due(encounter));
        landfalls
            .chain(meetings.map(|(moment, _)| moment))
            .min()
            .map(|moment| moment.max(now))
    }
}

/// What one advance has to tell.
#[derive(Default)]
struct Report {
    lines: Vec<String>,
    places: Vec<PlaceId>,
    /// Something happened that the table has to play out.
    must_stop: bool,
}

pub async fn advance(
    cx: &mut Context<'_>,
    days: Option<i64>,
    expected: Option<Moment>,
) -> Result<Answer> {
    cx.begin().await?;
    cx.db.waive_limits();
    let start = cx.db.campaign.clock;
    if expected.is_some_and(|expected| expected != start) {
        invalid!("The clock has moved since then: it is {start}. Use /gm advance to go on.");
    }
    start.check_not_end()?;
    let target = days.map(|days| Moment::dawn(start.day() + days));
    if target.is_some_and(|target| target > Moment::END) {
        invalid!(
            "The calendar ends on {}, so days can be from 1 to {}.",
            Moment::END,
            grouped(limits::LAST_DAY - start.day())
        );
    }
    let mut report = Report::default();
    loop {
        let (before, ships, encounters) = (
            cx.db.campaign.clock,
            cx.db.ships(Viewer::Referee).await?,
            encounters::coming(cx).await?,
        );
        let charts = cx
            .charts(
                ships.iter().flat_map(Ship::places).collect(),
                Viewer::Referee,
            )
            .await?;
        let agenda = Agenda {
            ships: &ships,
            encounters: &encounters,
            charts: &charts,
        };
        let event = agenda
            .next_event(before)
            .filter(|&event| event <= target.unwrap_or(Moment::END));
        let Some(now) = event.or(target) else {
            invalid!(
                "Nothing is on its way, so there is no next event. It is {start}; give days to move the clock."
            )
        };
        cx.db.set_clock(now).await?;
        if event.is_none() {
            break;
        }
        for ship in &ships {
            move_ship(cx, ship, before, &mut report).await?;
        }
        meet(cx, &agenda, &mut report).await?;
        if report.must_stop || target.is_none() {
            break;
        }
    }
    let now = cx.db.campaign.clock;
    let passed = if now > start {
        format!(
            "{} passed.",
            text::capitalise(&now.since(start).to_string())
        )
    } else {
        String::new()
    };
    let mut sheet = Sheet::new(
        text::capitalise(&now.to_string()),
        [passed]
            .iter()
            .chain(&report.lines)
            .map(|line| Block::plain(line)),
    );
    if sheet
        .blocks
        .iter()
        .map(|block| block.markdown.len())
        .sum::<usize>()
        > 1_900
    {
        // Too much for one card, and all of it is in the log.
        cx.commit("an advance of the clock", &[]).await?;
        return cx
            .see(&View::Log(None), 0, crate::request::Lens::Share)
            .await;
    }
    for &place in &report.places {
        sheet
            .buttons
            .push(Link::to(cx.by_id(place, Viewer::Players).await?.body()));
    }
    sheet.buttons.truncate(10);
    let fleet = cx.db.ships(Viewer::Players).await?;
    sheet
        .buttons
        .extend(fleet.first().map(|_| Link::see("Ship", View::Ship(None))));
    sheet.buttons.extend(
        fleet
            .iter()
            .any(|ship| !matches!(ship.berth, Berth::At(_)))
            .then(|| Link::new("Advance (GM)", Request::Onward(now))),
    );
    cx.conclude("an advance of the clock", &[], &sheet).await
}

/// Plays the encounters that are due, and drops those that they override.
async fn meet(cx: &mut Context<'_>, agenda: &Agenda<'_>, report: &mut Report) -> Result<()> {
    let now = cx.db.campaign.clock;
    let fleet = cx.db.ships(Viewer::Referee).await?;
    for encounter in agenda.encounters {
        let Some((moment, ship)) = agenda.due(encounter) else {
            continue;
        };
        // A ship that went astray in the Flow is somewhere else.
        let has_strayed = |place: PlaceId| {
            !fleet.iter().any(|it| {
                Some(it.id) == ship.map(|ship| ship.id)
                    && it.places().iter().any(|id| id.system() == place.system())
            })
        };
        if agenda.is_overridden(encounter) {
            if moment.day() <= now.day() {
                cx.db.delete_record(encounter.id).await?;
            }
        } else if moment <= now && !encounter.at.is_some_and(has_strayed) {
            let line = ship.map_or_else(
                || format!("Encounter: {}", encounter.text),
                |ship| format!("Encounter ({}): {}", ship.name, encounter.text),
            );
            cx.db.delete_record(encounter.id).await?;
            cx.log(&line, &[], ship.or(fleet.first()).map(|ship| ship.id))
                .await?;
            report.lines.push(line);
            report.must_stop = true;
        }
    }
    Ok(())
}

/// Changes what players know of a system, and returns the title by which they now know `place`.
async fn learn(
    cx: &mut Context<'_>,
    place: PlaceId,
    learn: impl FnOnce(&mut System) + Send,
) -> Result<String> {
    let mut system = cx.system_to_edit(place).await?;
    if !system.root().is_known() {
        let root = system.id();
        access::reveal(&mut system, root, Level::Detected, true);
    }
    learn(&mut system);
    cx.db.put_system(system, Order::AsKnown).await?;
    Ok(cx.by_id(place, Viewer::Players).await?.body().title())
}

/// Brings a ship out of the Flow, or into port, if it is time.
async fn move_ship(
    cx: &mut Context<'_>,
    ship: &Ship,
    before: Moment,
    report: &mut Report,
) -> Result<()> {
    let (Some(voyage), now) = (ship.voyage(), cx.db.campaign.clock) else {
        return Ok(());
    };
    let mut end = (voyage.arrival() <= now).then_some(voyage.to);
    let mut port = None;
    for (leg, _, finish) in voyage
        .schedule()
        .filter(|&(_, _, finish)| finish > before && finish <= now)
        .collect::<Vec<_>>()
    {
        match leg.course {
            Course::Flow { from, to, .. } => {
                let reached = if ship.locator || from == to {
                    to
                } else {
                    stray(cx, ship, from, finish).await?.unwrap_or(to)
                };
                let title = learn(cx, reached, |_| ()).await?;
                let astray = if reached == to {
                    ""
                } else {
                    ", having strayed without a locator. This is its port of call now"
                };
                let line = format!("{} comes out of the Flow at {title}{astray}.", ship.name);
                let about = if cx.are_known(&[from]).await? {
                    vec![from, reached]
                } else {
                    vec![reached]
                };
                cx.log(&line, &about, Some(ship.id)).await?;
                report.lines.push(line);
                report.places.push(reached);
                if reached != to {
                    end = cx
                        .by_id(reached, Viewer::Players)
                        .await?
                        .chart
                        .shell()
                        .map(|shell| shell.id);
                    encounters::cancel_for(cx, ship.id).await?;
                }
            }
            Course::Interstellar { port: from, .. } => port = Some(from),
            Course::Wildspace { .. } => {}
        }
    }
    let Some(place) = end else { return Ok(()) };
    let survey = |system: &mut System| {
        access::reveal(system, place, Level::Detected, true);
        access::raise(system, place, Level::Surveyed);
    };
    let line = format!(
        "{} arrives at {}.",
        ship.name,
        learn(cx, place, survey).await?
    );
    cx.db
        .put_record(&Record::Ship(Ship {
            berth: Berth::At(place),
            ..ship.clone()
        }))
        .await?;
    // An entry that names a system first is a route travelled, on the sector's map.
    let port = if cx.are_known(port.as_slice()).await? {
        port
    } else {
        None
    };
    cx.log(
        &line,
        &port.into_iter().chain([place]).collect::<Vec<_>>(),
        Some(ship.id),
    )
    .await?;
    report.lines.push(line);
    report.places.push(place);
    report.must_stop = true;
    Ok(())
}

/// The sphere that a ship with no locator comes to: any, known or not, to which the Flow is open.
async fn stray(
    cx: &mut Context<'_>,
    ship: &Ship,
    port: PlaceId,
    when: Moment,
) -> Result<Option<PlaceId>> {
    let flow = trips::load_flow(cx, Viewer::Referee, usize::MAX).await?;
    let here = Sphere::of(&cx.by_id(port, Viewer::Referee).await?.chart);
    let is_open = |sphere: &&Sphere| {
        sphere.id != port && flow.direct_days(&here, sphere, when.day()).is_some()
    };
    let open: Vec<_> = flow
        .spheres
        .iter()
        .filter(is_open)
        .map(|sphere| sphere.id)
        .collect();
    let mut dice = Dice::new(Key::new(&format!(
        "{} astray {} {}",
        cx.db.campaign.secret, ship.name, when.0
    )));
    Ok((!open.is_empty()).then(|| dice.pick(&open, "Sphere reached")))
}
