//! Tests that wait for what the rest of the story never gives.

use skywright_schema::tables::{MissionKey, NpcKey};
use skywright_schema::{Kind, condition};
use skywright_script::{Goal, Test};

use super::condition::mends_old_saves;
use super::{Context, Subject, contradiction};
use crate::Code;
use crate::findings::{Findings, Report, quoted};
use crate::story::{Bar, Change, Gate, Moment, Story};

pub(super) fn check<'a>(context: &Context<'a>, subject: Subject<'a>, findings: &mut Findings) {
    let (story, file) = (context.index.story(), subject.file);
    for line in file
        .outline
        .tests
        .iter()
        .filter_map(|it| it.open(file.tree()))
    {
        let span = line.node.subtree_span();
        let owner = file
            .owner_of(span)
            .filter(|it| it.kind == Kind::Mission)
            .and_then(|it| story.find(Kind::Mission, &it.name));
        let is_excused = owner.is_some_and(|it| {
            mends_old_saves(it.name())
                || it.is_disabled()
                || it.gate(Gate::Offer).is_some_and(Goal::is_never)
        });
        // A story goes on well enough if these never hold.
        let is_escape = line.is(MissionKey::ToFail) || line.is(NpcKey::ToDespawn);
        let goal = Goal::parse(line.node);
        if is_excused || is_escape || goal.is_never() || findings.has_garbled(span) {
            continue;
        }
        let needed: Vec<_> = goal
            .tests()
            .into_iter()
            .filter(|&(it, is_needed)| is_needed && it.names.len() == 1)
            .map(|it| it.0)
            .collect();
        for test in needed.iter().filter(|it| !it.values.allow(0)) {
            check_outcome(story, test, findings);
            check_value(story, test, findings);
        }
        contradiction::check(story, &needed, findings);
    }
}

fn check_outcome(story: &Story, test: &Test, findings: &mut Findings) -> Option<()> {
    let (name, span) = test.names.first()?;
    let (owner, state) = story
        .owner(name)
        .filter(|_| story.assignments(name).is_empty())?;
    let ways = story
        .changes(name)
        .into_iter()
        .filter(|it| it.change != Change::By(-1));
    let bars: Vec<_> = ways.map(|it| owner.bar(it.moment)).collect::<Option<_>>()?;
    // Disabling a mission is the way to switch off all that follows it.
    let bar = *bars.first().filter(|&&it| it != Bar::Disabled)?;
    let code = if state.is_some() {
        Code::ImpossibleOutcome
    } else {
        Code::UnfiredEvent
    };
    findings.report(code, *span, || {
        let advice = match bar {
            Bar::NeverFired => "add an `event` line to a mission",
            _ if owner.bar(Moment::Offer).is_none() => "test an outcome that it can have",
            _ => "take that out, or put this aside too",
        };
        let (kind, owner_name) = (owner.kind(), quoted(owner.name()));
        Report::from(format!(
            "{} is always 0, since the {kind} {owner_name} {bar}; {advice}",
            quoted(name)
        ))
        .related("defined here", owner.location())
    });
    Some(())
}

/// Reports a test for a value that no assignment gives.
fn check_value(story: &Story, test: &Test, findings: &mut Findings) -> Option<()> {
    let (name, span) = test
        .names
        .first()
        .filter(|(name, _)| !condition::follows_play(name))?;
    let value = |change| match change {
        Change::To(value) => Some(value),
        _ => None,
    };
    let mut values: Vec<_> = story
        .changes(name)
        .iter()
        .map(|it| value(it.change))
        .collect::<Option<_>>()?;
    let first = story
        .assignments(name)
        .first()
        .filter(|_| !values.iter().any(|&it| test.values.allow(it)))?;
    findings.report(Code::ImpossibleCondition, *span, || {
        values.push(0);
        values.sort_unstable();
        values.dedup();
        let values: Vec<_> = values.iter().map(i64::to_string).collect();
        Report::from(format!(
            "{} is only ever {}, so this never holds",
            quoted(name),
            values.join(" or ")
        ))
        .related("assigned here", story.location(first))
    });
    Some(())
}
