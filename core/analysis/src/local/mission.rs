//! Parts of a mission that work against each other.

use skywright_schema::condition::MissionState;
use skywright_schema::tables::{ActionKey, MissionKey, NpcKey};
use skywright_schema::{Repeat, Statement};
use skywright_script::{Conversation, Demands, StepKind};
use skywright_syntax::{NodeId, Span};

use super::{npc, stray};
use crate::findings::{Findings, quoted};
use crate::mission::{is_conversation, is_dialog};
use crate::{Code, Mission, Venue};

/// What the other rules have found out of the lines of a file's missions, in the order of the text.
#[derive(Default)]
pub(super) struct Known<'tree> {
    /// The conversations that can end by accepting.
    pub(super) accepting: Vec<NodeId>,
    /// What each set of conditions demands.
    pub(super) demands: Vec<(NodeId, Demands<'tree>)>,
}

impl<'tree> Known<'tree> {
    /// A mission's first set with this key.
    fn set<'a>(
        &'a self,
        mission: &'a Mission<'_>,
        key: MissionKey,
    ) -> Option<(Span, &'a Demands<'tree>)> {
        let line = *mission.all(&[key]).next()?;
        let found = self
            .demands
            .binary_search_by_key(&line.node.id(), |it| it.0);
        Some((line.key_span(), &self.demands[found.ok()?].1))
    }
}

impl Mission<'_> {
    /// Whether something in it is of no use unless it is accepted.
    pub(crate) fn is_meant_to_be_flown(&self) -> bool {
        self.all(&[MissionKey::OnComplete, MissionKey::OnAccept])
            .any(|it| it.node.has_children())
            || [MissionKey::Description, MissionKey::Cargo]
                .iter()
                .all(|&it| self.has(&[it]))
    }
}

pub(super) fn check(root: &Statement<'_>, known: &Known<'_>, findings: &mut Findings) {
    let mission = Mission::parse(root.node);
    check_repeats(&mission, findings);
    check_triggers(&mission, findings);
    for line in mission.all(&[MissionKey::Npc]) {
        npc::check(line, findings);
    }
    let unconditional = Demands::default();
    let offer = known
        .set(&mission, MissionKey::ToOffer)
        .map_or(&unconditional, |it| it.1);
    // `never` is how an author puts a mission aside.
    if !offer.is_never {
        check_conditions(&mission, offer, known, findings);
        check_offer(&mission, &known.accepting, findings);
    }
}

fn check_repeats(mission: &Mission<'_>, findings: &mut Findings) {
    let venues = mission
        .lines
        .iter()
        .filter(|(key, _)| Venue::of(*key).is_some());
    let mut locations = venues.map(|(_, line)| line).rev();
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
    let actions = mission.lines.iter().map(|it| it.1).chain(nested);
    for action in actions.filter(|it| it.spec.opens::<ActionKey>() || it.spec.opens::<NpcKey>()) {
        let has_conversation = || action.children().any(|it| is_conversation(&it));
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

fn check_conditions(
    mission: &Mission<'_>,
    offer: &Demands<'_>,
    known: &Known<'_>,
    findings: &mut Findings,
) {
    let is_own = |name| MissionState::split(name).is_some_and(|it| it.0 == mission.name());
    let own_states = offer.requirements().filter(|it| is_own(it.name.text));
    for state in own_states.filter(|it| !it.allows(0)) {
        findings.report(Code::NeverOffered, state.name.span, || {
            format!(
                "the mission waits for {}, which only it can bring about",
                quoted(state.name.text)
            )
        });
    }
    if let Some((key, acceptance)) = known.set(mission, MissionKey::ToAccept)
        && (acceptance.is_never || offer.excludes(acceptance))
        && mission.is_meant_to_be_flown()
    {
        findings.report(
            Code::CannotAccept,
            key,
            || "this never holds when `to offer` does, so no pilot can take the mission",
        );
    }
    if let Some((key, failure)) = known.set(mission, MissionKey::ToFail)
        && mission.all(&[MissionKey::ToFail]).count() == 1
        && offer.implies(failure)
    {
        findings.report(Code::NeverOffered, key, || {
            "this holds whenever `to offer` does, and the game offers no mission that would fail at once"
        });
    }
}

fn check_offer(mission: &Mission<'_>, accepting: &[NodeId], findings: &mut Findings) {
    let offer = mission.offer();
    let mut can_be_accepted = true;
    if let Some(offer) = offer.filter(|_| mission.venue() == Venue::Job) {
        findings.report(
            Code::UnseenOffer,
            offer.key_span(),
            || "the job board never shows this; move it to `on accept`, or into the description",
        );
    } else if let Some(offer) = offer.filter(is_conversation)
        && accepting.binary_search(&offer.node.id()).is_err()
    {
        can_be_accepted = false;
        if offer.node.has_children() && mission.is_meant_to_be_flown() {
            let conversation = Conversation::parse(offer.node);
            let mut reached = conversation
                .graph
                .node_weights()
                .filter(|it| it.is_reachable);
            let (span, advice) = match reached.find(|step| step.kind == StepKind::RunsOut) {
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
        && let Some(name) = mission.node.token(1)
    {
        findings.report(Code::NoDescription, name.span, || {
            "this mission's entry in the list is blank; add a `description`, or make it `invisible`"
        });
    }
}
