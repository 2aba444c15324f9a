//! Playing a tape as a script would, and writing down each step.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use skywright_campaign::{Course, Happening};
use skywright_schema::condition;
use skywright_script::Host;
use skywright_syntax::Tree;
use skywright_workspace::Snapshot;

use super::draft::{Draft, token};
use super::tape::{Focus, MOVING_KEYS, Move, Press, Scene, Surface};
use crate::script::TURN;
use crate::{Command, Game, Key, Preferences, Saves, Steering, Stroke, Tab};

/// Ten minutes, in turns.
const PATIENCE: usize = 1200;
/// The real game flies a little differently, so a wait that no condition ends is longer by a quarter and by this.
const SPARE_TURNS: usize = 3;
/// It closes a notice, and means nothing in flight or in a conversation. So it does no harm where
/// help that has been seen before is not shown.
const DISMISS: char = ' ';

/// How a script comes to the planet on which the recording began.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Opening {
    Plain,
    /// It begins a day before, takes off, and lands to be made the offers.
    LandingAgain,
    /// The offers are in its saved game.
    WithOffers,
}

/// How a script has come to differ from what was played.
type Outcome = Result<(), String>;

pub(super) struct Understudy {
    game: Game,
    draft: Draft,
    /// What the player's conditions have become since the last assertion.
    expected: BTreeMap<Arc<str>, i64>,
    /// Whether the crew has gone aboard a ship since that was last asked for.
    has_boarded: bool,
}

impl Understudy {
    pub(super) fn play(
        files: &Arc<Snapshot>,
        save: &str,
        opening: Opening,
        fortune: i64,
        moves: &[Move],
        credits: i64,
    ) -> Result<Draft, String> {
        let mut saves = Saves::default();
        saves.insert("pilot", Arc::new(Tree::parse(save)));
        let mut understudy = Self {
            game: Game::new(files, 0, Preferences::default(), saves),
            draft: Draft::new(save, fortune),
            expected: BTreeMap::new(),
            has_boarded: false,
        };
        understudy.open(opening, fortune)?;
        for step in moves {
            understudy
                .repeat(step)
                .map_err(|it| format!("{it} ({})", understudy.game.pilot.summary()))?;
        }
        understudy.assert()?;
        understudy.draft.credits =
            Some(credits).filter(|&it| it == understudy.game.pilot.account().credits);
        Ok(understudy.draft)
    }

    fn open(&mut self, opening: Opening, fortune: i64) -> Outcome {
        self.tap('l'.into());
        self.tap('l'.into());
        self.draft.finish_loading();
        self.game.pilot.set(condition::SEED, fortune);
        self.settle()?;
        if let Some(planet) = self
            .game
            .pilot
            .here()
            .planet
            .clone()
            .filter(|_| opening == Opening::LandingAgain)
        {
            self.tap('d'.into());
            self.settle()?;
            self.repeat(&Move::Land(planet))?;
        }
        Ok(())
    }

    fn repeat(&mut self, step: &Move) -> Outcome {
        match step {
            Move::Begin(_) | Move::Fight(_) => return Ok(()),
            Move::Saw(name, value) => return Ok(_ = self.expected.insert(Arc::clone(name), *value)),
            Move::Press(press) => self.press(press)?,
            Move::Set(name, value) => {
                self.assert()?;
                self.draft
                    .step("apply", [format!("{} = {value}", token(name))]);
                self.game.pilot.set(name, *value);
            }
            Move::Jump(system) => {
                let course = Course {
                    systems: vec![Arc::clone(system)],
                    planet: None,
                };
                self.fly(course, Command::Jump, &format!("flagship system: {system}"))?;
            }
            Move::Dive(wormhole, system) => self.fly(
                bound_for(wormhole),
                Command::Land,
                &format!("flagship system: {system}"),
            )?,
            Move::Land(planet) => {
                self.fly(bound_for(planet), Command::Land, "flagship landed")?;
                self.expected
                    .insert(format!("flagship planet: {planet}").into(), 1);
                self.wait_for("the flagship does not come down", |it| {
                    it.game.space.is_none()
                })?;
            }
            Move::Board => {
                self.order(Command::Board)?;
                self.wait_for("the flagship boards no ship", |it| it.has_boarded)?;
                self.has_boarded = false;
            }
        }
        self.settle()
    }

    fn press(&mut self, press: &Press) -> Outcome {
        let is_due = |it: &Self| Surface::of(&it.game).name() == press.on.name();
        match (press.on, press.then) {
            // Ships are hailed as chance brings them by, and only a planet is sure to be there.
            (Surface::Flight, Surface::Hail) if !press.stroke.shift => return Ok(()),
            (Surface::Hail, _) if !is_due(self) => return Ok(()),
            (Surface::Flight, Surface::Hail) => press
                .focus
                .name
                .iter()
                .for_each(|it| self.navigate(bound_for(it))),
            _ => {}
        }
        self.wait_for(&format!("{} is not open", press.on.name()), is_due)?;
        if matches!(press.on, Surface::Planet(_)) {
            self.assert()?;
        }
        // A key that closes a screen or opens another means the same whatever is selected.
        let is_aimless = matches!(
            press.stroke.key,
            Key::Char('d' | 'l' | 'm' | '1'..='9') | Key::Escape
        ) && !self.game.is_typing();
        if press.on != Surface::Flight && !is_aimless {
            let missing = || {
                format!(
                    "{} is not listed",
                    press.focus.name.as_deref().unwrap_or("what was selected")
                )
            };
            self.way_to(&press.focus)
                .ok_or_else(missing)?
                .into_iter()
                .for_each(|it| self.tap(it.into()));
        }
        let is_trade = press.on == Surface::Planet(Tab::Trading)
            && !matches!(press.stroke.key, Key::Char('a'..='z'));
        match is_trade {
            true => self.trade(press.stroke),
            false => self.tap(press.stroke),
        }
        Ok(())
    }

    /// The fewest keys that select something.
    fn way_to(&self, goal: &Focus) -> Option<Vec<Key>> {
        let mut seen = BTreeSet::from([Focus::of(&self.game)]);
        let mut pending = VecDeque::from([(self.game.clone(), Vec::new())]);
        while let Some((game, keys)) = pending.pop_front() {
            if Focus::of(&game) == *goal {
                return Some(keys);
            }
            for key in MOVING_KEYS {
                let mut next = game.clone();
                next.press(key);
                if seen.insert(Focus::of(&next)) {
                    pending.push_back((next, [&keys[..], &[key]].concat()));
                }
            }
        }
        None
    }

    /// A script cannot multiply a trade, so it presses the key for each ton that changes hands.
    fn trade(&mut self, stroke: Stroke) {
        let presses = (0..stroke.amount()).take_while(|_| {
            let before = self.game.pilot.account().credits;
            self.game.press(stroke.key);
            self.game.pilot.account().credits != before
        });
        let presses = presses.count();
        self.draft.turns(presses, Some(stroke.key.into()));
    }

    /// Sets a course, gives an order, and waits until a condition holds.
    fn fly(&mut self, course: Course, command: Command, goal: &str) -> Outcome {
        self.assert()?;
        self.navigate(course);
        self.order(command)?;
        self.draft
            .repeat_while(&format!("not {}", token(goal)), |it| {
                it.turns(1, Some(DISMISS.into()))
            });
        for _ in 0..PATIENCE {
            self.game.press(DISMISS);
            self.turn();
            if self.game.pilot.value(goal) == Some(1) {
                return Ok(());
            }
        }
        Err(format!("\"{goal}\" never holds"))
    }

    fn navigate(&mut self, course: Course) {
        let hops = course
            .systems
            .iter()
            .map(|it| format!("travel {}", token(it)));
        let end = course
            .planet
            .iter()
            .map(|it| format!("\"travel destination\" {}", token(it)));
        self.draft.step("navigate", hops.chain(end));
        self.game.set_course(course);
    }

    fn order(&mut self, command: Command) -> Outcome {
        if let Some(screen) = self.game.screens.last() {
            return Err(format!(
                "{} is open where the player was flying",
                screen.name()
            ));
        }
        self.draft
            .step("input", [format!("command {command:?}").to_lowercase()]);
        self.game.order(command);
        self.turn();
        Ok(())
    }

    /// Asserts what the player's conditions have become, once they have.
    fn assert(&mut self) -> Outcome {
        let expected = std::mem::take(&mut self.expected);
        let unmet = |it: &Self| {
            expected
                .iter()
                .find(|(name, value)| it.game.pilot.value(name) != Some(**value))
        };
        if let Some((name, value)) = unmet(self) {
            self.wait_for(&format!("\"{name}\" does not become {value}"), |it| {
                unmet(it).is_none()
            })?;
        }
        if !expected.is_empty() {
            self.draft.step(
                "assert",
                expected
                    .iter()
                    .map(|(name, value)| format!("{} == {value}", token(name))),
            );
        }
        Ok(())
    }

    /// Closes the notices, and lets a take-off or a jump come to its end.
    fn settle(&mut self) -> Outcome {
        let is_free = |it: &Self| {
            !it.game.screens.is_empty()
                || it.game.space().is_some_and(|it| it.flagship().is_flying())
        };
        self.wait_for("the flagship does not fly", is_free)
    }

    /// Flies on, and closes notices, until something holds.
    fn wait_for(&mut self, otherwise: &str, holds: impl Fn(&Self) -> bool) -> Outcome {
        let mut waited = 0;
        for _ in 0..PATIENCE {
            let is_done = holds(self);
            if !is_done && self.game.screens.is_empty() {
                self.turn();
                waited += 1;
            } else if waited > 0 {
                self.draft.turns(waited + waited / 4 + SPARE_TURNS, None);
                (0..waited / 4 + SPARE_TURNS).for_each(|_| self.turn());
                waited = 0;
            } else if self.game.shows_a_notice() {
                self.tap(DISMISS.into());
            } else if is_done {
                return Ok(());
            } else {
                break;
            }
        }
        Err(otherwise.to_owned())
    }

    fn tap(&mut self, stroke: Stroke) {
        self.draft.turns(1, Some(stroke));
        self.game.press(stroke);
        self.turn();
    }

    fn turn(&mut self) {
        let scene = Scene::of(&self.game);
        (0..TURN).for_each(|_| self.game.step(Steering::default()));
        let happenings: Vec<Happening> = self.game.pilot.take_happenings();
        self.has_boarded |= scene.has_boarded(&self.game, &happenings);
    }
}

fn bound_for(planet: &Arc<str>) -> Course {
    Course {
        systems: Vec::new(),
        planet: Some(Arc::clone(planet)),
    }
}
