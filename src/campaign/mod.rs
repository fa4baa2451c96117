//! What a campaign keeps beside its systems, as plain data.

mod check;
mod counts;
mod id;
mod records;
mod settings;
mod voyage;

pub use self::{
    counts::{Counted, Excess, Limits, Side},
    id::{CampaignToken, ChangeId, RecordId, ShipId, ThingId},
    records::{Encounter, LogEntry, Note, Record, Route, Stamp},
    settings::{Rolling, Settings},
    voyage::{Berth, Course, Leg, Method, Ship, Voyage, Whereabouts},
};
