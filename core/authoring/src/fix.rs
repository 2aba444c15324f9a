//! Mending faults unasked.

use skywright_analysis::{Diagnostic, Index};
use skywright_syntax::Span;

use crate::FileEdit;

/// The safe fixes of some faults in one file, and how many they are, if there are any.
///
/// A fix that touches the text of an earlier one is left for a later round.
pub fn safe_fixes<'index>(
    index: &'index Index,
    faults: &[Diagnostic],
) -> Option<(FileEdit<'index>, usize)> {
    let file = index
        .file(&faults.first()?.path)
        .filter(|it| it.tree().is_utf8())?;
    let fixes = faults
        .iter()
        .filter_map(|it| it.fix.as_ref())
        .filter(|it| it.is_safe);
    let mut fixes: Vec<_> = fixes
        .filter_map(|fix| Some((fix.edits.iter().map(|it| it.span).reduce(Span::cover)?, fix)))
        .collect();
    fixes.sort_by_key(|&(span, _)| span);
    fixes.dedup_by(|(later, _), (earlier, _)| later.start() <= earlier.end());
    let edits = fixes
        .iter()
        .flat_map(|(_, fix)| fix.edits.clone())
        .collect();
    (!fixes.is_empty()).then_some((FileEdit { file, edits }, fixes.len()))
}
