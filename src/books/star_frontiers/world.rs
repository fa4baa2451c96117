//! What the rest of the program sees of a world.

use super::{FrontierWorld, Surface, Type};
use crate::{
    books::{
        Body, Field, Line, Physique, Profile, Resize, Slot, StarClass,
        appearance::{Appearance, Climes, DUST, Rgb, SKY, Skin, WHITE, bands},
        facts,
        fields::{Count, Flag, Length, Number, Term, slots},
        measure::{Measure, gravity, temperature},
        prose::{self, Voice},
        spelljammer::{Element, Shape},
    },
    model::{Kind, Km, Sig, Spin, Trait, Vocabulary, text},
};

impl FrontierWorld {
    fn climes(&self, kelvin: f64) -> Climes {
        let is_liquid = self.surface != Surface::Solid;
        let is_molten = is_liquid && kelvin > 370.0;
        Climes {
            kelvin: if is_molten { 1_000.0 } else { kelvin + 30.0 },
            pressure_atm: self.atmosphere_earths(),
            water: if is_liquid && !is_molten { 0.8 } else { 0.0 },
            is_icy: self.density_g_cm3 < 2.5,
            is_alive: self.life,
            is_volcanic: false,
        }
    }
}

impl Profile for FrontierWorld {
    fn physique(&self, _: Kind) -> Physique {
        let element = if self.kind.is_gaseous() {
            Element::Air
        } else {
            Element::Earth
        };
        let spin = if self.rotation_days > 0.0 {
            Spin::Hours(self.rotation_days * 24.0)
        } else {
            Spin::Locked
        };
        Physique {
            radius: Some(self.radius()),
            mass_earths: Some(self.mass_earths()),
            gravity_g: Some(self.gravity_g()),
            spin: Some(spin),
            pressure_atm: Some(self.atmosphere_earths()),
            size: None,
            form: Some((Shape::Spherical, element)),
        }
    }

    fn has(&self, body: Body<'_>, wanted: Trait) -> bool {
        let is_solid = !self.kind.is_gaseous();
        let is_planet = body.kind == Kind::Planet;
        let is_mild = || {
            body.temperature_k()
                .is_some_and(|kelvin| (225.0..=300.0).contains(&kelvin))
        };
        let sun = || Some(body.sun()?.star()?.class);
        match wanted {
            // House rule: these rules say nothing of what air is made of, so this is as near as they come.
            Trait::Habitable => {
                is_solid
                    && (0.5..=1.5).contains(&self.gravity_g())
                    && (0.5..=2.0).contains(&self.atmosphere_earths())
                    && is_mild()
                    && !body.has(Trait::Captured)
            }
            Trait::Life => self.life,
            Trait::Ocean => {
                is_solid
                    && self.surface == Surface::Liquid
                    && self.atmosphere_percent > 0.0
                    && is_mild()
            }
            Trait::Frozen => is_solid && body.temperature_k().is_some_and(|kelvin| kelvin < 225.0),
            Trait::Hot => body.temperature_k().is_some_and(|kelvin| kelvin > 370.0),
            Trait::Airless => self.atmosphere_percent <= 0.0,
            Trait::Heavy => is_solid && self.gravity_g() >= 1.5,
            Trait::Giant => !is_solid,
            Trait::Ringed => self.rings > 0,
            Trait::Locked => is_planet && self.rotation_days <= 0.0,
            Trait::Captured => is_planet && sun().is_some_and(StarClass::is_collapsed),
            Trait::Forming => is_planet && sun() == Some(StarClass::Protostar),
            _ => false,
        }
    }

    fn type_word(&self) -> Option<&'static str> {
        Some(self.kind.word())
    }

    fn noun(&self, body: Body<'_>) -> String {
        match self.kind {
            Type::Solid | Type::GiantSolid => prose::solid_noun(body),
            Type::Gas => prose::giant_noun(body, "gas planet"),
            Type::GasGiant => prose::giant_noun(body, "gas giant"),
        }
    }

    fn describe(&self, body: Body<'_>) -> String {
        prose::world(body, Voice::default())
    }

    fn facts(&self, body: Body<'_>, measure: Measure) -> Vec<Line> {
        let ground = Line::new().phrase(gravity(self.gravity_g()));
        let ground = match self.atmosphere_percent {
            ..=0.0 => ground.note(Some("no air")),
            percent => {
                let earths = Sig(self.atmosphere_earths());
                ground.figure(
                    "atmosphere",
                    format!("{}% ({earths} × Earth's)", Sig(percent)),
                )
            }
        };
        let life = if self.life {
            Some("life")
        } else {
            body.has(Trait::Captured).then_some("captured and lifeless")
        };
        let ground = ground
            .phrase(format!("{} surface", self.surface))
            .note(life);
        let warmth = body
            .base_temperature_k()
            .map(|kelvin| temperature(kelvin) + ", derived");
        let seat = Line::new()
            .figure(
                "orbit number",
                (self.orbit_number > 0).then(|| self.orbit_number.to_string()),
            )
            .note(body.has(Trait::Forming).then_some("orbit not yet stable"))
            .figure("base temperature", warmth);
        let bulk = Line::new()
            .phrase(self.kind.to_string())
            .figure("diameter", measure.length(self.diameter))
            .figure("density", format!("{} g/cm³", Sig(self.density_g_cm3)))
            .phrase((self.rings > 0).then(|| text::count(self.rings, "ring system")));
        vec![ground, facts::orbit_and_day(body, measure), seat, bulk]
    }

    fn dress(&self, body: Body<'_>, appearance: &mut Appearance) {
        let kelvin = body.temperature_k().unwrap_or(30.0);
        let ring = |number: u16| (DUST.mix(WHITE, 0.15 * f32::from(number)), 0.7);
        appearance.rings = (0..self.rings.min(4)).map(ring).collect();
        if self.kind.is_gaseous() {
            appearance.skin = bands(body.salt, kelvin, 0.0);
            return;
        }
        let climes = self.climes(kelvin);
        appearance.skin = climes.skin(body.salt);
        appearance.haze = climes.haze(SKY);
        if let Skin::Ground(ground) = &mut appearance.skin
            && kelvin < 215.0
        {
            // A liquid this cold is not water, and is not ice either.
            ground.sea = Rgb::hex(0x28_5c68);
        }
    }

    fn fields(&mut self) -> Vec<Slot<'_>> {
        slots! {
            Diameter => Length(&mut self.diameter, 1.0..=700_000.0),
            Density => Number(&mut self.density_g_cm3, 0.1..=25.0, "g/cm³"),
            Type => Term(&mut self.kind),
            Surface => Term(&mut self.surface),
            Rotation => Number(&mut self.rotation_days, 0.0..=1e6, "days"),
            Atmosphere => Number(&mut self.atmosphere_percent, 0.0..=100.0, "%"),
            Rings => Count(&mut self.rings, 0..=20),
            Life => Flag(&mut self.life),
        }
    }

    fn resize(&self, diameter: Km) -> Resize {
        Resize::Set(Field::Diameter, format!("{:e} km", diameter.0))
    }

    fn drop_stale_figures(&mut self, field: Field) {
        if field == Field::Orbit {
            self.orbit_number = 0;
        }
    }

    fn steers_by(&self, field: Field) -> bool {
        matches!(field, Field::Diameter | Field::Density)
    }
}
