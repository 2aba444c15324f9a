//! `plugin.txt` as fields. Leaving one that has changed is a gesture like any other.

use egui::{TextEdit, Ui};
use skywright_authoring::{ManifestField, written};
use skywright_publishing::Release;

use crate::app::fields::field_ui;
use crate::panes::Command;
use crate::theme;

/// Each field with its name and its hint, in the rows in which they stand.
const ROWS: [&[(ManifestField, &str, &str)]; 5] = [
    &[(ManifestField::Name, "Name", "As the game lists it")],
    &[
        (ManifestField::Version, "Version", "Such as 1.0.0"),
        (
            ManifestField::GameVersion,
            "For game version",
            "Such as 0.11.2",
        ),
    ],
    &[(ManifestField::About, "About", "What it adds, for players")],
    &[
        (ManifestField::Authors, "Authors", ONE_TO_A_LINE),
        (ManifestField::Tags, "Tags", ONE_TO_A_LINE),
    ],
    &[
        (ManifestField::Requires, "Requires", PLUGINS),
        (ManifestField::Optional, "Can use", PLUGINS),
        (ManifestField::Conflicts, "Conflicts with", PLUGINS),
    ],
];
const ONE_TO_A_LINE: &str = "One to a line";
const PLUGINS: &str = "Other plugins";

pub(super) struct ManifestForm(Vec<Vec<Draft>>);

struct Draft {
    field: ManifestField,
    name: &'static str,
    hint: &'static str,
    text: String,
    /// Whether it has been typed in since it last went to the file.
    is_edited: bool,
    has_focus: bool,
}

impl ManifestForm {
    pub(super) fn new() -> Self {
        let draft = |&(field, name, hint)| Draft {
            field,
            name,
            hint,
            text: String::new(),
            is_edited: false,
            has_focus: false,
        };
        Self(Vec::from(
            ROWS.map(|row| Vec::from_iter(row.iter().map(draft))),
        ))
    }

    /// Shows what the file says, but for what is being typed.
    pub(super) fn follow(&mut self, release: &Release<'_>) {
        for draft in self.0.iter_mut().flatten().filter(|it| !it.is_edited) {
            draft.text = release.field(draft.field).join("\n");
        }
    }

    pub(super) fn ui(&mut self, ui: &mut Ui) {
        for row in &mut self.0 {
            ui.columns(row.len(), |columns| {
                columns.iter_mut().zip(row).for_each(|(ui, it)| it.ui(ui));
            });
        }
    }

    /// Whether every field holds what a file can.
    pub(super) fn is_writable(&self) -> bool {
        self.0.iter().flatten().all(Draft::is_writable)
    }

    /// The edits of the fields that have been left, or of all.
    pub(super) fn take_edits(&mut self, release: &Release<'_>, takes_all: bool) -> Vec<Command> {
        // The snapshot may not hold a name that has just been typed.
        let is_named = self.0.iter().flatten().any(|it| {
            it.field == ManifestField::Name && it.is_writable() && !it.values().is_empty()
        });
        let is_due =
            |it: &&mut Draft| it.is_edited && (takes_all || !it.has_focus) && it.is_writable();
        let edit = |draft: &mut Draft| {
            draft.is_edited = false;
            let (field, values, name) = (draft.field, draft.values(), release.name());
            // Once there is a `plugin.txt`, the game wants a name in it.
            let needs_name =
                !is_named && release.field(ManifestField::Name).is_empty() && !values.is_empty();
            Command::Edit(Box::new(move |desk| {
                if needs_name {
                    desk.describe(ManifestField::Name, &[name])?;
                }
                desk.describe(field, &values).map(|()| None)
            }))
        };
        self.0
            .iter_mut()
            .flatten()
            .filter(is_due)
            .map(edit)
            .collect()
    }
}

impl Draft {
    fn ui(&mut self, ui: &mut Ui) {
        let field = match self.field {
            field if field.is_single() => TextEdit::singleline(&mut self.text),
            ManifestField::About => TextEdit::multiline(&mut self.text).desired_rows(5),
            _ => TextEdit::multiline(&mut self.text).desired_rows(3),
        };
        let response = field_ui(ui, self.name, field.hint_text(self.hint));
        self.is_edited |= response.changed();
        self.has_focus = response.has_focus();
        if !self.is_writable() {
            let notice = "A line cannot hold both \" and `.";
            ui.colored_label(theme::on(ui, theme::RED), notice);
        }
    }

    fn values(&self) -> Vec<String> {
        let lines = self.text.trim_end().lines();
        match self.field {
            // Its indentation and blank lines are shown to players.
            ManifestField::About => lines.map(str::to_owned).collect(),
            _ => {
                let lines = lines.map(str::trim).filter(|it| !it.is_empty());
                lines.map(str::to_owned).collect()
            }
        }
    }

    fn is_writable(&self) -> bool {
        !self.is_edited || written(&self.values()).is_ok()
    }
}
