//! What the panes show. It is kept by name, so that it lasts through any reload.

use std::path::Path;
use std::sync::Arc;

use skywright_analysis::{ConversationName, Location, SourceFile};
use skywright_schema::Kind;
use skywright_syntax::Position;
use skywright_universe::{Loadout, Ship, Start, System};
use skywright_workspace::Snapshot;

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
}

impl Selection {
    pub(crate) fn select(&mut self, subject: Subject, snapshot: &Snapshot) {
        match &subject {
            Subject::Object(Kind::System, name) => self.system = Some(Arc::clone(name)),
            Subject::Object(Kind::Ship, name) => self.ship = Some(Arc::clone(name)),
            Subject::Object(Kind::Mission | Kind::Conversation, name) => {
                let offer = snapshot.index.conversation_called(name).cloned();
                self.conversation = offer.or(self.conversation.take());
            }
            Subject::Object(..) => {}
            Subject::Conversation(name) => self.conversation = Some(name.clone()),
        }
        self.latest = Some(subject);
    }

    /// Gives each view that has nothing to show the first that fits from the plugin that is being
    /// made, or else from the game.
    pub(crate) fn fill_gaps(&mut self, snapshot: &Snapshot) {
        let universe = &snapshot.universe;
        let last_plugin = snapshot
            .files
            .last()
            .filter(|it| it.is_plugin)
            .map(|it| it.source);
        let own = || {
            snapshot
                .source_files()
                .filter(|(it, _)| Some(it.source) == last_plugin)
                .map(|(_, file)| file)
        };
        let own_then_all = || own().chain(snapshot.index.files());
        let names = |kind| {
            move |file: &Arc<SourceFile>| {
                let of_kind = file.definitions().iter().filter(|it| it.kind == kind);
                of_kind.map(|it| Arc::clone(&it.name)).collect::<Vec<_>>()
            }
        };

        self.system = self.system.take().or_else(|| {
            let is_placed = |name: &Arc<str>| {
                universe
                    .find::<System>(name)
                    .is_some_and(|(_, it)| it.position.is_some())
            };
            let is_new =
                |name: &Arc<str>| snapshot.index.definitions(Kind::System, name).count() == 1;
            let starts = own_then_all().flat_map(names(Kind::Start));
            let homes = starts.filter_map(|name| universe.find::<Start>(&name)?.1.system);
            (own().flat_map(names(Kind::System)).filter(is_new))
                .chain(homes.map(|id| universe.name(id).into()))
                .chain(own_then_all().flat_map(names(Kind::System)))
                .find(is_placed)
        });
        self.ship = self.ship.take().or_else(|| {
            let can_fly = |name: &Arc<str>| {
                let loadout = universe
                    .find::<Ship>(name)
                    .and_then(|(id, _)| Loadout::of(universe, id));
                loadout.is_some_and(|it| it.performance().forward_acceleration() > 0.0)
            };
            let first_in_plugin = own().flat_map(names(Kind::Ship)).next();
            let flyable_in_plugin = own().flat_map(names(Kind::Ship)).find(can_fly);
            (flyable_in_plugin.or(first_in_plugin))
                .or_else(|| own_then_all().flat_map(names(Kind::Ship)).find(can_fly))
        });
        self.conversation = self.conversation.take().or_else(|| {
            own_then_all().find_map(|file| Some(file.conversations().first()?.name.clone()))
        });
        self.latest = self
            .latest
            .take()
            .or_else(|| Some(Subject::Object(Kind::System, self.system.clone()?)));
    }
}
