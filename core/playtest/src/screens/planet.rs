//! A planet, with its port, market, bank and hiring hall.

use skywright_analysis::Venue;
use skywright_campaign::{News, Pilot, Readiness};
use skywright_universe::Service;

use super::dialog::{Dialog, Purpose};
use super::{Board, Fate, Screen, ShopKind, moved};
use crate::{Game, Key, Stroke};

/// The planet that the pilot is on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlanetView {
    /// What is shown under its picture.
    pub tab: Tab,
    /// The commodity or the loan that is selected. The row after the last loan is for a new one.
    pub row: Option<usize>,
    /// Its picture.
    pub landscape: Option<String>,
    /// What was overheard on entering the port.
    pub news: Option<News>,
    /// Whether a new pilot has yet to see it. One whom the introduction gives no ship goes shopping.
    pub(crate) is_first: bool,
    is_leaving: bool,
}

/// A part of a planet that is shown under its picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    /// What it is like.
    Description,
    /// Its port.
    Port,
    /// Its market.
    Trading,
    /// Its bank.
    Bank,
    /// Its hiring hall.
    Hiring,
}

impl Tab {
    /// The letter that turns to it.
    pub(crate) fn key(self) -> char {
        match self {
            Self::Description => 'l',
            Self::Port => 'p',
            Self::Trading => 't',
            Self::Bank => 'b',
            Self::Hiring => 'h',
        }
    }
}

impl PlanetView {
    pub(crate) fn new(pilot: &mut Pilot) -> Self {
        Self {
            tab: Tab::Description,
            row: None,
            landscape: pilot.draw_landscape(),
            news: None,
            is_first: false,
            is_leaving: false,
        }
    }

    /// It keeps its picture for as long as that is one of the planet's.
    pub(super) fn reload(&mut self, pilot: &mut Pilot) {
        let is_shown = |it: &(String, f64)| Some(&it.0) == self.landscape.as_ref();
        if pilot
            .planet()
            .is_some_and(|it| !it.landscapes.is_empty() && !it.landscapes.iter().any(is_shown))
        {
            self.landscape = pilot.draw_landscape();
        }
    }

    pub(super) fn attend(&mut self, game: &mut Game) -> Fate {
        if std::mem::take(&mut self.is_first) && game.pilot.fleet().is_empty() {
            game.open_shop(ShopKind::Shipyard);
            return Fate::Stays;
        }
        let pilot = &mut game.pilot;
        let is_leaving = (self.is_leaving || pilot.must_launch()) && pilot.flagship().is_some();
        let is_in_port =
            self.tab == Tab::Port && !is_leaving && pilot.has_service(Service::Missions);
        if is_in_port && pilot.make_offer(Venue::Spaceport) || pilot.make_offer(Venue::Landing) {
            self.is_leaving = false;
            return Fate::Stays;
        }
        if !is_leaving {
            let topics = [
                (Tab::Trading, "trading"),
                (Tab::Bank, "bank"),
                (Tab::Hiring, "hiring"),
            ];
            _ = topics.iter().any(|it| it.0 == self.tab && game.help(it.1));
            return Fate::Stays;
        }
        self.is_leaving = false;
        match if pilot.must_launch() {
            Readiness::Ready
        } else {
            pilot.check_departure()
        } {
            Readiness::Ready => {
                game.take_off();
                Fate::Closes
            }
            Readiness::Costly(warning) => {
                game.open(Screen::Dialog(Dialog::ask(warning, Purpose::TakeOff)))
            }
            Readiness::Grounded => Fate::Stays,
        }
    }

    pub(super) fn press(&mut self, game: &mut Game, stroke: Stroke) -> Fate {
        let is_taken = match self.tab {
            Tab::Trading => self.trade(&mut game.pilot, stroke),
            Tab::Bank => self.bank(game, stroke),
            Tab::Hiring => hire(&mut game.pilot, stroke),
            Tab::Description | Tab::Port => false,
        };
        let (Key::Char(letter), false) = (stroke.key, is_taken) else {
            return Fate::Stays;
        };
        let pilot = &mut game.pilot;
        let has_port =
            pilot.has_services() && pilot.planet().is_some_and(|it| it.port.name.is_some());
        match letter {
            'd' if pilot.flagship().is_none() => _ = pilot.check_departure(),
            'd' => self.is_leaving = true,
            'l' => self.tab = Tab::Description,
            'p' if has_port => (self.tab, self.news) = (Tab::Port, pilot.overhear()),
            't' if pilot.has_service(Service::Trading) => {
                (self.tab, self.row) = (Tab::Trading, None)
            }
            'b' if pilot.has_service(Service::Bank) => (self.tab, self.row) = (Tab::Bank, Some(0)),
            'h' if pilot.has_service(Service::Crew) => self.tab = Tab::Hiring,
            'j' if pilot.has_service(Service::Jobs) => {
                return game.open(Screen::Board(Board::opened_for(&game.pilot)));
            }
            's' => game.open_shop(ShopKind::Shipyard),
            'o' => game.open_shop(ShopKind::Outfitter),
            _ => return game.press_anywhere(stroke),
        }
        Fate::Stays
    }

    /// Says whether the key was the market's.
    fn trade(&mut self, pilot: &mut Pilot, stroke: Stroke) -> bool {
        let tons = match (stroke.key, stroke.shift) {
            (Key::Up | Key::Down, _) => {
                self.row = Some(
                    self.row
                        .map_or(0, |it| moved(it, stroke.key, pilot.commodities().count())),
                );
                return true;
            }
            (Key::Char('e'), _) | (Key::Char('s'), true) => {
                pilot.sell_all();
                return true;
            }
            (Key::Char('u'), _) | (Key::Char('b'), true) => i64::MAX,
            (Key::Char('=' | '+' | ' ') | Key::Return, _) => stroke.amount(),
            (Key::Char('-') | Key::Erase, _) => -stroke.amount(),
            _ => return false,
        };
        if let Some(commodity) = self
            .row
            .and_then(|it| Some(pilot.commodities().nth(it)?.name.clone()))
        {
            pilot.trade(&commodity, tons);
        }
        true
    }

    fn bank(&mut self, game: &mut Game, stroke: Stroke) -> bool {
        let account = game.pilot.account_mut();
        let row = moved(
            self.row.unwrap_or(0).min(account.loans.len()),
            stroke.key,
            account.loans.len() + 1,
        );
        self.row = Some(row);
        let question = match stroke.key {
            Key::Return if row < account.loans.len() => Dialog::ask(
                "How many credits of this will you pay off now?",
                Purpose::Repay(row),
            ),
            Key::Return if account.credit_line() > 0 => {
                Dialog::ask("How many credits will you borrow?", Purpose::Borrow)
            }
            Key::Char('a') => {
                account.repay_all();
                return true;
            }
            _ => return false,
        };
        game.open(Screen::Dialog(question.with_field(String::new())));
        game.help("bank advanced");
        true
    }
}

fn hire(pilot: &mut Pilot, stroke: Stroke) -> bool {
    match stroke.key {
        Key::Char('h' | '=' | '+' | ' ') | Key::Return => pilot.hire(stroke.amount()),
        Key::Char('f' | '-') | Key::Erase => pilot.hire(-stroke.amount()),
        _ => return false,
    }
    true
}
