//! What a user does with a file, and what must hold whatever is in it.

use std::path::Path;
use std::sync::Arc;

use skywright_analysis::SourceFile;
use skywright_assets::ImageFile;
use skywright_assist::{self as assist, Cursor, Links};
use skywright_campaign::{Debugger, Origin, phrase_samples};
use skywright_playtest::{Command, Game, Key, Preferences, Saves, Shortcut, Steering};
use skywright_schema::{Kind, Symbol};
use skywright_script::Dice;
use skywright_syntax::{Span, Tree};
use skywright_universe::Definition;
use skywright_workspace::Snapshot;

use super::{below, pick};

struct NoLinks;

impl Links for NoLinks {
    fn line(&self, _: &Path, _: usize) -> Option<String> {
        None
    }

    fn image(&self, _: &ImageFile) -> Option<String> {
        None
    }
}

/// Asks for what a text editor shows. Every place in the answers lies within the text.
pub(crate) fn consult(snapshot: &Arc<Snapshot>, file: &SourceFile, dice: &mut Dice) {
    let text = file.tree().text();
    let (all, is_within) = ((0..text.len()).into(), |it: Span| {
        text.get(it.range()).is_some()
    });
    for fault in snapshot
        .diagnostics
        .iter()
        .filter(|it| it.path == *file.path())
    {
        let edits = fault.fix.iter().flat_map(|it| &it.edits);
        assert!(
            edits.map(|it| it.span).chain(fault.span).all(is_within),
            "{fault:?}"
        );
    }
    assert!(
        assist::highlights(file, all)
            .iter()
            .all(|it| is_within(it.span))
    );
    assert!(assist::outline(file).iter().all(|it| is_within(it.span)));
    assist::hints(&snapshot.universe, file, all);
    assist::lenses(&snapshot.index, file);
    assist::swatches(file);
    for _ in 0..8 {
        let offset = text.floor_char_boundary(below(dice, text.len() + 1));
        let cursor = Cursor {
            snapshot,
            file,
            offset,
        };
        let found = assist::complete(cursor);
        assert!(found.items.is_empty() || is_within(found.span));
        assert!(assist::hover(cursor, &NoLinks).is_none_or(|it| is_within(it.0)));
        assist::actions(cursor, offset);
    }
}

/// Reads about an object, and plays from it.
pub(crate) fn try_out(snapshot: &Arc<Snapshot>, object: &Definition, dice: &mut Dice) {
    assist::describe(
        snapshot,
        Symbol::Object(object.kind),
        &object.name,
        &NoLinks,
    );
    let mut preferences = Preferences::default();
    preferences.skips_help = true;
    let mut game = Game::new(snapshot, dice.roll(100), preferences, Saves::default());
    let origin = match object.kind {
        Kind::Start => Origin::Start(Arc::clone(&object.name)),
        _ => Origin::UsualStart,
    };
    if game.begin(&origin).is_err() {
        return;
    }
    let (mut shortcut, name) = (Shortcut::default(), Some(object.name.to_string()));
    match object.kind {
        Kind::Ship => shortcut.ship = name,
        Kind::Event => shortcut.event = name,
        Kind::System => shortcut.system = name,
        Kind::Planet => shortcut.planet = name,
        Kind::Fleet => shortcut.fleet = name,
        Kind::Mission => {
            assist::why_page(game.pilot(), &object.name, &NoLinks);
            shortcut.mission = name;
        }
        Kind::Phrase => drop(phrase_samples(snapshot, &object.name, 3, 0)),
        _ => {}
    }
    let conversation = snapshot.index.conversation_called(&object.name);
    if let Some(mut talk) =
        conversation.and_then(|it| Debugger::new(game.pilot().clone(), it.clone(), 0))
    {
        (0..6).for_each(|_| _ = talk.choose(below(dice, 2)));
    }
    // One that is refused leaves the game at its start, which is worth playing too.
    drop(game.take_shortcut(&shortcut));
    play(&mut game, dice);
}

/// Some seconds of any keys. Ships keep a place, and what is saved loads again.
pub(crate) fn play(game: &mut Game, dice: &mut Dice) {
    use Command::*;
    for _ in 0..30 {
        if dice.happens(0.04)
            && let Some(save) = game.pilot().save()
        {
            let origin = Origin::Save(Arc::new(Tree::parse(&save)));
            let outcome = game.pilot().successor().begin(&origin);
            assert_eq!(outcome, Ok(()), "{save}");
        }
        let mut steering = Steering::default();
        if game.screens().is_empty() {
            game.order(pick(
                dice,
                [Land, Jump, Board, Nearest, Target, Cloak, Deploy, Fight],
            ));
            (steering.primary, steering.secondary) = (dice.happens(0.7), dice.happens(0.3));
            steering.controls.thrust = f64::from(dice.happens(0.3));
        } else {
            game.select(below(dice, 3));
            let letters = "abdddhjloprst".chars().map(Key::Char);
            game.press(pick(
                dice,
                letters.chain([Key::Return; 8]).chain([Key::Down]),
            ));
        }
        (0..12).for_each(|_| game.step(steering));
        for (_, ship) in game.space().iter().flat_map(|it| it.sky().ships()) {
            assert!(ship.position().is_finite() && ship.levels.hull.is_finite());
        }
    }
}
