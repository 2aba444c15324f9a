//! Other missions that would be offered in the place of one.

use std::sync::Arc;

use skywright_analysis::{Mission, Venue};
use skywright_schema::Kind;
use skywright_schema::condition::MissionState;
use skywright_script::Host;

use super::demand::Demand;
use super::{Assumption, Hindrance, Setup};
use crate::Contract;
use crate::offers::ranked;

/// Whether an offer is dropped if it is drawn together with another.
pub(super) fn gives_way(own: &Contract, rival: &Contract) -> bool {
    if own.venue == Venue::Job || rival.venue == Venue::Job {
        return false;
    }
    let mut both = vec![own.clone(), rival.clone()];
    both.sort_by(|a, b| a.name.cmp(&b.name));
    match ranked(both).iter().position(|it| it.id == own.id) {
        // A ship makes only one offer.
        Some(place) => place > 0 && own.venue.is_a_ship(),
        None => true,
    }
}

impl Setup {
    /// Whether a mission that has been drawn might as well not have been.
    pub(super) fn is_by_chance(&self, rival: &Contract) -> bool {
        const ROLLS: usize = 200;
        let (terms, mut pilot) = (rival.terms(), self.pilot.clone());
        Demand::against(&terms).holds(&pilot) && (0..ROLLS).any(|_| !pilot.is_offerable(&terms))
    }

    /// Sees to it that a mission is not drawn, while a demand still holds.
    pub(super) fn forestall(
        &mut self,
        name: &Arc<str>,
        demand: &Demand<'_>,
    ) -> Result<(), Hindrance> {
        let (snapshot, stays) = (Arc::clone(&self.pilot.snapshot), || {
            Hindrance::Rival(Arc::clone(name))
        });
        let beat = snapshot.index.story().find(Kind::Mission, name);
        let rival: Mission<'_> = beat.and_then(|it| it.mission()).ok_or_else(stays)?;
        if let Some(most) = rival.most_offers() {
            let mut later = self.clone();
            later.pilot.set(&MissionState::Offered.of(name), most);
            if demand.holds(&later.pilot) {
                later.grant(Assumption::Rival(Arc::clone(name)));
                *self = later;
                return Ok(());
            }
        }
        let both = Demand::All(vec![demand.clone(), Demand::against(&rival)]);
        self.meet(&both).map_err(|_| stays())
    }
}
