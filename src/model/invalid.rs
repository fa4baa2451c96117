//! The one error that the pure layers raise.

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
