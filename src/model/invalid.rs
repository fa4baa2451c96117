//! The one error that the pure layers raise.

use std::{fmt::Debug, ops::RangeInclusive};

/// Why something cannot be done, as plain text for whoever asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Invalid(pub String);

/// Returns early with an [`Invalid`], converted to the function's error type.
macro_rules! invalid {
    ($($message:tt)*) => {
        return Err($crate::model::Invalid(format!($($message)*)).into())
    };
}
pub(crate) use invalid;

pub fn within<T: PartialOrd + Debug>(
    what: &str,
    value: &T,
    range: &RangeInclusive<T>,
) -> Result<(), Invalid> {
    if !range.contains(value) {
        invalid!(
            "{what} must be from {:?} to {:?}",
            range.start(),
            range.end()
        );
    }
    Ok(())
}

pub fn check_length(line: &str, most: usize) -> Result<(), Invalid> {
    within("the length of a text", &line.chars().count(), &(0..=most))
}
