//! The rows of a form: one for each line, with those under it set in.

use std::sync::Arc;

use egui::{Align, Button, Label, Layout, RichText, Ui};
use skywright_analysis::{Severity, SourceFile, is_assignment};
use skywright_assist::figures::counted;
use skywright_assist::rank;
use skywright_authoring::{LineRef, written};
use skywright_schema::tables::{
    ConditionKey, ConversationKey, FilterKey, ParagraphKey, PlanetKey, RootKey,
};
use skywright_schema::{Argument, KeySpec, Kind, Measure, Statement, Table};
use skywright_script::Ending;
use skywright_syntax::Tree;
use skywright_universe::{Filter, Merged};

use super::field::Field;
use crate::panes::picker::{picker_ui, sprite_ui};
use crate::panes::{PaneContext, widgets};
use crate::theme;

/// Some tables contain themselves, and a row that is set in further has no room left.
const DEEPEST: usize = 9;
const INDENT: f32 = 12.0;
const KEY_WIDTH: f32 = 120.0;

pub(super) struct Sheet<'a, 'b> {
    pub(super) context: &'a mut PaneContext<'b>,
    pub(super) kind: Kind,
    pub(super) name: &'a Arc<str>,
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
        self.block_ui(ui, (*root, file, merged), 0);
        if let Some(text) = root
            .table_below()
            .and_then(|table| new_line_ui(&ui.button("Add a line…"), table))
        {
            let (kind, name) = (self.kind, Arc::clone(self.name));
            self.context
                .edit(move |desk| desk.add_line(kind, &name, &text).map(drop));
        }
    }

    fn block_ui(&mut self, ui: &mut Ui, (parent, file, merged): Entry<'_>, depth: usize) {
        let mut entries: Vec<Entry<'_>> = match (merged, parent.table_below()) {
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
        for (ordinal, entry) in entries
            .into_iter()
            .enumerate()
            .take_while(|_| depth <= DEEPEST)
        {
            ui.push_id(ordinal, |ui| {
                self.row_ui(ui, &entry.0, entry.1, depth);
                self.block_ui(ui, entry, depth + 1);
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
            ui.allocate_ui_with_layout(
                egui::vec2(room.x, 20.0),
                Layout::right_to_left(Align::Min),
                |ui| {
                    self.buttons_ui(ui, file, line);
                    ui.with_layout(
                        Layout::left_to_right(Align::Min).with_main_wrap(true),
                        |ui| {
                            ui.add_space(depth as f32 * INDENT);
                            key_ui(ui, line, is_change, depth);
                            self.fields_ui(ui, file, line, depth);
                        },
                    );
                },
            );
            self.remarks_ui(ui, file, line, depth);
            if let Some(sprite) = line
                .text(0)
                .filter(|_| line.is(PlanetKey::Landscape) || line.is(ConversationKey::Scene))
            {
                sprite_ui(ui, sprite, egui::vec2(room.x, 150.0), self.context);
            }
        });
        ui.data_mut(|it| it.insert_temp(id, row.response.rect.height()));
    }

    fn fields_ui(&mut self, ui: &mut Ui, file: &SourceFile, line: &Statement<'_>, depth: usize) {
        let tokens = Vec::from_iter(line.node.tokens());
        let first = tokens.len() - line.arguments().len();
        let mut texts = Vec::from_iter(tokens.iter().map(|it| it.text.to_owned()));
        for (index, &token) in tokens.iter().enumerate().skip(first).take(64) {
            let field = Field {
                snapshot: self.context.snapshot,
                file,
                line,
                index: index - first,
                token,
            };
            // Each field has a scope of its own, which the layout cannot wrap.
            if index > first && field.least_width(ui) > ui.available_size_before_wrap().x {
                ui.end_row();
                ui.add_space((depth + 2) as f32 * INDENT);
            }
            if let Some(text) = ui.push_id(index, |ui| field.ui(ui, self.context)).inner {
                // An optional value goes when it is emptied.
                match text.is_empty() && index - first >= line.spec.required.len() && index > 0 {
                    true if line.spec.is_open_ended || index + 1 == texts.len() => {
                        drop(texts.remove(index))
                    }
                    // The values after it would slip into its place.
                    true => return,
                    false => texts[index] = text,
                }
                let line = LineRef::new(file, line.node);
                return self.context.edit(move |desk| desk.rewrite(&line, &texts));
            }
        }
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
    fn remarks_ui(&self, ui: &mut Ui, file: &SourceFile, line: &Statement<'_>, depth: usize) {
        let snapshot = self.context.snapshot;
        let mut remark = |text: String, color| {
            let row = ui.horizontal(|ui| {
                ui.add_space(depth as f32 * INDENT);
                ui.add(Label::new(RichText::new(text).small().color(color)).wrap())
            });
            row.inner
        };
        let faults = snapshot.diagnostics.iter().filter(|it| {
            it.start.line == line.node.line() && it.severity != Severity::Hint && it.span.is_some()
        });
        for fault in faults.filter(|it| it.path == *file.path()) {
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
        _ if is_assignment(line) => "change".to_owned(),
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

fn key_ui(ui: &mut Ui, line: &Statement<'_>, is_change: bool, depth: usize) {
    let modifier = line.modifier.map(|it| it.keyword());
    let key = Vec::from_iter(modifier.into_iter().chain(line.spec.words.iter().copied())).join(" ");
    if !key.is_empty() {
        let label = ui.label(RichText::new(key).color(if is_change {
            theme::YELLOW
        } else {
            theme::BLUE
        }));
        ui.add_space((KEY_WIDTH - depth as f32 * INDENT - label.rect.width()).max(0.0));
        label.on_hover_text(String::from_iter(
            [line.spec.help.to_owned()]
                .into_iter()
                .chain(line.spec.notes().map(|it| format!(" {it}"))),
        ));
    }
}

/// Lets the user pick one of a table's keys. Gives its line, with blanks to fill in.
fn new_line_ui(button: &egui::Response, table: &'static Table) -> Option<String> {
    let picked = picker_ui(button, false, |typed| {
        let found = rank(typed, forms(table), |it| &it.label);
        found
            .into_iter()
            .map(|it| (it.label, it.help.to_owned()))
            .collect()
    })?;
    forms(table)
        .into_iter()
        .find(|it| it.label == picked)
        .map(|it| it.text)
}

/// A way to begin a line.
struct Form {
    label: String,
    help: &'static str,
    text: String,
}

fn forms(table: &'static Table) -> Vec<Form> {
    let fixed = |all: &[(&str, &'static str, &str)]| {
        Vec::from_iter(all.iter().map(|&(label, help, text)| Form {
            label: label.to_owned(),
            help,
            text: text.to_owned(),
        }))
    };
    let of_key = |spec: &'static KeySpec| {
        let tokens = Vec::from_iter(
            spec.words
                .iter()
                .map(|it| (*it).to_owned())
                .chain(spec.required.iter().map(|&it| blank(it))),
        );
        let text = written(&tokens).unwrap_or_default();
        let tree = Tree::parse(&text);
        let is_script = tree
            .roots()
            .next()
            .and_then(|it| table.parse(it))
            .is_some_and(|it| is_assignment(&it));
        let has_twin = table
            .keys
            .iter()
            .filter(|it| it.words == spec.words)
            .count()
            > 1;
        match spec.words {
            [] if table.is::<ConditionKey>() => fixed(&[
                ("has", "A condition is set.", "has \"\""),
                ("not", "A condition is not set.", "not \"\""),
                ("compare", "A condition has some value.", "random < 50"),
                ("any of", "One of the tests under it holds.", "or"),
                ("all of", "All the tests under it hold.", "and"),
                ("never", "It never holds.", "never"),
            ]),
            [] if table.is::<ParagraphKey>() => {
                fixed(&Ending::ALL.map(|it| (it.keyword(), "Ends the conversation.", it.keyword())))
            }
            [] if is_script => fixed(&[
                ("set", "Sets a condition.", "set \"\""),
                ("clear", "Clears a condition.", "clear \"\""),
                ("count", "Adds to a condition.", "\"\" += 1"),
            ]),
            _ if spec.successor.is_some() => Vec::new(),
            words => {
                let label = if words.is_empty() || has_twin {
                    spec.to_string().replace('"', "")
                } else {
                    words.join(" ")
                };
                vec![Form {
                    label,
                    help: spec.help,
                    text,
                }]
            }
        }
    };
    table.keys.iter().flat_map(of_key).collect()
}

/// What a value is until it is filled in.
fn blank(argument: Argument) -> String {
    match argument {
        Argument::Number(Measure { min, max, .. }) => 1_f64.clamp(min, max).to_string(),
        Argument::Word([first, ..]) => (*first).to_owned(),
        Argument::Flag => "true".to_owned(),
        _ => String::new(),
    }
}
