//! What several rules need to know, worked out once and only if one of them asks.

use std::ops::Deref;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};
use skywright_schema::{Kind, Statement, Symbol, condition, placeholder};
use skywright_syntax::Span;
use skywright_universe::{Atlas, Definition, Merged, Outfitter, Shipyard};

use super::{World, circle, phrase};
use crate::findings::Findings;
use crate::mention::{NameKey, name_key};
use crate::suggest::nearest;
use crate::{Location, Mission, SourceFile};

/// A file, with its place in the load order.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    pub(super) file: &'a SourceFile,
    pub(super) number: usize,
    pub(super) source: usize,
}

impl<'a> Subject<'a> {
    /// Its missions that the game reads rightly, and that are not put aside.
    pub(super) fn live_missions(self, findings: &Findings) -> Vec<Mission<'a>> {
        let roots = self.roots(Kind::Mission).map(|it| it.1.node);
        let sound = roots.filter(|it| !findings.has_garbled(it.subtree_span()));
        sound
            .map(Mission::parse)
            .filter(|it| !it.is_put_aside())
            .collect()
    }

    /// Its roots of one kind.
    pub(super) fn roots(self, kind: Kind) -> impl Iterator<Item = (&'a Definition, Statement<'a>)> {
        self.open(self.file.definitions(), kind)
    }

    /// What its events do to objects of one kind.
    pub(super) fn changes(
        self,
        kind: Kind,
    ) -> impl Iterator<Item = (&'a Definition, Statement<'a>)> {
        self.open(self.file.changes(), kind)
    }

    pub(super) fn at(self, span: Span) -> Location<'a> {
        Location {
            file: self.file,
            span,
        }
    }

    fn open(
        self,
        all: &'a [Definition],
        kind: Kind,
    ) -> impl Iterator<Item = (&'a Definition, Statement<'a>)> {
        let wanted = all.iter().filter(move |it| it.kind == kind);
        wanted.filter_map(move |it| Some((it, self.file.statement(it)?)))
    }
}

/// The nearest name to each missing one. Finding it is slow, so it is kept from one check to the
/// next, for as long as the names to choose from stay the same.
pub(super) type Suggestions = FxHashMap<(NameKey, u64), Option<Arc<str>>>;

pub(super) struct Context<'a> {
    world: World<'a>,
    earlier_suggestions: Suggestions,
    suggestions: Mutex<Suggestions>,
    candidates: Mutex<FxHashMap<Symbol, Candidates<'a>>>,
    foreseen: OnceLock<Atlas>,
    sold: OnceLock<FxHashSet<NameKey>>,
    pub(super) allows_capture: OnceLock<bool>,
    pub(super) phrases: OnceLock<phrase::Faults<'a>>,
    pub(super) circles: OnceLock<Vec<circle::Wait<'a>>>,
}

type Candidates<'a> = Arc<[&'a str]>;

impl<'a> Deref for Context<'a> {
    type Target = World<'a>;

    fn deref(&self) -> &World<'a> {
        &self.world
    }
}

impl<'a> Context<'a> {
    pub(super) fn new(world: World<'a>, earlier_suggestions: Suggestions) -> Self {
        Self {
            world,
            earlier_suggestions,
            suggestions: Mutex::default(),
            candidates: Mutex::default(),
            foreseen: OnceLock::new(),
            sold: OnceLock::new(),
            allows_capture: OnceLock::new(),
            phrases: OnceLock::new(),
            circles: OnceLock::new(),
        }
    }

    pub(super) fn into_suggestions(self) -> Suggestions {
        std::mem::take(&mut lock(&self.suggestions))
    }

    pub(super) fn subject(&self, number: usize) -> Subject<'a> {
        Subject {
            file: &self.world.index.files()[number],
            number,
            source: self.world.sources[number],
        }
    }

    pub(super) fn subjects(&self) -> impl Iterator<Item = Subject<'a>> {
        (0..self.index.files().len()).map(|number| self.subject(number))
    }

    /// The roots of an object from its last `overwrite` on, in load order.
    pub(super) fn history(&self, kind: Kind, name: &str) -> Vec<(Subject<'a>, Statement<'a>)> {
        let mut history = Vec::new();
        for (number, definition) in self.world.index.roots(kind, name) {
            let subject = self.subject(number);
            if definition.overwrites {
                history.clear();
            }
            history.extend(
                subject
                    .file
                    .statement(definition)
                    .map(|line| (subject, line)),
            );
        }
        history
    }

    /// The lines of an object that are left at the end, each with the number of its file.
    pub(super) fn merged(&self, kind: Kind, name: &str) -> Merged<'a, usize> {
        let mut merged = Merged::default();
        for (subject, line) in self.history(kind, name) {
            merged.apply(subject.number, &line);
        }
        merged
    }

    /// Whether this is the root at which a fault of the whole object is reported.
    pub(super) fn is_last_checked(&self, subject: Subject<'_>, definition: &Definition) -> bool {
        let mut roots = self.index.roots(definition.kind, &definition.name);
        let last = roots.rfind(|&(number, _)| self.subject(number).file.is_checked());
        last.is_some_and(|(number, it)| number == subject.number && it.node == definition.node)
    }

    /// Whether this root brings its object into being.
    pub(super) fn is_first(&self, subject: Subject<'_>, definition: &Definition) -> bool {
        let first = self.index.roots(definition.kind, &definition.name).next();
        first.is_some_and(|(number, it)| number == subject.number && it.node == definition.node)
    }

    /// All that is true of the map at any time.
    pub(super) fn foreseen(&self) -> &Atlas {
        self.foreseen.get_or_init(|| {
            let files = self.index.files().iter();
            let changes = files
                .clone()
                .flat_map(|file| file.changes().iter().map(|it| (file.tree(), it)));
            let links =
                files.flat_map(|file| file.outline.links.iter().map(|&it| file.tree().node(it)));
            let ends = links.filter_map(|link| Some([link.token(1)?.text, link.token(2)?.text]));
            Atlas::foreseen(
                self.universe,
                &changes.collect::<Vec<_>>(),
                &ends.collect::<Vec<_>>(),
            )
        })
    }

    /// Whether a shop has this ship or outfit, at the start or after an event.
    pub(super) fn is_sold(&self, kind: Kind, name: &str) -> bool {
        let sold = self.sold.get_or_init(|| {
            let universe = self.universe;
            let ships = universe.all::<Shipyard>().flat_map(|(_, shop)| &shop.stock);
            let outfits = universe
                .all::<Outfitter>()
                .flat_map(|(_, shop)| &shop.stock);
            let ships = ships.map(|&id| name_key(Symbol::Object(Kind::Ship), universe.name(id)));
            let outfits =
                outfits.map(|&id| name_key(Symbol::Object(Kind::Outfit), universe.name(id)));
            let later = self.subjects().flat_map(|it| {
                let changes = it
                    .changes(Kind::Shipyard)
                    .chain(it.changes(Kind::Outfitter));
                changes.flat_map(move |(_, line)| it.file.mentions_in(line.node.subtree_span()))
            });
            ships.chain(outfits).chain(later.map(|it| it.key)).collect()
        });
        sold.contains(&name_key(Symbol::Object(kind), name))
    }

    /// The defined name that is nearest to `name`, if any is near.
    pub(super) fn suggestion(&self, symbol: Symbol, name: &str) -> Option<Arc<str>> {
        let vocabulary = match symbol {
            Symbol::Image | Symbol::Asteroid => self.images.fingerprint(),
            Symbol::Sound | Symbol::Music => self.sounds.fingerprint(),
            _ => self
                .index
                .vocabularies
                .get(&symbol)
                .copied()
                .unwrap_or_default(),
        };
        let key = (name_key(symbol, name), vocabulary);
        let known = self
            .earlier_suggestions
            .get(&key)
            .cloned()
            .or_else(|| lock(&self.suggestions).get(&key).cloned());
        let found = known.unwrap_or_else(|| {
            nearest(name, self.candidates(symbol).iter().copied()).map(Arc::from)
        });
        lock(&self.suggestions).insert(key, found.clone());
        found
    }

    fn candidates(&self, symbol: Symbol) -> Candidates<'a> {
        let World {
            index,
            images,
            sounds,
            ..
        } = self.world;
        let gather = || {
            let mut names: Vec<&'a str> = index.names(symbol).collect();
            match symbol {
                Symbol::Image => names.extend(images.names()),
                Symbol::Asteroid => names.extend(
                    images
                        .names()
                        .filter_map(|it| it.strip_prefix("asteroid/")?.strip_suffix("/spin")),
                ),
                Symbol::Sound => names.extend(sounds.effects.iter().map(String::as_str)),
                Symbol::Music => names.extend(sounds.music.iter().map(String::as_str)),
                Symbol::Placeholder => names.extend(placeholder::ALL.iter().map(|it| it.0)),
                Symbol::Condition => {
                    names.extend(condition::DERIVED.iter().chain(condition::SHARED))
                }
                _ => {}
            }
            names.sort_unstable();
            names.dedup();
            names.into()
        };
        Arc::clone(lock(&self.candidates).entry(symbol).or_insert_with(gather))
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
