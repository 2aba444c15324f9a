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

/// Each built-in placeholder, with its source and what it stands for.
#[rustfmt::skip]
pub const ALL: &[(&str, Source, &str)] = {
    use Source::*;
    &[
        ("<first>", Pilot, "The pilot's first name."),
        ("<last>", Pilot, "The pilot's last name."),
        ("<ship>", Pilot, "The name of the ship that is boarded or hailed, or else of the flagship."),
        ("<model>", Pilot, "The model of that ship."),
        ("<flagship>", Pilot, "The name of the flagship."),
        ("<flagship model>", Pilot, "The model of the flagship."),
        ("<original first>", Pilot, "The first name that the pilot began with."),
        ("<original last>", Pilot, "The last name that the pilot began with."),
        ("<current planet>", Circumstance, "The planet that the pilot is on."),
        ("<current system>", Circumstance, "The system that the pilot is in."),
        ("<previous planet>", Circumstance, "The planet that the pilot last left."),
        ("<previous system>", Circumstance, "The system that the pilot last left."),
        ("<start planet>", Circumstance, "The planet where the pilot began."),
        ("<start system>", Circumstance, "The system where the pilot began."),
        ("<start date>", Circumstance, "The day on which the pilot began."),
        ("<start long date>", Circumstance, "The day on which the pilot began, in words."),
        ("<start credits>", Circumstance, "The money that the pilot began with."),
        ("<start credit score>", Circumstance, "The credit score that the pilot began with."),
        ("<start debt>", Circumstance, "The debt that the pilot began with."),
        ("<origin>", Circumstance, "The planet or ship that offered the mission."),
        ("<planet>", Circumstance, "The planet that the mission leads to."),
        ("<system>", Circumstance, "The system that the mission leads to."),
        ("<destination>", Circumstance, "The planet that the mission leads to, with its system."),
        ("<capacity>", Circumstance, "In `blocked`: the room that the pilot lacks."),
        ("<conditions>", Circumstance, "In `blocked`: whether the pilot meets `to accept`."),
        ("<credits>", Circumstance, "A sum of money, in one of the game's own messages."),
        ("<government>", Circumstance, "A government, in one of the game's own messages."),
        ("<home planet>", Circumstance, "A home planet, in one of the game's own messages."),
        ("<home system>", Circumstance, "A home system, in one of the game's own messages."),
        ("<name>", Circumstance, "A name, in one of the game's own messages."),
        ("<date>", Deadline, "The deadline, as a date."),
        ("<day>", Deadline, "The deadline, in words."),
        ("<cargo>", Cargo, "The cargo, with its tons."),
        ("<commodity>", Cargo, "What the cargo is."),
        ("<tons>", Cargo, "How much cargo there is."),
        ("<bunks>", Passengers, "How many passengers there are."),
        ("<passengers>", Passengers, "The word for one passenger or for several."),
        ("<fare>", Passengers, "The passengers, with their number."),
        ("<payment>", Payment, "The payment, in credits."),
        ("<fine>", Fine, "The fine, in credits."),
        ("<npc>", Npc, "The name of the first ship of the last `npc`."),
        ("<npc model>", Npc, "The model of that ship."),
        ("<waypoints>", Waypoint, "The systems to pass through."),
        ("<stopovers>", Stopover, "The planets to stop at, with their systems."),
        ("<planet stopovers>", Stopover, "The planets to stop at."),
        ("<marks>", Mark, "The systems that are marked."),
    ]
};

/// The source of a built-in placeholder, given with its brackets.
pub fn source(name: &str) -> Option<Source> {
    let found = ALL.iter().find(|(known, ..)| *known == name);
    found.map(|&(_, source, _)| source)
}
