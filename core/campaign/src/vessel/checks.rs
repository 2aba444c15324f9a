//! Whether a ship is fit to fly.

use skywright_schema::attribute::*;
use skywright_universe::Universe;

use super::Vessel;

/// Something that is wrong with a ship as it is fitted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FlightFault {
    /// The game's name for it, under which its data holds a longer text.
    pub name: &'static str,
    /// What is wrong, to follow the name of the ship.
    pub meaning: &'static str,
}

impl FlightFault {
    /// Whether it keeps the ship on the ground.
    pub fn is_grounding(self) -> bool {
        self.name.ends_with('!')
    }
}

impl Vessel {
    /// What keeps it on the ground, and then what keeps it in the system.
    pub fn flight_faults(&self, universe: &Universe) -> impl Iterator<Item = FlightFault> + use<> {
        let get = |name| self.total(name);
        let without_fuel = get(ENERGY_GENERATION) - get(ENERGY_CONSUMPTION)
            + get(SOLAR_COLLECTION)
            + get(ENERGY_CAPACITY);
        let fuel = get(FUEL_CAPACITY) + get(FUEL_GENERATION) - get(FUEL_CONSUMPTION);
        let jump = self.drives(universe).usual_fuel();
        let checks = [
            (
                self.bunks() == 0 && self.required_crew() > 0,
                "no bunks!",
                "has no bunks for its crew",
            ),
            (
                self.loadout.idle_heat() >= self.loadout.maximum_heat(),
                "overheating!",
                "overheats even when it is idle",
            ),
            (
                without_fuel + get(FUEL_ENERGY) <= 0.0,
                "no energy!",
                "has no source of energy",
            ),
            (
                without_fuel <= 0.0 && fuel <= 0.0,
                "no fuel!",
                "has no fuel for its power plant",
            ),
            (
                [THRUST, REVERSE_THRUST, AFTERBURNER_THRUST].map(get) == [0.0; 3],
                "no thruster!",
                "has no thruster",
            ),
            (get(TURN) == 0.0, "no steering!", "has no steering"),
            (
                jump.is_none(),
                "no hyperdrive?",
                "has no drive with which to leave the system",
            ),
            (
                jump.is_some_and(|it| get(FUEL_CAPACITY) < it),
                "no fuel?",
                "cannot hold the fuel for one jump",
            ),
        ];
        checks
            .into_iter()
            .filter(|it| it.0)
            .map(|(_, name, meaning)| FlightFault { name, meaning })
    }
}
