//! Faults.

use std::collections::BTreeMap;

use skywright_analysis::{self as analysis, Code, Severity};
use tower_lsp::lsp_types::*;

use crate::pages;
use crate::view::View;

/// Converts faults that are all of one file. Those of the whole file stand at its start.
pub(crate) fn diagnostics(view: &View, faults: &[analysis::Diagnostic]) -> Vec<Diagnostic> {
    let index = &view.snapshot.index;
    let lines = faults
        .first()
        .and_then(|it| index.file(&it.path))
        .map(|it| view.lines(it));
    let mut other_files = BTreeMap::new();
    let mut related = |related: &analysis::Related| {
        let number = index.number_of(&related.path)?;
        let file = &index.files()[number];
        let (uri, lines) = other_files
            .entry(number)
            .or_insert_with(|| (view.uri(file), view.lines(file)));
        Some(vec![DiagnosticRelatedInformation {
            location: Location::new(uri.clone()?, lines.range(related.span)),
            message: related.message.to_owned(),
        }])
    };
    let convert = |fault: &analysis::Diagnostic| Diagnostic {
        range: lines
            .as_ref()
            .zip(fault.span)
            .map_or(Range::default(), |(lines, span)| lines.range(span)),
        severity: Some(match fault.severity {
            Severity::Error => DiagnosticSeverity::ERROR,
            Severity::Warning => DiagnosticSeverity::WARNING,
            Severity::Hint => DiagnosticSeverity::HINT,
        }),
        code: Some(NumberOrString::String(fault.code.name().to_owned())),
        code_description: pages::explanation(fault.code).map(|href| CodeDescription { href }),
        source: Some("skywright".to_owned()),
        message: fault.message.clone(),
        related_information: fault.related.as_ref().and_then(&mut related),
        tags: match fault.code {
            Code::Deprecated => Some(vec![DiagnosticTag::DEPRECATED]),
            Code::UnusedLabel | Code::UnusedDefinition => Some(vec![DiagnosticTag::UNNECESSARY]),
            _ => None,
        },
        data: None,
    };
    faults.iter().map(convert).collect()
}
