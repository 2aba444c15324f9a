//! Aboard another ship: its missions, its plunder, and the fight for it.

use std::sync::Arc;

use skywright_analysis::Venue;
use skywright_schema::attribute;
use skywright_schema::tables::{BoardingKey, MissionKey};
use skywright_universe::{Outfit, Universe};
use uuid::Uuid;

use crate::hold::{attribute_of, mass_of};
use crate::{Hold, Incident, Pilot, Vessel};

/// Something that can be taken from a ship.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Loot {
    /// The commodity or the outfit.
    pub name: Arc<str>,
    /// Which of the two it is.
    pub is_outfit: bool,
    /// How many there are.
    pub count: i64,
    /// What each would sell for.
    pub value: i64,
    /// The tons of each.
    pub mass: f64,
}

/// How a fight for a ship stands.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Odds {
    /// The pilot's crew, and the other.
    pub crews: [i64; 2],
    /// The power of each in attack.
    pub attack: [f64; 2],
    /// That in defence.
    pub defense: [f64; 2],
    /// The chance that the pilot wins by attacking to the end.
    pub capture: f64,
    /// The chance that the pilot outlasts an enemy who does.
    pub survival: f64,
}

/// Why a ship cannot be taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CaptureRefusal {
    /// Its definition says so.
    #[error("This ship cannot be captured.")]
    Uncapturable,
    /// The pilot is alone.
    #[error("You have no crew to spare for it.")]
    NoCrew,
}

/// The power of a crew, for each number of them that may be left.
struct Powers(Vec<f64>);

impl Powers {
    /// The best weapons are the last to be dropped.
    fn of(ship: &Vessel, bare: f64, weapon: &str, universe: &Universe) -> Self {
        /// A larger crew fights as this many, so that the odds stay quick to work out.
        const LARGEST_CREW: usize = 3000;
        let bonuses = ship
            .loadout
            .parts(universe)
            .skip(1)
            .map(|(it, count)| (it.attributes.get(weapon), count));
        let mut bonuses = Vec::from_iter(bonuses.filter(|it| it.0 > 0.0));
        bonuses.sort_by(|a, b| b.0.total_cmp(&a.0));
        let each = bonuses
            .into_iter()
            .flat_map(|it| std::iter::repeat_n(it.0, it.1 as usize))
            .chain(std::iter::repeat(0.0));
        let sums = each
            .take((ship.crew.max(0) as usize).min(LARGEST_CREW))
            .scan(0.0, |sum, it| {
                *sum += bare + it;
                Some(*sum)
            });
        Self(std::iter::once(0.0).chain(sums).collect())
    }

    fn now(&self) -> f64 {
        self.0.last().copied().unwrap_or(0.0)
    }

    /// The chance of killing all defenders before being down to one.
    fn against(&self, defenders: &Self) -> f64 {
        let mut chances = Vec::from_iter((0..defenders.0.len()).map(|left| f64::from(left == 0)));
        for &attack in self.0.iter().skip(2) {
            for (left, &defense) in defenders.0.iter().enumerate().skip(1) {
                let wins = attack / (attack + defense).max(f64::MIN_POSITIVE);
                chances[left] = wins * chances[left - 1] + (1.0 - wins) * chances[left];
            }
        }
        chances.last().copied().unwrap_or(0.0)
    }
}

impl Pilot {
    /// Offers the first mission that a stranger has for a pilot who boards or helps it. It has one chance to.
    pub fn offer_aboard(&mut self, ship: Uuid, venue: Venue) {
        if self
            .traffic
            .strangers
            .get_mut(&ship)
            .is_some_and(|it| !std::mem::replace(&mut it.has_been_boarded, true))
        {
            self.missions.host = Some(ship);
            self.post_missions(|it| it == venue);
            let first = self
                .missions
                .offers
                .iter()
                .find(|it| it.venue == venue)
                .map(|it| it.id);
            self.missions
                .offers
                .retain(|it| !it.venue.is_a_ship() || Some(it.id) == first);
            self.make_offer(venue);
        }
    }

    /// Lets a ship destroy itself rather than be robbed or taken. Says whether it has.
    pub fn risk_self_destruct(&mut self, ship: Uuid) -> bool {
        let chance = self
            .vessel(ship)
            .map_or(0.0, |it| it.total("self destruct"));
        let does = chance > 0.0 && self.dice.happens(chance);
        if does {
            self.scuttle(ship);
        }
        does
    }

    /// What can be taken from a ship, the most valuable for its mass first.
    pub fn loot(&self, ship: Uuid) -> Vec<Loot> {
        let (Some(ship), universe) = (self.vessel(ship), self.universe()) else {
            return Vec::new();
        };
        let mut outfits = ship.hold.outfits.clone();
        let is_loose = |name| {
            universe
                .find::<Outfit>(name)
                .is_some_and(|it| it.1.attributes.get("unplunderable") == 0.0)
        };
        ship.outfits(universe)
            .filter(|it| is_loose(it.0))
            .for_each(|(name, count)| outfits.add(name, count));
        let goods = ship.hold.goods.iter().map(|(name, count)| {
            let value = self.price(&self.here.system, name).unwrap_or(0);
            Loot {
                name: Arc::clone(name),
                is_outfit: false,
                count,
                value,
                mass: 1.0,
            }
        });
        let outfits = outfits.iter().map(|(name, count)| {
            let cost = attribute_of(universe, name, attribute::COST);
            Loot {
                name: Arc::clone(name),
                is_outfit: true,
                count,
                value: (cost * self.scrap_share()) as i64,
                mass: mass_of(universe, name),
            }
        });
        let (mut loot, density) = (Vec::from_iter(goods.chain(outfits)), |it: &Loot| {
            it.value as f64 / it.mass.max(1e-9)
        });
        loot.sort_by(|a, b| density(b).total_cmp(&density(a)));
        loot
    }

    /// Moves as much of something as fits from one ship to another, and gives how many that was.
    pub fn plunder(&mut self, victim: Uuid, thief: Uuid, loot: &Loot) -> i64 {
        let universe = self.snapshot.universe.clone();
        let (name, mut moved) = (&*loot.name, 0);
        // Ammunition goes into the racks first.
        if let Some(ship) = self
            .vessel_mut(thief)
            .filter(|it| loot.is_outfit && it.fires(name, &universe))
        {
            moved += ship.install(&universe, name, loot.count);
        }
        if let Some(ship) = self.vessel_mut(thief) {
            let room = ship.total(attribute::CARGO_SPACE) - ship.hold.mass(&universe);
            let stowed = (loot.count - moved)
                .min(if loot.mass > 0.0 {
                    (room / loot.mass) as i64
                } else {
                    i64::MAX
                })
                .max(0);
            ship.stow(name, stowed, loot.is_outfit);
            moved += stowed;
        }
        if let Some(ship) = self.vessel_mut(victim) {
            let tally = if loot.is_outfit {
                &mut ship.hold.outfits
            } else {
                &mut ship.hold.goods
            };
            let unbolted = moved - tally.take(name, moved);
            let left = universe
                .find::<Outfit>(name)
                .filter(|_| unbolted > 0)
                .map(|it| (it.0, (ship.installed(&universe, name) - unbolted) as u32));
            ship.restock(left.as_slice(), &universe);
        }
        moved
    }

    /// Lets a ship that is not the flagship take what it can of another's goods and spare outfits.
    pub fn rob(&mut self, victim: Uuid, thief: Uuid) -> Option<()> {
        let (universe, hold) = (self.snapshot.universe.clone(), &self.vessel(victim)?.hold);
        let mut booty = Hold {
            missions: Default::default(),
            ..hold.clone()
        };
        let thief = self.vessel_mut(thief)?;
        let room = thief.room();
        booty.pour_into(&mut thief.hold, room, &universe);
        let left = &mut self.vessel_mut(victim)?.hold;
        (left.goods, left.outfits) = (booty.goods, booty.outfits);
        Some(())
    }

    /// Whether the pilot may try to take a ship.
    pub fn check_capture(&self, id: Uuid) -> Result<(), CaptureRefusal> {
        let ship = self.vessel(id).ok_or(CaptureRefusal::Uncapturable)?;
        let overrides = |it: &crate::Contract| {
            it.terms()
                .all(&[MissionKey::Boarding])
                .any(|it| it.children().any(|it| it.is(BoardingKey::OverrideCapture)))
        };
        let is_allowed = self.missions.host == Some(id)
            && self
                .missions
                .boarding
                .and_then(|it| self.mission(it))
                .is_some_and(overrides);
        match self.flagship().map_or(0, |it| it.crew) {
            _ if ship.loadout.ship.is_uncapturable && !is_allowed => {
                Err(CaptureRefusal::Uncapturable)
            }
            ..=1 if ship.required_crew() > 0 => Err(CaptureRefusal::NoCrew),
            _ => Ok(()),
        }
    }

    /// How a fight with the crew of a ship would go.
    pub fn odds(&self, ship: Uuid) -> Option<Odds> {
        let [(own_attack, own_defense), (attack, defense)] = self.powers(ship)?;
        Some(Odds {
            crews: [self.flagship()?.crew, self.vessel(ship)?.crew],
            attack: [own_attack.now(), attack.now()],
            defense: [own_defense.now(), defense.now()],
            capture: own_attack.against(&defense),
            survival: 1.0 - attack.against(&own_defense),
        })
    }

    /// Fights for a while, and gives how many each side has lost. Gives none if neither attacks.
    pub fn fight(&mut self, ship: Uuid, attacks: bool) -> Option<[i64; 2]> {
        let odds = self.odds(ship)?;
        let (is_attacked, mut losses) = (odds.survival < 0.5, [0, 0]);
        (attacks || is_attacked).then_some(())?;
        let [(own_attack, own_defense), (attack, defense)] = self.powers(ship)?;
        let (mut own, mut other) = (
            if attacks { own_attack } else { own_defense },
            if is_attacked { attack } else { defense },
        );
        for _ in 0..(odds.crews[0] / 5).max(1) {
            // The captain does not attack alone.
            if other.0.len() <= 1 || own.0.len() <= 1 + usize::from(!is_attacked) {
                break;
            }
            let wins = self.dice.happens(own.now() / (own.now() + other.now()));
            if wins { &mut other } else { &mut own }.0.pop();
            losses[usize::from(wins)] += 1;
        }
        self.flagship_mut()?.crew -= losses[0];
        self.vessel_mut(ship)?.crew -= losses[1];
        Some(losses)
    }

    /// Takes a ship that has no crew left into the fleet, with a prize crew. Gives what it is known by from now on.
    pub fn capture(&mut self, id: Uuid) -> Option<Uuid> {
        let mut prize = self.vessel(id)?.clone();
        self.witness(id, Incident::Capture, true);
        if let Some(wreck) = self.vessel_mut(id) {
            wreck.hull = -1.0;
        }
        self.dismiss(id);
        let (flagship, needed) = (self.flagship_mut()?, prize.required_crew());
        // A crew that is too small for both ships is shared as they need it.
        let fair_share = flagship.crew * needed / (needed + flagship.required_crew()).max(1);
        prize.crew = needed.min(fair_share.max(1)).min(flagship.crew - 1).max(0);
        flagship.crew -= prize.crew;
        (prize.id, prize.record, prize.place.planet) = (self.new_id(), 0, None);
        prize.hull = prize
            .hull
            .max(1.5 * prize.loadout.least_hull())
            .min(prize.loadout.hull());
        let id = prize.id;
        Arc::make_mut(&mut self.fleet).push(prize);
        Some(id)
    }

    /// The attack and the defence of the flagship's crew, and of another ship's.
    fn powers(&self, other: Uuid) -> Option<[(Powers, Powers); 2]> {
        let of = |ship: &Vessel| {
            let government = self.government(self.government_of(ship.id));
            let [attack, defense] = [
                government.and_then(|it| it.crew_attack).unwrap_or(1.0),
                government.and_then(|it| it.crew_defense).unwrap_or(2.0),
            ];
            (
                Powers::of(ship, attack, "capture attack", self.universe()),
                Powers::of(ship, defense, "capture defense", self.universe()),
            )
        };
        Some([of(self.flagship()?), of(self.vessel(other)?)])
    }
}

impl Vessel {
    fn fires(&self, ammunition: &str, universe: &Universe) -> bool {
        let mut used = self
            .loadout
            .parts(universe)
            .filter_map(|it| it.0.weapon.as_deref().and_then(|it| it.ammo).or(it.0.ammo));
        used.any(|it| universe.name(it) == ammunition)
    }
}
