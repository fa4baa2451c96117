//! What to call a place.

use crate::model::{
    Body, Kind, Nature, Star, StarClass, Trait, Water, WorldClass, frontier,
    spelljammer::{Celestial, Element, Shape, Size},
    trader::Frame,
};

/// Two or three words for what a place is: `ocean world`, `red dwarf`.
pub fn noun(body: Body<'_>) -> String {
    match body.nature() {
        Nature::Star(star) => star_noun(star),
        Nature::Celestial(celestial) => celestial_noun(body, celestial),
        Nature::Portal(plane) => format!("portal to {plane}"),
        Nature::BlackHole => "black hole".to_owned(),
        Nature::Belt(belt) => format!("{} belt", belt.make),
        Nature::Element(element) => element.kind.to_string(),
        Nature::World(_) | Nature::Frontier(_) | Nature::Trader(_) => world_noun(body),
        Nature::Plain if body.kind == Kind::Primary => "empty centre".to_owned(),
        Nature::Unknown => format!("unsurveyed {}", body.kind),
        _ => body.kind.to_string(),
    }
}

fn star_noun(star: &Star) -> String {
    let colour = star.letter().colour();
    match star.class {
        StarClass::MainSequence | StarClass::Dwarf if star.temperature_k < 3_600.0 => {
            "red dwarf".to_owned()
        }
        StarClass::MainSequence => format!("{colour} star"),
        StarClass::Subgiant | StarClass::Giant | StarClass::Supergiant | StarClass::Subdwarf => {
            format!("{colour} {}", star.class)
        }
        class if class >= StarClass::Mighty => format!("{class} star"),
        class => class.to_string(),
    }
}

fn celestial_noun(body: Body<'_>, celestial: &Celestial) -> String {
    let (code, name) = (celestial.code, celestial.code.element.common_name());
    let pieces = match code.element {
        Element::Earth => "rocks",
        Element::Fire => "fires",
        Element::Air => "clouds",
        Element::Water => "globes of water",
        Element::Live => "living things",
    };
    match code.shape {
        Shape::Belt | Shape::Cluster => format!("{} of {pieces}", code.shape),
        Shape::Spherical if body.kind == Kind::Moon && code.element == Element::Earth => {
            "moon".to_owned()
        }
        Shape::Spherical => name.to_owned(),
        Shape::Flatworld => format!("flat {name}"),
        Shape::Regular => format!("four-faced {name}"),
        shape => format!("{shape} {name}"),
    }
}

fn world_noun(body: Body<'_>) -> String {
    if body.has(Trait::Giant) {
        let class = match body.nature() {
            Nature::Frontier(world) if world.kind == frontier::Type::Gas => "gas planet",
            _ => body.type_word().unwrap_or("giant"),
        };
        return format!(
            "{}{class}",
            if body.has(Trait::Ringed) {
                "ringed "
            } else {
                ""
            }
        );
    }
    let is_small = body.size().is_some_and(|size| size <= Size::C)
        || body
            .world()
            .is_some_and(|world| world.class == WorldClass::Chunk);
    let is_icy = body.world().is_some_and(|world| {
        world.icy || world.surface.water_percent >= 30.0 && body.water() == Some(Water::Ice)
    });
    let sort = match () {
        () if body.has(Trait::Ocean) => "ocean",
        () if body.has(Trait::Habitable) && body.has(Trait::Life) => "garden",
        () if body.has(Trait::Life) => "living",
        () if body.temperature_k().is_some_and(|kelvin| kelvin > 1_200.0) => "molten",
        () if body.has(Trait::Hot) => {
            if body.has(Trait::Airless) {
                "scorched"
            } else {
                "hothouse"
            }
        }
        () if body.has(Trait::Volcanic) => "volcanic",
        () if body.has(Trait::Frozen) && is_icy => "ice",
        () if body.has(Trait::Desert) => "desert",
        () if body.has(Trait::Frozen) => "frozen",
        () if body.has(Trait::Airless) => "barren",
        () => "rocky",
    };
    let class = match body.nature() {
        Nature::Trader(world) if world.frame == Frame::LargeAsteroid => "asteroid",
        _ if body.kind == Kind::Moon => "moon",
        _ if is_small => "worldlet",
        _ => "world",
    };
    format!("{sort} {class}")
}
