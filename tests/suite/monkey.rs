//! Random actions, made by walking the command list, so that a new command is covered without being added here.

use astrogator::{Catalog, OptionKind, Reply, Request};
use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

use crate::table::{Person, Seen};

pub struct Monkey {
    pub dice: ChaCha8Rng,
    /// What it types where a place or other text is wanted.
    words: Vec<&'static str>,
    cards: Vec<Seen>,
}

/// One action, which can be played at more than one table.
#[derive(Debug)]
pub enum Action {
    Say(String),
    Ask(Request),
    Suggest(String, String, &'static str),
}

impl Monkey {
    pub fn new(seed: u64, words: &[&'static str]) -> Self {
        Self {
            dice: ChaCha8Rng::seed_from_u64(seed),
            words: words.to_vec(),
            cards: Vec::new(),
        }
    }

    pub fn word(&mut self) -> &'static str {
        self.words.choose(&mut self.dice).unwrap()
    }

    fn value(&mut self, option: &str, kind: &OptionKind) -> String {
        let mut one_of = |values: &[&str]| (*values.choose(&mut self.dice).unwrap()).to_owned();
        match (option, kind) {
            ("field", _) => one_of(&[
                "radius",
                "orbit",
                "size",
                "water",
                "patrolled",
                "activity",
                "luminosity",
                "motion",
            ]),
            ("value" | "orbit" | "size", _) => one_of(&[
                "5000 km",
                "3 AU",
                "E",
                "40",
                "yes",
                "extensive",
                "chaotic",
                "900,000 km",
            ]),
            ("want" | "star" | "type", _) => one_of(&["ringed", "G", "sun", "gas giant"]),
            (_, OptionKind::Choice(choices)) => choices.choose(&mut self.dice).unwrap().clone(),
            (_, OptionKind::Whole(..) | OptionKind::Number(..)) => {
                one_of(&["0", "1", "2", "7", "20", "400"])
            }
            (_, OptionKind::Flag) => one_of(&["true", "false", "false"]),
            (_, OptionKind::Snowflake) => "42".to_owned(),
            (_, OptionKind::Text(_) | OptionKind::File) => self.word().to_owned(),
        }
    }

    /// A command for which `allows` holds, a suggestion, or a press on one of the last cards.
    pub fn choose(&mut self, catalog: &Catalog, allows: impl Fn(&str) -> bool) -> Action {
        let word = self.word();
        let recent = &self.cards[self.cards.len().saturating_sub(6)..];
        let pressed = match recent.choose(&mut self.dice).map(|card| &card.0) {
            Some(Reply::Form(form)) => Request::from_id(&form.id, Some(word)),
            Some(Reply::Message(message)) => message
                .controls()
                .collect::<Vec<_>>()
                .choose(&mut self.dice)
                .and_then(|it| Request::from_id(&it.id, None)),
            None => None,
        };
        if let Some(request) = pressed.filter(|_| self.dice.random_bool(0.4)) {
            return Action::Ask(request);
        }
        let commands: Vec<_> = catalog
            .commands
            .iter()
            .filter(|command| allows(&command.name))
            .collect();
        let command = commands.choose(&mut self.dice).unwrap();
        if let Some(option) = command
            .options
            .choose(&mut self.dice)
            .filter(|option| option.has_suggestions && self.dice.random_bool(0.25))
        {
            let typed = &word[..word.floor_char_boundary(self.dice.random_range(0..8))];
            return Action::Suggest(command.name.clone(), option.name.clone(), typed);
        }
        let mut line = format!("/{}", command.name);
        for option in &command.options {
            let is_place = matches!(option.name.as_str(), "what" | "about" | "at");
            if option.is_required || self.dice.random_bool(if is_place { 0.7 } else { 0.2 }) {
                line = format!(
                    "{line} {}:{}",
                    option.name,
                    self.value(&option.name, &option.kind)
                );
            }
        }
        Action::Say(line)
    }

    pub fn remember(&mut self, card: Option<Seen>) {
        self.cards.extend(card);
    }
}

impl Action {
    /// The reply, or the suggestions.
    pub fn play(&self, person: &Person<'_>) -> (Option<Seen>, Vec<String>) {
        match self {
            Self::Say(line) => (Some(person.say(line)), Vec::new()),
            Self::Ask(request) => (Some(person.ask(request)), Vec::new()),
            Self::Suggest(command, option, typed) => {
                (None, person.suggest_with(command, option, typed, &[]))
            }
        }
    }
}
