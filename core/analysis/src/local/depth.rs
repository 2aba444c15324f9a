//! Filters that are nested deeper than they are read.

use skywright_schema::Statement;
use skywright_schema::tables::FilterKey;
use skywright_universe::Filter;

use crate::Code;
use crate::findings::Findings;

pub(super) fn check(line: &Statement<'_>, path: &[Statement<'_>], findings: &mut Findings) {
    const DEEPEST: usize = Filter::DEEPEST;
    let is_test = |line: &&Statement<'_>| line.key::<FilterKey>().is_some();
    if path.len() > DEEPEST
        && is_test(&line)
        && path
            .iter()
            .rev()
            .take_while(is_test)
            .take(DEEPEST + 1)
            .count()
            == DEEPEST
    {
        let skipped = line.node.subtree_span();
        findings.condemn(Code::PastLimit, line.node.span(), skipped, || {
            format!(
                "this is past the limit of {DEEPEST} levels in a filter, so Skywright leaves it out"
            )
        });
    }
}
