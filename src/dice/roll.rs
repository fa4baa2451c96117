//! The record of one roll.

use std::fmt;

use crate::model::Salt;

/// What was rolled, for what, and what it gave.
#[derive(Clone, Copy)]
pub struct Roll {
    /// The place that it was made for.
    pub subject: Salt,
    pub(super) what: &'static str,
    pub(super) count: i32,
    pub(super) sides: i32,
    pub(super) face: i32,
    pub(super) modifier: i32,
    pub(super) row: Option<(i32, i32, &'static (dyn fmt::Display + Sync))>,
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            count,
            sides,
            face,
            modifier,
            ..
        } = *self;
        match self.what.strip_prefix("House: ") {
            Some(what) => write!(f, "{} (house rule): ", crate::model::text::capitalise(what))?,
            None => write!(f, "{}: ", self.what)?,
        }
        if count > 1 {
            write!(f, "{count}")?;
        }
        write!(f, "d{sides} rolled {face}")?;
        if modifier != 0 {
            write!(
                f,
                " {} {} = {}",
                if modifier > 0 { '+' } else { '−' },
                modifier.abs(),
                face + modifier
            )?;
        }
        match self.row {
            Some((first, last, outcome)) if first == last => write!(f, " → row {first}, {outcome}"),
            Some((first, last, outcome)) if first < 0 => {
                write!(f, " → row {first} to {last}, {outcome}")
            }
            Some((first, last, outcome)) => write!(f, " → row {first}–{last}, {outcome}"),
            None => Ok(()),
        }
    }
}
