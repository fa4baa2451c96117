//! A new system's name and its site in the sector. Each is an endless series drawn from the seed, from which a
//! campaign takes the first that is free.

use crate::model::{Kind, Salt, Site, System, text};

const OPENINGS: &[&str] = &[
    "al", "an", "ar", "bel", "bra", "cal", "cor", "cy", "dar", "del", "dra", "el", "er", "fal",
    "fen", "gal", "gri", "hal", "hes", "il", "is", "jan", "jor", "kel", "kor", "lan", "ly", "mar",
    "mel", "mor", "nar", "nev", "ol", "or", "pel", "pra", "quil", "ran", "ros", "sar", "sel",
    "shan", "tal", "ter", "thal", "ul", "um", "val", "ves", "vor", "wyn", "xan", "yar", "zan",
    "zel",
];
const LINKS: &[&str] = &[
    "", "", "", "", "a", "e", "i", "o", "ae", "ia", "ari", "eli", "ora", "ime", "ana", "ythe",
];
const ENDINGS: &[&str] = &[
    "bar", "cor", "da", "dan", "del", "dor", "dris", "gar", "ka", "kis", "lis", "lon", "ma", "mir",
    "mon", "na", "nis", "nor", "per", "phon", "ra", "ren", "ris", "ros", "sa", "sar", "sis", "tar",
    "the", "thus", "tis", "ton", "va", "vane", "ven", "vo", "xis", "zar",
];

fn pronounceable(salt: Salt, n: u64) -> String {
    let parts = [OPENINGS, LINKS, ENDINGS]
        .into_iter()
        .zip(3 * n..)
        .filter_map(|(list, n)| salt.pick(n, list).copied());
    text::capitalise(&parts.collect::<String>())
}

/// Pronounceable names for a system, or catalogue numbers for a rogue world.
pub fn names(system: &System) -> impl Iterator<Item = String> + use<> {
    let (salt, is_rogue) = (system.root().salt, system.root().kind == Kind::Rogue);
    (0..).map(move |n| {
        if is_rogue {
            format!("RW-{}", 10_000 + salt.nth(n) % 90_000)
        } else {
            pronounceable(salt, n)
        }
    })
}

/// Sites in a slab 100 light years square and 10 thick.
pub fn sites(system: &System) -> impl Iterator<Item = Site> + use<> {
    let salt = system.root().salt;
    let within = move |n: u64, span: u64| i16::try_from(salt.nth(n) % span).unwrap_or_default();
    (1 << 32..)
        .step_by(3)
        .map(move |n| Site(within(n, 100), within(n + 1, 100), within(n + 2, 10)))
}
