//! Mending faults unasked.

use skywright_analysis::{Diagnostic, Index};
use skywright_syntax::Span;

use crate::FileEdit;

/// For each file that has faults with a safe fix, those fixes and how many they are.
///
/// A fix that touches the text of an earlier one is left for a later round. `faults` are in the
/// order in which they are reported.
pub fn safe_fixes<'index>(
    index: &'index Index,
    faults: &[Diagnostic],
) -> Vec<(FileEdit<'index>, usize)> {
    let fix_file = |faults: &[Diagnostic]| {
        let file = index
            .file(&faults[0].path)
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
    };
    faults
        .chunk_by(|a, b| a.path == b.path)
        .filter_map(fix_file)
        .collect()
}
