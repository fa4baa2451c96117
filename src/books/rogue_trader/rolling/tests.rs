//! Rogue Trader against its tables' odds and modifiers.

use super::*;
use crate::{
    books::{
        Nature, Rules,
        rogue_trader::{Atmosphere, Feature, Frame, Gravity, Zone},
    },
    dice::{Dice, odds::assert_frequencies},
    model::{Kind, Trait},
    rules::tests::systems,
};

#[test]
fn gravity_has_the_odds_that_the_modifiers_give() {
    assert_frequencies(
        &[
            (Gravity::Low, 0.31),
            (Gravity::Normal, 0.40),
            (Gravity::High, 0.29),
        ],
        |dice| {
            let frame = dice.on(&tables::ROCKY_BODY);
            worlds::gravity(dice, frame)
        },
    );
    let giants = [
        (Gravity::Weak, 0.26),
        (Gravity::Strong, 0.342),
        (Gravity::Powerful, 0.222),
        (Gravity::Titanic, 0.176),
    ];
    assert_frequencies(&giants, |dice| {
        let frame = worlds::giant_frame(dice);
        worlds::gravity(dice, frame)
    });
    assert_frequencies(&[(Frame::BrownDwarf, 0.06)], worlds::giant_frame);
}

#[test]
fn the_lowest_rolls_are_the_tables_lowest_rows() {
    for (frame, total) in [(Frame::SmallLight, "= -6"), (Frame::GasDwarf, "= -4")] {
        let mut dice = Dice::scripted(&[1]).recording();
        worlds::gravity(&mut dice, frame);
        assert!(dice.take_record()[0].to_string().contains(total));
    }
}

#[test]
fn light_halves_minerals_rounding_up_and_dense_adds_ten() {
    let amounts = [Frame::SmallLight, Frame::Large, Frame::SmallDense]
        .map(|frame| worlds::mineral(&mut Dice::scripted(&[1, 41]), frame).1);
    assert_eq!(amounts, [21, 41, 51]);
}

#[test]
fn low_gravity_thins_the_air() {
    let air = |faces: &[i32]| {
        worlds::roll(
            &mut Dice::scripted(faces),
            Frame::Large,
            Zone::PrimaryBiosphere,
            Boons::default(),
        )
        .ground
        .atmosphere
    };
    assert_eq!(
        [air(&[1, 3]), air(&[5, 3]), air(&[9, 9])],
        [Atmosphere::None, Atmosphere::Thin, Atmosphere::Heavy]
    );
}

#[test]
fn moons_have_no_moons_and_a_brown_dwarf_warms_its_own() {
    let mut warmed = 0;
    for system in systems(Rules::RogueTrader, 800) {
        for moon in system.bodies().filter(|body| body.kind == Kind::Moon) {
            let planet = moon.parent().unwrap();
            assert_eq!(moon.children().count(), 0);
            if planet.has(Trait::BrownDwarf) && Zone::of(planet) == Some(Zone::OuterReaches) {
                assert_eq!(Zone::of(moon), Some(Zone::PrimaryBiosphere));
                warmed += 1;
            }
        }
        if matches!(system.root().nature(), Nature::Expanse(expanse) if expanse.features.contains(&Feature::Starfarers))
        {
            assert!(
                system.planets().count() >= 4
                    && system
                        .bodies()
                        .filter(|body| body.has(Trait::Inhabited))
                        .count()
                        >= 4
            );
        }
    }
    assert!(warmed > 0);
}
