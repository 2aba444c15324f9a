//! `skywright explain`

use std::fmt::Write;

use anyhow::Context as _;
use clap::Args;
use skywright_analysis::{Code, did_you_mean};
use skywright_schema::tables::{ManifestKey, RootKey};
use skywright_schema::{Key, KeySpec, Table, attribute};

use super::{Status, print};

#[derive(Args)]
#[command(after_help = super::examples(&[
    "explain one-way-link",
    "explain mission/npc",
    r#"explain "outfit space""#,
]))]
pub(super) struct Arguments {
    /// A code, an attribute, or keys joined by "/". Without it, every code is listed
    #[arg(value_name = "CODE")]
    topic: Option<String>,
}

pub(super) fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let page = match arguments.topic.as_deref() {
        None => Code::ALL
            .iter()
            .map(|it| {
                format!(
                    "{:24} {:8} {}\n",
                    it.name(),
                    it.severity().to_string(),
                    it.summary()
                )
            })
            .collect(),
        Some(topic) => code_page(topic)
            .or_else(|| key_page(topic))
            .or_else(|| attribute_page(topic))
            .with_context(|| {
                let roots = RootKey::table().keys.iter().map(|key| key.words[0]);
                let known = Code::ALL
                    .iter()
                    .map(|it| it.name())
                    .chain(roots)
                    .chain(attribute::all().map(|it| it.0));
                format!(
                    "there is no code, key or attribute \"{topic}\"{}",
                    did_you_mean(topic, known)
                )
            })?,
    };
    print(&page)?;
    Ok(Status::Fine)
}

fn code_page(name: &str) -> Option<String> {
    let code = Code::named(name)?;
    Some(format!(
        "{name} ({}): {}\n\n{}\n",
        code.severity(),
        code.summary(),
        code.explanation()
    ))
}

fn attribute_page(name: &str) -> Option<String> {
    attribute::find(name).map(|it| format!("\"{name}\" <{}>\n    {}\n", it.unit, it.help))
}

/// Each form of the last key of a path, and the keys under it.
fn key_page(path: &str) -> Option<String> {
    if path == "plugin.txt" {
        return Some(
            ManifestKey::table()
                .keys
                .iter()
                .map(|key| entry(key, ""))
                .collect(),
        );
    }
    let (start, path) = path
        .strip_prefix("plugin.txt/")
        .map_or((RootKey::table(), path), |rest| {
            (ManifestKey::table(), rest)
        });
    let (mut tables, mut forms): (Vec<&Table>, Vec<&KeySpec>) = (vec![start], Vec::new());
    for step in path.split('/') {
        let is_named =
            |key: &&KeySpec| key.words.join(" ") == step || key.words.first() == Some(&step);
        forms = tables
            .iter()
            .flat_map(|table| table.keys)
            .filter(is_named)
            .collect();
        tables = forms.iter().filter_map(|key| key.children()).collect();
        tables.dedup_by(|a, b| std::ptr::eq(*a, *b));
    }
    let below = tables
        .iter()
        .flat_map(|table| table.keys)
        .map(|key| entry(key, "    "));
    (!forms.is_empty()).then(|| {
        forms
            .iter()
            .map(|key| entry(key, ""))
            .chain(below)
            .collect()
    })
}

fn entry(key: &KeySpec, margin: &str) -> String {
    let mut text = format!("{margin}{key}\n{margin}    {}", key.help);
    for note in key.notes() {
        let _ = write!(text, " {note}");
    }
    text + "\n"
}
