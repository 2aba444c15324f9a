//! A game under a play-tester's control: it can be stopped, changed, taken back and written down.

mod breaks;
mod history;
mod timeline;

use std::sync::Arc;

use chrono::NaiveDate;
use skywright_campaign::{Anchor, Happening, Occurrence, ShortcutError, Snag, Turn, Uuid};
use skywright_flight::Noise;
use skywright_workspace::Snapshot;

pub use self::breaks::Breakpoints;
use self::breaks::Vigil;
pub(crate) use self::history::History;
pub use self::timeline::{Moment, Timeline};
use crate::record::{Scene, Tape};
use crate::{Game, Input, Intervention, InterventionError, Outset, Script, Shortcut, Steering};

const MOST_ENTRIES: usize = 5000;
/// The frames of flight from one moment of the timeline to the next.
const MOMENT_PERIOD: u64 = 30;

/// A game, with its past. Everything that moves the game goes through here.
#[derive(Debug)]
pub struct Director {
    /// What halts the game.
    pub breakpoints: Breakpoints,
    game: Game,
    timeline: Timeline,
    log: History<Entry>,
    tape: Tape,
    vigil: Vigil,
    halt: Option<Entry>,
}

/// A line of the log.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The day in the game.
    pub date: NaiveDate,
    /// What it is about.
    pub topic: Topic,
    /// What it says.
    pub text: String,
    /// The line that has brought it about.
    pub anchor: Option<Anchor>,
}

/// What an [`Entry`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Topic {
    /// A mission or an event.
    Story,
    /// A mission that is lost.
    Failure,
    /// An answer, or the value of a condition.
    Detail,
    /// A landing or a jump.
    Travel,
    /// Something that the play-tester has done.
    Intervention,
}

impl Director {
    /// Takes charge of a game.
    pub fn new(game: Game) -> Self {
        let mut director = Self {
            breakpoints: Breakpoints::default(),
            vigil: Vigil::default(),
            game,
            timeline: Timeline::default(),
            log: History::new(MOST_ENTRIES),
            tape: Tape::default(),
            halt: None,
        };
        director.restage(|_| {});
        director
    }

    /// The game, as it is now or at the moment that has been gone back to.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Does what a player has asked for, unless the game is halted.
    pub fn send(&mut self, input: Input) {
        if self.halt.is_none() {
            self.branch();
            self.vigil.take_on(&self.game, &self.breakpoints);
            let (scene, is_open) = (Scene::of(&self.game), !self.game.screens.is_empty());
            let stroke = self.tape.hear(&self.game, &input);
            self.game.obey(input);
            self.tape.note_press(stroke, &self.game);
            let has_news = self.take_note(&scene);
            // Going back to an offer must find the screen that made it, so each press on one is kept.
            if is_open || !self.game.screens.is_empty() {
                self.mark(has_news);
            }
        }
    }

    /// Lets a sixtieth of a second pass, unless the game is halted.
    pub fn step(&mut self, steering: Steering) {
        if self.halt.is_some() {
            return;
        }
        self.vigil.take_on(&self.game, &self.breakpoints);
        let scene = Scene::of(&self.game);
        self.game.step(steering);
        let has_flown = self.game.frame() != scene.frame;
        if has_flown || self.game.pilot.has_happenings() || !scene.has_screens_of(&self.game) {
            self.branch();
            let has_news = self.take_note(&scene);
            if has_news
                || !scene.has_screens_of(&self.game)
                || self.game.frame().is_multiple_of(MOMENT_PERIOD)
            {
                self.mark(has_news);
            }
        }
    }

    /// Makes a change from outside the rules.
    pub fn intervene(&mut self, intervention: &Intervention) -> Result<(), InterventionError> {
        self.game.intervene(intervention)?;
        self.branch();
        self.write(Topic::Intervention, intervention.to_string(), None);
        self.tape.note_intervention(intervention);
        self.start_afresh();
        Ok(())
    }

    /// Lets `work` do to the game what no key does, such as to begin another. A recording starts over.
    pub fn restage<T>(&mut self, work: impl FnOnce(&mut Game) -> T) -> T {
        let result = work(&mut self.game);
        self.branch();
        self.tape.cut();
        self.start_afresh();
        result
    }

    /// Turns to another game, which has just begun, and takes a shortcut in it. The timeline and the
    /// recording begin before an offer on a planet. If it fails, nothing changes.
    pub fn take_shortcut(
        &mut self,
        mut game: Game,
        shortcut: &Shortcut,
    ) -> Result<Outset, ShortcutError> {
        let outset = game.approach(shortcut)?;
        match outset.offer {
            Some(offer) if !offer.venue.is_in_space() => {
                self.restage(|it| *it = game);
                let scene = Scene::of(&self.game);
                self.game.present(offer);
                self.take_note(&scene);
                self.mark(true);
            }
            // Only an arrival makes an offer in flight, so there is no moment to go back to.
            offer => {
                if let Some(offer) = offer {
                    game.present(offer);
                }
                self.restage(|it| *it = game);
            }
        }
        Ok(outset)
    }

    /// Takes up another version of the files. Says whether it differs in what a game reads.
    pub fn reload(&mut self, snapshot: &Arc<Snapshot>) -> bool {
        self.game.reload(snapshot)
    }

    /// Stops telling of a snag, until there has been an edit without it.
    pub fn dismiss(&mut self, snag: &Snag) {
        self.game.dismissed.push(snag.clone());
    }

    /// Saves a pilot who is landed. A moment that is only being looked at does not count: the latest does.
    pub fn save(&mut self) {
        match self.timeline.shown().and(self.timeline.moments().last()) {
            Some(latest) => {
                let mut present = latest.game().clone();
                present.saves = std::mem::take(&mut self.game.saves);
                present.save();
                self.game.saves = present.saves;
            }
            None => self.game.save(),
        }
    }

    /// Takes the sounds that have been made since this was last asked.
    pub fn take_noises(&mut self) -> Vec<Noise> {
        self.game.take_noises()
    }

    /// What a breakpoint has halted the game for.
    pub fn halt(&self) -> Option<&Entry> {
        self.halt.as_ref()
    }

    /// Lets a halted game go on.
    pub fn resume(&mut self) {
        self.halt = None;
    }

    /// The steps that have led to the game as it is shown, the earliest first.
    pub fn log(&self) -> impl DoubleEndedIterator<Item = &Entry> + ExactSizeIterator {
        self.log.until(self.timeline.shown().map(|it| it.log_end))
    }

    /// The moments that can be gone back to.
    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    /// Shows a moment of the timeline, with the files as they are now. Later moments last until the
    /// game moves on from there. Saved games stay as they are.
    pub fn rewind(&mut self, index: usize) {
        if index >= self.timeline.moments().len() {
            return;
        }
        if self.timeline.shown().is_none() && self.timeline.is_behind(&self.game) {
            self.timeline.append(self.moment());
        }
        if let Some(mut game) = self.timeline.show(index) {
            game.saves = self.game.saves.clone();
            game.reload(self.game.files());
            game.take_noises();
            (self.vigil, self.game, self.halt) =
                (Vigil::over(&game, &self.breakpoints), game, None);
        }
    }

    /// Goes back to just before a mission was offered. Says whether the timeline reaches that far.
    pub fn return_to_offer(&mut self, mission: Uuid) -> bool {
        let Some(index) = self.timeline.offer_of(mission) else {
            return false;
        };
        self.rewind(index);
        true
    }

    /// What has been played up to the game as it is shown, to be written as a test.
    pub fn script(&self) -> Script {
        self.tape
            .script(&self.game, self.timeline.shown().map(|it| it.tape_end))
    }

    /// Who, where and when the pilot was as that began, if it has.
    pub fn recording_start(&self) -> Option<&str> {
        self.tape.start(self.timeline.shown().map(|it| it.tape_end))
    }

    /// Leaves what has been played so far out of the next test.
    pub fn restart_recording(&mut self) {
        self.restage(|_| {});
    }

    /// Forgets the future of a moment that has been gone back to.
    fn branch(&mut self) {
        if let Some(moment) = self.timeline.branch() {
            self.log.truncate(moment.log_end);
            self.tape.truncate(moment.tape_end);
        }
    }

    /// Notes a change that the play-tester has made, and so need not be halted for.
    fn start_afresh(&mut self) {
        let happenings = self.game.pilot.take_happenings();
        self.digest(&Scene::of(&self.game), &happenings);
        (self.vigil, self.halt) = (Vigil::over(&self.game, &self.breakpoints), None);
        self.mark(true);
    }

    /// Says whether the story has moved on since the scene.
    fn take_note(&mut self, scene: &Scene) -> bool {
        let happenings = self.game.pilot.take_happenings();
        for happening in &happenings {
            if let Occurrence::Mission(id, _, Turn::Offered) = happening.occurrence {
                self.timeline.pin_offer(id);
            }
        }
        self.digest(scene, &happenings)
    }

    fn digest(&mut self, scene: &Scene, happenings: &[Happening]) -> bool {
        self.tape.follow(scene, &mut self.game, happenings);
        for happening in happenings {
            if let Some(topic) = self.topic_of(happening) {
                self.write(
                    topic,
                    happening.occurrence.to_string(),
                    happening.anchor.clone(),
                );
            }
        }
        let report = self.vigil.look(&self.game, happenings, &self.breakpoints);
        let has_news = !happenings.is_empty() || !report.losses.is_empty();
        report.losses.into_iter().for_each(|it| self.log.push(it));
        self.halt = report.halt;
        has_news
    }

    /// The conditions that count missions and events say nothing that their own entries do not.
    fn topic_of(&self, happening: &Happening) -> Option<Topic> {
        let story = self.game.pilot.snapshot().index.story();
        Some(match &happening.occurrence {
            Occurrence::Condition(name, _)
                if happening.anchor.is_none() || story.owner(name).is_some() =>
            {
                return None;
            }
            Occurrence::Condition(..) | Occurrence::Answer(_) => Topic::Detail,
            Occurrence::Landed(_) | Occurrence::Entered(_) => Topic::Travel,
            Occurrence::Mission(.., Turn::Failed) => Topic::Failure,
            _ => Topic::Story,
        })
    }

    fn write(&mut self, topic: Topic, text: String, anchor: Option<Anchor>) {
        self.log.push(Entry::new(&self.game, topic, text, anchor));
    }

    fn mark(&mut self, has_news: bool) {
        if !has_news {
            self.timeline.drop_if_superseded(&self.game);
        }
        self.timeline.push(self.moment(), self.game.files());
    }

    fn moment(&self) -> Moment {
        Moment::new(&self.game, self.log.end(), self.tape.end())
    }
}

impl Entry {
    fn new(game: &Game, topic: Topic, text: String, anchor: Option<Anchor>) -> Self {
        Self {
            date: game.pilot.date(),
            topic,
            text,
            anchor,
        }
    }
}
