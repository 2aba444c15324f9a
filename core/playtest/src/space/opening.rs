//! Setting the scene in space for a shortcut.

use glam::DVec2;
use skywright_campaign::{Pilot, Uuid};
use skywright_flight::{Phase, ShipId, Target};
use skywright_universe::{Fleet, Personality, Trait};

use super::Space;
use super::entrance::{Company, Entrance};

impl Space {
    /// Has the flagship in plain sight from the first frame, since an offer may hold the game still there.
    pub(crate) fn skip_rising(&mut self) {
        if let Some(ship) = self.sky.ship_mut(self.flagship) {
            ship.craft.phase = Phase::Flying;
        }
    }

    /// Leaves out what missions do as the flagship enters this system.
    pub(crate) fn skip_arrival(&mut self) {
        self.is_arriving = false;
    }

    /// Puts a fleet in view, with its leader as the target.
    pub(crate) fn meet_fleet(&mut self, name: &str, pilot: &mut Pilot) {
        const AHEAD: DVec2 = DVec2::new(260.0, -160.0);
        let universe = pilot.universe().clone();
        if let Some((id, fleet)) = universe.find::<Fleet>(name) {
            let ships = self.bring(Some(id), fleet, Entrance::Present, pilot);
            self.draw_near(&ships, AHEAD);
        }
    }

    /// Puts a stranger beside the flagship, as if it had just been boarded.
    pub(crate) fn lay_alongside(&mut self, ship: Uuid, is_disabled: bool, pilot: &mut Pilot) {
        const BESIDE: DVec2 = DVec2::new(90.0, 0.0);
        let company = Company {
            personalities: [Personality::default().with(Trait::Derelict, is_disabled); 2],
            formation: None,
        };
        let ships = self.usher(&[ship], &company, Entrance::Present, pilot);
        self.draw_near(&ships, BESIDE);
    }

    /// Moves ships together, so that the first is at an offset from the flagship.
    fn draw_near(&mut self, ships: &[ShipId], offset: DVec2) {
        let Some(leader) = ships.first().and_then(|&it| self.contact(it)) else {
            return;
        };
        let (key, shift) = (
            leader.key,
            self.flagship().position() + offset - leader.position(),
        );
        for &ship in ships {
            if let Some(ship) = self.sky.ship_mut(ship) {
                ship.craft.motion.position += shift;
            }
        }
        self.set_target(Some(Target::Ship(key)));
    }
}
