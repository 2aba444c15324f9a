//! Turning what has been played into a `test` script.
//!
//! A script has one turn in thirty frames and cannot steer, so the [`Tape`] holds what the player
//! meant: the keys of screens, and where the flagship went. An [`Understudy`] plays that as a script
//! would, and writes down each step that it takes. The text is then run, as a user would run it.

mod draft;
mod tape;
mod understudy;

use std::path::Path;
use std::sync::Arc;

use skywright_analysis::{Scrutiny, SourceFile};
use skywright_campaign::{Origin, Pilot};
use skywright_schema::{Kind, Symbol};
use skywright_syntax::Tree;
use skywright_workspace::Snapshot;

use self::tape::{Beginning, Move};
pub(crate) use self::tape::{Scene, Tape};
use self::understudy::{Opening, Understudy};
use crate::Preferences;
use crate::script::{self, Status, Test};

/// A script is taken to use no chance if it passes with so many seeds.
const TRIALS: u64 = 4;
const LONGEST_NAME: usize = 60;

/// What has been played, apart from the game, so that another thread can write it.
#[derive(Clone, Debug)]
pub struct Script {
    files: Arc<Snapshot>,
    beginning: Option<Beginning>,
    moves: Vec<Move>,
    credits: i64,
}

/// A test that has been seen to pass.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Recording {
    /// The whole text of a data file.
    pub text: String,
    /// Why the real game may not pass it, or what it does not cover.
    pub caveats: Vec<&'static str>,
}

/// Why no test is written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RecordError {
    /// The game would not run a test of this name, or could not save its pilot under it.
    #[error(
        "a test's name needs 1 to {LONGEST_NAME} letters, digits, spaces, hyphens or apostrophes"
    )]
    BadName,
    /// A test or its data has this name.
    #[error("there is a test called \"{0}\" already")]
    Taken(String),
    /// Nothing has been played since the recording began.
    #[error(
        "nothing has been recorded yet: a recording begins on a planet, with no other screen open"
    )]
    Empty,
    /// A script that does the same comes to something else.
    #[error("a script cannot repeat this: {0}")]
    Diverges(String),
}

impl Script {
    /// The files that it is to pass with.
    pub fn files(&self) -> &Snapshot {
        &self.files
    }

    /// Writes the test, and runs it. That takes about a twentieth of the time that was played.
    pub fn write(&self, name: &str) -> Result<Recording, RecordError> {
        let is_fit = |it: char| it.is_alphanumeric() || " -_'".contains(it);
        if name.is_empty()
            || name.chars().count() > LONGEST_NAME
            || !name.chars().all(is_fit)
            || name.trim() != name
        {
            return Err(RecordError::BadName);
        }
        let is_defined = |kind, name: &str| self.files.index.is_defined(Symbol::Object(kind), name);
        if is_defined(Kind::Test, name) || is_defined(Kind::TestData, name) {
            return Err(RecordError::Taken(name.to_owned()));
        }
        let beginning = self
            .beginning
            .as_ref()
            .filter(|_| !self.moves.is_empty())
            .ok_or(RecordError::Empty)?;
        let mut outcome = Err(String::new());
        for (opening, save) in self.openings(&beginning.save) {
            outcome = outcome.or_else(|_| self.attempt(name, opening, &save, beginning.fortune));
        }
        outcome.map_err(|reason| {
            let fight = self.moves.iter().find_map(Move::fight);
            RecordError::Diverges(match fight {
                Some(fight) => format!("{reason}. A script cannot fight or scan ({fight}); start the recording after that"),
                None => reason,
            })
        })
    }

    /// A save holds its offers as they were drawn up, so the best test is one that has them drawn anew.
    fn openings(&self, save: &Arc<str>) -> Vec<(Opening, Arc<str>)> {
        let pilot = Origin::Save(Arc::new(Tree::parse(&**save)))
            .pilot(&self.files)
            .ok();
        let without_offers = |opening, days_back| {
            let mut pilot: Pilot = pilot.clone().filter(Pilot::has_offers)?;
            pilot.withdraw_offers();
            pilot.set_date(
                pilot
                    .date()
                    .checked_sub_days(chrono::Days::new(days_back))?,
            );
            Some((opening, pilot.save()?.into()))
        };
        let as_saved = if pilot.as_ref().is_some_and(Pilot::has_offers) {
            Opening::WithOffers
        } else {
            Opening::Plain
        };
        let openings = [
            without_offers(Opening::Plain, 0),
            without_offers(Opening::LandingAgain, 1),
        ];
        openings
            .into_iter()
            .flatten()
            .chain([(as_saved, Arc::clone(save))])
            .collect()
    }

    fn attempt(
        &self,
        name: &str,
        opening: Opening,
        save: &str,
        fortune: i64,
    ) -> Result<Recording, String> {
        let draft = Understudy::play(
            &self.files,
            save,
            opening,
            fortune,
            &self.moves,
            self.credits,
        )?;
        let mut outcome = Err(String::new());
        // The less that it leaves to chance and the more that it asserts, the better.
        for (is_seeded, counts_credits) in
            [(false, true), (false, false), (true, true), (true, false)]
        {
            outcome = outcome.or_else(|_| {
                let text = draft.text(name, is_seeded, counts_credits);
                let trials = if is_seeded { 1 } else { TRIALS };
                self.run(name, &text, trials).map(|()| (text, is_seeded))
            });
        }
        let (text, is_seeded) = outcome?;
        let caveats = [
            (
                is_seeded,
                "The story depends on chance. The test fixes that in Skywright, but not in the real game.",
            ),
            (
                self.moves.iter().any(Move::is_for_hands),
                "The real game ignores a script's shopping and hiring.",
            ),
            (
                opening == Opening::WithOffers,
                "The first planet's offers are saved with the pilot, so the test does not follow edits of them.",
            ),
        ];
        Ok(Recording {
            text,
            caveats: caveats
                .into_iter()
                .filter(|it| it.0)
                .map(|it| it.1)
                .collect(),
        })
    }

    fn run(&self, name: &str, text: &str, seeds: u64) -> Result<(), String> {
        let file = SourceFile::new(
            Path::new("recording.txt").into(),
            Tree::parse(text),
            Scrutiny::Trusted,
        );
        let files = self
            .files
            .index
            .files()
            .iter()
            .cloned()
            .chain([Arc::new(file)]);
        let mut snapshot = Snapshot::clone(&self.files);
        snapshot.index = Arc::new(snapshot.index.revised(files.collect()));
        let (snapshot, test) = (
            Arc::new(snapshot),
            Test {
                name: name.into(),
                status: Status::Active,
                is_from_plugin: true,
            },
        );
        (0..seeds).try_for_each(|seed| {
            match script::run(&snapshot, &test, seed, Preferences::default()).failure {
                Some(failure) => Err(match failure.trace.first() {
                    Some(step) => format!("{} ({})", failure.reason, step.text),
                    None => failure.reason,
                }),
                None => Ok(()),
            }
        })
    }
}
