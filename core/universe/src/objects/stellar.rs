use skywright_schema::tables::ObjectKey;
use skywright_schema::{Statement, read};
use skywright_syntax::Node;

use super::{Hazard, Planet, Spawn, Swizzle, merge};
use crate::id::Names;
use crate::universe::Load;
use crate::{Id, Sprite};

/// A star, planet, moon or station.
#[derive(Clone, Debug, Default)]
pub struct StellarObject {
    /// What one finds by landing on it.
    pub planet: Option<Id<Planet>>,
    /// Why one cannot land on it, if it has no planet.
    pub refusal: Option<Refusal>,
    /// How it looks.
    pub sprite: Option<Sprite>,
    /// A recolouring of that.
    pub swizzle: Option<Id<Swizzle>>,
    /// From how far it has faded away, and from how far it is fully seen.
    pub(super) visibility: Option<[f64; 2]>,
    /// The index of the object that it orbits, if not the centre of the system.
    pub parent: Option<usize>,
    /// The radius of its orbit.
    pub distance: f64,
    /// The days that one orbit takes.
    pub period: f64,
    /// Degrees by which it is ahead in its orbit.
    pub offset: f64,
    /// The weather that spreads from it.
    pub hazards: Vec<Spawn<Hazard>>,
}

impl StellarObject {
    /// An object, and the lines of those that orbit it.
    pub(crate) fn read<'tree>(
        line: &Statement<'tree>,
        names: &mut Names,
    ) -> (Self, Vec<Statement<'tree>>) {
        let planet = line.text(0).map(|name| names.intern(name));
        let mut object = Self {
            planet,
            ..Self::default()
        };
        let mut moons = Vec::new();
        for (key, line) in read::<ObjectKey>(line.node) {
            match key {
                ObjectKey::Sprite => object.sprite = Sprite::read(&line),
                ObjectKey::Distance => object.distance = line.number(0).unwrap_or_default(),
                ObjectKey::Period => object.period = line.number(0).unwrap_or_default(),
                ObjectKey::Offset => object.offset = line.number(0).unwrap_or_default(),
                ObjectKey::Object => moons.push(line),
                ObjectKey::Hazard => Spawn::load(&mut object.hazards, &line, names),
                ObjectKey::Swizzle => merge::set_name(&mut object.swizzle, &line, names),
                ObjectKey::Visibility => {
                    let hidden = line.number(0).filter(|&it| it != 0.0);
                    object.visibility = hidden.map(|it| [it, line.number(1).unwrap_or_default()]);
                }
            }
        }
        (object, moons)
    }

    /// Whether `remove object` takes one for the other: they have the same sprite and orbit.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        let orbit = |it: &Self| (it.distance, it.period, it.offset);
        self.sprite_name() == other.sprite_name() && orbit(self) == orbit(other)
    }

    /// How much of it is seen from so far away, from 0 to 1.
    pub fn opacity_at(&self, distance: f64) -> f64 {
        let share = self
            .visibility
            .map(|[hidden, seen]| (distance - hidden) / (seen - hidden));
        share
            .filter(|it| !it.is_nan())
            .map_or(1.0, |it| it.clamp(0.0, 1.0))
    }

    /// The game tells a star by the folder of its sprite.
    pub fn is_star(&self) -> bool {
        self.sprite_name().starts_with("star/")
    }

    /// Empty if it has no sprite.
    pub fn sprite_name(&self) -> &str {
        self.sprite.as_ref().map_or("", |sprite| &sprite.name)
    }
}

/// Why one cannot land on an object that has no planet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// It is a star.
    Star,
    /// It is a station.
    Station,
    /// It orbits within half the habitable radius.
    Hot {
        /// Whether it orbits something other than a star.
        is_moon: bool,
    },
    /// It orbits at twice that radius or more.
    Cold {
        /// Whether it orbits something other than a star.
        is_moon: bool,
    },
    /// It lies between those, and is merely empty.
    Empty {
        /// Whether it orbits something other than a star.
        is_moon: bool,
    },
}

impl Refusal {
    /// `zone` is the distance from the centre, in habitable radii.
    pub(super) fn of(object: &StellarObject, parent: Option<&StellarObject>, zone: f64) -> Self {
        let is_moon = parent.is_some_and(|parent| !parent.is_star());
        match zone {
            _ if object.is_star() => Self::Star,
            _ if object.sprite_name().starts_with("planet/station") => Self::Station,
            ..0.5 => Self::Hot { is_moon },
            2.0.. => Self::Cold { is_moon },
            _ => Self::Empty { is_moon },
        }
    }
}

impl std::fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (is_moon, reason) = match *self {
            Self::Star => return formatter.write_str("a star"),
            Self::Station => return formatter.write_str("a station with no dock"),
            Self::Hot { is_moon } => (is_moon, "that is too hot"),
            Self::Cold { is_moon } => (is_moon, "that is too cold"),
            Self::Empty { is_moon } => (is_moon, "with nowhere to land"),
        };
        write!(
            formatter,
            "a {} {reason}",
            if is_moon { "moon" } else { "planet" }
        )
    }
}

/// Words that take the place of a [`Refusal`]. They are its name.
#[derive(Clone, Debug, Default)]
pub struct LandingMessage {
    /// The sprites of the objects that it is shown for.
    pub sprites: Vec<String>,
}

impl Load for LandingMessage {
    fn load(&mut self, node: Node<'_>, _: &mut Names) {
        self.sprites
            .extend(node.children().map(|line| line.first().text.to_owned()));
    }
}
