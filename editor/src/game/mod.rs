//! The whole game, drawn. It holds no rules: it shows a [`Game`], and sends it keys and selections.

mod board;
mod boarding;
mod briefing;
mod chart;
mod counters;
mod deck;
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

use egui::{
    Color32, EventFilter, Id, Popup, Rect, Response, Role, Sense, Ui, UiBuilder, WidgetInfo,
};
use skywright_campaign::{Origin, OriginError};
use skywright_playtest::{Director, Game, Input, Preferences, Saves, Screen, Steering};
use skywright_workspace::Snapshot;

use self::briefing::Briefing;
use self::chart::Chart;
use self::deck::Deck;
pub(crate) use self::deck::Request;
use self::pilot_files::PilotFiles;
use self::sound::Sound;
use self::stage::{Errand, Stage};
use self::transfer::Transfer;
pub(crate) use self::window::{Snapshots, run_window};
use crate::cockpit::Clock;
use crate::graphics::Graphics;
use crate::theme;

const NAME: &str = "Game view";

/// A game, and what is known only to the window that shows it.
pub(crate) struct GameView {
    director: Director,
    deck: Deck,
    files: Option<PilotFiles>,
    clock: Clock,
    sound: Sound,
    shows_keys: bool,
    /// Whether anything has happened that the top screen has yet to answer.
    is_unsettled: bool,
    briefing: Option<Briefing>,
    chart: Chart,
    zoom: f32,
    transfer: Option<Transfer>,
    wants_focus: bool,
    /// Whether the last click was on the game or its controls, so that it takes the keyboard back from those.
    is_attended: bool,
    /// Whether it has been shown, and its last frame did not panic half way.
    is_worth_saving: bool,
    seed: u64,
    folder: Option<PathBuf>,
}

impl GameView {
    /// A game at its main menu, which keeps its pilots in a folder.
    pub(crate) fn new(snapshot: &Arc<Snapshot>, seed: u64, folder: Option<PathBuf>) -> Self {
        let mut saves = Saves::default();
        let sound = Sound::new(folder.as_deref());
        let files = folder.clone().map(|it| PilotFiles::open(it, &mut saves));
        let mut preferences = Preferences::default();
        // The game's help speaks of its own screens, and these show their keys.
        preferences.skips_help = true;
        Self {
            director: Director::new(Game::new(snapshot, seed, preferences, saves)),
            deck: Deck::default(),
            files,
            clock: Clock::default(),
            sound,
            shows_keys: false,
            is_unsettled: false,
            briefing: None,
            chart: Chart::default(),
            zoom: 1.0,
            transfer: None,
            wants_focus: false,
            is_attended: false,
            is_worth_saving: false,
            seed,
            folder,
        }
    }

    /// Saves the pilot who is playing, and turns to another.
    pub(crate) fn begin(&mut self, origin: &Origin) -> Result<(), OriginError> {
        self.director.save();
        let mut game = self.director.game().clone();
        game.begin(origin)?;
        self.director.restage(|it| *it = game);
        self.deck.transport.play(&mut self.director);
        self.is_unsettled = true;
        Ok(())
    }

    pub(crate) fn export(&self) -> skywright_playtest::Export {
        self.director.game().export()
    }

    /// Takes the keyboard on the next frame, which sets the game going.
    pub(crate) fn focus(&mut self) {
        self.wants_focus = true;
    }

    /// Says why a request has come to nothing.
    fn refuse(&mut self, reason: String) {
        self.deck.refusal = Some(reason);
    }

    fn has_focus(&self, ui: &Ui) -> bool {
        self.wants_focus || ui.memory(|it| it.has_focus(Id::unique(NAME)))
    }

    pub(crate) fn ui(
        &mut self,
        ui: &mut Ui,
        snapshot: &Arc<Snapshot>,
        graphics: &mut Graphics,
    ) -> Vec<Request> {
        self.is_worth_saving = false;
        self.is_unsettled |=
            self.director.reload(snapshot) && self.director.timeline().position().is_none();
        let (whole, mut requests) = (ui.available_rect_before_wrap(), Vec::new());
        let has_keyboard = self.has_focus(ui) && ui.input(|it| it.focused);
        self.is_unsettled |= self
            .deck
            .ui(ui, &mut self.director, has_keyboard, &mut requests);
        if let Some(shortcut) = self.deck.shortcut.take() {
            self.play_again(&shortcut);
        }
        self.briefing_ui(ui);
        self.regain_keyboard(ui, whole, !requests.is_empty());
        let view = self.view_ui(ui);
        if view.has_focus() {
            self.listen(ui);
        }
        if view.has_focus() || self.deck.transport.runs_unattended {
            self.run(ui, view.has_focus());
        } else {
            self.sound.pause();
        }
        let (inputs, errands) = self.screens_ui(ui, &view, graphics);
        if !inputs.is_empty() || !errands.is_empty() {
            ui.request_repaint();
        }
        for input in inputs {
            self.send(|director| {
                director.send(input);
                true
            });
        }
        for errand in errands {
            self.run_errand(errand);
        }
        if let Some(mut transfer) = self.transfer.take() {
            let is_open = transfer.ui(ui.ctx(), |origin| self.begin(origin));
            (self.transfer, self.wants_focus) = (is_open.then_some(transfer), !is_open);
        }
        if let Some(files) = &mut self.files {
            files.keep(self.director.game().saves());
        }
        self.is_worth_saving = true;
        requests
    }

    /// After a click on the controls, the game gets the keyboard back as soon as no field or menu needs it.
    fn regain_keyboard(&mut self, ui: &Ui, whole: Rect, is_leaving: bool) {
        let is_in_menu = Popup::is_any_open(ui.ctx());
        let pressed = ui.input(|it| {
            it.pointer
                .interact_pos()
                .filter(|_| it.pointer.any_pressed())
        });
        if let Some(pointer) = pressed.filter(|_| !is_in_menu) {
            self.is_attended = whole.contains(pointer);
        }
        self.is_attended &= !is_leaving;
        // The Enter that has ended a field is not for the game.
        let is_free = !is_in_menu && ui.memory(|it| it.focused().is_none());
        match self.is_attended && is_free {
            true if ui.input(|it| {
                it.events
                    .iter()
                    .any(|it| matches!(it, egui::Event::Key { .. }))
            }) =>
            {
                ui.request_repaint()
            }
            wants_focus => self.wants_focus |= wants_focus,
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

    fn listen(&mut self, ui: &Ui) {
        let events = ui.input(|it| it.events.clone());
        if self.director.game().screens().is_empty() {
            ui.input(|it| keys::zoom(it, &mut self.zoom));
        }
        self.send(|director| keys::send(&events, director));
        self.shows_keys ^= ui.input(|it| it.key_pressed(key_sheet::KEY));
    }

    /// `work` says whether it has sent anything. Playing in the past makes it the present.
    fn send(&mut self, work: impl FnOnce(&mut Director) -> bool) {
        let is_past = self.director.timeline().position().is_some();
        if work(&mut self.director) {
            self.is_unsettled = true;
            if is_past {
                self.deck.transport.play(&mut self.director);
            }
        }
    }

    fn run(&mut self, ui: &Ui, has_keyboard: bool) {
        let is_flying = |it: &Director| it.game().screens().is_empty();
        let speed = self.deck.transport.speed(&self.director);
        match speed {
            Some(_) => self.sound.attend(ui, self.director.game()),
            None => self.sound.pause(),
        }
        if let Some(speed) = speed.filter(|_| is_flying(&self.director)) {
            let steering = ui
                .input(|it| has_keyboard.then(|| keys::steering(it)))
                .unwrap_or_default();
            for _ in 0..self.clock.steps_due_at(ui, speed) {
                self.director.step(steering);
                self.sound.hear_step(&mut self.director);
            }
            self.is_unsettled = true;
        }
        // An offer must not be made while its text is half typed, nor in a past that is only looked at.
        let is_browsing = speed.is_none() && self.director.timeline().position().is_some();
        if has_keyboard && !is_browsing && std::mem::take(&mut self.is_unsettled) {
            settle(&mut self.director);
            ui.request_repaint();
        } else if is_flying(&self.director) && speed.is_some() {
            ui.request_repaint();
        }
    }

    /// Draws what can be seen of the stack. Only its top takes clicks.
    fn screens_ui(
        &mut self,
        ui: &mut Ui,
        view: &Response,
        graphics: &mut Graphics,
    ) -> (Vec<Input>, Vec<Errand>) {
        let (screens, rect) = (self.director.game().screens(), view.rect);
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
        let style = widgets::style(ui, widgets::fitting_em(rect.size()));
        let mut stage = Stage::new(&self.director, graphics, view, &style);
        for depth in lowest..=screens.len() {
            let screen = depth.checked_sub(1).map(|it| &screens[it]);
            let style = match screen {
                Some(Screen::Talk(_) | Screen::Dialog(_)) => {
                    widgets::style(ui, widgets::reading_em(rect.size()))
                }
                _ => Arc::clone(&style),
            };
            let layer = UiBuilder::new()
                .id_salt((depth, screen.map(Screen::name)))
                .max_rect(rect)
                .style(style);
            let ui = &mut ui.new_child(layer);
            stage.em = widgets::em(ui);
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
                    flight::flight_ui(ui, stage, &mut self.zoom, &self.deck);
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
        (stage.inputs, stage.errands)
    }

    fn run_errand(&mut self, errand: Errand) {
        match errand {
            Errand::Adjust(adjustment) => self.sound.adjust(adjustment),
            Errand::Import => self.transfer = Some(Transfer::import()),
            Errand::Export(game) => self.transfer = Some(Transfer::export(game)),
            Errand::Inspect(ship) => self.deck.inspect(ship),
        }
    }
}

/// Gives a screen the steps in which it makes its offers, all at once. Only flight needs a clock, so
/// a window that shows a screen does no work until the next input.
fn settle(director: &mut Director) {
    /// Each offer that has nothing to say takes one.
    const STEPS: usize = 60;
    for _ in 0..STEPS {
        if !director.game().screens().is_empty() {
            director.step(Steering::default());
        }
    }
}

/// As in the game, a pilot who is landed is saved on leaving.
impl Drop for GameView {
    fn drop(&mut self) {
        if let Some(files) = self.files.as_mut().filter(|_| self.is_worth_saving) {
            self.director.save();
            files.keep(self.director.game().saves());
        }
    }
}
