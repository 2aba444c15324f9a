//! One ship, the pilot's or a mission's, as it lasts from one flight to the next.

mod checks;
mod pattern;
mod text;

use std::sync::Arc;

use skywright_schema::attribute;
use skywright_schema::tables::WeaponKey;
use skywright_syntax::Excerpt;
use skywright_universe::{Drives, Loadout, Outfit, Recharge, Ship, Universe};
use uuid::Uuid;

pub use self::checks::FlightFault;
use self::pattern::Pattern;
pub(crate) use self::pattern::Shipwright;
use crate::hold::{Hold, Load};
use crate::pilot::Whereabouts;
use crate::scribe::count;

/// One ship.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Vessel {
    /// What tells it from all others.
    pub id: Uuid,
    /// Its model.
    pub model: Arc<str>,
    /// The name on its hull.
    pub name: Arc<str>,
    /// Its hull and outfits. Each change gives a new one.
    pub loadout: Arc<Loadout>,
    /// What it carries.
    pub hold: Hold,
    /// Where it is.
    pub place: Whereabouts,
    /// Whether it stays behind.
    pub is_parked: bool,
    /// The ship in whose bay it is.
    pub carrier: Option<Uuid>,
    /// The people who fly it.
    pub crew: i64,
    /// What is in its tanks.
    pub fuel: f64,
    /// What is left of its shields.
    pub shields: f64,
    /// What is left of its hull.
    pub hull: f64,
    /// What has been done to it, as the bits of [`crate::Incident`].
    pub(crate) record: u32,
    /// The numbered groups that it is in, as bits.
    pub(crate) groups: i64,
    blueprint: Blueprint,
    /// The definition that it has followed, once there has been a reload.
    pattern: Option<Arc<Pattern>>,
}

/// Where the lines are that describe a ship.
#[derive(Clone, Debug)]
enum Blueprint {
    /// In the model or the variant of this name.
    Stock(Arc<str>),
    Own(Excerpt),
}

impl Vessel {
    /// A new ship of a defined model or variant.
    pub(crate) fn new(
        universe: &Universe,
        variant: &str,
        id: Uuid,
        place: Whereabouts,
    ) -> Option<Self> {
        let loadout = Loadout::of(universe, universe.find::<Ship>(variant)?.0)?;
        let model = loadout
            .ship
            .model
            .map_or(variant, |it| universe.name(it))
            .into();
        Some(Self::fresh(
            id,
            model,
            loadout,
            place,
            Blueprint::Stock(variant.into()),
        ))
    }

    fn fresh(
        id: Uuid,
        model: Arc<str>,
        loadout: Loadout,
        place: Whereabouts,
        blueprint: Blueprint,
    ) -> Self {
        Self {
            id,
            model,
            name: "".into(),
            hold: Hold::default(),
            place,
            is_parked: false,
            carrier: None,
            crew: count(loadout.required_crew()),
            fuel: loadout.totals.get(attribute::FUEL_CAPACITY),
            shields: loadout.shields(),
            hull: loadout.hull(),
            loadout: Arc::new(loadout),
            record: 0,
            groups: 0,
            blueprint,
            pattern: None,
        }
    }

    /// The model or the variant that it was built as, as far as that is known.
    pub fn variant(&self) -> &Arc<str> {
        match &self.blueprint {
            Blueprint::Stock(variant) => variant,
            Blueprint::Own(_) => self.pattern.as_ref().map_or(&self.model, |it| &it.variant),
        }
    }

    /// An attribute of its hull and outfits together.
    pub fn total(&self, attribute: &str) -> f64 {
        self.loadout.totals.get(attribute)
    }

    /// The crew that it needs.
    pub fn required_crew(&self) -> i64 {
        count(self.loadout.required_crew())
    }

    /// The people that it has beds for.
    pub fn bunks(&self) -> i64 {
        count(self.total(attribute::BUNKS))
    }

    /// Whether it is too damaged to fly, or has no one to fly it.
    pub fn is_disabled(&self) -> bool {
        self.hull < self.loadout.least_hull() || self.crew == 0 && self.required_crew() > 0
    }

    /// Whether nothing is left of it.
    pub fn is_destroyed(&self) -> bool {
        self.hull < 0.0
    }

    /// Its drives, as it is now laden.
    pub fn drives(&self, universe: &Universe) -> Drives {
        Drives::of(&self.loadout, universe, self.hold.mass(universe))
    }

    /// How many of an outfit are installed.
    pub fn installed(&self, universe: &Universe, outfit: &str) -> i64 {
        let count = universe
            .find::<Outfit>(outfit)
            .and_then(|(id, _)| self.loadout.ship.outfits.get(&id));
        count.map_or(0, |&it| it.into())
    }

    /// The outfits that are installed and defined, by name.
    pub fn outfits<'a>(&'a self, universe: &'a Universe) -> impl Iterator<Item = (&'a str, i64)> {
        let defined = self
            .loadout
            .ship
            .outfits
            .iter()
            .filter(|it| universe.get(*it.0).is_some());
        defined.map(|(&id, &count)| (universe.name(id), count.into()))
    }

    pub(crate) fn category(&self) -> &str {
        self.loadout.category()
    }

    pub(crate) fn can_be_flagship(&self) -> bool {
        self.required_crew() > 0 && !self.is_disabled()
    }

    /// What its hold and bunks take when they are empty.
    pub(crate) fn room(&self) -> Load {
        Load {
            tons: count(self.total(attribute::CARGO_SPACE)),
            people: self.bunks() - self.crew.max(self.required_crew()),
        }
    }

    pub(crate) fn free(&self, universe: &Universe) -> Load {
        self.hold.free(universe, self.room())
    }

    /// Installs as many as fit or, for a negative count, takes out as many as can go. Gives that number.
    pub(crate) fn install(&mut self, universe: &Universe, outfit: &str, wanted: i64) -> i64 {
        let Some((id, definition)) = universe.find::<Outfit>(outfit) else {
            return 0;
        };
        let before = self.installed(universe, outfit);
        let change = self.loadout.room_for(
            definition,
            wanted.clamp(-before, i64::from(i32::MAX) - before.min(i32::MAX.into())),
        );
        if change != 0 {
            self.hull += definition.attributes.get(attribute::HULL) * change as f64;
            self.refit(
                self.loadout
                    .refitted(universe, &[(id, (before + change) as u32)]),
            );
        }
        change
    }

    pub(crate) fn refit(&mut self, loadout: Loadout) {
        self.fuel = self.fuel.min(loadout.totals.get(attribute::FUEL_CAPACITY));
        (self.shields, self.hull) = (
            self.shields.min(loadout.shields()),
            self.hull.min(loadout.hull()),
        );
        self.loadout = Arc::new(loadout);
    }

    /// Refills what a port does and what the ship can by itself, and hires the crew that it lacks.
    pub(crate) fn recharge(&mut self, refills: impl Fn(Recharge) -> bool, hires: bool) {
        let loadout = Arc::clone(&self.loadout);
        if hires {
            self.crew = self.crew.max(self.required_crew()).min(self.bunks());
        }
        for (level, full, recharge, source) in [
            (
                &mut self.shields,
                loadout.shields(),
                Recharge::Shields,
                attribute::SHIELD_GENERATION,
            ),
            (
                &mut self.hull,
                loadout.hull(),
                Recharge::Hull,
                attribute::HULL_REPAIR_RATE,
            ),
            (
                &mut self.fuel,
                loadout.totals.get(attribute::FUEL_CAPACITY),
                Recharge::Fuel,
                attribute::FUEL_GENERATION,
            ),
        ] {
            if refills(recharge) || loadout.totals.get(source) != 0.0 {
                *level = full;
            }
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
            .filter_map(|it| universe.get(it.outfit?)?.weapon.as_deref());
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
