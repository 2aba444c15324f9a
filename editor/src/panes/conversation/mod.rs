//! The conversation graph, and the player beside it.

mod editing;
mod flow;
mod player;
mod readings;
mod samples;
mod transcript;

use std::sync::Arc;

use egui::{RichText, Ui};
use skywright_analysis::{ConversationName, SourceFile};
use skywright_assist::figures::counted;
use skywright_authoring::LineRef;
use skywright_schema::Kind;
use skywright_workspace::Snapshot;

use self::editing::{Board, Editing};
pub(crate) use self::flow::Flow;
use self::flow::Notice;
use self::player::Player;
use self::samples::Samples;
use super::flowchart::{Framing, Marks, Viewer};
use super::last_good::LastGood;
use super::{Command, PaneContext, widgets};
use crate::selection::{Place, Subject};
use crate::theme;

pub(crate) const TOO_LARGE: &str = "This conversation has too many steps or jumps to draw.";

#[derive(Default)]
pub(crate) struct ConversationPane {
    last_good: LastGood,
    viewer: Viewer,
    shown: Option<Shown>,
    /// The card that was last clicked or jumped to.
    marked: Option<usize>,
    is_playing: bool,
    player: Player,
    samples: Samples,
    editing: Editing,
}

struct Shown {
    name: ConversationName,
    file: Arc<SourceFile>,
    flow: Option<Arc<Flow>>,
}

impl ConversationPane {
    pub(crate) fn ui(&mut self, ui: &mut Ui, context: &mut PaneContext<'_>) {
        const NOTHING_PICKED: &str = "Pick a conversation, a mission or a phrase in the browser.";
        if let Some(Subject::Object(Kind::Phrase, name)) = &context.selection.latest {
            return self.samples.ui(ui, context.snapshot, name);
        }
        let Some(name) = &context.selection.conversation else {
            return widgets::placeholder_ui(ui, NOTHING_PICKED);
        };
        let snapshot = self.last_good.snapshot_ui(ui, context.snapshot, |it| {
            it.index.conversation(name).is_some()
        });
        let Some(shown) = self.refresh(ui.ctx(), &snapshot, name) else {
            return widgets::placeholder_ui(ui, NOTHING_PICKED);
        };
        let (path, Some(flow)) = (Arc::clone(shown.file.path()), shown.flow.clone()) else {
            return widgets::placeholder_ui(ui, TOO_LARGE);
        };
        widgets::toolbar_ui(ui, |ui| {
            self.toolbar_ui(ui, name, &flow);
            context.play_from_ui(ui, Subject::Conversation(name.clone()));
        });
        let mut marks = Marks::default();
        if self.is_playing {
            self.player
                .follow(&snapshot, name, &context.selection.pilot);
            let wanted = widgets::side_ui(ui, "player", |ui| self.player.ui(ui, context, &flow));
            self.viewer.wanted_framing = wanted.map(Framing::Reveal).or(self.viewer.wanted_framing);
            marks = self.player.marks();
        }
        marks.marked = self.marked;
        let drawn = self.viewer.ui(ui, "Conversation graph", &flow.chart, marks);
        if let Some((file, node)) = snapshot
            .index
            .conversation(name)
            .filter(|_| !self.is_playing && snapshot.checked_plugins().next().is_some())
        {
            let board = Board {
                flow: &flow,
                conversation: LineRef::new(file, node),
                stage: drawn.stage,
                screen_from_chart: drawn.screen_from_chart,
            };
            self.editing.ui(ui, &board, &drawn.cards, context);
        }
        match drawn.touched() {
            Some((card, response)) if response.clicked() && !response.double_clicked() => {
                self.marked = Some(card);
                context.commands.push(Command::PointAt(Place {
                    path,
                    position: flow.facts[card].position,
                }));
            }
            Some((card, response)) if response.secondary_clicked() && self.is_playing => {
                self.player.toggle_breakpoint(card)
            }
            _ => {}
        }
    }

    fn refresh(
        &mut self,
        context: &egui::Context,
        snapshot: &Snapshot,
        name: &ConversationName,
    ) -> Option<&Shown> {
        let (file, node) = snapshot.index.conversation(name)?;
        if self.shown.as_ref().is_none_or(|shown| shown.name != *name) {
            (self.viewer.wanted_framing, self.marked) = (Some(Framing::Start), None);
            self.editing.cancel();
        }
        self.shown
            .take_if(|shown| shown.name != *name || !Arc::ptr_eq(&shown.file, file));
        Some(self.shown.get_or_insert_with(|| Shown {
            name: name.clone(),
            file: Arc::clone(file),
            flow: Flow::new(context, node).map(Arc::new),
        }))
    }

    fn toolbar_ui(&mut self, ui: &mut Ui, name: &ConversationName, flow: &Flow) {
        ui.label(RichText::new(name.to_string()).color(theme::on(ui, theme::BRIGHT)));
        ui.weak(counted(flow.facts.len(), "step"));
        ui.end_row();
        widgets::switch_ui(ui, &mut self.is_playing, "Play it")
            .on_hover_text("Read it as a player would");
        for (text, framing) in [("To the start", Framing::Start), ("Show all", Framing::All)] {
            if ui.button(text).clicked() {
                self.viewer.wanted_framing = Some(framing);
            }
        }
        let cards = || flow.facts.iter().enumerate();
        let labels: Vec<_> = cards()
            .flat_map(|(index, card)| card.labels.iter().map(move |label| (index, label)))
            .collect();
        let mut picked = None;
        ui.add_enabled_ui(!labels.is_empty(), |ui| {
            ui.menu_button("To a label", |ui| {
                egui::ScrollArea::vertical()
                    .max_height(360.0)
                    .show(ui, |ui| {
                        for &(card, label) in &labels {
                            picked = picked.or(ui.button(label).clicked().then_some(card));
                        }
                    });
            });
        });
        for notice in Notice::ALL {
            let found: Vec<_> = cards()
                .filter(|(_, card)| card.notice == Some(notice))
                .map(|(index, _)| index)
                .collect();
            let text = RichText::new(counted(found.len(), notice.noun()))
                .color(theme::on(ui, notice.color()));
            if !found.is_empty()
                && ui
                    .button(text)
                    .on_hover_text("Go to the next one")
                    .clicked()
            {
                picked = found
                    .iter()
                    .find(|&&card| Some(card) > self.marked)
                    .or(found.first())
                    .copied();
            }
        }
        if let Some(card) = picked {
            (self.marked, self.viewer.wanted_framing) = (Some(card), Some(Framing::Card(card)));
        }
    }
}
