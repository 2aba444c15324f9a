//! The readings, under the names by which the interface "hud" asks for them.

use skywright_script::numeral::grouped;
use skywright_shaders::Color;

use super::readings::{Likeness, Readings, Store, Tactics, Vitals};
use crate::graphics::interface::Feed;

/// The steps for which a warning is lit, and then dark.
const BLINK_STEPS: u64 = 20;

pub(super) fn feed(readings: &Readings, target_color: Color) -> Feed {
    let mut feed = Feed::default();
    let is_lit = (readings.frame / BLINK_STEPS).is_multiple_of(2);
    feed.set_level("dial", 1.0, 1.0);
    feed.set_string("location", &readings.location);
    feed.set_string("date", &readings.date);
    let unit = if readings.credits == 1 {
        "credit"
    } else {
        "credits"
    };
    feed.set_string("credits", format!("{} {unit}", grouped(readings.credits)));
    feed.set_string("navigation mode", &readings.navigation[0]);
    feed.set_string("destination", &readings.navigation[1]);
    feed.set_flag("red alert", readings.is_under_attack && is_lit);
    portray(&mut feed, "player sprite", &readings.flagship, Color::WHITE);
    feed_rings(&mut feed, "", readings.vitals);
    feed_bars(&mut feed, readings.vitals, is_lit);
    let Some(target) = &readings.target else {
        feed.set_string("target name", "no target");
        return feed;
    };
    feed.set_string("target name", &target.name);
    feed.set_string("target type", &target.model);
    feed.set_string("target government", &target.government);
    if target.is_mission_target {
        feed.set_string("mission target", "(mission target)");
    }
    portray(&mut feed, "target sprite", &target.likeness, target_color);
    feed_rings(&mut feed, "target ", target.vitals);
    feed_tactics(&mut feed, target.tactics);
    feed
}

fn portray(feed: &mut Feed, name: &str, likeness: &Option<Likeness>, color: Color) {
    if let Some(Likeness { sprite, up }) = likeness {
        feed.set_portrait(name, sprite, *up, color);
    }
}

fn feed_rings(feed: &mut Feed, prefix: &str, vitals: Vitals) {
    const HULL_SEGMENTS: f32 = 20.0;
    let reserve = Store {
        held: vitals.least_hull.min(vitals.hull.held),
        ..vitals.hull
    };
    for (name, store, segments) in [
        ("shields", vitals.shields, 1.0),
        ("hull", vitals.hull, HULL_SEGMENTS),
        ("disabled hull", reserve, HULL_SEGMENTS),
    ] {
        feed.set_level(&format!("{prefix}{name}"), store.share(), segments);
    }
}

fn feed_bars(feed: &mut Feed, vitals: Vitals, is_lit: bool) {
    const FUEL_OF_A_JUMP: f64 = 100.0;
    /// More would be too small to count.
    const MOST_JUMPS: f32 = 30.0;
    let jumps = (vitals.fuel.capacity / FUEL_OF_A_JUMP) as f32;
    let segments = if jumps <= MOST_JUMPS { jumps } else { 1.0 };
    feed.set_level("fuel", vitals.fuel.share(), segments);
    feed.set_level("energy", vitals.energy.share(), 1.0);
    let heat = vitals.heat.share();
    feed.set_level("heat", heat, 1.0);
    feed.set_level("overheat", heat - 1.0, 1.0);
    if vitals.is_overheated && is_lit {
        feed.set_level("overheat blink", heat, 1.0);
    }
}

/// Some figures have a second place, for when another has taken their first.
fn feed_tactics(feed: &mut Feed, tactics: Tactics) {
    let has_motion = tactics.speed.is_some() || tactics.acceleration.is_some();
    let range = match tactics.weapon_ranges {
        Some(_) => "strategic range display",
        None => "range display",
    };
    let crew = match has_motion {
        true => "mobility crew display",
        false => "target crew display",
    };
    let turn = match has_motion || tactics.crew.is_some() {
        true => "turn while combined",
        false => "turn while not combined",
    };
    let [gun, turret] = [0, 1].map(|kind| tactics.weapon_ranges.map(|it| it[kind]));
    let percent = tactics.heat.map(|it| it * 100.0);
    for (flag, name, figure, unit) in [
        (range, "target range", tactics.range, ""),
        (crew, "target crew", tactics.crew, ""),
        (turn, "target turnrate", tactics.turn_rate, ""),
        ("target fuel display", "target fuel", tactics.fuel, ""),
        ("target energy display", "target energy", tactics.energy, ""),
        ("target thermal display", "target heat", percent, "%"),
        ("target weapon range display", "target gun", gun, ""),
        ("target weapon range display", "target turret", turret, ""),
        (
            "target velocity display",
            "target velocity",
            tactics.speed,
            "",
        ),
        (
            "target acceleration display",
            "target acceleration",
            tactics.acceleration,
            "",
        ),
    ] {
        if let Some(figure) = figure {
            feed.set_flag(flag, true);
            feed.set_string(name, format!("{}{unit}", figure.round() as i64));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::readings::Target;
    use super::*;

    fn store(held: f64, capacity: f64) -> Store {
        Store { held, capacity }
    }

    #[test]
    fn gauges_show_shares_of_what_a_ship_can_hold() {
        let vitals = Vitals {
            shields: store(0.0, 0.0),
            hull: store(100.0, 400.0),
            least_hull: 200.0,
            energy: store(f64::NAN, 10.0),
            heat: store(150.0, 100.0),
            fuel: store(150.0, 300.0),
            is_overheated: true,
        };
        let at = |frame| {
            let readings = Readings {
                frame,
                vitals,
                ..Readings::default()
            };
            feed(&readings, Color::WHITE).levels
        };
        let levels = at(0);
        let names = ["shields", "disabled hull", "energy", "overheat", "fuel"];
        assert_eq!(
            names.map(|it| levels[it].fraction),
            [0.0, 0.25, 0.0, 0.5, 0.5]
        );
        assert_eq!(levels["fuel"].segments, 3.0);
        assert!(levels.contains_key("overheat blink"));
        assert!(!at(BLINK_STEPS).contains_key("overheat blink"));
    }

    #[test]
    fn a_figure_moves_aside_for_one_that_needs_its_place() {
        let flags = |tactics| {
            let target = Target {
                tactics,
                ..Target::default()
            };
            let readings = Readings {
                target: Some(target),
                ..Readings::default()
            };
            Vec::from_iter(feed(&readings, Color::WHITE).flags).join(", ")
        };
        let mut tactics = Tactics::default();
        assert_eq!(flags(tactics), "");
        tactics.crew = Some(4.0);
        assert_eq!(flags(tactics), "target crew display");
        tactics.speed = Some(300.0);
        assert_eq!(
            flags(tactics),
            "mobility crew display, target velocity display"
        );
    }
}
