//! Every attribute that the game gives a meaning to.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

/// What an attribute means. Each is zero until something gives it a value.
#[derive(Debug)]
#[non_exhaustive]
pub struct Attribute {
    /// What its value counts.
    pub unit: &'static str,
    /// What it does, in a line.
    pub help: String,
}

/// Every attribute that the game reads, in the order of the names.
pub fn all() -> impl Iterator<Item = (&'static str, &'static Attribute)> {
    CATALOG.iter().map(|(name, it)| (name.as_str(), it))
}

/// The attribute of this name, if the game reads it.
pub fn find(name: &str) -> Option<&'static Attribute> {
    static BY_NAME: LazyLock<FxHashMap<&str, &Attribute>> = LazyLock::new(|| all().collect());
    BY_NAME.get(name).copied()
}

const RATE: &str = "points a frame";
const POINTS: &str = "points";
const SWITCH: &str = "0 or 1";
const SHARE: &str = "fraction";
const FRAMES: &str = "frames";
const POWER: &str = "power";

/// A unit, and the attributes that are counted in it.
const SINGLES: &[(&str, &[(&str, &str)])] = &[
    (
        "credits",
        &[
            ("cost", "Its price when new."),
            ("illegal", "The fine for being caught with it."),
        ],
    ),
    (
        "credits a day",
        &[
            (
                "income",
                "Paid to the owner, even from a parked ship or a hold.",
            ),
            (
                "maintenance costs",
                "Charged to the owner, even in a parked ship or a hold.",
            ),
            (
                "operating costs",
                "Charged while it is installed in an active ship.",
            ),
            (
                "operating income",
                "Paid while it is installed in an active ship.",
            ),
        ],
    ),
    (
        "tons",
        &[
            ("cargo space", "Room in the hold."),
            (
                "engine capacity",
                "Room for engines; negative on one that takes it.",
            ),
            (
                "heat capacity",
                "Soaks up heat like mass, without slowing the ship.",
            ),
            (
                "jump base mass",
                "The mass at which a jump costs the drive's plain fuel.",
            ),
            ("mass", "Slows the ship, and lets it hold more heat."),
            (
                "outfit space",
                "Room for outfits; negative on one that takes it.",
            ),
            (
                "scan concealment",
                "Illegal cargo that a scan does not see.",
            ),
            (
                "weapon capacity",
                "Room for weapons; negative on one that takes it.",
            ),
        ],
    ),
    (
        "count",
        &[
            ("bunks", "Beds for crew and passengers."),
            (
                "crew equivalent",
                "Extra crew that it counts as, for reputation and salaries.",
            ),
            ("gun ports", "Places for guns; -1 on a gun."),
            ("mandatory crew", "Crew that even an automaton needs."),
            ("map", "How many nearby systems it reveals when bought."),
            ("required crew", "Crew needed to fly."),
            ("turret mounts", "Places for turrets; -1 on a turret."),
        ],
    ),
    (
        POINTS,
        &[
            (
                "absolute threshold",
                "The hull at which the ship is disabled, overriding all else.",
            ),
            ("capture attack", "What it adds to one boarder's strength."),
            (
                "capture defense",
                "What it adds to one defender's strength.",
            ),
            ("energy capacity", "Energy that can be stored."),
            (
                "fuel capacity",
                "Fuel that can be stored; a plain jump takes 100.",
            ),
            ("hull", "The strength of the hull."),
            (
                "hull threshold",
                "Added to the hull at which the ship is disabled.",
            ),
            ("hyperdrive fuel", "Fuel for one jump along a link."),
            ("jump drive fuel", "Fuel for one jump by jump drive."),
            ("jump fuel", "Fuel for one jump by whichever drive this is."),
            (
                "jump mass cost",
                "Extra fuel for a jump, for every 100 tons over the base mass.",
            ),
            ("shields", "The strength of the shields."),
        ],
    ),
    (
        RATE,
        &[
            (
                "active cooling",
                "Heat removed at full heat, and less when cooler.",
            ),
            ("cooling", "Heat removed."),
            (
                "cooling energy",
                "Energy that active cooling takes at full heat.",
            ),
            (
                "delayed hull repair rate",
                "Hull mended once the repair delay has run out.",
            ),
            (
                "delayed shield generation",
                "Shields restored once the shield delay has run out.",
            ),
            ("energy consumption", "Energy used all the time."),
            ("energy generation", "Energy made all the time."),
            ("fuel consumption", "Fuel burnt all the time."),
            ("fuel energy", "Energy made by burning fuel."),
            ("fuel generation", "Fuel made all the time."),
            ("fuel heat", "Heat made by burning fuel."),
            ("heat generation", "Heat made all the time."),
            ("hull repair rate", "Hull mended."),
            ("overheat damage rate", "Hull lost while far too hot."),
            ("shield generation", "Shields restored."),
            (
                "solar collection",
                "Energy from starlight, less when far from the star.",
            ),
            (
                "solar heat",
                "Heat from starlight, less when far from the star.",
            ),
        ],
    ),
    (
        "force",
        &[
            (
                "afterburner thrust",
                "Pushes the ship while the afterburner is lit.",
            ),
            ("drag", "Top speed is thrust over drag."),
            ("reverse thrust", "Pushes the ship backward."),
            ("thrust", "Pushes the ship; acceleration is this over mass."),
            (
                "turn",
                "Turns the ship; degrees a frame are this over mass.",
            ),
        ],
    ),
    (
        FRAMES,
        &[
            (
                "cloaking repair delay",
                "Repair delay added by each frame under cloak.",
            ),
            (
                "cloaking shield delay",
                "Shield delay added by each frame under cloak.",
            ),
            (
                "depleted shield delay",
                "The wait for delayed shields after they are emptied.",
            ),
            (
                "disabled recovery time",
                "How long a disabled ship takes to restart itself.",
            ),
            (
                "disabled repair delay",
                "The wait for delayed repairs after being disabled.",
            ),
            ("repair delay", "The wait for delayed repairs after a hit."),
            ("shield delay", "The wait for delayed shields after a hit."),
        ],
    ),
    (
        SHARE,
        &[
            ("cloak", "How much of a full cloak is gained in a frame."),
            (
                "cloak by mass",
                "The same for a ship of 1,000 tons, and more for a lighter one.",
            ),
            (
                "cloak hull protection",
                "Hull damage that a full cloak prevents.",
            ),
            (
                "cloak hull threshold",
                "The hull below which the cloak fails.",
            ),
            (
                "cloak phasing",
                "How much nearer to being untouchable a cloaked frame brings it.",
            ),
            (
                "cloak shield protection",
                "Shield damage that a full cloak prevents.",
            ),
            (
                "cloaked shield permeability",
                "Damage that passes the shields under cloak.",
            ),
            (
                "flotsam chance",
                "The chance that it survives its ship's explosion.",
            ),
            (
                "high shield permeability",
                "Damage that passes full shields.",
            ),
            (
                "landing speed",
                "How much of a landing or take-off is done in a frame.",
            ),
            (
                "low shield permeability",
                "Damage that passes shields that are nearly gone.",
            ),
            (
                "overheat damage threshold",
                "How far past overheating the hull starts to suffer.",
            ),
            ("piercing resistance", "Taken off the piercing of each hit."),
            (
                "self destruct",
                "The chance that the ship blows up when boarded.",
            ),
            (
                "threshold percentage",
                "The share of its hull at which the ship is disabled.",
            ),
        ],
    ),
    (
        "factor",
        &[
            (
                "cloaked firing",
                "Cloak lost with each shot; negative to fire at no cost.",
            ),
            (
                "cooling inefficiency",
                "Weakens all cooling, more with each point.",
            ),
            ("drag reduction", "Divides drag by one plus this."),
            (
                "heat dissipation",
                "Thousandths of its heat that the ship sheds in a frame.",
            ),
            (
                "inertia reduction",
                "Divides mass, for movement, by one plus this.",
            ),
            (
                "installable",
                "Negative for something that can only be carried.",
            ),
            (
                "optical jamming",
                "Spoils the lock of optically guided missiles.",
            ),
            ("radar jamming", "Spoils the lock of radar-guided missiles."),
            (
                "ramscoop",
                "Gathers fuel from the solar wind, by its square root.",
            ),
            (
                "scan brightness",
                "Makes it likelier that a scan finds what is illegal.",
            ),
            (
                "scan interference",
                "Makes it less likely that a scan finds what is illegal.",
            ),
        ],
    ),
    (
        "pixels a frame",
        &[
            (
                "jump speed",
                "The highest speed from which the drive can jump.",
            ),
            (
                "scram drive",
                "The sideways drift with which the drive can still jump.",
            ),
        ],
    ),
    (
        "map units",
        &[(
            "jump range",
            "How far the jump drive reaches; 100 if not given.",
        )],
    ),
    (
        POWER,
        &[
            (
                "atmosphere scan",
                "Lets a surveillance ship fly over planets as if to scan them.",
            ),
            ("cargo scan efficiency", "How fast cargo is scanned."),
            ("cargo scan opacity", "Slows scans of its cargo."),
            ("outfit scan efficiency", "How fast outfits are scanned."),
            ("outfit scan opacity", "Slows scans of its outfits."),
            (
                "range finder power",
                "Shows a target's distance, out to 100 times its square root.",
            ),
        ],
    ),
    (
        SWITCH,
        &[
            ("atrocity", "Being caught with it means death."),
            ("automaton", "The ship needs no crew."),
            ("cloaked afterburner", "The afterburner works under cloak."),
            ("cloaked boarding", "The ship can board under cloak."),
            ("cloaked communication", "The ship can hail under cloak."),
            ("cloaked deployment", "Bays can launch under cloak."),
            ("cloaked pickup", "Flotsam can be gathered under cloak."),
            ("cloaked scanning", "The ship can scan under cloak."),
            ("hyperdrive", "The ship can jump along links."),
            ("inscrutable", "Scans reveal nothing."),
            ("jump drive", "The ship can jump to any system in range."),
            ("map minables", "The map also reveals what can be mined."),
            ("minable", "It is something mined from asteroids."),
            ("silent jumps", "Jumps make no sound."),
            ("silent scans", "Scans make no sound."),
            ("unique", "Marks it as one of a kind."),
            ("unplunderable", "Boarders cannot take it."),
            (
                "use crew equivalent as crew",
                "Only the crew equivalent counts as its crew.",
            ),
        ],
    ),
];

/// Attributes that differ in one word. `{}` stands for it in the name and in the help.
const FAMILIES: &[(&str, &str, &str, &[&str])] = &[
    ("thrusting {}", RATE, "The cost in {} of thrust.", COSTS),
    (
        "reverse thrusting {}",
        RATE,
        "The cost in {} of reverse thrust.",
        COSTS,
    ),
    ("turning {}", RATE, "The cost in {} of turning.", COSTS),
    (
        "afterburner {}",
        RATE,
        "The cost in {} of the afterburner.",
        COSTS,
    ),
    (
        "cloaking {}",
        RATE,
        "The cost in {} of the cloak.",
        &["energy", "fuel", "heat", "hull", "shields"],
    ),
    (
        "shield {}",
        RATE,
        "The cost in {} of restoring shields.",
        SUPPLIES,
    ),
    (
        "hull {}",
        RATE,
        "The cost in {} of mending the hull.",
        SUPPLIES,
    ),
    (
        "delayed shield {}",
        RATE,
        "The cost in {} of delayed shields.",
        SUPPLIES,
    ),
    (
        "delayed hull {}",
        RATE,
        "The cost in {} of delayed repairs.",
        SUPPLIES,
    ),
    (
        "{} resistance",
        RATE,
        "Speeds the recovery from {} effects.",
        AILMENTS,
    ),
    (
        "{} resistance energy",
        RATE,
        "The energy that resisting {} effects takes.",
        AILMENTS,
    ),
    (
        "{} resistance fuel",
        RATE,
        "The fuel that resisting {} effects takes.",
        AILMENTS,
    ),
    (
        "{} resistance heat",
        RATE,
        "The heat that resisting {} effects makes.",
        AILMENTS,
    ),
    (
        "{} protection",
        "factor",
        "Divides incoming {} damage by one plus this.",
        AILMENTS,
    ),
    (
        "{} protection",
        "factor",
        "Divides incoming {} damage by one plus this.",
        &[
            "energy", "force", "fuel", "heat", "hull", "piercing", "shield",
        ],
    ),
    (
        "{} multiplier",
        "factor",
        "Multiplies the ship's {} figure by one plus this.",
        &[
            "acceleration",
            "cloaked regen",
            "cloaked repair",
            "hull",
            "hull energy",
            "hull fuel",
            "hull heat",
            "hull repair",
            "shield",
            "shield energy",
            "shield fuel",
            "shield generation",
            "shield heat",
            "turn",
            "turret turn",
        ],
    ),
    (
        "disabled recovery {}",
        POINTS,
        "The cost in {} of restarting a disabled ship.",
        &[
            "burning",
            "corrosion",
            "discharge",
            "disruption",
            "energy",
            "fuel",
            "heat",
            "ionization",
            "leak",
            "scrambling",
            "slowing",
        ],
    ),
    (
        "{} scan power",
        POWER,
        "Allows {} scans, out to 100 times its square root.",
        &[
            "acceleration",
            "asteroid",
            "cargo",
            "crew",
            "energy",
            "fuel",
            "maneuver",
            "outfit",
            "strategic",
            "tactical",
            "thermal",
            "velocity",
            "weapon",
        ],
    ),
];

const SUPPLIES: &[&str] = &["energy", "fuel", "heat"];
const COSTS: &[&str] = &[
    "burn",
    "corrosion",
    "discharge",
    "disruption",
    "energy",
    "fuel",
    "heat",
    "hull",
    "ion",
    "leakage",
    "scramble",
    "shields",
    "slowing",
];
const AILMENTS: &[&str] = &[
    "burn",
    "corrosion",
    "discharge",
    "disruption",
    "ion",
    "leak",
    "scramble",
    "slowing",
];

static CATALOG: LazyLock<BTreeMap<String, Attribute>> = LazyLock::new(|| {
    let singles = SINGLES.iter().flat_map(|&(unit, members)| {
        let entry = move |&(name, help): &(&str, &str)| {
            (
                name.into(),
                Attribute {
                    unit,
                    help: help.into(),
                },
            )
        };
        members.iter().map(entry)
    });
    let families = FAMILIES.iter().flat_map(|&(name, unit, help, words)| {
        words.iter().map(move |word| {
            (
                name.replace("{}", word),
                Attribute {
                    unit,
                    help: help.replace("{}", word),
                },
            )
        })
    });
    singles.chain(families).collect()
});
