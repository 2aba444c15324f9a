//! Starting a ship from the outline of its picture.

use std::collections::BTreeMap;

use skywright_assets::Mask;
use skywright_schema::{Kind, attribute};
use skywright_universe::{Loadout, Ship, Shipyard, Universe, WeaponKind};

use super::{Desk, Result, written};

/// About what the game's hulls weigh for their size.
const SQUARE_PIXELS_IN_A_TON: f64 = 20.0;
/// A pair needs this many pixels on each side of the middle.
const ROOM: f64 = 12.0;

impl Desk {
    /// Defines a ship whose guns and engines stand on the outline of its sprite. It has the figures
    /// of `model`, and those of its outfits that fit. Without one, it is a bare hull.
    pub fn start_ship(
        &mut self,
        name: &str,
        (sprite, mask): (&str, &Mask),
        model: Option<&str>,
        universe: &Universe,
    ) -> Result {
        let (guns, engines) = (guns(mask), tips(mask, End::Stern, 0.0));
        let mut lines = vec![
            written(&["sprite", sprite])?,
            written(&["thumbnail", sprite])?,
            "attributes".to_owned(),
        ];
        match model.and_then(|it| Loadout::of(universe, universe.find::<Ship>(it)?.0)) {
            Some(model) => {
                lines.extend(hull_lines(&model.ship)?);
                lines.extend(outfit_lines(&model, guns.len() as u32, universe)?);
            }
            None => {
                let mass = likely_mass(mask).round();
                lines.extend([format!("\tmass {mass}"), format!("\tdrag {}", mass / 50.0)]);
            }
        }
        for (key, places) in [("engine", engines), ("gun", guns)] {
            let line = |[x, y]: [f64; 2]| format!("{key} {} {}", x + 0.0, y + 0.0);
            lines.extend(places.into_iter().map(line));
        }
        self.create(Kind::Ship, name, &format!("\n\t{}", lines.join("\n\t")))
    }
}

/// The model that a new ship of this outline had best take its figures from: one of about its
/// size, that flies, and that many shipyards sell.
pub fn likely_model<'a>(mask: &Mask, universe: &'a Universe) -> Option<&'a str> {
    let mut sellers = BTreeMap::<&str, f64>::new();
    for (_, shipyard) in universe.all::<Shipyard>() {
        for &ship in &shipyard.stock {
            *sellers.entry(universe.name(ship)).or_default() += 1.0;
        }
    }
    let mass = likely_mass(mask);
    let unlikeness = |(name, sellers): (&'a str, f64)| {
        let (id, ship) = universe.find::<Ship>(name)?;
        let (own, model) = (
            ship.hull.attributes.get(attribute::MASS),
            Loadout::of(universe, id)?,
        );
        let is_fit = own > 0.0
            && model.performance().forward_acceleration() > 0.0
            && model.totals.get(attribute::FUEL_CAPACITY) > 0.0;
        is_fit.then(|| (name, (own / mass).ln().abs() + 1.0 / sellers))
    };
    let models = sellers.into_iter().filter_map(unlikeness);
    models.min_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0)
}

fn likely_mass(mask: &Mask) -> f64 {
    (mask.area() / SQUARE_PIXELS_IN_A_TON).max(10.0)
}

/// The lines under `attributes` that give a hull the figures of `model`.
pub fn hull_lines(model: &Ship) -> Result<Vec<String>> {
    // The game counts these from the hardpoints.
    let counted = [attribute::GUN_PORTS, attribute::TURRET_MOUNTS];
    let figures = model.hull.attributes.iter();
    let figures = figures
        .filter(|(name, value)| !counted.contains(name) && value.is_finite())
        .map(|(name, value)| [name.to_owned(), as_typed(value).to_string()]);
    let category = model.hull.category.iter();
    let category = category.map(|it| ["category".to_owned(), it.clone()]);
    category.chain(figures).map(|it| indented(&it)).collect()
}

/// The game's way of reading a decimal leaves an error in its last digits.
fn as_typed(value: f64) -> f64 {
    format!("{value:.13e}").parse().unwrap_or(value)
}

/// What the model carries, but for its turrets, what needs ammunition, and guns that have no port.
pub fn outfit_lines(model: &Loadout, mut ports: u32, universe: &Universe) -> Result<Vec<String>> {
    let ammunition = Vec::from_iter(
        model
            .parts(universe)
            .filter_map(|(it, _)| it.weapon.as_deref()?.ammo),
    );
    let mut lines = Vec::new();
    for (&id, &count) in &model.ship.outfits {
        let Some(outfit) = universe.get(id).filter(|_| !ammunition.contains(&id)) else {
            continue;
        };
        let count = match &outfit.weapon {
            None => count,
            Some(gun) if gun.ammo.is_none() && outfit.mounting() == Some(WeaponKind::Gun) => {
                let count = count.min(ports);
                ports -= count;
                count
            }
            Some(_) => 0,
        };
        match count {
            0 => {}
            1 => lines.push(indented(&[universe.name(id)])?),
            _ => lines.push(indented(&[universe.name(id), &count.to_string()])?),
        }
    }
    let heading = (!lines.is_empty()).then(|| "outfits".to_owned());
    Ok(heading.into_iter().chain(lines).collect())
}

fn indented(tokens: &[impl AsRef<str>]) -> Result<String> {
    Ok(format!("\t{}", written(tokens)?))
}

#[derive(Clone, Copy)]
enum End {
    Bow,
    Stern,
}

/// What reaches farthest forward. A single nose is joined by the foremost points of the wings.
fn guns(mask: &Mask) -> Vec<[f64; 2]> {
    let mut guns = tips(mask, End::Bow, 0.0);
    let is_wing = |[x, _]: &[f64; 2], [nose, _]: [f64; 2]| (x - nose).abs() >= ROOM;
    if let [nose] = guns[..] {
        let wings = tips(mask, End::Bow, 0.5).into_iter();
        // Weapons fill ports in order, and most ships carry them in pairs.
        guns.splice(..0, wings.filter(|it| is_wing(it, nose)));
    }
    guns
}

/// The point or the pair of points that reach farthest toward an end of the hull, among those that
/// are at least `outboard` of the way from its middle to its sides.
fn tips(mask: &Mask, end: End, outboard: f64) -> Vec<[f64; 2]> {
    /// What is this near to the farthest is part of the same tip.
    const LEVEL: f64 = 3.0;
    let (side, sign) = match end {
        End::Bow => (0, -1.0),
        End::Stern => (1, 1.0),
    };
    let corners = || mask.outlines().iter().flatten();
    let [left, right] = [f64::min, f64::max].map(|it| corners().map(|it| it.x).reduce(it));
    let Some((left, right)) = left.zip(right) else {
        return Vec::new();
    };
    // A picture that is nearly centred is meant to be.
    let axis = Some(left.midpoint(right).round()).filter(|it| it.abs() > LEVEL);
    let (axis, half_width) = (axis.unwrap_or(0.0), (right - left) / 2.0);
    let reach = |out: f64| {
        let [port, starboard] = [axis - out, axis + out].map(|x| mask.extent_at(x));
        Some((port?[side] * sign).min(starboard?[side] * sign))
    };
    let steps = (half_width * outboard) as u32..=half_width as u32;
    let profile = Vec::from_iter(steps.map(f64::from).filter_map(|it| Some((it, reach(it)?))));
    let Some(farthest) = profile.iter().map(|it| it.1).reduce(f64::max) else {
        // No two sides are alike.
        let tip = corners().max_by(|a, b| (a.y * sign).total_cmp(&(b.y * sign)));
        return Vec::from_iter(tip.filter(|_| outboard == 0.0).map(|it| it.round().into()));
    };
    let mut runs = profile.chunk_by(|a, b| b.0 == a.0 + 1.0 && a.1.min(b.1) >= farthest - LEVEL);
    let tip = runs.find(|run| run.iter().any(|it| it.1 == farthest));
    match tip.unwrap_or_default() {
        [] => Vec::new(),
        tip @ [(0.0, reach), ..] if (tip.len() as f64) < ROOM => {
            vec![[axis, (reach * sign).round()]]
        }
        tip => {
            let (out, reach) = tip[tip.len() / 2];
            let y = (reach * sign).round();
            vec![[axis - out, y], [axis + out, y]]
        }
    }
}
