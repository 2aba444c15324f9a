//! The rules that need one file alone. They run once for each version of it.

mod allow;
mod argument;
mod attribute;
mod choice;
mod condition;
mod conversation;
mod depth;
mod manifest;
mod mission;
mod name;
mod npc;
mod outdated;
pub(crate) mod placeholder;
mod prose;
mod repeat;
mod shape;
mod split;
mod stray;
mod syntax;
mod trap;

use skywright_schema::tables::{
    ActionKey, AssignmentKey, ConditionKey, ConversationKey, DeedKey, EventKey, ManifestKey,
    MissionKey, RootKey, StartKey,
};
use skywright_schema::{Line, Statement, Table};
use skywright_syntax::{Edit, Node, NodeId, Tree};

use crate::Mention;
use crate::findings::Findings;

pub(crate) struct LocalRules<'tree> {
    pub(crate) findings: Findings,
    repeats: repeat::Seen<'tree>,
    /// These are judged last, once it is known which of their lines the game reads.
    missions: Vec<Statement<'tree>>,
    /// The conversations that can end by accepting.
    accepting: Vec<NodeId>,
}

impl<'tree> LocalRules<'tree> {
    pub(crate) fn new(tree: &'tree Tree, roots: &'static Table) -> Self {
        let mut findings = Findings::default();
        allow::check(tree, &mut findings);
        syntax::check(tree, &mut findings);
        if roots.is::<ManifestKey>() {
            manifest::check(tree, &mut findings);
        }
        Self {
            findings,
            repeats: repeat::Seen::default(),
            missions: Vec::new(),
            accepting: Vec::new(),
        }
    }

    pub(crate) fn check(&mut self, line: Line<'tree>, path: &[Statement<'tree>]) {
        let findings = &mut self.findings;
        let line = match line {
            Line::Known(line) => line,
            Line::Unknown(node, table) => return stray::check_unknown(node, table, path, findings),
            Line::Ignored(node) => return stray::check_ignored(node, path, findings),
        };
        if is_assignment(&line) {
            return condition::check_assignment(&line, path, findings);
        }
        shape::check(&line, path, findings);
        depth::check(&line, path, findings);
        argument::check(&line, findings);
        name::check(&line, findings);
        outdated::check(&line, findings);
        self.repeats.check(&line, path, findings);
        if line.spec.opens::<ConditionKey>() {
            condition::check_set(&line, findings);
        } else if line.spec.opens::<ConversationKey>() {
            let accepts = conversation::check(&line, findings);
            self.accepting.extend(accepts.then(|| line.node.id()));
        } else if line.is(MissionKey::Npc) {
            npc::check_objectives(&line, findings);
        } else if line.is(RootKey::Mission) {
            self.missions.push(line);
        }
    }

    pub(crate) fn finish(mut self, mentions: &[Mention]) -> Findings {
        for mission in &self.missions {
            if !self.findings.has_garbled(mission.node.subtree_span()) {
                mission::check(mission, &self.accepting, &mut self.findings);
                placeholder::check(mission, mentions, &mut self.findings);
            }
        }
        self.findings
    }
}

/// Whether the game reads the line as a change to a condition, for want of any other meaning.
#[inline]
pub fn is_assignment(line: &Statement<'_>) -> bool {
    line.spec.words.is_empty()
        && (line.is(ActionKey::Assignment)
            || line.is(DeedKey::Assignment)
            || line.is(EventKey::Assignment)
            || line.is(StartKey::Assignment)
            || line.is(AssignmentKey::Assignment))
}

/// An edit that adds a line after `node`, indented by `indentation`.
pub(crate) fn add_line_after(node: Node<'_>, indentation: &str, text: &str) -> Edit {
    let tree = node.tree();
    let end = tree.lines().content(tree.text(), node.line()).end;
    let ending = tree.line_ending();
    Edit::insert(end, format!("{ending}{indentation}{text}"))
}
