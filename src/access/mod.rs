//! Who is asking, and what they may know.

mod secrets;
mod visible;

pub use self::{
    secrets::{detect, hide, raise, reveal, with_numerals},
    visible::VisibleSystem,
};

/// What a set of campaigns belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Home {
    Server(u64),
    /// One user's direct messages.
    Direct(u64),
    Terminal,
}

/// The person behind a request, as the front end vouches for them at that moment.
#[derive(Clone, Debug)]
pub struct Actor {
    pub home: Home,
    /// The channel, or a thread's parent.
    pub channel: u64,
    pub user: u64,
    pub name: String,
    pub roles: Vec<u64>,
    /// Has Manage Server, or owns the direct message or the terminal.
    pub manages: bool,
}

impl Actor {
    /// Whether they would be a GM of a campaign with that role.
    pub(crate) fn is_gm(&self, gm_role: Option<u64>) -> bool {
        self.manages || gm_role.is_some_and(|role| self.roles.contains(&role))
    }

    pub(crate) fn prove_gm(&self, gm_role: Option<u64>) -> Option<Gm> {
        self.is_gm(gm_role).then_some(Gm(()))
    }
}

/// Proof that the actor is a GM. Only this module can make one, and only from the actor that a front end vouched for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gm(());

/// How much of a campaign is to be seen. This is only a description: it takes a [`Gm`] to read as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Viewer {
    Players,
    Gm,
}

impl Viewer {
    pub fn is_gm(self) -> bool {
        self == Self::Gm
    }
}

/// Who may be given an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// Everyone in the channel, if players could see all that it shows.
    Table,
    Asker,
}

impl Reach {
    /// What a command's `private` option asks for.
    pub fn of(private: Option<bool>) -> Self {
        if private == Some(true) {
            Self::Asker
        } else {
            Self::Table
        }
    }
}
