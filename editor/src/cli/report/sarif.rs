use std::collections::BTreeSet;
use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};
use skywright_analysis::{Code, Diagnostic, Index, Severity};
use skywright_syntax::Position;

use super::{positions, repository_path};

pub(in crate::cli) fn sarif(faults: &[&Diagnostic], index: &Index) -> serde_json::Result<String> {
    let codes: BTreeSet<_> = faults.iter().map(|fault| fault.code).collect();
    let log = json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": {
                "name": "Skywright",
                "version": env!("CARGO_PKG_VERSION"),
                "rules": codes.into_iter().map(rule).collect::<Value>(),
            }},
            "columnKind": "unicodeCodePoints",
            "results": faults.iter().map(|fault| result(fault, index)).collect::<Value>(),
        }],
    });
    Ok(serde_json::to_string_pretty(&log)? + "\n")
}

fn rule(code: Code) -> Value {
    json!({
        "id": code.name(),
        "shortDescription": { "text": code.summary() },
        "help": { "text": code.explanation(), "markdown": code.explanation() },
        "defaultConfiguration": { "level": level(code.severity()) },
    })
}

fn result(fault: &Diagnostic, index: &Index) -> Value {
    let mut result = json!({
        "ruleId": fault.code.name(),
        "level": level(fault.severity),
        "message": message(&fault.message),
        "locations": [{ "physicalLocation": location(&fault.path, [fault.start, fault.end]) }],
    });
    if let Some(related) = &fault.related {
        let place = location(&related.path, positions(index, &related.path, related.span));
        result["relatedLocations"] =
            json!([{ "physicalLocation": place, "message": message(related.message) }]);
    }
    if let Some(fix) = &fault.fix {
        let replacements = fix.edits.iter().map(|edit| {
            json!({ "deletedRegion": region(positions(index, &fault.path, edit.span)), "insertedContent": { "text": edit.text } })
        });
        let change = json!({ "artifactLocation": artifact(&fault.path), "replacements": replacements.collect::<Value>() });
        result["fixes"] = json!([{ "artifactChanges": [change] }]);
    }
    result
}

fn level(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Hint => "note",
    }
}

/// In a message, square brackets make a link and braces a placeholder, unless they are escaped.
fn message(text: &str) -> Value {
    let escapes = [
        ("\\", "\\\\"),
        ("[", "\\["),
        ("]", "\\]"),
        ("{", "{{"),
        ("}", "}}"),
    ];
    json!({ "text": escapes.iter().fold(text.to_owned(), |text, (from, to)| text.replace(from, to)) })
}

fn location(path: &Path, range: [Position; 2]) -> Value {
    json!({ "artifactLocation": artifact(path), "region": region(range) })
}

fn artifact(path: &Path) -> Value {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');
    let parts = repository_path(path);
    let scheme = if parts.first().is_some_and(String::is_empty) {
        "file://"
    } else {
        ""
    };
    let parts: Vec<_> = parts
        .iter()
        .map(|part| utf8_percent_encode(part, ESCAPED).to_string())
        .collect();
    json!({ "uri": format!("{scheme}{}", parts.join("/")) })
}

fn region([start, end]: [Position; 2]) -> Value {
    json!({ "startLine": start.line + 1, "startColumn": start.column + 1, "endLine": end.line + 1, "endColumn": end.column + 1 })
}
