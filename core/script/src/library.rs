//! Compiled scripts, known by their ids.

use std::hash::BuildHasher;
use std::ops::Index;

use rustc_hash::{FxBuildHasher, FxHashMap};
use skywright_syntax::Node;

use crate::{Host, Machine, Script, Stop};

/// What a node is to be read as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Form {
    /// The tests under it, such as under `to offer`.
    Set,
    /// One line of a set, with those under it.
    Clause,
    /// What the lines under a trigger do, such as under `on complete`.
    Trigger,
    /// One line that changes a condition.
    Assignment,
    /// The conversation under it.
    Conversation,
}

/// Names a script in the [`Library`] that gave it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ScriptId(usize);

/// The scripts that have been loaded. It only grows, so a paused machine outlives any edit.
#[derive(Debug, Default)]
pub struct Library {
    scripts: Vec<Script>,
    /// By form, first line, and the length and hash of the text.
    ids: FxHashMap<(Form, usize, usize, u64), ScriptId>,
}

impl Library {
    /// Compiles a node, unless the same text at the same line has been compiled before.
    pub fn load(&mut self, form: Form, node: Node<'_>) -> ScriptId {
        let text = &node.tree().text()[node.subtree_span().range()];
        let key = (form, node.line(), text.len(), FxBuildHasher.hash_one(text));
        *self.ids.entry(key).or_insert_with(|| {
            self.scripts.push(crate::compiler::compile(form, node));
            ScriptId(self.scripts.len() - 1)
        })
    }

    /// Runs a script that asks nothing of the player, and gives its value.
    pub fn execute(&self, id: ScriptId, host: &mut impl Host) -> i64 {
        match Machine::new(id).run(self, host) {
            Stop::Value(value) => value,
            _ => 0,
        }
    }

    /// Loads a node and runs it.
    pub fn evaluate(&mut self, form: Form, node: Node<'_>, host: &mut impl Host) -> i64 {
        let id = self.load(form, node);
        self.execute(id, host)
    }
}

impl Index<ScriptId> for Library {
    type Output = Script;

    fn index(&self, id: ScriptId) -> &Script {
        &self.scripts[id.0]
    }
}
