//! All that a ship's hull and outfits come to, looked up once.

use std::sync::Arc;

use skywright_schema::attribute;
use skywright_schema::tables::OutfitKey;
use skywright_universe::{Effects, Loadout};

use crate::arms::Mounting;
use crate::levels::Toll;
use crate::{Affliction, Catalog, Levels, Munition, Shape, sane, share};

/// The figures of a ship, as it is fitted out.
#[derive(Debug)]
pub struct Model {
    /// Its hull and outfits.
    pub loadout: Arc<Loadout>,
    /// Its outline.
    pub shape: Shape,
    /// What it has when all is full, and the heat that it bears with an empty hold.
    pub capacity: Levels,
    /// The hull below which it is disabled.
    pub least_hull: f64,
    /// What it costs, which is what other pilots judge its strength by.
    pub cost: f64,
    pub(crate) mass: f64,
    pub(crate) has_drive: bool,
    pub(crate) required_crew: f64,
    pub(crate) plant: Plant,
    pub(crate) engines: Engines,
    pub(crate) defences: Defences,
    pub(crate) cloak: Cloak,
    /// For holds, and for outfits.
    pub(crate) scanners: [Scanner; 2],
    pub(crate) mountings: Vec<Mounting>,
    pub(crate) blast: Option<Arc<Munition>>,
    pub(crate) sounds: Vec<(OutfitKey, Arc<str>)>,
    pub(crate) afterburner_effects: Effects,
    pub(crate) jump_effects: Effects,
}

/// What makes energy and fuel, sheds heat, and mends.
#[derive(Debug)]
pub(crate) struct Plant {
    /// What each frame costs, where negative numbers are gains.
    pub(crate) idling: Toll,
    /// What its fuel cells do in a frame in which they have the fuel.
    pub(crate) fuel_cells: Toll,
    /// What a frame in the light of one usual star costs.
    pub(crate) sunlight: Toll,
    pub(crate) ramscoop: f64,
    pub(crate) dissipation: f64,
    /// What cooling costs at full heat, with the heat that it takes.
    pub(crate) active_cooling: Toll,
    /// The share of its greatest heat from which its hull suffers, and the hull that a frame then takes.
    pub(crate) overheating: [f64; 2],
    pub(crate) shields: Mender,
    pub(crate) hull: Mender,
    /// How much more of each affliction a frame takes away, and what a unit of that costs.
    pub(crate) resistances: [(f64, Toll); 8],
    /// The frames after which it mends itself when disabled, and what that costs.
    pub(crate) recovery: Option<(f64, Toll)>,
}

/// What restores shields or hull.
#[derive(Debug)]
pub(crate) struct Mender {
    /// The points of a frame and the cost of each: soon after a hit, and once the delay is over.
    pub(crate) rates: [(f64, Toll); 2],
    pub(crate) when_cloaked: f64,
    /// The delay after a hit, and after one that leaves no shields or disables.
    pub(crate) delays: [f64; 2],
    /// What a cloaked frame adds to the delay.
    pub(crate) cloaking_delay: f64,
}

/// What a frame of each engine costs.
#[derive(Debug)]
pub(crate) struct Engines {
    pub(crate) forward: Toll,
    pub(crate) reverse: Toll,
    pub(crate) turning: Toll,
    pub(crate) afterburner: Toll,
}

#[derive(Debug)]
pub(crate) struct Defences {
    /// For each kind of damage, what is added to 1 to divide it by.
    pub(crate) protection: Levels,
    /// What a cloak adds to that.
    pub(crate) cloaked_protection: Levels,
    pub(crate) force_protection: f64,
    pub(crate) piercing_protection: f64,
    pub(crate) piercing_resistance: f64,
    /// What its shields let through when they are nearly gone, when full, and when cloaked besides.
    pub(crate) permeability: [f64; 3],
    pub(crate) inertia_reduction: f64,
    pub(crate) optical_jamming: f64,
    pub(crate) radar_jamming: f64,
}

#[derive(Debug)]
pub(crate) struct Cloak {
    pub(crate) rate: f64,
    pub(crate) rate_by_mass: f64,
    pub(crate) toll: Toll,
    pub(crate) least_hull_share: f64,
    pub(crate) phasing: f64,
    /// With any, it can fire while cloaked. Each shot takes away so much of the cloak, if positive.
    pub(crate) firing: f64,
    pub(crate) allows_afterburner: bool,
    pub(crate) allows_boarding: bool,
    pub(crate) allows_deployment: bool,
    pub(crate) allows_pickup: bool,
    pub(crate) allows_scanning: bool,
}

#[derive(Debug)]
pub(crate) struct Scanner {
    pub(crate) range: f64,
    pub(crate) speed: f64,
    /// The tons that another ship's scanner has to see through.
    pub(crate) depth: f64,
}

/// Reads a ship's attributes by the parts of their names.
struct Totals<'a>(&'a Loadout);

impl Totals<'_> {
    fn get(&self, name: &str) -> f64 {
        sane(self.0.totals.get(name))
    }

    fn join(&self, words: &[&str]) -> f64 {
        self.get(&words.join(" "))
    }

    fn has(&self, name: &str) -> bool {
        self.get(name) != 0.0
    }

    /// The attributes that are named for an activity and a level.
    fn toll(&self, activity: &str, word: impl Fn(Affliction) -> &'static str) -> Toll {
        self.levels(|it| self.join(&[activity, it]), word)
    }

    fn levels(
        &self,
        get: impl Fn(&str) -> f64,
        word: impl Fn(Affliction) -> &'static str,
    ) -> Levels {
        Levels {
            shields: get("shields"),
            hull: get("hull"),
            afflictions: Affliction::ALL.map(|it| get(word(it))),
            ..Self::supplies(get)
        }
    }

    fn supplies(get: impl Fn(&str) -> f64) -> Toll {
        Toll {
            energy: get("energy"),
            fuel: get("fuel"),
            heat: get("heat"),
            ..Toll::default()
        }
    }

    /// `part` begins the names of its costs, and `activity` that of its multiplier.
    fn mender(
        &self,
        part: &str,
        [rate, activity, cloaked]: [&str; 3],
        delays: [&str; 3],
    ) -> Mender {
        let boost = |words: &[&str]| 1.0 + self.join(&[words, &["multiplier"]].concat());
        let at = |delayed: f64| {
            let sum = |words: &[&str]| {
                self.join(words) + delayed * self.join(&[&["delayed"], words].concat())
            };
            let points = sum(&[rate]) * boost(&[activity]);
            (
                points,
                Self::supplies(|it| share(sum(&[part, it]) * boost(&[part, it]), points)),
            )
        };
        let [after_hit, after_loss, cloaking_delay] = delays.map(|it| self.get(it));
        Mender {
            rates: [at(0.0), at(1.0)],
            when_cloaked: boost(&[cloaked]),
            delays: [after_hit, after_loss],
            cloaking_delay,
        }
    }

    fn plant(&self) -> Plant {
        let efficiency = sane(self.0.cooling_efficiency());
        let toll = |energy, fuel, heat| Toll {
            energy,
            fuel,
            heat,
            ..Toll::default()
        };
        let resistance = |affliction: Affliction| {
            let name = [affliction.spelling().defence, "resistance"].join(" ");
            let rate = self.get(&name);
            (
                rate,
                Self::supplies(|it| share(self.join(&[&name, it]), rate)),
            )
        };
        let recovery = Some(self.get("disabled recovery time")).filter(|&it| it > 0.0);
        Plant {
            idling: toll(
                self.get(attribute::ENERGY_CONSUMPTION) - self.get(attribute::ENERGY_GENERATION),
                -self.get(attribute::FUEL_GENERATION),
                self.get(attribute::HEAT_GENERATION) - efficiency * self.get(attribute::COOLING),
            ),
            fuel_cells: toll(
                -self.get(attribute::FUEL_ENERGY),
                self.get(attribute::FUEL_CONSUMPTION),
                self.get(attribute::FUEL_HEAT),
            ),
            sunlight: toll(
                -self.get(attribute::SOLAR_COLLECTION),
                0.0,
                self.get(attribute::SOLAR_HEAT),
            ),
            ramscoop: self.get("ramscoop").max(0.0).sqrt(),
            dissipation: sane(self.0.heat_dissipation()),
            active_cooling: toll(
                self.get(attribute::COOLING_ENERGY),
                0.0,
                -efficiency * self.get(attribute::ACTIVE_COOLING),
            ),
            overheating: [
                1.0 + self.get("overheat damage threshold"),
                self.get("overheat damage rate"),
            ],
            shields: self.mender(
                "shield",
                [
                    attribute::SHIELD_GENERATION,
                    attribute::SHIELD_GENERATION,
                    "cloaked regen",
                ],
                [
                    "shield delay",
                    "depleted shield delay",
                    "cloaking shield delay",
                ],
            ),
            hull: self.mender(
                "hull",
                [attribute::HULL_REPAIR_RATE, "hull repair", "cloaked repair"],
                [
                    "repair delay",
                    "disabled repair delay",
                    "cloaking repair delay",
                ],
            ),
            resistances: Affliction::ALL.map(resistance),
            recovery: recovery.map(|it| {
                (
                    it,
                    self.toll("disabled recovery", |it| it.spelling().recovery),
                )
            }),
        }
    }

    fn defences(&self) -> Defences {
        let protection = |it: &str| {
            self.join(&[if it == "shields" { "shield" } else { it }, "protection"])
                .max(-0.99)
        };
        Defences {
            protection: self.levels(protection, |it| it.spelling().defence),
            cloaked_protection: Levels {
                shields: self.get("cloak shield protection").max(0.0),
                hull: self.get("cloak hull protection").max(0.0),
                ..Levels::default()
            },
            force_protection: protection("force"),
            piercing_protection: protection("piercing"),
            piercing_resistance: self.get("piercing resistance"),
            permeability: ["low", "high", "cloaked"]
                .map(|it| self.join(&[it, "shield permeability"])),
            inertia_reduction: self.get(attribute::INERTIA_REDUCTION).max(-0.99),
            optical_jamming: self.get("optical jamming").max(0.0),
            radar_jamming: self.get("radar jamming").max(0.0),
        }
    }

    fn cloak(&self) -> Cloak {
        Cloak {
            rate: self.get("cloak"),
            rate_by_mass: self.get("cloak by mass") * 1000.0,
            toll: self.toll("cloaking", |it| it.spelling().cost),
            least_hull_share: self.get("cloak hull threshold"),
            phasing: self.get("cloak phasing"),
            firing: self.get("cloaked firing"),
            allows_afterburner: self.has("cloaked afterburner"),
            allows_boarding: self.has("cloaked boarding"),
            allows_deployment: self.has("cloaked deployment"),
            allows_pickup: self.has("cloaked pickup"),
            allows_scanning: self.has("cloaked scanning"),
        }
    }

    fn scanner(&self, kind: &str, space: f64) -> Scanner {
        let root = |name| self.join(&[kind, name]).max(0.0).sqrt();
        Scanner {
            range: 100.0 * root("scan power"),
            speed: Some(root("scan efficiency"))
                .filter(|&it| it > 0.0)
                .unwrap_or(root("scan power")),
            depth: sane(space) + self.join(&[kind, "scan opacity"]),
        }
    }
}

impl Model {
    pub(crate) fn new(loadout: &Arc<Loadout>, catalog: &mut Catalog) -> Self {
        let (totals, ship) = (Totals(loadout), &loadout.ship);
        let turret_boost = 1.0 + totals.get("turret turn multiplier");
        let mountings = ship
            .hardpoints
            .iter()
            .filter_map(|it| Mounting::new(it, turret_boost, catalog))
            .collect();
        let parts = || loadout.parts(&catalog.universe);
        let engine = |activity| totals.toll(activity, |it| it.spelling().cost);
        Self {
            loadout: Arc::clone(loadout),
            shape: catalog.gallery.shape(ship.sprite.as_ref()),
            capacity: Levels {
                shields: sane(loadout.shields()),
                hull: sane(loadout.hull()),
                energy: totals.get(attribute::ENERGY_CAPACITY),
                fuel: totals.get(attribute::FUEL_CAPACITY),
                heat: sane(loadout.maximum_heat()),
                ..Levels::default()
            },
            least_hull: sane(loadout.least_hull()),
            cost: totals.get(attribute::COST),
            mass: totals.get(attribute::MASS),
            has_drive: totals.has(attribute::HYPERDRIVE) || totals.has(attribute::JUMP_DRIVE),
            required_crew: sane(loadout.required_crew()),
            plant: totals.plant(),
            engines: Engines {
                forward: engine("thrusting"),
                reverse: engine("reverse thrusting"),
                turning: engine("turning"),
                afterburner: engine("afterburner"),
            },
            defences: totals.defences(),
            cloak: totals.cloak(),
            scanners: [
                totals.scanner("cargo", totals.get(attribute::CARGO_SPACE)),
                totals.scanner("outfit", ship.hull.attributes.get(attribute::OUTFIT_SPACE)),
            ],
            mountings,
            blast: ship
                .hull
                .weapon
                .as_ref()
                .map(|it| Arc::new(Munition::new(it, &catalog.universe))),
            sounds: parts()
                .flat_map(|it| &it.0.sounds)
                .map(|(&key, it)| (key, Arc::clone(it)))
                .collect(),
            afterburner_effects: parts()
                .flat_map(|it| it.0.afterburner_effects.clone())
                .collect(),
            jump_effects: parts().flat_map(|it| it.0.jump_effects.clone()).collect(),
        }
    }

    /// Whether it has a cloaking device.
    pub fn can_cloak(&self) -> bool {
        self.cloak.rate > 0.0 || self.cloak.rate_by_mass > 0.0
    }

    /// The category of bay that it would need.
    pub fn category(&self) -> &str {
        self.loadout.category()
    }

    /// An attribute that no frame needs.
    pub fn total(&self, attribute: &str) -> f64 {
        sane(self.loadout.totals.get(attribute))
    }
}
