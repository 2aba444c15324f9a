//! Drawing up the ships of a mission's `npc`.

use std::sync::Arc;

use skywright_schema::tables::NpcKey;
use skywright_schema::{Statement, read};
use skywright_universe::{Filter, Fleet, Loadout, Planet, System, Trait};

use super::draft::Draft;
use super::party::personality_of;
use crate::scribe::{Scribe, count};
use crate::terms::model_name;
use crate::{Vessel, Whereabouts};

/// One `npc` gets no more ships, whatever its fleets ask for.
const MOST_SHIPS: usize = 1000;

impl Draft<'_> {
    pub(super) fn party(&mut self, out: &mut Scribe, npc: &Statement<'_>) {
        use NpcKey::*;
        let (place, mut ships) = (self.starting_place(npc), Vec::new());
        out.tokens(npc.node.tokens().map(|it| it.text));
        out.under(|out| {
            for (key, line) in read::<NpcKey>(npc.node).filter(|it| it.1.is_complete()) {
                match key {
                    OwnShip | Ship | NamedShip | Fleet | OwnFleet => {
                        match self.ships(key, &line, &place) {
                            Some(drawn) => {
                                ships.extend(drawn.into_iter().take(MOST_SHIPS - ships.len()))
                            }
                            // It is left for the contract to be refused by.
                            None => out.copy(line.node),
                        }
                    }
                    _ => {}
                }
            }
            if let Some(first) = ships.first() {
                self.terms.put("<npc>", &*first.name);
                self.terms
                    .put("<npc model>", model_name(self.pilot, &first.model));
            }
            for (key, line) in read::<NpcKey>(npc.node).filter(|it| it.1.is_complete()) {
                match key {
                    OwnShip | Ship | NamedShip | Fleet | OwnFleet | AtDestination | System
                    | SystemFilter | Planet | CargoSettings | Uuid => {}
                    _ => self.line(out, &line),
                }
            }
            for ship in &mut ships {
                ship.place.clone_from(&place);
                if personality_of(npc.node).is(Trait::Derelict) {
                    (ship.shields, ship.hull) = (0.0, ship.loadout.least_hull() / 2.0);
                }
                ship.write(out, &self.pilot.snapshot);
            }
        });
    }

    fn starting_place(&mut self, npc: &Statement<'_>) -> Whereabouts {
        let (pilot, universe) = (self.pilot, self.pilot.universe());
        let named = |key| {
            npc.children()
                .filter(|it| it.is(key))
                .last()
                .and_then(|it| it.text(0))
        };
        let tests = Vec::from_iter(
            npc.children()
                .filter(|it| it.is(NpcKey::SystemFilter))
                .flat_map(|it| it.node.children()),
        );
        let picked = (!tests.is_empty()).then(|| {
            let places = pilot.matches(
                &Filter::of_lines(tests.into_iter()),
                Some(&pilot.here.system),
            );
            let open = Vec::from_iter(places.systems().filter(|it| {
                universe
                    .find::<System>(it)
                    .is_some_and(|it| !it.1.is_inaccessible)
            }));
            self.dice.pick(&open).copied()
        });
        let destination = self
            .terms
            .destination
            .as_ref()
            .filter(|_| npc.children().any(|it| it.is(NpcKey::AtDestination)));
        let system = named(NpcKey::System)
            .or(picked.flatten())
            .or(destination.and_then(|it| pilot.home_of(it)))
            .unwrap_or(&pilot.here.system);
        let is_there = |name: &&str| {
            universe.find::<Planet>(name).is_some_and(|it| {
                universe
                    .homes(it.0)
                    .iter()
                    .any(|&it| universe.name(it) == system)
            })
        };
        Whereabouts {
            system: system.into(),
            planet: named(NpcKey::Planet).filter(is_there).map(Arc::from),
        }
    }

    /// The ships of one line, unless it names one that is not defined.
    fn ships(
        &mut self,
        key: NpcKey,
        line: &Statement<'_>,
        place: &Whereabouts,
    ) -> Option<Vec<Vessel>> {
        let (pilot, first) = (self.pilot, line.text(0));
        let (fleet, times) = match key {
            NpcKey::OwnShip => {
                let mut ship = Vessel::read(
                    &pilot.snapshot.universe,
                    line.node,
                    uuid::Uuid::nil(),
                    place.clone(),
                );
                ship.id = self.new_id();
                return Some(vec![ship]);
            }
            NpcKey::OwnFleet => (
                Fleet::written_at(pilot.universe(), line.node),
                line.number(0),
            ),
            NpcKey::Fleet => (
                pilot.universe().find::<Fleet>(first?)?.1.clone(),
                line.number(1),
            ),
            _ => return Some(vec![self.ship(first?, line.text(1).or(first)?, place)?]),
        };
        let is_fit = |model| {
            let universe = pilot.universe();
            Loadout::of(universe, model).is_none_or(|it| it.ship.has_only_defined_outfits(universe))
        };
        // An explorer flies no fight and keeps thousands of pilots, so one of each model stands for all.
        let is_explored = pilot.missions.trace.is_some();
        let most = if is_explored { 1 } else { MOST_SHIPS };
        let mut ships = Vec::new();
        for _ in 0..times.map_or(1, count).clamp(1, most as i64) {
            let variant = &self.dice.weigh(&fleet.variants, |it| it.weight)?.ships;
            // The game leaves out a ship with an undefined outfit, so long as another is left.
            let has_fit = variant.iter().any(|it| is_fit(it.0));
            for &(model, number) in variant.iter().filter(|it| !has_fit || is_fit(it.0)) {
                for _ in 0..(number as usize).min(most).min(MOST_SHIPS - ships.len()) {
                    let name = fleet.names.as_ref().and_then(|it| self.phrases.draw(it));
                    let mut ship = self.ship(
                        pilot.universe().name(model),
                        name.as_deref().unwrap_or_default(),
                        place,
                    )?;
                    pilot.fill_hold(&mut ship, &fleet.freight, &mut self.dice);
                    ships.push(ship);
                }
            }
        }
        Some(ships)
    }

    fn ship(&mut self, variant: &str, name: &str, place: &Whereabouts) -> Option<Vessel> {
        let mut ship = Vessel::new(
            &self.pilot.snapshot.universe,
            variant,
            self.new_id(),
            place.clone(),
        )?;
        let name = self.fill(name);
        ship.name =
            crate::wording::expand(&name, &mut self.phrases, |it| self.pilot.about(it)).into();
        Some(ship)
    }

    fn new_id(&mut self) -> uuid::Uuid {
        crate::pilot::draw_id(&mut self.dice)
    }
}
