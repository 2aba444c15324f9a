//! The conditions that a conversation reads, which can be given other values.

use egui::{Align, Button, DragValue, Frame, Label, Layout, RichText, ScrollArea, Ui};
use skywright_campaign::{Debugger, Reading};

use crate::panes::widgets;
use crate::theme;

pub(super) fn ui(ui: &mut Ui, debugger: &mut Debugger) {
    let readings = debugger.readings();
    if readings.is_empty() {
        return widgets::placeholder_ui(ui, "This conversation reads no conditions.");
    }
    let contents = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.y = 6.0;
        ui.weak("Their values at the start. A change plays your answers again.");
        for reading in &readings {
            if let Some(value) = ui.push_id(&reading.name, |ui| row_ui(ui, reading)).inner {
                debugger.set(&reading.name, value);
            }
        }
    };
    let frame = Frame::new().inner_margin(widgets::SCROLLED_MARGIN);
    ScrollArea::vertical()
        .auto_shrink(false)
        .show(ui, |ui| frame.show(ui, contents));
}

/// Gives the new setting, if it was changed.
fn row_ui(ui: &mut Ui, reading: &Reading) -> Option<Option<i64>> {
    let (mut value, mut change) = (reading.first.unwrap_or(0), None);
    let row = |ui: &mut Ui| {
        let reset = ui.add_enabled(reading.is_set, Button::new("Reset").small());
        if reset.on_hover_text("Use the pilot's own value").clicked() {
            change = Some(None);
        }
        let unknown = |value: f64, _| {
            if reading.first.is_some() {
                format!("{value:.0}")
            } else {
                "?".to_owned()
            }
        };
        let field = ui.add(
            DragValue::new(&mut value)
                .speed(0.1)
                .custom_formatter(unknown),
        );
        widgets::name_input(&field, &format!("Value of {}", reading.name));
        if field.changed() {
            change = Some(Some(value));
        }
        if let Some(now) = reading.now.filter(|_| reading.now != reading.first) {
            ui.label(
                RichText::new(format!("now {now}"))
                    .small()
                    .color(theme::on(ui, theme::VIOLET)),
            );
        }
        let color = if reading.is_set {
            theme::on(ui, theme::YELLOW)
        } else {
            theme::on(ui, theme::TEXT)
        };
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(Label::new(RichText::new(&*reading.name).color(color)).truncate())
        });
    };
    ui.allocate_ui_with_layout(
        egui::vec2(ui.available_width(), 20.0),
        Layout::right_to_left(Align::Center),
        row,
    );
    change
}
