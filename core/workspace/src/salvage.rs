//! Keeping the views whole while a file is half written or broken.
//!
//! Diagnostics always describe a file as it is. The universe instead takes the definitions that a
//! damaged file has lost or garbled from the file's last undamaged version.

use std::collections::BTreeSet;

use skywright_analysis::SourceFile;
use skywright_syntax::{Fault, FaultKind, Node, Tree};
use skywright_universe::Definition;

/// Whether the game would misread more of `current` than of `last_good`.
pub(crate) fn is_garbled(current: &Tree, last_good: &Tree) -> bool {
    garbling_faults(current).count() > garbling_faults(last_good).count()
}

/// The sound definitions of a damaged file, and those of its last good version for the rest.
pub(crate) fn definitions<'a>(
    current: &'a SourceFile,
    last_good: &'a SourceFile,
) -> Vec<(&'a Tree, &'a Definition)> {
    let tree = current.tree();
    let root_at = |offset| tree.node_at(offset).map(|node| node.root().id());
    let cut = is_cut_short(tree, last_good.tree()).then_some(tree.text().len());
    let offsets = garbling_faults(tree)
        .map(|fault| fault.span.start())
        .chain(cut);
    let garbled: BTreeSet<_> = offsets.filter_map(root_at).collect();

    let identity = |definition: &'a Definition| (definition.kind, &*definition.name);
    let (sound, broken): (Vec<_>, Vec<_>) = current
        .definitions()
        .iter()
        .partition(|definition| !garbled.contains(&definition.node));
    let known: BTreeSet<_> = last_good.definitions().iter().map(identity).collect();
    let mut kept: BTreeSet<_> = sound.iter().copied().map(identity).collect();
    for definition in broken.into_iter().map(identity) {
        // One broken part sends the whole object back, if there is anything to go back to.
        if known.contains(&definition) {
            kept.remove(&definition)
        } else {
            kept.insert(definition)
        };
    }
    let from = |file: &'a SourceFile, is_kept: bool| {
        let wanted = file
            .definitions()
            .iter()
            .filter(|it| kept.contains(&identity(it)) == is_kept);
        wanted
            .map(|definition| (file.tree(), definition))
            .collect::<Vec<_>>()
    };
    [from(last_good, false), from(current, true)].concat()
}

/// Whether the text is empty, or stops in the middle of a definition that others used to follow.
/// Deleting the end of a file by hand stops between definitions, or within the last.
pub(crate) fn is_cut_short(current: &Tree, last_good: &Tree) -> bool {
    let Some(old_end) = last_root(last_good) else {
        return false;
    };
    let Some(end) = last_root(current) else {
        return current.text().is_empty();
    };
    let stump = &current.text()[end.span().start()..];
    let was_whole = |root: Node<'_>| {
        let text = &last_good.text()[root.subtree_span().range()];
        root.next_sibling().is_some() && text.len() > stump.len() && text.starts_with(stump)
    };
    let count = |tree: &Tree| {
        tree.roots()
            .filter(|root| root.text() == old_end.text())
            .count()
    };
    last_good.roots().any(was_whole) && count(current) < count(last_good)
}

fn last_root(tree: &Tree) -> Option<Node<'_>> {
    tree.node_at(tree.text().len()).map(Node::root)
}

fn garbling_faults(tree: &Tree) -> impl Iterator<Item = &Fault> {
    let is_harmless = |kind| {
        matches!(
            kind,
            FaultKind::SpacesAmongTabs | FaultKind::TabsAmongSpaces
        )
    };
    tree.faults()
        .iter()
        .filter(move |fault| !is_harmless(fault.kind))
}
