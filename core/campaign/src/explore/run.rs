//! One stretch of play: its pilot, the moves that it has made, and what it has come across.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::sync::atomic::Ordering;

use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};
use skywright_analysis::story::{BeatId, Moment};
use skywright_script::{Dice, Goal, Test};
use skywright_syntax::Tree;

use super::Progress;
use super::catalog::{Catalog, Milestone, Sight};
use super::dead_ends::Suspect;
use super::trace::Sign;
use crate::{Pilot, Spot};

/// Whether something has been brought about or, if not, what stood in the way.
pub(super) type Outcome<T = ()> = Result<T, String>;

/// A step on the way to a finding.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// What sort of step it is.
    pub kind: MoveKind,
    /// It, in words.
    pub text: String,
    /// The line that it is about.
    pub spot: Option<Spot>,
}

/// The kinds of [`Move`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveKind {
    /// The player does it.
    Deed,
    /// The story does.
    Result,
    /// It is taken for granted.
    Assumption,
}

impl MoveKind {
    /// How it is written.
    pub fn word(self) -> &'static str {
        match self {
            Self::Deed => "do",
            Self::Result => "see",
            Self::Assumption => "assume",
        }
    }
}

/// Copies of it share their beginning, so that thousands of long ones can be kept.
pub(super) type Trail = imbl::Vector<Arc<Move>>;

/// A pilot with nothing left to answer, and how it came there.
#[derive(Clone)]
pub(super) struct Checkpoint {
    pub(super) pilot: Pilot,
    pub(super) moves: Trail,
}

impl Checkpoint {
    /// A copy of its pilot. The universe that this works out is its own, and goes with it.
    pub(super) fn resumed(&self) -> Pilot {
        Pilot {
            aftermath: Arc::default(),
            ..self.pilot.clone()
        }
    }
}

/// What runs have come across.
#[derive(Default)]
pub(super) struct Harvest {
    pub(super) sights: FxHashSet<Sight>,
    /// For each mission, where play stood shortly before it was offered.
    pub(super) doorsteps: BTreeMap<BeatId, Arc<Checkpoint>>,
    /// Where it stood just after each milestone.
    pub(super) aftermaths: BTreeMap<Milestone, Arc<Checkpoint>>,
    /// The steps to those that are no longer kept whole.
    trails: BTreeMap<Milestone, Trail>,
    pub(super) suspects: Vec<Suspect>,
    pub(super) assumptions: IndexSet<String>,
}

impl Harvest {
    pub(super) fn has(&self, milestone: Milestone) -> bool {
        self.sights.contains(&Sight::Milestone(milestone))
    }

    /// The steps by which a milestone was reached.
    pub(super) fn trail(&self, milestone: Milestone) -> Option<&Trail> {
        let whole = self.aftermaths.get(&milestone).map(|it| &it.moves);
        whole.or(self.trails.get(&milestone))
    }

    /// Keeps only the steps of the aftermaths that nothing will start from. A pilot holds every ship of
    /// every mission on offer or under way, which can be megabytes.
    pub(super) fn thin(&mut self, is_needed: impl Fn(Milestone) -> bool) {
        for (milestone, spent) in self.aftermaths.extract_if(.., |&it, _| !is_needed(it)) {
            self.trails
                .entry(milestone)
                .or_insert_with(|| spent.moves.clone());
        }
    }

    /// Of two ways to the same thing, the shorter is kept.
    pub(super) fn absorb(&mut self, other: Self) {
        fn keep_shorter<K: Ord>(
            all: &mut BTreeMap<K, Arc<Checkpoint>>,
            more: BTreeMap<K, Arc<Checkpoint>>,
        ) {
            for (key, new) in more {
                let old = all.entry(key).or_insert_with(|| Arc::clone(&new));
                if new.moves.len() < old.moves.len() {
                    *old = new;
                }
            }
        }
        self.sights.extend(other.sights);
        self.assumptions.extend(other.assumptions);
        for (milestone, trail) in other.trails {
            self.trails.entry(milestone).or_insert(trail);
        }
        keep_shorter(&mut self.doorsteps, other.doorsteps);
        keep_shorter(&mut self.aftermaths, other.aftermaths);
        for new in other.suspects {
            match self.suspects.iter_mut().find(|it| it.is_like(&new)) {
                Some(old) if new.finding.steps.len() < old.finding.steps.len() => *old = new,
                Some(_) => {}
                None => self.suspects.push(new),
            }
        }
    }
}

pub(super) struct Run<'a> {
    pub(super) catalog: &'a Catalog<'a>,
    /// What earlier rounds have found.
    pub(super) known: &'a Harvest,
    pub(super) harvest: Harvest,
    pub(super) pilot: Pilot,
    pub(super) moves: Trail,
    /// For the run's own choices. The pilot has others.
    pub(super) dice: Dice,
    /// Whether it takes the likeliest way, or any.
    pub(super) is_first_try: bool,
    /// What is being worked toward, the aim first.
    pub(super) pursued: Vec<Milestone>,
    /// What must hold besides, for the aim's conversation to come to the step that is wanted.
    pub(super) guards: &'a [(Goal, &'a Tree)],
    /// The tests that those need, which decide between answers.
    pub(super) wishes: Vec<Test>,
    pub(super) given_up: BTreeSet<Milestone>,
    /// Whether a conversation has no way out, so that nothing more can be done.
    pub(super) is_trapped: bool,
    pub(super) work: u64,
    allowance: u64,
    progress: &'a Progress,
    counts: FxHashMap<Milestone, u32>,
    /// The milestones since the player last had nothing to answer.
    unsettled: Vec<Milestone>,
    latest: Arc<Checkpoint>,
}

impl<'a> Run<'a> {
    pub(super) fn new(
        catalog: &'a Catalog<'a>,
        known: &'a Harvest,
        start: &Arc<Checkpoint>,
        seed: u64,
        allowance: u64,
        progress: &'a Progress,
    ) -> Self {
        let (mut pilot, mut dice) = (start.resumed(), Dice::new(seed));
        pilot.dice = Dice::new(dice.roll(u64::MAX));
        Self {
            catalog,
            known,
            harvest: Harvest::default(),
            pilot,
            moves: start.moves.clone(),
            dice,
            is_first_try: true,
            pursued: Vec::new(),
            guards: &[],
            wishes: Vec::new(),
            given_up: BTreeSet::new(),
            is_trapped: false,
            work: 0,
            allowance,
            progress,
            counts: FxHashMap::default(),
            unsettled: Vec::new(),
            latest: Arc::clone(start),
        }
    }

    /// Counts work that is about to be done, unless the run is over.
    pub(super) fn spend(&mut self, work: u64) -> Outcome {
        /// Each checkpoint holds them all. Real stories have a few dozen.
        const MOST_MISSIONS: usize = 500;
        if self.pilot.is_dead {
            return Err("the pilot dies on the way".to_owned());
        } else if self.is_trapped {
            return Err("a conversation on the way has no end".to_owned());
        }
        let (missions, left) = (&self.pilot.missions, self.allowance - self.work);
        let is_swamped = missions.active.len() + missions.offers.len() > MOST_MISSIONS;
        // Such a run is charged in full, or thousands more would go the same slow way.
        let granted = if is_swamped { left } else { work.min(left) };
        self.work += granted;
        self.progress.moves.fetch_add(granted, Ordering::Relaxed);
        match self.work < self.allowance && !self.progress.is_cancelled() {
            true => Ok(()),
            false if is_swamped => Err(format!(
                "more than {MOST_MISSIONS} missions are on offer or under way at once"
            )),
            false => Err("it takes more moves than one run has".to_owned()),
        }
    }

    /// How often a milestone has come in this run.
    pub(super) fn count(&self, milestone: Milestone) -> u32 {
        self.counts.get(&milestone).copied().unwrap_or(0)
    }

    pub(super) fn log(&mut self, kind: MoveKind, text: String, spot: Option<Spot>) {
        self.moves.push_back(Arc::new(Move { kind, text, spot }));
    }

    pub(super) fn log_deed(&mut self, text: String) {
        self.log(MoveKind::Deed, text, None);
    }

    /// `gist` is for the list of all assumptions, which has no room for each number.
    pub(super) fn log_assumption(&mut self, gist: &str, particulars: &str) {
        /// What has been assumed a moment ago is not told again.
        const RECENT: usize = 12;
        let text = format!("Assume {particulars}");
        self.harvest.assumptions.insert(gist.to_owned());
        let mut recent = self.moves.iter().rev().take(RECENT);
        if !recent.any(|it| it.text == text) {
            self.log(MoveKind::Assumption, text, None);
        }
    }

    /// Puts items in an order of chance, unless this is the first try.
    pub(super) fn vary<T>(&mut self, items: &mut [T]) {
        if !self.is_first_try {
            self.shuffle(items);
        }
    }

    pub(super) fn shuffle<T>(&mut self, items: &mut [T]) {
        for index in 1..items.len() {
            items.swap(index, self.dice.roll(index as u64 + 1) as usize);
        }
    }

    pub(super) fn checkpoint(&self) -> Arc<Checkpoint> {
        let mut pilot = self.pilot.clone();
        pilot.release(0);
        // Each would keep megabytes of its own.
        pilot.aftermath = Arc::default();
        // A run that wants a job has it posted anew.
        pilot.missions.jobs.clear();
        Arc::new(Checkpoint {
            pilot,
            moves: self.moves.clone(),
        })
    }

    /// Whether its missions have so many ships that thousands of checkpoints would fill the memory.
    fn is_crowded(&self) -> bool {
        const MOST_SHIPS: usize = 8;
        let missions = &self.pilot.missions;
        let parties = (missions.active.iter().chain(&missions.offers)).flat_map(|it| &it.parties);
        parties.map(|it| it.ships.len()).sum::<usize>() > MOST_SHIPS
    }

    /// Marks where play stands, for the missions that are offered next.
    pub(super) fn mark_doorstep(&mut self) {
        self.latest = self.checkpoint();
    }

    /// Answers all that waits for the player, and takes note of what has come to pass.
    pub(super) fn settle(&mut self) -> Outcome {
        loop {
            self.read_signs();
            let Some(prompt) = self.pilot.prompts.pop() else {
                break;
            };
            self.answer(prompt)?;
        }
        self.pilot.messages.clear();
        let mut checkpoint = None;
        for milestone in std::mem::take(&mut self.unsettled) {
            let known = self.known.trail(milestone);
            let is_shortest = known.is_none_or(|it| it.len() > self.moves.len());
            if is_shortest && !self.catalog.leads_on(milestone) && self.is_crowded() {
                let trail = self.harvest.trails.entry(milestone);
                trail.or_insert_with(|| self.moves.clone());
            } else if is_shortest {
                let checkpoint = checkpoint.get_or_insert_with(|| self.checkpoint());
                let aftermaths = &mut self.harvest.aftermaths;
                aftermaths
                    .entry(milestone)
                    .or_insert_with(|| Arc::clone(checkpoint));
            }
            if milestone.1 == Moment::Accept {
                self.examine_new(milestone.0);
            }
        }
        self.spend(0)
    }

    pub(super) fn note(&mut self, milestone @ (id, moment): Milestone) {
        let beat = self.catalog.story.beat(id);
        *self.counts.entry(milestone).or_default() += 1;
        if !self.catalog.is_own(beat) {
            return;
        }
        self.harvest.sights.insert(Sight::Milestone(milestone));
        self.unsettled.push(milestone);
        let news = match moment {
            Moment::Offer => {
                let doorstep = self.harvest.doorsteps.entry(id);
                doorstep.or_insert_with(|| Arc::clone(&self.latest));
                "is offered"
            }
            Moment::Accept => "is accepted",
            Moment::Decline => "is declined",
            Moment::Defer => "is put off",
            Moment::Complete => "is completed",
            Moment::Fail => "fails",
            Moment::Abort => "is given up",
            Moment::Happen => "happens",
            Moment::Underway(_) => return,
        };
        let text = format!("The {} \"{}\" {news}", beat.kind(), beat.name());
        self.log(MoveKind::Result, text, Some(beat.location().into()));
    }

    fn read_signs(&mut self) {
        let catalog = self.catalog;
        for sign in std::mem::take(&mut self.pilot.trace_mut().signs) {
            let (address, has_spoken) = match sign {
                Sign::Acted(address) => (address, false),
                Sign::Spoke(address) => (address, true),
                Sign::Happened(event) => {
                    self.note((event, Moment::Happen));
                    continue;
                }
                Sign::Mission(name, moment) => {
                    if let Some(template) = catalog.template(&name) {
                        self.note((template.beat.id(), moment));
                    }
                    continue;
                }
            };
            let Some(&number) = catalog.addresses.get(&address) else {
                continue;
            };
            let trigger = &catalog.triggers[number];
            self.harvest.sights.insert(Sight::Trigger(number));
            if matches!(trigger.milestone.1, Moment::Underway(_)) {
                self.note(trigger.milestone);
            }
            if let Some(speech) = trigger.speech.filter(|_| has_spoken) {
                let sights = [Sight::Entered(speech, 0), Sight::Shown(speech, 0)];
                self.harvest.sights.extend(sights);
            }
        }
    }
}
