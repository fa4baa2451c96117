//! Rolls a system by each book: `cargo run --no-default-features --example roll -- SEED`.

use astrogator::{Invalid, Recipe, Rules, Vocabulary};

fn main() -> Result<(), Invalid> {
    let seed = std::env::args().nth(1).unwrap_or_default();
    for &rules in Rules::ALL {
        let system = astrogator::roll(&Recipe {
            seed: seed.clone(),
            rules,
            ..Recipe::default()
        })?;
        println!("{} ({})", system.name(), rules.title());
        println!("{}", system.root().describe());
        for planet in system.planets() {
            let au = planet.orbit_radius().au();
            println!("  {}, {au:.2} AU: {}", planet.suffix(), planet.describe());
        }
        println!();
    }
    Ok(())
}
