//! Hails, bribes, and demands for tribute.

use std::sync::Arc;

use skywright_schema::attribute;
use skywright_schema::tables::{GovernmentKey, PenaltyKey, TributeHailKey};
use skywright_script::{Host, Phrase, numeral};
use skywright_universe::{Fleet, Id, Person, Planet, Venality};
use uuid::Uuid;

use crate::Pilot;
use crate::fate::COMBAT_RATING;
use crate::standing::TRIBUTE_PREFIX;

/// Whom the pilot speaks with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Callee {
    /// A ship.
    Ship(Uuid),
    /// A planet.
    Planet(Arc<str>),
}

/// How the fight with a planet's defenders stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Siege {
    /// There is none.
    None,
    /// Some can still fight, or have yet to take off.
    Undecided,
    /// All are beaten.
    Won,
}

impl Pilot {
    /// The government that answers.
    pub fn government_behind(&self, callee: &Callee) -> &str {
        match callee {
            Callee::Ship(id) => self.government_of(*id),
            Callee::Planet(name) => self.owner_of(name).unwrap_or_default(),
        }
    }

    /// The name that players know a government by.
    pub fn title_of<'a>(&'a self, government: &'a str) -> &'a str {
        self.government(government)
            .and_then(|it| it.display_name.as_deref())
            .unwrap_or(government)
    }

    /// Whether the pilot knows a government's language.
    pub fn understands(&self, government: &str) -> bool {
        let language = self
            .government(government)
            .and_then(|it| it.language.as_ref());
        language.is_none_or(|it| self.value(&format!("language: {it}")) != Some(0))
    }

    /// Whether its ships speak to the pilot unasked.
    pub fn is_hailed_by(&self, government: &str) -> bool {
        self.understands(government)
            || self
                .government(government)
                .is_some_and(|it| it.sends_untranslated_hails)
    }

    /// Something that a ship says, if it has anything to.
    pub fn words_of(&mut self, id: Uuid) -> Option<String> {
        let (government, is_disabled) = (
            self.government_of(id).to_owned(),
            self.vessel(id)?.is_disabled(),
        );
        let person = self
            .traffic
            .strangers
            .get(&id)
            .and_then(|it| self.universe().find::<Person>(&it.person.as_ref()?.0));
        let sayings = person.map(|it| &it.1.sayings).filter(|it| !it.is_empty());
        let text = match sayings.map(|it| Phrase::parse(it.iter().map(|it| it.node()))) {
            Some(phrase) => self.phrases().draw_from(&phrase),
            None => match (self.is_enemy(&government), is_disabled) {
                (false, false) => self.say(&government, GovernmentKey::FriendlyHail, None)?,
                (true, false) => self.say(&government, GovernmentKey::HostileHail, None)?,
                (false, true) => self.say(
                    &government,
                    GovernmentKey::FriendlyDisabledHail,
                    Some("friendly disabled"),
                )?,
                (true, true) => self.say(
                    &government,
                    GovernmentKey::HostileDisabledHail,
                    Some("hostile disabled"),
                )?,
            },
        };
        let name = self.vessel(id)?.name.to_string();
        Some(self.worded(&text.replace("<npc>", &name), None)).filter(|it| !it.is_empty())
    }

    /// What it would take to be left alone, or to be let down, if there is need and it can be had.
    pub fn bribe_for(&self, callee: &Callee) -> Option<i64> {
        let government = self.government_behind(callee);
        let (Venality { scale, threshold }, usual) = match callee {
            Callee::Ship(id) => {
                self.vessel(*id)
                    .filter(|it| !it.is_disabled() && self.is_enemy(government))?;
                (self.government(government)?.venality, 0.0)
            }
            Callee::Planet(name) => {
                let (_, planet) = self
                    .universe()
                    .find::<Planet>(name)
                    .filter(|it| !self.may_land(name) && self.allows(&it.1.to_land))?;
                (planet.venality, 0.01)
            }
        };
        let is_hopeless = threshold.is_some_and(|it| it != 0.0 && self.reputation(government) < it);
        let scale = Some(scale.unwrap_or(usual)).filter(|&it| it > 0.0 && !is_hopeless)?;
        let value: f64 = self.fleet.iter().map(|it| it.total(attribute::COST)).sum();
        Some(((value.sqrt() * scale) as i64).max(1).saturating_mul(1000))
    }

    /// Offers that sum, and gives the answer.
    pub fn bribe(&mut self, callee: &Callee) -> String {
        use GovernmentKey::*;
        let (government, sum) = (
            self.government_behind(callee).to_owned(),
            self.bribe_for(callee),
        );
        let [taken, refused] = match callee {
            Callee::Ship(_) => [ShipBribeAcceptanceHail, ShipBribeRejectionHail],
            Callee::Planet(_) => [PlanetBribeAcceptanceHail, PlanetBribeRejectionHail],
        };
        let Some(sum) = sum else {
            return self
                .say(&government, refused, None)
                .unwrap_or_else(|| "Keep your credits.".to_owned());
        };
        if sum > self.account.credits {
            return format!("You do not have {}.", numeral::credits(sum));
        }
        self.account.add(-sum);
        match callee {
            Callee::Ship(_) => self.favors.appease(&government),
            Callee::Planet(name) => _ = self.favors.clearances.insert(Arc::clone(name), true),
        }
        self.say(&government, taken, None)
            .unwrap_or_else(|| "That will do nicely.".to_owned())
    }

    /// Demands tribute. Gives the answer, and the fleets that are to take off against the pilot.
    pub fn demand_tribute(&mut self, name: &str, siege: Siege) -> (String, Vec<Id<Fleet>>) {
        use TributeHailKey::*;
        const USUAL_THRESHOLD: f64 = 4000.0;
        const MOST_FLEETS: usize = 1000;
        let (universe, owner) = (
            self.universe().clone(),
            self.owner_of(name).unwrap_or_default().to_owned(),
        );
        let planet = universe
            .find::<Planet>(name)
            .map(|it| it.1.clone())
            .unwrap_or_default();
        let (tribute, mut fleets) = (&planet.tribute, Vec::new());
        let (occasion, usual) = match siege {
            _ if self.dominates(name) => (AlreadyPaying, "You have all that we can give already."),
            _ if tribute.credits <= 0.0 || tribute.fleets.is_empty() => {
                (Undefined, "That is a poor joke, Captain.")
            }
            _ if (self.get(COMBAT_RATING) as f64)
                < tribute.threshold.unwrap_or(USUAL_THRESHOLD) =>
            {
                (Unworthy, "We have never heard of you.")
            }
            Siege::Undecided => (FleetUndefeated, "We still have ships to fight with."),
            Siege::None => {
                fleets.extend(
                    tribute
                        .fleets
                        .iter()
                        .flat_map(|&(id, count)| std::iter::repeat_n(id, count as usize))
                        .take(MOST_FLEETS),
                );
                let defenders = tribute
                    .fleets
                    .iter()
                    .filter_map(|it| universe.get(it.0)?.government);
                defenders.for_each(|it| self.offend(universe.name(it), PenaltyKey::Provoke, 0));
                self.offend(&owner, PenaltyKey::Atrocity, 1);
                (FleetLaunching, "Our fleet is on its way up to answer you.")
            }
            Siege::Won => {
                self.set(&[TRIBUTE_PREFIX, name].concat(), tribute.credits as i64);
                (Surrendered, "Enough. You shall have <credits> each day.")
            }
        };
        let phrase = planet
            .tribute_hails
            .get(occasion)
            .or(self
                .government(&owner)
                .and_then(|it| it.tribute_hails.get(occasion)))
            .cloned();
        let text = phrase
            .and_then(|it| self.phrases().draw(&it))
            .unwrap_or(usual.to_owned());
        (
            self.worded(
                &text.replace("<credits>", &numeral::credits(tribute.credits as i64)),
                None,
            ),
            fleets,
        )
    }

    /// Lets a planet stop paying tribute.
    pub fn relinquish(&mut self, planet: &str) {
        self.set(&[TRIBUTE_PREFIX, planet].concat(), 0);
    }

    /// Draws from a government's phrase for an occasion, or else from the usual one.
    fn say(
        &mut self,
        government: &str,
        occasion: GovernmentKey,
        usual: Option<&str>,
    ) -> Option<String> {
        let phrase = self
            .government(government)
            .and_then(|it| it.hail(occasion))
            .cloned();
        let name = phrase.as_deref().or(usual)?;
        self.phrases().draw(name)
    }
}
