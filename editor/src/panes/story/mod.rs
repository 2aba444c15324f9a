//! The story graph, why the selected mission is not offered, and what exploring finds.

mod explore;
mod plot;
mod report;
mod scope;
mod why;

use std::sync::Arc;

use egui::{Button, RichText, Ui};
use skywright_assist::figures::counted;
use skywright_schema::Kind;
use skywright_workspace::Snapshot;

use self::explore::ExplorePanel;
pub(crate) use self::plot::Plot;
use self::scope::Focus;
pub(crate) use self::scope::{Scope, Topic};
use self::why::WhyPanel;
use super::flowchart::{Framing, Marks, Viewer};
use super::{Command, PaneContext, widgets};
use crate::selection::{Place, Subject};
use crate::theme;

#[derive(Default)]
pub(crate) struct StoryPane {
    viewer: Viewer,
    scope: Option<Scope>,
    shown: Option<Shown>,
    /// The selection that it last followed.
    followed: Option<Topic>,
    /// The card that was last clicked or selected.
    marked: Option<Topic>,
    side: Side,
    why: WhyPanel,
    explorer: ExplorePanel,
}

/// What is shown beside the graph.
#[derive(Clone, Copy, Default, PartialEq)]
enum Side {
    Nothing,
    #[default]
    Why,
    Explore,
}

struct Shown {
    revision: u64,
    scope: Scope,
    plot: Option<Arc<Plot>>,
}

impl StoryPane {
    pub(crate) fn ui(&mut self, ui: &mut Ui, context: &mut PaneContext<'_>) {
        let snapshot = context.snapshot;
        self.follow(context);
        let Some(mut scope) = self.scope.take() else {
            return widgets::placeholder_ui(ui, "There are no missions or events.");
        };
        widgets::toolbar_ui(ui, |ui| {
            self.toolbar_ui(ui, snapshot, &mut scope);
            if let Some((kind, name)) = context.selection.beat.clone() {
                context.play_from_ui(ui, Subject::Object(kind, name));
            }
        });
        let plot = self.refresh(ui.ctx(), snapshot, &scope);
        self.explorer.update();
        match (self.side, &context.selection.beat) {
            (Side::Why, Some((Kind::Mission, mission))) => {
                widgets::side_ui(ui, "why", |ui| self.why.ui(ui, context, mission));
            }
            (Side::Explore, _) => {
                self.explorer.open(ui.ctx(), context);
                widgets::side_ui(ui, "why", |ui| self.explorer.ui(ui, context));
            }
            _ => {}
        }
        match plot {
            Some(plot) => self.view_ui(ui, context, &plot, &mut scope),
            None if scope.seeds(snapshot).is_empty() => {
                widgets::placeholder_ui(ui, "This is no longer defined.")
            }
            None => widgets::placeholder_ui(
                ui,
                "This part of the story is too tangled to draw. Narrow it.",
            ),
        }
        self.scope = Some(scope);
    }

    /// Moves to what has been selected elsewhere, unless that is in view.
    fn follow(&mut self, context: &PaneContext<'_>) {
        let selected = context
            .selection
            .beat
            .clone()
            .map(|(kind, name)| Topic::Beat(kind, name));
        if self.scope.is_none() {
            self.scope = Scope::of_last_plugin(context.snapshot);
        }
        let Some(topic) = selected.filter(|it| self.followed.as_ref() != Some(it)) else {
            return;
        };
        let plot = self.shown.as_ref().and_then(|it| it.plot.as_ref());
        let is_seed = self.scope.as_ref().is_some_and(|it| {
            topic
                .node(context.snapshot.index.story())
                .is_some_and(|node| it.seeds(context.snapshot).contains(&node))
        });
        match plot.and_then(|it| it.card_of(&topic)) {
            Some(card) => self.viewer.wanted_framing = Some(Framing::Reveal(card)),
            None if is_seed && plot.is_none() => {}
            None => self.scope = Some(Scope::around(topic.clone())),
        }
        (self.marked, self.followed) = (Some(topic.clone()), Some(topic));
    }

    fn refresh(
        &mut self,
        context: &egui::Context,
        snapshot: &Snapshot,
        scope: &Scope,
    ) -> Option<Arc<Plot>> {
        let is_same_scope = self.shown.as_ref().is_some_and(|it| it.scope == *scope);
        self.shown
            .take_if(|it| !is_same_scope || it.revision != snapshot.revision);
        let shown = self.shown.get_or_insert_with(|| Shown {
            revision: snapshot.revision,
            scope: scope.clone(),
            plot: Plot::new(context, snapshot, scope).map(Arc::new),
        });
        if let Some(plot) = shown.plot.as_ref().filter(|_| !is_same_scope) {
            let card = self.marked.as_ref().and_then(|it| plot.card_of(it));
            self.viewer.wanted_framing = Some(Framing::AllOr(card.unwrap_or(0)));
        }
        shown.plot.clone()
    }

    fn toolbar_ui(&mut self, ui: &mut Ui, snapshot: &Snapshot, scope: &mut Scope) {
        let title = match &scope.focus {
            Focus::Topic(topic) => format!("Around {}", topic.name()),
            Focus::Plugin(source) => format!("The story of {}", snapshot.source_name(*source)),
        };
        ui.label(RichText::new(title).color(theme::on(ui, theme::BRIGHT)));
        if let Some(plot) = self.shown.as_ref().and_then(|it| it.plot.as_ref()) {
            ui.weak(counted(plot.topics.len(), "card"));
            if plot.left_out > 0 {
                ui.colored_label(
                    theme::on(ui, theme::YELLOW),
                    format!("{} left out", plot.left_out),
                );
            }
        }
        for (color, text) in plot::LEGEND {
            ui.label(RichText::new(text).small().color(color));
        }
        ui.end_row();
        let mut button = |is_enabled, text, hint| {
            ui.add_enabled(is_enabled, Button::new(text))
                .on_hover_text(hint)
                .clicked()
        };
        if button(
            true,
            "Widen",
            "Follow every card one link farther. A right click on a card opens that one.",
        ) {
            scope.depth += 1;
        }
        if button(
            scope.depth > 0 || !scope.opened.is_empty(),
            "Narrow",
            "Close the opened cards, or else go one link less far",
        ) {
            scope.depth -= usize::from(std::mem::take(&mut scope.opened).is_empty());
        }
        if button(self.marked.is_some(), "Focus", "Start from the marked card") {
            *scope = self.marked.clone().map_or(scope.clone(), Scope::around);
        }
        if button(
            snapshot.files.last().is_some_and(|it| it.is_plugin),
            "Whole plugin",
            "Start from all of the plugin's missions and events",
        ) {
            *scope = Scope::of_last_plugin(snapshot).unwrap_or(scope.clone());
        }
        if button(true, "Show all", "Fit the graph in the view") {
            self.viewer.wanted_framing = Some(Framing::All);
        }
        for (side, text, hint) in [
            (Side::Why, "Why", "Why the selected mission is not offered"),
            (
                Side::Explore,
                "Explore",
                "Play the story by itself, and mark what that reaches",
            ),
        ] {
            let mut is_shown = self.side == side;
            widgets::switch_ui(ui, &mut is_shown, text).on_hover_text(hint);
            if is_shown != (self.side == side) {
                self.side = if is_shown { side } else { Side::Nothing };
            }
        }
    }

    fn view_ui(
        &mut self,
        ui: &mut Ui,
        context: &mut PaneContext<'_>,
        plot: &Plot,
        scope: &mut Scope,
    ) {
        let stripes = self.explorer.stripes(context, plot);
        let marks = Marks {
            stripes: stripes.as_ref().map_or(&[], |it| &it.colors),
            faded: stripes.as_ref().map(|it| &it.unreached),
            marked: self.marked.as_ref().and_then(|it| plot.card_of(it)),
            ..Marks::default()
        };
        let Some((card, response)) = self
            .viewer
            .ui(ui, "Story graph", &plot.chart, marks)
            .touched()
        else {
            return;
        };
        let (topic, story) = (&plot.topics[card], context.snapshot.index.story());
        if response.secondary_clicked() {
            scope.opened.push(topic.clone());
        } else if response.double_clicked() {
            *scope = Scope::around(topic.clone());
        } else if !response.clicked() {
            return;
        }
        self.marked = Some(topic.clone());
        ui.request_repaint();
        let location = match topic {
            Topic::Beat(kind, name) => {
                context
                    .commands
                    .push(Command::Select(Subject::Object(*kind, Arc::clone(name))));
                self.followed = Some(topic.clone());
                story.find(*kind, name).map(|it| it.location())
            }
            Topic::Condition(name) => story.assignments(name).first().map(|it| story.location(it)),
        };
        context
            .commands
            .extend(location.map(|it| Command::GoTo(Place::from(it))));
    }
}
