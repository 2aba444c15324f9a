//! Names that nothing defines.

use skywright_schema::condition::{PLUGIN_PREFIX, follows_play};
use skywright_schema::tables::DeedKey;
use skywright_schema::{Key, Kind, Symbol, placeholder};
use skywright_script::Test;

use super::{Context, Subject, asset, condition, unused};
use crate::findings::{Findings, Report, quoted};
use crate::story::{Change, Gate, Story, Way};
use crate::{Code, Mention, Role};

pub(super) fn check<'a>(context: &Context<'a>, subject: Subject<'a>, findings: &mut Findings) {
    let file = subject.file;
    for mention in file.mentions_in(subject.scope) {
        let is_defined = || {
            context
                .index
                .has_any(mention.key, &[Role::Defines, Role::Introduces])
        };
        match (mention.symbol, mention.role) {
            (Symbol::Condition, _) => condition::check(context, file, mention, findings),

            (Symbol::Image | Symbol::Asteroid | Symbol::Sound | Symbol::Music, _) => {
                asset::check(context, mention.symbol, file.token_of(mention), findings);
            }
            (_, Role::Requires) if !is_defined() => {
                check_missing(context, subject, mention, findings)
            }
            _ => {}
        }
    }
    unused::check(context, subject, findings);
}

fn check_missing(
    context: &Context<'_>,
    subject: Subject<'_>,
    mention: &Mention,
    findings: &mut Findings,
) {
    let (symbol, token) = (mention.symbol, subject.file.token_of(mention));
    let name = || quoted(token.text);
    let suggestion = || context.suggestion(symbol, token.text);
    let advise = |message: String| Report::from(message).or_maybe(token, suggestion().as_deref());
    match symbol {
        Symbol::Placeholder if placeholder::source(token.text).is_some() => {}
        Symbol::Placeholder if looks_like_placeholder(token.text) || suggestion().is_some() => {
            findings.report(Code::UnknownPlaceholder, token.span, || {
                advise(format!(
                    "nothing replaces {}, so the player sees it as it is",
                    name()
                ))
            });
        }
        Symbol::Placeholder => {}
        Symbol::License => findings.report(Code::UngrantedLicense, token.span, || {
            advise(format!(
                "no outfit \"{} License\" exists, and nothing sets \"license: {0}\"",
                token.text.escape_debug()
            ))
        }),
        Symbol::ShipCategory | Symbol::OutfitCategory | Symbol::Series | Symbol::Commodity => {
            // A category of its own is a common way to keep something out of the shops.
            let owner = subject
                .file
                .owner_of(token.span)
                .filter(|it| matches!(it.kind, Kind::Ship | Kind::Outfit));
            let matters = symbol != Symbol::Series
                && owner.is_none_or(|it| context.is_sold(it.kind, &it.name));
            if context.index.vocabularies.contains_key(&symbol)
                && (matters || suggestion().is_some())
            {
                findings.report(Code::UnknownCategory, token.span, || {
                    advise(format!(
                        "{} is no {symbol}, so the game lists nothing under it",
                        name()
                    ))
                });
            }
        }
        Symbol::Object(Kind::Mission)
            if is_failed(subject, mention)
                && suggestion().is_none_or(|it| condition::is_sibling(&it, token.text)) =>
        {
            let is_patch = subject
                .file
                .owner_of(token.span)
                .is_some_and(|it| condition::mends_old_saves(&it.name));
            let code = if is_patch {
                Code::OptionalReference
            } else {
                Code::FailsNothing
            };
            findings.report(code, token.span, || {
                advise(format!(
                    "no mission {} is defined, so this fails none",
                    name()
                ))
            });
        }
        _ if !mention.is_eager && is_for_other_plugin(context, subject, mention) => {
            findings.report(Code::OptionalReference, token.span, || {
                advise(format!(
                    "no {symbol} {} is defined, which matters once a plugin lets this event happen",
                    name()
                ))
            });
        }
        _ => findings.report(Code::UndefinedReference, token.span, || {
            let mut message = format!("no {symbol} {} is defined", name());
            let dependent = subject.file.owner_of(token.span).filter(|it| {
                matches!(
                    (it.kind, symbol),
                    (Kind::Fleet, Symbol::Object(Kind::Phrase))
                        | (Kind::Person, Symbol::Object(Kind::Ship | Kind::Government))
                )
            });
            if let Some(owner) = dependent {
                message = format!(
                    "{message}, so the {} {} never appears",
                    owner.kind,
                    quoted(&owner.name)
                );
            }
            match other_kind(context, symbol, token.text) {
                Some(kind) if suggestion().is_none() => {
                    format!("{message}; only the {kind} of that name").into()
                }
                _ => advise(message),
            }
        }),
    }
}

/// Whether it is the name after `fail`. A saved game may still hold a mission that is gone.
fn is_failed(subject: Subject<'_>, mention: &Mention) -> bool {
    let line = subject.file.tree().node_at(mention.token.start());
    line.and_then(|it| DeedKey::spelled(it.first().text)) == Some(DeedKey::Fail)
}

/// Whether it stands in an event that happens only if some other plugin is installed.
fn is_for_other_plugin(context: &Context<'_>, subject: Subject<'_>, mention: &Mention) -> bool {
    let story = context.story();
    let owner = subject
        .file
        .owner_of(mention.token)
        .filter(|it| it.kind == Kind::Event);
    let event = owner.and_then(|it| story.find(Kind::Event, &it.name));
    event.is_some_and(|it| !it.is_dated() && are_dormant(story, it.causes(), 2))
}

/// Whether each of some ways is put aside, or waits for a plugin or for what only one could give.
fn are_dormant(story: &Story, ways: &[Way], depth: usize) -> bool {
    /// Each step back multiplies the work.
    const MOST_WAYS: usize = 8;
    let waits = |(test, is_needed): (&Test, bool)| {
        let is_foreign = |name: &str| {
            let mut setters = story.changes(name);
            setters.retain(|it| it.change != Change::To(0));
            !follows_play(name)
                && (setters.is_empty() || depth > 0 && are_dormant(story, &setters, depth - 1))
        };
        let mut names = test.names.iter().map(|it| &*it.0);
        !test.values.allow(0)
            && names.all(|it| it.starts_with(PLUGIN_PREFIX) || is_needed && is_foreign(it))
    };
    let is_dormant = |way: &Way| {
        let gate = story.beat(way.beat).gate(Gate::Offer);
        gate.is_some_and(|it| it.is_never() || it.tests().into_iter().take(MOST_WAYS).any(waits))
    };
    (1..=MOST_WAYS).contains(&ways.len()) && ways.iter().all(is_dormant)
}

/// Angle brackets also mark alien speech and sounds, which are sentences or have capitals.
fn looks_like_placeholder(name: &str) -> bool {
    let inner = name.trim_matches(['<', '>']);
    let is_plain = |it: char| it.is_ascii_lowercase() || it.is_ascii_digit() || " _-".contains(it);
    inner.starts_with(|it: char| it.is_ascii_lowercase())
        && inner.chars().all(is_plain)
        && inner.split(' ').count() <= 3
}

/// A kind that is easily taken for the wanted one, and has an object of this name.
fn other_kind(context: &Context<'_>, symbol: Symbol, name: &str) -> Option<Kind> {
    use Kind::*;
    const PAIRS: [[Kind; 2]; 5] = [
        [Planet, System],
        [Ship, Outfit],
        [Ship, Fleet],
        [Shipyard, Outfitter],
        [Mission, Event],
    ];
    let pairs = PAIRS.into_iter().flat_map(|[a, b]| [(a, b), (b, a)]);
    let mut others = pairs
        .filter(|&(wanted, _)| symbol == Symbol::Object(wanted))
        .map(|it| it.1);
    others.find(|&kind| context.index.is_defined(Symbol::Object(kind), name))
}
