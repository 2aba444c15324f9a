//! The pilot's conditions: to read, to set, and to stop for.

use egui::{Align, Label, Layout, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2};
use skywright_playtest::Intervention;
use skywright_schema::condition;
use skywright_syntax::quote;

use super::Booth;
use super::fields::value_ui;
use crate::panes::widgets;
use crate::theme;

#[derive(Default)]
pub(super) struct ConditionList {
    search: String,
}

impl ConditionList {
    pub(super) fn ui(&mut self, ui: &mut Ui, booth: &mut Booth<'_>) {
        widgets::search_ui(
            ui,
            &mut self.search,
            "Find a condition, or name any",
            f32::INFINITY,
        );
        let (pilot, watched, typed) = (
            booth.director.game().pilot(),
            &booth.director.breakpoints.conditions,
            self.search.trim(),
        );
        let stored = pilot
            .stored_conditions()
            .map(|it| it.0)
            .filter(|&it| !watched.contains(it));
        let wanted = typed.to_lowercase();
        let mut names = Vec::from_iter(watched.iter().map(String::as_str).chain(stored));
        names.retain(|it| wanted.is_empty() || it.to_lowercase().contains(&wanted));
        if !typed.is_empty() && !names.contains(&typed) && quote(typed, Some('"')).is_some() {
            names.push(typed);
        }
        if names.is_empty() {
            ui.weak("The pilot has no conditions yet.");
        }
        let (mut toggled, mut change) = (None, None);
        ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            ui.spacing().interact_size.y,
            names.len(),
            |ui, rows| {
                for &name in &names[rows] {
                    ui.horizontal(|ui| {
                        if mark_ui(ui, name, watched.contains(name)) {
                            toggled = Some(name.to_owned());
                        }
                        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                            let is_read_only =
                                condition::built_in(name).is_some_and(|it| it.is_read_only);
                            ui.add_enabled_ui(!is_read_only, |ui| {
                                let value = value_ui(
                                    ui,
                                    &format!("Value of {name}"),
                                    &pilot.value(name).unwrap_or(0),
                                    56.0,
                                );
                                change = value
                                    .map(|it| Intervention::Condition(name.to_owned(), it))
                                    .or(change.take());
                            });
                            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                                ui.add(Label::new(name).truncate())
                            });
                        });
                    });
                }
            },
        );
        if let Some(name) = toggled.filter(|it| !booth.director.breakpoints.conditions.remove(it)) {
            booth.director.breakpoints.conditions.insert(name);
        }
        if let Some(it) = change {
            booth.intervene(it);
        }
    }
}

/// The dot of a breakpoint. Says whether it is clicked.
fn mark_ui(ui: &mut Ui, name: &str, is_set: bool) -> bool {
    let (rect, mark) = ui.allocate_exact_size(vec2(12.0, 18.0), Sense::CLICK);
    mark.widget_info(|| {
        WidgetInfo::selected(Role::CheckBox, true, is_set, format!("Stop for {name}"))
    });
    let color = theme::on(
        ui,
        if is_set || mark.hovered() {
            theme::RED
        } else {
            theme::DIM
        },
    );
    let fill = if is_set {
        color
    } else {
        egui::Color32::TRANSPARENT
    };
    ui.painter().circle(rect.center(), 4.5, fill, (1.0, color));
    mark.on_hover_text("Stop the game when this changes")
        .clicked()
}
