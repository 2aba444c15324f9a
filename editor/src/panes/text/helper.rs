//! Completion and hover, from the same core as the language server's.

use std::ops::Range;
use std::path::Path;

use egui::text::LayoutJob;
use egui::{Area, Event, FontId, Frame, Id, Key, Modifiers, Order, Pos2, Response, TextFormat, Ui};
use pulldown_cmark::{Event as Markup, Parser, Tag, TagEnd};
use skywright_assets::ImageFile;
use skywright_assist::{self as assist, CompletionKind, Completions, Cursor, Links};

use super::buffer::Buffer;
use crate::panes::widgets::Row;
use crate::theme;

/// No two tab stops of a snippet are more lines apart.
const LONGEST_GAP: usize = 8;

#[derive(Default)]
pub(super) struct Helper {
    /// The version and the cursor of the buffer that a menu is wanted for.
    wanted: Option<(i32, usize)>,
    is_asked_for: bool,
    has_typed: bool,
    menu: Option<Completions>,
    /// None, until the user has moved in the menu.
    picked: Option<usize>,
    /// The tab stops of a snippet that are yet to come, the next one last. They are measured from the
    /// end of the text, so that typing at an earlier stop does not move them.
    stops: Vec<Range<usize>>,
    /// The last hover, and the revision and the offset that it is for.
    hover: Option<((u64, usize), Option<LayoutJob>)>,
}

impl Helper {
    pub(super) fn is_open(&self) -> bool {
        self.menu.is_some() || !self.stops.is_empty()
    }

    fn close_menu(&mut self) -> Option<Completions> {
        let (stops, menu) = (std::mem::take(&mut self.stops), self.menu.take());
        *self = Self {
            stops,
            ..Self::default()
        };
        menu
    }

    fn select_next_stop(&mut self, buffer: &mut Buffer) {
        let length = buffer.text().len();
        if let Some(stop) = self.stops.pop() {
            buffer.select(length - stop.end..length - stop.start);
        }
    }

    /// Takes the keys that belong to the menu, before the text gets them.
    pub(super) fn take_keys(&mut self, ui: &Ui, buffer: &mut Buffer) {
        let take = |modifiers, key| ui.input_mut(|it| it.consume_key(modifiers, key));
        let asks = take(Modifiers::CTRL, Key::Space);
        let is_typing = |event: &Event| {
            matches!(event, Event::Text(_))
                || self.wanted.is_some()
                    && matches!(
                        event,
                        Event::Key {
                            key: Key::Backspace,
                            pressed: true,
                            ..
                        }
                    )
        };
        self.has_typed = asks || ui.input(|it| it.events.iter().any(is_typing));
        self.is_asked_for |= asks;
        // One who has gone elsewhere, or undone it, has done with the snippet.
        let (text, head) = (buffer.text(), buffer.cursor().head);
        let is_next = |stop: &Range<usize>| {
            let stop = text
                .len()
                .checked_sub(stop.end)
                .map(|start| start..text.len() - stop.start);
            stop.is_some_and(|it| {
                text.get(it.clone()).is_some()
                    && text
                        .get(head..it.start)
                        .is_some_and(|gap| gap.lines().count() <= LONGEST_GAP)
            })
        };
        if !self.stops.last().is_some_and(is_next) {
            self.stops.clear();
        }
        let Some(menu) = self.menu.as_ref().filter(|_| !self.has_typed) else {
            if !self.stops.is_empty() && take(Modifiers::NONE, Key::Tab) {
                self.select_next_stop(buffer);
            } else if !self.stops.is_empty() && take(Modifiers::NONE, Key::Escape) {
                self.stops.clear();
            }
            return;
        };
        let (count, picked) = (menu.items.len(), self.picked.unwrap_or_default());
        if take(Modifiers::NONE, Key::ArrowDown) {
            self.picked = Some((picked + 1) % count);
        } else if take(Modifiers::NONE, Key::ArrowUp) {
            self.picked = Some((picked + count - 1) % count);
        } else if take(Modifiers::NONE, Key::Escape) {
            self.close_menu();
        } else if take(Modifiers::NONE, Key::Tab)
            || self.picked.is_some() && take(Modifiers::NONE, Key::Enter)
        {
            self.accept(picked, buffer);
        }
    }

    /// `cursor` is given once the snapshot has caught up with the buffer.
    pub(super) fn menu_ui(
        &mut self,
        ui: &Ui,
        buffer: &mut Buffer,
        cursor: Option<Cursor<'_>>,
        corner: Option<Pos2>,
    ) {
        const SHOWN: usize = 9;
        let now = (buffer.version(), buffer.cursor().head);
        if std::mem::take(&mut self.has_typed) {
            (self.wanted, self.menu, self.picked) = (Some(now), None, None);
        } else if self.wanted.is_some_and(|it| it != now) {
            self.close_menu();
        }
        if let Some(cursor) = cursor.filter(|_| self.wanted.is_some() && self.menu.is_none()) {
            let found = assist::complete(cursor);
            let written = &buffer.text()[found.span.range()];
            let is_welcome = self.is_asked_for
                || !written.is_empty() && found.items.first().is_some_and(|it| it.text != written);
            self.menu = Some(found).filter(|it| is_welcome && !it.items.is_empty());
            self.wanted.take_if(|_| self.menu.is_none());
        }
        let Some((menu, corner)) = self.menu.as_ref().zip(corner) else {
            return;
        };
        let picked = self.picked.unwrap_or_default();
        let area = Area::new(Id::unique("completions"))
            .order(Order::Foreground)
            .fixed_pos(corner);
        let shown = area.show(ui.ctx(), |ui| {
            Frame::popup(ui.style()).inner_margin(2).show(ui, |ui| {
                ui.set_width(360.0);
                ui.spacing_mut().item_spacing.y = 0.0;
                let rows = menu
                    .items
                    .iter()
                    .enumerate()
                    .skip(picked.saturating_sub(SHOWN - 1))
                    .take(SHOWN);
                rows.fold(None, |clicked, (index, it)| {
                    Row {
                        is_selected: index == picked,
                        ..Row::new(&it.label, &it.detail)
                    }
                    .ui(ui)
                    .clicked()
                    .then_some(index)
                    .or(clicked)
                })
            })
        });
        if let Some(index) = shown.inner.inner {
            self.accept(index, buffer);
        }
    }

    fn accept(&mut self, index: usize, buffer: &mut Buffer) {
        let Some(menu) = self.close_menu() else {
            return;
        };
        buffer.select(menu.span.range());
        let item = &menu.items[index];
        if item.kind != CompletionKind::Snippet {
            return buffer.insert(&item.text);
        }
        let (text, stops) = assist::expand_snippet(&buffer.fitted(&item.text));
        buffer.insert(&text);
        let after = buffer.text().len() - menu.span.start();
        self.stops = stops
            .iter()
            .rev()
            .map(|it| after - it.end..after - it.start)
            .collect();
        self.select_next_stop(buffer);
    }

    pub(super) fn hover_ui(&mut self, ui: &Ui, view: &Response, cursor: Cursor<'_>) {
        let key = (cursor.snapshot.revision, cursor.offset);
        self.hover.take_if(|it| it.0 != key);
        let (_, page) = self.hover.get_or_insert_with(|| {
            (
                key,
                assist::hover(cursor, &NoLinks).map(|it| layout(ui, &it.1)),
            )
        });
        if let Some(page) = page.clone().filter(|_| self.menu.is_none()) {
            view.clone()
                .on_hover_ui_at_pointer(|ui| drop(ui.label(page)));
        }
    }
}

/// A tooltip cannot be clicked.
struct NoLinks;

impl Links for NoLinks {
    fn line(&self, _: &Path, _: usize) -> Option<String> {
        None
    }

    fn image(&self, _: &ImageFile) -> Option<String> {
        None
    }
}

fn layout(ui: &Ui, markdown: &str) -> LayoutJob {
    let [plain, strong] = [theme::TEXT, theme::BRIGHT]
        .map(|color| TextFormat::simple(FontId::proportional(13.5), theme::on(ui, color)));
    let code = TextFormat::simple(FontId::monospace(12.5), theme::on(ui, theme::BLUE));
    let (mut job, mut format) = (LayoutJob::default(), &plain);
    for event in Parser::new(markdown) {
        let gap = if job.text.is_empty() || job.text.ends_with('\n') {
            ""
        } else {
            "\n"
        };
        match event {
            Markup::Start(Tag::Strong) => format = &strong,
            Markup::Start(Tag::CodeBlock(_)) => {
                job.append(gap, 0.0, plain.clone());
                format = &code;
            }
            Markup::End(TagEnd::Strong | TagEnd::CodeBlock) => format = &plain,
            Markup::Start(Tag::Paragraph | Tag::Item) => job.append(gap, 0.0, plain.clone()),
            Markup::Text(text) => job.append(&text, 0.0, format.clone()),
            Markup::Code(text) => job.append(&text, 0.0, code.clone()),
            _ => {}
        }
    }
    job
}
