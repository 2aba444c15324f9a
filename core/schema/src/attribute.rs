//! Names of outfit attributes that Skywright itself reads. Plugins may invent any others.

macro_rules! attributes {
    ($($constant:ident $name:literal,)+) => {
        $(#[doc = concat!("`", $name, "`")] pub const $constant: &str = $name;)+
    };
}

attributes! {
    ACCELERATION_MULTIPLIER "acceleration multiplier",
    AFTERBURNER_THRUST "afterburner thrust",
    AUTOMATON "automaton",
    BUNKS "bunks",
    CARGO_SPACE "cargo space",
    COST "cost",
    DRAG "drag",
    DRAG_REDUCTION "drag reduction",
    ENERGY_CAPACITY "energy capacity",
    ENERGY_GENERATION "energy generation",
    ENGINE_CAPACITY "engine capacity",
    FUEL_CAPACITY "fuel capacity",
    GUN_PORTS "gun ports",
    HULL "hull",
    HULL_MULTIPLIER "hull multiplier",
    HYPERDRIVE "hyperdrive",
    INERTIA_REDUCTION "inertia reduction",
    JUMP_DRIVE "jump drive",
    JUMP_SPEED "jump speed",
    MASS "mass",
    OUTFIT_SPACE "outfit space",
    REQUIRED_CREW "required crew",
    REVERSE_THRUST "reverse thrust",
    SCRAM_DRIVE "scram drive",
    SHIELD_MULTIPLIER "shield multiplier",
    SHIELDS "shields",
    THRUST "thrust",
    TURN "turn",
    TURN_MULTIPLIER "turn multiplier",
    TURRET_MOUNTS "turret mounts",
    WEAPON_CAPACITY "weapon capacity",
}
