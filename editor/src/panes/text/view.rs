//! The widget that shows and edits a buffer. It lays out only the rows that are in view.

use egui::output::IMEOutput;
use egui::{
    Event, EventFilter, Id, ImeEvent, Key, Rect, Response, Role, ScrollArea, Sense, Ui, WidgetInfo,
    vec2,
};
use skywright_analysis::Diagnostic;

use super::buffer::Buffer;
use super::keys::{self, Outcome};
use super::page::{Metrics, Page};
use super::rows::{self, Row};
use crate::panes::widgets;

#[derive(Default)]
pub(super) struct View {
    rows: Vec<Row>,
    /// The version of the buffer and the columns that the rows are for.
    wrapped_for: Option<(i32, usize)>,
    scroll: f32,
    wanted_scroll: Option<Reveal>,
    wants_focus: bool,
    /// The column that moving up and down aims for, across shorter rows.
    goal_column: Option<usize>,
    /// What an input method has not yet committed.
    composition: String,
    /// Whether Escape is for something else than leaving the text.
    pub(super) keeps_escape: bool,
    pub(super) shown: Option<Shown>,
}

/// Where things were in the last frame.
pub(super) struct Shown {
    pub(super) response: Response,
    pub(super) cursor: Option<Rect>,
    /// The offset that the pointer is over.
    pub(super) hovered: Option<usize>,
}

#[derive(Clone, Copy)]
enum Reveal {
    /// Just far enough to show the cursor.
    Barely,
    /// So that there is room to read on from it.
    WithContext,
}

/// What the user asks about the text at an offset.
pub(super) enum Inquiry {
    Clicked(usize),
    Definition(usize),
}

impl View {
    pub(super) fn reveal_cursor(&mut self, takes_focus: bool) {
        (self.wanted_scroll, self.wants_focus) = (Some(Reveal::WithContext), takes_focus);
    }

    pub(super) fn ui(
        &mut self,
        ui: &mut Ui,
        buffer: &mut Buffer,
        is_editable: bool,
        faults: &[&Diagnostic],
    ) -> Option<Inquiry> {
        let id = Id::unique("text view");
        let size = ui.available_size();
        let metrics = Metrics::new(ui, buffer.lines().count(), size.x);
        self.wrap(buffer, &metrics);
        let mut inquiry = None;
        if ui.memory(|memory| memory.has_focus(id)) {
            inquiry = self.handle_keys(ui, id, buffer, is_editable, &metrics);
        }
        self.scroll_to_cursor(buffer, &metrics, size.y);

        let area = ScrollArea::vertical()
            .auto_shrink(false)
            .vertical_scroll_offset(self.scroll);
        let output = area.show_viewport(ui, |ui, viewport| {
            // The last line can be scrolled up to the middle of the pane.
            let height = (self.rows.len() as f32 * metrics.row_height + size.y / 2.0).max(size.y);
            let (_, whole) = ui.allocate_space(vec2(ui.available_width(), height));
            let visible = viewport.translate(whole.min.to_vec2()).intersect(whole);
            let response = ui
                .interact(visible, id, Sense::click_and_drag())
                .on_hover_cursor(egui::CursorIcon::Text);
            response.widget_info(|| WidgetInfo {
                current_text_value: Some(
                    buffer.text()[self.rows[rows::row_at(&self.rows, buffer.cursor().head)]
                        .range
                        .clone()]
                    .to_owned(),
                ),
                ..WidgetInfo::labeled(Role::MultilineTextInput, true, "File text")
            });
            let page = Page::new(ui, buffer, &self.rows, &metrics, whole.min, visible);
            if std::mem::take(&mut self.wants_focus) || widgets::is_pressed(&response) {
                response.request_focus();
            }
            if let Some(asked) = handle_pointer(ui, &response, &page, buffer) {
                inquiry = Some(asked);
            }
            if response.is_pointer_button_down_on() {
                (self.goal_column, self.wanted_scroll) = (None, Some(Reveal::Barely));
                ui.request_repaint();
            }
            page.paint(ui, &response, buffer, faults);
            let is_over = |&(pointer, offset): &(egui::Pos2, usize)| {
                page.cursor_rect(offset)
                    .is_some_and(|it| it.expand2(vec2(8.0, 0.0)).contains(pointer))
            };
            let hovered = response
                .hover_pos()
                .map(|it| (it, page.offset_at(buffer.text(), it)))
                .filter(is_over);
            self.shown = Some(Shown {
                response: response.clone(),
                cursor: page.cursor_rect(buffer.cursor().head),
                hovered: hovered.map(|it| it.1),
            });
            if let Some(cursor_rect) = page
                .cursor_rect(buffer.cursor().head)
                .filter(|_| response.has_focus())
            {
                page.paint_cursor(ui, cursor_rect, &self.composition);
                request_input_method(ui, visible, cursor_rect, is_editable);
            }
        });
        self.scroll = output.state.clamped_offset().y;
        inquiry
    }

    fn wrap(&mut self, buffer: &Buffer, metrics: &Metrics) {
        let before = self
            .wrapped_for
            .replace((buffer.version(), metrics.columns));
        if before == self.wrapped_for {
            return;
        }
        let top = self
            .rows
            .get((self.scroll / metrics.row_height) as usize)
            .map(|row| row.range.start);
        self.rows = rows::wrap(buffer, metrics.columns);
        // A change of width keeps the same text at the top.
        if let Some(top) =
            top.filter(|_| before.is_some_and(|(version, _)| version == buffer.version()))
        {
            self.scroll = rows::row_at(&self.rows, top) as f32 * metrics.row_height;
        }
    }

    fn handle_keys(
        &mut self,
        ui: &Ui,
        id: Id,
        buffer: &mut Buffer,
        is_editable: bool,
        metrics: &Metrics,
    ) -> Option<Inquiry> {
        let filter = EventFilter {
            tab: true,
            horizontal_arrows: true,
            vertical_arrows: true,
            escape: self.keeps_escape,
        };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(id, filter));
        let page_rows = (ui.available_height() / metrics.row_height) as isize - 1;
        for event in ui.input(|input| input.filtered_events(&filter)) {
            match &event {
                Event::Ime(ImeEvent::Preedit { text, .. }) => self.composition.clone_from(text),
                Event::Ime(ImeEvent::Commit(_)) => self.composition.clear(),
                // While it composes, the keys belong to the input method.
                Event::Key { .. } if !self.composition.is_empty() => continue,
                _ => {}
            }
            let extends_selection =
                matches!(event, Event::Key { modifiers, .. } if modifiers.shift);
            match keys::apply(ui.ctx(), &event, buffer, is_editable) {
                Outcome::Ignored => continue,
                Outcome::Handled => self.goal_column = None,
                Outcome::MoveByRows(count) => {
                    self.move_by_rows(buffer, metrics, count, extends_selection)
                }
                Outcome::MoveByPages(count) => {
                    self.move_by_rows(buffer, metrics, count * page_rows, extends_selection)
                }
            }
            self.wanted_scroll = Some(Reveal::Barely);
        }
        self.wrap(buffer, metrics);
        ui.input(|input| input.key_pressed(Key::F12))
            .then(|| Inquiry::Definition(buffer.cursor().head))
    }

    fn move_by_rows(
        &mut self,
        buffer: &mut Buffer,
        metrics: &Metrics,
        count: isize,
        extends_selection: bool,
    ) {
        self.wrap(buffer, metrics);
        let (text, head) = (buffer.text(), buffer.cursor().head);
        let row = rows::row_at(&self.rows, head);
        let column = *self
            .goal_column
            .get_or_insert_with(|| rows::column_at(text, &self.rows[row], head));
        let target = row.saturating_add_signed(count).min(self.rows.len() - 1);
        buffer.move_to(
            rows::offset_at(text, &self.rows, target, column),
            extends_selection,
        );
    }

    fn scroll_to_cursor(&mut self, buffer: &Buffer, metrics: &Metrics, height: f32) {
        let top = rows::row_at(&self.rows, buffer.cursor().head) as f32 * metrics.row_height;
        self.scroll = match self.wanted_scroll.take() {
            Some(Reveal::Barely) => self.scroll.max(top + metrics.row_height - height).min(top),
            Some(Reveal::WithContext)
                if !(self.scroll..self.scroll + height * 0.7).contains(&top) =>
            {
                ((top - height * 0.2) / metrics.row_height).floor().max(0.0) * metrics.row_height
            }
            Some(Reveal::WithContext) | None => self.scroll,
        };
    }
}

fn handle_pointer(
    ui: &Ui,
    response: &Response,
    page: &Page<'_>,
    buffer: &mut Buffer,
) -> Option<Inquiry> {
    let offset = page.offset_at(buffer.text(), response.interact_pointer_pos()?);
    let (is_pressed, modifiers) =
        ui.input(|input| (input.pointer.primary_pressed(), input.modifiers));
    if response.triple_clicked() {
        buffer.select(buffer.line_at(offset));
    } else if response.double_clicked() {
        buffer.select(buffer.word_at(offset));
    } else if is_pressed || response.clicked() || response.secondary_clicked() {
        buffer.move_to(offset, modifiers.shift);
    } else if response.dragged_by(egui::PointerButton::Primary) {
        buffer.move_to(offset, true);
    }
    let inquiry = if modifiers.command {
        Inquiry::Definition
    } else {
        Inquiry::Clicked
    };
    response.clicked().then(|| inquiry(offset))
}

fn request_input_method(ui: &Ui, rect: Rect, cursor_rect: Rect, is_editable: bool) {
    let request = IMEOutput {
        purpose: Default::default(),
        rect,
        cursor_rect,
        should_interrupt_composition: false,
    };
    ui.output_mut(|output| output.ime = is_editable.then_some(request));
}
