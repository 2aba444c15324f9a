//! Renaming what the cursor is on.

use skywright_analysis::{SourceFile, Target};
use skywright_authoring::{FileEdit, RenameError, rename_label};
use skywright_schema::{Symbol, condition, placeholder};
use skywright_syntax::Span;
use skywright_workspace::Snapshot;

use crate::Cursor;

/// Why nothing is renamed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The cursor is on no name.
    #[error("only labels, objects, conditions, placeholders and categories can be renamed")]
    NoName,
    /// The name is that of an image or a sound.
    #[error("a {0} is named after its file")]
    Asset(Symbol),
    /// The game gives the name its meaning.
    #[error("the game itself gives this name its meaning")]
    BuiltIn,
    /// A file that has the name may not be changed, for this reason.
    #[error("{0} has this name, and cannot be changed: {1}")]
    Locked(String, String),
    /// The new name will not do.
    #[error(transparent)]
    Name(#[from] RenameError),
}

/// What a rename at the cursor would change, and the text that names it there.
pub fn renamable(cursor: Cursor<'_>) -> Result<(Target<'_>, Span), Refusal> {
    let (mut target, mut span) = cursor
        .file
        .target_at(cursor.offset)
        .ok_or(Refusal::NoName)?;
    // The `done` of a mission changes its name only with that mission.
    if let Target::Name(Symbol::Condition, name) = target
        && let Some((symbol @ (Symbol::Object(_) | Symbol::License), part)) =
            condition::built_in(name).and_then(|it| it.subject)
    {
        (target, span) = (Target::Name(symbol, &name[part.clone()]), span.part(part));
    }
    match target {
        Target::Name(
            symbol @ (Symbol::Image | Symbol::Asteroid | Symbol::Sound | Symbol::Music),
            _,
        ) => return Err(Refusal::Asset(symbol)),
        Target::Name(Symbol::Condition, name) if condition::built_in(name).is_some() => {
            return Err(Refusal::BuiltIn);
        }
        Target::Name(Symbol::Placeholder, name) if placeholder::source(name).is_some() => {
            return Err(Refusal::BuiltIn);
        }
        _ => {}
    }
    let occurrences = cursor.snapshot.index.occurrences(cursor.file, target);
    for same in occurrences.chunk_by(|a, b| std::ptr::eq(a.location.file, b.location.file)) {
        check_editable(cursor.snapshot, same[0].location.file)?;
    }
    Ok((target, span))
}

/// The edits that rename what the cursor is on, wherever it is named.
pub fn rename<'a>(cursor: Cursor<'a>, to: &str) -> Result<Vec<FileEdit<'a>>, Refusal> {
    Ok(match renamable(cursor)?.0 {
        Target::Label(_, from) | Target::Name(_, from) if from == to => Vec::new(),
        Target::Label(conversation, from) => {
            vec![rename_label(cursor.file, conversation, from, to)?]
        }
        Target::Name(symbol, from) => {
            skywright_authoring::rename(&cursor.snapshot.index, symbol, from, to)?
        }
    })
}

/// Whether edits are offered for a file. They are not for those of the game, of zips, and of
/// plugins that are only loaded as dependencies, nor for links that lead out of a plugin.
pub fn is_editable(snapshot: &Snapshot, file: &SourceFile) -> bool {
    check_editable(snapshot, file).is_ok()
}

fn check_editable(snapshot: &Snapshot, file: &SourceFile) -> Result<(), Refusal> {
    let writable = snapshot.check_writable(file.path());
    let reason = match writable.and_then(|_| snapshot.confined_target(file.path())) {
        Err(error) => error.to_string(),
        Ok(_) if !file.is_checked() => "it belongs to a plugin that is not open".to_owned(),
        Ok(_) if !file.tree().is_utf8() => "it is not UTF-8".to_owned(),
        Ok(_) => return Ok(()),
    };
    let name = file.path().file_name().unwrap_or_default().display();
    Err(Refusal::Locked(name.to_string(), reason))
}
