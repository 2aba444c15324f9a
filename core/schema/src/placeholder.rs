//! The `<placeholders>` that the game itself fills in.

/// What a placeholder gets its text from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// The pilot. No `substitutions` line can take such a name.
    Pilot,
    /// Something that is always there.
    Circumstance,
    /// The mission's `deadline`.
    Deadline,
    /// Its `cargo`.
    Cargo,
    /// Its `passengers`.
    Passengers,
    /// A `payment`, or its `"apparent payment"`.
    Payment,
    /// A `fine`.
    Fine,
    /// One of its `npc` blocks.
    Npc,
    /// A `waypoint`.
    Waypoint,
    /// A `stopover`.
    Stopover,
    /// A `mark`.
    Mark,
}

/// Each built-in placeholder, with its source.
pub const ALL: &[(&str, Source)] = {
    use Source::*;
    &[
        ("<first>", Pilot),
        ("<last>", Pilot),
        ("<ship>", Pilot),
        ("<model>", Pilot),
        ("<flagship>", Pilot),
        ("<flagship model>", Pilot),
        ("<original first>", Pilot),
        ("<original last>", Pilot),
        ("<current planet>", Circumstance),
        ("<current system>", Circumstance),
        ("<previous planet>", Circumstance),
        ("<previous system>", Circumstance),
        ("<start planet>", Circumstance),
        ("<start system>", Circumstance),
        ("<start date>", Circumstance),
        ("<start long date>", Circumstance),
        ("<start credits>", Circumstance),
        ("<start credit score>", Circumstance),
        ("<start debt>", Circumstance),
        ("<origin>", Circumstance),
        ("<planet>", Circumstance),
        ("<system>", Circumstance),
        ("<destination>", Circumstance),
        ("<capacity>", Circumstance),
        ("<conditions>", Circumstance),
        ("<credits>", Circumstance),
        ("<government>", Circumstance),
        ("<home planet>", Circumstance),
        ("<home system>", Circumstance),
        ("<name>", Circumstance),
        ("<date>", Deadline),
        ("<day>", Deadline),
        ("<cargo>", Cargo),
        ("<commodity>", Cargo),
        ("<tons>", Cargo),
        ("<bunks>", Passengers),
        ("<passengers>", Passengers),
        ("<fare>", Passengers),
        ("<payment>", Payment),
        ("<fine>", Fine),
        ("<npc>", Npc),
        ("<npc model>", Npc),
        ("<waypoints>", Waypoint),
        ("<stopovers>", Stopover),
        ("<planet stopovers>", Stopover),
        ("<marks>", Mark),
    ]
};

/// The source of a built-in placeholder, given with its brackets.
pub fn source(name: &str) -> Option<Source> {
    let found = ALL.iter().find(|(known, _)| *known == name);
    found.map(|&(_, source)| source)
}
