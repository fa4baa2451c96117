//! The four rulebooks. Pure and synchronous: a recipe goes in and a system comes out.

mod amend;
mod draft;
mod names;
mod replay;
mod rogue_trader;
mod sol;
mod spelljammer;
mod star_frontiers;
#[cfg(test)]
mod tests;
mod want;
mod world_builder;

use self::draft::Draft;
pub use self::{
    amend::{Addition, add, reroll},
    names::{names, sites},
    replay::{Rolls, rolls},
    want::{offered_wants, parse_wants},
    world_builder::survey,
};
use crate::{
    dice::{Dice, Key},
    model::{
        Invalid, Km, Origin, PlaceId, Recipe, Rules, Subject, System, Trait, Vocabulary, invalid,
        text,
    },
};

/// What a rulebook must be able to roll. Each method pushes its places onto the draft, the one asked for first.
pub trait Book: Sync {
    /// The values of the `star` option.
    fn stars(&self) -> Vec<&'static str>;

    /// The values of the `type` option.
    fn types(&self) -> Vec<&'static str>;

    /// What `want` can ask for.
    fn wants(&self) -> &'static [Trait];

    /// Refuses options that the book cannot honour.
    fn check(&self, recipe: &Recipe) -> Result<(), Invalid> {
        check_no_luminosity(recipe)?;
        check_term("star", recipe.star.as_deref(), &self.stars(), recipe.rules)
    }

    fn system(&self, draft: &mut Draft<'_>);

    /// The next orbit around `parent` beyond `after`, or with no `after`, an orbit for a lone planet.
    fn orbit(&self, draft: &mut Draft<'_>, parent: PlaceId, after: Option<Km>) -> Km;

    /// A planet with its moons.
    fn planet(&self, draft: &mut Draft<'_>, parent: PlaceId, radius: Km);

    fn moon(&self, draft: &mut Draft<'_>, parent: PlaceId, radius: Km);

    fn belt(&self, draft: &mut Draft<'_>, parent: PlaceId, radius: Km);
}

pub fn book(rules: Rules) -> &'static dyn Book {
    match rules {
        Rules::WorldBuilder => &world_builder::WorldBuilder,
        Rules::Spelljammer => &spelljammer::Spelljammer,
        Rules::StarFrontiers => &star_frontiers::StarFrontiers,
        Rules::RogueTrader => &rogue_trader::RogueTrader,
    }
}

fn words<T: Vocabulary>() -> Vec<&'static str> {
    T::ALL.iter().map(|term| term.word()).collect()
}

fn check_no_luminosity(recipe: &Recipe) -> Result<(), Invalid> {
    if recipe.luminosity.is_some() {
        invalid!(
            "Only the world-builder rules take a luminosity. Leave it out, or add rules:world-builder."
        );
    }
    Ok(())
}

fn check_term(
    option: &str,
    typed: Option<&str>,
    legal: &[&str],
    rules: Rules,
) -> Result<(), Invalid> {
    match typed {
        Some(typed)
            if !legal
                .iter()
                .any(|term| text::squash(term) == text::squash(typed)) =>
        {
            invalid!(
                "{} has no {option} {}. Choose from: {}.",
                rules.title(),
                text::quote(typed),
                legal.join(", ")
            )
        }
        _ => Ok(()),
    }
}

fn check(recipe: &Recipe) -> Result<(), Invalid> {
    let book = book(recipe.rules);
    book.check(recipe)?;
    check_term(
        "type",
        recipe.world_type.as_deref(),
        &book.types(),
        recipe.rules,
    )
}

/// Rolls what a recipe asks for. Its places are numbered and have ids in sequence.
///
/// # Errors
///
/// If the book cannot honour the recipe's options, or has no result that meets them all.
pub fn roll(recipe: &Recipe) -> Result<System, Invalid> {
    check(recipe)?;
    let key = Key::new(&recipe.seed);
    let (attempt, mut system) = want::search(recipe, |attempt| {
        roll_once(recipe, &mut Dice::new(key.attempt(attempt)))
    })?;
    system.origin = Some(Origin {
        recipe: recipe.clone(),
        attempt,
        open: true,
        author: None,
    });
    system.site = sites(&system).next().unwrap_or_default();
    if system.name().is_empty() {
        system.places[0].label.name = names(&system).next();
    }
    system.number(|_| true);
    Ok(system)
}

fn roll_once(recipe: &Recipe, dice: &mut Dice) -> System {
    let (book, mut draft) = (book(recipe.rules), Draft::new(dice, recipe));
    match recipe.subject {
        Subject::System => book.system(&mut draft),
        Subject::Planet => {
            book.system(&mut draft);
            draft.next_stream();
            let radius = recipe
                .au
                .map_or_else(|| book.orbit(&mut draft, Draft::ROOT, None), Km::from_au);
            draft.dice.abandon(draft.system.places[0].salt);
            book.planet(&mut draft, Draft::ROOT, radius);
        }
        Subject::Rogue => world_builder::rogue(&mut draft),
        Subject::Sol => sol::build(&mut draft),
    }
    draft.system
}
