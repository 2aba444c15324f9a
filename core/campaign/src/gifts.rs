//! The ships and outfits that an action gives or takes.

use std::sync::Arc;

use skywright_schema::attribute;
use skywright_script::ShipGift;
use skywright_universe::Outfit;
use uuid::Uuid;

use crate::fleet::MOST_SHIPS;
use crate::ledger::Ware;
use crate::terms::model_name;
use crate::{Pilot, Vessel};

impl Pilot {
    /// The ships that an action would take, which may be fewer than it asks for.
    pub(crate) fn ships_to_take(&self, gift: &ShipGift) -> Vec<Uuid> {
        let universe = &self.snapshot.universe;
        let Some(pattern) = Vessel::new(universe, &gift.model, Uuid::nil(), self.here.clone())
        else {
            return Vec::new();
        };
        let fits = |ship: &&Vessel| {
            let is_at_hand =
                ship.place.system == self.here.system && !ship.is_parked && !ship.is_disabled();
            ship.model == pattern.model
                && (is_at_hand || gift.is_unconstrained)
                && gift
                    .id
                    .as_ref()
                    .is_none_or(|id| self.past.gifts.get(id) == Some(&ship.id))
                && gift.name.as_ref().is_none_or(|name| ship.name == *name)
                && (!gift.needs_outfits
                    || pattern
                        .outfits(universe)
                        .all(|(name, count)| ship.installed(universe, name) >= count))
        };
        self.fleet
            .iter()
            .filter(fits)
            .map(|it| it.id)
            .take(gift.count.unsigned_abs() as usize)
            .collect()
    }

    pub(crate) fn give_ships(&mut self, gift: &ShipGift) {
        let (snapshot, before) = (Arc::clone(&self.snapshot), self.fleet.len());
        let universe = &snapshot.universe;
        for _ in 0..gift.count.min(MOST_SHIPS as i64) {
            let ship = self.commission(&gift.model, gift.name.as_deref());
            self.past_mut().gifts.extend(gift.id.clone().zip(ship));
        }
        let pattern = Vessel::new(universe, &gift.model, Uuid::nil(), self.here.clone());
        let taken = if gift.count < 0 {
            self.ships_to_take(gift)
        } else {
            Vec::new()
        };
        for id in taken {
            let Some((ship, pattern)) = self.decommission(id).zip(pattern.as_ref()) else {
                continue;
            };
            self.sell_ware(Ware::Ship(Arc::clone(&ship.model)), 1);
            for (name, count) in ship.outfits(universe) {
                self.sell_ware(Ware::Outfit(name.into()), count);
                if gift.leaves_extras && pattern.installed(universe, name) == 0 {
                    self.stock.add(name, count);
                }
            }
        }
        let model = model_name(self, &gift.model);
        match self.fleet.len() as i64 - before as i64 {
            0 => {}
            count @ 1.. => self.tell(format!("Your fleet gains {count} × {model}.")),
            count => self.tell(format!("Your fleet loses {} × {model}.", -count)),
        }
    }

    /// Outfits are installed if they fit, and are taken from the hold first. Gives how many did not fit.
    pub(crate) fn give_outfit(&mut self, name: &str, count: i64) -> i64 {
        let snapshot = Arc::clone(&self.snapshot);
        let universe = &snapshot.universe;
        let Some((_, outfit)) = universe.find::<Outfit>(name) else {
            return 0;
        };
        if outfit.attributes.get(attribute::MAP) > 0.0 {
            self.chart_around(outfit.attributes.get(attribute::MAP));
            self.tell("Your map now shows the systems around.");
            return 0;
        }
        let left = count + self.cargo_mut().outfits.take(name, count.saturating_neg());
        let left = (left
            - self
                .flagship_mut()
                .map_or(0, |it| it.install(universe, name, left)))
        .max(0);
        self.cargo_mut()
            .outfits
            .add(name, crate::scribe::count(left as f64));
        let (verb, title) = (
            if count > 0 { "gain" } else { "lose" },
            outfit.display_name.as_deref().unwrap_or(name),
        );
        self.tell(format!("You {verb} {} × {title}.", count.unsigned_abs()));
        left
    }
}
