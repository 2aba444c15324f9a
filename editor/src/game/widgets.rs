//! The game's look: its style, its panels, and the lines that fill them. Sizes are in ems.

use std::sync::Arc;

use egui::emath::GuiRounding;
use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align, Align2, Color32, FontId, Galley, Id, Layout, Rect, Response, RichText, Role, ScrollArea,
    Sense, StrokeKind, Style, TextStyle, Theme, Ui, UiBuilder, Vec2, WidgetInfo, vec2,
};

use crate::theme;

pub(super) const BUTTON_HEIGHT: f32 = 2.1;
const GAP: f32 = 0.5;
const PADDING: f32 = 0.8;
/// Past this size of text, more room goes mostly to showing more.
const COMFORTABLE: f32 = 14.0;

/// The size of text that lets every screen fit in `room`.
pub(super) fn fitting_em(room: Vec2) -> f32 {
    const LEAST_ROOM: Vec2 = vec2(60.0, 37.0);
    let fitting = (room / LEAST_ROOM).min_elem().max(4.0);
    fitting.min(COMFORTABLE + (fitting - COMFORTABLE).max(0.0) * 0.45)
}

/// That of conversations and dialogs. They scroll, so they stay readable in a small pane.
pub(super) fn reading_em(room: Vec2) -> f32 {
    const LEAST_ROOM: Vec2 = vec2(46.0, 20.0);
    let fitting = (room / LEAST_ROOM).min_elem().min(COMFORTABLE);
    fitting.max(fitting_em(room))
}

/// Dark in either theme.
pub(super) fn style(ui: &Ui, em: f32) -> Arc<Style> {
    // Each size of text takes room in the font atlas.
    let em = (em * 2.0).floor() / 2.0;
    let mut style = Style::clone(&ui.ctx().style_of(Theme::Dark));
    let sizes = [
        (TextStyle::Small, 0.85),
        (TextStyle::Body, 1.0),
        (TextStyle::Heading, 1.4),
    ];
    style
        .text_styles
        .extend(sizes.map(|(kind, size)| (kind, FontId::proportional(size * em))));
    style.spacing.item_spacing = (vec2(GAP, 0.1) * em).round();
    style.spacing.interact_size.y = em;
    style.spacing.scroll.dormant_handle_opacity = 0.5;
    style.spacing.scroll.floating_allocated_width = (em * 0.6).round();
    // A screen under another is veiled, and would show the stars if it were faded too.
    style.visuals.disabled_alpha = 1.0;
    Arc::new(style)
}

pub(super) fn em(ui: &Ui) -> f32 {
    TextStyle::Body.resolve(ui.style()).size
}

/// A rectangle that parts are cut from, with a gap after each.
#[derive(Clone, Copy)]
pub(super) struct Cut {
    /// What is left.
    pub(super) rect: Rect,
    pub(super) em: f32,
}

impl Cut {
    pub(super) fn left(&mut self, width: f32) -> Self {
        let part = self.rect.with_max_x(self.rect.left() + width * self.em);
        self.rect.min.x = (part.right() + GAP * self.em).min(self.rect.right());
        Self {
            rect: part,
            ..*self
        }
    }

    pub(super) fn right(&mut self, width: f32) -> Self {
        let part = self.rect.with_min_x(self.rect.right() - width * self.em);
        self.rect.max.x = (part.left() - GAP * self.em).max(self.rect.left());
        Self {
            rect: part,
            ..*self
        }
    }

    pub(super) fn top(&mut self, height: f32) -> Self {
        let part = self.rect.with_max_y(self.rect.top() + height * self.em);
        self.rect.min.y = (part.bottom() + GAP * self.em).min(self.rect.bottom());
        Self {
            rect: part,
            ..*self
        }
    }

    pub(super) fn bottom(&mut self, height: f32) -> Self {
        let part = self.rect.with_min_y(self.rect.bottom() - height * self.em);
        self.rect.max.y = (part.top() - GAP * self.em).max(self.rect.top());
        Self {
            rect: part,
            ..*self
        }
    }

    /// Room for a row of buttons, from the bottom.
    pub(super) fn footer(&mut self) -> Rect {
        self.bottom(BUTTON_HEIGHT).rect
    }

    pub(super) fn size(self) -> Vec2 {
        self.rect.size() / self.em
    }

    pub(super) fn columns(mut self, count: usize) -> impl Iterator<Item = Rect> {
        let width = (self.size().x + GAP) / count as f32 - GAP;
        (0..count).map(move |_| self.left(width).rect)
    }

    /// Paints a panel here, and gives the room inside it.
    pub(super) fn panel(self, ui: &Ui) -> Self {
        let (fill, edge) = (theme::WELL, (1.0, theme::BORDER));
        ui.painter()
            .rect(self.rect, self.em * 0.35, fill, edge, StrokeKind::Inside);
        let padding = (PADDING * self.em).min(self.rect.size().min_elem() / 2.0);
        Self {
            rect: self.rect.shrink(padding),
            ..self
        }
    }

    /// Lays widgets out from the top.
    pub(super) fn column_ui(self, ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
        let builder = UiBuilder::new()
            .id_salt(name)
            .max_rect(self.rect.round_ui());
        let mut column = ui.new_child(builder.layout(Layout::top_down(Align::Min)));
        column.shrink_clip_rect(self.rect.expand(2.0));
        contents(&mut column);
    }

    /// Likewise, and scrolls. It goes back to the top whenever `subject` is another.
    pub(super) fn scroll_ui(
        self,
        ui: &mut Ui,
        name: &str,
        subject: &str,
        contents: impl FnOnce(&mut Ui),
    ) {
        self.column_ui(ui, name, |ui| {
            let mut area = ScrollArea::vertical()
                .auto_shrink(false)
                .min_scrolled_height(0.0)
                .animated(false);
            if has_changed(ui, ui.scope_id(), subject.to_owned()) {
                area = area.vertical_scroll_offset(0.0);
            }
            area.show(ui, contents);
        });
    }
}

/// Whether a value is other than in the last frame, or was not shown in that.
pub(super) fn has_changed<T>(ui: &Ui, id: Id, value: T) -> bool
where
    T: Clone + PartialEq + Send + Sync + 'static,
{
    let now = ui.ctx().cumulative_pass_nr();
    ui.data_mut(|data| {
        let before = data.get_temp::<(u64, T)>(id);
        let is_same = before.is_some_and(|(then, it)| then + 1 >= now && it == value);
        data.insert_temp(id, (now, value));
        !is_same
    })
}

/// Paints one line, shortened to fit, and gives its width.
pub(super) fn paint_line(
    ui: &Ui,
    rect: Rect,
    align: Align2,
    text: &str,
    size: f32,
    color: Color32,
) -> f32 {
    let font = FontId::proportional(size * em(ui));
    let mut job = LayoutJob::simple_singleline(text.to_owned(), font, color);
    job.wrap = TextWrapping::truncate_at_width(rect.width().max(1.0));
    let galley = ui.painter().layout_job(job);
    let place = align.align_size_within_rect(galley.size(), rect);
    ui.painter().galley(place.min, galley, color);
    place.width()
}

/// Likewise, and tells screen readers of it.
pub(super) fn line_ui(ui: &Ui, rect: Rect, align: Align2, text: &str, size: f32, color: Color32) {
    let response = ui.interact(rect, ui.scope_id().with(("line", text)), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, text));
    paint_line(ui, rect, align, text, size, color);
}

pub(super) fn gap_ui(ui: &mut Ui, size: f32) {
    ui.add_space((size * em(ui)).round_ui());
}

pub(super) fn heading_ui(ui: &mut Ui, text: &str) {
    ui.heading(RichText::new(text).color(theme::BRIGHT));
}

pub(super) fn section_ui(ui: &mut Ui, title: &str) {
    if ui.min_rect().height() > 0.0 {
        gap_ui(ui, 0.7);
    }
    ui.label(
        RichText::new(title.to_uppercase())
            .small()
            .color(theme::BLUE),
    );
    gap_ui(ui, 0.15);
}

/// Each line is a paragraph.
pub(super) fn prose_ui(ui: &mut Ui, text: &str, color: Color32) {
    for galley in paragraphs(ui, text, ui.available_width(), color) {
        ui.label(galley);
        gap_ui(ui, GAP);
    }
}

/// The height that [`prose_ui`] takes at this width.
pub(super) fn prose_height(ui: &Ui, text: &str, width: f32) -> f32 {
    let galleys = paragraphs(ui, text, width * em(ui), theme::TEXT);
    let heights = galleys
        .iter()
        .map(|it| it.size().y + ui.spacing().item_spacing.y);
    heights.map(|it| it / em(ui) + GAP).sum()
}

/// Wraps text at a width in points.
pub(super) fn paragraph(ui: &Ui, text: &str, width: f32, color: Color32) -> Arc<Galley> {
    let mut job = LayoutJob::simple(
        text.trim().to_owned(),
        FontId::proportional(em(ui)),
        color,
        width,
    );
    job.sections
        .iter_mut()
        .for_each(|it| it.format.line_height = Some((em(ui) * 1.35).round()));
    ui.painter().layout_job(job)
}

fn paragraphs(ui: &Ui, text: &str, width: f32, color: Color32) -> Vec<Arc<Galley>> {
    let lines = text.lines().filter(|it| !it.trim().is_empty());
    lines.map(|it| paragraph(ui, it, width, color)).collect()
}

/// A name on the left and its value on the right.
pub(super) fn figure_ui(ui: &mut Ui, name: &str, value: &str) {
    let size = vec2(ui.available_width(), em(ui) * 1.25);
    let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("{name}: {value}")));
    paint_ends(ui, rect, (name, theme::DIM), (value, theme::TEXT));
}

/// A line of a list, with a detail at its right.
pub(super) fn row_ui(
    ui: &mut Ui,
    text: (&str, Color32),
    detail: &str,
    is_selected: bool,
) -> Response {
    let size = vec2(ui.available_width(), em(ui) * 1.6);
    let response = item_ui(ui, size, text.0, is_selected);
    let inner = response.rect.shrink2(vec2(em(ui) * 0.4, 0.0));
    let detail_color = if is_selected { theme::TEXT } else { theme::DIM };
    paint_ends(ui, inner, text, (detail, detail_color));
    response
}

/// The ground of something that can be selected, which scrolls into view when it is.
pub(super) fn item_ui(ui: &mut Ui, size: Vec2, name: &str, is_selected: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);
    let is_enabled = ui.is_enabled();
    response.widget_info(|| WidgetInfo::selected(Role::ListItem, is_enabled, is_selected, name));
    if is_selected || response.hovered() {
        let fill = if is_selected {
            theme::SELECTED
        } else {
            theme::RAISED
        };
        ui.painter().rect_filled(rect, em(ui) * 0.25, fill);
    }
    if is_selected && has_changed(ui, response.id, ()) {
        response.scroll_to_me(None);
    }
    response
}

/// Shows what has been typed. The game does the typing.
pub(super) fn field_ui(ui: &Ui, rect: Rect, name: &str, text: &str, is_active: bool) -> Response {
    let response = ui.interact(rect, ui.scope_id().with(name), Sense::CLICK);
    response.widget_info(|| WidgetInfo {
        current_text_value: Some(text.to_owned()),
        ..WidgetInfo::labeled(Role::TextInput, ui.is_enabled(), name)
    });
    let edge = (
        1.0,
        if is_active {
            theme::BLUE
        } else {
            theme::BORDER
        },
    );
    ui.painter()
        .rect(rect, em(ui) * 0.25, theme::SPACE, edge, StrokeKind::Inside);
    let inner = rect.shrink2(vec2(0.6, 0.45) * em(ui));
    let width = paint_line(ui, inner, Align2::LEFT_CENTER, text, 1.0, theme::BRIGHT);
    if text.is_empty() {
        let hint = inner.translate(vec2(4.0, 0.0));
        paint_line(
            ui,
            hint,
            Align2::LEFT_CENTER,
            name,
            1.0,
            theme::DIM.gamma_multiply(0.7),
        );
    }
    if is_active {
        ui.painter().vline(
            inner.left() + width + 1.0,
            inner.y_range(),
            (1.5, theme::BRIGHT),
        );
    }
    response
}

fn paint_ends(ui: &Ui, rect: Rect, left: (&str, Color32), right: (&str, Color32)) {
    let room = rect.with_min_x(rect.left() + rect.width() * 0.25);
    let taken = paint_line(ui, room, Align2::RIGHT_CENTER, right.0, 1.0, right.1);
    let rest = rect.with_max_x(rect.right() - taken - em(ui) * 0.4);
    paint_line(ui, rest, Align2::LEFT_CENTER, left.0, 1.0, left.1);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_conversation_is_readable_in_the_pane_of_a_small_window() {
        let (small, large) = (vec2(650.0, 400.0), vec2(1920.0, 1080.0));
        assert!(fitting_em(small) < 11.0);
        assert_eq!(reading_em(small), 14.0);
        assert_eq!(reading_em(large), fitting_em(large));
    }
}
