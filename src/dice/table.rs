//! Tables that read like the book's, and that fail the build if they have a gap or an overlap.

/// One row of a [`Table`].
pub struct Row<T> {
    pub first: i32,
    pub last: i32,
    pub outcome: T,
}

/// Rows in order that cover every face of a die, and perhaps totals beyond it.
///
/// ```
/// use astrogator::{Row, Table};
/// static WHOLE: Table<u8> =
///     Table::new("d6", 6, &[Row { first: 1, last: 3, outcome: 0 }, Row { first: 4, last: 6, outcome: 1 }]);
/// ```
///
/// A gap does not compile:
///
/// ```compile_fail,E0080
/// use astrogator::{Row, Table};
/// static GAP: Table<u8> =
///     Table::new("d6", 6, &[Row { first: 1, last: 2, outcome: 0 }, Row { first: 4, last: 6, outcome: 1 }]);
/// ```
pub struct Table<T: 'static> {
    pub(super) name: &'static str,
    pub(super) sides: i32,
    pub(super) rows: &'static [Row<T>],
}

impl<T> Table<T> {
    /// # Panics
    ///
    /// If the rows leave a gap, overlap or miss a face. In a `static`, that stops the build.
    #[must_use]
    pub const fn new(name: &'static str, sides: i32, rows: &'static [Row<T>]) -> Self {
        assert!(
            rows[0].first <= 1 && rows[rows.len() - 1].last >= sides,
            "the rows must cover the die"
        );
        let mut index = 0;
        while index < rows.len() {
            assert!(
                rows[index].first <= rows[index].last,
                "a row runs backwards"
            );
            assert!(
                index == 0 || rows[index].first == rows[index - 1].last + 1,
                "a gap or an overlap"
            );
            index += 1;
        }
        Self { name, sides, rows }
    }

    /// The row for a total. Counting has no branch to mispredict, as searching would on every roll.
    pub(crate) fn row(&self, total: i32) -> &'static Row<T> {
        &self.rows[self.rows[1..]
            .iter()
            .filter(|row| row.first <= total)
            .count()]
    }

    pub(crate) fn outcomes(&self) -> impl Iterator<Item = &'static T> {
        self.rows.iter().map(|row| &row.outcome)
    }
}

/// Declares tables: `static NAME: Outcome = "Title", d10 { 1..=4 => A, 5 => B, … }`.
macro_rules! table {
    ($($(#[$meta:meta])* $vis:vis static $name:ident: $outcome:ty = $title:literal, $die:ident {
        $($first:literal $(..= $last:literal)? => $value:expr),+ $(,)?
    })+) => {$(
        $(#[$meta])*
        $vis static $name: $crate::dice::Table<$outcome> = $crate::dice::Table::new(
            $title,
            table!(@sides $die),
            &[$($crate::dice::Row { first: $first, last: table!(@last $first $(, $last)?), outcome: $value }),+],
        );
    )+};
    (@last $only:literal) => { $only };
    (@last $first:literal, $last:literal) => { $last };
    (@sides d6) => { 6 };
    (@sides d10) => { 10 };
    (@sides d100) => { 100 };
}
pub(crate) use table;
