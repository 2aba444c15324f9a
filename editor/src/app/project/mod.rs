//! One set of sources, and all that the editor knows of it.

mod commands;
mod errands;
#[cfg(test)]
mod tests;
mod trail;

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;

use egui::Ui;
use egui::mutex::Mutex;
use skywright_workspace::{Change, LiveWorkspace, Snapshot, Sources};

use self::trail::Trail;
use super::dock::Dock;
use super::new_file::{Ending, NewFile};
use super::pane_set::PaneSet;
use crate::crash::stalled_ui;
use crate::graphics::Graphics;
use crate::handover::{Errand, Mailbox};
use crate::panes::widgets::busy_ui;
use crate::panes::{Command, Gesture, PaneContext};
use crate::selection::{Place, Selection, Subject};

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
    trail: Trail,
    selection: Selection,
    pub(super) workspace: LiveWorkspace,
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
            trail: Trail::default(),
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

    pub(super) fn has_gestures(&self) -> bool {
        !self.gestures.is_empty()
    }

    /// Whether the snapshot holds every edit that has been asked for.
    pub(super) fn is_settled(&self) -> bool {
        !self.has_gestures() && self.panes.text.is_in(&self.snapshot)
    }

    /// Opens what was selected before, or after.
    pub(super) fn travel(&mut self, is_forward: bool) {
        if let Some(subject) = self.trail.step(is_forward) {
            self.commands.push(Command::Open(subject.clone()));
        }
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
            self.commands
                .push(Command::GoTo(Place::start_of(path.into())));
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
        if let Some(subject) = &self.selection.latest {
            self.trail.visit(subject);
        }
        self.work_off(dock, ui.ctx());
        self.panes.text.exchange(&self.snapshot, &self.workspace);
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
            Some(Place::start_of(Arc::clone(&first.path)))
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
