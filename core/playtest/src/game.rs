//! One game, and the frame that moves it on.

use std::collections::VecDeque;
use std::sync::Arc;

use skywright_analysis::Venue;
use skywright_campaign::{Course, Origin, OriginError, Pilot, Prompt, Snag};
use skywright_flight::{Gallery, Noise};
use skywright_syntax::Tree;
use skywright_workspace::Snapshot;

use crate::screens::{BoardingView, Dialog, PlanetView, TalkView};
use crate::space::{Outcome, Switches};
use crate::{Command, Preferences, Saves, Screen, Space, Steering};

const MOST_MESSAGES: usize = 200;
/// Sounds that no one takes are dropped beyond so many.
const MOST_NOISES: usize = 2000;

/// A game. The same seed and the same input always give the same one, and a copy goes on by itself.
#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) pilot: Pilot,
    /// The name that the pilot is saved under. A new pilot gets one with its first save.
    pub(crate) slot: Option<Arc<str>>,
    pub(crate) is_begun: bool,
    /// It is there from take-off to landing.
    pub(crate) space: Option<Space>,
    /// The last is on top. With none, the player is flying.
    pub(crate) screens: Vec<Screen>,
    pub(crate) saves: Saves,
    preferences: Preferences,
    pub(crate) commands: Vec<Command>,
    messages: VecDeque<Message>,
    noises: Vec<Noise>,
    gallery: Arc<Gallery>,
    switches: Switches,
    frame: u64,
    pub(crate) is_invulnerable: bool,
    files: Arc<Snapshot>,
    snags: Vec<Snag>,
    pub(crate) dismissed: Vec<Snag>,
    /// The pilots that have been seated so far.
    pub(crate) seatings: u64,
}

/// A line that the player is told in passing.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Message {
    /// What it says.
    pub text: String,
    /// The frames of flight before it.
    pub frame: u64,
}

impl Game {
    /// A game at its main menu.
    pub fn new(
        snapshot: &Arc<Snapshot>,
        seed: u64,
        preferences: Preferences,
        saves: Saves,
    ) -> Self {
        let mut pilot = Pilot::blank(snapshot, seed);
        pilot.keep_journal();
        Self {
            pilot,
            slot: None,
            is_begun: false,
            space: None,
            screens: vec![Screen::Menu],
            saves,
            preferences,
            commands: Vec::new(),
            messages: VecDeque::new(),
            noises: Vec::new(),
            gallery: crate::gallery(snapshot),
            switches: Switches::default(),
            frame: 0,
            is_invulnerable: false,
            files: Arc::clone(snapshot),
            snags: Vec::new(),
            dismissed: Vec::new(),
            seatings: 0,
        }
    }

    /// Begins a new game, or goes on with a saved one. If that fails, nothing changes.
    pub fn begin(&mut self, origin: &Origin) -> Result<(), OriginError> {
        let mut pilot = self.pilot.successor();
        pilot.begin(origin)?;
        self.seat(pilot, None, !matches!(origin, Origin::Save(_)));
        Ok(())
    }

    /// Takes up another version of the files, and plays on. Says whether it differs in what a game reads.
    pub fn reload(&mut self, snapshot: &Arc<Snapshot>) -> bool {
        let old = std::mem::replace(&mut self.files, Arc::clone(snapshot));
        let has_new_pictures = !Arc::ptr_eq(&old.images, &snapshot.images);
        if !has_new_pictures && Arc::ptr_eq(&old.index, &snapshot.index) {
            return false;
        }
        let (before, universe) = (
            Arc::clone(self.pilot.snapshot()),
            self.pilot.universe().clone(),
        );
        self.snags = self.pilot.reload(snapshot);
        if has_new_pictures {
            self.gallery = crate::gallery(snapshot);
        }
        if let Some(space) = &mut self.space {
            space.reload(&mut self.pilot, &universe, &self.gallery, has_new_pictures);
        }
        for screen in &mut self.screens {
            screen.reword(&mut self.pilot, &before);
        }
        self.refresh();
        self.collect();
        let mut dismissed = std::mem::take(&mut self.dismissed);
        dismissed.retain(|snag| self.snags().any(|it| it == snag));
        self.dismissed = dismissed;
        true
    }

    /// The files as they are written. The pilot's also hold what has been deleted and is still in use.
    pub fn files(&self) -> &Arc<Snapshot> {
        &self.files
    }

    /// What it could not take up of the edits so far.
    pub fn snags(&self) -> impl Iterator<Item = &Snag> {
        let is_current = |it: &&Snag| it.mission.is_none_or(|id| self.pilot.mission(id).is_some());
        let of_talks = self.screens.iter().flat_map(|it| match it {
            Screen::Talk(view) => view.talk.snags(),
            _ => &[],
        });
        let all = self.snags.iter().filter(is_current).chain(of_talks);
        all.filter(|it| !self.dismissed.contains(it))
    }

    /// Has what is open take up a change that has come from outside.
    pub(crate) fn refresh(&mut self) {
        if let Some(space) = &mut self.space {
            space.refresh(&self.pilot);
        }
        for screen in &mut self.screens {
            screen.reload(&mut self.pilot);
        }
    }

    /// Lets a sixtieth of a second pass, with these keys held.
    pub fn step(&mut self, steering: Steering) {
        let commands = std::mem::take(&mut self.commands);
        if self.pilot.is_dead() && !self.screens.iter().any(Screen::outlasts_the_pilot) {
            (self.space, self.screens) = (None, vec![Screen::Menu]);
        } else if self.screens.is_empty() {
            self.fly(steering, &commands);
        } else {
            self.attend();
        }
        self.collect();
    }

    /// Gives the flagship an order, as its key does.
    pub fn order(&mut self, command: Command) {
        self.commands.push(command);
    }

    /// Sets the course, as the map does.
    pub fn set_course(&mut self, course: Course) {
        if let Some(space) = &mut self.space {
            space.aim_at(course.planet.clone(), &self.pilot);
        }
        self.pilot.set_course(course);
    }

    /// The pilot, who is a blank one until a game has begun.
    pub fn pilot(&self) -> &Pilot {
        &self.pilot
    }

    /// Whether there is a pilot to go back to from the menu.
    pub fn can_resume(&self) -> bool {
        self.is_begun && !self.pilot.is_dead()
    }

    /// What is in flight.
    pub fn space(&self) -> Option<&Space> {
        self.space.as_ref()
    }

    /// What is open, with the top one last.
    pub fn screens(&self) -> &[Screen] {
        &self.screens
    }

    /// The games that have been saved, or given.
    pub fn saves(&self) -> &Saves {
        &self.saves
    }

    /// The latest messages, the oldest first.
    pub fn messages(&self) -> impl DoubleEndedIterator<Item = &Message> + ExactSizeIterator {
        self.messages.iter()
    }

    /// Takes the sounds that have been made since this was last asked.
    pub fn take_noises(&mut self) -> Vec<Noise> {
        std::mem::take(&mut self.noises)
    }

    /// The frames of flight so far.
    pub fn frame(&self) -> u64 {
        self.frame
    }

    /// An estimate of the bytes that a copy does not share with it.
    pub(crate) fn weight(&self) -> usize {
        let texts = self
            .messages
            .iter()
            .map(|it| it.text.len() + size_of::<Message>());
        self.pilot.weight()
            + self.space.as_ref().map_or(0, |it| it.sky().weight())
            + texts.sum::<usize>()
            + self.screens.len() * 4096
    }

    pub(crate) fn load(&mut self, name: &str, game: &Tree) -> Result<(), OriginError> {
        let mut pilot = self.pilot.successor();
        pilot.restore(game)?;
        // A snapshot of a scratch pilot was taken to be kept, so it goes on under its own name.
        let slot = name.split('~').next();
        let slot = slot.filter(|&it| it != Saves::SCRATCH || it == name);
        self.seat(pilot, slot.map(Arc::from), false);
        Ok(())
    }

    /// Saves a pilot who is landed, except in a conversation or an offer, of which only some deeds are done.
    pub fn save(&mut self) {
        let is_talking = self.screens.iter().any(|it| match it {
            Screen::Dialog(dialog) => dialog.mission().is_some(),
            other => matches!(other, Screen::Talk(_)),
        });
        if let Some(text) = self.pilot.save().filter(|_| self.is_begun && !is_talking) {
            let slot = self
                .slot
                .get_or_insert_with(|| self.saves.free_name(&self.pilot.name()));
            self.saves.insert(slot, Arc::new(Tree::parse(text)));
        }
    }

    pub(crate) fn take_off(&mut self) {
        self.save();
        let planet = self.pilot.here().planet.clone();
        if self.pilot.take_off() {
            self.screens.clear();
            self.space = Space::launch(
                &mut self.pilot,
                planet.as_deref(),
                &self.gallery,
                self.switches,
            );
        }
    }

    pub(crate) fn touch_down(&mut self, planet: &str) {
        self.switches = self.space.take().map_or(self.switches, |it| it.switches());
        self.pilot.land(planet);
        self.screens
            .push(Screen::Planet(PlanetView::new(&mut self.pilot)));
    }

    /// Opens the help of this name if it is new. Says whether it did.
    pub(crate) fn help(&mut self, name: &str) -> bool {
        let Some(text) = self.preferences.take_help(self.pilot.snapshot(), name) else {
            return false;
        };
        self.screens.push(Screen::Dialog(Dialog::notice(text)));
        true
    }

    /// Opens what the pilot has to be shown.
    pub(crate) fn collect(&mut self) {
        self.screens.extend(
            self.pilot
                .take_prompts()
                .into_iter()
                .map(|prompt| match prompt {
                    Prompt::Notice(text) => Screen::Dialog(Dialog::notice(text)),
                    Prompt::Offer(mission, text) => Screen::Dialog(Dialog::offer(mission, text)),
                    Prompt::Talk(talk) => Screen::Talk(TalkView::new(talk)),
                }),
        );
        let frame = self.frame;
        self.messages.extend(
            self.pilot
                .take_messages()
                .into_iter()
                .map(|text| Message { text, frame }),
        );
        self.messages
            .drain(..self.messages.len().saturating_sub(MOST_MESSAGES));
    }

    fn seat(&mut self, pilot: Pilot, slot: Option<Arc<str>>, is_new: bool) {
        (self.pilot, self.slot, self.is_begun, self.space) = (pilot, slot, true, None);
        self.switches = Switches::default();
        self.seatings += 1;
        self.messages.clear();
        self.snags.clear();
        self.pilot.resume(is_new);
        let mut planet = PlanetView::new(&mut self.pilot);
        planet.is_first = is_new;
        self.screens = vec![Screen::Planet(planet)];
        self.collect();
    }

    fn fly(&mut self, steering: Steering, commands: &[Command]) {
        if self.pilot.make_offer(Venue::Transition) || self.pilot.make_offer(Venue::Entering) {
            return;
        }
        let Some(space) = &mut self.space else {
            return self.screens.push(Screen::Menu);
        };
        self.frame += 1;
        if self.is_invulnerable {
            space.shelter(true);
        }
        let (outcome, topics) = (
            space.step(&mut self.pilot, steering, commands),
            space.help_topics(&self.pilot),
        );
        self.noises.extend(
            space
                .sky()
                .noises()
                .iter()
                .take(MOST_NOISES.saturating_sub(self.noises.len()))
                .cloned(),
        );
        match outcome {
            Outcome::Landed(planet) => self.touch_down(&planet),
            Outcome::Boarded(ship) => {
                self.screens.push(Screen::Boarding(BoardingView::new(ship)));
                self.pilot.offer_aboard(ship, Venue::Boarding);
            }
            Outcome::Dead => {
                self.pilot.die();
                self.screens.push(Screen::Dialog(Dialog::notice(
                    "Your flagship is lost, and you with it.".to_owned(),
                )));
            }
            Outcome::Flying => _ = topics.into_iter().flatten().any(|it| self.help(it)),
        }
    }
}
