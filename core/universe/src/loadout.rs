use std::mem::discriminant;

use glam::DVec2;
use skywright_schema::attribute;
use skywright_syntax::Node;

use crate::universe::Load;
use crate::{Attributes, Hardpoint, Id, Outfit, Performance, Ship, Universe, WeaponKind};

/// A ship ready to fly: its variant resolved, its weapons mounted and its outfits added up.
#[derive(Clone, Debug, Default)]
pub struct Loadout {
    /// The ship with all that it inherits, and its `add attributes` counted into its hull.
    pub ship: Ship,
    /// The attributes of the hull and of every installed outfit together.
    pub totals: Attributes,
    /// The weapons that could not be mounted as written.
    pub misfits: Vec<(Id<Outfit>, Misfit)>,
    /// Whether its hull and outfits have been put together.
    pub is_finished: bool,
}

/// Why a weapon is not where a ship's definition puts it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Misfit {
    /// Hardpoints name more of it than the list of outfits has.
    NotCarried,
    /// A hardpoint names it, but it is no weapon.
    NotAWeapon,
    /// It is a gun on a turret mount, or a turret in a gun port.
    WrongMount,
    /// It takes neither a gun port nor a turret mount.
    Unmountable,
    /// So many of it find no free hardpoint.
    NoRoom(u32),
}

impl Loadout {
    /// Resolves a ship, if it is defined. Outfits that are not defined are left out of its totals.
    pub fn of(universe: &Universe, id: Id<Ship>) -> Option<Self> {
        Self::resolve(universe, id, |_| true)
    }

    /// Likewise, but a ship that lists an undefined outfit stays as it is written, with no hull and
    /// no totals. The game leaves it so.
    pub fn strictly_of(universe: &Universe, id: Id<Ship>) -> Option<Self> {
        Self::resolve(universe, id, |ship| ship.has_only_defined_outfits(universe))
    }

    fn resolve(
        universe: &Universe,
        id: Id<Ship>,
        is_finished: impl Fn(&Ship) -> bool,
    ) -> Option<Self> {
        /// Keeps a long chain of variants from taking quadratic time. Real ones have two or three.
        const LONGEST_LINEAGE: usize = 100;
        let unfinished = |ship: &Ship| Self {
            totals: ship.additions.attributes.clone(),
            ship: ship.clone(),
            ..Self::default()
        };
        // The game finishes ships in the order of their names, so a base that sorts after its
        // variant is copied as it was written. That also breaks every cycle.
        let (mut lineage, mut current, mut inherited) = (vec![universe.get(id)?], id, None);
        while let Some(base_id) = universe.get(current)?.base.filter(|&base| base != current)
            && let Some(base) = universe
                .get(base_id)
                .filter(|_| lineage.len() < LONGEST_LINEAGE)
        {
            if universe.name(base_id) > universe.name(current) {
                inherited = Some(unfinished(base));
                break;
            }
            lineage.push(base);
            current = base_id;
        }
        let assembled = lineage.into_iter().rev().fold(inherited, |base, written| {
            Some(match is_finished(written) {
                true => Self::assemble(written.clone(), base.map(|it| it.ship), universe),
                false => unfinished(written),
            })
        })?;
        Some(match assembled.is_finished {
            true => assembled.with_totals(universe),
            false => assembled,
        })
    }

    /// Resolves a ship that is written out in a mission, a person or a start.
    pub fn written_at(universe: &Universe, node: Node<'_>) -> Self {
        let mut ship = Ship::default();
        ship.load(node, &mut universe.names.closed());
        let base = ship.base.and_then(|base| Self::of(universe, base));
        Self::finish(ship, base.map(|it| it.ship), universe)
    }

    fn finish(ship: Ship, base: Option<Ship>, universe: &Universe) -> Self {
        Self::assemble(ship, base, universe).with_totals(universe)
    }

    fn with_totals(mut self, universe: &Universe) -> Self {
        self.totals.clone_from(&self.ship.hull.attributes);
        for (outfit, count) in installed(&self.ship, universe) {
            self.totals.add(&outfit.attributes, f64::from(count));
        }
        self
    }

    /// All but the totals, of which a variant takes nothing from its base.
    fn assemble(mut ship: Ship, base: Option<Ship>, universe: &Universe) -> Self {
        match base {
            Some(mut base) => {
                inherit_hardpoints(&mut ship, std::mem::take(&mut base.hardpoints));
                inherit(&mut ship, base);
            }
            // A base that is not defined has no hardpoints to fill.
            None if ship.base.is_some_and(|it| universe.get(it).is_none()) => {
                inherit_hardpoints(&mut ship, Vec::new())
            }
            None if ship.refuses_bays => ship.bays.clear(),
            None => {}
        }
        for (name, kind) in [
            (attribute::GUN_PORTS, WeaponKind::Gun),
            (attribute::TURRET_MOUNTS, WeaponKind::Turret),
        ] {
            ship.hull
                .attributes
                .set(name, ship.hardpoint_count(kind) as f64);
        }
        let additions = std::mem::take(&mut ship.additions);
        ship.hull.attributes.add(&additions.attributes, 1.0);
        let misfits = mount_weapons(&mut ship, universe);
        Self {
            ship,
            totals: Attributes::default(),
            misfits,
            is_finished: true,
        }
    }

    /// The hull, then each installed outfit that is defined, with how many there are of it.
    pub fn parts<'a>(&'a self, universe: &'a Universe) -> impl Iterator<Item = (&'a Outfit, u32)> {
        std::iter::once((&self.ship.hull, 1)).chain(installed(&self.ship, universe))
    }

    /// That of its hull, or else the empty name.
    pub fn category(&self) -> &str {
        self.ship.hull.category.as_deref().unwrap_or_default()
    }

    /// How it moves.
    pub fn performance(&self) -> Performance {
        self.laden_performance(0.0)
    }

    /// How it moves with so many tons aboard.
    pub fn laden_performance(&self, cargo: f64) -> Performance {
        Performance::of(&self.totals, cargo)
    }

    /// The same ship with these numbers of some outfits. Weapons that stay keep their hardpoints.
    #[must_use]
    pub fn refitted(&self, universe: &Universe, changes: &[(Id<Outfit>, u32)]) -> Self {
        let mut ship = Ship {
            base: None,
            refuses_bays: false,
            ..self.ship.clone()
        };
        ship.outfits.extend(changes.iter().copied());
        ship.outfits.retain(|_, count| *count > 0);
        Self::finish(ship, None, universe)
    }

    /// The same ship after its definition has gone from `before` to `after`. Where it differed from
    /// that and the edit says nothing, it still does.
    #[must_use]
    pub fn following(&self, universe: &Universe, before: &Self, after: &Self) -> Self {
        let (own, before, after) = (&self.ship, &before.ship, &after.ship);
        let mut ship = Ship {
            base: None,
            refuses_bays: false,
            ..after.clone()
        };
        let (old, new) = (&before.hull.attributes, &after.hull.attributes);
        for (name, _) in own
            .hull
            .attributes
            .iter()
            .chain(new.iter())
            .filter(|it| old.get(it.0) == new.get(it.0))
        {
            ship.hull
                .attributes
                .set(name, own.hull.attributes.get(name));
        }
        for id in own.outfits.keys().chain(before.outfits.keys()) {
            let [own, before, after] =
                [own, before, after].map(|it| it.outfits.get(id).copied().unwrap_or(0));
            ship.outfits
                .insert(*id, after.saturating_add(own).saturating_sub(before));
        }
        ship.outfits.retain(|_, count| *count > 0);
        for (hardpoint, (own, before)) in ship
            .hardpoints
            .iter_mut()
            .zip(own.hardpoints.iter().zip(&before.hardpoints))
        {
            if own.outfit != before.outfit && own.kind == hardpoint.kind {
                hardpoint.outfit = own.outfit;
            }
        }
        Self::finish(ship, None, universe)
    }

    /// How many more of an outfit fit, up to `count`. For a negative count, how many can go.
    pub fn room_for(&self, outfit: &Outfit, count: i64) -> i64 {
        const ROUNDING: f64 = 1e-10;
        let is_automated = self.totals.get(attribute::AUTOMATON) != 0.0
            || outfit.attributes.get(attribute::AUTOMATON) != 0.0;
        let limit = |(name, each): (&str, f64)| {
            let least = match name {
                attribute::REQUIRED_CREW => f64::from(!is_automated),
                _ => attribute::least(name)?,
            };
            let taken = -each * count.signum() as f64;
            (taken > 0.0)
                .then(|| ((self.totals.get(name) - least) / taken + ROUNDING).max(0.0) as i64)
        };
        count.signum()
            * outfit
                .attributes
                .iter()
                .filter_map(limit)
                .fold(count.saturating_abs(), i64::min)
    }

    /// The hull below which it is disabled.
    pub fn least_hull(&self) -> f64 {
        let (hull, get) = (self.hull(), |name| self.totals.get(name));
        // Small ships are disabled at half their hull, and the largest at a tenth.
        let usual = 0.1 + 0.4 / (1.0 + 0.0005 * hull);
        let share = Some(get(attribute::THRESHOLD_PERCENTAGE).min(1.0)).filter(|&it| it > 0.0);
        match get(attribute::ABSOLUTE_THRESHOLD) {
            _ if self.ship.is_never_disabled => 0.0,
            absolute if absolute > 0.0 => absolute,
            _ => (hull * share.unwrap_or(usual) + get(attribute::HULL_THRESHOLD))
                .floor()
                .max(0.0),
        }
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
        let is_drone = self.category() == "Drone";
        let is_automated = is_drone || self.totals.get(attribute::AUTOMATON) != 0.0;
        let usual = self.totals.get(attribute::REQUIRED_CREW).trunc().max(1.0);
        self.totals.get(attribute::MANDATORY_CREW).trunc() + if is_automated { 0.0 } else { usual }
    }

    /// The heat at which it overheats.
    pub fn maximum_heat(&self) -> f64 {
        100.0 * (self.totals.get(attribute::MASS) + self.totals.get(attribute::HEAT_CAPACITY))
    }

    /// The share of its heat that it sheds in a frame.
    pub fn heat_dissipation(&self) -> f64 {
        self.totals.get(attribute::HEAT_DISSIPATION) / 1000.0
    }

    /// Multiplies what its coolers do.
    pub fn cooling_efficiency(&self) -> f64 {
        let strain = self.totals.get(attribute::COOLING_INEFFICIENCY);
        let logistic = |scale: f64| scale / (1.0 + libm::exp(-strain / scale));
        2.0 + logistic(2.0) - logistic(4.0)
    }

    /// The heat at which it settles when it does nothing.
    pub fn idle_heat(&self) -> f64 {
        let cooling = |name| self.cooling_efficiency() * self.totals.get(name);
        let made = self.totals.get(attribute::HEAT_GENERATION) - cooling(attribute::COOLING);
        let shed =
            self.heat_dissipation() + cooling(attribute::ACTIVE_COOLING) / self.maximum_heat();
        match (made > 0.0, shed == 0.0) {
            (true, true) => f64::MAX,
            (false, true) => 0.0,
            (_, false) => made.max(0.0) / shed,
        }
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

/// A variant takes each part of its base that it says nothing of, whole.
fn inherit(ship: &mut Ship, base: Ship) {
    ship.sprite = ship.sprite.take().or(base.sprite);
    ship.thumbnail = ship.thumbnail.take().or(base.thumbnail);
    ship.swizzle = ship.swizzle.or(base.swizzle);
    ship.display_name = ship.display_name.take().or(base.display_name);
    ship.noun = ship.noun.take().or(base.noun);
    if ship.explosions.is_empty() {
        ship.explosions = base.explosions;
    }
    if ship.final_explosions.is_empty() {
        ship.final_explosions = base.final_explosions;
    }
    if ship.leaks.is_empty() {
        ship.leaks = base.leaks;
    }
    if ship.description.is_empty() {
        ship.description = base.description;
    }
    if ship.hull.attributes.is_blank() {
        ship.hull = base.hull;
    }
    if ship.outfits.is_empty() {
        ship.outfits = base.outfits;
    }
    if ship.bays.is_empty() && !ship.refuses_bays {
        ship.bays = base.bays;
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
fn inherit_hardpoints(ship: &mut Ship, inherited: Vec<Hardpoint>) {
    if ship
        .hardpoints
        .iter()
        .any(|hardpoint| hardpoint.mount.position != DVec2::ZERO)
    {
        return;
    }
    let written = std::mem::replace(&mut ship.hardpoints, inherited);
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

/// Keeps the weapons that hardpoints name, puts the others in the free ones, and then empties each
/// hardpoint that cannot hold what it names. Such a one is not free for another weapon.
fn mount_weapons(ship: &mut Ship, universe: &Universe) -> Vec<(Id<Outfit>, Misfit)> {
    let mut misfits = Vec::new();
    let mut unmounted = ship.outfits.clone();
    let mounting = |id| universe.get(id).and_then(Outfit::mounting);
    for hardpoint in ship.hardpoints.iter_mut().rev() {
        let Some(id) = hardpoint.outfit else { continue };
        match unmounted.get_mut(&id).filter(|count| **count > 0) {
            Some(count) => *count -= 1,
            None => {
                misfits.push((id, Misfit::NotCarried));
                hardpoint.outfit.take_if(|_| mounting(id).is_some());
            }
        }
    }
    let [mut guns, mut turrets] = [WeaponKind::Gun, WeaponKind::Turret].map(|kind| {
        let free = ship
            .hardpoints
            .iter()
            .zip(0..)
            .filter(|(it, _)| it.kind == kind && it.outfit.is_none());
        free.map(|(_, index)| index)
            .collect::<Vec<usize>>()
            .into_iter()
    });
    for (id, count) in unmounted.into_iter().filter(|&(_, count)| count > 0) {
        let free = match mounting(id) {
            Some(WeaponKind::Gun) => &mut guns,
            Some(WeaponKind::Turret) => &mut turrets,
            None if universe.get(id).is_some_and(|it| it.weapon.is_some()) => {
                misfits.push((id, Misfit::Unmountable));
                continue;
            }
            None => continue,
        };
        let left_over = count.saturating_sub(free.len() as u32);
        misfits.extend((left_over > 0).then_some((id, Misfit::NoRoom(left_over))));
        for index in free.take(count as usize) {
            ship.hardpoints[index].outfit = Some(id);
        }
    }
    for Hardpoint { kind, outfit, .. } in &mut ship.hardpoints {
        let Some(id) = outfit.take_if(|&mut id| mounting(id) != Some(*kind)) else {
            continue;
        };
        misfits.extend(
            universe
                .get(id)
                .map(|it| match (&it.weapon, it.mounting()) {
                    (None, _) => (id, Misfit::NotAWeapon),
                    (Some(_), None) => (id, Misfit::Unmountable),
                    (Some(_), Some(_)) => (id, Misfit::WrongMount),
                }),
        );
    }
    misfits
}
