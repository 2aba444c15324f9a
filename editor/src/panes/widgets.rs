//! Small pieces that several panes use.

use std::path::PathBuf;

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align, Align2, Color32, Frame, Id, Key, Layout, Margin, Rect, Response, RichText, Role, Sense,
    TextEdit, TextStyle, Ui, UiBuilder, WidgetInfo, vec2,
};

use crate::theme;

pub(super) const ROW_HEIGHT: f32 = 21.0;

/// Around what scrolls. The bar floats over the right side.
pub(super) const SCROLLED_MARGIN: Margin = Margin {
    right: 14,
    ..Margin::same(10)
};

/// A row of controls along the top of a pane, which wraps when the pane is narrow.
pub(crate) fn toolbar_ui(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    Frame::new()
        .inner_margin(Margin::symmetric(8, 5))
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            ui.horizontal_wrapped(contents)
        });
}

/// A coloured notice across a pane, with any buttons that answer it.
pub(crate) fn banner_ui(ui: &mut Ui, color: Color32, text: &str, buttons: impl FnOnce(&mut Ui)) {
    let color = theme::on(ui, color);
    let frame = Frame::new()
        .fill(ui.visuals().panel_fill.lerp_to_gamma(color, 0.14))
        .inner_margin(Margin::symmetric(8, 3));
    frame.show(ui, |ui| {
        ui.set_min_width(ui.available_width());
        ui.horizontal_wrapped(|ui| {
            ui.colored_label(color, text);
            buttons(ui);
        });
    });
}

/// A panel at the right of what is left of a pane, whose edge can be dragged.
pub(super) fn side_ui<R>(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let room = ui.available_width();
    let panel = egui::Panel::right(Id::unique(name))
        .frame(Frame::new().fill(ui.visuals().panel_fill))
        .default_size(360.0)
        .size_range(room.min(250.0)..=(room * 0.7).max(room.min(250.0)));
    panel.show(ui, contents).inner
}

/// A button that stays down.
pub(crate) fn switch_ui(ui: &mut Ui, is_on: &mut bool, text: &str) -> Response {
    let response = ui.add(egui::Button::new(text).selected(*is_on));
    *is_on ^= response.clicked();
    response
}

/// Says why a pane has nothing to show.
pub(super) fn placeholder_ui(ui: &mut Ui, text: &str) {
    Frame::new()
        .inner_margin(16)
        .show(ui, |ui| ui.centered_and_justified(|ui| ui.weak(text)));
}

/// Says what a pane is waiting for.
pub(crate) fn busy_ui(ui: &mut Ui, text: &str) {
    ui.add_space((ui.available_height() / 2.0 - 24.0).max(0.0));
    ui.vertical_centered(|ui| {
        ui.spinner();
        ui.add_space(6.0);
        ui.weak(text);
    });
}

pub(crate) fn search_ui(ui: &mut Ui, text: &mut String, hint: &str, width: f32) -> Response {
    let response = ui.add(
        TextEdit::singleline(text)
            .hint_text(hint)
            .desired_width(width),
    );
    name_input(&response, hint);
    response
}

/// Whether the user has just left a field with Enter.
pub(crate) fn is_entered(field: &Response) -> bool {
    field.lost_focus() && field.ctx.input(|it| it.key_pressed(Key::Enter))
}

/// The path in a field. File managers put quotes around one that is copied.
pub(crate) fn path_in(text: &str) -> PathBuf {
    text.trim().trim_matches('"').into()
}

/// Gives screen readers a name for an input that shows none.
pub(crate) fn name_input(input: &Response, name: &str) {
    input
        .ctx
        .accesskit_node_builder(input.id, |node| node.set_label(name));
}

/// Takes the rest of a pane for a view that is dragged and clicked.
pub(super) fn view_ui(ui: &mut Ui, name: &str) -> Response {
    let (_, rect) = ui.allocate_space(ui.available_size().max(vec2(1.0, 1.0)));
    let response = ui.interact(rect, Id::unique(name), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, name));
    response
}

/// A tap on a touchpad goes down and up within one frame.
pub(super) fn is_pressed(view: &Response) -> bool {
    view.is_pointer_button_down_on() || view.clicked()
}

/// Lays widgets over a corner of a view, without taking room from it.
pub(super) fn overlay_ui(ui: &mut Ui, view: Rect, corner: Align2, contents: impl FnOnce(&mut Ui)) {
    let size_id = ui.scope_id().with(("overlay", corner));
    let known_size = ui.data(|data| data.get_temp(size_id));
    let room = view.shrink(10.0);
    let anchor = corner
        .align_size_within_rect(known_size.unwrap_or_default(), room)
        .min;
    let bounds = Rect::from_min_size(anchor, room.size().max(vec2(1.0, 1.0)));
    let mut ui = ui.new_child(
        UiBuilder::new()
            .id_salt(size_id)
            .style(ui.ctx().style_of(egui::Theme::Dark))
            .max_rect(bounds)
            .layout(Layout::top_down(Align::Min)),
    );
    ui.shrink_clip_rect(view);
    ui.spacing_mut().interact_size.y = 14.0;
    let frame = Frame::new()
        .fill(theme::WELL)
        .stroke((1.0, theme::RAISED))
        .corner_radius(5)
        .inner_margin(8);
    let size = frame.show(&mut ui, contents).response.rect.size();
    if known_size.is_none_or(|known: egui::Vec2| (known - size).length() > 1.0) {
        ui.data_mut(|data| data.insert_temp(size_id, size));
        ui.ctx().request_discard("an overlay changed size");
    }
}

/// A coloured dot and what it stands for.
pub(super) fn legend_ui(ui: &mut Ui, color: Color32, text: &str) {
    ui.horizontal(|ui| {
        let (_, dot) = ui.allocate_space(vec2(9.0, 14.0));
        ui.painter().circle_filled(dot.center(), 4.0, color);
        ui.small(text);
    });
}

pub(crate) fn section_ui(ui: &mut Ui, title: &str) {
    ui.add_space(10.0);
    ui.label(
        RichText::new(title.to_uppercase())
            .small()
            .color(theme::on(ui, theme::BLUE)),
    );
}

/// A name on the left and its value on the right.
pub(crate) fn figure_ui(ui: &mut Ui, name: &str, value: &str, color: Color32) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 16.0), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("{name}: {value}")));
    two_sided_text(ui, rect, (name, theme::DIM), (value, color));
}

/// One line of a long list.
pub(crate) struct Row<'a> {
    pub(crate) text: &'a str,
    pub(crate) color: Color32,
    /// Shown at the right.
    pub(crate) detail: &'a str,
    pub(crate) detail_color: Color32,
    /// Room at the left, in which the caller may paint a mark.
    pub(crate) indent: f32,
    pub(crate) end_margin: f32,
    pub(crate) is_selected: bool,
}

impl<'a> Row<'a> {
    pub(crate) fn new(text: &'a str, detail: &'a str) -> Self {
        Self {
            text,
            color: theme::TEXT,
            detail,
            detail_color: theme::DIM,
            indent: 8.0,
            end_margin: 12.0,
            is_selected: false,
        }
    }

    pub(crate) fn ui(self, ui: &mut Ui) -> Response {
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
        response.widget_info(|| {
            WidgetInfo::selected(Role::ListItem, true, self.is_selected, self.text)
        });
        if self.is_selected {
            ui.painter()
                .rect_filled(rect, 0.0, theme::on(ui, theme::SELECTED));
        } else if response.hovered() || response.has_focus() {
            ui.painter()
                .rect_filled(rect, 0.0, theme::on(ui, theme::RAISED));
        }
        let inner = rect
            .with_min_x(rect.left() + self.indent)
            .with_max_x(rect.right() - self.end_margin);
        let is_cut = two_sided_text(
            ui,
            inner,
            (self.text, self.color),
            (self.detail, self.detail_color),
        );
        if is_cut {
            response.on_hover_text(format!("{}\n{}", self.text, self.detail).trim_end())
        } else {
            response
        }
    }
}

/// Paints text at both ends of `rect`, shortened so as not to meet. Says whether any was lost.
fn two_sided_text(ui: &Ui, rect: Rect, left: (&str, Color32), right: (&str, Color32)) -> bool {
    let paint = |(text, color): (&str, Color32), width: f32, align: Align2| {
        let color = theme::on(ui, color);
        let mut job = LayoutJob::simple_singleline(
            text.to_owned(),
            TextStyle::Body.resolve(ui.style()),
            color,
        );
        job.wrap = TextWrapping::truncate_at_width(width.max(1.0));
        let galley = ui.painter().layout_job(job);
        let measures = (galley.size().x, galley.elided);
        ui.painter().galley(
            align.align_size_within_rect(galley.size(), rect).min,
            galley,
            color,
        );
        measures
    };
    let left_need = left.0.chars().count() as f32 * 8.0 + 8.0;
    let right_room = (rect.width() - left_need).max(rect.width() * 0.55);
    let (right_width, is_right_cut) = paint(right, right_room, Align2::RIGHT_CENTER);
    let (_, is_left_cut) = paint(left, rect.width() - right_width - 8.0, Align2::LEFT_CENTER);
    is_left_cut || is_right_cut
}
