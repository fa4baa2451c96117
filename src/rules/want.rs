//! `want`: rolling again until the book gives what was asked for.

use super::book;
use crate::{
    books::{Body, Recipe, Rules, Subject, System},
    model::{Invalid, Kind, Km, Sig, Trait, Vocabulary, invalid, text},
};

/// The search stops after this many places, not after a time, so that it ends alike on every machine.
const BUDGET: usize = 600_000;

pub fn offered_wants(rules: Rules, subject: Subject) -> Vec<Trait> {
    book(rules)
        .wants()
        .iter()
        .copied()
        .filter(|want| subject == Subject::System || want.suits_a_planet())
        .collect()
}

/// Reads `a ringed giant, ocean world` as traits that the rules offer.
pub fn parse_wants(typed: &str, rules: Rules, subject: Subject) -> Result<Vec<Trait>, Invalid> {
    let legal = offered_wants(rules, subject);
    let gist = |phrase: &str| {
        let folded = text::fold(phrase);
        let words = folded
            .split([' ', '-'])
            .map(|word| word.trim_end_matches('s'));
        words
            .filter(|word| {
                !matches!(
                    *word,
                    "" | "a" | "an" | "world" | "planet" | "orbit" | "sphere"
                )
            })
            .collect::<String>()
    };
    let mut wants = Vec::new();
    for phrase in text::fold(typed)
        .replace(" and ", ",")
        .split([',', '+'])
        .filter(|phrase| !phrase.trim().is_empty())
    {
        match legal.iter().find(|want| gist(want.word()) == gist(phrase)) {
            Some(&want) => wants.push(want),
            None => invalid!(
                "A {subject} under {} cannot be asked for {}. Choose from: {}.",
                rules.title(),
                text::quote(phrase),
                Trait::list(&legal)
            ),
        }
    }
    // In one order and once each, so that equal wishes make equal recipes.
    let all = Trait::ALL.iter().copied();
    Ok(all.filter(|want| wants.contains(want)).collect())
}

/// The first of `roll`'s results that meets the recipe, with its number.
pub fn search(recipe: &Recipe, roll: impl Fn(u32) -> System) -> Result<(u32, System), Invalid> {
    let mut spent = 0;
    let mut attempt = 0;
    let mut ever_met = vec![false; recipe.wants.len()];
    let mut engulfing_star: Option<Km> = None;
    while spent < BUDGET {
        let system = roll(attempt);
        let placed = recipe.au.and_then(|_| system.planets().next());
        let count_fits = recipe
            .planets
            .is_none_or(|count| system.planets().count() == usize::from(count));
        if let Some(planet) = placed.filter(|planet| planet.check_fit().is_err()) {
            engulfing_star = engulfing_star.or_else(|| planet.sun()?.rough_radius());
        } else if count_fits {
            let mut all_met = true;
            for (&want, ever) in recipe.wants.iter().zip(&mut ever_met) {
                let is_met = meets(&system, recipe.subject, want);
                *ever |= is_met;
                all_met &= is_met;
            }
            if all_met {
                return Ok((attempt, system));
            }
        }
        // Each want is another pass over the places, and each attempt has a cost of its own.
        spent += (system.places.len() + 12) * (2 + recipe.wants.len()) / 3;
        attempt += 1;
    }
    if let (Some(radius), Some(au)) = (engulfing_star, recipe.au)
        && recipe.wants.is_empty()
    {
        invalid!(
            "An orbit of {} AU is inside the star, whose radius is {} AU. Give a larger au.",
            Sig(au),
            Sig(radius.au())
        );
    }
    Err(conflict(recipe, &ever_met, attempt))
}

fn meets(system: &System, subject: Subject, want: Trait) -> bool {
    if subject == Subject::Planet {
        return system
            .planets()
            .next()
            .is_some_and(|planet| planet.has(want));
    }
    let counts = |body: &Body<'_>| body.kind != Kind::Moon || want.is_met_by_a_moon();
    system.bodies().filter(counts).any(|body| body.has(want))
}

fn conflict(recipe: &Recipe, ever_met: &[bool], attempts: u32) -> Invalid {
    let never: Vec<_> = recipe
        .wants
        .iter()
        .zip(ever_met)
        .filter(|(_, met)| !**met)
        .map(|(want, _)| *want)
        .collect();
    let mut asked: Vec<_> = recipe
        .wants
        .iter()
        .map(|want| format!("want:{want}"))
        .collect();
    let options = [
        ("star", recipe.star.clone()),
        ("type", recipe.world_type.clone()),
        ("planets", recipe.planets.map(|count| count.to_string())),
        ("au", recipe.au.map(|au| au.to_string())),
        ("luminosity", recipe.luminosity.map(|suns| suns.to_string())),
    ];
    asked.extend(
        options
            .into_iter()
            .filter_map(|(name, value)| Some(format!("{name}:{}", text::line(&value?)))),
    );
    let culprit = match never.first() {
        Some(want) if asked.len() > 1 => format!("“{want}” never came up with the rest"),
        _ => "that is too rare, or impossible".to_owned(),
    };
    Invalid(format!(
        "{} gave nothing with {} in {}: {culprit}. Drop or change one of them.",
        recipe.rules.title(),
        text::and_list(asked),
        text::count(attempts, "roll")
    ))
}
