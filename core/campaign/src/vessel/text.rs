//! A ship as a saved game holds it: written out in full, so that it outlives its model.

use std::sync::Arc;

use skywright_analysis::Index;
use skywright_schema::tables::{HullKey, SaveKey, ShipKey};
use skywright_schema::{Kind, Statement, attribute, read};
use skywright_syntax::{Excerpt, Node};
use skywright_universe::{Loadout, Merged, Outfit, Part, Ship, Universe, WeaponKind};
use skywright_workspace::Snapshot;
use uuid::Uuid;

use super::{Blueprint, Vessel};
use crate::pilot::Whereabouts;
use crate::scribe::{Scribe, count, decimal};

impl Vessel {
    /// A ship that is written out. What its lines leave unsaid is as `id` and `place` have it.
    pub(crate) fn read(universe: &Universe, node: Node<'_>, id: Uuid, place: Whereabouts) -> Self {
        let model = node.token(1).map_or("", |it| it.text).into();
        let blueprint = Blueprint::Own(Excerpt::of(node));
        let mut vessel = Self::fresh(
            id,
            model,
            Loadout::written_at(universe, node),
            place,
            blueprint,
        );
        let mut planet = None;
        for (key, line) in read::<ShipKey>(node) {
            let (text, number) = (
                line.text(0).unwrap_or_default(),
                line.number(0).unwrap_or_default(),
            );
            match key {
                ShipKey::Name => vessel.name = text.into(),
                ShipKey::Uuid => vessel.id = text.parse().unwrap_or(id),
                ShipKey::Cargo => vessel.hold.load(&line),
                ShipKey::Parked => vessel.is_parked = true,
                ShipKey::System => vessel.place = Whereabouts::in_space(text.into()),
                ShipKey::Planet => planet = Some(text.into()),
                ShipKey::Crew => vessel.crew = count(number),
                ShipKey::Fuel => vessel.fuel = number,
                ShipKey::Shields => vessel.shields = number,
                ShipKey::Hull => vessel.hull = number,
                ShipKey::Actions => vessel.record = number as u32,
                _ => {}
            }
        }
        vessel.place.planet = planet.or(vessel.place.planet.take());
        vessel
    }

    pub(crate) fn write(&self, out: &mut Scribe, snapshot: &Snapshot) {
        let universe = &snapshot.universe;
        match &self.blueprint {
            Blueprint::Own(text) => out.tokens(text.node().tokens().map(|it| it.text)),
            Blueprint::Stock(_) => out.put(SaveKey::Ship, &[&self.model]),
        }
        out.under(|out| {
            out.put(ShipKey::Name, &[&self.name]);
            out.put(ShipKey::Uuid, &[&self.id]);
            let lines = match &self.blueprint {
                Blueprint::Own(text) => text.node().children().collect(),
                Blueprint::Stock(variant) => {
                    self.write_stock_hull(out, &snapshot.index, &lineage(universe, variant))
                }
            };
            self.write_fittings(out, universe, &lines);
            self.hold.write(out, ShipKey::Cargo);
            out.put(ShipKey::Crew, &[&self.crew]);
            for (key, level) in [
                (ShipKey::Fuel, decimal(self.fuel)),
                (ShipKey::Shields, decimal(self.shields)),
                (ShipKey::Hull, decimal(self.hull)),
            ] {
                out.put(key, &[&level]);
            }
            out.put(ShipKey::System, &[&self.place.system]);
            out.each(ShipKey::Planet, &self.place.planet);
            out.flag(ShipKey::Parked, self.is_parked);
            out.each(ShipKey::Actions, Some(self.record).filter(|&it| it != 0));
        });
    }

    /// Writes the attributes, and gives the other lines that the ship has or inherits.
    fn write_stock_hull<'a>(
        &self,
        out: &mut Scribe,
        index: &'a Index,
        lineage: &[&str],
    ) -> Vec<Node<'a>> {
        let merged = Vec::from_iter(lineage.iter().map(|it| index.merged(Kind::Ship, it)));
        let mut parts: Vec<&Part<'a, usize>> = Vec::new();
        for ship in &merged {
            let stated = Vec::from_iter(parts.iter().map(|it| family(&it.line)));
            parts.extend(
                ship.parts()
                    .filter(|it| !stated.contains(&family(&it.line))),
            );
        }
        out.open(ShipKey::Attributes, &[], |out| {
            let hulls = parts.iter().filter(|it| it.line.is(ShipKey::Attributes));
            let lines = hulls
                .filter_map(|it| it.block.as_ref())
                .flat_map(Merged::parts);
            lines
                .filter(|it| !it.line.is(HullKey::Attribute))
                .for_each(|it| out.copy(it.line.node));
            let figures = self.loadout.ship.hull.attributes.iter();
            for (name, value) in figures.filter(|it| {
                it.1 != 0.0 && ![attribute::GUN_PORTS, attribute::TURRET_MOUNTS].contains(&it.0)
            }) {
                out.put(HullKey::Attribute, &[&name, &value]);
            }
        });
        let is_wanted = |line: &Statement<'_>| {
            use ShipKey::*;
            ![
                Attributes,
                AddAttributes,
                Outfits,
                Description,
                UnplacedGun,
                UnplacedTurret,
                RemoveBays,
                VariantMapName,
            ]
            .iter()
            .any(|&it| line.is(it))
        };
        parts
            .iter()
            .map(|it| it.line)
            .filter(is_wanted)
            .map(|it| it.node)
            .collect()
    }

    /// Writes what is installed now, among the lines that described the ship.
    fn write_fittings(&self, out: &mut Scribe, universe: &Universe, lines: &[Node<'_>]) {
        use ShipKey::*;
        use skywright_schema::Key as _;
        let is_undefined = |name: &&str| universe.find::<Outfit>(name).is_none();
        let (mut hardpoints, mut outfits) = (
            self.loadout.ship.hardpoints.iter(),
            Vec::from_iter(self.outfits(universe)),
        );
        for &node in lines {
            let line = ShipKey::table().parse(node);
            match line.and_then(|it| Some((it.key()?, it))) {
                // Those of a plugin that is not loaded are back when it is.
                Some((Outfits, line)) => {
                    let listed = line
                        .children()
                        .map(|it| (it.node.first().text, it.number(1).map_or(1, count)));
                    outfits.extend(listed.filter(|it| is_undefined(&it.0)));
                }
                Some((Gun | Turret, line)) => {
                    let Some(hardpoint) = hardpoints.next() else {
                        continue;
                    };
                    let key = if hardpoint.kind == WeaponKind::Gun {
                        Gun
                    } else {
                        Turret
                    };
                    let weapon = hardpoint
                        .outfit
                        .map(|it| universe.name(it))
                        .or(line.text(2).filter(is_undefined));
                    let place = hardpoint.mount.position.to_array().map(|it| it.to_string());
                    out.tokens(
                        [key.spec().words[0], &place[0], &place[1]]
                            .into_iter()
                            .chain(weapon),
                    );
                    out.copy_below(node);
                }
                Some((
                    Name | Uuid | Cargo | Crew | Fuel | Shields | Hull | System | Planet | Parked
                    | Actions,
                    _,
                )) => {}
                _ => out.copy(node),
            }
        }
        outfits.sort_unstable();
        out.tally(Outfits, &[], outfits);
    }
}

/// A variant, and then each ship that it inherits from.
pub(super) fn lineage<'a>(universe: &'a Universe, variant: &'a Arc<str>) -> Vec<&'a str> {
    let mut names = vec![&**variant];
    let base_of = |name: &str| Some(universe.name(universe.find::<Ship>(name)?.1.base?));
    while let Some(base) = base_of(names[names.len() - 1]).filter(|it| !names.contains(it)) {
        names.push(base);
    }
    names
}

/// A variant that has any line of a family takes none of that family from its base.
fn family(line: &Statement<'_>) -> Option<ShipKey> {
    line.key().map(|key| match key {
        ShipKey::Turret => ShipKey::Gun,
        ShipKey::Fighter | ShipKey::Drone | ShipKey::RemoveBays => ShipKey::Bay,
        other => other,
    })
}
