//! `want`: rolling again until the book gives what was asked for.

use super::book;
use crate::model::{Invalid, Recipe, Rules, Subject, System, Trait, Vocabulary, invalid, text};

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
    wants.sort_unstable();
    wants.dedup();
    Ok(wants)
}

/// The first of `roll`'s results that meets the recipe, with its number.
pub fn search(recipe: &Recipe, roll: impl Fn(u32) -> System) -> Result<(u32, System), Invalid> {
    let (mut spent, mut attempt) = (0, 0);
    let (mut ever_met, mut misfit) = (vec![false; recipe.wants.len()], None);
    while spent < BUDGET {
        let system = roll(attempt);
        let fit = system
            .planets()
            .next()
            .filter(|_| recipe.au.is_some())
            .map(|planet| (planet, planet.check_fit()));
        let count_fits = recipe
            .planets
            .is_none_or(|count| system.planets().count() == usize::from(count));
        if let Some((planet, Err(_))) = fit {
            misfit = misfit.or(planet
                .sun()
                .and_then(|star| Some(star.rough_radius()?.au())));
        } else if count_fits {
            let mut all_met = true;
            for (&want, ever) in recipe.wants.iter().zip(&mut ever_met) {
                let met = meets(&system, recipe.subject, want);
                (*ever, all_met) = (*ever || met, all_met && met);
            }
            if all_met {
                return Ok((attempt, system));
            }
        }
        // Each want is another pass over the places, and each attempt has a cost of its own.
        spent += (system.places.len() + 12) * (2 + recipe.wants.len()) / 3;
        attempt += 1;
    }
    if let (Some(star_au), Some(au), true) = (misfit, recipe.au, recipe.wants.is_empty()) {
        use crate::model::Sig;
        invalid!(
            "An orbit of {} AU is inside the star, whose radius is {} AU. Give a larger au.",
            Sig(au),
            Sig(star_au)
        );
    }
    Err(conflict(recipe, &ever_met, attempt))
}

fn meets(system: &System, subject: Subject, want: Trait) -> bool {
    match subject {
        Subject::Planet => system
            .planets()
            .next()
            .is_some_and(|planet| planet.has(want)),
        // An airless moon is no answer to a wish for an airless world, but a habitable one is.
        _ => system.bodies().any(|body| {
            (body.kind != crate::model::Kind::Moon || want <= Trait::Ocean) && body.has(want)
        }),
    }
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
