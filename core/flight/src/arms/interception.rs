//! Anti-missiles.

use skywright_universe::End;

use super::Projectile;
use crate::grid::Grid;
use crate::ship::Ships;
use crate::sky::Stage;
use crate::{Politics, Ship, Target};

/// Lets each ship fire at the missiles in its range that are an enemy's, or are meant for it.
pub(crate) fn intercept(
    shots: &mut [Projectile],
    ships: &mut Ships,
    politics: &Politics,
    stage: &mut Stage,
) {
    let mut missiles = shots
        .iter_mut()
        .filter(|it| it.munition.missile_strength > 0.0 && it.end.is_none())
        .peekable();
    if missiles.peek().is_none() {
        return;
    }
    let mut guards = Grid::new(16_384.0);
    guards.fill(
        ships
            .iter()
            .filter_map(|(id, it)| Some((id, it.position(), it.guard_range()?))),
    );
    for missile in missiles {
        let place = missile.motion.position;
        guards.visit(place, place, |id| {
            let ship = &mut ships[id];
            let is_threat = politics.are_enemies(missile.side, ship.side)
                || missile.target == Some(Target::Ship(id));
            if is_threat
                && missile.end.is_none()
                && let Some(strength) =
                    ship.fire_automatic(|it| it.anti_missile, missile.motion, stage)
                && stage.dice.roll(strength as u64)
                    > stage.dice.roll(missile.munition.missile_strength as u64)
            {
                missile.end = Some(End::AntiMissile);
            }
        });
    }
}

impl Ship {
    /// How far from its middle the anti-missiles reach that are ready, if any is.
    fn guard_range(&self) -> Option<f64> {
        let mountings = self.model.mountings.iter().enumerate();
        let ready = mountings
            .filter(|&(index, it)| it.munition.anti_missile > 0.0 && self.armament.is_ready(index));
        ready
            .map(|it| it.1.place.length() + it.1.munition.muzzle_speed)
            .reduce(f64::max)
            .filter(|_| self.is_present())
    }
}
