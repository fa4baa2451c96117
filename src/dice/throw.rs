//! Dice expressions such as `(1d10 × 100) + 2,000`, as they appear in tables.

use std::fmt;

/// Some dice, a multiplier and a constant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Throw {
    pub(super) count: i32,
    pub(super) sides: i32,
    times: f64,
    plus: f64,
}

/// One die.
pub const fn d(sides: i32) -> Throw {
    Throw {
        count: 1,
        sides,
        times: 1.0,
        plus: 0.0,
    }
}

/// No dice.
pub const fn flat(value: f64) -> Throw {
    Throw {
        count: 0,
        sides: 1,
        times: 1.0,
        plus: value,
    }
}

impl Throw {
    pub const fn dice(self, count: i32) -> Self {
        Self { count, ..self }
    }

    pub const fn times(self, times: f64) -> Self {
        Self { times, ..self }
    }

    pub const fn plus(self, plus: f64) -> Self {
        Self { plus, ..self }
    }

    /// The result when the dice add up to `sum`, rid of binary dust such as that in 0.1 + 0.2.
    pub fn total(self, sum: f64) -> f64 {
        (sum * (self.times * 1e4) + self.plus * 1e4) / 1e4
    }

    pub fn least(self) -> f64 {
        self.total(self.count.into())
    }

    pub fn most(self) -> f64 {
        self.total((self.count * self.sides).into())
    }
}

impl fmt::Display for Throw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.count == 0 {
            return write!(f, "{}", self.plus);
        }
        write!(f, "{}d{}", self.count, self.sides)?;
        if (self.times - 1.0).abs() > f64::EPSILON {
            write!(f, " × {}", self.times)?;
        }
        match self.plus {
            0.0 => Ok(()),
            ..0.0 => write!(f, " − {}", -self.plus),
            _ => write!(f, " + {}", self.plus),
        }
    }
}
