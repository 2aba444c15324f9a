//! Numbers that no figure can be, in each place that the schema has for one.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use skywright_analysis::{Checker, Index, Scrutiny, SourceFile};
use skywright_schema::tables::RootKey;
use skywright_schema::{Argument, Body, Key, KeySpec, Table};
use skywright_syntax::{Tree, quote};

/// Adds a text for each number of each key, which ends in that key's line and has `@` for the number.
fn gather(
    table: &'static Table,
    above: &str,
    seen: &mut BTreeSet<*const Table>,
    texts: &mut Vec<String>,
) {
    if !seen.insert(table) {
        return;
    }
    let margin = "\t".repeat(above.lines().count());
    let line = |spec: &KeySpec, count: usize, marked: Option<usize>| {
        let values = (0..count).map(|it| match spec.argument(it) {
            _ if marked == Some(it) => "@",
            Some(Argument::Number(_) | Argument::Flag) => "1",
            Some(Argument::Word(words)) => words[0],
            _ => "a",
        });
        let tokens = spec
            .words
            .iter()
            .copied()
            .chain(values)
            .filter_map(|it| quote(it, None));
        format!("{above}{margin}{}\n", Vec::from_iter(tokens).join(" "))
    };
    for spec in table.keys.iter().filter(|it| it.body != Body::Opaque) {
        let count = spec.required.len() + spec.optional.len();
        let numbers =
            (0..count).filter(|&it| matches!(spec.argument(it), Some(Argument::Number(_))));
        let block = if spec.body == Body::Required {
            format!("{margin}\ta\n")
        } else {
            String::new()
        };
        texts.extend(numbers.map(|it| line(spec, count, Some(it)) + &block));
        if let Some(below) = spec.children() {
            gather(below, &line(spec, spec.required.len(), None), seen, texts);
        }
    }
}

#[test]
fn a_negative_time_length_or_load_is_out_of_range() {
    let text = "outfit A\n\tweapon\n\t\treload -1\n\t\t\"blast radius\" -2\n\t\tvelocity -3\n\
        mission B\n\tinvisible\n\tcargo Food -4\n";
    let file = SourceFile::new(
        Path::new("a.txt").into(),
        Tree::parse(text),
        Scrutiny::Checked,
    );
    let faults = Checker::check_alone(&Index::new(vec![Arc::new(file)]));
    let found = Vec::from_iter(faults.iter().map(|it| (it.code.name(), it.start.line)));
    assert_eq!(found, [2, 3, 7].map(|line| ("out-of-range", line)));
}

#[test]
fn nan_infinity_and_the_huge_are_faults_everywhere() {
    let mut texts =
        Vec::from(["mission a\n\tto offer\n\t\ta < @\n", "event a\n\ta += @\n"].map(str::to_owned));
    gather(RootKey::table(), "", &mut BTreeSet::new(), &mut texts);
    assert!(texts.len() > 300, "{}", texts.len());
    let is_faulted = |text: &str, number| {
        let (place, tree) = (
            text.find('@').unwrap(),
            Tree::parse(text.replace('@', number)),
        );
        let file = SourceFile::new(Path::new("a.txt").into(), tree, Scrutiny::Checked);
        let faults = Checker::check_alone(&Index::new(vec![Arc::new(file)]));
        faults
            .iter()
            .any(|it| it.span.is_some_and(|it| it.touches(place)))
    };
    texts.retain(|text| {
        !["0e999", "1e999", "-1e999", "1e30", "-1e300"]
            .iter()
            .all(|it| is_faulted(text, it))
    });
    assert!(texts.is_empty(), "{}", texts.join("\n"));
}
