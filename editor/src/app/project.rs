//! One set of sources, and all that the editor knows of it.

use std::sync::Arc;

use egui::Ui;
use egui::mutex::Mutex;
use skywright_schema::Kind;
use skywright_workspace::{LiveWorkspace, Snapshot, Sources};

use super::dock::Dock;
use crate::graphics::Graphics;
use crate::panes::browser::BrowserPane;
use crate::panes::conversation::ConversationPane;
use crate::panes::flight::FlightPane;
use crate::panes::inspector::InspectorPane;
use crate::panes::map::MapPane;
use crate::panes::problems::ProblemsPane;
use crate::panes::ship::ShipPane;
use crate::panes::story::StoryPane;
use crate::panes::text::TextPane;
use crate::panes::{Command, Pane, PaneContext};
use crate::selection::{Place, Selection, Subject};

pub(super) struct Project {
    pub(super) sources: Sources,
    /// What this frame shows.
    pub(super) snapshot: Arc<Snapshot>,
    pub(super) panes: Panes,
    pub(super) commands: Vec<Command>,
    selection: Selection,
    workspace: LiveWorkspace,
    /// A snapshot that no frame has shown yet.
    arrived: Arc<Mutex<Option<Arc<Snapshot>>>>,
}

#[derive(Default)]
pub(super) struct Panes {
    pub(super) text: TextPane,
    browser: BrowserPane,
    inspector: InspectorPane,
    map: MapPane,
    ship: ShipPane,
    conversation: ConversationPane,
    story: StoryPane,
    flight: FlightPane,
    problems: ProblemsPane,
}

impl Project {
    /// Starts loading, and returns at once.
    pub(super) fn open(sources: Sources, context: &egui::Context) -> Self {
        let arrived = Arc::new(Mutex::new(None));
        let (slot, context) = (Arc::clone(&arrived), context.clone());
        let workspace = LiveWorkspace::spawn(sources.clone(), move |snapshot| {
            *slot.lock() = Some(snapshot);
            context.request_repaint();
        });
        Self {
            sources,
            snapshot: Arc::default(),
            panes: Panes::default(),
            commands: Vec::new(),
            selection: Selection::default(),
            workspace,
            arrived,
        }
    }

    pub(super) fn is_loading(&self) -> bool {
        self.snapshot.revision == 0
    }

    /// Whether the workspace's thread has ended, which only a bug brings about.
    pub(super) fn has_crashed(&self) -> bool {
        Arc::strong_count(&self.arrived) == 1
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
        dock.ui(ui, |ui, pane| match pane {
            _ if is_loading => drop(ui.centered_and_justified(|ui| ui.weak("Loading…"))),
            Pane::Browser => panes.browser.ui(ui, &mut context),
            Pane::Inspector => panes.inspector.ui(ui, &mut context),
            Pane::Map => panes.map.ui(ui, &mut context),
            Pane::Ship => panes.ship.ui(ui, &mut context),
            Pane::Conversation => panes.conversation.ui(ui, &mut context),
            Pane::Story => panes.story.ui(ui, &mut context),
            Pane::PlayTest => panes.flight.ui(ui, &mut context),
            Pane::Text => panes.text.ui(ui, &mut context),
            Pane::Problems => panes.problems.ui(ui, &mut context),
        });
        for command in std::mem::take(&mut self.commands) {
            self.obey(command, dock);
            ui.request_repaint();
        }
        self.panes.text.exchange(&self.snapshot, &self.workspace);
    }

    fn obey(&mut self, command: Command, dock: &mut Dock) {
        match command {
            Command::Select(subject) => self.selection.select(subject, &self.snapshot),
            Command::Open(subject) => {
                if let Some(place) = subject.place(&self.snapshot) {
                    self.panes.text.go_to(&place, &self.snapshot, false);
                    dock.show(Pane::Text);
                }
                // A mission has two views, and the one that is up stays up.
                let stays =
                    matches!(subject, Subject::Object(Kind::Mission, _)) && dock.shows(Pane::Story);
                if let Some(pane) = Pane::showing(&subject, &self.snapshot).filter(|_| !stays) {
                    dock.show(pane);
                }
                self.selection.select(subject, &self.snapshot);
            }
            Command::GoTo(place) => {
                self.panes.text.go_to(&place, &self.snapshot, true);
                dock.show(Pane::Text);
            }
            Command::Pilot(choice) => self.selection.pilot = choice,
            Command::Fly => {
                self.panes.flight.focus();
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
