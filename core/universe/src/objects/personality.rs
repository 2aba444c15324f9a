use skywright_schema::Statement;
use skywright_schema::tables::PersonalityKey;

macro_rules! traits {
    ($($(#[$doc:meta])+ $name:ident $word:literal,)+) => {
        /// One way in which a ship behaves.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Trait {
            $($(#[$doc])+ $name,)+
        }

        impl Trait {
            const WORDS: &[(Self, &str)] = &[$((Self::$name, $word),)+];

            fn bits_of(word: &str) -> u64 {
                match word {
                    $($word => Self::$name.bit(),)+
                    "heroic" => Self::Daring.bit() | Self::Hunting.bit(),
                    _ => 0,
                }
            }
        }
    };
}

traits! {
    /// It dumps cargo when it is hurt.
    Appeasing "appeasing",
    /// It deserts its leader when it is hurt.
    Coward "coward",
    /// It fights on against any odds.
    Daring "daring",
    /// It never cloaks.
    Decloaked "decloaked",
    /// It begins disabled.
    Derelict "derelict",
    /// It spares what is disabled.
    Disables "disables",
    /// It begins by jumping in.
    Entering "entering",
    /// It is listed with the pilot's escorts.
    Escort "escort",
    /// It leaves rather than fight, unless it has someone to follow.
    Fleeing "fleeing",
    /// It overlooks a few stray shots.
    Forbearing "forbearing",
    /// It saves its ammunition for when it is losing.
    Frugal "frugal",
    /// It leaves once its hold is full.
    Getaway "getaway",
    /// It gathers flotsam.
    Harvests "harvests",
    /// It attacks from any distance.
    Hunting "hunting",
    /// It takes off with the pilot.
    Launching "launching",
    /// It is slow to leave a system.
    Lingering "lingering",
    /// It fights only the pilot's ships, and only they fight it.
    Marked "marked",
    /// It spares what flees.
    Merciful "merciful",
    /// It breaks minables.
    Mining "mining",
    /// It never speaks.
    Mute "mute",
    /// It attacks only the pilot's ships.
    Nemesis "nemesis",
    /// Each of its turrets takes the nearest enemy.
    Opportunistic "opportunistic",
    /// It never attacks.
    Pacifist "pacifist",
    /// It robs what is disabled.
    Plunders "plunders",
    /// It speaks only when it is hailed.
    Quiet "quiet",
    /// It closes in whatever its weapons.
    Ramming "ramming",
    /// It keeps to its government's travel restrictions, though it is a mission's.
    Restricted "restricted",
    /// It shuns scanners.
    Secretive "secretive",
    /// It never leaves its system.
    Staying "staying",
    /// It scans all that it can.
    Surveillance "surveillance",
    /// It circles friendly ships.
    Swarming "swarming",
    /// It is marked as a mission's target.
    Target "target",
    /// It fights only what attacks it.
    Timid "timid",
    /// Its system is marked on the map.
    Tracked "tracked",
    /// It goes beyond a system's fence.
    Unconstrained "unconstrained",
    /// It does not follow the pilot.
    Uninterested "uninterested",
    /// It ignores its government's travel restrictions.
    Unrestricted "unrestricted",
    /// It fires on its target until that has blown up.
    Vindictive "vindictive",
    /// It begins in space, and not on a planet.
    Waiting "waiting",
}

impl Trait {
    fn bit(self) -> u64 {
        1 << self as u32
    }
}

/// How a ship behaves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Personality {
    traits: u64,
    /// The most pixels by which its aim wanders.
    pub confusion: f64,
}

impl Default for Personality {
    fn default() -> Self {
        Self {
            traits: 0,
            confusion: 10.0,
        }
    }
}

impl Personality {
    /// Whether it has a trait.
    pub fn is(self, it: Trait) -> bool {
        self.traits & it.bit() != 0
    }

    /// Its traits, as they are written.
    pub fn words(self) -> impl Iterator<Item = &'static str> {
        Trait::WORDS
            .iter()
            .filter(move |it| self.is(it.0))
            .map(|it| it.1)
    }

    /// The same, with or without a trait.
    #[must_use]
    pub fn with(self, it: Trait, has: bool) -> Self {
        let traits = self.traits & !it.bit() | if has { it.bit() } else { 0 };
        Self { traits, ..self }
    }

    /// Takes in a `personality` line, which replaces all traits unless it adds or removes.
    pub fn load(&mut self, line: &Statement<'_>) {
        let mut words = Vec::from_iter(line.arguments().map(|it| it.text));
        for child in line.children() {
            match child
                .number(0)
                .filter(|_| child.is(PersonalityKey::Confusion))
            {
                Some(confusion) => self.confusion = confusion,
                None => words.extend(child.node.tokens().map(|it| it.text)),
            }
        }
        let bits = words
            .into_iter()
            .fold(0, |all, it| all | Trait::bits_of(it));
        self.traits = match line.modifier {
            None => bits,
            Some(_) if line.removes() => self.traits & !bits,
            Some(_) => self.traits | bits,
        };
    }
}
