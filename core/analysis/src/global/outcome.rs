//! Tests that wait for what the rest of the story never gives.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use skywright_schema::condition::MissionState;
use skywright_schema::tables::{ActionKey, MissionKey, NpcKey};
use skywright_schema::{Kind, Symbol, condition};
use skywright_script::{Goal, Test};
use skywright_syntax::Span;

use super::condition::mends_old_saves;
use super::{Context, Subject, contradiction};
use crate::findings::{Findings, Report, quoted};
use crate::story::{Bar, Beat, Change, Gate, Moment, Story, Way};
use crate::{Code, Mission, Role};

pub(super) fn check<'a>(context: &Context<'a>, subject: Subject<'a>, findings: &mut Findings) {
    let file = subject.file;
    check_shared_offers(context, subject, findings);
    let mut prospects = FxHashMap::default();
    for line in subject.lines(&file.outline.tests) {
        let story = context.story();
        let span = line.node.subtree_span();
        let root = file.owner_of(span);
        let owner = root
            .filter(|it| it.kind == Kind::Mission)
            .and_then(|it| story.find(Kind::Mission, &it.name));
        let is_excused = owner.is_some_and(|it| {
            mends_old_saves(it.name())
                || it.is_disabled()
                || it.gate(Gate::Offer).is_some_and(Goal::is_never)
        });
        // A story goes on well enough if these never hold.
        let is_escape = line.is(MissionKey::ToFail) || line.is(NpcKey::ToDespawn);
        let is_unseen =
            root.is_some_and(|it| it.kind == Kind::Conversation && !is_shown(context, &it.name));
        if is_excused || is_escape || is_unseen || findings.has_garbled(span) {
            continue;
        }
        let goal = Goal::parse(line.node);
        if goal.is_never() {
            continue;
        }
        let needed: Vec<_> = goal
            .tests()
            .into_iter()
            .filter(|&(it, is_needed)| is_needed && it.names.len() == 1)
            .map(|it| it.0)
            .collect();
        for test in needed.iter().filter(|it| !it.values.allow(0)) {
            let (name, span) = &test.names[0];
            let prospect =
                (prospects.entry(Arc::clone(name))).or_insert_with(|| Prospect::of(context, name));
            if let Some(blocker) = prospect.blocker {
                report_outcome(name, *span, blocker, findings);
            } else if check_value(story, test, prospect, findings).is_none() {
                check_count(story, test, prospect, findings);
            }
        }
        contradiction::check(story, &needed, findings);
    }
}

/// An offer in the mission's own words is judged with its file alone.
fn check_shared_offers(context: &Context<'_>, subject: Subject<'_>, findings: &mut Findings) {
    for root in subject.hosts() {
        let mission = Mission::parse(root.node);
        let bar = context
            .story()
            .find(Kind::Mission, mission.name())
            .and_then(|it| it.bar(Moment::Accept));
        if let Some(offer) = mission.offer().filter(|it| it.is(ActionKey::Conversation))
            && bar == Some(Bar::NeverAccepted)
            && mission.is_meant_to_be_flown()
            && !mission.has(&[MissionKey::ToAccept])
        {
            findings.report(
                Code::CannotAccept,
                offer.node.span(),
                || "no path through this conversation accepts the mission; end one with `accept`",
            );
        }
    }
}

fn is_shown(context: &Context<'_>, conversation: &str) -> bool {
    context.index.has(
        Symbol::Object(Kind::Conversation),
        conversation,
        Role::Requires,
    )
}

/// The beat that keeps a way from ever being taken, and how. It follows so many events back.
fn blocker<'a>(context: &Context<'a>, way: &Way, depth: usize) -> Option<(Beat<'a>, Bar)> {
    /// Each step back multiplies the work.
    const MOST_CAUSES: usize = 4;
    let beat = context.story().beat(way.beat);
    match (beat.bar(way.moment), beat.kind()) {
        // Disabling a mission is the way to switch off all that follows it.
        (Some(Bar::Disabled), _) => None,
        (Some(bar), _) => Some((beat, bar)),
        (None, Kind::Conversation) if !is_shown(context, beat.name()) => {
            Some((beat, Bar::NeverShown))
        }
        (None, Kind::Event) if !beat.is_dated() && beat.causes().len() <= MOST_CAUSES => {
            first_blocker(context, beat.causes(), depth.checked_sub(1)?)
        }
        _ => None,
    }
}

/// That of the first way, if every one has a blocker.
fn first_blocker<'a>(context: &Context<'a>, ways: &[Way], depth: usize) -> Option<(Beat<'a>, Bar)> {
    let mut blockers = ways.iter().map(|it| blocker(context, it, depth));
    blockers.next()?.filter(|_| blockers.all(|it| it.is_some()))
}

/// What can become of a condition. It is worked out once, however many tests there are of it.
struct Prospect<'a> {
    /// What keeps it at 0.
    blocker: Option<(Beat<'a>, Bar)>,
    /// All that is assigned to it, if it is only ever given a few plain numbers.
    values: Option<BTreeSet<i64>>,
    /// How high it can get, if it is only ever added to. Few tests ask.
    most: OnceCell<Option<i64>>,
}

impl<'a> Prospect<'a> {
    fn of(context: &Context<'a>, name: &str) -> Self {
        /// Each test is held against every value.
        const MOST_VALUES: usize = 200;
        let story = context.story();
        let ways = (!condition::follows_play(name)).then(|| story.changes(name));
        let value = |way: &Way| match way.change {
            Change::To(value) => Some(value),
            _ => None,
        };
        let values: Option<BTreeSet<_>> =
            ways.as_ref().and_then(|it| it.iter().map(value).collect());
        Self {
            values: values.filter(|it| it.len() <= MOST_VALUES),
            most: OnceCell::new(),
            blocker: ways.and_then(|it| blocker_of(context, name, it)),
        }
    }
}

fn blocker_of<'a>(
    context: &Context<'a>,
    name: &str,
    mut ways: Vec<Way>,
) -> Option<(Beat<'a>, Bar)> {
    ways.retain(|it| {
        it.change != Change::To(0) && (it.is_written() || it.change != Change::By(-1))
    });
    // Of all that follows a mission that is put aside, only a direct sequel is worth a word.
    let owner = context.story().owner(name).map(|it| it.0.id());
    first_blocker(context, &ways, 2)
        .filter(|it| it.1 != Bar::PutAside || owner == Some(it.0.id()))
        .filter(|_| !name.starts_with("global: "))
}

fn report_outcome(name: &str, span: Span, (beat, bar): (Beat<'_>, Bar), findings: &mut Findings) {
    let (code, advice) = match bar {
        Bar::NeverFired => (Code::UnfiredEvent, "add an `event` line to a mission"),
        Bar::NeverShown => (Code::ImpossibleOutcome, "name it in a mission"),
        Bar::PutAside => (
            Code::ImpossibleOutcome,
            "take that out, or put this aside too",
        ),
        _ => (Code::ImpossibleOutcome, "use an outcome that it can have"),
    };
    findings.report(code, span, || {
        let (kind, owner) = (beat.kind(), quoted(beat.name()));
        Report::from(format!(
            "{} is always 0, since the {kind} {owner} {bar}; {advice}",
            quoted(name)
        ))
        .related("defined here", beat.location())
    });
}

fn most_of(story: &Story, name: &str) -> Option<i64> {
    let ways = (!condition::follows_play(name)).then(|| story.changes(name))?;
    let add = |sum: i64, way| Some(sum.saturating_add(most_added(story, way)?));
    ways.iter().try_fold(0, add)
}

/// The most that one way can add to a tally in a whole game, if that is known.
fn most_added(story: &Story, way: &Way) -> Option<i64> {
    let (beat, line) = (story.beat(way.beat), story.location(way));
    let is_once_an_offer = !matches!(
        way.moment,
        Moment::Offer | Moment::Defer | Moment::Underway(_) | Moment::Happen
    );
    // One in a conversation may be passed many times.
    let is_own_line = !way.is_written()
        || line
            .file
            .tree()
            .node_at(line.span.start())?
            .parent()?
            .first()
            .text
            == "on";
    let Change::By(amount @ 0..) = way.change else {
        return None;
    };
    let is_reset = !story
        .assignments(&MissionState::Offered.of(beat.name()))
        .is_empty();
    let offers = beat
        .mission()?
        .most_offers()
        .filter(|_| is_once_an_offer && is_own_line && !is_reset)?;
    Some(amount.saturating_mul(offers))
}

/// Reports a test for more than the missions that add to a tally can give.
fn check_count(
    story: &Story,
    test: &Test,
    prospect: &Prospect<'_>,
    findings: &mut Findings,
) -> Option<()> {
    let (name, span) = test.names.first().filter(|_| !test.values.allow(1))?;
    let most = (*prospect.most.get_or_init(|| most_of(story, name)))?;
    // The test is for a larger number if the next one comes nearer.
    let is_short =
        most > 0 && test.values.distance(most.saturating_add(1)) < test.values.distance(most);
    findings.report(Code::ImpossibleCondition, *is_short.then_some(span)?, || {
        format!("the missions that add to {} can take it no higher than {most}; lower this, or let one `repeat`", quoted(name))
    });
    Some(())
}

/// Reports a test for a value that no assignment gives.
fn check_value(
    story: &Story,
    test: &Test,
    prospect: &Prospect<'_>,
    findings: &mut Findings,
) -> Option<()> {
    let ((name, span), values) = test.names.first().zip(prospect.values.as_ref())?;
    let first = story
        .assignments(name)
        .first()
        .filter(|_| !values.iter().any(|&it| test.values.allow(it)))?;
    findings.report(Code::ImpossibleCondition, *span, || {
        let values = Vec::from_iter(values.union(&[0].into()).map(i64::to_string));
        Report::from(format!(
            "{} is only ever {}, so this never holds",
            quoted(name),
            values.join(" or ")
        ))
        .related("assigned here", story.location(first))
    });
    Some(())
}
