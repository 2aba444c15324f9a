//! The editor's window.

mod action;
mod dialogs;
mod dock;
mod fields;
mod leaving;
mod new_file;
mod palette;
mod pane_set;
mod preferences;
mod project;
mod publish;
mod real_game;
mod safety;
mod start;
mod status;
mod tour;
mod welcome;

use std::path::PathBuf;

use anyhow::Context as _;
use egui::{CentralPanel, Frame, Margin, Panel, Ui, ViewportCommand, gui_zoom};
use skywright_shaders::Renderer;
use skywright_workspace::{Sources, record_picked_game};

use self::action::Action;
use self::dialogs::mishap_ui;
use self::dock::Dock;
use self::leaving::Leaving;
use self::palette::{Palette, Pick};
use self::preferences::Preferences;
use self::project::Project;
use self::publish::Publish;
use self::real_game::RealGame;
use self::safety::Safety;
pub(crate) use self::start::run;
use self::tour::Tour;
use self::welcome::Welcome;
use crate::crash::{contain, crash_ui};
use crate::graphics::Graphics;
use crate::panes::{Command, Pane};
use crate::theme;
use crate::window::Bailout;

/// The editor, as an application for eframe.
pub struct Editor {
    project: Project,
    graphics: Graphics,
    dock: Dock,
    preferences: Preferences,
    welcome: Option<Welcome>,
    /// The file in which a game that is picked there is noted.
    game_record: Option<PathBuf>,
    tour: Option<Tour>,
    publish: Option<Publish>,
    /// What the user wants to do that would lose unsaved edits.
    leaving: Option<Leaving>,
    may_close: bool,
    safety: Option<Safety>,
    /// Where the play-test keeps its pilots.
    pilots: Option<PathBuf>,
    real_game: RealGame,
    palette: Option<Palette>,
    /// What is to be done once the gestures before it have been made.
    waiting: Option<Action>,
    /// A panic outside any pane, until the user has read of it.
    crash: Option<anyhow::Error>,
    /// It stays last, so that the copies of unsaved edits are written first.
    bailout: Option<Bailout>,
}

impl Editor {
    /// Starts loading `sources` and returns at once. It fails unless eframe draws with wgpu.
    pub fn new(creation: &eframe::CreationContext<'_>, sources: Sources) -> anyhow::Result<Self> {
        let context = &creation.egui_ctx;
        theme::apply(context);
        let mut preferences = Preferences::load(creation.storage, context);
        preferences.note_opened(&sources);
        let welcome = sources
            .plugins
            .is_empty()
            .then(|| Welcome::new(&sources, &preferences));
        let project = Project::open(sources, context);
        let gpu = creation
            .wgpu_render_state
            .as_ref()
            .context("the editor needs eframe's wgpu renderer")?;
        Ok(Self {
            graphics: Graphics::new(
                Renderer::new(&gpu.device, &gpu.queue, gpu.target_format),
                context,
            )?,
            dock: creation.storage.and_then(Dock::load).unwrap_or_default(),
            preferences,
            project,
            welcome,
            game_record: None,
            tour: None,
            publish: None,
            leaving: None,
            may_close: false,
            safety: None,
            pilots: None,
            real_game: RealGame::default(),
            palette: None,
            waiting: None,
            crash: None,
            bailout: None,
        })
    }

    /// Keeps copies of unsaved edits in a folder, and offers back those that it finds there.
    #[must_use]
    pub fn with_recovery_in(self, folder: PathBuf) -> Self {
        Self {
            safety: Some(Safety::new(folder)),
            ..self
        }
    }

    /// Notes in this file a game that the user picks. Without one, it is picked for this window only.
    #[must_use]
    pub fn with_game_record_in(mut self, file: PathBuf) -> Self {
        self.game_record = Some(file);
        self
    }

    /// Keeps the play-test's pilots in a folder. Without one, they last as long as the window.
    #[must_use]
    pub fn with_pilots_in(mut self, folder: PathBuf) -> Self {
        self.project.panes.flight.pilots = Some(folder.clone());
        self.pilots = Some(folder);
        self
    }

    /// Makes the real game's config folders in this one, and not in the user's cache.
    #[must_use]
    pub fn with_real_game_in(mut self, folder: PathBuf) -> Self {
        self.real_game.scratch = Some(folder);
        self
    }

    fn act(&mut self, action: Action, context: &egui::Context) {
        let is_loading = self.project.is_loading();
        let Project {
            panes,
            snapshot,
            sources,
            ..
        } = &mut self.project;
        match action {
            Action::NewPlugin => {
                self.welcome = Some(Welcome::new(sources, &self.preferences).making())
            }
            Action::OpenPlugin => self.welcome = Some(Welcome::new(sources, &self.preferences)),
            Action::Save | Action::SaveAll => {
                // One gesture can change several files, and who makes them sees no tabs.
                let is_saved = match action {
                    Action::Save if !panes.text.has_unsaved_gestures() => {
                        panes.text.save_current(snapshot)
                    }
                    _ => panes.text.save_all(snapshot),
                };
                if !is_saved {
                    self.dock.show(Pane::Text);
                }
            }
            Action::NewFile => self.project.commands.push(Command::NewFile),
            Action::GoToAnything => self.palette = Some(Palette::default()),
            Action::Commands => self.palette = Some(Palette::of_commands()),
            Action::Back => self.project.travel(false),
            Action::Forward => self.project.travel(true),
            Action::Undo => panes.text.undo(),
            Action::Redo => panes.text.redo(),
            Action::Quit => self.leaving = Some(Leaving::Quit),
            Action::Find => {
                panes.text.open_find_bar(context);
                self.dock.show(Pane::Text);
            }
            Action::OpenInTextEditor => self.project.open_in_text_editor(),
            Action::Publish if is_loading => self.waiting = Some(action),
            Action::Publish => {
                self.publish = self.publish.take().or_else(|| Publish::new(snapshot));
                if self.publish.is_none() {
                    self.project.mishap =
                        Some("To publish a plugin, open its folder first.".into());
                }
            }
            Action::Tour => self.tour = Some(Tour::begin(&self.dock)),
            Action::Fly => {
                panes.flight.resume();
                self.dock.show(Pane::PlayTest);
            }
            Action::PlayFromHere => self.project.play_from_selection(),
            // The game is given the snapshot, which must hold all that has been typed.
            Action::RunRealGame if is_loading || !panes.text.is_in(snapshot) => {
                self.waiting = Some(action);
            }
            Action::RunRealGame => {
                let program = &self.preferences.game_program;
                self.real_game
                    .start(snapshot, panes.flight.export(), program, context);
            }
            Action::Show(pane) => self.dock.show(pane),
            Action::ResetLayout => self.dock = Dock::default(),
            Action::Theme(theme) => context.set_theme(theme),
            Action::ZoomIn => gui_zoom::zoom_in(context),
            Action::ZoomOut => gui_zoom::zoom_out(context),
            Action::ResetZoom => context.set_zoom_factor(1.0),
        }
        context.request_repaint();
    }

    fn palette_ui(&mut self, context: &egui::Context) {
        let Some(pick) = self
            .palette
            .as_mut()
            .and_then(|it| it.ui(context, &self.project.snapshot))
        else {
            return;
        };
        self.palette = None;
        match pick {
            Pick::Action(action) => self.act(action, context),
            Pick::Object(subject) => self.project.commands.push(Command::Open(subject)),
            Pick::Nothing => {}
        }
        context.request_repaint();
    }

    /// A picture starts a ship, and anything else is taken for a plugin.
    fn take_drop(&mut self, path: PathBuf) {
        if path
            .extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("png"))
        {
            self.project.commands.push(Command::StartShip(path));
        } else {
            self.welcome =
                Some(Welcome::new(&self.project.sources, &self.preferences).offering(&path));
        }
    }

    fn welcome_ui(&mut self, context: &egui::Context) {
        if let Some(path) =
            context.input(|input| Some(input.raw.dropped_files.first()?.path().to_owned()))
        {
            self.take_drop(path);
            context.request_repaint();
        }
        let Some(answer) = self
            .welcome
            .as_mut()
            .and_then(|it| it.ui(context, &self.project.sources))
        else {
            return;
        };
        self.welcome = None;
        self.leaving = answer.sources.map(Leaving::Open).or(self.leaving.take());
        if let Some((record, game)) = self.game_record.as_ref().zip(answer.picked_game) {
            // If this fails, the game is only asked for again.
            _ = record_picked_game(record, &game);
        }
        if let Some(action) = answer.sequel {
            self.act(action, context);
        }
    }

    /// It waits behind any dialog. One who has no plugin yet is welcomed again afterwards.
    fn tour_ui(&mut self, context: &egui::Context) {
        let is_hidden = self.welcome.is_some() || self.publish.is_some() || self.palette.is_some();
        let ended = self
            .tour
            .take_if(|it| !is_hidden && it.ui(context, &mut self.dock));
        if ended.is_some() && self.project.sources.plugins.is_empty() {
            self.act(Action::OpenPlugin, context);
        }
    }

    /// The menus, the panes, and what they ask for.
    fn work_ui(&mut self, ui: &mut Ui) {
        self.graphics.begin_frame(ui.ctx());
        self.project.begin_frame();
        self.preferences.follow(ui.ctx());
        let bar = Frame::new()
            .fill(theme::on(ui, theme::WELL))
            .inner_margin(Margin::symmetric(8, 2));
        let mut action = Panel::top("menu")
            .frame(bar)
            .show(ui, action::menu_ui)
            .inner;
        // Before the panes, so that the keys of this very frame are not typed into the file.
        if let Some(find) = action.take_if(|it| matches!(it, Action::Find)) {
            self.act(find, ui.ctx());
        }
        self.waiting = action
            .take_if(|it| it.ends_typing())
            .or(self.waiting.take());
        if self.waiting.is_some() && ui.ctx().text_edit_focused() {
            ui.memory_mut(|it| it.stop_text_input());
        }
        Panel::bottom("status").frame(bar).show(ui, |ui| {
            status::status_ui(ui, &self.project, &self.graphics.images)
        });
        // Before the panes, so that its edits are made with theirs.
        self.publish
            .take_if(|it| it.ui(ui.ctx(), &mut self.project, &mut self.preferences));
        CentralPanel::default().frame(Frame::NONE).show(ui, |ui| {
            self.project.ui(ui, &mut self.dock, &mut self.graphics)
        });
        // After the panes, so that a save takes in the keys of this very frame.
        for action in self
            .waiting
            .take_if(|_| !self.project.has_gestures())
            .into_iter()
            .chain(action)
        {
            self.act(action, ui.ctx());
        }
        if self
            .real_game
            .ui(ui.ctx(), &mut self.preferences.game_program)
        {
            self.act(Action::RunRealGame, ui.ctx());
        }
        self.tour_ui(ui.ctx());
        self.palette_ui(ui.ctx());
        self.welcome_ui(ui.ctx());
    }
}

impl eframe::App for Editor {
    // Unlike `ui`, this runs for a window that is minimised.
    fn logic(&mut self, context: &egui::Context, _: &mut eframe::Frame) {
        if self.project.read_mail() {
            self.welcome = None;
            context.send_viewport_cmd(ViewportCommand::Minimized(false));
            context.send_viewport_cmd(ViewportCommand::Focus);
        }
        self.hold_back_closing(context);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        if let Some(crash) = &self.crash {
            let notice = CentralPanel::default().show(ui, |ui| crash_ui(ui, "the editor", crash));
            if notice.inner {
                self.crash = None;
                ui.request_repaint();
            }
        } else if let Err(crash) = contain(|| self.work_ui(ui)) {
            self.project.drop_pending();
            (self.palette, self.welcome, self.waiting) = (None, None, None);
            (self.tour, self.publish) = (None, None);
            self.crash = Some(crash);
            ui.request_repaint();
        }
        // These go on after a crash, so that edits are still copied, and can be saved on closing.
        self.leaving_ui(ui.ctx());
        if let Some(safety) = self.safety.as_mut().filter(|_| !self.may_close) {
            safety.ui(ui.ctx(), &mut self.project);
        }
        self.project.mishap.take_if(|it| mishap_ui(ui.ctx(), it));
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        self.dock.save(storage);
        self.preferences.save(storage);
    }

    fn persist_egui_memory(&self) -> bool {
        false
    }
}

fn title(sources: &Sources) -> String {
    match sources
        .plugins
        .last()
        .and_then(|plugin| std::path::absolute(plugin).ok())
    {
        Some(plugin) => format!(
            "{} - Skywright",
            plugin.file_name().unwrap_or_default().display()
        ),
        None => "Skywright".to_owned(),
    }
}
