//! What can be done with a whole definition or conversation.

use skywright_analysis::{ConversationName, Index, SourceFile};
use skywright_schema::{Kind, Symbol};
use skywright_syntax::Span;

use crate::Cursor;
use crate::figures::counted;

/// Something to click above a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lens {
    /// The name or the line that it is for.
    pub span: Span,
    /// What it does.
    pub kind: LensKind,
}

/// The kinds of [`Lens`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LensKind {
    /// Lists the places that name an object, of which there are so many.
    Uses(usize),
    /// Plays a conversation.
    Play,
    /// Begins the whole game there.
    PlayFromHere,
    /// Says what keeps a mission from being offered.
    Why,
}

impl LensKind {
    /// What it is called.
    pub fn title(self) -> String {
        match self {
            Self::Uses(count) => counted(count, "use"),
            Self::Play => "Play this conversation".to_owned(),
            Self::PlayFromHere => "Play from here".to_owned(),
            Self::Why => "Why is it not offered?".to_owned(),
        }
    }
}

/// The lenses of a file, in order.
pub fn lenses(index: &Index, file: &SourceFile) -> Vec<Lens> {
    let mut lenses = Vec::new();
    for (definition, count) in file.definitions().iter().zip(index.use_counts(file)) {
        let uses = (count > 0 || needs_a_use(definition.kind)).then_some(LensKind::Uses(count));
        let why = (definition.kind == Kind::Mission).then_some(LensKind::Why);
        let play = is_playable(definition.kind).then_some(LensKind::PlayFromHere);
        lenses.extend(uses.into_iter().chain(why).chain(play).map(|kind| Lens {
            span: definition.name_span,
            kind,
        }));
    }
    let conversations = file
        .conversations()
        .iter()
        .map(|it| file.tree().node(it.node));
    for span in conversations.map(|it| it.span()) {
        lenses.extend([LensKind::Play, LensKind::PlayFromHere].map(|kind| Lens { span, kind }));
    }
    lenses.sort_by_key(|it| it.span.end());
    lenses
}

/// The game finds the other kinds by itself, so it means nothing if no file names one.
fn needs_a_use(kind: Kind) -> bool {
    use Kind::*;
    matches!(
        kind,
        Conversation
            | Effect
            | Event
            | Fleet
            | Government
            | Hazard
            | Minable
            | Outfit
            | Outfitter
            | Phrase
            | Planet
            | Ship
            | Shipyard
            | System
            | Wormhole
    )
}

/// Conversations are not among them, since each has its lenses wherever it is written.
fn is_playable(kind: Kind) -> bool {
    use Kind::*;
    matches!(kind, Event | Fleet | Mission | Planet | Ship | System)
}

/// Whether the game can be played from what the cursor is in.
pub fn is_playable_at(cursor: Cursor<'_>) -> bool {
    cursor.file.conversation_at(cursor.offset).is_some()
        || cursor.definition().is_some_and(|it| is_playable(it.kind))
}

/// The name of the mission in whose lines the cursor is.
pub fn mission_at(cursor: Cursor<'_>) -> Option<&str> {
    cursor
        .definition()
        .filter(|it| it.kind == Kind::Mission)
        .map(|it| &*it.name)
}

/// The conversation that the cursor is in, or that its line names, or else its mission's offer.
pub fn conversation_at(cursor: Cursor<'_>) -> Option<&ConversationName> {
    let (snapshot, file, line) = (cursor.snapshot, cursor.file, cursor.node()?.span());
    let named = || {
        let mentions = file.mentions_in(line);
        let found = mentions
            .iter()
            .find(|it| it.symbol == Symbol::Object(Kind::Conversation));
        found.map(|it| file.name_of(it))
    };
    let written = file.conversation_at(line.start()).map(|site| &site.name);
    written.or_else(|| {
        snapshot
            .index
            .conversation_called(named().or_else(|| mission_at(cursor))?)
    })
}
