//! What one file adds to the story. It is gathered once for each version of the file.

use std::hash::{BuildHasher, Hash};
use std::sync::{Arc, OnceLock};
use std::{iter, mem};

use rustc_hash::FxBuildHasher;
use skywright_schema::tables::{
    ActionKey, DeedKey, EventKey, MissionKey, NpcKey, RootKey, StartKey, TimerKey,
};
use skywright_schema::{Kind, Statement, Symbol};
use skywright_script::{Assignment, Ending, Goal, Operator, TermKind};
use skywright_syntax::{Node, NodeId, Shift};

use super::{Change, Gate, Moment};
use crate::mention::{NameKey, name_key};
use crate::source_file::among;

#[derive(Debug, Default)]
pub(crate) struct Chapter {
    pub(super) drafts: Vec<Draft>,
    /// The missions and events that it disables.
    pub(super) disabled: Vec<NameKey>,
    /// Of the first lines of its roots.
    headings: u64,
    /// Whether the root before was `overwrite`.
    overwrites: bool,
}

/// One root that defines a mission, an event, a start or a conversation.
#[derive(Debug)]
pub(super) struct Draft {
    pub(super) kind: Kind,
    pub(super) name: Arc<str>,
    pub(super) key: NameKey,
    pub(super) node: NodeId,
    pub(super) overwrites: bool,
    pub(super) gates: Vec<(Gate, Goal)>,
    pub(super) effects: Vec<Effect>,
    /// Whether it is an event that has a date.
    pub(super) is_dated: bool,
    /// Whether it is a mission that can be offered again.
    pub(super) repeats: bool,
    /// How the conversation that it is, or offers in its own words, can end.
    pub(super) endings: OnceLock<Vec<Ending>>,
    /// Of the lines that test and set things.
    plot: u64,
}

#[derive(Debug)]
pub(super) struct Effect {
    pub(super) moment: Moment,
    pub(super) line: NodeId,
    /// Whether it stands in a conversation, and so may be passed by.
    pub(super) is_spoken: bool,
    pub(super) act: Act,
    /// Of the condition, the event, the mission or the conversation that the act names.
    pub(super) key: NameKey,
}

#[derive(Clone, Debug)]
pub(super) enum Act {
    Assigns(Arc<str>, Change),
    Fires(Arc<str>),
    /// That mission, or else its own.
    Fails(Option<Arc<str>>),
    Shows(Arc<str>),
}

impl Chapter {
    pub(crate) fn note(&mut self, line: &Statement<'_>, path: &[Statement<'_>]) {
        let Some(root) = path.first() else {
            return self.note_root(line);
        };
        let Some(draft) = self
            .drafts
            .last_mut()
            .filter(|it| it.node == root.node.id())
        else {
            return;
        };
        if let Some(gate) = line.key().and_then(Gate::of) {
            draft.add_gate(gate, Goal::parse(line.node));
            for test in iter::once(line.node).chain(line.node.descendants()) {
                mix(&mut draft.plot, (test.text(), test.children().count()));
            }
        } else if let Some(act) = Act::of(line) {
            let moment = moment_of(line, path);
            mix(
                &mut draft.plot,
                (line.node.text(), mem::discriminant(&moment)),
            );
            let key = match &act {
                Act::Assigns(name, _) => name_key(Symbol::Condition, name),
                Act::Fires(name) => name_key(Symbol::Object(Kind::Event), name),
                Act::Fails(name) => name_key(
                    Symbol::Object(Kind::Mission),
                    name.as_ref().unwrap_or(&draft.name),
                ),
                Act::Shows(name) => name_key(Symbol::Object(Kind::Conversation), name),
            };
            draft.effects.push(Effect {
                key,
                moment,
                line: line.node.id(),
                is_spoken: line.key::<DeedKey>().is_some(),
                act,
            });
        }
        if line.is(EventKey::Date) {
            draft.is_dated = true;
            mix(&mut draft.plot, line.node.text());
        }
        draft.repeats |= line.is(MissionKey::Repeat) && line.number(0) != Some(1.0);
    }

    /// Keeps how a conversation can end, if it is a beat or the offer of one.
    pub(crate) fn note_endings(
        &mut self,
        line: &Statement<'_>,
        path: &[Statement<'_>],
        endings: Vec<Ending>,
    ) {
        let root = match path {
            [] => line,
            [root, trigger] if trigger.is(MissionKey::OnOffer) => root,
            _ => return,
        };
        if let Some(draft) = self
            .drafts
            .last_mut()
            .filter(|it| it.node == root.node.id())
        {
            draft.endings = endings.into();
        }
    }

    /// Copies what `other` holds of `old`, which reads the same as `root`.
    pub(crate) fn take_over(
        &mut self,
        root: &Statement<'_>,
        other: &Self,
        old: Node<'_>,
        shift: Shift,
    ) {
        self.note_root(root);
        let ([old], Some(draft)) = (
            among(&other.drafts, old.ids(), |it| it.node),
            self.drafts.last_mut(),
        ) else {
            return;
        };
        let shifted = |effect: &Effect| Effect {
            moment: match effect.moment {
                Moment::Underway(trigger) => Moment::Underway(shift.node(trigger)),
                fixed => fixed,
            },
            line: shift.node(effect.line),
            act: effect.act.clone(),
            ..*effect
        };
        draft.gates.extend(
            old.gates
                .iter()
                .map(|(gate, goal)| (*gate, goal.shifted(shift))),
        );
        draft.effects.extend(old.effects.iter().map(shifted));
        (draft.is_dated, draft.repeats, draft.plot) = (old.is_dated, old.repeats, old.plot);
        draft.endings.clone_from(&old.endings);
    }

    /// Changes with who tests and who sets what, but not with the prose or with where lines stand.
    pub(crate) fn plot(&self) -> u64 {
        self.drafts.iter().fold(self.headings, |hash, it| {
            FxBuildHasher.hash_one((hash, it.plot))
        })
    }

    /// Whether it holds anything.
    pub(crate) fn is_told(&self) -> bool {
        !(self.drafts.is_empty() && self.disabled.is_empty())
    }

    fn note_root(&mut self, line: &Statement<'_>) {
        mix(&mut self.headings, line.node.text());
        let overwrites = mem::replace(&mut self.overwrites, line.is(RootKey::Overwrite));
        let mut disable = |kind| {
            let names = line
                .items()
                .map(|it| name_key(Symbol::Object(kind), it.text));
            self.disabled.extend(names);
        };
        let kind = match line.key() {
            Some(RootKey::Mission) => Kind::Mission,
            Some(RootKey::Event) => Kind::Event,
            Some(RootKey::Start) => Kind::Start,
            Some(RootKey::Conversation) => Kind::Conversation,
            Some(RootKey::DisableMissions) => return disable(Kind::Mission),
            Some(RootKey::DisableEvents) => return disable(Kind::Event),
            _ => return,
        };
        let title = || line.children().find(|it| it.is(StartKey::Name))?.text(0);
        self.drafts
            .extend(line.text(0).or_else(title).map(|name| Draft {
                kind,
                name: name.into(),
                key: name_key(Symbol::Object(kind), name),
                node: line.node.id(),
                overwrites,
                gates: Vec::new(),
                effects: Vec::new(),
                is_dated: false,
                repeats: false,
                endings: OnceLock::new(),
                plot: 0,
            }));
    }
}

fn mix(hash: &mut u64, more: impl Hash) {
    *hash = FxBuildHasher.hash_one((*hash, more));
}

impl Draft {
    fn add_gate(&mut self, gate: Gate, goal: Goal) {
        match (self.gates.iter_mut().find(|it| it.0 == gate), goal) {
            (Some((_, Goal::All(earlier))), Goal::All(more)) => earlier.extend(more),
            // The game passes over a set with nothing in it.
            (_, Goal::All(parts)) if parts.is_empty() => {}
            (_, goal) => self.gates.push((gate, goal)),
        }
    }
}

impl Act {
    fn of(line: &Statement<'_>) -> Option<Self> {
        let name = || line.text(0).map(Arc::from);
        if line.spec.is_assignment {
            let assignment = Assignment::parse(line.node).ok()?;
            Some(Self::Assigns(
                assignment.name.text.into(),
                change_of(&assignment),
            ))
        } else if line.is(ActionKey::Event) || line.is(DeedKey::Event) {
            name().map(Self::Fires)
        } else if line.is(ActionKey::Fail) || line.is(DeedKey::Fail) {
            Some(Self::Fails(name()))
        } else if line.is(ActionKey::Conversation)
            || line.is(NpcKey::Conversation)
            || line.is(StartKey::Conversation)
        {
            name().map(Self::Shows)
        } else {
            None
        }
    }
}

fn change_of(assignment: &Assignment<'_>) -> Change {
    let [term] = assignment.value.terms[..] else {
        return Change::Unknown;
    };
    match (assignment.operator, term.kind) {
        (None | Some(Operator::Min | Operator::Max), TermKind::Number(value)) => Change::To(value),
        (Some(Operator::Add), TermKind::Number(value)) => Change::By(value),
        (Some(Operator::Subtract), TermKind::Number(value)) => Change::By(value.wrapping_neg()),
        _ => Change::Unknown,
    }
}

fn moment_of(line: &Statement<'_>, path: &[Statement<'_>]) -> Moment {
    let Some((trigger, key)) = path
        .get(1)
        .and_then(|it| Some((it, it.key::<MissionKey>()?)))
    else {
        return Moment::Happen;
    };
    let inner = path.get(2).unwrap_or(line);
    let trigger = if inner.is(NpcKey::On) || inner.is(TimerKey::On) {
        inner
    } else {
        trigger
    };
    let mut fixed = Moment::OF_MISSIONS.into_iter();
    fixed
        .find(|it| it.trigger() == Some(key))
        .unwrap_or(Moment::Underway(trigger.node.id()))
}
