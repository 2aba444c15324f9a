//! Ways of looking at the map that change nothing: colours, events, and a filter.

use egui::{TextEdit, Ui};
use skywright_assist::figures::counted;
use skywright_schema::Kind;
use skywright_syntax::Tree;
use skywright_universe::{Filter, Universe};
use skywright_workspace::Snapshot;

use super::shading::Shading;
use crate::panes::picker::{picker_ui, ranked};
use crate::panes::widgets;
use crate::theme;

#[derive(Clone, Default, PartialEq)]
pub(super) struct Outlook {
    pub(super) shading: Shading,
    /// In the order in which they are taken to have happened.
    pub(super) events: Vec<String>,
    /// The lines of a location filter, with `;` between them.
    filter: String,
}

impl Outlook {
    pub(super) fn bar_ui(&mut self, ui: &mut Ui, snapshot: &Snapshot) {
        let titles = || Vec::from_iter(Shading::all(&snapshot.universe).iter().map(Shading::title));
        let button = ui.button(format!("Colour by {}", self.shading.title()));
        if let Some(title) = picker_ui(&button, false, |typed| {
            ranked(typed, titles().iter().map(String::as_str))
        }) {
            self.shading = Shading::all(&snapshot.universe)
                .into_iter()
                .find(|it| it.title() == title)
                .unwrap_or_default();
        }
        let events = || {
            snapshot
                .index
                .story()
                .beats()
                .filter(|it| it.kind() == Kind::Event)
                .map(|it| &**it.name())
        };
        self.events
            .extend(picker_ui(&ui.button("After event…"), false, |typed| {
                ranked(typed, events())
            }));
    }

    pub(super) fn filter_ui(&mut self, ui: &mut Ui) {
        let field = ui.add(
            TextEdit::singleline(&mut self.filter)
                .hint_text("Light up a filter")
                .desired_width(130.0),
        );
        widgets::name_input(&field, "Light up a filter");
        field.on_hover_text("The lines of a location filter, with ; between them. For example:\ngovernment Republic; near Sol 1 3");
    }

    pub(super) fn banner_ui(&mut self, ui: &mut Ui) {
        if let Some(last) = self.events.last() {
            let text = format!(
                "The map after {}, the last being \"{last}\". It cannot be changed so.",
                counted(self.events.len(), "event")
            );
            widgets::banner_ui(ui, theme::VIOLET, &text, |ui| {
                if ui.button("Back to the start").clicked() {
                    self.events.clear();
                }
            });
        }
    }

    pub(super) fn universe(&self, snapshot: &Snapshot) -> Universe {
        let index = &snapshot.index;
        let roots = self
            .events
            .iter()
            .flat_map(|it| index.roots(Kind::Event, it));
        let lines = roots
            .filter_map(|(file, it)| index.files()[file].statement(it))
            .flat_map(|it| it.children());
        match self.events.is_empty() {
            true => snapshot.universe.clone(),
            false => snapshot.universe.changed(lines),
        }
    }

    /// The systems that pass the filter, or hold a planet that does. None, without a filter.
    pub(super) fn lit<'a>(&self, universe: &'a Universe) -> Option<Vec<&'a str>> {
        let lines = Tree::parse(Vec::from_iter(self.filter.split(';').map(str::trim)).join("\n"));
        lines.roots().next()?;
        let places = Filter::of_lines(lines.roots()).matches(universe.atlas());
        Some(
            places
                .systems()
                .chain(places.planets().flat_map(|it| universe.atlas().homes(it)))
                .collect(),
        )
    }
}
