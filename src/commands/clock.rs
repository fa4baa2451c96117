//! `/gm advance`: the clock jumps from event to event, so its cost does not depend on the days between.

use super::{Answer, Context, Result, encounters, trips};
use crate::{
    access::{self, Viewer},
    campaign::{Berth, Course, Record, Ship},
    dice::{Dice, Key},
    model::{Level, Moment, PlaceId, System, grouped, invalid, limits, text},
    request::{Lens, Request, View},
    store::Order,
    travel::{self, Agenda, Meeting, Sphere},
    views::{Block, Card, Link},
};

const SUMMARY: &str = "an advance of the clock";

/// What one advance has to tell.
#[derive(Default)]
struct Report {
    lines: Vec<String>,
    /// What the crew does not know of its encounters.
    secrets: Vec<String>,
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
        let left = grouped(limits::LAST_DAY - start.day());
        invalid!(
            "The calendar ends on {}, so days can be from 1 to {left}.",
            Moment::END
        );
    }
    let report = run_clock(cx, target).await?;
    let answer = tell(cx, start, &report).await?;
    if report.secrets.is_empty() {
        return Ok(answer);
    }
    let secrets = report.secrets.iter().map(|line| Block::quoted(line));
    let aside = Card {
        footer: "also in your log".to_owned(),
        ..Card::new("For GMs", secrets)
    };
    Ok(answer.with_aside(&aside))
}

/// Moves the clock to `target`, or with none to the next event, and stops early for what must be played out.
async fn run_clock(cx: &mut Context<'_>, target: Option<Moment>) -> Result<Report> {
    let mut report = Report::default();
    loop {
        let before = cx.db.campaign.clock;
        let agenda = encounters::agenda(cx, 1).await?;
        let event = agenda
            .next_event(before)
            .filter(|&event| event <= target.unwrap_or(Moment::END));
        let Some(now) = event.or(target) else {
            invalid!(
                "Nothing is on its way, so there is no next event. It is {before}; give days to move the clock."
            )
        };
        cx.db.set_clock(now).await?;
        if event.is_none() {
            return Ok(report);
        }
        for ship in &agenda.ships {
            move_ship(cx, ship, before, &mut report).await?;
        }
        meet(cx, &agenda, &mut report).await?;
        if report.must_stop || target.is_none() {
            return Ok(report);
        }
    }
}

/// Commits, and tells the table.
async fn tell(cx: &mut Context<'_>, start: Moment, report: &Report) -> Result<Answer> {
    let now = cx.db.campaign.clock;
    let mut card = Card::new(text::capitalise(&now.to_string()), []);
    if now > start {
        let passed = text::capitalise(&now.since(start).to_string());
        card.blocks.push(Block::plain(&format!("{passed} passed.")));
    }
    card.blocks
        .extend(report.lines.iter().map(|line| Block::quoted(line)));
    if !card.fits_one_page() {
        cx.commit(SUMMARY, &[]).await?;
        return cx.see(&View::Log(None), 0, Lens::Share).await;
    }
    for &place in report.places.iter().take(10) {
        let found = cx.by_id(place, Viewer::Players).await?;
        card.buttons.push(Link::to(found.body()));
    }
    let fleet = cx.db.ships(Viewer::Players).await?;
    if !fleet.is_empty() {
        card.buttons.push(Link::see("Ship", View::Ship(None)));
    }
    if fleet.iter().any(|ship| !matches!(ship.berth, Berth::At(_))) {
        card.buttons
            .push(Link::new("Advance (GM)", Request::Onward(now)));
    }
    cx.conclude(SUMMARY, &[], &card).await
}

/// Plays the encounters that are due, and drops those that they override.
async fn meet(cx: &mut Context<'_>, agenda: &Agenda, report: &mut Report) -> Result<()> {
    let now = cx.db.campaign.clock;
    let fleet = cx.db.ships(Viewer::Referee).await?;
    for meeting in &agenda.meetings {
        let Some(moment) = meeting.moment else {
            continue;
        };
        if meeting.is_overridden {
            if moment.day() <= now.day() {
                cx.db.delete_record(meeting.encounter.id).await?;
            }
        } else if moment <= now && !has_strayed(meeting, &fleet) {
            play(cx, agenda, meeting, report).await?;
        }
    }
    Ok(())
}

/// Whether the ship went astray in the Flow, and so is not where the encounter waits.
fn has_strayed(meeting: &Meeting, fleet: &[Ship]) -> bool {
    let Some(place) = meeting.encounter.at else {
        return false;
    };
    let ship = fleet.iter().find(|ship| Some(ship.id) == meeting.ship);
    ship.is_none_or(|ship| ship.places().iter().all(|id| id.system() != place.system()))
}

async fn play(
    cx: &mut Context<'_>,
    agenda: &Agenda,
    meeting: &Meeting,
    report: &mut Report,
) -> Result<()> {
    cx.db.delete_record(meeting.encounter.id).await?;
    let ship = agenda.ship(meeting.ship);
    let head = ship.map_or_else(
        || "Encounter".to_owned(),
        |ship| format!("Encounter ({})", ship.name),
    );
    let witness = ship.or(agenda.ships.first()).map(|ship| ship.id);
    let (seen, secret) = travel::split_secret(&meeting.encounter.text);
    let line = if seen.is_empty() {
        format!("{head}.")
    } else {
        format!("{head}: {seen}")
    };
    cx.log(&line, &[], witness).await?;
    report.lines.push(line);
    if let Some(secret) = secret {
        // It names no ship, so that the ship's own card stays one that a GM can post.
        let line = format!("{head}, unknown to the crew: {secret}");
        cx.log_as(&line, &[], None, true).await?;
        report.secrets.push(line);
    }
    report.must_stop = true;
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
                        .system
                        .shell()
                        .map(|shell| shell.id);
                    cx.db.cancel_encounters(ship.id).await?;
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
    let here = Sphere::of(&cx.by_id(port, Viewer::Referee).await?.system);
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
