//! Diagnostics, for people and for programs.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use serde::Serialize;
use skywright_analysis::{Diagnostic, Index, Severity};

/// A fault with an excerpt of its file. The colours are dropped on the way to a plain stream.
pub(super) fn text(fault: &Diagnostic, index: &Index) -> String {
    let level = match fault.severity() {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Hint => Level::HELP.with_name("hint"),
    };
    let title = level.primary_title(&fault.message).id(fault.code.name());
    let path = fault.path.display().to_string();
    let group: Group<'_> = match fault.span.zip(index.file(&fault.path)) {
        Some((span, file)) => {
            let (text, lines) = (file.tree().text(), file.tree().lines());
            let line = lines.content(text, fault.start.line);
            let [start, end] = [span.start(), span.end()]
                .map(|offset| offset.clamp(line.start, line.end) - line.start);
            let snippet = Snippet::source(&text[line])
                .line_start(fault.start.line + 1)
                .path(&path);
            title.element(snippet.annotation(AnnotationKind::Primary.span(start..end)))
        }
        None => title.element(Origin::path(&path)),
    };
    format!("{}\n\n", Renderer::styled().render(&[group]))
}

#[derive(Serialize)]
struct Record<'a> {
    code: &'a str,
    severity: String,
    message: &'a str,
    path: String,
    line: usize,
    column: usize,
    end_line: usize,
    end_column: usize,
}

pub(super) fn json(faults: &[Diagnostic]) -> serde_json::Result<String> {
    let records = faults.iter().map(|fault| Record {
        code: fault.code.name(),
        severity: fault.severity().to_string(),
        message: &fault.message,
        path: fault.path.display().to_string(),
        line: fault.start.line + 1,
        column: fault.start.column + 1,
        end_line: fault.end.line + 1,
        end_column: fault.end.column + 1,
    });
    Ok(serde_json::to_string_pretty(&records.collect::<Vec<_>>())? + "\n")
}
