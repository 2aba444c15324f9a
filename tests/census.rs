//! Counts the missions that Play from here gets offered. It takes the shortcut's word for nothing: the
//! offer must be on the screen, and `why`, which has rules of its own, must find no fault with the pilot.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;
use std::time::{Duration, Instant};

use rayon::prelude::*;
use skywright_analysis::Venue;
use skywright_analysis::story::{Beat, Moment};
use skywright_campaign::{Assumption, Hindrance, Origin, Pilot, ShortcutError, Verdict, Why};
use skywright_playtest::{Game, Outset, Preferences, Saves, Screen, Shortcut};
use skywright_schema::Kind;
use skywright_schema::condition::{MissionState, follows_play};
use skywright_workspace::{Sources, Workspace};

pub(crate) const BASE_TARGET: f64 = 0.95;
pub(crate) const CORPUS_TARGET: f64 = 0.9;
const SLOW: Duration = Duration::from_secs(2);
/// Plugins of the corpus, and another that each needs.
const DEPENDENCIES: [(&str, &str); 1] = [("lost-in-midnight", "midnight-scrapyard")];

#[derive(Default)]
pub(crate) struct Census {
    /// Those that are disabled or say `never`. All others count as offerable.
    put_aside: usize,
    offered: usize,
    /// Of those, the ones for which a condition or an event of the story was set without being played.
    set_directly: usize,
    /// The others, by reason.
    missed: BTreeMap<&'static str, usize>,
    times: Vec<Duration>,
}

/// A kind of reason, and this one.
type Miss = (&'static str, String);

impl Census {
    /// Tries every `stride`th mission of a plugin, or of the game.
    pub(crate) fn count(&mut self, game: &Path, plugin: Option<&Path>, stride: usize) {
        let needed = DEPENDENCIES.iter().filter_map(|(name, needed)| {
            Some(
                plugin
                    .filter(|it| it.ends_with(name))?
                    .with_file_name(needed),
            )
        });
        let sources = Sources {
            game: skywright_workspace::Game::Folder(game.into()),
            plugins: needed.chain(plugin.map(Path::to_owned)).collect(),
            trust_asset_lists: true,
            ..Sources::default()
        };
        let snapshot = Workspace::open(&sources).snapshot();
        let mut new = Game::new(&snapshot, 0, Preferences::default(), Saves::default());
        assert!(new.begin(&Origin::UsualStart).is_ok());
        let is_own = |it: &Beat<'_>| {
            it.location()
                .file
                .path()
                .starts_with(plugin.unwrap_or(game))
        };
        let missions = snapshot.index.story().beats();
        let missions = missions.filter(|it| it.kind() == Kind::Mission && is_own(it));
        let (aside, offerable): (Vec<_>, Vec<_>) =
            (missions.step_by(stride)).partition(|it| it.bar(Moment::Offer).is_some());
        self.put_aside += aside.len();
        let names = Vec::from_iter(offerable.iter().map(|it| &**it.name()));
        let outcomes: Vec<_> = names.par_iter().map(|it| play_from(&new, it)).collect();
        for (name, (time, outcome)) in names.iter().zip(outcomes) {
            self.times.push(time);
            if time > SLOW {
                eprintln!("\"{name}\" takes {time:.1?}");
            }
            match outcome {
                Ok(is_direct) => {
                    self.offered += 1;
                    self.set_directly += usize::from(is_direct);
                }
                Err((kind, reason)) => {
                    *self.missed.entry(kind).or_default() += 1;
                    let source = plugin.and_then(Path::file_name).unwrap_or("game".as_ref());
                    eprintln!("{}: \"{name}\": {reason}", source.display());
                }
            }
        }
        self.times.sort_unstable();
    }

    /// Of the offerable missions.
    pub(crate) fn share(&self) -> f64 {
        self.offered as f64 / self.times.len() as f64
    }
}

impl fmt::Display for Census {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (count, percent) = (self.times.len(), 100.0 * self.share());
        writeln!(
            out,
            "  {} of {count} offerable missions offer: {percent:.1}%",
            self.offered
        )?;
        writeln!(
            out,
            "  {} of those with some of the story set directly",
            self.set_directly
        )?;
        writeln!(out, "  {} more are disabled or say `never`", self.put_aside)?;
        for (reason, count) in &self.missed {
            writeln!(out, "  {count} missed: {reason}")?;
        }
        for percentile in [50, 99, 100].into_iter().filter(|_| count > 0) {
            let time = self.times[(count - 1) * percentile / 100];
            writeln!(out, "  percentile {percentile}: {time:.0?}")?;
        }
        Ok(())
    }
}

/// The time that the shortcut takes, and whether it has set some of the story directly.
fn play_from(new: &Game, name: &str) -> (Duration, Result<bool, Miss>) {
    let (mut game, start) = (new.clone(), Instant::now());
    let outset = game.take_shortcut(&Shortcut {
        mission: Some(name.to_owned()),
        ..Shortcut::default()
    });
    let time = start.elapsed();
    let outcome = match outset {
        Ok(outset) => judge(&game, &outset, name),
        Err(ShortcutError::NoOffer(_, hindrance)) => Err(miss(&hindrance)),
        Err(error) => Err(("an error", error.to_string())),
    };
    (time, outcome)
}

fn judge(game: &Game, outset: &Outset, name: &str) -> Result<bool, Miss> {
    if let Some(Assumption::Forced(hindrance)) = outset.assumptions.last() {
        return Err(miss(hindrance));
    }
    if !is_shown(game, &outset.pilot, name) {
        return Err(("not shown", "the offer is not on the screen".to_owned()));
    }
    let clauses = Why::ask(&outset.pilot, name)
        .into_iter()
        .flat_map(|it| it.clauses);
    if let Some(clause) = { clauses }.find(|it| it.verdict == Verdict::False) {
        let reason = format!("`why` objects to `{}`: {}", clause.text, clause.detail());
        return Err(("`why` disagrees", reason));
    }
    Ok(outset.assumptions.iter().any(|it| match it {
        Assumption::Condition(name, _) => !follows_play(name),
        other => matches!(other, Assumption::Event(_)),
    }))
}

fn is_shown(game: &Game, before: &Pilot, name: &str) -> bool {
    let (pilot, offers) = (game.pilot(), MissionState::Offered.of(name));
    let is_it = |id| pilot.mission(id).is_some_and(|it| *it.name == *name);
    let is_open = game.screens().iter().any(|screen| match screen {
        Screen::Talk(view) => view.talk.mission().is_some_and(is_it),
        Screen::Dialog(dialog) => dialog.mission().is_some_and(is_it),
        Screen::Board(board) => (board.mission.and_then(|it| pilot.mission(it)))
            .is_some_and(|it| *it.name == *name && it.venue == Venue::Job && pilot.can_accept(it)),
        _ => false,
    });
    // One that has nothing to say is accepted at once.
    let count = |pilot: &Pilot| {
        pilot
            .missions()
            .iter()
            .filter(|it| *it.name == *name)
            .count()
    };
    is_open || count(pilot) > count(before) || pilot.value(&offers) > before.value(&offers)
}

fn miss(hindrance: &Hindrance) -> Miss {
    let kind = match hindrance {
        Hindrance::Undefined => "names something that is not defined",
        Hindrance::NoSource | Hindrance::NoHost | Hindrance::Shut => "no source",
        Hindrance::NoRoute => "no route",
        Hindrance::Line(line) if line.contains("installed plugin") => "needs another plugin",
        Hindrance::Line(_) => "a line is not met",
        Hindrance::Rival(_) => "another mission goes first",
        _ => "other",
    };
    (kind, hindrance.to_string())
}
