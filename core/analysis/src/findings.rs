//! Gathering the faults of one file.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use skywright_syntax::{Edit, Span, Token, quote};

use crate::{Code, Diagnostic, Fix, Location, Related, SourceFile};

/// The most faults of one kind that are listed for one file.
const MAX_FINDINGS: usize = 1000;

/// What is said of a fault.
#[derive(Clone, Debug)]
pub(crate) struct Report {
    message: String,
    related: Option<Related>,
    fix: Option<Fix>,
}

impl<T: Into<String>> From<T> for Report {
    fn from(message: T) -> Self {
        Self {
            message: message.into(),
            related: None,
            fix: None,
        }
    }
}

impl Report {
    pub(crate) fn related(
        self,
        message: &'static str,
        Location { file, span }: Location<'_>,
    ) -> Self {
        let related = Related {
            message,
            path: Arc::clone(file.path()),
            span,
        };
        Self {
            related: Some(related),
            ..self
        }
    }

    /// Adds edits that are sure to be right.
    pub(crate) fn fix(self, edits: impl IntoIterator<Item = Edit>) -> Self {
        self.with_edits(edits, true)
    }

    /// Adds edits that are likely to be right.
    pub(crate) fn guess(self, edits: impl IntoIterator<Item = Edit>) -> Self {
        self.with_edits(edits, false)
    }

    /// Offers `name`, if there is one, in the place of `token`.
    pub(crate) fn or_maybe(mut self, token: Token<'_>, name: Option<&str>) -> Self {
        let Some(name) = name else { return self };
        self.message = format!("{}; did you mean {}?", self.message, quoted(name));
        let is_quoted = token.span != token.text_span();
        let mended = quote(name, is_quoted.then_some('"'));
        self.guess(mended.map(|text| Edit::replace(token.span, text)))
    }

    fn with_edits(self, edits: impl IntoIterator<Item = Edit>, is_safe: bool) -> Self {
        let edits: Vec<_> = edits.into_iter().collect();
        Self {
            fix: (!edits.is_empty()).then_some(Fix { edits, is_safe }),
            ..self
        }
    }
}

/// The faults found so far in one file.
#[derive(Clone, Debug, Default)]
pub(crate) struct Findings {
    found: Vec<(Span, Code, Arc<Report>)>,
    counts: BTreeMap<Code, usize>,
    /// The start and end of each stretch that the game misreads.
    garbled: BTreeSet<(usize, usize)>,
    /// The stretches in which comments allow each code, in order and apart.
    allowed: BTreeMap<Code, Vec<Span>>,
}

impl Findings {
    /// Records a fault, unless it is allowed, follows from an earlier one, or the list is full.
    pub(crate) fn report<R: Into<Report>>(
        &mut self,
        code: Code,
        span: Span,
        report: impl FnOnce() -> R,
    ) {
        self.record(code, span, || Arc::new(report().into()));
    }

    /// Records a fault that makes the game misread all of `line`.
    pub(crate) fn condemn<R: Into<Report>>(
        &mut self,
        code: Code,
        span: Span,
        line: Span,
        report: impl FnOnce() -> R,
    ) {
        self.report(code, span, report);
        self.garble(line);
    }

    /// Keeps later rules quiet about text that the game does not read as it was meant.
    pub(crate) fn garble(&mut self, span: Span) {
        if !self.is_garbled(span) {
            self.garbled.insert((span.start(), span.end()));
        }
    }

    #[inline]
    pub(crate) fn is_garbled(&self, span: Span) -> bool {
        !self.garbled.is_empty() && self.garbled_until(span.start()) >= Some(span.start())
    }

    /// The end of the last such stretch that starts at or before `offset`.
    fn garbled_until(&self, offset: usize) -> Option<usize> {
        let stretch = self.garbled.range(..=(offset, usize::MAX)).next_back();
        stretch.map(|&(_, end)| end)
    }

    /// Whether the game misreads anything within `span`, so that the whole cannot be judged.
    pub(crate) fn has_garbled(&self, span: Span) -> bool {
        let within = (span.start(), 0)..=(span.end(), usize::MAX);
        self.is_garbled(span) || self.garbled.range(within).next().is_some()
    }

    /// Silences a code within `span`. Spans come in the order of their starts.
    pub(crate) fn allow(&mut self, code: Code, span: Span) {
        let spans = self.allowed.entry(code).or_default();
        if !spans.last().is_some_and(|last| last.contains(span)) {
            spans.push(span);
        }
    }

    /// All text that is faulted, misread or allowed a fault. None, if not all faults are listed.
    pub(crate) fn stretches(&self) -> Option<impl Iterator<Item = Span>> {
        let found = self.found.iter().map(|it| it.0);
        let garbled = self.garbled.iter().map(|&(start, end)| (start..end).into());
        let allowed = self.allowed.values().flatten().copied();
        self.counts
            .values()
            .all(|&it| it <= MAX_FINDINGS)
            .then(|| found.chain(garbled).chain(allowed))
    }

    /// Forgets the faults that start outside `scope`.
    pub(crate) fn confine(&mut self, scope: Span) {
        self.found.retain(|it| scope.touches(it.0.start()));
    }

    /// Findings that keep quiet about the same text, but hold no faults yet.
    pub(crate) fn blank(&self) -> Self {
        Self {
            garbled: self.garbled.clone(),
            allowed: self.allowed.clone(),
            ..Self::default()
        }
    }

    pub(crate) fn absorb(&mut self, other: &Self) {
        for (span, code, report) in &other.found {
            self.record(*code, *span, || Arc::clone(report));
        }
    }

    fn record(&mut self, code: Code, span: Span, report: impl FnOnce() -> Arc<Report>) {
        let allowed = self.allowed.get(&code).map_or(&[][..], Vec::as_slice);
        let before = &allowed[..allowed.partition_point(|it| it.start() <= span.start())];
        if self.is_garbled(span) || before.last().is_some_and(|it| it.touches(span.start())) {
            return;
        }
        let count = self.counts.entry(code).or_default();
        *count += 1;
        if *count <= MAX_FINDINGS {
            self.found.push((span, code, report()));
        } else if *count == MAX_FINDINGS + 1 {
            let name = code.name();
            let message =
                format!("only the first {MAX_FINDINGS} {name} faults in this file are listed");
            self.found
                .push((span, Code::TooManyFaults, Arc::new(message.into())));
        }
    }

    pub(crate) fn into_diagnostics(
        mut self,
        file: &SourceFile,
    ) -> impl Iterator<Item = Diagnostic> {
        self.found.sort_by_key(|&(span, code, _)| (span, code));
        self.found.into_iter().map(|(span, code, report)| {
            let Report {
                message,
                related,
                fix,
            } = Arc::unwrap_or_clone(report);
            Diagnostic {
                related,
                fix,
                ..Diagnostic::at(code, Location { file, span }, message)
            }
        })
    }
}

/// A user's text between quotes, cut short if it is long, with control characters made visible.
pub(crate) fn quoted(text: &str) -> String {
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

/// The first few of some names, quoted, such as `"a", "b", "c" and 2 more`.
pub(crate) fn listed<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    const SHOWN: usize = 3;
    let mut names = names.into_iter();
    let mut parts: Vec<_> = names.by_ref().take(SHOWN).map(quoted).collect();
    let last = match names.count() {
        0 => parts.pop().unwrap_or_default(),
        more => format!("{more} more"),
    };
    if parts.is_empty() {
        last
    } else {
        format!("{} and {last}", parts.join(", "))
    }
}
