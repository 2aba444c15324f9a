//! The weapons of one ship: where they point, and when they are ready.

use std::sync::Arc;

use glam::DVec2;
use skywright_schema::tables::WeaponKey;
use skywright_universe::{Hardpoint, Id, Layer, Outfit, Sweep, WeaponKind};

use crate::{Angle, Catalog, Model, Munition, sane};

/// A weapon on a hardpoint. Its swing is in degrees from where the hardpoint points.
#[derive(Debug)]
pub(crate) struct Mounting {
    pub(crate) outfit: Id<Outfit>,
    pub(crate) munition: Arc<Munition>,
    /// In space, from the middle of a ship that faces up.
    pub(crate) place: DVec2,
    pub(crate) angle: f64,
    layer: Layer,
    /// The swing at which its shots meet those of its neighbours.
    pub(crate) rest: f64,
    /// Degrees of swing in a frame.
    pub(crate) turn_rate: f64,
    /// The least and the most swing, unless it goes all the way round.
    limits: Option<[f64; 2]>,
    blindspots: Vec<Sweep>,
}

impl Mounting {
    pub(crate) fn new(
        hardpoint: &Hardpoint,
        turret_boost: f64,
        catalog: &mut Catalog,
    ) -> Option<Self> {
        let outfit = hardpoint.outfit?;
        let (munition, angle) = (catalog.munition(outfit)?, sane(hardpoint.mount.angle));
        let place = hardpoint.mount.position.map(sane) / 2.0;
        let is_parallel = hardpoint.is_parallel || munition.get(WeaponKey::Parallel) != 0.0;
        let sideways = crate::share(Angle::from_degrees(-angle).rotate(place).x, munition.range);
        let is_turret = hardpoint.kind == WeaponKind::Turret;
        let mut mounting = Self {
            outfit,
            place,
            angle,
            layer: hardpoint.mount.layer,
            rest: 0.0,
            turn_rate: (munition.get(WeaponKey::TurretTurn)
                * (turret_boost + sane(hardpoint.turn_multiplier)))
            .max(0.0)
                * f64::from(is_turret),
            limits: limits(hardpoint.arc, munition.get(WeaponKey::Arc)).filter(|_| is_turret),
            blindspots: hardpoint.blindspots.clone(),
            munition,
        };
        mounting.rest = mounting.nearest(if is_parallel {
            0.0
        } else {
            -libm::asin(sideways.clamp(-1.0, 1.0)).to_degrees()
        });
        Some(mounting)
    }

    /// The swing that comes nearest to pointing as `wanted` would.
    pub(crate) fn nearest(&self, wanted: f64) -> f64 {
        let around = |middle: f64| middle + (wanted - middle + 180.0).rem_euclid(360.0) - 180.0;
        self.limits.map_or(around(0.0), |[least, most]| {
            around(least.midpoint(most)).clamp(least, most)
        })
    }

    /// Whether it can point as `wanted` would, and fire there.
    pub(crate) fn bears(&self, wanted: f64) -> bool {
        let is_blind = |it: &Sweep| (wanted - it.from).rem_euclid(360.0) <= it.width();
        let miss = Angle::from_degrees(wanted).turn_to(Angle::from_degrees(self.nearest(wanted)));
        miss.abs() < 1e-6 && !self.blindspots.iter().any(is_blind)
    }

    /// Its swing after one frame of turning toward another.
    pub(crate) fn swung(&self, swing: f64, wanted: f64) -> f64 {
        let gap = self.nearest(wanted) - swing;
        let gap = if self.limits.is_some() {
            gap
        } else {
            (gap + 180.0).rem_euclid(360.0) - 180.0
        };
        self.nearest(swing + gap.clamp(-self.turn_rate, self.turn_rate))
    }
}

/// A weapon's own arc lies within that of its hardpoint, as evenly as that allows.
fn limits(hardpoint: Option<Sweep>, weapon: f64) -> Option<[f64; 2]> {
    let Some(arc) = hardpoint.filter(|it| it.width().is_finite()) else {
        return (weapon < 360.0).then_some([-weapon / 2.0, weapon / 2.0]);
    };
    let (least, width) = (-(-arc.from).rem_euclid(360.0), weapon.min(arc.width()));
    let first = (-width / 2.0).min(least + arc.width() - width).max(least);
    Some([first, first + width])
}

/// The state of one [`Mounting`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gun {
    outfit: Id<Outfit>,
    pub(crate) swing: f64,
    /// The frames until a new burst may begin, and until its next shot.
    reloading: f64,
    waiting: f64,
    shots_left: f64,
    /// Whether it has kept up its fire, and so needs no new turn among its like.
    is_in_step: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Armament {
    pub(crate) guns: Vec<Gun>,
    /// For each kind of weapon that fires in turn: how many there are, and the wait before another may join in.
    streams: Vec<(Id<Outfit>, f64, f64)>,
    pub(crate) ammunition: Vec<(Id<Outfit>, u32)>,
    pub(crate) has_fired: bool,
}

/// A weapon, as it is seen on its ship.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Battery<'a> {
    /// Which it is.
    pub outfit: Id<Outfit>,
    /// What it fires.
    pub munition: &'a Munition,
    /// Where it is in space, from the middle of a ship that faces up.
    pub place: DVec2,
    /// Where it points, from the bow.
    pub aim: Angle,
    /// Where it is drawn.
    pub layer: Layer,
    /// The degrees from the bow to where its hardpoint points.
    pub heading: f64,
    /// The least and the most degrees from there to which it turns, if it turns at all.
    pub sweep: Option<[f64; 2]>,
    /// Where it holds its fire, likewise from there.
    pub blindspots: &'a [Sweep],
}

impl Armament {
    pub(crate) fn new(model: &Model) -> Self {
        let mut armament = Self {
            guns: Vec::new(),
            streams: Vec::new(),
            ammunition: Vec::new(),
            has_fired: false,
        };
        for &Mounting {
            outfit,
            ref munition,
            rest,
            ..
        } in &model.mountings
        {
            armament.guns.push(Gun {
                outfit,
                swing: rest,
                reloading: 0.0,
                waiting: 0.0,
                shots_left: munition.get(WeaponKey::BurstCount),
                is_in_step: false,
            });
            match armament.streams.iter_mut().find(|it| it.0 == outfit) {
                Some(stream) => stream.1 += 1.0,
                None => armament
                    .streams
                    .extend(munition.is_streamed.then_some((outfit, 1.0, 0.0))),
            }
            if let Some(ammo) = munition
                .weapon
                .ammo
                .filter(|&it| armament.ammunition.iter().all(|known| known.0 != it))
            {
                armament.ammunition.push((
                    ammo,
                    model.loadout.ship.outfits.get(&ammo).copied().unwrap_or(0),
                ));
            }
        }
        armament
    }

    pub(crate) fn refitted(&self, model: &Model) -> Self {
        let mut armament = Self::new(model);
        for ((gun, old), mounting) in armament
            .guns
            .iter_mut()
            .zip(&self.guns)
            .zip(&model.mountings)
            .filter(|it| it.0.0.outfit == it.0.1.outfit)
        {
            *gun = Gun {
                swing: if mounting.turn_rate > 0.0 {
                    mounting.nearest(old.swing)
                } else {
                    gun.swing
                },
                ..*old
            };
        }
        for stream in &mut armament.streams {
            stream.2 = self
                .streams
                .iter()
                .find(|it| it.0 == stream.0)
                .map_or(0.0, |it| it.2);
        }
        armament
    }

    pub(crate) fn batteries<'a>(&'a self, model: &'a Model) -> impl Iterator<Item = Battery<'a>> {
        model
            .mountings
            .iter()
            .zip(&self.guns)
            .map(|(it, gun)| Battery {
                outfit: it.outfit,
                munition: &it.munition,
                place: it.place,
                aim: Angle::from_degrees(it.angle + gun.swing),
                layer: it.layer,
                sweep: (it.turn_rate > 0.0).then(|| it.limits.unwrap_or([-180.0, 180.0])),
                blindspots: &it.blindspots,
                heading: it.angle,
            })
    }

    pub(crate) fn reload(&mut self, model: &Model) {
        self.has_fired = false;
        for (gun, mounting) in self.guns.iter_mut().zip(&model.mountings) {
            gun.is_in_step &= gun.waiting > 0.0;
            if gun.reloading > 0.0 {
                gun.reloading -= 1.0;
                if gun.reloading <= 0.0 {
                    gun.shots_left = mounting.munition.get(WeaponKey::BurstCount);
                }
            }
            gun.waiting -= f64::from(gun.waiting > 0.0);
        }
        for (_, count, wait) in &mut self.streams {
            *wait = (*wait - *count).max(1.0 - *count);
        }
    }

    pub(crate) fn is_ready(&self, index: usize) -> bool {
        self.guns[index].waiting <= 0.0 && self.guns[index].shots_left > 0.0
    }

    /// Whether there is ammunition for a shot.
    pub(crate) fn is_loaded(&self, munition: &Munition) -> bool {
        munition.weapon.ammo.is_none_or(|ammo| {
            let needed = munition.get(WeaponKey::Ammo).max(1.0);
            self.ammunition
                .iter()
                .any(|it| it.0 == ammo && f64::from(it.1) >= needed)
        })
    }

    /// Lets a weapon join those of its kind that are firing. Says whether its turn has come.
    pub(crate) fn take_turn(&mut self, index: usize, munition: &Munition) -> bool {
        let gun = self.guns[index];
        let Some((.., wait)) = self
            .streams
            .iter_mut()
            .find(|it| it.0 == gun.outfit && !gun.is_in_step)
        else {
            return true;
        };
        let has_come = *wait <= 0.0;
        *wait += munition.reload * gun.shots_left * f64::from(has_come);
        has_come
    }

    /// Begins to reload a weapon that has fired or jammed.
    pub(crate) fn cycle(&mut self, index: usize, munition: &Munition) {
        let gun = &mut self.guns[index];
        gun.reloading += munition.reload;
        gun.waiting += munition.get(WeaponKey::BurstReload);
        (gun.shots_left, gun.is_in_step) = (gun.shots_left - 1.0, true);
    }

    pub(crate) fn use_ammunition(&mut self, munition: &Munition) {
        for (_, count) in self
            .ammunition
            .iter_mut()
            .filter(|it| Some(it.0) == munition.weapon.ammo)
        {
            *count = count.saturating_sub(munition.get(WeaponKey::Ammo) as u32);
        }
    }
}
