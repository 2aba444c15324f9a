//! Where a pilot keeps itself: by its leader, at its post, or in its bay.

use glam::DVec2;
use skywright_universe::Trait;

use super::{Captain, Duty};
use crate::{Controls, Orders};

/// How near to its leader an escort keeps, and one that has been told to gather.
const STATIONS: [f64; 2] = [300.0, 150.0];

impl Captain<'_> {
    /// A carried ship goes back to its bay when it is recalled or hurt.
    pub(super) fn go_home(&self, orders: &mut Orders) -> Option<Controls> {
        let home = self.mind.home?;
        let carrier =
            self.sees.ships.get(home).filter(|it| {
                it.is_present() && !it.is_disabled() && it.bay_for(self.ship).is_some()
            })?;
        (!carrier.orders.deploys || self.ship.needs_tending()).then(|| {
            orders.boards = Some(home);
            self.ship
                .craft
                .chase(carrier.position(), carrier.craft.motion.velocity)
        })
    }

    pub(super) fn keep_duty(&self) -> Option<Controls> {
        let craft = &self.ship.craft;
        let is_beyond_fence =
            self.ship.position().length() > self.sees.climate.fence && self.leader().is_none();
        match self.mind.duty {
            Duty::Hold(post) => Some(craft.approach(post, 50.0).unwrap_or_else(|| Controls {
                thrust: 0.0,
                ..self.attack().unwrap_or_default()
            })),
            Duty::Gather => Some(self.keep_station()),
            _ if is_beyond_fence && self.target.is_some() && !self.is(Trait::Unconstrained) => {
                Some(craft.chase(DVec2::ZERO, DVec2::ZERO))
            }
            _ => None,
        }
    }

    pub(super) fn keep_station(&self) -> Controls {
        let craft = &self.ship.craft;
        let home = self
            .mind
            .home
            .and_then(|it| self.sees.ships.get(it))
            .filter(|it| it.is_present());
        let Some(leader) = home.or(self.leader()).map(|it| &it.craft.motion) else {
            return craft.brake();
        };
        match self.mind.station.filter(|_| home.is_none()) {
            Some(station) => {
                let place = crate::Motion {
                    position: leader.position + leader.facing.rotate(station),
                    ..*leader
                };
                craft
                    .accompany(&place, 25.0)
                    .unwrap_or_else(|| craft.face(leader.facing))
            }
            None => craft
                .accompany(
                    leader,
                    STATIONS[usize::from(self.mind.duty == Duty::Gather)],
                )
                .unwrap_or_default(),
        }
    }
}
