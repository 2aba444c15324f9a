//! Bringing a pilot to where a mission is offered.

use std::sync::Arc;

use skywright_analysis::story::{Beat, Moment};
use skywright_analysis::{Mission, Venue};
use skywright_schema::Kind;
use skywright_script::is_chance;
use skywright_universe::{Planet, Service};
use uuid::Uuid;

use super::demand::Demand;
use super::remedy::Family;
use super::rivals::gives_way;
use super::{Assumption, Hindrance, Setup, ShortcutError};
use crate::contract::{draw_up, is_sound_mission};
use crate::{Contract, Pilot, Whereabouts};

/// Enough for two rolls that each succeed once in a hundred.
const MOST_ROLLS: usize = 50_000;

/// A mission that has been drawn for the pilot, and waits to be shown.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Offer {
    /// Its id.
    pub mission: Uuid,
    /// Where it is made.
    pub venue: Venue,
    /// The ship that makes it, if one does.
    pub host: Option<Uuid>,
    is_forced: bool,
}

impl Pilot {
    /// Shows an offer that a [`Setup`] has led to, ahead of any others. A job is on its board already.
    pub fn present_first(&mut self, offer: Offer) {
        if offer.venue == Venue::Job {
            return;
        }
        let is_other = |it: &mut Contract| it.id != offer.mission;
        let others = Vec::from_iter(self.missions.offers.extract_if(.., is_other));
        // On a planet, the game rolls again in each frame until the offer is made.
        match offer.is_forced {
            true => self.present(offer.mission),
            false => _ = (0..MOST_ROLLS).any(|_| self.make_offer(offer.venue)),
        }
        self.missions.offers.extend(others);
    }
}

impl Setup {
    /// Makes the pilot one for whom the rules draw a mission, at a place where they do. If no such pilot
    /// is found, the offer is forced, and the last assumption says why.
    pub fn approach(&mut self, name: &str) -> Result<Offer, ShortcutError> {
        let snapshot = Arc::clone(&self.pilot.snapshot);
        let beat = snapshot.index.story().find(Kind::Mission, name);
        let (beat, mission) = (beat.and_then(|it| Some((it, it.mission()?))))
            .ok_or_else(|| self.unknown(Kind::Mission, name))?;
        let refusal = |hindrance| ShortcutError::NoOffer(name.to_owned(), hindrance);
        if !is_sound_mission(&snapshot.index, &mission) {
            return Err(refusal(Hindrance::Undefined));
        }
        let mut direct = self.clone();
        self.play_up_to(beat);
        let has_played = self.assumptions.len() > direct.assumptions.len();
        let outcome = self.seek(beat, &mission).or_else(|hindrance| {
            // The way that was played may have closed a door that assumptions alone leave open.
            let offer = has_played.then(|| direct.seek(beat, &mission).ok());
            offer.flatten().inspect(|_| *self = direct).ok_or(hindrance)
        });
        outcome.or_else(|hindrance| self.force(&mission, hindrance).map_err(refusal))
    }

    /// On failure, the pilot is left as near to the offer as it came.
    fn seek(&mut self, beat: Beat<'_>, mission: &Mission<'_>) -> Result<Offer, Hindrance> {
        let universe = self.pilot.universe().clone();
        let demand = Demand::of_mission(mission, &universe);
        // Events and the date can change the map, so they come before the choice of a place.
        let is_local = |it: &str| matches!(Family::of(it), Family::Site | Family::Arrival);
        _ = self.meet(&demand.without(&|leaf| leaf.reads(is_local)));
        let mut first_failure = None;
        for site in self.sites(mission, &demand)? {
            let mut there = self.clone();
            let outcome = there.settle_at(site, mission, &demand);
            let outcome = match beat.bar(Moment::Offer) {
                Some(_) => Err(Hindrance::PutAside),
                None => outcome.and_then(|()| there.draw(mission, &demand)),
            };
            match outcome {
                Ok(offer) => {
                    *self = there;
                    return Ok(offer);
                }
                Err(hindrance) => _ = first_failure.get_or_insert((hindrance, there)),
            }
        }
        let (hindrance, there) = first_failure.ok_or(Hindrance::NoSource)?;
        *self = there;
        Err(hindrance)
    }

    fn settle_at(
        &mut self,
        site: Whereabouts,
        mission: &Mission<'_>,
        demand: &Demand<'_>,
    ) -> Result<(), Hindrance> {
        let (venue, universe) = (mission.venue(), self.pilot.universe().clone());
        let planet = site
            .planet
            .as_ref()
            .and_then(|it| universe.find::<Planet>(it));
        let mut parts = vec![demand.clone()];
        parts.extend(planet.map(|it| Demand::of_planet(it.1, venue)));
        let demand = Demand::All(parts);
        self.go_to(site);
        let host = venue.is_a_ship().then(|| self.meet_host(mission));
        let outcome = self.meet(&demand);
        self.win_welcome(Some(mission), &demand);
        self.pilot.stock_shops();
        self.hush();
        host.transpose()?;
        outcome?;
        let is_open = match venue {
            Venue::Spaceport => self.pilot.has_service(Service::Missions),
            Venue::Job | Venue::JobBoard => self.pilot.has_service(Service::Jobs),
            Venue::Shipyard => self.pilot.has_shipyard(),
            Venue::Outfitter => self.pilot.has_outfitter(),
            _ => true,
        };
        is_open.then_some(()).ok_or(Hindrance::Shut)
    }

    /// Draws all that this place offers, until the mission is among what is left after the ranking.
    fn draw(&mut self, mission: &Mission<'_>, demand: &Demand<'_>) -> Result<Offer, Hindrance> {
        /// To be rid of some rivals may call up others.
        const MOST_ROUNDS: usize = 12;
        let venue = mission.venue();
        let has_board = self.pilot.has_service(Service::Jobs);
        let is_drawn = |other: Venue| match venue.is_in_space() {
            true => other == venue,
            false => !other.is_in_space() && (has_board || other != Venue::Job),
        };
        let mut hindrance = Hindrance::Odds;
        for _ in 0..MOST_ROUNDS {
            let own = self.draw_own(mission, demand)?;
            let others = self.pilot.draw_missions(is_drawn).into_iter();
            let (rivals, mut drawn): (Vec<_>, Vec<_>) = others
                .filter(|it| it.name != own.name)
                .partition(|it| gives_way(&own, it));
            let (unlucky, sure): (Vec<_>, Vec<_>) =
                rivals.into_iter().partition(|it| self.is_by_chance(it));
            for rival in &sure {
                self.forestall(&rival.name, demand)?;
                hindrance = Hindrance::Rival(Arc::clone(&rival.name));
            }
            if !sure.is_empty() {
                continue;
            }
            let offer = self.offer_of(&own);
            drawn.push(own);
            drawn.sort_by(|a, b| a.name.cmp(&b.name));
            self.pilot.post(drawn, is_drawn);
            if self.pilot.mission(offer.mission).is_none() {
                continue;
            }
            if demand.reads(is_chance) {
                self.grant(Assumption::Luck);
            }
            if !unlucky.is_empty() {
                let names = unlucky.into_iter().map(|it| it.name).collect();
                self.grant(Assumption::UnluckyRivals(names));
            }
            self.put_first(offer);
            self.hush();
            return Ok(offer);
        }
        Err(hindrance)
    }

    /// Rolls until the mission is drawn, with a load that fits.
    fn draw_own(
        &mut self,
        mission: &Mission<'_>,
        demand: &Demand<'_>,
    ) -> Result<Contract, Hindrance> {
        const MOST_DRAFTS: usize = 200;
        let pilot = &mut self.pilot;
        if !pilot.can_route(mission, &pilot.here) {
            return Err(Hindrance::NoRoute);
        }
        let rolls = if demand.reads(is_chance) {
            MOST_ROLLS
        } else {
            1
        };
        for _ in 0..MOST_DRAFTS {
            // The tests alone are quick, so they find the roll that the whole draw then begins with.
            let lucky = (0..rolls).find_map(|_| {
                pilot.dice = pilot.side_dice();
                let dice = pilot.dice.clone();
                pilot.is_offerable(mission).then_some(dice)
            });
            pilot.dice = lucky.ok_or(Hindrance::Odds)?;
            if let Some(draft) = pilot
                .draw_if_offered(mission)
                .filter(|it| pilot.can_accept(it))
            {
                return Ok(draft);
            }
        }
        Err(Hindrance::Odds)
    }

    fn put_first(&mut self, offer: Offer) {
        let offers = &mut self.pilot.missions.offers;
        offers.retain(|it| !it.venue.is_a_ship() || it.id == offer.mission);
        let Some(place) = offers.iter().position(|it| it.id == offer.mission) else {
            return;
        };
        let is_sooner = |(index, other): &(usize, &Contract)| match other.venue == offer.venue {
            true => *index < place,
            false => matches!(other.venue, Venue::Landing | Venue::Transition),
        };
        if let count @ 1.. = offers.iter().enumerate().filter(is_sooner).count() {
            self.grant(Assumption::First(count));
        }
    }

    fn force(&mut self, mission: &Mission<'_>, hindrance: Hindrance) -> Result<Offer, Hindrance> {
        let is_placed = self.pilot.here.planet.is_none() == mission.venue().is_in_space();
        if !is_placed || matches!(hindrance, Hindrance::NoSource | Hindrance::NoRoute) {
            return Err(hindrance);
        }
        let Some(contract) = draw_up(&mut self.pilot, mission) else {
            return Err(hindrance);
        };
        let (offer, missions) = (self.offer_of(&contract), &mut self.pilot.missions);
        missions.jobs.retain(|it| it.name != contract.name);
        missions.offers.retain(|it| it.name != contract.name);
        match contract.venue {
            Venue::Job => missions.jobs.insert(0, contract),
            _ => missions.offers.push(contract),
        }
        self.grant(Assumption::Forced(hindrance));
        Ok(Offer {
            is_forced: true,
            ..offer
        })
    }

    fn offer_of(&self, contract: &Contract) -> Offer {
        let host = self.pilot.missions.host;
        Offer {
            mission: contract.id,
            venue: contract.venue,
            host: host.filter(|&it| contract.venue.is_a_ship() && self.pilot.vessel(it).is_some()),
            is_forced: false,
        }
    }
}
