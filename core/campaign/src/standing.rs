//! How the pilot stands with governments: reputation, leave to land, and the law.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use skywright_schema::tables::{MissionKey, PenaltyKey};
use skywright_schema::{Kind, attribute};
use skywright_script::numeral;
use skywright_universe::{Filter, Government, Law, Outfit, Penalty, Planet, Reaction, Sentence};
use uuid::Uuid;

use crate::action::Cue;
use crate::hold::{Hold, mass_of};
use crate::{Contract, Pilot, Prompt, Vessel};

pub(crate) const TRIBUTE_PREFIX: &str = "tribute: ";

/// What holds only until the day ends.
#[derive(Clone, Debug, Default)]
pub(crate) struct Favors {
    /// The planets that let the pilot land, and whether they do business too.
    pub(crate) clearances: BTreeMap<Arc<str>, bool>,
    /// The governments that have had their fine.
    fined: BTreeSet<Arc<str>>,
    /// Those that have been provoked, or else bribed, whatever they think of the pilot.
    moods: BTreeMap<Arc<str>, bool>,
}

impl Favors {
    pub(crate) fn appease(&mut self, government: &str) {
        self.moods.insert(government.into(), false);
        self.fined.insert(government.into());
    }

    pub(crate) fn provoke(&mut self, government: &str) {
        self.moods.insert(government.into(), true);
    }

    pub(crate) fn has_provoked(&self, government: &str) -> bool {
        self.moods.get(government) == Some(&true)
    }
}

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
    /// What a government thinks of the pilot.
    pub fn reputation(&self, government: &str) -> f64 {
        // No event changes what it thought at first.
        let first = || {
            let written = self.snapshot.universe.find::<Government>(government);
            let first = written.map_or(0.0, |it| it.1.first_reputation);
            self.government(government)
                .map_or(first, |it| it.bounded_reputation(first))
        };
        self.reputations
            .get(government)
            .copied()
            .unwrap_or_else(first)
    }

    /// Whether its ships would attack the pilot.
    pub fn is_enemy(&self, government: &str) -> bool {
        let mood = self.favors.moods.get(government).copied();
        government != Self::GOVERNMENT && mood.unwrap_or_else(|| self.reputation(government) < 0.0)
    }

    /// Whether the ships of two governments fight each other. Either may be the pilot's.
    pub fn are_enemies(&self, a: &str, b: &str) -> bool {
        let hates = |one, other| {
            self.government(one)
                .is_some_and(|it| it.attitude_toward(other) < 0.0)
        };
        match (a, b) {
            (Self::GOVERNMENT, other) | (other, Self::GOVERNMENT) => self.is_enemy(other),
            _ => a != b && (hates(a, b) || hates(b, a)),
        }
    }

    /// Whether the pilot knows of a planet as a place to land, and a ship has what it takes to.
    pub fn can_reach(&self, ship: &Vessel, planet: &Planet) -> bool {
        planet.requirements().all(|it| ship.total(it) != 0.0) && self.allows(&planet.to_know)
    }

    /// Whether a planet lets the pilot land today.
    pub fn may_land(&self, name: &str) -> bool {
        let Some((_, planet)) = self.universe().find::<Planet>(name) else {
            return false;
        };
        let is_cleared = self.favors.clearances.contains_key(name) || self.dominates(name);
        let wants_bribe = !planet.port.to_bribe.is_empty() && self.allows(&planet.port.to_bribe);
        (is_cleared || self.can_land(name) && !wants_bribe) && self.allows(&planet.to_land)
    }

    /// Calls a planet, and gives its answer. One that a mission has arranged for lets the pilot land.
    pub fn hail(&mut self, planet: &str) -> String {
        let cleared = self
            .missions
            .active
            .iter()
            .find(|it| it.clears(self, planet) && !self.may_land(planet));
        if let Some((message, is_full)) = cleared.map(Contract::clearance) {
            self.favors.clearances.insert(planet.into(), is_full);
            return message
                .unwrap_or_else(|| "We have been expecting you. You may land.".to_owned());
        }
        match self.may_land(planet) {
            true => "You may land whenever you are ready.".to_owned(),
            false => "You have no leave to land here.".to_owned(),
        }
    }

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
            .filter(|_| !self.favors.fined.contains(government))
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
                self.favors.fined.insert(government.into());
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

    /// Has every government take a deed against one of them as its liking for that one says.
    pub(crate) fn offend(&mut self, victim: &str, deed: PenaltyKey, crew: i64) {
        /// Those that care less than this take no notice.
        const LEAST_CONCERN: f64 = 0.05;
        let (universe, unknown) = (self.universe().clone(), Government::default());
        let wronged = (
            victim,
            universe
                .find::<Government>(victim)
                .map_or(&unknown, |it| it.1),
        );
        for (id, government) in universe.all::<Government>() {
            let name = universe.name(id);
            let concern = if name == victim {
                1.0
            } else {
                government.attitude_toward(victim)
            };
            let Penalty { cost, reaction } = government.penalty_for(deed, wronged);
            if reaction == Reaction::Provoke && concern > 0.0 && cost >= 0.0 {
                self.favors.moods.insert(name.into(), true);
            }
            if concern.abs() >= LEAST_CONCERN && crew != 0 {
                let is_atrocity =
                    reaction == Reaction::Atrocity && concern > 0.0 && cost >= LEAST_CONCERN;
                let ceiling = if is_atrocity { 0.0 } else { f64::MAX };
                self.set_reputation(
                    name,
                    self.reputation(name).min(ceiling) - crew as f64 * concern * cost,
                );
            }
        }
    }

    /// Sets how a government thinks of the pilot, within the bounds that it has.
    pub fn set_reputation(&mut self, government: &str, wanted: f64) {
        let bounded = self
            .government(government)
            .map_or(wanted, |it| it.bounded_reputation(wanted));
        self.reputations.insert(government.into(), bounded);
    }

    pub(crate) fn is_welcome_on(&self, name: &str) -> bool {
        let by_reputation = || {
            let least = self
                .universe()
                .find::<Planet>(name)
                .and_then(|it| it.1.required_reputation);
            self.owner_of(name).map_or(0.0, |it| self.reputation(it)) >= least.unwrap_or(0.0)
        };
        self.dominates(name)
            || self
                .favors
                .clearances
                .get(name)
                .copied()
                .unwrap_or_else(by_reputation)
    }

    /// Forgets yesterday's favours, and takes up those that missions bring without the asking.
    pub(crate) fn renew_favors(&mut self) {
        self.favors = Favors::default();
        for mission in self
            .missions
            .active
            .iter()
            .filter(|it| it.terms().has(&[MissionKey::Clearance]))
        {
            if let (None, is_full) = mission.clearance() {
                let stops = mission.stopovers_left();
                self.favors.clearances.extend(
                    stops
                        .chain([&mission.destination])
                        .map(|it| (Arc::clone(it), is_full)),
                );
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

    /// Whether a planet pays the pilot tribute.
    pub fn dominates(&self, planet: &str) -> bool {
        self.value(&[TRIBUTE_PREFIX, planet].concat()) > Some(0)
    }

    pub(crate) fn government(&self, name: &str) -> Option<&Government> {
        self.universe().find::<Government>(name).map(|it| it.1)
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
