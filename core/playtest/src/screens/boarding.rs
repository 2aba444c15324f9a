//! Aboard a disabled enemy.

use skywright_campaign::Uuid;

use super::{Fate, moved};
use crate::{Game, Key, Stroke};

/// T takes the selected loot, C begins a fight for the ship, A attacks, D defends or leaves.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BoardingView {
    /// The ship.
    pub ship: Uuid,
    /// The selected row of its loot.
    pub row: usize,
    /// How the fight for it stands.
    pub fray: Fray,
    /// What has happened aboard, the latest last.
    pub log: Vec<String>,
    is_entered: bool,
}

/// How the fight for a ship stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fray {
    /// There is none, and it can be plundered.
    Calm,
    /// The crews are fighting.
    Fighting,
    /// It is the pilot's.
    Won,
    /// The pilot is dead.
    Lost,
}

impl BoardingView {
    pub(crate) fn new(ship: Uuid) -> Self {
        Self {
            ship,
            row: 0,
            fray: Fray::Calm,
            log: Vec::new(),
            is_entered: false,
        }
    }

    /// Any mission that it offers comes first, and may end with it blowing up.
    pub(super) fn attend(&mut self, game: &mut Game) -> Fate {
        let is_gone = game
            .pilot
            .vessel(self.ship)
            .is_none_or(|it| it.is_destroyed());
        match std::mem::replace(&mut self.is_entered, true) {
            _ if is_gone => Fate::Closes,
            false => self.risk_trap(game),
            true => Fate::Stays,
        }
    }

    pub(super) fn press(&mut self, game: &mut Game, stroke: Stroke) -> Fate {
        match (self.fray, stroke.key) {
            (Fray::Fighting, Key::Char(letter @ ('a' | 'd'))) => self.fight(game, letter == 'a'),
            (Fray::Fighting, _) => {}
            (_, Key::Char('d' | 'x') | Key::Escape) => {
                if self.fray == Fray::Lost {
                    game.pilot.die();
                }
                return Fate::Closes;
            }
            (Fray::Calm, Key::Char('t') | Key::Return) => self.take(game),
            (Fray::Calm, Key::Char('c')) => match game.pilot.check_capture(self.ship) {
                Ok(()) => {
                    self.fray = Fray::Fighting;
                    self.log
                        .push("The airlock opens, and the fight begins.".to_owned());
                    return self.risk_trap(game);
                }
                Err(refusal) => self.log.push(refusal.to_string()),
            },
            (_, key) => self.row = moved(self.row, key, game.pilot.loot(self.ship).len()),
        }
        Fate::Stays
    }

    fn risk_trap(&self, game: &mut Game) -> Fate {
        if !game.pilot.risk_self_destruct(self.ship) {
            return Fate::Stays;
        }
        game.notify("The ship is rigged to blow. You get clear with moments to spare.");
        Fate::Closes
    }

    fn take(&mut self, game: &mut Game) {
        let (loot, flagship) = (
            game.pilot.loot(self.ship),
            game.pilot.flagship().map(|it| it.id),
        );
        let (Some(loot), Some(flagship)) = (loot.get(self.row), flagship) else {
            return;
        };
        self.log
            .push(match game.pilot.plunder(self.ship, flagship, loot) {
                0 => format!("You have no room for {}.", loot.name),
                count => format!("You take {count} × {}.", loot.name),
            });
        self.row = self
            .row
            .min(game.pilot.loot(self.ship).len().saturating_sub(1));
    }

    fn fight(&mut self, game: &mut Game, attacks: bool) {
        let pilot = &mut game.pilot;
        let Some([own, theirs]) = pilot.fight(self.ship, attacks) else {
            self.fray = Fray::Calm;
            return self.log.push("Both crews draw back.".to_owned());
        };
        let verb = if attacks { "attack" } else { "defend" };
        self.log.push(format!(
            "You {verb}. You lose {own}, and they lose {theirs}."
        ));
        if pilot.flagship().is_none_or(|it| it.crew <= 0) {
            self.fray = Fray::Lost;
            self.log
                .push("They overrun your ship, and you are killed.".to_owned());
        } else if let Some(prize) = pilot
            .vessel(self.ship)
            .is_some_and(|it| it.crew <= 0)
            .then(|| pilot.capture(self.ship))
            .flatten()
        {
            if let Some(space) = &mut game.space {
                space.adopt(self.ship, prize);
            }
            (self.ship, self.fray) = (prize, Fray::Won);
            self.log.push("The ship is yours.".to_owned());
        }
    }
}
