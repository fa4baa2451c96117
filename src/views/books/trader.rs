//! Rogue Trader's figures.

use super::orbit;
use crate::{
    model::{
        Body, text,
        trader::{Atmosphere, Element, Expanse, Feature, Holdings, Territory, World},
    },
    views::{Measure, measure::dotted},
};

pub fn expanse(expanse: &Expanse) -> Vec<String> {
    let line = |&feature: &Feature| {
        let effect = match feature {
            Feature::Bountiful => "richer in resources than most".to_owned(),
            Feature::GravityTides => expanse.tides.to_string(),
            Feature::Haven => "kinder to life than most".to_owned(),
            Feature::IllOmened => "crews lose heart here".to_owned(),
            Feature::PirateDen => text::count(expanse.pirate_ships, "raider"),
            Feature::RuinedEmpire => "someone once ruled here".to_owned(),
            Feature::Starfarers => "its people have ships of their own".to_owned(),
            Feature::StellarAnomaly => "few planets survive its star".to_owned(),
            Feature::WarpStasis => "becalmed, and cut off".to_owned(),
            Feature::WarpTurbulence => "a rough passage in and out".to_owned(),
        };
        format!("{feature}: {effect}")
    };
    expanse.features.iter().map(line).collect()
}

fn holdings(holdings: &Holdings) -> String {
    let mut deposits: Vec<_> = holdings.resources.iter().collect();
    deposits.sort_by_key(|deposit| deposit.0);
    let kinds = deposits.chunk_by(|a, b| a.0 == b.0).map(|alike| {
        let sizes: Vec<_> = alike
            .iter()
            .map(|deposit| format!("{}, {}", deposit.abundance(), deposit.1))
            .collect();
        format!("{} ({})", alike[0].0, sizes.join("; "))
    });
    let resources = (!deposits.is_empty())
        .then(|| format!("resources: {}", kinds.collect::<Vec<_>>().join(", ")));
    dotted([
        holdings.inhabited.then(|| "inhabited".to_owned()),
        resources,
    ])
}

pub fn world(body: Body<'_>, world: &World, measure: Measure) -> Vec<String> {
    let (ground, is_rocky) = (&world.ground, !world.frame.is_giant());
    let air = match ground.atmosphere {
        _ if !is_rocky => "no surface to land on".to_owned(),
        Atmosphere::None => "no air".to_owned(),
        presence => format!("{presence}, {} air", ground.air),
    };
    let territory = |land: &Territory| {
        let blend = land
            .blend
            .map(|blend| format!(" and {blend}"))
            .unwrap_or_default();
        format!(
            "{}{blend} ({})",
            land.terrain,
            text::count(land.traits, "trait")
        )
    };
    let territories = ground
        .territories
        .iter()
        .map(territory)
        .collect::<Vec<_>>()
        .join(", ");
    let rings = |count: u16, make: &str| (count > 0).then(|| format!("{make} rings, size {count}"));
    vec![
        dotted([
            Some(format!("{} gravity", world.gravity)),
            Some(air),
            is_rocky.then(|| format!("{} climate", ground.climate)),
            is_rocky.then(|| ground.habitability.to_string()),
        ]),
        orbit(body, measure, body.zone().map(|zone| zone.to_string())),
        dotted([
            Some(format!("body: {}", world.frame)),
            (ground.continents > 0).then(|| text::count(ground.continents, "continent")),
            rings(world.dust_rings, "dust"),
            rings(world.debris_rings, "debris"),
        ]),
        dotted([(!territories.is_empty()).then(|| format!("territories: {territories}"))]),
        holdings(&world.holdings),
    ]
}

pub fn element(body: Body<'_>, element: &Element, measure: Measure) -> Vec<String> {
    vec![
        orbit(body, measure, body.zone().map(|zone| zone.to_string())),
        holdings(&element.holdings),
    ]
}
