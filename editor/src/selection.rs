//! What the panes show. It is kept by name, so that it lasts through any reload.

use std::path::Path;
use std::sync::Arc;

use skywright_analysis::{ConversationName, Location, SourceFile};
use skywright_schema::Kind;
use skywright_syntax::Position;
use skywright_universe::{Loadout, Planet, Ship, Start, System};
use skywright_workspace::Snapshot;

use crate::panes::pilot::PilotChoice;

/// Something that can be selected.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    Object(Kind, Arc<str>),
    Conversation(ConversationName),
}

impl Subject {
    /// The conversation or else the object in whose text `offset` lies.
    pub(crate) fn at(file: &SourceFile, offset: usize) -> Option<Self> {
        let holds = |node| file.tree().node(node).subtree_span().touches(offset);
        if let Some(site) = file.conversations().iter().find(|site| holds(site.node)) {
            return Some(Self::Conversation(site.name.clone()));
        }
        let definition = file.definitions().iter().find(|it| holds(it.node))?;
        Some(Self::Object(definition.kind, Arc::clone(&definition.name)))
    }

    /// The object that it is, or is written in.
    pub(crate) fn owner(&self) -> (Kind, &Arc<str>) {
        match self {
            Self::Object(kind, name) => (*kind, name),
            Self::Conversation(name) => (name.owner_kind, &name.owner),
        }
    }

    /// Where it is last defined.
    pub(crate) fn place(&self, snapshot: &Snapshot) -> Option<Place> {
        match self {
            Self::Object(kind, name) => snapshot
                .index
                .definitions(*kind, name)
                .next_back()
                .map(Place::from),
            Self::Conversation(name) => {
                let (file, node) = snapshot.index.conversation(name)?;
                Some(
                    Location {
                        file,
                        span: node.span(),
                    }
                    .into(),
                )
            }
        }
    }
}

/// A place in a file. Unlike an offset, it is safe to use in text that has since changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub(crate) path: Arc<Path>,
    pub(crate) position: Position,
}

impl Place {
    pub(crate) fn start_of(path: Arc<Path>) -> Self {
        Self {
            path,
            position: Position::default(),
        }
    }

    /// Its file, however the path is spelt, and its offset there.
    pub(crate) fn locate<'a>(&self, snapshot: &'a Snapshot) -> Option<(&'a SourceFile, usize)> {
        let file = snapshot.index.file(&snapshot.status(&self.path)?.path)?;
        Some((
            file,
            file.tree()
                .lines()
                .offset(file.tree().text(), self.position),
        ))
    }
}

impl From<Location<'_>> for Place {
    fn from(Location { file, span }: Location<'_>) -> Self {
        Self {
            path: Arc::clone(file.path()),
            position: file.tree().position(span.start()),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Selection {
    /// What was picked last, which the inspector shows.
    pub(crate) latest: Option<Subject>,
    pub(crate) system: Option<Arc<str>>,
    pub(crate) ship: Option<Arc<str>>,
    pub(crate) conversation: Option<ConversationName>,
    /// A mission, an event or a start.
    pub(crate) beat: Option<(Kind, Arc<str>)>,
    pub(crate) pilot: PilotChoice,
}

impl Selection {
    pub(crate) fn select(&mut self, subject: Subject, snapshot: &Snapshot) {
        match &subject {
            Subject::Object(Kind::System, name) => self.system = Some(Arc::clone(name)),
            Subject::Object(Kind::Planet, name) => {
                let universe = &snapshot.universe;
                let homes = universe
                    .find::<Planet>(name)
                    .into_iter()
                    .flat_map(|it| universe.homes(it.0))
                    .map(|&it| universe.name(it));
                let home = homes.min_by_key(|&it| Some(it) != self.system.as_deref());
                self.system = home.map(Arc::from).or(self.system.take());
            }
            Subject::Object(Kind::Ship, name) => self.ship = Some(Arc::clone(name)),
            Subject::Object(Kind::Mission | Kind::Conversation, name) => {
                let offer = snapshot.index.conversation_called(name).cloned();
                self.conversation = offer.or(self.conversation.take());
            }
            Subject::Object(..) => {}
            Subject::Conversation(name) => self.conversation = Some(name.clone()),
        }
        let (kind, name) = subject.owner();
        if matches!(kind, Kind::Mission | Kind::Event | Kind::Start) {
            self.beat = Some((kind, Arc::clone(name)));
        }
        self.latest = Some(subject);
    }

    /// Gives each view that has nothing to show the best that the last plugin has or, failing
    /// that, the game.
    pub(crate) fn fill_gaps(&mut self, snapshot: &Snapshot) {
        let last_plugin = snapshot
            .files
            .last()
            .filter(|it| it.is_plugin)
            .map(|it| it.source);
        let own = snapshot
            .source_files()
            .filter(|(it, _)| Some(it.source) == last_plugin);
        let own: Vec<_> = own.map(|(_, file)| Arc::clone(file)).collect();
        let scopes = [&own, snapshot.index.files()];
        self.system = self.system.take().or_else(|| {
            scopes
                .iter()
                .find_map(|files| first_system(files, snapshot))
        });
        self.ship = self
            .ship
            .take()
            .or_else(|| scopes.iter().find_map(|files| first_ship(files, snapshot)));
        self.conversation = self.conversation.take().or_else(|| {
            scopes
                .into_iter()
                .flatten()
                .find_map(|file| Some(file.conversations().first()?.name.clone()))
        });
        self.beat = self.beat.take().or_else(|| {
            let mission = scopes
                .iter()
                .find_map(|files| names(files, Kind::Mission).next())?;
            Some((Kind::Mission, Arc::clone(mission)))
        });
        self.latest = self.latest.take().or_else(|| {
            let own_kind = [Kind::System, Kind::Mission, Kind::Ship]
                .into_iter()
                .find(|&kind| names(&own, kind).next().is_some());
            Some(match own_kind {
                Some(Kind::Mission) => Subject::Object(Kind::Mission, self.beat.clone()?.1),
                Some(Kind::Ship) => Subject::Object(Kind::Ship, self.ship.clone()?),
                _ => Subject::Object(Kind::System, self.system.clone()?),
            })
        });
    }
}

/// Where a start begins, or else a system that `files` define, a linked one if possible.
fn first_system(files: &[Arc<SourceFile>], snapshot: &Snapshot) -> Option<Arc<str>> {
    let universe = &snapshot.universe;
    let homes = names(files, Kind::Start).filter_map(|name| universe.find::<Start>(name)?.1.system);
    let defined =
        names(files, Kind::System).filter_map(|name| Some(universe.find::<System>(name)?.0));
    let placed = homes
        .chain(defined)
        .filter_map(|id| Some((id, universe.get(id).filter(|it| it.position.is_some())?)));
    let (id, _) = placed.min_by_key(|(_, system)| system.links.is_empty())?;
    Some(universe.name(id).into())
}

/// A ship that `files` define, one that can fly if possible.
fn first_ship(files: &[Arc<SourceFile>], snapshot: &Snapshot) -> Option<Arc<str>> {
    let universe = &snapshot.universe;
    let can_fly = |name: &&Arc<str>| {
        let loadout = universe
            .find::<Ship>(name)
            .and_then(|(id, _)| Loadout::of(universe, id));
        loadout.is_some_and(|it| it.performance().forward_acceleration() > 0.0)
    };
    let ships = || names(files, Kind::Ship);
    ships().find(can_fly).or_else(|| ships().next()).cloned()
}

fn names(files: &[Arc<SourceFile>], kind: Kind) -> impl Iterator<Item = &Arc<str>> {
    let definitions = files.iter().flat_map(|file| file.definitions());
    definitions
        .filter(move |it| it.kind == kind)
        .map(|it| &it.name)
}
