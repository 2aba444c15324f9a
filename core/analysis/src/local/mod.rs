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

use skywright_schema::tables::{ConversationKey, ManifestKey, MissionKey, RootKey};
use skywright_schema::{Line, Statement, Table};
use skywright_script::Ending;
use skywright_syntax::{Edit, Node, Tree};

use crate::Mention;
use crate::condition_set::ConditionSet;
use crate::findings::Findings;

pub(crate) struct LocalRules<'tree> {
    pub(crate) findings: Findings,
    repeats: repeat::Seen<'tree>,
    /// These are judged last, once it is known which of their lines the game reads.
    missions: Vec<Statement<'tree>>,
    known: mission::Known<'tree>,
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
            known: mission::Known::default(),
        }
    }

    /// Judges a line that no table knows, or that the game never reads.
    pub(crate) fn check_stray(&mut self, line: Line<'tree>, path: &[Statement<'tree>]) {
        match line {
            Line::Unknown(node, table) => {
                stray::check_unknown(node, table, path, &mut self.findings)
            }
            Line::Ignored(node) => stray::check_ignored(node, path, &mut self.findings),
            Line::Known(_) => {}
        }
    }

    /// Judges any other. Of a conversation, it gives the ways in which that can end.
    pub(crate) fn check(
        &mut self,
        line: &Statement<'tree>,
        set: &mut Option<ConditionSet<'tree>>,
        path: &[Statement<'tree>],
    ) -> Option<Vec<Ending>> {
        let findings = &mut self.findings;
        if line.spec.is_assignment {
            condition::check_assignment(line, path, findings);
            return None;
        }
        shape::check(line, path, findings);
        depth::check(line, path, findings);
        argument::check(line, findings);
        name::check(line, findings);
        outdated::check(line, findings);
        self.repeats.check(line, path, findings);
        if let Some(set) = set.take() {
            condition::check_set(line, &set, findings);
            if line.key::<MissionKey>().is_some() {
                self.known.demands.push((line.node.id(), set.demands));
            }
        } else if line.spec.opens::<ConversationKey>() {
            let endings = conversation::check(line, findings);
            let accepts = endings.iter().any(|it| it.accepts());
            self.known.accepting.extend(accepts.then(|| line.node.id()));
            return Some(endings);
        } else if line.is(MissionKey::Npc) {
            npc::check_objectives(line, findings);
        } else if line.is(RootKey::Mission) {
            self.missions.push(*line);
        }
        None
    }

    pub(crate) fn finish(mut self, mentions: &[Mention]) -> Findings {
        for mission in &self.missions {
            if !self.findings.has_garbled(mission.node.subtree_span()) {
                mission::check(mission, &self.known, &mut self.findings);
                placeholder::check(mission, mentions, &mut self.findings);
            }
        }
        self.findings
    }
}

/// An edit that adds a line after `node`, indented by `indentation`.
pub(crate) fn add_line_after(node: Node<'_>, indentation: &str, text: &str) -> Edit {
    let tree = node.tree();
    let end = tree.lines().content(tree.text(), node.line()).end;
    let ending = tree.line_ending();
    Edit::insert(end, format!("{ending}{indentation}{text}"))
}
