//! Who is asking, and what they may know.

mod secrets;
mod visible;

pub use self::{
    secrets::{hide, raise, reveal},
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
    pub(crate) fn gm(&self, gm_role: Option<u64>) -> Option<Gm> {
        (self.manages || gm_role.is_some_and(|role| self.roles.contains(&role))).then_some(Gm(()))
    }
}

/// Proof that the actor is a GM. Only this module can make one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gm(());

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewer {
    Players,
    Gm(Gm),
    /// The program's own bookkeeping: indexes, the clock and the dice. It sees all, but is no proof of a GM.
    Referee,
}

impl Viewer {
    pub fn is_gm(self) -> bool {
        self != Self::Players
    }
}
