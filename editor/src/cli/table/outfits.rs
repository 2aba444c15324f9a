//! Tables of outfits.

use std::collections::BTreeSet;

use skywright_schema::attribute::*;
use skywright_schema::tables::WeaponKey;
use skywright_universe::{FRAMES_PER_SECOND, Outfit, Universe, Weapon};

use super::ships::deterrence;
use super::{Column, Flags, Table, credits, number, quoted};

const PER_SECOND: f64 = FRAMES_PER_SECOND;

/// The heading, the attribute, and what that is multiplied by.
const ENGINE_COLUMNS: &[(&str, &str, f64)] = &[
    ("mass", MASS, 1.0),
    ("outfit space", OUTFIT_SPACE, 1.0),
    ("engine capacity", ENGINE_CAPACITY, 1.0),
    ("thrust/s", THRUST, PER_SECOND * PER_SECOND),
    ("thrust energy/s", THRUSTING_ENERGY, PER_SECOND),
    ("thrust heat/s", THRUSTING_HEAT, PER_SECOND),
    ("turn/s", TURN, PER_SECOND),
    ("turn energy/s", TURNING_ENERGY, PER_SECOND),
    ("turn heat/s", TURNING_HEAT, PER_SECOND),
    ("reverse thrust/s", REVERSE_THRUST, PER_SECOND * PER_SECOND),
    ("reverse energy/s", REVERSE_THRUSTING_ENERGY, PER_SECOND),
    ("reverse heat/s", REVERSE_THRUSTING_HEAT, PER_SECOND),
    (
        "afterburner thrust/s",
        AFTERBURNER_THRUST,
        PER_SECOND * PER_SECOND,
    ),
    ("afterburner energy/s", AFTERBURNER_ENERGY, PER_SECOND),
    ("afterburner heat/s", AFTERBURNER_HEAT, PER_SECOND),
    ("afterburner fuel/s", AFTERBURNER_FUEL, PER_SECOND),
];

impl<'a> Table<'a> {
    pub(super) fn outfits(&mut self, flags: &Flags) {
        if flags.weapons {
            self.weapons();
        } else if flags.engines {
            self.category("Engines", ENGINE_COLUMNS);
        } else if flags.power {
            let names = [
                MASS,
                OUTFIT_SPACE,
                ENERGY_GENERATION,
                HEAT_GENERATION,
                ENERGY_CAPACITY,
            ];
            self.category("Power", &names.map(|name| (name, name, 1.0)));
        } else if flags.sales || flags.ships {
            self.shops_by_ware::<Outfit>();
        } else if flags.all {
            self.every_attribute();
        } else {
            self.row([quoted("outfit")]);
            for (name, _) in self.objects::<Outfit>() {
                self.row([quoted(name)]);
            }
        }
    }

    fn category(&mut self, category: &str, columns: &[(&str, &str, f64)]) {
        let universe = self.universe;
        self.row(
            ["name", "cost"]
                .into_iter()
                .chain(columns.iter().map(|it| it.0))
                .map(quoted),
        );
        for (id, outfit) in universe
            .all::<Outfit>()
            .filter(|(_, it)| it.category.as_deref() == Some(category))
        {
            let figures = columns
                .iter()
                .map(|&(_, name, factor)| number(outfit.attributes.get(name) * factor));
            self.row(
                [
                    quoted(universe.name(id)),
                    credits(outfit.attributes.get(COST)),
                ]
                .into_iter()
                .chain(figures),
            );
        }
    }

    fn every_attribute(&mut self) {
        let used = self
            .universe
            .all::<Outfit>()
            .flat_map(|(_, it)| it.attributes.iter().map(|(name, _)| name));
        let others: BTreeSet<_> = used.filter(|name| ![COST, MASS].contains(name)).collect();
        let names = || [MASS].into_iter().chain(others.iter().copied());
        self.row(
            ["name", "category", COST]
                .into_iter()
                .chain(names())
                .map(quoted),
        );
        let blank = Outfit::default();
        for (name, outfit) in self.objects::<Outfit>() {
            let (name, outfit) = outfit.map_or(("", &blank), |(_, outfit)| (name, outfit));
            self.row(
                leading(name, outfit)
                    .into_iter()
                    .chain(names().map(|it| number(outfit.attributes.get(it)))),
            );
        }
    }

    fn weapons(&mut self) {
        let universe = self.universe;
        let sold = universe
            .all::<Outfit>()
            .filter(|(_, it)| it.category.as_ref().is_some_and(|it| !it.is_empty()));
        let rows = sold.filter_map(|(id, outfit)| {
            Some((
                leading(universe.name(id), outfit),
                Armed {
                    universe,
                    outfit,
                    weapon: outfit.weapon.as_deref()?,
                },
            ))
        });
        self.grid(&["name", "category", "cost"], &weapon_columns(), rows);
    }
}

fn leading(name: &str, outfit: &Outfit) -> Vec<String> {
    vec![
        quoted(name),
        quoted(outfit.category.as_deref().unwrap_or_default()),
        credits(outfit.attributes.get(COST)),
    ]
}

struct Armed<'a> {
    universe: &'a Universe,
    outfit: &'a Outfit,
    weapon: &'a Weapon,
}

impl Armed<'_> {
    fn rate(&self) -> f64 {
        FRAMES_PER_SECOND / self.weapon.get(WeaponKey::Reload)
    }

    fn damage_rate(&self, key: WeaponKey) -> f64 {
        self.weapon.damage(key, self.universe) * self.rate()
    }

    /// An effect that fades by a hundredth in each frame does a hundred times its figure in all.
    fn lasting_rate(&self, key: WeaponKey) -> f64 {
        100.0 * self.damage_rate(key)
    }
}

fn weapon_columns<'a>() -> [Column<Armed<'a>>; 30] {
    use WeaponKey::*;
    [
        ("space", |it| -it.outfit.attributes.get(WEAPON_CAPACITY)),
        ("range", |it| it.weapon.range(it.universe)),
        ("reload", |it| it.weapon.get(Reload)),
        ("\"burst count\"", |it| it.weapon.get(BurstCount)),
        ("\"burst reload\"", |it| it.weapon.get(BurstReload)),
        ("lifetime", |it| it.weapon.lifetime(it.universe)),
        ("shots/second", Armed::rate),
        ("energy/shot", |it| it.weapon.get(FiringEnergy)),
        ("heat/shot", |it| it.weapon.get(FiringHeat)),
        ("recoil/shot", |it| it.weapon.get(FiringForce)),
        ("energy/s", |it| it.weapon.get(FiringEnergy) * it.rate()),
        ("heat/s", |it| it.weapon.get(FiringHeat) * it.rate()),
        ("recoil/s", |it| it.weapon.get(FiringForce) * it.rate()),
        ("shield/s", |it| it.damage_rate(ShieldDamage)),
        ("discharge/s", |it| it.lasting_rate(DischargeDamage)),
        ("hull/s", |it| it.damage_rate(HullDamage)),
        ("corrosion/s", |it| it.lasting_rate(CorrosionDamage)),
        ("heat dmg/s", |it| it.damage_rate(HeatDamage)),
        ("\"burn dmg/s\"", |it| it.lasting_rate(BurnDamage)),
        ("\"energy dmg/s\"", |it| it.damage_rate(EnergyDamage)),
        ("\"ion dmg/s\"", |it| it.lasting_rate(IonDamage)),
        ("\"scrambling dmg/s\"", |it| {
            it.lasting_rate(ScramblingDamage)
        }),
        ("\"slow dmg/s\"", |it| it.damage_rate(SlowingDamage)),
        ("\"disruption dmg/s\"", |it| {
            it.damage_rate(DisruptionDamage)
        }),
        ("piercing", |it| it.weapon.get(Piercing)),
        ("\"fuel dmg/s\"", |it| it.damage_rate(FuelDamage)),
        ("\"leak dmg/s\"", |it| it.lasting_rate(LeakDamage)),
        // The game's heading has an empty cell here, and its rows do not.
        ("push/s,", |it| it.damage_rate(HitForce)),
        ("strength", |it| {
            it.weapon.get(MissileStrength) + it.weapon.get(AntiMissile)
        }),
        ("deterrence", |it| {
            deterrence(it.weapon, it.universe, 0.0, 0.0)
        }),
    ]
}
