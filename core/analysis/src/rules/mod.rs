//! The rules, a file each. Most need one file alone, and run once for each version of it.

mod conversation;
mod number;
mod reference;
mod root;
mod syntax;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use skywright_assets::ImageIndex;
use skywright_schema::Visit;
use skywright_schema::tables::ConversationKey;
use skywright_syntax::{Span, Tree};

use crate::{Code, Diagnostic, Index, SourceFile};

/// The most faults of one kind that are listed for one file.
const MAX_FINDINGS: usize = 1000;

/// Finds faults. Used again after a change, it does not repeat its slowest work.
#[derive(Debug, Default)]
pub struct Checker {
    advice: reference::Advice,
}

impl Checker {
    /// The faults of every checked file, in load order and then in the order of the text.
    ///
    /// Without `images`, names are not looked up at all: that is for when the game failed to load.
    pub fn check(&mut self, index: &Index, images: Option<&ImageIndex>) -> Vec<Diagnostic> {
        let earlier_advice = std::mem::take(&mut self.advice);
        let mut resolver =
            images.map(|images| reference::Resolver::new(index, images, earlier_advice));
        let mut diagnostics = Vec::new();
        for file in index.files() {
            let Some(mut findings) = file.findings.clone() else {
                continue;
            };
            if let Some(resolver) = &mut resolver {
                resolver.check(file, &mut findings);
            }
            diagnostics.extend(findings.into_diagnostics(file));
        }
        self.advice = resolver.map(|resolver| resolver.advice).unwrap_or_default();
        diagnostics
    }
}

pub(crate) fn check_text(tree: &Tree) -> Findings {
    let mut findings = Findings::default();
    syntax::check(tree, &mut findings);
    root::check(tree, &mut findings);
    findings
}

pub(crate) fn check_line(visit: &Visit<'_>, findings: &mut Findings) {
    number::check(&visit.statement, findings);
    if visit.opens::<ConversationKey>() {
        conversation::check(visit.statement.node, findings);
    }
}

/// The faults found so far in one file.
#[derive(Clone, Debug, Default)]
pub(crate) struct Findings {
    found: Vec<(Span, Code, String)>,
    counts: BTreeMap<&'static str, usize>,
    /// The start and end of each stretch that the game misreads, which do not overlap.
    garbled: BTreeSet<(usize, usize)>,
}

impl Findings {
    /// Records a fault, unless it follows from one already recorded or the list is full.
    fn report(&mut self, code: Code, span: Span, message: impl FnOnce() -> String) {
        let stretch = self
            .garbled
            .range(..=(span.start(), usize::MAX))
            .next_back();
        if stretch.is_some_and(|&(_, end)| span.start() <= end) {
            return;
        }
        let count = self.counts.entry(code.name()).or_default();
        *count += 1;
        if *count <= MAX_FINDINGS {
            self.found.push((span, code, message()));
        } else if *count == MAX_FINDINGS + 1 {
            let message = format!(
                "only the first {MAX_FINDINGS} {} faults in this file are listed",
                code.name()
            );
            self.found.push((span, Code::TooManyFaults, message));
        }
    }

    /// Keeps later rules quiet about text that the game does not read as it was meant.
    fn garble(&mut self, span: Span) {
        self.garbled.insert((span.start(), span.end()));
    }

    fn into_diagnostics(mut self, file: &SourceFile) -> impl Iterator<Item = Diagnostic> {
        self.found.sort_by_key(|&(span, ..)| span);
        self.found
            .into_iter()
            .map(|(span, code, message)| Diagnostic {
                code,
                message,
                path: Arc::clone(file.path()),
                span: Some(span),
                start: file.tree().position(span.start()),
                end: file.tree().position(span.end()),
            })
    }
}

/// A user's text between quotes, cut short if it is long, with control characters made visible.
fn quoted(text: &str) -> String {
    const LONGEST: usize = 80;
    let mut quoted = String::from('"');
    for (count, letter) in text.chars().enumerate() {
        match letter {
            _ if count == LONGEST => return quoted + "...\"",
            _ if letter.is_control() => quoted.extend(letter.escape_default()),
            _ => quoted.push(letter),
        }
    }
    quoted + "\""
}
