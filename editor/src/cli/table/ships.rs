//! Tables of ships.

use skywright_schema::attribute::*;
use skywright_schema::tables::WeaponKey;
use skywright_universe::{FRAMES_PER_SECOND, Loadout, Ship, Universe, Weapon, WeaponKind};

use super::shops::Ware;
use super::{Column, Flags, Table, credits, quoted};

struct Row<'a> {
    universe: &'a Universe,
    loadout: Loadout,
}

impl Row<'_> {
    fn hull(&self, name: &str) -> f64 {
        self.loadout.ship.hull.attributes.get(name)
    }

    fn total(&self, name: &str) -> f64 {
        self.loadout.totals.get(name)
    }

    fn boosted(&self, name: &str, multiplier: &str) -> f64 {
        self.total(name) * (1.0 + self.total(multiplier))
    }

    fn sum(&self, names: &[&str]) -> f64 {
        names.iter().map(|name| self.total(name)).sum()
    }

    fn hardpoints(&self, kind: WeaponKind) -> f64 {
        self.loadout.ship.hardpoint_count(kind) as f64
    }

    fn bays(&self, category: &str) -> f64 {
        self.loadout
            .ship
            .bays
            .iter()
            .filter(|bay| bay.category == category)
            .count() as f64
    }

    /// The table takes no account of drag reduction.
    fn speed(&self) -> f64 {
        const FALLBACK_DRAG: f64 = 100.0;
        let drag = Some(self.total(DRAG))
            .filter(|&it| it > 0.0)
            .unwrap_or(FALLBACK_DRAG);
        FRAMES_PER_SECOND * self.total(THRUST) / drag
    }

    /// What all its weapons cost in a frame when they fire without pause.
    fn firing(&self, cost: WeaponKey) -> f64 {
        let weapons = self
            .loadout
            .parts(self.universe)
            .skip(1)
            .filter_map(|(it, count)| Some((it.weapon.as_deref()?, count)));
        weapons
            .map(|(it, count)| f64::from(count) * it.get(cost) / it.get(WeaponKey::Reload))
            .sum()
    }

    fn energy_use(&self) -> f64 {
        self.sum(&[
            ENERGY_CONSUMPTION,
            TURNING_ENERGY,
            AFTERBURNER_ENERGY,
            FUEL_ENERGY,
            COOLING_ENERGY,
            CLOAKING_ENERGY,
        ]) + self
            .total(THRUSTING_ENERGY)
            .max(self.total(REVERSE_THRUSTING_ENERGY))
            + self.boosted(HULL_ENERGY, HULL_ENERGY_MULTIPLIER)
            + self.boosted(SHIELD_ENERGY, SHIELD_ENERGY_MULTIPLIER)
            + self.firing(WeaponKey::FiringEnergy)
    }

    fn heat_made(&self) -> f64 {
        self.sum(&[
            HEAT_GENERATION,
            TURNING_HEAT,
            AFTERBURNER_HEAT,
            FUEL_HEAT,
            SOLAR_HEAT,
            CLOAKING_HEAT,
        ]) - self.total(COOLING)
            + self
                .total(THRUSTING_HEAT)
                .max(self.total(REVERSE_THRUSTING_HEAT))
            + self.boosted(HULL_HEAT, HULL_HEAT_MULTIPLIER)
            + self.boosted(SHIELD_HEAT, SHIELD_HEAT_MULTIPLIER)
            + self.firing(WeaponKey::FiringHeat)
    }

    fn deterrence(&self) -> f64 {
        let ship = &self.loadout.ship;
        let mounted = ship
            .hardpoints
            .iter()
            .filter_map(|it| self.universe.get(it.outfit?)?.weapon.as_deref());
        let loaded =
            mounted.filter(|weapon| weapon.ammo.is_none_or(|it| ship.outfits.contains_key(&it)));
        loaded
            .map(|weapon| {
                deterrence(
                    weapon,
                    self.universe,
                    self.loadout.shields(),
                    self.loadout.hull(),
                )
            })
            .fold(0.0, |a, b| a + b)
    }
}

/// How much a weapon scares off raiders, on a ship of this strength.
pub(super) fn deterrence(weapon: &Weapon, universe: &Universe, shields: f64, hull: f64) -> f64 {
    use WeaponKey::*;
    let parts = [
        (ShieldDamage, 1.0),
        (HullDamage, 1.0),
        (RelativeShieldDamage, shields),
        (RelativeHullDamage, hull),
    ];
    0.12 * parts
        .into_iter()
        .map(|(key, scale)| weapon.damage(key, universe) * scale)
        .sum::<f64>()
        / weapon.get(Reload)
}

/// The tables take a ship with no mass for one of a ton.
fn at_least_some(mass: f64) -> f64 {
    if mass == 0.0 { 1.0 } else { mass }
}

impl<'a> Table<'a> {
    pub(super) fn ships(&mut self, flags: &Flags) {
        if flags.sales {
            return self.shops_by_ware::<Ship>();
        }
        let universe = self.universe;
        let takes_all = flags.variants && (flags.loaded || flags.list);
        let mut ships = self.objects::<Ship>();
        ships.retain(|(name, ship)| {
            takes_all || ship.is_some_and(|(id, _)| Ship::listed_name(universe, id) == *name)
        });
        if flags.list && !flags.loaded {
            for (name, _) in ships {
                self.row([quoted(name)]);
            }
            return;
        }
        let rows = ships.into_iter().map(|(name, ship)| {
            let loadout = ship.and_then(|(id, _)| Loadout::strictly_of(universe, id));
            let row = Row {
                universe,
                loadout: loadout.unwrap_or_default(),
            };
            let Loadout {
                ship, is_finished, ..
            } = &row.loadout;
            let described = if flags.loaded && !is_finished {
                &ship.additions
            } else {
                &ship.hull
            };
            let category = described.category.as_deref().unwrap_or_default();
            let costs = (!flags.loaded)
                .then(|| row.hull(COST))
                .into_iter()
                .chain([row.total(COST)]);
            (
                [name, category]
                    .map(quoted)
                    .into_iter()
                    .chain(costs.map(credits))
                    .collect(),
                row,
            )
        });
        match flags.loaded {
            true => self.grid(&["model", "category", "cost"], &loaded_columns(), rows),
            false => self.grid(
                &["model", "category", "\"chassis cost\"", "\"loaded cost\""],
                &hull_columns(),
                rows,
            ),
        }
    }
}

fn mount_columns<'a>() -> [Column<Row<'a>>; 4] {
    [
        ("\"gun mounts\"", |it| it.hardpoints(WeaponKind::Gun)),
        ("\"turret mounts\"", |it| it.hardpoints(WeaponKind::Turret)),
        ("\"fighter bays\"", |it| it.bays("Fighter")),
        ("\"drone bays\"", |it| it.bays("Drone")),
    ]
}

fn hull_columns<'a>() -> Vec<Column<Row<'a>>> {
    let figures: [Column<Row<'a>>; 12] = [
        ("shields", |it| it.loadout.shields()),
        ("hull", |it| it.loadout.hull()),
        ("mass", |it| at_least_some(it.hull(MASS))),
        ("drag", |it| it.hull(DRAG)),
        ("\"heat dissipation\"", |it| it.total(HEAT_DISSIPATION)),
        ("\"required crew\"", |it| it.hull(REQUIRED_CREW)),
        ("bunks", |it| it.hull(BUNKS)),
        ("\"cargo space\"", |it| it.hull(CARGO_SPACE)),
        ("fuel", |it| it.hull(FUEL_CAPACITY)),
        ("\"outfit space\"", |it| it.hull(OUTFIT_SPACE)),
        ("\"weapon capacity\"", |it| it.hull(WEAPON_CAPACITY)),
        ("\"engine capacity\"", |it| it.hull(ENGINE_CAPACITY)),
    ];
    [&figures[..], &mount_columns()].concat()
}

fn loaded_columns<'a>() -> Vec<Column<Row<'a>>> {
    let figures: [Column<Row<'a>>; 19] = [
        ("shields", |it| it.loadout.shields()),
        ("hull", |it| it.loadout.hull()),
        ("mass", |it| at_least_some(it.total(MASS))),
        ("\"required crew\"", |it| it.total(REQUIRED_CREW)),
        ("bunks", |it| it.total(BUNKS)),
        ("\"cargo space\"", |it| it.total(CARGO_SPACE)),
        ("fuel", |it| it.total(FUEL_CAPACITY)),
        ("\"outfit space\"", |it| it.hull(OUTFIT_SPACE)),
        ("\"weapon capacity\"", |it| it.hull(WEAPON_CAPACITY)),
        ("\"engine capacity\"", |it| it.hull(ENGINE_CAPACITY)),
        ("speed", Row::speed),
        ("accel", |it| {
            FRAMES_PER_SECOND.powi(2) * it.total(THRUST) / at_least_some(it.total(MASS))
        }),
        ("turn", |it| {
            FRAMES_PER_SECOND * it.total(TURN) / at_least_some(it.total(MASS))
        }),
        ("\"energy generation\"", |it| {
            FRAMES_PER_SECOND * it.sum(&[ENERGY_GENERATION, SOLAR_COLLECTION])
        }),
        ("\"max energy usage\"", |it| {
            FRAMES_PER_SECOND * it.energy_use()
        }),
        ("\"energy capacity\"", |it| it.total(ENERGY_CAPACITY)),
        ("\"idle/max heat\"", |it| {
            it.loadout.idle_heat() / it.loadout.maximum_heat().max(1.0)
        }),
        ("\"max heat generation\"", |it| {
            FRAMES_PER_SECOND * it.heat_made()
        }),
        ("\"max heat dissipation\"", |it| {
            FRAMES_PER_SECOND * it.loadout.heat_dissipation() * it.loadout.maximum_heat()
        }),
    ];
    [
        &figures[..],
        &mount_columns(),
        &[("deterrence", Row::deterrence)],
    ]
    .concat()
}
