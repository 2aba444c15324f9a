//! What the events of the sky mean to the pilot's game.

use glam::DVec2;
use skywright_analysis::Venue;
use skywright_campaign::{Hold, Incident, Pilot, Search, Uuid};
use skywright_flight::{Event, Harm, Phase, Salvage, Scan, ShipId, Side};
use skywright_schema::attribute;
use skywright_script::numeral;
use skywright_universe::{Outfit, Trait};

use super::{Allegiance, Remains, Space};

impl Space {
    /// Gives the enemy that the pilot has come aboard, if any.
    pub(super) fn take_note(&mut self, pilot: &mut Pilot) -> Option<Uuid> {
        let mut boarded = None;
        for event in self.sky.events().to_vec() {
            _ = match event {
                Event::Harmed { ship, harm, by } => self.note_harm(ship, harm, by, pilot),
                Event::Exploded { ship } => self.note_explosion(ship, pilot),
                Event::Scanned { ship, by, scan } => self.note_scan(ship, by, scan, pilot),
                Event::Boarded { ship, by } => self
                    .note_boarding(ship, by, pilot)
                    .map(|it| boarded = Some(it)),
                Event::Assisted { ship, by } => self.note_help(ship, by, pilot),
                Event::Collected { by, salvage, count } => {
                    self.note_find(by, &salvage, count, pilot)
                }
                Event::Appeases { ship } => self.dump_cargo(ship, pilot),
                Event::Launched { .. } | Event::Docked { .. } => None,
            };
        }
        boarded
    }

    /// The pilot comes across the ships of missions.
    pub(super) fn meet_parties(&self, pilot: &mut Pilot) {
        let is_near = |id| {
            self.roster
                .key(id)
                .and_then(|it| self.sky.ship(it))
                .is_some_and(|it| it.is_flying() && it.is_targetable())
        };
        let unmet = pilot.parties().flat_map(|party| {
            party
                .ships
                .iter()
                .filter(|it| !party.has_had(it, Incident::Encounter))
        });
        for ship in Vec::from_iter(unmet.map(|it| it.id).filter(|&it| is_near(it))) {
            pilot.witness(ship, Incident::Encounter, true);
        }
    }

    /// Asks a ship to come to the flagship's aid, and gives its answer.
    pub(crate) fn ask_for_help(&mut self, id: Uuid) -> &'static str {
        let (flagship, is_disabled) = (self.flagship, self.flagship().is_disabled());
        let Some(helper) = self.roster.key(id).and_then(|it| self.contact(it)) else {
            return "(There is no answer.)";
        };
        if helper.personality.is(Trait::Surveillance) || helper.crew == 0 {
            return "We cannot leave our post.";
        }
        if !is_disabled
            && helper.levels.fuel
                < self.flagship().lacking_fuel() + helper.body.drives.usual_fuel().unwrap_or(0.0)
        {
            return "We have no fuel to spare.";
        }
        if let Some(ship) = self.sky.ship_mut(helper.key) {
            ship.mind.aid(flagship);
        }
        "Hold still. We are on our way."
    }

    fn note_harm(
        &mut self,
        key: ShipId,
        harm: Harm,
        by: Option<Side>,
        pilot: &mut Pilot,
    ) -> Option<()> {
        let (id, side) = self.contact(key).map(|it| (it.body.id, it.side))?;
        let incident = match harm {
            // Other governments do not go to war over a stray shot.
            Harm::Provoked
                if by != Some(Side::PLAYER)
                    || pilot.is_enemy(&self.contact(key)?.body.government) =>
            {
                return None;
            }
            Harm::Provoked => Incident::Provoke,
            Harm::Disabled => Incident::Disable,
            Harm::Destroyed => Incident::Destroy,
        };
        pilot.witness(
            id,
            incident,
            by == Some(Side::PLAYER) && side != Side::PLAYER,
        );
        Some(())
    }

    fn note_explosion(&mut self, key: ShipId, pilot: &mut Pilot) -> Option<()> {
        let wreck = self.contact(key)?;
        for id in wreck
            .carried()
            .filter_map(|it| self.contact(it))
            .map(|it| it.body.id)
        {
            if let Some(vessel) = pilot.vessel_mut(id) {
                vessel.hull = -1.0;
            }
            pilot.witness(id, Incident::Destroy, false);
        }
        let spilt = pilot.spill(wreck.body.id);
        if key == self.flagship {
            let mut remains = Remains::of(wreck.ship, wreck.body);
            remains.ship.craft.phase = Phase::Down;
            remains.ship.craft.motion.velocity = DVec2::ZERO;
            self.remains = remains;
        }
        self.throw_out(key, &spilt, None, pilot);
        self.roster.strike_off(key, &mut self.sky, pilot);
        Some(())
    }

    fn note_scan(&self, key: ShipId, by: ShipId, scan: Scan, pilot: &mut Pilot) -> Option<()> {
        let (ship, scanner) = (self.contact(key)?, self.contact(by)?);
        let (id, government) = (ship.body.id, &scanner.body.government);
        let (incident, search, part) = match scan {
            Scan::Cargo => (Incident::ScanCargo, Search::Cargo(id), "cargo"),
            Scan::Outfits => (Incident::ScanOutfits, Search::Outfits(id), "outfits"),
        };
        if by == self.flagship {
            let report = scan_report(id, scan, pilot)?;
            pilot.show_notice(format!("{}\n{report}", ship.title(pilot)));
            pilot.witness(id, incident, true);
        } else if ship.body.allegiance == Allegiance::Own {
            if key == self.flagship {
                pilot.tell(format!(
                    "The {} has scanned your {part}.",
                    scanner.title(pilot)
                ));
            }
            if pilot.is_subject_to(government) {
                pilot.submit_to(government, search);
            }
        }
        Some(())
    }

    /// Gives the ship if it is the pilot who has boarded it. Anyone else takes what it can of the cargo.
    fn note_boarding(&mut self, key: ShipId, by: ShipId, pilot: &mut Pilot) -> Option<Uuid> {
        let (victim, thief) = (self.contact(key)?.body.id, self.contact(by)?.body.id);
        pilot.witness(victim, Incident::Board, by == self.flagship);
        if by == self.flagship {
            self.helm.finish_boarding();
            return Some(victim);
        }
        pilot.rob(victim, thief);
        None
    }

    /// The helper hands over the fuel for one jump, if it can spare that.
    fn note_help(&mut self, key: ShipId, by: ShipId, pilot: &mut Pilot) -> Option<()> {
        let (ship, helper) = (self.contact(key)?, self.contact(by)?);
        let spare = helper.levels.fuel - helper.body.drives.usual_fuel().unwrap_or(0.0);
        let (id, fuel) = (
            ship.body.id,
            Some(ship.lacking_fuel())
                .filter(|it| (0.0..=spare).contains(it))
                .unwrap_or(0.0),
        );
        pilot.vessel_mut(id)?.fuel += fuel;
        pilot.vessel_mut(helper.body.id)?.fuel -= fuel;
        if key == self.flagship {
            pilot.tell(format!(
                "The {} has got you under way again.",
                helper.title(pilot)
            ));
        } else if by == self.flagship {
            pilot.tell(format!(
                "You have got the {} under way again.",
                ship.title(pilot)
            ));
            pilot.witness(id, Incident::Assist, true);
            pilot.offer_aboard(id, Venue::Assisting);
            self.helm.finish_boarding();
        }
        let ship = self.sky.ship_mut(key)?;
        ship.personality = ship.personality.with(Trait::Derelict, false);
        Some(())
    }

    fn note_find(
        &self,
        by: ShipId,
        salvage: &Salvage,
        count: i64,
        pilot: &mut Pilot,
    ) -> Option<()> {
        let finder = self.contact(by)?.body;
        let (name, is_outfit) = match salvage {
            Salvage::Goods(name) => (name.to_string(), false),
            Salvage::Outfit(id) => (pilot.universe().name(*id).to_owned(), true),
        };
        let vessel = pilot.vessel_mut(finder.id)?;
        vessel.stow(&name, count, is_outfit);
        let what = if is_outfit {
            format!("{count} × {name}")
        } else {
            format!("{} of {name}", numeral::tons(count))
        };
        let message = format!("Your ship {} has picked up {what}.", vessel.name);
        (finder.allegiance == Allegiance::Own).then(|| pilot.tell(message))
    }

    /// The more it is hurt, the more it throws out.
    fn dump_cargo(&mut self, key: ShipId, pilot: &mut Pilot) -> Option<()> {
        let ship = self.contact(key)?;
        let tons = 11.0 + (1.0 - ship.health()) * ship.model.total(attribute::CARGO_SPACE) / 2.0;
        let (dumped, side) = (pilot.vessel_mut(ship.body.id)?.dump(tons as i64), ship.side);
        if dumped.goods.total() > 0 && pilot.understands(&ship.body.government) {
            pilot.tell(format!(
                "{}: Take the cargo, and let us go!",
                ship.title(pilot)
            ));
        }
        self.throw_out(key, &dumped, Some(side), pilot)
    }

    fn throw_out(
        &mut self,
        key: ShipId,
        things: &Hold,
        dumped_by: Option<Side>,
        pilot: &Pilot,
    ) -> Option<()> {
        let motion = self
            .sky
            .ship(key)
            .filter(|it| it.is_present())?
            .craft
            .motion;
        let goods = things
            .goods
            .iter()
            .map(|(name, tons)| (Salvage::Goods(name.clone()), tons));
        let outfits = things.outfits.iter().filter_map(|(name, count)| {
            Some((
                Salvage::Outfit(pilot.universe().find::<Outfit>(name)?.0),
                count,
            ))
        });
        goods
            .chain(outfits)
            .for_each(|(salvage, count)| self.sky.jettison(salvage, count, motion, dumped_by));
        Some(())
    }
}

fn scan_report(id: Uuid, scan: Scan, pilot: &Pilot) -> Option<String> {
    let (ship, counted) = (pilot.vessel(id)?, |name: &str, count| {
        format!("{count} × {name}")
    });
    let (heading, lines) = match scan {
        _ if ship.total(attribute::INSCRUTABLE) > 0.0 => {
            return Some("Your scanner can make nothing of it.".to_owned());
        }
        Scan::Cargo => {
            let goods = ship
                .hold
                .goods
                .iter()
                .map(|(name, tons)| format!("{} of {name}", numeral::tons(tons)));
            (
                "Cargo",
                Vec::from_iter(goods.chain(ship.hold.outfits.iter().map(|it| counted(it.0, it.1)))),
            )
        }
        Scan::Outfits => (
            "Outfits",
            ship.outfits(pilot.universe())
                .map(|it| counted(it.0, it.1))
                .collect(),
        ),
    };
    Some(format!(
        "{heading}: {}.",
        if lines.is_empty() {
            "none".to_owned()
        } else {
            lines.join(", ")
        }
    ))
}
