//! A pilot's ships and what they carry.

use std::collections::BTreeMap;
use std::sync::Arc;

use skywright_schema::tables::{HoldKey, ShipKey, WeaponKey};
use skywright_schema::{Statement, attribute, read};
use skywright_universe::{Loadout, Outfit, Ship, Universe};

/// Goods and spare outfits.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hold {
    outfits: BTreeMap<Arc<str>, i64>,
}

impl Hold {
    pub(crate) fn load(&mut self, block: &Statement<'_>) {
        for item in block
            .children()
            .filter(|it| it.is(HoldKey::Outfits))
            .flat_map(|it| it.children())
        {
            self.add(item.node.first().text, item.number(1).unwrap_or(1.0) as i64);
        }
    }

    pub(crate) fn count(&self, outfit: &str) -> i64 {
        self.outfits.get(outfit).copied().unwrap_or(0)
    }

    /// Gives how many were to be taken and were not there, as a negative number.
    pub(crate) fn add(&mut self, outfit: &str, count: i64) -> i64 {
        let sum = self.count(outfit).saturating_add(count);
        self.outfits.insert(outfit.into(), sum.max(0));
        sum.min(0)
    }
}

/// One ship of the pilot's.
#[derive(Clone, Debug)]
pub(crate) struct Vessel {
    pub(crate) model: Arc<str>,
    pub(crate) name: Arc<str>,
    pub(crate) loadout: Loadout,
    pub(crate) hold: Hold,
    pub(crate) is_parked: bool,
    /// Where it is, if that is not with the pilot.
    pub(crate) system: Option<Arc<str>>,
    /// Its crew, fuel, shields and hull, where they are not those of a new ship.
    levels: BTreeMap<ShipKey, f64>,
}

impl Vessel {
    /// A new ship of a defined model.
    pub(crate) fn new(universe: &Universe, model: &str, name: Arc<str>) -> Option<Self> {
        let loadout = Loadout::of(universe, universe.find::<Ship>(model)?.0)?;
        let model = loadout
            .ship
            .model
            .map_or(model, |it| universe.name(it))
            .into();
        Some(Self {
            model,
            name,
            loadout,
            hold: Hold::default(),
            is_parked: false,
            system: None,
            levels: BTreeMap::new(),
        })
    }

    /// A ship that is written out, for a pilot who is in the system `here`.
    pub(crate) fn read(universe: &Universe, block: &Statement<'_>, here: &str) -> Self {
        let mut vessel = Self {
            model: block.text(0).unwrap_or_default().into(),
            name: "".into(),
            loadout: Loadout::written_at(universe, block.node),
            hold: Hold::default(),
            is_parked: false,
            system: None,
            levels: BTreeMap::new(),
        };
        for (key, line) in read::<ShipKey>(block.node) {
            match key {
                ShipKey::Name => vessel.name = line.text(0).unwrap_or_default().into(),
                ShipKey::Cargo => vessel.hold.load(&line),
                ShipKey::Parked => vessel.is_parked = true,
                ShipKey::System => {
                    vessel.system = line.text(0).filter(|&it| it != here).map(Arc::from)
                }
                ShipKey::Crew | ShipKey::Fuel | ShipKey::Shields | ShipKey::Hull => {
                    vessel
                        .levels
                        .extend(line.number(0).map(|level| (key, level)));
                }
                _ => {}
            }
        }
        vessel
    }

    /// Whether it flies with the pilot.
    pub(crate) fn is_present(&self) -> bool {
        !self.is_parked && self.system.is_none()
    }

    /// Its crew, fuel, shields or hull.
    pub(crate) fn level(&self, key: ShipKey) -> f64 {
        self.levels.get(&key).copied().unwrap_or_else(|| match key {
            ShipKey::Crew => self.loadout.required_crew(),
            ShipKey::Shields => self.loadout.shields(),
            ShipKey::Hull => self.loadout.hull(),
            _ => self.total(attribute::FUEL_CAPACITY),
        })
    }

    pub(crate) fn total(&self, attribute: &str) -> f64 {
        self.loadout.totals.get(attribute)
    }

    pub(crate) fn passenger_space(&self) -> f64 {
        self.total(attribute::BUNKS) - self.loadout.required_crew()
    }

    pub(crate) fn installed(&self, universe: &Universe, outfit: &str) -> i64 {
        let count = universe
            .find::<Outfit>(outfit)
            .and_then(|(id, _)| self.loadout.ship.outfits.get(&id));
        count.map_or(0, |&it| it.into())
    }

    /// Takes out as many of an outfit as it has, up to `count`.
    pub(crate) fn remove(&mut self, universe: &Universe, outfit: &str, count: i64) {
        let installed = universe
            .find::<Outfit>(outfit)
            .and_then(|(id, _)| self.loadout.ship.outfits.get_mut(&id));
        if let Some(installed) = installed {
            *installed = installed.saturating_sub(count.try_into().unwrap_or(u32::MAX));
        }
    }

    /// How much its hold tempts pirates.
    pub(crate) fn attraction(&self) -> f64 {
        (0.4 * self.total(attribute::CARGO_SPACE).sqrt() - 1.8).max(0.0)
    }

    /// How much its weapons put them off.
    pub(crate) fn deterrence(&self, universe: &Universe) -> f64 {
        let mounted = self
            .loadout
            .ship
            .hardpoints
            .iter()
            .filter_map(|it| universe.get(it.outfit?)?.weapon.as_ref());
        let loaded = mounted.filter(|it| {
            it.ammo
                .is_none_or(|ammo| self.loadout.ship.outfits.contains_key(&ammo))
        });
        let threats = loaded.map(|weapon| {
            let damage = |key| weapon.damage(key, universe);
            let strength = damage(WeaponKey::ShieldDamage)
                + damage(WeaponKey::HullDamage)
                + damage(WeaponKey::RelativeShieldDamage) * self.loadout.shields()
                + damage(WeaponKey::RelativeHullDamage) * self.loadout.hull();
            0.12 * strength / weapon.get(WeaponKey::Reload)
        });
        threats.sum()
    }
}
