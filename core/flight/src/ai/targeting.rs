//! Whom a pilot attacks.

use skywright_universe::Trait;
use smallvec::SmallVec;

use super::{Captain, Duty, Outlook, Task};
use crate::arms::Quarry;
use crate::{Ship, ShipId, Side, Target};

/// How far a pilot who does not hunt goes for a fight.
const USUAL_RANGE: f64 = 4000.0;
/// Enemies within this distance are considered first, and the rest only if there are none.
const NEARBY: f64 = 600.0;

impl Outlook<'_> {
    /// What a ship's weapons are aimed at, in the order that it prefers.
    pub(crate) fn quarries(&self, id: ShipId) -> SmallVec<[Quarry; 2]> {
        let ship = &self.ships[id];
        if ship.model.mountings.is_empty() {
            return SmallVec::new();
        }
        let quarry = |target| match target {
            Target::Ship(other_id) => {
                let other = self.ships.get(other_id).filter(|it| {
                    it.is_targetable() || it.is_destroyed() && ship.is(Trait::Vindictive)
                })?;
                let is_prey = self.is_prey(ship, other_id, other) || other.is_destroyed();
                Some(Quarry {
                    target,
                    motion: other.craft.motion,
                    radius: other.model.shape.radius(),
                    is_prey,
                })
            }
            Target::Lode(lode) => self.lodes.get(lode).map(|it| Quarry {
                target,
                motion: it.motion,
                radius: it.shape.radius(),
                is_prey: true,
            }),
        };
        let threat = ship
            .mind
            .threat
            .map(Target::Ship)
            .filter(|&it| Some(it) != ship.target);
        let order = if ship.is(Trait::Opportunistic) {
            [threat, ship.target]
        } else {
            [ship.target, threat]
        };
        order.into_iter().flatten().filter_map(quarry).collect()
    }

    /// The nearest ship that this one is at war with, and that can fight.
    pub(crate) fn nearest_enemy(&self, ship: &Ship) -> Option<ShipId> {
        let is_threat =
            |it: &Ship| self.politics.are_enemies(ship.side, it.side) && !it.is_disabled();
        (self.politics.enemy_strength(ship.side) > 0.0).then(|| {
            self.best(ship, |_, it| {
                is_threat(it).then(|| it.position().distance(ship.position()))
            })
        })?
    }

    /// Whether a ship would fire at another.
    fn is_prey(&self, ship: &Ship, id: ShipId, other: &Ship) -> bool {
        match ship.mind.duty {
            Duty::FinishOff(it) if it == id => return true,
            Duty::Attack(Target::Ship(it)) if it == id => return !other.is_disabled(),
            _ => {}
        }
        let is_private = ship.is(Trait::Nemesis) || ship.is(Trait::Marked);
        let is_spared = ship.side == Side::PLAYER
            || ship.is(Trait::Disables)
            || ship.is(Trait::Plunders) && !other.is_plundered;
        self.politics.are_enemies(ship.side, other.side)
            && (!is_private || other.side == Side::PLAYER || other.is(Trait::Escort))
            && (!other.is(Trait::Marked) || ship.side == Side::PLAYER)
            && !(other.is_disabled() && is_spared)
            && !(other.mind.is_fleeing && ship.is(Trait::Merciful))
    }

    /// The visible ship with the lowest score, of those nearby if any has one.
    pub(super) fn best(
        &self,
        ship: &Ship,
        score: impl Fn(ShipId, &Ship) -> Option<f64>,
    ) -> Option<ShipId> {
        let (mut best, place) = (None::<(f64, ShipId)>, ship.position());
        for range in [NEARBY, 4.0 * NEARBY, f64::MAX] {
            self.grid
                .visit(place - range.min(1e18), place + range.min(1e18), |id| {
                    let other = self.ships.get(id).filter(|it| {
                        it.position().distance_squared(place) < range * range && it.is_targetable()
                    });
                    if let Some(score) = other
                        .and_then(|it| score(id, it))
                        .filter(|&it| best.is_none_or(|best| it < best.0))
                    {
                        best = Some((score, id));
                    }
                });
            if best.is_some() {
                break;
            }
        }
        best.map(|it| it.1)
    }
}

impl Captain<'_> {
    pub(super) fn has_lost_target(&self) -> bool {
        match self.target {
            None => false,
            Some(Target::Lode(id)) => !self.sees.lodes.contains_key(id),
            Some(Target::Ship(id)) => {
                self.sees
                    .ships
                    .get(id)
                    .is_none_or(|it| match self.mind.task {
                        _ if it.is_destroyed() => !self.is(Trait::Vindictive),
                        Some(Task::Inspect(_)) => !it.is_targetable(),
                        _ => !it.is_targetable() || !self.sees.is_prey(self.ship, id, it),
                    })
            }
        }
    }

    pub(super) fn choose_enemy(&self) -> Option<ShipId> {
        let (ship, sees) = (self.ship, self.sees);
        if self.is(Trait::Pacifist)
            || self.is(Trait::Fleeing) && self.leader().is_some()
            || !ship.is_armed() && ship.bays.is_empty()
            || !sees.politics.has_enemies_present(ship.side)
        {
            return None;
        }
        if let Some(Target::Ship(id)) = self.target.filter(|_| self.is(Trait::Vindictive))
            && sees.ships.get(id).is_some_and(Ship::is_destroyed)
        {
            return Some(id);
        }
        let reach = ship
            .model
            .mountings
            .iter()
            .map(|it| it.munition.range)
            .fold(0.0, f64::max);
        let range = if self.is(Trait::Hunting) {
            f64::MAX
        } else {
            USUAL_RANGE.max(1.25 * reach)
        };
        let backing = sees.politics.ally_strength(ship.side).max(ship.model.cost);
        let leaders_choice = self.leader().and_then(Ship::target_ship);
        sees.best(ship, |id, other| {
            let distance = self.distance(other);
            let is_attacker =
                other.target_ship() == Some(self.id) || ship.attacker.is_some_and(|it| it.1 == id);
            let is_fenced_off = other.position().length() > sees.climate.fence
                && !self.is(Trait::Unconstrained)
                && !self.is_players();
            let is_daunting = !self.is(Trait::Daring)
                && !self.is_players()
                && !other.is_disabled()
                && other.model.cost > 2.0 * backing;
            let is_shunned = (self.is(Trait::Timid) || is_daunting)
                && !(is_attacker && distance < reach.max(NEARBY));
            let preference = f64::from(ship.target_ship() == Some(id))
                + f64::from(leaders_choice == Some(id))
                + f64::from(is_attacker);
            (sees.is_prey(ship, id, other) && distance < range && !is_fenced_off && !is_shunned)
                .then(|| {
                    distance - 500.0 * preference
                        + 5000.0 * f64::from(other.is_disabled())
                        + 500.0 * other.health()
                })
        })
    }
}
