//! A shipyard or an outfitter.

use std::sync::Arc;

use skywright_analysis::Venue;
use skywright_campaign::{Pilot, Refusal, Shelf, Store, Uuid, model_name};
use skywright_script::numeral;

use super::dialog::{Dialog, Purpose};
use super::{Fate, MapView, Screen};
use crate::{Game, Key, Stroke};

/// What a shop sells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShopKind {
    /// Ships.
    Shipyard,
    /// Outfits.
    Outfitter,
}

/// A shop that is open.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ShopView {
    /// What it sells.
    pub kind: ShopKind,
    /// What is on show.
    pub shelves: Vec<Shelf>,
    /// The one of those that is selected.
    pub ware: Option<Arc<str>>,
    /// The ship of the pilot's that is.
    pub ship: Option<Uuid>,
}

impl Game {
    /// Does nothing if the planet has no such shop.
    pub(crate) fn open_shop(&mut self, kind: ShopKind) {
        let shelves = match kind {
            ShopKind::Shipyard if self.pilot.has_shipyard() => self.pilot.shipyard(),
            ShopKind::Outfitter if self.pilot.has_outfitter() => self.pilot.outfitter(),
            _ => return,
        };
        self.screens.push(Screen::Shop(ShopView {
            kind,
            shelves,
            ware: None,
            ship: self.pilot.flagship().map(|it| it.id),
        }));
    }
}

impl ShopView {
    /// All that is on show, in order.
    pub fn wares(&self) -> impl Iterator<Item = &Arc<str>> + use<'_> {
        self.shelves.iter().flat_map(|it| &it.1)
    }

    pub(super) fn reload(&mut self, pilot: &Pilot) {
        self.shelves = match self.kind {
            ShopKind::Shipyard => pilot.shipyard(),
            ShopKind::Outfitter => pilot.outfitter(),
        };
    }

    /// A row past the last leaves the selection where it is.
    pub(super) fn select(&mut self, row: usize) {
        let ware = self.wares().nth(row).cloned();
        self.ware = ware.or(self.ware.take());
    }

    /// The pilot's ships that can be sold or fitted here, parked ones too.
    pub fn ships(pilot: &Pilot) -> impl Iterator<Item = &skywright_campaign::Vessel> {
        pilot.fleet().iter().filter(|it| it.place == *pilot.here())
    }

    pub(super) fn attend(&mut self, game: &mut Game) -> Fate {
        let pilot = &mut game.pilot;
        self.ship = self
            .ship
            .filter(|&id| pilot.vessel(id).is_some())
            .or(Self::ships(pilot).next().map(|it| it.id));
        let (venue, topics): (_, &[_]) = match self.kind {
            ShopKind::Shipyard => (Venue::Shipyard, &["shipyard"]),
            ShopKind::Outfitter => (
                Venue::Outfitter,
                &["outfitter", "cargo management", "uninstalling and storage"],
            ),
        };
        if pilot.must_launch() {
            return Fate::Closes;
        }
        let is_fleet = pilot.fleet().len() > 1;
        _ = pilot.make_offer(venue)
            || is_fleet && game.help("multiple ships")
            || topics.iter().any(|it| game.help(it));
        Fate::Stays
    }

    pub(super) fn press(&mut self, game: &mut Game, stroke: Stroke) -> Fate {
        let place = self.wares().position(|it| Some(it) == self.ware.as_ref());
        match stroke.key {
            Key::Char('l' | 'd') | Key::Escape => return Fate::Closes,
            Key::Char('m') => return game.open(Screen::Map(MapView::new(&game.pilot, None))),
            Key::Right | Key::Down => self.select(place.map_or(0, |it| it + 1)),
            Key::Left | Key::Up => self.select(place.unwrap_or(0).saturating_sub(1)),
            Key::Tab => {
                let ships = Vec::from_iter(Self::ships(&game.pilot).map(|it| it.id));
                let next = ships
                    .iter()
                    .position(|&it| Some(it) == self.ship)
                    .map_or(0, |it| it + 1);
                self.ship = ships.get(next).or(ships.first()).copied();
            }
            Key::Char('k') => {
                if let Some((id, is_parked)) = self
                    .ship
                    .and_then(|it| Some((it, game.pilot.vessel(it)?.is_parked)))
                {
                    game.pilot.park(id, !is_parked);
                }
            }
            Key::Char(letter) if self.kind == ShopKind::Shipyard => {
                return self.deal_in_ships(game, letter);
            }
            Key::Char(letter) => {
                // Of many, as many are moved as can be.
                let mut moves =
                    (0..stroke.amount()).map(|_| self.move_outfit(&mut game.pilot, letter));
                if let Some(Err(refusal)) = moves.next() {
                    return game.notify(refusal);
                }
                _ = moves.find(Result::is_err);
            }
            _ => {}
        }
        Fate::Stays
    }

    fn deal_in_ships(&self, game: &mut Game, letter: char) -> Fate {
        let pilot = &game.pilot;
        let question = match (
            letter,
            &self.ware,
            self.ship.and_then(|it| pilot.vessel(it)),
        ) {
            ('b', Some(model), _) => match pilot.quote_ship(model) {
                Ok(cost) => {
                    let text = format!(
                        "The {} comes to {}.\nGive it a name, or leave that to chance.",
                        model_name(pilot, model),
                        numeral::credits(cost)
                    );
                    Dialog::ask(text, Purpose::BuyShip(Arc::clone(model))).with_field(String::new())
                }
                Err(refusal) => return game.notify(refusal),
            },
            ('s' | 'r' | 'u', _, Some(ship)) => {
                let keeps_outfits = letter != 's' && pilot.has_outfitter();
                let text = match keeps_outfits {
                    true => format!(
                        "Sell the hull of the {}, and keep its outfits in storage here?",
                        ship.name
                    ),
                    false => format!(
                        "Sell the {} for {}?",
                        ship.name,
                        numeral::credits(pilot.ship_value(ship))
                    ),
                };
                Dialog::ask(
                    text,
                    Purpose::SellShip {
                        ship: ship.id,
                        keeps_outfits,
                    },
                )
            }
            _ => return Fate::Stays,
        };
        game.open(Screen::Dialog(question))
    }

    /// Takes the outfit from the first of the key's places that has one.
    fn move_outfit(&self, pilot: &mut Pilot, letter: char) -> Result<(), Refusal> {
        use Store::{Cargo, Shop, Storage};
        let ship = self.ship.map(Store::Ship);
        let (sources, target): (&[_], _) = match letter {
            'b' => (&[Some(Shop)], ship.or(Some(Cargo))),
            's' => (&[Some(Cargo), Some(Storage), ship], Some(Shop)),
            'i' => (&[Some(Cargo), Some(Storage)], ship),
            'u' => (&[ship, Some(Cargo)], Some(Storage)),
            'r' => (&[Some(Cargo), ship], Some(Storage)),
            'c' => (&[Some(Storage), Some(Shop)], Some(Cargo)),
            _ => return Ok(()),
        };
        let Some((outfit, target)) = self.ware.as_ref().zip(target) else {
            return Ok(());
        };
        let source = sources
            .iter()
            .flatten()
            .find(|&&it| pilot.count_in(it, outfit) > 0);
        pilot.move_outfit(outfit, *source.ok_or(Refusal::Lacking)?, target)
    }
}
