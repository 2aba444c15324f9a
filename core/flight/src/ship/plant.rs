//! Energy, heat, fuel and repair.

use super::Ship;
use crate::levels::Toll;
use crate::{Affliction, Climate, share};

/// What is left of an affliction after a frame.
const FADING: f64 = 0.99;
/// An overheated ship works again below this share of its greatest heat.
const COOLED: f64 = 0.9;

impl Ship {
    /// Mending comes first, so that it has only the energy which flying and firing left over.
    pub(super) fn run_plant(&mut self, climate: &Climate) {
        self.spare_mending = [0.0; 2];
        if self.is_able() {
            self.mend();
        }
        self.suffer();
        self.shed_heat();
        let (levels, most) = (&mut self.levels, &self.model.capacity);
        (levels.shields, levels.hull) =
            (levels.shields.min(most.shields), levels.hull.min(most.hull));
        (levels.energy, levels.fuel) = (levels.energy.min(most.energy), levels.fuel.min(most.fuel));
        if self.is_able() {
            self.generate(climate);
        }
        // What afflictions have drained beyond the last drop has come out of what this frame made.
        self.levels.write_off();
        self.recover();
    }

    /// Patches its hull to half as much again as it needs to fly.
    pub(crate) fn patch_up(&mut self) {
        self.levels.hull = self
            .levels
            .hull
            .max(self.model.least_hull * 1.5)
            .min(self.model.capacity.hull);
    }

    fn mend(&mut self) {
        let (plant, most) = (&self.model.plant, &self.model.capacity);
        for (part, mender) in [(1, &plant.hull), (0, &plant.shields)] {
            let (mut rate, toll) = mender.rates[usize::from(self.delays[part] <= 0.0)];
            self.delays[part] = (self.delays[part] - 1.0).max(0.0);
            if self.cloak >= 1.0 {
                rate *= mender.when_cloaked;
            }
            let lacking = [
                most.shields - self.levels.shields,
                most.hull - self.levels.hull,
            ][part];
            let points = self.levels.spend(&toll, rate.min(lacking));
            *[&mut self.levels.shields, &mut self.levels.hull][part] += points;
            self.spare_mending[part] = rate - points;
        }
    }

    fn suffer(&mut self) {
        let (is_able, levels) = (self.is_able(), &mut self.levels);
        if levels.afflictions == [0.0; 8] {
            return;
        }
        let toll = Toll {
            shields: levels[Affliction::Discharge],
            hull: levels[Affliction::Corrosion],
            energy: levels[Affliction::Ion],
            fuel: levels[Affliction::Leak],
            heat: levels[Affliction::Burn],
            ..Toll::default()
        };
        levels.owe(&toll, 1.0);
        for (affliction, (resistance, toll)) in Affliction::ALL
            .into_iter()
            .zip(&self.model.plant.resistances)
        {
            /// Less than this does nothing that could be seen.
            const TRACE: f64 = 1e-9;
            let left = levels[affliction] * FADING;
            let left = left
                - if is_able {
                    levels.spend(toll, resistance.min(left))
                } else {
                    0.0
                };
            levels[affliction] = if left < TRACE { 0.0 } else { left };
        }
    }

    fn shed_heat(&mut self) {
        let (plant, most) = (&self.model.plant, self.capacity().heat);
        self.levels.heat = (self.levels.heat * (1.0 - plant.dissipation)).clamp(0.0, f64::MAX);
        self.is_overheated =
            self.levels.heat > most || self.is_overheated && self.levels.heat >= COOLED * most;
        let [threshold, rate] = plant.overheating;
        let excess = share(self.levels.heat, most * threshold);
        if self.is_overheated && excess > 1.0 && rate != 0.0 {
            self.levels.hull -= rate * excess;
        }
    }

    fn generate(&mut self, climate: &Climate) {
        let (plant, most_heat) = (&self.model.plant, self.capacity().heat);
        let (light, scooped) = match self.is_away {
            true => (0.0, 0.0),
            false => climate.harvest(self.craft.motion.position, plant.ramscoop),
        };
        let levels = &mut self.levels;
        levels.fuel += scooped;
        let has_fuel = plant.fuel_cells.fuel <= levels.fuel - plant.idling.fuel;
        levels.owe(
            &(plant.idling + plant.sunlight * light + plant.fuel_cells * f64::from(has_fuel)),
            1.0,
        );
        if plant.active_cooling.heat < 0.0 {
            let wanted = share(levels.heat, most_heat).min(1.0);
            let possible = if plant.active_cooling.energy > 0.0 {
                levels.energy / plant.active_cooling.energy
            } else {
                wanted
            };
            levels.owe(&plant.active_cooling, wanted.min(possible).max(0.0));
        }
    }

    fn recover(&mut self) {
        self.frames_disabled = if self.is_disabled() {
            self.frames_disabled + 1.0
        } else {
            0.0
        };
        if let Some((frames, toll)) = self.model.plant.recovery
            && self.frames_disabled >= frames
            && !self.is_destroyed()
            && self.levels.energy >= toll.energy
            && self.levels.fuel >= toll.fuel
        {
            self.levels.pay(&toll, 1.0);
            self.frames_disabled = 0.0;
            self.patch_up();
        }
    }
}
