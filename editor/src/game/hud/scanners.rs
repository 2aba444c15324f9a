//! Which of a target's figures the flagship's scanners give.

use skywright_universe::Attributes;

use super::readings::Tactics;

/// How far scanners of one kind see.
pub(super) fn reach(scanners: &Attributes, kind: &str) -> f64 {
    100.0 * scanners.get(&format!("{kind} scan power")).max(0.0).sqrt()
}

/// Keeps what scanners with these attributes can tell of a ship that is `distance` away. That is
/// zero for the pilot's own, and infinite for one that is inscrutable.
pub(super) fn revealed(all: Tactics, scanners: &Attributes, distance: f64) -> Tactics {
    let reach = |kind| reach(scanners, kind);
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

#[cfg(test)]
mod tests {
    use skywright_syntax::Tree;
    use skywright_universe::{Definition, Outfit, Universe};

    use super::*;

    #[test]
    fn a_special_scanner_adds_to_the_reach_of_a_general_one() {
        let tree = Tree::parse("outfit Eye\n\t\"tactical scan power\" 4\n\t\"crew scan power\" 1");
        let universe = Universe::default().rebuilt(&[(&tree, &Definition::all_in(&tree)[0])]);
        let scanners = &universe.find::<Outfit>("Eye").unwrap().1.attributes;
        let all = Tactics {
            range: Some(1.0),
            crew: Some(1.0),
            fuel: Some(1.0),
            speed: Some(1.0),
            ..Tactics::default()
        };
        let shown = |distance| {
            let it = revealed(all, scanners, distance);
            [it.range, it.crew, it.fuel, it.speed]
                .iter()
                .flatten()
                .count()
        };
        assert_eq!([0.0, 200.0, 300.0, f64::INFINITY].map(shown), [3, 3, 2, 1]);
        assert_eq!(
            revealed(all, &Attributes::default(), 0.0),
            Tactics::default()
        );
    }
}
