//! The rows of a form: one for each line, with those under it set in.

use std::collections::BTreeMap;
use std::sync::Arc;

use egui::{Align, Button, Color32, Label, Layout, RichText, Ui, UiBuilder};
use skywright_analysis::{Severity, SourceFile};
use skywright_assist::figures::counted;
use skywright_authoring::LineRef;
use skywright_schema::tables::{
    ConditionKey, ConversationKey, FilterKey, ParagraphKey, PlanetKey, RootKey,
};
use skywright_schema::{Argument, Kind, Statement, Symbol};
use skywright_universe::{Color, Filter, Merged};

use super::field::{Field, Outcome};
use super::new_line::{blank, new_line_ui};
use super::seating::History;
use super::sounds::{self, Sounds};
use super::wording::Wording;
use crate::panes::picker::sprite_ui;
use crate::panes::{PaneContext, widgets};
use crate::theme;

/// Some tables contain themselves, and a row that is set in further has no room left.
const DEEPEST: usize = 9;
const INDENT: f32 = 12.0;

pub(super) struct Sheet<'a, 'b> {
    pub(super) context: &'a mut PaneContext<'b>,
    pub(super) kind: Kind,
    pub(super) name: &'a Arc<str>,
    pub(super) sounds: &'a mut Sounds,
    pub(super) wording: &'a Wording,
    /// From the left of a row to its values.
    pub(super) key_column: f32,
}

/// A line, the number of its file, and what is left under it if several blocks are merged there.
type Entry<'a> = (Statement<'a>, usize, Option<&'a Merged<'a, usize>>);

impl Sheet<'_, '_> {
    pub(super) fn ui<'a>(
        &mut self,
        ui: &mut Ui,
        file: usize,
        root: &Statement<'a>,
        merged: Option<&'a Merged<'a, usize>>,
    ) {
        ui.spacing_mut().item_spacing = egui::vec2(4.0, 3.0);
        if root.spec.required.len() > 2 {
            self.row_ui(ui, root, file, 0);
        }
        let index = &self.context.snapshot.index;
        let roots = Vec::from_iter(index.roots(self.kind, self.name));
        let counted = &roots[roots.iter().rposition(|it| it.1.overwrites).unwrap_or(0)..];
        let history = merged.filter(|_| counted.len() > 1).map(|_| {
            let roots = counted.iter();
            History::under(roots.filter_map(|&(file, it)| index.files()[file].statement(it)))
        });
        self.block_ui(ui, (*root, file, merged), history.as_ref(), 0);
        if let Some(text) = root
            .table_below()
            .and_then(|table| new_line_ui(&ui.button("Add a line…"), table))
        {
            let (kind, name) = (self.kind, Arc::clone(self.name));
            self.context
                .edit(move |desk| desk.add_line(kind, &name, &text).map(drop));
        }
    }

    fn block_ui<'a>(
        &mut self,
        ui: &mut Ui,
        (parent, file, merged): Entry<'a>,
        history: Option<&History<'a>>,
        depth: usize,
    ) {
        let mut entries: Vec<Entry<'a>> = match (merged, parent.table_below()) {
            (Some(merged), _) => merged
                .parts()
                .map(|it| (it.line, it.origin, it.block.as_ref()))
                .collect(),
            (None, table) => table
                .into_iter()
                .flat_map(|it| it.read(parent.node.children()))
                .map(|it| (it, file, None))
                .collect(),
        };
        entries.dedup_by_key(|it| (it.1, it.0.node.id()));
        if let Some(history) = history {
            entries = history.seat(entries, |it| &it.0);
        }
        let mut counts = BTreeMap::<_, usize>::new();
        for entry in entries.into_iter().take_while(|_| depth <= DEEPEST) {
            // Its widgets keep their ids, and so the focus, when rows of other keys come and go.
            let count = counts.entry(entry.0.slot()).or_default();
            *count += 1;
            let id = ui.scope_id().with((entry.0.slot(), *count));
            ui.scope_builder(UiBuilder::new().scope_id(id), |ui| {
                self.row_ui(ui, &entry.0, entry.1, depth);
                let history = entry.2.and(history).map(|it| it.within(&entry.0));
                self.block_ui(ui, entry, history.as_ref(), depth + 1);
            });
        }
    }

    fn row_ui(&mut self, ui: &mut Ui, line: &Statement<'_>, number: usize, depth: usize) {
        let snapshot = self.context.snapshot;
        // A long object has thousands of rows, and those out of view only keep their room.
        let id = ui.scope_id().with("height");
        let room = egui::vec2(
            ui.available_width(),
            ui.data(|it| it.get_temp(id)).unwrap_or(20.0),
        );
        if !ui
            .clip_rect()
            .expand(600.0)
            .intersects(egui::Rect::from_min_size(ui.cursor().min, room))
        {
            ui.allocate_space(room);
            return;
        }
        let file = &snapshot.index.files()[number];
        let is_change = file.is_checked()
            && snapshot
                .index
                .roots(self.kind, self.name)
                .any(|it| !snapshot.index.files()[it.0].is_checked());
        let row = ui.vertical(|ui| {
            let mut refusal = None;
            ui.allocate_ui_with_layout(
                egui::vec2(room.x, 20.0),
                Layout::right_to_left(Align::Min),
                |ui| {
                    self.buttons_ui(ui, file, line);
                    ui.with_layout(
                        Layout::left_to_right(Align::Min).with_main_wrap(true),
                        |ui| {
                            ui.add_space(depth as f32 * INDENT);
                            key_ui(ui, line, is_change, self.key_width(depth));
                            refusal = self.fields_ui(ui, file, line, depth);
                        },
                    );
                },
            );
            self.remarks_ui(ui, file, line, refusal, depth);
            self.wording.ui(ui, line, (depth + 1) as f32 * INDENT);
            if let Some(sprite) = line
                .text(0)
                .filter(|_| line.is(PlanetKey::Landscape) || line.is(ConversationKey::Scene))
            {
                sprite_ui(ui, sprite, egui::vec2(room.x, 150.0), self.context);
            }
        });
        if is_change {
            let rect = row.response.rect;
            ui.painter().vline(
                rect.left() - 4.0,
                rect.y_range(),
                (2.0, theme::on(ui, theme::YELLOW)),
            );
        }
        ui.data_mut(|it| it.insert_temp(id, row.response.rect.height()));
    }

    fn key_width(&self, depth: usize) -> f32 {
        (self.key_column - depth as f32 * INDENT).max(0.0)
    }

    /// Gives the reason, if what has been typed in one of them cannot be written.
    fn fields_ui(
        &mut self,
        ui: &mut Ui,
        file: &SourceFile,
        line: &Statement<'_>,
        depth: usize,
    ) -> Option<&'static str> {
        let (snapshot, mut refusal) = (self.context.snapshot, None);
        let margin = match line.spec.words {
            [] => (depth + 2) as f32 * INDENT,
            _ => self.key_column + ui.spacing().item_spacing.x,
        };
        let make_room = |ui: &mut Ui, width: f32| {
            if width > ui.available_size_before_wrap().x {
                ui.end_row();
                // One that is too wide for the column of values starts further left.
                ui.add_space(
                    margin
                        .min(ui.available_size_before_wrap().x - width)
                        .max(0.0),
                );
            }
        };
        for (index, token) in line.arguments().enumerate().take(64) {
            let field = Field {
                snapshot,
                file,
                line,
                index,
                token,
                key_width: self.key_width(depth),
            };
            // Each field has a scope of its own, which the layout cannot wrap.
            if index > 0 {
                make_room(ui, field.least_width(ui));
            }
            let scope = UiBuilder::new().scope_id(ui.scope_id().with(index));
            match ui
                .scope_builder(scope, |ui| field.ui(ui, self.sounds, self.context))
                .inner
            {
                Some(Outcome::Changed(text)) => self.rewrite(file, line, index, text),
                Some(Outcome::Refused(reason)) => refusal = Some(reason),
                None => {}
            }
            if line.spec.argument(index) == Some(Argument::Uses(Symbol::Sound))
                && snapshot.sounds.file(token.text).is_some()
            {
                make_room(ui, sounds::SMALL.x + ui.spacing().item_spacing.x);
                let (_, rect) = ui.allocate_space(sounds::SMALL);
                self.sounds.ui(ui, rect, token.text, snapshot);
            }
            if line.spec.argument(index) == Some(Argument::Name(Kind::Color))
                && let Some((_, color)) = snapshot.universe.find::<Color>(token.text)
            {
                let [red, green, blue] = color.rgb.map(|it| (it * 255.0) as u8);
                let (_, rect) = ui.allocate_space(egui::Vec2::splat(20.0));
                let color = Color32::from_rgb(red, green, blue);
                ui.painter().rect_filled(rect.shrink(2.0), 3.0, color);
            }
        }
        refusal
    }

    /// Gives one of a line's arguments a new text.
    fn rewrite(&mut self, file: &SourceFile, line: &Statement<'_>, argument: usize, text: String) {
        let mut texts = Vec::from_iter(line.node.tokens().map(|it| it.text.to_owned()));
        let index = texts.len() - line.arguments().len() + argument;
        // An optional value goes when it is emptied.
        match text.is_empty() && argument >= line.spec.required.len() && index > 0 {
            true if line.spec.is_open_ended || index + 1 == texts.len() => {
                drop(texts.remove(index))
            }
            // The values after it would slip into its place.
            true => return,
            false => texts[index] = text,
        }
        let line = LineRef::new(file, line.node);
        self.context.edit(move |desk| desk.rewrite(&line, &texts));
    }

    fn buttons_ui(&mut self, ui: &mut Ui, file: &SourceFile, line: &Statement<'_>) {
        let (here, title) = (LineRef::new(file, line.node), title(line));
        let mut button = |text: &str, name: String| {
            let response = ui.add(Button::new(text).frame_when_inactive(false));
            widgets::name_input(&response, &name);
            response.on_hover_text(name)
        };
        let more = button("…", format!("More for {title}"));
        let table = line.table_below().filter(|_| {
            !line.is(ConditionKey::Test) || matches!(line.node.text(), "and" | "or" | "min" | "max")
        });
        if let Some(text) =
            table.and_then(|table| new_line_ui(&button("+", format!("Add under {title}")), table))
        {
            let here = here.clone();
            self.context
                .edit(move |desk| desk.add_under(&here, &text).map(drop));
        }
        egui::Popup::menu(&more).show(|ui| {
            if let Some(next) = line
                .spec
                .argument(line.arguments().len())
                .filter(|it| ui.button(format!("Add a value: {it}")).clicked())
            {
                let (here, tokens) = (
                    here.clone(),
                    Vec::from_iter(
                        line.node
                            .tokens()
                            .map(|it| it.text.to_owned())
                            .chain([blank(next)]),
                    ),
                );
                self.context.edit(move |desk| desk.rewrite(&here, &tokens));
            }
            let before = line.node.parent().and_then(|it| {
                it.children()
                    .take_while(|it| it.id() != line.node.id())
                    .last()
            });
            for (text, upper) in [
                ("Move up", before),
                ("Move down", line.node.next_sibling().map(|_| line.node)),
            ] {
                if let Some(upper) = upper
                    .filter(|_| file.is_checked() && ui.button(text).clicked())
                    .map(|it| LineRef::new(file, it))
                {
                    self.context.edit(move |desk| desk.swap_with_next(&upper));
                }
            }
            if line.key::<RootKey>().is_none() && ui.button("Remove").clicked() {
                self.context.edit(move |desk| desk.remove(&here));
            }
        });
    }

    /// Its faults and, for a filter, how many places pass.
    fn remarks_ui(
        &self,
        ui: &mut Ui,
        file: &SourceFile,
        line: &Statement<'_>,
        refusal: Option<&str>,
        depth: usize,
    ) {
        let snapshot = self.context.snapshot;
        let mut remark = |text: String, color| {
            let row = ui.horizontal(|ui| {
                ui.add_space(depth as f32 * INDENT);
                ui.add(Label::new(RichText::new(text).small().color(theme::on(ui, color))).wrap())
            });
            row.inner
        };
        if let Some(reason) = refusal {
            remark(format!("Not written yet. {reason}"), theme::RED);
        }
        let faults = snapshot.diagnostics.at(file.path()).filter(|it| {
            it.start.line == line.node.line() && it.severity != Severity::Hint && it.span.is_some()
        });
        for fault in faults {
            remark(fault.message.clone(), theme::severity_color(fault.severity));
        }
        if line.spec.opens::<FilterKey>()
            && line.key::<FilterKey>().is_none()
            && line.node.has_children()
        {
            let places = Filter::parse(line.node).matches(snapshot.universe.atlas());
            let text = format!(
                "Matches {} and {}",
                counted(places.planets().count(), "planet"),
                counted(places.systems().count(), "system")
            );
            remark(text, theme::GREEN).on_hover_ui(|ui| {
                drop(ui.label(Vec::from_iter(places.planets().take(40)).join(", ")))
            });
        }
    }
}

/// What a line is called: its key or, if that has no spelling, what it is.
pub(super) fn title(line: &Statement<'_>) -> String {
    match line.spec.words {
        _ if line.is(ConditionKey::Test) => "test".to_owned(),
        _ if line.is(ParagraphKey::Ending) => "ending".to_owned(),
        _ if line.spec.is_assignment => "change".to_owned(),
        [] => line.spec.argument(0).map_or_else(String::new, |it| {
            if let Argument::Word(_) = it {
                "word".to_owned()
            } else {
                it.to_string()
            }
        }),
        words => words.join(" "),
    }
}

fn key_ui(ui: &mut Ui, line: &Statement<'_>, is_change: bool, width: f32) {
    let modifier = line.modifier.map(|it| it.keyword());
    let key = Vec::from_iter(modifier.into_iter().chain(line.spec.words.iter().copied())).join(" ");
    if !key.is_empty() {
        let color = if is_change {
            theme::YELLOW
        } else {
            theme::BLUE
        };
        let label = ui.label(RichText::new(key).color(theme::on(ui, color)));
        ui.add_space((width - label.rect.width()).max(0.0));
        label.on_hover_text(String::from_iter(
            [line.spec.help.to_owned()]
                .into_iter()
                .chain(line.spec.notes().map(|it| format!(" {it}"))),
        ));
    }
}
