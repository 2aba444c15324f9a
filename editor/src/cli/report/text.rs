use std::path::Path;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use skywright_analysis::{Diagnostic, Index, Severity};
use skywright_syntax::Span;

/// In bytes. A longer line would be laid out, and printed, again for each of its faults.
const LONGEST_EXCERPT: usize = 4000;

/// A fault with an excerpt of its file. The colours are dropped on the way to a plain stream.
pub(in crate::cli) fn text(fault: &Diagnostic, index: &Index) -> String {
    let level = match fault.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Hint => Level::HELP.with_name("hint"),
    };
    let mut group = Group::with_title(level.primary_title(&fault.message).id(fault.code.name()));
    group = match fault
        .span
        .and_then(|span| excerpt(index, &fault.path, span, None))
    {
        Some(snippet) => group.element(snippet),
        None => group.element(origin(fault, index)),
    };
    let related = fault.related.as_ref();
    group =
        group.elements(related.and_then(|it| excerpt(index, &it.path, it.span, Some(it.message))));
    if fault.fix.as_ref().is_some_and(|fix| fix.is_safe) {
        group = group.element(Level::NOTE.message("`check --fix` mends this"));
    }
    format!("{}\n\n", Renderer::styled().render(&[group]))
}

fn origin(fault: &Diagnostic, index: &Index) -> Origin<'static> {
    let origin = Origin::path(fault.path.display().to_string());
    match fault.span.zip(index.file(&fault.path)) {
        Some((span, file)) => {
            let start = file.tree().position(span.start());
            origin.line(start.line + 1).char_column(start.column + 1)
        }
        None => origin,
    }
}

/// The line on which `span` starts. One with a label is not the place of the fault itself.
fn excerpt<'a>(
    index: &'a Index,
    path: &Path,
    span: Span,
    label: Option<&'a str>,
) -> Option<Snippet<'a, Annotation<'a>>> {
    let tree = index.file(path)?.tree();
    let number = tree.lines().line_at(span.start());
    let line = tree.lines().content(tree.text(), number);
    if line.len() > LONGEST_EXCERPT {
        return None;
    }
    let [start, end] =
        [span.start(), span.end()].map(|offset| offset.clamp(line.start, line.end) - line.start);
    let kind = if label.is_some() {
        AnnotationKind::Context
    } else {
        AnnotationKind::Primary
    };
    let snippet = Snippet::source(&tree.text()[line])
        .line_start(number + 1)
        .path(path.display().to_string());
    Some(snippet.annotation(kind.span(start..end).label(label)))
}
