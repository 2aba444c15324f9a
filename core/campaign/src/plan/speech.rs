//! Finding the answers in a conversation that serve the rest of a chain best.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use rustc_hash::FxHashSet;
use skywright_analysis::story::{Beat, Moment};
use skywright_schema::condition::LICENSE_PREFIX;
use skywright_script::{Deed, Dice, Ending, Form, Host, Library, Machine, ScriptId, Stop};
use skywright_syntax::Node;

use super::need::Want;
use super::wishes::WANTED;
use super::world::{Props, World};
use crate::conditions::is_derived;
use crate::{Pilot, derived};

/// Gives what becomes of the mission at an ending, or nothing if that ending will not do.
type Allows<'a> = &'a dyn Fn(Ending) -> Option<Option<Moment>>;

/// What one way through a script does.
#[derive(Clone, Default)]
pub(super) struct Outcome {
    pub(super) values: BTreeMap<Arc<str>, i64>,
    pub(super) deeds: Vec<Deed>,
    /// What becomes of the mission, if this is its offer.
    pub(super) moment: Option<Moment>,
    /// The last answer that was not the first of its choice.
    pub(super) answer: Option<String>,
    /// The rolls of the dice, and the conditions that only play decides, that it has read.
    uncertain: BTreeSet<String>,
    /// Whether those were given values other than the pilot's.
    is_fortunate: bool,
}

/// Reads a pilot, and writes to an outcome.
#[derive(Clone)]
struct Trial<'a> {
    pilot: &'a Pilot,
    outcome: Outcome,
    /// Decides what is uncertain. With none, every roll is 0 and the pilot is taken as they are.
    fortune: Option<Dice>,
    /// The action that shows the conversation, which the game does at its first stop.
    action: Option<ScriptId>,
}

impl<'a> Trial<'a> {
    fn new(pilot: &'a Pilot, action: Option<ScriptId>, fortune: Option<Dice>) -> Self {
        let outcome = Outcome {
            is_fortunate: fortune.is_some(),
            ..Outcome::default()
        };
        Self {
            pilot,
            outcome,
            fortune,
            action,
        }
    }
}

impl Host for Trial<'_> {
    fn get(&mut self, name: &str) -> i64 {
        /// More than any story asks of a pilot.
        const PLENTY: i64 = 1 << 40;
        if let Some(&value) = self.outcome.values.get(name) {
            return value;
        }
        let (own, sides) = (
            self.pilot.value(name).unwrap_or(0),
            derived::sides(self.pilot, name),
        );
        // A tally that the story adds to, such as a reputation, must not be made up.
        if sides.is_none() && !is_derived(name) && !name.starts_with(LICENSE_PREFIX) {
            return own;
        }
        self.outcome.uncertain.insert(name.to_owned());
        match self.fortune.as_mut().is_some_and(|it| it.roll(2) == 1) {
            true => sides.map_or(PLENTY, |it| it as i64 - 1),
            false => own,
        }
    }

    fn set(&mut self, name: &str, value: i64) {
        self.outcome.values.insert(name.into(), value);
    }

    fn perform(&mut self, deed: &Deed) {
        if !deed.is_cosmetic() {
            self.outcome.deeds.push(deed.clone());
        }
    }
}

impl Outcome {
    pub(super) fn plain(moment: Moment) -> Self {
        Self {
            moment: Some(moment),
            ..Self::default()
        }
    }

    pub(super) fn of_action(library: &Library, script: ScriptId, pilot: &Pilot) -> Self {
        let mut trial = Trial::new(pilot, None, None);
        library.execute(script, &mut trial);
        trial.outcome
    }

    /// What must be so for it to come about, beyond the pilot's answers.
    pub(super) fn assumption(&self) -> Option<String> {
        let names: Vec<_> = self
            .uncertain
            .iter()
            .map(|it| format!("\"{it}\""))
            .collect();
        (self.is_fortunate && !names.is_empty())
            .then(|| format!("{} to suit its conversation", names.join(" and ")))
    }

    /// The best way through a conversation. It counts on fortune only if nothing else will do.
    pub(super) fn best(
        props: &mut Props<'_, '_>,
        world: &World,
        beat: Beat<'_>,
        [trigger, conversation]: [Node<'_>; 2],
        allows: Allows<'_>,
    ) -> Option<Self> {
        const MOST_FORTUNES: u64 = 24;
        let script = props.library.load(Form::Conversation, conversation);
        let action = Some(props.library.load(Form::Trigger, trigger));
        let search = |fortune| {
            let (ends, is_uncertain) = Self::all(
                props.library,
                script,
                Trial::new(&world.pilot, action, fortune),
                allows,
            );
            (Self::pick(props, world, beat, ends), is_uncertain)
        };
        let serves =
            |it: &(i64, Self)| matches!(props.wishes.want, Want::Itself) || it.0 > WANTED / 2;
        let (mut best, is_uncertain) = search(None);
        for seed in 0..MOST_FORTUNES {
            if !is_uncertain || best.as_ref().is_some_and(serves) {
                break;
            }
            let (fortunate, _) = search(Some(Dice::new(seed)));
            best = fortunate.filter(|it| best.is_none() || serves(it)).or(best);
        }
        best.map(|it| it.1)
    }

    /// Each way to an ending that will do, and whether any way read something uncertain.
    fn all(
        library: &Library,
        script: ScriptId,
        start: Trial<'_>,
        allows: Allows<'_>,
    ) -> (Vec<Self>, bool) {
        const MOST_STATES: usize = 500;
        let mut queue = VecDeque::from([(Machine::new(script), start)]);
        let (mut seen, mut ends, mut is_uncertain) = (FxHashSet::default(), Vec::new(), false);
        for _ in 0..MOST_STATES {
            let Some((mut machine, mut trial)) = queue.pop_front() else {
                break;
            };
            let stop = machine.run(library, &mut trial);
            if let Some(action) = trial.action.take() {
                library.execute(action, &mut trial);
            }
            is_uncertain |= !trial.outcome.uncertain.is_empty();
            match stop {
                Stop::End(ending) => ends.extend(allows(ending).map(|moment| Self {
                    moment,
                    ..trial.outcome
                })),
                Stop::Name => {
                    machine.resume();
                    queue.push_back((machine, trial));
                }
                Stop::Choice(answers)
                    if seen.insert((
                        machine.address(),
                        trial.outcome.values.clone(),
                        trial.outcome.deeds.len(),
                    )) =>
                {
                    for (number, answer) in answers.iter().enumerate() {
                        let (mut machine, mut trial) = (machine.clone(), trial.clone());
                        trial.outcome.answer = (number > 0)
                            .then(|| brief(&answer.text))
                            .or(trial.outcome.answer);
                        queue.extend(machine.choose(number).then_some((machine, trial)));
                    }
                }
                Stop::Loop(_) => break,
                Stop::Choice(_) | Stop::Value(_) => {}
            }
        }
        (ends, is_uncertain)
    }

    /// The one that scores highest, with its score.
    fn pick(
        props: &Props<'_, '_>,
        world: &World,
        beat: Beat<'_>,
        mut ends: Vec<Self>,
    ) -> Option<(i64, Self)> {
        let scores: Vec<_> = ends
            .iter()
            .map(|it| props.wishes.score(world, beat, it))
            .collect();
        let best = (0..ends.len())
            .rev()
            .max_by_key(|&it| (scores[it], ends[it].answer.is_none()))?;
        // An answer is worth telling only if another that ends alike would do less.
        let is_decisive = (0..ends.len())
            .any(|it| ends[it].moment == ends[best].moment && scores[it] < scores[best]);
        let mut outcome = ends.swap_remove(best);
        outcome.answer.take_if(|_| !is_decisive);
        Some((scores[best], outcome))
    }
}

fn brief(answer: &str) -> String {
    const LONGEST: usize = 60;
    let answer = answer.trim();
    let start = &answer[..answer.floor_char_boundary(LONGEST)];
    format!(
        "`{start}{}`",
        if start.len() < answer.len() {
            "..."
        } else {
            ""
        }
    )
}
