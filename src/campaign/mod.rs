//! What a campaign keeps beside its systems, as plain data.

mod check;
mod counts;
mod records;
mod settings;
mod voyage;

pub use self::{
    counts::{Counted, Excess, Limits, Side},
    records::{Encounter, LogEntry, Note, Record, Route, Stamp},
    settings::{Rolling, Settings},
    voyage::{Berth, Course, Leg, Method, Ship, Voyage, Whereabouts},
};
