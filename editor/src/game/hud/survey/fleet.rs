//! The readings of the pilot's other ships, and of those that the pilot escorts.

use std::sync::Arc;

use skywright_campaign::system_name;
use skywright_playtest::{Allegiance, Contact};
use skywright_universe::Trait;

use super::super::readings::{Escort, EscortState, Readings};
use super::Survey;
use super::ships::vitals;

impl Survey<'_> {
    pub(super) fn read_escorts(&self, readings: &mut Readings) {
        let is_listed = |it: &Contact<'_>| match it.body.allegiance {
            _ if it.is_destroyed() || it.berth().is_some() => false,
            Allegiance::Own => true,
            _ => it.personality.is(Trait::Escort) && it.mind.home.is_none(),
        };
        let mut ships = Vec::from_iter(self.space.contacts().filter(is_listed));
        ships.sort_by(|a, b| {
            a.is_away
                .cmp(&b.is_away)
                .then(b.model.cost.total_cmp(&a.model.cost))
        });
        let is_jumping = readings.voyage.is_some();
        readings.escorts = Vec::from_iter(ships.into_iter().map(|it| self.escort(it, is_jumping)));
    }

    fn escort(&self, ship: Contact<'_>, is_jumping: bool) -> Escort {
        let (pilot, body) = (self.pilot, ship.body);
        let lacks_fuel = body
            .drives
            .usual_fuel()
            .is_none_or(|it| ship.levels.fuel < it);
        let has_own_way = ship.is_flying() && ship.mind.home.is_none();
        let system = match pilot.knows_name(&body.system) {
            true => system_name(pilot, &body.system),
            false => "unexplored",
        };
        Escort {
            id: body.id,
            name: pilot
                .vessel(body.id)
                .map(|it| it.name.to_string())
                .unwrap_or_default(),
            sprite: Arc::clone(&ship.model.shape.sprite.name),
            elsewhere: ship.is_away.then(|| system.to_owned()),
            state: match () {
                () if ship.is_disabled() => EscortState::Disabled,
                () if ship.is_hostile(pilot) => EscortState::Hostile,
                () if ship.is_away => EscortState::Elsewhere,
                () if is_jumping && has_own_way && lacks_fuel => EscortState::Blocked,
                () => EscortState::Present,
            },
            is_selected: self.space.flagship().target_ship() == Some(ship.key),
            vitals: vitals(&ship),
        }
    }
}
