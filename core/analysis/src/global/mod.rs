//! The rules that need the whole universe.

mod asset;
mod circle;
mod condition;
mod context;
mod contradiction;
mod deadline;
mod filter;
mod fleet;
mod limit;
mod map;
mod merging;
mod objective;
mod outcome;
mod outfit;
mod phrase;
mod reference;
mod ship;
mod start;
mod submunition;
mod text;
mod unused;

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHasher};
use skywright_assets::{ImageIndex, SoundIndex};
use skywright_schema::Kind;
use skywright_universe::{Foresight, Universe};

use self::context::{Context, Overview, Subject, Suggestions, foresee};
use crate::findings::Findings;
use crate::{Diagnostic, Index, Revision, SourceFile};

/// All that is loaded.
#[derive(Clone, Copy, Debug)]
pub struct World<'a> {
    /// The files.
    pub index: &'a Index,
    /// What they define.
    pub universe: &'a Universe,
    /// The sprites.
    pub images: &'a ImageIndex,
    /// The sounds.
    pub sounds: &'a SoundIndex,
    /// For each file, the number of the game or plugin that holds it. The game's is 0.
    pub sources: &'a [usize],
    /// Pairs of plugins, of which the first says that it depends on the second.
    pub dependencies: &'a [(usize, usize)],
}

/// Checks one file against the world.
type Rule = for<'a> fn(&Context<'a>, Subject<'a>, &mut Findings);

/// Each rule with the kinds of object that it reads. It is run again only once a file that has
/// some of those has changed. One that lists none reads anything, and is always run.
const RULES: [(Rule, &[Kind]); 15] = {
    use Kind::*;
    [
        (phrase::check, &[Phrase]),
        (text::check, &[Conversation, News]),
        (circle::check, &[Mission]),
        (outcome::check, &[Mission, Planet, Government]),
        (reference::check, &[]),
        (merging::check, Kind::ALL),
        (ship::check, &[Ship, Outfit, Shipyard]),
        (outfit::check, &[Outfit, Outfitter]),
        (fleet::check, &[Fleet, Ship]),
        (map::check, &[System, Planet]),
        (limit::check, &[System, Planet, Fleet, Wormhole]),
        (
            filter::check,
            &[System, Planet, Government, Outfit, Outfitter, Wormhole],
        ),
        (
            deadline::check,
            &[System, Planet, Government, Outfit, Outfitter, Wormhole],
        ),
        (objective::check, &[Mission, Ship, Outfit, Fleet]),
        (
            start::check,
            &[Start, System, Planet, Conversation, Ship, Shipyard],
        ),
    ]
};

/// So many of the first rules read only the index, and can run before there is a universe.
const EARLY_RULES: usize = 4;

/// With more bytes of data than this, which is twice the game's, joining the story or drawing up the
/// map would take longer than a key may.
const LARGE_WORLD: usize = 20 << 20;

/// By rule, version of the file, and versions of the files that the rule reads.
type Results = FxHashMap<(usize, u64, u64), Arc<Findings>>;

/// Finds faults. Used again after a change, it does not repeat its slowest work. Copies are cheap.
#[derive(Clone, Debug, Default)]
pub struct Checker {
    suggestions: Arc<Suggestions>,
    foresight: Arc<Mutex<Foresight>>,
    results: Arc<Results>,
    /// Of a large world only.
    overview: Option<Overview>,
    /// The last plot in which no circle was found. Most edits to a story leave its plot as it is.
    sound_plot: Option<u64>,
}

impl Checker {
    /// The faults of every checked file, in load order and then in the order of the text.
    pub fn check(&mut self, world: World<'_>) -> Vec<Diagnostic> {
        self.check_unless(world, &AtomicBool::new(false))
            .unwrap_or_default()
    }

    /// Likewise, but gives up soon after the flag is raised. What it has done by then is kept.
    pub fn check_unless(
        &mut self,
        world: World<'_>,
        is_called_off: &AtomicBool,
    ) -> Option<Vec<Diagnostic>> {
        self.run(&RULES, world, is_called_off)
    }

    /// Gives a first check a head start while its universe is being built: `world` may hold any.
    pub fn read_ahead(&mut self, world: World<'_>) {
        self.run(&RULES[..EARLY_RULES], world, &AtomicBool::new(false));
    }

    /// Draws up the maps for a first check, for which all its threads would otherwise wait. Copies
    /// of the checker share them.
    pub fn survey_ahead(&self, files: &[Arc<SourceFile>], universe: &Universe) {
        let foreseen = || foresee(&self.foresight, files, universe);
        rayon::join(foreseen, || universe.atlas());
    }

    fn run(
        &mut self,
        rules: &[(Rule, &[Kind])],
        world: World<'_>,
        is_called_off: &AtomicBool,
    ) -> Option<Vec<Diagnostic>> {
        let goes_on = || !is_called_off.load(Ordering::Relaxed);
        let context = Context::new(world, self, is_called_off);
        let plot = FxBuildHasher.hash_one(Vec::from_iter(
            world.index.files().iter().map(|it| it.chapter.plot()),
        ));
        if self.sound_plot == Some(plot) {
            context.circles.get_or_init(Vec::new);
        }
        let stamps = Vec::from_iter(rules.iter().map(|(_, kinds)| stamp(world, kinds)));
        let check_file = |subject: Subject<'_>, mut findings: Findings| {
            let mut results = Vec::new();
            let blank = findings.blank();
            subject.file.tree().prefetch();
            for (number, ((rule, _), stamp)) in rules.iter().zip(&stamps).enumerate() {
                let key = stamp.map(|stamp| (number, subject.file.serial, stamp));
                let run = || {
                    let mut found = blank.clone();
                    goes_on()
                        .then(|| rule(&context, context.subject(subject.number), &mut found))?;
                    goes_on().then(|| Arc::new(found))
                };
                if let Some(found) = key
                    .and_then(|key| self.results.get(&key).cloned())
                    .or_else(run)
                {
                    findings.absorb(&found);
                    results.extend(key.map(|key| (key, found)));
                }
            }
            (
                findings.into_diagnostics(subject.file).collect::<Vec<_>>(),
                results,
            )
        };
        let subjects = (0..world.index.files().len())
            .into_par_iter()
            .with_max_len(1)
            .map(|it| context.subject(it));
        let (diagnostics, results): (Vec<_>, Vec<_>) = subjects
            .filter_map(|it| Some(check_file(it, it.file.findings.clone()?)))
            .unzip();
        let is_sound = context.circles.get().is_some_and(Vec::is_empty);
        let sizes = world.index.files().iter().map(|it| it.tree().text().len());
        let is_whole = goes_on() && rules.len() == RULES.len();
        let overview = (is_whole && sizes.sum::<usize>() > LARGE_WORLD).then(|| context.survey());
        let suggestions = context.into_suggestions();
        self.results = Arc::new(results.into_iter().flatten().collect());
        self.sound_plot = is_sound.then_some(plot).or(self.sound_plot);
        goes_on().then(|| {
            (self.suggestions, self.overview) = (Arc::new(suggestions), overview);
            diagnostics.into_iter().flatten().collect()
        })
    }

    /// The faults of the roots that a change touched, but for circles in the story.
    ///
    /// With those that [`Revision::carry`] keeps, they serve until all has been checked again.
    /// In a large world, they are judged by the story and the map as those stood at the last such check.
    pub fn check_revision(&self, world: World<'_>, revision: &Revision<'_>) -> Vec<Diagnostic> {
        let (Some(number), Some(mut findings)) = (
            world.index.number_of(revision.file.path()),
            revision.file.findings.clone(),
        ) else {
            return Vec::new();
        };
        let never = AtomicBool::new(false);
        let mut context = Context::new(world, self, &never);
        context.overview = self.overview.as_ref();
        context.circles.get_or_init(Vec::new);
        let mut subject = context.subject(number);
        subject.scope = revision.scope;
        let run = |(rule, _): &(Rule, _)| {
            let mut found = findings.blank();
            rule(&context, subject, &mut found);
            found
        };
        for found in RULES.par_iter().map(run).collect::<Vec<_>>() {
            findings.absorb(&found);
        }
        findings.confine(revision.scope);
        // A place in an earlier story may be in an earlier text.
        let is_current = self.overview.is_none();
        let vouched = |fault: Diagnostic| Diagnostic {
            related: fault.related.filter(|_| is_current),
            ..fault
        };
        let faults = findings.into_diagnostics(revision.file);
        faults.map(vouched).collect()
    }

    /// Only the faults that each file has on its own. This is for when the game failed to load,
    /// and nearly every name would be undefined.
    pub fn check_alone(index: &Index) -> Vec<Diagnostic> {
        let checked = index
            .files()
            .iter()
            .filter_map(|file| Some((file, file.findings.clone()?)));
        checked
            .flat_map(|(file, findings)| findings.into_diagnostics(file))
            .collect()
    }
}

fn stamp(world: World<'_>, kinds: &[Kind]) -> Option<u64> {
    let mut hasher = FxHasher::default();
    world.dependencies.hash(&mut hasher);
    for (file, source) in world.index.files().iter().zip(world.sources) {
        if kinds.iter().any(|&kind| file.bears_on(kind)) {
            (file.serial, source).hash(&mut hasher);
        }
    }
    (!kinds.is_empty()).then(|| hasher.finish())
}
