//! What each screen holds, and what keys do to it. Nothing here draws.
//!
//! Every button of a screen stands for a key, and a click in a list for [`Game::select`].

mod board;
mod boarding;
mod dialog;
mod hail;
mod menu;
mod planet;
mod shop;
mod talk;

use skywright_campaign::{Pilot, Uuid};
use skywright_workspace::Snapshot;

pub use self::board::{Board, MapView};
pub use self::boarding::{BoardingView, Fray};
pub use self::dialog::Dialog;
pub use self::hail::HailView;
pub use self::planet::{PlanetView, Tab};
pub use self::shop::{ShopKind, ShopView};
pub use self::talk::TalkView;
use crate::{Command, Game, Key, Stroke};

/// Something that is open over the flight.
#[derive(Clone, Debug)]
pub enum Screen {
    /// The main menu.
    Menu,
    /// The saved games, with the number of the one that is selected.
    Pilots(usize),
    /// The ways to begin, likewise.
    Starts(usize),
    /// A planet.
    Planet(PlanetView),
    /// A shipyard or an outfitter.
    Shop(ShopView),
    /// The map.
    Map(MapView),
    /// The jobs and the missions, beside the map.
    Board(Board),
    /// The pilot and the fleet, with the number of the ship that is selected.
    Info(usize),
    /// The logbook.
    Logbook,
    /// The messages.
    Messages,
    /// A ship that has been boarded.
    Boarding(BoardingView),
    /// A ship or a planet that has been hailed.
    Hail(HailView),
    /// A conversation.
    Talk(TalkView),
    /// A short text, with its buttons.
    Dialog(Dialog),
}

/// Whether a screen is still open.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Stays,
    Closes,
}

impl Screen {
    /// What it is, for a report.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Menu => "the main menu",
            Self::Pilots(_) => "the list of pilots",
            Self::Starts(_) => "the list of starts",
            Self::Planet(_) => "a planet",
            Self::Shop(_) => "a shop",
            Self::Map(_) => "the map",
            Self::Board(_) => "the job board",
            Self::Info(_) => "the pilot's information",
            Self::Logbook => "the logbook",
            Self::Messages => "the messages",
            Self::Boarding(_) => "a boarded ship",
            Self::Hail(_) => "a hail",
            Self::Talk(_) => "a conversation",
            Self::Dialog(_) => "a dialog",
        }
    }

    /// Takes up what it has copied from the files.
    pub(crate) fn reload(&mut self, pilot: &mut Pilot) {
        match self {
            Self::Planet(view) => view.reload(pilot),
            Self::Shop(view) => view.reload(pilot),
            _ => {}
        }
    }

    /// Takes up an edit of its text. `before` are the files that the pilot had.
    pub(crate) fn reword(&mut self, pilot: &mut Pilot, before: &Snapshot) {
        match self {
            Self::Talk(view) => view.reword(pilot, before),
            Self::Dialog(dialog) => {
                if let Some(text) = dialog.mission().and_then(|it| pilot.offer_text(it)) {
                    dialog.text = text;
                }
            }
            _ => {}
        }
    }

    pub(crate) fn outlasts_the_pilot(&self) -> bool {
        matches!(
            self,
            Self::Menu | Self::Pilots(_) | Self::Starts(_) | Self::Talk(_) | Self::Dialog(_)
        )
    }

    /// Whether Escape opens the main menu over it, rather than closing it.
    fn yields_to_menu(&self) -> bool {
        match self {
            Self::Planet(_) | Self::Talk(_) => true,
            Self::Dialog(dialog) => dialog.mission().is_some(),
            _ => false,
        }
    }
}

/// The row above or below, as far as the list goes.
fn moved(row: usize, key: Key, count: usize) -> usize {
    match key {
        Key::Up => row.saturating_sub(1),
        Key::Down => (row + 1).min(count.saturating_sub(1)),
        _ => row,
    }
}

impl Game {
    /// Presses a key. One that the top screen has no use for does nothing.
    pub fn press(&mut self, stroke: impl Into<Stroke>) {
        let stroke = stroke.into();
        if stroke.key == Key::Escape && self.screens.last().is_none_or(Screen::yields_to_menu) {
            return self.screens.push(Screen::Menu);
        }
        if self.screens.is_empty() {
            return self.press_in_flight(stroke);
        }
        self.with_top(|game, screen| match screen {
            Screen::Menu => game.press_in_menu(stroke),
            Screen::Pilots(row) => game.press_in_pilots(row, stroke),
            Screen::Starts(row) => game.press_in_starts(row, stroke),
            Screen::Planet(view) => view.press(game, stroke),
            Screen::Shop(view) => view.press(game, stroke),
            Screen::Map(view) => view.press(game, stroke),
            Screen::Board(board) => board.press(game, stroke),
            Screen::Info(row) => game.press_in_info(row, stroke),
            Screen::Talk(view) => view.press(game, stroke),
            Screen::Dialog(dialog) => dialog.press(game, stroke),
            Screen::Boarding(view) => view.press(game, stroke),
            Screen::Hail(view) => view.press(game, stroke),
            Screen::Logbook | Screen::Messages => match stroke.key {
                Key::Char('d' | '/') | Key::Escape | Key::Return => Fate::Closes,
                _ => Fate::Stays,
            },
        });
    }

    /// Selects a row of the top screen's list, as a click on it does. The fields of a name are two rows.
    pub fn select(&mut self, row: usize) {
        match self.screens.last_mut() {
            Some(Screen::Pilots(selected) | Screen::Starts(selected) | Screen::Info(selected)) => {
                *selected = row
            }
            Some(Screen::Planet(view)) => view.row = Some(row),
            Some(Screen::Shop(view)) => view.select(row),
            Some(Screen::Talk(view)) => view.row = row,
            Some(Screen::Boarding(view)) => view.row = row,
            _ => {}
        }
    }

    /// Selects a ship of the pilot's in a shop, a mission on the board, or a ship in flight.
    pub fn select_id(&mut self, id: Uuid) {
        match (self.screens.last_mut(), &mut self.space) {
            (Some(Screen::Shop(view)), _) => view.ship = Some(id),
            (Some(Screen::Board(board)), _) => board.mission = Some(id),
            (None, Some(space)) => space.pick(id),
            _ => {}
        }
    }

    /// Targets a minable, as a click on it does.
    pub fn select_lode(&mut self, lode: skywright_flight::LodeId) {
        if let Some(space) = &mut self.space {
            space.pick_lode(Some(lode), &mut self.pilot);
        }
    }

    /// Sends the escorts to a place, as a right click on it does.
    pub fn send_escorts(&mut self, place: glam::DVec2) {
        if let Some(space) = &mut self.space {
            space.assign(
                skywright_flight::Duty::Hold(place),
                "moving to that place",
                &mut self.pilot,
            );
        }
    }

    /// Whether the top screen takes text, so that every letter is to be sent as it is typed.
    pub fn is_typing(&self) -> bool {
        match self.screens.last() {
            Some(Screen::Dialog(dialog)) => dialog.field.is_some(),
            Some(Screen::Talk(view)) => view.talk.stop == skywright_script::Stop::Name,
            _ => false,
        }
    }

    /// Whether the top screen is a text that can only be closed.
    pub(crate) fn shows_a_notice(&self) -> bool {
        matches!(self.screens.last(), Some(Screen::Dialog(it)) if it.buttons().1.is_none())
    }

    /// What the top screen does by itself: help, offers, and a take-off that has been asked for.
    pub(crate) fn attend(&mut self) {
        self.with_top(|game, screen| match screen {
            Screen::Planet(view) => view.attend(game),
            Screen::Shop(view) => view.attend(game),
            Screen::Board(board) => board.attend(game),
            Screen::Map(view) => view.attend(game),
            Screen::Info(_) => game.attend_info(),
            Screen::Boarding(view) => view.attend(game),
            _ => Fate::Stays,
        });
    }

    /// What `work` opens goes on top of the screen that it is given.
    fn with_top(&mut self, work: impl FnOnce(&mut Self, &mut Screen) -> Fate) {
        let Some(mut screen) = self.screens.pop() else {
            return;
        };
        let depth = self.screens.len();
        if work(self, &mut screen) == Fate::Stays {
            self.screens.insert(depth.min(self.screens.len()), screen);
        }
        self.collect();
    }

    fn open(&mut self, screen: Screen) -> Fate {
        self.screens.push(screen);
        Fate::Stays
    }

    fn notify(&mut self, text: impl ToString) -> Fate {
        self.open(Screen::Dialog(Dialog::notice(text.to_string())))
    }

    /// The keys that work both in flight and on a planet.
    fn press_anywhere(&mut self, stroke: Stroke) -> Fate {
        match stroke.key {
            Key::Char('m') => self.open(Screen::Map(MapView::new(&self.pilot, None))),
            Key::Char('i') => self.open(Screen::Info(0)),
            Key::Char('/') => self.open(Screen::Messages),
            _ => Fate::Stays,
        }
    }

    fn press_in_flight(&mut self, stroke: Stroke) {
        self.commands.extend(Command::of(stroke));
        if stroke.key == Key::Char('t') {
            self.hail(stroke.shift);
        }
        self.press_anywhere(stroke);
    }

    fn attend_info(&mut self) -> Fate {
        _ = self.help("player info")
            || self.pilot.fleet().len() > 1
                && (self.help("multiple ships") || self.help("fleet management"));
        Fate::Stays
    }

    fn press_in_info(&mut self, row: &mut usize, stroke: Stroke) -> Fate {
        *row = moved(*row, stroke.key, self.pilot.fleet().len());
        let ship = self
            .pilot
            .fleet()
            .get(*row)
            .filter(|_| self.space.is_none())
            .map(|it| (it.id, it.is_parked, it.name.to_string()));
        match (stroke.key, ship) {
            (Key::Char('d' | 'i') | Key::Escape, _) => return Fate::Closes,
            (Key::Char('l'), _) => _ = self.open(Screen::Logbook),
            (Key::Char('m'), _) => _ = self.open(Screen::Board(Board::default())),
            (Key::Char('k'), Some((id, is_parked, _))) => self.pilot.park(id, !is_parked),
            (Key::Char('r'), Some((id, _, name))) => {
                _ = self.open(Screen::Dialog(Dialog::rename(id, name)))
            }
            (Key::Char('f'), Some((id, ..))) => {
                self.pilot.park(id, false);
                self.pilot.promote(id);
                *row = 0;
            }
            _ => {}
        }
        Fate::Stays
    }
}
