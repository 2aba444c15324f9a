//! Giving an object or a condition another name.

use std::path::Path;
use std::sync::Arc;

use skywright_analysis::{Index, Mention, Occurrence, Role, SourceFile, Target};
use skywright_schema::tables::{ActionKey, EventKey, StartKey};
use skywright_schema::{Key, Kind, Symbol, condition, placeholder};
use skywright_script::{Ending, InsertKind, inserts, is_condition_name};
use skywright_syntax::{Edit, Node, Span, apply_edits, parse_number, quote};

use crate::FileEdit;

const BOTH_MARKS: &str = "a text that holds it would need both kinds of quotation mark";

/// Why nothing is renamed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RenameError {
    /// No file has the old name. This holds the words that say so.
    #[error("{0}")]
    Unknown(String),
    /// A file that may not be changed has the old name too.
    #[error("{} has this name too, and is not a file of the given plugins", .0.display())]
    Foreign(Arc<Path>),
    /// The two would become one.
    #[error("the new name is already taken")]
    Taken,
    /// The game would not read the new name as the old one's.
    #[error("the new name will not do: {0}")]
    Unfit(&'static str),
}

/// The edits that rename something wherever the checked files name it, within the names of
/// conditions and in `${phrases}` too.
pub fn rename<'index>(
    index: &'index Index,
    symbol: Symbol,
    from: &str,
    to: &str,
) -> Result<Vec<FileEdit<'index>>, RenameError> {
    check_form(symbol, to).map_err(RenameError::Unfit)?;
    if index.is_defined(symbol, to) {
        return Err(RenameError::Taken);
    }
    let twin = twin_of(index, symbol, from, to)?;
    let names = Vec::from_iter(
        [(symbol, from, to)]
            .into_iter()
            .chain(twin.as_ref().map(|it| (it.0, &*it.1, &*it.2))),
    );
    let mut changes = Vec::new();
    for file in index.files() {
        let new_name = |it: &Mention| {
            names
                .iter()
                .find(|name| (name.0, name.1) == (it.symbol, file.name_of(it)))
                .map(|name| name.2)
        };
        let mut mentions = Vec::from_iter(
            file.mentions()
                .iter()
                .filter_map(|it| Some((it, new_name(it)?))),
        );
        // The licence is a part of its outfit's name.
        mentions.dedup_by(|inner, outer| outer.0.name.contains(inner.0.name));
        if mentions.is_empty() {
            continue;
        }
        if !file.is_checked() {
            return Err(RenameError::Foreign(Arc::clone(file.path())));
        }
        let edits = mentions
            .chunk_by(|a, b| a.0.token == b.0.token)
            .map(|same| rewrite(file, same));
        changes.push(FileEdit {
            file,
            edits: edits.collect::<Result<_, _>>()?,
        });
    }
    // A name that is used and never defined can be renamed too: that mends a typo everywhere.
    match symbol {
        _ if !changes.is_empty() => Ok(changes),
        Symbol::Object(kind) => Err(RenameError::Unknown(index.no_such(kind, from))),
        _ => Err(RenameError::Unknown(format!(
            "there is no {symbol} \"{from}\""
        ))),
    }
}

/// A licence and the outfit that grants it have one name between them. Gives the other's change.
fn twin_of(
    index: &Index,
    symbol: Symbol,
    from: &str,
    to: &str,
) -> Result<Option<(Symbol, String, String)>, RenameError> {
    const SUFFIX: &str = " License";
    const OUTFIT: Symbol = Symbol::Object(Kind::Outfit);
    let twin = match (symbol, from.strip_suffix(SUFFIX), to.strip_suffix(SUFFIX)) {
        (Symbol::License, ..) => (OUTFIT, format!("{from}{SUFFIX}"), format!("{to}{SUFFIX}")),
        (OUTFIT, Some(from), Some(to)) => (Symbol::License, from.to_owned(), to.to_owned()),
        (OUTFIT, Some(license), None) if index.has(Symbol::License, license, Role::Requires) => {
            return Err(RenameError::Unfit(
                "it must end in \" License\" to go on granting one",
            ));
        }
        _ => return Ok(None),
    };
    match index.is_defined(twin.0, &twin.2) {
        true => Err(RenameError::Taken),
        false => Ok(Some(twin)),
    }
}

/// The edits that rename a label within its conversation, which is in `file`.
pub fn rename_label<'index>(
    file: &'index SourceFile,
    conversation: Node<'_>,
    from: &str,
    to: &str,
) -> Result<FileEdit<'index>, RenameError> {
    check_text(to).map_err(RenameError::Unfit)?;
    if Ending::from_keyword(to).is_some() {
        return Err(RenameError::Unfit("a `branch` would read it as an ending"));
    }
    let uses = |name| file.occurrences(Target::Label(conversation, name));
    if uses(to).iter().any(|it| it.role == Role::Defines) {
        return Err(RenameError::Taken);
    }
    let edit = |it: Occurrence<'_>| {
        let span = it.location.span;
        let token = quote(to, file.tree().text()[span.range()].chars().next());
        Ok(Edit::replace(
            span,
            token.ok_or(RenameError::Unfit(BOTH_MARKS))?,
        ))
    };
    Ok(FileEdit {
        file,
        edits: uses(from).into_iter().map(edit).collect::<Result<_, _>>()?,
    })
}

fn check_text(name: &str) -> Result<(), &'static str> {
    match name {
        "" => Err("it is empty"),
        _ if name.contains(char::is_control) => Err("it holds a line break or the like"),
        _ => Ok(()),
    }
}

fn check_form(symbol: Symbol, name: &str) -> Result<(), &'static str> {
    let names_conditions = matches!(
        symbol,
        Symbol::Condition | Symbol::Object(Kind::Mission | Kind::Event)
    );
    let is_keyword = [
        "and", "or", "min", "max", "has", "not", "never", "set", "clear",
    ]
    .contains(&name)
        || parse_number(name).is_some()
        || [ActionKey::table(), EventKey::table(), StartKey::table()]
            .iter()
            .flat_map(|it| it.keys)
            .any(|it| it.words.first() == Some(&name));
    let is_bracketed =
        inserts(name).any(|it| it.kind == InsertKind::Placeholder && it.whole == (0..name.len()));
    check_text(name)?;
    Err(match symbol {
        Symbol::Placeholder if !is_bracketed => "it must stand in angle brackets",
        Symbol::Placeholder if placeholder::source(name).is_some() => {
            "the game gives it a meaning of its own"
        }
        _ if names_conditions && !is_condition_name(name) => {
            "it must start with a letter from A to Z"
        }
        Symbol::Condition if is_keyword || condition::built_in(name).is_some() => {
            "the game gives it a meaning of its own"
        }
        Symbol::Object(_) if ["add", "remove", "clear", "stock", "location"].contains(&name) => {
            "the game reads it as a key"
        }
        Symbol::Object(Kind::Phrase) if name.contains(['{', '}']) => "it holds a brace",
        _ => return Ok(()),
    })
}

/// An edit of the one token that holds all of `mentions`, each given with its new name. It changes
/// the quotes only if it must.
fn rewrite(file: &SourceFile, mentions: &[(&Mention, &str)]) -> Result<Edit, RenameError> {
    let span = mentions[0].0.token;
    let written = &file.tree().text()[span.range()];
    let mark = written.chars().next().filter(|it| matches!(it, '"' | '`'));
    let local =
        |it: &Mention| Span::from(it.name.start() - span.start()..it.name.end() - span.start());
    let edits = Vec::from_iter(
        mentions
            .iter()
            .map(|&(it, to)| Edit::replace(local(it), to)),
    );
    let breaks_insert = |&(it, to): &(&Mention, &str)| {
        to.contains(['@', ']']) && written[..local(it).start()].ends_with(['[', '@'])
    };
    if mentions.iter().any(breaks_insert) {
        return Err(RenameError::Unfit(
            "it stands in `&[...]`, which a bracket or an @ would break",
        ));
    }
    let renamed = apply_edits(written, &edits);
    let text = mark.map_or(&*renamed, |mark| {
        renamed[1..].strip_suffix(mark).unwrap_or(&renamed[1..])
    });
    let token = quote(text, mark).ok_or(RenameError::Unfit(BOTH_MARKS))?;
    Ok(Edit::replace(span, token))
}
