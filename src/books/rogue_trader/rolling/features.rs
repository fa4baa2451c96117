//! System features, and what each does to a system's contents.

use super::{
    tables::{self, Content},
    worlds,
};
use crate::{
    books::{
        Draft, Nature, Place,
        rogue_trader::{ElementKind, Expanse, Feature, Goods, Holdings, Resource, Tides, Zone},
    },
    dice::Dice,
    model::{Kind, Vocabulary},
};

/// What Bountiful and Haven add to later rolls.
#[derive(Clone, Copy, Default)]
#[expect(
    clippy::struct_excessive_bools,
    reason = "the effects are independent of one another"
)]
pub struct Boons {
    pub richer_asteroids: bool,
    pub richer_planets: bool,
    pub exotics: bool,
    pub kinder_air: bool,
    pub kinder_worlds: bool,
}

/// What each zone holds, before it is rolled in detail.
pub type Contents = Vec<(Zone, Content)>;

pub fn roll(dice: &mut Dice) -> Expanse {
    let mut expanse = Expanse::default();
    for _ in 0..dice
        .roll_with(6, -3, "System features, at least one")
        .max(1)
    {
        let feature = dice.among(&tables::FEATURES, |feature| {
            !expanse.features.contains(&feature)
        });
        expanse.features.push(feature);
        match feature {
            Feature::GravityTides => {
                expanse.tides = dice.pick(
                    &Tides::ALL[1..],
                    "Gravity Tides: 1 riptides, 2 difficult orbits, 3 double speed",
                );
            }
            Feature::PirateDen => {
                expanse.pirate_ships =
                    u16::try_from(dice.roll_with(6, 4, "Pirate ships")).unwrap_or(5);
            }
            _ => {}
        }
    }
    expanse
}

fn add_anywhere(dice: &mut Dice, contents: &mut Contents, content: Content) {
    contents.push((
        dice.pick(Zone::ALL, "House: which zone, counting outward"),
        content,
    ));
}

/// Adds or removes worlds until there are exactly `count`.
pub fn set_world_count(dice: &mut Dice, contents: &mut Contents, count: usize) {
    loop {
        let worlds: Vec<_> = (0..contents.len())
            .filter(|&index| contents[index].1.is_world())
            .collect();
        match worlds.len().cmp(&count) {
            std::cmp::Ordering::Equal => return,
            std::cmp::Ordering::Greater => {
                contents.remove(dice.pick(&worlds, "House: which planet is missing"));
            }
            std::cmp::Ordering::Less => {
                let zone = dice.pick(Zone::ALL, "House: which zone, counting outward");
                contents.push((zone, dice.among(tables::elements(zone), Content::is_world)));
            }
        }
    }
}

/// Applies the features that change what the zones hold.
pub fn shape(dice: &mut Dice, expanse: &Expanse, contents: &mut Contents) -> Boons {
    let has = |feature| expanse.features.contains(&feature);
    let mut boons = Boons::default();
    let world_count = |contents: &Contents| {
        contents
            .iter()
            .filter(|(_, content)| content.is_world())
            .count()
    };
    if has(Feature::Bountiful) {
        // One bit for each of the four effects, and at least one of them.
        let effects = dice.roll(15, "House: which of Bountiful's four effects, as bits");
        if effects & 1 != 0 {
            let kind = dice.pick(
                &[ElementKind::AsteroidBelt, ElementKind::AsteroidCluster],
                "House: 1 belt, 2 cluster",
            );
            add_anywhere(dice, contents, Content::Other(kind));
        }
        boons.richer_asteroids = effects & 2 != 0;
        boons.richer_planets = effects & 4 != 0;
        boons.exotics = effects & 8 != 0;
    }
    if has(Feature::Haven) {
        match dice.roll(
            3,
            "Haven: 1 more planets, 2 better air, 3 better habitability",
        ) {
            1 => contents.extend(Zone::ALL.iter().map(|&zone| (zone, Content::Planet))),
            2 => boons.kinder_air = true,
            _ => boons.kinder_worlds = true,
        }
    }
    if expanse.tides == Tides::Riptides {
        (0..dice.roll(5, "Riptides")).for_each(|_| {
            add_anywhere(dice, contents, Content::Other(ElementKind::GravityRiptide));
        });
    }
    if has(Feature::PirateDen) && dice.roll(100, "A pirate station on 1–50") <= 50 {
        add_anywhere(dice, contents, Content::Other(ElementKind::PirateStation));
    }
    if has(Feature::StellarAnomaly) {
        set_world_count(dice, contents, world_count(contents).saturating_sub(2));
    }
    if has(Feature::Starfarers) {
        set_world_count(dice, contents, world_count(contents).max(4));
    }
    boons
}

/// How many planets a Ruined Empire leaves remains on. What the rocky planets cannot hold drifts in space.
pub fn ruins(dice: &mut Dice, expanse: &Expanse, contents: &mut Contents) -> usize {
    if !expanse.features.contains(&Feature::RuinedEmpire) {
        return 0;
    }
    let sites = dice
        .roll_with(6, -2, "Ruined planets, at least one")
        .max(1)
        .unsigned_abs() as usize;
    let planets = contents
        .iter()
        .filter(|(_, content)| *content == Content::Planet)
        .count();
    for _ in planets..sites {
        let kind = dice.pick(
            &[ElementKind::DerelictStation, ElementKind::StarshipGraveyard],
            "House: 1 station, 2 graveyard",
        );
        add_anywhere(dice, contents, Content::Other(kind));
    }
    sites.min(planets)
}

/// Changes the holdings of up to `count` different places among those that `suit`.
fn visit(
    draft: &mut Draft<'_>,
    count: usize,
    suits: fn(&Place) -> bool,
    change: fn(&mut Dice, &mut Holdings),
) {
    let mut candidates: Vec<_> = draft
        .system
        .places
        .iter()
        .filter(|place| suits(place))
        .map(|place| place.id)
        .collect();
    for _ in 0..count.min(candidates.len()) {
        draft.dice.resume(draft.system.places[0].salt);
        let id = draft.dice.pick(&candidates, "House: which place");
        candidates.retain(|&other| other != id);
        let place = &mut draft.system.places[Draft::index(id)];
        draft.dice.resume(place.salt);
        match &mut place.figures.nature {
            Nature::Trader(world) => change(draft.dice, &mut world.holdings),
            Nature::Element(element) => change(draft.dice, &mut element.holdings),
            _ => {}
        }
    }
}

/// Applies the features that touch places once they are rolled.
pub fn settle(draft: &mut Draft<'_>, expanse: &Expanse, ruins: usize) {
    let is_rocky_planet = |place: &Place| {
        place.kind == Kind::Planet
            && matches!(&place.figures.nature, Nature::Trader(world) if !world.frame.is_giant())
    };
    visit(draft, ruins, is_rocky_planet, |dice, holdings| {
        let goods = dice.pick(
            &[Goods::XenosRuins, Goods::Archeotech],
            "House: 1 xenos ruins, 2 archeotech",
        );
        let bonus = dice.roll_with(10, 5, "Ruined Empire's bonus to abundance");
        holdings
            .resources
            .push(Resource(goods, worlds::abundance(dice, bonus)));
    });
    if expanse.features.contains(&Feature::Starfarers) {
        draft.dice.resume(draft.system.places[0].salt);
        let count = draft
            .dice
            .roll_with(6, 3, "Places that starfarers inhabit")
            .unsigned_abs() as usize;
        let can_be_settled = |place: &Place| {
            matches!(
                place.kind,
                Kind::Planet | Kind::Moon | Kind::Belt | Kind::Station
            )
        };
        visit(draft, count, can_be_settled, |_, holdings| {
            holdings.inhabited = true;
        });
    }
}
