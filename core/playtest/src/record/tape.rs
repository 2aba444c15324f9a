//! What a player has done, in the terms in which a script can do it again.

use std::sync::Arc;

use skywright_campaign::{Happening, Incident, Occurrence};
use skywright_flight::Phase;
use skywright_schema::condition::REPUTATION_PREFIX;

use super::Script;
use crate::director::History;
use crate::{Game, Input, Intervention, Key, Screen, ShopKind, ShopView, Stroke, Tab};

/// Days of play come to fewer.
const MOST_MOVES: usize = 100_000;
/// Each holds a saved game. Only the latest can be written from, unless the timeline goes back.
const MOST_BEGINNINGS: usize = 32;

/// What a key is pressed on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Surface {
    Flight,
    Planet(Tab),
    /// A screen that changes nothing, by its name.
    View(&'static str),
    Shop,
    Hail,
    Other(&'static str),
}

/// What is selected on a screen.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Focus {
    row: Option<usize>,
    pub(super) name: Option<Arc<str>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Press {
    pub(super) stroke: Stroke,
    pub(super) focus: Focus,
    pub(super) on: Surface,
    /// What was on top afterwards.
    pub(super) then: Surface,
}

#[derive(Clone, Debug)]
pub(super) enum Move {
    /// The beginning of this number. With none, what came before can no longer be repeated.
    Begin(Option<usize>),
    Press(Press),
    Set(String, i64),
    Jump(Arc<str>),
    /// A wormhole, and the system that it has led to.
    Dive(Arc<str>, Arc<str>),
    Land(Arc<str>),
    Board,
    Saw(Arc<str>, i64),
    Fight(String),
}

#[derive(Clone, Debug)]
pub(super) struct Beginning {
    pub(super) save: Arc<str>,
    summary: Arc<str>,
    pub(super) fortune: i64,
}

/// What a game was showing, before something that may have changed it.
pub(crate) struct Scene {
    pub(crate) frame: u64,
    seatings: u64,
    depth: usize,
    top: Option<&'static str>,
    /// What the flagship was landing on.
    site: Option<Arc<str>>,
}

impl Scene {
    pub(crate) fn of(game: &Game) -> Self {
        let landing = game
            .space()
            .filter(|it| matches!(it.flagship().craft.phase, Phase::Sinking(..)));
        Self {
            frame: game.frame(),
            seatings: game.seatings,
            depth: game.screens.len(),
            top: game.screens.last().map(Screen::name),
            site: landing.and_then(|it| it.flagship().body.bound_for.clone()),
        }
    }

    pub(crate) fn has_screens_of(&self, game: &Game) -> bool {
        (self.depth, self.top) == (game.screens.len(), game.screens.last().map(Screen::name))
    }

    /// Whether the flagship's crew has gone aboard another ship since.
    pub(super) fn has_boarded(&self, game: &Game, happenings: &[Happening]) -> bool {
        let is_visit = |it: &Happening| {
            matches!(
                it.occurrence,
                Occurrence::Incident(.., Incident::Board | Incident::Assist)
            )
        };
        self.depth == 0
            && (happenings.iter().any(is_visit)
                || matches!(game.screens.first(), Some(Screen::Boarding(_))))
    }
}

impl Surface {
    pub(super) fn of(game: &Game) -> Self {
        let is_menu =
            |it: &Screen| matches!(it, Screen::Menu | Screen::Pilots(_) | Screen::Starts(_));
        match game.screens.last() {
            _ if game.screens.iter().any(is_menu) => Self::View(Screen::Menu.name()),
            None => Self::Flight,
            Some(Screen::Planet(view)) => Self::Planet(view.tab),
            Some(Screen::Shop(_)) => Self::Shop,
            Some(Screen::Hail(_)) => Self::Hail,
            Some(it @ (Screen::Map(_) | Screen::Logbook | Screen::Messages)) => {
                Self::View(it.name())
            }
            Some(it) => Self::Other(it.name()),
        }
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Flight => "flight",
            Self::Planet(_) => "a planet",
            Self::Shop => "a shop",
            Self::Hail => "a hail",
            Self::View(name) | Self::Other(name) => name,
        }
    }
}

impl Focus {
    pub(super) fn of(game: &Game) -> Self {
        let pilot = game.pilot();
        let (row, name) = match game.screens.last() {
            None => (
                None,
                game.space()
                    .and_then(|it| it.berth())
                    .map(|it| Arc::clone(&it.planet)),
            ),
            Some(Screen::Planet(view)) => (
                view.row
                    .filter(|_| matches!(view.tab, Tab::Trading | Tab::Bank)),
                None,
            ),
            Some(Screen::Talk(view)) => (Some(view.row), None),
            Some(Screen::Boarding(view)) => (Some(view.row), None),
            Some(Screen::Dialog(dialog)) => (Some(dialog.is_refusing.into()), None),
            Some(&Screen::Info(row)) => (Some(row), None),
            Some(Screen::Shop(view)) => (
                ShopView::ships(pilot).position(|it| Some(it.id) == view.ship),
                view.ware.clone(),
            ),
            Some(Screen::Board(board)) => {
                let is_job = pilot.jobs().iter().any(|it| Some(it.id) == board.mission);
                (
                    Some(is_job.into()),
                    board
                        .mission
                        .and_then(|it| pilot.mission(it))
                        .map(|it| Arc::clone(&it.name)),
                )
            }
            Some(_) => (None, None),
        };
        Self { row, name }
    }
}

/// The keys that only move a selection. The tape holds where they have led.
pub(super) const MOVING_KEYS: [Key; 5] = [Key::Down, Key::Up, Key::Right, Key::Left, Key::Tab];

impl Move {
    pub(super) fn fight(&self) -> Option<&str> {
        match self {
            Self::Fight(text) => Some(text),
            _ => None,
        }
    }

    /// Whether the real game does it only for a real keyboard.
    pub(super) fn is_for_hands(&self) -> bool {
        let Self::Press(press) = self else {
            return false;
        };
        press.on == press.then && matches!(press.on, Surface::Shop | Surface::Planet(Tab::Hiring))
    }
}

#[derive(Debug)]
pub(crate) struct Tape {
    moves: History<Move>,
    beginnings: History<Beginning>,
    /// Whether what happens now follows from a beginning.
    is_rolling: bool,
}

impl Default for Tape {
    fn default() -> Self {
        Self {
            moves: History::new(MOST_MOVES),
            beginnings: History::new(MOST_BEGINNINGS),
            is_rolling: false,
        }
    }
}

impl Tape {
    pub(crate) fn end(&self) -> usize {
        self.moves.end()
    }

    pub(crate) fn truncate(&mut self, end: usize) {
        self.moves.truncate(end);
        self.is_rolling = self.since_beginning(None).is_some();
    }

    /// Leaves all so far out. The tape rolls again once the pilot stands on a planet.
    pub(crate) fn cut(&mut self) {
        self.push(Move::Begin(None));
        self.is_rolling = false;
    }

    /// The press that an input is about to be, unless a script would have no need of it.
    pub(crate) fn hear(&self, game: &Game, input: &Input) -> Option<Press> {
        let &Input::Press(stroke) = input else {
            return None;
        };
        let on = Surface::of(game);
        let is_needed = !MOVING_KEYS.contains(&stroke.key) && !game.shows_a_notice();
        is_needed.then(|| Press {
            stroke,
            focus: Focus::of(game),
            on,
            then: on,
        })
    }

    pub(crate) fn note_press(&mut self, press: Option<Press>, game: &Game) {
        let press = press.map(|it| Press {
            then: Surface::of(game),
            ..it
        });
        if let Some(press) = press
            .filter(|it| it.on != it.then || !matches!(it.on, Surface::Flight | Surface::View(_)))
        {
            self.push(Move::Press(press));
        }
    }

    pub(crate) fn note_intervention(&mut self, intervention: &Intervention) {
        match intervention {
            Intervention::Condition(name, value) => self.push(Move::Set(name.clone(), *value)),
            Intervention::Reputation(government, value) => self.push(Move::Set(
                format!("{REPUTATION_PREFIX}{government}"),
                *value as i64,
            )),
            Intervention::Invulnerability(_) => {}
            _ => self.cut(),
        }
    }

    /// Notes what has come of an input or a frame.
    pub(crate) fn follow(&mut self, scene: &Scene, game: &mut Game, happenings: &[Happening]) {
        if game.seatings != scene.seatings {
            self.cut();
        }
        if scene.has_boarded(game, happenings) {
            self.push(Move::Board);
        }
        for Happening { occurrence, .. } in happenings {
            self.push(match (occurrence, &scene.site) {
                (Occurrence::Entered(system), None) => Move::Jump(Arc::clone(system)),
                (Occurrence::Entered(system), Some(site)) => {
                    Move::Dive(Arc::clone(site), Arc::clone(system))
                }
                (Occurrence::Landed(planet), _) => Move::Land(Arc::clone(planet)),
                (Occurrence::Condition(name, value), _) => Move::Saw(Arc::clone(name), *value),
                (
                    Occurrence::Incident(
                        ..,
                        Incident::Board | Incident::Assist | Incident::Encounter,
                    ),
                    _,
                ) => continue,
                (Occurrence::Incident(..), _) => Move::Fight(occurrence.to_string()),
                _ => continue,
            });
        }
        if !self.is_rolling {
            self.roll(game);
        }
    }

    /// A script can begin only with a saved game, which opens on a planet's description.
    fn roll(&mut self, game: &mut Game) -> Option<()> {
        let (tab, door) = match &game.screens[..] {
            [Screen::Planet(view)] => (view.tab, None),
            [Screen::Planet(view), Screen::Board(_)] => (view.tab, Some('j')),
            [Screen::Planet(view), Screen::Shop(shop)] => match shop.kind {
                ShopKind::Shipyard => (view.tab, Some('s')),
                ShopKind::Outfitter => (view.tab, Some('o')),
            },
            _ => return None,
        };
        let (save, summary) = (game.pilot.save()?.into(), game.pilot.summary().into());
        let fortune = game.pilot.fix_fortune();
        self.is_rolling = true;
        self.push(Move::Begin(Some(self.beginnings.end())));
        self.beginnings.push(Beginning {
            save,
            summary,
            fortune,
        });
        let letters = [(tab != Tab::Description).then(|| tab.key()), door];
        for letter in letters.into_iter().flatten() {
            let (on, then) = (Surface::Planet(Tab::Description), Surface::of(game));
            self.push(Move::Press(Press {
                stroke: letter.into(),
                focus: Focus::default(),
                on,
                then,
            }));
        }
        Some(())
    }

    fn push(&mut self, step: Move) {
        if self.is_rolling {
            self.moves.push(step);
        }
    }

    fn since_beginning(&self, end: Option<usize>) -> Option<(&Beginning, Vec<&Move>)> {
        let mut moves = Vec::new();
        for step in self.moves.until(end).rev() {
            if let Move::Begin(number) = step {
                moves.reverse();
                return Some((
                    self.beginnings.until(Some((*number)? + 1)).next_back()?,
                    moves,
                ));
            }
            moves.push(step);
        }
        None
    }

    pub(crate) fn start(&self, end: Option<usize>) -> Option<&str> {
        self.since_beginning(end).map(|it| &*it.0.summary)
    }

    pub(crate) fn script(&self, game: &Game, end: Option<usize>) -> Script {
        let (beginning, played) = self.since_beginning(end).unzip();
        let mut moves = Vec::new();
        for step in played.into_iter().flatten() {
            match (moves.last(), step) {
                // A look at the map, or at the menu, leaves no trace.
                (Some(Move::Press(opening)), Move::Press(closing))
                    if matches!(closing.on, Surface::View(_))
                        && (opening.on, opening.then) == (closing.then, closing.on) =>
                {
                    moves.pop();
                }
                _ => moves.push(step.clone()),
            }
        }
        // Nor does one that is still being taken.
        moves.pop_if(|it| {
            matches!(
                it,
                Move::Press(Press {
                    then: Surface::View(_),
                    ..
                })
            )
        });
        Script {
            files: Arc::clone(game.files()),
            beginning: beginning.cloned(),
            moves,
            credits: game.pilot.account().credits,
        }
    }
}
