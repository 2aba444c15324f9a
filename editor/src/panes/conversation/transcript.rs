//! A conversation as a player reads it.

use std::sync::Arc;

use egui::{Align, Button, Frame, Label, RichText, ScrollArea, Sense, TextWrapMode, Ui};
use skywright_assist::figures::{counted, ending};
use skywright_campaign::{Debugger, LineKind};
use skywright_script::Stop;
use skywright_shaders::Picture;

use crate::graphics::{Canvas, Unavailable};
use crate::panes::{PaneContext, widgets};
use crate::theme;

/// Earlier lines are left out, since every line is laid out in every frame.
const MOST_LINES: usize = 500;

/// Gives the step of a line that was clicked.
pub(super) fn ui(
    ui: &mut Ui,
    context: &mut PaneContext<'_>,
    debugger: &mut Debugger,
    has_moved: bool,
) -> Option<usize> {
    let mut clicked = None;
    let contents = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.y = 8.0;
        let lines = debugger.transcript();
        for line in &lines[lines.len().saturating_sub(MOST_LINES)..] {
            let text = RichText::new(line.text.trim());
            let text = match line.kind {
                LineKind::Text => text.color(theme::on(ui, theme::BRIGHT)),
                LineKind::Answer => text.color(theme::on(ui, theme::BLUE)),
                LineKind::Effect => text.small().color(theme::on(ui, theme::VIOLET)),
                LineKind::Scene => {
                    scene_ui(ui, context, &line.text.as_str().into());
                    continue;
                }
            };
            // A log entry can be longer than the conversation. Pointing at it shows the rest.
            let wrap = if line.kind == LineKind::Effect {
                TextWrapMode::Truncate
            } else {
                TextWrapMode::Wrap
            };
            clicked = clicked.or(ui
                .add(Label::new(text).wrap_mode(wrap).sense(Sense::click()))
                .clicked()
                .then_some(line.step));
        }
        if let Some(number) = stop_ui(ui, debugger.stop()) {
            debugger.choose(number);
            ui.request_repaint();
        }
    };
    let frame = Frame::new().inner_margin(widgets::SCROLLED_MARGIN);
    ScrollArea::vertical()
        .auto_shrink(false)
        .animated(false)
        // A scene that loads later pushes the text down.
        .stick_to_bottom(true)
        .show(ui, |ui| {
            frame.show(ui, contents);
            if has_moved {
                ui.scroll_to_cursor(Some(Align::BOTTOM));
            }
        });
    clicked
}

/// Gives the answer that was picked.
fn stop_ui(ui: &mut Ui, stop: Option<&Stop>) -> Option<usize> {
    let (color, text) = match stop {
        Some(Stop::Choice(answers)) => {
            ui.spacing_mut().item_spacing.y = 4.0;
            let mut picked = None;
            for (number, answer) in answers.iter().enumerate() {
                let text = RichText::new(format!("{}. {}", number + 1, answer.text.trim()))
                    .color(theme::on(ui, theme::BLUE));
                let button = Button::new((text, egui::Atom::grow()))
                    .wrap()
                    .min_size(egui::vec2(ui.available_width(), 24.0));
                picked = picked.or(ui
                    .add_enabled(answer.is_active, button)
                    .clicked()
                    .then_some(number));
            }
            if answers.iter().any(|it| it.is_active) {
                return picked;
            }
            (
                theme::on(ui, theme::RED),
                "No answer can be picked, so the player is stuck.".to_owned(),
            )
        }
        Some(&Stop::End(end)) => (
            if end.accepts() {
                theme::on(ui, theme::GREEN)
            } else {
                theme::on(ui, theme::TEXT)
            },
            format!("The end. {}.", ending(end)),
        ),
        Some(Stop::Loop(steps)) => (
            theme::on(ui, theme::RED),
            format!(
                "From the lit step, it keeps going round {}, and was stopped.",
                counted(steps.len(), "step")
            ),
        ),
        _ => (
            theme::on(ui, theme::YELLOW),
            "Paused before the lit step.".to_owned(),
        ),
    };
    ui.add(Label::new(RichText::new(text).color(color)).wrap());
    None
}

fn scene_ui(ui: &mut Ui, context: &mut PaneContext<'_>, sprite: &Arc<str>) {
    const TALLEST: f32 = 260.0;
    let texture = match context.graphics.images.get(context.snapshot, sprite, 0) {
        Ok(texture) => texture,
        Err(Unavailable::Loading) => return drop(ui.weak("Loading the scene…")),
        Err(_) => {
            return drop(ui.colored_label(
                theme::on(ui, theme::YELLOW),
                format!("The scene images/{sprite} cannot be shown."),
            ));
        }
    };
    let size = texture.size()
        * (glam::vec2(ui.available_width(), TALLEST) / texture.size())
            .min_element()
            .min(1.0);
    let (rect, response) =
        ui.allocate_exact_size(egui::vec2(ui.available_width(), size.y), Sense::hover());
    response.widget_info(|| {
        egui::WidgetInfo::labeled(egui::Role::Image, true, format!("Scene {sprite}"))
    });
    let visible = rect.intersect(ui.clip_rect());
    if visible.is_positive() {
        let mut canvas = Canvas::new(ui, visible, theme::on(ui, theme::PANEL));
        canvas.list.sprite(
            &texture,
            Picture::upright(canvas.local(rect.center()), size),
        );
        canvas.finish(&context.graphics.renderer);
    }
}
