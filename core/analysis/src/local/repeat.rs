//! A key that is given twice in one block.

use rustc_hash::FxHashMap;
use skywright_schema::tables::{ActionKey, NpcKey, ParagraphKey};
use skywright_schema::{Repeat, Statement};
use skywright_syntax::{Node, NodeId};

use super::stray;
use crate::Code;
use crate::findings::Findings;

/// The last line of each single-valued key in each block of the current root.
#[derive(Default)]
pub(super) struct Seen<'tree> {
    /// By depth and then by slot. A line from before the current block is one of another's.
    keys: Vec<Vec<Option<Node<'tree>>>>,
    /// For keys that have one value for each item.
    items: FxHashMap<(NodeId, usize, &'tree str), Node<'tree>>,
}

impl<'tree> Seen<'tree> {
    /// Notes a line, and gives the earlier one of its block whose place it takes.
    fn replace(&mut self, line: &Statement<'tree>, path: &[Statement<'_>]) -> Option<Node<'tree>> {
        let Some(parent) = path.last().map(|it| it.node.id()) else {
            self.items.clear();
            // Clearing a table that has grown large would take time for each root.
            self.items.shrink_to(256);
            return None;
        };
        match line.spec.repeat {
            _ if line.modifier.is_some() => None,
            Repeat::Replaces if !line.spec.words.is_empty() => {
                let last = grown(grown(&mut self.keys, path.len()), line.slot());
                last.replace(line.node).filter(|it| it.id() > parent)
            }
            Repeat::Replaces | Repeat::ReplacesItem => {
                let item = line.text(0).unwrap_or_default();
                self.items.insert((parent, line.slot(), item), line.node)
            }
            _ => None,
        }
    }

    pub(super) fn check(
        &mut self,
        line: &Statement<'tree>,
        path: &[Statement<'_>],
        findings: &mut Findings,
    ) {
        let Some(earlier) = self.replace(line, path).map(|it| it.line() + 1) else {
            return;
        };
        let is_conversation = [ActionKey::OwnConversation, ActionKey::Conversation]
            .iter()
            .any(|&it| line.is(it))
            || [NpcKey::OwnConversation, NpcKey::Conversation]
                .iter()
                .any(|&it| line.is(it));
        if line.key::<ParagraphKey>().is_some() {
            findings.report(Code::DroppedLine, line.key_span(), || {
                format!("the game ignores this: line {earlier} already says it; join the two")
            });
        } else if is_conversation {
            findings.report(Code::ConflictingKeys, line.key_span(), || {
                format!("the game discards the conversation on line {earlier} for this one; join the two")
            });
        } else {
            findings.report(Code::RepeatedKey, line.key_span(), || {
                format!(
                    "line {earlier} already gives {}, and this one wins; keep one",
                    stray::name(line)
                )
            });
        }
    }
}

/// The item at `index`, once the list is long enough to have one.
fn grown<T: Default>(list: &mut Vec<T>, index: usize) -> &mut T {
    if list.len() <= index {
        list.resize_with(index + 1, T::default);
    }
    &mut list[index]
}
