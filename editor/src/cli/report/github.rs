use skywright_analysis::{Diagnostic, Severity};

use super::repository_path;

/// A workflow command, which GitHub Actions shows as an annotation on the line.
pub(in crate::cli) fn github(fault: &Diagnostic) -> String {
    let command = match fault.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Hint => "notice",
    };
    let file = escape(&repository_path(&fault.path).join("/"))
        .replace(':', "%3A")
        .replace(',', "%2C");
    let (start, end) = (fault.start, fault.end);
    let place = match fault.span {
        None => String::new(),
        // Columns are allowed only within one line.
        Some(_) if start.line != end.line => {
            format!(",line={},endLine={}", start.line + 1, end.line + 1)
        }
        Some(_) => format!(
            ",line={},col={},endColumn={}",
            start.line + 1,
            start.column + 1,
            end.column + 1
        ),
    };
    format!(
        "::{command} file={file}{place},title={}::{}\n",
        fault.code.name(),
        escape(&fault.message)
    )
}

/// Keeps a user's text from starting a command of its own.
fn escape(text: &str) -> String {
    text.replace('%', "%25")
        .replace('\r', "%0D")
        .replace('\n', "%0A")
}
