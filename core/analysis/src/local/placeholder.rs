//! Placeholders that stand for something that their mission lacks.

use rustc_hash::FxHashSet;
use skywright_schema::placeholder::{self, Source};
use skywright_schema::tables::{ActionKey, DeedKey, MissionKey, RootKey};
use skywright_schema::{Key, Kind, Statement, Symbol, lines_down_to};
use skywright_syntax::Node;

use crate::findings::Findings;
use crate::source_file::within;
use crate::{Code, Mention, Role};

pub(super) fn check(mission: &Statement<'_>, mentions: &[Mention], findings: &mut Findings) {
    let text = mission.node.tree().text();
    let mentions = within(mentions, mission.node.subtree_span());
    let mut provisions = None;
    for mention in mentions
        .iter()
        .filter(|it| it.symbol == Symbol::Placeholder && it.role == Role::Requires)
    {
        let name = &text[mention.name.range()];
        if matches!(
            placeholder::source(name),
            None | Some(Source::Pilot | Source::Circumstance)
        ) {
            continue;
        }
        let provisions = provisions.get_or_insert_with(|| Provisions::of(mission, mentions));
        if let Some(lack) = provisions.lack(name) {
            findings.report(Code::EmptyPlaceholder, mention.name, || {
                format!("{name} stands for nothing, since the mission has no {lack}")
            });
        }
    }
}

/// What a mission has for its placeholders to stand for.
pub(crate) struct Provisions<'tree> {
    sources: Vec<Source>,
    /// The placeholders that it defines itself.
    own: FxHashSet<&'tree str>,
}

impl<'tree> Provisions<'tree> {
    /// `mentions` are those within the mission.
    pub(crate) fn of(mission: &Statement<'tree>, mentions: &[Mention]) -> Self {
        // Only these can stand deeper than the mission's own lines.
        let words = [DeedKey::Payment, DeedKey::Fine].map(|it| it.spec().words[0]);
        let is_money = |line: &Node<'_>| words.contains(&line.first().text);
        let deep = (mission.node.descendants().filter(is_money)).filter_map(|node| {
            lines_down_to(node, RootKey::table()).pop_if(|it| it.node.id() == node.id())
        });
        let mut sources = Vec::new();
        for line in mission.children().chain(deep) {
            sources.extend(source(&line).filter(|it| !sources.contains(it)));
        }
        // A shared conversation may pay or fine in an action of its own.
        if mentions
            .iter()
            .any(|it| it.symbol == Symbol::Object(Kind::Conversation))
        {
            sources.extend([Source::Payment, Source::Fine]);
        }
        let own = mentions
            .iter()
            .filter(|it| it.symbol == Symbol::Placeholder && it.role == Role::Defines);
        let own = own
            .map(|it| &mission.node.tree().text()[it.name.range()])
            .collect();
        Self { sources, own }
    }

    /// What the mission would need for this placeholder.
    pub(crate) fn lack(&self, name: &str) -> Option<&'static str> {
        let source = placeholder::source(name).filter(|it| !self.sources.contains(it))?;
        let needed = match source {
            Source::Pilot | Source::Circumstance => return None,
            Source::Deadline => "`deadline`",
            Source::Cargo => "`cargo`",
            Source::Passengers => "`passengers`",
            Source::Payment => "`payment`",
            Source::Fine => "`fine`",
            Source::Npc => "`npc`",
            Source::Waypoint => "`waypoint`",
            Source::Stopover => "`stopover`",
            Source::Mark => "`mark`",
        };
        (!self.own.contains(name)).then_some(needed)
    }
}

fn source(line: &Statement<'_>) -> Option<Source> {
    use MissionKey::{
        ApparentPayment, Cargo, Deadline, DeadlineDate, Mark, Npc, Passengers, Stopover,
        StopoverFilter, Waypoint, WaypointFilter,
    };
    Some(match line.key::<MissionKey>() {
        Some(Deadline | DeadlineDate) => Source::Deadline,
        Some(Cargo) => Source::Cargo,
        Some(Passengers) => Source::Passengers,
        Some(ApparentPayment) => Source::Payment,
        Some(Npc) => Source::Npc,
        Some(Waypoint | WaypointFilter) => Source::Waypoint,
        Some(Stopover | StopoverFilter) => Source::Stopover,
        Some(Mark) => Source::Mark,
        _ if line.is(ActionKey::Payment) || line.is(DeedKey::Payment) => Source::Payment,
        _ if line.is(ActionKey::Fine) || line.is(DeedKey::Fine) => Source::Fine,
        _ => return None,
    })
}
