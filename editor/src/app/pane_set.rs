//! One of each pane, kept apart so that a panic in one leaves the others working.

use egui::Ui;

use crate::crash::{contain, crash_ui};
use crate::panes::arena::ArenaPane;
use crate::panes::browser::BrowserPane;
use crate::panes::conversation::ConversationPane;
use crate::panes::flight::FlightPane;
use crate::panes::form::FormPane;
use crate::panes::inspector::InspectorPane;
use crate::panes::interface::InterfacePane;
use crate::panes::map::MapPane;
use crate::panes::problems::ProblemsPane;
use crate::panes::ship::ShipPane;
use crate::panes::story::StoryPane;
use crate::panes::system::SystemPane;
use crate::panes::text::TextPane;
use crate::panes::{Pane, PaneContext};

#[derive(Default)]
pub(super) struct PaneSet {
    pub(super) text: TextPane,
    browser: BrowserPane,
    inspector: InspectorPane,
    form: FormPane,
    map: MapPane,
    system: SystemPane,
    pub(super) ship: ShipPane,
    conversation: ConversationPane,
    story: StoryPane,
    interface: InterfacePane,
    pub(super) flight: FlightPane,
    arena: ArenaPane,
    problems: ProblemsPane,
    crashes: Vec<(Pane, anyhow::Error)>,
}

impl PaneSet {
    /// Those that show a notice until the user starts them afresh.
    pub(super) fn crashed(&self) -> impl Iterator<Item = Pane> {
        self.crashes.iter().map(|it| it.0)
    }

    pub(super) fn ui(&mut self, ui: &mut Ui, pane: Pane, context: &mut PaneContext<'_>) {
        if let Some(index) = self.crashes.iter().position(|it| it.0 == pane) {
            if crash_ui(ui, "this pane", &self.crashes[index].1) {
                self.crashes.remove(index);
                ui.request_repaint();
            }
        } else if let Err(crash) = contain(|| self.pane_ui(ui, pane, context)) {
            // At once, since commands reach a pane that is not drawn. Dropping it may panic too.
            let _ = contain(|| self.reset(pane));
            self.crashes.push((pane, crash));
            ui.request_repaint();
        }
    }

    fn pane_ui(&mut self, ui: &mut Ui, pane: Pane, context: &mut PaneContext<'_>) {
        match pane {
            Pane::Browser => self.browser.ui(ui, context),
            Pane::Inspector => self.inspector.ui(ui, context),
            Pane::Map => self.map.ui(ui, context),
            Pane::System => self.system.ui(ui, context),
            Pane::Ship => self.ship.ui(ui, context),
            Pane::Conversation => self.conversation.ui(ui, context),
            Pane::Story => self.story.ui(ui, context),
            Pane::Interface => self.interface.ui(ui, context),
            Pane::PlayTest => self.flight.ui(ui, context),
            Pane::Arena => self.arena.ui(ui, context),
            Pane::Text => self.text.ui(ui, context),
            Pane::Form => self.form.ui(ui, context),
            Pane::Problems => self.problems.ui(ui, context),
        }
    }

    fn reset(&mut self, pane: Pane) {
        match pane {
            Pane::Browser => self.browser = BrowserPane::default(),
            Pane::Inspector => self.inspector = InspectorPane::default(),
            Pane::Map => self.map = MapPane::default(),
            Pane::System => self.system = SystemPane::default(),
            Pane::Ship => self.ship = ShipPane::default(),
            Pane::Conversation => self.conversation = ConversationPane::default(),
            Pane::Story => self.story = StoryPane::default(),
            Pane::Interface => self.interface = InterfacePane::default(),
            Pane::Arena => self.arena = ArenaPane::default(),
            Pane::Form => self.form = FormPane::default(),
            Pane::Problems => self.problems = ProblemsPane::default(),
            Pane::PlayTest => self.flight.reset(),
            Pane::Text => self.text.reset_views(),
        }
    }
}
