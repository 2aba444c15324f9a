//! What may be typed at the cursor.

mod conditions;
mod keys;
mod line;
mod names;
mod snippets;

use std::borrow::Cow;

use rustc_hash::FxHashSet;
use skywright_analysis::Code;
use skywright_schema::{KeySpec, Symbol};
use skywright_syntax::{Span, quote};

pub(crate) use self::conditions::SCRIPT_WORDS;
use self::line::{Spot, Typing};
pub use self::snippets::{expand_snippet, template};
use crate::{Cursor, fuzzy};

/// Before a letter is typed, a list of up to so many is given whole, for looking through.
const LONGEST_WHOLE_LIST: usize = 1000;
/// Of any other, more than the best few are of no use in a menu, and slow to send.
const MOST_COMPLETIONS: usize = 200;

/// What may take the place of the text at the cursor.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Completions {
    /// The text that each replaces. It is within one line, and touches the cursor.
    pub span: Span,
    /// What that text has before the name itself, such as a quotation mark.
    pub opening: String,
    /// The best come first.
    pub items: Vec<Completion>,
}

/// One thing that may be typed.
#[derive(Debug)]
#[non_exhaustive]
pub struct Completion {
    /// What it is listed as.
    pub label: String,
    /// What it is.
    pub kind: CompletionKind,
    /// What is written, quoted as it must be. That of a snippet has `${1:tab stops}`.
    pub text: String,
    /// A few words on it.
    pub detail: String,
    /// More, in Markdown. For a name, [`describe`](crate::describe) gives that.
    pub help: Option<String>,
}

/// The kinds of [`Completion`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompletionKind {
    /// A key.
    Key,
    /// A key that is outdated.
    OldKey,
    /// One of a fixed set of words.
    Word,
    /// A label.
    Label,
    /// A name.
    Name(Symbol),
    /// A whole node.
    Snippet,
}

/// A completion that is not yet written out, since most never make the list.
enum Offer<'a> {
    /// The words of a key, from the one at this index on.
    Key(&'static KeySpec, usize, String),
    /// A word, and what it means.
    Word(&'a str, Cow<'static, str>),
    Label(&'a str),
    /// A name, and the number of the source that gives it.
    Name(Symbol, Cow<'a, str>, Option<usize>),
    Snippet(snippets::Snippet),
}

impl Offer<'_> {
    fn label(&self) -> &str {
        match self {
            Self::Key(_, _, label) => label,
            Self::Word(word, _) | Self::Label(word) => word,
            Self::Name(_, name, _) => name,
            Self::Snippet(snippet) => snippet.label,
        }
    }

    /// None, if `write` finds no way to spell it.
    fn written_out(
        &self,
        cursor: Cursor<'_>,
        write: impl Fn(&str) -> Option<String>,
    ) -> Option<Completion> {
        let (kind, text, detail, help) = match self {
            Self::Key(spec, start, _) => {
                let kind = if spec.successor.is_some() {
                    CompletionKind::OldKey
                } else {
                    CompletionKind::Key
                };
                let words =
                    Vec::from_iter(spec.words[*start..].iter().filter_map(|it| quote(it, None)));
                let arguments = spec.to_string()[spec.spelling().len()..].trim().to_owned();
                (
                    kind,
                    words.join(" "),
                    arguments,
                    Some(crate::hover::key::of_key(spec)),
                )
            }
            Self::Word(word, help) => (
                CompletionKind::Word,
                write(word)?,
                String::new(),
                Some(help.to_string()).filter(|it| !it.is_empty()),
            ),
            Self::Label(name) => (
                CompletionKind::Label,
                write(name)?,
                "label".to_owned(),
                None,
            ),
            Self::Name(symbol, name, source) => {
                let origin = source
                    .filter(|&it| it > 0)
                    .map(|it| format!(" of {}", cursor.snapshot.source_name(it)));
                (
                    CompletionKind::Name(*symbol),
                    write(name)?,
                    format!("{symbol}{}", origin.unwrap_or_default()),
                    None,
                )
            }
            Self::Snippet(snippet) => (
                CompletionKind::Snippet,
                snippet.body.to_owned(),
                snippet.detail.to_owned(),
                None,
            ),
        };
        Some(Completion {
            label: self.label().to_owned(),
            kind,
            text,
            detail,
            help,
        })
    }
}

/// What may be typed at the cursor.
pub fn complete(cursor: Cursor<'_>) -> Completions {
    match Spot::at(cursor) {
        None => Completions::default(),
        Some(Spot::Allowance(span)) => {
            let codes = Code::ALL
                .iter()
                .map(|it| Offer::Word(it.name(), it.summary().into()));
            let items = finish(
                cursor,
                &cursor.file.tree().text()[span.range()],
                codes.collect(),
                |name| Some(name.to_owned()),
            );
            Completions {
                span,
                items,
                ..Completions::default()
            }
        }
        Some(Spot::Token(typing)) => {
            complete_insert(cursor, &typing).unwrap_or_else(|| complete_token(cursor, typing))
        }
    }
}

/// The names and words that could stand in the place of the token at the cursor, as if `typed` had
/// been typed there.
pub fn choices(cursor: Cursor<'_>, typed: &str) -> Vec<Completion> {
    let Some(Spot::Token(typing)) = Spot::at(cursor) else {
        return Vec::new();
    };
    // Conditions wait for a quotation mark.
    let typing = Typing {
        typed,
        mark: Some('"'),
        ..typing
    };
    let mut offers = keys::offers(cursor, &typing);
    offers.retain(|it| !matches!(it, Offer::Key(..) | Offer::Snippet(_)));
    finish(cursor, typed, offers, |name| quote(name, None))
}

/// A name of several words is often begun without its quotes, so the words before the token are
/// tried as a part of it. The longest reading that begins a name wins.
fn complete_token<'a>(cursor: Cursor<'a>, typing: Typing<'a>) -> Completions {
    const MOST_WORDS: usize = 4;
    let readings = std::iter::successors(Some(typing), |it| it.joined(cursor));
    let mut best: Option<Completions> = None;
    for typing in readings.take(MOST_WORDS) {
        let offers = keys::offers(cursor, &typing);
        let items = finish(cursor, typing.typed, offers, |name| {
            quote(name, typing.mark)
        });
        let Some(first) = items.first() else { continue };
        let typed = typing.typed.to_lowercase();
        if best.is_none() || first.label.to_lowercase().starts_with(&typed) {
            best = Some(Completions {
                span: typing.span,
                opening: String::from_iter(typing.mark),
                items,
            });
        }
    }
    best.unwrap_or_default()
}

/// Completes a `<placeholder>`, a `${phrase}` or an `&[condition]` that is begun within prose.
fn complete_insert(cursor: Cursor<'_>, typing: &Typing<'_>) -> Option<Completions> {
    let (symbol, span, closing) = typing.insert(cursor).filter(|_| keys::is_prose(typing))?;
    let typed = &cursor.file.tree().text()[span.start()..cursor.offset];
    let offers = match symbol {
        Symbol::Condition => conditions::names(cursor, typed, false),
        _ => names::all(cursor, symbol),
    };
    let fits = |name: &str| {
        typing
            .mark
            .map_or(!name.contains(' '), |mark| !name.contains(mark))
    };
    let items = finish(cursor, typed, offers, |name| {
        fits(name).then(|| format!("{name}{closing}"))
    });
    Some(Completions {
        span,
        items,
        ..Completions::default()
    })
}

/// Ranks offers by what is typed, and writes out the best.
fn finish(
    cursor: Cursor<'_>,
    typed: &str,
    offers: Vec<Offer<'_>>,
    write: impl Fn(&str) -> Option<String>,
) -> Vec<Completion> {
    let ranked = fuzzy::rank(typed, offers, Offer::label);
    let is_whole = typed.is_empty() && ranked.len() <= LONGEST_WHOLE_LIST;
    let mut seen = FxHashSet::default();
    let distinct = ranked
        .iter()
        .filter(|it| seen.insert((std::mem::discriminant(*it), it.label())));
    let most = match is_whole {
        true => LONGEST_WHOLE_LIST,
        false => MOST_COMPLETIONS,
    };
    distinct
        .filter_map(|it| it.written_out(cursor, &write))
        .take(most)
        .collect()
}
