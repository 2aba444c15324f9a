//! A shot on its way.

use std::sync::Arc;

use glam::DVec2;
use skywright_schema::tables::WeaponKey;
use skywright_script::Dice;
use skywright_universe::End;

use super::guidance::{Lock, Mark};
use crate::sky::Stage;
use crate::{Motion, Munition, ShipId, Side, Target, sane};

/// No more submunitions come out while there are so many shots.
const MOST_SHOTS: usize = 50_000;

/// A shot. In each frame it crosses from its position to its position and its velocity.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Projectile {
    /// What it is.
    pub munition: Arc<Munition>,
    /// Where it is.
    pub motion: Motion,
    /// Who fired it.
    pub side: Side,
    /// What it is meant for.
    pub target: Option<Target>,
    /// The frames since it was fired.
    pub age: f64,
    /// How much of this frame's way it has got before it was spent, from 0 to 1.
    pub clip: f64,
    pub(super) shooter: ShipId,
    /// The part of its velocity that it has not inherited from its ship.
    pub(super) own_velocity: DVec2,
    pub(super) distance: f64,
    pub(super) frames_left: f64,
    pub(super) hits_left: f64,
    pub(super) lock: Lock,
    /// A cloaked ship that it is passing through.
    pub(super) passing: Option<ShipId>,
    pub(crate) end: Option<End>,
}

impl Projectile {
    /// `muzzle` moves as the ship does.
    pub(super) fn new(
        munition: &Arc<Munition>,
        muzzle: Motion,
        (side, shooter): (Side, ShipId),
        target: Option<Target>,
        dice: &mut Dice,
    ) -> Self {
        let speed =
            munition.muzzle_speed + dice.fraction() * munition.get(WeaponKey::RandomVelocity);
        let own_velocity = muzzle.facing.unit() * speed;
        Self {
            munition: Arc::clone(munition),
            motion: Motion {
                position: muzzle.position - muzzle.velocity / 2.0,
                velocity: muzzle.velocity + own_velocity,
                ..muzzle
            },
            side,
            target,
            age: 0.0,
            clip: 1.0,
            shooter,
            own_velocity,
            distance: 0.0,
            frames_left: munition.get(WeaponKey::Lifetime)
                + dice.roll(munition.get(WeaponKey::RandomLifetime) as u64 + 1) as f64,
            hits_left: Some(munition.get(WeaponKey::PenetrationCount).trunc())
                .filter(|&it| it > 0.0)
                .unwrap_or(f64::INFINITY),
            lock: Lock::Held,
            passing: None,
            end: None,
        }
    }

    /// How much of it is seen as it fades, from 0 to 1.
    pub fn opacity(&self) -> f64 {
        let fading = self.munition.get(WeaponKey::FadeOut);
        if fading > 0.0 {
            (self.frames_left / fading).clamp(0.0, 1.0)
        } else {
            1.0
        }
    }

    /// Moves it on, or else ends it. Says whether it is still there.
    pub(crate) fn step(
        &mut self,
        mark: Option<Mark>,
        born: &mut Vec<Self>,
        flying: usize,
        stage: &mut Stage,
    ) -> bool {
        self.frames_left -= 1.0;
        if let Some(end) = self
            .end
            .or((self.frames_left <= 0.0).then_some(End::Natural))
        {
            self.finish(end, born, MOST_SHOTS.saturating_sub(flying), stage);
            return false;
        }
        self.age += 1.0;
        for &(effect, count) in self.munition.weapon.effects(WeaponKey::LiveEffect) {
            if stage
                .show
                .dice
                .happens(count / self.munition.get(WeaponKey::Lifetime))
            {
                stage
                    .show
                    .play(stage.catalog.universe.get(effect), self.motion);
            }
        }
        self.target = self.target.filter(|_| mark.is_some());
        let (turn, is_burning) = self.steer(mark.as_ref(), &mut stage.dice);
        if turn != 0.0 {
            self.motion.facing = self.motion.facing.turned(turn);
        }
        if is_burning && self.munition.acceleration != 0.0 {
            let (kept, gained) = (
                1.0 - self.munition.drag,
                self.motion.facing.unit() * self.munition.acceleration,
            );
            self.motion.velocity = self.motion.velocity * kept + gained;
            self.own_velocity = self.own_velocity * kept + gained;
        }
        self.motion.position += self.motion.velocity;
        self.distance += self.own_velocity.length();
        if mark.is_some_and(|it| {
            it.motion.position.distance(self.motion.position) < self.munition.split_range
        }) {
            self.frames_left = 0.0;
        }
        // Absurd figures, such as negative drag, lose it rather than take it to infinity.
        self.motion.position.abs().max_element() < 1e18 && self.motion.position.is_finite()
    }

    fn finish(&self, end: End, born: &mut Vec<Self>, room: usize, stage: &mut Stage) {
        let weapon = &self.munition.weapon;
        if matches!(end, End::Natural | End::AntiMissile) {
            stage.show.play_all(
                weapon.effects(WeaponKey::DieEffect),
                self.motion,
                &stage.catalog.universe,
            );
        }
        for part in weapon
            .submunitions
            .iter()
            .filter(|it| it.ends.contains(&end))
        {
            let Some(munition) = stage.catalog.munition(part.outfit) else {
                continue;
            };
            for _ in 0..(part.count as usize).min(room.saturating_sub(born.len())) {
                let facing = self
                    .motion
                    .facing
                    .turned(sane(part.facing) + munition.stray(&mut stage.dice));
                let at_rest = Motion {
                    facing,
                    ..Motion::default()
                };
                let mut child = Self::new(
                    &munition,
                    at_rest,
                    (self.side, self.shooter),
                    self.target,
                    &mut stage.dice,
                );
                // It keeps its parent's speed, but in its own direction.
                child.own_velocity += facing.unit() * self.own_velocity.length();
                child.motion.velocity =
                    self.motion.velocity - self.own_velocity + child.own_velocity;
                child.motion.position = self.motion.position
                    + self.motion.velocity * self.clip
                    + self.motion.facing.rotate(part.offset.map(sane));
                born.push(child);
            }
        }
    }
}
