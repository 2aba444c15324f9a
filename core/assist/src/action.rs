//! Edits to offer at a place: mending its faults, and taking over what the game defines.

use std::path::Path;
use std::sync::Arc;

use skywright_analysis::{Code, Diagnostic, Fix, Target};
use skywright_authoring::{
    allow, append_roots, create_label, create_object, heading, overriding_copy, safe_fixes,
};
use skywright_schema::{Kind, Repeat, Symbol};
use skywright_script::Ending;
use skywright_syntax::{Edit, Span, Tree};

use crate::{Cursor, is_editable};

/// Where an override goes if it is asked for in a file that may not be changed.
const OVERRIDES: &str = "data/overrides.txt";

/// Edits to one file, under a title.
#[derive(Debug)]
#[non_exhaustive]
pub struct Action<'a> {
    /// What it does.
    pub title: String,
    /// What sort of thing that is.
    pub kind: ActionKind,
    /// The fault that it is for.
    pub fault: Option<&'a Diagnostic>,
    /// The file, which is made if the snapshot lacks it.
    pub path: Arc<Path>,
    /// The edits.
    pub edits: Vec<Edit>,
}

/// The kinds of [`Action`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ActionKind {
    /// The likeliest way to mend a fault.
    BestFix,
    /// Another way to deal with one.
    Fix,
    /// Every fix in the file that is sure to be right.
    FixAll,
    /// It copies a definition into the user's plugin, or begins to add to one there.
    Override,
}

/// What can be done about the text from the cursor up to `end`.
pub fn actions(cursor: Cursor<'_>, end: usize) -> Vec<Action<'_>> {
    /// A selection of a whole file is no request for a thousand fixes.
    const MOST_FAULTS: usize = 16;
    let (snapshot, file) = (cursor.snapshot, cursor.file);
    let faults = (snapshot.index.number_of(file.path()))
        .map(|number| snapshot.diagnostics.in_file(number))
        .filter(|_| is_editable(snapshot, file))
        .unwrap_or_default();
    let is_here = |span: Span| span.start() <= end && cursor.offset <= span.end();
    let here = faults
        .iter()
        .filter_map(|it| Some((it, it.span.filter(|&span| is_here(span))?)));
    let mut actions = Vec::new();
    for (fault, span) in here.take(MOST_FAULTS) {
        let offset = span.start();
        actions.extend(remedies(Cursor { offset, ..cursor }, fault));
    }
    if let Some((change, _)) = safe_fixes(&snapshot.index, faults) {
        actions.push(Action {
            title: "Make every fix that is sure".to_owned(),
            kind: ActionKind::FixAll,
            fault: None,
            path: Arc::clone(file.path()),
            edits: change.edits,
        });
    }
    actions.extend(overrides(cursor).into_iter().flatten());
    actions
}

/// The ways to deal with a fault that starts at the cursor, the likeliest first.
fn remedies<'a>(cursor: Cursor<'_>, fault: &'a Diagnostic) -> Vec<Action<'a>> {
    let offer = |(title, edits): (String, Vec<Edit>)| Action {
        title,
        kind: ActionKind::Fix,
        fault: Some(fault),
        path: Arc::clone(cursor.file.path()),
        edits,
    };
    let given = fault
        .fix
        .iter()
        .map(|fix| (title_of(fault.code, fix), fix.edits.clone()));
    let mut actions = Vec::from_iter(given.chain(creation(cursor, fault.code)).map(offer));
    if let Some(best) = actions.first_mut() {
        best.kind = ActionKind::BestFix;
    }
    if let Some(node) = cursor.file.tree().node_at(cursor.offset)
        && node.line() == fault.start.line
    {
        let title = format!("Allow {} here", fault.code.name());
        actions.push(offer((title, vec![allow(node, fault.code)])));
    }
    actions
}

fn title_of(code: Code, fix: &Fix) -> String {
    let is_addition = fix.edits.iter().all(|it| it.span.range().is_empty());
    match (
        &fix.edits[..],
        fix.edits.first().map_or("", |it| it.text.trim()),
    ) {
        _ if code == Code::Deprecated => "Update the outdated syntax".to_owned(),
        (_, "") if is_addition => "Indent it".to_owned(),
        ([edit], "") if edit.text.is_empty() => "Take it out".to_owned(),
        (_, text) if is_addition => format!("Insert `{text}`"),
        ([_], text) if (1..=80).contains(&text.len()) => format!("Change to {text}"),
        _ => "Mend this".to_owned(),
    }
}

/// Defines the label or object that a fault says is missing.
fn creation(cursor: Cursor<'_>, code: Code) -> Option<(String, Vec<Edit>)> {
    let (snapshot, file, offset) = (cursor.snapshot, cursor.file, cursor.offset);
    let (target, _) = file.target_at(offset)?;
    match (code, target.subject().unwrap_or(target)) {
        (Code::UnknownLabel, Target::Label(conversation, name))
            if Ending::from_keyword(name).is_none() =>
        {
            Some((
                format!("Create the label \"{name}\""),
                create_label(conversation, name)?,
            ))
        }
        (
            Code::UndefinedReference | Code::UnsetCondition | Code::FailsNothing,
            Target::Name(symbol @ Symbol::Object(kind), name),
        ) if !snapshot.index.is_defined(symbol, name) => {
            let edit = create_object(file.tree().node_at(offset)?, kind, name)?;
            Some((format!("Create the {kind} \"{name}\""), vec![edit]))
        }
        _ => None,
    }
}

/// For an object that only files of others define: a copy of it, and a heading that adds to it.
fn overrides(cursor: Cursor<'_>) -> Option<impl Iterator<Item = Action<'_>>> {
    let snapshot = cursor.snapshot;
    let (kind, name): (Kind, &str) = match cursor.file.target_at(cursor.offset) {
        Some((Target::Name(Symbol::Object(kind), name), _)) => (kind, name),
        _ => cursor.definition().map(|it| (it.kind, &*it.name))?,
    };
    let index = &snapshot.index;
    let (number, last) = index.roots(kind, name).next_back()?;
    let holder = &index.files()[number];
    if is_editable(snapshot, holder) {
        return None;
    }
    let path = place_for_overrides(cursor)?;
    let plugin = path
        .ancestors()
        .find(|it| it.ends_with("data"))?
        .parent()?
        .file_name()
        .unwrap_or_default()
        .display()
        .to_string();
    let merges = holder.statement(last)?.spec.repeat == Repeat::Merges;
    // A line that is deleted from the copy of a planet stays in force.
    let verb = if kind == Kind::Planet {
        "Restate"
    } else {
        "Override"
    };
    let offers = [
        (
            format!("{verb} the {kind} \"{name}\" in my plugin ({plugin})"),
            overriding_copy(index, kind, name),
        ),
        (
            format!("Add to the {kind} \"{name}\" in my plugin ({plugin})"),
            heading(kind, name).filter(|_| merges),
        ),
    ];
    Some(offers.into_iter().filter_map(move |(title, roots)| {
        let empty = Tree::parse("");
        let edits = vec![append_roots(
            index.file(&path).map_or(&empty, |it| it.tree()),
            &roots?,
        )];
        Some(Action {
            title,
            kind: ActionKind::Override,
            fault: None,
            path: Arc::clone(&path),
            edits,
        })
    }))
}

/// The cursor's own file if that may be changed, or else one of a plugin that is being worked on.
fn place_for_overrides(cursor: Cursor<'_>) -> Option<Arc<Path>> {
    let snapshot = cursor.snapshot;
    if is_editable(snapshot, cursor.file) {
        return Some(Arc::clone(cursor.file.path()));
    }
    let is_worked_on = |plugin: &&Path| {
        snapshot
            .files
            .iter()
            .any(|it| it.buffer_version.is_some() && it.path.starts_with(plugin))
    };
    let plugin = snapshot
        .own_plugins()
        .into_iter()
        .max_by_key(is_worked_on)?;
    Some(plugin.join(OVERRIDES).into())
}
