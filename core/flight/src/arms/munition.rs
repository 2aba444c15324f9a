//! A weapon's figures, looked up once.

use skywright_schema::tables::WeaponKey::{self, *};
use skywright_script::Dice;
use skywright_universe::{Spread, Universe, Weapon};

use crate::levels::Toll;
use crate::{Levels, sane, share};

/// What an outfit fires, or what a wreck or a hazard deals.
#[derive(Debug)]
pub struct Munition {
    /// Its definition.
    pub weapon: Weapon,
    /// How far other pilots reckon that it reaches.
    pub range: f64,
    /// The speed that they aim it by.
    pub(crate) speed: f64,
    pub(crate) muzzle_speed: f64,
    pub(crate) safe_range: f64,
    pub(crate) damage: Scaled,
    /// Its hull damage to what is disabled, and to minables: in points, and as a share.
    pub(crate) disabled_damage: [f64; 2],
    pub(crate) minable_damage: [f64; 2],
    pub(crate) piercing: f64,
    pub(crate) hit_force: f64,
    pub(crate) is_gravitational: bool,
    /// What a shot costs its own ship.
    pub(crate) cost: Scaled,
    pub(crate) reload: f64,
    /// Whether several of it fire in turn.
    pub(crate) is_streamed: bool,
    pub(crate) acceleration: f64,
    pub(crate) drag: f64,
    pub(crate) turn: f64,
    pub(crate) split_range: f64,
    pub(crate) trigger_radius: f64,
    /// How far its explosion harms.
    pub blast_radius: f64,
    /// How well it stands up to anti-missile fire. With none, it is not fired at.
    pub missile_strength: f64,
    pub(crate) anti_missile: f64,
    pub(crate) tractor_beam: f64,
    pub(crate) is_phasing: bool,
    pub(crate) is_fused: bool,
    pub(crate) hits_ships: bool,
    pub(crate) hits_asteroids: bool,
    pub(crate) hits_minables: bool,
}

/// A toll of which a part depends on the size of the ship that bears it.
#[derive(Debug)]
pub(crate) struct Scaled {
    fixed: Toll,
    relative: Toll,
}

/// The keys that a [`Scaled`] is read from, in the order of the fields of [`Levels`].
struct ScaledKeys {
    fixed: [WeaponKey; 5],
    afflictions: [WeaponKey; 8],
    relative: [WeaponKey; 5],
}

const DAMAGE: ScaledKeys = ScaledKeys {
    fixed: [
        ShieldDamage,
        HullDamage,
        EnergyDamage,
        FuelDamage,
        HeatDamage,
    ],
    afflictions: [
        IonDamage,
        ScramblingDamage,
        DisruptionDamage,
        SlowingDamage,
        DischargeDamage,
        CorrosionDamage,
        LeakDamage,
        BurnDamage,
    ],
    relative: [
        RelativeShieldDamage,
        RelativeHullDamage,
        RelativeEnergyDamage,
        RelativeFuelDamage,
        RelativeHeatDamage,
    ],
};

const FIRING_COST: ScaledKeys = ScaledKeys {
    fixed: [
        FiringShields,
        FiringHull,
        FiringEnergy,
        FiringFuel,
        FiringHeat,
    ],
    afflictions: [
        FiringIon,
        FiringScramble,
        FiringDisruption,
        FiringSlowing,
        FiringDischarge,
        FiringCorrosion,
        FiringLeak,
        FiringBurn,
    ],
    relative: [
        RelativeFiringShields,
        RelativeFiringHull,
        RelativeFiringEnergy,
        RelativeFiringFuel,
        RelativeFiringHeat,
    ],
};

impl Scaled {
    fn new(get: impl Fn(WeaponKey) -> f64, keys: &ScaledKeys) -> Self {
        Self {
            fixed: toll(&get, keys.fixed, Some(keys.afflictions)),
            relative: toll(get, keys.relative, None),
        }
    }

    pub(crate) fn on(&self, capacity: Levels) -> Toll {
        self.fixed + self.relative.zip(capacity, |share, most| share * most)
    }
}

fn toll(
    get: impl Fn(WeaponKey) -> f64,
    keys: [WeaponKey; 5],
    afflictions: Option<[WeaponKey; 8]>,
) -> Toll {
    let [shields, hull, energy, fuel, heat] = keys.map(&get);
    Toll {
        shields,
        hull,
        energy,
        fuel,
        heat,
        afflictions: afflictions.map_or([0.0; 8], |it| it.map(get)),
    }
}

impl Munition {
    pub(crate) fn new(weapon: &Weapon, universe: &Universe) -> Self {
        let (get, total) = (
            |key| sane(weapon.get(key)),
            |key| sane(weapon.damage(key, universe)),
        );
        let has = |key| get(key) != 0.0;
        let range = sane(weapon.range(universe));
        Self {
            weapon: weapon.clone(),
            range,
            speed: sane(share(range, weapon.lifetime(universe))) + get(RandomVelocity) / 2.0,
            muzzle_speed: get(Velocity),
            safe_range: get(SafeRangeOverride) * f64::from(!has(Safe)),
            damage: Scaled::new(total, &DAMAGE),
            disabled_damage: [DisabledDamage, RelativeDisabledDamage].map(total),
            minable_damage: [MinableDamage, RelativeMinableDamage].map(total),
            piercing: get(Piercing),
            hit_force: total(HitForce),
            is_gravitational: has(Gravitational),
            cost: Scaled::new(get, &FIRING_COST),
            reload: get(Reload),
            is_streamed: !has(Cluster)
                && (has(Stream)
                    || ![MissileStrength, AntiMissile, TractorBeam]
                        .into_iter()
                        .any(has)),
            acceleration: get(Acceleration),
            drag: get(Drag),
            turn: get(Turn),
            split_range: get(SplitRange),
            trigger_radius: get(TriggerRadius),
            blast_radius: get(BlastRadius),
            missile_strength: get(MissileStrength),
            anti_missile: get(AntiMissile),
            tractor_beam: get(TractorBeam),
            is_phasing: has(Phasing),
            is_fused: has(Fused),
            hits_ships: !has(NoShipCollisions),
            hits_asteroids: !has(NoAsteroidCollisions) && !has(Phasing),
            hits_minables: !has(NoMinableCollisions) && !has(Phasing),
        }
    }

    /// Whether it is one that the player selects, and fires with the second trigger.
    pub fn is_secondary(&self) -> bool {
        self.weapon.icon.is_some()
    }

    /// Whether it fires by itself, at missiles or flotsam.
    pub fn is_automatic(&self) -> bool {
        self.anti_missile > 0.0 || self.tractor_beam > 0.0
    }

    /// A figure that is needed no more than once for a shot.
    pub(crate) fn get(&self, key: WeaponKey) -> f64 {
        sane(self.weapon.get(key))
    }

    /// The degrees by which one shot strays.
    pub(crate) fn stray(&self, dice: &mut Dice) -> f64 {
        let most = self.get(Inaccuracy);
        let bell = |deviation: f64, dice: &mut Dice| {
            // What falls beyond one edge comes back in at the other.
            (2.0 * deviation * dice.normal() + 1.0).rem_euclid(2.0) - 1.0
        };
        most * match self.weapon.spread {
            _ if most == 0.0 => 0.0,
            Spread::Triangular => dice.fraction() - dice.fraction(),
            Spread::Uniform => 2.0 * dice.fraction() - 1.0,
            Spread::Normal(deviation) => bell(deviation, dice),
            Spread::Inverted(deviation) => (bell(deviation, dice) + 2.0).rem_euclid(2.0) - 1.0,
        }
    }

    /// Multiplies its damage after so many pixels.
    pub(crate) fn dropoff(&self, distance: f64) -> f64 {
        self.weapon.dropoff.map_or(1.0, |(from, to)| {
            let (from, to) = (sane(from), to.map_or(self.range, sane));
            let gone = if to > from {
                ((distance - from) / (to - from)).clamp(0.0, 1.0)
            } else {
                f64::from(distance > from)
            };
            1.0 + (self.get(DropoffModifier) - 1.0) * gone
        })
    }

    /// Multiplies its damage so far from the middle of its blast.
    pub(crate) fn falloff(&self, distance: f64) -> f64 {
        if self.blast_radius <= 0.0 || self.get(NoDamageScaling) != 0.0 {
            return 1.0;
        }
        let radius = self.blast_radius.max(1.0);
        (1.0 + (self.trigger_radius / radius / 2.0).powi(2))
            / (1.0 + (distance.max(0.0) / radius).powi(4)).powi(2)
    }
}
