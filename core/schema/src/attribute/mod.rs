//! Attributes of outfits and hulls. Plugins may invent others, which the game only adds up.

mod catalog;

pub use catalog::{Attribute, all, find};

/// Declares the names that Skywright itself reads.
macro_rules! names {
    ($($constant:ident $name:literal,)+) => {
        $(#[doc = concat!("`", $name, "`")] pub const $constant: &str = $name;)+
    };
}

names! {
    ACCELERATION_MULTIPLIER "acceleration multiplier",
    ACTIVE_COOLING "active cooling",
    AFTERBURNER_ENERGY "afterburner energy",
    AFTERBURNER_FUEL "afterburner fuel",
    AFTERBURNER_HEAT "afterburner heat",
    AFTERBURNER_THRUST "afterburner thrust",
    AUTOMATON "automaton",
    BUNKS "bunks",
    CARGO_SCAN "cargo scan",
    CARGO_SCAN_EFFICIENCY "cargo scan efficiency",
    CARGO_SCAN_POWER "cargo scan power",
    CARGO_SCAN_SPEED "cargo scan speed",
    CARGO_SPACE "cargo space",
    CLOAKING_ENERGY "cloaking energy",
    CLOAKING_HEAT "cloaking heat",
    COOLING "cooling",
    COOLING_ENERGY "cooling energy",
    COOLING_INEFFICIENCY "cooling inefficiency",
    COST "cost",
    DRAG "drag",
    DRAG_REDUCTION "drag reduction",
    ENERGY_CAPACITY "energy capacity",
    ENERGY_CONSUMPTION "energy consumption",
    ENERGY_GENERATION "energy generation",
    ENGINE_CAPACITY "engine capacity",
    FUEL_CAPACITY "fuel capacity",
    FUEL_ENERGY "fuel energy",
    FUEL_GENERATION "fuel generation",
    FUEL_HEAT "fuel heat",
    GUN_PORTS "gun ports",
    HEAT_CAPACITY "heat capacity",
    HEAT_DISSIPATION "heat dissipation",
    HEAT_GENERATION "heat generation",
    HULL "hull",
    HULL_ENERGY "hull energy",
    HULL_ENERGY_MULTIPLIER "hull energy multiplier",
    HULL_HEAT "hull heat",
    HULL_HEAT_MULTIPLIER "hull heat multiplier",
    HULL_MULTIPLIER "hull multiplier",
    HYPERDRIVE "hyperdrive",
    HYPERDRIVE_FUEL "hyperdrive fuel",
    INERTIA_REDUCTION "inertia reduction",
    INSTALLABLE "installable",
    JUMP_DRIVE "jump drive",
    JUMP_DRIVE_FUEL "jump drive fuel",
    JUMP_FUEL "jump fuel",
    JUMP_RANGE "jump range",
    JUMP_SPEED "jump speed",
    MANDATORY_CREW "mandatory crew",
    MASS "mass",
    MINABLE "minable",
    OUTFIT_SCAN "outfit scan",
    OUTFIT_SCAN_EFFICIENCY "outfit scan efficiency",
    OUTFIT_SCAN_POWER "outfit scan power",
    OUTFIT_SCAN_SPEED "outfit scan speed",
    OUTFIT_SPACE "outfit space",
    REQUIRED_CREW "required crew",
    REVERSE_THRUST "reverse thrust",
    REVERSE_THRUSTING_ENERGY "reverse thrusting energy",
    REVERSE_THRUSTING_HEAT "reverse thrusting heat",
    SCRAM_DRIVE "scram drive",
    SHIELD_ENERGY "shield energy",
    SHIELD_ENERGY_MULTIPLIER "shield energy multiplier",
    SHIELD_HEAT "shield heat",
    SHIELD_HEAT_MULTIPLIER "shield heat multiplier",
    SHIELD_MULTIPLIER "shield multiplier",
    SHIELDS "shields",
    SOLAR_COLLECTION "solar collection",
    SOLAR_HEAT "solar heat",
    THRUST "thrust",
    THRUSTING_ENERGY "thrusting energy",
    THRUSTING_HEAT "thrusting heat",
    TURN "turn",
    TURN_MULTIPLIER "turn multiplier",
    TURNING_ENERGY "turning energy",
    TURNING_HEAT "turning heat",
    TURRET_MOUNTS "turret mounts",
    WEAPON_CAPACITY "weapon capacity",
}

/// For each kind of scanner: its outdated range and speed, then the two that took their place.
pub const SCANNERS: [[&str; 4]; 2] = [
    [
        CARGO_SCAN,
        CARGO_SCAN_SPEED,
        CARGO_SCAN_POWER,
        CARGO_SCAN_EFFICIENCY,
    ],
    [
        OUTFIT_SCAN,
        OUTFIT_SCAN_SPEED,
        OUTFIT_SCAN_POWER,
        OUTFIT_SCAN_EFFICIENCY,
    ],
];
