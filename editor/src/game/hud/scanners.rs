//! Which of a target's figures the flagship's scanners give.

use skywright_universe::Attributes;

use super::readings::Tactics;

/// Keeps what scanners with these attributes can tell of a ship that is `distance` away. That is
/// zero for the pilot's own, and infinite for one that is inscrutable.
pub(super) fn revealed(all: Tactics, scanners: &Attributes, distance: f64) -> Tactics {
    let reach = |kind| 100.0 * scanners.get(&format!("{kind} scan power")).max(0.0).sqrt();
    let [tactical, strategic] = ["tactical", "strategic"].map(reach);
    let tells = |general: f64, kind| {
        let range = general + reach(kind);
        range > 0.0 && distance <= range
    };
    let finds_range = tactical + strategic > 0.0 || scanners.get("range finder power") > 0.0;
    Tactics {
        range: all.range.filter(|_| finds_range),
        crew: all.crew.filter(|_| tells(tactical, "crew")),
        fuel: all.fuel.filter(|_| tells(tactical, "fuel")),
        energy: all.energy.filter(|_| tells(tactical, "energy")),
        heat: all.heat.filter(|_| tells(tactical, "thermal")),
        weapon_ranges: all.weapon_ranges.filter(|_| tells(strategic, "weapon")),
        turn_rate: all.turn_rate.filter(|_| tells(strategic, "maneuver")),
        speed: all.speed.filter(|_| tells(strategic, "velocity")),
        acceleration: all
            .acceleration
            .filter(|_| tells(strategic, "acceleration")),
    }
}
