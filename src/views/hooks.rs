//! A place's hooks, drawn with the campaign's secret key.

use crate::{
    access::Gm,
    books::{self, Body},
    dice::{Dice, Key},
};

/// One or two hooks, the same each time for one campaign and different in any other.
pub fn hooks(body: Body<'_>, secret: &str, _: Gm) -> Vec<String> {
    let key = Key::new(&format!("{secret} hooks {}", body.salt.0));
    books::hooks(body, &mut Dice::new(key))
}
