//! Searches for contraband, and their sentences.

use skywright_schema::tables::{MissionKey, PenaltyKey};
use skywright_schema::{Kind, attribute};
use skywright_script::numeral;
use skywright_universe::{Filter, Law, Outfit, Sentence};
use uuid::Uuid;

use crate::action::Cue;
use crate::hold::{Hold, mass_of};
use crate::{Contract, Pilot, Prompt, Vessel};

/// What is looked through for contraband.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Search {
    /// All the ships that have landed, with their passengers.
    Landing,
    /// One ship's hold.
    Cargo(Uuid),
    /// One ship's hull and outfits.
    Outfits(Uuid),
}

impl Pilot {
    /// Whether a government's law holds where the pilot is.
    pub fn is_subject_to(&self, government: &str) -> bool {
        let holds_here = |zone| match self.here.planet {
            Some(_) => self.is_on_a_planet_of(&Filter::parse(zone)),
            None => self.is_in_a_system_of(&Filter::parse(zone)),
        };
        self.government(government)
            .is_some_and(|it| it.law.zones.is_empty() || it.law.zones.blocks().any(holds_here))
    }

    /// Lets a government look for contraband, and punish the worst that it finds.
    pub fn submit_to(&mut self, government: &str, search: Search) {
        let Some(law) = self
            .government(government)
            .filter(|_| !self.favors.has_fined(government))
            .map(|it| it.law.clone())
        else {
            return;
        };
        let (sentence, missions) = self.worst_offence(&law, search);
        let title = self.title_of(government).to_owned();
        match sentence {
            Sentence::Fine(..=0) => {}
            Sentence::Fine(sum) => {
                let sum = (sum as f64 * law.severity.unwrap_or(1.0)).round() as i64;
                let mut text = format!(
                    "{title} has found contraband aboard, and fines you {}.",
                    numeral::credits(sum)
                );
                for mission in self
                    .missions
                    .active
                    .iter_mut()
                    .filter(|it| missions.contains(&it.id))
                {
                    let terms = mission.terms();
                    text.extend(
                        terms
                            .last(MissionKey::Illegal)
                            .and_then(|it| it.text(1))
                            .map(|it| format!("\n{it}")),
                    );
                    mission.has_failed |= terms.has(&[MissionKey::Stealth]);
                }
                self.account.fine(sum);
                self.favors.note_fine(government);
                self.prompts.push(Prompt::Notice(text));
            }
            Sentence::Death(conversation) => {
                self.offend(government, PenaltyKey::Atrocity, 1);
                self.is_dead |= search == Search::Landing;
                let last_words = conversation.or(law.death_sentence).filter(|_| self.is_dead);
                if !last_words.is_some_and(|it| self.hold_conversation(&it, Cue::default())) {
                    self.prompts.push(Prompt::Notice(format!(
                        "{title} has found what you carry, and the penalty is death."
                    )));
                }
            }
        }
    }

    /// The search that a landing may bring.
    pub(crate) fn pass_customs(&mut self) {
        const USUAL_SECURITY: f64 = 0.25;
        let (Some(name), Some(planet)) = (self.here.planet.clone(), self.planet()) else {
            return;
        };
        let security = planet
            .security
            .or(planet.is_inhabited().then_some(USUAL_SECURITY));
        let is_spared = self.dominates(&name)
            || self
                .missions
                .active
                .iter()
                .any(|it| it.clears(self, &name) || it.infiltrates(&name));
        let owner = self
            .owner_of(&name)
            .filter(|it| !is_spared && self.is_subject_to(it))
            .map(str::to_owned);
        if let Some(owner) = owner.filter(|_| security.is_some_and(|it| self.dice.happens(it))) {
            self.submit_to(&owner, Search::Landing);
        }
    }

    /// The worst that is found, and the missions whose load that is.
    fn worst_offence(&mut self, law: &Law, search: Search) -> (Sentence, Vec<Uuid>) {
        let (mut dice, universe) = (self.side_dice(), &self.snapshot.universe);
        let judge = |name: &str| {
            universe
                .find::<Outfit>(name)
                .map_or(Sentence::Fine(0), |it| {
                    law.sentence(Kind::Outfit, name, &it.1.attributes)
                })
        };
        let mut offences = vec![(Sentence::Fine(0), Vec::new())];
        let is_searched = |ship: &&Vessel| match search {
            Search::Landing => true,
            Search::Cargo(id) | Search::Outfits(id) => ship.id == id,
        };
        for ship in self.ships_here().filter(is_searched) {
            let clarity = 1.0 / (1.0 + ship.total(attribute::SCAN_INTERFERENCE));
            if search == Search::Landing {
                offences.push(self.smuggling(law, &ship.hold, true));
            }
            if search != Search::Outfits(ship.id) && dice.happens(clarity * self.exposure(ship)) {
                offences.push(self.smuggling(law, &ship.hold, false));
                // What is only carried costs half as much as what is installed.
                offences.extend(ship.hold.outfits.iter().map(|it| match judge(it.0) {
                    Sentence::Fine(sum) => (Sentence::Fine(sum / 2), Vec::new()),
                    death => (death, Vec::new()),
                }));
            }
            if search != Search::Cargo(ship.id)
                && ship.total(attribute::INSCRUTABLE) <= 0.0
                && dice.happens(clarity)
            {
                let hull =
                    law.sentence(Kind::Ship, &ship.model, &ship.loadout.ship.hull.attributes);
                offences.extend(
                    ship.outfits(universe)
                        .map(|it| judge(it.0))
                        .chain([hull])
                        .map(|it| (it, Vec::new())),
                );
            }
        }
        offences
            .into_iter()
            .max()
            .unwrap_or((Sentence::Fine(0), Vec::new()))
    }

    /// What the cargo of missions, or their passengers, come to.
    fn smuggling(&self, law: &Law, hold: &Hold, of_people: bool) -> (Sentence, Vec<Uuid>) {
        let is_aboard = |it: &&Contract| {
            hold.missions.get(&it.id).is_some_and(|load| {
                if of_people {
                    load.people > 0
                } else {
                    it.cargo.is_some()
                }
            })
        };
        let illegal = Vec::from_iter(
            self.missions
                .active
                .iter()
                .filter(is_aboard)
                .filter(|it| it.fine() != 0 && !it.has_failed),
        );
        let sentence = match illegal.iter().any(|it| it.fine() < 0) {
            true if !law.atrocities.ignores_universal => Sentence::Death(None),
            _ if law.illegals.ignores_universal => Sentence::Fine(0),
            _ => Sentence::Fine(illegal.iter().map(|it| it.fine().max(0)).sum()),
        };
        (sentence, illegal.iter().map(|it| it.id).collect())
    }

    /// Multiplies the chance that a scan sees into a hold: 0 if all contraband is hidden.
    fn exposure(&self, ship: &Vessel) -> f64 {
        let (universe, hold) = (&self.snapshot.universe, &ship.hold);
        let outfits = hold.outfits.iter().filter_map(|(name, count)| {
            let attributes = &universe.find::<Outfit>(name)?.1.attributes;
            let is_banned = attributes.get(attribute::ILLEGAL) != 0.0
                || attributes.get(attribute::ATROCITY) > 0.0;
            is_banned.then(|| {
                count as f64
                    * (mass_of(universe, name) + attributes.get(attribute::SCAN_BRIGHTNESS))
                        .max(0.0)
            })
        });
        let missions = self
            .missions
            .active
            .iter()
            .filter(|it| it.fine() != 0)
            .filter_map(|it| Some(hold.missions.get(&it.id)?.tons as f64));
        let contraband: f64 = outfits.chain(missions).sum();
        let (showing, legal) = (
            contraband - ship.total(attribute::SCAN_CONCEALMENT),
            hold.mass(universe) - contraband,
        );
        match (showing > 0.0, legal > 0.0) {
            (false, _) => 0.0,
            (true, false) => 1.0,
            (true, true) => (2.0 * showing / legal).max(1.0),
        }
    }
}
