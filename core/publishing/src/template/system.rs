//! What the system template takes from the game.

use glam::DVec2;
use minijinja::context;
use minijinja::value::Value;
use skywright_universe::{RockKind, StellarObject, System, Universe};

use super::home::{Home, Port};
use super::{NewPluginError, Result};

pub(super) fn facts(home: &Home<'_>, name: &str, planet: &str) -> Result<Value> {
    let (universe, gateway) = (home.universe, home.port.system);
    // Its world looks like another than the one that the pilot has just left.
    let is_world = |port: &&Port<'_>| port.object().is_some_and(|it| it.parent.is_none());
    let mut others = home.ports().skip(1);
    let likeness = others.find(is_world).unwrap_or(&home.port);
    let sprite = |it: &StellarObject| Some(it.sprite.as_ref()?.name.to_string());
    let star = gateway.objects.iter().find(|it| it.is_star());
    let moon = gateway.objects.iter().rfind(|it| it.parent.is_some());
    let (Some(center), Some(star), Some(globe)) = (
        gateway.position,
        star.and_then(sprite),
        likeness.object().and_then(sprite),
    ) else {
        return Err(NewPluginError::Unfit("star and planet where it starts"));
    };
    let position = free_place(universe, center);
    let prices = gateway.prices.iter().zip([1.2, 0.8].into_iter().cycle());
    let prices = prices.map(|((name, price), factor)| (name.as_str(), (price * factor) as i64));
    let fleets = gateway.fleets.iter().filter(|it| it.proviso.is_empty());
    let fleets = fleets.map(|it| (universe.name(it.id), it.period as i64 * 2));
    let asteroids = gateway.swarms.iter().filter_map(|it| {
        let RockKind::Tiled(sprite) = &it.kind else {
            return None;
        };
        let rock = sprite.strip_prefix("asteroid/")?.strip_suffix("/spin")?;
        Some((rock, it.count as i64, format!("{:.1}", it.energy)))
    });
    let moon = moon.and_then(sprite).filter(|it| *it != globe);
    let habitable = gateway.habitable.map(|it| it as i64);
    Ok(context! {
        system => name,
        planet => planet,
        gateway => home.port.system_name,
        x => position.x as i64,
        y => position.y as i64,
        government => gateway.government.map(|it| universe.name(it)),
        habitable => habitable,
        distance => habitable.unwrap_or(1000).max(500),
        asteroids => Value::from_iter(asteroids.take(3)),
        prices => Value::from_iter(prices),
        fleets => Value::from_iter(fleets.take(3)),
        star => star,
        globe => globe,
        moon => moon,
        landscape => likeness.planet.landscapes.first().map(|it| it.0.as_str()),
        outfitter => home.port.planet.outfitters.first().map(|&it| universe.name(it)),
    })
}

/// The place near `center` where a system, and its link to there, best keep clear of the others.
fn free_place(universe: &Universe, center: DVec2) -> DVec2 {
    let systems = || universe.all::<System>().map(|it| it.1);
    let links = Vec::from_iter(systems().flat_map(|system| {
        let ends = system.links.iter();
        ends.filter_map(|&it| Some([system.position?, universe.get(it)?.position?]))
    }));
    let others = Vec::from_iter(systems().filter_map(|it| it.position.filter(|&it| it != center)));
    let room = |place: DVec2| {
        let from_links = links.iter().map(|&it| distance_to(place, it) * 1.5);
        let from_systems = others.iter().map(|&it| distance_to(it, [center, place]));
        let nearest = from_links.chain(from_systems).fold(f64::MAX, f64::min);
        let is_clear = !links.iter().any(|&it| cross(it, [center, place]));
        (is_clear, nearest as i64)
    };
    // On a grid, so that every machine picks the same one.
    let steps = || (-16..=16).map(|it| f64::from(it) * 5.0);
    let offsets = steps().flat_map(|x| steps().map(move |y| DVec2::new(x, y)));
    let places = offsets.filter(|it| (45.0..=80.0).contains(&it.length()));
    let places = places.map(|it| center.round() + it);
    places.max_by_key(|&it| room(it)).unwrap_or(center)
}

fn distance_to(point: DVec2, [from, to]: [DVec2; 2]) -> f64 {
    let way = to - from;
    let share = (point - from).dot(way) / way.length_squared().max(f64::EPSILON);
    point.distance(from + way * share.clamp(0.0, 1.0))
}

/// Lines that only share an end do not.
fn cross(first: [DVec2; 2], second: [DVec2; 2]) -> bool {
    let splits = |[from, to]: [DVec2; 2], ends: [DVec2; 2]| {
        let [a, b] = ends.map(|it| (to - from).perp_dot(it - from));
        a * b < 0.0
    };
    splits(first, second) && splits(second, first)
}
