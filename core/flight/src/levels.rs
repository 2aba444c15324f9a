//! What a ship has, and what things cost it.

use std::ops::{Add, Index, IndexMut, Mul};

/// A state that fades by a hundredth in each frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Affliction {
    /// It drains energy.
    Ion,
    /// It jams weapons.
    Scrambling,
    /// It lets damage through shields.
    Disruption,
    /// It weakens engines.
    Slowing,
    /// It drains shields.
    Discharge,
    /// It eats the hull.
    Corrosion,
    /// It drains fuel.
    Leak,
    /// It adds heat.
    Burn,
}

/// The ways in which the game spells an [`Affliction`].
pub(crate) struct Spelling {
    /// Before `resistance` and `protection`.
    pub(crate) defence: &'static str,
    /// After the name of an engine's activity.
    pub(crate) cost: &'static str,
    /// After `disabled recovery`.
    pub(crate) recovery: &'static str,
    /// The effect that shows it.
    pub(crate) spark: &'static str,
}

impl Affliction {
    /// Every one.
    pub const ALL: [Self; 8] = [
        Self::Ion,
        Self::Scrambling,
        Self::Disruption,
        Self::Slowing,
        Self::Discharge,
        Self::Corrosion,
        Self::Leak,
        Self::Burn,
    ];

    pub(crate) fn spelling(self) -> Spelling {
        let [defence, cost, recovery, spark] = match self {
            Self::Ion => ["ion", "ion", "ionization", "ion spark"],
            Self::Scrambling => ["scramble", "scramble", "scrambling", "scramble spark"],
            Self::Disruption => ["disruption", "disruption", "disruption", "disruption spark"],
            Self::Slowing => ["slowing", "slowing", "slowing", "slowing spark"],
            Self::Discharge => ["discharge", "discharge", "discharge", "discharge spark"],
            Self::Corrosion => ["corrosion", "corrosion", "corrosion", "corrosion spark"],
            Self::Leak => ["leak", "leakage", "leak", "leakage spark"],
            Self::Burn => ["burn", "burn", "burning", "burning spark"],
        };
        Spelling {
            defence,
            cost,
            recovery,
            spark,
        }
    }
}

/// What a ship has of each thing. It is indexed by [`Affliction`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Levels {
    /// Its shields.
    pub shields: f64,
    /// Its hull.
    pub hull: f64,
    /// What is in its batteries.
    pub energy: f64,
    /// What is in its tanks.
    pub fuel: f64,
    /// Its heat.
    pub heat: f64,
    pub(crate) afflictions: [f64; 8],
}

/// A cost or a hit: it takes shields, hull, energy and fuel, and adds heat and afflictions.
pub(crate) type Toll = Levels;

impl Levels {
    /// How much of a toll it can bear, from 0 to 1.
    pub(crate) fn bearable(&self, toll: &Toll) -> f64 {
        let pairs = [
            (self.shields, toll.shields),
            (self.hull, toll.hull),
            (self.energy, toll.energy),
            (self.fuel, toll.fuel),
            (self.heat, -toll.heat),
        ];
        let lacking = pairs
            .into_iter()
            .filter(|&(has, needs)| needs > 0.0 && has < needs);
        lacking.fold(1.0, |least, (has, needs)| (has / needs).clamp(0.0, least))
    }

    pub(crate) fn pay(&mut self, toll: &Toll, times: f64) {
        self.owe(toll, times);
        self.write_off();
    }

    /// Pays, even with what it does not have.
    pub(crate) fn owe(&mut self, toll: &Toll, times: f64) {
        self.shields -= toll.shields * times;
        self.hull -= toll.hull * times;
        self.energy -= toll.energy * times;
        self.fuel -= toll.fuel * times;
        self.heat += toll.heat * times;
        for (level, added) in self.afflictions.iter_mut().zip(toll.afflictions) {
            *level = (*level + added * times).max(0.0);
        }
    }

    /// Only a hull stays below nothing.
    pub(crate) fn write_off(&mut self) {
        for level in [
            &mut self.shields,
            &mut self.energy,
            &mut self.fuel,
            &mut self.heat,
        ] {
            *level = level.max(0.0);
        }
    }

    /// Pays as much of a toll as it can bear, up to `wanted` times, and gives how many times that was.
    pub(crate) fn spend(&mut self, toll: &Toll, wanted: f64) -> f64 {
        if wanted <= 0.0 {
            return 0.0;
        }
        let times = wanted * self.bearable(&(*toll * wanted));
        self.owe(toll, times);
        times
    }

    /// Joins each level with its like.
    pub(crate) fn zip(self, other: Self, join: impl Fn(f64, f64) -> f64) -> Self {
        Self {
            shields: join(self.shields, other.shields),
            hull: join(self.hull, other.hull),
            energy: join(self.energy, other.energy),
            fuel: join(self.fuel, other.fuel),
            heat: join(self.heat, other.heat),
            afflictions: std::array::from_fn(|it| {
                join(self.afflictions[it], other.afflictions[it])
            }),
        }
    }
}

impl Add for Levels {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.zip(other, Add::add)
    }
}

impl Mul<f64> for Levels {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        self.zip(self, |it, _| it * factor)
    }
}

impl Index<Affliction> for Levels {
    type Output = f64;

    fn index(&self, affliction: Affliction) -> &f64 {
        &self.afflictions[affliction as usize]
    }
}

impl IndexMut<Affliction> for Levels {
    fn index_mut(&mut self, affliction: Affliction) -> &mut f64 {
        &mut self.afflictions[affliction as usize]
    }
}
