use std::mem::discriminant;

use glam::DVec2;
use skywright_schema::attribute;

use crate::{Attributes, Id, Outfit, Performance, Ship, Universe, WeaponKind};

/// A ship ready to fly: its variant resolved, its weapons mounted and its outfits added up.
#[derive(Clone, Debug)]
pub struct Loadout {
    /// The ship with all that it inherits, and its `add attributes` counted into its hull.
    pub ship: Ship,
    /// The attributes of the hull and of every installed outfit together.
    pub totals: Attributes,
}

impl Loadout {
    /// Resolves a ship, if it is defined.
    pub fn of(universe: &Universe, id: Id<Ship>) -> Option<Self> {
        // The game finishes ships in the order of their names, so a base that sorts after its
        // variant is copied as it was written. That also breaks every cycle.
        let mut lineage = vec![universe.get(id)?];
        let mut current = id;
        let mut inherited = None;
        while let Some(base_id) = universe.get(current)?.base.filter(|&base| base != current)
            && let Some(base) = universe.get(base_id)
        {
            if universe.name(base_id) > universe.name(current) {
                inherited = Some(base.clone());
                break;
            }
            lineage.push(base);
            current = base_id;
        }
        for written in lineage.into_iter().rev() {
            inherited = Some(finish(written.clone(), inherited.as_ref(), universe));
        }

        let ship = inherited?;
        let mut totals = ship.hull.attributes.clone();
        for (outfit, count) in installed(&ship, universe) {
            totals.add(&outfit.attributes, f64::from(count));
        }
        Some(Self { ship, totals })
    }

    /// The hull, then each installed outfit that is defined, with how many there are of it.
    pub fn parts<'a>(&'a self, universe: &'a Universe) -> impl Iterator<Item = (&'a Outfit, u32)> {
        std::iter::once((&self.ship.hull, 1)).chain(installed(&self.ship, universe))
    }

    /// How it moves.
    pub fn performance(&self) -> Performance {
        Performance::of(&self.totals)
    }

    /// The strength of its shields when they are full.
    pub fn shields(&self) -> f64 {
        self.totals.get(attribute::SHIELDS) * (1.0 + self.totals.get(attribute::SHIELD_MULTIPLIER))
    }

    /// The strength of its hull when it is whole.
    pub fn hull(&self) -> f64 {
        self.totals.get(attribute::HULL) * (1.0 + self.totals.get(attribute::HULL_MULTIPLIER))
    }

    /// The crew that it needs to fly.
    pub fn required_crew(&self) -> f64 {
        let is_drone = self.ship.hull.category.as_deref() == Some("Drone");
        if is_drone || self.totals.get(attribute::AUTOMATON) != 0.0 {
            return 0.0;
        }
        self.totals.get(attribute::REQUIRED_CREW).trunc().max(1.0)
    }
}

fn installed<'a>(
    ship: &'a Ship,
    universe: &'a Universe,
) -> impl Iterator<Item = (&'a Outfit, u32)> {
    ship.outfits
        .iter()
        .filter_map(|(&id, &count)| Some((universe.get(id)?, count)))
}

fn finish(mut ship: Ship, base: Option<&Ship>, universe: &Universe) -> Ship {
    if let Some(base) = base {
        inherit_hardpoints(&mut ship, base);
        inherit(&mut ship, base);
    }
    for (name, kind) in [
        (attribute::GUN_PORTS, WeaponKind::Gun),
        (attribute::TURRET_MOUNTS, WeaponKind::Turret),
    ] {
        let count = ship
            .hardpoints
            .iter()
            .filter(|hardpoint| hardpoint.kind == kind)
            .count();
        ship.hull.attributes.set(name, count as f64);
    }
    let additions = std::mem::take(&mut ship.additions);
    ship.hull.attributes.add(&additions.attributes, 1.0);
    mount_weapons(&mut ship, universe);
    ship
}

/// A variant takes each part of its base that it says nothing of, whole.
fn inherit(ship: &mut Ship, base: &Ship) {
    ship.sprite = ship.sprite.take().or_else(|| base.sprite.clone());
    ship.display_name = ship
        .display_name
        .take()
        .or_else(|| base.display_name.clone());
    if ship.description.is_empty() {
        ship.description.clone_from(&base.description);
    }
    if ship.hull.attributes.is_empty() {
        ship.hull.clone_from(&base.hull);
    }
    if ship.outfits.is_empty() {
        ship.outfits.clone_from(&base.outfits);
    }
    if ship.bays.is_empty() && !ship.refuses_bays {
        ship.bays.clone_from(&base.bays);
    }
    let own_kinds: Vec<_> = ship
        .engines
        .iter()
        .map(|engine| discriminant(&engine.kind))
        .collect();
    let missing = base
        .engines
        .iter()
        .filter(|it| !own_kinds.contains(&discriminant(&it.kind)));
    ship.engines.extend(missing);
}

/// Guns and turrets written without places fill those of the base, in order.
fn inherit_hardpoints(ship: &mut Ship, base: &Ship) {
    if ship
        .hardpoints
        .iter()
        .any(|hardpoint| hardpoint.mount.position != DVec2::ZERO)
    {
        return;
    }
    let written = std::mem::replace(&mut ship.hardpoints, base.hardpoints.clone());
    if written.is_empty() && ship.outfits.is_empty() {
        return;
    }
    for kind in [WeaponKind::Gun, WeaponKind::Turret] {
        let mut outfits = written
            .iter()
            .filter(|it| it.kind == kind)
            .map(|it| it.outfit);
        for hardpoint in ship.hardpoints.iter_mut().filter(|it| it.kind == kind) {
            hardpoint.outfit = outfits.next().flatten();
        }
    }
}

/// Empties hardpoints that name what is not installed or does not fit, then fills empty ones with
/// the installed weapons that have no place yet.
fn mount_weapons(ship: &mut Ship, universe: &Universe) {
    let mut unmounted = ship.outfits.clone();
    let mut take = |id: Id<Outfit>, kind: WeaponKind| {
        let fits = universe.get(id).and_then(weapon_kind) == Some(kind);
        let count = unmounted.get_mut(&id).filter(|count| fits && **count > 0);
        count.map(|count| *count -= 1).is_some()
    };
    for hardpoint in &mut ship.hardpoints {
        hardpoint.outfit = hardpoint.outfit.filter(|&id| take(id, hardpoint.kind));
    }
    for hardpoint in ship
        .hardpoints
        .iter_mut()
        .filter(|hardpoint| hardpoint.outfit.is_none())
    {
        hardpoint.outfit = ship
            .outfits
            .keys()
            .copied()
            .find(|&id| take(id, hardpoint.kind));
    }
}

fn weapon_kind(outfit: &Outfit) -> Option<WeaponKind> {
    let uses = |name| outfit.is_weapon && outfit.attributes.get(name) != 0.0;
    if uses(attribute::TURRET_MOUNTS) {
        Some(WeaponKind::Turret)
    } else {
        uses(attribute::GUN_PORTS).then_some(WeaponKind::Gun)
    }
}
