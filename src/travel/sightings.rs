//! The house table of encounters: what is met, by region, and what makes it more than it seems.

use crate::dice::Dice;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Region {
    World,
    Belt,
    Patrolled,
    Deep,
    Shell,
    Flow,
}

/// Meetings with a crew, which take a twist, and sights, which stand alone.
type Table = (&'static [&'static str], &'static [&'static str]);

const WORLD: Table = (
    &[
        "A grain hauler wallows past, too heavily laden to give way.",
        "A harbour pilot's cutter offers to guide you down, for a fee.",
        "A pleasure barge drifts by with its lamps lit and its music playing.",
        "A lighter packed with emigrants asks for news of anywhere else.",
        "A survey boat is dropping marker buoys along your course.",
        "A smuggler's sloop slips out of the planet's shadow with no lights showing.",
        "A hospital ship flies the signal for quarantine.",
        "Pilgrims in a patched old transport ask to sail in company.",
    ],
    &[
        "A flock of high-flying creatures rises from the upper air to ride your wake.",
        "A lifeboat tumbles in a decaying orbit. It has about a day left.",
        "A string of abandoned cargo pods circles here, each stamped with a different owner's mark.",
        "A light on the ground below is flashing your ship's name.",
    ],
);

const BELT: Table = (
    &[
        "Prospectors warn you off their claim with a shot across the bow.",
        "Raiders break from behind a tumbling rock, two boats abreast.",
        "An ore tug has lost its tow, and the load is coming your way.",
        "A hermit hails you from a hollowed boulder and wants to trade for salt.",
        "Salvagers are cutting up a hull that still has its lights on.",
        "A travelling smithy, built into a moving asteroid, is open for repairs.",
        "Two mining crews face off over one glittering rock, and both appeal to you.",
        "A ship lies at anchor under nets painted to look like stone.",
    ],
    &[
        "Two rocks collide ahead, and the gravel will reach you in minutes.",
        "One asteroid changes course to follow you.",
        "A carved face a mile high turns slowly out of the shadow.",
        "Hull-boring grubs swarm off a passing stone.",
    ],
);

const PATROLLED: Table = (
    &[
        "A customs cutter orders you to heave to for inspection.",
        "A frigate demands papers that were only introduced last week.",
        "A picket boat asks whether you have seen a ship very much like yours.",
        "A convoy under escort takes up the whole lane, and you are told to wait.",
        "A press gang comes alongside, three hands short.",
        "A prison transport requests your help in counting its prisoners again.",
        "A toll barge has stretched a chain of lights across the approach.",
        "A squadron on exercises has chosen you to play the enemy.",
    ],
    &[
        "You are well inside a minefield before anyone sees the warning buoy.",
        "A wrecked raider has been left at anchor here, with a notice nailed to it.",
        "An unmanned sentry repeats a challenge and begins to count down.",
        "A dispatch canister in naval colours has come adrift, its seal unbroken.",
    ],
);

const DEEP: Table = (
    &[
        "A merchant far off the usual lanes is glad of company.",
        "A ship matches your course at the edge of sight and comes no closer.",
        "A courier overtakes you at reckless speed, signalling for a surgeon.",
        "Hunters on the trail of some great beast ask you to keep quiet.",
        "A family of traders, three generations aboard, lays out its wares.",
        "A privateer runs up friendly colours a little too late.",
        "Mutineers offer to sell you their captain.",
        "An explorer, years overdue, asks what the date is.",
    ],
    &[
        "A derelict turns end over end, its table still laid for dinner.",
        "A pod of vast, slow creatures crosses your bow with their young.",
        "A comet that is on no chart has something dark frozen inside it.",
        "A coffin of fine workmanship drifts by. It is warm.",
    ],
);

const SHELL: Table = (
    &[
        "A ship has waited here for weeks for a way through, and its air is going stale.",
        "Newcomers from another sphere ask what this place is called.",
        "Wreckers have hung a false light to look like an open portal.",
        "Scholars on a scaffold are trying to take a sample of the shell.",
        "A guide offers to sell you the place of the next opening.",
        "Exiles moored against the crystal have built a village of their hulls.",
        "A warship bursts inward through the shell with its rigging on fire.",
        "Monks walking the inside of the shell ask for water.",
    ],
    &[
        "One of the stars, seen close, turns out to have a door in it.",
        "Half a ship juts from the crystal, where a portal closed on it.",
        "Writing runs across the shell in letters a league tall, and one line is new.",
        "Something on the far side is knocking.",
    ],
);

const FLOW: Table = (
    &[
        "A trader from a sphere that nobody aboard has heard of wants to swap charts.",
        "A slaver rides the same current, and is gaining.",
        "A ship with no locator begs to follow you to any port at all.",
        "A dozen hulls lashed together make a market that drifts where the current takes it.",
        "An embassy in a gilded barge expects you to give way.",
        "A ship's cook on a passing vessel is about to light a stove, in plain view.",
        "Refugees say that their sphere has gone dark behind them.",
        "Pirates lie in an eddy with grapnels and no fire aboard.",
    ],
    &[
        "A castaway floats past, grey and stiff as stone, and not dead.",
        "The current divides around a whirlpool with a ring of wrecks at its rim.",
        "A shard of broken crystal shell, broad as a kingdom, slides through the colours.",
        "A sunless world rolls by, with lights on its surface.",
    ],
);

const TWISTS: &[&str] = &[
    "Someone there knows one of your crew.",
    "They are lying about where they have come from.",
    "They are short of water, and too proud to say so.",
    "A stowaway tries to cross to your ship.",
    "They carry news of your destination, and it is bad.",
    "Something is following them.",
    "Whoever is in charge there took over only yesterday.",
    "They mistake you for someone that they were sent to meet.",
    "They would pay well to have a sealed box carried onward.",
    "There is sickness among them.",
    "They have a chart that disagrees with yours.",
    "All is just as it appears.",
];

pub fn roll(dice: &mut Dice, region: Region) -> String {
    let (meetings, sights) = match region {
        Region::World => WORLD,
        Region::Belt => BELT,
        Region::Patrolled => PATROLLED,
        Region::Deep => DEEP,
        Region::Shell => SHELL,
        Region::Flow => FLOW,
    };
    if dice.face(4) == 1 {
        return dice.pick(sights, "House: sight").to_owned();
    }
    format!(
        "{} // {}",
        dice.pick(meetings, "House: meeting"),
        dice.pick(TWISTS, "House: twist")
    )
}

/// An encounter's text as what the crew sees, and what is for GMs alone: whatever follows `//`.
pub fn split_secret(text: &str) -> (&str, Option<&str>) {
    let stands_alone =
        |&(at, _): &(usize, &str)| at == 0 || text[..at].ends_with(char::is_whitespace);
    if let Some((at, mark)) = text.match_indices("//").find(stands_alone) {
        let secret = text[at + mark.len()..].trim();
        return (
            text[..at].trim(),
            Some(secret).filter(|secret| !secret.is_empty()),
        );
    }
    // Version 0.1 saved its twists with no mark.
    let unmarked =
        |&twist: &&'static str| Some((text.strip_suffix(twist)?.strip_suffix(' ')?, Some(twist)));
    TWISTS.iter().find_map(unmarked).unwrap_or((text, None))
}
