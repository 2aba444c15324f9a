//! Systems and planets that do not fit together.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use skywright_schema::tables::{EventKey, ObjectKey, SystemKey};
use skywright_schema::{Kind, Statement, Symbol};
use skywright_syntax::{NodeId, Token};
use skywright_universe::{Definition, Planet, System};

use super::{Context, Subject};
use crate::Code;
use crate::findings::{Findings, Report, listed, quoted};

pub(super) fn check<'a>(context: &Context<'a>, subject: Subject<'a>, findings: &mut Findings) {
    let (mut positions, mut placements) = (Vec::new(), Placements::default());
    let mut cuts = Cuts::default();
    let mut lines = Vec::new();
    for (definition, root) in subject.roots(Kind::System) {
        lines.clear();
        lines.extend(root.children());
        let placed = positions.len();
        positions.extend(of_key(&lines, SystemKey::Position).map(|it| (definition, it)));
        if positions.len() == placed {
            check_unplaced(context, subject, definition, &mut placements, findings);
        }
        check_links(context, definition, &lines, false, &mut cuts, findings);
        check_objects(context, definition, &lines, findings);
    }
    check_overlaps(context, &positions, findings);
    for (definition, change) in subject.changes(Kind::System) {
        let lines = Vec::from_iter(change.children());
        check_links(context, definition, &lines, true, &mut cuts, findings);
    }
    for link in subject
        .select(&subject.file.outline.links, |&it| it)
        .map(|&it| subject.file.tree().node(it))
    {
        if let Some((a, b)) = link
            .token(1)
            .zip(link.token(2))
            .filter(|(a, b)| a.text == b.text)
        {
            findings.report(
                Code::SelfLink,
                a.span.cover(b.span),
                || "a system cannot link to itself",
            );
        }
    }
    let new_planets = subject
        .roots(Kind::Planet)
        .filter(|(it, _)| it.overwrites || context.is_first(subject, it));
    let late_planets = subject
        .changes(Kind::Planet)
        .filter(|(it, _)| context.index.roots(it.kind, &it.name).next().is_none());
    for (definition, line) in new_planets
        .chain(late_planets)
        .filter(|(_, it)| it.node.has_children())
    {
        check_home(context, definition, &line, findings);
    }
}

fn of_key<'a>(lines: &[Statement<'a>], key: SystemKey) -> impl Iterator<Item = Statement<'a>> {
    lines.iter().filter(move |it| it.is(key)).copied()
}

/// For each system, the file and the root that first give it a position.
type Placements = FxHashMap<Arc<str>, Option<(usize, NodeId)>>;

/// The game complains at the end of each definition that leaves a system without a position.
fn check_unplaced(
    context: &Context<'_>,
    subject: Subject<'_>,
    definition: &Definition,
    placements: &mut Placements,
    findings: &mut Findings,
) {
    let is_placed = |root: &Statement<'_>| root.children().any(|it| it.is(SystemKey::Position));
    let placement = *placements
        .entry(Arc::clone(&definition.name))
        .or_insert_with(|| {
            let history = context.history(Kind::System, &definition.name);
            let first = history.iter().find(|(_, root)| is_placed(root));
            first.map(|(holder, root)| (holder.number, root.node.id()))
        });
    let message = match placement {
        Some(first) if first < (subject.number, definition.node) && !definition.overwrites => {
            return;
        }
        Some(_) => {
            "this loads before the system has a `pos`, which makes the game warn; move it after the main definition"
        }
        None => "the game ignores a system that has no `pos`",
    };
    findings.report(Code::IncompleteDefinition, definition.name_span, || {
        let near = context
            .suggestion(Symbol::Object(Kind::System), &definition.name)
            .filter(|_| placement.is_none());
        Report::from(message).or_maybe(name_of(definition), near.as_deref())
    });
}

/// `lines` give systems their positions.
fn check_overlaps(
    context: &Context<'_>,
    lines: &[(&Definition, Statement<'_>)],
    findings: &mut Findings,
) {
    let place = |line: &Statement<'_>| [0, 1].map(|it| line.number(it).unwrap_or(0.0).to_bits());
    let mut places = FxHashMap::from_iter(lines.iter().map(|it| (place(&it.1), Vec::new())));
    let systems = context.universe.all::<System>();
    for (id, system) in systems.take_while(|_| !lines.is_empty()) {
        if let Some(position) = system.position
            && !(system.is_hidden || system.is_inaccessible)
            && let Some(names) = places.get_mut(&position.to_array().map(f64::to_bits))
        {
            names.push(context.universe.name(id));
        }
    }
    for (definition, line) in lines {
        let (names, own) = (&places[&place(line)], &*definition.name);
        if names.len() > 1 && names.binary_search(&own).is_ok() {
            findings.report(Code::SamePosition, line.node.span(), || {
                let others = names.iter().copied().filter(|&it| it != own);
                format!("this lies on top of {}", listed(others))
            });
        }
    }
}

/// For each system, what [`cut_links`] gives.
type Cuts<'a> = FxHashMap<&'a str, FxHashSet<&'a str>>;

fn check_links<'a>(
    context: &Context<'a>,
    definition: &Definition,
    lines: &[Statement<'a>],
    is_event: bool,
    cuts: &mut Cuts<'a>,
    findings: &mut Findings,
) {
    let (universe, own) = (context.universe, &*definition.name);
    let links = of_key(lines, SystemKey::Link).filter(|it| !it.removes());
    for other in links.filter_map(|line| line.argument(0)) {
        if other.text == own {
            findings.report(
                Code::SelfLink,
                other.span,
                || "a system cannot link to itself; delete this line",
            );
            continue;
        }
        // An atlas would know this too, but is drawn up anew after each change to the map.
        let open = |name| {
            universe
                .find::<System>(name)
                .filter(|(_, it)| it.position.is_some() && !it.is_inaccessible)
        };
        let leads = |from, to| {
            open(from)
                .zip(open(to))
                .is_some_and(|((_, from), (to, _))| from.links.contains(&to))
        };
        let has_target = open(other.text).is_some();
        let is_one_way =
            (leads(own, other.text) || (is_event && has_target)) && !leads(other.text, own);
        if is_one_way
            && !context.foreseen().links(other.text).any(|it| it == own)
            && !cuts
                .entry(other.text)
                .or_insert_with(|| cut_links(context, other.text))
                .contains(own)
        {
            findings.report(Code::OneWayLink, other.span, || {
                format!(
                    "{} does not link back, so this leads one way only; give it `add link {}`",
                    quoted(other.text),
                    quoted(own)
                )
            });
        }
    }
}

/// The links of a system that a checked file threw away, which is reported there.
fn cut_links<'a>(context: &Context<'a>, system: &str) -> FxHashSet<&'a str> {
    let links = |root: &Statement<'a>| {
        root.children()
            .filter(|it| it.is(SystemKey::Link) && !it.removes())
    };
    let history = context.history(Kind::System, system);
    let restart = history
        .iter()
        .rposition(|(holder, root)| holder.file.is_checked() && links(root).any(|it| it.clears));
    let earlier = history[..restart.unwrap_or(0)].iter();
    earlier
        .flat_map(|it| links(&it.1))
        .filter_map(|it| it.text(0))
        .collect()
}

fn check_objects(
    context: &Context<'_>,
    definition: &Definition,
    lines: &[Statement<'_>],
    findings: &mut Findings,
) {
    let universe = context.universe;
    let objects = of_key(lines, SystemKey::Object);
    let mut pending = Vec::from_iter(objects.filter(|it| !it.removes()));
    while let Some(object) = pending.pop() {
        pending.extend(object.children().filter(|it| it.is(ObjectKey::Object)));
        let Some(name) = object.argument(0) else {
            continue;
        };
        let Some((id, _)) = universe
            .find::<Planet>(name.text)
            .filter(|(_, it)| it.wormhole.is_none())
        else {
            continue;
        };
        if let [others @ .., last] = universe.homes(id)
            && !others.is_empty()
            && *universe.name(*last) == *definition.name
        {
            findings.report(Code::PlanetInManySystems, name.span, || {
                let others = listed(others.iter().map(|&it| universe.name(it)));
                format!("{} is also in {others}, which makes it a wormhole in an outdated way; rename it, or give it a `wormhole`", quoted(name.text))
            });
        }
    }
}

fn check_home(
    context: &Context<'_>,
    definition: &Definition,
    line: &Statement<'_>,
    findings: &mut Findings,
) {
    let is_placed = context
        .universe
        .find::<Planet>(&definition.name)
        .is_some_and(|(id, _)| !context.universe.homes(id).is_empty());
    if is_placed || context.foreseen().homes(&definition.name).next().is_some() {
        return;
    }
    let code = if line.key::<EventKey>().is_some() {
        Code::StrayChange
    } else {
        Code::PlanetInNoSystem
    };
    findings.report(code, definition.name_span, || {
        let name = quoted(&definition.name);
        if definition.overwrites {
            return format!("`overwrite` makes {name} forget its system; leave it out, or define the system's objects again after this").into();
        }
        let near = context.suggestion(Symbol::Object(Kind::Planet), &definition.name);
        Report::from(format!("no system has an `object {name}`, so this planet is nowhere")).or_maybe(name_of(definition), near.as_deref())
    });
}

fn name_of(definition: &Definition) -> Token<'_> {
    Token {
        text: &definition.name,
        span: definition.name_span,
    }
}
