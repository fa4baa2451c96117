//! The command list as plain data. It is made from the Discord declarations, and serves help, the terminal and the
//! range checks, so that none of them can drift.

use super::{Policy, Request};
use crate::model::{Invalid, Sig, grouped, invalid, text};

/// Every command.
#[derive(Clone, Debug)]
pub struct Catalog {
    pub commands: Vec<CommandSpec>,
}

/// One command, as it is declared.
#[derive(Clone, Debug)]
pub struct CommandSpec {
    /// With its group: `gm set`.
    pub name: String,
    pub summary: String,
    pub details: String,
    pub options: Vec<OptionSpec>,
}

/// One option of a command.
#[derive(Clone, Debug)]
pub struct OptionSpec {
    pub name: String,
    pub summary: String,
    pub kind: OptionKind,
    pub is_required: bool,
    pub has_suggestions: bool,
}

/// What an option takes.
#[derive(Clone, Debug, PartialEq)]
pub enum OptionKind {
    /// Up to this many characters.
    Text(usize),
    Whole(i64, i64),
    Number(f64, f64),
    Flag,
    Choice(Vec<String>),
    /// A user or a role.
    Snowflake,
    File,
}

impl OptionKind {
    /// What it takes, in words.
    pub(crate) fn legal(&self) -> String {
        match self {
            Self::Text(most) => format!("up to {}", text::count(*most, "character")),
            Self::Whole(least, most) => format!(
                "a whole number from {} to {}",
                grouped(*least),
                grouped(*most)
            ),
            Self::Number(least, most) => format!("a number from {} to {}", Sig(*least), Sig(*most)),
            Self::Flag => "true or false".to_owned(),
            Self::Choice(choices) => format!("one of {}", choices.join(", ")),
            Self::Snowflake => "a Discord id".to_owned(),
            Self::File => "a file".to_owned(),
        }
    }
}

impl CommandSpec {
    /// The policy of the request that it makes.
    pub(crate) fn policy(&self) -> Option<Policy> {
        let required = self
            .options
            .iter()
            .filter(|option| option.is_required && option.kind != OptionKind::File);
        let specimen = required.map(|option| {
            let value = match &option.kind {
                OptionKind::Choice(choices) => choices.first().map_or("", String::as_str),
                _ => "",
            };
            (option.name.clone(), value.into())
        });
        Some(
            Request::of_command(&self.name, specimen.collect())
                .ok()?
                .policy(),
        )
    }
}

impl Catalog {
    pub(crate) fn command(&self, name: &str) -> Option<&CommandSpec> {
        self.commands.iter().find(|command| command.name == name)
    }

    /// The longest text that an option takes.
    pub(crate) fn most_characters(&self, command: &str, option: &str) -> usize {
        let mut options = self
            .command(command)
            .into_iter()
            .flat_map(|command| &command.options);
        match options.find(|declared| declared.name == option) {
            Some(OptionSpec {
                kind: OptionKind::Text(most),
                ..
            }) => *most,
            _ => usize::MAX,
        }
    }

    /// Enforces the declared ranges, which Discord is only told about.
    pub(crate) fn check(
        &self,
        name: &str,
        options: &serde_json::Map<String, serde_json::Value>,
    ) -> Result<(), Invalid> {
        for option in self
            .command(name)
            .iter()
            .flat_map(|command| &command.options)
        {
            let Some(value) = options.get(&option.name) else {
                continue;
            };
            let is_legal = match option.kind {
                OptionKind::Text(most) => value
                    .as_str()
                    .is_some_and(|text| text.chars().count() <= most),
                OptionKind::Whole(least, most) => value
                    .as_i64()
                    .is_some_and(|number| (least..=most).contains(&number)),
                OptionKind::Number(least, most) => value
                    .as_f64()
                    .is_some_and(|number| (least..=most).contains(&number)),
                _ => true,
            };
            if !is_legal {
                invalid!("The option {} takes {}.", option.name, option.kind.legal());
            }
        }
        Ok(())
    }

    /// Reads a line such as `/travel from:Sol III to:Sol IV method:short`.
    ///
    /// # Errors
    ///
    /// With what was wrong and what to type instead.
    pub fn parse(&self, line: &str) -> Result<Request, Invalid> {
        super::Line::split(self, line)?.request()
    }
}
