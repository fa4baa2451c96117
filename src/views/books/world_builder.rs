//! World Builder's figures, and those of any book's stars.

use super::{day, orbit};
use crate::{
    model::{
        Belt, Body, Kind, Neighbourhood, Rings, Rules, Sig, Spin, Star, Trait, Vocabulary, Water,
        World, physics, text,
    },
    views::{
        Measure,
        measure::{amount, dotted, gravity, temperature},
    },
};

pub fn neighbourhood(body: Body<'_>, system: Neighbourhood, measure: Measure) -> Vec<String> {
    let zone = body
        .or_primary()
        .star()
        .map(|star| physics::life_zone(star.luminosity_suns));
    let youth = match system.age_gy {
        ..0.1 => {
            "Too young for terrestrial planets: it swarms with planetoids, and dust fills its outer orbits."
        }
        ..1.0 => "Young enough that dust and stray planetoids linger in its outer orbits.",
        _ => "",
    };
    let facts = [
        Some(format!("age {}", amount(system.age_gy * 1e9, "year"))),
        Some(format!(
            "abundance {}{}",
            if system.abundance > 0 { "+" } else { "" },
            system.abundance
        )),
        zone.map(|(near, far)| {
            format!(
                "life zone {} to {}",
                measure.length(near),
                measure.length(far)
            )
        }),
        system.oort_cloud.then(|| "an Oort cloud".to_owned()),
    ];
    vec![dotted(facts), youth.to_owned()]
}

pub fn star(body: Body<'_>, star: &Star, measure: Measure) -> Vec<String> {
    let mass = format!("mass {}", amount(star.mass_suns, "Sun"));
    let place = orbit(body, measure, None);
    if body.system.rules == Rules::RogueTrader || star.class.is_black_hole() {
        return vec![dotted([Some(format!("{mass} (house figure)"))]), place];
    }
    let is_house = body.system.rules == Rules::StarFrontiers;
    let is_magnetic_giant = |planet: &Body<'_>| {
        planet.sun().is_some_and(|sun| sun.id == body.id)
            && planet.orbit_radius().au() < 0.5
            && planet
                .world()
                .is_some_and(|world| world.class.is_giant() && world.magnetism_earths >= 1.0)
    };
    let is_close_star = |other: &Body<'_>| {
        other.kind == Kind::Star
            && other.orbit_radius().au() < 0.5
            && other
                .centre()
                .is_some_and(|it| it.or_primary().id == body.id)
            && other.id != body.id
    };
    let stirrer = body
        .system
        .planets()
        .find(is_magnetic_giant)
        .or_else(|| body.system.bodies().find(is_close_star));
    vec![
        dotted([
            star.spectral_type(),
            Some(format!(
                "luminosity {}",
                amount(star.luminosity_suns, "Sun")
            )),
            Some(mass),
            Some(format!("radius {}", measure.length(star.radius))),
            is_house.then(|| "house figures".to_owned()),
        ]),
        dotted([
            Some(temperature(star.temperature_k)),
            Some(format!(
                "peak wavelength {} nm",
                Sig(physics::peak_wavelength_nm(star.temperature_k))
            )),
            (star.variability > 0.0).then(|| format!("varies by {}%", Sig(star.variability))),
            (star.flare > 0.0).then(|| format!("flares to {} times its light", Sig(star.flare))),
        ]),
        stirrer
            .map(|near| {
                format!(
                    "{} is close enough to stir up violent flares.",
                    near.title()
                )
            })
            .unwrap_or_default(),
        place,
    ]
}

fn base_temperature(body: Body<'_>) -> String {
    let range = body.base_temperature_range_k().map(|(cold, hot)| {
        format!(
            ", from {} to {} K over its year",
            Sig(cold.round()),
            Sig(hot.round())
        )
    });
    match body.base_temperature_k() {
        Some(kelvin) => format!(
            "Base temperature {}{}",
            temperature(kelvin),
            range.unwrap_or_default()
        ),
        None if body.system.root().kind == Kind::Rogue => "No starlight".to_owned(),
        None => String::new(),
    }
}

pub fn world(body: Body<'_>, world: &World, measure: Measure) -> Vec<String> {
    let (surface, is_giant) = (&world.surface, world.class.is_giant());
    let gases: Vec<_> = surface
        .gases
        .iter()
        .map(|share| format!("{} {}%", share.0, Sig(share.1)))
        .collect();
    let air = match surface.pressure_atm {
        _ if is_giant => "no surface to land on".to_owned(),
        ..=0.0 => "no air".to_owned(),
        atm => {
            let verdict = if body.has(Trait::Breathable) {
                "breathable"
            } else {
                "unbreathable"
            };
            format!(
                "{} atm, {verdict}{}",
                Sig(atm),
                if gases.is_empty() {
                    String::new()
                } else {
                    format!(" ({})", gases.join(", "))
                }
            )
        }
    };
    let cover = Sig(surface.water_percent);
    let water = body.water().and_then(|water| match water {
        Water::Liquid => Some(format!("{cover}% water")),
        Water::Ice => Some(format!("{cover}% ice")),
        Water::Vapour => Some("water only as steam".to_owned()),
        Water::Crustal => Some("a crust of ice".to_owned()),
        Water::None => (!is_giant).then(|| "dry".to_owned()),
    });
    let spin = match world.spin {
        Spin::Resonant(turns) if turns % 2 == 0 => {
            day(body, false).map(|day| format!("{day} ({}:1 resonance)", turns / 2))
        }
        Spin::Resonant(turns) => day(body, false).map(|day| format!("{day} ({turns}:2 resonance)")),
        spin => day(body, spin == Spin::Locked),
    };
    vec![
        dotted([
            Some(gravity(world.gravity_g())),
            Some(air),
            body.temperature_k().map(temperature),
            water,
            body.has(Trait::Life).then(|| "life".to_owned()),
        ]),
        orbit(body, measure, spin),
        dotted([
            Some(base_temperature(body)).filter(|line| !line.is_empty()),
            (world.internal_heat_k > 0.0)
                .then(|| format!("internal heat +{} K", Sig(world.internal_heat_k))),
            (world.glow_k > 0.0).then(|| format!("glows at {} K", Sig(world.glow_k))),
        ]),
        dotted([
            body.type_word().map(str::to_owned),
            Some(format!("radius {}", measure.length(world.radius))),
            Some(format!("mass {}", amount(world.mass_earths(), "Earth"))),
            Some(format!("density {} × Earth's", Sig(world.density_earths))),
            Some(format!("escape {} km/s", Sig(world.escape_km_s()))),
        ]),
        dotted([
            (!is_giant).then(|| world.composition().to_string()),
            (!is_giant).then(|| format!("tectonics: {}", surface.tectonics)),
            (world.tilt_deg > 0.0).then(|| format!("tilt {}°", Sig(world.tilt_deg))),
            (world.magnetism_earths > 0.0)
                .then(|| format!("magnetic field {} × Earth's", Sig(world.magnetism_earths))),
            (world.rings != Rings::None).then(|| format!("{} rings", world.rings)),
        ]),
    ]
}

pub fn belt(body: Body<'_>, belt: &Belt, measure: Measure) -> Vec<String> {
    let swarms = body.shepherd().map(|planet| {
        format!(
            "Some of it swarms in the Lagrange points of {}.",
            planet.title()
        )
    });
    vec![
        orbit(body, measure, None),
        dotted([
            Some(text::capitalise(belt.make.word())),
            (belt.mass_earths > 0.0).then(|| format!("mass {}", amount(belt.mass_earths, "Earth"))),
            (belt.density_earths > 0.0)
                .then(|| format!("density {} × Earth's", Sig(belt.density_earths))),
        ]),
        base_temperature(body),
        swarms.unwrap_or_default(),
    ]
}
