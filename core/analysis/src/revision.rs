//! What holds of a file from one version to the next.

use std::collections::BTreeSet;
use std::iter::successors;
use std::path::Path;

use skywright_syntax::{Edit, Node, NodeId, Span, Splice, Tree};

use crate::findings::Findings;
use crate::{Code, Diagnostic, Fix, Location, Related, SourceFile};

/// Finds the roots of a new tree that need not be read again.
pub(crate) struct Precedent<'old> {
    pub(crate) file: &'old SourceFile,
    back: Splice,
    /// The first of its roots that has not been passed yet.
    next: Option<Node<'old>>,
    /// What is said of a root may name its lines, so only those without a remark are taken over.
    remarked: BTreeSet<NodeId>,
}

impl<'old> Precedent<'old> {
    pub(crate) fn new(file: &'old SourceFile, tree: &Tree) -> Option<Self> {
        let mut remarked = BTreeSet::new();
        if let Some(findings) = &file.findings {
            remarked.extend(
                findings
                    .stretches()?
                    .flat_map(|it| roots_across(file.tree(), it))
                    .map(Node::id),
            );
        }
        Some(Self {
            file,
            back: Splice::between(tree.text(), file.tree().text()),
            remarked,
            next: file.tree().roots().next(),
        })
    }

    /// The earlier root that reads the same, and of which nothing was or can now be said. Roots are
    /// asked for in order.
    pub(crate) fn of(&mut self, root: Node<'_>, findings: Option<&Findings>) -> Option<Node<'old>> {
        let span = self.back.follow(root.subtree_span())?;
        self.next = successors(self.next, |it| it.next_sibling())
            .find(|it| it.span().start() >= span.start());
        let old = self.next.filter(|it| it.subtree_span() == span)?;
        let is_garbled = findings.is_some_and(|it| it.has_garbled(root.subtree_span()));
        (!is_garbled && !self.remarked.contains(&old.id())).then_some(old)
    }
}

/// The roots that a stretch of text may belong to.
fn roots_across(tree: &Tree, span: Span) -> impl Iterator<Item = Node<'_>> {
    let first = tree
        .node_at(span.start())
        .map(Node::root)
        .or_else(|| tree.roots().next());
    successors(first, |it| it.next_sibling()).take_while(move |it| it.span().start() <= span.end())
}

/// One change to one file.
#[derive(Clone, Copy, Debug)]
pub struct Revision<'a> {
    pub(crate) file: &'a SourceFile,
    splice: Splice,
    /// The roots that are checked at once.
    pub(crate) scope: Span,
}

impl<'a> Revision<'a> {
    /// The change from `before` to `after`.
    pub fn new(before: &SourceFile, after: &'a SourceFile) -> Self {
        /// A file of up to so many bytes is quickly checked as a whole.
        const SMALL: usize = 8192;
        let tree = after.tree();
        let splice = Splice::between(before.tree().text(), tree.text());
        // A line that loses its indentation changes the root above it too.
        let reach = Span::from(splice.new.start().saturating_sub(1)..splice.new.end());
        let scope = match tree.text().len() {
            length @ ..=SMALL => (0..length).into(),
            _ => roots_across(tree, reach)
                .map(Node::subtree_span)
                .fold(splice.new, Span::cover),
        };
        Self {
            file: after,
            splice,
            scope,
        }
    }

    /// Whether a fault from before the change has a place in the changed file.
    pub fn bears_on(&self, fault: &Diagnostic) -> bool {
        self.is_in(&fault.path) || (fault.related.iter()).any(|it| self.is_in(&it.path))
    }

    fn is_in(&self, path: &Path) -> bool {
        // Comparing paths by their parts takes many times as long.
        path.as_os_str() == self.file.path().as_os_str()
    }

    /// A fault from before the change, with its places brought up to date. None, if it is in the
    /// part that is checked again.
    pub fn carry(&self, mut fault: Diagnostic) -> Option<Diagnostic> {
        fault.related = fault.related.and_then(|it| match self.is_in(&it.path) {
            true => Some(Related {
                span: self.splice.follow(it.span)?,
                ..it
            }),
            false => Some(it),
        });
        let Some(span) = fault.span.filter(|_| self.is_in(&fault.path)) else {
            return Some(fault);
        };
        let span = self.splice.follow(span)?;
        if self.scope.touches(span.start()) && fault.code != Code::CircularWait {
            return None;
        }
        let follow = |edit: Edit| {
            Some(Edit {
                span: self.splice.follow(edit.span)?,
                ..edit
            })
        };
        let fix = fault.fix.and_then(|fix| {
            Some(Fix {
                edits: fix.edits.into_iter().map(follow).collect::<Option<_>>()?,
                ..fix
            })
        });
        Some(Diagnostic {
            severity: fault.severity,
            related: fault.related,
            fix,
            ..Diagnostic::at(
                fault.code,
                Location {
                    file: self.file,
                    span,
                },
                fault.message,
            )
        })
    }
}
