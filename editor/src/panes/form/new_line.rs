//! The ways to begin a line, and the blanks that it starts with.

use skywright_assist::rank;
use skywright_authoring::written;
use skywright_schema::tables::{ConditionKey, ParagraphKey};
use skywright_schema::{Argument, KeySpec, Measure, Table};
use skywright_script::Ending;
use skywright_syntax::Tree;

use crate::panes::picker::picker_ui;

/// Lets the user pick one of a table's keys. Gives its line, with blanks to fill in.
pub(super) fn new_line_ui(button: &egui::Response, table: &'static Table) -> Option<String> {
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
            .is_some_and(|it| it.spec.is_assignment);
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
pub(super) fn blank(argument: Argument) -> String {
    match argument {
        Argument::Number(Measure { min, max, .. }) => 1_f64.clamp(min, max).to_string(),
        Argument::Word([first, ..]) => (*first).to_owned(),
        Argument::Flag => "true".to_owned(),
        _ => String::new(),
    }
}
