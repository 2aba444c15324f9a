//! `plugin.txt`

use skywright_schema::tables::{DependencyKey, ManifestKey};
use skywright_schema::{Key, Statement};
use skywright_syntax::{Span, Tree};

use crate::Code;
use crate::findings::{Findings, quoted};

pub(super) fn check(tree: &Tree, findings: &mut Findings) {
    let roots = || ManifestKey::table().read(tree.roots());
    if !roots().any(|line| line.is(ManifestKey::Name)) {
        let start = tree
            .roots()
            .next()
            .map_or(Span::default(), |it| it.first().span);
        findings.report(
            Code::IncompleteDefinition,
            start,
            || "plugin.txt lacks the plugin's name; add a `name` line",
        );
    }
    let lists = roots()
        .filter(|it| it.is(ManifestKey::Dependencies))
        .flat_map(|it| it.children());
    let mut earlier = rustc_hash::FxHashMap::default();
    for list in lists.filter(|list: &Statement<'_>| !list.is(DependencyKey::GameVersion)) {
        for name in list.items() {
            let first = *earlier.entry(name.text).or_insert(list.spec.words);
            if first != list.spec.words {
                findings.report(Code::PluginClash, name.span, || {
                    format!(
                        "{} is also listed under `{}`; keep it in one list",
                        quoted(name.text),
                        first[0]
                    )
                });
            }
        }
    }
}
