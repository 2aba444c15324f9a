//! One set of sources, and all that the editor knows of it.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Context as _;
use egui::Ui;
use egui::mutex::Mutex;
use skywright_authoring::Desk;
use skywright_schema::Kind;
use skywright_workspace::{Change, LiveWorkspace, Snapshot, Sources};

use super::dock::Dock;
use super::new_file::{Ending, NewFile};
use super::pane_set::PaneSet;
use crate::crash::{contain, stalled_ui};
use crate::graphics::Graphics;
use crate::handover::{self, Errand, Mailbox};
use crate::panes::widgets::busy_ui;
use crate::panes::{Command, Gesture, Pane, PaneContext};
use crate::selection::{Place, Selection, Subject};

const NOTHING_TO_PLAY: &str = "To play from here, pick a mission, a conversation, a system, a planet, a ship, a fleet or an event.";

pub(super) struct Project {
    pub(super) sources: Sources,
    /// What this frame shows.
    pub(super) snapshot: Arc<Snapshot>,
    pub(super) panes: PaneSet,
    pub(super) commands: Vec<Command>,
    /// A place to show as soon as the files are loaded.
    pub(super) errand: Option<Errand>,
    /// What has just gone wrong, until the user has read it.
    pub(super) mishap: Option<String>,
    mailbox: Option<Mailbox>,
    new_file: Option<NewFile>,
    /// The file that it made, until a snapshot has that.
    awaited_file: Option<PathBuf>,
    /// Each waits until a snapshot has caught up with the edits before it.
    gestures: VecDeque<Gesture>,
    /// What the last of them is to select, likewise.
    sequel: Option<Subject>,
    /// What is to be played from, likewise.
    launch: Option<Subject>,
    /// What has been selected, and which of those is now.
    trail: (Vec<Subject>, usize),
    selection: Selection,
    workspace: LiveWorkspace,
    /// A snapshot that no frame has shown yet.
    arrived: Slot,
}

type Slot = Arc<Mutex<Option<Arc<Snapshot>>>>;

impl Project {
    /// Starts loading, and returns at once.
    pub(super) fn open(sources: Sources, context: &egui::Context) -> Self {
        let arrived = Arc::new(Mutex::new(None));
        let workspace = LiveWorkspace::spawn(sources.clone(), delivery(&arrived, context));
        Self {
            sources,
            snapshot: Arc::default(),
            panes: PaneSet::default(),
            commands: Vec::new(),
            errand: None,
            mishap: None,
            mailbox: None,
            new_file: None,
            awaited_file: None,
            gestures: VecDeque::new(),
            sequel: None,
            launch: None,
            trail: Default::default(),
            selection: Selection::default(),
            workspace,
            arrived,
        }
    }

    pub(super) fn is_loading(&self) -> bool {
        self.snapshot.revision == 0
    }

    /// Drops all that is under way, after a panic that any of it may have caused.
    pub(super) fn drop_pending(&mut self) {
        self.commands.clear();
        self.gestures.clear();
        self.new_file = None;
        (self.errand, self.sequel, self.launch) = (None, None, None);
    }

    /// Offers a new workspace in the place of one that has crashed.
    fn stalled_ui(&mut self, ui: &mut Ui) {
        // They would wait for a snapshot for ever, and a save would wait for them.
        if !std::mem::take(&mut self.gestures).is_empty() {
            self.mishap = Some("Nothing was changed: load the files afresh first.".to_owned());
        }
        if stalled_ui(ui) {
            let (sources, delivery) = (self.sources.clone(), delivery(&self.arrived, ui.ctx()));
            self.workspace =
                LiveWorkspace::spawn_after(Some(&mut self.workspace), sources, delivery);
            self.panes.text.introduce_to(&self.workspace);
        }
    }

    /// Lets other programs ask this window to show places.
    pub(super) fn listen(&mut self, context: &egui::Context) {
        let context = context.clone();
        self.mailbox = Mailbox::claim(&self.sources, move || context.request_repaint());
    }

    /// Says whether another program has asked for a place to be shown.
    pub(super) fn read_mail(&mut self) -> bool {
        let Some(errand) = self.mailbox.as_ref().and_then(Mailbox::take) else {
            return false;
        };
        self.errand = Some(errand);
        true
    }

    /// Shows what is selected in the user's text editor: the very line, if the text pane is at it.
    pub(super) fn open_in_text_editor(&mut self) {
        let snapshot = &self.snapshot;
        let selected = self.selection.latest.as_ref();
        let is_within = |place: &Place| {
            let subject = place
                .locate(snapshot)
                .and_then(|(file, offset)| Subject::at(file, offset));
            selected.is_none()
                || subject.as_ref().map(Subject::owner) == selected.map(Subject::owner)
        };
        let place = self
            .panes
            .text
            .place()
            .filter(is_within)
            .or_else(|| selected?.place(snapshot));
        let saved = place.and_then(|it| {
            let (file, offset) = it.locate(snapshot)?;
            Some(Place {
                position: snapshot.saved_position(file, offset),
                ..it
            })
        });
        let outcome = saved
            .context("nothing is selected")
            .and_then(|it| handover::open_in_text_editor(&it));
        self.mishap = outcome
            .err()
            .map(|error| format!("Cannot open it in your editor: {error:#}"));
    }

    pub(super) fn has_gestures(&self) -> bool {
        !self.gestures.is_empty()
    }

    /// Whether the snapshot holds every edit that has been asked for.
    pub(super) fn is_settled(&self) -> bool {
        !self.has_gestures() && self.panes.text.is_in(&self.snapshot)
    }

    /// Opens what was selected before, or after.
    pub(super) fn travel(&mut self, is_forward: bool) {
        let (trail, place) = &mut self.trail;
        let next = place.checked_add_signed(if is_forward { 1 } else { -1 });
        if let Some((next, subject)) = next.and_then(|it| Some((it, trail.get(it)?))) {
            *place = next;
            self.commands.push(Command::Open(subject.clone()));
        }
    }

    fn extend_trail(&mut self) {
        let (trail, place) = &mut self.trail;
        if let Some(subject) = self
            .selection
            .latest
            .as_ref()
            .filter(|&it| trail.get(*place) != Some(it))
        {
            trail.truncate(*place + 1);
            trail.push(subject.clone());
            *place = trail.len() - 1;
        }
    }

    fn run_errand(&mut self) {
        let Some(Errand { place, plays }) = self.errand.take_if(|_| self.snapshot.revision > 0)
        else {
            return;
        };
        let Some((file, offset)) = place.locate(&self.snapshot) else {
            return self.mishap = Some(format!(
                "{} is no data file of the game or of these plugins.",
                place.path.display()
            ));
        };
        let place = Place {
            path: Arc::clone(file.path()),
            ..place
        };
        // A cursor in a line's indentation means that line, and not the one before.
        let rest = file.tree().text()[offset..]
            .split('\n')
            .next()
            .unwrap_or_default();
        let subject = Subject::at(file, offset + rest.len() - rest.trim_start().len());
        if plays && subject.is_none() {
            self.mishap = Some(NOTHING_TO_PLAY.to_owned());
        }
        // The keyboard goes to the game, or else to the text.
        let launch = subject.clone().filter(|_| plays);
        let sequel = launch.map_or(Command::GoTo(place), Command::PlayFrom);
        self.commands
            .extend(subject.map(Command::Open).into_iter().chain([sequel]));
    }

    fn new_file_ui(&mut self, context: &egui::Context) {
        let snapshot = &self.snapshot;
        if let Some(ending) = self
            .new_file
            .as_mut()
            .and_then(|it| it.ui(context, snapshot))
        {
            self.new_file = None;
            if let Ending::Made(path) = ending {
                self.workspace.send(Change::Disk(path.clone()));
                self.awaited_file = Some(path);
            }
        }
        if let Some(path) = self
            .awaited_file
            .take_if(|it| snapshot.status(it).is_some())
        {
            self.commands.push(Command::GoTo(Place {
                path: path.into(),
                position: Default::default(),
            }));
        }
    }

    pub(super) fn play_from_selection(&mut self) {
        match self.selection.latest.clone() {
            Some(subject) => self.commands.push(Command::PlayFrom(subject)),
            None => self.mishap = Some(NOTHING_TO_PLAY.to_owned()),
        }
    }

    fn play_from(&mut self, subject: &Subject, dock: &mut Dock) {
        let Some(shortcut) = subject.shortcut() else {
            return self.mishap = Some(NOTHING_TO_PLAY.to_owned());
        };
        let origin = &self.selection.pilot.origin;
        match self
            .panes
            .flight
            .play_from(&self.snapshot, origin, &shortcut)
        {
            Ok(()) => dock.show(Pane::PlayTest),
            Err(error) => self.mishap = Some(format!("Cannot play from here: {error}.")),
        }
    }

    /// Takes up the newest snapshot.
    pub(super) fn begin_frame(&mut self) {
        let Some(snapshot) = self.arrived.lock().take() else {
            return;
        };
        let is_first = self.is_loading();
        self.snapshot = snapshot;
        self.selection.fill_gaps(&self.snapshot);
        if is_first && let Some(place) = self.first_place() {
            self.panes.text.go_to(&place, &self.snapshot, false);
        }
        self.panes.text.exchange(&self.snapshot, &self.workspace);
    }

    pub(super) fn ui(&mut self, ui: &mut Ui, dock: &mut Dock, graphics: &mut Graphics) {
        if self.workspace.has_crashed() {
            self.stalled_ui(ui);
        }
        self.run_errand();
        self.new_file_ui(ui.ctx());
        let is_loading = self.is_loading();
        let Self {
            snapshot,
            selection,
            commands,
            panes,
            ..
        } = self;
        let mut context = PaneContext {
            snapshot,
            selection,
            graphics,
            commands,
        };
        dock.ui(ui, |ui, pane| match is_loading {
            true => busy_ui(ui, "Loading…"),
            false => panes.ui(ui, pane, &mut context),
        });
        for command in std::mem::take(&mut self.commands) {
            self.obey(command, dock);
            ui.request_repaint();
        }
        self.extend_trail();
        if (self.sequel.is_some() || !self.gestures.is_empty())
            && self.panes.text.is_in(&self.snapshot)
        {
            if let Some(subject) = self.sequel.take() {
                self.selection.select(subject, &self.snapshot);
            }
            if let Some(Err(reason)) = self.gestures.pop_front().map(|it| self.perform(it)) {
                self.mishap = Some(format!("Nothing was changed: {reason}."));
            }
            ui.request_repaint();
        } else if self.launch.is_some()
            && self.panes.text.is_in(&self.snapshot)
            && let Some(subject) = self.launch.take()
        {
            self.play_from(&subject, dock);
            ui.request_repaint();
        }
        self.panes.text.exchange(&self.snapshot, &self.workspace);
    }

    fn perform(&mut self, gesture: Gesture) -> Result<(), String> {
        let snapshot = &self.snapshot;
        let plugin = snapshot
            .own_plugins()
            .pop()
            .ok_or("open a plugin's folder first, since the game's own files are never changed")?;
        let files = snapshot
            .index
            .files()
            .iter()
            .filter(|it| it.is_checked() && it.tree().is_utf8());
        let own = files
            .map(|it| Arc::clone(it.path()))
            .filter(|it| snapshot.confined_target(it).is_ok());
        let mut desk = Desk::new(Arc::clone(&snapshot.index), plugin, own);
        let sequel = contain(|| gesture(&mut desk))
            .map_err(|crash| crash.to_string())?
            .map_err(|error| error.to_string())?;
        self.panes.text.take_from(&desk, snapshot)?;
        self.sequel = sequel;
        Ok(())
    }

    fn obey(&mut self, command: Command, dock: &mut Dock) {
        match command {
            Command::Edit(gesture) => self.gestures.push_back(gesture),
            Command::Select(subject) => self.selection.select(subject, &self.snapshot),
            Command::Open(subject) => {
                if let Some(place) = subject.place(&self.snapshot) {
                    self.panes.text.go_to(&place, &self.snapshot, false);
                    if !dock.shows(Pane::Form) {
                        dock.show(Pane::Text);
                    }
                }
                // A mission and a system have two views, and the one that is up stays up.
                let stays = matches!(subject, Subject::Object(Kind::Mission, _))
                    && dock.shows(Pane::Story)
                    || matches!(subject, Subject::Object(Kind::System, _))
                        && dock.shows(Pane::System);
                if let Some(pane) = Pane::showing(&subject, &self.snapshot).filter(|_| !stays) {
                    dock.show(pane);
                }
                self.selection.select(subject, &self.snapshot);
            }
            Command::GoTo(place) => {
                self.panes.text.go_to(&place, &self.snapshot, true);
                dock.show(Pane::Text);
            }
            Command::PointAt(place) if dock.shows(Pane::Form) => {
                self.panes.text.go_to(&place, &self.snapshot, false);
            }
            Command::PointAt(place) => self.obey(Command::GoTo(place), dock),
            Command::NewFile => self.new_file = Some(NewFile::default()),
            Command::Pilot(choice) => self.selection.pilot = choice,
            Command::StartShip(picture) => {
                self.panes.ship.start_from(&picture);
                dock.show(Pane::Ship);
            }
            Command::PlayFrom(subject) => self.launch = Some(subject),
            Command::Fly => {
                self.panes.flight.fly();
                dock.show(Pane::PlayTest);
            }
        }
    }

    /// Where the text pane starts: in the plugin that is being made, if there is one.
    fn first_place(&self) -> Option<Place> {
        let snapshot = &self.snapshot;
        let last_source = snapshot.files.last()?.source;
        let is_own = |place: &Place| {
            snapshot
                .status(&place.path)
                .is_some_and(|it| it.source == last_source)
        };
        let selected = self
            .selection
            .latest
            .as_ref()
            .and_then(|it| it.place(snapshot));
        selected.filter(is_own).or_else(|| {
            let first = snapshot
                .files
                .iter()
                .find(|file| file.source == last_source)?;
            Some(Place {
                path: Arc::clone(&first.path),
                position: Default::default(),
            })
        })
    }
}

/// Leaves each snapshot for the next frame, and asks for that.
fn delivery(slot: &Slot, context: &egui::Context) -> impl FnMut(Arc<Snapshot>) + Send + use<> {
    let (slot, context) = (Arc::clone(slot), context.clone());
    move |snapshot| {
        *slot.lock() = Some(snapshot);
        context.request_repaint();
    }
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, Instant};

    use egui_kittest::Harness;
    use egui_kittest::kittest::Queryable;
    use tempfile::TempDir;

    use super::*;
    use crate::Editor;

    struct Window {
        harness: Harness<'static, Editor>,
        _plugin: TempDir,
    }

    impl Window {
        /// With the comment "#1" typed and not saved.
        fn with_an_edit() -> Self {
            let plugin = tempfile::tempdir().unwrap();
            std::fs::create_dir(plugin.path().join("data")).unwrap();
            std::fs::write(plugin.path().join("data/a.txt"), "").unwrap();
            let sources = Sources {
                plugins: vec![plugin.path().into()],
                ..Sources::default()
            };
            let builder = Harness::builder().with_size([1400.0, 800.0]).wgpu();
            let mut window = Self {
                harness: builder.build_eframe(|it| Editor::new(it, sources).unwrap()),
                _plugin: plugin,
            };
            window.clicks("File text");
            window.types("#1");
            window.waits_for_text("#1");
            window
        }

        fn project(&mut self) -> &mut Project {
            &mut self.harness.state_mut().project
        }

        #[track_caller]
        fn waits_until(&mut self, holds: impl Fn(&mut Self) -> bool) {
            let start = Instant::now();
            while !holds(self) {
                assert!(start.elapsed() < Duration::from_secs(60));
                self.harness.step();
            }
        }

        #[track_caller]
        fn waits_for(&mut self, label: &str) {
            self.waits_until(|it| it.harness.query_all_by_label_contains(label).count() > 0);
        }

        #[track_caller]
        fn waits_for_text(&mut self, text: &str) {
            self.waits_until(|it| {
                let file = it.project().snapshot.index.files().last();
                file.is_some_and(|it| it.tree().text() == text)
            });
        }

        fn clicks(&mut self, label: &str) {
            self.waits_for(label);
            self.harness.run_steps(3);
            self.harness.get_by_label(label).click();
            self.harness.run_steps(3);
        }

        fn types(&mut self, text: &str) {
            self.harness.event(egui::Event::Text(text.to_owned()));
            self.harness.run_steps(2);
        }
    }

    #[test]
    fn a_workspace_that_has_panicked_is_replaced_and_given_the_unsaved_text() {
        let mut window = Window::with_an_edit();
        window.project().workspace.read(|_| panic!("a bug"));
        window.waits_for("stopped the loading of files");
        window.types("2");
        let gesture = Command::Edit(Box::new(|_| Ok(None)));
        window.project().commands.push(gesture);
        window.waits_for("load the files afresh first");
        window.clicks("Close");
        window.clicks("Load them afresh");
        window.waits_for_text("#12");
        assert!(!window.project().workspace.has_crashed());
    }

    #[test]
    fn a_gesture_that_panics_changes_nothing() {
        let mut window = Window::with_an_edit();
        let gesture = Command::Edit(Box::new(|_| panic!("a bug")));
        window.project().commands.push(gesture);
        window.waits_for("Nothing was changed: Skywright failed: a bug");
        assert_eq!(window.project().panes.text.unsaved_texts()[0].text, "#1");
    }
}
