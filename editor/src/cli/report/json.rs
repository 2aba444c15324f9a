use serde::Serialize;
use skywright_analysis::{Diagnostic, Index};
use skywright_syntax::Position;

use super::positions;

#[derive(Serialize)]
struct Record<'a> {
    code: &'a str,
    severity: String,
    message: &'a str,
    path: String,
    #[serde(flatten)]
    range: Range,
    #[serde(skip_serializing_if = "Option::is_none")]
    related: Option<Related<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fix: Option<Fix<'a>>,
}

#[derive(Serialize)]
struct Range {
    line: usize,
    column: usize,
    end_line: usize,
    end_column: usize,
}

#[derive(Serialize)]
struct Related<'a> {
    message: &'a str,
    path: String,
    #[serde(flatten)]
    range: Range,
}

#[derive(Serialize)]
struct Fix<'a> {
    safe: bool,
    edits: Vec<Edit<'a>>,
}

#[derive(Serialize)]
struct Edit<'a> {
    #[serde(flatten)]
    range: Range,
    text: &'a str,
}

impl From<[Position; 2]> for Range {
    fn from([start, end]: [Position; 2]) -> Self {
        Self {
            line: start.line + 1,
            column: start.column + 1,
            end_line: end.line + 1,
            end_column: end.column + 1,
        }
    }
}

pub(in crate::cli) fn json(faults: &[&Diagnostic], index: &Index) -> serde_json::Result<String> {
    let records = faults.iter().map(|fault| Record {
        code: fault.code.name(),
        severity: fault.severity.to_string(),
        message: &fault.message,
        path: fault.path.display().to_string(),
        range: [fault.start, fault.end].into(),
        related: fault.related.as_ref().map(|it| Related {
            message: it.message,
            path: it.path.display().to_string(),
            range: positions(index, &it.path, it.span).into(),
        }),
        fix: fault.fix.as_ref().map(|fix| Fix {
            safe: fix.is_safe,
            edits: fix
                .edits
                .iter()
                .map(|it| Edit {
                    range: positions(index, &fault.path, it.span).into(),
                    text: &it.text,
                })
                .collect(),
        }),
    });
    Ok(serde_json::to_string_pretty(&records.collect::<Vec<_>>())? + "\n")
}
