//! A world's figures, as its card gives them.

use super::{Rings, Water, World};
use crate::{
    books::{
        Body, Line,
        facts::{base_temperature, if_any, orbit_and_day},
        fields::Item,
        measure::{Measure, amount, gravity, temperature},
    },
    model::{Sig, Trait},
};

pub fn of(world: &World, body: Body<'_>, measure: Measure) -> Vec<Line> {
    let conditions = Line::new()
        .phrase(gravity(world.gravity_g()))
        .phrase(air(world, body))
        .phrase(body.temperature_k().map(temperature))
        .phrase(water(world, body))
        .note(body.has(Trait::Life).then_some("life"));
    let heat = base_temperature(body)
        .figure(
            "internal heat",
            if_any(world.internal_heat_k, " K").map(|heat| format!("+{heat}")),
        )
        .figure("glows at", if_any(world.glow_k, " K"));
    let bulk = Line::new()
        .phrase(world.class_word().to_owned())
        .figure("radius", measure.length(world.radius))
        .figure("mass", amount(world.mass_earths(), "Earth"))
        .figure(
            "density",
            format!("{} × Earth's", Sig(world.density_earths)),
        )
        .figure("escape", format!("{} km/s", Sig(world.escape_km_s())));
    let is_solid = !world.class.is_giant();
    let interior = Line::new()
        .phrase(is_solid.then(|| world.composition().to_string()))
        .term(
            "tectonics",
            is_solid.then(|| world.surface.tectonics.to_string()),
        )
        .figure("tilt", if_any(world.tilt_deg, "°"))
        .figure(
            "magnetic field",
            if_any(world.magnetism_earths, " × Earth's"),
        )
        .phrase((world.rings != Rings::None).then(|| format!("{} rings", world.rings)));
    vec![
        conditions,
        orbit_and_day(body, measure),
        heat,
        bulk,
        interior,
    ]
}

fn air(world: &World, body: Body<'_>) -> String {
    let surface = &world.surface;
    if world.class.is_giant() {
        return "no surface to land on".to_owned();
    }
    if surface.pressure_atm <= 0.0 {
        return "no air".to_owned();
    }
    let verdict = if body.has(Trait::Breathable) {
        "breathable"
    } else {
        "unbreathable"
    };
    let air = format!("{} atm, {verdict}", Sig(surface.pressure_atm));
    let gases: Vec<_> = surface.gases.iter().map(Item::write).collect();
    if gases.is_empty() {
        air
    } else {
        format!("{air} ({})", gases.join(", "))
    }
}

fn water(world: &World, body: Body<'_>) -> Option<String> {
    let cover = Sig(world.surface.water_percent);
    match body.water()? {
        Water::Liquid => Some(format!("{cover}% water")),
        Water::Ice => Some(format!("{cover}% ice")),
        Water::Vapour => Some("water only as steam".to_owned()),
        Water::Crustal => Some("a crust of ice".to_owned()),
        Water::None => (!world.class.is_giant()).then(|| "dry".to_owned()),
    }
}
