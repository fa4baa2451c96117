//! What a GM can set on a world.

use super::{Gas, Share, World};
use crate::{
    books::{
        Slot,
        fields::{Day, Flag, Item, Length, List, Number, Term, slots, term_and_number},
    },
    model::{Invalid, Sig},
};

pub fn of(world: &mut World) -> Vec<Slot<'_>> {
    let is_giant = world.class.is_giant();
    let surface = &mut world.surface;
    let mut all = slots! {
        Radius => Length(&mut world.radius, 1.0..=200_000.0),
        Density => Number(&mut world.density_earths, 0.01..=25.0, "Earths"),
        Type => Term(&mut world.class),
        Day => Day(&mut world.spin),
        Tilt => Number(&mut world.tilt_deg, 0.0..=180.0, "degrees"),
        Rings => Term(&mut world.rings),
        Magnetism => Number(&mut world.magnetism_earths, 0.0..=100.0, "Earths"),
        Past => Term(&mut world.past),
        Life => Flag(&mut surface.life),
    };
    all.extend(if is_giant {
        slots! {
            InternalHeat => Number(&mut world.internal_heat_k, 0.0..=100.0, "K"),
            Glow => Number(&mut world.glow_k, 0.0..=3_000.0, "K"),
        }
    } else {
        slots! {
            Water => Number(&mut surface.water_percent, 0.0..=100.0, "%"),
            Pressure => Number(&mut surface.pressure_atm, 0.0..=100_000.0, "atm"),
            Gases => List(&mut surface.gases),
            AlbedoFactor => Number(&mut surface.albedo_factor, 0.1..=2.0, ""),
            GreenhouseRoll => Number(&mut surface.greenhouse_roll, 0.0..=10.0, ""),
            VapourFactor => Number(&mut surface.vapour_factor, 0.0..=30.0, ""),
            Tectonics => Term(&mut surface.tectonics),
            Icy => Flag(&mut world.icy),
        }
    });
    all
}

impl Item for Share {
    fn write(&self) -> String {
        format!("{} {}%", self.0, Sig(self.1))
    }

    fn read(typed: &str) -> Result<Self, Invalid> {
        term_and_number::<Gas>(typed, "%", "N2 79, O2 21").map(|(gas, percent)| Self(gas, percent))
    }

    fn is_legal(&self) -> bool {
        (0.0..=100.0).contains(&self.1)
    }
}
