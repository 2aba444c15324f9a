//! The whole game, drawn. It holds no rules: it shows a [`Game`], and sends it keys and selections.

mod board;
mod boarding;
mod chart;
mod counters;
mod dialog;
mod flight;
mod hail;
mod hud;
mod info;
mod journal;
mod key_sheet;
mod keys;
mod map;
mod menu;
mod pilot_files;
mod planet;
mod sheets;
mod shop;
mod sound;
mod stage;
mod table;
mod talk;
mod threat;
mod transfer;
mod widgets;
mod window;

use std::path::PathBuf;
use std::sync::Arc;

use egui::{Color32, EventFilter, Id, Response, Role, Sense, Ui, UiBuilder, WidgetInfo};
use skywright_campaign::{Origin, OriginError, ShortcutError};
use skywright_playtest::{Game, Preferences, Saves, Screen, Shortcut, Steering};
use skywright_workspace::Snapshot;

use self::chart::Chart;
use self::pilot_files::PilotFiles;
use self::sound::Sound;
use self::stage::{Input, Stage};
use self::transfer::Transfer;
pub(crate) use self::window::{Snapshots, run_window};
use crate::cockpit::Clock;
use crate::graphics::Graphics;
use crate::theme;

const NAME: &str = "Game view";

/// A game, and what is known only to the window that shows it.
pub(crate) struct GameView {
    game: Game,
    files: Option<PilotFiles>,
    clock: Clock,
    sound: Sound,
    shows_keys: bool,
    /// Whether anything has happened that the top screen has yet to answer.
    is_unsettled: bool,
    chart: Chart,
    zoom: f32,
    transfer: Option<Transfer>,
    wants_focus: bool,
    has_been_shown: bool,
}

impl GameView {
    /// A game at its main menu, which keeps its pilots in a folder.
    pub(crate) fn new(snapshot: &Arc<Snapshot>, seed: u64, folder: Option<PathBuf>) -> Self {
        let mut saves = Saves::default();
        let sound = Sound::new(folder.as_deref());
        let files = folder.map(|it| PilotFiles::open(it, &mut saves));
        let mut preferences = Preferences::default();
        // The game's help speaks of its own screens, and these show their keys.
        preferences.skips_help = true;
        Self {
            game: Game::new(snapshot, seed, preferences, saves),
            files,
            clock: Clock::default(),
            sound,
            shows_keys: false,
            is_unsettled: false,
            chart: Chart::default(),
            zoom: 1.0,
            transfer: None,
            wants_focus: false,
            has_been_shown: false,
        }
    }

    /// Saves the pilot who is playing, and turns to another.
    pub(crate) fn begin(&mut self, origin: &Origin) -> Result<(), OriginError> {
        self.game.save();
        self.is_unsettled = true;
        self.game.begin(origin)
    }

    pub(crate) fn take_shortcut(&mut self, shortcut: &Shortcut) -> Result<(), ShortcutError> {
        self.game.take_shortcut(shortcut)
    }

    /// Takes the keyboard on the next frame, which sets the game going.
    pub(crate) fn focus(&mut self) {
        self.wants_focus = true;
    }

    pub(crate) fn has_focus(&self, ui: &Ui) -> bool {
        self.wants_focus || ui.memory(|it| it.has_focus(Id::unique(NAME)))
    }

    pub(crate) fn ui(&mut self, ui: &mut Ui, snapshot: &Arc<Snapshot>, graphics: &mut Graphics) {
        self.is_unsettled |= self.game.reload(snapshot);
        self.has_been_shown = true;
        let view = self.view_ui(ui);
        if view.has_focus() {
            self.run(ui);
        } else {
            self.sound.pause();
        }
        for input in self.screens_ui(ui, &view, graphics) {
            self.obey(input);
            ui.request_repaint();
        }
        if let Some(mut transfer) = self.transfer.take() {
            let is_open = transfer.ui(ui.ctx(), |origin| self.begin(origin));
            (self.transfer, self.wants_focus) = (is_open.then_some(transfer), !is_open);
        }
        if let Some(files) = &mut self.files {
            files.keep(self.game.saves());
        }
    }

    /// The one widget that holds the keyboard for all the screens.
    fn view_ui(&mut self, ui: &mut Ui) -> Response {
        let (_, rect) = ui.allocate_space(ui.available_size().max(egui::Vec2::splat(1.0)));
        let view = ui.interact(rect, Id::unique(NAME), Sense::FOCUSABLE);
        view.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, NAME));
        let is_clicked = view.contains_pointer()
            && ui.input(|it| it.pointer.any_pressed() || it.pointer.any_click());
        if (std::mem::take(&mut self.wants_focus) || is_clicked) && self.transfer.is_none() {
            view.request_focus();
        }
        let every_key = EventFilter {
            tab: true,
            horizontal_arrows: true,
            vertical_arrows: true,
            escape: true,
        };
        ui.memory_mut(|it| it.set_focus_lock_filter(view.id, every_key));
        view
    }

    fn run(&mut self, ui: &Ui) {
        let (events, steering) = ui.input(|it| (it.events.clone(), keys::steering(it)));
        self.is_unsettled |= keys::send(&events, &mut self.game);
        self.shows_keys ^= ui.input(|it| it.key_pressed(key_sheet::KEY));
        self.sound.attend(ui, &self.game);
        if self.game.screens().is_empty() {
            ui.input(|it| keys::zoom(it, &mut self.zoom));
            for _ in 0..self.clock.steps_due(ui) {
                self.game.step(steering);
                self.sound.hear_step(&mut self.game);
            }
            self.is_unsettled = true;
        }
        if std::mem::take(&mut self.is_unsettled) {
            settle(&mut self.game);
            ui.request_repaint();
        }
    }

    /// Draws what can be seen of the stack. Only its top takes clicks.
    fn screens_ui(&mut self, ui: &mut Ui, view: &Response, graphics: &mut Graphics) -> Vec<Input> {
        let (screens, rect) = (self.game.screens(), view.rect);
        let floats = |it: &Screen| {
            matches!(
                it,
                Screen::Dialog(_) | Screen::Talk(_) | Screen::Boarding(_) | Screen::Hail(_)
            )
        };
        // Depth 0 is the flight, under every screen.
        let lowest = screens
            .iter()
            .rposition(|it| !floats(it))
            .map_or(0, |it| it + 1);
        let style = widgets::style(ui, rect.size());
        let mut stage = Stage::new(&self.game, graphics, view, &style);
        for depth in lowest..=screens.len() {
            let screen = depth.checked_sub(1).map(|it| &screens[it]);
            let layer = UiBuilder::new()
                .id_salt((depth, screen.map(Screen::name)))
                .max_rect(rect)
                .style(Arc::clone(&style));
            let ui = &mut ui.new_child(layer);
            ui.shrink_clip_rect(rect);
            if depth < screens.len() {
                ui.disable();
            }
            if depth > lowest {
                let veil = Color32::from_black_alpha(170);
                ui.painter().rect_filled(rect, 0.0, veil);
            }
            let stage = &mut stage;
            match screen {
                None => {
                    flight::flight_ui(ui, stage, &mut self.zoom);
                    key_sheet::key_sheet_ui(ui, stage, self.shows_keys);
                }
                Some(Screen::Menu) => menu::menu_ui(ui, stage, &self.sound),
                Some(&Screen::Pilots(row)) => menu::pilots_ui(ui, stage, row),
                Some(&Screen::Starts(row)) => menu::starts_ui(ui, stage, row),
                Some(Screen::Planet(view)) => planet::planet_ui(ui, stage, view),
                Some(Screen::Shop(view)) => shop::shop_ui(ui, stage, view),
                Some(Screen::Map(view)) => map::map_ui(ui, stage, view, &mut self.chart),
                Some(Screen::Board(board)) => board::board_ui(ui, stage, board, &mut self.chart),
                Some(&Screen::Info(row)) => info::info_ui(ui, stage, row),
                Some(Screen::Logbook) => journal::logbook_ui(ui, stage),
                Some(Screen::Messages) => journal::messages_ui(ui, stage),
                Some(Screen::Boarding(view)) => boarding::boarding_ui(ui, stage, view),
                Some(Screen::Hail(view)) => hail::hail_ui(ui, stage, view),
                Some(Screen::Talk(view)) => talk::talk_ui(ui, stage, view),
                Some(Screen::Dialog(dialog)) => dialog::dialog_ui(ui, stage, dialog),
            }
        }
        self.sound.notice_ui(ui, &stage);
        if let Some(failure) = self.files.as_ref().and_then(PilotFiles::failure) {
            let banner = egui::RichText::new(failure)
                .color(theme::RED)
                .background_color(theme::WELL);
            ui.place(rect.with_max_y(rect.top() + 24.0), egui::Label::new(banner));
        }
        stage.inputs
    }

    fn obey(&mut self, input: Input) {
        self.is_unsettled = true;
        match input {
            Input::Press(stroke) => self.game.press(stroke),
            Input::Select(row) => self.game.select(row),
            Input::SelectId(id) => self.game.select_id(id),
            Input::SelectLode(id) => self.game.select_lode(id),
            Input::Plot { system, extends } => self.game.plot(&system, extends),
            Input::Course(course) => self.game.set_course(course),
            Input::SendEscorts(place) => self.game.send_escorts(place),
            Input::Adjust(adjustment) => self.sound.adjust(adjustment),
            Input::Import => self.transfer = Some(Transfer::import()),
            Input::Export(game) => self.transfer = Some(Transfer::export(game)),
        }
    }
}

/// Gives a screen the steps in which it makes its offers, all at once. Only flight needs a clock, so
/// a window that shows a screen does no work until the next input.
fn settle(game: &mut Game) {
    /// Each offer that has nothing to say takes one.
    const STEPS: usize = 60;
    for _ in 0..STEPS {
        if !game.screens().is_empty() {
            game.step(Steering::default());
        }
    }
}

/// As in the game, a pilot who is landed is saved on leaving.
impl Drop for GameView {
    fn drop(&mut self) {
        if let Some(files) = self.files.as_mut().filter(|_| self.has_been_shown) {
            self.game.save();
            files.keep(self.game.saves());
        }
    }
}
