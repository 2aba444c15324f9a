//! Parts of a mission that work against each other.

use skywright_schema::tables::{ActionKey, DialogKey, MissionKey, NpcKey};
use skywright_schema::{Repeat, Statement, condition, read};
use skywright_script::{Conversation, Demands, Ending, Expression, StepKind};

use super::{npc, stray};
use crate::Code;
use crate::findings::{Findings, quoted};

/// The keys that say where a mission is offered.
pub(crate) const LOCATIONS: [MissionKey; 9] = {
    use MissionKey::*;
    [
        Job, Landing, Assisting, Boarding, Shipyard, Outfitter, JobBoard, Entering, Transition,
    ]
};

struct Mission<'tree> {
    root: Statement<'tree>,
    lines: Vec<(MissionKey, Statement<'tree>)>,
}

impl<'tree> Mission<'tree> {
    fn all(&self, keys: &[MissionKey]) -> impl DoubleEndedIterator<Item = &Statement<'tree>> {
        self.lines
            .iter()
            .filter(|(key, _)| keys.contains(key))
            .map(|(_, line)| line)
    }

    fn has(&self, keys: &[MissionKey]) -> bool {
        self.all(keys).next().is_some()
    }

    fn demands(&self, key: MissionKey) -> Option<(Statement<'tree>, Demands<'tree>)> {
        let line = *self.all(&[key]).next()?;
        Some((line, Expression::parse_set(line.node).demands()))
    }

    fn is_job(&self) -> bool {
        self.all(&LOCATIONS)
            .next_back()
            .is_some_and(|it| it.is(MissionKey::Job))
    }

    /// Whether something in it is of no use unless it is accepted.
    fn is_meant_to_be_flown(&self) -> bool {
        self.all(&[MissionKey::OnComplete, MissionKey::OnAccept])
            .any(|it| it.node.has_children())
    }

    /// What the pilot is shown when it is offered: a conversation, or else a dialog.
    fn offer(&self) -> Option<Statement<'tree>> {
        let lines = self
            .all(&[MissionKey::OnOffer])
            .flat_map(|it| it.children());
        lines
            .filter(|it| is_conversation(it) || is_dialog(it))
            .max_by_key(is_conversation)
    }
}

fn is_conversation(line: &Statement<'_>) -> bool {
    line.is(ActionKey::OwnConversation) || line.is(ActionKey::Conversation)
}

fn is_dialog(line: &Statement<'_>) -> bool {
    line.spec.opens::<DialogKey>()
}

pub(super) fn check(root: &Statement<'_>, findings: &mut Findings) {
    let mission = Mission {
        root: *root,
        lines: read::<MissionKey>(root.node).collect(),
    };
    check_repeats(&mission, findings);
    check_triggers(&mission, findings);
    for line in mission.all(&[MissionKey::Npc]) {
        npc::check(line, findings);
    }
    let offer = mission
        .demands(MissionKey::ToOffer)
        .map(|it| it.1)
        .unwrap_or_default();
    // `never` is how an author puts a mission aside.
    if !offer.is_never {
        check_conditions(&mission, &offer, findings);
        check_offer(&mission, findings);
    }
}

fn check_repeats(mission: &Mission<'_>, findings: &mut Findings) {
    let mut locations = mission.all(&LOCATIONS).rev();
    let last = locations.next();
    for (line, last) in locations
        .filter_map(|it| Some((it, last?)))
        .filter(|(a, b)| a.spec.words != b.spec.words)
    {
        findings.report(Code::ConflictingKeys, line.key_span(), || {
            format!(
                "a mission is offered in one place, and {} below wins; keep one",
                stray::name(last)
            )
        });
    }
    let mut seen = Vec::new();
    for (key, line) in mission
        .lines
        .iter()
        .filter(|(_, it)| it.spec.repeat == Repeat::Merges)
    {
        if seen.contains(key) {
            findings.report(Code::ConflictingKeys, line.key_span(), || {
                format!(
                    "a mission has one {} action, so this one is laid over the first; join the two",
                    stray::name(line)
                )
            });
        } else {
            seen.push(*key);
        }
    }
}

fn check_triggers(mission: &Mission<'_>, findings: &mut Findings) {
    use MissionKey::*;
    for (trigger, needs, noun) in [
        (OnStopover, [Stopover, StopoverFilter], "stopover"),
        (OnWaypoint, [Waypoint, WaypointFilter], "waypoint"),
    ] {
        if let Some(line) = mission
            .all(&[trigger])
            .next()
            .filter(|_| !mission.has(&needs))
        {
            findings.report(Code::NeverHappens, line.key_span(), || {
                format!("this never happens, since the mission has no {noun}; add one")
            });
        }
    }
    let nested = mission.all(&[Npc, Timer]).flat_map(|it| it.children());
    for action in mission.lines.iter().map(|it| it.1).chain(nested) {
        let has_conversation = || {
            action.children().any(|it| {
                is_conversation(&it)
                    || it.is(NpcKey::OwnConversation)
                    || it.is(NpcKey::Conversation)
            })
        };
        if let Some(dialog) = action
            .children()
            .find(is_dialog)
            .filter(|_| has_conversation())
        {
            findings.report(Code::ConflictingKeys, dialog.key_span(), || {
                "the game shows the conversation beside this dialog, and never the dialog; move its text there"
            });
        }
    }
}

fn check_conditions(mission: &Mission<'_>, offer: &Demands<'_>, findings: &mut Findings) {
    let name = mission.root.text(0).unwrap_or_default();
    let own_states = condition::MISSION_STATES
        .iter()
        .filter_map(|state| offer.of(&format!("{name}{state}")));
    for state in own_states.filter(|it| !it.allows(0)) {
        findings.report(Code::NeverOffered, state.name.span, || {
            format!(
                "the mission waits for {}, which only it can bring about",
                quoted(state.name.text)
            )
        });
    }
    if let Some((line, failure)) = mission.demands(MissionKey::ToFail)
        && mission.all(&[MissionKey::ToFail]).count() == 1
        && offer.implies(&failure)
    {
        findings.report(Code::NeverOffered, line.key_span(), || {
            "this holds whenever `to offer` does, and the game offers no mission that would fail at once"
        });
    }
}

fn check_offer(mission: &Mission<'_>, findings: &mut Findings) {
    let offer = mission.offer();
    let mut can_be_accepted = true;
    if let Some(offer) = offer.filter(|_| mission.is_job()) {
        findings.report(
            Code::UnseenOffer,
            offer.key_span(),
            || "the job board never shows this; move it to `on accept`, or into the description",
        );
    } else if let Some(offer) = offer.filter(is_conversation) {
        let conversation = Conversation::parse(offer.node);
        let reached = || {
            conversation
                .graph
                .node_weights()
                .filter(|step| step.is_reachable)
        };
        can_be_accepted = reached().any(|step| {
            matches!(
                step.kind,
                StepKind::End(Ending::Accept | Ending::Launch) | StepKind::MissingLabel(_)
            )
        });
        if !can_be_accepted && offer.node.has_children() && mission.is_meant_to_be_flown() {
            let (span, advice) = match reached().find(|step| step.kind == StepKind::RunsOut) {
                Some(end) => (
                    end.node.span(),
                    "running off the end declines, so put `accept` under the last paragraph",
                ),
                None => (offer.key_span(), "end one with `accept`"),
            };
            findings.report(Code::CannotAccept, span, || {
                format!("no path through this offer accepts the mission; {advice}")
            });
        }
    }
    if can_be_accepted
        && !mission.has(&[MissionKey::Description, MissionKey::Invisible])
        && let Some(name) = mission.root.argument(0)
    {
        findings.report(Code::NoDescription, name.span, || {
            "this mission's entry in the list is blank; add a `description`, or make it `invisible`"
        });
    }
}
