//! The reference of keys: a section for each table of the schema.

use std::ptr;

use skywright_schema::tables::{ManifestKey, RootKey};
use skywright_schema::{Argument, Body, Key, KeySpec, Modifier, Repeat, Table};

use super::anchor;
use super::references::table;

/// A table that many keys share is named after one of these, if it can be.
const FAMILIAR: [&[&str]; 5] = [
    &["mission"],
    &["outfit"],
    &["source"],
    &["on", "offer"],
    &["dialog"],
];

struct Section {
    table: &'static Table,
    /// The shortest way to it, as `explain` takes that.
    path: Vec<String>,
    /// The other keys that lead to it.
    aliases: Vec<String>,
}

impl Section {
    fn title(&self) -> String {
        match self.path.is_empty() {
            true => "At the left margin".to_owned(),
            false => self.path.join(" / "),
        }
    }
}

/// A table whose lines are all alike needs no section.
fn sole_entry(table: &'static Table) -> Option<&'static KeySpec> {
    match table.keys {
        [key] if key.words.is_empty() && key.children().is_none() => Some(key),
        _ => None,
    }
}

fn sections() -> Vec<Section> {
    let section = |table, path| Section {
        table,
        path,
        aliases: Vec::new(),
    };
    let mut sections = vec![
        section(RootKey::table(), Vec::new()),
        section(ManifestKey::table(), vec!["plugin.txt".to_owned()]),
    ];
    let mut next = 0;
    while let Some(parent) = sections.get(next) {
        let (mut keys, above) = (Vec::from_iter(parent.table.keys), parent.path.clone());
        keys.sort_by_key(|it| !FAMILIAR.contains(&it.words));
        for key in keys {
            let Some(table) = key.children().filter(|it| sole_entry(it).is_none()) else {
                continue;
            };
            let step = match key.words {
                [] => "any line".to_owned(),
                words => words.join(" "),
            };
            let path = [above.clone(), vec![step]].concat();
            match sections.iter_mut().find(|it| ptr::eq(it.table, table)) {
                Some(known) if known.path != path => known.aliases.push(path.join(" / ")),
                Some(_) => {}
                None => sections.push(section(table, path)),
            }
        }
        next += 1;
    }
    sections.sort_by(|a, b| a.path.cmp(&b.path));
    assert!(
        sections.is_sorted_by(|a, b| a.path < b.path),
        "two sections have one title"
    );
    sections
}

fn keywords(modifiers: &[Modifier]) -> String {
    Vec::from_iter(modifiers.iter().map(|it| format!("`{}`", it.keyword()))).join(" or ")
}

fn row(key: &KeySpec, sections: &[Section]) -> [String; 4] {
    let refusal = (!key.refused.is_empty()).then(|| format!("No {}.", keywords(key.refused)));
    let sentences = [key.help.to_owned()].into_iter().chain(key.notes());
    let help = Vec::from_iter(sentences.chain(refusal)).join(" ");
    let is_root = RootKey::table().keys.iter().any(|it| ptr::eq(it, key));
    let defines = matches!(key.argument(0), Some(Argument::Defines(_)));
    let again = match key.repeat {
        // The schema speaks only of what one object is given twice.
        Repeat::Replaces if is_root && !defines => "",
        Repeat::Replaces => "replaces",
        Repeat::ReplacesItem => "replaces that item",
        Repeat::Refused => "is refused",
        Repeat::Merges => "merges",
        Repeat::Appends | Repeat::Lists => "adds",
    };
    let below = key.children().map(|table| {
        let need = match key.body {
            Body::Required => " (needed)",
            Body::OrArguments => " (or arguments)",
            Body::Optional | Body::Opaque => "",
        };
        if let Some(entry) = sole_entry(table) {
            return format!("`{entry}`{need}: {}", entry.help);
        }
        let section = sections.iter().find(|it| ptr::eq(it.table, table));
        let title = section.unwrap().title();
        format!("[{title}](#{}){need}", anchor(&title))
    });
    [
        format!("`{key}`"),
        help,
        again.to_owned(),
        below.unwrap_or_default(),
    ]
}

pub(super) fn page() -> String {
    let sections = sections();
    let mut page =
        "# Keys\n\nPart of [The data format](../format.md), which explains the columns.\n"
            .to_owned();
    for section in &sections {
        page += &format!("\n## {}\n\n", section.title());
        let mut aliases = section.aliases.clone();
        aliases.sort();
        aliases.dedup();
        if !aliases.is_empty() {
            page += &format!("The same keys stand under: {}.\n\n", aliases.join("; "));
        }
        if !section.table.modifiers.is_empty() {
            page += &format!(
                "A key may go with {}.\n\n",
                keywords(section.table.modifiers)
            );
        }
        let rows = section.table.keys.iter().map(|it| row(it, &sections));
        page += &table(["Key", "Means", "A second one", "Under it"], rows);
    }
    page
}
