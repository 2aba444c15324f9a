//! What several rules need to know, worked out once and only if one of them asks.

use std::ops::Deref;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};
use skywright_schema::tables::RootKey;
use skywright_schema::{Key, Kind, Statement, Symbol};
use skywright_syntax::{NodeId, Span};
use skywright_universe::{Atlas, Definition, Foresight, Merged, Outfitter, Shipyard, Universe};

use super::{Checker, World, circle, phrase, submunition};
use crate::findings::Findings;
use crate::mention::{NameKey, name_key};
use crate::outline::{Bookmark, Brief};
use crate::story::Story;
use crate::suggest::given_names;
use crate::vocabulary::Vocabulary;
use crate::{Location, Mission, SourceFile};

/// A file, with its place in the load order.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    pub(super) file: &'a SourceFile,
    pub(super) number: usize,
    pub(super) source: usize,
    /// The part of it that is checked.
    pub(super) scope: Span,
    is_called_off: &'a AtomicBool,
}

impl<'a> Subject<'a> {
    /// Its missions that are wanted, that the game reads rightly, and that are not put aside.
    pub(super) fn live_missions(
        self,
        is_wanted: fn(&Brief) -> bool,
        findings: &Findings,
    ) -> Vec<Mission<'a>> {
        let briefs = self.select(&self.file.outline.briefs, |it| it.node);
        let wanted = briefs.filter(|it| is_wanted(it) && !it.is_put_aside());
        let roots = wanted.map(|it| self.file.tree().node(it.node));
        let sound =
            roots.filter(|it| it.token(1).is_some() && !findings.has_garbled(it.subtree_span()));
        sound.map(Mission::parse).collect()
    }

    /// Its missions that show a conversation by its name.
    pub(super) fn hosts(self) -> impl Iterator<Item = Statement<'a>> {
        let briefs = self.select(&self.file.outline.briefs, |it| it.node);
        let roots = briefs
            .filter(|it| it.is_host)
            .map(move |it| self.file.tree().node(it.node));
        roots
            .filter_map(|it| RootKey::table().parse(it))
            .filter(|it| it.is_complete())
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

    /// Those of its file's definitions or changes that are to be checked.
    pub(super) fn definitions(self, all: &'a [Definition]) -> impl Iterator<Item = &'a Definition> {
        self.select(all, |it| it.node)
    }

    /// Those of some lines in its file's outline that are.
    pub(super) fn lines(self, all: &'a [Bookmark]) -> impl Iterator<Item = Statement<'a>> {
        self.select(all, |it| it.0)
            .filter_map(move |it| it.open(self.file.tree()))
    }

    /// Those of some things that are in its scope. They end early once the check is called off.
    pub(super) fn select<T>(
        self,
        all: &'a [T],
        node: fn(&T) -> NodeId,
    ) -> impl Iterator<Item = &'a T> {
        let start_of = |it: &T| self.file.tree().node(node(it)).span().start();
        let [start, end] = match self.scope.range() == (0..self.file.tree().text().len()) {
            true => [0, all.len()],
            false => [self.scope.start(), self.scope.end()]
                .map(|offset| all.partition_point(|it| start_of(it) < offset)),
        };
        all[start..end]
            .iter()
            .take_while(move |_| !self.is_called_off.load(Ordering::Relaxed))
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
        let wanted = self.definitions(all).filter(move |it| it.kind == kind);
        wanted.filter_map(move |it| Some((it, self.file.statement(it)?)))
    }
}

/// The nearest name to each missing one. Finding it is slow, so it is kept from one check to the
/// next, for as long as the names to choose from stay the same.
pub(super) type Suggestions = FxHashMap<(NameKey, u64), Option<Arc<str>>>;

/// What takes long to work out of a large world, as it stood when all was last checked.
#[derive(Clone, Debug)]
pub(super) struct Overview {
    story: Arc<Story>,
    universe: Universe,
    foreseen: Arc<Atlas>,
}

pub(super) struct Context<'a> {
    world: World<'a>,
    /// If there is one, it stands in for the world's own, and no new suggestion is looked for.
    pub(super) overview: Option<&'a Overview>,
    is_called_off: &'a AtomicBool,
    foresight: &'a Mutex<Foresight>,
    earlier_suggestions: &'a Suggestions,
    suggestions: Mutex<Suggestions>,
    candidates: Mutex<FxHashMap<Symbol, Candidates<'a>>>,
    foreseen: OnceLock<Arc<Atlas>>,
    attributes: OnceLock<Vocabulary<Box<str>>>,
    sold: OnceLock<FxHashSet<NameKey>>,
    pub(super) allows_capture: OnceLock<bool>,
    pub(super) phrases: OnceLock<phrase::Faults<'a>>,
    pub(super) submunitions: OnceLock<submunition::Stages>,
    pub(super) circles: OnceLock<Vec<circle::Wait<'a>>>,
}

type Candidates<'a> = Arc<Vocabulary<&'a str>>;

impl<'a> Deref for Context<'a> {
    type Target = World<'a>;

    fn deref(&self) -> &World<'a> {
        &self.world
    }
}

impl<'a> Context<'a> {
    pub(super) fn new(
        world: World<'a>,
        checker: &'a Checker,
        is_called_off: &'a AtomicBool,
    ) -> Self {
        Self {
            world,
            overview: None,
            is_called_off,
            foresight: &checker.foresight,
            earlier_suggestions: &checker.suggestions,
            suggestions: Mutex::default(),
            candidates: Mutex::default(),
            foreseen: OnceLock::new(),
            attributes: OnceLock::new(),
            sold: OnceLock::new(),
            allows_capture: OnceLock::new(),
            phrases: OnceLock::new(),
            submunitions: OnceLock::new(),
            circles: OnceLock::new(),
        }
    }

    pub(super) fn into_suggestions(self) -> Suggestions {
        std::mem::take(&mut lock(&self.suggestions))
    }

    pub(super) fn subject(&self, number: usize) -> Subject<'a> {
        let file = &self.world.index.files()[number];
        Subject {
            file,
            scope: (0..file.tree().text().len()).into(),
            is_called_off: self.is_called_off,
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
        self.world.index.merged(kind, name)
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

    pub(super) fn survey(&self) -> Overview {
        // The copy of the universe shares this.
        self.atlas();
        Overview {
            story: Arc::clone(self.index.shared_story()),
            universe: self.universe.clone(),
            foreseen: Arc::clone(self.foreseen()),
        }
    }

    pub(super) fn story(&self) -> &'a Story {
        self.overview
            .map_or_else(|| self.world.index.story(), |it| &it.story)
    }

    /// The map at the start.
    pub(super) fn atlas(&self) -> &'a Atlas {
        let universe = self.overview.map(|it| &it.universe);
        universe.unwrap_or(self.world.universe).atlas()
    }

    /// All that is true of the map at any time.
    pub(super) fn foreseen(&self) -> &Arc<Atlas> {
        if let Some(overview) = self.overview {
            return &overview.foreseen;
        }
        (self.foreseen).get_or_init(|| foresee(self.foresight, self.index.files(), self.universe))
    }

    /// The attribute that is nearest to `name`, among those that any place ever has.
    pub(super) fn nearest_attribute(&self, name: &str) -> Option<&str> {
        let gather = || Vocabulary::new(self.foreseen().attributes().map(Box::from));
        self.attributes.get_or_init(gather).nearest(name)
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
        let known = known.or(self.overview.map(|_| None));
        let found = known.unwrap_or_else(|| self.candidates(symbol).nearest(name).map(Arc::from));
        lock(&self.suggestions).insert(key, found.clone());
        found
    }

    fn candidates(&self, symbol: Symbol) -> Candidates<'a> {
        let gather = || {
            let defined = self.world.index.names(symbol);
            let given = given_names(symbol, self.world.images, self.world.sounds);
            Arc::new(Vocabulary::new(defined.chain(given)))
        };
        Arc::clone(lock(&self.candidates).entry(symbol).or_insert_with(gather))
    }
}

/// All that is true of the map at the start, or after any event of these files.
pub(super) fn foresee(
    foresight: &Mutex<Foresight>,
    files: &[Arc<SourceFile>],
    universe: &Universe,
) -> Arc<Atlas> {
    let changes = (files.iter()).flat_map(|file| file.changes().iter().map(|it| (file.tree(), it)));
    let links =
        (files.iter()).flat_map(|file| file.outline.links.iter().map(|&it| file.tree().node(it)));
    let ends = links.filter_map(|link| Some([link.token(1)?.text, link.token(2)?.text]));
    lock(foresight).atlas(universe, &Vec::from_iter(changes), &Vec::from_iter(ends))
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
