//! Star Frontiers against its tables and examples.

use super::*;
use crate::{
    books::{
        Rules, StarClass,
        star_frontiers::{FrontierWorld, Surface, Type},
    },
    dice::{Dice, Key, odds::assert_frequencies},
    model::Km,
    rules::tests::systems,
};

fn years(number: u16) -> f64 {
    tables::ORBITS
        .outcomes()
        .find(|band| (band.0..=band.1).contains(&number))
        .unwrap()
        .years(number)
}

#[test]
fn a_dwarf_star_allows_the_examples_rolls_but_not_93() {
    let allowed = tables::star(StarClass::Dwarf).2;
    let bands = [2, 26, 60, 93].map(|roll| tables::ORBITS.row(roll).outcome);
    assert_eq!(
        bands.map(|band| (band.0, band.1, allowed.contains(&band.0))),
        [
            (1, 7, true),
            (29, 35, true),
            (71, 84, true),
            (169, 224, false)
        ]
    );
}

#[test]
fn periods_are_interpolated_within_their_rows() {
    for (number, expected) in [(5, 0.5), (34, 10.0), (83, 168.2), (112, 258.0)] {
        assert!((years(number) - expected).abs() < 0.05, "{number}");
    }
    assert_eq!(tables::star(StarClass::MainSequence).2.end(), &112);
}

#[test]
fn the_examples_planet_is_in_range_but_for_its_gravity() {
    let row = tables::PLANETS.row(50).outcome;
    assert_eq!((row.kind, row.surface), (Type::Solid, Surface::Liquid));
    let within = |(least, most): (f64, f64), value| (least..=most).contains(&value);
    assert!(
        within(row.rotation_days, 0.9)
            && within(row.diameter_100_km, 142.35)
            && within(row.density, 7.2)
    );
    let example = FrontierWorld {
        diameter: Km(14_235.0),
        density_g_cm3: 7.2,
        ..world(&mut Dice::scripted(&[1]), row, 365.0, 1)
    };
    assert!((example.gravity_g() - 1.46).abs() < 0.005);
}

#[test]
fn every_row_keeps_its_printed_ranges_and_stays_a_planet() {
    let mut dice = Dice::new(Key::new("rows"));
    let within = |(least, most): (f64, f64), value| (least - 1e-9..=most + 1e-9).contains(&value);
    for row in tables::PLANETS.outcomes().flat_map(|row| [row; 500]) {
        let world = world(&mut dice, row, f64::MAX, 1);
        assert!(
            within(row.gravity, world.gravity_g()) && within(row.density, world.density_g_cm3),
            "{world:?}"
        );
        assert!(
            within(row.diameter_100_km, world.diameter.0 / 100.0)
                && world.mass_earths() <= 4_000.001,
            "{world:?}"
        );
    }
}

#[test]
fn types_air_and_satellites_have_the_tables_odds() {
    let types = [
        (Type::Solid, 0.54),
        (Type::GiantSolid, 0.16),
        (Type::Gas, 0.19),
        (Type::GasGiant, 0.11),
    ];
    assert_frequencies(&types, |dice| dice.on(&tables::PLANETS).kind);
    let first = tables::PLANETS.row(1).outcome;
    assert_frequencies(&[(true, 0.25)], |dice| {
        world(dice, first, 365.0, 1).atmosphere_percent <= 0.0
    });
    assert_frequencies(&[(0, 0.7), (4, 0.075)], |dice| {
        perhaps(dice, first.satellites, "")
    });
}

#[test]
fn no_two_bodies_share_an_orbit_and_all_eleven_stars_come_up() {
    let mut classes = std::collections::HashSet::new();
    for system in systems(Rules::StarFrontiers, 600) {
        let radii: Vec<_> = system
            .root()
            .children()
            .map(crate::books::Body::orbit_radius)
            .collect();
        assert!(radii.is_sorted_by(|inner, outer| inner < outer));
        classes.insert(system.primary().star().unwrap().class);
    }
    assert_eq!(classes.len(), 11);
}
