//! What it costs a ship to cross between two systems.

use skywright_schema::attribute;

use crate::{Id, Loadout, Outfit, System, Universe};

/// How far a jump drive reaches unless something says otherwise, and how far a pilot sees.
pub const USUAL_JUMP_RANGE: f64 = 100.0;

/// The drives of one ship.
#[derive(Clone, Debug, Default)]
pub struct Drives {
    /// The fuel of its cheapest hyperdrive.
    along_links: Option<f64>,
    /// The range and the fuel of each jump drive.
    leaps: Vec<(f64, f64)>,
}

/// One crossing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Jump {
    /// Whether it is made by jump drive, rather than by hyperdrive.
    pub is_leap: bool,
    /// What it burns.
    pub fuel: f64,
}

impl Drives {
    /// Those of a ship that carries so many tons.
    pub fn of(loadout: &Loadout, universe: &Universe, cargo: f64) -> Self {
        let mass = loadout.totals.get(attribute::MASS) + cargo;
        let fuel = |part: &Outfit, name| {
            let get = |name| part.attributes.get(name);
            let for_mass =
                0.01 * get(attribute::JUMP_MASS_COST) * (mass - get(attribute::JUMP_BASE_MASS));
            (get(name) + for_mass).max(1.0)
        };
        let having = |name| {
            loadout
                .parts(universe)
                .map(|it| it.0)
                .filter(move |it| it.attributes.get(name) != 0.0)
        };
        // A ship that has a scram drive uses no plain hyperdrive.
        let has_scram = loadout.totals.get(attribute::SCRAM_DRIVE) != 0.0;
        let hyperdrives = having(attribute::HYPERDRIVE)
            .filter(|it| !has_scram || it.attributes.get(attribute::SCRAM_DRIVE) != 0.0);
        let leap = |part: &Outfit| {
            let range = Some(part.attributes.get(attribute::JUMP_RANGE)).filter(|&it| it > 0.0);
            (
                range.unwrap_or(USUAL_JUMP_RANGE),
                fuel(part, attribute::JUMP_DRIVE_FUEL),
            )
        };
        Self {
            along_links: hyperdrives
                .map(|it| fuel(it, attribute::HYPERDRIVE_FUEL))
                .reduce(f64::min),
            leaps: having(attribute::JUMP_DRIVE).map(leap).collect(),
        }
    }

    /// Whether it can leave the links.
    pub fn can_leap(&self) -> bool {
        !self.leaps.is_empty()
    }

    /// The fuel to have in hand for one jump of either kind, if it has any drive.
    pub fn usual_fuel(&self) -> Option<f64> {
        self.along_links
            .into_iter()
            .chain(self.leap_fuel(0.0))
            .reduce(f64::max)
    }

    /// The cheapest way from one system to another, if there is any.
    pub fn jump(&self, from: &System, (id, to): (Id<System>, &System)) -> Option<Jump> {
        let distance = from
            .position?
            .distance(to.position.filter(|_| !to.is_inaccessible)?);
        let is_linked = from.links.contains(&id);
        let leap = match from.jump_range {
            _ if is_linked => self.leap_fuel(0.0),
            Some(range) => self.leap_fuel(0.0).filter(|_| distance <= range),
            None => self.leap_fuel(distance),
        };
        let along = self
            .along_links
            .filter(|&fuel| is_linked && leap.is_none_or(|it| fuel <= it));
        Some(Jump {
            is_leap: along.is_none(),
            fuel: along.or(leap)?,
        })
    }

    fn leap_fuel(&self, distance: f64) -> Option<f64> {
        self.leaps
            .iter()
            .filter(|it| it.0 >= distance)
            .map(|it| it.1)
            .reduce(f64::min)
    }
}
