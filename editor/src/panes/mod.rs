//! The panes. Each reads a snapshot and queues commands; none changes the model.

pub(crate) mod arena;
mod balance;
pub(crate) mod browser;
pub(crate) mod conversation;
pub(crate) mod flight;
pub(crate) mod flowchart;
pub(crate) mod form;
pub(crate) mod inspector;
pub(crate) mod interface;
mod last_good;
pub(crate) mod launch;
pub(crate) mod map;
pub(crate) mod picker;
pub(crate) mod pilot;
pub(crate) mod problems;
pub(crate) mod ship;
pub(crate) mod story;
pub(crate) mod system;
pub(crate) mod text;
pub(crate) mod widgets;

use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use skywright_authoring::{Desk, DeskError};
use skywright_schema::Kind;
use skywright_workspace::Snapshot;

use self::pilot::PilotChoice;
use crate::graphics::Graphics;
use crate::selection::{Place, Selection, Subject};

macro_rules! panes {
    ($($pane:ident $title:literal,)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub(crate) enum Pane {
            $($pane,)+
        }

        impl Pane {
            pub(crate) const ALL: [Self; [$($title),+].len()] = [$(Self::$pane),+];

            pub(crate) fn title(self) -> &'static str {
                match self {
                    $(Self::$pane => $title,)+
                }
            }
        }
    };
}

// In the order of the View menu.
panes! {
    Map "Map",
    System "System",
    Ship "Ship",
    Conversation "Conversation",
    Story "Story",
    Interface "Interface",
    PlayTest "Play-test",
    Arena "Arena",
    Text "Text",
    Form "Form",
    Problems "Problems",
    Browser "Browser",
    Inspector "Inspector",
}

impl Pane {
    /// The pane that draws a subject, if any does.
    pub(crate) fn showing(subject: &Subject, snapshot: &Snapshot) -> Option<Self> {
        match subject {
            Subject::Object(Kind::System, _) => Some(Self::Map),
            Subject::Object(Kind::Planet, _) => Some(Self::System),
            Subject::Object(Kind::Ship, _) => Some(Self::Ship),
            Subject::Object(Kind::Mission | Kind::Conversation, name)
                if snapshot.index.conversation_called(name).is_some() =>
            {
                Some(Self::Conversation)
            }
            Subject::Object(Kind::Mission | Kind::Event | Kind::Start, _) => Some(Self::Story),
            Subject::Object(Kind::Phrase, _) | Subject::Conversation(_) => Some(Self::Conversation),
            Subject::Object(Kind::Interface, _) => Some(Self::Interface),
            Subject::Object(..) => None,
        }
    }
}

/// Works out an edit, and names what to select once it is made.
pub(crate) type Gesture = Box<dyn FnOnce(&mut Desk) -> Result<Option<Subject>, DeskError>>;

/// What a pane asks for. It is done once every pane has been drawn.
pub(crate) enum Command {
    /// Changes the text, as one step of the history.
    Edit(Gesture),
    Select(Subject),
    /// Selects it, and brings up both its view and its text.
    Open(Subject),
    /// Puts the text cursor there, ready for typing.
    GoTo(Place),
    /// Likewise, but one who is working in the form stays there.
    PointAt(Place),
    /// Asks for the name of a data file, makes it, and goes there.
    NewFile,
    /// Changes who plays conversations, and who missions are held up to.
    Pilot(PilotChoice),
    /// Offers to start a ship from this picture.
    StartShip(PathBuf),
    /// Brings up free flight and hands it the keyboard.
    Fly,
    /// Begins the whole game there, and hands it the keyboard.
    PlayFrom(Subject),
}

/// What every pane is given.
pub(crate) struct PaneContext<'a> {
    pub(crate) snapshot: &'a Arc<Snapshot>,
    pub(crate) selection: &'a Selection,
    pub(crate) graphics: &'a mut Graphics,
    pub(crate) commands: &'a mut Vec<Command>,
}

impl PaneContext<'_> {
    /// Whether a plugin is being worked on, so that tools for editing are offered.
    fn has_plugin(&self) -> bool {
        self.snapshot.checked_plugins().next().is_some()
    }

    fn edit(&mut self, gesture: impl FnOnce(&mut Desk) -> Result<(), DeskError> + 'static) {
        self.commands
            .push(Command::Edit(Box::new(|desk| gesture(desk).map(|()| None))));
    }

    /// Makes an edit, and then selects an object.
    fn edit_and_select(
        &mut self,
        kind: Kind,
        name: &str,
        gesture: impl FnOnce(&mut Desk) -> Result<(), DeskError> + 'static,
    ) {
        let subject = Subject::Object(kind, name.into());
        self.commands.push(Command::Edit(Box::new(|desk| {
            gesture(desk).map(|()| Some(subject))
        })));
    }

    fn select(&mut self, kind: Kind, name: &str) {
        self.commands
            .push(Command::Select(Subject::Object(kind, name.into())));
    }

    fn open(&mut self, kind: Kind, name: &str) {
        self.commands
            .push(Command::Open(Subject::Object(kind, name.into())));
    }
}
