//! The selected object as a form, made from the schema.

mod field;
mod lines;
mod new_line;
mod seating;
mod sounds;
mod wording;

use std::sync::Arc;

use egui::{Frame, Margin, RichText, ScrollArea, Ui};
use skywright_assist::template;
use skywright_schema::{Kind, Repeat, Symbol};
use skywright_workspace::Snapshot;

use self::lines::Sheet;
use self::sounds::Sounds;
use self::wording::Wording;
use super::picker::{Prompt, picker_ui, prompt_ui, ranked};
use super::{PaneContext, widgets};
use crate::selection::Subject;
use crate::theme;

#[derive(Default)]
pub(crate) struct FormPane {
    prompt: Option<Prompt<Purpose>>,
    sounds: Sounds,
    wording: Wording,
}

enum Purpose {
    Create(Kind),
    Rename(Kind, String),
}

impl FormPane {
    pub(crate) fn ui(&mut self, ui: &mut Ui, context: &mut PaneContext<'_>) {
        let (snapshot, selection) = (context.snapshot, context.selection);
        let index = &snapshot.index;
        let selected = selection.latest.as_ref().map(Subject::owner);
        let object = selected
            .and_then(|(kind, name)| Some((kind, name, index.roots(kind, name).next_back()?)));
        let root = object.and_then(|(_, _, (file, it))| index.files()[file].statement(it));
        if let Some(((kind, name, _), root)) = object.zip(root) {
            self.wording.follow((kind, name), &root, context);
        }
        widgets::toolbar_ui(ui, |ui| {
            self.toolbar_ui(ui, selected.filter(|_| object.is_some()), context)
        });
        self.prompt_ui(ui, context);
        let Some((kind, name, (number, _))) = object else {
            return widgets::placeholder_ui(
                ui,
                "Pick something in the browser, or make something new.",
            );
        };
        let Some(root) = root else {
            return;
        };
        let contents = |ui: &mut Ui| {
            let is_shared = count_own(snapshot, kind, name) < index.roots(kind, name).count();
            heading_ui(ui, kind, name, is_shared);
            let merged = (root.spec.repeat == Repeat::Merges).then(|| index.merged(kind, name));
            let (sounds, wording) = (&mut self.sounds, &self.wording);
            let key_column = (ui.available_width() * 0.3).clamp(120.0, 170.0).round();
            let mut sheet = Sheet {
                context,
                kind,
                name,
                sounds,
                wording,
                key_column,
            };
            // What is kept in a field must not turn up in the same field of another object.
            ui.push_id((kind, name), |ui| {
                sheet.ui(ui, number, &root, merged.as_ref())
            });
        };
        let frame = Frame::new().inner_margin(Margin {
            right: 14,
            ..Margin::same(8)
        });
        ScrollArea::vertical()
            .id_salt((kind, name))
            .auto_shrink(false)
            .show(ui, |ui| frame.show(ui, contents));
    }

    fn toolbar_ui(
        &mut self,
        ui: &mut Ui,
        object: Option<(Kind, &Arc<str>)>,
        context: &mut PaneContext<'_>,
    ) {
        let keywords = || Kind::ALL.iter().map(|it| it.keyword());
        let picked = picker_ui(&ui.button("New…"), false, |typed| {
            ranked(typed, keywords())
        });
        if let Some(&kind) = Kind::ALL
            .iter()
            .find(|it| Some(it.keyword()) == picked.as_deref())
        {
            self.prompt = Some(Prompt::new(
                format!("New {kind}"),
                "",
                Purpose::Create(kind),
            ));
        }
        let Some((kind, name)) = object else {
            return;
        };
        self.wording.button_ui(ui);
        let snapshot = context.snapshot;
        let (own, all) = (
            count_own(snapshot, kind, name),
            snapshot.index.roots(kind, name).count(),
        );
        if own == all && ui.button("Rename…").clicked() {
            self.prompt = Some(Prompt::new(
                format!("Rename the {kind}"),
                name,
                Purpose::Rename(kind, name.to_string()),
            ));
        }
        if own > 0
            && ui
                .button(if own == all {
                    "Delete"
                } else {
                    "Undo my changes"
                })
                .clicked()
        {
            let name = name.clone();
            context.edit(move |desk| {
                if kind == Kind::System && own == all {
                    desk.delete_system(&name)
                } else {
                    desk.delete_object(kind, &name)
                }
            });
        }
    }

    fn prompt_ui(&mut self, ui: &Ui, context: &mut PaneContext<'_>) {
        let index = &context.snapshot.index;
        let is_taken = |(Purpose::Create(kind) | Purpose::Rename(kind, _)): &Purpose,
                        name: &str| {
            index.is_defined(Symbol::Object(*kind), name)
        };
        match prompt_ui(ui, &mut self.prompt, is_taken) {
            Some((Purpose::Create(kind), name)) => {
                context.edit_and_select(kind, &name.clone(), move |desk| {
                    desk.create(kind, &name, &template(kind))
                })
            }
            Some((Purpose::Rename(kind, from), to)) => {
                context
                    .edit_and_select(kind, &to.clone(), move |desk| desk.rename(kind, &from, &to))
            }
            None => {}
        }
    }
}

/// How many definitions of an object are in the plugins that are being worked on.
fn count_own(snapshot: &Snapshot, kind: Kind, name: &str) -> usize {
    let index = &snapshot.index;
    index
        .roots(kind, name)
        .filter(|it| snapshot.files[it.0].is_plugin && index.files()[it.0].is_checked())
        .count()
}

fn heading_ui(ui: &mut Ui, kind: Kind, name: &str, is_shared: bool) {
    ui.horizontal_wrapped(|ui| {
        ui.heading(RichText::new(name).color(theme::on(ui, theme::BRIGHT)));
        ui.weak(kind.keyword());
    });
    if is_shared {
        ui.small(
            "Others define this. What you change is written to your plugin, and shown in gold.",
        );
    }
    ui.add_space(4.0);
}
