//! Having a ship follow the edits of the definition that it was built from.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use skywright_schema::attribute;
use skywright_universe::{Loadout, Ship, Universe};
use skywright_workspace::Snapshot;

use super::text::lineage;
use super::{Blueprint, Vessel};
use crate::scribe::Scribe;

/// A model or a variant, as it stood in one version of the files.
#[derive(Debug)]
pub(super) struct Pattern {
    pub(super) variant: Arc<str>,
    stock: Loadout,
    /// Of the text of the variant, and of each ship that it inherits from.
    editions: Vec<Option<u64>>,
}

/// The patterns of one version of the files, each worked out once.
struct Patterns<'a> {
    universe: &'a Universe,
    known: BTreeMap<Arc<str>, Option<Arc<Pattern>>>,
}

impl Patterns<'_> {
    fn get(&mut self, variant: &Arc<str>) -> Option<Arc<Pattern>> {
        let universe = self.universe;
        let draw = || {
            let lineage = lineage(universe, variant).into_iter();
            Some(Arc::new(Pattern {
                variant: Arc::clone(variant),
                stock: Loadout::of(universe, universe.find(variant)?.0)?,
                editions: lineage.map(|it| universe.edition::<Ship>(it)).collect(),
            }))
        };
        self.known
            .entry(Arc::clone(variant))
            .or_insert_with(draw)
            .clone()
    }

    /// A ship that is written out names only its model, so its variant is the one most like it.
    fn nearest_to(&mut self, vessel: &Vessel) -> Option<Arc<Pattern>> {
        if let Blueprint::Stock(variant) = &vessel.blueprint {
            return self.get(variant);
        }
        let (universe, own) = (self.universe, &vessel.loadout.ship);
        let model = universe.find::<Ship>(&vessel.model)?.0;
        let variants = universe
            .all::<Ship>()
            .filter(|it| it.1.model == Some(model));
        let picture = |ship: &Ship| ship.sprite.as_ref().map(|it| Arc::clone(&it.name));
        let differences = |these: &Ship, those: &Ship| {
            let outfits = these
                .outfits
                .iter()
                .filter(|it| those.outfits.get(it.0) != Some(it.1));
            let figures = these
                .hull
                .attributes
                .iter()
                .filter(|it| those.hull.attributes.get(it.0) != it.1);
            outfits.count() + figures.count()
        };
        let patterns = variants.filter_map(|it| self.get(&universe.name(it.0).into()));
        patterns
            .filter(|it| picture(&it.stock.ship) == picture(own))
            .min_by_key(|it| {
                (
                    differences(own, &it.stock.ship) + differences(&it.stock.ship, own),
                    it.variant != vessel.model,
                )
            })
    }
}

/// Takes ships from one version of the files to another.
pub(crate) struct Shipwright<'a> {
    files_before: &'a Snapshot,
    before: Patterns<'a>,
    after: Patterns<'a>,
    /// The variants of the ships that have had to stay as they were.
    pub(crate) stale: BTreeSet<Arc<str>>,
}

impl<'a> Shipwright<'a> {
    pub(crate) fn new(before: &'a Snapshot, after: &'a Universe) -> Self {
        let patterns = |universe| Patterns {
            universe,
            known: BTreeMap::new(),
        };
        Self {
            files_before: before,
            before: patterns(&before.universe),
            after: patterns(after),
            stale: BTreeSet::new(),
        }
    }

    /// What the pilot has installed or sold stays so, and so does the ship's share of damage.
    pub(crate) fn reload(&mut self, vessel: &mut Vessel) {
        let universe = self.after.universe;
        vessel.pattern = vessel
            .pattern
            .take()
            .or_else(|| self.before.nearest_to(vessel));
        let old = vessel.pattern.clone();
        let new = old.as_ref().and_then(|it| self.after.get(&it.variant));
        let is_deleted = old.is_some() && new.is_none();
        let edit = old
            .zip(new)
            .filter(|(old, new)| old.editions != new.editions);
        let loadout = match &edit {
            Some((old, new)) => vessel.loadout.following(universe, &old.stock, &new.stock),
            None => vessel.loadout.refitted(universe, &[]),
        };
        let is_broken = !is_whole(&loadout) && is_whole(&vessel.loadout);
        if is_deleted || is_broken {
            self.stale.insert(Arc::clone(vessel.variant()));
            // A saved game must still say what it looks like.
            if let Blueprint::Stock(_) = vessel.blueprint
                && let Some(text) = Scribe::excerpt(|out| vessel.write(out, self.files_before))
            {
                vessel.blueprint = Blueprint::Own(text);
            }
        }
        if is_broken {
            return;
        }
        if let Some((_, new)) = edit {
            (vessel.blueprint, vessel.pattern) =
                (Blueprint::Stock(Arc::clone(&new.variant)), Some(new));
        }
        vessel.rebuild(loadout);
    }
}

/// Whether a ship could exist at all. One whose figures are half typed often could not.
fn is_whole(loadout: &Loadout) -> bool {
    let essentials = [loadout.hull(), loadout.totals.get(attribute::MASS)];
    essentials.iter().all(|it| it.is_finite() && *it > 0.0)
}

impl Vessel {
    fn rebuild(&mut self, loadout: Loadout) {
        let (was_disabled, lacking_crew) = (
            self.hull < self.loadout.least_hull(),
            self.required_crew() - self.crew,
        );
        let capacities = |it: &Loadout| {
            [
                it.shields(),
                it.hull(),
                it.totals.get(attribute::FUEL_CAPACITY),
            ]
        };
        let levels = [&mut self.shields, &mut self.hull, &mut self.fuel].into_iter();
        for ((level, before), after) in levels
            .zip(capacities(&self.loadout))
            .zip(capacities(&loadout))
        {
            let share = Some(*level / before)
                .filter(|it| it.is_finite())
                .unwrap_or(1.0);
            *level = if before == after {
                *level
            } else {
                share * after
            };
        }
        // No edit disables a ship, or revives one.
        match (was_disabled, loadout.least_hull()) {
            (true, least) if self.hull >= least => self.hull = (least - 1.0).max(0.0),
            (false, least) if self.hull < least => self.hull = least.min(loadout.hull()),
            _ => {}
        }
        self.loadout = Arc::new(loadout);
        if lacking_crew <= 0 {
            self.crew = self.crew.max(self.required_crew());
        }
    }
}
