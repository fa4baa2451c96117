//! Traits: the one vocabulary behind `want`, `/find`, descriptions and hooks, whichever book a place came from.

use super::vocabulary;

vocabulary! {
    /// Something notable that can be true of a place under any book.
    pub enum Trait {
        Habitable = "habitable", Breathable = "breathable", Life = "life", Ocean = "ocean", Desert = "desert",
        Frozen = "frozen", Hot = "hot", Airless = "airless", Toxic = "lethal air", Volcanic = "volcanic",
        Heavy = "high gravity", Giant = "giant", Ringed = "ringed", RingedGiant = "ringed giant",
        ManyMoons = "many moons", Double = "double planet", Trojan = "trojan", Locked = "tidally locked",
        Eccentric = "eccentric", Captured = "captured", Interloper = "interloper", Forming = "forming",
        BrownDwarf = "brown dwarf", Belt = "belt", Empire = "world empire", Inhabited = "inhabited", Ruins = "ruins",
        Archeotech = "archeotech", Flatworld = "flatworld", Liveworld = "liveworld", Hollow = "hollow", Gate = "gate",
        Xenophobic = "xenophobic natives", Derelict = "derelict", Portal = "portal", BlackHole = "black hole",

        Binary = "binary", Dark = "dark sphere", Void = "void", Nested = "nested spheres", Debris = "debris field",
        SinglePlanet = "single planet", SingleFlatWorld = "single flat world", ProjectedSky = "projected sky",
        Divided = "divided sphere", Stepped = "stepped worlds", Creatures = "world-creatures", Boats = "boats",
        Pillars = "pillars", Clockwork = "clockwork", Tumbling = "tumbling planets", Fixed = "fixed planets",
        Chaotic = "chaotic", SemiRandom = "semi-random", Vertical = "vertical orbits", Cometary = "cometary orbits",
        Opposing = "opposing revolutions", Uniform = "one roll for all planets", Pirates = "pirate den",
        Haven = "haven", Bountiful = "bountiful", Starfarers = "starfarers",
    }
}

/// What can have a trait.
#[derive(PartialEq)]
enum Bearer {
    /// A planet, which could be asked for alone.
    Planet,
    /// A place that is no planet, or that needs others beside it.
    Other,
    System,
}

impl Trait {
    fn bearer(self) -> Bearer {
        match self {
            Self::Habitable
            | Self::Breathable
            | Self::Life
            | Self::Ocean
            | Self::Desert
            | Self::Frozen
            | Self::Hot
            | Self::Airless
            | Self::Toxic
            | Self::Volcanic
            | Self::Heavy
            | Self::Giant
            | Self::Ringed
            | Self::RingedGiant
            | Self::ManyMoons
            | Self::Double
            | Self::Locked
            | Self::Eccentric
            | Self::Captured
            | Self::Interloper
            | Self::Forming
            | Self::BrownDwarf
            | Self::Empire
            | Self::Inhabited
            | Self::Ruins
            | Self::Archeotech
            | Self::Flatworld
            | Self::Liveworld
            | Self::Hollow
            | Self::Gate
            | Self::Xenophobic => Bearer::Planet,
            Self::Trojan | Self::Belt | Self::Derelict | Self::Portal | Self::BlackHole => {
                Bearer::Other
            }
            Self::Binary
            | Self::Dark
            | Self::Void
            | Self::Nested
            | Self::Debris
            | Self::SinglePlanet
            | Self::SingleFlatWorld
            | Self::ProjectedSky
            | Self::Divided
            | Self::Stepped
            | Self::Creatures
            | Self::Boats
            | Self::Pillars
            | Self::Clockwork
            | Self::Tumbling
            | Self::Fixed
            | Self::Chaotic
            | Self::SemiRandom
            | Self::Vertical
            | Self::Cometary
            | Self::Opposing
            | Self::Uniform
            | Self::Pirates
            | Self::Haven
            | Self::Bountiful
            | Self::Starfarers => Bearer::System,
        }
    }

    /// Whether a single planet can have it.
    pub fn suits_a_planet(self) -> bool {
        self.bearer() == Bearer::Planet
    }

    /// Whether it is said of a system as a whole.
    pub fn is_of_a_system(self) -> bool {
        self.bearer() == Bearer::System
    }

    /// An airless moon is no answer to a wish for an airless world, but a habitable one is.
    pub fn is_met_by_a_moon(self) -> bool {
        matches!(
            self,
            Self::Habitable | Self::Breathable | Self::Life | Self::Ocean
        )
    }
}
