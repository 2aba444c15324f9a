//! One search for every command and every object.

use egui::{Align2, Id, Key, Modal, Modifiers, TextEdit, vec2};
use skywright_assist::{rank, search};
use skywright_workspace::Snapshot;

use super::action::{Action, keys_text};
use crate::panes::widgets::{Row, name_input};
use crate::selection::Subject;

#[derive(Default)]
pub(super) struct Palette {
    /// After a `>`, it is the name of a command.
    typed: String,
    /// What is listed, and the text that it is for.
    listed: Option<(String, Vec<Entry>)>,
    picked: usize,
}

/// Its name, a few words on it, and what it does.
type Entry = (String, String, Pick);

#[derive(Clone)]
pub(super) enum Pick {
    Action(Action),
    Object(Subject),
    Nothing,
}

impl Palette {
    pub(super) fn of_commands() -> Self {
        Self {
            typed: ">".to_owned(),
            ..Self::default()
        }
    }

    /// Gives what is picked, once the user has done with it.
    pub(super) fn ui(&mut self, context: &egui::Context, snapshot: &Snapshot) -> Option<Pick> {
        const HINT: &str = "Go to anything, or type > for a command";
        let id = Id::unique("palette");
        let area = Modal::default_area(id).anchor(Align2::CENTER_TOP, vec2(0.0, 70.0));
        let shown = Modal::new(id).area(area).show(context, |ui| {
            ui.set_width(520.0);
            let [up, down, enters] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
                .map(|key| ui.input_mut(|it| it.consume_key(Modifiers::NONE, key)));
            let mut field = TextEdit::singleline(&mut self.typed)
                .hint_text(HINT)
                .desired_width(f32::INFINITY)
                .show(ui);
            name_input(&field.response, HINT);
            if !field.response.has_focus() {
                field
                    .state
                    .cursor
                    .set_char_range(Some(egui::text::CCursorRange::one(field.galley.end())));
                field.state.store(ui.ctx(), field.response.id);
                field.response.request_focus();
            }
            if self.listed.take_if(|it| it.0 != self.typed).is_some() {
                self.picked = 0;
            }
            let (_, listed) = self
                .listed
                .get_or_insert_with(|| (self.typed.clone(), list(ui, snapshot, &self.typed)));
            self.picked = (self.picked + usize::from(down))
                .saturating_sub(usize::from(up))
                .min(listed.len().saturating_sub(1));
            ui.spacing_mut().item_spacing.y = 0.0;
            let mut pick = listed.get(self.picked).filter(|_| enters);
            for (index, entry) in listed.iter().enumerate() {
                if (Row {
                    is_selected: index == self.picked,
                    ..Row::new(&entry.0, &entry.1)
                })
                .ui(ui)
                .clicked()
                {
                    pick = Some(entry);
                }
            }
            pick.map(|it| it.2.clone())
        });
        let is_dismissed = shown.should_close();
        shown.inner.or(is_dismissed.then_some(Pick::Nothing))
    }
}

fn list(ui: &egui::Ui, snapshot: &Snapshot, typed: &str) -> Vec<Entry> {
    const SHOWN: usize = 14;
    if let Some(command) = typed.strip_prefix('>') {
        let keys = |action: Action| {
            action
                .shortcut()
                .map(|it| keys_text(ui, it))
                .unwrap_or_default()
        };
        let actions = rank(command.trim(), Action::all(), |it| it.label());
        return actions
            .into_iter()
            .take(SHOWN)
            .map(|it| (it.label().to_owned(), keys(it), Pick::Action(it)))
            .collect();
    }
    let mut found = Vec::from_iter(
        search(&snapshot.index, typed)
            .into_iter()
            .map(|(_, it)| (it.kind, &it.name)),
    );
    found.dedup();
    found
        .into_iter()
        .take(SHOWN)
        .map(|(kind, name)| {
            (
                name.to_string(),
                kind.to_string(),
                Pick::Object(Subject::Object(kind, name.clone())),
            )
        })
        .collect()
}
