//! `/system`, `/planet` and `/rogue`.

use super::{Answer, Context, Result, flag};
use crate::{
    access::Viewer,
    campaign::Rolling,
    model::{
        Id, Kind, Level, Recipe, Rules, Site, Subject, System, Vocabulary, WorldClass, invalid,
        text,
    },
    request::{NewPlanet, NewRogue, NewSystem, Request, RogueKind, View},
    rules,
    store::{Breach, Order},
    views::{Block, Card, Link, noun},
};

/// What the three generators share.
struct Commission {
    name: Option<String>,
    seed: String,
    is_hidden: bool,
}

fn random_seed(cx: &mut Context<'_>) -> String {
    Id::from_random(cx.random() >> 21).to_string()
}

impl Commission {
    fn new(
        cx: &mut Context<'_>,
        name: Option<&str>,
        seed: Option<&str>,
        hidden: Option<bool>,
    ) -> Result<Self> {
        if cx.gm().is_none() && flag(hidden) {
            invalid!("Only a GM can roll in secret. Leave hidden out.");
        }
        if cx.gm().is_none() && cx.db.campaign.settings.rolling == Rolling::Gms {
            invalid!("In this campaign only GMs roll. /list and /show recall what is known.");
        }
        let seed = seed.map_or_else(|| random_seed(cx), text::line);
        if text::fold(&seed).is_empty() {
            invalid!(
                "A seed needs at least one visible letter, digit or symbol. Leave it out for a random one."
            );
        }
        Ok(Self {
            name: name.map(text::name).transpose()?,
            seed,
            is_hidden: flag(hidden),
        })
    }

    fn recipe(&self, rules: Rules, subject: Subject, want: Option<&str>) -> Result<Recipe> {
        let wants = want
            .map(|typed| rules::parse_wants(typed, rules, subject))
            .transpose()?
            .unwrap_or_default();
        Ok(Recipe {
            seed: self.seed.clone(),
            rules,
            subject,
            wants,
            ..Recipe::default()
        })
    }
}

pub async fn system(cx: &mut Context<'_>, options: &NewSystem) -> Result<Answer> {
    match options {
        NewSystem {
            name: Some(name), ..
        } if *options
            == (NewSystem {
                name: options.name.clone(),
                ..NewSystem::default()
            }) =>
        {
            let clean = text::name(name)?;
            let near = if cx.try_resolve(name).await?.is_some() {
                Vec::new()
            } else {
                cx.near_misses(&text::fold(name)).await?
            };
            if near.is_empty() {
                return named_system(cx, name).await;
            }
            let titles: Vec<_> = near
                .iter()
                .take(3)
                .map(|named| named.title.as_str())
                .collect();
            let question = format!(
                "There is no {}. Did you mean {}, or shall I roll a new system?",
                text::quote(name),
                titles.join(", or ")
            );
            let recall = near
                .iter()
                .take(3)
                .map(|named| Link::see(&named.title, View::Place(named.place)));
            Err(Card::notice(&question)
                .with(recall)
                .with([Link::new(format!("Roll {clean}"), Request::Anyway(clean))])
                .into())
        }
        NewSystem {
            preset: Some(_), ..
        } => sol(cx, options).await,
        _ => new_system(cx, options).await,
    }
}

/// Recalls the place of that name, or rolls a system if there is none.
pub async fn named_system(cx: &mut Context<'_>, name: &str) -> Result<Answer> {
    match cx.try_resolve(name).await? {
        Some(found) => cx.show(View::Place(found.id), false).await,
        None => {
            new_system(
                cx,
                &NewSystem {
                    name: Some(name.to_owned()),
                    ..NewSystem::default()
                },
            )
            .await
        }
    }
}

async fn new_system(cx: &mut Context<'_>, options: &NewSystem) -> Result<Answer> {
    let commission = Commission::new(
        cx,
        options.name.as_deref(),
        options.seed.as_deref(),
        options.hidden,
    )?;
    let mut recipe = Recipe {
        star: options.star.as_deref().map(text::line),
        planets: options.planets.and_then(|count| count.try_into().ok()),
        ..commission.recipe(
            options.rules.unwrap_or(cx.db.campaign.settings.rules),
            Subject::System,
            options.want.as_deref(),
        )?
    };
    // A third of World Builder's stars have no planet. Whoever leaves everything to us wants somewhere to land.
    let is_left_to_us = options.seed.is_none()
        && recipe
            == Recipe {
                seed: recipe.seed.clone(),
                ..Recipe::default()
            };
    while is_left_to_us && rules::roll(&recipe)?.planets().next().is_none() {
        recipe.seed = random_seed(cx);
    }
    roll_and_show(cx, &commission, recipe).await
}

async fn sol(cx: &mut Context<'_>, options: &NewSystem) -> Result<Answer> {
    let has_dice = options.seed.is_some()
        || options.star.is_some()
        || options.planets.is_some()
        || options.want.is_some();
    if has_dice
        || options
            .rules
            .is_some_and(|rules| rules != Rules::WorldBuilder)
    {
        invalid!(
            "preset:sol is the real Solar System, so it takes only name and hidden. Its cards have Spelljammer's codes too."
        );
    }
    let is_preset = |system: &System| {
        system
            .origin
            .as_ref()
            .is_some_and(|origin| origin.recipe.subject == Subject::Sol)
    };
    if options.name.is_none() && !flag(options.hidden) {
        let saved = cx.db.matches("Sol", cx.viewer()).await?;
        if let Some(sol) = saved
            .iter()
            .find(|it| it.found.id.is_system() && is_preset(&it.found.system))
        {
            return cx.show(View::Place(sol.found.id), false).await;
        }
    }
    let commission = Commission::new(
        cx,
        options.name.as_deref().or(Some("Sol")),
        Some("sol"),
        options.hidden,
    )?;
    roll_and_show(
        cx,
        &commission,
        commission.recipe(Rules::WorldBuilder, Subject::Sol, None)?,
    )
    .await
}

pub async fn planet(cx: &mut Context<'_>, options: &NewPlanet) -> Result<Answer> {
    let commission = Commission::new(
        cx,
        options.name.as_deref(),
        options.seed.as_deref(),
        options.hidden,
    )?;
    let recipe = Recipe {
        star: options.star.as_deref().map(text::line),
        world_type: options.world_type.as_deref().map(text::line),
        au: options.au,
        luminosity: options.luminosity,
        ..commission.recipe(
            options.rules.unwrap_or(cx.db.campaign.settings.rules),
            Subject::Planet,
            options.want.as_deref(),
        )?
    };
    roll_and_show(cx, &commission, recipe).await
}

pub async fn rogue(cx: &mut Context<'_>, options: &NewRogue) -> Result<Answer> {
    let commission = Commission::new(
        cx,
        options.name.as_deref(),
        options.seed.as_deref(),
        options.hidden,
    )?;
    if flag(options.survey) {
        if options.name.is_some() || options.kind.is_some() {
            invalid!(
                "A survey finds what it finds, so it takes no name or kind. Name the worlds afterwards with /name."
            );
        }
        return survey(cx, &commission).await;
    }
    let class = options.kind.map(|kind| match kind {
        RogueKind::Chunk => WorldClass::Chunk,
        RogueKind::Planet => WorldClass::Terrestrial,
        RogueKind::GasGiant => WorldClass::GasGiant,
        RogueKind::Superjovian => WorldClass::Superjovian,
    });
    let recipe = Recipe {
        world_type: class.map(|class| class.word().to_owned()),
        ..commission.recipe(Rules::WorldBuilder, Subject::Rogue, None)?
    };
    roll_and_show(cx, &commission, recipe).await
}

async fn survey(cx: &mut Context<'_>, commission: &Commission) -> Result<Answer> {
    let (recipes, cube) = rules::survey(&commission.seed);
    let outcome = match recipes.len() {
        0 => "A survey of a 10-light-year cube found no rogue worlds.".to_owned(),
        count => format!(
            "A survey of a 10-light-year cube found {}.",
            text::count(count, "rogue world")
        ),
    };
    let mut card = Card {
        footer: format!("seed {}", commission.seed),
        ..Card::new("Survey", [Block::plain(&outcome)])
    };
    cx.begin().await?;
    cx.log_as(&outcome, &[], None, commission.is_hidden).await?;
    for recipe in recipes {
        let system = rules::roll(&recipe)?;
        let sites = cube.iter().copied().chain(rules::sites(&system));
        let system = save(cx, commission, system, sites).await?;
        let root = system.root();
        card.blocks.push(
            Block::headed(&root.title(), &format!(" · {}", noun(root))).linked(Link::to(root)),
        );
    }
    cx.conclude("a survey for rogue worlds", &[], &card).await
}

async fn roll_and_show(
    cx: &mut Context<'_>,
    commission: &Commission,
    recipe: Recipe,
) -> Result<Answer> {
    let is_planet = recipe.subject == Subject::Planet;
    let system = if recipe.wants.is_empty() && recipe.au.is_none() {
        rules::roll(&recipe)?
    } else {
        // A search can take a good part of a second.
        cx.db.release();
        tokio::task::spawn_blocking(move || rules::roll(&recipe)).await??
    };
    cx.begin().await?;
    let sites = rules::sites(&system);
    let system = save(cx, commission, system, sites).await?;
    let shown = system
        .planets()
        .next()
        .filter(|_| is_planet)
        .map_or(system.id(), |planet| planet.id);
    cx.commit(&format!("the discovery of {}", system.name()), &[shown])
        .await?;
    cx.show(View::Place(shown), false).await
}

/// Names, sites, saves and logs a new system. What is rolled in the open avoids only what players know of.
async fn save(
    cx: &mut Context<'_>,
    commission: &Commission,
    mut system: System,
    sites: impl Iterator<Item = Site> + Send,
) -> Result<System> {
    let witness = if commission.is_hidden {
        cx.viewer()
    } else {
        Viewer::Players
    };

    system.scramble(|| cx.random());
    system.tidy();
    let is_planet = system
        .origin
        .as_ref()
        .is_some_and(|origin| origin.recipe.subject == Subject::Planet);
    let subject = system
        .planets()
        .next()
        .filter(|_| is_planet)
        .map_or(system.id(), |planet| planet.id);
    if let Some(name) = &commission.name {
        check_unused(cx, name).await?;
    }
    if commission.name.is_none() || is_planet {
        for name in rules::names(&system) {
            if !cx.db.has_system_called(&name, witness).await? {
                system.places[0].label.name = Some(name);
                break;
            }
        }
    }
    system.site = cx.db.free_site(sites, witness).await?;
    if let (Some(name), Some(place)) = (&commission.name, system.place_mut(subject)) {
        place.label.name = Some(name.clone());
    }
    if let Some(origin) = &mut system.origin {
        (origin.open, origin.author) = (!commission.is_hidden, cx.db.campaign.member);
    }
    let found = system.body(subject).map(|body| match body.kind {
        Kind::System => format!(
            "{}, a system with {}",
            body.title(),
            text::count(system.planets().count(), "planet")
        ),
        _ => format!("{}, {}", body.title(), text::article(&noun(body))),
    });
    for place in system.places.iter_mut().filter(|_| commission.is_hidden) {
        (place.disclosure.level, place.disclosure.numeral) = (Level::Hidden, None);
    }
    cx.db.put_system(system.clone(), Order::AsKnown).await?;
    let verb = if commission.is_hidden {
        "Prepared"
    } else {
        "Discovered"
    };
    cx.log(
        &format!("{verb} {}.", found.unwrap_or_default()),
        &[subject],
        None,
    )
    .await?;
    Ok(system)
}

/// A name that is typed for a new system or world must be one that nothing has or had, since it would recall that.
async fn check_unused(cx: &mut Context<'_>, name: &str) -> Result<()> {
    let matches = cx.db.matches(name, cx.viewer()).await?;
    let Some(holder) = matches.first().map(|other| other.found.body()) else {
        return Ok(());
    };
    Err(Breach::NameTaken {
        name: name.to_owned(),
        holder: holder.title(),
        place: Some(holder.id),
    }
    .into())
}
