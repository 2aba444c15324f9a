//! Lists of the objects and the files that are loaded.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use egui::{ScrollArea, Shape, Stroke, Ui, vec2};
use skywright_analysis::Severity;
use skywright_assist::figures::number;
use skywright_schema::Kind;
use skywright_workspace::Snapshot;

use super::widgets::{self, ROW_HEIGHT, Row};
use super::{Command, PaneContext};
use crate::selection::{Place, Subject};
use crate::theme;

#[derive(Default)]
pub(crate) struct BrowserPane {
    query: Query,
    /// The groups, and the revision and query that they were made for.
    listed: Option<(u64, Query, Vec<Group>)>,
    /// The groups that the user has opened or, among those that start open, closed.
    toggled: BTreeSet<String>,
}

#[derive(Clone, Default, PartialEq)]
struct Query {
    lists_files: bool,
    includes_game: bool,
    filter: String,
}

struct Group {
    title: String,
    entries: Vec<Entry>,
}

struct Entry {
    name: String,
    target: Target,
    /// The worst of a file's faults, and how many it has.
    faults: Option<(Severity, usize)>,
}

enum Target {
    Subject(Subject),
    File(Arc<Path>),
}

impl BrowserPane {
    pub(crate) fn ui(&mut self, ui: &mut Ui, context: &mut PaneContext<'_>) {
        let snapshot = context.snapshot;
        let has_plugin = snapshot.files.iter().any(|file| file.is_plugin);
        widgets::toolbar_ui(ui, |ui| {
            ui.selectable_value(&mut self.query.lists_files, false, "Objects");
            ui.selectable_value(&mut self.query.lists_files, true, "Files");
            if has_plugin {
                ui.checkbox(&mut self.query.includes_game, "Game too");
            }
            if has_plugin && self.query.lists_files && ui.button("New file…").clicked() {
                context.commands.push(Command::NewFile);
            }
            ui.end_row();
            widgets::search_ui(
                ui,
                &mut self.query.filter,
                "Filter by name",
                ui.available_width(),
            );
        });

        let query = Query {
            includes_game: self.query.includes_game || !has_plugin,
            ..self.query.clone()
        };
        self.listed
            .take_if(|(revision, listed, _)| *revision != snapshot.revision || *listed != query);
        let (_, query, groups) = self
            .listed
            .get_or_insert_with(|| (snapshot.revision, query.clone(), list(snapshot, &query)));
        if groups.is_empty() {
            let text = match query.filter.is_empty() {
                true => "The plugin has nothing yet.",
                false => "Nothing matches.",
            };
            return widgets::placeholder_ui(ui, text);
        }

        // Short lists are shown whole.
        let starts_open = !query.filter.is_empty()
            || query.lists_files
            || groups.iter().map(|it| it.entries.len()).sum::<usize>() < 20;
        let key = |group: &Group| format!("{starts_open} {}", group.title);
        let mut rows = Vec::new();
        for group in &*groups {
            let is_open = starts_open != self.toggled.contains(&key(group));
            rows.push((group, is_open, None));
            rows.extend(
                group
                    .entries
                    .iter()
                    .filter(|_| is_open)
                    .map(|entry| (group, true, Some(entry))),
            );
        }
        ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            ROW_HEIGHT,
            rows.len(),
            |ui, visible| {
                for &(group, is_open, entry) in &rows[visible] {
                    if let Some(entry) = entry {
                        entry_ui(ui, entry, context);
                    } else if heading_ui(ui, group, is_open).clicked()
                        && !self.toggled.remove(&key(group))
                    {
                        self.toggled.insert(key(group));
                    }
                }
            },
        );
    }
}

fn heading_ui(ui: &mut Ui, group: &Group, is_open: bool) -> egui::Response {
    let count = number(group.entries.len() as f64);
    let response = Row {
        indent: 22.0,
        color: theme::BRIGHT,
        ..Row::new(&group.title, &count)
    }
    .ui(ui);
    let center = response.rect.left_center() + vec2(12.0, 0.0);
    let arrow = [vec2(-2.5, -4.0), vec2(3.5, 0.0), vec2(-2.5, 4.0)];
    let corners = arrow.map(|corner| center + if is_open { -corner.rot90() } else { corner });
    ui.painter().add(Shape::convex_polygon(
        corners.to_vec(),
        theme::on(ui, theme::DIM),
        Stroke::NONE,
    ));
    response
}

fn entry_ui(ui: &mut Ui, entry: &Entry, context: &mut PaneContext<'_>) {
    let count = entry
        .faults
        .map(|(_, count)| number(count as f64))
        .unwrap_or_default();
    let row = Row {
        indent: 30.0,
        detail_color: entry
            .faults
            .map_or(theme::DIM, |(worst, _)| theme::severity_color(worst)),
        is_selected: matches!(&entry.target, Target::Subject(it) if context.selection.latest.as_ref() == Some(it)),
        ..Row::new(&entry.name, &count)
    };
    let row = row.ui(ui);
    if let Target::Subject(subject) = &entry.target
        && subject.shortcut().is_some()
    {
        row.context_menu(|ui| context.play_from_ui(ui, subject.clone()));
    }
    if row.clicked() {
        context.commands.push(match &entry.target {
            Target::Subject(subject) => Command::Open(subject.clone()),
            Target::File(path) => Command::GoTo(Place::start_of(Arc::clone(path))),
        });
    }
}

fn list(snapshot: &Snapshot, query: &Query) -> Vec<Group> {
    let mut groups = if query.lists_files {
        files(snapshot, query)
    } else {
        objects(snapshot, query)
    };
    let wanted = query.filter.to_lowercase();
    for group in &mut groups {
        group
            .entries
            .retain(|entry| wanted.is_empty() || entry.name.to_lowercase().contains(&wanted));
    }
    groups.retain(|group| !group.entries.is_empty());
    groups
}

fn objects(snapshot: &Snapshot, query: &Query) -> Vec<Group> {
    let mut kinds: BTreeMap<Kind, BTreeMap<String, Subject>> = BTreeMap::new();
    let listed = snapshot
        .source_files()
        .filter(|(status, _)| status.is_plugin || query.includes_game);
    for file in listed.flat_map(|(status, file)| status.last_good.iter().chain([file])) {
        for definition in file
            .definitions()
            .iter()
            .filter(|it| it.kind != Kind::Conversation)
        {
            let subject = Subject::Object(definition.kind, Arc::clone(&definition.name));
            kinds
                .entry(definition.kind)
                .or_default()
                .insert(definition.name.to_string(), subject);
        }
        // Most conversations are written inside missions, and are listed with the named ones.
        for site in file.conversations() {
            let subject = Subject::Conversation(site.name.clone());
            kinds
                .entry(Kind::Conversation)
                .or_default()
                .insert(site.name.to_string(), subject);
        }
    }
    let group = |(kind, subjects): (Kind, BTreeMap<String, Subject>)| {
        let entry = |(name, subject)| Entry {
            name,
            target: Target::Subject(subject),
            faults: None,
        };
        let mut entries: Vec<_> = subjects.into_iter().map(entry).collect();
        entries.sort_by_cached_key(|entry| entry.name.to_lowercase());
        Group {
            title: kind.to_string(),
            entries,
        }
    };
    kinds.into_iter().map(group).collect()
}

/// A group for each source, the last plugin first.
fn files(snapshot: &Snapshot, query: &Query) -> Vec<Group> {
    let mut faults: BTreeMap<&Path, (Severity, usize)> = BTreeMap::new();
    for fault in snapshot.diagnostics.iter() {
        let (worst, count) = faults.entry(&fault.path).or_insert((Severity::Hint, 0));
        (*worst, *count) = (fault.severity.min(*worst), *count + 1);
    }
    let sources = snapshot.files.chunk_by(|a, b| a.source == b.source).rev();
    let groups = sources
        .filter(|files| files[0].is_plugin || query.includes_game)
        .map(|files| {
            let entries = files.iter().map(|file| Entry {
                name: file
                    .relative_path
                    .strip_prefix("data")
                    .unwrap_or(&file.relative_path)
                    .display()
                    .to_string(),
                target: Target::File(Arc::clone(&file.path)),
                faults: faults.get(&*file.path).copied(),
            });
            Group {
                title: snapshot.source_name(files[0].source),
                entries: entries.collect(),
            }
        });
    groups.collect()
}
