//! The kinds of value that a GM can type over, each with its legal range.

use std::ops::RangeInclusive;

use crate::model::{Invalid, Km, Sig, Spin, Vocabulary, invalid, quantity, text, whole};

/// A borrowed value that can be shown and set as text.
pub trait Value {
    fn show(&self) -> String;

    fn set(&mut self, typed: &str) -> Result<(), Invalid>;

    /// The legal range, if the present value is outside it.
    fn out_of_range(&self) -> Option<String> {
        None
    }

    /// Values worth suggesting.
    fn choices(&self) -> Vec<&'static str> {
        Vec::new()
    }
}

fn span(range: &RangeInclusive<f64>, unit: &str) -> String {
    format!("{} to {} {unit}", Sig(*range.start()), Sig(*range.end()))
        .trim_end()
        .to_owned()
}

/// A number, with its range and unit.
pub struct Number<'a>(pub &'a mut f64, pub RangeInclusive<f64>, pub &'static str);

impl Value for Number<'_> {
    fn show(&self) -> String {
        match (Sig(*self.0).to_string(), self.2) {
            (number, unit @ ("" | "%")) => number + unit,
            (number, unit) if number == "1" => format!("1 {}", unit.trim_end_matches('s')),
            (number, unit) => format!("{number} {unit}"),
        }
    }

    fn set(&mut self, typed: &str) -> Result<(), Invalid> {
        *self.0 = quantity::number(typed, self.2)?;
        Ok(())
    }

    fn out_of_range(&self) -> Option<String> {
        (!self.1.contains(self.0)).then(|| span(&self.1, self.2))
    }
}

/// A whole number, with its range.
pub struct Count<'a, T>(pub &'a mut T, pub RangeInclusive<i64>);

impl<T: Copy + Into<i64> + TryFrom<i64>> Count<'_, T> {
    fn span(&self) -> String {
        format!("{} to {}", self.1.start(), self.1.end())
    }
}

impl<T: Copy + Into<i64> + TryFrom<i64>> Value for Count<'_, T> {
    fn show(&self) -> String {
        (*self.0).into().to_string()
    }

    fn set(&mut self, typed: &str) -> Result<(), Invalid> {
        let number = quantity::number(typed, "")?;
        match T::try_from(whole(number)) {
            Ok(count) if number.fract() == 0.0 => *self.0 = count,
            _ => invalid!("That must be a whole number from {}.", self.span()),
        }
        Ok(())
    }

    fn out_of_range(&self) -> Option<String> {
        (!self.1.contains(&(*self.0).into())).then(|| self.span())
    }
}

/// A length, with its range in kilometres. Where it is a size, a bare number is in kilometres too.
pub struct Length<'a>(pub &'a mut Km, pub RangeInclusive<f64>);

impl Length<'_> {
    fn write(length: Km) -> String {
        if length.au() >= 0.1 {
            format!("{} AU", Sig(length.au()))
        } else {
            format!("{} km", Sig(length.0))
        }
    }
}

impl Value for Length<'_> {
    fn show(&self) -> String {
        Self::write(*self.0)
    }

    fn set(&mut self, typed: &str) -> Result<(), Invalid> {
        let is_size = Km(*self.1.end()).au() < 0.1;
        let bare = || {
            quantity::length(&format!("{typed} km"))
                .ok()
                .filter(|_| is_size)
        };
        let in_any_unit = || {
            quantity::number(typed, "")
                .ok()
                .filter(|number| *number <= 0.0)
                .map(Km)
        };
        *self.0 =
            quantity::length(typed).or_else(|error| bare().or_else(in_any_unit).ok_or(error))?;
        Ok(())
    }

    fn out_of_range(&self) -> Option<String> {
        let [least, most] = [self.1.start(), self.1.end()].map(|&km| Self::write(Km(km)));
        (!self.1.contains(&self.0.0)).then(|| format!("{least} to {most}"))
    }
}

/// Yes or no.
pub struct Flag<'a>(pub &'a mut bool);

impl Value for Flag<'_> {
    fn show(&self) -> String {
        if *self.0 { "yes" } else { "no" }.to_owned()
    }

    fn set(&mut self, typed: &str) -> Result<(), Invalid> {
        quantity::yes_or_no(typed).map(|answer| *self.0 = answer)
    }

    fn choices(&self) -> Vec<&'static str> {
        vec!["yes", "no"]
    }
}

/// One term of a vocabulary.
pub struct Term<'a, T>(pub &'a mut T);

impl<T: Vocabulary> Value for Term<'_, T> {
    fn show(&self) -> String {
        self.0.word().to_owned()
    }

    fn set(&mut self, typed: &str) -> Result<(), Invalid> {
        T::parse(typed).map(|term| *self.0 = term)
    }

    fn choices(&self) -> Vec<&'static str> {
        T::ALL.iter().map(|term| term.word()).collect()
    }
}

/// One member of a [`List`].
pub trait Item: Sized {
    fn write(&self) -> String;

    fn read(typed: &str) -> Result<Self, Invalid>;

    fn is_legal(&self) -> bool {
        true
    }
}

/// Items separated by commas, or `none`.
pub struct List<'a, T>(pub &'a mut Vec<T>);

impl<T: Item> Value for List<'_, T> {
    fn show(&self) -> String {
        if self.0.is_empty() {
            "none".to_owned()
        } else {
            self.0.iter().map(T::write).collect::<Vec<_>>().join(", ")
        }
    }

    fn set(&mut self, typed: &str) -> Result<(), Invalid> {
        let items = typed
            .split([',', ';'])
            .map(str::trim)
            .filter(|item| !item.is_empty() && text::fold(item) != "none");
        items
            .map(T::read)
            .collect::<Result<_, _>>()
            .map(|items| *self.0 = items)
    }

    fn out_of_range(&self) -> Option<String> {
        let legal = self.0.len() <= 24 && self.0.iter().all(T::is_legal);
        (!legal)
            .then(|| "none to 24 items, with shares up to 100% and abundances up to 200".to_owned())
    }
}

impl<T: Vocabulary> Item for T {
    fn write(&self) -> String {
        self.word().to_owned()
    }

    fn read(typed: &str) -> Result<Self, Invalid> {
        T::parse(typed)
    }
}

/// A term followed by a number, such as `N2 78`.
pub fn term_and_number<T: Vocabulary>(
    typed: &str,
    unit: &str,
    example: &str,
) -> Result<(T, f64), Invalid> {
    let Some((term, number)) = typed.trim_end_matches(['%', ' ']).rsplit_once(' ') else {
        invalid!("Give each item with its amount, as in {example}.")
    };
    Ok((T::parse(term)?, quantity::number(number, unit)?))
}

/// A day's length in hours, or `locked`.
pub struct Day<'a>(pub &'a mut Spin);

impl Value for Day<'_> {
    fn show(&self) -> String {
        match *self.0 {
            Spin::Locked => "locked".to_owned(),
            Spin::Resonant(turns) => format!("{turns} turns in 2 orbits"),
            Spin::Hours(hours) => format!("{} hours", Sig(hours)),
        }
    }

    fn set(&mut self, typed: &str) -> Result<(), Invalid> {
        let in_days = |error| {
            quantity::number(typed, "days")
                .map(|days| days * 24.0)
                .map_err(|_| error)
        };
        *self.0 = match text::squash(typed).as_str() {
            "locked" | "tidallylocked" => Spin::Locked,
            _ => Spin::Hours(quantity::number(typed, "hours").or_else(in_days)?),
        };
        Ok(())
    }

    fn out_of_range(&self) -> Option<String> {
        let range = 0.1..=1e7;
        let legal = match *self.0 {
            Spin::Locked => true,
            Spin::Resonant(turns) => turns > 0,
            Spin::Hours(hours) => range.contains(&hours),
        };
        (!legal).then(|| span(&range, "hours, or locked"))
    }

    fn choices(&self) -> Vec<&'static str> {
        vec!["locked", "24 hours"]
    }
}
