//! A short text with one or two buttons, and perhaps a field.

use std::sync::Arc;

use skywright_campaign::Uuid;
use skywright_script::Ending;

use super::{Fate, MapView, Screen};
use crate::{Game, Key, Stroke};

const LONGEST_FIELD: usize = 120;

/// A dialog. Return presses the button that is lit.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Dialog {
    /// What it says, with a line for each paragraph.
    pub text: String,
    /// What has been typed, if it asks for something.
    pub field: Option<String>,
    /// Whether the second button is lit, rather than the first.
    pub is_refusing: bool,
    purpose: Purpose,
}

/// What saying yes does.
#[derive(Clone, Debug)]
pub(super) enum Purpose {
    Nothing,
    Offer(Uuid),
    TakeOff,
    AcceptJob(Uuid),
    Abort(Uuid),
    BuyShip(Arc<str>),
    SellShip { ship: Uuid, keeps_outfits: bool },
    Rename(Uuid),
    Borrow,
    Repay(usize),
    Snapshot(usize),
    Delete(Arc<str>),
}

impl Dialog {
    pub(crate) fn notice(text: String) -> Self {
        Self::ask(text, Purpose::Nothing)
    }

    pub(crate) fn offer(mission: Uuid, text: String) -> Self {
        Self::ask(text, Purpose::Offer(mission))
    }

    pub(super) fn rename(ship: Uuid, name: String) -> Self {
        Self::ask("What is this ship to be called?", Purpose::Rename(ship)).with_field(name)
    }

    pub(super) fn ask(text: impl Into<String>, purpose: Purpose) -> Self {
        Self {
            text: text.into(),
            field: None,
            is_refusing: false,
            purpose,
        }
    }

    pub(super) fn with_field(self, text: String) -> Self {
        Self {
            field: Some(text),
            ..self
        }
    }

    /// The mission that it offers.
    pub fn mission(&self) -> Option<Uuid> {
        match self.purpose {
            Purpose::Offer(mission) => Some(mission),
            _ => None,
        }
    }

    /// What its buttons say: the one for yes, and any for no.
    pub fn buttons(&self) -> (&'static str, Option<&'static str>) {
        match self.purpose {
            Purpose::Nothing => ("OK", None),
            Purpose::Offer(_) => ("Accept", Some("Decline")),
            Purpose::BuyShip(_) => ("Buy", Some("Cancel")),
            Purpose::SellShip { .. } => ("Sell", Some("Cancel")),
            Purpose::Delete(_) => ("Delete", Some("Cancel")),
            _ => ("OK", Some("Cancel")),
        }
    }

    pub(super) fn press(&mut self, game: &mut Game, stroke: Stroke) -> Fate {
        let (can_refuse, mission) = (self.buttons().1.is_some(), self.mission());
        match (stroke.key, &mut self.field) {
            (Key::Char(_), Some(field)) => {
                field.extend(stroke.letter().filter(|_| field.len() < LONGEST_FIELD))
            }
            (Key::Erase, Some(field)) => _ = field.pop(),
            (Key::Tab, _) => self.is_refusing = can_refuse && !self.is_refusing,
            (Key::Left, _) => self.is_refusing = can_refuse,
            (Key::Right, _) => self.is_refusing = false,
            (Key::Char(letter @ ('a' | 'd')), _) if mission.is_some() => {
                return self.answer(game, letter == 'a');
            }
            (Key::Char('m'), _) if mission.is_some() => {
                return game.open(Screen::Map(MapView::new(&game.pilot, mission)));
            }
            (Key::Return | Key::Char(' '), _) => return self.answer(game, !self.is_refusing),
            (Key::Escape, _) => return self.answer(game, !can_refuse),
            _ => {}
        }
        Fate::Stays
    }

    fn answer(&self, game: &mut Game, is_yes: bool) -> Fate {
        let (pilot, typed) = (
            &mut game.pilot,
            self.field.as_deref().unwrap_or_default().trim(),
        );
        match self.purpose {
            Purpose::Offer(mission) => pilot.answer_offer(
                mission,
                if is_yes {
                    Ending::Accept
                } else {
                    Ending::Decline
                },
            ),
            _ if !is_yes => {}
            Purpose::Nothing => {}
            Purpose::TakeOff => game.take_off(),
            Purpose::AcceptJob(job) => pilot.accept_job(job),
            Purpose::Abort(mission) => pilot.abort(mission),
            Purpose::BuyShip(ref model) => match pilot.buy_ship(model, typed) {
                Ok(ship) => game.select_id(ship),
                Err(refusal) => _ = game.notify(refusal),
            },
            Purpose::SellShip {
                ship,
                keeps_outfits,
            } => pilot.sell_ship(ship, keeps_outfits),
            Purpose::Rename(ship) if !typed.is_empty() => pilot.rename_ship(ship, typed),
            Purpose::Rename(_) => {}
            Purpose::Borrow => pilot.account_mut().borrow(sum_in(typed)),
            Purpose::Repay(loan) => pilot.account_mut().repay(loan, sum_in(typed)),
            Purpose::Delete(ref name) => game.saves.remove(name),
            Purpose::Snapshot(row) => game.take_snapshot(row, typed),
        }
        Fate::Closes
    }
}

/// A sum as people type it, such as `12,500` or `1.5m`.
fn sum_in(text: &str) -> i64 {
    let text = text.to_lowercase().replace([',', ' '], "");
    let units = [('k', 1e3), ('m', 1e6), ('b', 1e9)];
    let (digits, unit) = units
        .iter()
        .find_map(|&(letter, unit)| Some((text.strip_suffix(letter)?, unit)))
        .unwrap_or((&text, 1.0));
    (digits.parse().unwrap_or(0.0) * unit) as i64
}
