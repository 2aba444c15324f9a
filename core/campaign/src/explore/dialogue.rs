//! Trying every answer of a conversation, and going on with those that serve the run best.

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};
use skywright_analysis::story::{BeatId, Moment};
use skywright_schema::Kind;
use skywright_schema::condition::EVENT_PREFIX;
use skywright_script::{Answer, Ending, Stop, is_chance};
use uuid::Uuid;

use super::catalog::{Sight, Speech, spot};
use super::finding::{FindingKind, abridged};
use super::run::{Move, MoveKind, Outcome, Run};
use crate::{Pilot, Prompt, Talk};

/// The answers that are tried in one conversation.
const MOST_ANSWERS: usize = 600;
/// Once it has been ended, each choice is tried in only so many states.
const MOST_VISITS: usize = 4;
/// A conversation takes about as long as so many moves to be found endless.
const LOOP_WORK: u64 = 200;

/// One way through a conversation, so far.
#[derive(Clone)]
struct Branch {
    pilot: Pilot,
    talk: Talk,
    answers: Vec<Arc<Move>>,
    /// The choice that it has come from.
    parent: Option<usize>,
}

/// A choice, in one state of the pilot.
struct Fork {
    step: usize,
    answers: Vec<Arc<Move>>,
    parents: Vec<usize>,
    /// Whether anything follows it but more choices, all of which have been tried.
    has_exit: bool,
}

/// A way that a prompt can end.
struct Candidate {
    score: i64,
    pilot: Pilot,
    answers: Vec<Arc<Move>>,
    ending: Ending,
}

impl Run<'_> {
    pub(super) fn answer(&mut self, prompt: Prompt) -> Outcome {
        let (offer, best) = match prompt {
            Prompt::Notice(_) => return Ok(()),
            Prompt::Offer(id, _) => {
                let offer = self.offered(Some(id));
                let endings = [(Ending::Accept, "Accept"), (Ending::Decline, "Decline")];
                let candidates = endings.map(|(ending, text)| {
                    let mut pilot = self.pilot.clone();
                    pilot.answer_offer(id, ending);
                    self.judge(pilot, vec![deed(text.to_owned(), None)], offer, ending)
                });
                (offer, candidates.into_iter().max_by_key(|it| it.score))
            }
            Prompt::Talk(talk) => {
                let offer = self.offered(talk.mission().filter(|_| talk.is_offer()));
                (offer, self.converse(*talk, offer)?)
            }
        };
        self.is_trapped |= best.is_none();
        if let Some(best) = best {
            self.pilot = best.pilot;
            self.moves.extend(best.answers);
            if let Some(mission) = offer.filter(|_| best.ending.defers()) {
                self.note((mission, Moment::Defer));
            }
        }
        self.spend(1)
    }

    fn offered(&self, id: Option<Uuid>) -> Option<BeatId> {
        let name = &self.pilot.mission(id?)?.name;
        Some(self.catalog.template(name)?.beat.id())
    }

    /// Searches depth first, so that it soon has one ending to fall back on.
    fn converse(&mut self, talk: Talk, offer: Option<BeatId>) -> Outcome<Option<Candidate>> {
        let catalog = self.catalog;
        let trigger = catalog.addresses.get(&talk.footprints.speaker).copied();
        let number = trigger.and_then(|it| catalog.triggers[it].speech);
        let speech = number.map(|it| &catalog.speeches[it]);
        let (mut forks, mut numbers) = (Vec::<Fork>::new(), FxHashMap::default());
        let (mut visits, mut best) = (FxHashMap::default(), None::<Candidate>);
        let mut pending = vec![Branch {
            pilot: self.pilot.clone(),
            talk,
            answers: Vec::new(),
            parent: None,
        }];
        let mut tried = 0;
        while let Some(mut branch) = pending.pop() {
            if let Some(number) = number {
                self.note_footprints(number, &branch.talk);
            }
            let step = branch.talk.footprints.step;
            let exit = |forks: &mut [Fork]| {
                if let Some(parent) = branch.parent {
                    forks[parent].has_exit = true;
                }
            };
            if let Some((kind, step)) = impasse(&branch.talk, speech) {
                exit(&mut forks);
                self.suspect_speech(trigger, kind, step, &branch.answers);
                self.spend(LOOP_WORK * u64::from(!branch.talk.footprints.circle.is_empty()))?;
                continue;
            }
            let answers = match &branch.talk.stop {
                Stop::Choice(answers) => answers.clone(),
                Stop::Name => Vec::new(),
                stop => {
                    let ending = match *stop {
                        Stop::End(ending) => ending,
                        _ => Ending::Decline,
                    };
                    exit(&mut forks);
                    branch.pilot.conclude(&branch.talk);
                    let candidate = self.judge(branch.pilot, branch.answers, offer, ending);
                    best = best
                        .into_iter()
                        .chain([candidate])
                        .max_by_key(|it| it.score);
                    continue;
                }
            };
            let state = (step, fingerprint(&branch.pilot));
            let fork = *numbers.entry(state).or_insert(forks.len());
            if let Some(known) = forks.get_mut(fork) {
                known.parents.extend(branch.parent);
                continue;
            }
            let visits = visits.entry(step).or_insert(0);
            *visits += 1;
            let is_left = tried > MOST_ANSWERS || best.is_some() && *visits > MOST_VISITS;
            forks.push(Fork {
                step,
                answers: branch.answers.clone(),
                parents: Vec::from_iter(branch.parent),
                has_exit: is_left,
            });
            if is_left {
                continue;
            }
            branch.parent = Some(fork);
            let sequels = self.go_on_from(branch, &answers, speech)?;
            tried += sequels.len();
            pending.extend(sequels);
        }
        // Other rolls of the dice might lead out.
        if let Some(trap) =
            trap(&mut forks).filter(|_| speech.is_some_and(|it| !it.reads(is_chance)))
        {
            self.suspect_speech(trigger, FindingKind::NoWayOut, trap.step, &trap.answers);
        }
        Ok(best)
    }

    /// Counts as seen the steps that a conversation has been through. `speech` is its number.
    fn note_footprints(&mut self, speech: usize, talk: &Talk) {
        let (entered, shown) = (talk.footprints.entered.ones(), talk.footprints.shown.ones());
        let sights = &mut self.harvest.sights;
        sights.extend(entered.map(|it| Sight::Entered(speech, it)));
        sights.extend(shown.map(|it| Sight::Shown(speech, it)));
    }

    /// A branch for each answer that can be picked, the new ones last. With no answers, a name is given.
    fn go_on_from(
        &mut self,
        mut branch: Branch,
        answers: &[Answer],
        speech: Option<&Speech<'_>>,
    ) -> Outcome<Vec<Branch>> {
        // Copies need not carry all that has been said.
        branch.talk.transcript.clear();
        let mut picks = Vec::from_iter(answers.iter().enumerate().filter(|it| it.1.is_active));
        self.shuffle(&mut picks);
        picks.sort_by_key(|it| !branch.talk.footprints.entered.contains(it.1.step));
        self.spend(picks.len().max(1) as u64)?;
        if answers.is_empty() {
            let name = branch.pilot.name.clone();
            branch.pilot.give_name(&mut branch.talk, name);
            return Ok(vec![branch]);
        }
        let sequels = picks.into_iter().map(|(index, answer)| {
            let mut next = branch.clone();
            next.pilot.choose(&mut next.talk, index);
            let text = format!("Answer {}: {}", index + 1, abridged(&answer.text));
            next.answers
                .push(deed(text, speech.map(|it| (it, answer.step))));
            next
        });
        Ok(sequels.collect())
    }

    fn judge(
        &mut self,
        pilot: Pilot,
        answers: Vec<Arc<Move>>,
        offer: Option<BeatId>,
        ending: Ending,
    ) -> Candidate {
        const AIM: i64 = 1 << 20;
        const WISH: i64 = 1 << 10;
        /// An offer that is taken leaves most of the story open.
        const ACCEPTANCE: i64 = 1 << 6;
        let stored = |name: &str| pilot.conditions.get(name).copied().unwrap_or(0);
        let mut score = self.dice.roll(ACCEPTANCE.unsigned_abs()) as i64;
        score += ACCEPTANCE * i64::from(ending.accepts()) - (AIM << 10) * i64::from(pilot.is_dead);
        for wish in &self.wishes {
            score -= match wish.values.distance(wish.sum(|it| stored(it))) {
                0 => 0,
                distance => WISH + 2 * ACCEPTANCE * distance.min(100) as i64,
            };
        }
        for &(id, moment) in &self.pursued {
            let beat = self.catalog.story.beat(id);
            let mut contracts = pilot.missions().iter();
            let contract = contracts.find(|it| it.name == *beat.name());
            let is_served = match moment {
                Moment::Decline => offer == Some(id) && ending.declines(),
                Moment::Defer => offer == Some(id) && ending.defers(),
                Moment::Accept => offer == Some(id) && ending.accepts(),
                Moment::Fail => contract.is_some_and(|it| pilot.has_failed(it)),
                Moment::Happen if beat.kind() == Kind::Event => {
                    stored(&[EVENT_PREFIX, beat.name()].concat()) != 0
                        || pilot.agenda.iter().any(|it| it.1 == *beat.name())
                }
                Moment::Offer | Moment::Happen => false,
                _ => contract.is_some_and(|it| !pilot.has_failed(it)),
            };
            score += AIM * i64::from(is_served);
        }
        Candidate {
            score,
            pilot,
            answers,
            ending,
        }
    }
}

fn deed(text: String, place: Option<(&Speech<'_>, usize)>) -> Arc<Move> {
    Arc::new(Move {
        kind: MoveKind::Deed,
        text,
        spot: place.map(|(speech, step)| spot(speech.file, speech.line(step))),
    })
}

/// What keeps a conversation from ever ending from here, and the step to blame.
fn impasse(talk: &Talk, speech: Option<&Speech<'_>>) -> Option<(FindingKind, usize)> {
    let step = talk.footprints.step;
    match (&talk.stop, talk.footprints.circle.first()) {
        (_, Some(&first)) => Some((FindingKind::EndlessLoop, first)),
        (Stop::Choice(answers), _) if !answers.iter().any(|it| it.is_active) => {
            Some((FindingKind::NoAnswer, step))
        }
        (Stop::Choice(_) | Stop::Name, _) if !speech?.can_end.contains(step) => {
            Some((FindingKind::NoWayOut, step))
        }
        _ => None,
    }
}

/// The first choice from which every answer has been tried, and none leads out.
fn trap(forks: &mut [Fork]) -> Option<&Fork> {
    let mut pending = Vec::from_iter((0..forks.len()).filter(|&it| forks[it].has_exit));
    while let Some(fork) = pending.pop() {
        for parent in std::mem::take(&mut forks[fork].parents) {
            forks[parent].has_exit = true;
            pending.push(parent);
        }
    }
    forks.iter().find(|it| !it.has_exit)
}

/// Differs between pilots on whom a conversation has had different effects.
fn fingerprint(pilot: &Pilot) -> u64 {
    // The sum must not depend on the order of the table, and must mix better than the hash does.
    let mix = |hash: u64| (hash ^ hash >> 31).wrapping_mul(hash | 1);
    let set = pilot.conditions.iter().filter(|it| *it.1 != 0);
    let conditions = set.fold(0_u64, |sum, it| {
        sum.wrapping_add(mix(FxBuildHasher.hash_one(it)))
    });
    let standing = Vec::from_iter(pilot.reputations.values().map(|it| it.to_bits()));
    let failures = pilot.missions().iter().filter(|it| it.has_failed).count();
    // Each gift of a ship or an outfit leaves a message.
    let counts = [pilot.agenda.len(), pilot.messages.len(), failures];
    FxBuildHasher.hash_one((conditions, standing, pilot.account.credits, counts))
}
