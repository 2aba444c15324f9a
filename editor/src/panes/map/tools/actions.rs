//! Adding, renaming, duplicating and deleting systems.

use std::sync::Arc;

use egui::{Button, Key, Modifiers, Pos2, Response, Ui, Vec2};
use skywright_schema::{Kind, Symbol};
use skywright_universe::System;

use super::{Tools, coordinates};
use crate::panes::PaneContext;
use crate::panes::map::chart::Chart;
use crate::panes::picker::{Prompt, prompt_ui};
use crate::selection::Subject;

/// What a name is asked for.
pub(super) enum Purpose {
    Add(Pos2),
    Duplicate(Arc<str>, Pos2),
    Rename(Arc<str>),
}

#[derive(Clone, Copy)]
enum Action {
    Rename,
    Duplicate,
    Delete,
}

impl Tools {
    /// What can be done with the selected systems, by the right button or by keys.
    pub(in crate::panes::map) fn actions_ui(
        &mut self,
        view: &Response,
        chart: &Chart,
        context: &mut PaneContext<'_>,
    ) {
        let delete = match self.chosen.len() {
            0 | 1 => "Delete".to_owned(),
            count => format!("Delete all {count} selected"),
        };
        // On a Mac, the key that is marked "delete" is this one.
        let delete_key = match view.ctx.os().is_mac() {
            true => Key::Backspace,
            false => Key::Delete,
        };
        let actions = [
            (Action::Rename, "Rename…", Modifiers::NONE, Key::F2),
            (Action::Duplicate, "Duplicate…", Modifiers::COMMAND, Key::D),
            (Action::Delete, &delete, Modifiers::NONE, delete_key),
        ];
        let pressed = actions.iter().find(|&&(_, _, modifiers, key)| {
            view.has_focus() && view.ctx.input_mut(|it| it.consume_key(modifiers, key))
        });
        let mut picked = pressed.map(|it| it.0);
        let Some(star) = context
            .selection
            .system
            .as_ref()
            .and_then(|it| chart.star(it))
            .map(|it| &chart.stars[it])
        else {
            return;
        };
        view.context_menu(|ui| {
            ui.weak(&*star.name);
            for (action, text, modifiers, key) in actions {
                let keys = ui.format_shortcut(&egui::KeyboardShortcut::new(modifiers, key));
                if ui.add(Button::new(text).shortcut_text(keys)).clicked() {
                    picked = Some(action);
                }
            }
            ui.separator();
            context.play_from_ui(ui, Subject::Object(Kind::System, Arc::clone(&star.name)));
        });
        let name = Arc::clone(&star.name);
        match picked {
            Some(Action::Rename) => {
                self.prompt = Some(Prompt::new(
                    "Rename the system",
                    &star.name,
                    Purpose::Rename(name),
                ))
            }
            Some(Action::Duplicate) => {
                self.prompt = Some(Prompt::new(
                    "Duplicate the system",
                    &format!("{name} 2"),
                    Purpose::Duplicate(name, star.position + Vec2::splat(30.0)),
                ))
            }
            Some(Action::Delete) => {
                let chosen = std::mem::take(&mut self.chosen);
                context.edit(move |desk| chosen.iter().try_for_each(|it| desk.delete_system(it)));
            }
            None => {}
        }
    }

    pub(super) fn prompt_ui(&mut self, ui: &Ui, chart: &Chart, context: &mut PaneContext<'_>) {
        let index = &context.snapshot.index;
        let Some((purpose, name)) = prompt_ui(ui, &mut self.prompt, |_, name| {
            index.is_defined(Symbol::Object(Kind::System), name)
        }) else {
            return;
        };
        let selected = name.clone();
        // A new system takes after the one nearest to it.
        let like = |point| {
            let (universe, nearest) = (
                &context.snapshot.universe,
                &chart.stars[chart.nearest_star(point)?.0],
            );
            let (_, system) = universe.find::<System>(&nearest.name)?;
            let mut sprites = system.objects.iter().filter_map(|it| it.sprite.as_ref());
            Some((
                system.government.map(|it| universe.name(it).to_owned()),
                sprites
                    .find(|it| it.name.starts_with("star/"))
                    .map(|it| it.name.to_string()),
            ))
        };
        let (government, star) = match purpose {
            Purpose::Add(point) => like(point).unwrap_or_default(),
            _ => Default::default(),
        };
        context.edit_and_select(Kind::System, &selected, move |desk| match purpose {
            Purpose::Add(point) => desk.add_system(
                &name,
                coordinates(point.round()),
                government.as_deref(),
                star.as_deref(),
            ),
            Purpose::Duplicate(original, point) => {
                desk.duplicate_system(&original, &name, coordinates(point))
            }
            Purpose::Rename(from) => desk.rename(Kind::System, &from, &name),
        });
    }
}
