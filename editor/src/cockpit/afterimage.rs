//! What a view of space remembers between frames: things that fade, and that only a viewer needs.

use std::collections::BTreeMap;
use std::sync::Arc;

use skywright_flight::{ShipId, Sky};

use crate::graphics::Flames;

#[derive(Clone, Default)]
pub(crate) struct Afterimage {
    /// The frame of the game that was last seen, and the system.
    seen: Option<(u64, Arc<str>)>,
    flames: BTreeMap<ShipId, Flames>,
    flash: f32,
}

impl Afterimage {
    /// Catches up with the game.
    pub(crate) fn follow(&mut self, sky: &Sky, frame: u64, system: &Arc<str>) {
        /// After a longer gap, what was seen before has nothing to do with what is seen now.
        const LONGEST_GAP: u64 = 60;
        const ARRIVAL_FLASH: f32 = 0.4;
        let before = self.seen.replace((frame, Arc::clone(system)));
        let before = before.and_then(|(then, there)| Some((frame.checked_sub(then)?, there)));
        let frames = match before.filter(|it| it.0 < LONGEST_GAP) {
            Some((frames @ 1.., there)) if there != *system => {
                self.flash = ARRIVAL_FLASH;
                frames
            }
            Some((frames, _)) => {
                (0..frames).for_each(|_| self.flash = (self.flash * 0.99 - 0.002).max(0.0));
                frames
            }
            None => {
                self.flash = 0.0;
                LONGEST_GAP
            }
        };
        let ships = sky.ships().filter(|it| it.1.is_present());
        let flames = ships.map(|(id, it)| (id, self.flames(id).after(it.craft.controls, frames)));
        self.flames = flames.collect();
    }

    /// The frame of the game in which something began that is now so old.
    pub(super) fn birth(&self, age: f64) -> u64 {
        let now = self.seen.as_ref().map_or(0, |it| it.0);
        now.wrapping_sub(age as u64)
    }

    pub(super) fn flames(&self, ship: ShipId) -> Flames {
        self.flames.get(&ship).copied().unwrap_or_default()
    }

    /// How much of the view the light of an arrival covers, from 0 to 1.
    pub(super) fn flash(&self) -> f32 {
        self.flash
    }
}
