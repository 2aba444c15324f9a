//! What a definition does to those before it.

use rustc_hash::{FxHashMap, FxHashSet};
use skywright_schema::tables::{FleetKey, ShipKey, SystemKey, WormholeKey};
use skywright_schema::{Kind, Repeat, Statement, Symbol};
use skywright_syntax::{Edit, Node, NodeId, Token};
use skywright_universe::{Consequence, Definition, Merged, Part, Planet};

use super::{Context, Subject};
use crate::findings::{Findings, Report, listed, quoted};
use crate::{Code, Location, Role};

/// The number of a file, and a definition in it.
type Origin = (usize, NodeId);

pub(super) fn check<'a>(context: &Context<'a>, subject: Subject<'a>, findings: &mut Findings) {
    let (mut seen, mut replayed) = (FxHashSet::default(), FxHashMap::default());
    for definition in subject
        .definitions(subject.file.definitions())
        .chain(subject.definitions(subject.file.changes()))
    {
        let mut roots = context.index.roots(definition.kind, &definition.name);
        let removers = &subject.file.outline.removers;
        let removes = || removers.binary_search(&definition.node).is_ok();
        let is_root = subject.file.tree().node(definition.node).parent().is_none();
        if !is_root {
            let replayed = replayed
                .entry((definition.kind, &definition.name))
                .or_default();
            check_change(context, subject, definition, replayed, findings);
        } else if (roots.nth(1).is_some() || removes())
            && seen.insert((definition.kind, &definition.name))
        {
            check_history(context, subject, definition, findings);
        }
    }
}

/// Replays an object's roots, and judges those of this file.
fn check_history<'a>(
    context: &Context<'a>,
    subject: Subject<'a>,
    object: &Definition,
    findings: &mut Findings,
) {
    let mut merged = Merged::default();
    let mut earlier: Option<(Subject<'a>, &Definition)> = None;
    for (number, definition) in context
        .index
        .roots(object.kind, &object.name)
        .take_while(|it| it.0 <= subject.number)
    {
        let holder = context.subject(number);
        let Some(root) = holder.file.statement(definition) else {
            continue;
        };
        if definition.overwrites {
            (merged, earlier) = (Merged::default(), None);
        }
        if root.spec.repeat == Repeat::Merges {
            let effects = merged.apply((number, definition.node), &root);
            let judge = Judge {
                context,
                subject,
                definition,
                root,
                merged: &merged,
            };
            effects
                .iter()
                .filter(|_| number == subject.number)
                .for_each(|it| judge.judge(it, findings));
        } else if let Some(earlier) = earlier.filter(|_| number == subject.number) {
            check_duplicate(
                context,
                (subject, definition),
                earlier,
                root.spec.repeat,
                findings,
            );
        }
        earlier = earlier
            .filter(|_| root.spec.repeat == Repeat::Refused)
            .or(Some((holder, definition)));
    }
}

fn check_duplicate(
    context: &Context<'_>,
    (subject, definition): (Subject<'_>, &Definition),
    (holder, earlier): (Subject<'_>, &Definition),
    repeat: Repeat,
    findings: &mut Findings,
) {
    let object = format!("{} {}", definition.kind, quoted(&definition.name));
    let (code, message) = match repeat {
        Repeat::Refused => (
            Code::DuplicateDefinition,
            format!(
                "the game drops this, since the {object} is already defined; rename it, or put `overwrite` above it"
            ),
        ),
        Repeat::Replaces if holder.source == subject.source => (
            Code::DuplicateDefinition,
            format!("this discards the earlier {object}; rename or delete one"),
        ),
        Repeat::Replaces if are_rivals(context, subject, holder) => (
            Code::PluginConflict,
            format!("this replaces another plugin's {object}"),
        ),
        Repeat::Replaces => (
            Code::ReplacesDefinition,
            format!("this replaces the whole {object}; if that is meant, put `overwrite` above it"),
        ),
        _ => return,
    };
    let is_copy = || {
        holder
            .file
            .statement(earlier)
            .zip(subject.file.statement(definition))
            .is_some_and(|(a, b)| read_alike(a.node, b.node))
    };
    if repeat == Repeat::Refused || !is_copy() {
        findings.report(code, definition.name_span, || {
            Report::from(message).related("defined before", holder.at(earlier.name_span))
        });
    }
}

/// An event is judged against the universe at the start, since the order of events is not known.
/// `replayed` counts the bytes of its object that have been read for this file's events.
fn check_change<'a>(
    context: &Context<'a>,
    subject: Subject<'a>,
    definition: &Definition,
    replayed: &mut usize,
    findings: &mut Findings,
) {
    /// Many events that change one huge object would take quadratic time.
    const MOST_REPLAYED: usize = 2 << 20;
    let Some(root) = subject.file.statement(definition) else {
        return;
    };
    let restarts = root.children().filter(|it| it.clears && !it.removes());
    let slots = FxHashSet::from_iter(restarts.map(|it| it.slot()));
    if *replayed > MOST_REPLAYED || slots.is_empty() {
        return;
    }
    // A shop's lines all fill one list, whatever their keys.
    let is_shop = matches!(definition.kind, Kind::Outfitter | Kind::Shipyard);
    let bears = |line: &Statement<'_>| is_shop || slots.contains(&line.slot());
    let mut merged = Merged::default();
    for (holder, line) in context.history(definition.kind, &definition.name) {
        *replayed += line.node.subtree_span().range().len();
        merged.apply_lines(
            (holder.number, line.node.id()),
            line.children().filter(bears),
        );
    }
    if *replayed > MOST_REPLAYED {
        findings.report(Code::PastLimit, definition.name_span, || {
            format!(
                "this {}'s text, times the events that replace a list of it, is past the limit of {} MiB; later events of this file are not checked for `{}`",
                definition.kind,
                MOST_REPLAYED >> 20,
                Code::ReplacedByAccident.name()
            )
        });
    }
    let effects = merged.apply_lines(
        (subject.number, definition.node),
        root.children().filter(bears),
    );
    let judge = Judge {
        context,
        subject,
        definition,
        root,
        merged: &merged,
    };
    effects
        .iter()
        .filter(|it| matches!(it, Consequence::Restarted(..)))
        .for_each(|it| judge.judge(it, findings));
}

/// Whether two files are of plugins that know nothing of each other.
fn are_rivals(context: &Context<'_>, a: Subject<'_>, b: Subject<'_>) -> bool {
    let are_related = [(a.source, b.source), (b.source, a.source)]
        .iter()
        .any(|it| context.dependencies.contains(it));
    a.source != b.source && a.source > 0 && b.source > 0 && !are_related
}

fn read_alike(a: Node<'_>, b: Node<'_>) -> bool {
    let words = |node| {
        std::iter::once(node)
            .chain(Node::descendants(node))
            .flat_map(Node::tokens)
            .map(|it: Token<'_>| it.number().ok_or(it.text))
    };
    words(a).eq(words(b))
}

struct Judge<'a, 'b> {
    context: &'b Context<'a>,
    subject: Subject<'a>,
    definition: &'b Definition,
    root: Statement<'a>,
    /// The object once this definition is read.
    merged: &'b Merged<'a, Origin>,
}

impl<'a> Judge<'a, '_> {
    fn judge(&self, effect: &Consequence<'a, Origin>, findings: &mut Findings) {
        match effect {
            Consequence::Restarted(line, dropped) => self.judge_restart(line, dropped, findings),
            Consequence::Replaced(line, old) => self.judge_replacement(line, old, findings),
            Consequence::Missed(line, word) => self.judge_miss(line, *word, findings),
        }
    }

    fn locate(&self, part: &Part<'a, Origin>) -> Location<'a> {
        self.context
            .subject(part.origin.0)
            .at(part.line.node.span())
    }

    fn event(&self) -> Option<Node<'a>> {
        self.root.node.parent()
    }

    fn judge_replacement(
        &self,
        line: &Statement<'_>,
        old: &Part<'a, Origin>,
        findings: &mut Findings,
    ) {
        let holder = self.context.subject(old.origin.0);
        let (code, whose) = match holder.source == self.subject.source {
            _ if old.origin == (self.subject.number, self.definition.node)
                || read_alike(line.node, old.line.node) =>
            {
                return;
            }
            true => (Code::RepeatedKey, "an earlier definition"),
            false if are_rivals(self.context, self.subject, holder) => {
                (Code::PluginConflict, "another plugin")
            }
            false => return,
        };
        findings.report(code, line.key_span(), || {
            let object = quoted(&self.definition.name);
            Report::from(format!(
                "{whose} gives {object} another value for this, and this one wins"
            ))
            .related("the other value", self.locate(old))
        });
    }

    fn judge_miss(&self, line: &Statement<'_>, word: Option<Token<'_>>, findings: &mut Findings) {
        let object = format!("{} {}", self.definition.kind, quoted(&self.definition.name));
        if line.is(SystemKey::Object) || line.is(FleetKey::Variant) || line.is(WormholeKey::Link) {
            return findings.report(Code::UnmatchedRemoval, line.key_span(), || {
                format!("the {object} has nothing just like this to remove; copy the lines from its definition")
            });
        }
        let Some(item) = word.or(line.argument(0)) else {
            return;
        };
        let is_undefined = self.subject.file.mentions_in(item.span).iter().any(|it| {
            matches!(it.symbol, Symbol::Object(_))
                && !self
                    .context
                    .index
                    .has_any(it.key, &[Role::Defines, Role::Introduces])
        });
        if !is_undefined {
            findings.report(Code::RemovesNothing, item.span, || {
                let present = self
                    .merged
                    .parts()
                    .filter(|it| it.line.slot() == line.slot())
                    .map(Part::item);
                Report::from(format!(
                    "the {object} has no {} to remove",
                    quoted(item.text)
                ))
                .or_maybe(item, crate::suggest::nearest(item.text, present))
            });
        }
    }

    fn judge_restart(
        &self,
        line: &Statement<'a>,
        dropped: &[Part<'a, Origin>],
        findings: &mut Findings,
    ) {
        let lost: Vec<_> = dropped
            .iter()
            .filter(|it| !self.merged.holds(line, it.item()))
            .collect();
        let (what, first) = match line.key::<SystemKey>() {
            Some(SystemKey::Link) => {
                let stranded: Vec<_> = lost
                    .into_iter()
                    .filter(|it| self.links_back(it.item()))
                    .collect();
                (
                    format!("links to {}", listed(stranded.iter().map(|it| it.item()))),
                    stranded.first().copied(),
                )
            }
            Some(SystemKey::Object) => match self.lost_objects(dropped) {
                Some(what) => (what, dropped.first()),
                None => return,
            },
            _ if self.is_small_patch(line, dropped, lost.len()) => (
                format!("{} earlier entries", dropped.len()),
                dropped.first(),
            ),
            _ => return,
        };
        let Some(first) = first else { return };
        findings.report(Code::ReplacedByAccident, line.key_span(), || {
            let lines = self
                .root
                .children()
                .filter(|it| it.slot() == line.slot() && it.modifier.is_none());
            let edits = lines.map(|it| Edit::insert(it.node.span().start(), "add "));
            let message = format!(
                "this throws away the {what} of {}",
                quoted(&self.definition.name)
            );
            let report = match line.key::<ShipKey>() {
                Some(_) => Report::from(message + "; list them all again, or make a variant"),
                None => Report::from(message + "; to keep them, put `add` before it").guess(edits),
            };
            report.related("thrown away", self.locate(first))
        });
    }

    /// Whether the system at the other end of a lost link is left with a way in and none back.
    fn links_back(&self, other: &str) -> bool {
        let is_named = |event: Node<'_>| {
            event
                .descendants()
                .flat_map(Node::tokens)
                .any(|it| it.text == other)
        };
        let mut links = self.context.atlas().links(other);
        let is_restored = self.event().is_none()
            && self
                .context
                .atlas()
                .links(&self.definition.name)
                .any(|it| it == other);
        links.any(|it| *it == *self.definition.name)
            && !is_restored
            && !self.event().is_some_and(is_named)
    }

    fn lost_objects(&self, dropped: &[Part<'a, Origin>]) -> Option<String> {
        let lines = |node: Node<'a>| std::iter::once(node).chain(node.descendants());
        let value = |key: &'static str| {
            move |line: Node<'a>| {
                line.tokens()
                    .next_back()
                    .filter(|it| it.text != key && line.tokens().any(|it| it.text == key))
                    .map(|it| it.text)
            }
        };
        let has_star = |node| {
            lines(node)
                .filter_map(value("sprite"))
                .any(|it| it.starts_with("star/"))
        };
        let universe = self.context.universe;
        let is_placed = |planet: &&str| match self.event() {
            Some(event) => lines(event)
                .filter_map(value("object"))
                .any(|it| it == *planet),
            None => universe
                .find::<Planet>(planet)
                .is_none_or(|(id, _)| !universe.homes(id).is_empty()),
        };
        let planets = dropped
            .iter()
            .flat_map(|it| lines(it.line.node))
            .filter_map(value("object"));
        let planets: Vec<_> = planets.filter(|it| !is_placed(it)).collect();
        let has_lost_star =
            dropped.iter().any(|it| has_star(it.line.node)) && !has_star(self.root.node);
        match (has_lost_star, planets.is_empty()) {
            (true, true) => Some("star".into()),
            (true, false) => Some(format!("star and {}", listed(planets))),
            // An event that draws the whole system again means to take a planet away.
            (false, false) if self.event().is_none() => {
                Some(format!("planets {}", listed(planets)))
            }
            (false, _) => None,
        }
    }

    /// Whether a few new entries take the place of a much longer list of someone else's.
    fn is_small_patch(
        &self,
        line: &Statement<'_>,
        dropped: &[Part<'a, Origin>],
        lost: usize,
    ) -> bool {
        let is_list = line.spec.repeat == Repeat::Lists || line.key::<ShipKey>().is_some();
        let is_theirs = dropped
            .iter()
            .all(|it| self.context.subject(it.origin.0).source != self.subject.source);
        let is_unnamed = dropped.iter().all(|it| it.item().is_empty());
        let kept = self.merged.count(line);
        let is_text = line.is(ShipKey::Description) || self.definition.kind == Kind::Start;
        (is_list
            || dropped
                .iter()
                .any(|it| it.line.spec.repeat == Repeat::Lists))
            && is_theirs
            && !is_text
            && (is_unnamed || lost == dropped.len())
            && kept * 2 <= dropped.len()
// Events often replace a list on purpose, but seldom with a single entry.
&& (self.event().is_none() || kept == 1)
    }
}
