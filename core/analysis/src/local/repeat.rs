//! A key that is given twice in one block.

use rustc_hash::FxHashMap;
use skywright_schema::tables::{ActionKey, NpcKey, ParagraphKey};
use skywright_schema::{Repeat, Statement};
use skywright_syntax::NodeId;

use super::stray;
use crate::Code;
use crate::findings::Findings;

/// The line of each single-valued key in each block of the current root.
#[derive(Default)]
pub(super) struct Seen<'tree>(FxHashMap<(NodeId, usize, &'tree str), usize>);

impl<'tree> Seen<'tree> {
    pub(super) fn check(
        &mut self,
        line: &Statement<'tree>,
        path: &[Statement<'_>],
        findings: &mut Findings,
    ) {
        let Some(parent) = path.last() else {
            self.0.clear();
            // Clearing a table that has grown large would take time for each root.
            return self.0.shrink_to(256);
        };
        let item = match line.spec.repeat {
            _ if line.modifier.is_some() => return,
            Repeat::Replaces if !line.spec.words.is_empty() => "",
            Repeat::Replaces | Repeat::ReplacesItem => line.text(0).unwrap_or_default(),
            _ => return,
        };
        let Some(earlier) = self
            .0
            .insert((parent.node.id(), line.slot(), item), line.node.line() + 1)
        else {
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
