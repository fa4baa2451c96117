//! Universe Building against the book's odds and examples.

use super::*;
use crate::{
    books::{
        Body, Recipe, Rules, System,
        spelljammer::{Element, Mark, Ring, Shape, Size, Track},
    },
    dice::{
        Dice,
        odds::{assert_frequencies, assert_odds},
    },
    model::{Kind, Trait},
    rules::{
        roll_once,
        tests::{recipe, systems},
    },
};

#[test]
fn placement_follows_the_worked_example() {
    let mut dice = Dice::scripted(&[6, 4, 1, 2]);
    let mut ring = CENTRE;
    let millions = [(); 4].map(|()| {
        ring = planets::next_ring(&mut dice, ring);
        ring.radius().miles() / 1_000_000
    });
    assert_eq!(millions, [120, 200, 400, 1_200]);
}

#[test]
fn twenty_planets_on_the_highest_dice_reach_ring_73() {
    let twenty = Recipe {
        planets: Some(20),
        ..recipe(Rules::Spelljammer, 0)
    };
    let system = roll_once(&twenty, &mut Dice::scripted(&[50]));
    assert_eq!(
        system.planets().last().unwrap().orbit_radius().miles(),
        29_200_000_000
    );
    assert_eq!(
        system.shell().unwrap().orbit_radius().miles(),
        58_400_000_000
    );
}

#[test]
fn starting_spaces_follow_the_books_examples() {
    let ring = |number| Ring {
        track: Track::Inner,
        number,
    };
    // Griffix: the third starter point of 18 spaces is space 6, and a 5 halves to three more.
    assert_eq!(
        planets::starting_space(&mut Dice::scripted(&[3, 5]), ring(3)),
        9
    );
    assert_eq!(
        [3, 4].map(|face| planets::starting_space(&mut Dice::scripted(&[1, face]), ring(2))),
        [1, 2]
    );
    assert_eq!(
        planets::starting_space(&mut Dice::scripted(&[2]), ring(1)),
        1
    );
}

#[test]
fn goodies_roll_again_as_the_book_says() {
    let goodies = |faces: &[i32]| planets::goodies(&mut Dice::scripted(faces), Element::Earth);
    assert_eq!(goodies(&[5, 5]).moons, 1);
    assert_eq!(goodies(&[96, 60, 70]).marks, [Mark::Hot]);
    assert_eq!(
        goodies(&[100, 3, 90]),
        planets::Goodies {
            marks: vec![Mark::Empire],
            moons: 3,
            cluster: false
        }
    );
    assert_frequencies(&[(true, 0.0)], |dice| {
        planets::goodies(dice, Element::Fire)
            .marks
            .contains(&Mark::Vacuum)
    });
}

#[test]
fn types_sizes_and_shapes_have_the_books_odds() {
    let types = [
        (Element::Earth, 0.4),
        (Element::Fire, 0.2),
        (Element::Air, 0.2),
        (Element::Water, 0.19),
        (Element::Live, 0.01),
    ];
    assert_frequencies(&types, |dice| planets::code(dice, None).element);
    assert_frequencies(
        &[(Size::A, 0.02), (Size::G, 0.2), (Size::J, 0.05)],
        |dice| planets::size(dice, Element::Air),
    );
    assert_frequencies(&[(Size::A, 0.05), (Size::H, 0.1), (Size::I, 0.0)], |dice| {
        planets::size(dice, Element::Live)
    });
    let shapes = [
        (Shape::Spherical, 0.45),
        (Shape::Flatworld, 0.2),
        (Shape::Belt, 0.1),
        (Shape::Irregular, 0.01),
    ];
    assert_frequencies(&shapes, |dice| planets::code(dice, None).shape);
}

#[test]
fn whole_systems_have_the_books_odds_and_bounds() {
    let all: Vec<_> = systems(Rules::Spelljammer, 6_000).collect();
    let count = |fits: &dyn Fn(&System) -> bool| all.iter().filter(|system| fits(system)).count();
    let with_orbits = 0.95 + 0.05 * 0.4;
    assert_odds(
        count(&|system| system.root().has(Trait::Void)),
        all.len(),
        0.05 * 0.25,
    );
    assert_odds(
        count(&|system| system.root().has(Trait::SinglePlanet)),
        all.len(),
        0.05 * 0.3,
    );
    assert_odds(
        count(&|system| system.root().has(Trait::Debris)),
        all.len(),
        with_orbits * 0.1,
    );
    assert_odds(
        count(&|system| system.primary().kind == Kind::Star),
        all.len(),
        with_orbits * 0.7,
    );
    for moon in all
        .iter()
        .flat_map(System::bodies)
        .filter(|body| body.kind == Kind::Moon)
    {
        let planet = moon.parent().and_then(Body::size).unwrap();
        assert!(moon.size().unwrap() <= planet.smaller_by(1));
    }
}
