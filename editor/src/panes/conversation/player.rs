//! The controls of a conversation in play.

use std::sync::Arc;

use egui::{Button, RichText, ScrollArea, Ui};
use skywright_analysis::ConversationName;
use skywright_assist::figures::counted;
use skywright_campaign::Debugger;
use skywright_workspace::Snapshot;

use super::{Flow, readings, transcript};
use crate::panes::flowchart::Marks;
use crate::panes::pilot::{PilotChoice, PilotPicker};
use crate::panes::{PaneContext, widgets};
use crate::theme;

#[derive(Default)]
pub(super) struct Player {
    debugger: Option<Debugger>,
    /// The revision of the files, and the pilot, that it last took up.
    basis: Option<(u64, PilotChoice)>,
    error: Option<String>,
    tab: Tab,
    picker: PilotPicker,
    /// The length of the trail and its last step, when they were last shown.
    shown_position: Option<(usize, usize)>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Read,
    Conditions,
    Instructions,
}

impl Player {
    /// Keeps up with the selection, the files and the pilot.
    pub(super) fn follow(
        &mut self,
        snapshot: &Arc<Snapshot>,
        name: &ConversationName,
        choice: &PilotChoice,
    ) {
        if self.debugger.take_if(|it| it.name() != name).is_some() {
            (self.basis, self.shown_position) = (None, None);
        }
        if self
            .basis
            .as_ref()
            .is_some_and(|(revision, pilot)| *revision == snapshot.revision && pilot == choice)
        {
            return;
        }
        self.basis = Some((snapshot.revision, choice.clone()));
        let pilot = choice.origin.pilot(snapshot);
        self.error = pilot
            .as_ref()
            .err()
            .map(|error| format!("No pilot: {error}"));
        match (pilot, &mut self.debugger) {
            (Ok(pilot), Some(debugger)) => debugger.reload(pilot),
            (Ok(pilot), None) => self.debugger = Debugger::new(pilot, name.clone(), 0),
            (Err(_), _) => self.debugger = None,
        }
    }

    pub(super) fn marks(&self) -> Marks<'_> {
        let debugger = self.debugger.as_ref();
        Marks {
            marked: None,
            lit: debugger.and_then(|it| it.trail().last().copied()),
            covered: debugger.map(Debugger::covered),
            breakpoints: debugger.map(|it| &it.breakpoints),
            ..Marks::default()
        }
    }

    pub(super) fn toggle_breakpoint(&mut self, step: usize) {
        if let Some(debugger) = &mut self.debugger
            && !debugger.breakpoints.remove(&step)
        {
            debugger.breakpoints.insert(step);
        }
    }

    /// Gives a step that the graph should show.
    pub(super) fn ui(
        &mut self,
        ui: &mut Ui,
        context: &mut PaneContext<'_>,
        flow: &Flow,
    ) -> Option<usize> {
        widgets::toolbar_ui(ui, |ui| {
            self.picker.ui(ui, context);
            if let Some(debugger) = &self.debugger {
                let reachable = flow.facts.iter().filter(|it| it.is_reachable).count();
                ui.weak(format!(
                    "{} of {reachable} steps seen",
                    debugger.covered().len().min(reachable)
                ))
                .on_hover_text("They have a green edge in the graph");
            }
        });
        let Some(debugger) = &mut self.debugger else {
            widgets::placeholder_ui(ui, self.error.as_deref().unwrap_or_default());
            return None;
        };
        widgets::toolbar_ui(ui, |ui| {
            controls_ui(ui, debugger);
            ui.end_row();
            for (tab, title) in [
                (Tab::Read, "Read"),
                (Tab::Conditions, "Conditions"),
                (Tab::Instructions, "Instructions"),
            ] {
                ui.selectable_value(&mut self.tab, tab, title);
            }
        });
        if let (_, lost @ 1..) = debugger.answer_counts() {
            let text = format!(
                "It no longer leads to your last {}.",
                counted(lost, "answer")
            );
            widgets::banner_ui(ui, theme::YELLOW, &text, |_| {});
        }
        let position = debugger
            .trail()
            .last()
            .map(|&step| (debugger.trail().len(), step));
        let has_moved = std::mem::replace(&mut self.shown_position, position) != position;
        let picked = match self.tab {
            Tab::Read => transcript::ui(ui, context, debugger, has_moved),
            Tab::Conditions => {
                readings::ui(ui, debugger);
                None
            }
            Tab::Instructions => {
                listing_ui(ui, debugger);
                None
            }
        };
        picked.or(position.filter(|_| has_moved).map(|it| it.1))
    }
}

fn controls_ui(ui: &mut Ui, debugger: &mut Debugger) {
    let (is_paused, has_answers) = (debugger.stop().is_none(), debugger.answer_counts().0 > 0);
    let mut button = |is_enabled, text, hint| {
        ui.add_enabled(is_enabled, Button::new(text))
            .on_hover_text(hint)
            .on_disabled_hover_text(hint)
            .clicked()
    };
    if button(true, "Restart", "Begin again, with new rolls of the dice") {
        debugger.restart(debugger.seed().wrapping_add(1));
    }
    if button(has_answers, "Undo", "Take back the last answer") {
        debugger.undo();
    }
    if button(debugger.trail().len() > 1, "Back", "Pause one step earlier") {
        debugger.step_back();
    }
    if button(
        is_paused,
        "Step",
        "Do the lit step. A right click on a card sets a breakpoint.",
    ) {
        debugger.step();
    }
    if button(is_paused, "Run", "Go on to the next choice or breakpoint") {
        debugger.resume();
    }
}

fn listing_ui(ui: &mut Ui, debugger: &Debugger) {
    let listing: Vec<_> = debugger.listing().collect();
    let height = ui.text_style_height(&egui::TextStyle::Monospace);
    ScrollArea::both()
        .auto_shrink(false)
        .show_rows(ui, height, listing.len(), |ui, rows| {
            for line in &listing[rows] {
                let color = if line.address == debugger.address() {
                    theme::on(ui, theme::YELLOW)
                } else {
                    theme::on(ui, theme::TEXT)
                };
                ui.add(
                    egui::Label::new(RichText::new(line.to_string()).monospace().color(color))
                        .extend(),
                );
            }
        });
}
