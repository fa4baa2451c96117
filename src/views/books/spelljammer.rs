//! Spelljammer's figures.

use super::orbit;
use crate::{
    model::{
        Body, Km, Minutes, Trait, float, large,
        spelljammer::{Activity, Carriage, Celestial, Element, Layout, Mark, Motion, Size, Sphere},
        text, whole,
    },
    views::{Measure, measure::dotted},
};

pub fn sphere(body: Body<'_>, sphere: Sphere) -> Vec<String> {
    let has_orbits = matches!(sphere.layout, Layout::Standard | Layout::Divided)
        && body.system.planets().next().is_some();
    let motion = match sphere.motion {
        Motion::Fixed => "the planets stand still",
        Motion::Chaotic => "the planets wander at random",
        Motion::SemiRandom => "the planets drift from ring to ring",
        Motion::Clockwise => "the planets go clockwise",
        Motion::Counterclockwise => "the planets go counterclockwise",
        Motion::Mixed => "each planet keeps its own way",
        Motion::Opposing => "the planets go in opposing directions",
        Motion::Vertical => "the planets rise and fall",
        Motion::Cometary => "the planets swing on cometary orbits",
    };
    let carriage = match sphere.carriage {
        Carriage::Orbits => "",
        Carriage::Creatures => ", borne by world-creatures",
        Carriage::Boats => ", riding in boats",
        Carriage::Pillars => ", each atop an endless pillar",
        Carriage::Clockwork => ", set in clockwork",
        Carriage::Tumbling => ", forever tumbling downhill",
    };
    let empires: Vec<_> = body
        .system
        .bodies()
        .filter(|body| body.has(Trait::Empire))
        .map(Body::short_title)
        .collect();
    let activity = match body.system.activity() {
        Activity::None => "No spelljamming activity".to_owned(),
        activity => format!("{activity} spelljamming activity"),
    };
    vec![
        dotted([
            has_orbits.then(|| format!("{motion}{carriage}")),
            body.has(Trait::Dark)
                .then(|| "a dark sphere, lit only by its stars".to_owned()),
        ]),
        dotted([
            Some(activity),
            (!empires.is_empty()).then(|| {
                format!(
                    "fleets from {}",
                    text::shorten(&text::and_list(empires), 300)
                )
            }),
        ]),
    ]
}

pub fn celestial(body: Body<'_>, celestial: &Celestial, measure: Measure) -> Vec<String> {
    let code = celestial.code;
    let width = match (code.size, code.size.miles()) {
        (Size::A, (_, most)) => format!("under {most} miles"),
        (Size::J, (least, _)) => format!("over {} miles", large(least)),
        (_, (least, most)) => format!("{} to {} miles", large(least), large(most)),
    };
    let air = match code.element {
        Element::Fire => "too fiery to land on",
        _ if celestial.has(Mark::Vacuum) => "no air",
        _ if celestial.has(Mark::LethalAir) => "lethal air",
        _ => "breathable air",
    };
    let marks = celestial
        .marks
        .iter()
        .filter(|mark| !matches!(mark, Mark::Vacuum | Mark::LethalAir))
        .map(|mark| {
            Some(if *mark == Mark::Xenophobic {
                format!("X, {mark}")
            } else {
                mark.to_string()
            })
        });
    vec![
        format!(
            "{code}: size {} ({width} across), {}, {} (“{}” to voyagers)",
            code.size,
            code.shape,
            code.element,
            code.element.common_name()
        ),
        dotted([Some(air.to_owned())].into_iter().chain(marks)),
        orbit(body, measure, None),
    ]
}

pub fn shell(body: Body<'_>, measure: Measure) -> Vec<String> {
    let radius: Km = body.orbit_radius();
    let days = whole((float(radius.miles()) / 1e8).ceil()).max(1);
    vec![format!(
        "Radius {} · {} from the centre at spelljamming speed",
        measure.length(radius),
        Minutes::from_days(days)
    )]
}
