//! Speaking with a ship or a planet.

use std::sync::Arc;

use skywright_campaign::{Callee, Pilot, planet_name};
use skywright_script::numeral;
use skywright_universe::{Planet, Trait};

use super::{Fate, Screen};
use crate::{Game, Key, Space, Stroke};

/// B offers a bribe, H asks a ship for help, T demands tribute of a planet or gives it up, D leaves.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct HailView {
    /// Who is spoken with.
    pub callee: Callee,
    /// Who that is, in a line.
    pub title: String,
    /// What it has said last.
    pub text: String,
    /// Whether it and the pilot can talk at all.
    pub is_understood: bool,
    /// Whether the pilot has been told what a demand for tribute costs.
    is_warned: bool,
}

impl Game {
    /// Hails the target or, with none or if it `prefers_planet`, the planet that is picked.
    pub(super) fn hail(&mut self, prefers_planet: bool) {
        let Some(space) = &self.space else {
            return;
        };
        let (flagship, pilot) = (space.flagship(), &mut self.pilot);
        let planet = space.berth().map(|it| Arc::clone(&it.planet));
        let view = match (space.target().filter(|_| !prefers_planet), planet) {
            _ if !flagship.is_flying() => Err("You cannot hail just now."),
            _ if flagship.cloak >= 1.0 && flagship.model.total("cloaked communication") == 0.0 => {
                Err("You cannot hail while you are cloaked.")
            }
            (Some(ship), _) => {
                let words = pilot
                    .words_of(ship.body.id)
                    .filter(|_| !ship.personality.is(Trait::Mute));
                Ok(HailView::new(
                    Callee::Ship(ship.body.id),
                    ship.title(pilot),
                    words,
                    !ship.personality.is(Trait::Mute),
                    pilot,
                ))
            }
            (None, Some(planet))
                if pilot
                    .universe()
                    .find::<Planet>(&planet)
                    .is_some_and(|it| it.1.is_inhabited() || !pilot.may_land(&planet)) =>
            {
                let (words, title) = (pilot.hail(&planet), planet_name(pilot, &planet).to_owned());
                Ok(HailView::new(
                    Callee::Planet(planet),
                    title,
                    Some(words),
                    true,
                    pilot,
                ))
            }
            (None, Some(_)) => Err("No one answers from there."),
            (None, None) => Err("Pick a ship or a planet to hail."),
        };
        match view {
            Ok(view) => self.screens.push(Screen::Hail(view)),
            Err(reason) => pilot.tell(reason),
        }
    }
}

impl HailView {
    fn new(
        callee: Callee,
        title: String,
        words: Option<String>,
        speaks: bool,
        pilot: &Pilot,
    ) -> Self {
        let knows_language = pilot.understands(pilot.government_behind(&callee));
        let price = pilot
            .bribe_for(&callee)
            .filter(|_| speaks)
            .map(|it| format!("For {}, we could overlook you today.", numeral::credits(it)));
        let text = Vec::from_iter(words.into_iter().chain(price)).join("\n");
        let text = match () {
            () if speaks && !knows_language => {
                "(The answer is in a language that you do not know.)".to_owned()
            }
            () if text.is_empty() => "(There is no answer.)".to_owned(),
            () => text,
        };
        Self {
            callee,
            title,
            text,
            is_understood: speaks && knows_language,
            is_warned: false,
        }
    }

    /// Whether there is any point in offering a bribe.
    pub fn can_bribe(&self, pilot: &Pilot) -> bool {
        self.is_understood
            && match &self.callee {
                Callee::Ship(id) => {
                    pilot.is_enemy(pilot.government_of(*id))
                        && pilot.vessel(*id).is_some_and(|it| !it.is_disabled())
                }
                Callee::Planet(name) => !pilot.may_land(name),
            }
    }

    /// Whether it is a friendly ship, and the pilot is in need.
    pub fn can_ask_for_help(&self, pilot: &Pilot, space: &Space) -> bool {
        let is_able = |id| {
            !pilot.is_enemy(pilot.government_of(id))
                && pilot.vessel(id).is_some_and(|it| !it.is_disabled())
        };
        self.is_understood
            && space.flagship().is_in_need()
            && matches!(self.callee, Callee::Ship(id) if is_able(id))
    }

    pub(super) fn press(&mut self, game: &mut Game, stroke: Stroke) -> Fate {
        let (Some(space), pilot) = (&mut game.space, &mut game.pilot) else {
            return Fate::Closes;
        };
        match (stroke.key, &self.callee) {
            (Key::Char('d') | Key::Escape | Key::Return, _) => return Fate::Closes,
            (Key::Char('b' | 'o'), _) if self.can_bribe(pilot) => {
                self.text = pilot.bribe(&self.callee)
            }
            (Key::Char('h'), &Callee::Ship(id)) if self.can_ask_for_help(pilot, space) => {
                self.text = space.ask_for_help(id).to_owned()
            }
            (Key::Char('t'), Callee::Planet(name)) if pilot.dominates(name) => {
                pilot.relinquish(name);
                self.text = "We are free, then. We will not forget this.".to_owned();
            }
            // T also opens a hail, so a slip of the finger must not start a war.
            (Key::Char('t'), Callee::Planet(_)) if self.is_understood && !self.is_warned => {
                self.is_warned = true;
                self.text = "(A demand for tribute is an act of war. Demand it again to go ahead.)"
                    .to_owned();
            }
            (Key::Char('t'), Callee::Planet(name)) if self.is_understood => {
                self.text = space.besiege(name, pilot)
            }
            _ => {}
        }
        Fate::Stays
    }
}
