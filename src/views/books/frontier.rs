//! Star Frontiers' figures.

use super::{day, orbit};
use crate::{
    model::{Body, Sig, Trait, frontier::World, text},
    views::{
        Measure,
        measure::{dotted, gravity, temperature},
    },
};

pub fn world(body: Body<'_>, world: &World, measure: Measure) -> Vec<String> {
    let air = match world.atmosphere_percent {
        ..=0.0 => "no air".to_owned(),
        percent => format!(
            "atmosphere {}% ({} × Earth's)",
            Sig(percent),
            Sig(world.atmosphere_earths())
        ),
    };
    let life = if world.life {
        Some("life")
    } else {
        body.has(Trait::Captured).then_some("captured and lifeless")
    };
    vec![
        dotted([
            Some(gravity(world.gravity_g())),
            Some(air),
            Some(format!("{} surface", world.surface)),
            life.map(str::to_owned),
        ]),
        orbit(body, measure, day(body, world.rotation_days <= 0.0)),
        dotted([
            (world.orbit_number > 0).then(|| format!("orbit number {}", world.orbit_number)),
            body.has(Trait::Forming)
                .then(|| "orbit not yet stable".to_owned()),
            body.base_temperature_k()
                .map(|kelvin| format!("base temperature {}, derived", temperature(kelvin))),
        ]),
        dotted([
            Some(world.kind.to_string()),
            Some(format!("diameter {}", measure.length(world.diameter))),
            Some(format!("density {} g/cm³", Sig(world.density_g_cm3))),
            (world.rings > 0).then(|| text::count(world.rings, "ring system")),
        ]),
    ]
}
